"""Each claim about mazes, on any settings."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dunlab import generate
from tests.support.checker import faults, spots
from tests.support.floor_plans import FloorPlan, layout_faults, size_of
from tests.support.levels import recipes, shown


def mazes(**fixed):
    """Any settings. As most of those leave space for few rooms, half are given sizes that fit."""
    fitting = st.fixed_dictionaries(
        {
            "width": st.integers(20, 45),
            "height": st.integers(20, 35),
            "room_min": st.integers(3, 6),
            "room_max": st.integers(3, 12),
        }
    )
    anything = recipes("maze", largest_side=40, **fixed)
    roomy = st.builds(lambda recipe, sizes: recipe.replace(**sizes), anything, fitting)
    return (roomy | anything).map(generate)


def mean(measure, **settings):
    levels = [generate("maze", seed=seed, furnish=False, **settings) for seed in range(5)]
    return sum(map(measure, levels)) / len(levels)


@given(mazes())
def test_a_maze_is_one_piece_with_walls_between_its_passages_and_keeps_the_guarantees(level):
    assert layout_faults(level) + faults(level) == [], shown(level)


@given(mazes(braid=0))
def test_an_unbraided_maze_is_perfect(level):
    assert FloorPlan(level).loops() == level.stats["room_loops"] == 0, shown(level)


@given(mazes(rooms=0, random_size=False))
def test_passages_of_the_asked_width_fill_the_map(level):
    wide = level.recipe.settings.passage_width
    columns, rows = ((side - 1) // (wide + 1) for side in (level.width, level.height))
    crossings = columns * rows
    if crossings > 1:
        walls_opened = crossings - 1 + FloorPlan(level).loops()
        assert level.floor.sum() == crossings * wide * wide + walls_opened * wide, shown(level)


@given(mazes(braid=1, passage_width=1) | mazes(braid=1, passage_width=1, rooms=0))
def test_a_fully_braided_maze_has_no_dead_end_or_says_why(level):
    plan = FloorPlan(level)
    closed_rooms = [number for number in plan.rooms if len(plan.openings(number)) == 1]
    warned = any("Some dead ends stay" in warning for warning in level.warnings)
    assert bool(plan.dead_ends() or closed_rooms) == warned, shown(level)
    assert not warned or plan.rooms or min(level.width, level.height) < 5, shown(level)


@pytest.mark.parametrize("rooms", [0, 6, 12])
def test_at_a_usual_size_braiding_leaves_no_dead_end(rooms):
    for seed in range(40):
        level = generate("maze", seed=seed, braid=1, rooms=rooms, furnish=False)
        assert (level.stats["dead_ends"], level.warnings) == (0, ())


@given(mazes())
def test_there_are_as_many_rooms_as_asked_or_a_warning_says_how_many(level):
    plan, asked = FloorPlan(level), level.recipe.settings.rooms
    count = len(plan.rooms)
    warned = [text.split(".")[0] for text in level.warnings if "rooms fit" in text]
    assert warned == ([f"Only {count} of {asked} rooms fit"] if count != asked else [])
    for room in plan.rooms.values():
        width, height = size_of(room)
        assert len(room) == width * height
    if count > 1:
        assert len(plan.rooms_at(spots(level, "start", "exit"))) == 2


def test_each_slider_moves_what_it_names():
    def dead_ends(level):
        return level.stats["dead_ends"]

    def straight(level):
        return level.stats["corridor_percent"]

    for name, measure, falling in (
        ("braid", dead_ends, (0, 0.5, 1)),
        ("twist", straight, (0, 0.5, 1)),
        ("branching", dead_ends, (1, 0.3, 0)),
    ):
        means = [mean(measure, **{name: value}) for value in falling]
        assert all(more > 1.05 * less for more, less in pairwise(means)), (name, means)
