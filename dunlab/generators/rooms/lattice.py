"""Every place where a passage may run, given rooms of any shape.

Passages keep to *lanes*, which are one wall apart like the squares of graph paper. A *junction* is
a crossing of two lanes that touches no room. A *doorway* is a tile where a lane meets a room head
on. Both are *stops*, and a passage is a chain of neighbouring stops:

    + - + - + - + - +
    |   |   D   D   |        + junction
    + - +D. . . . .D+        D doorway
    |   | . . . . . |        . room
    + - +D. . . . .D+

So whichever are dug, no passage grazes a room or another passage, and each opening of a room is
as wide as the player, with wall on both sides. A *way* leads from a stop to the next, and is
written as `4 * stop + direction`.
"""

from typing import NamedTuple

from dunlab.core.arrays import Bytes, Ints, filled, new_bytes, new_ints, scratch
from dunlab.core.grid import EAST, NORTH, SOUTH, WEST, cell_at
from dunlab.core.jit import inner, kernel

NONE = 0  # in place of a stop
_CLEAR, _BLOCKED = 0, -1
_SHORTEST_WIDE_LINK = 4  # Between two doorways any nearer, a widening would be a mere niche.


class Lanes(NamedTuple):
    """Its pairs are along x, then along y."""

    width: int
    pitch: int
    first: tuple[int, int]  # the tile at which the first junction begins
    junctions: tuple[int, int]
    doorway: int  # the width of a doorway


