"""Walks on framed grids that say more than how far a tile is."""

import numpy as np

from dunlab.core.grid import (
    NO_LIMIT,
    SOLID,
    UNREACHED,
    Ints,
    Mask,
    distances,
    neighbours,
    new_ints,
    spread,
    spread_from,
    unwalked,
)
from dunlab.core.jit import kernel, wide


@kernel
def steps_from_any(passable: Mask, stride: int, sources: Ints) -> Ints:
    """Like `distances`, from the nearest of several passable cells."""
    steps, queue = unwalked(passable), np.empty(passable.size, np.int32)
    for index in range(sources.size):
        queue[index] = sources[index]
    spread(steps, stride, queue, sources.size, wide(NO_LIMIT))
    return steps


@kernel
def ways_within(parts: Ints, stride: int, goals: Ints) -> Ints:
    """For each cell, the next on a shortest walk to its part's goal that stays within the part."""
    towards, queue = new_ints(parts.size, wide(0)), np.empty(parts.size, np.int32)
    for index in range(goals.size):
        queue[index] = towards[goals[index]] = goals[index]
    head, tail = 0, goals.size
    while head < tail:
        cell = wide(queue[head])
        head += 1
        for beside in neighbours(cell, stride):
            if parts[beside] == parts[cell] and towards[beside] == 0:
                queue[tail], towards[beside] = beside, cell
                tail += 1
    return towards


def steps_to_touch(passable: Mask, floor: Mask, stride: int, source: int) -> Ints:
    """Like `distances`, and `floor` that cannot be passed is one more than its nearest side."""
    steps = distances(passable, stride, source)
    blocked = np.flatnonzero(floor & ~passable)
    sides = steps[blocked + np.array([[stride], [-1], [-stride], [1]])]
    nearest = sides.min(axis=0, where=sides >= 0, initial=NO_LIMIT)
    steps[blocked] = np.where(nearest < NO_LIMIT, nearest + 1, UNREACHED)
    return steps


@kernel
def unavoidable(passable: Mask, stride: int, route: Ints) -> Mask:
    """For each cell of a shortest route, whether every walk between its ends must cross it.

    A shortest route has no short cuts of its own, so a way round is a patch of floor beside it
    that touches it both before the cell and after. The two ends do not count.
    """
    steps, places = unwalked(passable), new_ints(passable.size, wide(0))
    for place in range(route.size):
        steps[route[place]], places[route[place]] = SOLID, place
    queue, needed = np.empty(passable.size, np.int32), np.zeros(route.size, np.bool_)
    bypassed_until = 0
    for place in range(route.size - 1):
        needed[place] = place > 0 and place >= bypassed_until
        for first in neighbours(wide(route[place]), stride):
            if steps[first] == UNREACHED:
                for index in range(spread_from(steps, stride, queue, first, wide(NO_LIMIT))):
                    for beside in neighbours(wide(queue[index]), stride):
                        bypassed_until = max(bypassed_until, places[beside])
    return needed
