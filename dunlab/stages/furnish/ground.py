"""The floor that is being furnished, and how one piece is stood on it."""

from typing import NamedTuple

from dunlab.core.connectivity import fill_unless_cut
from dunlab.core.grid import Bytes, Ints, Mask, neighbours
from dunlab.core.jit import inner
from dunlab.core.rng import roll
from dunlab.model.pieces import Faces
from dunlab.model.tiles import FACES, FACING, FACINGS, KIND, LOOK, LOOKS

VARIANT = 0  # The topic of the roll for a piece's look. Each kind's code is a topic too.
_ANY_WAY = int(Faces.ANY_WAY)


class Ground(NamedTuple):
    """Framed grids. Furnishing changes `walkable` and `pieces`.

    Kernels unpack it at once. Handing it on would count references to every array, each time.
    """

    floor: Mask
    walkable: Mask
    sides: Bytes
    steps: Ints  # from the start, over bare floor
    pieces: Bytes
    stride: int
    seed: int


@inner
def put(pieces: Bytes, cell: int, kind: int, sides: int, seed: int) -> None:
    """Stand a piece on a cell with those solid sides, facing as the table says."""
    variant = roll(seed, VARIANT, cell)
    high, low = variant >> 16, variant & 0xFFFF
    pieces[KIND, cell] = kind
    pieces[FACING, cell] = low >> 14 if FACES[kind] == _ANY_WAY else FACINGS[FACES[kind], sides]
    pieces[LOOK, cell] = high * int(LOOKS[kind]) >> 16


@inner
def try_to_block(floor: Mask, walkable: Mask, solids: Ints, stride: int, cell: int) -> bool:
    """Make a cell unwalkable, unless that shuts off floor or a piece. `solids` are `solid_sets`.

    # # # # #
    # x ? . .      Blocking ? cuts off no floor, but then nobody could touch the upper crate.
    # x . . .
    """
    for piece in neighbours(cell, stride):
        if floor[piece] and not walkable[piece]:
            ways = 0
            for beside in neighbours(piece, stride):
                ways += walkable[beside]
            if ways == 1:
                return False
    return fill_unless_cut(walkable, solids, stride, cell)
