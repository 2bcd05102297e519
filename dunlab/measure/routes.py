"""Walks on framed grids that say more than how far a tile is."""

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, new_ints, new_mask, scratch
from dunlab.core.grid import neighbours
from dunlab.core.jit import kernel
from dunlab.core.walks import SOLID, UNREACHED, spread_from, unwalked


@kernel
def ways_within(parts: Ints, stride: int, goals: Ints) -> Ints:
    """For each cell, the next on a shortest walk to its part's goal that stays within the part."""
    towards, queue = new_ints(len(parts)), scratch(len(parts))
    for index in range(len(goals)):
        queue[index] = towards[goals[index]] = goals[index]
    head, tail = 0, len(goals)
    while head < tail:
        cell = queue[head]
        head += 1
        for other in neighbours(cell, stride):
            if parts[other] == parts[cell] and towards[other] == 0:
                queue[tail], towards[other] = other, cell
                tail += 1
    return towards


@kernel
def unavoidable(passable: Mask, stride: int, route: Ints) -> Mask:
    """For each cell of a shortest route, whether every walk between its ends must cross it.

    A shortest route has no short cuts of its own, so a way round is a patch of floor beside it
    that touches it both before the cell and after. The two ends do not count.
    """
    steps, places = unwalked(passable), new_ints(len(passable))
    for place in range(len(route)):
        steps[route[place]], places[route[place]] = SOLID, place
    queue, needed = scratch(len(passable)), new_mask(len(route))
    bypassed_until = 0
    for place in range(len(route) - 1):
        needed[place] = place > 0 and place >= bypassed_until
        for first in neighbours(route[place], stride):
            if steps[first] == UNREACHED:
                for index in range(spread_from(steps, stride, queue, first, NO_LIMIT)):
                    for other in neighbours(queue[index], stride):
                        bypassed_until = max(bypassed_until, places[other])
    return needed
