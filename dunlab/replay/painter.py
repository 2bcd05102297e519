"""A replay's steps as pixels."""

from functools import lru_cache, partial

import numpy as np

from dunlab.core.grid import Bytes
from dunlab.render.pixels import over
from dunlab.replay.marks import mark_sprites
from dunlab.replay.plates import plate_cells
from dunlab.replay.recording import Replay

_BATCH = 16_384  # tiles; blending makes several copies of what it is given


class Painter:
    """Keeps one picture, and repaints the tiles that change. `player.js` does the same."""

    def __init__(self, replay: Replay, size: int) -> None:
        level = replay.level
        self._plates = replay.plates
        # No frame shows more than two plates, and a large map's take megabytes each.
        self._plate_cells = lru_cache(maxsize=2)(partial(plate_cells, level, size=size))
        self._sprites = mark_sprites(size)
        self._pixels = np.empty((level.height * size, level.width * size, 4), np.uint8)
        self._cells = self._pixels.reshape(level.height, size, level.width, size, 4).swapaxes(1, 2)
        self._shown = np.full((2, level.height, level.width), -1, np.int8)

    def paint(self, plates: Bytes, marks: Bytes) -> Bytes:
        """RGBA, which the next call overwrites."""
        changed = (self._shown[0] != plates) | (self._shown[1] != marks)
        for plate in self._plates:
            tiles = np.flatnonzero(changed & (plates == plate))
            for first in range(0, len(tiles), _BATCH):
                where = np.divmod(tiles[first : first + _BATCH], plates.shape[1])
                below = self._plate_cells(plate)[where]
                self._cells[where] = over(below, self._sprites[marks[where]])
        self._shown[:] = plates, marks
        return self._pixels
