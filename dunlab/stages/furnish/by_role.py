"""Furniture that is chosen by the part that each area plays.

The phases run from what a level cannot do without to what only dresses it. Each says which areas
get how many pieces, and a group in `rules` says where in them.
"""

from typing import NamedTuple

from dunlab.areas.division import Division, highest_by_area
from dunlab.core.arrays import (
    NO_LIMIT,
    Ints,
    cells_where,
    count_true,
    counting,
    filled,
    new_ints,
    new_mask,
)
from dunlab.core.grid import NOWHERE
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Stream, draw, open_stream, threshold
from dunlab.model.areas import divide_walkable, division_of_draft, link_areas
from dunlab.model.draft import Draft
from dunlab.model.tiles import CHEST, CRATE, GARGOYLE, KEY, MONSTER, POOL, SECRET_DOOR, TRAP
from dunlab.model.vaults import VaultRole, options_in
from dunlab.stages.furnish import rules
from dunlab.stages.furnish import tags as tag
from dunlab.stages.furnish.amounts import (
    Amount,
    amount_of,
    locks_wanted,
    usual_for,
    wanted_of,
    warn_of_count,
    warn_of_locks,
)
from dunlab.stages.furnish.areas import Areas, deal, most_dangerous_first, ranked, rate_areas
from dunlab.stages.furnish.interior import Interior
from dunlab.stages.furnish.monsters import gather_monsters
from dunlab.stages.furnish.placing import Furnisher, most_deserving_first, place
from dunlab.stages.furnish.role_locks import NO_PASSAGE_TO_LOCK, lock_up
from dunlab.stages.furnish.settings import FurnitureSettings
from dunlab.stages.furnish.tagging import TaggedFloor, add_tag, tag_doorways, tag_floor, tag_rooms
from dunlab.stages.furnish.wide_body import swept_by_solution

# With its slider at the top, there is one piece for so many tiles.
_PER_CHEST, _PER_MONSTER, _PER_TRAP = 70, 16, 16
_PER_SPAWNER = 4  # A room has a spawner for about so many monsters.


class _Wishes(NamedTuple):
    chests: Amount
    monsters: Amount
    traps: Amount
    secret_doors: Amount
    decor: float


def furnish_by_role(draft: Draft, interior: Interior, settings: FurnitureSettings) -> None:
    stream, locks = open_stream(interior.seed), locks_wanted(draft, settings)
    wishes = _wishes(draft, settings, stream)
    secret_doors = chests = monsters = traps = 0
    if interior.exit == NOWHERE:
        warn_of_locks(draft, 0, locks, NO_PASSAGE_TO_LOCK)
    else:
        furnisher = _read_floor(draft, interior, settings, locks > 0)
        if locks:
            most_chests = wanted_of(wishes.chests, NO_LIMIT if settings.treasure > 0 else 0)
            chests = lock_up(draft, furnisher, stream, locks, most_chests)
        if interior.body > 1:
            keys = (interior.pieces.kinds == KEY) | (draft.pieces.kinds == KEY)
            add_tag(furnisher.tagged.tags, swept_by_solution(interior, keys), tag.ON_WAY)
        secret_doors, chests, monsters, traps = _furnish(furnisher, wishes, chests)
        draft.decor = _themes_of_decor(furnisher)
    warn_of_count(draft, "secret_doors", wishes.secret_doors, secret_doors)
    warn_of_count(draft, "chests", wishes.chests, chests)
    warn_of_count(draft, "monsters", wishes.monsters, monsters)
    warn_of_count(draft, "traps", wishes.traps, traps)


def _wishes(draft: Draft, asked: FurnitureSettings, stream: Stream) -> _Wishes:
    least, most = asked.min_secret_doors, 0 if draft.carving.is_planned else asked.max_secret_doors
    return _Wishes(
        amount_of(draft, CHEST, asked.treasure, asked.min_chests, asked.max_chests, draw(stream)),
        amount_of(
            draft, MONSTER, asked.danger, asked.min_monsters, asked.max_monsters, draw(stream)
        ),
        amount_of(draft, TRAP, asked.trap_rate, asked.min_traps, asked.max_traps, draw(stream)),
        amount_of(draft, SECRET_DOOR, asked.secret_chance, least, most, draw(stream)),
        asked.decor,
    )


