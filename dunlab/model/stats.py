"""A stat is a name, a meaning and a function of a level. It is worked out when asked for."""

import inspect
import math
import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from functools import lru_cache, partial
from typing import Any, TypeVar

from dunlab.core.registry import Registry
from dunlab.model.settings import Aspect

_Measure = TypeVar("_Measure", bound=Callable[..., float])
COUNT_ENDING = "_count"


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


def count_name(piece: str) -> str:
    """The stat that counts a designer's piece: one plain word, whatever the piece is called."""
    word = re.sub(r"[\W_]+", "_", re.sub("['\u2019]", "", piece.lower())).strip("_")
    if not word[:1].isalpha():
        word = f"piece_{word or zlib.crc32(piece.encode(errors='replace'))}"
    return word + COUNT_ENDING


def _count_own(name: str, level: Any) -> int:
    count: int = level._own_counts.get(name, 0)
    return count


@lru_cache(maxsize=1024)
def _own_count_stat(name: str) -> Stat:
    words = name.removesuffix(COUNT_ENDING).replace("_", " ")
    label, meaning = f"{words.capitalize()} count", f"How many of your “{words}” the level has."
    return Stat(name, label, meaning, Topic.PLUGINS, partial(_count_own, name), Aspect.FURNITURE)


class _Stats(Registry[Stat]):
    """Counts of a designer's pieces are not in it, as visitors share it.

    Such a stat follows from its name, so `[name]` gives it all the same.
    """

    def __getitem__(self, name: str) -> Stat:
        if name in self._entries or not is_own_count(name):
            return self._entries[name]
        return _own_count_stat(name)

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def get(self, name: str, default: Any = None) -> Any:
        return self._entries.get(name, default)


STATS: Registry[Stat] = _Stats()


def add_stat(new: Stat) -> None:
    """Add a stat as the last of its topic. Topics keep their order whatever is imported first."""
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
    listed = [name for name, each in STATS.items() if not each.costly or name in also]
    return listed + [name for name in dict.fromkeys(also) if is_own_count(name)]


def is_own_count(name: str) -> bool:
    return name not in STATS and name.endswith(COUNT_ENDING)
