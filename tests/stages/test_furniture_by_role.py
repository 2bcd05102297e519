"""Furnishing by role: its guarantees, the checks that judge them, and what its sliders do."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dunlab
from dunlab import DunlabError, Kind, Recipe, generate
from dunlab.replay.recording import record
from tests.support.checker import COUNTED, faults, spots
from tests.support.formats import read
from tests.support.levels import NUMBER_SEEDS, drawn_cave, shown, text_rows

ROOMS = Recipe.of("rooms", width=56, height=30, rooms=14)
LAYOUTS = [
    Recipe.of("rooms", width=36, height=24, rooms=9, room_max=7),
    Recipe.of("maze", width=23, height=17, rooms=2, braid=0.3),
    Recipe.of("cave", width=30, height=24, connect="none"),
    Recipe.of("walker", turn_chance=0.15, fill=0.25),
    Recipe.of("arena", width=13, height=13, density=0.45, furnish=True),
    Recipe.of("arena", width=5, height=4, furnish=True),
]
SHARES = ("danger", "danger_rise", "treasure", "decor", "secret_chance", "trap_rate", "door_rate")
CHANGES = {
    "locks": st.integers(0, 4),
    "safe_distance": st.integers(0, 12),
    "torch_spacing": st.integers(0, 9),
    "exit": st.sampled_from(["far", "random"]),
    **dict.fromkeys(SHARES, st.sampled_from([0, 0.5, 1])),
    **{f"min_{name}": st.sampled_from([1, 4, 400]) for name in COUNTED},
    **{f"max_{name}": st.integers(0, 6) for name in COUNTED},
}


@settings(max_examples=200)
@given(st.sampled_from(LAYOUTS), NUMBER_SEEDS, st.fixed_dictionaries({}, optional=CHANGES))
def test_the_guarantees_hold(layout, seed, changes):
    level = generate(layout, seed=seed, furnishing="areas", **changes)
    assert faults(level) == [], shown(level)


def passed_off(picture, **changes):
    """A text map, as though it had been furnished by role."""
    quiet = {"furnishing": "areas", "safe_distance": 0, "torch_spacing": 0}
    level = read("\n".join(picture.split()))
    return replace(level, recipe=Recipe.of("cave", **quiet | changes), warnings=())


TWO_ROOMS = "############# #...#####...# #<.........>#  #...#####...# #############"


def two_rooms(**glyphs):
    """With a character at each `x1y2`."""
    rows = [list(row) for row in TWO_ROOMS.split()]
    for place, glyph in glyphs.items():
        x, y = map(int, re.findall(r"\d+", place))
        rows[y][x] = glyph
    return " ".join(map("".join, rows))


@pytest.mark.parametrize(
    ("picture", "changes", "fault"),
    [
        (two_rooms(x1y1="a", x4y2="A"), {}, "key 1 is too near"),
        ("####### #<.+.># #.###.# #.....# #######", {}, "has a way round"),
        ("######### #..A.<a># #########", {}, "lock 1 guards nothing"),
        (two_rooms(x2y2="a", x8y2="A"), {}, "on the main route"),
        (two_rooms(x6y2="^"), {}, "lengthens the solution"),
        (two_rooms(x4y2=":"), {}, "lengthens the solution"),
        ("######### #a:.<.A># #########", {}, "past a trap or a secret door"),
        (two_rooms(x3y1="m"), {}, "in the start's area"),
        (two_rooms(x9y1="^"), {}, "not in a corridor"),
        (two_rooms(x6y2="+"), {}, "not in a doorway"),
        (two_rooms(x11y1="$", x5y2="m"), {}, "has no guard"),
        (two_rooms(), {"torch_spacing": 6}, "is dark"),
        (two_rooms(x2y1="!"), {}, "was not asked for"),
        (two_rooms(x6y2="m"), {"max_monsters": 0}, "too many monsters"),
        (two_rooms(), {"min_chests": 1}, "chests:' is missing"),
    ],
)
def test_the_checker_catches_a_badly_paced_level(picture, changes, fault):
    assert any(fault in found for found in faults(passed_off(picture, **changes)))


def test_the_checker_passes_a_well_paced_level():
    assert faults(passed_off(two_rooms(x4y2="+", x10y1="$", x9y1="m"))) == []


def test_a_picture_of_a_secret_room():
    layout = """
        ###################
        #...###.....###...#
        #.................#
        #...###.....###...#
        #########.#########
        #########.#########
        #########.#########
        #######.....#######
        #######.....#######
        #######.....#######
        ###################
    """
    bare = {"decor": 0, "danger": 0, "trap_rate": 0, "torch_spacing": 0, "door_rate": 0}
    level = drawn_cave(layout, furnishing="areas", secret_chance=1, treasure=0.01, **bare)
    assert [row[7:12] for row in text_rows(level)[4:10]] == [
        "##:##",
        "~#.#~",
        "##.##",
        ".....",
        ".....",
        "..$..",
    ]


@pytest.mark.parametrize("name", COUNTED)
def test_the_seed_picks_a_count_between_the_least_and_the_most(name):
    asked = ROOMS.replace(loop_chance=0, **{f"min_{name}": 1, f"max_{name}": 3})
    counts = {generate(asked, seed=seed).stats[name] for seed in range(30)}
    assert counts - {0} == {1, 2, 3}


def test_counts_that_cannot_be_met_are_all_named():
    [warning] = generate(ROOMS, min_chests=900, min_secret_doors=30).warnings
    assert re.search(
        r"of 30 secret doors.*`min_secret_doors`.*of 900 chests.*`min_chests`", warning
    )


@pytest.mark.parametrize(
    ("slider", "kinds"),
    [
        ("danger", ["monster", "spawner"]),
        ("treasure", ["chest"]),
        ("decor", ["crate", "barrel", "cage", "manacles", "gargoyle", "pool"]),
        ("secret_chance", ["secret_door"]),
        ("trap_rate", ["trap"]),
        ("door_rate", ["door"]),
    ],
)
def test_a_slider_runs_from_none_to_more_and_more(slider, kinds):
    none, some, most = (
        sum(len(spots(generate(ROOMS, seed=seed, **{slider: value}), *kinds)) for seed in range(12))
        for value in (0, 0.5, 1)
    )
    assert 0 == none < some < most


def areas_of(level, kind):
    return [level.areas[level.area_map[y, x]] for x, y in spots(level, kind)]


def test_danger_rises_with_depth_by_its_slider():
    def mean_depth(rise):
        levels = [generate(ROOMS, seed=seed, danger_rise=rise, treasure=0) for seed in range(20)]
        return np.mean([area.depth for level in levels for area in areas_of(level, "monster")])

    assert mean_depth(0) + 0.5 < mean_depth(0.5) < mean_depth(1) - 0.5


def test_treasure_lies_in_dead_ends_and_locked_parts_and_keys_in_side_areas():
    levels = [generate(ROOMS, seed=seed, locks=2) for seed in range(30)]
    chests, keys = ([a for each in levels for a in areas_of(each, k)] for k in ("chest", "key"))
    assert np.mean([area.role == "dead_end" or bool(area.locks) for area in chests]) > 0.9
    assert np.mean([area.role in ("dead_end", "side_branch") for area in keys]) > 0.9
    assert all(max(area.locks, default=0) < 2 for area in keys)


def test_only_the_chosen_way_has_its_settings():
    by_tile, off = ROOMS.replace(furnishing="tiles"), ROOMS.replace(furnish=False)
    assert [each.is_active("danger") for each in (ROOMS, by_tile, off)] == [True, False, False]
    assert [each.is_active("pool_rate") for each in (ROOMS, by_tile, off)] == [False, True, False]
    with pytest.raises(DunlabError, match="danger has no effect while furnishing is tiles"):
        dunlab.sweep(by_tile, "danger", seeds=[1])


def test_the_replay_tells_each_phase():
    level = generate(ROOMS, seed=1, locks=1, min_traps=1, min_secret_doors=1, loop_chance=0)
    told = " ".join(step.caption for step in record(level).steps if step.chapter == "Furniture")
    assert re.search("1 lock.*secret door.*doorways.*chest.*decor.*guards.*trap", told)


def test_the_newer_characters_are_ours_only_beside_our_start():
    kinds = {entity.kind for entity in read("#######\n#<.:^>#\n#######").entities}
    assert kinds == {Kind.START, Kind.EXIT, Kind.SECRET_DOOR, Kind.TRAP}
    assert read("^^^\n#####\n#<.>#\n#####").height == 3
    with pytest.raises(DunlabError, match="which tiles are floor"):
        read("#####\n#.^.#\n#####")
