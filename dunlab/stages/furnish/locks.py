"""Locks for doors that furnishing by tile has placed, and their keys.

A door can be locked if it is the only way to what lies behind it. In the tree of shortest walks
from the start, all that lies behind such a door is the door's own branch. A cell's *zone* is the
last locked door on the way to it, or else the start:

    < . . A . . . B . .      The zones are those of <, A and B. B's key goes into A's zone if it
    < < < A A A A B B B      has room, and otherwise into the start's.
"""

import numpy as np

from dunlab.core.connectivity import solid_sets, would_cut
from dunlab.core.grid import (
    NO_LIMIT,
    Ints,
    new_ints,
    spread,
    spread_from,
    step_back,
    unwalked,
)
from dunlab.core.jit import inner, kernel
from dunlab.model.tiles import DOOR, FACING, KEY, KIND, LOCK, TORCH
from dunlab.stages.furnish.ground import Ground

# The tree has a row for each cell that can be reached, and these columns.
_COLUMNS = 5
_PARENT, _ZONE, _OFF_ROUTE, _HOLDS_KEY, _SEALS = range(_COLUMNS)


@kernel
def lock_doors(ground: Ground, route: Ints, wanted: int) -> int:
    """Gives how many locks were placed. The tree's rows are in the order of `cells`."""
    walkable, pieces, stride = ground.walkable, ground.pieces, ground.stride
    from_route, cells = unwalked(walkable), np.empty(walkable.size, np.int32)
    for index in range(route.size):
        cells[index] = route[index]
    spread(from_route, stride, cells, route.size, NO_LIMIT)
    steps, solids = unwalked(walkable), solid_sets(walkable, stride)
    count = spread_from(steps, stride, cells, route[0], NO_LIMIT)

    places, tree = new_ints(walkable.size, 0), np.zeros((count, _COLUMNS), np.int32)
    for place in range(1, count):
        cell = cells[place]
        kind, places[cell] = pieces[KIND, cell], place
        tree[place, _PARENT] = places[step_back(steps, stride, cell)]
        tree[place, _OFF_ROUTE] = from_route[cell]
        # A key may take a torch's tile, so that the torch rate does not move keys.
        tree[place, _HOLDS_KEY] = (kind == 0) | (kind == TORCH)
        tree[place, _SEALS] = kind == DOOR and would_cut(walkable, solids, stride, cell)
    for chosen in range(wanted):
        _lock(tree, _best_door(tree, chosen))

    opened = new_ints(count, 0)  # by zone: its turn, counted from 1
    opened[0], placed = 1, 0
    for door in range(1, count):
        if tree[door, _ZONE] == door:
            placed += 1
            key = cells[_take_hiding_place(tree, opened)]
            pieces[KIND, key], pieces[FACING, key] = KEY, 0
            pieces[LOCK, key] = pieces[LOCK, cells[door]] = placed
            opened[door] = placed + 1
    return placed


@inner
def _lock(tree: Ints, door: int) -> None:
    tree[door, _ZONE] = door
    for place in range(door + 1, len(tree)):
        if tree[place, _ZONE] != place:
            tree[place, _ZONE] = tree[tree[place, _PARENT], _ZONE]


@inner
def _best_door(tree: Ints, chosen: int) -> int:
    """The door that splits its zone most evenly, or 0. The first lock guards the exit if it can.

    It must leave room before it for its own key and those of the doors `chosen` so far, so that
    keys never run out of room, in whatever order the doors are met.
    """
    room = new_ints(len(tree), 0)  # for keys, in a branch's own zone
    for place in range(len(tree) - 1, 0, -1):
        room[place] += tree[place, _HOLDS_KEY]
        room[tree[place, _PARENT]] += 0 if tree[place, _ZONE] == place else room[place]
    best, best_score = 0, 0
    for door in range(len(tree)):
        if tree[door, _SEALS]:
            before = room[tree[door, _ZONE]] - room[door]
            guards_exit = (chosen == 0) & (tree[door, _OFF_ROUTE] == 0)
            score = min(before, room[door] + 1) + guards_exit * len(tree)
            if before > chosen and score > best_score:
                best, best_score = door, score
    return best


@inner
def _take_hiding_place(tree: Ints, opened: Ints) -> int:
    """A key goes into the zone opened last, as far from the main route as it can."""
    best, best_score = 0, len(tree)
    for place in range(len(tree)):
        score = opened[tree[place, _ZONE]] * len(tree) + tree[place, _OFF_ROUTE]
        if (score >= best_score) & tree[place, _HOLDS_KEY]:
            best, best_score = place, score
    tree[best, _HOLDS_KEY] = 0
    return best
