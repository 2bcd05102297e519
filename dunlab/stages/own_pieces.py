"""The stage that places a designer's own pieces, on the floor that ours have left free.

They come last, and every tile has a roll of its own for each name. So a new piece, or more of one,
moves only those whose place it takes.
"""

from collections.abc import Iterator
from typing import NamedTuple

from dunlab.areas.graph import MAIN_PATH, SIDE_BRANCH, START_AREA, Graph, link
from dunlab.core import grid
from dunlab.core.arrays import (
    NO_LIMIT,
    Bytes,
    Ints,
    Mask,
    cells_holding,
    cells_where,
    counting,
    highest,
    new_ints,
    new_longs,
    new_mask,
    scratch,
)
from dunlab.core.connectivity import solid_sets
from dunlab.core.errors import Shortfall, quoted
from dunlab.core.grid import NOWHERE, beside, solid_sides
from dunlab.core.heap import heap_pop, heap_push
from dunlab.core.jit import kernel
from dunlab.core.rng import FOR_FURNITURE, Seed64, derive, draw_below, open_stream, roll
from dunlab.core.seeds import word_number
from dunlab.core.subset import python_only
from dunlab.core.walks import distances, steps_from_any, within_steps
from dunlab.model import tiles
from dunlab.model.areas import division_of_draft
from dunlab.model.draft import Draft
from dunlab.model.level import Level, piece_planes
from dunlab.model.own_pieces import OwnRule, kinds_of, own_rules, read_pieces, tidy_pieces
from dunlab.model.settings import Aspect, Settings, Text, text_param
from dunlab.model.stage import Stage
from dunlab.model.story import Frame, placing
from dunlab.model.tiles import facing_for, locked_doors, own_code
from dunlab.stages.furnish import tags as tag
from dunlab.stages.furnish.areas import rate_areas
from dunlab.stages.furnish.drawn_pieces import solution_walks
from dunlab.stages.furnish.interior import Interior, try_to_block
from dunlab.stages.furnish.placing import mark_near
from dunlab.stages.furnish.tagging import TaggedFloor, add_tag, tag_floor

_TURN = 1  # the topic of a cell's roll
_BEFORE_CHEST = 2  # So many steps stay open before a chest, so that its guard stays near it.


class OwnSettings(Settings):
    safe_distance: int  # The furniture declares it.
    pieces: str = text_param(
        "",
        "Your own pieces",
        "Your game's monsters, items and scenery, and where each goes.",
        Text("a [[pieces]] table for each", tidy_pieces),
    )


class _Placer(NamedTuple):
    draft: Draft
    interior: Interior
    tagged: TaggedFloor
    graph: Graph
    is_room: Mask


class _Attempt(NamedTuple):
    """One try at placing more of a kind, on cells with all of some tags and none of others."""

    code: int
    needs: int
    avoids: int
    spacing: int
    wanted: int
    seed: Seed64


def _place_own_pieces(draft: Draft, settings: OwnSettings) -> None:
    rules = own_rules(settings)
    if len(rules) == 0:
        return
    _keep_rows(draft, settings)
    counts, sides = new_ints(len(rules)), solid_sides(draft.floor, draft.stride)
    if draft.start != NOWHERE:
        placer = _new_placer(draft, sides, settings.safe_distance)
        if _any_blocks(rules):
            add_tag(placer.tagged.tags, _kept_open(draft, sides), tag.ON_WAY)
        # Every least is met before any piece takes more.
        for insists in (False, True):
            for row in range(len(rules)):
                counts[row] = _top_up(placer, rules[row], row, rules[row].least, insists)
        for row in range(len(rules)):
            rule = rules[row]
            if counts[row] >= rule.least and rule.most > rule.least:
                stream = open_stream(_seed_for(placer, rule))
                goal = rule.least + draw_below(stream, rule.most - rule.least + 1)
                _top_up(placer, rule, row, goal, False)
    for row in range(len(rules)):
        _turn_all(draft.pieces, sides, own_code(row, rules[row].blocks), rules[row].faces)
        _warn_of_shortfall(draft, rules[row], int(counts[row]))


