"""Binary space partition: the map is cut in two, again and again, until each room has a plot."""

import numpy as np

from dunlab.core.jit import inner, kernel
from dunlab.generators.rooms.dice import Dice, between, new_dice
from dunlab.generators.rooms.order import Boxes, Order, centrable

# A plot is a row of x, y, width and height, counted in lanes, and then how many rooms it holds.
_SIZE, _ROOMS = 2, 4


@kernel
def split(order: Order, seed: int) -> tuple[Boxes, Boxes]:
    """As many of the rooms as fit, and the cuts as boxes one tile thick."""
    dice, lanes = new_dice(seed), order.lanes
    # Each plot keeps the gap at its far sides. For the last, that lies off the map.
    least = (order.smallest + order.gap + lanes.pitch - 1) // lanes.pitch
    across = (order.map_size[0] - 1 - lanes.first[0] + order.gap) // lanes.pitch
    down = (order.map_size[1] - 1 - lanes.first[1] + order.gap) // lanes.pitch
    count = min(order.rooms, (across // least) * (down // least))
    plots = np.zeros((max(2 * count - 1, 0), 5), np.int64)
    boxes, cuts = np.empty((count, 4), np.int64), np.empty((len(plots) - count, 4), np.int64)
    if count:
        plots[0, _SIZE], plots[0, _SIZE + 1], plots[0, _ROOMS] = across, down, count
    rooms = 0
    for index in range(len(plots)):
        plot, cut = plots[index], index - rooms
        if plot[_ROOMS] == 1:
            for axis in range(2):
                boxes[rooms, axis], boxes[rooms, _SIZE + axis] = _room_in(order, dice, plot, axis)
            rooms += 1
            continue
        near, far = plots[2 * cut + 1], plots[2 * cut + 2]
        axis = _cut(dice, plot, least, near, far)
        for each in range(2):
            cuts[cut, each], cuts[cut, _SIZE + each] = _in_tiles(order, far, each)
        cuts[cut, axis] -= (order.gap + 1) // 2
        cuts[cut, _SIZE + axis] = 1
    return boxes, cuts


@inner
def _cut(dice: Dice, plot: Boxes, least: int, near: Boxes, far: Boxes) -> int:
    """Fill in the two parts, each with rooms that it has space for, and give the axis cut."""
    axis = 0 if plot[_SIZE] * between(dice, 80, 125) >= plot[_SIZE + 1] * 100 else 1
    if plot[_SIZE + axis] < 2 * least:
        axis = 1 - axis
    length, ranks, rooms = plot[_SIZE + axis], plot[_SIZE + 1 - axis] // least, plot[_ROOMS]
    near_rooms = max(rooms * between(dice, 35, 65) // 100, 1)
    # A cut off the fair place gives one side larger rooms than the other.
    fair = length * near_rooms * 100 // rooms
    at = min(max((fair + length * between(dice, -12, 12) + 50) // 100, least), length - least)
    if (at // least + (length - at) // least) * ranks < rooms:
        at -= at % least
    near_rooms = min(max(near_rooms, rooms - (length - at) // least * ranks), at // least * ranks)
    for column in range(_ROOMS):
        near[column] = far[column] = plot[column]
    near[_SIZE + axis], near[_ROOMS] = at, near_rooms
    far[axis], far[_SIZE + axis], far[_ROOMS] = plot[axis] + at, length - at, rooms - near_rooms
    return axis


@inner
def _in_tiles(order: Order, plot: Boxes, axis: int) -> tuple[int, int]:
    """Where a room in the plot may start, and how long it may be."""
    pitch = order.lanes.pitch
    return order.lanes.first[axis] + plot[axis] * pitch, plot[_SIZE + axis] * pitch - order.gap


@inner
def _room_in(order: Order, dice: Dice, plot: Boxes, axis: int) -> tuple[int, int]:
    """The start and the length of a plot's room."""
    start, space = _in_tiles(order, plot, axis)
    if order.gap == 1 and space <= order.largest:
        return start, space  # wall to wall with its neighbours
    # A narrow plot would otherwise get a sliver of a room.
    most = min(space, order.largest, 2 * _in_tiles(order, plot, 1 - axis)[1] - 1)
    length = between(dice, max(most * 3 // 4, order.smallest), most)
    length = min(centrable(order, length, axis), space)
    # As near the middle of the plot as it can be with a lane through its own middle.
    pitch = order.lanes.pitch
    offset = (space - length + pitch - 1) // 2
    offset -= (offset + (length - order.lanes.width) // 2) % pitch
    return start + min(max(offset, 0), space - length), length
