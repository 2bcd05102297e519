"""The floor that is being furnished, and how one piece is stood on it."""

from typing import NamedTuple

from dunlab.core.arrays import Bytes, Ints, Mask
from dunlab.core.bodies import leaves_no_narrow_gap
from dunlab.core.connectivity import fill_unless_cut
from dunlab.core.grid import neighbours
from dunlab.core.jit import inner
from dunlab.core.rng import Seed64, roll
from dunlab.model.pieces import Faces
from dunlab.model.tiles import FACES, LOOKS, Pieces, facing_for

VARIANT = 0  # This is the topic of the roll for a piece's look. Each kind's code is a topic too.
_ANY_WAY = int(Faces.ANY_WAY)


class Interior(NamedTuple):
    """Its grids are framed. Furnishing changes `walkable`, `reach` and `pieces`."""

    floor: Mask
    walkable: Mask
    sides: Bytes  # each tile's solid sides
    steps: Ints  # from the start, before any furniture
    pieces: Pieces
    way: Ints  # the cells that the player must be able to walk, in any order
    stride: int
    start: int
    exit: int  # It is nowhere if it cannot be reached.
    seed: Seed64
    body: int  # the side of the player's square
    reach: Mask  # the tiles that the player can cover


@inner
def put(pieces: Pieces, cell: int, kind: int, sides: int, seed: Seed64) -> None:
    """Stand a piece on a cell with those solid sides, facing as the table of pieces says."""
    variant = roll(seed, VARIANT, cell)
    high, low = variant // 2**16, variant % 2**16
    pieces.kinds[cell] = kind
    pieces.facings[cell] = low >> 14 if FACES[kind] == _ANY_WAY else facing_for(FACES[kind], sides)
    pieces.looks[cell] = high * LOOKS[kind] >> 16


@inner
def try_to_block(interior: Interior, walkable: Mask, solids: Ints, cell: int) -> bool:
    """Make a cell unwalkable, unless that shuts off floor or a piece. `solids` are `solid_sets`.

    # # # # #
    # x ? . .      Blocking ? cuts off no floor, but then nobody could touch the upper crate.
    # x . . .
    """
    floor, reach, stride, body = interior.floor, interior.reach, interior.stride, interior.body
    can_be_touched = False
    for near in neighbours(cell, stride):
        can_be_touched |= reach[near]
        if floor[near] and not walkable[near]:
            ways = 0
            for other in neighbours(near, stride):
                ways += walkable[other] & reach[other]
            if ways == 1:
                return False
    if body > 1 and not (can_be_touched and leaves_no_narrow_gap(reach, stride, body, cell)):
        return False
    if not fill_unless_cut(walkable, solids, stride, cell):
        return False
    reach[cell] = False
    return True
