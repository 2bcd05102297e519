"""Translates a plug-in's functions.

dunlab's own code keeps to some rules that cannot be checked, and tests in the engines hold it to
them. A plug-in has no such tests. So here a construct either means just what it does in Python, or
is refused. A plug-in also has NumPy's arrays of bool, and `rng`.
"""

import ast
import dataclasses
import inspect
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from dunlab.core import arrays
from dunlab.formats.ports.portable import plugin_stand_ins as stand_ins
from dunlab.formats.ports.translator.source import (
    NotPortableError,
    SourceFile,
    class_definition,
    file_at,
    has_call,
)
from dunlab.formats.ports.translator.statements import Statements
from dunlab.formats.ports.translator.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    SETTINGS,
    STATIC,
    STR,
    STREAM,
    Code,
    Type,
    is_named_tuple,
    type_of,
)

if TYPE_CHECKING:
    from dunlab.formats.ports.translator.program import Program

_PLANE, _NOISE = Type("record", record=stand_ins.Plane), Type("record", record=stand_ins.Noise)
_METHODS: dict[tuple[Type, str], Callable[..., Any]] = {
    (STREAM, "below"): stand_ins.below,
    (STREAM, "between"): stand_ins.any_between,
    (STREAM, "chance"): stand_ins.chance,
    (STREAM, "choice"): stand_ins.choice,
    (STREAM, "shuffle"): stand_ins.shuffle,
    (STREAM, "noise"): stand_ins.noise,
    (_PLANE, "copy"): stand_ins.copy_plane,
}
_LIST_CHANGES = ("append", "extend", "pop", "remove")
_HASH_FACTOR = 2**20  # A factor from this size up is the mark of a hash, which soon overflows.
_WHOLE_AXIS = ast.Slice(None, None, None)


