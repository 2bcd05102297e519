"""A drawing: text in dunlab's map characters, with `?` where the generator decides.

    ??????
    ?<..$?
    ?####?

Row 0, column 0 is the top left, and what the text does not cover is `?`. `#`, `~` and `O` are
solid. All else is floor: bare, or with a piece or a surface.
"""

import re
import string
import textwrap
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from dunlab.core.arrays import Bytes, Ints, Mask, new_ints
from dunlab.core.errors import DunlabError, quoted
from dunlab.core.grid import cell_at, unframed
from dunlab.core.seeds import code_points
from dunlab.model.pieces import ONE_WAY_SIGNS, PIECES
from dunlab.model.surfaces import SURFACE_GLYPHS

UNDECIDED, FLOOR, ROCK = "?", ".", "#"
UNDECIDED_GLYPH, FLOOR_GLYPH, ROCK_GLYPH = map(ord, (UNDECIDED, FLOOR, ROCK))
SOLID_GLYPHS = "#~O"
LONGEST_SIDE = 512
MOST_DRAWN = 128 * 128

# Any letter may stand for one of the user's own pieces, which are another setting.
_SIGNS = "".join(piece.glyph for piece in PIECES.values() if not piece.glyph.isalpha())
MAP_CHARACTERS = (
    UNDECIDED + SURFACE_GLYPHS + SOLID_GLYPHS + _SIGNS + ONE_WAY_SIGNS + string.ascii_letters
)
_STRANGE = re.compile(f"[^\n{re.escape(MAP_CHARACTERS)}]")
_LONGEST_TEXT = 2 * LONGEST_SIDE**2


@dataclass(frozen=True, eq=False)
class Drawing:
    glyphs: Bytes  # `[y, x]`, in ASCII, and read-only

    @cached_property
    def decided(self) -> Mask:
        decided: Mask = self.glyphs != ord(UNDECIDED)
        return decided

    @cached_property
    def rock(self) -> Mask:
        return np.isin(self.glyphs, list(SOLID_GLYPHS.encode()))

    @cached_property
    def floor(self) -> Mask:
        return self.decided & ~self.rock


@lru_cache(maxsize=64)
def read_drawing(text: str) -> Drawing:
    """Read text that `tidy_drawing` has passed."""
    sketch = read_sketch(text)
    glyphs = unframed(sketch.glyphs, sketch.width + 2).astype(np.uint8)
    glyphs.setflags(write=False)
    return Drawing(glyphs)


@dataclass(frozen=True, eq=False)
class Sketch:
    """A drawing as generation takes it: a framed grid of ASCII codes, with 0 in the frame."""

    glyphs: Ints
    width: int
    height: int


@lru_cache(maxsize=64)
def read_sketch(text: str) -> Sketch:
    rows: list[list[int]] = []
    width = 0
    if text.strip():
        for line in text.strip().split("\n"):
            rows.append(code_points(line.strip()))
            width = max(width, len(rows[len(rows) - 1]))
    glyphs = new_ints((width + 2) * (len(rows) + 2))
    for y in range(len(rows)):
        row, first = rows[y], cell_at(0, y, width + 2)
        for x in range(width):
            glyphs[first + x] = row[x] if x < len(row) else UNDECIDED_GLYPH
    return Sketch(glyphs, width, len(rows))


def tidy_drawing(name: str, given: object) -> str:
    """Check a drawing, and strip its indent, its outer blank lines and its trailing spaces."""
    if not isinstance(given, str):
        raise DunlabError(f"{name} must be text in dunlab's map characters, not {quoted(given)}.")
    too_large = f"{name} can be at most {LONGEST_SIDE} tiles a side"
    if len(given) > _LONGEST_TEXT:
        raise DunlabError(f"{too_large}, and has {len(given):,} characters.")
    lines = "\n".join(line.rstrip() for line in given.removeprefix("\ufeff").splitlines())
    text = textwrap.dedent(lines).strip("\n")
    rows = text.splitlines()
    if (width := max(map(len, rows), default=0)) > LONGEST_SIDE or len(rows) > LONGEST_SIDE:
        raise DunlabError(f"{too_large}, and is {width:,} x {len(rows):,}.")
    if strange := _STRANGE.search(text):
        before = text[: strange.start()].split("\n")
        raise DunlabError(
            f"{name} has {strange[0]!r} at row {len(before) - 1}, column {len(before[-1])}, which "
            "is no map character. Use # for rock, . for floor and ? for either."
        )
    if (drawn := len(text) - text.count(UNDECIDED) - text.count("\n")) > MOST_DRAWN:
        raise DunlabError(f"{name} can have at most {MOST_DRAWN:,} drawn tiles, not {drawn:,}.")
    return text
