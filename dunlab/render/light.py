"""Torchlight: pools of warm light in steps, which walls stop."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dunlab.core import jit
from dunlab.core.grid import Bytes, Ints, Mask
from dunlab.model.level import Level, piece_planes
from dunlab.model.tiles import FACING, KIND, TORCH
from dunlab.render.terrain import AROUND, TILE_SIZE

RADII = (34, 24, 14)  # in pixels of the art, from the dimmest step to the brightest
GAINS = np.array([(0.11, 0.08, 0), (0.26, 0.18, 0), (0.46, 0.33, 0.02)], np.float32)
_REACH = 2  # in tiles
_SPAN = 2 * _REACH + 1


def lit_sprites(sprites: Bytes, strength: float) -> Bytes:
    """The sprites unlit, then at each step. Light multiplies, so the void stays dark."""
    gains = np.pad(1 + strength * GAINS, ((1, 0), (0, 1)), constant_values=1)
    lit: Bytes = np.minimum(sprites * gains[:, None, None, None], 255).astype(np.uint8)
    return lit


def light_torches(cells: Bytes, level: Level, ground: Ints, lit: Bytes) -> None:
    """Swap pixels near a torch for those of the same `ground` sprite in `lit_sprites`."""
    planes = piece_planes(level)
    ys, xs = (planes[KIND] == TORCH).nonzero()
    torches = np.stack([ys, xs, planes[FACING, ys, xs]], axis=1)
    picture = cells.swapaxes(1, 2).view(np.uint32)[..., 0]
    steps, glows = np.zeros(cells.shape[:4], np.uint8), _glows(cells.shape[2])
    _shine(picture, steps, torches, level.floor, glows, ground, lit.view(np.uint32)[..., 0])


@jit.kernel
def _shine(
    picture: NDArray[np.uint32],
    steps: Bytes,
    torches: NDArray[np.intp],
    floor: Mask,
    glows: Bytes,
    ground: Ints,
    lit: NDArray[np.uint32],
) -> None:
    """`picture` is `[y, row, x, column]`. A torch is its y, x and facing."""
    height, size, width, _ = picture.shape
    is_lit = np.zeros((height, width), np.bool_)
    for torch in range(len(torches)):
        top, left, facing = torches[torch, 0], torches[torch, 1], torches[torch, 2]
        for y in range(max(top - _REACH, 0), min(top + _REACH + 1, height)):
            for x in range(max(left - _REACH, 0), min(left + _REACH + 1, width)):
                # The outer tiles get light only through the tile halfway there.
                if not floor[top + int((y - top) / 2), left + int((x - left) / 2)]:
                    continue
                is_lit[y, x] = True
                glow = glows[facing, y - top + _REACH, x - left + _REACH].ravel()
                best = steps[y, x].ravel()
                for at in range(len(best)):
                    # The brightest torch wins. Added up, a row of them would bleach the floor.
                    best[at] = max(best[at], glow[at])
    for y in range(height):
        for x in range(width):
            if is_lit[y, x]:
                sprite = ground[y, x]
                for row in range(size):
                    for column in range(size):
                        step = steps[y, x, row, column]
                        picture[y, row, x, column] = lit[step, sprite, row, column]


@lru_cache(maxsize=8)
def _glows(size: int) -> Bytes:
    """Steps of light on the tiles round a torch: `[facing, y step, x step, row, column]`."""
    y, x = ((np.indices((_SPAN * size, _SPAN * size)) + 0.5) / size - _SPAN / 2) * TILE_SIZE
    away = np.stack([np.hypot(x - 4 * east, y - 4 * south) for east, south in AROUND[:4]])
    steps = (away[..., None] < RADII).sum(axis=-1, dtype=np.uint8)
    return np.ascontiguousarray(steps.reshape(4, _SPAN, size, _SPAN, size).swapaxes(2, 3))