class PluginStatements(Statements):
    def __init__(
        self, program: "Program", file: SourceFile, function: Any, node: ast.FunctionDef
    ) -> None:
        super().__init__(program, file, function, node)
        self._node = node
        # A variable may not hide a function that the port calls in place of the source's.
        unseen = [name.strip("_") for name in vars(stand_ins)]
        unseen += (f"my_{name}" for name in self.called)
        self._declared[0] |= set(map(self.language.function_name, unseen))
        for decorator in node.decorator_list:
            if ast.unparse(decorator) != "staticmethod":
                raise self.outside(decorator, "is a decorator, which a port lacks")
        for name in function.__code__.co_freevars:
            raise self.outside(node, f"takes `{name}` from a function round it")
        for each in ast.walk(node):
            for name in (getattr(each, field, None) for field in ("id", "arg", "attr", "name")):
                if name and not (name.isascii() and (name.strip("_") or "_").isidentifier()):
                    raise self.outside(each, "needs a name of English letters, for Godot 3")
        if function is inspect.getattr_static(program.generator.settings, "carve"):
            self.result = _PLANE

    def outside(self, node: ast.AST, why: str = "is outside the subset") -> NotPortableError:
        """A node that the translator made up has no line, and so takes its statement's."""
        if not hasattr(node, "lineno"):
            ast.copy_location(node, self._statement)
        return super().outside(node, why)

    def body(self) -> list[str]:
        lines = super().body()
        if self.result not in (None, NONE) and not _always_returns(self._node.body):
            raise self.outside(self._node, "needs a `return` with a value as its last line")
        return lines

    def _translated(self, node: ast.stmt) -> list[str]:
        try:
            return super()._translated(node)
        except NotPortableError:
            raise
        except Exception as error:  # No Python may take the Export page down with it.
            raise self.outside(node) from error

    def _is_left_out(self, node: ast.stmt) -> bool:
        """What is left out may hold no call, which could draw from `rng`."""
        if isinstance(node, ast.If) and has_call(node.test):
            return False
        if not (isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call)):
            return super()._is_left_out(node)
        is_print = ast.unparse(call.func) == "print"
        return is_print and not any(map(has_call, (*call.args, *call.keywords)))

    def _declare(self, name: str, kind: Type, suffixes: Sequence[str] = ()) -> Code:
        if kind in (STATIC, NONE):
            raise self.outside(self._statement, f"has a `{name}` that a port cannot hold")
        return super()._declare(name, kind, suffixes)

    def _stand_in(self, function: Any, *given: ast.expr | Code) -> Code:
        return self.program.call(function, given, self, self._statement)

    # Values

    def known(self, value: object, name: str = "", file: SourceFile | None = None) -> Code:
        """A list from outside becomes a tuple. A change to it would last into the next level."""
        value = _frozen(value)
        if (type_of(value) or isinstance(value, np.ndarray)) and (fault := _fault_in(value)):
            raise self.outside(self._statement, f"has {fault}")
        return super().known(value, name, file)

    def converted(self, code: Code, wanted: Type, node: ast.AST) -> Code:
        """NumPy adds two truths as `or` does, so a truth may not pass for a number unseen."""
        if code.type == BOOL and wanted in (INT, FLOAT):
            raise self.outside(node, "has a truth where a number is needed. Put `int()` round it")
        return super().converted(code, wanted, node)

    def _as_number(self, code: Code, node: ast.AST) -> Code:
        is_truth = code.type == BOOL
        return self.language.spell("int", INT, code) if is_truth else super()._as_number(code, node)

    def _JoinedStr(self, node: ast.JoinedStr) -> Code:
        raise self.outside(node)

    def member(self, owner: Code, node: ast.Attribute) -> Code:
        if owner.type == _PLANE and node.attr == "shape":
            return self._stand_in(stand_ins.shape_of, owner)
        param = self.program.generator.params.get(node.attr)
        if owner.type == SETTINGS and param and param.text:
            raise self.outside(node, "is held in another form by a port")
        return super().member(owner, node)

    # Arithmetic

    def operation(self, left: Code, op: ast.operator, right: Code, node: ast.AST) -> Code:
        if left.type == right.type == BOOL:
            if not isinstance(op, ast.BitAnd | ast.BitOr):
                raise self.outside(node, "does sums on two truths. Put `int()` round each")
            return super().operation(left, op, right, node)
        if not {left.type, right.type} <= {BOOL, INT, FLOAT}:
            if left.type == right.type == STR:
                return super().operation(left, op, right, node)
            raise self.outside(node, "works on something other than single numbers. Use a loop")
        left, right = self._as_number(left, node), self._as_number(right, node)
        if isinstance(op, ast.Pow) and left.value is None and repr(right.value) == "2":
            return self._stand_in(stand_ins.squared, left)
        if left.type == right.type == INT:
            match op:
                case ast.FloorDiv():
                    return self._stand_in(stand_ins.quotient, left, right)
                case ast.Mod():
                    return self._stand_in(stand_ins.remainder, left, right)
                case ast.LShift() | ast.RShift():
                    op = ast.Mult() if isinstance(op, ast.LShift) else ast.FloorDiv()
                    right = self._stand_in(stand_ins.power_of_two, right)
                    return self.operation(left, op, right, node)
                case ast.BitAnd() | ast.BitOr() | ast.BitXor():
                    left, right = self._bits(left), self._bits(right)
                case ast.Mult() if max(self._size(left), self._size(right)) >= _HASH_FACTOR:
                    raise self.outside(node, "may grow too large for a port. For chance, use `rng`")
        return super().operation(left, op, right, node)

    def _size(self, number: Code) -> int:
        """Of a literal or a named constant. It is 0 for any other number."""
        return abs(number.value or self.program.constant_values.get(number.text) or 0)

    def _bits(self, number: Code) -> Code:
        if self._size(number) >= stand_ins.BITS_LIMIT:
            raise self.outside(self._statement, "has more than the 31 bits that a port has")
        return number if number.value is not None else self._stand_in(stand_ins.bits, number)

    def _UnaryOp(self, node: ast.UnaryOp) -> Code:
        if not isinstance(node.op, ast.Invert):
            return super()._UnaryOp(node)
        if (operand := self.of(node.operand)).type == _PLANE:
            return self._stand_in(stand_ins.inverted, operand)
        if operand.type != INT:
            raise self.outside(node, "means two things for a truth. Use `not`")
        return self.operation(self.known(-1), ast.Sub(), operand, node)

    def _pair(self, first: ast.expr, op: ast.cmpop, second: ast.expr, node: ast.Compare) -> Code:
        if isinstance(op, ast.Lt | ast.Gt) and (field := self.of(first)).type == _NOISE:
            is_below = self.known(isinstance(op, ast.Lt))
            return self._stand_in(stand_ins.noise_plane, field, second, is_below)
        return super()._pair(first, op, second, node)

    def _AugAssign(self, node: ast.AugAssign) -> list[str]:
        place, change = self.of(node.target), self.of(node.value)
        is_sum = isinstance(node.op, ast.Add | ast.Sub) and place.type == change.type == INT
        if has_call(node.target) or (is_sum and isinstance(node.target, ast.Name)):
            return super()._AugAssign(node)
        changed = self.operation(place, node.op, change, node)
        return self._assign(node.target, changed)

    def _is_tangled(self, targets: Sequence[ast.expr], values: Sequence[ast.expr]) -> bool:
        """An item or a field may be read under another name, and a call may change an index."""
        is_nested = not all(isinstance(each, ast.Name) for each in targets)
        has_more = len(targets) > 1 or has_call(values[0])
        return (is_nested and has_more) or super()._is_tangled(targets, values)

    # Indices

    def _plane_index(self, node: ast.expr) -> tuple[Code, list[ast.expr]] | None:
        """The array and both its axes, if the node is as in `floor[y, x]` or `floor[y][a:b]`."""
        if not isinstance(node, ast.Subscript):
            return None
        owner, axes = node.value, [*getattr(node.slice, "elts", [node.slice])]
        match owner:
            case ast.Subscript(ast.Name() as rows, y) if not isinstance(y, ast.Slice | ast.Tuple):
                if self.of(rows).type in (_PLANE, _NOISE):
                    owner, axes = rows, [y, *axes]
        if (plane := self.of(owner)).type not in (_PLANE, _NOISE):
            return None
        return plane, axes + [_WHOLE_AXIS] * (2 - len(axes))

    def _ends(self, axes: Sequence[ast.expr], node: ast.AST) -> list[ast.expr | Code]:
        """Where a box of tiles begins and ends on each axis."""
        ends: list[ast.expr | Code] = []
        for axis in axes:
            if not isinstance(axis, ast.Slice):
                one = self.known(stand_ins.JUST_ONE, "JUST_ONE", file_at(stand_ins.__file__))
                ends += axis, one
            elif axis.step:
                raise self.outside(node, "is a slice with a step. Use a loop")
            else:
                ends += (
                    axis.lower or ast.Constant(0),
                    axis.upper or self.known(arrays.NO_LIMIT, "NO_LIMIT", file_at(arrays.__file__)),
                )
        return ends

    def _Subscript(self, node: ast.Subscript) -> Code:
        if not (found := self._plane_index(node)):
            return super()._Subscript(node)
        plane, axes = found
        if any(isinstance(each, ast.Slice) for each in axes):
            raise self.outside(node, "is a slice, which a port can only fill, `sum` or `any`")
        read = stand_ins.plane_at if plane.type == _PLANE else stand_ins.noise_at
        return self._stand_in(read, plane, *axes)

    def _index(self, owner: Code, node: ast.expr, within: ast.Subscript) -> Code:
        index = self.of(node, INT)
        if index.value is not None and index.value >= 0:
            return index
        if has_call(within.value):
            raise self.outside(within, "indexes what a call gives. Put that in a variable first")
        find = stand_ins.slice_end if isinstance(within.slice, ast.Slice) else stand_ins.along
        return self._stand_in(find, index, self.language.spell("len", INT, owner))

    def _assign(self, target: ast.expr, value: Code) -> list[str]:
        if found := self._plane_index(target):
            plane, axes = found
            is_literal = value.type == INT and value.value is not None
            value = self.known(bool(value.value)) if is_literal else self.truth_of(value, target)
            if any(isinstance(each, ast.Slice) for each in axes):
                ends = self._ends(axes, target)
                return self._line(self._stand_in(stand_ins.fill_plane, plane, *ends, value))
            return self._line(self._stand_in(stand_ins.set_plane, plane, *axes, value))
        if isinstance(target, ast.Subscript):
            self._require_list(target.value)
        elif isinstance(target, ast.Attribute) and self.of(target.value).type == STATIC:
            raise self.outside(target, "would keep its value into the next level")
        return super()._assign(target, value)

    def _require_list(self, node: ast.expr) -> None:
        if self.of(node).type.name != "list":
            raise self.outside(node, "cannot be changed in a port. Change a copy, from `list()`")

    # Calls and loops

    def _Call(self, node: ast.Call) -> Code:
        if isinstance(method := node.func, ast.Attribute) and (found := self._method(method, node)):
            return found
        callee: Any = self.of(node.func).value if _is_dotted(node.func, self) else None
        if any(callee is each for each in (np.zeros, np.ones, np.full)):
            return self._new_plane(callee, node)
        if callee is list and len(node.args) == 1:
            return self._list_of(node.args[0])
        if isinstance(callee, type) and callee.__module__ != "builtins":
            self._check_record(callee, node)
        elif hasattr(callee, "__wrapped__") and not isinstance(callee, staticmethod):
            if self.program.is_of_plugin(inspect.unwrap(callee)):
                raise self.outside(node.func, "has a decorator, which a port lacks")
            raise self.outside(node.func, "is not among the functions of the subset")
        elif inspect.isfunction(callee) and not self.program.is_of_plugin(callee):
            raise self.outside(node.func, "is not among the functions of the subset")
        return super()._Call(node)

    def _method(self, method: ast.Attribute, node: ast.Call) -> Code | None:
        if method.attr in ("sum", "any") and not (node.args or node.keywords):
            whole = [_WHOLE_AXIS, _WHOLE_AXIS]
            plane, axes = self._plane_index(method.value) or (self.of(method.value), whole)
            count = self._stand_in(stand_ins.count_plane, plane, *self._ends(axes, node))
            return count if method.attr == "sum" else self.truth_of(count, node)
        owner = self.of(method.value)
        if (owner.type == STREAM and method.attr == "shuffle") or method.attr in _LIST_CHANGES:
            self._require_list(node.args[0] if owner.type == STREAM else method.value)
        if stand_in := _METHODS.get((owner.type, method.attr)):
            return self.program.call(stand_in, [owner, *node.args], self, node)
        if owner.type == STR:
            raise self.outside(node, "is a method of text. Call it outside the function")
        return self._list_of(method.value) if owner.type.item and method.attr == "copy" else None

    def _list_of(self, node: ast.expr) -> Code:
        items = self.of(node)
        if not items.type.item:
            raise self.outside(node, "is neither a list nor a tuple")
        kind = Type("list", items.type.item)
        return self.language.spell("copy", kind, Code(items.text, kind, items.binding))

    def _new_plane(self, make: object, node: ast.Call) -> Code:
        """A plug-in makes its map as in `np.zeros((height, width), bool)`."""
        given = dict(zip(("shape", "fill_value", "dtype"), node.args, strict=False))
        if make is not np.full and "fill_value" in given:
            given["dtype"] = given.pop("fill_value")
        given |= {each.arg or "": each.value for each in node.keywords}
        value = self.of(given["fill_value"]) if make is np.full else self.known(make is np.ones)
        if "dtype" in given:
            is_of_bool = self.of(given["dtype"]).value in (bool, np.bool_)
        else:
            is_of_bool = make is np.full and value.type == BOOL
        if not is_of_bool:
            raise self.outside(node, "is no array of bool, and a port has no other")
        shape = given["shape"]
        sides = getattr(shape, "elts", None) or [
            ast.Subscript(shape, ast.Constant(axis)) for axis in range(2) if not has_call(shape)
        ]
        if len(sides) != 2:
            raise self.outside(node, "needs a shape such as `(height, width)`")
        return self._stand_in(stand_ins.new_plane, *sides, self.truth_of(value, node))

    def _check_record(self, record: type, node: ast.Call) -> None:
        """A port's record holds what it is given, and does nothing more."""
        if is_named_tuple(record):
            is_plain = record.__bases__ == (tuple,) and bool(inspect.get_annotations(record))
        else:
            is_plain = dataclasses.is_dataclass(record) and record.__bases__ == (object,)
        if not is_plain:
            raise self.outside(node.func, "is neither a plain `NamedTuple` nor a plain dataclass")
        file, definition = class_definition(record)
        for each in definition.body:
            if getattr(each, "name", "").startswith("__") or (
                isinstance(each, ast.AnnAssign) and each.value and has_call(each.value)
            ):
                raise file.fault(each, f"A port's `{record.__name__}` can only hold plain fields.")

    def _For(self, node: ast.For) -> list[str]:
        if not isinstance(node.iter, ast.Call) and self.of(node.iter).type == STATIC:
            raise self.outside(node.iter, "cannot be looped over in a port")
        for each in ast.walk(node):
            if ast.unparse(node.iter) == _changed_by(each):
                raise self.outside(each, "changes the list that its loop is over. Use `while`")
        return super()._For(node)


