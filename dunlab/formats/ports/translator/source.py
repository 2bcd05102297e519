"""Finds the syntax trees and the comments of Python's definitions."""

import ast
import inspect
import io
import sys
import tokenize
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from dunlab.core.errors import DunlabError

PACKAGE = Path(__file__).parents[3]


class NotPortableError(DunlabError):
    """Code is outside the subset. The message names its file, its line and the construct."""


@dataclass(frozen=True, eq=False)
class SourceFile:
    path: Path
    tree: ast.Module
    lines: list[str]
    comments: dict[int, str]  # by line, without the `#`

    @property
    def is_of_dunlab(self) -> bool:
        return self.path.is_relative_to(PACKAGE)

    def fault(self, node: ast.AST, what: str) -> NotPortableError:
        return NotPortableError(f"{self.path.name}, line {getattr(node, 'lineno', 1)}: {what}")

    def comments_for(self, node: ast.stmt, last_line: int | None = None) -> list[str]:
        """The comments just above a statement, and those on its lines up to `last_line`."""
        first = node.lineno
        while self.lines[first - 2].lstrip().startswith("#") and first - 1 in self.comments:
            first -= 1
        lines = range(first, (last_line or node.end_lineno or node.lineno) + 1)
        return [self.comments[line] for line in lines if line in self.comments]

    def follows_blank_line(self, node: ast.stmt) -> bool:
        above = node.lineno - 1
        while above in self.comments and self.lines[above - 1].lstrip().startswith("#"):
            above -= 1
        return not self.lines[above - 1].strip()

    def assignment_of(self, name: str) -> ast.stmt | None:
        """The statement at the top of the file that assigns to a name, if there is one."""
        return self._assignments.get(name)

    @cached_property
    def _assignments(self) -> dict[str, ast.stmt]:
        nodes = (node for node in self.tree.body if isinstance(node, ast.Assign | ast.AnnAssign))
        return {name: node for node in reversed(list(nodes)) for name in stored_in(node)}


@lru_cache(maxsize=256)
def _parsed(path: Path, content: bytes) -> SourceFile:
    tokens = tokenize.tokenize(io.BytesIO(content).readline)
    comments = {t.start[0]: t.string[1:].strip() for t in tokens if t.type == tokenize.COMMENT}
    return SourceFile(
        path, ast.parse(content), content.decode(errors="replace").split("\n"), comments
    )


def file_at(name: str) -> SourceFile:
    try:
        return _parsed(Path(name), Path(name).read_bytes())
    except (OSError, SyntaxError, tokenize.TokenError):
        raise NotPortableError(f"{Path(name).name} cannot be read as a file of Python.") from None


def definition_of(function: Any) -> tuple[SourceFile, ast.FunctionDef]:
    code = function.__code__
    file = file_at(code.co_filename)
    if code.co_name == "<lambda>":
        where = f"{file.path.name}, line {code.co_firstlineno}"
        raise NotPortableError(f"{where}: A `lambda` is outside the subset. Use `def`.")
    # A plug-in's file may have been saved since, and the port must not be of the newer text.
    if file.is_of_dunlab or code in _code_in(compile(file.tree, "", "exec", dont_inherit=True)):
        for node in ast.walk(file.tree):
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
                if first == code.co_firstlineno:
                    return file, node
    raise NotPortableError(f"{file.path.name} has changed since `{code.co_name}` was loaded.")


def _code_in(code: CodeType) -> list[CodeType]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [code, *(found for each in inner for found in _code_in(each))]


def class_definition(record: type) -> tuple[SourceFile, ast.ClassDef]:
    file = file_at(inspect.getfile(record))
    nodes = (node for node in ast.walk(file.tree) if isinstance(node, ast.ClassDef))
    return file, next(node for node in nodes if node.name == record.__name__)


def home_of(name: str, file: SourceFile) -> tuple[SourceFile, ast.stmt | None]:
    """Follow a file's imports to where a constant is assigned."""
    for node in file.tree.body:
        if isinstance(node, ast.ImportFrom) and name in (each.name for each in node.names):
            origin = getattr(sys.modules.get(node.module or ""), "__file__", None)
            if origin:
                return home_of(name, file_at(origin))
    return file, file.assignment_of(name)


def stored_in(node: ast.AST) -> list[str]:
    """The variables that are assigned to, once for each time."""
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def has_call(node: ast.AST) -> bool:
    """Whether working it out could change something, so that its order matters."""
    calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    return any(ast.unparse(call) not in ("len", "int", "min", "max", "abs") for call in calls)
