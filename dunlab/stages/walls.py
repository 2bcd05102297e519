"""What the solid tiles are: walls round the floor, or obstacles."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.grid import Bytes, Mask, solid_sides
from dunlab.core.jit import kernel
from dunlab.model.draft import Draft
from dunlab.model.level import Level
from dunlab.model.settings import Aspect, Section, Settings, param
from dunlab.model.stage import Stage
from dunlab.model.story import Backdrop, Frame, counted
from dunlab.model.tiles import Tile

_FLOOR, _WALL, _OBSTACLE = int(Tile.FLOOR), int(Tile.WALL), int(Tile.OBSTACLE)


class WallSettings(Settings):
    wall_corners: bool = param(
        True, "Wall corners", "Also wall the tiles that touch floor at a corner.", Section.SHAPE
    )


def _raise_walls(draft: Draft, settings: WallSettings) -> None:
    draft.tiles, draft.sides = _lay_tiles(draft.floor, draft.stride, True, settings.wall_corners)


def _raise_obstacles(draft: Draft, settings: Settings) -> None:
    draft.tiles, draft.sides = _lay_tiles(draft.floor, draft.stride, False, False)


@kernel
def _lay_tiles(floor: Mask, stride: int, walled: bool, corners: bool) -> tuple[Bytes, Bytes]:
    tiles = np.zeros(floor.size, np.uint8)
    middle, below, found = floor[stride:], floor[2 * stride :], tiles[stride + 1 :]
    for i in range(below.size - 2):
        by_edge = floor[i + 1] | middle[i] | middle[i + 2] | below[i + 1]
        by_corner = floor[i] | floor[i + 2] | below[i] | below[i + 2]
        solid = _WALL * (by_edge | (by_corner & corners)) if walled else _OBSTACLE
        found[i] = _FLOOR if middle[i + 1] else solid
    for row in range(stride, floor.size, stride):
        tiles[row] = tiles[row - 1] = 0  # The frame is no part of the map.
    return tiles, solid_sides(floor, stride)


def _story(level: Level, settings: Settings) -> Iterator[Frame]:
    bare = np.full_like(level.tiles, Backdrop.BARE)
    if (walls := level.tiles == Tile.WALL).any():
        yield Frame("Walls", f"Walls rise round the floor: {counted(walls, 'tile')}.", bare)
    elif (level.tiles == Tile.OBSTACLE).any():
        yield Frame("Heights", "Each obstacle gets a height from the seed.", bare)


WALLS = Stage("raise_walls", Aspect.LAYOUT, _raise_walls, WallSettings, _story, "stages/walls")
OBSTACLES = Stage(
    "raise_obstacles", Aspect.LAYOUT, _raise_obstacles, story=_story, port="stages/obstacles"
)
