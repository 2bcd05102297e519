"""Where the start and the exit stand in a level that has rooms: in the middle of one."""

import numpy as np

from dunlab.core.grid import NO_LIMIT, Ints
from dunlab.core.jit import kernel
from dunlab.model.draft import Draft


def room_middles(draft: Draft) -> Ints:
    """For each room that the generator named, its cell nearest its centre of mass. In row order."""
    rooms = draft.carving.rooms
    if rooms is None:
        return np.empty(0, np.int32)
    return np.sort(_middles(rooms, int(rooms.max()))[1:])


@kernel
def _middles(rooms: Ints, count: int) -> Ints:
    height, width = rooms.shape
    tiles, centres = np.zeros(count + 1, np.int64), np.zeros((count + 1, 2), np.int64)
    for y in range(height):
        for x in range(width):
            room = rooms[y, x]
            if room > 0:
                tiles[room] += 1
                centres[room, 0] += x
                centres[room, 1] += y
    middles, nearest = np.zeros(count + 1, np.int32), np.zeros(count + 1, np.int64)
    for room in range(count + 1):
        nearest[room] = NO_LIMIT
        for axis in range(2):  # In quarter tiles.
            centres[room, axis] = 4 * centres[room, axis] // max(tiles[room], 1)
    for y in range(height):
        for x in range(width):
            room = rooms[y, x]
            if room > 0:
                across, down = 4 * x - centres[room, 0], 4 * y - centres[room, 1]
                distance = across * across + down * down
                if distance < nearest[room]:
                    middles[room], nearest[room] = (y + 1) * (width + 2) + x + 1, distance
    return middles
