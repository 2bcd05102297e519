"""What the editor does to the text of a drawing."""

from collections.abc import Iterable

import numpy as np

from dunlab.core.arrays import Bytes, Mask
from dunlab.core.grid import bordering
from dunlab.core.regions import regions_in
from dunlab.formats.grids.text import write_text
from dunlab.formats.importing.raw_map import walled
from dunlab.model.drawing import FLOOR, LONGEST_SIDE, ROCK, SOLID_GLYPHS, UNDECIDED, read_drawing
from dunlab.model.level import Level
from dunlab.model.pieces import PIECES, Kind
from dunlab.model.tiles import Tile

Run = tuple[int, int, str]  # x, y, and the characters from there to the right
Size = tuple[int, int]

_OPEN, _FLOOR, _ROCK = ord(UNDECIDED), ord(FLOOR), ord(ROCK)
_ENDS = PIECES[Kind.START].glyph + PIECES[Kind.EXIT].glyph
_MARGIN = 2


def drawing_of(level: Level) -> str:
    """The level as a drawing, cut to the largest size that a drawing can have."""
    rows = write_text(level).decode().splitlines()[:LONGEST_SIDE]
    text = "\n".join(row[:LONGEST_SIDE] for row in rows)
    return text.translate(dict.fromkeys(SOLID_GLYPHS.encode(), _ROCK))


def painted_map(text: str, runs: Iterable[Run]) -> str:
    """The map's drawing after a stroke. What lies off the map stays, and trailing `?`s go."""
    glyphs = read_drawing(text).glyphs
    whole = np.full((LONGEST_SIDE, LONGEST_SIDE), _OPEN, np.uint8)
    whole[: glyphs.shape[0], : glyphs.shape[1]] = glyphs
    _lay(whole, runs, 0, 0)
    rows = "\n".join(row.rstrip(UNDECIDED) for row in _text(whole).split("\n")).rstrip("\n")
    return "\n".join(row or UNDECIDED for row in rows.splitlines())


def painted(text: str, runs: Iterable[Run], seen_at: Size) -> str:
    """A vault or an example after a stroke. It may have grown since the stroke was made."""
    glyphs = read_drawing(text).glyphs.copy()
    height, width = glyphs.shape
    _lay(glyphs, runs, (width - seen_at[0]) // 2, (height - seen_at[1]) // 2)
    return _text(glyphs)


def grown(text: str, longest_side: int) -> str:
    glyphs = read_drawing(text).glyphs
    margins = [(min(_MARGIN, (longest_side - side) // 2),) * 2 for side in glyphs.shape]
    return _text(np.pad(glyphs, margins, constant_values=_OPEN))


def as_example(text: str) -> str:
    """The drawing without its pieces and surfaces, since an example has only floor and rock."""
    drawing = read_drawing(text)
    return _text(np.select([drawing.floor, drawing.rock], [_FLOOR, _ROCK], _OPEN).astype(np.uint8))


def as_vault(text: str) -> str:
    """A part of a map, with just one wall round it, a way in, and no start or exit."""
    drawing = read_drawing(text.translate(dict.fromkeys(_ENDS.encode(), _FLOOR)))
    if not drawing.floor.any():
        return text
    near_floor = walled(drawing.floor) != Tile.VOID
    glyphs = np.where(near_floor | ~_outdoors(~near_floor), drawing.glyphs, _OPEN).astype(np.uint8)
    ys, xs = (glyphs != _OPEN).nonzero()
    glyphs = glyphs[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    _open_a_way_in(glyphs)
    return _text(glyphs)


def _outdoors(free: Mask) -> Mask:
    """The free tiles that can be reached from outside."""
    found: Mask = regions_in(np.pad(free, 1, constant_values=True)).labels[1:-1, 1:-1] == 1
    return found


def _open_a_way_in(glyphs: Bytes) -> None:
    """If a vault has no way in, open the wall that is nearest the middle of its bottom edge."""
    exposed = bordering(np.pad(_outdoors(glyphs == _OPEN), 1, constant_values=True))[1:-1, 1:-1]
    solid = np.isin(glyphs, list((SOLID_GLYPHS + UNDECIDED).encode()))
    if (~solid & exposed).any():
        return
    ys, xs = (solid & exposed & bordering(glyphs == _FLOOR)).nonzero()
    if len(ys):
        nearest = (abs(xs - glyphs.shape[1] // 2) - 2 * ys).argmin()
        glyphs[ys[nearest], xs[nearest]] = _FLOOR


def _lay(glyphs: Bytes, runs: Iterable[Run], dx: int, dy: int) -> None:
    """A new start or exit moves the old one, which leaves floor only beside drawn floor."""
    stroke = np.zeros_like(glyphs)
    for x, y, run in runs:
        if 0 <= y + dy < len(glyphs):
            part = stroke[y + dy, max(x + dx, 0) : max(x + dx + len(run), 0)]
            part[:] = np.frombuffer(run.encode(), np.uint8)[max(-x - dx, 0) :][: len(part)]
    for end in _ENDS.encode():
        if (stroke == end).any():
            floor = ~np.isin(glyphs, [end, *(SOLID_GLYPHS + UNDECIDED).encode()])
            old = glyphs == end
            glyphs[old] = np.where(bordering(floor), _FLOOR, _OPEN)[old]
    glyphs[stroke > 0] = stroke[stroke > 0]


def _text(glyphs: Bytes) -> str:
    return "\n".join(row.tobytes().decode() for row in glyphs)
