"""What the tuner may not pay for a pass: warnings, or maps that are all alike.

An empty box has no corridors and no dead ends, so it meets many a rule on every seed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from dunlab.analysis.measuring import WARNING_BIT, Chunk, Floats, variety_of
from dunlab.core.errors import Shortfall

# Two maps are nearly the same if the tiles in which they differ are fewer than this share of one
# map's floor. The presets' maps differ in several times as many.
_LEAST_DIFFERENCE = 0.05
SAMENESS = "nearly the same map on every seed"


@dataclass
class Flaws:
    """A tally over the levels of one recipe."""

    levels: int = 0
    warned: Floats = field(default_factory=lambda: np.zeros(len(Shortfall)))  # levels, by kind
    _compared: int = 0
    _difference: float = 0.0  # summed over the levels compared

    def add(self, chunks: Sequence[Chunk]) -> "Flaws":
        """Count more levels, which were measured `with_maps`."""
        warnings = np.concatenate([chunk.warnings for chunk in chunks])
        count = len(warnings)
        self.levels += count
        if warnings.any():
            self.warned += [np.count_nonzero(warnings & bit) for bit in WARNING_BIT.values()]
        if count > 1:
            floor_share = np.sum([chunk.floor_counts for chunk in chunks], axis=0) / count
            self._compared += count
            if floor_share.any():
                self._difference += count * variety_of(floor_share, count) / floor_share.mean()
        return self

    def beyond(self, start: "Flaws") -> tuple[float, str]:
        """The share of these levels that have a flaw that the start's do not, and that flaw."""
        least = min(_LEAST_DIFFERENCE, start._mean_difference / 2)
        if self._compared and self._mean_difference < least:
            return 1, SAMENESS
        if not self.warned.any():
            return 0, ""
        usual = start.warned / start.levels
        # Where the start warns too, a rise within one standard error may be the luck of the seeds.
        luck = np.sqrt(usual * (1 - usual) * (1 / self.levels + 1 / start.levels))
        excess = self.warned / self.levels - usual - luck
        kind = list(Shortfall)[excess.argmax()]
        return max(float(excess.max()), 0), f"the warning “{kind.value}”"

    @property
    def _mean_difference(self) -> float:
        return self._difference / self._compared if self._compared else math.inf
