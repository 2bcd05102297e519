"""A marked function, and the rewritten form of it that runs both compiled and uncompiled.

NumPy and Numba disagree about narrow integers: with an array of bytes, `a[0] - a[1]` wraps round
at 8 bits in one and at 64 in the other. So each place where such a value can arise is routed
through a helper, which `plain` and `machine_code` both supply:

    total[i] = np.uint8(a[i]) + 1      becomes      _stored(total)[i] = _uint8(_read(a[i])) + 1
"""

import ast
import builtins
import inspect
import linecache
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from dunlab.core.compiling import code_cache

CASTS = ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
_SCALARS = re.compile(r"(None|int|bool|float|tuple|[][, ])+")  # an annotation that names no array


class NotCompiledError(Exception):
    """There is no machine code in memory for these arguments."""


def _not_compiled(*arguments: Any, **named: Any) -> Any:
    raise NotCompiledError


class Marked:
    """A function under `@kernel` or `@inner`."""

    def __init__(self, function: Any, is_inlined: bool) -> None:
        self.function: FunctionType = function
        self.is_inlined = is_inlined
        self.machine_code: Callable[..., Any] = _not_compiled
        # The file is read now, because it may have been edited by the time that it is compiled.
        linecache.checkcache(function.__code__.co_filename)
        self._lines = linecache.getlines(function.__code__.co_filename, function.__globals__)

    def in_order(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        """A call's arguments, all by position."""
        if not named:
            return arguments
        bound = inspect.signature(self.function).bind(*arguments, **named)
        bound.apply_defaults()
        return bound.args

    @cached_property
    def globals(self) -> dict[str, Any]:
        """What the function uses from outside itself, by name."""
        code, cells = self.function.__code__, self.function.__closure__ or ()
        known = self.function.__globals__
        used = {name: known[name] for name in _names_in(code) if name in known}
        return used | {
            name: cell.cell_contents for name, cell in zip(code.co_freevars, cells, strict=True)
        }

    def members_used(self, module: ModuleType) -> dict[str, Any]:
        """What the function may use from a module that it names, as in `grid.spread`."""
        members = vars(module)
        return {
            name: members[name] for name in _names_in(self.function.__code__) if name in members
        }

    @cached_property
    def digest(self) -> str:
        return code_cache.digest_of(self)

    @property
    def folder(self) -> Path | None:
        """Where the machine code is kept, with a file for each list of argument types."""
        root = code_cache.root()
        return root and root / f"{self.function.__name__}-{self.digest}"

    def may_be_cached(self) -> bool:
        return self.folder is not None and self.folder.is_dir()

    def rewritten(
        self, helpers: dict[str, Any], callee: Callable[["Marked"], Any]
    ) -> Callable[..., Any]:
        """The function with these helpers, and with `callee` of each marked function it calls."""

        def swapped(value: Any) -> Any:
            if isinstance(value, ModuleType) and not code_cache.is_library(value):
                copy = ModuleType(value.__name__)
                members = self.members_used(value)
                vars(copy).update({name: swapped(each) for name, each in members.items()})
                return copy
            return callee(value.marked) if hasattr(value, "marked") else value

        namespace = {name: swapped(value) for name, value in self.globals.items()}
        namespace |= helpers | {"__name__": self.function.__module__, "__builtins__": builtins}
        tree = _Rewriter(set(helpers)).visit(self._parsed())
        module = compile(
            ast.fix_missing_locations(tree), self.function.__code__.co_filename, "exec"
        )
        name = self.function.__code__.co_name
        [code] = (each for each in module.co_consts if getattr(each, "co_name", None) == name)
        return FunctionType(code, namespace, argdefs=self.function.__defaults__)

    def _parsed(self) -> ast.Module:
        """The definition, at its own line numbers so that errors point to the right place."""
        above = self.function.__code__.co_firstlineno - 1
        text = "".join(inspect.getblock(self._lines[above:]))
        if text[0].isspace():
            return ast.parse("\n" * (above - 1) + "if True:\n" + text)
        return ast.parse("\n" * above + text)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


class _Rewriter(ast.NodeTransformer):
    """Puts in the calls to helpers. One that is not supplied is not needed, and is left out."""

    def __init__(self, helpers: set[str]) -> None:
        self._helpers = helpers

    def _through(self, helper: str, node: ast.expr) -> ast.expr:
        if helper not in self._helpers:
            return node
        return ast.copy_location(ast.Call(ast.Name(helper, ast.Load()), [node], []), node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """A function that returns no array cannot keep one, so it need not own its arguments."""
        is_borrower = node.returns and _SCALARS.fullmatch(ast.unparse(node.returns))
        self.generic_visit(node)
        if is_borrower and "_borrowed" in self._helpers:
            for name in (each.arg for each in node.args.args):
                value = self._through("_borrowed", ast.Name(name, ast.Load()))
                node.body.insert(0, ast.Assign([ast.Name(name, ast.Store())], value))
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.annotation = ast.Constant(None)
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.slice, ast.Slice):
            return node
        if not isinstance(node.slice, ast.Constant | ast.UnaryOp | ast.Tuple):
            node.slice = self._through("_index", node.slice)
        if isinstance(node.ctx, ast.Load):
            return self._through("_read", node)
        node.value = self._through("_stored", node.value)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        if not ast.unparse(node.iter).startswith("range("):
            for name in (each.id for each in ast.walk(node.target) if isinstance(each, ast.Name)):
                value = self._through("_read", ast.Name(name, ast.Load()))
                widening = ast.Assign([ast.Name(name, ast.Store())], value)
                node.body.insert(0, ast.copy_location(widening, node.target))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Name("int"):
                return self._through("_int64", node.args[0])
            case ast.Attribute(ast.Name("np"), name) if name in CASTS:
                return self._through(f"_{name}", node.args[0])
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Invert) and "_inverted" in self._helpers:
            return self._through("_inverted", node.operand)
        return node