def lanes_across(width: int, height: int, passage: int, body: int = 1) -> Lanes:
    """As many lanes as fit inside the map's outer wall, centred. The body fits through all."""
    pitch = max(passage, body) + 1
    first = (1 + (width - 1) % pitch // 2, 1 + (height - 1) % pitch // 2)
    return Lanes(pitch - 1, pitch, first, ((width - 1) // pitch, (height - 1) // pitch), body)


class Lattice(NamedTuple):
    """Its arrays are by stop. From 1, those are the crossings in row order, then the doorways."""

    lanes: Lanes
    stride: int
    stops: int
    cell: Ints  # the top left of its stretch of lane
    beside: Ints  # by way: the next stop. A crossing that is no junction has none.
    room: Ints  # a doorway's room; 0 for a junction
    facing: Ints  # the one direction in which a doorway can lead
    next_doorway: Ints  # another doorway of the same room, until NONE
    first_doorway: Ints  # by room
    opened: Bytes  # a bit for each direction in which a passage has been dug


@kernel
def lay_lattice(rooms: Ints, stride: int, room_count: int, lanes: Lanes) -> Lattice:
    """`rooms` has a room's number from 1, 0 for rock, and -1 for rock that must stay."""
    columns, rows = lanes.junctions
    crossings = columns * rows
    # There is space for the most doorways there could be, which costs little until it is written.
    most = 1 + crossings + rows * stride + columns * (len(rooms) // stride)
    cell, beside, room, facing = scratch(most), scratch(4 * most), scratch(most), scratch(most)
    for stop in range(1 + crossings):
        _clear_stop(beside, room, facing, stop, 0, 0)
    none = new_ints(0)
    laying = Lattice(lanes, stride, 0, cell, beside, room, facing, none, none, new_bytes(0))
    stops = _follow_lanes(laying, rooms, 1, _follow_lanes(laying, rooms, 0, crossings + 1))
    next_doorway, first_doorway = new_ints(stops), new_ints(room_count + 1)
    for stop in range(1 + crossings, stops):
        next_doorway[stop] = first_doorway[room[stop]]
        first_doorway[room[stop]] = stop
    opened = new_bytes(stops)
    return Lattice(
        lanes, stride, stops, cell, beside, room, facing, next_doorway, first_doorway, opened
    )


@kernel
def _follow_lanes(lattice: Lattice, rooms: Ints, axis: int, stops: int) -> int:
    """Link the stops of each lane along one axis, and return how many stops there now are."""
    lanes, stride, _, cell, beside, room, facing, _, _, _ = lattice
    onward, length = SOUTH if axis else EAST, (len(rooms) // stride if axis else stride) - 2
    along, across = stride if axis else 1, 1 if axis else stride
    stops_along, stops_across = lanes.junctions[0] if axis else 1, 1 if axis else lanes.junctions[0]
    ahead = filled(length + 2, _BLOCKED)  # Tile `x` of the lane is at `x + 1`.
    for lane in range(lanes.junctions[1 - axis]):
        origin = cell_at(0, 0, stride) + (lanes.first[1 - axis] + lane * lanes.pitch) * across
        _look_along(rooms, origin, along, across, lanes.width, ahead)
        end = 0
        while True:
            first = end
            while first < length and ahead[first + 1] != _CLEAR:
                first += 1
            if first == length:
                break
            end = first
            while ahead[end + 1] == _CLEAR:
                end += 1
            # A clear stretch's junctions touch neither end, and a room at an end has a doorway.
            crossing = (first - lanes.first[axis]) // lanes.pitch + 1
            x, last = lanes.first[axis] + crossing * lanes.pitch, NONE
            if ahead[first] > 0:
                _clear_stop(beside, room, facing, stops, ahead[first], onward)
                cell[stops], last = origin + first * along, stops
                stops += 1
            while x + lanes.width < end:
                stop = 1 + lane * stops_across + crossing * stops_along
                _link(beside, last, stop, onward)
                cell[stop], last = origin + x * along, stop
                crossing, x = crossing + 1, x + lanes.pitch
            if ahead[end + 1] > 0:
                _clear_stop(beside, room, facing, stops, ahead[end + 1], onward ^ 2)
                _link(beside, last, stops, onward)
                cell[stops] = origin + (end - 1) * along
                stops += 1
    return stops


@inner
def _clear_stop(beside: Ints, room: Ints, facing: Ints, stop: int, number: int, way: int) -> None:
    beside[4 * stop] = beside[4 * stop + 1] = beside[4 * stop + 2] = beside[4 * stop + 3] = NONE
    room[stop], facing[stop] = number, way


@inner
def _link(beside: Ints, last: int, stop: int, onward: int) -> None:
    if last:
        beside[4 * last + onward], beside[4 * stop + (onward ^ 2)] = stop, last


@inner
def _look_along(rooms: Ints, origin: int, along: int, across: int, width: int, ahead: Ints) -> None:
    """For each tile of a lane, write the room that faces all its width, or whether it is clear."""
    for x in range(len(ahead) - 2):
        tile = origin + x * along
        here, before, after = rooms[tile], rooms[tile - across], rooms[tile + width * across]
        is_clear = (here == 0) & (before <= 0) & (after <= 0)
        ahead[x + 1] = here if here > 0 else _CLEAR if is_clear else _BLOCKED
    for row in range(1, width):
        for x in range(len(ahead) - 2):
            if rooms[origin + x * along + row * across] != ahead[x + 1]:
                ahead[x + 1] = _BLOCKED


@inner
def open_way(opened: Bytes, beside: Ints, way: int) -> None:
    opened[way >> 2] |= 1 << (way & 3)
    opened[beside[way]] |= 1 << (way & 3 ^ 2)


@kernel
def dig(lattice: Lattice, ways: Ints, steps: Ints, size: int) -> Ints:
    """Dig the ways, each of which has a step. Return the first step to reach each cell, or 0."""
    width, cell, room, dug_by = lattice.lanes.width, lattice.cell, lattice.room, new_ints(size)
    for index in range(len(ways)):
        near, far, direction = ways[index] >> 2, lattice.beside[ways[index]], ways[index] & 3
        if direction in (WEST, NORTH):
            near, far = far, near
        along = 1 if direction & 1 else lattice.stride
        across = lattice.stride if direction & 1 else 1
        door_first, door_last = room[near] > 0, room[far] > 0
        first, last = cell[near], cell[far] + (0 if door_last else (width - 1) * along)
        is_short = door_first and door_last and last - first < (_SHORTEST_WIDE_LINK - 1) * along
        tile = first
        while tile <= last:
            is_narrow = is_short or (door_first and tile == first) or (door_last and tile == last)
            rows = lattice.lanes.doorway if is_narrow else width
            for row in range((width - rows) >> 1, (width + rows) >> 1):
                if not dug_by[tile + row * across]:
                    dug_by[tile + row * across] = steps[index]
            tile += along
    return dug_by
