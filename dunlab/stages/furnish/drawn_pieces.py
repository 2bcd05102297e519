"""Stands the drawn pieces, and keeps furniture out of their way.

Where some tiles must be left alone, as also by a lake or for a wide body, furnishing works on a
blank copy of the pieces in which those tiles are reserved. Its work is then merged in.
"""

from dunlab.core.arrays import (
    Bytes,
    Ints,
    Mask,
    cells_where,
    count_true,
    ints_of,
    mask_of,
    new_mask,
    paint,
)
from dunlab.core.errors import Shortfall
from dunlab.core.grid import EAST, NORTH, NOWHERE, SOUTH, WEST, beside, solid_sides
from dunlab.core.jit import kernel
from dunlab.core.rng import FOR_FURNITURE, derive
from dunlab.core.subset import python_only
from dunlab.core.walks import distances, within_steps
from dunlab.model.draft import Draft, roomy_ground
from dunlab.model.surfaces import BRIDGE, deep_cells
from dunlab.model.tiles import (
    DOOR,
    FACES,
    KEY,
    MOST_LOCKS,
    ONE_WAY_DOOR,
    START,
    Pieces,
    door_cells,
    facing_for,
    new_pieces,
    set_piece,
)
from dunlab.model.ways import (
    gates_in,
    locks_on,
    needs_ways_between_gates,
    solution_walks,
    ways_between_gates,
)
from dunlab.stages.drawing.keys import adopt_locks, hide_keys, warn_of_gates
from dunlab.stages.furnish.amounts import free_lock_numbers, warn_of_locks
from dunlab.stages.furnish.interior import Interior
from dunlab.stages.furnish.settings import FurnitureSettings
from dunlab.stages.furnish.tags import DOOR_REACH
from dunlab.stages.furnish.wide_body import join_leaves, narrow, spread_doors

_EAST_WEST, _NORTH_SOUTH = 1 << SOUTH | 1 << NORTH, 1 << WEST | 1 << EAST  # as solid sides
_RESERVED = START  # To furnishing, a tile that it must leave alone looks like the start.


def stand_drawn_pieces(draft: Draft) -> None:
    drawn, sides = draft.drawn, solid_sides(draft.floor, draft.stride)
    if draft.body_size > 1:
        join_leaves(sides, drawn.kinds, draft.stride)
    _stand(draft.pieces, drawn.kinds, drawn.facings, drawn.locks, sides)
    draft.has_one_way_doors = drawn.has_gates and count_true(drawn.kinds == ONE_WAY_DOOR) > 0


@kernel
def _stand(pieces: Pieces, kinds: Bytes, facings: Bytes, locks: Bytes, sides: Bytes) -> None:
    for cell in range(len(kinds)):
        if kinds[cell]:
            facing = facing_for(FACES[kinds[cell]], sides[cell])
            if kinds[cell] == ONE_WAY_DOOR:
                facing = facings[cell]
            set_piece(pieces, cell, kinds[cell], facing, 0, locks[cell])


