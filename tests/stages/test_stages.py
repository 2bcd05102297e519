"""Size, repair, walls, start, exit and looks, and what is said when a setting cannot be met."""

import pickle
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from dunlab import Recipe, Tile, generate
from dunlab.stages.carve import try_seed
from dunlab.stages.connect import MOST_TRIES
from tests.support.checker import BRIDGE, around, beside, cells, flood, ground_in, regions, spots
from tests.support.levels import drawn_cave, floor_rows, recipes, shown, text_rows

PIECES = """
    ##############
    #...###..###.#
    #...###..#####
    #...###..#####
    ##############
"""


@pytest.mark.parametrize(
    ("settings", "second_row", "dug", "filled", "after"),
    [
        ({"connect": "none"}, "#...###..###.#", 0, 0, 3),
        ({"connect": "largest"}, "#...##########", 0, 7, 1),
        ({"min_region": 0}, "#............#", 6, 0, 1),
        ({"min_region": 6}, "#........#####", 3, 1, 1),
        ({"min_region": 7}, "#...##########", 0, 7, 1),
        ({"min_region": 200}, "#...##########", 0, 7, 1),
    ],
)
def test_repair_and_its_report(settings, second_row, dug, filled, after):
    level = drawn_cave(PIECES, **settings)
    assert floor_rows(level.layout) == PIECES.split()
    assert floor_rows(level.floor)[1] == second_row
    names = "regions_before", "tiles_dug", "tiles_filled", "regions"
    assert [level.stats[name] for name in names] == [3, dug, filled, after]


@given(recipes("cave", connect="tunnel"))
def test_tunnels_join_all_that_is_large_enough_and_stay_off_the_edge(recipe):
    level = generate(recipe)
    floor, before = cells(level.floor), regions(cells(level.layout))
    assert len(regions(floor)) == min(len(before), 1), shown(level)
    assert all(region <= floor for region in before if len(region) >= recipe.settings.min_region)
    assert len(floor) >= max(map(len, before), default=0)
    assert level.floor[1:-1, 1:-1].sum() == len(floor)


@pytest.mark.parametrize("seed", range(20))
def test_tunnels_are_about_as_short_as_a_spanning_tree(seed):
    level = generate("cave", seed=seed, min_region=0)
    apart, inside = regions(cells(level.layout)), cells(np.ones_like(level.layout))
    joined, rock = apart.pop(), 0
    while apart:
        steps = flood(inside, joined)
        nearest = min(apart, key=lambda region: min(map(steps.get, region)))
        rock += min(map(steps.get, nearest)) - 1
        apart.remove(nearest)
        joined |= nearest
    assert level.stats["tiles_dug"] <= rock + level.stats["regions_before"] // 2


@given(recipes("cave", connect="largest"))
def test_largest_keeps_one_largest_region(recipe):
    level = generate(recipe)
    before = regions(cells(level.layout)) or [set()]
    assert cells(level.floor) in before
    assert level.floor.sum() == max(map(len, before))


@given(recipes("cave", connect="none", water=0, lava=0, chasm=0))
def test_none_leaves_the_layout_and_uses_its_largest_region(recipe):
    level = generate(recipe)
    floor = cells(level.layout)
    assert cells(level.floor) == floor
    assert len(flood(floor, spots(level, "start"))) == max(map(len, regions(floor)), default=0)


def test_reject_takes_the_first_try_in_one_piece_and_counts_the_others():
    counts = []
    for seed in range(20):
        level = generate("cave", seed=seed, density=0.55, connect="reject")
        counts.append(level.stats["connectivity_rejections"])
        *discarded, kept = (
            generate("cave", seed=try_seed(seed, attempt), density=0.55).layout
            for attempt in range(counts[-1] + 1)
        )
        assert all(len(regions(cells(layout))) != 1 for layout in discarded)
        assert len(regions(cells(kept))) == 1
        assert floor_rows(level.floor) == floor_rows(level.layout) == floor_rows(kept)
    assert min(counts) == 0 < max(counts)


def test_reject_gives_up_and_tunnels():
    stats = drawn_cave(PIECES, connect="reject").stats
    assert (stats["connectivity_rejections"], stats["regions"]) == (MOST_TRIES - 1, 1)


@pytest.mark.parametrize(
    ("corners", "expected"), [(True, "####~ #><#~ ####~"), (False, "~##~~ #><#~ ~##~~")]
)
def test_wall_corners(corners, expected):
    assert text_rows(drawn_cave("##### #..## #####", wall_corners=corners)) == expected.split()


@given(recipes())
def test_walls_line_the_floor_and_floor_knows_its_solid_sides(recipe):
    level = generate(recipe)
    floor, solid = cells(level.floor), cells(~level.floor)
    if recipe.generator == "arena":
        assert cells(level.tiles == Tile.OBSTACLE) == solid
    else:
        touching = around if recipe.settings.wall_corners else beside
        walls = {cell for cell in solid if floor.intersection(touching(cell))}
        assert cells(level.tiles == Tile.WALL) == walls
        assert cells(level.tiles == Tile.VOID) == solid - walls
    for x, y in floor:
        sides = [near not in floor for near in beside((x, y))]
        assert level.sides[y, x] == np.dot(sides, (1, 2, 4, 8))


