"""Walls round the floor."""

from typing import Any

import numpy as np

from dunlab.core.grid import Bytes, Mask, solid_sides
from dunlab.core.jit import kernel
from dunlab.model.draft import Draft
from dunlab.model.settings import Group, Params, param
from dunlab.model.tiles import Tile

_FLOOR, _WALL, _OBSTACLE = int(Tile.FLOOR), int(Tile.WALL), int(Tile.OBSTACLE)


def wall_corners_param(default: bool) -> Any:
    return param(
        default, "Wall corners", "Also wall the tiles that touch floor at a corner.", Group.SHAPE
    )


class WallSettings(Params):
    wall_corners: bool = wall_corners_param(True)


def wall_style(settings: Params) -> tuple[bool, bool]:
    """Whether there are walls, and corners. Without walls, everything solid is an obstacle."""
    return (True, settings.wall_corners) if isinstance(settings, WallSettings) else (False, False)


def raise_walls(draft: Draft, settings: Params) -> None:
    draft.tiles, draft.sides = lay_tiles(draft.floor, draft.stride, *wall_style(settings))


@kernel
def lay_tiles(floor: Mask, stride: int, walled: bool, corners: bool) -> tuple[Bytes, Bytes]:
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
