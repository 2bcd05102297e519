"""Furniture, chosen by each tile's solid sides.

Every tile has a roll of its own for every kind, so raising a rate keeps the pieces of that kind
and adds more. Blocking pieces keep off the main route, so furniture never
changes its length.
"""

from collections.abc import Iterator
from itertools import compress, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dunlab.core import rng
from dunlab.core.connectivity import fill_unless_cut, solid_sets
from dunlab.core.grid import (
    CLASS_OF_SIDES,
    WALL_SIDE,
    Bytes,
    Ints,
    Mask,
    forget,
    neighbours,
    spread_from,
    unwalked,
)
from dunlab.core.jit import inner, kernel, subroutine, wide
from dunlab.core.rng import roll
from dunlab.model.draft import Draft
from dunlab.model.level import Level, piece_planes
from dunlab.model.settings import Aspect, Section, Settings, param, share
from dunlab.model.stage import Stage
from dunlab.model.story import (
    Frame,
    counted,
    placing,
)
from dunlab.model.tiles import (
    ALCOVE_KINDS,
    CHEST,
    CODES,
    CRATE,
    DOOR,
    FACING,
    KIND,
    LOCK,
    LOOK,
    LOOK_COUNTS,
    MOST_LOCKS,
    POOL,
    SPAWNER,
    TORCH,
    Facing,
    Kind,
)

_VARIANT = 0  # The topic of the roll for a piece's look; a kind's code is the topic for its rate.
_CELL_BITS = 24  # enough for the largest map

# Tables stand in for branches, which the rolls would make unpredictable.
# By class of tile, the kinds that may claim it, in order. CHEST stands for any alcove piece.
_CLAIMS = [(SPAWNER, 0, CRATE), (SPAWNER, TORCH, CRATE), (POOL, 0, 0), (DOOR, 0, 0), (CHEST, 0, 0)]
_FIRST_CLAIM = np.array([claims[0] for claims in _CLAIMS])
_WISHES = np.array(  # [class, the three rolls as bits]
    [
        [next(filter(None, compress(claims, won)), 0) for won in product((0, 1), repeat=3)]
        for claims in _CLAIMS
    ]
)
_FIRST_SIDE = [max((sides & -sides).bit_length() - 1, 0) for sides in range(16)]
_FACINGS = np.zeros((len(Kind) + 1, 16), np.uint8)  # [kind, solid sides]
_FACINGS[TORCH], _FACINGS[[CHEST, DOOR]] = _FIRST_SIDE, _FIRST_SIDE[::-1]
_VARIETY = np.ones((len(Kind) + 1, 3), np.int64)  # [kind]: how many kinds, facings and looks
_VARIETY[CHEST, KIND], _VARIETY[[POOL, CRATE], FACING] = len(ALCOVE_KINDS), len(Facing)
_VARIETY[1:, LOOK] = list(LOOK_COUNTS.values())


def _rate(default: float, label: str, help: str) -> Any:
    return share(default, label, help, Section.FURNITURE, needs=("furnish", True))


def _count(default: int, label: str, help: str, most: int) -> Any:
    return param(default, label, help, Section.FURNITURE, low=0, high=most, needs=("furnish", True))


class FurnitureSettings(Settings):
    furnish: bool = param(
        True, "Furnish", "Off leaves only the start and the exit.", Section.FURNITURE
    )
    alcove_rate: float = _rate(
        1.0, "Alcove pieces", "Chance of a chest, gargoyle, cage, manacles or barrel in a dead end."
    )
    door_rate: float = _rate(
        1.0, "Doors", "Chance of a door at each place for one in a one-wide corridor."
    )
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


Limits = tuple[tuple[int, ...], int, int, int, int, int]


def furniture_limits(settings: FurnitureSettings) -> Limits:
    """The settings as the last arguments of `furnish`."""
    limit = rng.threshold
    roomy = limit(settings.spawner_rate)
    return (
        (roomy, roomy, limit(settings.pool_rate), limit(1), limit(settings.alcove_rate)),
        *(limit(settings.door_rate), limit(settings.torch_rate), limit(settings.crate_rate)),
        *(settings.door_spacing, settings.safe_distance),
    )


def furniture_seed(draft: Draft) -> int:
    return rng.derive(draft.seed, rng.Purpose.FURNITURE)


def _place_furniture(draft: Draft, settings: FurnitureSettings) -> None:
    """Furnish the start's region."""
    if settings.furnish:
        seed = furniture_seed(draft)
        draft.walkable, draft.left_out = furnish(
            *(draft.floor, draft.stride, draft.sides, draft.steps, draft.route, draft.pieces, seed),
            *furniture_limits(settings),
        )


