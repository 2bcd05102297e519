"""Torchlight: pools of warm light in steps, which walls stop."""

from functools import lru_cache

import numpy as np

from dunlab.grid import Bytes, Ints
from dunlab.level import Level, piece_planes
from dunlab.render.terrain import AROUND, TILE_SIZE
from dunlab.tiles import FACING, KIND, TORCH

_RADII = (34, 24, 14)  # in pixels of the art, from the dimmest step to the brightest
_GAINS = np.array([(0.11, 0.08, 0), (0.26, 0.18, 0), (0.46, 0.33, 0.02)], np.float32)
_REACH = 2  # in tiles
_SPAN = 2 * _REACH + 1
_BATCH = 128  # tiles, so that temporary arrays stay in the processor's cache


def lit_sprites(sprites: Bytes, strength: float) -> Bytes:
    """The sprites unlit, then at each step. Light multiplies, so the void stays dark."""
    gains = np.pad(1 + strength * _GAINS, ((1, 0), (0, 1)), constant_values=1)
    lit: Bytes = np.minimum(sprites * gains[:, None, None, None], 255).astype(np.uint8)
    return lit


def light_torches(cells: Bytes, level: Level, ground: Ints, lit: Bytes) -> None:
    """Swap pixels near a torch for those of the same `ground` sprite in `lit_sprites`."""
    size = cells.shape[2]
    planes = piece_planes(level)
    ys, xs = (planes[KIND] == TORCH).nonzero()
    glows = _glows(size)[planes[FACING, ys, xs]]
    floor = np.pad(level.floor, _REACH)
    steps = np.zeros((*floor.shape, size, size), np.uint8)
    near = np.zeros_like(floor)
    for down, across in np.ndindex(_SPAN, _SPAN):
        # The outer tiles get light only through the tile halfway there.
        y, x = (_REACH + int((step - _REACH) / 2) for step in (down, across))
        clear = floor[ys + y, xs + x]
        where = ys[clear] + down, xs[clear] + across
        # The brightest torch wins. Added up, a row of them would bleach the floor.
        steps[where] = np.maximum(steps[where], glows[clear, down, across])
        near[where] = True
    inside = np.s_[_REACH:-_REACH, _REACH:-_REACH]
    ys, xs = near[inside].nonzero()
    pixels, within = lit.view(np.uint32), np.arange(size * size).reshape(size, size)
    for first in range(0, len(ys), _BATCH):
        where = ys[first : first + _BATCH], xs[first : first + _BATCH]
        places = steps[inside][where] * np.intp(pixels[0].size)
        places += ground[where][:, None, None] * size**2
        places += within
        cells.view(np.uint32)[..., 0][where] = pixels.take(places)


@lru_cache(maxsize=8)
def _glows(size: int) -> Bytes:
    """Steps of light on the tiles round a torch: `[facing, y step, x step, row, column]`."""
    y, x = ((np.indices((_SPAN * size, _SPAN * size)) + 0.5) / size - _SPAN / 2) * TILE_SIZE
    away = np.stack([np.hypot(x - 4 * east, y - 4 * south) for east, south in AROUND[:4]])
    steps = (away[..., None] < _RADII).sum(axis=-1, dtype=np.uint8)
    return np.ascontiguousarray(steps.reshape(4, _SPAN, size, _SPAN, size).swapaxes(2, 3))
