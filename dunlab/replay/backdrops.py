"""The pictures of the whole map that a replay cuts its tiles from, in the level's own theme."""

import numpy as np

from dunlab.core.arrays import Bytes
from dunlab.model.level import Level, altered, piece_planes
from dunlab.model.story import Backdrop
from dunlab.model.tiles import KIND, TORCH, Tile
from dunlab.render import scene
from dunlab.render.map_figure import draw_map
from dunlab.render.themes import THEMES

_FILLS = {Backdrop.ROCK: Tile.VOID, Backdrop.FLOOR: Tile.FLOOR, Backdrop.BLOCK: Tile.OBSTACLE}
# On paper, rock and floor are both white, and so is a walker.
_PRINTED_GREYS = {Backdrop.ROCK: 96, Backdrop.FLOOR: 190}


def backdrop_cells(level: Level, backdrop: Backdrop, size: int) -> Bytes:
    """A backdrop as RGBA, tile by tile: `[y, x, row, column, channel]`."""
    cells = np.full((level.height, level.width, size, size, 4), 255, np.uint8)
    if backdrop in _PRINTED_GREYS and THEMES[level.theme].is_monochrome:
        cells[..., :3] = _PRINTED_GREYS[backdrop]
    else:
        picture = _picture(level, backdrop, size)[..., :3]
        cells[..., :3] = picture.reshape(level.height, size, level.width, size, 3).swapaxes(1, 2)
    if backdrop is Backdrop.BLOCK:
        cells[..., :3] //= 2  # In full colour they would compete with the marks.
    return cells


def _picture(level: Level, backdrop: Backdrop, size: int) -> Bytes:
    if backdrop is Backdrop.FINISHED:
        return draw_map(level, size)
    planes = piece_planes(level)
    kept = (planes[KIND] != TORCH) & (backdrop is Backdrop.UNLIT)
    level = altered(level, pieces=planes * kept)
    if backdrop not in (Backdrop.COVERED, Backdrop.UNLIT):
        level = altered(level, surface=np.zeros_like(level.surface))
    if backdrop in _FILLS:
        tiles = np.full_like(level.tiles, _FILLS[backdrop])
        level = altered(level, tiles=tiles, heights=np.zeros_like(level.heights))
    return scene.draw(level, size, None)
