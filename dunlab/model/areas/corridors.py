"""Cuts the floor between the rooms into corridors, which end where the way forks.

A wave is sent down each network of passages. However wide a passage is, the wave fills it with
one *front*, and at a fork the front parts in two:

    # # # # # # # # #
    # 0 1 2 3 4 5 6 7      The 5s are one front, linked corner to corner over open floor.
    # 1 2 3 4 5 6 7 8      The 7s are two, so two corridors begin near there.
    # # # 4 5 # # # #
    # # # 5 6 # # # #
    # # # 6 7 # # # #
"""

import numpy as np

from dunlab.core.grid import (
    NO_LIMIT,
    SOLID,
    UNREACHED,
    Ints,
    Mask,
    neighbours,
    new_ints,
    spread_from,
    step_back,
    unwalked,
)
from dunlab.core.jit import subroutine, wide
from dunlab.core.union_find import find, join

_SHORTEST_BRANCH = 3  # A shorter one is part of the corridor that it leaves.


@subroutine
def find_corridors(floor: Mask, rooms: Ints, stride: int) -> Ints:
    """A number above 0 for each corridor's cells, and 0 elsewhere."""
    steps, order = _send_waves(floor, rooms, stride)
    fronts = _fronts(steps, stride, order)

    # These are kept at the cell that stands for each front.
    parents = new_ints(floor.size, wide(0))
    lengths = new_ints(floor.size, wide(0))  # how far the way goes on
    branches = new_ints(floor.size, wide(0))
    for index in range(order.size):
        cell = wide(order[index])
        if steps[cell] > 0 and parents[fronts[cell]] == 0:
            parents[fronts[cell]] = fronts[step_back(steps, stride, cell)]
    for index in range(order.size - 1, -1, -1):
        cell = wide(order[index])
        front = fronts[cell]
        for beside in neighbours(cell, stride):
            if steps[beside] == steps[cell] + 1:
                lengths[front] = max(lengths[front], lengths[fronts[beside]] + 1)
        lengths[front] = max(lengths[front], 1)
    for index in range(order.size):
        cell = order[index]
        if fronts[cell] == cell and lengths[cell] >= _SHORTEST_BRANCH:
            branches[parents[cell]] += 1

    corridors = new_ints(floor.size, wide(0))
    for index in range(order.size):
        cell = wide(order[index])
        front, parent = fronts[cell], parents[fronts[cell]]
        # A wave may set out from a niche or the middle of a passage, which is no fork.
        forks = branches[parent] > (2 if steps[cell] < _SHORTEST_BRANCH else 1)
        # A front that forks at once would be a corridor of tiles that touch only at corners.
        begins = steps[cell] == 0 or (
            forks and lengths[front] >= _SHORTEST_BRANCH and branches[front] < 2
        )
        corridors[cell] = front if begins else corridors[step_back(steps, stride, cell)]
    _join_at_mouths(corridors, floor, rooms, stride, order)
    return corridors


@subroutine
def _join_at_mouths(corridors: Ints, floor: Mask, rooms: Ints, stride: int, order: Ints) -> None:
    """Make one corridor of two that enter a room side by side, which would look like a loop."""
    for index in range(order.size):
        cell = wide(order[index])
        for along, across in ((wide(1), stride), (stride, wide(1))):
            for side in (cell - across, cell + across):
                square = corridors[cell + along] > 0 and floor[side] and floor[side + along]
                if square and rooms[side] + rooms[side + along] > 0:
                    join(corridors, cell, cell + along)
    for index in range(order.size):
        corridors[order[index]] = find(corridors, wide(order[index]))


@subroutine
def _send_waves(floor: Mask, rooms: Ints, stride: int) -> tuple[Ints, Ints]:
    """The steps from the first cell of each network, and the cells in the order reached."""
    steps, order = unwalked(floor), np.empty(floor.size, np.int32)
    for cell in range(floor.size):
        steps[cell] = SOLID if rooms[cell] else steps[cell]
    count = 0
    for cell in range(floor.size):
        if steps[cell] == UNREACHED:
            count += spread_from(steps, stride, order[count:], cell, wide(NO_LIMIT))
    return steps, order[:count]


@subroutine
def _fronts(steps: Ints, stride: int, order: Ints) -> Ints:
    """For each cell, the first cell of its front in row order."""
    fronts = new_ints(steps.size, wide(0))
    for index in range(order.size):
        fronts[order[index]] = order[index]
    for index in range(order.size):
        cell = wide(order[index])
        for side in (-1, 1):
            square = steps[cell + side] >= 0 and steps[cell + stride] >= 0
            if square and steps[cell + stride + side] == steps[cell]:
                join(fronts, cell, cell + stride + side)
    for index in range(order.size):
        fronts[order[index]] = find(fronts, wide(order[index]))
    return fronts
