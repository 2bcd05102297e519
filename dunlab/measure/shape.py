"""Stats on the shape of the ground, to which a deep surface is solid, and the counts of tiles."""

from typing import NamedTuple

import numpy as np

from dunlab.core.arrays import Bytes, Ints, Mask, count_true
from dunlab.core.jit import kernel
from dunlab.core.regions import label_regions
from dunlab.model.draft import ground_of
from dunlab.model.level import Level, once_per_level
from dunlab.model.stats import Topic, stat
from dunlab.model.tiles import Tile

_WALL, _OBSTACLE = int(Tile.WALL), int(Tile.OBSTACLE)


class _Counts(NamedTuple):
    ground: int  # floor that is not deep
    walls: int
    obstacles: int
    reached: int
    dead_ends: int
    corridors: int
    in_the_open: int
    joins: int  # pairs of floor tiles that share an edge
    squares: int  # blocks of 2 x 2 floor tiles


@once_per_level
def _counts(level: Level) -> _Counts:
    draft = level.draft
    return _Counts._make(_count(ground_of(draft), draft.stride, draft.tiles, draft.steps))


@kernel
def _count(floor: Mask, stride: int, tiles: Bytes, steps: Ints) -> tuple[int, ...]:
    """The fields of `_Counts`."""
    floors = walls = obstacles = reached = 0
    for cell in range(floor.size):
        floors += int(floor[cell])
        walls += int(tiles[cell] == _WALL)
        obstacles += int(tiles[cell] == _OBSTACLE)
        reached += int(steps[cell] >= 0)
    dead_ends = corridors = in_the_open = joins = squares = 0
    for cell in range(stride + 1, floor.size - stride - 1):
        here, above, below = floor[cell], cell - stride, cell + stride
        north, south, west, east = floor[above], floor[below], floor[cell - 1], floor[cell + 1]
        ways_out = np.uint8(north + south + west + east)
        dead_ends += here & (ways_out == 1)
        corridors += here & (ways_out == 2) & (north == south)
        joins += int(np.uint8((here & west) + (here & north)))
        is_square = here & west & north & floor[above - 1]
        squares += is_square
        other_corners = floor[above + 1] & floor[below - 1] & floor[below + 1]
        in_the_open += is_square & east & south & other_corners
    return floors, walls, obstacles, reached, dead_ends, corridors, in_the_open, joins, squares


def _percent_of_floor(count: int, floor: int) -> float:
    return count * (100 / floor) if floor else 0.0


@stat("Route length", Topic.SHAPE)
def route_length(level: Level) -> int:
    """Steps on the shortest walk from start to exit; 0 if there is none."""
    return max(len(level.draft.route) - 1, 0)


@stat("Open percentage", Topic.SHAPE, also_called=["Floor"])
def open_percent(level: Level) -> float:
    """Floor as a percentage of all tiles."""
    return 100 * floor_tiles(level) / (level.draft.width * level.draft.height)


@stat("Dead ends", Topic.SHAPE)
def dead_ends(level: Level) -> int:
    """Floor tiles with three solid sides."""
    return _counts(level).dead_ends


@stat("Ways round", Topic.SHAPE)
def loops(level: Level) -> int:
    """Solid islands and lakes that a player can walk round."""
    # Euler's formula counts the floor's cycles, and each is a square or goes round an island.
    #
    #     . . . .
    #     . # . .      13 joins - 11 tiles + 1 region = 3 cycles: 2 squares and 1 island
    #     . . . .
    counts = _counts(level)
    return counts.joins - counts.ground + regions(level) - counts.squares


@stat("Corridors", Topic.SHAPE)
def corridor_percent(level: Level) -> float:
    """Percentage of floor in passages one tile wide."""
    counts = _counts(level)
    return _percent_of_floor(counts.corridors, counts.ground)


@stat("Openness", Topic.SHAPE)
def openness_percent(level: Level) -> float:
    """Percentage of floor with no solid tile among its eight neighbours."""
    counts = _counts(level)
    return _percent_of_floor(counts.in_the_open, counts.ground)


@stat("Regions", Topic.SHAPE)
@once_per_level
def regions(level: Level) -> int:
    """Separate areas of floor in the finished level."""
    counts = _counts(level)
    if counts.reached == counts.ground:
        return min(counts.ground, 1)
    return len(label_regions(ground_of(level.draft), level.draft.stride)[1]) - 1


@stat("Map width", Topic.TILES)
def map_width(level: Level) -> int:
    """Tiles across."""
    return level.draft.width


@stat("Map height", Topic.TILES)
def map_height(level: Level) -> int:
    """Tiles down."""
    return level.draft.height


@stat("Floor tiles", Topic.TILES)
def floor_tiles(level: Level) -> int:
    """Tiles of floor, whatever lies or stands on it."""
    return count_true(level.draft.floor)


@stat("Wall tiles", Topic.TILES)
def wall_tiles(level: Level) -> int:
    """Solid tiles that line the floor."""
    return _counts(level).walls


@stat("Obstacle tiles", Topic.TILES)
def obstacle_tiles(level: Level) -> int:
    """An arena's blocks."""
    return _counts(level).obstacles


@stat("Void tiles", Topic.TILES)
def void_tiles(level: Level) -> int:
    """Empty space behind the walls."""
    solids = _counts(level).walls + _counts(level).obstacles
    return level.draft.width * level.draft.height - floor_tiles(level) - solids
