"""Where each sprite lies in a designer's tileset. Pictures depend on it, so no slot may move."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from dunlab.model.pieces import MOST_OWN, Kind
from dunlab.model.surfaces import SURFACE_LABELS, Surface
from dunlab.model.tiles import MOST_LOCKS, Facing, Tile
from dunlab.render.terrain import AROUND, EAST, NORTH, SOUTH, WEST
from dunlab.render.tileset import Sprite, wall_shape

COLUMNS = 24
SMALLEST_TILE, LARGEST_TILE = 8, 128

# Three by three to a tile: # is rock, and the middle is the wall itself.
_WALLS = """
... ... ... ...  ##. ... ... .##  ... .#. ... ...
.#. .## ### ##.  ### ### ### ###  .## ### ### ##.
.#. .#. .#. .#.  .#. .## ##. .#.  .## ### ### ##.

.#. .#. .#. .#.  .#. .## ##. .#.  .## .## ... ##.
.#. .## ### ##.  .## ### ### ##.  .## ### ... ###
.#. .#. .#. .#.  .## ### ### ##.  .## ##. ... ##.

.#. .#. .#. .#.  .## ### ### ##.  .## ### ##. ##.
.#. .## ### ##.  .## ### ### ##.  ### ### ### ##.
... ... ... ...  .#. .## ##. .#.  .## ### .## ##.

... ... ... ...  .#. .## ##. .#.  .## ### ### ##.
.#. .## ### ##.  ### ### ### ###  .## ### ### ##.
... ... ... ...  ##. ... ... .##  ... ... .#. ...
"""


@dataclass(frozen=True)
class Shadow:
    """A slot whose art is laid over floor that has rock on this side."""

    side: int


@dataclass(frozen=True)
class Padlock:
    """A slot whose art is laid over a locked door."""

    lock: int


@dataclass(frozen=True)
class OwnSlot:
    place: int  # among the designer's pieces
    facing: Facing


Slot = Sprite | Shadow | Padlock | OwnSlot


@dataclass(frozen=True)
class Group:
    """Slots side by side, under a row for their labels."""

    title: str
    column: int
    row: int  # of the labels
    slots: dict[Slot, tuple[int, int]]  # each one's column and row
    tags: tuple[str, ...] = ()


_Tagged = dict[str, Slot]
_LOCKS = range(1, MOST_LOCKS + 1)


def _turned(kind: Kind, look: int = 0) -> _Tagged:
    return {facing[0].upper(): Sprite(None, kind, facing, look) for facing in Facing}


def _alone(kind: Kind) -> _Tagged:
    return {"": Sprite(None, kind)}


_BANDS: tuple[dict[str, _Tagged], ...] = (
    {
        "floor": {str(look + 1): Sprite(Tile.FLOOR, look=look) for look in range(4)},
        "rare floor": {str(n + 1): Sprite(Tile.FLOOR, look=n, is_worn=True) for n in range(4)},
        "shadow": {"N": Shadow(NORTH), "W": Shadow(WEST)},
        "void": {"": Sprite(Tile.VOID)},
        "obstacle": {"": Sprite(Tile.OBSTACLE)},
    },
    {
        "start": _alone(Kind.START),
        "exit": _alone(Kind.EXIT),
        "key": _alone(Kind.KEY) | {str(n): Sprite(None, Kind.KEY, lock=n) for n in _LOCKS},
        "lock on a door": {str(lock): Padlock(lock) for lock in _LOCKS},
    },
    {
        "door": _turned(Kind.DOOR),
        "door 2": _turned(Kind.DOOR, 1),
        "secret door": _turned(Kind.SECRET_DOOR),
        **{str(kind): _turned(kind) for kind in (Kind.TORCH, Kind.CHEST, Kind.BARREL)},
    },
    {
        **{str(k): _turned(k) for k in (Kind.CRATE, Kind.GARGOYLE, Kind.CAGE, Kind.MANACLES)},
        "spawner": _alone(Kind.SPAWNER),
        "monster": _alone(Kind.MONSTER),
    },
    {
        "pool": _turned(Kind.POOL),
        "pool 2": _turned(Kind.POOL, 1),
        "pool 3": _turned(Kind.POOL, 2),
        "trap": _alone(Kind.TRAP),
        "one-way door": _turned(Kind.ONE_WAY_DOOR),
    },
)
_STEP = len(Facing)  # A group starts at a multiple of it.
_FIRST_BAND = _SURFACE_ROWS = 5  # Walls and surfaces each take four rows, under their labels.
_LATER_GROUPS = ("one-way door",)  # In the first release's template, blank paper lies there.
OWN_IN_BAND = COLUMNS // _STEP
FIXED_ROWS = _FIRST_BAND + 2 * len(_BANDS)


def rows_for(own_pieces: int) -> int:
    """Two more rows for every six of the designer's pieces, and then those of the surfaces."""
    return FIXED_ROWS + 2 * -(-own_pieces // OWN_IN_BAND) + _SURFACE_ROWS


# The first release's template had no rows for surfaces, so its heights are the odd ones.
HEIGHTS = [n for n in range(FIXED_ROWS, rows_for(MOST_OWN) + 1) if n % 2 or n >= rows_for(0)]


@cache
def groups(rows: int) -> tuple[Group, ...]:
    """The groups of slots in a picture with so many rows of tiles."""
    found, is_early = [_walls("walls", 0), _walls("walls 2", 1)], rows % 2 == 1
    if not is_early:
        rows -= _SURFACE_ROWS
        found += (_surface(surface, rows) for surface in Surface if surface)
    for number, band in enumerate((*_BANDS, *_own_bands(rows))):
        column, row = 0, _FIRST_BAND + 2 * number
        for title, tagged in band.items():
            slots = {slot: (column + n, row + 1) for n, slot in enumerate(tagged.values())}
            if not (is_early and title in _LATER_GROUPS):
                found.append(Group(title, column, row, slots, tuple(tagged)))
            column += len(slots) + -len(slots) % _STEP
    return tuple(found)


def _surface(surface: Surface, row: int) -> Group:
    """Four by four, like the first four columns of the walls: a column, a pool and a row."""
    left = (surface - 1) * _STEP
    slots: dict[Slot, tuple[int, int]] = {
        Sprite(surface=surface, around=across | down): (left + x, row + 1 + y)
        for x, across in enumerate((WEST | EAST, WEST, 0, EAST))
        for y, down in enumerate((NORTH, 0, SOUTH, NORTH | SOUTH))
    }
    return Group(SURFACE_LABELS[surface].lower(), left, row, slots)


def _own_bands(rows: int) -> Iterator[dict[str, _Tagged]]:
    for first in range(0, (rows - FIXED_ROWS) // 2 * OWN_IN_BAND, OWN_IN_BAND):
        yield {
            f"{place + 1} (yours)": {each[0].upper(): OwnSlot(place, each) for each in Facing}
            for place in range(first, min(first + OWN_IN_BAND, MOST_OWN))
        }


def _walls(title: str, look: int) -> Group:
    slots: dict[Slot, tuple[int, int]] = {}
    left = look * COLUMNS // 2
    for row, lines in enumerate(_WALLS.strip().split("\n\n"), 1):
        tiles = zip(*map(str.split, lines.split("\n")), strict=True)
        for column, shape in enumerate(tiles, left):
            around = sum((shape[1 + y][1 + x] == ".") << bit for bit, (x, y) in enumerate(AROUND))
            if shape[1][1] == "#":
                slots[Sprite(Tile.WALL, look=look, around=wall_shape(around))] = column, row
    return Group(title, left, 0, slots)
