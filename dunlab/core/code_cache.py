"""Where a module's machine code is kept: in a folder named after all the source that went into it.

Numba notices an edit only in a kernel's own file, so after an update it would keep running old
code, and old constants, that the kernel had taken in from another.
"""

import hashlib
import os
import re
import tempfile
from functools import cache
from pathlib import Path

import platformdirs

_SITE = Path(__file__).parents[2]
# At the margin only: what is imported in a function, or for type checking, reaches no kernel.
_IMPORT = re.compile(rb"^(?:from (dunlab[\w.]*) import (\([^)]*|.*)|import (dunlab[\w.]*))", re.M)


@cache
def folder_for(source: Path) -> Path | None:
    """A folder outside the package, which may be read-only. None if it cannot be written."""
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("dunlab")
    try:
        digest = hashlib.sha256(b"".join(_read(path) for path in sorted(sources_of(source))))
        folder = Path(root, f"{source.stem}-{digest.hexdigest()[:16]}")
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def sources_of(source: Path) -> set[Path]:
    """A file, and every module of ours that it imports from, directly or not."""
    found, waiting = {source}, [source]
    while waiting:
        new = _imported_by(waiting.pop()) - found
        found |= new
        waiting += new
    return found


@cache
def _imported_by(source: Path) -> set[Path]:
    """A package's `__init__` counts only where a name is taken from it, as it imports so much."""
    files = set()
    for origin, names, module in _IMPORT.findall(_read(source)):
        home = _file_of((origin or module).decode())
        if origin and home and home.name == "__init__.py":
            for name in re.findall(r"(\w+)(?: as \w+)?", names.decode()):
                files.add(_file_of(f"{origin.decode()}.{name}") or home)
        elif home:
            files.add(home)
    return files


@cache
def _file_of(module: str) -> Path | None:
    path = _SITE.joinpath(*module.split("."))
    files = (path.with_suffix(".py"), path / "__init__.py")
    return next((file for file in files if file.is_file()), None)


@cache
def _read(source: Path) -> bytes:
    return source.read_bytes()
