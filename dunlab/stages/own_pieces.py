"""The stage that places a designer's own pieces: those with counts, then those with weights."""

from collections.abc import Iterator
from dataclasses import replace

from dunlab.core.arrays import Bytes, Ints, Mask, cells_holding, count_true, highest
from dunlab.core.errors import Shortfall, quoted, suggestion
from dunlab.core.grid import NOWHERE, solid_sides
from dunlab.core.jit import kernel
from dunlab.core.rng import Stream, derive, draw_below, open_stream
from dunlab.core.subset import python_only
from dunlab.core.walks import within_steps
from dunlab.model import tiles
from dunlab.model.areas import DECOR_THEMES, has_tag, tags_of_areas
from dunlab.model.draft import Draft
from dunlab.model.level import Level, piece_planes
from dunlab.model.own_pieces import (
    MOST_POINTS,
    PLACES,
    REWARD,
    OwnRule,
    kinds_of,
    own_rules,
    read_pieces,
    tidy_pieces,
)
from dunlab.model.settings import Aspect, Section, Settings, Text, param, text_param
from dunlab.model.stage import Stage
from dunlab.model.story import Frame, placing
from dunlab.model.tiles import facing_for, own_code
from dunlab.stages.furnish.tags import IN_ROOM
from dunlab.stages.own_placing import Placer, group_sizes, new_placer, place_more, seed_for

_BY_TREASURE = 4  # steps
_FOR_SHOPPING = 1  # the purpose of a derived seed
_BUDGET_STOPS = (*range(50), *range(50, 200, 5), *range(200, 1001, 50), 2000, 10_000, MOST_POINTS)


class OwnSettings(Settings):
    safe_distance: int  # The furniture declares it.
    pieces: str = text_param(
        "",
        "Your own pieces",
        "Your game's monsters, items and scenery, and where each goes.",
        Text("a CSV table, or a [[pieces]] table for each", tidy_pieces),
    )
    piece_budget: int = replace(
        param(
            0,
            "Budget for your pieces",
            "Points to spend on those of your own pieces that have a weight.",
            Section.FURNITURE,
            low=0,
            high=MOST_POINTS,
            needs=("pieces", True),
        ),
        stops=_BUDGET_STOPS,
    )


def _place_own_pieces(draft: Draft, settings: OwnSettings) -> None:
    rules = own_rules(settings)
    if len(rules) == 0:
        return
    _keep_rows(draft, settings)
    sides = solid_sides(draft.floor, draft.stride)
    counts: list[int] = []  # Those that are drawn count too.
    for row in range(len(rules)):
        counts.append(count_true(draft.pieces.kinds == own_code(row, rules[row].blocks)))
    if draft.start != NOWHERE:
        placer = new_placer(draft, rules, sides, settings.safe_distance, settings.piece_budget > 0)
        _place_counted(placer, rules, counts)
        if settings.piece_budget:
            _spend(placer, rules, counts, settings.piece_budget)
    left = settings.piece_budget - _cost_of(rules, counts)
    for row in range(len(rules)):
        _turn_all(draft.pieces, sides, own_code(row, rules[row].blocks), rules[row].faces)
        _warn_of_shortfall(draft, rules[row], counts[row], left)


def _place_counted(placer: Placer, rules: tuple[OwnRule, ...], counts: list[int]) -> None:
    """Place the pieces that have no weight. Every least is met before any piece takes more."""
    for insists in (False, True):
        for row in range(len(rules)):
            if not rules[row].weight:
                wanted = rules[row].least - counts[row]
                counts[row] += place_more(placer, rules[row], row, wanted, insists)
    for row in range(len(rules)):
        rule = rules[row]
        if not rule.weight and counts[row] >= rule.least and rule.most > rule.least:
            stream = open_stream(seed_for(placer, rule))
            goal = rule.least + draw_below(stream, rule.most - rule.least + 1)
            counts[row] += place_more(placer, rule, row, goal - counts[row], False)


