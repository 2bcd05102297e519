"""Digs passages that keep out of drawn rock. Each is the cheapest way, and the costs keep it tidy.

A search's *state* is 4 times a cell, plus the direction of the step that led to it.
"""

from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, Longs, Mask, filled, new_longs, scratch
from dunlab.core.grid import NOWHERE, neighbours
from dunlab.core.heap import heap_pop, heap_push
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, roll

ANY_DIRECTION = -1

# What it costs to dig a tile, and what is added for each fault of the passage there.
_DIG, _BEND, _GRAZE, _PINCH, _OUTER_WALL = 4, 5, 16, 8, 100
_HARDEST = 24  # Where tunnels wind, each tile costs up to this much more.


class Terrain(NamedTuple):
    """The framed grids that a tunnel is dug through."""

    floor: Mask  # what can be walked, to which tunnels are added
    barred: Mask
    inside: Mask  # all but the map's outer wall
    stride: int
    is_winding: bool


class TunnelSearch(NamedTuple):
    """Working space by state, which all searches on a map share."""

    costs: Ints  # They are all NO_LIMIT between searches.
    came_from: Ints
    touched: Ints
    heap_costs: Longs
    heap_states: Ints
    effort: Longs  # Its one item counts the states that all searches have come to.


def new_search(size: int) -> TunnelSearch:
    states = 4 * size
    heap_costs, heap_states = new_longs(3 * states), scratch(3 * states)
    costs, effort = filled(states, NO_LIMIT), new_longs(1)
    return TunnelSearch(costs, scratch(states), scratch(states), heap_costs, heap_states, effort)


@kernel
def dig_tunnel(
    terrain: Terrain, search: TunnelSearch, source: int, direction: int, owners: Ints, ours: int
) -> int:
    """Dig from a cell to floor whose owner is neither `ours` nor 0. Return the cell that is met.

    Our own floor is crossed for nothing. Given a direction, the way must leave by that side and
    not come back. What is dug gets the owner that was met.
    """
    floor, barred, inside, stride, is_winding = terrain
    costs, came_from, touched, heap_costs, heap_states, effort = search
    first, sides = 4 * source + max(direction, 0), neighbours(0, stride)
    costs[first], came_from[first], touched[0] = 0, first, first
    heap_costs[0], heap_states[0] = 0, first
    waiting, count, met = 1, 1, NOWHERE
    hardness: Seed64 = 0  # The rock is as hard in one place on every seed.
    while waiting:
        cost, state = heap_costs[0], heap_states[0]
        heap_pop(heap_costs, heap_states, waiting)
        waiting -= 1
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
            other = cell + sides[onward]
            is_ours = floor[other] and owners[other] == ours
            turns_back = is_ours or (state == first and onward != direction)
            if barred[other] or (direction != ANY_DIRECTION and turns_back):
                continue
            further, total = 4 * other + (0 if is_ours else onward), cost
            if not is_winding and not floor[cell] and onward != state & 3:
                total += _BEND
            if floor[other]:
                total += not is_ours
            else:
                total += _digging(floor, other, sides[onward], stride if onward & 1 else 1)
                total += 0 if inside[other] else _OUTER_WALL
                total += roll(hardness, 0, other) % _HARDEST if is_winding else 0
            if total < costs[further]:
                if costs[further] == NO_LIMIT:
                    touched[count] = further
                    count += 1
                costs[further], came_from[further] = total, state
                heap_push(heap_costs, heap_states, waiting, total, further)
                waiting += 1
    for index in range(count):
        costs[touched[index]] = NO_LIMIT
    effort[0] += count
    return met


@inner
def _digging(floor: Mask, cell: int, onward: int, side: int) -> int:
    """A passage should meet floor head on, and neither run along it nor touch its corner."""
    ahead = cell + onward
    grazes: bool = floor[cell - side] or floor[cell + side]
    pinches: bool = not floor[ahead] and (floor[ahead - side] or floor[ahead + side])
    return _DIG + _GRAZE * grazes + _PINCH * pinches
