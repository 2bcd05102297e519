"""What the solid tiles are: walls round the floor, or obstacles."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.arrays import Bytes, Mask, new_bytes
from dunlab.core.jit import inner, kernel
from dunlab.core.wording import counted
from dunlab.model.draft import Draft
from dunlab.model.level import Level
from dunlab.model.settings import Aspect, Section, Settings, param
from dunlab.model.stage import Stage
from dunlab.model.story import Backdrop, Frame
from dunlab.model.tiles import Tile

_FLOOR, _WALL, _OBSTACLE = int(Tile.FLOOR), int(Tile.WALL), int(Tile.OBSTACLE)


class WallSettings(Settings):
    wall_corners: bool = param(
        True, "Wall corners", "Also wall the tiles that touch floor at a corner.", Section.SHAPE
    )


def _raise_walls(draft: Draft, settings: WallSettings) -> None:
    draft.tiles = _walled(draft.floor, draft.stride, settings.wall_corners)


def _raise_obstacles(draft: Draft, settings: Settings) -> None:
    draft.tiles = _with_obstacles(draft.floor, draft.stride)


@kernel
def _walled(floor: Mask, stride: int, with_corners: bool) -> Bytes:
    """Rock that touches floor is wall, and the rest is void.

    c # # c
    # . . #      The tiles marked c are walls only `with_corners`.
    c # # c
    """
    tiles = new_bytes(len(floor))
    for cell in range(stride + 1, len(floor) - stride - 1):
        above, below = cell - stride, cell + stride
        by_edge = floor[above] | floor[cell - 1] | floor[cell + 1] | floor[below]
        by_corner = floor[above - 1] | floor[above + 1] | floor[below - 1] | floor[below + 1]
        solid = _WALL if by_edge | (by_corner & with_corners) else 0
        tiles[cell] = _FLOOR if floor[cell] else solid
    _clear_frame(tiles, stride)
    return tiles


@kernel
def _with_obstacles(floor: Mask, stride: int) -> Bytes:
    tiles = new_bytes(len(floor))
    for cell in range(stride, len(floor) - stride):
        tiles[cell] = _FLOOR if floor[cell] else _OBSTACLE
    _clear_frame(tiles, stride)
    return tiles


@inner
def _clear_frame(tiles: Bytes, stride: int) -> None:
    """Clear the frame's two sides, which one loop over all the map's rows runs across."""
    for row in range(stride, len(tiles), stride):
        tiles[row - 1] = tiles[row] = 0


def _story(level: Level, settings: Settings) -> Iterator[Frame]:
    bare = np.full_like(level.tiles, Backdrop.BARE)
    if (walls := level.tiles == Tile.WALL).any():
        yield Frame("Walls", f"Walls rise round the floor: {counted(walls, 'tile')}.", bare)
    elif (level.tiles == Tile.OBSTACLE).any():
        yield Frame("Heights", "Each obstacle gets a height from the seed.", bare)


WALLS = Stage(Aspect.LAYOUT, _raise_walls, WallSettings, _story)
OBSTACLES = Stage(Aspect.LAYOUT, _raise_obstacles, story=_story)
