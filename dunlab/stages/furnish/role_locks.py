"""Chooses the passages to lock, and where their keys go, when furnishing by role.

Locks are chosen from the last to the first. Each shuts off part of what is still open, and its
key goes into the rest, so the keys can always be collected in the opposite order:

    < . . . . . . . >      < . . . . . B . >      < . . A . . B . >
        .     .                .     .                .     .
                                     b                a     b
"""

from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, filled, new_ints, scratch
from dunlab.core.grid import NOWHERE
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import DRAW_RANGE, Stream, draw_below, roll
from dunlab.core.walks import distances, routes_between, spread_from, step_back, unwalked
from dunlab.model.draft import Draft
from dunlab.model.pieces import Faces
from dunlab.model.tiles import DOOR, KEY, facing_for
from dunlab.stages.furnish import rules
from dunlab.stages.furnish import tags as tag
from dunlab.stages.furnish.amounts import warn_of_locks
from dunlab.stages.furnish.interior import Interior
from dunlab.stages.furnish.placing import Furnisher, most_deserving_first, place
from dunlab.stages.furnish.tagging import TaggedFloor, add_tag

_NEAREST_KEY = 10  # A key lies at least so many steps from its lock.
_FAR_ENOUGH = 24  # A key gains nothing by lying farther.
_SMALLEST_TREASURY = 6  # A lock that guards only a chest shuts off more tiles than this.
_SPARE_TRIES = 8  # Some locks turn out to leave no place for a key.
_OUT = int(Faces.OUT)

# A lock guards a *prize* if the exit, a key or the way to another lock is behind it.
_CHEST_WILL_DO, _PRIZE_PREFERRED, _PRIZE_NEEDED = range(3)

NO_PASSAGE_TO_LOCK = (
    "no other passage, as wide as the player, is the only way to something and leaves a place for "
    f"its key {_NEAREST_KEY} steps off. Lower `locks`, or make the map larger or with fewer ways "
    "round."
)


class _Choice(NamedTuple):
    door: int
    guards_prize: bool


def lock_up(
    draft: Draft, furnisher: Furnisher, stream: Stream, wanted: int, most_chests: int
) -> int:
    """Place the locks. One that guards no prize gets a chest, and their number is returned."""
    interior, tags = furnisher.interior, furnisher.tagged.tags
    # The last lock is for the exit. Of the others, one in three may as well guard a chest.
    wishes: list[int] = []
    for lock in range(wanted):
        wishes.append(_PRIZE_PREFERRED if draw_below(stream, 3) or lock == 0 else _CHEST_WILL_DO)
    doors: list[int] = []
    keys: list[int] = []
    unlocked, chests = interior.floor.copy(), 0
    tags[interior.exit] |= tag.PRIZE
    failures = 0
    while len(doors) < wanted and len(doors) + failures < wanted + _SPARE_TRIES:
        wish = _PRIZE_NEEDED if chests == most_chests else wishes[len(doors)]
        door, guards_prize = _best_lock(interior, tags, unlocked, wanted - len(doors), wish)
        if door == NOWHERE:
            break
        before = tags.copy()
        key = _lock_one(interior, furnisher.tagged, unlocked, door)
        if key == NOWHERE:
            failures += 1
        elif guards_prize or _add_locked_chest(furnisher) or not draft.has_surfaces:
            doors.append(door)
            keys.append(key)
            chests += 0 if guards_prize else 1
        else:  # A passage that ends at a lake may have no place for a chest.
            _take_back(interior, tags, before, door, key)
            unlocked[door] = True
    for index in range(len(doors)):
        number = len(doors) - index
        interior.pieces.locks[doors[index]] = interior.pieces.locks[keys[index]] = number
    _keep_ways_clear(interior, tags, doors, keys)
    warn_of_locks(draft, len(doors), wanted, NO_PASSAGE_TO_LOCK)
    return chests


def _add_locked_chest(furnisher: Furnisher) -> bool:
    turns = most_deserving_first(furnisher)
    placed = place(furnisher, rules.LOCKED_CHESTS, turns, furnisher.areas.chests_left, 1)
    placed += place(furnisher, rules.SPARE_LOCKED_CHESTS, turns, filled(len(turns), 1), 1 - placed)
    return placed > 0


@kernel
def _take_back(interior: Interior, tags: Ints, before: Ints, door: int, key: int) -> None:
    """Remove the newest lock. Neither its passage nor any behind it is tried again."""
    interior.pieces.kinds[door] = interior.pieces.kinds[key] = interior.pieces.facings[door] = 0
    for cell in range(len(tags)):
        tags[cell] = before[cell] & ~tag.CUT if tags[cell] & tag.JUST_LOCKED else before[cell]


def _keep_ways_clear(interior: Interior, tags: Ints, doors: list[int], keys: list[int]) -> None:
    """Whatever the order in which the keys are fetched, the solution is made of these walks."""
    from_start, from_keys = doors.copy(), [interior.exit]
    from_start.extend(keys)
    from_keys.extend(keys)
    floor, stride = interior.floor, interior.stride
    add_tag(tags, routes_between(floor, stride, [interior.start], from_start), tag.ON_WAY)
    add_tag(tags, routes_between(floor, stride, keys, from_keys), tag.ON_WAY)


