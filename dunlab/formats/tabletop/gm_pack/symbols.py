"""Map symbols, which stay clear at a few millimetres and in black alone, as sprites do not.

A square runs from -0.5 to 0.5. What only the game master sees is black, and scenery is thin lines.
"""

import math
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from dunlab.formats.tabletop.gm_pack.pen import BLACK, WHITE, Greys, Pen, Rectangle
from dunlab.formats.tabletop.gm_pack.places import BADGES
from dunlab.model.pieces import Kind, OwnKind
from dunlab.model.tiles import Entity, Facing
from dunlab.render.ink import outline_of
from dunlab.render.outlines import lines, polygon

_LEAST_BADGE = 12  # points, for the few things that must be found at once
_SOLID, _PAPER = Greys(BLACK), Greys(WHITE)
_HALOED, _OUTLINED = Greys(BLACK, WHITE, 0.05), Greys(WHITE, BLACK, 0.075)
_THIN, _THIN_LINE = Greys(WHITE, 0.25, 0.05), Greys(None, 0.25, 0.05)
_TURNS = {Facing.SOUTH: 0, Facing.WEST: 90, Facing.NORTH: 180, Facing.EAST: 270}


class _Layer(NamedTuple):
    shape: Path
    ink: Greys  # Its width is in squares.


def _disc(radius: float, x: float = 0, y: float = 0) -> Path:
    return Path.circle((x, y), radius)


def _square(half: float) -> Path:
    return Rectangle(-half, -half, half, half).path


def _star(points: int, outer: float, inner: float) -> Path:
    angles = np.arange(2 * points) * math.pi / points
    radii = np.tile([outer, inner], points)
    return polygon(*zip(radii * np.sin(angles), -radii * np.cos(angles), strict=True))


def _letter(text: str, radius: float, x: float = 0, y: float = 0) -> Path:
    return outline_of(text).transformed(Affine2D().scale(radius, -radius).translate(x, y))


def _ripple(y: float) -> Path:
    xs = np.linspace(-0.2, 0.2, 17)
    return Path(np.column_stack((xs, y + 0.04 * np.sin(xs * 24))))


def _steps(across: int) -> Path:
    """A stair seen from the side, which rises to the right or to the left."""
    treads = [(x, 2 - n) for n in range(3) for x in (n, n + 1)]
    return Path((np.array(treads) - (1.5, 1)) * (0.21 * across, 0.24))


def _flame() -> Path:
    points = [(0, 0.1), (0.2, 0.36), (0.07, 0.43), (0, 0.46), (-0.07, 0.43), (-0.2, 0.36), (0, 0.1)]
    return Path([*points, (0, 0)], [Path.MOVETO, *[Path.CURVE3] * 6, Path.CLOSEPOLY])


