"""Locks some of the doors that furnishing by tile has placed, and hides their keys.

A door can be locked if it is the only way to what lies behind it. In the tree of shortest walks
from the start, all that lies behind such a door is the door's own branch. A cell's *zone* is the
last locked door on the way to it, or else the start:

    < . . A . . . B . .      The zones are those of <, A and B. B's key goes into A's
    < < < A A A A B B B      zone if it has room, and otherwise into the start's.
"""

from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, new_ints, new_mask, scratch
from dunlab.core.connectivity import solid_sets, would_cut
from dunlab.core.jit import inner, kernel
from dunlab.core.walks import spread_from, step_back, steps_from_any, unwalked
from dunlab.model.tiles import DOOR, KEY, TORCH
from dunlab.stages.furnish.interior import Interior


class _Tree(NamedTuple):
    """It has a node for each cell that can be reached, from the start at 0 outward."""

    parent: Ints
    zone: Ints
    off_route: Ints  # the steps from the main route
    holds_key: Mask  # A key could lie there.
    seals: Mask  # It has a door that is the only way to what lies behind.


@kernel
def lock_doors(interior: Interior, wanted: int) -> int:
    """Lock up to `wanted` doors, and return how many."""
    walkable, pieces, stride = interior.walkable, interior.pieces, interior.stride
    from_route = steps_from_any(walkable, stride, interior.way, NO_LIMIT)
    steps, solids, cells = unwalked(walkable), solid_sets(walkable, stride), scratch(len(walkable))
    count = spread_from(steps, stride, cells, interior.start, NO_LIMIT)
    node_at = new_ints(len(steps))
    tree = _Tree(
        new_ints(count), new_ints(count), new_ints(count), new_mask(count), new_mask(count)
    )
    for node in range(1, count):
        cell = cells[node]
        kind, node_at[cell] = pieces.kinds[cell], node
        tree.parent[node] = node_at[step_back(steps, stride, cell)]
        tree.off_route[node] = from_route[cell]
        # A key may take a torch's tile, so that the torch rate does not move keys.
        tree.holds_key[node] = kind in (0, TORCH) and interior.reach[cell]
        tree.seals[node] = kind == DOOR and would_cut(walkable, solids, stride, cell)
    for chosen in range(wanted):
        _lock(tree, _best_door(tree, chosen))

    turns = new_ints(count)  # For each zone, this is its turn to be opened, counted from 1.
    turns[0], placed = 1, 0
    for door in range(1, count):
        if tree.zone[door] == door:
            placed += 1
            key = cells[_take_hiding_place(tree, turns)]
            pieces.kinds[key], pieces.facings[key] = KEY, 0
            pieces.locks[key] = pieces.locks[cells[door]] = placed
            turns[door] = placed + 1
    return placed


@inner
def _lock(tree: _Tree, door: int) -> None:
    parent, zone = tree.parent, tree.zone
    zone[door] = door
    for node in range(door + 1, len(zone)):
        if zone[node] != node:
            zone[node] = zone[parent[node]]


@inner
def _best_door(tree: _Tree, chosen: int) -> int:
    """The door that splits its zone most evenly, or 0. The first lock guards the exit if it can.

    It must leave room before it for its own key and those of the doors `chosen` so far, so that
    keys never run out of room, in whatever order the doors are met.
    """
    parent, zone, off_route, holds_key, seals = tree
    room = new_ints(len(zone))  # This counts the places for keys in a branch, within its own zone.
    for node in range(len(zone) - 1, 0, -1):
        room[node] += holds_key[node]
        room[parent[node]] += 0 if zone[node] == node else room[node]
    best, best_score = 0, 0
    for door in range(len(zone)):
        if seals[door]:
            before = room[zone[door]] - room[door]
            guards_exit = chosen == 0 and off_route[door] == 0
            score = min(before, room[door] + 1) + (len(zone) if guards_exit else 0)
            if before > chosen and score > best_score:
                best, best_score = door, score
    return best


@inner
def _take_hiding_place(tree: _Tree, turns: Ints) -> int:
    """A key goes into the zone that was opened last, as far from the main route as it can."""
    zone, off_route, holds_key = tree.zone, tree.off_route, tree.holds_key
    best, best_score = 0, len(zone)
    for node in range(len(zone)):
        score = turns[zone[node]] * len(zone) + off_route[node]
        if (score >= best_score) & holds_key[node]:
            best, best_score = node, score
    holds_key[best] = False
    return best
