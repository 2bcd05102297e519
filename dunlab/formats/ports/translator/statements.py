"""Translates the statements of one function, and declares each variable where it is first set."""

import ast
import inspect
import itertools
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from dunlab.formats.ports.portable import stand_ins
from dunlab.formats.ports.portable.plugin_stand_ins import ignore
from dunlab.formats.ports.translator.expressions import Expressions
from dunlab.formats.ports.translator.language import Variable
from dunlab.formats.ports.translator.source import SourceFile, has_call, names_in, stored_in
from dunlab.formats.ports.translator.types import (
    INT,
    MASK,
    NONE,
    STATIC,
    STR,
    Binding,
    Code,
    Type,
    is_named_tuple,
    type_named,
)

if TYPE_CHECKING:
    from dunlab.formats.ports.translator.program import Program

_AUGMENTED = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.BitOr: "|", ast.BitAnd: "&"}


class Statements(Expressions):
    """Each `_Node` method gives the lines for that kind of statement."""

    def __init__(
        self, program: "Program", file: SourceFile, function: Any, node: ast.FunctionDef
    ) -> None:
        super().__init__(program, file, function.__globals__)
        self.result = type_named(inspect.get_annotations(function).get("return", Ellipsis))
        self._statement: ast.stmt = node  # the one that is being translated
        self._stores = Counter(stored_in(node))
        self.assigned = set(self._stores)
        self._body = node.body[1:] if ast.get_docstring(node) else node.body
        self._read = set[str]().union(*map(self._read_in, self._body))
        # A variable may not hide a function that is called, once their names are spelt alike.
        calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
        self.called = {ast.unparse(each).split(".")[-1].strip("_") for each in calls}
        # These are the port's names in each open block, and in the blocks that it has closed.
        self._declared = [set(map(self.language.function_name, self.called))]
        self._closed: list[set[str]] = [set()]

    def parameter(self, name: str, kind: Type) -> Variable:
        return Variable(self._declare(name, kind).text, kind)

    def body(self) -> list[str]:
        return self._lines(self._body)

    def _is_left_out(self, node: ast.stmt) -> bool:
        """Whether it only calls a function that is marked `python_only`."""
        if isinstance(node, ast.If):
            return all(map(self._is_left_out, node.body + node.orelse))
        if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
            return isinstance(node, ast.Pass)
        callee = ast.unparse(node.value.func)
        return callee == "draft.warn" or hasattr(self.namespace.get(callee), "is_python_only")

    def _read_in(self, node: ast.AST) -> set[str]:
        if isinstance(node, ast.stmt) and self._is_left_out(node):
            return set()
        if isinstance(node, ast.Name):
            return {node.id} if isinstance(node.ctx, ast.Load) else set()
        changed = names_in(node.target) if isinstance(node, ast.AugAssign) else set()
        return changed.union(*map(self._read_in, ast.iter_child_nodes(node)))

    def _declare(self, name: str, kind: Type, suffixes: Sequence[str] = ()) -> Code:
        """Give a variable a name that no open block has, and no block inside this one had.

        The name is kept free with each of the suffixes too.
        """
        spelt = self.language.variable_name(name.lower())
        taken = self._closed[-1].union(*self._declared)
        if name not in self._read and not name.startswith(" "):
            spelt = self.language.templates["unused"].format(spelt)
        for number in itertools.count(1):
            names = [f"{spelt}{number if number > 1 else ''}{each}" for each in ("", *suffixes)]
            if taken.isdisjoint(names):
                break
        self._declared[-1].update(names)
        self.scopes[-1][name] = Code(names[0], kind)
        return self.scopes[-1][name]

    def _open(self) -> None:
        self.scopes.append({})
        self._declared.append(set())
        self._closed.append(set())

    def _close(self) -> None:
        self.scopes.pop()
        names = self._closed.pop() | self._declared.pop()
        self._closed[-1] |= names

    def _lines(self, nodes: Sequence[ast.stmt]) -> list[str]:
        lines: list[str] = []
        for node in (each for each in nodes if not self._is_left_out(each)):
            lines += [""] * (bool(lines) and self.file.follows_blank_line(node))
            last_line = node.lineno if hasattr(node, "body") else None
            lines += self.language.comments(self.file.comments_for(node, last_line))
            lines += self._translated(node)
        return lines

    def _translated(self, node: ast.stmt) -> list[str]:
        self._statement = node
        if not (translate := getattr(self, f"_{type(node).__name__}", None)):
            raise self.outside(node)
        lines: list[str] = translate(node)
        return lines

    def _inside(self, nodes: Sequence[ast.stmt]) -> list[str]:
        self._open()
        lines = self._lines(nodes)
        self._close()
        return lines

    def _line(self, text: object) -> list[str]:
        return [f"{text}{self.language.end}"]

    def _Break(self, node: ast.Break) -> list[str]:
        return self._line("break")

    def _Continue(self, node: ast.Continue) -> list[str]:
        return self._line("continue")

    def _Expr(self, node: ast.Expr) -> list[str]:
        if not isinstance(node.value, ast.Call):
            raise self.outside(node)
        return self._dropped(self.of(node.value))

    def _dropped(self, value: Code) -> list[str]:
        """Work out a value that nothing reads, as a call in it may draw a random number."""
        is_call = value.binding == Binding.ATOM and value.text.endswith(")")
        if value.type == NONE or (is_call and not value.text.startswith("(")):
            return self._line(value)
        if "(" not in value.text or not has_call(self._statement):
            return []
        return self._line(self.program.call(ignore, [value], self, self._statement))

    def _Return(self, node: ast.Return) -> list[str]:
        may_be_void = self.result in (None, NONE)
        if node.value is None or (ast.unparse(node.value) == "None" and may_be_void):
            if not may_be_void:
                raise self.outside(node, f"gives nothing, where {self.result} is needed")
            self.result = NONE
            return self._line("return")
        value = self.of(node.value, self.result)
        if value.type in (NONE, STATIC):
            raise self.outside(node, "gives something that a port's functions cannot return")
        self.result = value.type
        return self._line(f"return {value}")

    def _If(self, node: ast.If) -> list[str]:
        """A variable that every branch sets is declared before them."""
        lines = []
        for name in sorted(_always_set([node])):
            if not self.variable(name) and name in self._read:
                kind = self._type_after(node.body, name)
                spelt, blank = self._declare(name, kind).text, self.program.zero(kind)
                lines += self._line(self.language.declaration(spelt, blank, True))
        return lines + self._branches(node, "if")

    def _type_after(self, nodes: Sequence[ast.stmt], name: str) -> Type:
        """The type that a block gives a variable, found by a trial whose lines are dropped."""
        self._open()
        self._lines(nodes)
        self._declared.pop(), self._closed.pop()
        return self.scopes.pop()[name].type

    def _branches(self, node: ast.If, word: str) -> list[str]:
        language = self.language
        rest = [each for each in node.orelse if not self._is_left_out(each)]
        header = language.templates[word].format(self.condition(node.test))
        lines = language.block(header, self._inside(node.body))
        if rest:
            # The head of the next branch ends this one.
            del lines[len(lines) - len(language.block_end) :]
            if len(rest) == 1 and isinstance(rest[0], ast.If):
                return lines + self._branches(rest[0], "elif")
            lines += language.block(language.templates["else"], self._inside(rest))
        return lines

    def _While(self, node: ast.While) -> list[str]:
        if node.orelse:
            raise self.outside(node, "has an `else`, which a port's loops lack")
        header = self.language.templates["while"].format(self.condition(node.test))
        return self.language.block(header, self._inside(node.body))

    def _For(self, node: ast.For) -> list[str]:
        name, changed = getattr(node.target, "id", " item"), {*stored_in(ast.Module(node.body, []))}
        if node.orelse:
            raise self.outside(node, "has an `else`, which a port's loops lack")
        if name != "_" and (self.variable(name) or name in changed):
            raise self.outside(node.target, "is set elsewhere too. Give the loop its own variable")
        is_range = isinstance(node.iter, ast.Call) and ast.unparse(node.iter.func) == "range"
        arguments = getattr(node.iter, "args", [])
        bounds = [self.of(each, INT) for each in arguments] if is_range else []
        items = None if is_range else self.of(node.iter)
        self._open()
        if items and items.type == STATIC:
            # A loop over the generator's stages is written out.
            lines = []
            for each in items.value:
                self.scopes[-1][name] = self.known(each)
                lines += self._lines(node.body)
        elif items and items.type.item:
            item = self._declare(name, items.type.item)
            header = self.language.templates["for"].format(
                item, items, self.language.type_name(item.type)
            )
            unpacked = [] if isinstance(node.target, ast.Name) else self._assign(node.target, item)
            lines = self.language.block(header, unpacked + self._lines(node.body))
        elif bounds and isinstance(node.target, ast.Name):
            # Python works out where a range ends just once.
            ends = arguments[min(len(arguments), 2) - 1 :]
            is_fixed = all(self._is_fixed(each, changed) for each in ends)
            counter = self._declare(name, INT, () if is_fixed else ("End", "Step"))
            header = self.language.counted_loop(counter.text, bounds, is_fixed)
            lines = self.language.block(header, self._lines(node.body))
        else:
            raise self.outside(node.iter, "cannot be looped over in a port")
        self._close()
        return lines

    def _is_fixed(self, node: ast.expr, changed: set[str]) -> bool:
        """Whether it is cheap to work out, and no loop could change it but by those variables."""
        match node:
            case ast.Call(ast.Name("len"), [ast.Name(name)]):
                return name not in changed and self.of(node.args[0]).type.name != "list"
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult(), right):
                return self._is_fixed(left, changed) and self._is_fixed(right, changed)
            case ast.UnaryOp(_, operand):
                return self._is_fixed(operand, changed)
        return isinstance(node, ast.Constant) or getattr(node, "id", " ") not in {" ", *changed}

    def _AnnAssign(self, node: ast.AnnAssign) -> list[str]:
        kind = type_named(self._annotation(node.annotation))
        if not (kind and node.value):
            raise self.outside(node)
        self.program.note_records_in(kind)
        return self._assign(node.target, self.of(node.value, kind))

    def _annotation(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Subscript):
            return self._annotation(node.value)[self._annotation(node.slice)]
        if isinstance(node, ast.Tuple):
            return tuple(map(self._annotation, node.elts))
        return node.value if isinstance(node, ast.Constant) else self.of(node).value

    def _Assign(self, node: ast.Assign) -> list[str]:
        [first, *others] = node.targets
        if isinstance(first, ast.Tuple) and isinstance(node.value, ast.Tuple) and not others:
            if len(first.elts) != len(node.value.elts):
                raise self.outside(node)
            return self._assign_together(first.elts, node.value.elts)
        lines: list[str] = []
        value = self.of(node.value, self._type_held_by(first))
        if isinstance(first, ast.Name) and first.id in self._read and others:
            # In `a = b[i] = value`, the first variable can hold the value for the rest.
            lines = self._assign(first, value)
            return lines + [line for each in others for line in self._assign(each, self.of(first))]
        is_reused = bool(others) or isinstance(first, ast.Tuple)
        if (is_reused or self._is_tangled([first], [node.value])) and not isinstance(
            node.value, ast.Name | ast.Constant
        ):
            value = self._held(value, lines)
        return lines + [line for target in node.targets for line in self._assign(target, value)]

    def _is_tangled(self, targets: Sequence[ast.expr], values: Sequence[ast.expr]) -> bool:
        """Python works out all the values first, which matters if one reads an earlier target."""
        written = set[str]()
        for target, value in zip(targets, values, strict=True):
            read = map(ast.unparse, ast.walk(value))
            if has_call(target) or (written and not written.isdisjoint(read)):
                return True
            written.add(ast.unparse(target.value if isinstance(target, ast.Subscript) else target))
            written.update(stored_in(target))
        return False

    def _assign_together(
        self, targets: Sequence[ast.expr], values: Sequence[ast.expr]
    ) -> list[str]:
        lines: list[str] = []
        codes = [
            self.of(each, self._type_held_by(target))
            for target, each in zip(targets, values, strict=True)
        ]
        is_unpacked = any(isinstance(each, ast.Tuple) for each in targets)
        if is_unpacked or self._is_tangled(targets, values):
            codes = [code if code.value is not None else self._held(code, lines) for code in codes]
        return lines + self._assign_each(targets, codes)

    def _assign_each(self, targets: Sequence[ast.expr], values: Sequence[Code]) -> list[str]:
        pairs = zip(targets, values, strict=True)
        return [line for target, value in pairs for line in self._assign(target, value)]

    def _held(self, value: Code, lines: list[str]) -> Code:
        """Put a value in a variable of its own. No name in the source begins with a space."""
        held = self._declare(" value", value.type)
        lines += self._line(self.language.declaration(held.text, value, False))
        return held

    def _type_held_by(self, target: ast.expr) -> Type | None:
        if isinstance(target, ast.Name):
            return known.type if (known := self.variable(target.id)) else None
        return self.of(target).type if isinstance(target, ast.Attribute) else None

    def _assign(self, target: ast.expr, value: Code) -> list[str]:
        if value.type == STATIC or (value.type == NONE and not self._type_held_by(target)):
            raise self.outside(target, "is given something that a port's variables cannot hold")
        if isinstance(target, ast.Tuple):
            parts = self._parts(value, len(target.elts), target)
            return self._assign_each(target.elts, parts)
        if isinstance(target, ast.Name) and target.id not in self._read:
            return self._dropped(value)
        if isinstance(target, ast.Name) and not self.variable(target.id):
            name = self._declare(target.id, value.type).text
            return self._line(self.language.declaration(name, value, self._stores[target.id] > 1))
        place = self.of(target)
        is_view = isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Slice)
        if is_view or (isinstance(target, ast.Subscript) and self.of(target.value).type == STR):
            raise self.outside(target, "cannot be assigned to in a port")
        return self._line(f"{place} = {self.converted(value, place.type, target)}")

    def _parts(self, value: Code, count: int, node: ast.AST) -> list[Code]:
        if (record := value.type.record) and is_named_tuple(record):
            fields = (ast.Attribute(ast.Constant(None), name) for name in record._fields)  # type: ignore[attr-defined]
            return [self.member(value, each) for each in fields]
        if not (item := value.type.item):
            raise self.outside(node)
        return [self.language.spell("item", item, value, self.known(n)) for n in range(count)]

    def _AugAssign(self, node: ast.AugAssign) -> list[str]:
        if has_call(node.target):
            raise self.outside(node, "has a call on its left, which a port would make twice")
        place, change = self.of(node.target), self.of(node.value)
        if place.type == change.type == MASK and isinstance(node.op, ast.BitAnd | ast.BitOr):
            # NumPy changes the array itself, which others may share.
            is_and = isinstance(node.op, ast.BitAnd)
            merge = stand_ins.keep_in_mask if is_and else stand_ins.add_to_mask
            return self._line(self.program.call(merge, [place, change], self, node))
        if place.type == INT and type(node.op) in _AUGMENTED:
            change = self.converted(change, INT, node)
            return self._line(f"{place} {_AUGMENTED[type(node.op)]}= {change}")
        return self._assign(node.target, self.operation(place, node.op, change, node))


def _always_set(nodes: Sequence[ast.stmt]) -> set[str]:
    """The variables that a block assigns to, whichever of its branches are taken."""
    names: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Assign):
            names.update(stored_in(node))
        elif isinstance(node, ast.If):
            names |= _always_set(node.body) & _always_set(node.orelse)
    return names
