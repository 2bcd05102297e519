"""Marks for the edge of the portable subset of Python, which `docs/subset.md` describes."""

from collections.abc import Callable
from typing import Any, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])


def python_only(function: _Function) -> _Function:
    """Mark a function that only reports, so that ports leave out each statement that calls it."""
    function.is_python_only = True  # type: ignore[attr-defined]
    return function
