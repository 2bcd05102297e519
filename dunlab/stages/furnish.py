"""Furniture, chosen by each tile's solid sides.

Every tile has a roll of its own for every kind, so raising a rate adds pieces of that kind and
leaves the others where they were. Blocking pieces keep off the main route, so furniture never
changes its length.
"""

from typing import Any

import numpy as np

from dunlab import rng
from dunlab.cuts import fill_unless_cut, solid_sets
from dunlab.draft import Draft
from dunlab.grid import (
    ALCOVE,
    CLASS_OF_SIDES,
    CORNER,
    CORRIDOR,
    WALL_SIDE,
    Bytes,
    Ints,
    Mask,
    forget,
    neighbours,
    new_ints,
    spread_from,
    unwalked,
)
from dunlab.jit import kernel, subroutine
from dunlab.params import Group, Params, param, share
from dunlab.rng import roll
from dunlab.tiles import (
    ALCOVE_KINDS,
    CHEST,
    CRATE,
    DOOR,
    FACING,
    KIND,
    LOOK,
    LOOK_COUNTS,
    MOST_LOCKS,
    POOL,
    SPAWNER,
    TORCH,
    Kind,
)

_ALCOVE_PIECES = len(ALCOVE_KINDS)
_DOOR_LOOKS, _POOL_LOOKS = LOOK_COUNTS[Kind.DOOR], LOOK_COUNTS[Kind.POOL]
_VARIANT = 0  # The topic of the roll for a piece's look; a kind's code is the topic for its rate.
_FIRST_SIDE = np.array([max((sides & -sides).bit_length() - 1, 0) for sides in range(16)], np.uint8)


def furnish_param(default: bool) -> Any:
    return param(default, "Furnish", "Off leaves only the start and the exit.", Group.FURNITURE)


def _rate(default: float, label: str, help: str) -> Any:
    return share(default, label, help, Group.FURNITURE, needs=("furnish", True))


def _count(default: int, label: str, help: str, most: int) -> Any:
    return param(default, label, help, Group.FURNITURE, low=0, high=most, needs=("furnish", True))


class FurnitureSettings(Params):
    furnish: bool = furnish_param(True)
    alcove_rate: float = _rate(
        1.0, "Alcove pieces", "Chance of a chest, gargoyle, cage, manacles or barrel in a dead end."
    )
    door_rate: float = _rate(1.0, "Doors", "Chance of a door on a one-wide corridor tile.")
    door_spacing: int = _count(6, "Door spacing", "The fewest steps between two doors.", 30)
    pool_rate: float = _rate(0.04, "Pools", "Chance of a pool in a corner.")
    spawner_rate: float = _rate(
        0.04, "Monster spawners", "Chance of a spawner on a tile with one solid side or none."
    )
    monsters_per_spawner: int = _count(
        1, "Monsters per spawner", "They stand within three steps of it.", 8
    )
    safe_distance: int = _count(
        5, "Safe distance", "No spawner or monster is within this many steps of the start.", 100
    )
    torch_rate: float = _rate(0.49, "Torches", "Chance of a torch on a tile with one solid side.")
    crate_rate: float = _rate(
        0.02, "Crates", "Chance of a crate on a tile with one solid side or none."
    )
    locks: int = _count(
        0, "Locked doors", "Doors that seal off part of the level, each with a key.", MOST_LOCKS
    )


def place_furniture(draft: Draft, settings: FurnitureSettings, seed: int) -> Mask:
    """Furnish the start's region, and return the cells that can still be walked on."""
    limit = rng.threshold
    walkable, left_out = _furnish(
        *(draft.floor, draft.stride, draft.sides, draft.steps, draft.route, draft.pieces, seed),
        *(limit(settings.alcove_rate), limit(settings.door_rate), limit(settings.pool_rate)),
        *(limit(settings.spawner_rate), limit(settings.torch_rate), limit(settings.crate_rate)),
        *(settings.door_spacing, settings.safe_distance),
    )
    draft.left_out += left_out
    return walkable


