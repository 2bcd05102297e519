"""The pictures of the whole map that a replay cuts its tiles from, in the level's own theme."""

from dataclasses import replace
from enum import IntEnum

import numpy as np

from dunlab.core.grid import Bytes
from dunlab.model.level import Level, piece_planes
from dunlab.model.tiles import KIND, TORCH, Tile
from dunlab.render import scene
from dunlab.render.map_figure import draw_map
from dunlab.render.themes import THEMES


class Plate(IntEnum):
    ROCK = 0
    FLOOR = 1
    BLOCK = 2  # an obstacle with no height yet, so that it hides nothing behind it
    BARE = 3  # the level without entities
    UNLIT = 4  # with all but the torches, whose light spills on to other tiles
    FINISHED = 5


_FILLS = {Plate.ROCK: Tile.VOID, Plate.FLOOR: Tile.FLOOR, Plate.BLOCK: Tile.OBSTACLE}
# On paper, rock and floor are both white, and so is a walker.
_PRINTED_GREYS = {Plate.ROCK: 96, Plate.FLOOR: 190}


def plate_cells(level: Level, plate: Plate, size: int) -> Bytes:
    """A plate as RGBA, tile by tile: `[y, x, row, column, channel]`."""
    cells = np.full((level.height, level.width, size, size, 4), 255, np.uint8)
    if plate in _PRINTED_GREYS and THEMES[level.theme].is_monochrome:
        cells[..., :3] = _PRINTED_GREYS[plate]
    else:
        picture = _picture(level, plate, size)[..., :3]
        cells[..., :3] = picture.reshape(level.height, size, level.width, size, 3).swapaxes(1, 2)
    if plate is Plate.BLOCK:
        cells[..., :3] //= 2  # In full colour they would compete with the marks.
    return cells


def _picture(level: Level, plate: Plate, size: int) -> Bytes:
    if plate is Plate.FINISHED:
        return draw_map(level, size)
    planes = piece_planes(level)
    kept = (planes[KIND] != TORCH) & (plate is Plate.UNLIT)
    level = replace(level, _pieces=planes * kept)
    if plate in _FILLS:
        tiles = np.full_like(level.tiles, _FILLS[plate])
        level = replace(level, tiles=tiles, heights=np.zeros_like(level.heights))
    return scene.draw(level, size, None)
