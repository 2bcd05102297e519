"""Stats on the floor's shape, and the counts of tiles."""

from typing import NamedTuple

from dunlab.core.grid import Bytes, Ints, Mask, label_regions
from dunlab.core.jit import kernel
from dunlab.model.level import Level, once_per_level
from dunlab.model.stats import Topic, stat
from dunlab.model.tiles import Tile

_WALL, _OBSTACLE = int(Tile.WALL), int(Tile.OBSTACLE)


class _Counts(NamedTuple):
    floor: int
    walls: int
    obstacles: int
    reached: int
    dead_ends: int
    corridors: int
    in_the_open: int
    islands_less_regions: int


@once_per_level
def _counts(level: Level) -> _Counts:
    draft = level.draft
    return _Counts(*_count(draft.floor, draft.stride, draft.tiles, draft.sides, draft.steps))


@kernel
def _count(floor: Mask, stride: int, tiles: Bytes, sides: Bytes, steps: Ints) -> tuple[int, ...]:
    floor_tiles = walls = obstacles = reached = dead_ends = corridors = 0
    for cell in range(floor.size):
        solid = sides[cell]
        floor_tiles += 1 if floor[cell] else 0
        walls += 1 if tiles[cell] == _WALL else 0
        obstacles += 1 if tiles[cell] == _OBSTACLE else 0
        reached += 1 if floor[cell] & (steps[cell] >= 0) else 0
        dead_ends += 1 if (solid == 7) | (solid == 11) | (solid == 13) | (solid == 14) else 0
        corridors += 1 if (solid == 5) | (solid == 10) else 0

    open_tiles = joins = squares = 0
    middle, below = floor[stride:], floor[2 * stride :]
    for i in range(below.size - 2):
        here, west, north = middle[i + 1], middle[i], floor[i + 1]
        square = here & west & north & floor[i]
        rest = floor[i + 2] & middle[i + 2] & below[i] & below[i + 1] & below[i + 2]
        joins += (1 if here & west else 0) + (1 if here & north else 0)
        squares += 1 if square else 0
        open_tiles += 1 if square & rest else 0

    # Euler's formula: every cycle of the floor that is not a 2 x 2 square goes round an island,
    # so there are this many islands, plus one for each region.
    cycles = joins - floor_tiles - squares
    return floor_tiles, walls, obstacles, reached, dead_ends, corridors, open_tiles, cycles


def _percent_of_floor(count: int, floor: int) -> float:
    return count * (100 / floor) if floor else 0.0


@stat("Route length", Topic.SHAPE)
def route_length(level: Level) -> int:
    """Steps on the shortest walk from start to exit; 0 if there is none."""
    return max(len(level.draft.route) - 1, 0)


@stat("Open percentage", Topic.SHAPE, also_called=["Floor"])
def open_percent(level: Level) -> float:
    """Floor as a percentage of all tiles."""
    return 100 * _counts(level).floor / (level.width * level.height)


@stat("Dead ends", Topic.SHAPE)
def dead_ends(level: Level) -> int:
    """Floor tiles with three solid sides."""
    return _counts(level).dead_ends


@stat("Loops", Topic.SHAPE)
def loops(level: Level) -> int:
    """Solid islands that a player can walk round."""
    return _counts(level).islands_less_regions + regions(level)


@stat("Corridors", Topic.SHAPE)
def corridor_percent(level: Level) -> float:
    """Percentage of floor in passages one tile wide."""
    counts = _counts(level)
    return _percent_of_floor(counts.corridors, counts.floor)


@stat("Openness", Topic.SHAPE)
def openness_percent(level: Level) -> float:
    """Percentage of floor with no solid tile among its eight neighbours."""
    counts = _counts(level)
    return _percent_of_floor(counts.in_the_open, counts.floor)


@stat("Regions", Topic.SHAPE)
@once_per_level
def regions(level: Level) -> int:
    """Separate areas of floor in the finished level."""
    counts = _counts(level)
    if counts.reached == counts.floor:
        return min(counts.floor, 1)
    return len(label_regions(level.draft.floor, level.draft.stride)[1]) - 1


@stat("Map width", Topic.TILES)
def map_width(level: Level) -> int:
    """Tiles across."""
    return level.width


@stat("Map height", Topic.TILES)
def map_height(level: Level) -> int:
    """Tiles down."""
    return level.height


@stat("Floor tiles", Topic.TILES)
def floor_tiles(level: Level) -> int:
    """Tiles of floor, with or without furniture."""
    return _counts(level).floor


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
    counts = _counts(level)
    return level.width * level.height - counts.floor - counts.walls - counts.obstacles
