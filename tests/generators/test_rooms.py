"""Each claim about rooms and corridors, on any settings."""

from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dunlab import Recipe, generate
from dunlab.core.grid import framed, unframed
from dunlab.generators.rooms.corridors import CorridorStyle, dig_corridors
from dunlab.generators.rooms.lattice import lanes_across
from dunlab.generators.rooms.shapes import RoomStyle, draw_rooms
from dunlab.recipes.presets import PRESETS
from tests.support.checker import around, beside, cells, faults, flood, regions, spots
from tests.support.floor_plans import FloorPlan, layout_faults, room_numbers, size_of
from tests.support.levels import floor_rows, mask, recipes, shown

OWN_PRESETS = [name for name, preset in PRESETS.items() if preset.recipe.generator == "rooms"]


def drawn_room(width, height, style):
    rooms = framed(np.zeros((height, width), np.int32))
    draw_rooms(rooms, width + 2, np.array([0, 0, width, height], np.int32), style, 0)
    return unframed(rooms, width + 2)


def dungeons(**fixed):
    """Any settings. As most of those leave space for few rooms, half are given sizes that fit."""
    fitting = st.fixed_dictionaries(
        {
            "width": st.integers(30, 60),
            "height": st.integers(24, 44),
            "rooms": st.integers(2, 20),
            "room_min": st.integers(3, 6),
            "room_max": st.integers(6, 16),
            "room_gap": st.integers(1, 5),
        }
    )
    anything = recipes("rooms", largest_side=48, **fixed)
    roomy = st.builds(lambda recipe, sizes: recipe.replace(**sizes), anything, fitting)
    return (roomy | anything).map(generate)


def over_seeds(count=20, **settings):
    return [generate("rooms", seed=seed, furnish=False, **settings) for seed in range(count)]


@given(dungeons())
def test_there_are_as_many_rooms_as_asked_or_a_warning_says_how_many(level):
    count, asked = len(FloorPlan(level).rooms), level.recipe.settings.rooms
    warned = [warning for warning in level.warnings if "rooms fit" in warning]
    assert count <= asked
    assert [text.split(".")[0] for text in warned] == (
        [f"Only {count} of {asked} rooms fit"] if count < asked else []
    )
    assert sum(area.kind == "room" for area in level.areas) == count


@pytest.mark.parametrize(
    "change",
    [{"rooms": 6}, {"room_min": 3}, {"room_gap": 1}, {"width": 80, "height": 50}],
    ids=str,
)
@pytest.mark.parametrize("layout", ["scatter", "split"])
def test_each_change_that_the_warning_names_mends_it(layout, change):
    crowded = {"layout": layout, "width": 44, "height": 30, "rooms": 14, "room_min": 7}
    [warning] = generate("rooms", **crowded, furnish=False).warnings
    assert all(f"`{name}`" in warning for name in change)
    assert generate("rooms", **crowded | change, furnish=False).warnings == ()


@given(dungeons(great_room=0))
def test_a_room_is_one_piece_of_an_allowed_size_that_touches_no_other(level):
    plan, settings = FloorPlan(level), level.recipe.settings
    least = min(settings.room_min, settings.room_max)
    for number, room in plan.rooms.items():
        assert len(regions(room)) == 1, shown(level)
        assert all(least <= side <= settings.room_max for side in size_of(room)), shown(level)
        assert all(plan.rooms_at(around(cell)) <= {number} for cell in room), shown(level)


@given(dungeons(annexes=0, great_room=0))
def test_rooms_keep_their_gap(level):
    numbers, gap = room_numbers(level), level.recipe.settings.room_gap
    for number, room in FloorPlan(level).rooms.items():
        (left, top), (right, bottom) = np.min(list(room), axis=0), np.max(list(room), axis=0)
        near = numbers[max(top - gap, 0) : bottom + gap + 1, max(left - gap, 0) : right + gap + 1]
        assert set(near.flat) <= {0, number}, shown(level)


@given(dungeons())
def test_corridors_join_everything_and_never_graze_run_together_or_end_nowhere(level):
    assert layout_faults(level) == [], shown(level)
    assert level.floor[1:-1, 1:-1].sum() == level.floor.sum()


@pytest.mark.parametrize(
    ("picture", "fault"),
    [
        ("11###22 11###22", "floor in pieces"),
        ("11##### 11#####", "a wrong number of rooms"),
        ("#....## 11##.#2 11##..2", "a passage that grazes a room"),
        ("1.....2 1#..##2", "passages side by side"),
        ("1.....2 1##.##2", "a dead end"),
        ("1.....2 1#####2 1.....2", "a loop"),
    ],
)
def test_the_judge_of_layouts_finds_each_fault(picture, fault):
    rooms = np.array([[max("#12".find(sign), 0) for sign in row] for row in picture.split()])
    level = SimpleNamespace(
        floor=mask(picture),
        draft=SimpleNamespace(carving=SimpleNamespace(rooms=framed(rooms)), stride=9),
        recipe=Recipe.of("rooms", rooms=2, loop_chance=0),
        warnings=(),
    )
    assert layout_faults(level) == [fault]


@given(dungeons())
def test_every_tile_of_corridor_is_on_the_way_from_one_doorway_to_another(level):
    plan = FloorPlan(level)
    for network in regions(plan.passages):
        assert len(plan.rooms_at(near for cell in network for near in beside(cell))) >= 2


