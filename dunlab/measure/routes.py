"""Two searches for overlays and stats: the ways within each area, and a route's chokepoints."""

from dunlab.core.arrays import Ints, Mask, new_ints, new_mask, scratch
from dunlab.core.grid import neighbours
from dunlab.core.jit import kernel
from dunlab.model.ways import Ways, keys_after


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
def unavoidable(ways: Ways, route: Ints) -> Mask:
    """For each cell of a shortest route, whether every walk between its ends must cross it.

    A way round leaves the route before the cell and meets it again after. The ends do not count.
    """
    is_new, places = ways.ground.copy(), new_ints(len(ways.ground))
    for place in range(len(route)):
        is_new[route[place]], places[route[place]] = False, place
    stack, needed = scratch(len(places)), new_mask(len(route))
    bypassed_until = 0
    for place in range(len(route) - 1):
        needed[place] = place > 0 and place >= bypassed_until
        stack[0], count = route[place], 1
        while count:
            count -= 1
            cell = stack[count]
            for direction in range(4):
                other = neighbours(cell, ways.stride)[direction]
                if (is_new[other] or places[other]) and keys_after(ways, 0, cell, direction) >= 0:
                    bypassed_until = max(bypassed_until, places[other])
                    if is_new[other]:
                        stack[count], is_new[other] = other, False
                        count += 1
    return needed
