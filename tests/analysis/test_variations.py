from itertools import combinations

import numpy as np
import pytest

import dunlab
from dunlab.model.settings import Section
from dunlab.recipes.presets import PRESETS
from tests.support import checker

CAVERNS, DUNGEON = dunlab.preset("Caverns"), dunlab.preset("Dungeon")
FIRST_OF_EACH = {each.recipe.generator: name for name, each in reversed(list(PRESETS.items()))}


def changed(recipe, origin):
    return [name for name, value in recipe.values.items() if value != origin.values[name]]


@pytest.mark.parametrize("name", FIRST_OF_EACH.values())
@pytest.mark.parametrize("reach", [0, 1])
def test_they_are_playable_free_of_warnings_and_unlike_each_other(name, reach):
    origin = dunlab.preset(name)
    found = dunlab.variations(origin, 9, reach=reach)
    levels = [dunlab.generate(recipe) for recipe in found]
    assert len(levels) == 9
    for level in levels:
        assert not level.warnings and level.stats["solution_length"] >= 10
        assert checker.spots(level, "exit") and level.stats["regions"] == 1
    for one, other in combinations([dunlab.generate(origin), *levels], 2):
        scarcer = min(one.floor.sum(), (~one.floor).sum())
        assert (one.floor != other.floor).sum() >= 0.1 * scarcer


def test_the_same_call_gives_the_same_recipes():
    assert dunlab.variations(DUNGEON) == dunlab.variations(DUNGEON)
    assert dunlab.variations(DUNGEON) != dunlab.variations(DUNGEON, reach=0.9)


@pytest.mark.parametrize("origin", [CAVERNS, DUNGEON])
def test_only_the_shape_changes_and_every_change_shows(origin):
    for recipe in dunlab.variations(origin):
        assert recipe.seed == origin.seed and changed(recipe, origin)
        for name in changed(recipe, origin):
            assert recipe.params[name].section in (Section.MAIN, Section.SHAPE)
            without = dunlab.generate(recipe, **{name: origin.values[name]})
            assert without.warnings or (without.floor != dunlab.generate(recipe).floor).any()


@pytest.mark.parametrize("origin", [CAVERNS, DUNGEON])
def test_wild_goes_farther_than_close(origin):
    def spread(reach):
        found = dunlab.variations(origin, reach=reach)
        return np.ptp([dunlab.generate(each).stats["open_percent"] for each in found])

    assert spread(1) > 1.5 * spread(0)


def test_they_meet_rules_that_the_original_breaks():
    assert dunlab.generate(DUNGEON).stats["room_count"] == 13
    found = dunlab.variations(DUNGEON, rules=["room_count >= 15", "route_length >= 70"])
    assert len(found) == 8
    for stats in (dunlab.generate(each).stats for each in found):
        assert stats["room_count"] >= 15 and stats["route_length"] >= 70


def test_rules_that_nothing_meets_give_none():
    assert dunlab.variations(CAVERNS, rules="route_length > 5000") == []


def test_settings_with_no_floor_lead_back_to_playable_ones():
    found = dunlab.variations(CAVERNS, 4, density=0.2)
    assert len(found) == 4 and all(dunlab.generate(each).stats["route_length"] for each in found)


def test_a_generator_with_no_settings_varies_by_seed(registries):
    @dunlab.generator("blots")
    class Blots(dunlab.Settings):
        def carve(self, width, height, rng):
            return rng.noise(width, height) < 0.7

    assert len({each.seed for each in dunlab.variations("blots", 4)}) == 4


@pytest.mark.parametrize(
    ("given", "words"),
    [({"count": 0}, "count must be"), ({"reach": 2}, "reach must be"), ({"reach": "x"}, "reach")],
)
def test_bad_arguments_are_named(given, words):
    with pytest.raises(dunlab.DunlabError, match=words):
        dunlab.variations(CAVERNS, **given)