@pytest.mark.parametrize(
    ("rule", "start", "goal"),
    [("first", (1, 2), (7, 1)), ("far", (7, 1), (4, 3)), ("centre", (4, 3), (7, 1))],
)
def test_start_rules(rule, start, goal):
    layout = """
        #########
        ##......#
        #..######
        #....####
        #########
        #########
    """
    level = drawn_cave(layout, start=rule)
    assert spots(level, "start") == [start]
    assert spots(level, "exit") == [goal]


@given(recipes("cave", "walker", "arena", exit="far"))
def test_a_far_exit_is_the_farthest_tile(recipe):
    level = generate(recipe)
    centre, land = (level.width // 2, level.height // 2), ground_in(level)
    bridges = cells(level.surface == BRIDGE)
    if recipe.generator != "cave" and centre in land - bridges:
        assert spots(level, "start") == [centre]
    steps = flood(land, spots(level, "start"))
    farthest = max((steps[cell] for cell in steps.keys() - bridges), default=0)
    assert [steps[cell] for cell in spots(level, "exit")] == ([farthest] if farthest else [])


def test_a_random_exit_is_any_other_tile_of_the_starts_region():
    base = Recipe.of("arena", width=3, height=3, density=0, exit="random")
    exits = Counter(spots(generate(base, seed=seed), "exit")[0] for seed in range(400))
    assert exits.keys() == set(around((1, 1)))
    assert min(exits.values()) > 30


def test_a_random_size_covers_its_range_on_a_stream_of_its_own():
    base = Recipe.of("walker", width=12, height=9, min_width=10, min_height=8, random_size=True)
    levels = [generate(base, seed=seed) for seed in range(60)]
    sizes = {(level.width, level.height) for level in levels}
    assert sizes == {(width, height) for width in (10, 11, 12) for height in (8, 9)}
    for level in levels:
        fixed = generate(level.recipe, width=level.width, height=level.height, random_size=False)
        assert text_rows(fixed) == text_rows(level)


def test_a_smallest_size_above_the_size_counts_as_the_size():
    assert generate("cave", random_size=True, min_width=99, min_height=20).tiles.shape == (20, 20)


def test_looks_and_heights_cover_their_ranges():
    cave = generate("cave")
    assert [set(cave.looks[cave.tiles == tile]) for tile in (0, 1, 2)] == [
        {0},
        {0, 1, 2, 3},
        {0, 1},
    ]
    for low, high in ((1, 1.2), (1.2, 1)):
        arena = generate("arena", obstacle_min_height=low, obstacle_max_height=high)
        assert set(arena.heights[~arena.floor]) == {1, 1.1, 1.2}
        assert not arena.heights[arena.floor].any()


def test_the_seed_can_pick_the_theme_which_never_changes_the_level():
    levels = [generate("cave", seed=seed, theme="seed") for seed in range(20)]
    assert {level.theme for level in levels} == {"dungeon", "cave", "island"}
    assert text_rows(levels[0]) == text_rows(generate("cave", theme="print"))


@pytest.mark.parametrize(
    ("generator", "settings", "says", "remedy"),
    [
        ("cave", {"width": 4, "height": 4}, "no floor.*`width`", {"width": 20, "height": 20}),
        ("cave", {"density": 0}, "no floor.*`density`", {"density": 0.5}),
        ("cave", {"kill": 8, "birth": 8}, "no floor.*`kill`", {"kill": 2}),
        ("cave", {"overpop": 0, "birth": 8}, "no floor.*`overpop`", {"overpop": 8}),
        ("cave", {"loops": 0, "connect": "reject"}, "one piece.*`density`", {"density": 0.95}),
        ("cave", {"density": 1, "locks": 2}, "0 of 2 locks.*`locks`", {"locks": 0}),
        ("walker", {"fill": 1}, "87.1%.*not 100.0%.*edge.*`fill`", {"fill": 0.8}),
        ("walker", {"fill": 0}, "no exit.*`fill`", {"fill": 0.1}),
        ("walker", {"width": 3, "height": 3, "fill": 0.1}, "no exit.*`width`", {"width": 30}),
        ("walker", {"turn_chance": 0, "spawn_chance": 0}, "`turn_chance`", {"turn_chance": 0.5}),
        ("arena", {"density": 0.5}, "of 60 obstacles.*`top_up`", {"top_up": True}),
        ("arena", {"density": 1, "top_up": True}, "of 121.*`density`", {"density": 0.5}),
        ("arena", {"top_up": True, "locks": 1}, "0 of 1 locks.*`furnish`", {"locks": 0}),
    ],
)
def test_what_cannot_be_met_is_a_warning_whose_advice_works(generator, settings, says, remedy):
    level = generate(generator, **settings)
    assert any(re.search(says, warning) for warning in level.warnings), level.warnings
    assert generate(level.recipe, **remedy).warnings == ()


def test_a_level_is_read_only_and_equal_to_its_twin():
    level = generate("arena", furnish=True)
    for name in ("layout", "floor", "tiles", "sides", "looks", "heights", "rejected"):
        with pytest.raises(ValueError, match="read-only"):
            getattr(level, name)[0, 0] = 0
    assert len({level, generate(level.recipe), pickle.loads(pickle.dumps(level))}) == 1
    assert level != generate(level.recipe, seed=1)
