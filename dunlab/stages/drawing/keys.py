"""Drawn locks and one-way doors: where such a level can start, and keys for keyless locks."""

from typing import NamedTuple

import numpy as np

from dunlab.core.arrays import (
    NO_LIMIT,
    Ints,
    Mask,
    cells_where,
    count_by_label,
    count_true,
    first_true,
    index_of_max,
    paint,
    preferred,
)
from dunlab.core.errors import Shortfall
from dunlab.core.grid import NOWHERE, beside
from dunlab.core.jit import kernel
from dunlab.core.regions import label_regions, region_with
from dunlab.core.subset import python_only
from dunlab.core.walks import distances
from dunlab.model.draft import Draft, roomy_ground
from dunlab.model.drawn import place_of
from dunlab.model.tiles import DOOR, KEY, MOST_LOCKS, ONE_WAY_DOOR, locked_doors, set_piece
from dunlab.model.ways import (
    Ways,
    cells_reached,
    gates_in,
    lock_bit,
    locked_ways,
    locks_on,
    open_steps,
    stranded,
    walk_from,
    ways_on,
)

MOST_TRIES = 8  # So many places are tried for the start, the exit or a key.
_FAR_ENOUGH = 30  # A key gains nothing by lying more steps than this from its lock.


class _Exploration(NamedTuple):
    reached: Mask
    shut: Mask  # the doors whose keys are out of reach


def _explore(ways: Ways, start: int) -> _Exploration:
    reached = cells_reached(walk_from(ways, start), len(ways.ground))
    shut, lacking = locked_doors(ways.kinds, ways.locks), ways.locked
    for key in cells_where(reached & (ways.kinds == KEY)):
        lacking &= ~lock_bit(int(ways.locks[key]))
    for door in cells_where(shut):
        shut[door] = lacking & lock_bit(int(ways.locks[door])) != 0
    return _Exploration(reached, shut)


def _ways_so_far(draft: Draft) -> Ways:
    """Doors that have no key yet will be given one, so they count as open."""
    kinds, locks = draft.pieces.kinds, draft.pieces.locks
    return ways_on(
        draft, draft.walkable, locks_on(kinds, locks, DOOR) & locks_on(kinds, locks, KEY)
    )


def stranded_so_far(draft: Draft, start: int, goal: int) -> Mask:
    """The cells at which a player can be left with no way to the goal."""
    ways = _ways_so_far(draft)
    return stranded(ways, walk_from(ways, start), goal)


def solvable_part(draft: Draft, places: Mask) -> Mask:
    """The largest of the parts between the gates that is as good as any to start from."""
    drawn = draft.drawn
    between = draft.walkable & ~gates_in(drawn.kinds, drawn.locks)
    labels, sizes = label_regions(between, draft.stride)
    counts = count_by_label(labels, places, len(sizes))
    chosen, fewest = index_of_max(counts), NO_LIMIT
    for _ in range(MOST_TRIES):
        part = index_of_max(counts)
        if counts[part] > 0 and fewest > 0:
            faults = _faults_of_start(draft, first_true(places & (labels == part)))
            if faults < fewest:
                chosen, fewest = part, faults
        counts[part] = -1
    solvable: Mask = labels == chosen
    return solvable


def _faults_of_start(draft: Draft, start: int) -> int:
    """It is worst to be stranded, then to miss a key, and then to miss part of the level."""
    reached, shut = _explore(_ways_so_far(draft), start)
    faults = draft.size * int(count_true(shut) > 0)
    if draft.has_one_way_doors:
        faults += count_true(region_with(draft.walkable, draft.stride, start) & ~reached)
        goal = draft.drawn.exit
        if goal != NOWHERE and count_true(stranded_so_far(draft, start, goal)):
            faults += 2 * draft.size
    return faults


def hide_keys(draft: Draft) -> None:
    """Play the level. Whenever a lock without a drawn key stops it, bring a key within reach."""
    pieces, drawn = draft.pieces, draft.drawn
    ours = locks_on(pieces.kinds, pieces.locks, DOOR) & ~locks_on(drawn.kinds, drawn.locks, KEY)
    if ours and draft.has_one_way_doors and _faults_of_keys(draft):
        _take_away(draft, (pieces.kinds == KEY) & (drawn.kinds == 0))
    while ours:
        reached, shut = _explore(locked_ways(draft), draft.start)
        door = NOWHERE
        for cell in cells_where(shut & beside(reached, draft.stride)):
            if door == NOWHERE and ours & lock_bit(int(pieces.locks[cell])):
                door = int(cell)
        if door == NOWHERE or count_true(reached & (pieces.kinds == 0)) == 0:
            return
        _hide_key(draft, door, reached)


def _faults_of_keys(draft: Draft) -> int:
    """How many cells a player misses or is stranded on. Furnishing ignores one-way doors."""
    reached = _explore(locked_ways(draft), draft.start).reached
    missed = (open_steps(draft, draft.walkable) >= 0) & ~reached
    return count_true(missed | stranded_so_far(draft, draft.start, draft.exit))


def _take_away(draft: Draft, keys: Mask) -> None:
    for key in cells_where(keys):
        set_piece(draft.pieces, int(key), 0, 0, 0, 0)


