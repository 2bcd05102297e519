"""The package's scripts, style sheets and templates, each as one finished text."""

import base64
import posixpath
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]


@cache
def module_source(path: str) -> str:
    """The ES module at this path in the package. Its imports become `data:` addresses."""

    def inlined(found: re.Match[str]) -> str:
        source = base64.b64encode(module_source(_beside(path, found[1])).encode()).decode()
        return f'from "data:text/javascript;base64,{source}"'

    return re.sub(r'from "(\.[\w./]+\.js)"', inlined, file_text(path))


@cache
def style_source(path: str) -> str:
    def inlined(found: re.Match[str]) -> str:
        return style_source(_beside(path, found[1]))

    return re.sub(r'@import "(\.[\w./]+\.css)";', inlined, file_text(path))


def file_text(path: str) -> str:
    return (_PACKAGE / path).read_text(encoding="utf-8")


def filled(path: str, blanks: Mapping[str, object]) -> bytes:
    """The file with each `{{name}}` filled in. It is one pass, so no user's text is a blank."""
    text = re.sub(r"\{\{(\w+)\}\}", lambda found: str(blanks[found[1]]), file_text(path))
    return text.encode(errors="replace")


def filled_folder(path: str, blanks: Mapping[str, object]) -> dict[str, bytes]:
    """All the files under a folder, filled in, by their paths within it."""
    folder = _PACKAGE / path
    names = sorted(each.relative_to(folder).as_posix() for each in folder.rglob("*.*"))
    return {name: filled(f"{path}/{name}", blanks) for name in names}


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
