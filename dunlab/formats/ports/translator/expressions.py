"""Translates expressions, and works out their types."""

import ast
import builtins
import inspect
import math
import operator
from collections.abc import Callable, Sequence
from functools import reduce
from types import ModuleType
from typing import TYPE_CHECKING, Any

from dunlab.core.arrays import NO_LIMIT
from dunlab.formats.ports.portable import stand_ins
from dunlab.formats.ports.portable.levels import GENERATOR
from dunlab.formats.ports.translator.source import NotPortableError, SourceFile, file_at, has_call
from dunlab.formats.ports.translator.types import (
    BOOL,
    FLOAT,
    INT,
    MASK,
    NONE,
    NUMBERS,
    SEED,
    SETTINGS,
    STATIC,
    STR,
    Binding,
    Code,
    Type,
    type_named,
    type_of,
)

if TYPE_CHECKING:
    from dunlab.formats.ports.translator.program import Program

_SIGNS: dict[type, tuple[str, Binding]] = {
    ast.Add: ("+", Binding.SUM),
    ast.Sub: ("-", Binding.SUM),
    ast.Mult: ("*", Binding.PRODUCT),
    ast.BitAnd: ("&", Binding.BITS),
    ast.BitOr: ("|", Binding.BITS),
    ast.BitXor: ("^", Binding.BITS),
    ast.LShift: ("<<", Binding.BITS),
    ast.RShift: (">>", Binding.BITS),
}
_COMPARISONS: dict[type, tuple[str, Callable[..., Any]]] = {
    ast.Eq: ("==", stand_ins.where_equal),
    ast.NotEq: ("!=", stand_ins.where_not),
    ast.Lt: ("<", stand_ins.where_below),
    ast.LtE: ("<=", stand_ins.where_at_most),
    ast.Gt: (">", stand_ins.where_above),
    ast.GtE: (">=", stand_ins.where_at_least),
}
_FOLDED: dict[type, Callable[[int, int], int]] = {ast.Pow: operator.pow, ast.Mult: operator.mul}
# Each method of text takes this many texts, and gives this type.
_TEXT_METHODS = {
    "strip": (0, STR),
    "lower": (0, STR),
    "replace": (2, STR),
    "startswith": (1, BOOL),
    "find": (1, INT),
    "split": (1, Type("list", STR)),
}


