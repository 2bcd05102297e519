"""Lets both ways of furnishing, which know only doorways of one tile, serve a wide body.

An *opening* is a line of floor from wall to wall, exactly as wide as the body, that the body can
pass through. While furniture is placed, one of its tiles is free and the rest, its *jambs*, count
as rock. That joins and parts nothing. A door on the free tile is then spread over the jambs:

    . . . . .      . . . . .      . . . . .
    # . . . #      # j + j #      # + + + #
    . . . . .      . . . . .      . . . . .
"""

from dunlab.core.arrays import Bytes, Mask, cells_where, new_mask
from dunlab.core.grid import ALCOVE, CLASS_OF_SIDES, CORRIDOR, neighbours
from dunlab.core.jit import kernel
from dunlab.model.tiles import DOOR, SECRET_DOOR, Pieces, set_piece


@kernel
def find_jambs(floor: Mask, places: Mask, taken: Mask, stride: int, body: int) -> Mask:
    """`places` are the body's. An opening with a tile that is `taken` is left as it is."""
    jambs = new_mask(len(floor))
    for first in cells_where(places):
        for turn in range(2):
            along, across = 1 if turn else stride, stride if turn else 1
            is_opening = not (floor[first - across] or floor[first + body * across])
            is_opening = (
                is_opening and places[max(first - body * along, 0)] and places[first + along]
            )
            for tile in range(body):
                is_opening = is_opening and not taken[first + tile * across]
            for tile in range(body if is_opening else 0):
                jambs[first + tile * across] = tile != (body - 1) // 2
    return jambs


@kernel
def alcoves(sides: Bytes) -> Mask:
    found = new_mask(len(sides))
    for cell in range(len(sides)):
        found[cell] = CLASS_OF_SIDES[sides[cell]] == ALCOVE
    return found


@kernel
def make_passages(sides: Bytes, narrowed_sides: Bytes) -> None:
    """Only an opening's free tile takes jambs for walls, or torches would hang on them."""
    for cell in range(len(sides)):
        if CLASS_OF_SIDES[narrowed_sides[cell]] == CORRIDOR:
            sides[cell] = narrowed_sides[cell]


@kernel
def spread_doors(pieces: Pieces, furniture: Bytes, jambs: Mask, stride: int) -> None:
    """`furniture` has the kinds that furnishing chose, and so no drawn door."""
    kinds, facings, looks, locks = pieces
    for jamb in cells_where(jambs):
        for door in neighbours(jamb, stride):
            if furniture[door] in (DOOR, SECRET_DOOR):
                set_piece(pieces, jamb, kinds[door], facings[door], looks[door], locks[door])


@kernel
def join_leaves(sides: Bytes, kinds: Bytes, stride: int) -> None:
    """Let each tile of a drawn door take the next for a wall, so that all face along the way."""
    for cell in range(len(kinds)):
        if kinds[cell] in (DOOR, SECRET_DOOR):
            around = neighbours(cell, stride)
            for direction in range(4):
                sides[cell] |= (kinds[around[direction]] == kinds[cell]) << direction
