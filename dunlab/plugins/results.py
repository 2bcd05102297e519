"""Calls a plug-in's code, and checks what comes back."""

import numbers
from collections.abc import Callable
from typing import Any

import numpy as np

from dunlab.core.errors import quoted
from dunlab.core.random_stream import Rng
from dunlab.model.draft import Carving
from dunlab.model.level import Level
from dunlab.plugins.faults import called, fault, first_line


def checked_carving(file: str, settings: Any, width: int, height: int, rng: Rng) -> Carving:
    given = called(settings.carve, file, width, height, rng)
    if complaint := _complaint(given, width, height):
        raise fault(file, first_line(settings.carve), f"carve {complaint}")
    # The map's outermost ring is kept for walls.
    layout = np.zeros((height, width), np.bool_)
    layout[1:-1, 1:-1] = np.asarray(given)[1:-1, 1:-1]
    share = np.count_nonzero(layout) / layout.size
    return Carving(layout, asked=float(share), achieved=float(share))


def _complaint(given: object, width: int, height: int) -> str:
    wanted = "It must return a NumPy array of bool, in which True is floor."
    if not isinstance(given, np.ndarray):
        return f"returned {'nothing' if given is None else f'a {type(given).__name__}'}. {wanted}"
    if given.dtype != np.bool_:
        return f"returned an array of {given.dtype}. {wanted} Compare it, as in `grid == 1`."
    if given.shape != (height, width):
        return (
            f"returned the shape {given.shape}. It must be (height, width), "
            f"which here is {(height, width)}."
        )
    return ""


def checked_stat(file: str, measure: Callable[[Level], object], level: Level) -> float:
    given = called(measure, file, level)
    if isinstance(given, numbers.Integral | np.bool_):
        return int(given)
    if isinstance(given, numbers.Real):
        return float(given)
    shown = "nothing" if given is None else f"the {type(given).__name__} {quoted(given)}"
    raise fault(file, first_line(measure), f"The stat returned {shown}. It must be one number.")
