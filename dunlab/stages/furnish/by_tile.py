"""Furniture that is chosen by each tile's solid sides.

Every tile has a roll of its own for every kind, so raising a rate keeps the pieces of that kind
and adds more. Blocking pieces keep off the main route, so furniture never changes its length.
"""

import numpy as np

from dunlab.core.arrays import (
    NO_LIMIT,
    Bytes,
    Ints,
    cells_holding,
    cells_where,
    mask_of,
    new_bytes,
    new_longs,
    new_mask,
    scratch,
    stable_order,
)
from dunlab.core.connectivity import solid_sets
from dunlab.core.grid import ALCOVE, CLASS_OF_SIDES, NOWHERE
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import DRAW_RANGE, roll, threshold
from dunlab.core.walks import forget, spread_from, unwalked
from dunlab.model.draft import Draft
from dunlab.model.pieces import PIECES
from dunlab.model.tiles import BLOCKS, CHEST, CODES, CRATE, DOOR, POOL, SPAWNER, TORCH, set_piece
from dunlab.stages.furnish.amounts import locks_wanted, warn_of_locks
from dunlab.stages.furnish.interior import VARIANT, Interior, put, try_to_block
from dunlab.stages.furnish.monsters import gather_monsters
from dunlab.stages.furnish.settings import FurnitureSettings
from dunlab.stages.furnish.tile_locks import lock_doors

# The first of these kinds that wins its roll gets the tile. The chest stands for any alcove piece.
_CLAIMANTS = (CHEST, DOOR, POOL, SPAWNER, TORCH, CRATE)
_IN_ALCOVES = np.array([CODES[kind] for kind, piece in PIECES.items() if ALCOVE in piece.stands])
_STANDS = [PIECES[kind].stands for code in _CLAIMANTS for kind in CODES if CODES[kind] == code]
# For a tile's solid sides, this table has a bit for each claimant that may stand there.
_CLAIMS = np.array(
    [sum(1 << turn for turn, on in enumerate(_STANDS) if each in on) for each in CLASS_OF_SIDES]
)

_ANY = 2 ** len(_CLAIMANTS) - 1
_HARMLESS = _ANY - 2 ** _CLAIMANTS.index(SPAWNER)  # These may stand near the start.

_NO_DOOR_TO_LOCK = (
    "no other door seals off part of the level and leaves room for its key. Lower `locks`, raise "
    "`door_rate` or lower `door_spacing`."
)


def furnish_by_tile(draft: Draft, interior: Interior, settings: FurnitureSettings) -> None:
    # Doors are spaced out before they roll, so every place for one is claimed at first.
    rates = (
        settings.alcove_rate,
        1.0,
        settings.pool_rate,
        settings.spawner_rate,
        settings.torch_rate,
        settings.crate_rate,
    )
    draft.left_out = _fill(
        interior, rates, settings.safe_distance, settings.door_spacing, settings.door_rate
    )

    locks, wanted = 0, locks_wanted(draft, settings)
    if wanted and interior.exit != NOWHERE:
        locks = lock_doors(interior, wanted)
    warn_of_locks(draft, locks, wanted, _NO_DOOR_TO_LOCK)

    exposed, each = interior.steps > settings.safe_distance, settings.monsters_per_spawner
    draft.left_out += gather_monsters(interior, exposed, SPAWNER, each, NO_LIMIT)


@kernel
def _fill(
    interior: Interior, rates: tuple[float, ...], safe: int, door_spacing: int, door_rate: float
) -> int:
    """Place all but the locks and the monsters, and count the pieces that were left out."""
    blockers = _claim_tiles(interior, rates, safe)
    _thin_doors(interior, door_spacing, threshold(door_rate))
    return _settle_blockers(interior, blockers)


