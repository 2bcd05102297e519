"""`level.stats`: a real dictionary, whose costly entries are worked out when they are read."""

from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, ValuesView
from itertools import chain
from typing import Any

from dunlab.model.stats import STATS


class LazyStats(dict[str, float]):
    """It starts with the cheap stats, which libraries that read a dictionary from C will see."""

    def __init__(
        self, cheap: Mapping[str, float], measure: Callable[[str], float], own: Mapping[str, int]
    ) -> None:
        super().__init__(cheap, **own)
        self._measure, self._own = measure, own

    def __missing__(self, name: str) -> float:
        if name not in STATS:
            raise KeyError(name)
        return self._measure(name)

    def __iter__(self) -> Iterator[str]:
        return chain(STATS, self._own)

    def __reversed__(self) -> Iterator[str]:
        return reversed(list(self))

    def __len__(self) -> int:
        return len(STATS) + len(self._own)

    def __contains__(self, name: object) -> bool:
        return name in STATS or name in self._own

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def keys(self) -> KeysView[str]:  # type: ignore[override]
        return KeysView(self)

    def values(self) -> ValuesView[float]:  # type: ignore[override]
        return ValuesView(self)

    def items(self) -> ItemsView[str, float]:  # type: ignore[override]
        return ItemsView(self)

    def copy(self) -> dict[str, float]:
        return dict(self.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mapping) and self.copy() == dict(other.items())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return repr(self.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)
