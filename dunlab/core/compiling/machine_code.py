"""Compiles marked functions with Numba, and keeps their machine code in the cache.

This module alone imports Numba. It uses private parts of it (a dispatcher's `compile` and
`_cache`, and the pickled form of a result), so requirements.txt allows only tested versions.
"""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numba
from numba import types
from numba.core import caching, compiler, compiler_lock, serialize
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from dunlab.core.compiling import code_cache
from dunlab.core.compiling.source import CASTS, Marked, NotCompiledError

Kinds = tuple[Any, ...]  # Numba's types

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kinds_of(marked: Marked, arguments: tuple[Any, ...]) -> Kinds:
    """The types that a call's machine code is compiled for."""
    defaults = marked.function.__defaults__ or ()
    given_defaults = len(arguments) + len(defaults) - marked.function.__code__.co_argcount
    kinds = map(_entry_of(marked).typeof_pyval, arguments)
    return (*map(_widened, kinds), *map(types.Omitted, defaults[given_defaults:]))


def name_for(kinds: Kinds) -> str:
    """A file name that stands for these types, this processor and this set-up of Numba."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    key = list(map(_described, kinds)), processor, numba.__version__, numba.config.BOUNDSCHECK
    return hashlib.sha256(repr(key).encode()).hexdigest()[:16]


def load(marked: Marked, kinds: Kinds) -> bool:
    """Load the machine code from the cache, and say whether it was there."""
    return _make_ready(marked, kinds, may_compile=False)


def load_or_compile(marked: Marked, kinds: Kinds) -> None:
    _make_ready(marked, kinds, may_compile=True)


def _make_ready(marked: Marked, kinds: Kinds, may_compile: bool) -> bool:
    with compiler_lock.global_compiler_lock:
        entry = _entry_of(marked)
        entry._cache.may_compile = may_compile
        try:
            entry.compile(kinds)
        except NotCompiledError:
            return False
        finally:
            entry._cache.may_compile = False
        marked.machine_code = entry
        return True


@cache
def _entry_of(marked: Marked) -> Any:
    """The version that Python calls."""
    entry = _dispatcher(marked)
    entry._cache = _Cache(marked)
    return entry


@cache
def _callee_of(marked: Marked) -> Any:
    """The version that other kernels call. With no entry from Python, it compiles sooner."""
    return _dispatcher(marked, no_cpython_wrapper=True, forceinline=marked.is_inlined)


def _dispatcher(marked: Marked, **options: bool) -> Any:
    class Rewriting(compiler.Compiler):  # type: ignore[misc]
        """Rewrites the source only when it is compiled, so that loading from the cache is quick."""

        def compile_extra(self, function: Any) -> Any:
            return super().compile_extra(marked.rewritten(_HELPERS, _callee_of))

    dispatcher = numba.njit(pipeline_class=Rewriting, **options, **_OPTIONS)(marked.function)
    # One version serves all integers. Numba would compile one for each width and each constant.
    compile_for = dispatcher.compile
    dispatcher.compile = lambda kinds: compile_for(tuple(map(_widened, kinds)))
    return dispatcher


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind != types.uint64 else kind


def _conversion(*steps: Callable[[Any], Any]) -> Any:
    """A helper that converts a value in steps, each of which picks the next type from the last."""

    def convert(typing_context: Any, kind: Any) -> Any:
        kinds = list(accumulate(steps, lambda last, step: step(last), initial=kind))

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            [value] = values
            for before, after in pairwise(kinds):
                value = context.cast(builder, value, before, after)
            context.nrt.incref(builder, kinds[-1], value)
            return value

        return kinds[-1](kind), emit

    return intrinsic(convert)


def _cast_to(name: str) -> Any:
    return _conversion(lambda kind: getattr(types, name), _widened)


@intrinsic  # type: ignore[untyped-decorator]
def _borrowed(typing_context: Any, kind: Any) -> Any:
    """The value, with no claim on its arrays' memory, which the caller keeps alive.

    Numba counts each claim with an atomic instruction, whenever an array is passed or named.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def borrow(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                array = context.make_array(kind)(context, builder, value)
                array.meminfo = array.meminfo.type(None)
                return array._getvalue()
            for index, each in enumerate(kind if isinstance(kind, types.BaseTuple) else ()):
                item = borrow(each, builder.extract_value(value, index))
                value = builder.insert_value(value, item, index)
            return value

        return borrow(kind, values[0])

    return kind(kind), emit


_HELPERS = {"_borrowed": _borrowed}
_HELPERS |= {"_read": _conversion(_widened)} | {f"_{name}": _cast_to(name) for name in CASTS}
# An unsigned index spares Numba's test for a negative one, which would keep loops from being
# turned into vector instructions.
_HELPERS["_index"] = _conversion(
    lambda kind: types.uint64 if isinstance(kind, types.Integer) else kind
)


class _Cache(caching.NullCache):  # type: ignore[misc]
    """Stands in for Numba's own cache, which notices an edit only in a kernel's own file."""

    def __init__(self, marked: Marked) -> None:
        self._marked = marked
        self.may_compile = False

    def load_overload(self, kinds: Kinds, context: Any) -> Any:
        file = self._file(kinds)
        if file and file.exists():
            context.refresh()
            with suppress(Exception):  # A file that a crash has damaged can raise anything.
                return compiler.CompileResult._rebuild(context, *pickle.loads(file.read_bytes()))
        if not self.may_compile:
            raise NotCompiledError
        return None

    def save_overload(self, kinds: Kinds, result: Any) -> None:
        file = self._file(kinds)
        # Code that holds the address of a large global array is of no use to another process.
        if file and not result.library.has_dynamic_globals:
            with suppress(OSError):  # A full disk loses only the cache.
                code_cache.write(file, serialize.dumps(result._reduce()))

    def _file(self, kinds: Kinds) -> Path | None:
        return self._marked.folder and self._marked.folder / f"{name_for(kinds)}.nbc"


def _described(kind: Any) -> Any:
    """A type in full. Its own name leaves out a NamedTuple's module and the order of its fields."""
    if isinstance(kind, types.BaseTuple):
        named = getattr(kind, "instance_class", None), getattr(kind, "fields", None)
        return named, list(map(_described, kind))
    return str(kind)
