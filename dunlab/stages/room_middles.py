"""Where the start and the exit stand in a level that has rooms: in the middle of one."""

import numpy as np

from dunlab.core.grid import NO_LIMIT, Ints, framed, new_ints
from dunlab.core.jit import kernel, wide
from dunlab.core.runs import runs_of
from dunlab.model.draft import NO_CELLS, Draft


def room_middles(draft: Draft) -> Ints:
    """For each room that the generator named, its cell nearest its centre of mass. In row order."""
    rooms = draft.carving.rooms
    if rooms is None:
        return NO_CELLS
    middles = _middles(framed(np.asarray(rooms, np.int32)), draft.stride)
    middles.sort()
    return middles


@kernel
def _middles(rooms: Ints, stride: int) -> Ints:
    starts, ends = runs_of(rooms)
    count = 0
    for run in range(starts.size):
        count = max(count, wide(rooms[starts[run]]))
    # A row for each room: its tiles, and the sums of their x and their y in quarter tiles.
    sums = np.zeros((count + 1, 3), np.int64)
    for run in range(starts.size):
        room, length = max(wide(rooms[starts[run]]), 0), wide(ends[run] - starts[run])
        y, x = starts[run] // stride, starts[run] % stride
        sums[room, 0] += length
        sums[room, 1] += length * (4 * x + 2 * (length - 1))
        sums[room, 2] += length * 4 * y

    middles, nearest = new_ints(count + 1, 0), new_ints(count + 1, NO_LIMIT)
    for run in range(starts.size):
        room, y = max(wide(rooms[starts[run]]), 0), starts[run] // stride
        centre_x, centre_y = sums[room, 1] // sums[room, 0], sums[room, 2] // sums[room, 0]
        cell = min(max(y * stride + (centre_x + 1) // 4, wide(starts[run])), ends[run] - 1)
        across, down = 4 * (cell - y * stride) - centre_x, 4 * y - centre_y
        if across * across + down * down < nearest[room]:
            middles[room], nearest[room] = cell, across * across + down * down
    return middles[1:]