@given(dungeons(loop_chance=0))
def test_without_loops_there_is_one_way_to_each_room(level):
    assert FloorPlan(level).loops() == level.stats["room_loops"] == 0, shown(level)


@pytest.mark.parametrize("layout", ["scatter", "split"])
def test_a_higher_loop_chance_adds_loops_and_moves_no_room(layout):
    runs = [over_seeds(layout=layout, loop_chance=chance) for chance in (0, 0.3, 1)]
    for fewer, more in pairwise(runs):
        assert sum(level.stats["loops"] for level in more) >= 10 + sum(
            level.stats["loops"] for level in fewer
        )
    for tree, looped in zip(runs[0], runs[-1], strict=True):
        assert cells(tree.floor) < cells(looped.floor)
        assert np.array_equal(room_numbers(tree), room_numbers(looped))


def test_winding_bends_the_corridors():
    def bends(level):
        plan = FloorPlan(level)
        ways = (plan.ways_from(cell) for cell in plan.passages)
        return sum(a[0] != b[0] and a[1] != b[1] for a, b, *more in ways if not more)

    straight, some, twisting = (sum(map(bends, over_seeds(winding=each))) for each in (0, 0.5, 1))
    assert 1.5 * straight < some < twisting


def test_wide_corridors_are_two_tiles_wide_and_hallways_pass_rooms_by():
    assert all(FloorPlan(level).has_square(2) for level in over_seeds(corridor_width=2, room_gap=5))

    def forks(hallways):
        plans = map(FloorPlan, over_seeds(hallways=hallways))
        return sum(len(plan.ways_from(cell)) > 2 for plan in plans for cell in plan.passages)

    assert forks(1) > 2 * forks(0)


@given(dungeons())
def test_the_guarantees_hold(level):
    assert faults(level) == [], shown(level)


@given(dungeons())
def test_the_start_and_the_exit_are_in_rooms_of_their_own(level):
    plan, ends = FloorPlan(level), spots(level, "start") + spots(level, "exit")
    assert set(ends) <= plan.room_of.keys()
    assert len(plan.rooms_at(ends)) == min(len(plan.rooms), 2)


def test_a_far_exit_is_in_about_the_farthest_room():
    for level in over_seeds():
        steps = flood(cells(level.floor), spots(level, "start"))
        assert level.stats["route_length"] >= max(steps.values()) - level.recipe.settings.room_max


@given(dungeons(pillar_chance=1, shapes="built") | dungeons(pillar_chance=1, shapes="round"))
def test_pillars_leave_no_gap_that_would_take_a_door(level):
    plan = FloorPlan(level)
    for x, y in plan.pillars(cells(~level.floor)):
        clear = {(x + step, y) for step in (-2, 2)} | {(x, y + step) for step in (-2, 2)}
        assert clear <= plan.room_of.keys(), shown(level)


@pytest.mark.parametrize(
    ("weights", "size", "pillars", "picture"),
    [
        ((0, 1, 0, 0, 0), (7, 5), 0, "#.....# ....... ....... ....... #.....#"),
        ((0, 0, 1, 0, 0), (7, 5), 0, "##...## ....... ....... ....... ##...##"),
        ((0, 0, 0, 1, 0), (7, 5), 0, "....### ....### ....... ....... ......."),
        ((0, 0, 1, 0, 0), (7, 4), 0, "....... ....... ....... ......."),
        (
            (1, 0, 0, 0, 0),
            (11, 8),
            1,
            2 * "........... ........... ..#..#..#.. " + 2 * "........... ",
        ),
    ],
)
def test_shapes(weights, size, pillars, picture):
    assert floor_rows(drawn_room(*size, RoomStyle(weights, float(pillars)))) == picture.split()


@pytest.mark.parametrize("breadth", range(8, 20))
def test_a_round_rooms_pillars_stand_clear_of_its_wall(breadth):
    styles = (RoomStyle((0, 1, 0, 0, 0), chance) for chance in (0.0, 1.0))
    bare, pillared = (drawn_room(breadth + 1, breadth, style) for style in styles)
    ys, xs = np.nonzero(bare != pillared)
    assert len(xs) >= 4
    assert all(pillared[ys + dy, xs + dx].all() for dx, dy in ((-2, 0), (2, 0), (0, -2), (0, 2)))


def test_corridors_go_round_rock_that_must_stay():
    picture = """
        ###############
        #111###X###222#
        #111###X###222#
        #111###X###222#
        ###############
        ###############
        ###############
    """
    rooms = np.array(
        [["X#12".index(sign) - 1 for sign in row] for row in picture.split()], np.int32
    )
    style = CorridorStyle(0.0, 0.0, 0.0, first_annexe=3)
    corridors = dig_corridors(framed(rooms), 17, 2, lanes_across(15, 7, 1), style, seed=0)
    dug = unframed(corridors.dug_by, 17) > 0
    assert not dug[rooms != 0].any()
    assert len(regions(cells(dug | (rooms > 0)))) == 1


@pytest.mark.parametrize("name", OWN_PRESETS)
def test_a_preset_gets_its_rooms_on_every_seed(name):
    for seed in range(50):
        assert generate(PRESETS[name].recipe, seed=seed, furnish=False, locks=0).warnings == ()
