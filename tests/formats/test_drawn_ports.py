"""Ports honour a drawing and vaults as Python does, in the real engines."""

import os
from collections import Counter
from functools import cache

import pytest

import dunlab
from dunlab import Recipe
from dunlab.core.grid import unframed
from dunlab.generators import GENERATORS
from dunlab.model.vault_library import ours
from tests.support.drawn import at
from tests.support.drawn_recipes import drawn_recipe
from tests.support.ports import (
    ENGINES,
    ENGINES_FOR_MANY,
    assert_same_levels,
    describe,
    run_cases,
    source_of,
)

COUNT = int(os.environ.get("DUNLAB_DRAWN_RECIPES", "24"))
BY_ROLE = {"furnishing": "areas"}
EDGES = [
    # Nothing is drawn after all.
    Recipe.of("rooms", width=20, height=14, drawing="?"),
    Recipe.of("cave", vaults="###\n#.#\n###"),
    # There is no tile for the start, no way to the exit, or no room for a vault.
    Recipe.of("walker", width=3, height=3, drawing="###\n#A#\n###"),
    Recipe.of("maze", width=15, height=11, drawing="###\n#>#\n###", pieces=[{"name": "bat"}]),
    Recipe.of("arena", vaults=ours("Shrine", "Nest"), vault_count=2),
    # A doorway on the first row, beside a piece that blocks.
    Recipe.of("arena", density=0, door_rate=1, drawing=at(4, 0, ".$ ##"), **BY_ROLE),
    # A key with no door, a door with no key, and a lock with two doors.
    Recipe.of("rooms", width=36, height=24, locks=2, drawing=at(5, 5, "c")),
    Recipe.of("cave", connect="reject", drawing=at(5, 5, "##B## #.>.# ##B##")),
    # The most rows that the text can have.
    Recipe.of("cave", vaults="\n\n".join(["\n".join("." * 64)] * 64), drawing="\n".join("#" * 512)),
]


@cache
def recipes():
    return EDGES + [drawn_recipe(seed) for seed in range(COUNT)]


def test_the_recipes_reach_vaults_hidden_keys_and_drawn_pieces_of_ones_own():
    seen = Counter()
    for level in map(dunlab.generate, recipes()):
        if not (drawn := level.draft.drawn).is_empty:
            kinds, floor = (
                unframed(each, level.draft.stride) for each in (drawn.kinds, drawn.floor)
            )
            on_drawn = {each.kind for each in level.entities if kinds[each.y, each.x]}
            keys = [each for each in level.entities if each.kind == "key"]
            seen.update({"start", "exit", "thing 0", "door"} & on_drawn)
            seen["vaults"] += len(drawn.vaults) > 1
            seen["hidden keys"] += drawn.locks.any() and any(
                not floor[key.y, key.x] for key in keys
            )
    assert len(seen) == 6 and min(seen.values()) >= 2, seen


@pytest.mark.parametrize("language", ENGINES_FOR_MANY)
def test_the_engine_gives_the_same_levels(need, tmp_path, language):
    assert_same_levels(need, tmp_path, language, recipes())


@pytest.mark.parametrize("language", ENGINES)
def test_a_port_keeps_nothing_from_its_last_level(need, tmp_path, language):
    assert_same_levels(need, tmp_path, language, recipes()[-len(GENERATORS) :], seed="goblin")


@pytest.mark.parametrize("language", ENGINES_FOR_MANY)
def test_other_text_can_be_pasted_in_with_an_indent_and_windows_line_ends(need, tmp_path, language):
    drawing = "\r\n\t????\r\n\t?<.! \r\n"
    vaults = "\r\n\t[Den]  Locked , exit\r\n\t#.#\r\n\t#.#\r\n\t\r\n\t.$.\r\n"
    recipe = Recipe.of("cave", width=30, drawing="m", vaults="w", vault_count=2)
    name, source = source_of(recipe, language)
    for old, new in (("m", drawing), ("w", vaults)):
        source = source.replace(f'"{old}\\n"', f'"{new.encode("unicode_escape").decode()}"')
    found = run_cases(need, tmp_path, language, [(name, source)], [(0, "default", 0)])
    assert found == [describe(dunlab.generate(recipe, drawing=drawing, vaults=vaults))]