_ACROSS = _Layer(lines([(-0.5, 0), (0.5, 0)]), Greys(None, BLACK, 0.14, "butt"))
_ARROW = polygon(
    (0, 0.38), (0.34, 0), (0.11, 0), (0.11, -0.34), (-0.11, -0.34), (-0.11, 0), (-0.34, 0)
)
_SYMBOLS = {
    Kind.START: [_Layer(_square(0.46), _OUTLINED), _Layer(_steps(1), Greys(None, BLACK, 0.12))],
    Kind.EXIT: [_Layer(_square(0.48), _SOLID), _Layer(_steps(-1), Greys(None, WHITE, 0.12))],
    Kind.DOOR: [_ACROSS, _Layer(Rectangle(-0.33, -0.17, 0.33, 0.17).path, _OUTLINED)],
    Kind.SECRET_DOOR: [_Layer(_square(0.44), _SOLID), _Layer(_letter("S", 0.44), _PAPER)],
    Kind.ONE_WAY_DOOR: [_Layer(_square(0.44), _SOLID), _Layer(_ARROW, _PAPER)],
    Kind.KEY: [
        _Layer(Rectangle(0, -0.09, 0.62, 0.07).path, _SOLID),
        _Layer(Rectangle(0.29, 0, 0.4, 0.27).path, _SOLID),
        _Layer(Rectangle(0.5, 0, 0.62, 0.27).path, _SOLID),
        _Layer(_disc(0.38, -0.2), _SOLID),
    ],
    Kind.CHEST: [
        _Layer(Rectangle(-0.42, -0.3, 0.42, 0.3).path, _SOLID),
        _Layer(Rectangle(-0.42, -0.1, 0.42, -0.02).path, _PAPER),
        _Layer(Rectangle(-0.09, -0.16, 0.09, 0.13).path, _PAPER),
    ],
    Kind.MONSTER: [_Layer(_disc(0.42), _SOLID), _Layer(_letter("M", 0.35), _PAPER)],
    Kind.SPAWNER: [_Layer(_star(8, 0.5, 0.28), _SOLID), _Layer(_disc(0.14), _PAPER)],
    Kind.TRAP: [
        _Layer(polygon((0, -0.48), (0.5, 0.4), (-0.5, 0.4)), _SOLID),
        _Layer(_letter("!", 0.3, y=0.08), _PAPER),
    ],
    Kind.GARGOYLE: [_Layer(_disc(0.34), _THIN), _Layer(_star(5, 0.3, 0.12), Greys(0.35))],
    Kind.CAGE: [
        _Layer(_square(0.32), _THIN),
        _Layer(lines([[(x, -0.32), (x, 0.32)] for x in (-0.16, 0, 0.16)]), _THIN_LINE),
    ],
    Kind.MANACLES: [
        _Layer(Path([(-0.2, 0.1), (0, -0.28), (0.2, 0.1)]), _THIN_LINE),
        *(_Layer(_disc(0.14, x, 0.14), _THIN) for x in (-0.2, 0.2)),
    ],
    Kind.BARREL: [_Layer(_disc(0.31), _THIN), _Layer(_disc(0.18), _THIN)],
    Kind.POOL: [
        _Layer(_disc(0.37), _THIN._replace(fill=0.9)),
        *(_Layer(_ripple(y), _THIN_LINE) for y in (-0.1, 0.1)),
    ],
    Kind.TORCH: [_Layer(_flame(), Greys(0.45))],
    Kind.CRATE: [
        _Layer(_square(0.3), _THIN),
        _Layer(lines([[(-0.3, y), (0.3, -y)] for y in (-0.3, 0.3)]), _THIN_LINE),
    ],
}
_PADLOCK = [
    _Layer(_disc(0.21, y=-0.27), Greys(WHITE, BLACK, 0.1)),
    _Layer(Rectangle(-0.37, -0.24, 0.37, 0.44).path, _HALOED),
]


def pose(piece: Entity) -> Entity:
    """Pieces with the same pose look alike."""
    turns = piece.kind in (Kind.DOOR, Kind.ONE_WAY_DOOR, Kind.TORCH)
    return Entity(piece.kind, 0, 0, piece.facing if turns else Facing.SOUTH, lock=piece.lock)


def is_badge(piece: Entity) -> bool:
    return piece.kind in BADGES or bool(piece.lock)


def draw_symbol(pen: Pen, piece: Entity, points: ArrayLike, square: float) -> None:
    """Draw the piece's symbol at each point, on a map whose squares are `square` points wide."""
    scale = max(square * 0.85, _LEAST_BADGE) if is_badge(piece) else square
    for shape, ink in _layers(piece):
        # At an inch a square, lines that grew in step would be clumsy.
        pen.stamp(shape, ink._replace(width=ink.width * min(scale, 36)), scale, points)


def _layers(piece: Entity) -> list[_Layer]:
    if isinstance(piece.kind, OwnKind):
        token = _square(0.42) if piece.blocks else _disc(0.45)
        letter = _letter(piece.kind.piece.glyph, 0.36)
        return [_Layer(token, Greys(0.85, BLACK, 0.06)), _Layer(letter, _SOLID)]
    layers, digit = _SYMBOLS[piece.kind], str(piece.lock)
    if piece.kind is Kind.KEY:
        mark = _letter(digit, 0.32, -0.2) if piece.lock else _disc(0.13, -0.2)
        return [*layers, _Layer(mark, _PAPER)]
    if piece.lock:
        return [*_PADLOCK, _Layer(_letter(digit, 0.33, y=0.1), _PAPER)]
    turn = Affine2D().rotate_deg(_TURNS[piece.facing])
    return [_Layer(shape.transformed(turn), ink) for shape, ink in layers]
