"""Every stat: its name, its meaning and how it is measured."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

import numpy as np

from dunlab.core.grid import (
    NO_LIMIT,
    SOLID,
    Bytes,
    Ints,
    Mask,
    forget,
    label_regions,
    new_ints,
    spread,
    spread_from,
    unwalked,
)
from dunlab.core.jit import inner, kernel, subroutine, wide
from dunlab.model.draft import NOWHERE, Draft
from dunlab.model.tiles import BLOCKS, CODES, DOOR, IS_LOOT, KIND, LOCK, SPAWNER, Kind, Tile

_NEAR_ROUTE = 3
_WALL, _OBSTACLE = int(Tile.WALL), int(Tile.OBSTACLE)
_KINDS = len(CODES)
_COUNTED_KINDS = [kind for kind in Kind if kind not in (Kind.START, Kind.EXIT)]


@dataclass(frozen=True)
class Stat:
    name: str
    label: str
    meaning: str
    group: str

    @property
    def is_percent(self) -> bool:
        return self.name.endswith("_percent")

    def show(self, value: float) -> str:
        """A value as a person reads it."""
        if not math.isfinite(value):
            return "none"
        # Halves go up, as they do in the tables that a browser formats.
        tenths = Decimal(float(value)).quantize(Decimal("0.1"), ROUND_HALF_UP)
        return f"{tenths}%" if self.is_percent else f"{tenths:,}".removesuffix(".0")


def _plural(kind: Kind) -> str:
    return {Kind.TORCH: "torches", Kind.MANACLES: "manacles"}.get(kind, f"{kind}s")


_GROUPS = {
    "Shape": [
        (
            "route_length",
            "Route length",
            "Steps on the shortest walk from start to exit; 0 if there is none.",
        ),
        ("open_percent", "Floor", "Floor as a percentage of all tiles."),
        ("dead_ends", "Dead ends", "Floor tiles with three solid sides."),
        ("loops", "Loops", "Solid islands that a player can walk round."),
        ("corridor_percent", "Corridors", "Percentage of floor in passages one tile wide."),
        (
            "openness_percent",
            "Openness",
            "Percentage of floor with no solid tile among its eight neighbours.",
        ),
        ("regions", "Regions", "Separate areas of floor in the finished level."),
    ],
    "Generation": [
        ("asked_percent", "Asked", "The density or fill that the settings ask for."),
        (
            "achieved_percent",
            "Achieved",
            "What came of it before repair: obstacles in an arena, otherwise floor.",
        ),
        (
            "connectivity_rejections",
            "Connectivity rejections",
            "Obstacles refused, or caves thrown away, for splitting the floor.",
        ),
        ("regions_before", "Regions before repair", "Separate areas of floor as first carved."),
        ("tiles_dug", "Tiles dug", "Rock that repair turned into tunnel."),
        ("tiles_filled", "Tiles filled", "Floor that repair turned into rock."),
    ],
    "Tiles": [
        ("map_width", "Map width", "Tiles across."),
        ("map_height", "Map height", "Tiles down."),
        ("floor_tiles", "Floor tiles", "Tiles of floor, with or without furniture."),
        ("wall_tiles", "Wall tiles", "Solid tiles that line the floor."),
        ("obstacle_tiles", "Obstacle tiles", "An arena's blocks."),
        ("void_tiles", "Void tiles", "Empty space behind the walls."),
    ],
    "Furniture": [
        (
            "spawner_distance",
            "Nearest spawner",
            "Steps from the start to the nearest spawner; infinite if there is none.",
        ),
        (
            "loot_off_route_percent",
            "Loot off the route",
            f"Percentage of chests, barrels and crates over {_NEAR_ROUTE} steps from the route.",
        ),
        (
            "pieces_left_out",
            "Pieces left out",
            "Furniture that would have blocked the way, and monsters with no room.",
        ),
        ("locked_doors", "Locked doors", "Doors that need a key."),
        *(
            (_plural(kind), _plural(kind).capitalize(), f"How many {_plural(kind)} the level has.")
            for kind in _COUNTED_KINDS
        ),
    ],
}

STATS = {row[0]: Stat(*row, group) for group, rows in _GROUPS.items() for row in rows}


Counts = tuple[tuple[int, ...], tuple[int, ...], Ints]  # of shape, of furniture, and by kind


def measure(draft: Draft) -> tuple[float, ...]:
    """A finished draft's stats, in the order of `STATS`."""
    counts = count_all(
        draft.floor,
        draft.stride,
        draft.tiles,
        draft.sides,
        draft.steps,
        draft.route,
        draft.pieces,
        draft.start,
    )
    return stats_from(draft, len(draft.route), counts)