def _spend(placer: Placer, rules: tuple[OwnRule, ...], counts: list[int], budget: int) -> None:
    """Buy every least, and then buy by weight. A kind that finds no room is bought no more."""
    draft = placer.draft
    treasure = draft.pieces.kinds == tiles.CHEST
    for row in range(len(rules)):
        if rules[row].counts_as == REWARD:
            treasure |= draft.pieces.kinds == own_code(row, rules[row].blocks)
    by_treasure = within_steps(draft.floor, draft.stride, treasure, _BY_TREASURE)
    _rate_cells(placer.appeal, draft.steps, highest(draft.steps), by_treasure, placer.tags)

    limits: list[int] = []
    for row in range(len(rules)):
        rule = rules[row]
        limits.append(rule.most if rule.weight else 0)
        if rule.weight:
            affordable = (budget - _cost_of(rules, counts)) // rule.cost
            wanted = min(rule.least - counts[row], affordable)
            counts[row] += place_more(placer, rule, row, wanted, False)
    stream, is_buying = open_stream(derive(placer.interior.seed, _FOR_SHOPPING)), True
    while is_buying:
        # Buying a little at a time keeps the first kind from taking all of a crowded floor.
        goals = _shop(stream, rules, counts, limits, budget, 1 + draft.size // 32)
        is_buying = False
        for row in range(len(rules)):
            if goals[row] > counts[row]:
                counts[row] += place_more(placer, rules[row], row, goals[row] - counts[row], False)
                limits[row], is_buying = limits[row] if counts[row] == goals[row] else 0, True


def _shop(
    stream: Stream,
    rules: tuple[OwnRule, ...],
    counts: list[int],
    limits: list[int],
    budget: int,
    most_groups: int,
) -> list[int]:
    """The counts after buying groups, each drawn by weight from the kinds that can be afforded."""
    goals, left = counts.copy(), budget - _cost_of(rules, counts)
    smallest: list[int] = []
    for rule in rules:
        smallest.append(group_sizes(rule)[0])
    for _ in range(most_groups):
        total = 0
        running: list[int] = []
        for row in range(len(rules)):
            fits = goals[row] + smallest[row] <= limits[row]
            total += rules[row].weight if fits and smallest[row] * rules[row].cost <= left else 0
            running.append(total)
        if total == 0:
            break
        ticket, won = draw_below(stream, total), 0
        while running[won] <= ticket:
            won += 1
        low, high = group_sizes(rules[won])
        high = min(high, left // rules[won].cost, limits[won] - goals[won])
        size = low + draw_below(stream, high - low + 1)
        goals[won] += size
        left -= size * rules[won].cost
    return goals


def _cost_of(rules: tuple[OwnRule, ...], counts: list[int]) -> int:
    cost = 0
    for row in range(len(rules)):
        cost += counts[row] * rules[row].cost if rules[row].weight else 0
    return cost


@kernel
def _rate_cells(appeal: Ints, steps: Ints, farthest: int, by_treasure: Mask, tags: Ints) -> None:
    """The far end has 5 times the start's appeal, a room 3 times a corridor's, and treasure 4."""
    for cell in range(len(appeal)):
        appeal[cell] = 8 + 32 * max(steps[cell], 0) // max(farthest, 1)
        appeal[cell] *= (3 if tags[cell] & IN_ROOM else 1) * (4 if by_treasure[cell] else 1)


@kernel
def _turn_all(pieces: tiles.Pieces, sides: Bytes, code: int, faces: int) -> None:
    for cell in cells_holding(pieces.kinds, code):
        pieces.facings[cell] = facing_for(faces, sides[cell])


@python_only
def _keep_rows(draft: Draft, settings: OwnSettings) -> None:
    draft.own = read_pieces(settings.pieces)


@python_only
def _warn_of_shortfall(draft: Draft, rule: OwnRule, count: int, budget_left: int) -> None:
    """A tag may be missing by chance, which alone earns a warning only if it looks misspelt."""
    tags = [] if rule.where in PLACES else [tag for each in tags_of_areas(draft) for tag in each]
    is_missing = rule.where not in PLACES and not has_tag(tags, rule.where)
    is_odd = is_missing and not has_tag(list(DECOR_THEMES), rule.where)
    hint = suggestion(rule.where, [*PLACES, *DECOR_THEMES, *tags]) if is_odd else ""
    if count >= rule.least and not (hint and rule.most):
        return
    limits = {
        f"where ({rule.where})": rule.where != "anywhere",
        "depth": (rule.min_depth, rule.max_depth) != (0, -1),
        "spacing": rule.spacing > 1,
        "group": rule.group != "1",
    }
    named = " and ".join(words for words, is_set in limits.items() if is_set)
    needs = [f"suits its {named}"] * bool(named) + ["is out of the way"] * rule.blocks
    cause = f"no other free tile {' and '.join(needs) or 'is left'}. Change it in `pieces`, or make"
    cause += " the map larger."
    if is_missing:
        cause = f"no area has the tag {quoted(rule.where)}, and no place has that name.{hint}"
    elif rule.weight and rule.cost > budget_left:
        cause = "the budget does not cover more. Raise `piece_budget`."
    share = f"{count:,} of {rule.least:,}" if count < rule.least else "none"
    draft.warn(Shortfall.PIECES, f"Placed {share} of {quoted(rule.name)}: {cause}")


def _story(level: Level, settings: OwnSettings) -> Iterator[Frame]:
    for kind in kinds_of(level.draft.own):
        if (shown := piece_planes(level)[tiles.KIND] == tiles.CODES[kind]).any():
            yield placing("Your own pieces", f"{kind.piece.label}: {shown.sum():,} placed.", shown)


OWN_PIECES = Stage(Aspect.FURNITURE, _place_own_pieces, OwnSettings, _story)