def _read_floor(
    draft: Draft, interior: Interior, settings: FurnitureSettings, has_locks: bool
) -> Furnisher:
    # The level can keep the division, unless lakes or drawn pieces have taken some of the floor.
    is_whole = count_true(draft.walkable) == count_true(draft.floor)
    division = division_of_draft(draft) if is_whole else divide_walkable(draft)
    graph = link_areas(draft, division, interior.exit, interior.way)
    areas = rate_areas(division, graph, int(settings.danger_rise * 256), interior.seed)
    tagged = tag_floor(interior, division, graph, areas.unsafe, settings.safe_distance)
    tag_doorways(interior, tagged, areas.is_room, threshold(settings.door_rate), has_locks)
    tag_rooms(interior, tagged, areas, graph.first_link, settings.torch_spacing)
    if is_whole and not draft.drawn.has_gates:  # They then hold for a designer's own pieces too.
        draft.graph, draft.cell_tags = graph, tagged.tags
    if draft.drawn.vaults:
        _keep_in_the_open(draft, division, tagged, areas)
    if draft.drawn.vaults and draft.carving.is_planned:
        _leave_vaults_out(draft, division, areas)
    return Furnisher(interior, tagged, areas, rules.rule_book(settings.torch_spacing))


def _leave_vaults_out(draft: Draft, division: Division, areas: Areas) -> None:
    """A plan may be all vaults, whose share of the furniture would then crowd its corridors."""
    for area in cells_where(highest_by_area(division, draft.drawn.vault_of) > 0):
        areas.size[area] = areas.unsafe[area] = areas.danger[area] = 0


def _keep_in_the_open(draft: Draft, division: Division, tagged: TaggedFloor, areas: Areas) -> None:
    """Leave no place for a secret door before a vault that refuses to be secret."""
    vaults = highest_by_area(division, draft.drawn.vault_of)
    for area in cells_where((areas.hidden_by != NOWHERE) & (vaults > 0)):
        if VaultRole.NEVER_SECRET in options_in(draft.drawn.vaults[vaults[area] - 1].heading):
            tagged.tags[areas.hidden_by[area]] &= ~tag.SECRET_SPOT
            areas.hidden_by[area] = NOWHERE


@kernel
def _furnish(
    furnisher: Furnisher, wishes: _Wishes, locked_chests: int
) -> tuple[int, int, int, int]:
    """Place all but the locks, and count the secret doors, chests, monsters and traps."""
    areas = furnisher.areas
    in_order, rooms_first = counting(len(areas.size)), new_ints(len(areas.size))
    for area in range(len(rooms_first)):
        rooms_first[area] = int(areas.is_room[area])
    secret_rooms = _hide_rooms(furnisher, wishes.secret_doors)
    _place_freely(furnisher, rules.DOORS, in_order, NO_LIMIT)
    chests = _leave_treasure(furnisher, wishes.chests, locked_chests + secret_rooms, locked_chests)
    _place_freely(furnisher, rules.TORCHES, ranked(rooms_first, areas.luck), NO_LIMIT)
    _give_themes(areas, threshold(wishes.decor))
    _place_freely(furnisher, rules.DECOR, in_order, NO_LIMIT)
    monsters = _post_monsters(furnisher, wishes.monsters, chests)
    return secret_rooms, chests, monsters, _lay_traps(furnisher, wishes.traps)


@inner
def _place_freely(furnisher: Furnisher, group: int, turns: Ints, total: int) -> int:
    """Place pieces with no quotas, so that any one area may have them all."""
    return place(furnisher, group, turns, filled(len(turns), total), total)


@inner
def _sum_of(values: Ints) -> int:
    total = 0
    for value in values:
        total += value
    return total


@inner
def _hide_rooms(furnisher: Furnisher, amount: Amount) -> int:
    areas, could = furnisher.areas, 0
    for spot in areas.hidden_by:
        could += spot != NOWHERE and not furnisher.tagged.tags[spot] & tag.ON_WAY
    by_luck = ranked(new_ints(len(areas.luck)), areas.luck)
    wanted = wanted_of(amount, usual_for(amount, could, 1))
    return _place_freely(furnisher, rules.SECRET_DOORS, by_luck, wanted)


