"""What a level is made of: tiles, and the entities that stand on them."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dunlab.core.arrays import Bytes, Mask, new_bytes
from dunlab.core.jit import inner
from dunlab.model.pieces import MOST_OWN, PIECES, AnyKind, ByKind, Faces, Kind


class Tile(IntEnum):
    VOID = 0
    FLOOR = 1
    WALL = 2
    OBSTACLE = 3


class Facing(StrEnum):
    """In the order of the stream's directions. South is down the screen."""

    SOUTH = "south"
    WEST = "west"
    NORTH = "north"
    EAST = "east"


STEPS = {Facing.SOUTH: (0, 1), Facing.WEST: (-1, 0), Facing.NORTH: (0, -1), Facing.EAST: (1, 0)}
MOST_LOCKS = 5


@dataclass(frozen=True, slots=True)
class Entity:
    """Something on a floor tile. A locked door and its key share a `lock`, counted from 1."""

    kind: AnyKind
    x: int
    y: int
    facing: Facing = Facing.SOUTH
    look: int = 0
    lock: int | None = None

    @property
    def blocks(self) -> bool:
        return PIECES[self.kind].blocks


class Pieces(NamedTuple):
    """The entities of a draft, as four framed grids. Kind 0 is an empty tile."""

    kinds: Bytes
    facings: Bytes
    looks: Bytes
    locks: Bytes


# These are the places of those grids, in `Pieces` and in an array that stacks them.
KIND, FACING, LOOK, LOCK = range(4)
# The code of a designer's piece is odd if it blocks, so the columns below serve every level.
FIRST_OWN = 64
CODE_COUNT = FIRST_OWN + 2 * MOST_OWN
CODES = ByKind(
    {kind: code for code, kind in enumerate(Kind, 1)},
    lambda own: own_code(own.place, own.piece.blocks),
)
START, EXIT, DOOR, KEY, CHEST = list(CODES.values())[:5]
GARGOYLE, CAGE, MANACLES, BARREL, POOL = list(CODES.values())[5:10]
SPAWNER, MONSTER, TORCH, CRATE, SECRET_DOOR, TRAP, ONE_WAY_DOOR = list(CODES.values())[10:17]
DOORS = (DOOR, SECRET_DOOR, ONE_WAY_DOOR)


def own_code(place: int, blocks: bool) -> int:
    return FIRST_OWN + 2 * place + blocks


def new_pieces(size: int) -> Pieces:
    return Pieces(new_bytes(size), new_bytes(size), new_bytes(size), new_bytes(size))


@inner
def set_piece(pieces: Pieces, cell: int, kind: int, facing: int, look: int, lock: int) -> None:
    pieces.kinds[cell], pieces.facings[cell] = kind, facing
    pieces.looks[cell], pieces.locks[cell] = look, lock


def locked_doors(kinds: Bytes, locks: Bytes) -> Mask:
    locked: Mask = (kinds == DOOR) & (locks > 0)
    return locked


def door_cells(kinds: Bytes) -> Mask:
    """Where there is a door of any kind."""
    doors: Mask = (kinds == DOOR) | (kinds == SECRET_DOOR) | (kinds == ONE_WAY_DOOR)
    return doors


def _column(name: str, dtype: type[np.generic], otherwise: int = 0) -> NDArray[Any]:
    column = np.full(CODE_COUNT, otherwise, dtype)
    column[1 : len(PIECES) + 1] = [getattr(piece, name) for piece in PIECES.values()]
    return column


# These columns of the table of pieces are indexed by a kind's code.
BLOCKS, IS_LOOT = _column("blocks", np.bool_), _column("is_loot", np.bool_)
FACES, LOOKS = _column("faces", np.uint8), _column("looks", np.uint8, 1)
BLOCKS[FIRST_OWN + 1 :: 2] = True


def _facing(faces: Faces, sides: int) -> int:
    solid = [side for side in range(4) if sides >> side & 1]
    free = [side for side in range(4) if side not in solid]
    if faces is Faces.WALL:
        return next(iter(solid), 0)
    if faces is Faces.OUT:
        # Out of a corner there are two ways, and north would show only the piece's back.
        away = [side for side in (0, 1, 3, 2) if side in free and side ^ 2 in solid]
        return next(iter(away + free), 0)
    return 0


_FACINGS = np.array([_facing(faces, sides) for faces in Faces for sides in range(16)], np.uint8)


@inner
def facing_for(faces: int, sides: int) -> int:
    """The direction in which a piece that `faces` so stands on a tile with those solid sides."""
    return int(_FACINGS[16 * faces + sides])
