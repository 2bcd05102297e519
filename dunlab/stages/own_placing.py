"""Finds tiles for a designer's own pieces, on the floor that ours have left free.

Every tile has a roll of its own for each name. So a new piece, or more of one, moves only those
whose place it takes.
"""

from typing import NamedTuple

from dunlab.areas.division import Division
from dunlab.areas.graph import MAIN_PATH, SIDE_BRANCH, START_AREA, Graph
from dunlab.core import grid
from dunlab.core.arrays import (
    NO_LIMIT,
    Bytes,
    Ints,
    Mask,
    cells_holding,
    cells_where,
    count_true,
    counting,
    highest,
    mask_of,
    new_ints,
    new_longs,
    new_mask,
    scratch,
)
from dunlab.core.connectivity import solid_sets
from dunlab.core.grid import NOWHERE, beside
from dunlab.core.heap import heap_pop, heap_push
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import FOR_FURNITURE, Seed64, derive, roll
from dunlab.core.seeds import word_number
from dunlab.core.walks import distances, forget, spread_from, steps_from_any, unwalked, within_steps
from dunlab.model import tiles
from dunlab.model.areas import division_of_draft, has_tag, link_areas, tags_of_areas
from dunlab.model.draft import Draft, roomy_ground
from dunlab.model.own_pieces import PLACES, OwnRule
from dunlab.model.tiles import door_cells, locked_doors, own_code
from dunlab.model.ways import solution_walks
from dunlab.stages.furnish import tags as tag
from dunlab.stages.furnish.areas import rate_areas
from dunlab.stages.furnish.interior import Interior, try_to_block
from dunlab.stages.furnish.tagging import tag_floor

_TURN, _SIZE = 1, 2  # the topics of a cell's rolls
_BEFORE_CHEST = 2  # So many steps stay open before a chest, so that its guard stays near it.
_GROUP_REACH = 4  # A group stands within so many steps of its first piece.


class Placer(NamedTuple):
    draft: Draft
    interior: Interior
    division: Division
    graph: Graph
    tags: Ints
    kept_open: Mask  # It is empty if no piece blocks.
    appeal: Ints  # how likely the budget is to pick each cell, if there is a budget


class _Attempt(NamedTuple):
    """One try at placing more of a kind, on cells with all of some tags and none of others."""

    code: int
    needs: int
    avoids: int
    spacing: int
    smallest_group: int
    largest_group: int
    wanted: int
    is_bought: bool
    seed: Seed64


def new_placer(
    draft: Draft, rules: tuple[OwnRule, ...], sides: Bytes, safe: int, has_budget: bool
) -> Placer:
    goal, seed = draft.exit if len(draft.route) else NOWHERE, derive(draft.seed, FOR_FURNITURE)
    interior = Interior(
        draft.floor,
        draft.walkable,
        sides,
        draft.steps.copy(),
        draft.pieces,
        draft.route,
        draft.stride,
        draft.start,
        goal,
        seed,
        draft.body_size,
        roomy_ground(draft),
    )
    division, graph, tags = division_of_draft(draft), draft.graph, draft.cell_tags
    if graph is None:
        graph = link_areas(draft, division, goal, draft.route)
        unsafe = rate_areas(division, graph, 0, seed).unsafe
        _open_first_cells(draft, division, interior.steps, has_budget)
        tags = tag_floor(interior, division, graph, unsafe, safe).tags
    blocks = False
    for rule in rules:
        blocks |= rule.blocks
    kept_open = _kept_open(draft, sides) if blocks else new_mask(0)
    return Placer(draft, interior, division, graph, tags, kept_open, new_ints(draft.size))


def _open_first_cells(draft: Draft, division: Division, steps: Ints, has_budget: bool) -> None:
    """Tagging skips an area whose first cell is not reached, so mark a blocked one as reached.

    Released links rely on the area being skipped if a piece of the drawing blocks that cell.
    """
    drawn = draft.drawn
    for area in range(len(division.is_room) if count_true(draft.floor & (steps < 0)) else 0):
        cell = division.cells[division.first_cell[area]]
        if steps[cell] < 0 and (has_budget or drawn.vault_of[cell] or not drawn.kinds[cell]):
            steps[cell] = NO_LIMIT


