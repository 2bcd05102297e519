"""Joins the regions of a map on which nothing is drawn, with tunnels where they are nearest.

All regions grow into the rock at one pace, and a tunnel is dug where two that are still apart first
meet. The nearest meet first, so the tunnels are short, and none is dug between joined regions:

    A A # # # # B      A A a a b b B      A A . . . . B
    A # # # # # #      A a a # # b b      A # # # # # #
"""

from dunlab.core.arrays import (
    Ints,
    Mask,
    cells_where,
    counting,
    index_of_max,
    new_ints,
    new_mask,
    scratch,
)
from dunlab.core.grid import neighbours
from dunlab.core.jit import inner, kernel
from dunlab.core.regions import Regions
from dunlab.core.union_find import join

# A cell's claim is 4 times the region that reached it, plus the direction of the step that did.
_UNCLAIMED, _EDGE = 0, 1


@kernel
def repair(floor: Mask, stride: int, regions: Regions, smallest: int) -> None:
    """Fill the regions of fewer than `smallest` tiles, but never the largest, and join the rest.

    The map's outermost ring must be rock, and it stays so.
    """
    labels, sizes = regions
    first_claims, largest, kept = new_ints(len(sizes)), index_of_max(sizes), 0
    for region in range(1, len(sizes)):
        if region == largest or sizes[region] >= smallest:
            first_claims[region] = 4 * region
            kept += 1

    claims, is_rim = scratch(len(floor)), new_mask(len(floor))
    for cell in range(len(floor)):
        claims[cell] = first_claims[labels[cell]]
    for cell in range(len(floor)):
        floor[cell] = claims[cell] != _UNCLAIMED
    for cell in range(2 * stride):
        claims[cell] = claims[len(floor) - 1 - cell] = _EDGE
    for row in range(stride, len(floor), stride):
        claims[row + 1] = claims[row - 2] = _EDGE
    for cell in range(stride, len(floor) - stride):
        is_rim[cell] = floor[cell] & (
            not (floor[cell - 1] & floor[cell + 1] & floor[cell - stride] & floor[cell + stride])
        )
    _grow_regions(floor, stride, claims, counting(len(sizes)), cells_where(is_rim), kept - 1)


@inner
def _grow_regions(
    floor: Mask, stride: int, claims: Ints, sets: Ints, rim: Ints, tunnels: int
) -> None:
    """Grow from the floor that touches rock until that many tunnels are dug."""
    queue, head, tail, sides = scratch(len(claims)), 0, len(rim), neighbours(0, stride)
    for index in range(len(rim)):
        queue[index] = rim[index]
    while tunnels:
        cell = queue[head]
        head += 1
        region = claims[cell] >> 2
        # Rock and the edge show as region 0, which must not look like another region.
        ours = sets[0] = sets[region]
        may_be_apart = 0
        # This loop has no branches, as the processor could not predict them.
        for direction in range(4):
            other = cell + sides[direction]
            claim = claims[other]
            claims[other] = 4 * region + direction if claim == _UNCLAIMED else claim
            queue[tail] = other
            tail += claim == _UNCLAIMED
            may_be_apart |= sets[claim >> 2] ^ ours
        if may_be_apart:
            for step in sides:
                if claims[cell + step] != _EDGE and join(sets, region, claims[cell + step] >> 2):
                    _dig_back(floor, stride, claims, cell)
                    _dig_back(floor, stride, claims, cell + step)
                    tunnels -= 1


@inner
def _dig_back(floor: Mask, stride: int, claims: Ints, cell: int) -> None:
    """Dig from a cell back along the steps that claimed it, as far as the first floor."""
    while not floor[cell]:
        floor[cell] = True
        cell -= neighbours(0, stride)[claims[cell] & 3]
