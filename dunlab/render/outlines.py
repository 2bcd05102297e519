"""The outlines of masks, as matplotlib's paths and as straight segments. Lengths are in tiles."""

import numpy as np
from contourpy import contour_generator
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

from dunlab.core.arrays import Mask
from dunlab.core.grid import CLASS_OF_SIDES, CORNER, unframed
from dunlab.model.level import Level, once_per_level
from dunlab.model.tiles import DOORS, Tile

_STAIRS_IN_A_CAVE = 0.07  # as a share of the tiles beside a wall
_STAIRS_IN_A_ROOM = 4

Segments = NDArray[np.intp]  # [segment, end, (x, y)]


@once_per_level
def rough_ground(level: Level) -> Mask:
    """All of a cave, or those rooms of a building whose walls run in stairs."""
    sides, areas = level.sides * level.floor, level.area_map
    is_corner = level.floor & (CLASS_OF_SIDES[sides] == CORNER)
    # A stair is a corner with another just like it on a diagonal.
    stairs = is_corner & np.any([np.roll(sides, (1, dx), (0, 1)) == sides for dx in (-1, 1)], 0)
    is_cave = stairs.sum() > _STAIRS_IN_A_CAVE * np.count_nonzero(sides)
    # One great cavern can have most of the stairs, among rooms that are built.
    stairs_in = np.bincount(areas[stairs], minlength=len(level.areas))
    rooms = [each.id for each in level.areas if each.kind == "room"]
    is_cave &= 2 * np.count_nonzero(stairs_in[rooms]) >= len(rooms)
    is_cave |= level.recipe is not None and level.recipe.generator == "cave"
    rough = np.isin(areas, np.flatnonzero(stairs_in >= _STAIRS_IN_A_ROOM))
    # What was drawn keeps its corners, and so do doorways and an arena's blocks.
    draft = level.draft
    is_built = unframed(draft.drawn.floor | np.isin(draft.pieces.kinds, DOORS), draft.stride)
    is_built = is_built | (level.tiles == Tile.OBSTACLE).any()
    found: Mask = (level.floor if is_cave else rough) & ~is_built
    return found


def outline(ground: Mask, rough: Mask) -> Path:
    """The ground's edge, in tiles from its top left. It cuts each corner that is wholly rough.

    A curve bends round the middle of each side of a tile. It ends at a corner that is kept, and
    otherwise halfway to the middle of the next side.
    """
    built = np.pad(ground & ~rough, 1)
    is_kept = built[:-1, :-1] | built[1:, :-1] | built[:-1, 1:] | built[1:, 1:]
    points, codes = [np.empty((0, 2))], list[np.uint8]()
    # Just above a half, tiles that touch only at a corner stay apart.
    for loop in contour_generator(z=np.pad(ground, 1)).lines(0.501):
        middles = np.round(2 * np.asarray(loop) - 1) / 2
        here, onward = middles[:-1], middles[1:]
        halfway = (here + onward) / 2
        corners = np.where(here % 1 == 0, here, np.where(onward % 1 == 0, onward, halfway))
        xs, ys = corners.astype(int).T
        ends = np.where(is_kept[ys, xs, None], corners, halfway)
        points += [ends[-1:], np.hstack((here, ends)).reshape(-1, 2), ends[-1:]]
        codes += [Path.MOVETO, *[Path.CURVE3] * (2 * len(ends)), Path.CLOSEPOLY]
    return Path(np.concatenate(points), codes or None)


def _runs(mask: Mask) -> Segments:
    """Each row's unbroken runs, as segments along their tops."""
    ys, xs = np.diff(mask, prepend=False, append=False).nonzero()
    return np.column_stack((xs, ys)).reshape(-1, 2, 2)


def area(mask: Mask) -> Path:
    tops = _runs(mask)
    corners = np.concatenate((tops, tops[:, ::-1] + (0, 1), tops[:, :1]), axis=1)
    codes = np.tile([Path.MOVETO, *[Path.LINETO] * 3, Path.CLOSEPOLY], len(tops))
    return Path(corners.reshape(-1, 2), codes)


def borders(shape: Mask, between: np.ufunc) -> Segments:
    """The longest straight lines between neighbours for which `between` holds."""
    framed = np.pad(shape, 1)
    across, down = (_runs(between(mask[:-1, 1:-1], mask[1:, 1:-1])) for mask in (framed, framed.T))
    return np.concatenate((across, down[..., ::-1]))


def polygon(*corners: tuple[float, float]) -> Path:
    return Path([*corners, corners[0]], closed=True)


def lines(segments: ArrayLike) -> Path:
    """One path of straight segments, which are given as `[segment, end, (x, y)]`."""
    points = np.reshape(segments, (-1, 2))
    return Path(points, np.tile([Path.MOVETO, Path.LINETO], len(points) // 2))