def _kept_open(draft: Draft, sides: Bytes) -> Mask:
    """Where nothing may block: on the route and the solution, and before doors and chests."""
    kinds, stride = draft.pieces.kinds, draft.stride
    by_chests = within_steps(draft.walkable, stride, kinds == tiles.CHEST, _BEFORE_CHEST)
    for cell in cells_where(by_chests):
        by_chests[cell] = grid.CLASS_OF_SIDES[sides[cell]] != grid.ALCOVE
    plain = draft.walkable & (kinds != tiles.SECRET_DOOR) & (kinds != tiles.TRAP)
    walks = solution_walks(draft, plain, (kinds == tiles.KEY) & (draft.pieces.locks > 0))
    walks |= mask_of(draft.route, draft.size)
    return beside(door_cells(kinds), stride) | by_chests | walks


def seed_for(placer: Placer, rule: OwnRule) -> Seed64:
    return derive(placer.interior.seed, word_number(rule.name))


def group_sizes(rule: OwnRule) -> tuple[int, int]:
    ends = rule.group.split("..")
    return int(ends[0]), int(ends[len(ends) - 1])


def place_more(placer: Placer, rule: OwnRule, row: int, wanted: int, insists: bool) -> int:
    """Place up to `wanted` more, and return how many.

    A piece that `insists` may stand near the start, or take an alcove from our decor.
    """
    if wanted <= 0:
        return 0
    draft, code, kinds = placer.draft, own_code(row, rule.blocks), placer.draft.pieces.kinds
    areas, is_tag = _areas_for(placer, rule), rule.where not in PLACES
    # Drawn floor is left as it was drawn, unless a piece asks for that very room.
    drawn = new_mask(draft.size) if is_tag else draft.drawn.floor
    places = _cells_in(placer.division.cells, placer.division.first_cell, areas, draft.steps, drawn)

    # Furnishing by tile fills every alcove, so its decor is lifted. That opens no new route.
    before = kinds.copy()
    lifted = new_ints(0)
    if insists or rule.where == "dead end":
        lifted = _lift_decor(places, placer.tags, kinds, draft.walkable)
    if len(lifted):
        places &= distances(draft.walkable, draft.stride, draft.start) > 0
    if rule.blocks:
        places &= ~placer.kept_open
    if rule.spacing > 1 and count_true(kinds == code):
        apart = steps_from_any(draft.floor, draft.stride, cells_holding(kinds, code), NO_LIMIT)
        places &= apart >= rule.spacing

    # Pieces keep away from the start and from ways in, for as long as there is a choice.
    is_at_home = is_tag and count_true(areas & (placer.graph.role != START_AREA)) == 0
    safe = 0 if rule.where == "start" or is_at_home else tag.SAFE
    avoided = [safe | tag.ENTRANCE, safe, 0] if insists else [safe | tag.ENTRANCE, safe]
    placed = _fill(placer, rule, code, places, wanted, avoided)
    for cell in lifted:
        if kinds[cell] == 0:
            kinds[cell], draft.walkable[cell] = before[cell], False
    return placed


def _areas_for(placer: Placer, rule: OwnRule) -> Mask:
    """Whether each area suits a piece's depth and place."""
    depth, role = placer.graph.depth, placer.graph.role
    beyond = highest(depth) + 1
    low = rule.min_depth if rule.min_depth >= 0 else beyond + rule.min_depth
    high = rule.max_depth if rule.max_depth >= 0 else beyond + rule.max_depth
    suits = (depth >= low) & (depth <= high)
    if rule.where == "room":
        suits &= placer.division.is_room
    elif rule.where == "corridor":
        suits &= ~placer.division.is_room
    elif rule.where == "exit":
        # The exit's area has another role if it is the start's too.
        suits &= counting(len(role)) == int(placer.division.area_of[placer.draft.exit])
    elif rule.where == "start":
        suits &= role == START_AREA
    elif rule.where == "main path":
        suits &= role == MAIN_PATH
    elif rule.where == "side branch":
        suits &= role == SIDE_BRANCH
    elif rule.where not in PLACES:
        tags = tags_of_areas(placer.draft)
        for area in range(len(tags)):
            suits[area] = suits[area] and has_tag(tags[area], rule.where)
    return suits


@kernel
def _cells_in(cells: Ints, first_cell: Ints, areas: Mask, steps: Ints, is_drawn: Mask) -> Mask:
    """The cells of those areas that the start leads to, and that are not drawn."""
    places = new_mask(len(steps))
    for area in cells_where(areas):
        for index in range(first_cell[area], first_cell[area + 1]):
            places[cells[index]] = (steps[cells[index]] > 0) & (not is_drawn[cells[index]])
    return places


