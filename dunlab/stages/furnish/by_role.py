"""Furniture chosen by the part that each area plays.

The phases run from what a level cannot do without to what only dresses it. Each says which areas
get how many, and a table in `rules` says where in them.
"""

import numpy as np

from dunlab.core.errors import Shortfall
from dunlab.core.grid import NO_LIMIT, Mask, distances, trace_route
from dunlab.core.rng import threshold
from dunlab.model.draft import NOWHERE, Draft
from dunlab.model.pieces import Faces
from dunlab.model.tiles import CHEST, DOOR, FACING, FACINGS, KEY, KIND, LOCK
from dunlab.stages.furnish import rules
from dunlab.stages.furnish import tags as tag
from dunlab.stages.furnish.ground import Ground
from dunlab.stages.furnish.keys import NEAREST_KEY, best_hiding_place, best_lock, shut_off
from dunlab.stages.furnish.monsters import gather_monsters
from dunlab.stages.furnish.plan import Plan, warn_of_count
from dunlab.stages.furnish.settings import COUNTED, FurnitureSettings
from dunlab.stages.furnish.shares import rewards
from dunlab.stages.furnish.site import Longs

# Tiles for each piece, with its slider at the top.
_PER_CHEST, _PER_MONSTER, _PER_TRAP = 70, 16, 16
_PER_SECOND_CHEST = 150  # tiles of one area
_PER_SPAWNER = 4  # monsters of one room, to the nearest
_SPARE_TRIES = 8  # at locks that turn out to leave no place for a key


def furnish_by_role(draft: Draft, ground: Ground, settings: FurnitureSettings) -> None:
    if draft.exit == NOWHERE:
        _warn_of_locks(draft, 0, settings.locks)
        for name in COUNTED:
            warn_of_count(draft, settings, name, 0)
        return
    plan = Plan(draft, ground, settings)
    chest_quotas = 1 + plan.sizes // _PER_SECOND_CHEST
    vaults = _lock_up(plan, chest_quotas) if settings.locks else 0
    secret_rooms = _hide_rooms(plan)
    plan.place(rules.DOORS, plan.areas)
    chests = _leave_treasure(plan, chest_quotas, vaults + secret_rooms, vaults)
    if settings.torch_spacing:
        plan.place(rules.torches(settings.torch_spacing), plan.ranked(plan.is_room * 1))
    _dress(plan)
    _post_monsters(plan, chests)
    _lay_traps(plan)


def _lock_up(plan: Plan, chest_quotas: Longs) -> int:
    """Gives the number of vaults: locks that guard nothing else, and so get a chest."""
    draft, tags, wanted = plan.draft, plan.tags, plan.settings.locks
    most_vaults = plan.amount("chests", NO_LIMIT if plan.settings.treasure else 0)
    unlocked, pairs, vaults = draft.floor.copy(), list[tuple[int, int]](), 0
    tags[draft.exit] |= tag.PRIZE
    for _ in range(wanted + _SPARE_TRIES):
        # The last lock is for the exit. Of the others, one in three is as likely to be a vault's.
        prefers_prize = not pairs or plan.lock_draws[len(pairs)] % 3 > 0
        prizes = 2 if vaults == most_vaults else int(prefers_prize)
        left = wanted - len(pairs)
        door, has_prize = best_lock(tags, unlocked, draft.stride, draft.start, left, prizes)
        if not door:
            break
        if key := _lock_one(plan, unlocked, door):
            pairs.append((door, key))
            if not has_prize:
                vaults += 1
                areas = _by_reward(plan)
                showy, anywhere = rules.VAULT_CHESTS
                if not plan.place(showy, areas, chest_quotas, 1):
                    plan.place(anywhere, areas, total=1)
        if len(pairs) == wanted:
            break
    for number, pair in enumerate(reversed(pairs), 1):
        draft.pieces[LOCK, pair[0]] = draft.pieces[LOCK, pair[1]] = number
    _keep_ways_clear(plan, pairs)
    _warn_of_locks(draft, len(pairs), wanted)
    return vaults


def _warn_of_locks(draft: Draft, placed: int, wanted: int) -> None:
    if placed < wanted:
        draft.warnings[Shortfall.LOCKS] = (
            f"Placed {placed} of {wanted} locks: no other passage, one tile wide, is the only "
            f"way to something and leaves a place for its key {NEAREST_KEY} steps off. Lower "
            "`locks`, or make the map larger or with fewer ways round."
        )


