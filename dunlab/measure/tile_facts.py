"""Facts about a level, tile by tile, as `[y, x]` arrays: what overlays and the viewer show."""

import numpy as np

from dunlab.core import grid
from dunlab.core.arrays import Bytes, Ints, Mask
from dunlab.core.connectivity import cut_cells
from dunlab.core.grid import framed, tiles_of, unframed
from dunlab.core.walks import distances
from dunlab.measure import play
from dunlab.model.areas import tags_of_areas
from dunlab.model.level import Level


def walkable(level: Level) -> Mask:
    """Floor with nothing deep or blocking on it. Doors, locked or not, do not block."""
    return unframed(level.draft.walkable, level.draft.stride)


def steps_from(passable: Mask, x: int, y: int) -> Ints:
    """Steps from one tile to every other, or -1 where there is no way."""
    stride = passable.shape[1] + 2
    steps = distances(framed(passable), stride, grid.cell_at(x, y, stride))
    return np.maximum(unframed(steps, stride), -1)


def distance_from_start(level: Level) -> Ints:
    """Steps from the start round the furniture, or -1 where there is no way."""
    return np.where(walkable(level), steps_to_touch(level), -1)


def steps_to_touch(level: Level) -> Ints:
    """Like `distance_from_start`. A blocking piece is one step more than its nearest side."""
    return np.maximum(unframed(play.steps_from_start(level), level.draft.stride), -1)


def main_route(level: Level) -> Ints:
    """The `(x, y)` of each tile on the shortest walk from start to exit. Empty if there is none."""
    return tiles_of(play.open_route(level), level.draft.stride)


def chokepoints(level: Level) -> Mask:
    """Tiles that are the only way between two parts of the level."""
    return unframed(cut_cells(level.draft.walkable, level.draft.stride), level.draft.stride)


def tile_classes(level: Level) -> Bytes:
    """`grid.OPEN`, `WALL_SIDE`, `CORNER`, `CORRIDOR`, `ALCOVE` or `CELL`, for floor tiles."""
    return grid.CLASS_OF_SIDES[level.sides]


def tags(level: Level) -> tuple[Ints, list[str]]:
    """The tags of each tile's area, as a place in a list of texts whose first is empty."""
    draft = level.draft
    if not (draft.carving.room_names or draft.drawn.vaults or len(draft.decor)):
        return np.zeros(level.tiles.shape, np.int32), [""]  # This spares finding the areas.
    texts, places = np.unique([*map(", ".join, tags_of_areas(draft)), ""], return_inverse=True)
    return places.astype(np.int32)[level.area_map], texts.tolist()