def stats_from(draft: Draft, route_tiles: int, counts: Counts) -> tuple[float, ...]:
    height, width = draft.carving.layout.shape
    area = width * height
    shape, furniture, kinds = counts
    floor, walls, obstacles, dead_ends, corridors, open_tiles, reached, cycles = shape
    regions = min(floor, 1)
    if reached < floor:
        regions = len(label_regions(draft.floor, draft.stride)[1]) - 1
    nearest_spawner, loot, loot_near_route, locked = furniture
    per_floor = 100 / floor if floor else 0.0
    return (
        *(max(route_tiles - 1, 0), 100 * floor / area, dead_ends, cycles + regions),
        *(corridors * per_floor, open_tiles * per_floor, regions),
        *(round(draft.carving.asked * 1e8) / 1e6, 100 * draft.carving.achieved, draft.rejections),
        *(
            regions if draft.regions_before is None else draft.regions_before,
            draft.dug,
            draft.filled,
        ),
        *(width, height, floor, walls, obstacles, area - floor - walls - obstacles),
        math.inf if nearest_spawner == NO_LIMIT else nearest_spawner,
        100 * (loot - loot_near_route) / loot if loot else 0.0,
        *(draft.left_out, locked, *kinds[DOOR:].tolist()),
    )


@kernel
def count_all(
    floor: Mask,
    stride: int,
    tiles: Bytes,
    sides: Bytes,
    steps: Ints,
    route: Ints,
    pieces: Bytes,
    start: int,
) -> Counts:
    kinds = new_ints(wide(_KINDS + 1), wide(0))
    furniture = _count_furniture(floor, stride, route, pieces, start, kinds)
    return _count_shape(floor, stride, tiles, sides, steps), furniture, kinds


@inner
def _count_shape(
    floor: Mask, stride: int, tiles: Bytes, sides: Bytes, steps: Ints
) -> tuple[int, ...]:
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
    return floor_tiles, walls, obstacles, dead_ends, corridors, open_tiles, reached, cycles


@subroutine
def _count_furniture(
    floor: Mask, stride: int, route: Ints, pieces: Bytes, start: int, counts: Ints
) -> tuple[int, ...]:
    kinds = pieces[KIND]
    occupied, queue = np.empty(floor.size, np.int32), np.empty(floor.size, np.int32)
    found = 0
    for cell in range(floor.size):
        occupied[np.uint32(found)] = cell
        found += 1 if kinds[cell] else 0

    steps = unwalked(floor)
    for index in range(route.size):
        queue[index] = route[index]
    near = spread(steps, stride, queue, route.size, wide(_NEAR_ROUTE))
    loot = loot_near_route = locked = 0
    for index in range(found):
        cell = occupied[index]
        counts[kinds[cell]] += 1
        loot += 1 if IS_LOOT[kinds[cell]] else 0
        loot_near_route += 1 if IS_LOOT[kinds[cell]] & (steps[cell] >= 0) else 0
        locked += 1 if (kinds[cell] == DOOR) & (pieces[LOCK, cell] > 0) else 0
    forget(steps, queue, near)

    nearest = NO_LIMIT
    if counts[SPAWNER] and start != NOWHERE:
        for index in range(found):
            if BLOCKS[kinds[occupied[index]]]:
                steps[occupied[index]] = SOLID
        # A spawner is usually near, so look there before walking the whole map.
        for limit in (16, NO_LIMIT):
            reached = spread_from(steps, stride, queue, start, limit)
            for index in range(reached):
                if kinds[queue[index]] == SPAWNER:
                    return wide(steps[queue[index]]), loot, loot_near_route, locked
            forget(steps, queue, reached)
    return nearest, loot, loot_near_route, locked
