"""Drawn locks: where a level with them can be solved from, and keys for those that have none.

A set of locks is a number with a bit for each, as in `1 << lock`.
"""

from typing import NamedTuple

from dunlab.core.arrays import (
    Bytes,
    Ints,
    Mask,
    cells_holding,
    cells_where,
    count_by_label,
    count_true,
    first_true,
    index_of_max,
    new_mask,
    preferred,
)
from dunlab.core.errors import Shortfall
from dunlab.core.grid import NOWHERE, beside
from dunlab.core.jit import kernel
from dunlab.core.regions import label_regions
from dunlab.core.subset import python_only
from dunlab.core.walks import distances
from dunlab.model.draft import Draft
from dunlab.model.drawn import Drawn, place_of
from dunlab.model.tiles import DOOR, KEY, MOST_LOCKS, locked_doors, set_piece

_MOST_PARTS = 8  # So many of the parts between the locks are tried for the start.
_FAR_ENOUGH = 30  # A key gains nothing by lying more steps than this from its lock.


class Exploration(NamedTuple):
    reached: Mask  # by a player who picks up each key
    shut: Mask  # the doors that stay locked


@kernel
def locks_on(kinds: Bytes, locks: Bytes, kind: int) -> int:
    """The set of locks that pieces of one kind have."""
    found = 0
    for cell in cells_holding(kinds, kind):
        found |= 1 << locks[cell]
    return found >> 1 << 1


@kernel
def explore(
    ground: Mask, kinds: Bytes, locks: Bytes, stride: int, start: int, held: int
) -> Exploration:
    """Walk from the start with the keys that are `held`, and with each that is found on the way."""
    doors, keys = cells_holding(kinds, DOOR), cells_holding(kinds, KEY)
    passable, reached, shut = ground.copy(), ground.copy(), new_mask(len(ground))
    held, before = held | 1, 0
    while held != before:
        before = held
        for door in doors:
            shut[door] = held >> locks[door] & 1 == 0
            passable[door] = ground[door] and not shut[door]
        steps = distances(passable, stride, start)
        for cell in range(len(steps)):
            reached[cell] = steps[cell] >= 0
        for key in keys:
            held |= reached[key] << locks[key]
    return Exploration(reached, shut)


def solvable_part(drawn: Drawn, ground: Mask, places: Mask, stride: int) -> Mask:
    """The largest part between the drawn locks from which each drawn key can be fetched."""
    labels, sizes = label_regions(ground & ~locked_doors(drawn.kinds, drawn.locks), stride)
    counts = count_by_label(labels, places, len(sizes))
    chosen = index_of_max(counts)
    # Doors without a drawn key will be given one, so they count as open.
    held = (2 << MOST_LOCKS) - 1 - locks_on(drawn.kinds, drawn.locks, KEY)
    for _ in range(_MOST_PARTS):
        part = index_of_max(counts)
        start = first_true(places & (labels == part))
        if counts[part] > 0:
            shut = explore(ground, drawn.kinds, drawn.locks, stride, start, held).shut
            if count_true(shut) == 0:
                chosen = part
                break
        counts[part] = -1
    solvable: Mask = labels == chosen
    return solvable


def hide_keys(draft: Draft) -> None:
    """Play the level. Whenever a lock without a drawn key stops it, bring a key within reach."""
    pieces, drawn, stride = draft.pieces, draft.drawn, draft.stride
    drawn_keys = locks_on(drawn.kinds, drawn.locks, KEY)
    while True:
        reached, shut = explore(draft.walkable, pieces.kinds, pieces.locks, stride, draft.start, 0)
        door, free = NOWHERE, reached & (pieces.kinds == 0)
        for cell in cells_where(shut & beside(reached, stride)):
            if door == NOWHERE and not drawn_keys >> int(pieces.locks[cell]) & 1:
                door = int(cell)
        if door == NOWHERE or count_true(free) == 0:
            return
        lock = int(pieces.locks[door])
        for old_key in cells_where((pieces.kinds == KEY) & (pieces.locks == lock)):
            set_piece(pieces, int(old_key), 0, 0, 0, 0)
        reached[door] = True
        from_lock = distances(reached, stride, door)
        to_exit = distances(draft.steps >= 0, stride, draft.exit)
        places = preferred(free, ~drawn.floor)
        key = _hiding_place(places, draft.room_middles, from_lock, draft.steps, to_exit, draft.exit)
        set_piece(pieces, key, KEY, 0, 0, lock)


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
    drawn_keys = locks_on(drawn.kinds, drawn.locks, KEY)
    for spare in range(1, MOST_LOCKS + 1):
        if drawn_keys >> spare & 1 and not drawn_doors >> spare & 1:
            _adopt_a_lock(draft, spare, drawn_doors)


def _adopt_a_lock(draft: Draft, spare: int, drawn_doors: int) -> None:
    kinds, locks = draft.pieces.kinds, draft.pieces.locks
    for key in cells_where((kinds == KEY) & ~draft.drawn.floor):
        lock = int(locks[key])
        if not drawn_doors >> lock & 1:
            pair = cells_holding(locks, lock)
            _number(locks, pair, spare)
            locks[key] = 0
            shut = explore(draft.walkable, kinds, locks, draft.stride, draft.start, 0).shut
            if count_true(shut) == 0:
                kinds[key] = 0
                return
            _number(locks, pair, lock)


def _number(locks: Bytes, cells: Ints, lock: int) -> None:
    for cell in cells:
        locks[cell] = lock


@python_only
def warn_of_drawn_locks(draft: Draft) -> None:
    kinds, locks, stride = draft.pieces.kinds, draft.pieces.locks, draft.stride
    ground, is_drawn, is_door = (
        draft.walkable,
        draft.drawn.locks > 0,
        locked_doors(draft.pieces.kinds, draft.pieces.locks),
    )
    reached, shut = explore(ground, kinds, locks, stride, draft.start, 0)
    stuck = cells_where(shut & beside(reached, stride)).tolist()
    idle = []
    for lock in sorted(set(locks[is_drawn & is_door & reached].tolist())):
        doors = is_door & (locks == lock)
        if not (reached & ~doors & (distances(ground & ~doors, stride, draft.start) < 0)).any():
            idle.append(first_true(doors))
    door_locks = locks_on(kinds, locks, DOOR)
    keys = cells_where(is_drawn & (kinds == KEY)).tolist()
    spare = [key for key in keys if not door_locks >> int(locks[key]) & 1]
    for cells, thing, fault in (
        (stuck, "locked door", "has no key that can be reached before it"),
        (idle, "locked door", "shuts nothing off"),
        (spare, "key", "has no locked door"),
    ):
        if cells:
            place = place_of(cells[0], stride)
            draft.warn(
                Shortfall.DRAWING, f"The {thing} at {place} {fault}. Change `drawing` or `vaults`."
            )
