"""Summaries of one stat over many levels. An infinite value means that a level lacks it."""

import math
from collections.abc import Iterable

import numpy as np

from dunlab.analysis.measuring import Floats

_MOST_BINS = 40


def percentiles(values: Floats, percents: Iterable[float]) -> Floats:
    """Each percentile is a value that some level has, since interpolating fails at infinity."""
    return np.asarray(np.percentile(values, list(percents), axis=0, method="inverted_cdf"))


def finite_mean(values: Floats) -> float:
    """The mean of the levels that have a value: infinite only if none has."""
    finite = values[np.isfinite(values)]
    return float(finite.mean()) if finite.size else np.inf


def bin_edges(values: Floats, most: int = _MOST_BINS) -> Floats:
    """For a histogram. Each bin holds equally many whole numbers, or the bars would be jagged."""
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if finite.size else (0, 0)
    if low < high and (finite % 1).any():
        return np.linspace(low, high, min(len(np.unique(finite)), most) + 1)
    width = math.ceil((high - low + 1) / most)
    return np.arange(low - 0.5, high + width, width, dtype=np.float64)