def _new_placer(draft: Draft, sides: Bytes, safe_distance: int) -> _Placer:
    goal, seed = draft.exit if len(draft.route) else NOWHERE, derive(draft.seed, FOR_FURNITURE)
    interior = Interior(
        draft.floor,
        draft.walkable,
        sides,
        draft.steps,
        draft.pieces,
        draft.route,
        draft.stride,
        draft.start,
        goal,
        seed,
    )
    division = division_of_draft(draft)
    graph = link(division, draft.stride, draft.start, goal, draft.route)
    unsafe = rate_areas(division, graph, 0, seed).unsafe
    tagged = tag_floor(interior, division, graph, unsafe, safe_distance)
    return _Placer(draft, interior, tagged, graph, division.is_room)


def _any_blocks(rules: tuple[OwnRule, ...]) -> bool:
    blocks = False
    for rule in rules:
        blocks |= rule.blocks
    return blocks


def _kept_open(draft: Draft, sides: Bytes) -> Mask:
    """Where nothing may block: on the solution, and before doors and chests."""
    kinds, stride = draft.pieces.kinds, draft.stride
    is_secret = kinds == tiles.SECRET_DOOR
    by_chests = within_steps(draft.walkable, stride, kinds == tiles.CHEST, _BEFORE_CHEST)
    for cell in cells_where(by_chests):
        by_chests[cell] = grid.CLASS_OF_SIDES[sides[cell]] != grid.ALCOVE
    plain = draft.walkable & ~is_secret & (kinds != tiles.TRAP)
    walks = solution_walks(draft, plain, (kinds == tiles.KEY) & (draft.pieces.locks > 0))
    return beside((kinds == tiles.DOOR) | is_secret, stride) | by_chests | walks


def _seed_for(placer: _Placer, rule: OwnRule) -> Seed64:
    return derive(placer.interior.seed, word_number(rule.name))


def _top_up(placer: _Placer, rule: OwnRule, row: int, goal: int, insists: bool) -> int:
    """Place more until the level has `goal`, with those that are drawn, and return how many it has.

    A piece that `insists` may stand near the start, or take an alcove from our decor.
    """
    draft, code, kinds = placer.draft, own_code(row, rule.blocks), placer.draft.pieces.kinds
    standing = cells_holding(kinds, code)
    if len(standing) >= goal:
        return len(standing)
    tags = placer.tagged.tags.copy()
    if rule.spacing > 1 and len(standing):
        apart = steps_from_any(draft.floor, draft.stride, standing, NO_LIMIT)
        add_tag(tags, apart < rule.spacing, tag.CROWDED)
    places = _cells_in(placer.tagged, _areas_for(placer, rule), draft.steps, draft.drawn.floor)

    # Furnishing by tile fills every alcove. Its decor makes way, which opens no way round.
    before = kinds.copy()
    lifted = new_ints(0)
    if insists or rule.where == "dead end":
        lifted = _lift_decor(places, tags, kinds, draft.walkable)
    places &= distances(draft.walkable, draft.stride, draft.start) > 0
    count = len(standing) + _fill(placer, rule, code, places, tags, goal - len(standing), insists)
    for cell in lifted:
        if kinds[cell] == 0:
            kinds[cell], draft.walkable[cell] = before[cell], False
    return count


def _areas_for(placer: _Placer, rule: OwnRule) -> Mask:
    """Whether each area suits a piece's depth and place."""
    depth, role = placer.graph.depth, placer.graph.role
    beyond = highest(depth) + 1
    low = rule.min_depth if rule.min_depth >= 0 else beyond + rule.min_depth
    high = rule.max_depth if rule.max_depth >= 0 else beyond + rule.max_depth
    suits = (depth >= low) & (depth <= high)
    if rule.where == "room":
        suits &= placer.is_room
    elif rule.where == "corridor":
        suits &= ~placer.is_room
    elif rule.where == "exit":
        # The exit's area has another role if it is the start's too.
        suits &= counting(len(role)) == int(placer.tagged.area_of[placer.draft.exit])
    elif rule.where == "start":
        suits &= role == START_AREA
    elif rule.where == "main path":
        suits &= role == MAIN_PATH
    elif rule.where == "side branch":
        suits &= role == SIDE_BRANCH
    return suits