def _hide_key(draft: Draft, door: int, reached: Mask) -> None:
    pieces, stride, lock = draft.pieces, draft.stride, int(draft.pieces.locks[door])
    free = preferred(reached & (pieces.kinds == 0), roomy_ground(draft))
    reached[door] = True
    from_lock = distances(reached & (pieces.kinds != ONE_WAY_DOOR), stride, door)
    to_exit = distances(draft.steps >= 0, stride, draft.exit)
    _take_away(draft, (pieces.kinds == KEY) & (pieces.locks == lock))
    first = NOWHERE
    for _ in range(MOST_TRIES):
        places = preferred(preferred(free, from_lock >= 0), ~draft.drawn.floor)
        key = _hiding_place(places, draft.room_middles, from_lock, draft.steps, to_exit, draft.exit)
        set_piece(pieces, key, KEY, 0, 0, lock)
        if not draft.has_one_way_doors:
            return
        # If a player can leave the key behind for good, it must lie where that player ends up.
        lost = stranded_so_far(draft, draft.start, draft.exit)
        if count_true(lost) == 0:
            return
        set_piece(pieces, key, 0, 0, 0, 0)
        first, free = key if first == NOWHERE else first, preferred(free, lost)
    set_piece(pieces, first, KEY, 0, 0, lock)  # The drawing strands a player wherever the key lies.


@kernel
def _hiding_place(
    places: Mask, middles: Mask, from_lock: Ints, from_start: Ints, to_exit: Ints, goal: int
) -> int:
    """A key goes off the way to the exit, into the middle of a room, and far from its lock."""
    best, best_score = NOWHERE, -1
    for cell in cells_where(places):
        detour = from_start[cell] + to_exit[cell]
        # Each of these counts for more than all that follow it.
        score = 2 * (detour > from_start[goal]) + middles[cell]
        score = 64 * score + min(from_lock[cell], _FAR_ENOUGH) + 2
        score = 2**24 * score + detour + 4
        if score >= best_score:
            best, best_score = cell, score
    return best


def adopt_locks(draft: Draft) -> None:
    """A key drawn without its door replaces a generated key, if the level can then be solved."""
    drawn = draft.drawn
    drawn_doors = locks_on(drawn.kinds, drawn.locks, DOOR)
    spares = locks_on(drawn.kinds, drawn.locks, KEY) & ~drawn_doors
    for spare in range(1, MOST_LOCKS + 1):
        if spares & lock_bit(spare):
            _adopt_a_lock(draft, spare, drawn_doors)


def _adopt_a_lock(draft: Draft, spare: int, drawn_doors: int) -> None:
    kinds, locks = draft.pieces.kinds, draft.pieces.locks
    for key in cells_where((kinds == KEY) & ~draft.drawn.floor):
        lock = int(locks[key])
        if not drawn_doors & lock_bit(lock):
            pair = locks == lock
            paint(locks, pair, spare)
            locks[key] = 0
            is_solvable = count_true(_explore(locked_ways(draft), draft.start).shut) == 0
            if is_solvable and not (draft.has_one_way_doors and _faults_of_keys(draft)):
                kinds[key] = 0
                return
            paint(locks, pair, lock)


@python_only
def warn_of_gates(draft: Draft) -> None:
    ways, stride = locked_ways(draft), draft.stride
    steps = walk_from(ways, draft.start)
    reached, is_door = cells_reached(steps, draft.size), locked_doors(ways.kinds, ways.locks)
    is_met, is_drawn = beside(reached, stride) & ~reached, draft.drawn.locks > 0
    is_spare = is_drawn & (1 << ways.locks >> 1 & ways.locked == 0)
    faults = [
        (is_door & is_met, "locked door", "has no key that can be reached before it"),
        (_idle_doors(draft, is_drawn & is_door, reached), "locked door", "shuts nothing off"),
        (is_spare, "key", "has no locked door"),
    ]
    if draft.has_one_way_doors:
        is_one_way = ways.kinds == ONE_WAY_DOOR
        traps = is_one_way & stranded(ways, steps, draft.exit) & reached[draft.exit]
        faults.append(
            (is_one_way & is_met, "one-way door", "can be reached only from the wrong side")
        )
        faults.append((traps, "one-way door", "can leave a player with no way to the exit"))
    for cells, thing, fault in faults:
        if cell := first_true(cells):
            place = place_of(cell, stride)
            draft.warn(
                Shortfall.DRAWING, f"The {thing} at {place} {fault}. Change `drawing` or `vaults`."
            )


@python_only
def _idle_doors(draft: Draft, doors: Mask, reached: Mask) -> Mask:
    """The doors of a lock that has a way round. Plans and one-way doors may want such locks."""
    locks, may_be_meant = draft.pieces.locks, draft.carving.is_planned or draft.has_one_way_doors
    for lock in () if may_be_meant else sorted(set(locks[doors & reached].tolist())):
        shut: Mask = doors & (locks == lock)
        if not (reached & ~shut & (open_steps(draft, draft.walkable & ~shut) < 0)).any():
            return shut
    return np.zeros_like(doors)
