"""Stacks of floors: their stairs, seeds, ramps, links and files."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dunlab
from dunlab import DunlabError, Recipe
from dunlab.formats.native.recipe_file import read_recipe_file, write_recipe_file
from dunlab.generators import GENERATORS
from dunlab.plugins.loading import load_file
from dunlab.recipes.links import write_link
from dunlab.recipes.stack import Stack, floor_seed, ramped, read_ramp
from tests.support.checker import faults, spots
from tests.support.levels import recipes
from tests.support.plugins import HALL

BOSS = "[Boss] required, exit, floors last\n#######\n#.....#\n#.$>$.#\n#.....#\n###+###"
SIZES = {
    "level": ({}, {}),
    "growing": ({}, {"width": 44, "height": 33}),
    "shrinking": ({}, {"width": 14, "height": 12}),
    "turning": ({"width": 40, "height": 14}, {"width": 14, "height": 40}),
    "random": ({"random_size": True, "min_width": 13, "min_height": 13}, {}),
}


def assert_stairs_meet(levels):
    for upper, lower in pairwise(levels):
        assert spots(upper, "exit") == spots(lower, "start") != [], lower.link


@pytest.mark.parametrize("sizes", SIZES)
@pytest.mark.parametrize("generator", list(GENERATORS))
def test_the_stairs_meet_and_every_floor_keeps_every_rule(generator, sizes):
    first, last = SIZES[sizes]
    recipe = Recipe.of(generator, **{"width": 30, "height": 24, "locks": 1, **first})
    for seed in range(8):
        levels = dunlab.floors(recipe, 4, to=last, seed=seed)
        assert_stairs_meet(levels)
        for level in levels:
            assert faults(level) == [], level.link
        assert {name: getattr(levels[-1], name) for name in last} == last


@settings(max_examples=60)
@given(recipes(), st.integers(3, 24), st.integers(3, 24))
def test_with_any_settings_the_stairs_meet_or_a_warning_says_why(recipe, width, height):
    levels = dunlab.floors(recipe, 3, to={"width": width, "height": height})
    for upper, lower in pairwise(levels):
        if spots(upper, "exit") != spots(lower, "start"):
            assert any(
                "no exit" in each or "no floor" in each or "not meet" in each
                for each in upper.warnings
            )
    assert [dunlab.from_link(level.link) for level in levels] == levels


def test_a_plug_ins_floors_meet_and_its_settings_ramp(registries, tmp_path):
    (path := tmp_path / "hall.py").write_text(HALL)
    load_file(path)
    for seed in range(10):
        levels = dunlab.floors("hall", 3, to={"pillars": 50, "width": 12}, seed=seed)
        assert_stairs_meet(levels)
        assert [level.recipe.values["pillars"] for level in levels] == [6, 28, 50]


def test_the_first_floor_is_the_recipes_own_level_and_more_floors_leave_the_upper_ones():
    recipe = Recipe.of("rooms", seed="goblin", width=40, height=30)
    three = dunlab.floors(recipe, 3)
    assert three[0] == dunlab.generate(recipe)
    assert dunlab.floors(recipe, 5)[:3] == three
    assert dunlab.floors(recipe, 1, to={"rooms": 3}) == three[:1]


def test_floor_seeds_are_splitmix64s_published_outputs():
    outputs = 6457827717110365317, 3203168211198807973, 9817491932198370423
    assert [floor_seed(1234567, n) for n in (1, 2, 3, 4)] == [1234567, *(n >> 12 for n in outputs)]


def test_floors_of_neighbouring_seeds_share_nothing():
    seeds = [floor_seed(seed, number) for seed in range(-500, 500) for number in range(1, 21)]
    assert len(set(seeds)) == len(seeds)
    levels = [each for seed in range(10) for each in dunlab.floors("cave", 5, seed=seed)]
    assert len({level.layout.tobytes() for level in levels}) == 50


@pytest.mark.parametrize(
    "values",
    [
        [0.45, 0.475, 0.5, 0.525, 0.55],
        [0.0, 0.333333, 0.666667, 1.0],
        [1e-9, 1e-9, 2e-9],
        [0, 1, 1],
        [9, 7, 4, 2],
        [-3, -2, -2],
        [False, False, True, True, True],
        ["cave", "cave", "dungeon", "dungeon"],
    ],
)
def test_a_ramp(values):
    steps = len(values) - 1
    found = [ramped(values[0], values[-1], step, steps) for step in range(steps + 1)]
    assert list(map(repr, found)) == list(map(repr, values))


def test_a_drawn_start_holds_for_the_first_floor_and_the_rest_of_the_drawing_for_all():
    for seed in range(10):
        levels = dunlab.floors("cave", 4, seed=seed, width=30, drawing="?\n??<..$\n??####")
        assert spots(levels[0], "start") == [(2, 1)]
        assert_stairs_meet(levels)
        assert all((5, 1) in spots(level, "chest") and not level.warnings for level in levels)


def test_a_drawn_exit_gives_way_on_the_floor_that_starts_there():
    levels = dunlab.floors("cave", 3, width=30, drawing="?\n?\n??>")
    assert_stairs_meet(levels)
    assert [spots(level, "exit") == [(2, 2)] for level in levels] == [True, False, True]


def test_a_drawn_exit_that_the_floor_below_lacks_is_moved_with_a_warning():
    drawing = "?\n?\n" + "?" * 27 + ">"
    upper, lower = dunlab.floors("cave", 2, to={"width": 20}, width=30, drawing=drawing)
    assert_stairs_meet([upper, lower])
    assert "cannot start at row 2, column 27" in upper.warnings[0]


@pytest.mark.parametrize("generator", ["cave", "rooms"])
def test_stairs_lead_round_a_drawing_that_only_the_floor_below_has(generator):
    hall = [
        "#" * 16,
        *["#" + "." * 14 + "#"] * 8,
        "#" + "." * 7 + ">" + "." * 6 + "#",
        "#" * 8 + "+" + "#" * 7,
    ]
    recipe = Recipe.of(
        generator, width=30, height=24, drawing="\n".join(hall), drawing_floors="last"
    )
    for seed in range(15):
        upper, lower = dunlab.floors(recipe, 2, seed=seed)
        assert_stairs_meet([upper, lower])
        [(x, y)] = spots(lower, "start")
        assert (x > 15 or y > 10) and spots(lower, "exit") == [(8, 9)]
        assert all("rooms fit" in warning for warning in lower.warnings)
        assert "#" not in upper.recipe.values["drawing"]


def test_a_vault_keeps_to_its_floors_and_a_lone_level_has_them_all():
    vaults = f"{BOSS}\n\n[Well] required, floors 1, 3\n#.#\n...\n#.#"
    recipe = Recipe.of("rooms", width=44, height=32, vaults=vaults)

    def names(level):
        return sorted(vault.name for vault in level.draft.drawn.vaults)

    for seed in range(5):
        levels = dunlab.floors(recipe, 4, seed=seed)
        assert list(map(names, levels)) == [["Well"], [], ["Well"], ["Boss"]]
        assert_stairs_meet(levels)
        assert [dunlab.from_link(level.link) for level in levels] == levels
    assert names(dunlab.generate(recipe)) == ["Boss", "Well"]


def test_a_piece_keeps_to_its_floors():
    pieces = [
        {"name": "rat", "least": 2, "floors": [1, 2]},
        {"name": "dragon", "floors": "last"},
        {"name": "coin", "least": 3},
    ]
    levels = dunlab.floors("rooms", 3, width=40, height=30, pieces=pieces)
    counts = [[len(spots(level, each["name"])) for each in pieces] for level in levels]
    assert counts == [[2, 0, 3], [2, 0, 3], [0, 1, 3]]
    assert [dunlab.from_link(level.link) for level in levels] == levels
    with pytest.raises(DunlabError, match="Piece 1, 'rat': floors must be first, last"):
        Recipe.of("rooms", pieces=[{"name": "rat", "floors": "top"}])


def test_a_link_to_a_stack_opens_on_its_floor_and_gives_the_rest():
    recipe = Recipe.of("cave", seed=7)
    levels = dunlab.floors(recipe, 4, to={"density": 0.55, "width": 32})
    view = {"floors": "4", "to": "density=0,55,width=32", "on_floor": "3"}
    third = dunlab.from_link(write_link(recipe, view))
    assert third == levels[2]
    assert dunlab.floors(third) == levels


@pytest.mark.parametrize(
    ("view", "message"),
    [
        ("floors=101", "floors must be a whole number from 1 to 100"),
        ("floors=3&on_floor=4", "on_floor must be a whole number from 1 to 3"),
        ("floors=3&to=density", "name=value"),
        ("floors=3&to=density=2", "last floor, density must be a number from 0 to 1"),
    ],
)
def test_a_link_with_bad_floors_says_why(view, message):
    with pytest.raises(DunlabError, match=message):
        dunlab.from_link(f"generator=cave&{view}")


@pytest.mark.parametrize(
    ("count", "to", "message"),
    [
        *((count, None, "from 1 to 100") for count in (0, 10**9, 2.5, True, None, "five")),
        (3, {"densty": 0.5}, "Did you mean density"),
        (3, {"width": 9000}, "last floor, width must be"),
        (3, {"seed": 4}, "seed cannot ramp"),
        (3, {"drawing": "."}, "cannot ramp"),
        (3, 0.55, "settings by name"),
    ],
)
def test_bad_floors_are_refused_before_any_is_built(count, to, message, monkeypatch):
    monkeypatch.setattr("dunlab.recipes.floors.build", None)
    with pytest.raises(DunlabError, match=message):
        dunlab.floors("cave", count, to=to)


@given(st.text("ab_-=,;0.5 %", max_size=20))
def test_any_ramp_is_read_or_refused(text):
    try:
        ramp = read_ramp(text)
    except DunlabError as error:
        assert "name=value" in str(error)
    else:
        assert bool(ramp) == ("=" in text)


def test_a_recipe_file_keeps_the_stack(tmp_path):
    recipe = Recipe.of(
        "rooms",
        width=40,
        height=30,
        vaults=BOSS,
        drawing_floors="1 3",
        pieces=[{"name": "rat", "floors": 2}],
    )
    to = {"rooms": 4, "loop_chance": 0.5, "theme": "cave", "furnish": False}
    stack = Stack.of(recipe, 3, to)
    (path := tmp_path / "keep.toml").write_bytes(data := write_recipe_file(recipe, [], stack))
    assert b"\nfloors = 3\nto.rooms = 4\n" in data
    assert read_recipe_file(data) == (recipe, (), stack)
    assert dunlab.floors(dunlab.load(path)) == dunlab.floors(recipe, 3, to=to)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("to.density = 0.5", "needs a line like floors = 5"),
        ("floors = 3\nto = 4", "settings by name"),
        ("floors = 3\nto.loops = true", "not true or false"),
        ("floors = [3]", "from 1 to 100"),
    ],
)
def test_a_recipe_file_with_bad_floors_says_why(lines, message):
    with pytest.raises(DunlabError, match=message):
        read_recipe_file(f'generator = "cave"\n{lines}'.encode())


def test_exports_hold_every_floor_under_names_that_sort(tmp_path):
    levels = dunlab.floors("cave", 11, seed=7)
    files = dunlab.export(levels, "json")
    assert list(files) == sorted(files) == [f"cave-7-floor-{n:02}.json" for n in range(1, 12)]
    for level, (name, data) in zip(levels, files.items(), strict=True):
        (path := tmp_path / name).write_bytes(data)
        assert dunlab.load(path) == level
    assert list(dunlab.export(levels[9], "text", name="Keep")) == ["keep-floor-10.txt"]
