"""Which passage to lock next, and where its key goes, when furnishing by role.

Locks are chosen from the last to the first. Each shuts off part of what is still open, and its
key goes into the rest, so the keys can always be collected in the opposite order:

    < . . . . . . . >      < . . . . . B . >      < . . A . . B . >
        .     .                .     .                .     .
                                     b                a     b
"""

import numpy as np

from dunlab.core.grid import NO_LIMIT, Ints, Mask, spread_from, step_back, unwalked
from dunlab.core.jit import kernel
from dunlab.core.rng import roll
from dunlab.model.tiles import KEY, KIND
from dunlab.stages.furnish import tags as tag
from dunlab.stages.furnish.ground import Ground
from dunlab.stages.furnish.site import Longs, Site

NEAREST_KEY = 10  # steps from its lock
_FAR_ENOUGH = 24  # A key gains nothing by lying farther.
_SMALLEST_VAULT = 6  # tiles
_TILES, _ASIDE, _IN_ROOMS, _PRIZES = range(4)  # what is counted behind each cell


@kernel
def best_lock(
    tags: Longs, unlocked: Mask, stride: int, start: int, left: int, prizes: int
) -> tuple[int, bool]:
    """The passage to lock when `left` locks are wanted, or 0, and whether it guards a prize.

    `prizes` is 2 if it must guard one, 1 if that is preferred, and 0 if a chest would do as well.
    """
    steps, cells = unwalked(unlocked), np.empty(tags.size, np.int32)
    total = spread_from(steps, stride, cells, start, NO_LIMIT)
    behind = np.zeros((tags.size, 4), np.int32)
    for index in range(total - 1, 0, -1):
        cell = np.uint32(cells[index])
        behind[cell, _TILES] += 1
        behind[cell, _ASIDE] += tags[cell] & tag.ASIDE > 0
        behind[cell, _IN_ROOMS] += tags[cell] & tag.IN_ROOM > 0
        behind[cell, _PRIZES] += tags[cell] & tag.PRIZE > 0
        parent = np.uint32(step_back(steps, stride, cells[index]))
        for column in range(4):
            behind[parent, column] += behind[cell, column]

    best, best_score = 0, -1
    for index in range(1, total):
        door = cells[index]
        if tags[door] & (tag.CUT | tag.PRIZE | tag.NEAR_DOOR | tag.NO_LOCK) != tag.CUT:
            continue
        tiles, has_prize = behind[door, _TILES], behind[door, _PRIZES] > 0
        if total - tiles <= NEAREST_KEY or not (
            has_prize or (prizes < 2 and tiles > _SMALLEST_VAULT)
        ):
            continue
        share = tiles * (left + 1)  # At best this is the total: the locks then part it evenly.
        # Each of these counts for more than all that follow it.
        score = 1 * (behind[start, _ASIDE] - behind[door, _ASIDE] >= _SMALLEST_VAULT * left)
        score = 2 * score + (tags[door] & tag.DOORWAY > 0)
        score = 2 * score + ((behind[door, _IN_ROOMS] > 0) & (share <= 2 * total))
        score = 2 * score + (has_prize & (prizes > 0) & (share <= 2 * total))
        score = 2 * score + (tags[door] & tag.ENTRANCE > 0)
        score = (score + 1) * NO_LIMIT - abs(share - total)
        if score > best_score:
            best, best_score = door, score
    return best, behind[best, _PRIZES] > 0


@kernel
def best_hiding_place(ground: Ground, site: Site, from_lock: Ints) -> int:
    """A cell for a key, or 0. `from_lock` counts steps on the start's side of the lock only."""
    tags, cells, steps, pieces = site.tags, site.cells, ground.steps, ground.pieces
    best, best_score = 0, -1
    for index in range(cells.size):
        cell = np.uint32(cells[index])
        found = tags[cell]
        if (
            from_lock[cell] < NEAREST_KEY
            or found & (tag.ON_WAY | tag.DOORWAY)
            or pieces[KIND, cell]
        ):
            continue
        # Each of these counts for more than all that follow it.
        score = 1 * (found & tag.ASIDE > 0)
        score = 2 * score + (found & tag.WITH_KEY == 0)
        score = 2 * score + (found & (tag.CENTRE | tag.ALCOVE) > 0)
        score = 3 * score + (found & tag.IN_DEAD_END > 0) + (found & tag.IN_ROOM > 0)
        score = (_FAR_ENOUGH + 1) * score + min(from_lock[cell], _FAR_ENOUGH)
        # Deep, so that the next lock is likely to come before it.
        score = score << 32 | steps[cell] * (256 + (roll(ground.seed, KEY, cells[index]) >> 24))
        if score > best_score:
            best, best_score = cells[index], score
    return best


@kernel
def shut_off(tags: Longs, steps: Ints, from_lock: Ints, door: int) -> None:
    """Tag what a new lock shuts off, and the floor near it."""
    for cell in range(tags.size):
        is_behind = (steps[cell] >= 0) & (from_lock[cell] < 0) & (tags[cell] & tag.LOCKED == 0)
        away = steps[cell] - steps[door] if is_behind else from_lock[cell]
        is_near = (away >= 0) & (away <= tag.DOOR_REACH)
        found = (tag.LOCKED | tag.JUST_LOCKED) * is_behind | tag.NEAR_DOOR * is_near
        tags[cell] = tags[cell] & ~tag.JUST_LOCKED | found
