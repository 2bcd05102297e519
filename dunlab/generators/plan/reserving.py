"""Keeps the way open for the links that are yet to be dug.

Each claims the straight line between its ends, which other corridors and rooms then avoid. A vault
has few doorways, so its links share them out beforehand, in a way that makes no two cross.
"""

import math
from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, counting, filled, new_ints
from dunlab.core.grid import cell_at, neighbours, x_of, y_of
from dunlab.core.jit import inner, kernel
from dunlab.generators.plan.footprints import Footprint, doorways_on_map
from dunlab.generators.plan.ground import Ground, apart

_PORCH = 2  # A corridor is expected to go so far from a vault's doorway before it turns.
_SPARE_PRICE = 10  # of a doorway that no link was given


class LinkEnds(NamedTuple):
    """Each array has a cell for each dart: where its link meets the room that it leads to."""

    doors: Ints  # Until a vault is down, and for any other room, this is the room's middle.
    fronts: Ints  # where the link turns toward its other end


class Sharing(NamedTuple):
    cost: int
    doorways: Ints  # for each link, a place among the vault's doorways


@kernel
def claim(ground: Ground, ends: LinkEnds, link: int, change: int) -> None:
    """Add a link's claims, or with a `change` of -1 take them away."""
    for dart in (2 * link, 2 * link + 1):
        _claim_line(ground, ends.doors[dart], ends.fronts[dart], change)
    _claim_line(ground, ends.fronts[2 * link], ends.fronts[2 * link + 1], change)


@inner
def _claim_line(ground: Ground, one: int, other: int, change: int) -> None:
    stride, length = ground.stride, apart(one, other, ground.stride)
    across, down = other % stride - one % stride, other // stride - one // stride
    for step in range(length):
        # Each step is along one axis, so that no corridor can slip through the line.
        x = (2 * step * abs(across) + length) // (2 * length)
        cell = one + (x if across > 0 else -x) + (step - x if down > 0 else x - step) * stride
        ground.claims[cell] += change


@kernel
def front_of(ground: Ground, doorway: int) -> int:
    stride, cell = ground.stride, doorway >> 2
    step = neighbours(0, stride)[doorway & 3]
    for _ in range(_PORCH + ground.body - 1):
        cell += 0 if ground.barred[cell] else step
    return cell


@kernel
def share_doorways(vault: Footprint, middle: int, targets: Ints, stride: int) -> Sharing:
    """Give each target a doorway of a vault on that middle, and trade while that shortens them.

    Two lines that cross are always longer than the same two with their ends traded.
    """
    # Doorways are measured as if the vault lay at the map's top left, where no x is negative.
    doorways = doorways_on_map(vault, cell_at(0, 0, stride + vault.width), stride + vault.width)
    count = len(doorways)
    costs, order = new_ints(count * count), counting(count)
    for link in range(len(targets)):
        for index in range(count):
            cell = doorways[index] >> 2
            x = x_of(middle, stride) + x_of(cell, stride + vault.width) - vault.width // 2
            y = y_of(middle, stride) + y_of(cell, stride + vault.width) - vault.height // 2
            across, down = x - x_of(targets[link], stride), y - y_of(targets[link], stride)
            costs[count * link + index] = int(16 * math.sqrt(across * across + down * down))
    has_traded, total = True, 0
    while has_traded:
        has_traded, total = False, 0
        for one in range(len(targets)):
            for other in range(count):
                kept = costs[count * one + order[one]] + costs[count * other + order[other]]
                if costs[count * one + order[other]] + costs[count * other + order[one]] < kept:
                    order[one], order[other], has_traded = order[other], order[one], True
            total += costs[count * one + order[one]]
    return Sharing(total, order[: len(targets)])


@kernel
def prices_for(sharing: Sharing, own: int, doorway_count: int) -> Ints:
    """What each doorway costs the link at place `own`. It may not use another link's."""
    prices = filled(doorway_count, _SPARE_PRICE)
    for link in range(len(sharing.doorways)):
        prices[sharing.doorways[link]] = 0 if link == own else NO_LIMIT
    return prices
