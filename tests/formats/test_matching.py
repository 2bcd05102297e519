"""Make maps like this one."""

from pathlib import Path

import numpy as np
import pytest

import dunlab
from dunlab.analysis.rules import rules_like
from dunlab.formats.importing.matching import first_guess, likely_generator, stats_to_match
from dunlab.recipes.assemble import assemble
from dunlab.recipes.presets import PRESETS
from tests.support.levels import floor_rows

HALLS = dunlab.load(Path(__file__).parents[1] / "data" / "halls.txt")


def imported(source, **settings):
    return assemble(dunlab.generate(source, **settings).tiles)


def test_a_map_of_rooms_ends_with_rooms_and_most_seeds_pass():
    recipe = first_guess(HALLS, dunlab.Recipe.of(likely_generator(HALLS)))
    rules = rules_like(stats_to_match(HALLS, recipe.generator))
    assert recipe.generator == "rooms"
    assert {"room_count between 2 and 6", "room_loops between 1 and 5"} <= set(rules)
    assert dunlab.tune(recipe, rules, budget=4000, workers=1).pass_rate >= 0.8


def test_the_generator_of_an_unseen_map_is_nearly_always_told():
    told = [
        likely_generator(imported(preset.recipe, seed=seed)) == preset.recipe.generator
        for preset in PRESETS.values()
        if preset.recipe.generator != "example"
        for seed in range(100, 103)
    ]
    assert sum(told) >= 0.9 * len(told)


def test_rooms_are_read_off_the_map_and_the_theme_is_left_alone():
    mine = dunlab.Recipe.of("rooms", seed=5, theme="island", locks=3, rooms=30, shapes="round")
    guess = first_guess(HALLS, mine)
    names = ("width", "height", "rooms", "room_min", "room_max", "shapes", "theme", "locks")
    assert [guess.values[name] for name in names] == [16, 16, 4, 4, 6, "rectangle", "island", 0]


def test_the_map_itself_becomes_the_example():
    guess = first_guess(HALLS, dunlab.Recipe.of("example"))
    assert guess.values["example"].split() == floor_rows(HALLS.floor)


def test_a_map_with_a_recipe_starts_from_it():
    level = dunlab.generate("maze", braid=0.37, width=21, height=15)
    assert first_guess(level, dunlab.Recipe.of(likely_generator(level))) == level.recipe


@pytest.mark.parametrize("generator", ["cave", "walker", "arena", "rooms", "maze", "example"])
@pytest.mark.parametrize("tiles", [[[1]], [[0]], [[1] * 300] * 50])
def test_any_map_gives_any_generator_a_start(generator, tiles):
    level = assemble(np.array(tiles, np.uint8))
    guess = first_guess(level, dunlab.Recipe.of(generator))
    assert (guess.generator, guess.values["width"]) == (generator, max(level.width, 3))


def test_a_first_guess_keeps_what_the_designer_has_drawn():
    mine = dunlab.Recipe.of("rooms", drawing="???\n?.?", vaults="#.#\n...\n#.#", vault_count=2)
    guess = first_guess(HALLS, mine).values
    assert all(guess[name] == mine.values[name] for name in ("drawing", "vaults", "vault_count"))
