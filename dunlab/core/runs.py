"""A framed grid of numbers as runs, which are far fewer than its cells."""

import numpy as np

from dunlab.core.grid import Ints
from dunlab.core.jit import subroutine


@subroutine
def runs_of(numbers: Ints) -> tuple[Ints, Ints]:
    """Where each stretch of a row with one number but 0 starts, and the cell after its last."""
    edges, count = np.empty(numbers.size, np.int32), 0
    for cell in range(1, numbers.size):
        edges[np.uint32(count)] = cell
        count += numbers[np.uint32(cell)] != numbers[np.uint32(cell - 1)]
    ends, runs = np.empty(count, np.int32), 0
    for edge in range(count - 1):
        start = edges[edge]
        edges[np.uint32(runs)], ends[np.uint32(runs)] = start, edges[edge + 1]
        runs += numbers[np.uint32(start)] != 0
    return edges[:runs], ends[:runs]
