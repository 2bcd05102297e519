"""Runs a marked function as plain Python, with the arithmetic that its machine code would have."""

import itertools
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dunlab.core.compiling.source import CASTS, Marked

_PYTHON_TYPES: dict[type, type] = {np.dtype(name).type: int for name in CASTS if name != "uint64"}
_PYTHON_TYPES |= {np.longlong: int, np.intc: int, np.bool_: bool}

_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop")
_stores = itertools.cycle(range(16384))  # Only one store in this many asks whether to stop.


class StoppedError(Exception):
    """The call was given up, and its arguments are as they were before it."""


def run(
    marked: Marked, arguments: tuple[Any, ...], should_stop: Callable[[], bool] = lambda: False
) -> Any:
    """Call the function. `should_stop` is asked at the start, and then many times a second."""
    if should_stop():
        raise StoppedError
    copies = [(array, array.copy()) for array in _writable_arrays(arguments)]
    _should_stop.set(should_stop)
    try:
        # NumPy would warn each time that a `np.uint64` wraps round, as it is meant to.
        with np.errstate(all="ignore"):
            result = _function_of(marked)(*_map_values(_read, arguments))
    except StoppedError:
        for array, copy in copies:
            array[...] = copy
        raise
    return _map_values(
        lambda value: value.item() if isinstance(value, np.generic) else value, result
    )


def _writable_arrays(value: Any) -> Iterator[NDArray[Any]]:
    if isinstance(value, tuple):
        for each in value:
            yield from _writable_arrays(each)
    elif isinstance(value, np.ndarray) and value.flags.writeable:
        yield value


def _map_values(change: Callable[[Any], Any], value: Any) -> Any:
    """`change` of a value, or of each value in a tuple or NamedTuple."""
    if not isinstance(value, tuple):
        return change(value)
    return getattr(value, "_make", tuple)(_map_values(change, each) for each in value)


@cache
def _function_of(marked: Marked) -> Callable[..., Any]:
    return marked.rewritten(_HELPERS, _function_of)


def _read(value: Any) -> Any:
    python_type = _PYTHON_TYPES.get(type(value))
    return value if python_type is None else python_type(value)


def _inverted(value: Any) -> Any:
    return not value if type(value) is bool else ~value


def _cast_to(name: str) -> Callable[[Any], Any]:
    low, span = int(np.iinfo(name).min), 1 << np.iinfo(name).bits
    if name == "uint64":
        return lambda value: np.uint64(int(value) % span)
    return lambda value: (int(value) - low) % span + low


class _Stored:
    """An array that is being assigned to. NumPy refuses an `int` that does not fit."""

    __slots__ = ("array",)

    def __init__(self, array: NDArray[Any]) -> None:
        self.array = array

    def __getitem__(self, index: Any) -> Any:
        return _read(self.array[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        try:
            self.array[index] = value
        except OverflowError:
            self.array[index] = _HELPERS[f"_{self.array.dtype}"](value)
        if not next(_stores) and _should_stop.get()():
            raise StoppedError


_HELPERS: dict[str, Any] = {"_read": _read, "_stored": _Stored, "_inverted": _inverted}
_HELPERS |= {f"_{name}": _cast_to(name) for name in CASTS}