def _always_returns(nodes: Sequence[ast.stmt]) -> bool:
    match nodes:
        case [*_, ast.If(_, body, orelse)]:
            return _always_returns(body) and _always_returns(orelse)
    return bool(nodes) and isinstance(nodes[-1], ast.Return)


def _is_dotted(node: ast.expr, within: Statements) -> bool:
    """Whether it names a function or a class, and is no method of a value."""
    return not isinstance(node, ast.Attribute) or within.of(node.value).type == STATIC


def _changed_by(node: ast.AST) -> str:
    """The list that a node changes, as it is written."""
    match node:
        case ast.Call(ast.Attribute(_, "shuffle"), [items]) | ast.Subscript(items, _, ast.Store()):
            return ast.unparse(items)
        case ast.Call(ast.Attribute(items, name)) if name in _LIST_CHANGES:
            return ast.unparse(items)
    return ""


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if type(value) in (list, tuple) else value


def _fault_in(value: Any) -> str:
    """Why some language cannot hold a constant, or nothing if they all can."""
    if isinstance(value, tuple):
        return next(filter(None, map(_fault_in, value)), "")
    if isinstance(value, str):
        return "a character that languages count differently" * (max(value, default="") > "\uffff")
    if isinstance(value, np.ndarray):
        return "a NumPy array from outside the function. Use a tuple"
    is_exact = math.isfinite(value) and abs(value) < stand_ins.EXACT_LIMIT
    return "" if is_exact else "a number that is too large for a port"
