"""The three generators against their known answers, and against their rules written plainly."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

import dunlab
from dunlab.core import rng
from dunlab.core.arrays import NO_LIMIT
from dunlab.core.grid import unframed
from dunlab.core.seeds import parse_seed, seed_number
from dunlab.generators.arena.carving import try_obstacles
from dunlab.generators.cave.carving import noise, smoothed
from dunlab.generators.walker.carving import new_walk, walk_on
from dunlab.measure import tile_facts
from dunlab.stages.carve import kept_seed
from tests.support.checker import around, cells, flood, regions
from tests.support.levels import NUMBER_SEEDS, floor_rows, recipes, shown

VECTORS = json.loads(
    (Path(__file__).parents[1] / "data" / "layouts.json").read_text(encoding="utf-8")
)


@pytest.mark.parametrize("case", VECTORS["streams"], ids=lambda case: ascii(case["seed"]))
def test_the_stream_is_godots(case):
    number = seed_number(parse_seed(case["seed"]))
    assert number % 2**64 == case["number"]
    assert rng.draws(number, len(case["draws"])).tolist() == case["draws"]


@pytest.mark.parametrize("case", VECTORS["layouts"], ids=lambda case: case["generator"])
def test_known_layouts(case):
    level = dunlab.generate(case["generator"], **case["settings"])
    assert floor_rows(level.layout) == case["floor"]
    assert {name: level.stats[name] for name in case["stats"]} == case["stats"]


def test_the_tutorials_example():
    example = dunlab.Recipe.of("arena", seed=12417, width=5, height=3, density=0.3)
    unchecked = dunlab.generate(example, keep_connected=False)
    assert cells(~unchecked.layout) == {(3, 1), (2, 2), (3, 0), (2, 0)}
    assert len(flood(cells(unchecked.layout), [(2, 1)])) == 7
    stats = dunlab.generate(example).stats
    assert (stats["obstacle_tiles"], stats["connectivity_rejections"]) == (2, 2)


def test_the_wanted_count_rounds_down_as_in_godot():
    level = dunlab.generate("arena", width=10, height=10, density=0.29, top_up=True)
    assert level.stats["obstacle_tiles"] == 28


def column_order(width, height, margin=0):
    return list(product(range(margin, width - margin), range(margin, height - margin)))


def plain_arena(seed, width, height, density, keep_connected, top_up, **_):
    order = column_order(width, height)
    for index, draw in zip(range(len(order) - 1, 0, -1), rng.draws(seed, len(order)), strict=False):
        other = draw % (index + 1)
        order[index], order[other] = order[other], order[index]
    wanted, centre = int(width * height * density), (width // 2, height // 2)
    floor, rejected = set(order), set()
    for cell in order if top_up else order[:wanted]:
        if cell != centre and len(order) - len(floor) < wanted:
            floor.remove(cell)
            if keep_connected and len(flood(floor, [centre])) < len(floor):
                floor.add(cell)
                rejected.add(cell)
    return floor, rejected


# Only a crowded arena meets the rarest rings, with four solid arcs.
CROWDED = dunlab.Recipe.of("arena", width=14, height=14, density=0.6)


@settings(max_examples=200)
@given(
    recipes("arena", largest_side=16, random_size=False, keep_connected=True)
    | NUMBER_SEEDS.map(lambda seed: CROWDED.replace(seed=seed))
)
def test_the_arenas_union_find_agrees_with_a_flood_fill(recipe):
    level = dunlab.generate(recipe)
    floor, rejected = plain_arena(seed_number(recipe.seed), **recipe.values)
    assert (cells(level.layout), cells(level.rejected)) == (floor, rejected), shown(level)
    assert level.stats["connectivity_rejections"] == len(rejected)


@given(recipes("arena", largest_side=12, keep_connected=False))
def test_a_chokepoint_is_a_tile_whose_loss_makes_another_region(recipe):
    level = dunlab.generate(recipe)
    expected = {
        cell
        for region in regions(cells(tile_facts.walkable(level)))
        for cell in region
        if len(regions(region - {cell})) > 1
    }
    assert cells(tile_facts.chokepoints(level)) == expected, shown(level)


def plain_cave(seed, width, height, density, loops, kill, birth, overpop, update, **_):
    drawn = zip(column_order(width, height), rng.draws(seed, width * height), strict=True)
    floor = {cell for cell, draw in drawn if draw < int(density * 2**32)}
    floor &= set(column_order(width, height, margin=2))
    for _ in range(loops):
        seen = floor if update == "sweep" else set(floor)
        born = set()
        for cell in column_order(width, height, margin=1):
            count = len(seen.intersection(around(cell)))
            if cell not in floor and count >= birth:
                born.add(cell)
            elif count <= kill or count > overpop:
                floor.discard(cell)
        floor |= born
    return floor


@given(recipes("cave", random_size=False, connect="none"))
def test_the_cave_follows_its_rules(recipe):
    level = dunlab.generate(recipe)
    assert cells(level.layout) == plain_cave(seed_number(recipe.seed), **recipe.values)


@given(recipes("walker"))
def test_walkers_dig_one_region_inside_the_edge_and_stop_at_the_fill(recipe):
    level, settings = dunlab.generate(recipe), recipe.settings
    floor = cells(level.layout)
    assert floor <= set(column_order(level.width, level.height, margin=1))
    assert flood(floor, [(level.width // 2, level.height // 2)]).keys() == floor
    assert len(floor) <= settings.fill * level.layout.size + settings.max_walkers


@given(recipes("cave", "walker", "arena", random_size=False))
def test_carving_in_the_steps_of_a_replay_ends_in_the_layout(recipe):
    level, settings = dunlab.generate(recipe), recipe.settings
    draft, seed = level.draft, kept_seed(level)
    if recipe.generator == "cave":
        floor = noise(draft, settings, seed)
        for _ in range(settings.loops):
            floor = smoothed(draft, settings, floor, 1)
    elif recipe.generator == "walker":
        walk = new_walk(draft, settings, seed)
        for rounds in (1, 10, 10, NO_LIMIT):
            walk_on(walk, settings, rounds)
        floor = walk.floor
    else:
        attempts = try_obstacles(draft, settings, seed)
        floor = attempts.floor
        passed_over = len(attempts.cells) - attempts.rejected.sum() - (~level.layout).sum()
        assert passed_over in (0, 1)  # the centre
    assert np.array_equal(unframed(floor, draft.stride), level.layout)