@kernel
def _lift_decor(places: Mask, tags: Ints, kinds: Bytes, walkable: Mask) -> Ints:
    """Take our decor out of the alcoves among the places, and return where it stood."""
    lifted = new_mask(len(places))
    for cell in cells_where(places):
        if tags[cell] & tag.ALCOVE and tiles.GARGOYLE <= kinds[cell] <= tiles.BARREL:
            kinds[cell], walkable[cell], lifted[cell] = 0, True, True
    return cells_where(lifted)


def _fill(
    placer: Placer, rule: OwnRule, code: int, places: Mask, wanted: int, avoided: list[int]
) -> int:
    draft, seed, left = placer.draft, seed_for(placer, rule), wanted
    passable, solids = draft.walkable, new_ints(0)
    if rule.blocks:
        # With locked doors as walls, whatever a key opens stays in one piece.
        passable = draft.walkable & ~locked_doors(draft.pieces.kinds, draft.pieces.locks)
        solids = solid_sets(passable, draft.stride)
    low, high = group_sizes(rule)
    for avoids in avoided:
        for needs in _tags_for(rule.where):
            if left:
                attempt = _Attempt(
                    code, needs, avoids, rule.spacing, low, high, left, rule.weight > 0, seed
                )
                left -= _try_cells(
                    placer.interior, placer.tags, placer.appeal, passable, solids, places, attempt
                )
    return wanted - left


def _tags_for(where: str) -> list[int]:
    """The tags that a kind of place asks for, best first. Other places are a choice of areas."""
    if where == "dead end":
        return [tag.ALCOVE | tag.IN_DEAD_END, tag.ALCOVE, tag.IN_DEAD_END]
    return [tag.WALL if where == "wall" else tag.CORNER if where == "corner" else 0]


@kernel
def _try_cells(
    interior: Interior,
    tags: Ints,
    appeal: Ints,
    passable: Mask,
    solids: Ints,
    places: Mask,
    attempt: _Attempt,
) -> int:
    """Start a group on each cell that suits, from the lowest roll up, and count the pieces.

    Cells that come too near a group for the spacing are taken out of `places`.
    """
    code, needs, avoids, spacing, low, high, wanted, is_bought, seed = attempt
    kinds, stride, cells = interior.pieces.kinds, interior.stride, cells_where(places)
    rolls, heap, waiting, placed = new_longs(len(cells)), scratch(len(cells)), 0, 0
    is_free = new_mask(len(places))
    for cell in cells:
        if (tags[cell] & (needs | avoids) == needs) & (kinds[cell] == 0) & interior.walkable[cell]:
            turn = roll(seed, _TURN, cell) // (appeal[cell] if is_bought else 1)
            heap_push(rolls, heap, waiting, turn, cell)
            is_free[cell], waiting = True, waiting + 1
    steps, queue, group = unwalked(interior.floor), scratch(len(places)), scratch(len(cells))
    while waiting and placed < wanted:
        first = heap[0]
        heap_pop(rolls, heap, waiting)
        waiting -= 1
        if not is_free[first]:
            continue
        size = _group_size(low, high, wanted - placed, roll(seed, _SIZE, first))
        reached = spread_from(steps, stride, queue, first, _GROUP_REACH if size > 1 else 0)
        forget(steps, queue, reached)
        found = taken = 0
        for index in range(reached):
            if is_free[queue[index]]:
                group[found], found = queue[index], found + 1
        for index in range(found if found >= min(low, size) else 0):
            spot = group[index]
            if taken < size and _stand(interior, passable, solids, spot, code):
                group[taken], is_free[spot], taken = spot, False, taken + 1
        placed += taken
        for index in range(taken if spacing > 1 else 0):
            reached = spread_from(steps, stride, queue, group[index], spacing - 1)
            forget(steps, queue, reached)
            for near in range(reached):
                places[queue[near]] = is_free[queue[near]] = False
    return placed


@inner
def _group_size(low: int, high: int, left: int, rolled: int) -> int:
    """A size that leaves a number which makes whole groups too, if any size does."""
    for turn in range(high - low + 1):
        size = low + (rolled + turn) % (high - low + 1)
        if size <= left and (left - size + high - 1) // high * low <= left - size:
            return size
    return min(high, left)


@inner
def _stand(interior: Interior, passable: Mask, solids: Ints, cell: int, code: int) -> bool:
    if tiles.BLOCKS[code]:
        if not try_to_block(interior, passable, solids, cell):
            return False
        interior.walkable[cell] = False
    elif not interior.reach[cell]:
        return False
    interior.pieces.kinds[cell], interior.pieces.looks[cell] = code, 0
    return True
