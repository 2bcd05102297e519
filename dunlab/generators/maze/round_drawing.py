"""Mends a maze that a drawing was put over, so that it has no more loops or dead ends than before.

The floor is taken as *places* (junctions, rooms and drawn floor) and the *gaps* in the walls
between them. Gaps are opened anew by Kruskal's method, those of the maze first.
"""

import numpy as np

from dunlab.core import rng
from dunlab.core.grid import Ints, Mask, framed, label_regions, unframed
from dunlab.core.jit import kernel
from dunlab.core.union_find import join
from dunlab.generators.rooms.lattice import Lanes
from dunlab.model.drawn import Drawn, beside, spread_out
from dunlab.stages.drawing.doorways import STEPS, doorways
from dunlab.stages.drawing.seams import seam_seed


def mended(rooms: Ints, dug_by: Ints, drawn: Drawn, lanes: Lanes, braid: float, seed: int) -> Mask:
    stride = drawn.size[0] + 2
    (in_column, within_x), (in_row, within_y) = (
        _lanes_on(lanes, axis, drawn.size[axis]) for axis in (0, 1)
    )
    free = framed(within_y[:, None] & within_x & ~drawn.decided & (rooms == 0))
    lane_count, steps = framed(in_row[:, None] * 1 + in_column), framed(dug_by)
    by_rooms = beside(framed(rooms > 0), stride)

    drawn_floor = framed(drawn.floor & ~drawn.blocked) | _doorsteps(drawn) & free
    # A gap with drawn floor at its side is part of that place.
    places = drawn_floor | free & (lane_count == 1) & beside(
        drawn_floor & (lane_count == 0), stride
    )
    places |= framed((rooms > 0) & ~drawn.decided) | free & (lane_count == 2)
    gaps = free & (lane_count == 1) & ~places & ((steps > 0) | ~by_rooms)
    place_of, gap_of = label_regions(places, stride)[0], label_regions(gaps, stride)[0]

    cells = np.flatnonzero(gaps)
    across = np.where(framed(in_row[:, None] & within_x)[cells], 1, stride)
    ends = np.stack([place_of[cells - across], place_of[cells + across]], axis=1)
    luck = np.array(rng.draws(seam_seed(seed), len(cells)), np.int64)
    order = np.lexsort((luck, np.where(steps[cells] > 0, steps[cells], steps.max() + 1)))
    order = order[ends[order].all(axis=1)]
    is_open = np.zeros(gap_of.max() + 1, np.bool_)
    if braid:
        is_open[gap_of[cells[order]][steps[cells[order]] > 0]] = True
    _open_gaps(is_open, gap_of[cells[order]], ends[order], int(place_of.max()), braid == 1)
    return unframed(places | is_open[gap_of], stride)


def junctions_near(drawn: Drawn, lanes: Lanes) -> Mask:
    """On the small map where rooms are placed, those too near the drawing to be in one."""
    near = np.zeros((lanes.junctions[1] + 2, lanes.junctions[0] + 2), np.bool_)
    ys, xs = (spread_out(drawn.floor, 2) | spread_out(drawn.rock, 1)).nonzero()
    rows, columns = (
        (at - first) // lanes.pitch + 1
        for at, first in ((ys, lanes.first[1]), (xs, lanes.first[0]))
    )
    near[rows.clip(0, len(near) - 1), columns.clip(0, near.shape[1] - 1)] = True
    return near


def _lanes_on(lanes: Lanes, axis: int, side: int) -> tuple[Mask, Mask]:
    """Along one axis: whether each tile is in a lane, and whether it is within the maze."""
    offsets = np.arange(side) - lanes.first[axis]
    within = (offsets >= 0) & (offsets < lanes.junctions[axis] * lanes.pitch - 1)
    return within & (offsets % lanes.pitch < lanes.width), within


def _doorsteps(drawn: Drawn) -> Mask:
    tiles = np.zeros_like(drawn.floor)
    passable = drawn.floor & ~drawn.blocked
    for x, y, direction in doorways(passable, drawn.rock, ~drawn.decided, beyond=False):
        tiles[y + STEPS[direction][1], x + STEPS[direction][0]] = True
    return framed(tiles)


@kernel
def _open_gaps(is_open: Mask, gaps: Ints, ends: Ints, places: int, no_dead_ends: bool) -> None:
    """`gaps` and their `ends` are in the order of choice, and a wide gap comes more than once."""
    sets, ways = np.empty(places + 1, np.int32), np.zeros(places + 1, np.int32)
    for place in range(places + 1):
        sets[place] = place
    is_counted = np.zeros(is_open.size, np.bool_)
    for turn in range(1 + no_dead_ends):
        for index in range(gaps.size):
            gap, one, other = gaps[index], ends[index, 0], ends[index, 1]
            is_needed = join(sets, one, other) or (turn == 1 and min(ways[one], ways[other]) < 2)
            if (is_needed or is_open[gap]) and not is_counted[gap]:
                is_open[gap] = is_counted[gap] = True
                ways[one] += 1
                ways[other] += 1
