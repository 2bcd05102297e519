"""The pixel art of floor, wall and void, as letters that a theme turns into colours.

A wall is not drawn shape by shape. Each of its pixels takes its ink from how far it is from the
floor round the tile, so all 47 shapes join up, in every theme.
"""

import numpy as np
from numpy.typing import NDArray

from dunlab.render.drawings import Letters, read_drawings
from dunlab.render.themes import Theme

TILE_SIZE = 16

# A tile's neighbours as (x, y) steps, each a bit. The first four match `Level.sides`.
AROUND = ((0, 1), (-1, 0), (0, -1), (1, 0), (-1, 1), (-1, -1), (1, -1), (1, 1))
SOUTH, WEST, NORTH, EAST = 1, 2, 4, 8

_SHADOW = "s"

# Smaller textures repeat. Floor: . plain, - dark, + light, * growth. Wall top: t plain, T dark,
# U light. Wall face: f plain, F dark, G light. Void: v plain, w light. k is an outline.
_TEXTURES = read_drawings("""
dungeon_floor     cave_floor        island_floor      print_floor
................  ................  ................  ................
................  ................  ................  ................
................  ................  ...-.-..........  ................
..........-.....  ...++...........  ....-...........  ................
...........-....  ...--...........  ................  ................
...........--...  ................  ...........+....  ................
................  ............-...  ................  ................
................  ................  ................  ................
................  ................  ................  ................
................  ................  ................  ................
................  ................  .........+.+....  ................
...++...........  .........+......  ..........+.....  ................
................  ................  ................  ................
................  ....-......--...  ...-............  ................
................  ................  ................  ................
................  ................  ................  ................

dungeon_top       cave_top          island_top        print_top
tttttttTtttttttt  ttttttttTTtttttt  tttttttttttttttt  vvvkvvvkvkvvvkvv
tttttttTtttttttt  ttUUtttttTTttttt  tttttttttttttttt  vvkvvvkvvvkvvvkv
tttttttTtttttttt  tUUtttttttttUUtt  ttUUUttttttttttt  vkvvvkvvvvvkvvvk
tttttttTtttttttt  ttttTTtttttttttt  tttttttttttttttt  kvvvkvvvkvvvkvvv
tttttttTtttttttt  tttTTTTttttttttT  tttttttttttttttt  vvvkvvvkvkvvvkvv
tttttttTtttttttt  TttttttttUUttttT  tttttttttttUUttt  vvkvvvkvvvkvvvkv
tttttttTtttttttt  TTttttttUUtttttt  tttttttttttttttt  vkvvvkvvvvvkvvvk
TTTTTTTTTTTTTTTT  ttttttttttttTTtt  tttttttttttttttt  kvvvkvvvkvvvkvvv
tttttttttttttttT  tttUUttttttTTTtt  tttttttttttttttt  vkvvvkvvvvvkvvvk
tttttttttttttttT  ttUUtttttttttttt  tttttttttttttttt  vvkvvvkvvvkvvvkv
tttttttttttttttT  tttttttTTttttttt  ttttttUUUttttttt  vvvkvvvkvkvvvkvv
tttttttttttttttT  ttttttTTTTtttUUt  tttttttttttttttt  kvvvkvvvkvvvkvvv
tttttttttttttttT  tTTttttttttttttt  tttttttttttttttt  vkvvvkvvvvvkvvvk
tttttttttttttttT  ttTTtttttttttttt  tttttttttttttUUt  vvkvvvkvvvkvvvkv
tttttttttttttttT  ttttttUUttttTttt  tttttttttttttttt  vvvkvvvkvkvvvkvv
TTTTTTTTTTTTTTTT  tttttttttttTTttt  tttttttttttttttt  kvvvkvvvkvvvkvvv

dungeon_face      cave_face         island_face       print_face
GGGGGGGFGGGGGGGF  fGfFffGffFfGffFf  fGffFffGfffFfGff  kkkkkkkkkkkkkkkk
fffffffFfffffffF  fGfFffGffFfGffFf  fGffFffGfffFfGff  kkkkkkkkkkkkkkkk
fffffffFfffffffF  fGffFfGfFffGfFff  ffffFfffffFffGff  kkkkkkkkkkkkkkkk
FFFFFFFFFFFFFFFF  ffffFfffFffffFff  fffFffffffFfffff  kkkkkkkkkkkkkkkk
GGGFGGGGGGGFGGGG  FffGFfffFfGffFfG  fffFffGfffFfffFf  kkkkkkkkkkkkkkkk
fffFfffffffFffff  FffGfFfffFGfffFG  fGfFffGffffFffFf  kkkkkkkkkkkkkkkk
fffFfffffffFffff  fFfffFfffFffffFf  fGffFffffffFffff  kkkkkkkkkkkkkkkk
FFFFFFFFFFFFFFFF  FFFfFFFfFFFFfFFF  fGffFffGfffFfGff  kkkkkkkkkkkkkkkk

dungeon_void      cave_void         island_void       print_void
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvwwvvvvvvvvvvv  vvvwwvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvwvvwwvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvwwvvv  vvvvvvvvvvvwwvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvwvvwwv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv  vvvvvvvvvvvvvvvv
""")

