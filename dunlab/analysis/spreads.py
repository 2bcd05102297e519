"""Where one level's stat stands among those of other seeds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dunlab.analysis.distributions import bin_edges, percentiles

USUAL = (5, 95)  # percentiles
_MOST_BARS = 14


@dataclass(frozen=True)
class Spread:
    low: float  # The usual range holds nine seeds in ten.
    high: float
    below: float  # the share of seeds with less than this level
    above: float
    bars: tuple[float, ...]  # as shares of the tallest; none if every value is the same
    mark: float  # this level's place along the bars, from 0 to 1


def spread_of(value: float, others: NDArray[np.float64]) -> Spread:
    """All must be finite. The bars reach as far as `value`, so its mark is always among them."""
    low, high = percentiles(others, USUAL).tolist()
    if (others == value).all():
        return Spread(low, high, 0, 0, (), 0.5)
    edges = bin_edges(np.append(others, value), _MOST_BARS)
    counts = np.histogram(others, edges)[0]
    return Spread(
        low,
        high,
        float(np.mean(others < value)),
        float(np.mean(others > value)),
        tuple((counts / counts.max()).round(2).tolist()),
        float((value - edges[0]) / (edges[-1] - edges[0])),
    )
