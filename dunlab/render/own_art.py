"""How a designer's own piece looks: its letter on a disc, or a sprite of ours in its colour."""

import numpy as np

from dunlab.core.arrays import Mask
from dunlab.core.grid import bordering
from dunlab.model.own_pieces import TOKEN
from dunlab.model.pieces import PIECES, Kind, Piece
from dunlab.model.tiles import Facing
from dunlab.render.drawings import CLEAR, INKS, LOCK_INK, OUTLINE, Letters, read_drawings
from dunlab.render.poses import entity_drawing
from dunlab.render.terrain import TILE_SIZE
from dunlab.render.themes import Rgb, rgb

_COLOUR, _SHADE, _PEN = "X", "Y", "Z"
_LUMA = 0.3, 0.59, 0.11

# Only the letters that no piece of ours has.
_FONT = read_drawings("""
F      G      I      J      K      L      M      N      P      Q      R      S
kkkkk  .kkk.  .kkk.  ..kkk  k...k  k....  k...k  k...k  kkkk.  .kkk.  kkkk.  .kkkk
k....  k...k  ..k..  ...k.  k..k.  k....  kk.kk  kk..k  k...k  k...k  k...k  k....
k....  k....  ..k..  ...k.  k.k..  k....  k.k.k  kk..k  k...k  k...k  k...k  k....
kkkk.  k.kkk  ..k..  ...k.  kk...  k....  k.k.k  k.k.k  kkkk.  k...k  kkkk.  .kkk.
k....  k...k  ..k..  ...k.  k.k..  k....  k...k  k..kk  k....  k.k.k  k.k..  ....k
k....  k...k  ..k..  k..k.  k..k.  k....  k...k  k..kk  k....  k..k.  k..k.  ....k
k....  .kkk.  .kkk.  .kk..  k...k  kkkkk  k...k  k...k  k....  .kk.k  k...k  kkkk.

T      U      V      W      X      Y      Z      *      f      h      i      j
kkkkk  k...k  k...k  k...k  k...k  k...k  kkkkk  .....  ..kk.  k....  ..k..  ...k.
..k..  k...k  k...k  k...k  k...k  k...k  ....k  k.k.k  .k...  k....  .....  .....
..k..  k...k  k...k  k...k  .k.k.  .k.k.  ...k.  .kkk.  kkkk.  kkkk.  .kk..  ..kk.
..k..  k...k  k...k  k.k.k  ..k..  ..k..  ..k..  kkkkk  .k...  k...k  ..k..  ...k.
..k..  k...k  .k.k.  k.k.k  .k.k.  ..k..  .k...  .kkk.  .k...  k...k  ..k..  ...k.
..k..  k...k  .k.k.  kk.kk  k...k  ..k..  k....  k.k.k  .k...  k...k  ..k..  k..k.
..k..  .kkk.  ..k..  k...k  k...k  ..k..  kkkkk  .....  .k...  k...k  .kkk.  .kk..

l      n      o      p      q      r      s      t      v      y      z
.kk..  .....  .....  .....  .....  .....  .....  .k...  .....  .....  .....
..k..  kkkk.  .kkk.  kkkk.  .kkkk  k.kk.  .kkkk  .k...  k...k  k...k  kkkkk
..k..  k...k  k...k  k...k  k...k  kk..k  k....  kkkk.  k...k  k...k  ...k.
..k..  k...k  k...k  k...k  k...k  k....  .kkk.  .k...  k...k  k...k  ..k..
..k..  k...k  k...k  kkkk.  .kkkk  k....  ....k  .k...  .k.k.  .kkkk  .k...
..k..  k...k  .kkk.  k....  ....k  k....  kkkk.  .k..k  ..k..  ....k  kkkkk
...kk  .....  .....  k....  ....k  .....  .....  ..kk.  .....  .kkk.  .....
""")


def own_drawing(piece: Piece, facing: Facing, is_print: bool) -> tuple[Letters, dict[str, str]]:
    """The drawing, and the inks that it needs beside the usual ones."""
    colour = (255, 255, 255) if is_print else rgb(piece.colour)
    is_light = np.dot(colour, _LUMA) > 110
    inks = {
        _COLOUR: bytes(colour).hex(),
        _SHADE: bytes(channel * 3 // 4 for channel in colour).hex(),
        _PEN: "000000" if is_light else "ffffff",
    }
    letter = _FONT[piece.glyph] != CLEAR
    if piece.sprite == TOKEN:
        drawing = _token(piece.blocks)
        drawing[4:11, 5:10][letter] = _PEN
        return drawing, inks
    drawing = entity_drawing(PIECES[Kind(piece.sprite)], facing, 0, None).copy()
    if is_print:  # With no colour to tell it from ours, it wears its letter.
        drawing[-9:, -7:] = _COLOUR
        drawing[-8:-1, -6:-1][letter] = _PEN
        return drawing, inks
    return drawing, _dyed(drawing, colour)


def _dyed(drawing: Letters, colour: Rgb) -> dict[str, str]:
    """New inks for a drawing. Its median ink takes the colour, and the rest keep their shading."""
    lights = {ink: np.dot(rgb(code), _LUMA) for ink, (code, _) in INKS.items() if ink != OUTLINE}
    lights[LOCK_INK] = lights["y"]
    middle = np.median([lights[ink] for ink in drawing.flat if ink in lights])
    ramps = [(0, channel, 255) for channel in colour]
    return {
        ink: bytes(int(np.interp(light, (0, middle, 256), ramp)) for ramp in ramps).hex()
        for ink, light in lights.items()
    }


def _token(blocks: bool) -> Letters:
    """A blank token, which is round if the piece can be walked over, and square if not."""
    y, x = np.indices((TILE_SIZE, TILE_SIZE)) - 7

    def within(radius: float, lift: int = 0) -> Mask:
        power = 8 if blocks else 2
        found: Mask = abs(x) ** power + abs(y + lift) ** power <= radius**power
        return found

    face = within(6.4)
    rings = [face & within(6.4, 1), face, bordering(face)]
    return np.select(rings, [_COLOUR, _SHADE, OUTLINE], CLEAR)
