"""Each stat against a picture, and against its definition worked out with sets."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given

from dunlab import DunlabError, Entity, Kind, Tile, generate
from dunlab.measure import tile_facts
from dunlab.model.stats import STATS, usual_stats
from dunlab.model.surfaces import IS_DEEP
from dunlab.recipes.assemble import assemble
from tests.support.checker import (
    BLOCKING,
    around,
    beside,
    cells,
    flood,
    ground_in,
    place_of,
    regions,
    spots,
)
from tests.support.levels import drawn_cave, drawn_level, mask, recipes, shown


def test_a_picture():
    level = drawn_level("""
        #############
        #<..#########
        #...+....>#.#
        #.x.#.#.#####
        #...#...%..$#
        #############
    """)
    expected = {
        "route_length": 9,
        "floor_tiles": 28,
        "wall_tiles": 50,
        "open_percent": 100 * 28 / 78,
        "regions": 2,
        "dead_ends": 2,
        "loops": 1,
        "corridor_percent": 100 * 9 / 28,
        "openness_percent": 100 * 2 / 28,
        "spawner_distance": 10,
        "loot_off_route_percent": 50,
        "doors": 1,
        "chests": 1,
        "torches": 0,
    }
    assert {name: level.stats[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("picture", "loops"),
    [
        ("... .#. ...", 1),
        (".... .#.. ..#. ....", 1),  # Rocks that touch at a corner are one island.
        ("#.. .#. ...", 0),  # One that touches the edge is no island.
        ("..... .#.#. .....", 2),
        ("..... .###. .#.#. .###. .....", 1),  # The island holds a region of its own.
        ("### ###", 0),
    ],
)
def test_loops_are_islands(picture, loops):
    assert drawn_level(picture).stats["loops"] == loops


def test_the_nearest_spawner_is_reached_round_furniture_however_far():
    assert drawn_level("<x% ...").stats["spawner_distance"] == 4
    assert drawn_level("<" + "." * 30 + "%").stats["spawner_distance"] == 31
    assert drawn_level("<.#%").stats["spawner_distance"] == math.inf


def test_pieces_left_out_are_those_wished_for_and_missing():
    level = drawn_cave(
        "##### #...# #...# #...# #####", pool_rate=1, crate_rate=1, torch_rate=0, spawner_rate=0
    )
    assert level.stats["pieces_left_out"] == 9 - len(level.entities) > 0


def test_monsters_without_room_are_left_out():
    level = generate("cave", spawner_rate=0.3, monsters_per_spawner=8, pool_rate=0, crate_rate=0)
    stats = level.stats
    assert stats["pieces_left_out"] == 8 * stats["spawners"] - stats["monsters"] > 0


def percent(part, whole):
    return 100 * len(part) / len(whole) if whole else 0


def defined_stats(level):
    floor, layout = ground_in(level), cells(level.layout)
    generator, settings = level.recipe.generator, level.recipe.values
    steps = flood(floor - set(spots(level, *BLOCKING)), spots(level, "start"))
    near_route = flood(floor, map(tuple, tile_facts.main_route(level).tolist()), 3)
    loot = spots(level, "chest", "barrel", "crate")
    kinds = Counter(entity.kind for entity in level.entities)
    asked = {"cave": "density", "arena": "density", "walker": "fill"}.get(generator)
    irregular = {"torch": "torches", "manacles": "manacles"}
    return {
        "route_length": sum(steps[cell] for cell in spots(level, "exit")),
        "open_percent": 100 * level.floor.mean(),
        "dead_ends": sum(place_of(floor, cell) == "alcove" for cell in floor),
        "loops": len(
            regions(
                cells(np.pad(~level.floor | IS_DEEP[level.surface], 1, constant_values=True)),
                moves=around,
            )
        )
        - 1,
        "corridor_percent": percent([c for c in floor if place_of(floor, c) == "corridor"], floor),
        "openness_percent": percent([c for c in floor if floor.issuperset(around(c))], floor),
        "regions": len(regions(floor)),
        "asked_percent": 100 * (settings[asked] if asked else level.layout.mean()),
        "achieved_percent": 100 * (~level.layout if generator == "arena" else level.layout).mean(),
        "regions_before": len(regions(layout)),
        "tiles_dug": len(cells(level.floor) - layout),
        "tiles_filled": len(layout - cells(level.floor)),
        "map_width": level.tiles.shape[1],
        "map_height": level.tiles.shape[0],
        **{f"{tile.name.lower()}_tiles": (level.tiles == tile).sum() for tile in Tile},
        "spawner_distance": min(map(steps.get, spots(level, "spawner")), default=math.inf),
        "loot_off_route_percent": percent([cell for cell in loot if cell not in near_route], loot),
        "locked_doors": sum(e.kind == "door" and e.lock is not None for e in level.entities),
        **{irregular.get(kind, f"{kind}s"): kinds[kind] for kind in list(Kind)[2:]},
    }


@given(recipes())
def test_every_stat_meets_its_definition(recipe):
    level = generate(recipe)
    expected = defined_stats(level)
    # These count events that leave no trace in the level, and have tests of their own.
    assert set(usual_stats()) - expected.keys() == {"connectivity_rejections", "pieces_left_out"}
    measured = {name: level.stats[name] for name in expected}
    assert measured == pytest.approx(expected, abs=1e-6), shown(level)
    assert {type(value) for value in level.stats.values()} == {int, float}


@given(recipes())
def test_the_main_route_is_a_shortest_walk_that_furniture_does_not_lengthen(recipe):
    level = generate(recipe)
    route = list(map(tuple, tile_facts.main_route(level).tolist()))
    if spots(level, "exit"):
        assert [route[0], route[-1]] == spots(level, "start") + spots(level, "exit")
    assert all(after in beside(before) for before, after in pairwise(route))
    assert cells(tile_facts.walkable(level)).issuperset(route)
    assert max(len(route) - 1, 0) == generate(recipe, furnish=False).stats["route_length"]


@given(recipes())
def test_distances_from_the_start(recipe):
    level = generate(recipe)
    distances = tile_facts.distance_from_start(level)
    expected = flood(cells(tile_facts.walkable(level)), spots(level, "start"))
    assert {(x, y): distances[y, x] for x, y in cells(distances != -1)} == expected


@pytest.mark.parametrize(
    ("name", "value", "text"),
    [
        ("open_percent", 33.333, "33.3%"),
        ("floor_tiles", 1200, "1,200"),
        ("floor_tiles", 12.25, "12.3"),
        ("spawner_distance", math.inf, "none"),
    ],
)
def test_stats_as_shown(name, value, text):
    assert STATS[name].show(value) == text


def test_a_map_from_a_file_gets_the_ends_that_it_lacks():
    assert spots(drawn_level(".#..... .#####."), "start", "exit") == [(2, 0), (6, 1)]
    assert spots(drawn_level(".>...."), "start") == [(5, 0)]
    assert drawn_level("<.#.>").warnings == ("No exit can be reached from the start.",)


@pytest.mark.parametrize(
    ("entity", "fault"),
    [
        (Entity(Kind.CHEST, 3, 0), "outside the 3 x 1 map"),
        (Entity(Kind.CHEST, 2, 0), "does not stand on floor"),
        (Entity(Kind.CHEST, 0, 0), "shares its tile"),
        (Entity(Kind.DOOR, 1, 0, look=2), "has look 2"),
        (Entity(Kind.DOOR, 1, 0, lock=6), "has lock 6"),
    ],
)
def test_a_misplaced_entity_from_a_file_is_named(entity, fault):
    with pytest.raises(DunlabError, match=fault):
        assemble(mask("..#").astype(np.uint8), [Entity(Kind.START, 0, 0), entity])
