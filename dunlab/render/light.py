"""Torchlight: pools of warm light in steps, which walls stop."""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from dunlab.core.arrays import Bytes, Ints
from dunlab.model.level import Level, piece_planes
from dunlab.model.tiles import FACING, KIND, TORCH
from dunlab.render.terrain import AROUND, TILE_SIZE
from dunlab.render.themes import THEMES

RADII = (34, 24, 14)  # in pixels of the art, from the dimmest step to the brightest
GAINS = np.array([(0.11, 0.08, 0), (0.26, 0.18, 0), (0.46, 0.33, 0.02)], np.float32)
_REACH = 2  # in tiles
_SPAN = 2 * _REACH + 1


def _gains(strength: float) -> NDArray[np.float32]:
    """For no light and then each step, what multiplies RGBA. So the void stays dark."""
    return np.pad(1 + strength * GAINS, ((1, 0), (0, 1)), constant_values=1)


def lit_sprites(sprites: Bytes, strength: float) -> Bytes:
    """The sprites unlit, then at each step."""
    lit: Bytes = np.minimum(sprites * _gains(strength)[:, None, None, None], 255).astype(np.uint8)
    return lit


def light_torches(cells: Bytes, level: Level, ground: Ints, lit: Bytes) -> None:
    """Swap pixels near a torch for those of the same `ground` sprite in `lit_sprites`."""
    planes = piece_planes(level)
    ys, xs = (planes[KIND] == TORCH).nonzero()
    facings, size = planes[FACING, ys, xs], cells.shape[2]
    steps, is_lit = np.zeros(cells.shape[:4], np.uint8), np.zeros(cells.shape[:2], np.bool_)
    for down, right in product(range(-_REACH, _REACH + 1), repeat=2):
        y, x = ys + down, xs + right
        shines = (y >= 0) & (y < level.height) & (x >= 0) & (x < level.width)
        # The outer tiles get light only through the tile halfway there.
        shines[shines] = level.floor[ys[shines] + int(down / 2), xs[shines] + int(right / 2)]
        tiles = y[shines], x[shines]
        glows = _glows(size)[facings[shines], down + _REACH, right + _REACH]
        # The brightest torch wins. Added up, a row of them would bleach the floor.
        steps[tiles], is_lit[tiles] = np.maximum(steps[tiles], glows), True
    # A tile with a surface is two sprites, and so is not among the `lit` ones.
    covered, gains = is_lit & (level.surface > 0), _gains(THEMES[level.theme].torchlight)
    # Whole pixels are picked as 32-bit numbers, since NumPy is slow along an axis of four.
    pixels, within = lit.view(np.uint32).ravel(), np.arange(size**2).reshape(size, size)
    for row, xs in enumerate(is_lit & ~covered):  # A row at a time needs little memory.
        sprites = steps[row, xs] * np.intp(lit.shape[1]) + ground[row, xs, None, None]
        cells[row, xs] = pixels[sprites * size**2 + within, None].view(np.uint8)
        if (xs := covered[row]).any():
            cells[row, xs] = np.minimum(cells[row, xs] * gains[steps[row, xs]], 255)


@lru_cache(maxsize=8)
def _glows(size: int) -> Bytes:
    """Steps of light on the tiles round a torch: `[facing, y step, x step, row, column]`."""
    y, x = ((np.indices((_SPAN * size, _SPAN * size)) + 0.5) / size - _SPAN / 2) * TILE_SIZE
    away = np.stack([np.hypot(x - 4 * east, y - 4 * south) for east, south in AROUND[:4]])
    steps = (away[..., None] < RADII).sum(axis=-1, dtype=np.uint8)
    return np.ascontiguousarray(steps.reshape(4, _SPAN, size, _SPAN, size).swapaxes(2, 3))
