"""Compiles the sequential loops with Numba, and decides where the machine code is kept."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Everything that a kernel can call or read a constant from.
_KERNEL_SOURCES = (
    *("jit.py", "rng.py", "grid.py", "cuts.py", "tiles.py", "stats.py"),
    *("generators/*.py", "stages/*.py"),
)


def _cache_folder() -> str:
    """A folder outside the package, which may be read-only, named after the kernels' source.

    Numba notices an edit only in a kernel's own file, so after an update it would keep running
    old code that the kernel had inlined from another.
    """
    digest = hashlib.sha256()
    for pattern in _KERNEL_SOURCES:
        for path in sorted(Path(__file__).parent.glob(pattern)):
            digest.update(path.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("dunlab")
    return str(Path(root, digest.hexdigest()[:16]))


_CACHE_FOLDER = _cache_folder()
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile on first call. Kernels release the GIL, so threads and visitors share the cores."""
    # Numba reads the setting as it decorates; other users of Numba keep their own.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE_FOLDER
    try:
        return cast(_Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # Nowhere is writable, so every start compiles.
        return cast(_Function, numba.njit(**_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = theirs


def subroutine(function: _Function) -> _Function:
    """Like `kernel`, for code that only kernels call: with no Python entry it compiles sooner."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))
