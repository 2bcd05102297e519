"""Finds where the start and the exit stand best, which is in the middle of a room."""

from dunlab.core.arrays import (
    NO_LIMIT,
    Ints,
    Mask,
    count_true,
    erased,
    filled,
    highest,
    new_ints,
    new_longs,
    new_mask,
    preferred,
)
from dunlab.core.connectivity import cut_cells
from dunlab.core.grid import NOWHERE, beside
from dunlab.core.jit import kernel
from dunlab.core.regions import runs_of
from dunlab.model.draft import Draft, ground_of, roomy_ground
from dunlab.model.surfaces import BRIDGE, deep_cells


def best_for_an_end(draft: Draft, places: Mask) -> Mask:
    """Prefer the middles of rooms, and then places that are not on the way to a drawn part."""
    if draft.body_size > 1:
        places = preferred(places, roomy_ground(draft))
    if draft.has_surfaces:
        places = preferred(places, draft.surface != BRIDGE)
    if len(draft.carving.rooms) and count_true(places & draft.room_middles):
        return places & draft.room_middles
    if draft.drawn.is_empty:
        return places
    in_the_way = cut_cells(ground_of(draft), draft.stride) | beside(draft.drawn.floor, draft.stride)
    return preferred(places, ~in_the_way)


def in_another_room(draft: Draft, places: Mask, other_end: int) -> Mask:
    """The places in any room, drawn or not, but that of the other end."""
    rooms = draft.carving.rooms
    return preferred(preferred(places, rooms > 0), rooms != int(rooms[other_end]))


def room_middles(draft: Draft) -> Mask:
    """For each room that the generator named, its cell that is nearest to its land's centre."""
    rooms = draft.carving.rooms
    if len(rooms) and draft.has_surfaces:
        rooms = erased(rooms, deep_cells(draft.surface) | (draft.surface == BRIDGE), 0)
    return _middles(rooms, draft.stride) if len(rooms) else new_mask(draft.size)


@kernel
def _middles(rooms: Ints, stride: int) -> Mask:
    starts, ends, room_of = runs_of(rooms)
    count = highest(room_of) + 1
    # The sums of each room's x and y are in quarter tiles.
    sizes, x_sums, y_sums = new_ints(count), new_longs(count), new_longs(count)
    for run in range(len(starts)):
        room, length = room_of[run], ends[run] - starts[run]
        sizes[room] += length
        x_sums[room] += length * (4 * (starts[run] % stride) + 2 * (length - 1))
        y_sums[room] += length * 4 * (starts[run] // stride)

    middles, nearest = new_ints(count), filled(count, NO_LIMIT)
    for run in range(len(starts)):
        room, y = room_of[run], starts[run] // stride
        centre_x, centre_y = x_sums[room] // sizes[room], y_sums[room] // sizes[room]
        cell = min(max(y * stride + (centre_x + 1) // 4, starts[run]), ends[run] - 1)
        across, down = 4 * (cell - y * stride) - centre_x, 4 * y - centre_y
        if across * across + down * down < nearest[room]:
            middles[room], nearest[room] = cell, across * across + down * down
    is_middle = new_mask(len(rooms))
    for middle in middles:
        is_middle[middle] = middle != NOWHERE
    return is_middle
