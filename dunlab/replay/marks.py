"""What a replay draws over a tile. Marks that share a frame differ in shape as well as colour."""

from typing import NamedTuple

import numpy as np

from dunlab.core.arrays import Bytes, Mask
from dunlab.core.grid import bordering
from dunlab.model.story import Mark
from dunlab.render.pixels import resized
from dunlab.render.scene import SMALLEST_SPRITE
from dunlab.render.themes import rgb
from dunlab.render.tileset import TILE_SIZE

# Distances in pixels from the middle of a tile.
_DOWN, _ACROSS = np.abs(np.mgrid[:TILE_SIZE, :TILE_SIZE] - (TILE_SIZE - 1) / 2)
_NEAR, _FAR, _ROUND = (
    np.minimum(_DOWN, _ACROSS),
    np.maximum(_DOWN, _ACROSS),
    np.hypot(_DOWN, _ACROSS),
)

_BLANK = _FAR < 0
_PLUS = (_NEAR < 1) & (_FAR < 4)
_CROSS = (_FAR - _NEAR <= 1) & (_FAR + _NEAR < 7)
_DISC = _ROUND < 6
_DOT = _ROUND < 2.6
_RING = (_ROUND > 3) & _DISC
_FRAME = _FAR > 6
_BRACKETS = _FRAME & (_NEAR > 3)
_STRIPES = np.add(*np.mgrid[:TILE_SIZE, :TILE_SIZE]) % 8 < 2

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_ORANGE, _SKY, _YELLOW, _PINK, _WHITE = "#f0a000", "#56b4e9", "#f0e442", "#e58fc0", "#ffffff"
_FAINTEST_PLAIN = 150
_INK = (27, 21, 35, 255)


class Style(NamedTuple):
    label: str
    colour: str
    shape: Mask = _BLANK  # in the colour, with a dark outline
    wash: int = 0  # the opacity of the colour on the rest of the tile
    glyph: Mask = _BLANK  # dark, on top


STYLES = {
    Mark.BORN: Style("Rock turned to floor", _YELLOW, wash=190, glyph=_PLUS),
    Mark.DIED: Style("Floor turned to rock", _SKY, wash=70, shape=_CROSS),
    Mark.LARGEST: Style("Largest cave", _SKY, wash=150),
    Mark.APART: Style("Apart from it", _ORANGE, wash=210, glyph=_STRIPES),
    Mark.FILLED: Style("Filled", _PINK, wash=210, glyph=_CROSS),
    Mark.DUG: Style("Dug", _YELLOW, wash=230, glyph=_PLUS),
    Mark.WALKER: Style("Walker", _WHITE, _DISC),
    Mark.SPAWNED: Style("Just spawned", _YELLOW, _DISC, glyph=_PLUS),
    Mark.WALKER_DIED: Style("Just died", _PINK, _CROSS),
    Mark.CENTRE: Style("Centre", _WHITE, _RING),
    Mark.TRIED: Style("Trying", _YELLOW, _FRAME),
    Mark.REACHED: Style("Reached", _SKY, wash=170),
    Mark.CUT_OFF: Style("Cut off", _ORANGE, wash=230, glyph=_STRIPES),
    Mark.REJECTED: Style("Rejected", _PINK, _CROSS),
    Mark.ROUTE: Style("Main route", _YELLOW, _DOT),
    Mark.PLACED: Style("Just placed", _YELLOW, _BRACKETS),
    Mark.BUILT: Style("Just built", _SKY, wash=150),
    Mark.CUT: Style("Cut between plots", _ORANGE, wash=210),
    Mark.UNDECIDED: Style("Undecided", _SKY, wash=110),
}


def mark_sprites(size: int) -> Bytes:
    """RGBA, as `[mark, row, column, channel]`. Tiles too small for a shape get plain colour."""
    sprites = np.zeros((len(Mark), TILE_SIZE, TILE_SIZE, 4), np.uint8)
    for mark, style in STYLES.items():
        sprite, colour = sprites[mark], rgb(style.colour)
        if size < SMALLEST_SPRITE:
            sprite[:] = *colour, max(style.wash or 255, _FAINTEST_PLAIN)
            continue
        sprite[:] = *colour, style.wash
        sprite[bordering(style.shape)] = _INK
        sprite[style.shape] = *colour, 255
        sprite[style.glyph] = _INK
    return resized(sprites, size)


def swatches(size: int) -> Bytes:
    """The marks for a legend, as a map with that tile size shows them."""
    return resized(mark_sprites(1 if size < SMALLEST_SPRITE else TILE_SIZE), TILE_SIZE)
