"""Mends a maze that a drawing was put over, so that it has no more loops or dead ends than before.

The floor is taken as *places* (junctions, rooms and drawn floor) and the *gaps* in the walls
between them. The gaps are opened anew by Kruskal's method, with those of the maze first.
"""

from dunlab.core.arrays import (
    Ints,
    Mask,
    cells_where,
    counting,
    highest,
    look_up,
    new_ints,
    new_mask,
    stable_order,
)
from dunlab.core.grid import Box, beside, box_mask, cell_at, dilated, neighbours, x_of, y_of
from dunlab.core.jit import kernel
from dunlab.core.regions import Regions, label_regions
from dunlab.core.rng import DRAW_RANGE, Seed64, draws
from dunlab.core.union_find import join
from dunlab.generators.rooms.lattice import Lanes
from dunlab.model.draft import Draft
from dunlab.stages.drawing.seams import seam_seed


def mended(
    draft: Draft, rooms: Ints, dug_by: Ints, lanes: Lanes, braid: float, seed: Seed64
) -> Mask:
    drawn, stride = draft.drawn, draft.stride
    across, down = lanes.junctions[0] * lanes.pitch - 1, lanes.junctions[1] * lanes.pitch - 1
    within = box_mask(Box(lanes.first[0], lanes.first[1], across, down), stride, draft.size)
    undecided, in_room = ~(drawn.floor | drawn.rock), rooms > 0
    free = within & undecided & ~in_room
    in_column = _in_lanes(lanes, 0, stride, draft.size)
    in_row = _in_lanes(lanes, 1, stride, draft.size)
    junctions = in_row & in_column
    between = free & (in_row | in_column) & ~junctions

    places = drawn.floor & ~drawn.blocked
    for doorway in drawn.doorways:
        doorstep = neighbours(int(doorway) >> 2, stride)[int(doorway) & 3]
        places[doorstep] |= free[doorstep]
    # A gap with drawn floor at its side is part of that place.
    places |= between & beside(places & ~(in_row | in_column), stride)
    places |= in_room & undecided | free & junctions
    gaps = between & ~places & ((dug_by > 0) | ~beside(in_room, stride))

    cells, gap_of = cells_where(gaps), label_regions(gaps, stride).labels
    order = _in_order(cells, dug_by, highest(dug_by) + 1, seam_seed(seed))
    is_open = new_mask(highest(gap_of) + 1)
    _open_gaps(is_open, order, gap_of, label_regions(places, stride), in_row, dug_by, stride, braid)
    return places | look_up(is_open, gap_of)


@kernel
def _in_lanes(lanes: Lanes, axis: int, stride: int, size: int) -> Mask:
    """The tiles whose x, or whose y, lies in a lane."""
    mask = new_mask(size)
    for y in range(size // stride - 2):
        for x in range(stride - 2):
            offset = (y if axis else x) - lanes.first[axis]
            is_within = 0 <= offset < lanes.junctions[axis] * lanes.pitch
            mask[cell_at(x, y, stride)] = is_within and offset % lanes.pitch < lanes.width
    return mask


@kernel
def _in_order(cells: Ints, dug_by: Ints, last: int, seed: Seed64) -> Ints:
    """The cells in the order in which the maze dug them, and the others by luck after those."""
    keys = draws(seed, len(cells))
    for index in range(len(cells)):
        keys[index] += DRAW_RANGE * (dug_by[cells[index]] if dug_by[cells[index]] else last)
    order = stable_order(keys)
    for index in range(len(order)):
        order[index] = cells[order[index]]
    return order


@kernel
def _open_gaps(
    is_open: Mask,
    cells: Ints,
    gap_of: Ints,
    places: Regions,
    in_row: Mask,
    dug_by: Ints,
    stride: int,
    braid: float,
) -> None:
    """A braided maze keeps all its own gaps. A fully braided one then loses its new dead ends."""
    place_of = places.labels
    sets, ways = counting(len(places.sizes)), new_ints(len(places.sizes))
    is_counted = new_mask(len(is_open))
    for turn in range(0 if braid > 0 else 1, 3 if braid == 1 else 2):
        for cell in cells:
            step = 1 if in_row[cell] else stride
            gap, one, other = gap_of[cell], place_of[cell - step], place_of[cell + step]
            if one == 0 or other == 0:
                continue
            if turn == 0:
                is_open[gap] |= dug_by[cell] > 0
                continue
            is_needed = join(sets, one, other) or (turn == 2 and min(ways[one], ways[other]) < 2)
            # A wide gap has several cells, but is one way.
            if (is_needed or is_open[gap]) and not is_counted[gap]:
                is_open[gap] = is_counted[gap] = True
                ways[one] += 1
                ways[other] += 1


def junctions_near_drawing(draft: Draft, lanes: Lanes) -> Mask:
    """On the small map where rooms are placed, the tiles that are too near the drawing for one."""
    drawn, stride = draft.drawn, draft.stride
    return _shrunk(dilated(drawn.floor, stride, 2) | dilated(drawn.rock, stride, 1), stride, lanes)


@kernel
def _shrunk(mask: Mask, stride: int, lanes: Lanes) -> Mask:
    columns, rows = lanes.junctions
    small = new_mask((columns + 4) * (rows + 4))
    for cell in cells_where(mask):
        x = min(max((x_of(cell, stride) - lanes.first[0]) // lanes.pitch + 1, 0), columns + 1)
        y = min(max((y_of(cell, stride) - lanes.first[1]) // lanes.pitch + 1, 0), rows + 1)
        small[cell_at(x, y, columns + 4)] = True
    return small
