"""Ports furnish a level and divide it into areas as Python does, in the real engines."""

import random
from collections import Counter
from functools import cache

import pytest

import dunlab
from dunlab import Kind, Recipe
from dunlab.formats.ports import has_port
from dunlab.generators import GENERATORS
from tests.support.own_pieces import BESTIARY, GOBLIN, ODD_NAMES
from tests.support.ports import (
    ENGINES_FOR_MANY,
    assert_same_levels,
    describe,
    furniture,
    own_piece,
    run_cases,
    source_of,
)

BY_ROLE = {"furnishing": "areas"}
SHOP = "[Œ Shop] required, never secret\n#####\n#...#\n#...#\n##.##"
EDGES = [
    Recipe.of("cave", width=4, height=4, locks=2, pieces=[GOBLIN], **BY_ROLE),
    Recipe.of("walker", width=3, height=3, locks=2, pieces=[GOBLIN], **BY_ROLE),
    Recipe.of("arena", width=3, height=3, density=0, min_chests=50, safe_distance=0, **BY_ROLE),
    Recipe.of("arena", density=0, min_monsters=10_000, pieces=[GOBLIN], **BY_ROLE),
    Recipe.of("arena", crate_rate=1, pool_rate=1, torch_rate=0, spawner_rate=0),
    Recipe.of("rooms", pieces=[GOBLIN | {"floors": "2"}]),
    Recipe.of("rooms", secret_chance=1, vaults=SHOP, pieces=[{"name": "coin", "where": "Œ shop"}]),
    Recipe.of("rooms", pieces=[*BESTIARY, {"name": "gold", "sprite": "chest"}], piece_budget=90),
    Recipe.of("cave", width=96, height=64, locks=5, **BY_ROLE),
    Recipe.of("walker", furnish=False, pieces=[{"name": name} for name in (*ODD_NAMES, "Vector2")]),
]


def layout(chooser, generator):
    sides = {side: chooser.randint(12, 44) for side in ("width", "height")}
    return (
        sides
        | {
            "arena": {
                "density": chooser.uniform(0.05, 0.55),
                "keep_connected": chooser.random() < 0.8,
            },
            "walker": {
                "fill": chooser.uniform(0.15, 0.5),
                "turn_chance": chooser.uniform(0.1, 0.6),
            },
            "cave": {"connect": chooser.choice(["tunnel", "tunnel", "none"])},
            "maze": {"rooms": chooser.randint(0, 6)},
            "rooms": {"rooms": chooser.randint(3, 14), "width": 44},
            "example": {"width": 20, "height": 16},
        }[generator]
    )


@cache
def recipes(count=120):
    chooser, found = random.Random(3), list(EDGES)
    # A plan is slow to lay out, so it has only a few small cases. They bring the one-way doors.
    for seed in range(6):
        values = furniture(random.Random(seed)) | {"furnish": True, "locks": seed % 2}
        own = [{"name": "thing 3", "weight": 1, "cost": 4}]
        values |= {"pieces": own, "piece_budget": 20}
        found.append(Recipe.of("plan", seed=seed, width=44, height=28, rooms=7, **values))
    generators = [name for name, each in GENERATORS.items() if has_port(each) and name != "plan"]
    for _ in range(count):
        generator = chooser.choice(generators)
        own = [own_piece(chooser, number) for number in range(chooser.choice([0, 0, 2, 4]))]
        values = layout(chooser, generator) | furniture(chooser) | {"pieces": own or ""}
        found.append(Recipe.of(generator, seed=chooser.randrange(-(2**63), 2**63), **values))
    return found


def test_the_recipes_reach_every_kind_and_many_locks_in_both_furnishings():
    levels = [dunlab.generate(recipe) for recipe in recipes()]
    kinds = Counter(kind for level in levels for kind in {each.kind for each in level.entities})
    assert min(kinds[kind] for kind in (*Kind, "thing 3")) >= 5
    locked = Counter(
        level.recipe.values["furnishing"]
        for level in levels
        if any(each.lock == 3 for each in level.entities)
    )
    assert min(locked["tiles"], locked["areas"]) >= 5


@pytest.mark.parametrize("language", ENGINES_FOR_MANY)
def test_the_engine_gives_the_same_entities_and_areas(need, tmp_path, language):
    assert_same_levels(need, tmp_path, language, recipes())


@pytest.mark.parametrize("language", ENGINES_FOR_MANY)
def test_a_port_keeps_nothing_from_the_last_level_that_it_furnished(need, tmp_path, language):
    chosen = recipes()[-12:]
    sources = [source_of(recipe, language) for recipe in chosen]
    cases = [(index, "text", "goblin") for index in range(len(chosen))]
    expected = [describe(dunlab.generate(recipe, seed="goblin")) for recipe in chosen]
    assert run_cases(need, tmp_path, language, sources, cases) == expected


@pytest.mark.parametrize("language", ENGINES_FOR_MANY)
def test_ports_make_room_for_a_wide_body_as_python_does(need, tmp_path, language):
    hall = "[Hall] locked\n#######\n#$....#\n#.....#\n#.....#\n#.....#\n##+++##"
    shared = {"locks": 2, "door_rate": 1, "pieces": [{"name": "urn", "blocks": True, "least": 9}]}
    looks = [
        ("Caverns", {"water": 0.2}),
        ("Mine shafts", {"furnishing": "tiles", "vaults": hall}),
        ("Skirmish", {}),
        ("Warren", {}),
        ("Labyrinth", {}),
    ]
    recipes = [
        dunlab.preset(name).replace(body_size=body, **shared, **changes)
        for name, changes in looks
        for body in (2, 3)
    ]
    assert_same_levels(need, tmp_path, language, recipes)
