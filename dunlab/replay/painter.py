"""A replay's steps as pixels."""

import numpy as np

from dunlab.grid import Bytes
from dunlab.render.pixels import over
from dunlab.replay.marks import mark_sprites
from dunlab.replay.plates import plate_cells
from dunlab.replay.recording import Replay


class Painter:
    """Keeps one picture, and repaints the tiles that change. `player.js` does the same."""

    def __init__(self, replay: Replay, size: int) -> None:
        level = replay.level
        self._plates = {plate: plate_cells(level, plate, size) for plate in replay.plates}
        self._sprites = mark_sprites(size)
        self._pixels = np.empty((level.height * size, level.width * size, 4), np.uint8)
        self._cells = self._pixels.reshape(level.height, size, level.width, size, 4).swapaxes(1, 2)
        self._shown = np.full((2, level.height, level.width), -1, np.int8)

    def paint(self, plates: Bytes, marks: Bytes) -> Bytes:
        """RGBA, which the next call overwrites."""
        changed = (self._shown != (plates, marks)).any(axis=0)
        for plate, cells in self._plates.items():
            where = (changed & (plates == plate)).nonzero()
            self._cells[where] = over(cells[where], self._sprites[marks[where]])
        self._shown[:] = plates, marks
        return self._pixels