def free_interior(draft: Draft) -> Interior:
    """The floor that furnishing may use. Drawn floor, shores and bridges are kept from it."""
    drawn, stride = draft.drawn, draft.stride
    pieces, way, steps = draft.pieces, draft.route, draft.steps
    sides = solid_sides(draft.floor, stride)
    if draft.has_one_way_doors:
        steps = distances(draft.walkable, stride, draft.start)  # Furnishing walks both ways.
    if _has_reserves(draft):
        pieces = new_pieces(draft.size)
        taken = drawn.floor | (draft.pieces.kinds > 0) | beside(drawn.blocked, stride)
        if draft.has_surfaces:
            taken |= beside(deep_cells(draft.surface), stride) | (draft.surface == BRIDGE)
        if drawn.has_gates:
            # A lock of ours just before a drawn one would guard nothing more.
            gates = gates_in(draft.pieces.kinds, draft.pieces.locks)
            taken |= within_steps(draft.floor, stride, gates, DOOR_REACH)
        if draft.body_size == 1 and needs_ways_between_gates(draft):
            # Nothing that blocks is put in a straight passage, so doors may still stand there.
            taken |= ways_between_gates(draft) & (sides != _EAST_WEST) & (sides != _NORTH_SOUTH)
        paint(pieces.kinds, taken, _RESERVED)
    if drawn.has_gates and len(way):
        errands = solution_walks(draft, draft.walkable, draft.pieces.kinds == KEY)
        way = cells_where(errands & (draft.steps > 0) | mask_of(way, draft.size))
    walkable, reach, body = draft.walkable, roomy_ground(draft), draft.body_size
    if body > 1:
        taken = pieces.kinds > 0
        jambs = narrow(draft.floor, reach, taken, sides, stride, body)
        paint(pieces.kinds, taken, _RESERVED)
        walkable, on_way = walkable & ~jambs, mask_of(way, draft.size)
        way = cells_where(on_way | beside(on_way & jambs, stride) & walkable)
    return Interior(
        walkable.copy(),
        walkable,
        sides,
        steps,
        pieces,
        way,
        stride,
        draft.start,
        draft.exit if len(way) else NOWHERE,
        derive(draft.seed, FOR_FURNITURE),
        body,
        reach,
    )


def _has_reserves(draft: Draft) -> bool:
    """Whether furnishing must leave some tiles alone, and so works on pieces of its own."""
    return not draft.drawn.is_empty or draft.has_surfaces or draft.body_size > 1


def keep_furniture(draft: Draft, interior: Interior, settings: FurnitureSettings) -> None:
    """Add the furniture to the drawn pieces, but for plain doors that would crowd a drawn door."""
    drawn = draft.drawn
    if _has_reserves(draft):
        spacing = settings.door_spacing - 1 if settings.furnishing == "tiles" else DOOR_REACH
        crowded = door_cells(drawn.kinds)
        if not drawn.is_empty:
            crowded = within_steps(draft.floor, draft.stride, crowded, spacing)
        _merge(draft.pieces, interior.pieces, crowded, ints_of(free_lock_numbers(draft)))
    if draft.body_size > 1:
        jambs = draft.walkable & ~interior.floor
        spread_doors(draft.pieces, interior.pieces.kinds, jambs, draft.stride)
        draft.walkable = interior.walkable | jambs


@kernel
def _merge(pieces: Pieces, furniture: Pieces, crowded: Mask, lock_numbers: Ints) -> None:
    kinds, facings, looks, locks = furniture
    is_new = new_mask(len(kinds))
    for cell in range(len(kinds)):
        is_new[cell] = kinds[cell] > _RESERVED
    for cell in cells_where(is_new):
        if not (crowded[cell] and kinds[cell] == DOOR and not locks[cell]):
            lock = lock_numbers[locks[cell] - 1] if locks[cell] else 0
            set_piece(pieces, cell, kinds[cell], facings[cell], looks[cell], lock)


def settle_drawn_locks(draft: Draft, settings: FurnitureSettings) -> None:
    """Furniture may have shut a key away, or brought a lock that a spare drawn key can open."""
    if draft.drawn.has_gates:
        hide_keys(draft)
        adopt_locks(draft)
        warn_of_gates(draft)
        _warn_of_lock_numbers(draft, settings.locks)


@python_only
def _warn_of_lock_numbers(draft: Draft, wanted: int) -> None:
    if Shortfall.LOCKS not in draft.warnings and not draft.carving.is_planned:
        placed = locks_on(draft.pieces.kinds, draft.pieces.locks, DOOR).bit_count()
        reason = (
            f"a level has {MOST_LOCKS} lock numbers, and a key that is drawn without its door uses "
            "one up. Draw that key's door, erase the key, or lower `locks`."
        )
        warn_of_locks(draft, placed, wanted, reason)
