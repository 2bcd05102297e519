from itertools import combinations
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dunlab
from dunlab.generators import GENERATORS
from dunlab.model.own_pieces import read_pieces
from dunlab.replay.recording import record
from tests.support import checker
from tests.support.levels import recipes, shown
from tests.support.own_pieces import GOBLIN, PILLAR, TABLES, spots_of


def is_in_place(level, floor, own, cell):
    area, tile = level.areas[level.area_map[cell[::-1]]], checker.place_of(floor, cell)
    deepest = max(each.depth for each in level.areas)
    is_deep_enough = area.depth >= (deepest if own.min_depth == -1 else own.min_depth)
    places = {"anywhere", area.kind, area.role.replace("_", " ")}
    places.add({"wall side": "wall", "corner": "corner", "alcove": "dead end"}.get(tile))
    if any(level.area_map[y, x] == area.id for x, y in spots_of(level, "exit")):
        places.add("exit")
    return is_deep_enough and own.where in places


def check(level):
    """Our own guarantees, and then each row's."""
    table, floor = read_pieces(level.recipe.values["pieces"]), checker.cells(level.floor)
    blocking = checker.BLOCKING | {own.name for own in table if own.blocks}
    with patch.object(checker, "BLOCKING", blocking):
        faults = checker.faults(level)
    bare = dunlab.generate(level.recipe, pieces=[])
    known = checker.faults(bare)  # It does not know every generator's warnings.
    assert [f for f in faults if "was not asked for" not in f and f not in known] == [], shown(
        level
    )
    for name in ("route_length", "solution_length"):
        assert level.stats[name] == bare.stats[name], shown(level)
    for own in table:
        spots = spots_of(level, own.name)
        assert len(spots) <= own.most
        assert (len(spots) < own.least) == any(repr(own.name) in each for each in level.warnings)
        assert all(is_in_place(level, floor, own, cell) for cell in spots), shown(level)
        for cell in spots if own.spacing else ():
            assert checker.flood(floor, [cell], own.spacing - 1).keys() & set(spots) == {cell}


@given(recipes(), TABLES)
def test_any_table_keeps_every_guarantee(recipe, rows):
    check(dunlab.generate(recipe, pieces=rows))


@pytest.mark.parametrize("furnishing", ["tiles", "areas"])
@pytest.mark.parametrize("generator", list(GENERATORS))
def test_a_level_packed_with_blockers_and_locks_can_be_finished(generator, furnishing):
    rows = [
        {"name": "urn", "where": "dead end", "least": 3, "blocks": True},
        {"name": "rock", "least": 5000, "blocks": True},
    ]
    for seed in range(3):
        size = {"width": 36, "height": 26, "locks": 3}
        level = dunlab.generate(generator, seed=seed, furnishing=furnishing, pieces=rows, **size)
        assert len(spots_of(level, "rock")) > 5
        check(level)


def test_the_seed_picks_every_count_in_the_range_and_they_keep_off_the_start():
    levels = [dunlab.generate("rooms", seed=seed, pieces=[GOBLIN]) for seed in range(40)]
    assert {level.stats["goblin_count"] for level in levels} == {3, 4, 5, 6}
    for level in levels:
        roles = {level.areas[level.area_map[y, x]].role for x, y in spots_of(level, "goblin")}
        assert "start" not in roles


def test_adding_a_piece_leaves_the_rest_as_it_was():
    levels = [dunlab.generate("rooms", pieces=rows) for rows in ([], [GOBLIN], [PILLAR, GOBLIN])]
    for fewer, more in combinations(levels, 2):
        assert set(fewer.entities) < set(more.entities)


def test_with_ours_off_a_level_holds_only_the_games_things():
    level = dunlab.generate("cave", furnish=False, pieces=[GOBLIN, PILLAR])
    assert {e.kind for e in level.entities} == {"start", "exit", "goblin", "stone pillar"}
    assert (level.floor == dunlab.generate("cave").floor).all()


def test_our_decor_makes_way_in_dead_ends():
    level = dunlab.generate("maze", furnishing="tiles", pieces=[GOBLIN | {"where": "dead end"}])
    floor = checker.cells(level.floor)
    assert {checker.place_of(floor, cell) for cell in spots_of(level, "goblin")} == {"alcove"}


@given(st.integers(0, 99))
def test_a_drawn_letter_is_the_piece_and_counts_toward_its_number(seed):
    rows = [GOBLIN | {"most": 3}, PILLAR | {"least": 0}]
    level = dunlab.generate("rooms", seed=seed, pieces=rows, drawing="?\n?\n??.G.S.", vaults=".G.")
    assert level.warnings == ()
    assert (3, 2) in spots_of(level, "goblin")
    assert (level.stats["goblin_count"], spots_of(level, "stone pillar")) == (3, [(5, 2)])


def test_the_replay_has_a_step_for_each_kind():
    steps = record(dunlab.generate("rooms", pieces=[GOBLIN | {"most": 3}, PILLAR])).steps
    captions = [step.caption for step in steps if step.chapter == "Your own pieces"]
    assert captions == ["Goblin: 3 placed.", "Stone pillar: 4 placed."]
