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

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, new_ints, scratch
from dunlab.core.grid import neighbours
from dunlab.core.jit import inner, kernel
from dunlab.core.union_find import find, join
from dunlab.core.walks import SOLID, UNREACHED, spread_from, step_back

_SHORTEST_BRANCH = 3  # A shorter branch is part of the corridor that it leaves.


@kernel
def find_corridors(floor: Mask, rooms: Ints, stride: int) -> Ints:
    """A number above 0 for each corridor's cells, and 0 elsewhere."""
    steps = scratch(len(floor))
    order = _send_waves(floor, rooms, stride, steps)
    fronts = _fronts(steps, stride, order)

    # These are kept at the cell that stands for each front.
    parents = new_ints(len(floor))
    lengths = new_ints(len(floor))  # how far the way goes on
    branches = new_ints(len(floor))
    for index in range(len(order)):
        cell = order[index]
        if steps[cell] > 0 and parents[fronts[cell]] == 0:
            parents[fronts[cell]] = fronts[step_back(steps, stride, cell)]
    for index in range(len(order) - 1, -1, -1):
        cell = order[index]
        front = fronts[cell]
        for other in neighbours(cell, stride):
            if steps[other] == steps[cell] + 1:
                lengths[front] = max(lengths[front], lengths[fronts[other]] + 1)
        lengths[front] = max(lengths[front], 1)
    for index in range(len(order)):
        cell = order[index]
        if fronts[cell] == cell and lengths[cell] >= _SHORTEST_BRANCH:
            branches[parents[cell]] += 1

    corridors = new_ints(len(floor))
    for index in range(len(order)):
        cell = order[index]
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


@kernel
def _join_at_mouths(corridors: Ints, floor: Mask, rooms: Ints, stride: int, order: Ints) -> None:
    """Make one corridor of two that enter a room side by side, which would look like a loop."""
    for index in range(len(order)):
        cell = order[index]
        if corridors[cell + 1] and _both_face_room(floor, rooms, cell, 1, stride):
            join(corridors, cell, cell + 1)
        if corridors[cell + stride] and _both_face_room(floor, rooms, cell, stride, 1):
            join(corridors, cell, cell + stride)
    for index in range(len(order)):
        corridors[order[index]] = find(corridors, order[index])


@inner
def _both_face_room(floor: Mask, rooms: Ints, cell: int, along: int, across: int) -> bool:
    """Whether a cell and the next one `along` make a square of floor with part of a room."""
    for side in (cell - across, cell + across):
        if floor[side] and floor[side + along] and rooms[side] + rooms[side + along] > 0:
            return True
    return False


@kernel
def _send_waves(floor: Mask, rooms: Ints, stride: int, steps: Ints) -> Ints:
    """Write the steps from each network's first cell, and return the cells in the order reached."""
    order, queue, count = scratch(len(floor)), scratch(len(floor)), 0
    for cell in range(len(floor)):
        steps[cell] = UNREACHED if floor[cell] & (rooms[cell] == 0) else SOLID
    for cell in range(len(floor)):
        if steps[cell] == UNREACHED:
            for index in range(spread_from(steps, stride, queue, cell, NO_LIMIT)):
                order[count] = queue[index]
                count += 1
    return order[:count]


@kernel
def _fronts(steps: Ints, stride: int, order: Ints) -> Ints:
    """For each cell, the first cell of its front in row order."""
    fronts = new_ints(len(steps))
    for index in range(len(order)):
        fronts[order[index]] = order[index]
    for index in range(len(order)):
        cell = order[index]
        if steps[cell + stride] >= 0:
            for side in (cell - 1, cell + 1):
                if steps[side] >= 0 and steps[side + stride] == steps[cell]:
                    join(fronts, cell, side + stride)
    for index in range(len(order)):
        fronts[order[index]] = find(fronts, order[index])
    return fronts
