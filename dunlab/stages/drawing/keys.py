"""Drawn locks: where a level can be solved from, and keys for those that have none."""

import numpy as np

from dunlab.core.errors import Shortfall
from dunlab.core.grid import Bytes, Mask, distances, framed, label_regions
from dunlab.model.draft import Draft
from dunlab.model.drawn import Drawn, beside, place_of
from dunlab.model.tiles import DOOR, FACING, KEY, KIND, LOCK, LOOK

_MOST_PARTS = 8  # between locks, to try starting in
_FAR_ENOUGH = 30  # steps from its lock. A key gains nothing by lying farther.


def explore(ground: Mask, kinds: Bytes, locks: Bytes, stride: int, start: int) -> tuple[Mask, Mask]:
    """What a player reaches who picks up each key, and the doors that stay shut."""
    shut = (kinds == DOOR) & (locks > 0)
    while True:
        reached = distances(ground & ~shut, stride, start) >= 0
        opened = shut & np.isin(locks, locks[reached & (kinds == KEY)])
        if not opened.any():
            return reached, shut
        shut &= ~opened


def can_be_solved_from(drawn: Drawn, ground: Mask, places: Mask, stride: int) -> Mask:
    """The largest part between the drawn locks from which each drawn key can be fetched."""
    kinds, locks = framed(drawn.kinds), framed(drawn.locks)
    if not locks.any():
        return ground
    labels, _ = label_regions(ground & ~((kinds == DOOR) & (locks > 0)), stride)
    sizes = np.bincount(labels[places], minlength=1)
    locks *= np.isin(locks, locks[kinds == KEY])  # The other doors are yet to be given keys.
    parts: list[Mask] = [labels == n for n in np.argsort(-sizes, kind="stable")[:_MOST_PARTS]]
    for part in parts:
        start = int((places & part).argmax())
        if start and not explore(ground, kinds, locks, stride, start)[1].any():
            return part
    return parts[0]


def hide_keys(draft: Draft, drawn: Drawn, ground: Mask) -> None:
    """Play the level, and whenever a lock stops it, bring a key that is not drawn within reach."""
    kinds, locks, stride = draft.pieces[KIND], draft.pieces[LOCK], draft.stride
    drawn_keys, is_drawn = drawn.locks[drawn.kinds == KEY], framed(drawn.floor)
    while True:
        reached, shut = explore(ground, kinds, locks, stride, draft.start)
        doors = np.flatnonzero(shut & beside(reached, stride)).tolist()
        door = next((door for door in doors if locks[door] not in drawn_keys), 0)
        free = reached & (kinds == 0)
        if not door or not free.any():
            return
        draft.pieces[:, (kinds == KEY) & (locks == locks[door])] = 0
        key = _hiding_place(
            draft, reached, free & ~is_drawn if (free & ~is_drawn).any() else free, door
        )
        draft.pieces[[KIND, FACING, LOOK, LOCK], key] = KEY, 0, 0, locks[door]


def _hiding_place(draft: Draft, reached: Mask, free: Mask, door: int) -> int:
    """Well away from the lock, and then as far off the way to the exit as can be."""
    cells, open_floor = np.flatnonzero(free), reached.copy()
    open_floor[door] = True
    from_lock = distances(open_floor, draft.stride, door)[cells]
    to_exit = distances(draft.steps >= 0, draft.stride, draft.exit)
    detour = draft.steps[cells] + to_exit[cells]
    is_middle, is_aside = np.isin(cells, draft.room_middles), detour > draft.steps[draft.exit]
    merits = detour, np.minimum(from_lock, _FAR_ENOUGH), is_middle, is_aside  # the last counts most
    return int(cells[np.lexsort(merits)[-1]])


def adopt_locks(draft: Draft, drawn: Drawn, ground: Mask) -> None:
    """A key drawn without its door replaces a generated key, if the level can then be solved."""
    kinds, locks, is_drawn = draft.pieces[KIND], draft.pieces[LOCK], framed(drawn.floor)
    doors_drawn = drawn.locks[drawn.kinds == DOOR]
    for spare in np.setdiff1d(drawn.locks[drawn.kinds == KEY], [0, *doors_drawn]).tolist():
        for key in np.flatnonzero((kinds == KEY) & ~is_drawn & ~np.isin(locks, doors_drawn)):
            trial = np.where(locks == locks[key], spare, locks).astype(np.uint8)
            trial[key] = 0
            if not explore(ground, kinds, trial, draft.stride, draft.start)[1].any():
                locks[:], kinds[key] = trial, 0
                break


def warn_of_locks(draft: Draft, drawn: Drawn, ground: Mask) -> None:
    kinds, locks, stride = draft.pieces[KIND], draft.pieces[LOCK], draft.stride
    is_drawn, is_door = framed(drawn.locks > 0), (kinds == DOOR) & (locks > 0)
    reached, shut = explore(ground, kinds, locks, stride, draft.start)
    stuck = np.flatnonzero(shut & beside(reached, stride)).tolist()
    idle = []
    for lock in np.unique(locks[is_drawn & is_door & reached]).tolist():
        doors = is_door & (locks == lock)
        if not (reached & ~doors & (distances(ground & ~doors, stride, draft.start) < 0)).any():
            idle.append(int(doors.argmax()))
    spare = np.flatnonzero(is_drawn & (kinds == KEY) & ~np.isin(locks, locks[is_door])).tolist()
    for cells, thing, fault in (
        (stuck, "locked door", "has no key that can be reached before it"),
        (idle, "locked door", "shuts nothing off"),
        (spare, "key", "has no locked door"),
    ):
        if cells:
            draft.warn(
                Shortfall.DRAWING,
                f"The {thing} at {place_of(int(cells[0]), stride)} {fault}. "
                "Change `drawing` or `vaults`.",
            )
