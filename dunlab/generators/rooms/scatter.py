"""Scattered rooms: the largest first, most of them in line with one that is already there."""

import math
from typing import NamedTuple

import numpy as np

from dunlab.core.grid import Mask
from dunlab.core.jit import inner, kernel
from dunlab.generators.rooms.dice import Dice, between, new_dice
from dunlab.generators.rooms.order import Box, Boxes, Order, box_at, centrable, on_lane

_THROWS = 64
_WHOLE = 1024  # for shares, as integers


class _Ground(NamedTuple):
    order: Order
    dice: Dice
    taken: Mask
    boxes: Boxes
    even_gap: int


def scatter(order: Order, seed: int, squeeze: int) -> Boxes:
    """As many of the rooms as fit. The higher `squeeze` is, the fewer are large."""
    plot = math.isqrt(math.prod(order.map_size) // max(order.rooms - order.annexes // 2, 1))
    # The rock between rooms of middling size that are spread evenly over the map.
    even_gap = max(plot - (order.smallest + order.largest) // 2, order.gap)
    taken = np.zeros(order.map_size[::-1], np.bool_)
    boxes = np.empty((order.rooms, 4), np.int64)
    ground = _Ground(order, new_dice(seed), taken, boxes, even_gap)
    return boxes[: _place_all(ground, squeeze)]


@kernel
def _place_all(ground: _Ground, squeeze: int) -> int:
    """A room that misses with every throw takes the first place where the smallest will fit."""
    order, swept = ground.order, 0
    columns, rows = order.lanes.junctions
    for room in range(order.rooms):
        box, fits, size = (0, 0, 0, 0), False, _wanted_size(ground, room, squeeze)
        if room >= order.rooms - order.annexes:
            box, fits = _annexe(ground, order.rooms - order.annexes, size)
        if not fits:
            box, fits = _free_standing(ground, room, size)
        while not fits and swept < columns * rows:
            side, pitch = order.smallest, order.lanes.pitch
            x, y = 1 + swept % columns * pitch, 1 + swept // columns * pitch
            box = on_lane(order, x, side, 0), on_lane(order, y, side, 1), side, side
            fits = _is_free(ground, box, order.gap)
            swept += 1
        if not fits:
            return room
        for column in range(4):
            ground.boxes[room, column] = box[column]
        for y in range(box[1], box[1] + box[3]):
            for x in range(box[0], box[0] + box[2]):
                ground.taken[y, x] = True
    return order.rooms


@inner
def _wanted_size(ground: _Ground, room: int, squeeze: int) -> tuple[int, int]:
    """Sizes fall from the first room to the last, so each map has its great hall and its cells."""
    order, share = ground.order, _WHOLE
    for _ in range(squeeze):
        share = share * (order.rooms - room) // order.rooms
    if room < order.rooms - order.annexes:
        share = max(share, _WHOLE // (3 + squeeze // 2))  # The very smallest are left to annexes.
    side = order.smallest + (order.largest - order.smallest) * share // _WHOLE
    stretch = between(ground.dice, -1 - side // 5, 1 + side // 5)
    width, height = side + stretch, side - stretch
    return centrable(order, width, 0), centrable(order, height, 1)


@inner
def _free_standing(ground: _Ground, placed: int, size: tuple[int, int]) -> tuple[Box, bool]:
    """As its throws miss, a room first asks for less rock around it, and then for less floor."""
    order, dice, half = ground.order, ground.dice, _THROWS // 2
    for miss in range(_THROWS):
        gap = max(ground.even_gap - (ground.even_gap - order.gap) * miss // half, order.gap)
        shrink = max(miss - half, 0)
        width = centrable(order, size[0] - (size[0] - order.smallest) * shrink // half, 0)
        height = centrable(order, size[1] - (size[1] - order.smallest) * shrink // half, 1)
        if placed and between(dice, 0, 3):
            other = box_at(ground.boxes, between(dice, 0, placed - 1))
            side = between(dice, 0, 3)
            x, y = _beside(other, side, between(dice, gap, 2 * gap), (width, height))
        else:
            x = between(dice, 1, order.map_size[0] - 1 - width)
            y = between(dice, 1, order.map_size[1] - 1 - height)
        box = on_lane(order, x, width, 0), on_lane(order, y, height, 1), width, height
        if _is_free(ground, box, gap):
            return box, True
    return (0, 0, 0, 0), False


@inner
def _annexe(ground: _Ground, hosts: int, size: tuple[int, int]) -> tuple[Box, bool]:
    """Wall to wall with the middle of a larger room, and the usual gap away from the others."""
    order, (width, height) = ground.order, size
    for _ in range(_THROWS // 4):
        host = box_at(ground.boxes, between(ground.dice, 0, hosts - 1))
        side = between(ground.dice, 0, 3)
        x, y = _beside(host, side, 1, size)
        if min(x, y) < 1 or x + width >= order.map_size[0] or y + height >= order.map_size[1]:
            continue
        # Moved out by the gap, the search for other rooms stops just short of the host.
        out = order.gap - 1
        left, top = x + out * (side == 3), y + out * (side == 0)
        across, down = width - out * (side % 2), height - out * (1 - side % 2)
        if _is_free(ground, (left, top, across, down), order.gap):
            return (x, y, width, height), True
    return (0, 0, 0, 0), False


@inner
def _beside(other: Box, side: int, away: int, size: tuple[int, int]) -> tuple[int, int]:
    """Where a room starts that lies south, west, north or east of another, middle to middle."""
    (left, top, across, down), (width, height) = other, size
    x, y = left + (across - width + 1) // 2, top + (down - height + 1) // 2
    if side % 2:
        return (left - away - width if side == 1 else left + across + away), y
    return x, (top - away - height if side == 2 else top + down + away)


@inner
def _is_free(ground: _Ground, box: Box, gap: int) -> bool:
    """No room can lie between tiles that are only its least side apart, so just those are read."""
    (x, y, width, height), step = box, ground.order.smallest
    right = min(x + width + gap, ground.taken.shape[1]) - 1
    bottom = min(y + height + gap, ground.taken.shape[0]) - 1
    for row in range(max(y - gap, 0), bottom + step, step):
        for column in range(max(x - gap, 0), right + step, step):
            if ground.taken[min(row, bottom), min(column, right)]:
                return False
    return True
