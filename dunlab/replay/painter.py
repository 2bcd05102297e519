"""A replay's steps as pixels."""

from functools import lru_cache, partial

import numpy as np

from dunlab.core.arrays import Bytes
from dunlab.render.pixels import over
from dunlab.replay.backdrops import backdrop_cells
from dunlab.replay.marks import mark_sprites
from dunlab.replay.recording import Replay

_BATCH = 16_384  # tiles; blending makes several copies of what it is given


class Painter:
    """Keeps one picture, and repaints the tiles that change. `replay.js` does the same."""

    def __init__(self, replay: Replay, size: int) -> None:
        level = replay.level
        self._backdrops = replay.backdrops
        # No frame shows more than two backdrops, and a large map's take megabytes each.
        self._backdrop_cells = lru_cache(maxsize=2)(partial(backdrop_cells, level, size=size))
        self._sprites = mark_sprites(size)
        self._pixels = np.empty((level.height * size, level.width * size, 4), np.uint8)
        self._cells = self._pixels.reshape(level.height, size, level.width, size, 4).swapaxes(1, 2)
        self._shown = np.full((2, level.height, level.width), -1, np.int8)

    def paint(self, backdrops: Bytes, marks: Bytes) -> Bytes:
        """RGBA, which the next call overwrites."""
        changed = (self._shown[0] != backdrops) | (self._shown[1] != marks)
        for backdrop in self._backdrops:
            tiles = np.flatnonzero(changed & (backdrops == backdrop))
            for first in range(0, len(tiles), _BATCH):
                where = np.divmod(tiles[first : first + _BATCH], backdrops.shape[1])
                below = self._backdrop_cells(backdrop)[where]
                self._cells[where] = over(below, self._sprites[marks[where]])
        self._shown[:] = backdrops, marks
        return self._pixels
