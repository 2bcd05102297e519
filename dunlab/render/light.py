"""Torchlight: pools of warm light in steps, which walls stop."""

from functools import lru_cache
from itertools import product

import numpy as np

from dunlab.core.arrays import Bytes
from dunlab.model.level import Level, piece_planes
from dunlab.model.tiles import FACING, KIND, TORCH
from dunlab.render.terrain import AROUND, TILE_SIZE
from dunlab.render.themes import THEMES

RADII = (34, 24, 14)  # in pixels of the art, from the dimmest step to the brightest
GAINS = np.array([(0.11, 0.08, 0), (0.26, 0.18, 0), (0.46, 0.33, 0.02)], np.float32)
_REACH = 2  # in tiles
_SPAN = 2 * _REACH + 1


def light_torches(cells: Bytes, level: Level) -> None:
    """Brighten the pixels near each torch. They are multiplied, so the void stays dark."""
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
    # The first row is for no light, and the last column is for the opacity.
    gains = np.pad(1 + THEMES[level.theme].torchlight * GAINS, ((1, 0), (0, 1)), constant_values=1)
    for row, xs in enumerate(is_lit):  # A row at a time needs little memory.
        cells[row, xs] = np.minimum(cells[row, xs] * gains.take(steps[row, xs], axis=0), 255)


@lru_cache(maxsize=8)
def _glows(size: int) -> Bytes:
    """Steps of light on the tiles round a torch: `[facing, y step, x step, row, column]`."""
    y, x = ((np.indices((_SPAN * size, _SPAN * size)) + 0.5) / size - _SPAN / 2) * TILE_SIZE
    away = np.stack([np.hypot(x - 4 * east, y - 4 * south) for east, south in AROUND[:4]])
    steps = (away[..., None] < RADII).sum(axis=-1, dtype=np.uint8)
    return np.ascontiguousarray(steps.reshape(4, _SPAN, size, _SPAN, size).swapaxes(2, 3))
