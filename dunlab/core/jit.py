"""Compiles the sequential loops with Numba, and decides where the machine code is kept."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Numba compiles a function afresh for each integer width and each constant that it is called
# with. Passing `wide(value)` keeps that to one version.
wide = cast(Callable[[Any], int], np.int64)

# Everything that a kernel can call or read a constant from.
_KERNEL_SOURCES = (
    "core/*.py",
    "model/**/*.py",
    "measure/*.py",
    "stages/*.py",
    "generators/*/carving.py",
    "recipes/shortcut.py",
    "render/light.py",
    "render/palette.py",
)


def _cache_folder() -> str:
    """A folder outside the package, which may be read-only, named after the kernels' source.

    Numba notices an edit only in a kernel's own file, so after an update it would keep running
    old code that the kernel had inlined from another.
    """
    digest = hashlib.sha256()
    for pattern in _KERNEL_SOURCES:
        for path in sorted(Path(__file__).parents[1].glob(pattern)):
            digest.update(path.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("dunlab")
    return str(Path(root, digest.hexdigest()[:16]))


_CACHE_FOLDER = _cache_folder()
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        # Numba reads the setting here; other users of Numba keep their own.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE_FOLDER
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = theirs

    def load_overload(self, sig: object, target_context: object) -> object:
        """Load machine code without first importing the whole compiler, as Numba would.

        That import is most of a first call's time. On a miss, the compiler loads itself.
        """
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def kernel(function: _Function) -> _Function:
    """Compile on first call. Kernels release the GIL, so threads and visitors share the cores."""
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # Nowhere is writable, so every start compiles.
        compiled._cache = _KernelCache(function)
    return cast(_Function, compiled)


def subroutine(function: _Function) -> _Function:
    """Like `kernel`, for code that only kernels call: with no Python entry it compiles sooner."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inner(function: _Function) -> _Function:
    """A `subroutine` that makes no array, and so can skip counting references to those it gets.

    The counts are atomic, and in a tight loop they cost more than the work.
    """
    options = {"_nrt": False, "forceinline": True, **_OPTIONS}
    return cast(_Function, numba.njit(no_cpython_wrapper=True, **options)(function))
