"""Finds the connected regions of a framed grid.

It works on runs, the stretches of a row that hold one value, which are far fewer than the cells.
Each run is joined to those above it:

    # 0 0 # 1 1 # # 2 #      Run 3 joins runs 0 and 1.
    # # 3 3 3 # # 4 # #      Runs 2 and 4 meet only at a corner, so they stay apart.
"""

from typing import NamedTuple

from dunlab.core.arrays import (
    Ints,
    Mask,
    cells_where,
    filled,
    index_of_max,
    new_ints,
    new_mask,
    scratch,
)
from dunlab.core.grid import framed, unframed
from dunlab.core.jit import kernel
from dunlab.core.union_find import join


class Runs(NamedTuple):
    starts: Ints
    ends: Ints  # the cell after each run's last
    values: Ints


class Regions(NamedTuple):
    """Regions are numbered from 1, in the row order of their first cells. Solid cells have 0."""

    labels: Ints
    sizes: Ints  # by label; the size of label 0 counts as 0


@kernel
def runs_of(grid: Ints) -> Runs:
    """The runs of every value but 0."""
    changes = new_mask(len(grid))
    for cell in range(1, len(grid)):
        changes[cell] = grid[cell] != grid[cell - 1]
    edges, count = cells_where(changes), 0
    starts, ends, values = scratch(len(edges)), scratch(len(edges)), scratch(len(edges))
    for edge in range(len(edges) - 1):
        starts[count], ends[count], values[count] = edges[edge], edges[edge + 1], grid[edges[edge]]
        count += values[count] != 0
    return Runs(starts[:count], ends[:count], values[:count])


@kernel
def label_runs(runs: Runs, stride: int) -> Regions:
    """Label the regions of touching runs that have one value."""
    starts, ends, values = runs
    sets, above = scratch(len(starts)), 0
    for run in range(len(starts)):
        sets[run] = run
        while ends[above] + stride <= starts[run]:
            above += 1
        touching = above
        while starts[touching] + stride < ends[run]:
            if values[touching] == values[run]:
                join(sets, run, touching)
            touching += 1
    sizes, count = new_ints(len(starts) + 1), 0
    for run in range(len(starts)):
        # A run's parent comes before it, and so holds its label already.
        is_first = sets[run] == run
        count += is_first
        sets[run] = count if is_first else sets[sets[run]]
        sizes[sets[run]] += ends[run] - starts[run]
    return Regions(sets, sizes[: count + 1])


@kernel
def label_regions(floor: Mask, stride: int) -> Regions:
    """Label each cell of the floor with its region."""
    changes = new_mask(len(floor))
    for cell in range(1, len(floor)):
        changes[cell] = floor[cell] != floor[cell - 1]
    edges = cells_where(changes)
    count = len(edges) // 2
    starts, ends = scratch(count), scratch(count)
    for run in range(count):
        starts[run], ends[run] = edges[2 * run], edges[2 * run + 1]
    of_runs, sizes = label_runs(Runs(starts, ends, filled(count, 1)), stride)
    labels = new_ints(len(floor))
    for run in range(count):
        label = of_runs[run]
        for cell in range(starts[run], ends[run]):
            labels[cell] = label
    return Regions(labels, sizes)


def region_with(floor: Mask, stride: int, cell: int) -> Mask:
    """The region that holds a cell, or the largest region if that cell is no floor."""
    labels, sizes = label_regions(floor, stride)
    region: Mask = floor & (labels == (int(labels[cell]) if floor[cell] else index_of_max(sizes)))
    return region


def regions_in(tiles: Mask) -> Regions:
    """Like `label_regions`, for a `[y, x]` array."""
    stride = tiles.shape[1] + 2
    labels, sizes = label_regions(framed(tiles), stride)
    return Regions(unframed(labels, stride), sizes)
