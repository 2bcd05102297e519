"""Stats about play: the rooms, the walk that solves a level, and what can be seen."""

import math
from functools import partial

import numpy as np

from dunlab.areas.division import areas_with
from dunlab.core.arrays import Ints
from dunlab.core.grid import NOWHERE, bordering
from dunlab.core.regions import label_regions
from dunlab.core.walks import steps_to_touch
from dunlab.measure import sight
from dunlab.measure.routes import unavoidable
from dunlab.model.draft import ground_of
from dunlab.model.level import Level, area_graph, division_of, once_per_level
from dunlab.model.settings import Aspect
from dunlab.model.stats import Topic, stat
from dunlab.model.tiles import CHEST, DOOR, KEY, KIND, LOCK, MONSTER
from dunlab.model.ways import ALL_OPEN, open_steps, route_to, solution_of, walk, ways_on

_layout_stat = partial(stat, topic=Topic.PLAY, costly=True)
_furnished_stat = partial(_layout_stat, reads=Aspect.FURNITURE)


@once_per_level
def steps_from_start(level: Level) -> Ints:
    """The steps to each cell with every door open. A piece that blocks is reached, not passed."""
    draft = level.draft
    return steps_to_touch(
        open_steps(draft, draft.walkable), draft.walkable, ground_of(draft), draft.stride
    )


@once_per_level
def open_route(level: Level) -> Ints:
    """The cells of the shortest walk to the exit, round blocking pieces, with every door open."""
    draft = level.draft
    return route_to(draft, open_steps(draft, draft.walkable), draft.exit)


@once_per_level
def solution(level: Level) -> Ints:
    return solution_of(level.draft)


@once_per_level
def chokepoint_cells(level: Level) -> Ints:
    route = open_route(level)
    return route[unavoidable(ways_on(level.draft, level.draft.walkable, ALL_OPEN), route)]


@_layout_stat("Rooms", also_called=["room count"])
def room_count(level: Level) -> int:
    """Areas that are rooms, not corridors."""
    return int(division_of(level).is_room.sum())


@_layout_stat("Room loops")
def room_loops(level: Level) -> int:
    """Independent ways round, from area to area. 0 if the areas form a tree."""
    graph = area_graph(level)
    ground = ground_of(level.draft)
    regions = len(label_regions(ground, level.draft.stride)[1]) - 1
    return len(graph.links) // 2 - int(areas_with(division_of(level), ground).sum()) + regions


@_furnished_stat("Chokepoints")
def chokepoints(level: Level) -> int:
    """Tiles that every walk from start to exit must cross, those two aside."""
    return len(chokepoint_cells(level))


@_furnished_stat("Solution length", also_called=["solution"])
def solution_length(level: Level) -> int:
    """Steps on the shortest walk to the exit that fetches the keys it needs; 0 if there is none."""
    return max(len(solution(level)) - 1, 0)


@_furnished_stat("Key detour")
def key_detour(level: Level) -> int:
    """The steps that fetching keys adds to the route."""
    return max(len(solution(level)) - len(open_route(level)), 0)


@_furnished_stat("Key to lock", also_called=["key distance"])
def key_distance(level: Level) -> float:
    """The fewest steps between a key and its lock; infinite if there is none."""
    draft = level.draft
    kinds, locks = draft.pieces[KIND], draft.pieces[LOCK]
    numbered = np.flatnonzero(locks)
    fewest = math.inf
    for lock in np.unique(locks[numbered]):
        pair = numbered[locks[numbered] == lock]
        keys, doors = (pair[kinds[pair] == kind].astype(np.int32) for kind in (KEY, DOOR))
        steps = walk(ways_on(draft, draft.walkable, ALL_OPEN), keys, NOWHERE)
        fewest = min(fewest, _fewest(steps[doors]))
    return fewest


@_furnished_stat("Nearest chest", also_called=["chest distance"])
def chest_distance(level: Level) -> float:
    """Steps from the start to the nearest chest; infinite if there is none."""
    return steps_to_nearest(level, CHEST)


@_layout_stat("Longest sightline", also_called=["sightline", "sight line", "line of sight"])
def longest_sightline(level: Level) -> int:
    """The distance in tiles between the farthest two that see each other, at any angle."""
    return sight.longest_sightline(level.draft.floor, level.draft.stride)


@_furnished_stat("Start exposure")
def start_exposure(level: Level) -> int:
    """Monsters that can see the start."""
    draft = level.draft
    seen = sight.visible_from(draft.floor, draft.stride, draft.start)
    return int(np.count_nonzero(draft.pieces[KIND][seen] == MONSTER))


@_layout_stat("Cover")
def cover_percent(level: Level) -> float:
    """Percentage of floor with a solid tile on one of its four sides. The map's edge is none."""
    floor = level.floor
    return 100 * int((floor & bordering(~floor)).sum()) / max(int(floor.sum()), 1)


@_furnished_stat("Walkable")
def walkable_percent(level: Level) -> float:
    """Floor with nothing deep or blocking on it, as a percentage of all tiles."""
    return 100 * int(level.draft.walkable.sum()) / (level.width * level.height)


def steps_to_nearest(level: Level, kind: int) -> float:
    return _fewest(steps_from_start(level)[level.draft.pieces[KIND] == kind])


def _fewest(steps: Ints) -> float:
    reached = steps[steps >= 0]
    return int(reached.min()) if len(reached) else math.inf
