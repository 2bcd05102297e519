"""Areas as the records and shapes that editors and engines work with. Coordinates are in tiles."""

from typing import Any

import numpy as np

from dunlab.core.arrays import Ints, Mask
from dunlab.core.grid import neighbours, tiles_of
from dunlab.core.jit import kernel
from dunlab.model.areas import Area
from dunlab.model.level import Level, division_of


def area_document(area: Area) -> dict[str, Any]:
    names = ("id", "kind", "role", "depth", "neighbours", "locks", "size", "centre", "tags")
    return {name: getattr(area, name) for name in names}


def outlines(level: Level) -> list[list[list[int]]]:
    """Each area's outer edge, as `[x, y]` corners, clockwise from the top left of its first tile.

    An area that lies inside another's outline comes later in the list.
    """
    division, stride = division_of(level), level.draft.stride
    corners, ends = _trace(division.area_of, stride, division.cells[division.first_cell[:-1]])
    points = tiles_of(corners, stride).tolist()
    return [points[first:last] for first, last in zip([0, *ends], ends, strict=False)]


@kernel
def _trace(area_of: Ints, stride: int, firsts: Ints) -> tuple[Ints, Ints]:
    """Walk each edge with the area on the right. A corner is the cell to its south-east."""
    corners, ends = np.empty(4 * area_of.size, np.int32), np.empty(firsts.size, np.int32)
    steps = neighbours(0, stride)
    # For each heading, south, west, north and east: the cell ahead of a corner, on the left.
    on_the_left = (0, -1, -stride - 1, -stride)
    count = 0
    for area in range(firsts.size):
        corner, heading = firsts[area], 2
        while True:
            before = heading
            if area_of[corner + on_the_left[(heading + 1) % 4]] != area:
                heading = (heading + 1) % 4
            elif area_of[corner + on_the_left[heading]] == area:
                heading = (heading + 3) % 4
            if heading != before:
                corners[count] = corner
                count += 1
            corner += steps[heading]
            if corner == firsts[area]:
                break
        ends[area] = count
    return corners[:count], ends


def rectangles(level: Level, without: Mask | bool = False) -> list[list[list[int]]]:
    """For each area, the `[left, top, right, bottom]` of rectangles that cover it exactly."""
    areas = np.pad(np.where(without, -1, level.area_map), ((0, 0), (1, 1)), constant_values=-1)
    found: list[list[list[int]]] = [[] for _ in level.areas]
    above: dict[tuple[int, int, int], list[int]] = {}
    for y, row in enumerate(areas):
        edges = np.flatnonzero(row[1:] != row[:-1])
        runs = zip(row[edges + 1].tolist(), edges.tolist(), edges[1:].tolist(), strict=False)
        above = {run: above.get(run, []) for run in runs if run[0] >= 0}
        for (area, left, right), box in above.items():
            if not box:
                box += left, y, right, y
                found[area].append(box)
            box[3] += 1
    return found