@inner
def _leave_treasure(furnisher: Furnisher, amount: Amount, owed: int, placed: int) -> int:
    """Some chests are `owed` to locks and secret rooms. Return how many the level then has."""
    areas = furnisher.areas
    usual = max(usual_for(amount, _sum_of(areas.size), _PER_CHEST), owed, 1)
    wanted = wanted_of(amount, usual if amount.share > 0 else 0)
    turns = most_deserving_first(furnisher)
    placed += place(furnisher, rules.CHESTS, turns, areas.chests_left, wanted - placed)
    for group in (rules.CHESTS, rules.SPARE_CHESTS):
        # Every area gets a few before any is filled.
        for most in (1, 2, NO_LIMIT):
            placed += place(furnisher, group, turns, filled(len(turns), most), wanted - placed)
    return placed


@inner
def _give_themes(areas: Areas, limit: int) -> None:
    """Give a share of the areas a theme. A corridor has half a room's chance."""
    for area in range(len(areas.theme)):
        if areas.luck[area] * (1 if areas.is_room[area] else 2) < limit:
            areas.theme[area] = 1 + areas.luck[area] % rules.THEME_COUNT


@kernel
def _themes_of_decor(furnisher: Furnisher) -> Ints:
    """The theme of each cell that holds decor, so that an area with no room for any has none.

    A fountain's gargoyles count as a shrine's, which is what they look like without their pool.
    """
    kinds, area_of = furnisher.interior.pieces.kinds, furnisher.tagged.area_of
    themes = new_ints(len(kinds))
    for cell in furnisher.tagged.cells:
        if kinds[cell] == GARGOYLE:
            themes[cell] = rules.SHRINE
        elif GARGOYLE < kinds[cell] <= POOL or kinds[cell] == CRATE:
            themes[cell] = furnisher.areas.theme[area_of[cell]]
    return themes


@inner
def _post_monsters(furnisher: Furnisher, amount: Amount, chests: int) -> int:
    """Each chest gets a guard, and the other monsters are dealt out by danger."""
    areas, tags = furnisher.areas, furnisher.tagged.tags
    usual = max(usual_for(amount, _sum_of(areas.unsafe), _PER_MONSTER), chests, 1)
    wanted = wanted_of(amount, usual if amount.share > 0 else 0)
    exposed = new_mask(len(tags))
    for cell in range(len(tags)):
        exposed[cell] = tags[cell] & tag.SAFE == 0
    placed = chests - gather_monsters(furnisher.interior, exposed, CHEST, 1, wanted)
    quotas = deal(areas.danger, areas.is_room, wanted - placed, 3, amount.draw)
    in_order, lairs = counting(len(quotas)), new_ints(len(quotas))
    for area in range(len(quotas)):
        lairs[area] = (quotas[area] + _PER_SPAWNER // 2) // _PER_SPAWNER
    place(furnisher, rules.SPAWNERS, in_order, lairs, NO_LIMIT)
    placed += place(furnisher, rules.MONSTERS, in_order, quotas, wanted - placed)
    if placed < wanted:
        turns = most_dangerous_first(areas.danger, areas.luck)
        placed += _place_freely(furnisher, rules.MONSTERS, turns, wanted - placed)
    return placed


@inner
def _lay_traps(furnisher: Furnisher, amount: Amount) -> int:
    areas, in_corridors = furnisher.areas, 0
    for area in range(len(areas.size)):
        in_corridors += 0 if areas.is_room[area] else areas.size[area]
    wanted = wanted_of(amount, usual_for(amount, in_corridors, _PER_TRAP))
    quotas = deal(areas.danger, areas.is_room, wanted, 0, amount.draw)
    placed = place(furnisher, rules.TRAPS, counting(len(quotas)), quotas, wanted)
    # Where the solution runs there is often no room. A count must be met, but a rate need not be.
    owed = wanted if amount.least else min(wanted, 1)
    for group in (rules.TRAPS, rules.SPARE_TRAPS):
        if placed < owed:
            turns = most_dangerous_first(areas.danger, areas.luck)
            placed += _place_freely(furnisher, group, turns, owed - placed)
    return placed