@kernel
def _furnish(
    floor: Mask,
    stride: int,
    sides: Bytes,
    steps: Ints,
    route: Ints,
    pieces: Bytes,
    seed: int,
    alcove_limit: int,
    door_limit: int,
    pool_limit: int,
    spawner_limit: int,
    torch_limit: int,
    crate_limit: int,
    door_spacing: int,
    safe_distance: int,
) -> tuple[Mask, int]:
    kinds = pieces[KIND]
    cells = np.empty(floor.size, np.int32)
    count = 0
    for cell in range(floor.size):
        cells[np.uint32(count)] = cell
        count += 1 if (steps[cell] > 0) & (kinds[cell] == 0) else 0

    # What each tile asks for. Selects, not branches: the rolls are unpredictable by design.
    wishes = np.empty(count, np.int32)
    wishing = 0
    for index in range(count):
        cell = np.int64(np.uint32(cells[index]))
        place = CLASS_OF_SIDES[sides[cell]]
        roomy = place <= WALL_SIDE
        first, limit = SPAWNER, spawner_limit if steps[cell] > safe_distance else 0
        first, limit = (POOL, pool_limit) if place == CORNER else (first, limit)
        first, limit = (DOOR, door_limit) if place == CORRIDOR else (first, limit)
        first, limit = (CHEST, alcove_limit) if place == ALCOVE else (first, limit)
        wants_crate = roomy & (roll(seed, np.int64(CRATE), cell) < crate_limit)
        wants_torch = (place == WALL_SIDE) & (roll(seed, np.int64(TORCH), cell) < torch_limit)
        kind = CRATE if wants_crate else 0
        kind = TORCH if wants_torch else kind
        kind = first if roll(seed, first, cell) < limit else kind
        cells[np.uint32(wishing)], wishes[np.uint32(wishing)] = cell, kind
        wishing += 1 if kind else 0

    for index in range(wishing):
        _put(pieces, np.int64(cells[index]), np.int64(wishes[index]), sides, seed)
    cells, wishes = cells[:wishing], wishes[:wishing]
    _thin_doors(floor, stride, pieces, cells, wishes, door_spacing)
    return _settle_blockers(floor, stride, route, pieces, cells, wishes)


@subroutine
def _put(pieces: Bytes, cell: int, kind: int, sides: Bytes, seed: int) -> None:
    variant = roll(seed, np.int64(_VARIANT), cell)
    facing = look = 0
    if kind == TORCH:
        facing = _FIRST_SIDE[sides[cell]]
    elif kind == CHEST:
        kind, facing = CHEST + variant % _ALCOVE_PIECES, _FIRST_SIDE[15 - sides[cell]]
    elif kind == DOOR:
        facing, look = _FIRST_SIDE[15 - sides[cell]], variant % _DOOR_LOOKS
    elif kind == POOL:
        facing, look = variant % 4, variant // 4 % _POOL_LOOKS
    elif kind == CRATE:
        facing = variant % 4
    pieces[KIND, cell], pieces[FACING, cell], pieces[LOOK, cell] = kind, facing, look


@subroutine
def _clear(pieces: Bytes, cell: int) -> None:
    pieces[KIND, cell] = pieces[FACING, cell] = pieces[LOOK, cell] = 0


@subroutine
def _thin_doors(
    floor: Mask, stride: int, pieces: Bytes, cells: Ints, wishes: Ints, spacing: int
) -> None:
    """In row order, each door that stays removes the others that are too near it."""
    steps, queue = unwalked(floor), np.empty(floor.size, np.int32)
    for index in range(cells.size):
        if wishes[index] == DOOR and pieces[KIND, cells[index]] == DOOR:
            reached = spread_from(steps, stride, queue, np.int64(cells[index]), spacing - 1)
            for near in range(1, reached):
                if pieces[KIND, queue[near]] == DOOR:
                    _clear(pieces, np.int64(queue[near]))
            forget(steps, queue, reached)


@subroutine
def _settle_blockers(
    floor: Mask, stride: int, route: Ints, pieces: Bytes, cells: Ints, wishes: Ints
) -> tuple[Mask, int]:
    """Leave out each blocking piece that would shut off floor, another piece or the route."""
    walkable = np.zeros(floor.size, np.bool_)
    for cell in range(floor.size):
        walkable[cell] = floor[cell]
    sets = solid_sets(walkable, stride)
    on_route = new_ints(floor.size, np.int64(0))
    for index in range(route.size):
        on_route[route[index]] = 1
    left_out = 0
    # A kind at a time, so that more crates never cost a pool its place.
    for kind in (CHEST, POOL, CRATE):
        for index in range(cells.size):
            cell = np.int64(cells[index])
            if wishes[index] == kind and (
                on_route[cell]
                or _is_last_way_to_a_piece(floor, walkable, stride, cell)
                or not fill_unless_cut(walkable, sets, stride, cell)
            ):
                _clear(pieces, cell)
                left_out += 1
    return walkable, left_out


@subroutine
def _is_last_way_to_a_piece(floor: Mask, walkable: Mask, stride: int, cell: int) -> bool:
    for piece in neighbours(cell, stride):
        if floor[piece] and not walkable[piece]:
            ways = 0
            for beside in neighbours(piece, stride):
                ways += 1 if walkable[beside] else 0
            if ways == 1:
                return True
    return False
