"""What a layout is asked to place, and how a room is lined up with the lanes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dunlab.core.jit import inner
from dunlab.generators.rooms.lattice import Lanes

Box = tuple[int, int, int, int]  # x, y, width and height
Boxes = NDArray[np.int64]  # a box in each row


class Order(NamedTuple):
    """Lengths are tiles of floor."""

    map_size: tuple[int, int]
    rooms: int
    smallest: int
    largest: int
    gap: int  # the least rock between two rooms
    lanes: Lanes
    annexes: int = 0  # how many of the rooms to build against others, if they are scattered


@inner
def box_at(boxes: Boxes, index: int) -> Box:
    return boxes[index, 0], boxes[index, 1], boxes[index, 2], boxes[index, 3]


@inner
def centrable(order: Order, length: int, axis: int) -> int:
    """The nearest allowed length, and if possible one whose very middle a lane can run through."""
    most = min(order.largest, order.map_size[axis] - 2)
    length = min(max(length, order.smallest), most)
    if order.lanes.pitch == 1 or (length - order.lanes.width) % 2 == 0:
        return length
    return length + 1 if length < most else max(length - 1, order.smallest)


@inner
def on_lane(order: Order, start: int, length: int, axis: int) -> int:
    """Move a room on to the map, and then a little, so that a lane runs through its middle."""
    lanes, latest = order.lanes, order.map_size[axis] - 1 - length
    start = min(max(start, 1), latest)
    start -= (start + (length - lanes.width) // 2 - lanes.first[axis]) % lanes.pitch
    return start if start >= 1 else min(start + lanes.pitch, latest)
