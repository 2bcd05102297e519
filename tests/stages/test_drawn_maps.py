"""What is drawn is there on every seed, and the level round it keeps its promises."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dunlab
from dunlab import generate
from dunlab.core.grid import framed
from dunlab.generators import GENERATORS
from dunlab.generators.example.carving import departures
from dunlab.model.story import Backdrop
from dunlab.replay.recording import record
from tests.support import checker
from tests.support.drawn import (
    ESSENTIALS,
    at,
    broken_promises,
    differences,
    kept,
    picture,
    places_named,
)
from tests.support.levels import drawings, recipes, shown

SIZE = {"width": 41, "height": 25}
ROOM = at(12, 8, "####+#### #$.....g# #...m.... #!.....x# #########")
FURNISHINGS = [{"furnishing": "tiles"}, {"furnishing": "areas"}, {"furnish": False}]
every_generator = pytest.mark.parametrize("generator", GENERATORS)
# A plan joins each drawn part to one room only, and places its vaults with its rooms.
all_but_plans = pytest.mark.parametrize(
    "generator", [each for each in GENERATORS if each != "plan"]
)


def drawing_warning(level):
    return " ".join(warning for warning in level.warnings if "`drawing`" in warning)


@all_but_plans
@pytest.mark.parametrize("furnishing", FURNISHINGS, ids=str)
def test_a_drawn_room_is_there_and_both_its_doorways_lead_somewhere(generator, furnishing):
    for seed in range(6):
        level = generate(
            generator, seed=seed, drawing=ROOM, **SIZE, **{"furnish": True} | furnishing
        )
        assert not differences(level, ROOM) and not broken_promises(level), shown(level)
        assert not drawing_warning(level)
        outside = checker.cells(level.floor) - {(16, 8), (20, 10)}
        for doorstep in ((16, 7), (21, 10)):
            assert doorstep in outside, shown(level)
            assert generator == "maze" or len(checker.flood(outside, [doorstep])) >= 6, shown(level)


@st.composite
def drawn_recipes(draw):
    recipe = draw(recipes(largest_side=30, random_size=False))
    joined = {"keep_connected": True} if recipe.generator == "arena" else {}
    if recipe.values.get("connect") == "none":
        joined = {"connect": "tunnel"}
    glyphs = draw(st.sampled_from(["??#.", "????????....####+$mx!:AaBb", "??????????$.+Aa"]))
    rows = [list(row) for row in draw(drawings(glyphs)).split()]
    for end in draw(st.sets(st.sampled_from("<>"))):
        row = draw(st.sampled_from(rows))
        row[draw(st.integers(0, len(row) - 1))] = end
    drawing = at(draw(st.integers(0, 6)), draw(st.integers(0, 6)), " ".join(map("".join, rows)))
    sides = {name: recipe.values[name] + 8 for name in ("width", "height")}
    return recipe.replace(drawing=drawing, **joined, **sides)


@settings(max_examples=120)
@given(drawn_recipes())
def test_any_drawing_is_there_and_is_played_through_or_a_warning_says_where(recipe):
    level = generate(recipe)
    assert not differences(level, recipe.values["drawing"], ESSENTIALS), shown(level)
    if broken_promises(level) and len(checker.spots(level, "start", "exit")) == 2:
        assert drawing_warning(level) and places_named(level), shown(level)
    assert len(checker.spots(level, "start")) <= 1 >= len(checker.spots(level, "exit"))
    assert all(level.floor[entity.y, entity.x] for entity in level.entities)
    assert (level.area_map >= 0).sum() == level.floor.sum() and dict(level.stats)
    assert dunlab.from_link(level.link) == level


@every_generator
def test_any_rectangle_of_a_level_can_be_kept(generator):
    random = np.random.default_rng(1)
    for seed in range(12):
        # A piece of a plan may have a one-way door or a lock that shuts the rest off.
        open_plan = {"shortcuts": 0, "locks": 0} if generator == "plan" else {}
        first = generate(generator, seed=seed, **SIZE, **open_plan)
        drawing = kept(first, *random.integers(0, 14, 2), *random.integers(2, 22, 2))
        level = generate(first.recipe, seed=seed + 100, drawing=drawing)
        assert not differences(level, drawing) and not broken_promises(level), shown(level)
        assert not drawing_warning(level), shown(level)


@every_generator
def test_a_whole_level_kept_is_that_level(generator):
    first = generate(generator, seed=3, furnish=True, locks=2, **SIZE)
    level = generate(first.recipe, seed=4, drawing=kept(first, 0, 0, 99, 99))
    assert (picture(level) == picture(first)).all() and not drawing_warning(level)


@every_generator
@pytest.mark.parametrize("tile", [(0, 0), (1, 1), (40, 12), (20, 12), (7, 18), (8, 23)])
def test_a_start_can_be_forced_on_to_any_tile(generator, tile):
    for seed in range(3):
        level = generate(generator, seed=seed, drawing=at(*tile, "<"), **SIZE)
        assert checker.spots(level, "start") == [tile] and not broken_promises(level), shown(level)
        assert level.stats["route_length"] >= 15, shown(level)
        if generator == "rooms" and 0 < tile[0] < 40:
            assert level.areas[level.area_map[tile[::-1]]].kind == "room", shown(level)


def test_rooms_keep_clear_of_a_drawn_room_and_count_it():
    floor = at(20, 10, " ".join(["......."] * 5))
    for seed in range(10):
        level = generate("rooms", seed=seed, drawing=floor, rooms=9)
        assert level.stats["room_count"] == 9 and not level.warnings, shown(level)
        assert (level.area_map == level.area_map[12, 23]).sum() == 35, shown(level)


@pytest.mark.parametrize("passage_width", [1, 2])
def test_a_maze_stays_perfect_or_without_dead_ends_round_a_kept_part(passage_width):
    for seed in range(8):
        perfect = generate("maze", seed=seed, furnish=False, passage_width=passage_width)
        drawing = kept(perfect, 7 + seed, 5 + seed // 2, 17, 12)
        level = generate(perfect.recipe, seed=99, drawing=drawing)
        rock = checker.cells(np.pad(~level.floor, 1, constant_values=True))
        assert len(checker.regions(rock, checker.around)) == 1, shown(level)
    braided = generate("maze", seed=1, braid=1, furnish=False, drawing=at(14, 8, "##### " * 5))
    floor = checker.cells(braided.floor)
    assert not [cell for cell in floor if checker.place_of(floor, cell) == "alcove"], shown(braided)


@pytest.mark.parametrize("furnishing", ["tiles", "areas"])
@pytest.mark.parametrize("keys", ["a", "e", "a?b"])
def test_a_key_drawn_without_its_door_costs_no_lock_in_silence(keys, furnishing):
    for seed in range(6):
        level = generate("rooms", seed=seed, locks=5, drawing=at(2, 2, keys), furnishing=furnishing)
        locks = len(checker.numbered(level, "door"))
        warned = [text for text in level.warnings if "lower `locks`" in text.lower()]
        assert bool(warned) == (locks < 5), shown(level)


def test_the_warning_says_when_a_drawn_key_has_used_up_a_lock_number():
    level = generate("rooms", seed=1, locks=5, drawing="?\n?\n??a")
    [warning] = [text for text in level.warnings if "`locks`" in text]
    assert len(checker.numbered(level, "door")) == 4
    assert "Placed 4 of 5 locks" in warning and "drawn without its door" in warning
    assert len(checker.numbered(generate(level.recipe, drawing="?\n?\n??."), "door")) == 5


def test_a_map_from_an_example_is_collapsed_round_the_drawing():
    drawing = kept(generate("example", seed=1, connect="none"), 20, 10, 14, 9)
    level = generate("example", seed=2, drawing=drawing)
    assert not departures(level.draft, level.recipe.settings, framed(level.layout)).any(), shown(
        level
    )


@pytest.mark.parametrize(
    ("drawing", "words", "tile"),
    [
        ("##### #...# #####", "is sealed off", (6, 5)),
        ("<..<", "a second start", (8, 4)),
        (">. .>", "a second exit", (6, 5)),
        ("..Z", "'Z'", (7, 4)),
        ("?" * 40 + ".", "off the 41 x 25 map", (45, 4)),
        ("##### #..$. #####", "blocks the only way", (8, 5)),
        ("##### #.a.A #####", "has no key that can be reached", (9, 5)),
        ("..... .#A#. .....", "shuts nothing off", (7, 5)),
        (".a.", "has no locked door", (6, 4)),
    ],
)
def test_what_cannot_be_met_is_named_by_row_and_column(drawing, words, tile):
    level = generate("cave", seed=1, drawing=at(5, 4, drawing), **SIZE)
    assert words in drawing_warning(level) and places_named(level)[0] == tile, shown(level)


@every_generator
@pytest.mark.parametrize("furnishing", FURNISHINGS, ids=str)
def test_a_locked_door_in_a_wall_across_the_map_gets_a_key_before_it(generator, furnishing):
    wall = at(0, 12, "#" * 25 + "B" + "#" * 15)
    for seed in range(4):
        wanted = {"furnish": True, "locks": 3} | furnishing
        level = generate(generator, seed=seed, drawing=wall, **SIZE, **wanted)
        assert not differences(level, wall) and not broken_promises(level), shown(level)
        keys = [entity.lock for entity in level.entities if entity.kind == "key"]
        assert 2 in keys and len(set(keys)) == len(keys) <= 3


def test_a_drawn_key_is_given_one_of_the_locks_asked_for():
    for seed in range(5):
        level = generate("rooms", seed=seed, drawing=at(20, 10, "<.c"), locks=1)
        assert checker.numbered(level, "key") == {3: (22, 10)} and not level.warnings, shown(level)
        assert list(checker.numbered(level, "door")) == [3] and not broken_promises(level)


def test_an_arena_has_the_obstacles_asked_for_with_those_drawn():
    for seed in range(5):
        level = generate("arena", seed=seed, top_up=True, drawing=at(1, 1, "#### .<.. ...."))
        assert (~level.floor).sum() == int(11 * 11 * 0.2), shown(level)


def test_a_drawn_start_costs_a_crowded_map_no_rooms():
    for seed in range(20):
        level = generate("rooms", seed=seed, width=30, height=24, drawing=at(4 + seed, 9, "<"))
        assert level.stats["room_count"] == 12 and not level.warnings, shown(level)


def test_drawn_pieces_count_toward_the_numbers_asked_for():
    level = generate("rooms", drawing=ROOM, min_chests=3, max_chests=3, max_monsters=1)
    assert (level.stats["chests"], level.stats["monsters"]) == (3, 1)


def test_parts_that_are_left_apart_stay_so_but_the_drawing_is_joined():
    for seed in range(5):
        level = generate("cave", seed=seed, connect="none", density=0.35, drawing=ROOM, **SIZE)
        floor = checker.cells(level.floor)
        assert len(checker.regions(floor)) > 1
        assert (16, 10) in checker.flood(floor, checker.spots(level, "start"))


def test_a_plug_in_takes_a_drawing(registries):
    @dunlab.generator("slab")
    class Slab(dunlab.Settings):
        def carve(self, width, height, rng):
            return np.pad(np.ones((height - 2, 4), bool), ((1, 1), (1, width - 5)))

    level = generate("slab", drawing=ROOM, **SIZE)
    assert not differences(level, ROOM) and not broken_promises(level), shown(level)


@all_but_plans
def test_the_replay_shows_the_drawing_from_first_to_last(generator):
    level = generate(generator, seed=2, drawing=ROOM, vaults="#.#\n#$#\n###", **SIZE)
    replay = record(level)
    assert [step.chapter for step in replay.steps[:2]] == ["Drawing"] * 2
    for step, (backdrops, _) in zip(replay.steps, replay.grids(), strict=True):
        assert backdrops[10, 14] not in (Backdrop.ROCK, Backdrop.BLOCK), step.caption
        assert backdrops[12, 14] != Backdrop.FLOOR, step.caption
        if step.chapter == "Repair":
            repaired = backdrops == Backdrop.FLOOR
    assert (repaired == level.floor).all()