# What lies on the odd tile of open floor, for each look.
_WEAR = read_drawings("""
dungeon_0   dungeon_1   dungeon_2   dungeon_3
.....s....  ..........  ..........  ..........
....s+....  .**.......  ..ssssss..  ......++..
....s.....  ****......  ..s+s+s+..  ......ss..
..ss+s....  .***..*...  ..s-s-s-..  ..........
.s++..s...  ..*..***..  ..s-s-s-..  .+++......
......+ss.  ......*...  ..s-s-s-..  .+++-.....
.......+s.  ..........  ..ssssss..  .sss...+..
........+.  ...**.....  ..++++++..  .......s..
..........  ..........  ..........  ..........
..........  ..........  ..........  ..........

cave_0      cave_1      cave_2      cave_3
..........  ..........  ..........  ..........
...+++....  ..**......  .s........  ..*...*...
..++++-...  .****.*...  ..ss......  ..*.*.*...
..+++--...  .*****....  ..++s.....  ...***....
..sssss...  ..***.....  ....s.ss..  ...sss....
..........  .......**.  ....+s++s.  ..........
.......++.  ...*..***.  .....s..+.  .......*.*
.......ss.  .......*..  ....s+....  ........*.
..........  ..........  ..........  ........s.
..........  ..........  ..........  ..........

island_0    island_1    island_2    island_3
..........  ..........  ..........  ..........
..*.......  ...++++...  .+..+.....  ...*......
.*+*......  ..+++..-..  .-.+-.+...  ...-......
..*.......  .++.....-.  .-.-.-....  .......*..
..-....*..  .+.....--.  ..kkk.....  .......-..
......*+*.  .-....--k.  ..........  ..*.......
.......*..  ..----kk..  ......+.+.  ..-.......
.......-..  ...kkkk...  ......-.-.  .....*....
..........  ..........  .......k..  .....-....
..........  ..........  ..........  ..........
""")

_Y, _X = np.mgrid[:TILE_SIZE, :TILE_SIZE] + 0.5


def _texture(theme: Theme, part: str) -> Letters:
    return np.resize(_TEXTURES[f"{theme.name}_{part}"], (TILE_SIZE, TILE_SIZE))


def void(theme: Theme) -> Letters:
    return _texture(theme, "void")


def floor(theme: Theme, turns: int, solid_sides: int) -> Letters:
    """Light comes from the top left, so walls to the north and west cast a shadow."""
    letters = np.rot90(_texture(theme, "floor"), -turns).copy()
    if not theme.roughness:
        letters[-1, :] = letters[:, -1] = "-"
    if theme.lift > 0:
        letters[: 3 if solid_sides & NORTH else 0, :] = _SHADOW
        letters[:, : 2 if solid_sides & WEST else 0] = _SHADOW
    return letters


def worn_floor(theme: Theme, look: int) -> Letters:
    letters = floor(theme, look, 0)
    if not theme.is_monochrome:  # On paper it could be taken for something that matters.
        letters[3:-3, 3:-3] = _WEAR[f"{theme.name}_{look}"]
    return letters


def wall(theme: Theme, look: int, open_around: int) -> Letters:
    """A wall with floor on the sides and corners whose bits are set."""
    wander = theme.roughness * _ripple(look)
    from_foot = _from_floor(open_around, 0, theme.rounding) - wander
    from_top = _from_floor(open_around, theme.lift, theme.rounding) - wander
    letters = void(theme)
    for reach, band in reversed(theme.bands):
        fill = band if len(band) == 1 else _texture(theme, band)
        letters = np.where(from_top <= reach, fill, letters)
    face = np.roll(_texture(theme, "face"), 4 * look, axis=1)
    letters = np.where(from_top <= 0, face, letters)
    return np.where(from_foot <= 0, _SHADOW, letters)


def _ripple(look: int) -> NDArray[np.float64]:
    """Waves from 0 to 1. They are the same along every tile's border, so that neighbours meet."""
    x, y = (2 * np.pi * axis / TILE_SIZE for axis in (_X, _Y))
    waves = np.sin(x + 1) + np.sin(y + 2) + 0.6 * (np.sin(2 * x + y) + np.sin(2 * y - x))
    bump = (2 * look - 1) * (np.sin(x / 2) ** 2 - np.sin(y / 2) ** 2)
    ripple: NDArray[np.float64] = np.clip(0.45 + 0.17 * waves + 0.3 * bump, 0, 1)
    return ripple


def _from_floor(open_around: int, lift: int, rounding: int) -> NDArray[np.float64]:
    """Each pixel's distance from the floor round the tile, stretched upward by `lift` pixels."""
    gaps = [np.full(_X.shape, 2.0 * TILE_SIZE)] * len(AROUND)
    for bit, (x, y) in enumerate(AROUND):
        if open_around >> bit & 1:
            left, top = x * TILE_SIZE, y * TILE_SIZE
            across = np.maximum(left - _X, _X - left - TILE_SIZE)
            down = np.maximum(top - max(lift, 0) - _Y, _Y - top - TILE_SIZE + min(lift, 0))
            gaps[bit] = np.hypot(across.clip(0), down.clip(0))
    nearest: NDArray[np.float64] = np.min(gaps, axis=0)
    for side in range(4):
        one, other = rounding - gaps[side], rounding - gaps[(side + 1) % 4]
        nearest = np.where((one > 0) & (other > 0), rounding - np.hypot(one, other), nearest)
    return nearest
