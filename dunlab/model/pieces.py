"""The table of pieces. The stages, the stats, the art and the formats all read it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import TypeVar

from dunlab.core.grid import ALCOVE, CORNER, CORRIDOR, OPEN, WALL_SIDE

MOST_OWN = 64  # kinds of a designer's own
# A one-way door in a text map, facing south, west, north and east, as on a numeric keypad.
ONE_WAY_SIGNS = "2486"
_Cell = TypeVar("_Cell")


class Kind(StrEnum):
    """A kind's place is the topic of its rolls, so new kinds go last."""

    START = "start"
    EXIT = "exit"
    DOOR = "door"
    KEY = "key"
    CHEST = "chest"
    GARGOYLE = "gargoyle"
    CAGE = "cage"
    MANACLES = "manacles"
    BARREL = "barrel"
    POOL = "pool"
    SPAWNER = "spawner"
    MONSTER = "monster"
    TORCH = "torch"
    CRATE = "crate"
    SECRET_DOOR = "secret_door"
    TRAP = "trap"
    ONE_WAY_DOOR = "one_way_door"  # It is passed only in the direction of its facing.


class OwnKind(str):
    """The name of a designer's own piece. It carries its row, as visitors share one process.

    It is equal to any text with its spelling, so it must never be the key of a cache.
    """

    piece: "Piece"
    place: int  # among the level's own pieces

    @property
    def value(self) -> str:
        """The name, so that code can read `value` from a kind of either sort."""
        return str(self)


AnyKind = Kind | OwnKind


class ByKind(dict[AnyKind, _Cell]):
    """A table that lists only our kinds, but works out an entry when given a designer's kind."""

    def __init__(self, ours: Mapping[Kind, _Cell], of_own: Callable[[OwnKind], _Cell]) -> None:
        super().__init__(ours.items())
        self._of_own = of_own

    def __getitem__(self, kind: AnyKind) -> _Cell:
        return self._of_own(kind) if isinstance(kind, OwnKind) else super().__getitem__(kind)


class Faces(IntEnum):
    SOUTH = 0  # It never turns.
    WALL = 1
    OUT = 2  # away from its wall, or along its passage
    ANY_WAY = 3


@dataclass(frozen=True)
class Piece:
    """One row of the table."""

    kind: AnyKind
    glyph: str  # its character in a text map
    colour: str  # where a tile is too small for a sprite
    sprite: str  # in `dunlab.render.drawings`, which may have one for each look and view
    stands: tuple[int, ...] = ()  # the classes of tile that it may take when furnishing by tile
    faces: Faces = Faces.SOUTH
    blocks: bool = False
    looks: int = 1
    is_loot: bool = False
    first_lock: str = ""  # If it can have a lock's number: its character with lock 1.
    plural: str = ""  # if not with an s

    @property
    def label(self) -> str:
        if isinstance(self.kind, OwnKind):
            return self.kind[0].upper() + self.kind[1:]
        return self.kind.replace("one_way", "one-way").replace("_", " ").capitalize()

    @property
    def count_name(self) -> str:
        """The stat that counts it."""
        return self.plural or f"{self.kind}s"


_ROOMY, _NOOK, _OUT, _ANY = (OPEN, WALL_SIDE), (ALCOVE,), Faces.OUT, Faces.ANY_WAY
_ROWS = (
    Piece(Kind.START, "<", "#2ee6f0", "start"),
    Piece(Kind.EXIT, ">", "#ff5fd2", "exit"),
    Piece(Kind.DOOR, "+", "#b5651d", "door", (CORRIDOR,), _OUT, looks=2, first_lock="A"),
    Piece(Kind.KEY, "k", "#fff27a", "key", first_lock="a"),
    Piece(Kind.CHEST, "$", "#ffc933", "chest", _NOOK, _OUT, blocks=True, is_loot=True),
    Piece(Kind.GARGOYLE, "g", "#c9d1de", "gargoyle", _NOOK, _OUT, blocks=True),
    Piece(Kind.CAGE, "H", "#aab3c5", "cage", _NOOK, _OUT, blocks=True),
    Piece(Kind.MANACLES, "&", "#b9bccb", "manacles", _NOOK, _OUT, blocks=True, plural="manacles"),
    Piece(Kind.BARREL, "u", "#cf9450", "barrel", _NOOK, _OUT, blocks=True, is_loot=True),
    Piece(Kind.POOL, "w", "#3a8ee0", "pool", (CORNER,), _ANY, blocks=True, looks=3),
    Piece(Kind.SPAWNER, "%", "#6b3fb3", "spawner", _ROOMY),
    Piece(Kind.MONSTER, "m", "#c93a42", "monster"),
    Piece(Kind.TORCH, "!", "#9c9092", "torch", (WALL_SIDE,), Faces.WALL, plural="torches"),
    Piece(Kind.CRATE, "x", "#e0b877", "crate", _ROOMY, _ANY, blocks=True, is_loot=True),
    Piece(Kind.SECRET_DOOR, ":", "#2f9e8f", "secret_door", faces=_OUT),
    Piece(Kind.TRAP, "^", "#f2701d", "trap"),
    Piece(Kind.ONE_WAY_DOOR, ONE_WAY_SIGNS[0], "#9dff3d", "one_way_door", faces=_OUT),
)
PIECES = ByKind({Kind(piece.kind): piece for piece in _ROWS}, lambda own: own.piece)
DOOR_KINDS = (Kind.DOOR, Kind.SECRET_DOOR, Kind.ONE_WAY_DOOR)
# Kinds since the first release. Its surveys have no column for them, and its text maps no sign.
LATER_KINDS = (Kind.SECRET_DOOR, Kind.TRAP, Kind.ONE_WAY_DOOR)
