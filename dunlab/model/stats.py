"""A stat is a name, a meaning and a function of a level. It is worked out when asked for."""

import inspect
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from typing import Any, TypeVar

from dunlab.core.registry import Registry
from dunlab.model.settings import Aspect

_Measure = TypeVar("_Measure", bound=Callable[..., float])


class Topic(StrEnum):
    """The tables' headings, in order."""

    SHAPE = "Shape"
    GENERATION = "Generation"
    TILES = "Tiles"
    FURNITURE = "Furniture"
    PLAY = "Play"
    PLUGINS = "Your own"


@dataclass(frozen=True)
class Stat:
    name: str
    label: str
    meaning: str
    topic: Topic
    measure: Callable[[Any], float]  # of a Level
    reads: Aspect = Aspect.LAYOUT  # No stage of a later aspect is run for its sake.
    costly: bool = False  # A survey has it only when asked.
    is_fraction: bool = False  # Its column holds floats, even where every value is whole.
    also_called: tuple[str, ...] = ()  # further labels that rules accept
    origin: str = ""  # the module of a plug-in

    @property
    def is_percent(self) -> bool:
        return self.name.endswith("_percent")

    def show(self, value: float) -> str:
        """A value as a person reads it."""
        if not math.isfinite(value):
            return "none"
        if self.origin and not self.is_percent and not 1 <= abs(value) < 1e15:
            return f"{value:.3g}"  # A plug-in's stat may be of any scale.
        # Halves go up, as they do in the tables that a browser formats.
        tenths = Decimal(float(value)).quantize(Decimal("0.1"), ROUND_HALF_UP)
        return f"{tenths}%" if self.is_percent else f"{tenths:,}".removesuffix(".0")


STATS: Registry[Stat] = Registry()


def add_stat(new: Stat) -> None:
    """It goes last under its topic, whichever module was imported first."""
    ordered = sorted({**STATS, new.name: new}.values(), key=lambda s: list(Topic).index(s.topic))
    STATS.reset({each.name: each for each in ordered})


def stat(
    label: str,
    topic: Topic,
    *,
    reads: Aspect = Aspect.LAYOUT,
    costly: bool = False,
    also_called: Iterable[str] = (),
) -> Callable[[_Measure], _Measure]:
    """Declare one of ours. The function's name is the stat's, and its docstring the meaning."""

    def declare(measure: _Measure) -> _Measure:
        is_fraction = inspect.get_annotations(measure)["return"] is float
        details = reads, costly, is_fraction, tuple(also_called)
        add_stat(Stat(measure.__name__, label, meaning_of(measure), topic, measure, *details))
        return measure

    return declare


def meaning_of(documented: object) -> str:
    """The first paragraph of its own docstring, on one line."""
    return " ".join(inspect.cleandoc(documented.__doc__ or "").partition("\n\n")[0].split())


def usual_stats(*also: str) -> list[str]:
    """A survey's columns: every stat that is not costly, and these."""
    return [name for name, each in STATS.items() if not each.costly or name in also]
