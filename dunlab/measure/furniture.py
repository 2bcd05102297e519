"""Stats on the pieces: how many there are of each kind, and where they stand."""

import math
from functools import partial
from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, cells_where, new_ints, new_mask, scratch
from dunlab.core.grid import NOWHERE
from dunlab.core.jit import inner, kernel
from dunlab.core.walks import SOLID, forget, spread, spread_from, unwalked
from dunlab.measure.play import steps_to_nearest
from dunlab.model.draft import ground_of
from dunlab.model.level import Level, once_per_level, stat_of
from dunlab.model.pieces import LATER_KINDS, PIECES, Kind, Piece
from dunlab.model.settings import Aspect
from dunlab.model.stats import Stat, Topic, add_stat, count_name, stat
from dunlab.model.tiles import BLOCKS, CODE_COUNT, CODES, DOOR, DOORS, IS_LOOT, SPAWNER, Pieces

_NEAR_ROUTE = 3


class _Counts(NamedTuple):
    nearest_spawner: int
    loot: int
    loot_near_route: int
    locked: int
    by_code: list[int]


@once_per_level
def _counts(level: Level) -> _Counts:
    draft = level.draft
    nearest, loot, near, locked, by_code = _count(
        ground_of(draft), draft.stride, draft.route, draft.pieces, draft.start
    )
    return _Counts(nearest, loot, near, locked, by_code[: len(CODES) + 1].tolist())


@kernel
def _count(
    floor: Mask, stride: int, route: Ints, pieces: Pieces, start: int
) -> tuple[int, int, int, int, Ints]:
    kinds, counts = pieces.kinds, new_ints(CODE_COUNT)
    is_occupied = new_mask(floor.size)
    for cell in range(floor.size):
        is_occupied[cell] = kinds[cell] != 0
    occupied, queue = cells_where(is_occupied), scratch(floor.size)
    steps = unwalked(floor)
    for index in range(route.size):
        queue[index] = route[index]
    near = spread(steps, stride, queue, route.size, _NEAR_ROUTE)
    loot = loot_near_route = locked = 0
    for index in range(occupied.size):
        cell = occupied[index]
        if _continues_door(floor, pieces, stride, cell):
            continue
        counts[kinds[cell]] += 1
        loot += 1 if IS_LOOT[kinds[cell]] else 0
        loot_near_route += 1 if IS_LOOT[kinds[cell]] & (steps[cell] >= 0) else 0
        locked += 1 if (kinds[cell] == DOOR) & (pieces.locks[cell] > 0) else 0
    forget(steps, queue, near)

    if counts[SPAWNER] and start != NOWHERE:
        for index in range(occupied.size):
            if BLOCKS[kinds[occupied[index]]]:
                steps[occupied[index]] = SOLID
        # A spawner is usually near, so look there before walking the whole map.
        for limit in (16, NO_LIMIT):
            reached = spread_from(steps, stride, queue, start, limit)
            for index in range(reached):
                if kinds[queue[index]] == SPAWNER:
                    return steps[queue[index]], loot, loot_near_route, locked, counts
            forget(steps, queue, reached)
    return NO_LIMIT, loot, loot_near_route, locked, counts


@inner
def _continues_door(floor: Mask, pieces: Pieces, stride: int, cell: int) -> bool:
    """A wide door counts once. Doors that stand one behind another in a passage count each."""
    kind, lock = pieces.kinds[cell], pieces.locks[cell]
    if kind in DOORS:
        for across, along in ((1, stride), (stride, 1)):
            is_alike = pieces.kinds[cell - across] == kind and pieces.locks[cell - across] == lock
            if is_alike and floor[cell - along] and floor[cell + along]:
                return True
    return False


_furniture_stat = partial(stat, topic=Topic.FURNITURE, reads=Aspect.FURNITURE)


@_furniture_stat("Nearest spawner")
def spawner_distance(level: Level) -> float:
    """Steps from the start to the nearest spawner; infinite if there is none."""
    if level.draft.has_one_way_doors:
        return steps_to_nearest(level, SPAWNER)
    steps = _counts(level).nearest_spawner
    return math.inf if steps == NO_LIMIT else int(steps)


@_furniture_stat("Loot off the route")
def loot_off_route_percent(level: Level) -> float:
    """Percentage of chests, barrels and crates over 3 steps from the route."""
    counts = _counts(level)
    return 100 * (counts.loot - counts.loot_near_route) / counts.loot if counts.loot else 0.0


@_furniture_stat("Pieces left out")
def pieces_left_out(level: Level) -> int:
    """Furniture that would have blocked the way, and monsters with no room."""
    return level.draft.left_out


@_furniture_stat("Locked doors")
def locked_doors(level: Level) -> int:
    """Doors that need a key. A wide door counts once."""
    return _counts(level).locked


@_furniture_stat("Budget spent", costly=True)
def budget_spent(level: Level) -> int:
    """The total cost of those of your own pieces that have a weight."""
    bought = (each for each in level.draft.own if each.weight)
    return sum(each.cost * int(stat_of(level, count_name(each.name))) for each in bought)


@_furniture_stat("Budget left", costly=True)
def budget_left(level: Level) -> int:
    """What was not spent of `piece_budget`, so one rule can hold every floor to its own budget."""
    budget = int(level.recipe.values["piece_budget"]) if level.recipe else 0
    return budget - int(stat_of(level, "budget_spent"))


def _count_stat(piece: Piece) -> Stat:
    name, code = piece.count_name, CODES[piece.kind]

    def count(level: Level) -> int:
        return _counts(level).by_code[code]

    words = name.replace("one_way", "one-way").replace("_", " ")
    details = Topic.FURNITURE, count, Aspect.FURNITURE, piece.kind in LATER_KINDS
    return Stat(name, words.capitalize(), f"How many {words} the level has.", *details)


for _piece in PIECES.values():
    if _piece.kind not in (Kind.START, Kind.EXIT):
        add_stat(_count_stat(_piece))
