"""What the characters of a drawing stand for, and how a sketch is cut, padded and turned."""

from functools import lru_cache
from typing import NamedTuple

from dunlab.core.arrays import Bytes, Ints, Mask, new_bytes, new_ints, new_mask
from dunlab.core.grid import Box, cell_at
from dunlab.core.jit import kernel
from dunlab.model.drawing import SOLID_GLYPHS, UNDECIDED_GLYPH, Sketch
from dunlab.model.own_pieces import OwnRule
from dunlab.model.pieces import ONE_WAY_SIGNS, PIECES, Kind
from dunlab.model.surfaces import IS_DEEP, SURFACE_GLYPHS
from dunlab.model.tiles import BLOCKS, DOOR, KEY, MOST_LOCKS, ONE_WAY_DOOR, own_code

GLYPH_COUNT = 128  # Glyphs are ASCII codes.
START_GLYPH, EXIT_GLYPH = ord(PIECES[Kind.START].glyph), ord(PIECES[Kind.EXIT].glyph)
DOOR_GLYPH = ord(PIECES[Kind.DOOR].glyph)
FIRST_DOOR_GLYPH, FIRST_KEY_GLYPH = (ord(PIECES[kind].first_lock) for kind in (Kind.DOOR, Kind.KEY))
ONE_WAY_GLYPHS = tuple(ONE_WAY_SIGNS.encode())  # by direction
_PIECE_GLYPHS = "".join(piece.glyph for piece in PIECES.values())  # in the order of their codes


class Legend(NamedTuple):
    """Tables by glyph. Glyph 0, which fills the frame of a grid, is in none of them."""

    kinds: Bytes
    locks: Bytes
    facings: Bytes
    surfaces: Bytes
    rock: Mask
    floor: Mask
    blocks: Mask
    passable: Mask  # floor that no piece or deep surface blocks
    may_pass: Mask  # passable or undecided


@lru_cache(maxsize=64)
def legend_for(rules: tuple[OwnRule, ...]) -> Legend:
    kinds, locks = new_bytes(GLYPH_COUNT), new_bytes(GLYPH_COUNT)
    for index in range(len(_PIECE_GLYPHS)):
        kinds[ord(_PIECE_GLYPHS[index])] = index + 1
    for lock in range(MOST_LOCKS):
        kinds[FIRST_DOOR_GLYPH + lock], kinds[FIRST_KEY_GLYPH + lock] = DOOR, KEY
        locks[FIRST_DOOR_GLYPH + lock] = locks[FIRST_KEY_GLYPH + lock] = lock + 1
    facings = new_bytes(GLYPH_COUNT)
    for direction in range(4):
        glyph = ONE_WAY_GLYPHS[direction]
        kinds[glyph], facings[glyph] = ONE_WAY_DOOR, direction
    for place in range(len(rules)):
        if rules[place].letter:
            kinds[ord(rules[place].letter)] = own_code(place, rules[place].blocks)
    surfaces = new_bytes(GLYPH_COUNT)
    for surface in range(len(SURFACE_GLYPHS)):
        surfaces[ord(SURFACE_GLYPHS[surface])] = surface
    rock, floor, blocks = new_mask(GLYPH_COUNT), new_mask(GLYPH_COUNT), new_mask(GLYPH_COUNT)
    for index in range(len(SOLID_GLYPHS)):
        rock[ord(SOLID_GLYPHS[index])] = True
    for glyph in range(1, GLYPH_COUNT):
        floor[glyph] = glyph != UNDECIDED_GLYPH and not rock[glyph]
        blocks[glyph] = BLOCKS[kinds[glyph]] or IS_DEEP[surfaces[glyph]]
    may_pass = floor & ~blocks
    may_pass[UNDECIDED_GLYPH] = True
    return Legend(kinds, locks, facings, surfaces, rock, floor, blocks, floor & ~blocks, may_pass)


def cut_out(sketch: Sketch, box: Box) -> Sketch:
    """A copy of part of a sketch. Where the box reaches beyond the sketch, it is undecided."""
    return Sketch(_cut(sketch.glyphs, sketch.width, sketch.height, box), box.width, box.height)


def padded(sketch: Sketch, margin: int) -> Sketch:
    width, height = sketch.width + 2 * margin, sketch.height + 2 * margin
    return cut_out(sketch, Box(-margin, -margin, width, height))


def trimmed(sketch: Sketch) -> Sketch:
    """A copy without the undecided rows and columns at its edges."""
    return cut_out(sketch, _drawn_box(sketch.glyphs, sketch.width, sketch.height))


def mirrored(sketch: Sketch) -> Sketch:
    glyphs = _flip(sketch.glyphs, sketch.width, sketch.height, False)
    return Sketch(glyphs, sketch.width, sketch.height)


def turned(sketch: Sketch) -> Sketch:
    """A copy that is turned a quarter to the left."""
    glyphs = _flip(sketch.glyphs, sketch.width, sketch.height, True)
    return Sketch(glyphs, sketch.height, sketch.width)


@kernel
def _cut(glyphs: Ints, width: int, height: int, box: Box) -> Ints:
    part = new_ints((box.width + 2) * (box.height + 2))
    for y in range(box.height):
        row = cell_at(0, y, box.width + 2)
        for x in range(box.width):
            part[row + x] = UNDECIDED_GLYPH
        if 0 <= box.y + y < height:
            source = cell_at(box.x, box.y + y, width + 2)
            for x in range(max(-box.x, 0), min(width - box.x, box.width)):
                part[row + x] = glyphs[source + x]
    return part


@kernel
def _drawn_box(glyphs: Ints, width: int, height: int) -> Box:
    left, top, right, bottom = width, height, 0, 0
    for y in range(height):
        for x in range(width):
            if glyphs[cell_at(x, y, width + 2)] != UNDECIDED_GLYPH:
                left, top = min(left, x), min(top, y)
                right, bottom = max(right, x + 1), y + 1
    return Box(left, top, right - left, bottom - top) if right else Box(0, 0, width, height)


@kernel
def _flip(glyphs: Ints, width: int, height: int, transposes: bool) -> Ints:
    """Mirror left to right. Swapping the axes as well makes that a quarter turn."""
    flipped = new_ints(len(glyphs))
    for y in range(height):
        for x in range(width):
            cell = cell_at(y, x, height + 2) if transposes else cell_at(x, y, width + 2)
            glyph = glyphs[cell_at(width - 1 - x, y, width + 2)]
            flipped[cell] = glyph
            for direction in range(4):
                if glyph == ONE_WAY_GLYPHS[direction]:
                    # The directions run clockwise, and a mirror swaps only west and east.
                    flipped[cell] = ONE_WAY_GLYPHS[
                        (direction + 3 if transposes else 4 - direction) % 4
                    ]
    return flipped