def _lock_one(plan: Plan, unlocked: Mask, door: int) -> int:
    """Gives the key's cell, or 0 if it has no place, and then that passage is not tried again."""
    draft, tags, stride = plan.draft, plan.tags, plan.draft.stride
    along = 1 if draft.floor[door + 1] else stride
    near = door - along if draft.steps[door - along] < draft.steps[door] else door + along
    unlocked[door] = False
    from_lock = distances(unlocked, stride, near)
    if not (key := best_hiding_place(plan.ground, plan.site, from_lock)):
        unlocked[door] = True
        tags[door] |= tag.NO_LOCK
        return 0
    shut_off(tags, draft.steps, from_lock, door)
    draft.pieces[KIND, key], draft.pieces[KIND, door] = KEY, DOOR
    draft.pieces[FACING, door] = FACINGS[Faces.OUT, draft.sides[door]]
    tags[near] |= tag.PRIZE
    tags[key] |= tag.PRIZE
    area, first_cell = plan.area_of[key], plan.site.first_cell
    tags[plan.site.cells[first_cell[area] : first_cell[area + 1]]] |= tag.WITH_KEY
    return key


def _keep_ways_clear(plan: Plan, pairs: list[tuple[int, int]]) -> None:
    """Whatever the order of the keys, the solution is made of these walks."""
    draft, stride = plan.draft, plan.draft.stride
    ways = [draft.route, *(trace_route(draft.steps, stride, end) for pair in pairs for end in pair)]
    for _, key in pairs:
        steps = distances(draft.floor, stride, key)
        goals = draft.exit, *(other for _, other in pairs if other != key)
        ways += [trace_route(steps, stride, goal) for goal in goals]
    plan.tags[np.concatenate(ways)] |= tag.ON_WAY


def _hide_rooms(plan: Plan) -> int:
    spots = plan.hidden_by[plan.hidden_by > 0]
    could = len(spots) - np.count_nonzero(plan.tags[spots] & tag.ON_WAY)
    usual = plan.usual("secret_doors", plan.settings.secret_chance, int(could))
    wanted = plan.amount("secret_doors", usual)
    placed = plan.place(rules.SECRET_DOORS, plan.ranked(), total=wanted) if wanted else 0
    plan.check("secret_doors", placed)
    return placed


def _by_reward(plan: Plan) -> Longs:
    return plan.ranked(rewards(plan.site, plan.role, plan.hidden_by, plan.draft.pieces))


def _leave_treasure(plan: Plan, quotas: Longs, owed: int, placed: int) -> int:
    """Some chests are `owed` to vaults and secret rooms. Gives how many the level then has."""
    treasure = plan.settings.treasure
    usual = max(plan.usual("chests", treasure, plan.tiles, _PER_CHEST), owed, 1) if treasure else 0
    wanted, areas = plan.amount("chests", usual), _by_reward(plan)
    placed += plan.place(rules.CHESTS, areas, quotas, wanted - placed)
    for table in (rules.CHESTS, rules.CHESTS_ANYWHERE):
        for each in (1, 2, NO_LIMIT):  # A few each before any area is filled.
            if placed < wanted:
                placed += plan.place(table, areas, plan.each(each), wanted - placed)
    plan.check("chests", placed)
    return placed


def _dress(plan: Plan) -> None:
    """Give a share of the areas a theme. A corridor has half a room's chance."""
    limit = threshold(plan.settings.decor)
    is_dressed = plan.luck * (2 - plan.is_room) < limit
    plan.themes = (1 + plan.luck % rules.THEME_COUNT) * is_dressed
    plan.place(rules.DECOR, plan.areas)


def _post_monsters(plan: Plan, chests: int) -> None:
    """A guard for each chest, and the rest by danger."""
    share = plan.settings.danger
    unsafe = int(plan.unsafe.sum())
    usual = max(plan.usual("monsters", share, unsafe, _PER_MONSTER), chests, 1) if share else 0
    wanted = plan.amount("monsters", usual)
    exposed = plan.ground._replace(steps=(plan.tags & tag.SAFE == 0).astype(np.int32))
    placed = chests - gather_monsters(exposed, CHEST, 1, 0, wanted)
    quotas = plan.deal("monsters", wanted - placed, in_rooms=3)
    plan.place(rules.SPAWNERS, plan.areas, (quotas + _PER_SPAWNER // 2) // _PER_SPAWNER)
    placed += plan.place(rules.MONSTERS, plan.areas, quotas, wanted - placed)
    if placed < wanted:
        placed += plan.place(rules.MONSTERS, plan.ranked(plan.danger >> 8), total=wanted - placed)
    plan.check("monsters", placed)


def _lay_traps(plan: Plan) -> None:
    tiles = plan.tiles - int(plan.sizes @ plan.is_room)
    wanted = plan.amount("traps", plan.usual("traps", plan.settings.trap_rate, tiles, _PER_TRAP))
    placed = 0
    if wanted:
        quotas = plan.deal("traps", wanted, in_rooms=0)
        placed = plan.place(rules.TRAPS, plan.areas, quotas)
        # Where the solution runs there is often no room. A count must be met, though a rate not.
        owed = wanted if plan.settings.min_traps else max(placed, 1)
        for table in (rules.TRAPS, rules.TRAPS_ANYWHERE):
            if placed < owed:
                placed += plan.place(table, plan.ranked(plan.danger >> 8), total=owed - placed)
    plan.check("traps", placed)
