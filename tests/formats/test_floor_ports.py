"""Ports make each floor of a stack as Python does, in the real engines."""

import os
import random
from collections import Counter
from functools import cache

import pytest

import dunlab
from dunlab import DunlabError, Recipe
from dunlab.formats.ports import LANGUAGES
from dunlab.model.own_pieces import read_pieces
from dunlab.model.settings import Aspect
from dunlab.recipes.links import read_link
from dunlab.recipes.stack import Stack
from tests.support.drawn import at
from tests.support.drawn_recipes import drawn_recipe
from tests.support.ports import (
    ENGINES_FOR_MANY,
    bits_of,
    describe,
    furniture,
    random_recipe,
    run_cases,
    source_of,
)

COUNT = int(os.environ.get("DUNLAB_FLOOR_RECIPES", "12"))
CHOICES = ("", "first", "last", "2", "2..last", "1, 3..4")
BOSS = "[Boss] required, exit, floors last\n#####\n#$>$#\n#...#\n##+##"
TWINS = "[floors 9] floors 1, 3\n#.#\n#!#\n\n[floors 9] floors 3\n#.#\n#!#\n\n.w."
# The last floor's drawing leaves few tiles to arrive on: sealed, behind a lock, or a stray letter.
CRYPT = "\n".join(["#" * 14, "#..A.>.A...#Z#", "#..####a...#.#", "#" * 14, *["~" * 14] * 6])


def stacked(recipe, count, **to):
    return recipe, Stack.of(recipe, count, to)


def random_stack(seed):
    """The generators take turns. Any setting may ramp, and anything belong to some floors only."""
    chooser = random.Random(f"floors {seed}")
    recipe = drawn_recipe(seed)
    own = read_pieces(recipe.values["pieces"])
    recipe = recipe.replace(
        drawing_floors=chooser.choice(CHOICES),
        pieces=[each.row | {"floors": chooser.choice(CHOICES)} for each in own],
        **chooser.choice([{}, {}, {"drawing": "", "vaults": ""}]),
    )
    last = {**random_recipe(chooser, recipe.generator, 0).values, **furniture(chooser)}
    most = 18 if recipe.generator == "example" else 36
    last |= {"width": chooser.randint(6, most), "height": chooser.randint(6, most)}
    share = chooser.choice([0, 0.4, 0.4, 1])
    to = {n: v for n, v in last.items() if not recipe.params[n].text and chooser.random() < share}
    return stacked(recipe, chooser.randint(2, 4), **to)


@cache
def stacks():
    small = {"width": 14, "height": 10}
    edges = [
        stacked(Recipe.of("rooms", seed="goblin", width=30, height=22, vaults=BOSS), 3, width=20),
        stacked(Recipe.of("cave", vaults=TWINS, vault_count=3, seed=-(2**63)), 3, theme="cave"),
        stacked(Recipe.of("cave", drawing=CRYPT, drawing_floors="last", **small), 2),
        # One floor, a floor with no exit, stairs that cannot meet, and a drawn exit that must move.
        stacked(Recipe.of("arena", pieces=[{"name": "bat", "floors": 2}]), 1, density=0.5),
        stacked(Recipe.of("cave", drawing="<#\n##", drawing_floors="first", **small), 3),
        stacked(Recipe.of("walker", width=5, height=3, drawing="#####\n##<>#\n#####"), 2, width=3),
        stacked(Recipe.of("maze", width=21, height=15, drawing=at(17, 11, ">")), 3, width=9),
        # Sevenths, which millionths cannot hold, and ends with more places than that.
        stacked(Recipe.of("arena", density=0.1000004, **small), 8, density=0.3333333333),
        stacked(Recipe.of("arena", density=0.2000004, **small), 3, density=0.2000001),
    ]
    return edges + [random_stack(seed) for seed in range(COUNT)]


def floors_of(recipe, stack, **seed):
    return dunlab.floors(recipe, stack.count, to=dict(stack.to), **seed)


def expected_lines(recipe, stack, **seed):
    """Each floor, and the last again. The harnesses print the last floor's fractions too."""
    ported = (last for name, last in stack.to if recipe.params[name].aspect <= Aspect.FURNITURE)
    bits = [str(bits_of(last)) for last in ported if isinstance(last, float)]
    lines = [describe(level).split() + bits for level in floors_of(recipe, stack, **seed)]
    return [*lines, lines[-1]]


def test_the_stacks_reach_every_way_in_which_floors_meet():
    seen = Counter()
    for recipe, stack in stacks():
        for level in floors_of(recipe, stack)[:-1]:
            has_exit = any(entity.kind == "exit" for entity in level.entities)
            is_moved = ">" in level.recipe.values["drawing"] and ">" not in recipe.values["drawing"]
            seen["no exit" if not has_exit else "moved" if is_moved else "kept"] += 1
            seen["drawn and moved"] += "was moved" in level.storey.remark
            seen["apart"] += "do not meet" in level.storey.remark
    assert len(seen) == 5 and min(seen.values()) >= 1, seen


@pytest.mark.parametrize("language", ENGINES_FOR_MANY)
def test_the_engine_gives_the_same_floors(need, tmp_path, language):
    sources = [source_of(recipe, language, stack) for recipe, stack in stacks()]
    cases = [(index, "floors", "") for index in range(len(sources))]
    cases += [(0, "floors", " 42"), (1, "floors", "orc"), (3, "default", "")]
    found = iter(run_cases(need, tmp_path, language, sources, cases))
    for index, _, seed in cases[:-1]:
        recipe, stack = stacks()[index]
        for number, line in enumerate(expected_lines(recipe, stack, seed=seed or recipe.seed), 1):
            assert next(found).split() == line, (index, number, recipe.link, stack)
    # `generate` still gives the lone level, which has everything.
    assert list(found) == [f"{describe(dunlab.generate(stacks()[3][0]))} {bits_of(0.5)}"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_floors_of_a_stack_export_its_port_with_the_link_to_it(language):
    recipe, stack = stacks()[0]
    levels = floors_of(recipe, stack)
    [source] = dunlab.export(levels, language).values()
    others = floors_of(recipe, stack, seed=1)
    for some in (levels[2], levels + others):
        assert list(dunlab.export(some, language).values()) == [source]
    [link] = (line for line in source.decode().splitlines() if "?v=" in line)
    whole = read_link(link.partition("?")[2])
    assert (whole.recipe, whole.stack) == (recipe, stack)
    with pytest.raises(DunlabError, match="differ"):
        dunlab.export(levels + dunlab.floors(recipe, 2), language)
