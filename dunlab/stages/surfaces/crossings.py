"""Joins the banks that a lake has parted, by the shortest crossings that will do.

    # # # # # # # # #      # # # # # # # # #
    # . . = = = . . #      # . . = = = . . #
    # . . = = . . . #      # . . | | . . . #
    # . = = = = . . #      # . = = = = . . #

A short, straight crossing is a bridge. Where there is none, the lake draws back to leave a
causeway, which may bend.

It works on the places of the player's body (see `dunlab.core.bodies`), so a crossing is as wide as
the body. A crossing lies on floor, and so never opens a way that the dry level did not have.
"""

from typing import NamedTuple

from dunlab.core.arrays import (
    Ints,
    Mask,
    cells_where,
    count_by_label,
    count_true,
    counting,
    erased,
    index_of_max,
    look_up,
    new_longs,
    new_mask,
    scratch,
    stable_order,
)
from dunlab.core.bodies import covered_from, places_in
from dunlab.core.grid import beside, neighbours
from dunlab.core.jit import inner, kernel
from dunlab.core.regions import label_regions
from dunlab.core.union_find import join

LONGEST_BRIDGE = 9  # places of the body
_SMALLEST_BANK = 12  # Land with fewer places is not worth a crossing, unless it must be kept.


class Crossings(NamedTuple):
    """Its masks are of tiles."""

    bridges: Mask
    causeways: Mask
    islets: Mask  # the land that was not worth a crossing


class _Lake(NamedTuple):
    """Its grids are of places."""

    wet: Mask  # where the body fits on the floor, but not on land
    banks: Ints  # for land that must be joined, its region
    sets: Ints  # of the banks that are joined so far
    stride: int
    body: int


def cross(ground: Mask, deep: Mask, kept: Mask, stride: int, body: int) -> Crossings:
    """Join all that the `ground` joined before part of it was `deep`. `kept` land is no islet."""
    land = places_in(ground & ~deep, stride, body)
    wet = places_in(ground, stride, body) & ~land
    banks, sizes = label_regions(land, stride)
    bridges, causeways, islets = new_mask(len(land)), new_mask(len(land)), new_mask(len(land))
    is_islet = (sizes > 0) & (sizes < _SMALLEST_BANK)
    is_islet[index_of_max(sizes)] = False
    if count_true(is_islet):
        # A small bank that the lake touches becomes part of the lake.
        is_islet &= count_by_label(banks, land & beside(wet, stride), len(sizes)) > 0
        is_islet &= count_by_label(banks, land & kept, len(sizes)) == 0
        islets = look_up(is_islet, banks)
        wet, banks = wet | islets, erased(banks, islets, 0)
    lake, cells = _Lake(wet, banks, counting(len(sizes)), stride, body), cells_where(wet)
    needed = len(sizes) - 2 - count_true(is_islet)  # one fewer than the banks that are left
    if needed > 0 and _build_bridges(lake, cells, deep, bridges, causeways) < needed:
        _raise_causeways(lake, cells, causeways)
    return Crossings(
        covered_from(bridges, stride, body), covered_from(causeways, stride, body), islets
    )


@kernel
def _build_bridges(lake: _Lake, cells: Ints, deep: Mask, bridges: Mask, causeways: Mask) -> int:
    """Join banks by Kruskal's method, and count the spans. One along a wall is a causeway."""
    wet, banks, sets, stride, body = lake
    spans, costs, count = scratch(2 * len(cells)), new_longs(2 * len(cells)), 0
    for cell in cells:
        for turn in range(2):
            step = stride if turn else 1
            if banks[cell - step]:
                length, flanked = _measure_span(wet, deep, cell, step, stride + 1 - step, body)
                far = banks[cell + length * step]
                if far and far != banks[cell - step]:
                    # A bridge looks best with the lake on both sides of it.
                    spans[count] = 2 * cell + turn
                    costs[count] = 3 * length - 2 * flanked + (0 if 3 * flanked >= length else 6)
                    count += 1
    built = 0
    for index in stable_order(costs[:count]):
        cell, step = spans[index] // 2, stride if spans[index] % 2 else 1
        length, flanked = _measure_span(wet, deep, cell, step, stride + 1 - step, body)
        near, far = banks[cell - step], banks[cell + length * step]
        if join(sets, near, far):
            built += 1
            crossing = bridges if 3 * flanked >= length else causeways
            for along in range(length):
                crossing[cell + along * step] = True
    return built


@inner
def _measure_span(
    wet: Mask, deep: Mask, first: int, step: int, aside: int, body: int
) -> tuple[int, int]:
    """How many wet places lie in a line, and how many of those have deep tiles on both sides."""
    length = flanked = 0
    while length < LONGEST_BRIDGE and wet[first + length * step]:
        cell = first + length * step
        flanked += deep[cell - aside] and deep[cell + body * aside]
        length += 1
    return length, flanked


@kernel
def _raise_causeways(lake: _Lake, cells: Ints, causeways: Mask) -> None:
    """All banks spread over the lake at one pace. Where two meet, the walks back to them open."""
    wet, banks, sets, stride, _ = lake
    queue, came_from, tail = scratch(len(cells)), scratch(len(wet)), 0
    for cell in cells:
        for other in neighbours(cell, stride):
            if banks[other] and not wet[other] and not banks[cell]:
                banks[cell], came_from[cell], queue[tail] = banks[other], other, cell
                tail += 1
    head = 0
    while head < tail:
        cell = queue[head]
        head += 1
        for other in neighbours(cell, stride):
            bank = banks[other]
            if wet[other] and not bank:
                banks[other], came_from[other], queue[tail] = banks[cell], cell, other
                tail += 1
            elif bank and bank != banks[cell] and join(sets, bank, banks[cell]):
                for end in (cell, other):
                    back = end
                    while wet[back]:
                        causeways[back] = True
                        back = came_from[back]
