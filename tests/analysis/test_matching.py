"""Make maps like this one."""

from pathlib import Path

import numpy as np
import pytest

import dunlab
from dunlab.analysis.matching import first_guess, matches
from dunlab.generators import GENERATORS
from dunlab.recipes.assemble import assemble
from tests.support.levels import floor_rows

HALLS = dunlab.load(Path(__file__).parents[1] / "data" / "halls.txt")


def offered(level, **options):
    return [each for each in matches(level, GENERATORS.values(), **options) if each.fits]


def assert_holds(match):
    table = dunlab.survey(match.recipe, range(500, 700), rules=match.rules, workers=1)
    assert table.passed.mean() >= 0.45
    assert dunlab.survey(match.recipe, [match.recipe.seed], rules=match.rules).passed.all()


def test_a_map_of_rooms_is_matched_by_rooms_first_and_every_offer_holds_on_other_seeds():
    found = offered(HALLS, most_tiles=200_000)
    assert found[0].recipe.generator == "rooms"
    assert {"room_count between 2 and 6", "room_loops between 1 and 5"} <= set(found[0].rules)
    for each in found:
        assert_holds(each)


@pytest.mark.parametrize(("file", "generator"), [("arena.map", "cave"), ("den101d.map", "rooms")])
def test_other_peoples_maps_find_a_fit(samples, file, generator):
    [found] = matches(dunlab.load(samples / "movingai" / file), [GENERATORS[generator]])
    assert found.fits
    assert_holds(found)


def test_a_map_that_no_generator_can_make_gets_no_offer():
    stripes = np.zeros((21, 21), np.uint8)
    stripes[1:-1:2, 1:-1] = 1
    assert offered(assemble(stripes), most_tiles=150_000) == []


def test_the_search_keeps_to_its_tiles_and_outlasts_a_plug_in_that_fails(registries):
    carved = []

    @dunlab.generator("yard")
    class Yard(dunlab.Settings):
        side: int = dunlab.param(3, "Side", "Of the yard.", low=2, high=12)

        def carve(self, width, height, rng):
            carved.append(width * height)
            return np.ones((height, width), bool)

    @dunlab.generator("broken")
    class Broken(dunlab.Settings):
        def carve(self, width, height, rng):
            raise ValueError("no floor today")

    [found] = matches(HALLS, [GENERATORS["broken"], GENERATORS["yard"]], most_tiles=100_000)
    assert found.recipe.generator == "yard" and 50_000 < sum(carved) <= 102_000


def test_rooms_are_read_off_the_map():
    guess = first_guess(HALLS, GENERATORS["rooms"])
    names = ("width", "height", "rooms", "room_min", "room_max", "shapes", "locks", "vaults")
    assert [guess.values[name] for name in names] == [16, 16, 4, 4, 6, "rectangle", 0, ""]


def test_the_map_itself_becomes_the_example():
    guess = first_guess(HALLS, GENERATORS["example"])
    assert guess.values["example"].split() == floor_rows(HALLS.floor)


def test_a_map_with_a_recipe_starts_from_it():
    level = dunlab.generate("maze", braid=0.37, width=21, height=15)
    assert first_guess(level, GENERATORS["maze"]) == level.recipe


@pytest.mark.parametrize("tiles", [[[1]], [[0]], [[1] * 300] * 50])
def test_any_map_gives_every_generator_a_start(tiles):
    level = assemble(np.array(tiles, np.uint8))
    found = matches(level, GENERATORS.values(), most_tiles=1)
    assert {each.recipe.generator for each in found} == set(GENERATORS) - {"plan"}
    assert {each.recipe.values["width"] for each in found} == {max(level.width, 3)}


def test_a_plan_is_offered_for_its_own_level():
    level = dunlab.generate("plan")
    [found] = matches(level, [GENERATORS["plan"]], most_tiles=1)
    assert found.recipe.generator == "plan"


@pytest.mark.parametrize("name", ["Drowned city", "Caverns"])
def test_a_guess_takes_no_surfaces_from_a_preset(name):
    level = dunlab.generate(dunlab.preset(name))
    guess = first_guess(assemble(level.tiles), level.recipe.record)
    assert level.surface.any() and not dunlab.generate(guess).surface.any()
