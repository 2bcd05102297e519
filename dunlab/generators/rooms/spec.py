"""What a layout is asked to place, and how a room is lined up with the lanes."""

from typing import NamedTuple

from dunlab.core.arrays import Ints
from dunlab.core.grid import Box
from dunlab.core.jit import inner
from dunlab.generators.rooms.lattice import Lanes


class RoomSpec(NamedTuple):
    """Its lengths are tiles of floor."""

    map_size: tuple[int, int]
    rooms: int
    smallest: int
    largest: int
    gap: int  # the least rock between two rooms
    lanes: Lanes
    annexes: int  # how many of the rooms to build against others, if they are scattered


@inner
def box_at(boxes: Ints, index: int) -> Box:
    """A list of boxes is an array with four numbers for each."""
    return Box(boxes[4 * index], boxes[4 * index + 1], boxes[4 * index + 2], boxes[4 * index + 3])


@inner
def set_box(boxes: Ints, index: int, box: Box) -> None:
    boxes[4 * index], boxes[4 * index + 1] = box.x, box.y
    boxes[4 * index + 2], boxes[4 * index + 3] = box.width, box.height


@inner
def allowed_length(spec: RoomSpec, length: int, axis: int) -> int:
    """The nearest allowed length, and if possible one whose very middle a lane can run through."""
    most = min(spec.largest, spec.map_size[axis] - 2)
    length = min(max(length, spec.smallest), most)
    if spec.lanes.pitch == 1 or (length - spec.lanes.width) % 2 == 0:
        return length
    return length + 1 if length < most else max(length - 1, spec.smallest)


@inner
def on_lane(spec: RoomSpec, start: int, length: int, axis: int) -> int:
    """Move a room on to the map, and then a little, so that a lane runs through its middle."""
    lanes, latest = spec.lanes, spec.map_size[axis] - 1 - length
    start = min(max(start, 1), latest)
    start -= (start + (length - lanes.width) // 2 - lanes.first[axis]) % lanes.pitch
    return start if start >= 1 else min(start + lanes.pitch, latest)