@inner
def _claim_tiles(interior: Interior, rates: tuple[float, ...], safe_distance: int) -> Ints:
    """Put down each piece that cannot be in the way. Return the others, as `64 * cell + kind`."""
    steps, sides, pieces, seed = interior.steps, interior.sides, interior.pieces, interior.seed
    kinds, cells, count = pieces.kinds, scratch(len(steps)), 0
    for cell in range(len(steps)):
        cells[count] = cell
        count += (steps[cell] > 0) & (kinds[cell] == 0)
    winners = _winners(interior, cells[:count], rates, safe_distance)
    is_claimed = new_mask(count)
    for index in range(count):
        is_claimed[index] = winners[index] > 0
    blockers, count = scratch(count), 0
    for index in cells_where(is_claimed):
        cell, kind = cells[index], winners[index]
        if kind == CHEST:
            # A piece in a dead end is in nobody's way.
            pick = roll(seed, VARIANT, cell) // 2**16 * len(_IN_ALCOVES) >> 16
            kind = _IN_ALCOVES[pick]
            interior.walkable[cell] = False
            put(pieces, cell, kind, sides[cell], seed)
        elif BLOCKS[kind]:
            blockers[count] = 64 * cell + kind
            count += 1
        else:
            put(pieces, cell, kind, sides[cell], seed)
    return blockers[:count]


@inner
def _winners(interior: Interior, cells: Ints, rates: tuple[float, ...], safe: int) -> Bytes:
    """For each of the cells, the first claimant that wins its roll there, or 0."""
    sides, steps, seed = interior.sides, interior.steps, interior.seed
    claims, winners = new_bytes(len(cells)), new_bytes(len(cells))
    for index in range(len(cells)):
        cell = cells[index]
        claims[index] = _CLAIMS[sides[cell]] & (_ANY if steps[cell] > safe else _HARMLESS)
    # With one claimant at a time, the processor rolls for many cells at once.
    for turn in range(len(_CLAIMANTS)):
        kind, limit = _CLAIMANTS[turn], threshold(rates[turn])
        for index in range(len(cells) if limit else 0):
            cell, winner = cells[index], winners[index]
            wins = claims[index] >> turn & 1 == 1 and winner == 0 and roll(seed, kind, cell) < limit
            winners[index] = kind if wins else winner
    return winners


@inner
def _thin_doors(interior: Interior, spacing: int, limit: int) -> None:
    """In row order, each door removes the others that are too near it, and then rolls to stay.

    Rolling first would barely thin a long corridor, and would shift the doors that remain.
    """
    pieces, steps, queue = interior.pieces, unwalked(interior.floor), scratch(len(interior.floor))
    for door in cells_holding(pieces.kinds, DOOR):
        if pieces.kinds[door] == DOOR:
            reached = spread_from(steps, interior.stride, queue, door, spacing - 1)
            for near in range(1 if roll(interior.seed, DOOR, door) < limit else 0, reached):
                if pieces.kinds[queue[near]] == DOOR:
                    set_piece(pieces, queue[near], 0, 0, 0, 0)
            forget(steps, queue, reached)


@inner
def _settle_blockers(interior: Interior, blockers: Ints) -> int:
    """Put down each blocking piece in turn, and count those that would have been in the way.

    Pools go before crates, and low rolls first, so that a piece which a higher rate adds never
    costs one of its own kind its place.
    """
    walkable, seed = interior.walkable, interior.seed
    turns = new_longs(len(blockers))
    for index in range(len(blockers)):
        kind = blockers[index] & 63
        turns[index] = kind * DRAW_RANGE + roll(seed, kind, blockers[index] >> 6)
    on_way, left_out = mask_of(interior.way, len(walkable)), 0
    solids = solid_sets(walkable, interior.stride)
    for index in stable_order(turns):
        cell = blockers[index] >> 6
        if not on_way[cell] and try_to_block(interior, walkable, solids, cell):
            put(interior.pieces, cell, blockers[index] & 63, interior.sides[cell], seed)
        else:
            left_out += 1
    return left_out
