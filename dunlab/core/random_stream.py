"""The seed's stream as an object, for generators that are written in plain Python."""

from collections.abc import MutableSequence, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from dunlab.core.errors import DunlabError, quoted
from dunlab.core.rng import draws, threshold

_Item = TypeVar("_Item")
_FIRST_BATCH = 256


class Rng:
    """Random numbers that depend on the seed alone, on every machine and in every release."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._drawn: list[int] = []
        self._used = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""
        if not isinstance(limit, int | np.integer) or limit < 1:
            raise DunlabError(f"rng.below takes a whole number from 1 up, not {quoted(limit)}.")
        return self._take(1)[0] % int(limit)

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        if high < low:
            raise DunlabError(f"There is no number between {low} and {high}.")
        return low + self.below(high - low + 1)

    def chance(self, share: float) -> bool:
        """True with that chance, from 0 to 1."""
        return self._take(1)[0] < threshold(share)

    def choice(self, items: Sequence[_Item]) -> _Item:
        if not len(items):
            raise DunlabError("rng.choice has nothing to choose from.")
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Put the items in a random order, in place."""
        # The items are copied, as swapping two rows of an array would write one over the other.
        held = [np.copy(item) if isinstance(item, np.ndarray) else item for item in items]
        for last in range(len(held) - 1, 0, -1):
            other = self.below(last + 1)
            held[last], held[other] = held[other], held[last]
        for place, item in enumerate(held):
            items[place] = item

    def noise(self, width: int, height: int) -> NDArray[np.float64]:
        """A `[y, x]` array of numbers from 0 up to 1."""
        return np.array(self._take(width * height), np.float64).reshape(height, width) / 2**32

    def _take(self, count: int) -> list[int]:
        first, self._used = self._used, self._used + count
        if self._used > len(self._drawn):
            batch = max(self._used, 4 * len(self._drawn), _FIRST_BATCH)
            self._drawn = draws(self.seed, batch).tolist()
        return self._drawn[first : self._used]