@kernel
def _best_lock(interior: Interior, tags: Ints, unlocked: Mask, left: int, wish: int) -> _Choice:
    """The passage to lock when `left` more locks are wanted, if there is one."""
    start, stride = interior.start, interior.stride
    steps, cells = unwalked(unlocked), scratch(len(tags))
    total = spread_from(steps, stride, cells, start, NO_LIMIT)
    # These count what lies behind each cell, in the tree of shortest walks from the start.
    tiles, aside = new_ints(len(tags)), new_ints(len(tags))
    in_rooms, prizes = new_ints(len(tags)), new_ints(len(tags))
    for index in range(total - 1, 0, -1):
        cell = cells[index]
        tiles[cell] += 1
        aside[cell] += tags[cell] & tag.ASIDE != 0
        in_rooms[cell] += tags[cell] & tag.IN_ROOM != 0
        prizes[cell] += tags[cell] & tag.PRIZE != 0
        parent = step_back(steps, stride, cell)
        tiles[parent] += tiles[cell]
        aside[parent] += aside[cell]
        in_rooms[parent] += in_rooms[cell]
        prizes[parent] += prizes[cell]

    best, best_score = NOWHERE, -1
    for index in range(1, total):
        door = cells[index]
        if tags[door] & (tag.CUT | tag.PRIZE | tag.NEAR_DOOR) != tag.CUT:
            continue
        has_prize = prizes[door] > 0
        is_worthwhile = has_prize or (wish != _PRIZE_NEEDED and tiles[door] > _SMALLEST_TREASURY)
        if interior.pieces.kinds[door] or total - tiles[door] <= _NEAREST_KEY or not is_worthwhile:
            continue
        # At best this equals the total, and the locks then part the level evenly.
        share = tiles[door] * (left + 1)
        # Each of these counts for more than all that follow it.
        score = int(aside[start] - aside[door] >= _SMALLEST_TREASURY * left)
        score = 2 * score + (tags[door] & tag.DOORWAY != 0)
        score = 2 * score + (in_rooms[door] > 0 and share <= 2 * total)
        score = 2 * score + (has_prize and wish != _CHEST_WILL_DO and share <= 2 * total)
        score = 2 * score + (tags[door] & tag.ENTRANCE != 0)
        score = (score + 1) * NO_LIMIT - abs(share - total)
        if score > best_score:
            best, best_score = door, score
    return _Choice(best, prizes[best] > 0)


@kernel
def _lock_one(interior: Interior, tagged: TaggedFloor, unlocked: Mask, door: int) -> int:
    """Place a locked door and its key, and return the key's cell.

    If the key has no place, nothing is placed, and that passage is not tried again.
    """
    tags, steps, kinds = tagged.tags, interior.steps, interior.pieces.kinds
    along = 1 if interior.floor[door + 1] else interior.stride
    near = door - along if steps[door - along] < steps[door] else door + along
    unlocked[door] = False
    from_lock = distances(unlocked, interior.stride, near)
    key = _best_hiding_place(interior, tagged, from_lock)
    if key == NOWHERE:
        unlocked[door] = True
        tags[door] &= ~tag.CUT
        return NOWHERE
    _shut_off(tags, steps, from_lock, door)
    kinds[key], kinds[door] = KEY, DOOR
    interior.pieces.facings[door] = facing_for(_OUT, interior.sides[door])
    tags[near] |= tag.PRIZE
    tags[key] |= tag.PRIZE
    area = tagged.area_of[key]
    for index in range(tagged.first_cell[area], tagged.first_cell[area + 1]):
        tags[tagged.cells[index]] |= tag.WITH_KEY
    return key


@inner
def _best_hiding_place(interior: Interior, tagged: TaggedFloor, from_lock: Ints) -> int:
    """A cell for a key, if there is one. `from_lock` counts steps on the start's side only."""
    tags, kinds, best, best_score = tagged.tags, interior.pieces.kinds, NOWHERE, -1
    for cell in tagged.cells:
        found = tags[cell]
        if from_lock[cell] < _NEAREST_KEY or found & (tag.ON_WAY | tag.DOORWAY) or kinds[cell]:
            continue
        if not interior.reach[cell]:
            continue
        # Each of these counts for more than all that follow it.
        score = int(found & tag.ASIDE != 0)
        score = 2 * score + (found & tag.WITH_KEY == 0)
        score = 2 * score + (found & (tag.CENTRE | tag.ALCOVE) != 0)
        score = 3 * score + (found & tag.IN_DEAD_END != 0) + (found & tag.IN_ROOM != 0)
        score = (_FAR_ENOUGH + 1) * score + min(from_lock[cell], _FAR_ENOUGH)
        # A key lies deep, so that the next lock is likely to come before it.
        luck = 256 + roll(interior.seed, KEY, cell) // 2**24
        score = score * DRAW_RANGE + interior.steps[cell] * luck
        if score > best_score:
            best, best_score = cell, score
    return best


@inner
def _shut_off(tags: Ints, steps: Ints, from_lock: Ints, door: int) -> None:
    """Tag what a new lock shuts off, and the floor near it."""
    door_steps = steps[door]
    for cell in range(len(tags)):
        is_behind = (steps[cell] >= 0) & (from_lock[cell] < 0) & (tags[cell] & tag.LOCKED == 0)
        away = steps[cell] - door_steps if is_behind else from_lock[cell]
        found = tag.LOCKED | tag.JUST_LOCKED if is_behind else 0
        found |= tag.NEAR_DOOR if (away >= 0) & (away <= tag.DOOR_REACH) else 0
        tags[cell] = tags[cell] & ~tag.JUST_LOCKED | found