@kernel
def furnish(
    floor: Mask,
    stride: int,
    sides: Bytes,
    steps: Ints,
    route: Ints,
    pieces: Bytes,
    seed: int,
    first_limits: tuple[int, ...],
    door_limit: int,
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

    wishes, limits = np.empty(count, np.int32), np.empty(_FIRST_CLAIM.size, np.int64)
    for place in range(limits.size):
        limits[place] = first_limits[place]
    wishing = 0
    for index in range(count):
        cell = wide(np.uint32(cells[index]))
        place = CLASS_OF_SIDES[sides[cell]]
        is_safe = (place <= WALL_SIDE) & (steps[cell] <= safe_distance)
        first = (roll(seed, _FIRST_CLAIM[place], cell) < limits[place]) > is_safe
        torch = roll(seed, wide(TORCH), cell) < torch_limit
        crate = roll(seed, wide(CRATE), cell) < crate_limit
        kind = _WISHES[place, 4 * first + 2 * torch + crate]
        cells[np.uint32(wishing)], wishes[np.uint32(wishing)] = cell, kind
        wishing += 1 if kind else 0

    walkable = np.zeros(floor.size, np.bool_)
    for cell in range(floor.size):
        walkable[cell] = floor[cell]
    turns = np.empty(wishing, np.int64)
    doors = blockers = 0
    for index in range(wishing):
        cell, kind = wide(np.uint32(cells[index])), wide(np.uint32(wishes[index]))
        _put(pieces, cell, kind, sides, seed)
        walkable[cell] = kind != CHEST  # A dead end is in nobody's way.
        cells[doors] = cell
        doors += 1 if kind == DOOR else 0
        # Pools go before crates, and low rolls first, so that a piece which a higher rate adds
        # never costs one of its own kind its place.
        turns[blockers] = (kind << 32 | roll(seed, kind, cell)) << _CELL_BITS | cell
        blockers += 1 if (kind == POOL) | (kind == CRATE) else 0
    _thin_doors(floor, stride, pieces, cells, wide(doors), door_spacing, door_limit, seed)
    _sort(turns, wide(blockers))
    return walkable, _settle_blockers(floor, walkable, stride, route, pieces, turns, wide(blockers))


@inner
def _put(pieces: Bytes, cell: int, kind: int, sides: Bytes, seed: int) -> None:
    variant = roll(seed, wide(_VARIANT), cell)
    # The roll's high half picks the kind or the look, and its low half the facing.
    high, low = variant >> 16, variant & 0xFFFF
    pieces[KIND, cell] = kind + (high * _VARIETY[kind, KIND] >> 16)
    pieces[FACING, cell] = _FACINGS[kind, sides[cell]] + (low * _VARIETY[kind, FACING] >> 16)
    pieces[LOOK, cell] = high * _VARIETY[kind, LOOK] >> 16


@inner
def _clear(pieces: Bytes, cell: int) -> None:
    pieces[KIND, cell] = pieces[FACING, cell] = pieces[LOOK, cell] = 0


@subroutine
def _thin_doors(
    floor: Mask,
    stride: int,
    pieces: Bytes,
    cells: Ints,
    count: int,
    spacing: int,
    limit: int,
    seed: int,
) -> None:
    """In row order, each door removes the others that are too near it, and then rolls to stay.

    Rolling first would barely thin a long corridor, and would shift the doors that remain.
    """
    steps, queue = unwalked(floor), np.empty(floor.size, np.int32)
    for index in range(count):
        door = wide(cells[index])
        if pieces[KIND, door] == DOOR:
            reached = spread_from(steps, stride, queue, door, spacing - 1)
            stays = roll(seed, wide(DOOR), door) < limit
            for near in range(1 if stays else 0, reached):
                if pieces[KIND, queue[near]] == DOOR:
                    _clear(pieces, wide(queue[near]))
            forget(steps, queue, reached)


@inner
def _sort(values: NDArray[np.int64], count: int) -> None:
    """Shell sort of the first `count` values. Numba's own sort takes seconds to compile."""
    gap = count
    while gap > 1:
        gap = gap // 3 + 1
        for index in range(gap, count):
            value, place = values[index], index
            while place >= gap and values[place - gap] > value:
                values[place] = values[place - gap]
                place -= gap
            values[place] = value


@subroutine
def _settle_blockers(
    floor: Mask,
    walkable: Mask,
    stride: int,
    route: Ints,
    pieces: Bytes,
    turns: NDArray[np.int64],
    count: int,
) -> int:
    """Leave out each blocking piece that would shut off floor, another piece or the route."""
    on_route = np.zeros(floor.size, np.bool_)
    for index in range(route.size):
        on_route[route[index]] = True
    sets = solid_sets(walkable, stride)
    left_out = 0
    for index in range(count):
        cell = wide(turns[index]) & ((1 << _CELL_BITS) - 1)
        if (
            on_route[cell]
            or _is_last_way_to_a_piece(floor, walkable, stride, cell)
            or not fill_unless_cut(walkable, sets, stride, cell)
        ):
            _clear(pieces, cell)
            left_out += 1
    return left_out


@inner
def _is_last_way_to_a_piece(floor: Mask, walkable: Mask, stride: int, cell: int) -> bool:
    for piece in neighbours(cell, stride):
        if floor[piece] and not walkable[piece]:
            ways = 0
            for beside in neighbours(piece, stride):
                ways += 1 if walkable[beside] else 0
            if ways == 1:
                return True
    return False


# The kinds that appear together, what to call one of them, and where they go.
_TOLD = (
    (ALCOVE_KINDS, "alcove piece", "in dead ends, facing out"),
    ((Kind.DOOR,), "door", "in one-wide corridors"),
    ((Kind.POOL,), "pool", "in corners"),
    ((Kind.CRATE,), "crate", "on open floor, out of the way"),
    ((Kind.SPAWNER,), "spawner", "at a safe distance from the start"),
)


def _story(level: Level, settings: FurnitureSettings) -> Iterator[Frame]:
    planes = piece_planes(level)
    for kinds, noun, place in _TOLD:
        pieces = np.isin(planes[KIND], [CODES[kind] for kind in kinds]) & (planes[LOCK] == 0)
        if pieces.any():
            yield placing("Furniture", f"{counted(pieces, noun)} {place}.", pieces)


FURNITURE = Stage("place_furniture", Aspect.FURNITURE, _place_furniture, FurnitureSettings, _story)
