"""Locked doors and their keys.

A door can be locked if it is the only way to what lies behind it. In the tree of shortest walks
from the start, all that lies behind such a door is the door's own branch.
"""

from collections.abc import Iterator

import numpy as np

from dunlab.core.connectivity import solid_sets, would_cut
from dunlab.core.errors import Shortfall
from dunlab.core.grid import NO_LIMIT, Bytes, Ints, Mask, new_ints, spread, step_back, unwalked
from dunlab.core.jit import inner, kernel, subroutine, wide
from dunlab.model.draft import NOWHERE, Draft
from dunlab.model.level import Level, piece_planes
from dunlab.model.settings import Aspect
from dunlab.model.stage import Stage
from dunlab.model.story import (
    Frame,
    counted,
    placing,
)
from dunlab.model.tiles import DOOR, FACING, KEY, KIND, LOCK, TORCH
from dunlab.stages.furnish import FurnitureSettings


def _place_locks(draft: Draft, settings: FurnitureSettings) -> None:
    placed, wanted = 0, settings.locks
    if wanted and not settings.furnish:
        draft.warnings[Shortfall.LOCKS] = (
            f"Placed 0 of {wanted} locks: without furniture there are no doors. "
            "Turn on `furnish`, or set `locks` to 0."
        )
        return
    if wanted and draft.exit != NOWHERE:
        placed = _place(draft.walkable, draft.stride, draft.route, draft.pieces, wanted)
    if placed < wanted:
        draft.warnings[Shortfall.LOCKS] = (
            f"Placed {placed} of {wanted} locks: no other door seals off part of the level and "
            "leaves room for its key. Lower `locks`, raise `door_rate` or lower `door_spacing`."
        )


@inner
def _can_hold_key(pieces: Bytes, cell: int) -> bool:
    # A key may take a torch's tile, so that the torch rate does not move keys.
    return bool((pieces[KIND, cell] == 0) | (pieces[KIND, cell] == TORCH))


@kernel
def _place(walkable: Mask, stride: int, route: Ints, pieces: Bytes, wanted: int) -> int:
    size = walkable.size
    steps, order = unwalked(walkable), np.empty(size, np.int32)
    order[0] = route[0]
    order = order[: spread(steps, stride, order, wide(1), wide(NO_LIMIT))]
    sets = solid_sets(walkable, stride)
    parents, seals = new_ints(size, wide(0)), new_ints(size, wide(0))
    for index in range(1, order.size):
        cell = wide(order[index])
        parents[cell] = step_back(steps, stride, cell)
        seals[cell] = pieces[KIND, cell] == DOOR and would_cut(walkable, sets, stride, cell)

    off_route, queue = unwalked(walkable), np.empty(size, np.int32)
    for index in range(route.size):
        queue[index] = route[index]
    spread(off_route, stride, queue, route.size, wide(NO_LIMIT))

    locked = new_ints(size, wide(0))
    for chosen in range(wanted):
        zones = _zones(order, parents, locked)
        locked[_best_door(order, parents, zones, seals, off_route, pieces, wide(chosen))] = 1
    return _hand_out_keys(order, parents, locked, off_route, pieces)


@subroutine
def _zones(order: Ints, parents: Ints, locked: Ints) -> Ints:
    """For each cell, the last locked door on the way to it, or else the start."""
    zones = new_ints(parents.size, wide(order[0]))
    for index in range(1, order.size):
        cell = order[index]
        zones[cell] = cell if locked[cell] else zones[parents[cell]]
    return zones


@subroutine
def _best_door(
    order: Ints,
    parents: Ints,
    zones: Ints,
    seals: Ints,
    off_route: Ints,
    pieces: Bytes,
    chosen: int,
) -> int:
    """The door that splits its zone most evenly. The first lock guards the exit if it can.

    It must leave room before it for its own key and those of the doors `chosen` so far, so that
    keys never run out of room, in whatever order the doors are met.
    """
    room = new_ints(parents.size, wide(0))
    for index in range(order.size - 1, 0, -1):
        cell = wide(order[index])
        room[cell] += _can_hold_key(pieces, cell)
        if zones[cell] != cell:
            room[parents[cell]] += room[cell]
    best, best_score = NOWHERE, 0
    for index in range(order.size):
        cell = wide(order[index])
        before = room[zones[cell]] - room[cell]
        if seals[cell] and before > chosen:
            score = min(before, room[cell] + 1)
            if chosen == 0 and off_route[cell] == 0:
                score += parents.size
            if score > best_score:
                best, best_score = cell, score
    return best


@subroutine
def _hand_out_keys(order: Ints, parents: Ints, locked: Ints, off_route: Ints, pieces: Bytes) -> int:
    """Number the locks by distance, and hide each key where the earlier keys lead.

    A key goes into the zone opened last, as far from the main route as it can.
    """
    zones = _zones(order, parents, locked)
    opened = new_ints(parents.size, wide(0))  # by zone: its turn, counted from 1
    opened[order[0]] = 1
    placed = 0
    for place in range(order.size):
        door = order[place]
        if not locked[door]:
            continue
        best, best_score = NOWHERE, 0
        for index in range(order.size):
            cell = wide(order[index])
            turn = wide(opened[zones[cell]])
            score = turn * parents.size + off_route[cell]
            if turn and score >= best_score and _can_hold_key(pieces, cell):
                best, best_score = cell, score
        placed += 1
        pieces[KIND, best], pieces[FACING, best] = KEY, 0
        pieces[LOCK, best] = pieces[LOCK, door] = placed
        opened[door] = placed + 1
    return placed


def _story(level: Level, settings: FurnitureSettings) -> Iterator[Frame]:
    locks = piece_planes(level)[LOCK]
    if locks.any():
        doors = counted(int(locks.max()), "locked door")
        caption = f"{doors}. A key can always be reached before its door."
        yield placing("Furniture", caption, locks > 0)


LOCKS = Stage("place_locks", Aspect.FURNITURE, _place_locks, story=_story)
