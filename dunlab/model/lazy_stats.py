"""`level.stats`: a read-only mapping whose costly entries are worked out when they are read."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import Any

from dunlab.model.stats import STATS


class LazyStats(Mapping[str, float]):
    def __init__(
        self, cheap: Mapping[str, float], measure: Callable[[str], float], own: Mapping[str, int]
    ) -> None:
        self._cheap, self._measure, self._own = cheap, measure, own

    def __getitem__(self, name: str) -> float:
        if name in self._cheap:
            return self._cheap[name]
        return self._measure(name) if name in STATS else self._own[name]

    def __iter__(self) -> Iterator[str]:
        return chain(STATS, self._own)

    def __len__(self) -> int:
        return len(STATS) + len(self._own)

    def __contains__(self, name: object) -> bool:
        """`Mapping` would work the stat out to answer this."""
        return name in STATS or name in self._own

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy holds the numbers, and not the level that they come from."""
        return dict, (dict(self),)