class Expressions:
    """Each `_Node` method translates that kind of node. Any other kind is outside the subset."""

    def __init__(self, program: "Program", file: SourceFile, namespace: dict[str, Any]) -> None:
        self.program, self.language = program, program.language
        self.file, self.namespace = file, namespace
        self.scopes: list[dict[str, Code]] = [{}]
        self.assigned: set[str] = set()  # all the function's variables, in scope or not

    def outside(self, node: ast.AST, why: str = "is outside the subset") -> NotPortableError:
        shown = ast.unparse(node).split("\n")[0]
        return self.file.fault(node, f"`{shown if len(shown) < 50 else shown[:47] + '...'}` {why}.")

    def variable(self, name: str) -> Code | None:
        return next((scope[name] for scope in reversed(self.scopes) if name in scope), None)

    def of(self, node: ast.expr, wanted: Type | None = None) -> Code:
        """Translate an expression, and convert it if a type is wanted."""
        if isinstance(node, ast.List | ast.Tuple):
            found = self._sequence(node, wanted)
        elif translate := getattr(self, f"_{type(node).__name__}", None):
            found = translate(node)
        else:
            raise self.outside(node)
        return self.converted(found, wanted, node) if wanted else found

    def converted(self, code: Code, wanted: Type, node: ast.AST) -> Code:
        if code.type == wanted or (code.type == NONE and wanted.record):
            return Code(code.text, wanted, code.binding, code.value)
        if code.type == BOOL and wanted in (INT, FLOAT):
            return self.converted(self.language.spell("int", INT, code), wanted, node)
        if code.type == INT and wanted == FLOAT and code.value is not None:
            return self.language.literal(code.value, FLOAT)
        if code.type == INT and wanted in (FLOAT, SEED):
            return self.language.spell(wanted.name, wanted, code)
        raise self.outside(node, f"is {code.type}, where {wanted} is needed")

    def condition(self, node: ast.expr, is_negated: bool = False) -> Code:
        """Translate an expression for its truth, which only Python takes from any type."""
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return self.condition(node.operand, not is_negated)
        if isinstance(node, ast.BoolOp):
            found = self._joined(node.op, [self.condition(each) for each in node.values])
        else:
            found = self.of(node)
        return self.truth_of(found, node, is_negated)

    def truth_of(self, found: Code, node: ast.AST, is_negated: bool = False) -> Code:
        if found.type == BOOL:
            return self._negated(found) if is_negated else found
        if found.type == STR or found.type.name in ("list", "tuple"):
            found = self.language.spell("len", INT, found)
        if found.type not in (INT, FLOAT):
            raise self.outside(node, f"is {found.type}, which is neither true nor false in a port")
        return self._compared(found, "==" if is_negated else "!=", self.language.literal(0, INT))

    def number(self, node: ast.expr) -> Code:
        return self._as_number(self.of(node), node)

    def _as_number(self, code: Code, node: ast.AST) -> Code:
        return code if code.type == FLOAT else self.converted(code, INT, node)

    def alike(self, codes: Sequence[Code], node: ast.AST) -> list[Code]:
        """Convert some values to the one type that can hold them all."""
        types = [code.type for code in codes]
        widest = next((each for each in (SEED, FLOAT, INT) if each in types), None)
        wanted = widest or next((each for each in types if each != NONE), NONE)
        return [self.converted(code, wanted, node) for code in codes]

    def known(self, value: object, name: str = "", file: SourceFile | None = None) -> Code:
        """A value from outside the function. With a name, it becomes a constant of the port."""
        if not (kind := type_of(value)):
            return Code("", STATIC, value=self.program.generator if value is GENERATOR else value)
        literal = self.language.literal(value, kind)
        return self.program.constant(name, literal, file or self.file) if name else literal

    def _Constant(self, node: ast.Constant) -> Code:
        if node.value is None:
            return Code("null", NONE)
        if not type_of(node.value):
            raise self.outside(node)
        return self.known(node.value)

    def _JoinedStr(self, node: ast.JoinedStr) -> Code:
        texts = []
        for part in node.values:
            is_value = isinstance(part, ast.FormattedValue)
            found = self.of(part.value if isinstance(part, ast.FormattedValue) else part)
            if found.type not in (STR, INT) or (is_value and getattr(part, "format_spec", None)):
                raise self.outside(node)
            texts.append(found if found.type == STR else self.language.spell("str", STR, found))
        return Code(" + ".join(each.at_least(Binding.PRODUCT) for each in texts), STR, Binding.SUM)

    def _sequence(self, node: ast.List | ast.Tuple, wanted: Type | None) -> Code:
        items = [self.of(each, wanted and wanted.item) for each in node.elts]
        if not (items or (wanted and wanted.item)):
            raise self.outside(node, "needs a type, as in `found: list[int] = []`")
        items = self.alike(items, node)
        item = items[0].type if items else wanted and wanted.item
        return self.language.sequence(Type(type(node).__name__.lower(), item), items)

    def _Name(self, node: ast.Name) -> Code:
        if found := self.variable(node.id):
            return found
        if node.id in self.assigned:
            raise self.outside(node, "needs a value before the block in which it is first set")
        if node.id not in self.namespace and not hasattr(builtins, node.id):
            raise self.outside(node, "is not defined")
        return self.known(self.namespace.get(node.id, getattr(builtins, node.id, None)), node.id)

    def _Attribute(self, node: ast.Attribute) -> Code:
        return self.member(self.of(node.value), node)

    def member(self, owner: Code, node: ast.Attribute) -> Code:
        if owner.type == STATIC and hasattr(owner.value, node.attr):
            value, path = getattr(owner.value, node.attr), getattr(owner.value, "__file__", "")
            if isinstance(owner.value, ModuleType) and path.endswith(".py") and type_of(value):
                return self.known(value, node.attr, file_at(path))
            return self.known(value)
        if owner.type.record and (kind := self.program.field(owner.type.record, node.attr)):
            if kind == STATIC:
                return self.known(self.program.generator)
            return Code(f"{owner:atom}.{self.language.variable_name(node.attr)}", kind)
        if owner.type == SETTINGS:
            # A plug-in's class may have constants and methods beside its settings.
            value = inspect.getattr_static(self.program.generator.settings, node.attr, None)
            if node.attr not in self.program.generator.params and value is not None:
                return self.known(value)
        raise self.outside(node)

    def _Subscript(self, node: ast.Subscript) -> Code:
        owner = self.of(node.value)
        if owner.type == STATIC:
            if (key := self.of(node.slice).value) is None:
                raise self.outside(node, "needs a tuple whose items are all of one type")
            return self.known(owner.value[key])
        if isinstance(node.slice, ast.Slice):
            can_be_sliced = owner.type == STR or owner.type.name in ("numbers", "tuple")
            if node.slice.step or not can_be_sliced:
                raise self.outside(node)
            first = node.slice.lower or ast.Constant(0)
            end = node.slice.upper or ast.Constant(NO_LIMIT)
            ends = self._index(owner, first, node), self._index(owner, end, node)
            return self.language.spell("slice", owner.type, owner, *ends)
        if not (item := STR if owner.type == STR else owner.type.item):
            raise self.outside(node)
        return self.language.spell("item", item, owner, self._index(owner, node.slice, node))

    def _index(self, owner: Code, node: ast.expr, within: ast.Subscript) -> Code:
        """An index counts from the end only if it is written as a negative number."""
        index = self.of(node, INT)
        if index.value is None or index.value >= 0:
            return index
        if has_call(within.value):
            raise self.outside(within, "indexes what a call gives. Put that in a variable first")
        return Code(f"{self.language.spell('len', INT, owner)} - {-index.value}", INT, Binding.SUM)

    def _IfExp(self, node: ast.IfExp) -> Code:
        test = self.condition(node.test)
        yes, no = self.alike([self.of(node.body), self.of(node.orelse)], node)
        return self.language.spell("choice", yes.type, test, yes, no)

    def _UnaryOp(self, node: ast.UnaryOp) -> Code:
        if isinstance(node.op, ast.Not):
            return self.condition(node)
        operand = self.of(node.operand)
        if isinstance(node.op, ast.Invert) and operand.type == MASK:
            return self.program.call(stand_ins.mask_not, [operand], self, node)
        if isinstance(node.op, ast.Invert) and operand.type == INT:
            return Code(f"~{operand:atom}", INT, Binding.SIGN)
        if not isinstance(node.op, ast.USub):
            raise self.outside(node)
        operand = self._as_number(operand, node)
        if operand.value is not None:
            return self.known(-operand.value)
        return Code(f"-{operand:atom}", operand.type, Binding.SIGN)

    def _negated(self, code: Code) -> Code:
        return Code(self.language.templates["not"].format(code), BOOL, Binding.NOT)

    def _BoolOp(self, node: ast.BoolOp) -> Code:
        """As a value, `a or b` is one of its sides, and so only a truth if they all are."""
        return self._joined(node.op, [self.of(each, BOOL) for each in node.values])

    def _joined(self, op: ast.AST, sides: Sequence[Code]) -> Code:
        word = "and" if isinstance(op, ast.And | ast.BitAnd) else "or"
        binding = Binding[word.upper()]
        # An `and` inside an `or` gets brackets that it does not need, as they help the reader.
        texts = (side.text if side.binding == binding else f"{side:not}" for side in sides)
        return Code(f" {self.language.templates[word]} ".join(texts), BOOL, binding)

    def _BinOp(self, node: ast.BinOp) -> Code:
        return self.operation(self.of(node.left), node.op, self.of(node.right), node)

    def operation(self, left: Code, op: ast.operator, right: Code, node: ast.AST) -> Code:
        is_logic = isinstance(op, ast.BitAnd | ast.BitOr)
        if is_logic and left.type == right.type == MASK:
            combine = stand_ins.mask_and if isinstance(op, ast.BitAnd) else stand_ins.mask_or
            return self.program.call(combine, [left, right], self, node)
        if is_logic and left.type == right.type == BOOL:
            if has_call(getattr(node, "right", None) or node):
                raise self.outside(node, "has a call that a port would skip. Use `and` or `or`")
            return self._joined(op, [left, right])
        if isinstance(op, ast.Add) and left.type == right.type == STR:
            return Code(f"{left:sum} + {right:product}", STR, Binding.SUM)
        left, right = self._as_number(left, node), self._as_number(right, node)
        kind = FLOAT if FLOAT in (left.type, right.type) else INT
        if type(op) in _FOLDED and None not in (left.value, right.value):
            return self.known(_FOLDED[type(op)](left.value, right.value))
        if isinstance(op, ast.Div):
            divided = self.converted(left, FLOAT, node)
            return Code(f"{divided:product} / {right:sign}", FLOAT, Binding.PRODUCT)
        if isinstance(op, ast.FloorDiv | ast.Mod) and kind == INT:
            sign = "//" if isinstance(op, ast.FloorDiv) else "%"
            return self.language.spell(sign, INT, left, right)
        sign, binding = _SIGNS.get(type(op), ("", Binding.BITS))
        if not sign or (binding == Binding.BITS and kind == FLOAT):
            raise self.outside(node)
        if sign in self.language.templates:
            return self.language.spell(sign, INT, left, right)
        if binding == Binding.BITS:
            # Languages rank the bit operators differently, so only a chain of one has no brackets.
            is_chain = isinstance(getattr(getattr(node, "left", None), "op", None), type(op))
            first = left.text if is_chain else f"{left:sign}"
            return Code(f"{first} {sign} {right:sign}", INT, binding)
        return Code(f"{left.at_least(binding)} {sign} {right.at_least(binding + 1)}", kind, binding)

    def _Compare(self, node: ast.Compare) -> Code:
        if any(map(has_call, node.comparators[:-1])):
            raise self.outside(node, "has a call in the middle, which a port would make twice")
        pairs = zip((node.left, *node.comparators), node.ops, node.comparators, strict=False)
        found = [self._pair(left, op, right, node) for left, op, right in pairs]
        return found[0] if len(found) == 1 else self._joined(ast.And(), found)

    def _pair(self, first: ast.expr, op: ast.cmpop, second: ast.expr, node: ast.Compare) -> Code:
        if isinstance(op, ast.In | ast.NotIn):
            return self._membership(first, second, isinstance(op, ast.NotIn), node)
        left, right = self.of(first), self.of(second)
        if isinstance(op, ast.Is | ast.IsNot):
            if not (left.type.record and right.type == NONE):
                raise self.outside(node)
            return self._compared(left, "==" if isinstance(op, ast.Is) else "!=", right)
        sign, where = _COMPARISONS[type(op)]
        if left.type == NUMBERS:
            return self.program.call(where, [left, right], self, node)
        if not (left.type == right.type and left.type in (STR, BOOL) and sign in ("==", "!=")):
            left, right = self._as_number(left, node), self._as_number(right, node)
        return self._compared(left, sign, right)

    def _compared(self, left: Code, sign: str, right: Code) -> Code:
        sign = self.language.templates.get(sign, sign)
        return Code(f"{left:sum} {sign} {right:sum}", BOOL, Binding.COMPARISON)

    def _membership(
        self, item: ast.expr, items: ast.expr, is_negated: bool, node: ast.Compare
    ) -> Code:
        if has_call(item) and has_call(items):
            raise self.outside(node, "has calls on both sides, whose order a port would change")
        if isinstance(items, ast.Tuple) and items.elts and not has_call(node):
            op, joint = (ast.NotEq(), ast.And()) if is_negated else (ast.Eq(), ast.Or())
            return self._joined(joint, [self._pair(item, op, each, node) for each in items.elts])
        whole = self.of(items)
        kind = STR if whole.type == STR else whole.type.item
        if kind not in (INT, STR) or whole.type == NUMBERS:
            raise self.outside(node)
        found = self.language.spell("in", BOOL, whole, self.of(item, kind))
        return self._negated(found) if is_negated else found

    def _Call(self, node: ast.Call) -> Code:
        if isinstance(node.func, ast.Attribute):
            owner = self.of(node.func.value)
            if owner.type not in (STATIC, SETTINGS):
                return self._method_call(owner, node.func.attr, node)
            callee = self.member(owner, node.func).value
            if owner.type == SETTINGS and inspect.isfunction(callee):
                return self.program.call(callee, [owner, *node.args], self, node)
        else:
            callee = self.of(node.func).value
        if callee in (min, max, abs, len, int, float, bool, ord, math.sqrt, math.floor):
            return self._built_in(callee.__name__, node)
        if (kind := type_named(callee)) and kind.record:
            return self.program.construct(kind, self, node)
        if not inspect.isfunction(inspect.unwrap(callee)) or not self.program.may_enter(callee):
            raise self.outside(node.func, "is not among the functions of the subset")
        return self.program.call(callee, node.args, self, node)

    def _built_in(self, name: str, node: ast.Call) -> Code:
        spell = self.language.spell
        if node.keywords or (len(node.args) > 1) != (name in ("min", "max")) or not node.args:
            raise self.outside(node)
        if name in ("min", "max"):
            values = self.alike([*map(self.number, node.args)], node)
            return reduce(lambda one, other: spell(name, one.type, one, other), values)
        [argument] = node.args
        if name == "bool":
            return self.condition(argument)
        if name in ("float", "sqrt", "floor"):
            value = self.of(argument, FLOAT)
            return (
                value if name == "float" else spell(name, INT if name == "floor" else FLOAT, value)
            )
        value = self.number(argument) if name == "abs" else self.of(argument)
        if name == "int" and value.type == INT:
            return value
        is_allowed = {
            "abs": True,
            "int": value.type in (BOOL, FLOAT, STR),
            "len": value.type == STR or value.type.item is not None,
            "ord": value.type == STR,
        }
        if not is_allowed[name]:
            raise self.outside(node)
        return spell(name, value.type if name == "abs" else INT, value)

    def _method_call(self, owner: Code, name: str, node: ast.Call) -> Code:
        spell, count = self.language.spell, len(node.args)
        if node.keywords:
            raise self.outside(node)
        if owner.type == STR and name in _TEXT_METHODS and count == _TEXT_METHODS[name][0]:
            texts = (self.of(each, STR) for each in node.args)
            return spell(name, _TEXT_METHODS[name][1], owner, *texts)
        if owner.type.item and name == "copy" and count == 0:
            return spell(name, owner.type, owner)
        if owner.type.name == "list" and name == "pop" and count == 0 and owner.type.item:
            return spell(name, owner.type.item, owner)
        is_removal = name == "remove" and owner.type.item in (INT, STR)
        if (
            owner.type.name == "list"
            and (is_removal or name in ("append", "extend"))
            and count == 1
        ):
            wanted = owner.type if name == "extend" else owner.type.item
            return spell(name, NONE, owner, self.of(node.args[0], wanted))
        raise self.outside(node)
