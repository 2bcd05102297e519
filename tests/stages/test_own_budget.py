"""A designer's pieces by tag, in groups, and bought from a budget."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dunlab
from dunlab.measure import tile_facts
from dunlab.measure.pacing import pacing
from tests.support import checker
from tests.support.levels import recipes
from tests.support.own_pieces import BESTIARY, spots_of

RAT = BESTIARY[0]
COSTS = {row["name"]: row["cost"] for row in BESTIARY}
LIBRARY = "[Library] required\n#######\n#.....#\n#.....#\n#.....#\n###.###"


def stocked(pieces, budget=0, seed=0, **settings):
    return dunlab.generate("rooms", seed=seed, pieces=pieces, piece_budget=budget, **settings)


def cost_of(level):
    return sum(COSTS.get(entity.kind, 0) for entity in level.entities)


def areas_of(level, name):
    return [level.areas[level.area_map[y, x]] for x, y in spots_of(level, name)]


@given(recipes(), st.sampled_from([0, 1, 7, 40, 100_000]))
def test_the_budget_is_spent_to_the_last_point_or_the_last_tile(recipe, budget):
    level = dunlab.generate(recipe, pieces=BESTIARY, piece_budget=budget)
    assert level.stats["budget_spent"] == cost_of(level) <= budget
    steps, safe = tile_facts.distance_from_start(level), recipe.values["safe_distance"]
    assert all(steps[y, x] > safe for name in COSTS for x, y in spots_of(level, name))
    if cost_of(level) < budget:
        more = dunlab.generate(recipe, pieces=BESTIARY, piece_budget=100_000)
        assert len(spots_of(level, "rat")) == 10_000 or bare_tiles(level) == bare_tiles(more)


def bare_tiles(level):
    return level.floor.sum() - len(level.entities)


def test_kinds_are_bought_by_weight_and_lie_deep_and_by_treasure_and_never_at_the_start():
    pieces = [RAT, {"name": "bat", "weight": 2}, {"name": "ogre", "weight": 2, "min_depth": 4}]
    counts, tiles, held = Counter(), Counter(), Counter()
    for seed in range(60):
        level = stocked(pieces, 30, seed, danger=0)
        deepest = max(area.depth for area in level.areas)
        found = [area for row in pieces for area in areas_of(level, row["name"])]
        counts.update(entity.kind for entity in level.entities)
        assert all(area.depth >= 4 for area in areas_of(level, "ogre"))
        assert all(area.role != "start" for area in found)
        for area in (each for each in level.areas if each.kind == "room" and each.depth):
            group = area.depth > deepest / 2, area in areas_of(level, "chest")
            tiles[group] += area.size
            held[group] += found.count(area)
    assert [counts[row["name"]] / 1800 for row in pieces] == pytest.approx(
        [0.6, 0.2, 0.2], abs=0.04
    )
    density = {group: held[group] / tiles[group] for group in tiles}
    assert density[True, False] > 1.3 * density[False, False]
    assert density[True, True] > 1.3 * density[True, False]


def test_a_least_and_a_most_hold_within_the_budget():
    ogres = {"name": "ogre", "weight": 1, "cost": 8, "least": 3}
    level = stocked([RAT | {"most": 2}, ogres], 40)
    assert (level.stats["rat_count"], level.stats["ogre_count"], level.warnings) == (2, 4, ())
    level = stocked([ogres], 20)
    assert level.stats["budget_spent"] == 16
    assert "2 of 3 of 'ogre': the budget does not cover more" in level.warnings[0]


def test_a_drawn_piece_is_paid_for_first():
    level = stocked([RAT], 5, drawing="?\n?\n??.R.R.")
    assert level.stats["rat_count"] == level.stats["budget_spent"] == 5


def test_the_budget_ramps_down_the_floors_and_a_kind_keeps_to_its_own():
    pieces = [RAT, {"name": "ogre", "weight": 3, "cost": 8, "floors": "4..last"}]
    levels = dunlab.floors("rooms", 5, pieces=pieces, piece_budget=10, to={"piece_budget": 50})
    assert [cost_of(level) for level in levels] == [10, 20, 30, 40, 50]
    assert [bool(spots_of(level, "ogre")) for level in levels] == [False] * 3 + [True] * 2
    assert dunlab.from_link(levels[1].link) == levels[1]
    assert set(dunlab.survey(levels[0].recipe, range(3))["budget_spent"]) == {10}


def test_one_rule_holds_each_floor_to_its_own_budget():
    pieces, ramp = [{"name": "ogre", "weight": 1, "cost": 8}], {"piece_budget": 30}
    recipe = dunlab.Recipe.of("rooms", pieces=pieces, piece_budget=10)
    table = dunlab.survey(recipe, [1], rules="solvable and budget left <= 4", floors=3, to=ramp)
    assert table["budget_left"].tolist() == [2, 4, 6] and all(table["solution_length"])
    assert table["passed"].tolist() == [True, True, False]


@pytest.mark.parametrize(("group", "sizes"), [(3, {3}), ("2-4", {2, 3, 4})])
@pytest.mark.parametrize("counts", [{"least": 12}, {"weight": 1}])
def test_groups_stand_together_and_apart_from_each_other(group, sizes, counts):
    seen = set()
    for seed in range(10):
        level = stocked([{"name": "wolf", "group": group, "spacing": 10, **counts}], 12, seed)
        floor, wolves = checker.cells(level.floor), set(spots_of(level, "wolf"))
        seen |= {len(wolves & checker.flood(floor, [wolf], 9).keys()) for wolf in wolves}
        assert len(wolves) >= 11
    assert seen == sizes


def test_no_piece_stands_in_a_lake():
    level = stocked([RAT, {"name": "urn", "least": 30, "blocks": True}], 5000, water=0.3)
    ys, xs = np.transpose(spots_of(level, "rat") + spots_of(level, "urn"))[::-1]
    assert dunlab.Surface.WATER in level.surface
    assert dunlab.Surface.WATER not in level.surface[ys, xs]


@pytest.mark.parametrize("where", ["Library", "library"])
def test_a_piece_goes_to_the_room_with_its_tag(where):
    for seed in range(10):
        level = stocked([{"name": "tome", "where": where, "least": 2}], seed=seed, vaults=LIBRARY)
        assert [area.tags for area in areas_of(level, "tome")] == [("Library",)] * 2


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ({"where": "Attic"}, "0 of 1 of 'tome': no area has the tag 'Attic'"),
        ({"where": "Libary", "weight": 1}, "Did you mean Library"),
        ({"where": "coridor", "most": 3}, "Did you mean corridor"),
        ({"where": "Attic", "most": 3}, ""),
    ],
)
def test_a_tag_that_is_missing_is_named_if_it_is_needed_or_misspelt(row, warning):
    warnings = stocked([{"name": "tome", **row}], 9, vaults=LIBRARY).warnings
    assert warning in "".join(warnings) and len(warnings) == bool(warning)


@pytest.mark.parametrize(
    ("row", "counted"),
    [
        ({"weight": 1}, (True, False)),
        ({"least": 40, "sprite": "monster"}, (True, False)),
        ({"weight": 1, "sprite": "chest"}, (False, True)),
        ({"weight": 1, "counts_as": "reward"}, (False, True)),
        ({"least": 40}, (False, False)),
    ],
)
def test_the_chart_counts_a_designers_monsters_and_treasure(row, counted):
    found = pacing(stocked([{"name": "thing", **row}], 40, furnish=False))
    assert (found.danger.any(), found.reward.any()) == counted
