"""Calls a plug-in's code and checks what comes back. A fault gets its file and its line."""

import numbers
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from dunlab.core.arrays import Mask
from dunlab.core.errors import DunlabError, quoted
from dunlab.core.grid import framed, inset
from dunlab.core.random_stream import Rng
from dunlab.core.rng import Seed64
from dunlab.model.draft import Carving, Draft, carving_of
from dunlab.model.level import Level
from dunlab.model.settings import Settings


class PluginError(DunlabError):
    """Its message begins with the file and the line."""


def located(error: BaseException, file: str) -> DunlabError:
    """The line is the last that the error passed in that file, or in a module beside it."""
    places = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    said = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, said = [*places, (error.filename, error.lineno)], error.msg
    if not isinstance(error, DunlabError):
        said = f"{type(error).__name__}: {said}" if said else type(error).__name__
    near = [place for place in places if Path(place[0]).parent == Path(file).parent]
    return fault(*(near[-1] if near else (file, None)), said)


def fault(file: str, line: int | None, said: str) -> DunlabError:
    return PluginError(f"{Path(file).name}{f', line {line}' if line else ''}: {said}")


def called(function: Callable[..., Any], file: str, *arguments: object) -> Any:
    try:
        return function(*arguments)
    except PluginError:
        raise
    except (Exception, SystemExit) as error:
        raise located(error, file) from error


def first_line(function: object) -> int | None:
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code else None


def carve(draft: Draft, settings: Settings, seed: Seed64) -> Carving:
    """The map's outermost ring is kept for walls, and a piece drawn alone gets a clearing."""
    carving = carving_of(
        draft, own_floor(draft, settings, seed) & inset(1, draft.stride, draft.size)
    )
    carving.layout |= draft.drawn.clearings
    return carving


def own_floor(draft: Draft, settings: Any, seed: Seed64) -> Mask:
    """What the plug-in's `carve` returns, checked and framed."""
    file = draft.generator.origin
    given = called(settings.carve, file, draft.width, draft.height, Rng(seed))
    if complaint := _complaint(given, draft.width, draft.height):
        raise fault(file, first_line(settings.carve), f"carve {complaint}")
    return framed(np.asarray(given))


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
