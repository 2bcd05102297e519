"""What the solid tiles are: walls round the floor, or obstacles."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.arrays import Bytes, Mask, new_bytes
from dunlab.core.grid import beside, touching
from dunlab.core.jit import kernel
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
    floor, stride = draft.floor, draft.stride
    walls = touching(floor, stride) if settings.wall_corners else beside(floor, stride)
    draft.tiles = _tiles_of(floor, walls, _WALL, stride)


def _raise_obstacles(draft: Draft, settings: Settings) -> None:
    draft.tiles = _tiles_of(draft.floor, ~draft.floor, _OBSTACLE, draft.stride)


@kernel
def _tiles_of(floor: Mask, is_solid: Mask, solid: int, stride: int) -> Bytes:
    """Rock becomes the `solid` tile where the mask says so, and void elsewhere."""
    tiles = new_bytes(len(floor))
    for cell in range(stride, len(floor) - stride):
        tiles[cell] = _FLOOR if floor[cell] else solid * is_solid[cell]
    # That loop ran across the frame's two sides, which must stay void.
    for row in range(stride, len(tiles), stride):
        tiles[row - 1] = tiles[row] = 0
    return tiles


def _story(level: Level, settings: Settings) -> Iterator[Frame]:
    bare = np.full_like(level.tiles, Backdrop.BARE)
    if (walls := level.tiles == Tile.WALL).any():
        yield Frame("Walls", f"Walls rise round the floor: {counted(walls, 'tile')}.", bare)
    elif (level.tiles == Tile.OBSTACLE).any():
        yield Frame("Heights", "Each obstacle gets a height from the seed.", bare)


WALLS = Stage(Aspect.LAYOUT, _raise_walls, WallSettings, _story)
OBSTACLES = Stage(Aspect.LAYOUT, _raise_obstacles, story=_story)
