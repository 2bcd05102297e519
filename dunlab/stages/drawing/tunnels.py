"""Passages that keep out of drawn rock. Each is the cheapest way, and the costs make it tidy."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dunlab.core.grid import NO_LIMIT, Ints, Mask, neighbours
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import roll

_DIG, _BEND, _GRAZE, _PINCH, _OUTER_WALL = 4, 5, 16, 8, 100
_HARDEST = 24  # What a tile may cost besides, where tunnels wind.
_STATE_BITS = 26  # enough for the largest map


class Works(NamedTuple):
    """Framed grids. A search's *state* is 4 times a cell, plus the direction of the last step."""

    floor: Mask  # that can be walked
    barred: Mask
    outer_wall: Mask
    stride: int
    costs: Ints  # by state; NO_LIMIT between searches
    came_from: Ints
    heap: NDArray[np.int64]
    touched: Ints
    winds: bool
    effort: NDArray[np.int64]  # one number: the states that all searches have come to


def new_works(floor: Mask, barred: Mask, stride: int, winds: bool) -> Works:
    outer_wall = np.ones_like(floor)
    outer_wall.reshape(-1, stride)[2:-2, 2:-2] = False
    states = 4 * floor.size
    costs, (came_from, touched) = (
        np.full(states, NO_LIMIT, np.int32),
        np.empty((2, states), np.int32),
    )
    heap = np.empty(3 * states, np.int64)
    return Works(
        floor,
        barred,
        outer_wall,
        stride,
        costs,
        came_from,
        heap,
        touched,
        winds,
        np.zeros(1, np.int64),
    )


@kernel
def dig_way(works: Works, source: int, direction: int, owners: Ints, ours: int) -> int:
    """Dig from a cell to floor with another owner than `ours` or 0, and give the cell met, or 0.

    Our own floor is crossed for nothing. With a `direction` other than -1, the way must leave by
    that side and not come back. What is dug gets the owner that was met.
    """
    floor, barred, _, stride, costs, came_from, heap, touched, winds, effort = works
    first = 4 * source + max(direction, 0)
    costs[first], came_from[first], heap[0], touched[0] = 0, first, first, first
    size, count, met = 1, 1, 0
    while size and not met:
        cost, state = heap[0] >> _STATE_BITS, heap[0] % (1 << _STATE_BITS)
        size = _pop(heap, size)
        cell = state >> 2
        if cost > costs[state]:
            continue
        if floor[cell] and owners[cell] != ours and owners[cell] != 0:
            met = cell
            while came_from[state] != state:
                state = came_from[state]
                if not floor[state >> 2]:
                    floor[state >> 2], owners[state >> 2] = True, owners[met]
            break
        for onward in range(4):
            beside = neighbours(cell, stride)[onward]
            is_ours = floor[beside] and owners[beside] == ours
            if barred[beside] or (
                direction >= 0 and (is_ours or (state == first and onward != direction))
            ):
                continue
            further = 4 * beside + (0 if is_ours else onward)
            total = cost + _BEND * (not winds and not floor[cell] and onward != state & 3)
            total += (not is_ours) if floor[beside] else _digging(works, beside, onward)
            if total < costs[further]:
                touched[count] = further
                count += costs[further] == NO_LIMIT
                costs[further], came_from[further] = total, state
                size = _push(heap, size, total << _STATE_BITS | further)
    for index in range(count):
        costs[touched[index]] = NO_LIMIT
    effort[0] += count
    return met


@inner
def _digging(works: Works, cell: int, onward: int) -> int:
    """A passage should meet floor head on, and not run along it or touch its corner."""
    floor, ahead = works.floor, neighbours(cell, works.stride)[onward]
    side = 1 if onward % 2 == 0 else works.stride
    grazes = floor[cell - side] or floor[cell + side]
    pinches = not floor[ahead] and (floor[ahead - side] or floor[ahead + side])
    hardness = roll(0, 0, cell) % _HARDEST * works.winds
    return int(
        _DIG + hardness + _GRAZE * grazes + _PINCH * pinches + _OUTER_WALL * works.outer_wall[cell]
    )


@inner
def _push(heap: NDArray[np.int64], size: int, item: int) -> int:
    place = size
    while place and heap[(place - 1) // 2] > item:
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place] = item
    return size + 1


@inner
def _pop(heap: NDArray[np.int64], size: int) -> int:
    size -= 1
    item, place = heap[size], 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and heap[child + 1] < heap[child]
        if heap[child] >= item:
            break
        heap[place], place = heap[child], child
    heap[place] = item
    return size