@kernel
def _cells_in(tagged: TaggedFloor, areas: Mask, steps: Ints, is_drawn: Mask) -> Mask:
    """The cells of those areas that the start leads to, and that are not drawn."""
    places, cells = new_mask(len(steps)), tagged.cells
    for area in cells_where(areas):
        for index in range(tagged.first_cell[area], tagged.first_cell[area + 1]):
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
    placer: _Placer, rule: OwnRule, code: int, places: Mask, tags: Ints, wanted: int, insists: bool
) -> int:
    """Keep away from the start and from ways in, for as long as there is a choice."""
    draft, safe = placer.draft, 0 if rule.where == "start" else tag.SAFE
    avoided = tag.CROWDED if rule.spacing > 1 else 0
    passable, solids = draft.walkable, new_ints(0)
    if rule.blocks:
        avoided |= tag.ON_WAY
        # With locked doors as walls, whatever a key opens stays in one piece.
        passable = draft.walkable & ~locked_doors(draft.pieces.kinds, draft.pieces.locks)
        solids = solid_sets(passable, draft.stride)
    choices = [safe | tag.ENTRANCE, safe, 0] if insists else [safe | tag.ENTRANCE, safe]
    cells, seed, left = cells_where(places), _seed_for(placer, rule), wanted
    for avoids in choices:
        for needs in _tags_for(rule.where):
            if left:
                attempt = _Attempt(code, needs, avoids | avoided, rule.spacing, left, seed)
                left -= _try_cells(
                    placer.interior, placer.tagged, tags, passable, solids, cells, attempt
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
    tagged: TaggedFloor,
    tags: Ints,
    passable: Mask,
    solids: Ints,
    cells: Ints,
    attempt: _Attempt,
) -> int:
    """Go through the cells that suit, from the lowest roll up, and return how many were taken."""
    code, needs, avoids, spacing, wanted, seed = attempt
    kinds, stride = interior.pieces.kinds, interior.stride
    rolls, heap, waiting, placed = new_longs(len(cells)), scratch(len(cells)), 0, 0
    for cell in cells:
        if (tags[cell] & (needs | avoids) == needs) & (kinds[cell] == 0):
            heap_push(rolls, heap, waiting, roll(seed, _TURN, cell), cell)
            waiting += 1
    while waiting and placed < wanted:
        spot = heap[0]
        heap_pop(rolls, heap, waiting)
        waiting -= 1
        if tags[spot] & avoids:
            continue
        if tiles.BLOCKS[code]:
            if not try_to_block(interior.floor, passable, solids, stride, spot):
                continue
            interior.walkable[spot] = False
        kinds[spot], interior.pieces.looks[spot] = code, 0
        placed += 1
        if spacing > 1:
            mark_near(tags, tagged.steps, tagged.queue, stride, spot, spacing - 1, tag.CROWDED)
    return placed


@kernel
def _turn_all(pieces: tiles.Pieces, sides: Bytes, code: int, faces: int) -> None:
    for cell in cells_holding(pieces.kinds, code):
        pieces.facings[cell] = facing_for(faces, sides[cell])


@python_only
def _keep_rows(draft: Draft, settings: OwnSettings) -> None:
    draft.own = read_pieces(settings.pieces)


@python_only
def _warn_of_shortfall(draft: Draft, rule: OwnRule, count: int) -> None:
    if count >= rule.least:
        return
    limits = {
        f"where ({rule.where})": rule.where != "anywhere",
        "depth": (rule.min_depth, rule.max_depth) != (0, -1),
        "spacing": rule.spacing > 1,
    }
    named = " and ".join(words for words, is_set in limits.items() if is_set)
    needs = [f"suits its {named}"] * bool(named) + ["is out of the way"] * rule.blocks
    draft.warn(
        Shortfall.PIECES,
        f"Placed {count:,} of {rule.least:,} of {quoted(rule.name)}: no other free tile "
        f"{' and '.join(needs) or 'is left'}. Change it in `pieces`, or make the map larger.",
    )


def _story(level: Level, settings: OwnSettings) -> Iterator[Frame]:
    for kind in kinds_of(level.draft.own):
        if (shown := piece_planes(level)[tiles.KIND] == tiles.CODES[kind]).any():
            yield placing("Your own pieces", f"{kind.piece.label}: {shown.sum():,} placed.", shown)


OWN_PIECES = Stage(Aspect.FURNITURE, _place_own_pieces, OwnSettings, _story)
