"""A player who is more than one tile wide."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import dunlab
from dunlab import generate, preset
from dunlab.render.overlays import paint
from tests.support.bodies import body_faults, ground_of, played, reach, square, wide_doors
from tests.support.checker import around, cells, faults, regions, spots
from tests.support.drawn import at, differences, places_named
from tests.support.levels import (
    NUMBER_SEEDS,
    drawings,
    drawn_cave,
    floor_rows,
    jumbles,
    recipes,
    shown,
    typed_level,
)

BODIES = (2, 3)
LOCKABLE = ("Caverns", "Dungeon", "Temple", "Warren", "Mine shafts", "Labyrinth", "Old keep")
PIECES = [
    {"name": "statue", "blocks": True, "least": 25},
    {"name": "coin", "least": 25},
]


def hall(body, role="", door="+"):
    inside = "." * (body + 2)
    rows = [f"#${inside}.#", *[f"#.{inside}.#"] * (body + 2)]
    return "\n".join([f"[Hall] {role}", "#" * (body + 6), *rows, f"###{door * body}###"])


@settings(max_examples=200)
@given(st.sampled_from(BODIES).flatmap(lambda body: recipes(largest_side=32, body_size=body)))
def test_a_wide_body_can_finish_any_level(recipe):
    level = generate(recipe)
    assert faults(level) + body_faults(level) == [], shown(level)


@pytest.mark.parametrize("name", LOCKABLE)
@pytest.mark.parametrize("furnishing", ["tiles", "areas"])
def test_locks_are_placed_as_asked_and_span_their_doorways(name, furnishing):
    for body in BODIES:
        values = {"body_size": body, "furnishing": furnishing, "locks": 1, "door_rate": 1}
        level = generate(preset(name), seed=1, **values)
        assert [len(tiles) for tiles, lock in wide_doors(level) if lock] == [body], shown(level)
        assert body_faults(level) == [], shown(level)
        assert level.stats["clearance"] >= body
        assert level.stats["locked_doors"] == 1
        assert level.stats["doors"] * body == len(spots(level, "door"))


def test_only_passages_are_widened_and_each_way_round_is_kept():
    cave = """
        ###############
        #...#######...#
        #.............#
        #...#######...#
        #...#######...#
        #...#######...#
        #.............#
        #...#######...#
        ##.############
        ###############
    """
    widened = """
        ###############
        #...#######...#
        #.............#
        #.............#
        #...#######...#
        #...#######...#
        #.............#
        #.............#
        ##.############
        ###############
    """
    assert floor_rows(drawn_cave(cave, body_size=2).floor) == widened.split()


@pytest.mark.parametrize("body", BODIES)
def test_a_perfect_maze_stays_perfect(body):
    level = generate("maze", seed=1, body_size=body)
    rock = {(x, y) for x in range(level.width) for y in range(level.height)} - cells(level.floor)
    assert len(regions(rock, around)) == 1
    assert (level.floor == level.layout).all()


@pytest.mark.parametrize("furnishing", ["tiles", "areas"])
def test_a_wide_mazes_dead_ends_hold_chests(furnishing):
    for body in BODIES:
        level = generate("maze", seed=1, body_size=body, furnishing=furnishing, branching=0.9)
        assert level.stats["chests"] >= 2, shown(level)
        assert body_faults(level) == [], shown(level)


def test_a_plans_rough_rooms_are_widened_and_gain_no_link():
    levels = [generate("plan", seed=seed, shapes="cave", body_size=3) for seed in range(12)]
    assert any((level.floor != level.layout).any() for level in levels)
    for level in levels:
        assert not places_named(level) and body_faults(level) == [], shown(level)
        doors = set(spots(level, "door", "secret_door", "one_way_door"))
        before, after = (regions(cells(each) - doors) for each in (level.layout, level.floor))
        assert len(before) == len(after), shown(level)


def test_a_plug_ins_layout_is_widened(registries):
    @dunlab.generator("thin")
    class Thin(dunlab.Settings):
        """One passage, one tile wide."""

        def carve(self, width, height, rng):
            floor = np.zeros((height, width), bool)
            floor[5, 1:-1] = floor[5:-1, 5] = True
            return floor

    assert [generate("thin", body_size=body).stats["clearance"] for body in BODIES] == [2, 3]


def test_rounded_rooms_that_wide_lanes_miss_are_joined_all_the_same():
    level = generate(preset("Warren"), seed=1, body_size=3)
    assert (level.stats["room_count"], level.warnings, body_faults(level)) == (11, (), [])


@pytest.mark.parametrize("name", ["Caverns", "Dungeon", "Sewers", "Skirmish"])
@pytest.mark.parametrize("body", BODIES)
def test_own_pieces_keep_the_way_clear_and_can_be_reached(name, body):
    level = generate(preset(name), seed=3, body_size=body, pieces=PIECES)
    covered = played(level, ground_of(level), body)
    assert spots(level, "statue")
    assert covered >= set(spots(level, "coin"))
    assert body_faults(level) == [], shown(level)


@pytest.mark.parametrize("generator", ["cave", "walker", "rooms", "maze"])
@pytest.mark.parametrize("role", ["", "locked", "exit, dead end"])
def test_a_vault_with_a_wide_doorway_can_be_entered(generator, role):
    for body in BODIES:
        values = {"width": 56, "height": 30, "vaults": hall(body, role), "vault_count": 1}
        level = generate(generator, seed=2, body_size=body, **values)
        assert (level.warnings, body_faults(level)) == ((), []), shown(level)
        assert level.stats["locked_doors"] == (role == "locked")
        facing = {(e.x, e.y): e.facing for e in level.entities}
        for tiles, _ in wide_doors(level):
            is_row = min(tiles)[1] == max(tiles)[1]
            assert {facing[tile] in ("north", "south") for tile in tiles} == {is_row}


def test_drawn_rock_is_never_dug_and_a_narrow_door_is_named():
    drawing = at(10, 8, "###### #$...# #....# #....# ###+##")
    level = generate("rooms", seed=1, body_size=2, drawing=drawing)
    assert differences(level, drawing) == []
    assert places_named(level) == [(13, 12)]
    assert "A player 2 tiles wide cannot get to" in level.warnings[0]


@given(
    st.sampled_from(["cave", "walker", "arena", "rooms", "maze"]),
    st.sampled_from(BODIES),
    drawings("??....#$+k", largest=7),
    st.sampled_from(["drawing", "vaults"]),
    st.integers(0, 99),
)
def test_a_wide_body_gets_round_anything_drawn_or_is_warned(generator, body, rows, setting, seed):
    assume(set(rows) - set("?\n"))
    text = at(3, 3, rows) if setting == "drawing" else rows
    values = {"width": 26, "height": 20, "furnish": True, "locks": 1, setting: text}
    level = generate(generator, seed=seed, body_size=body, **values)
    assert setting == "vaults" or differences(level, text, "<>a") == [], shown(level)
    # A vault of nothing but chests is a room that no player can stand in.
    found = [fault for fault in body_faults(level) if not fault.startswith("the room")]
    assert places_named(level) or found == [], shown(level)


def test_a_map_that_is_too_small_says_so():
    level = generate("walker", seed=1, width=4, height=4, fill=0.2, body_size=3)
    assert any("fits nowhere" in warning for warning in level.warnings)


@pytest.mark.parametrize("name", ["Caverns", "Dungeon", "Labyrinth", "Skirmish"])
@pytest.mark.parametrize("body", BODIES)
def test_every_floor_of_a_stack_can_be_finished(name, body):
    for level in dunlab.floors(preset(name).replace(body_size=body), 4):
        assert level.stats["clearance"] >= body, shown(level)


@given(NUMBER_SEEDS, st.integers(1, 3))
def test_skirmish_has_cover_in_clumps_and_no_narrow_gap(seed, body):
    level = generate(preset("Skirmish"), seed=seed, body_size=body)
    floor, cover = cells(level.floor), cells(~level.floor)
    clumps = regions(cover)
    assert len(clumps) == len(regions(cover, around)), shown(level)
    assert len(cover) >= 3 * len(clumps), shown(level)
    assert reach(floor, body, spots(level, "start")[0]) == floor, shown(level)


@pytest.mark.parametrize(
    ("picture", "clearance"),
    [
        ("<..#... ....... ...#..>", 1),
        ("<..#... ....... ......>", 2),
        ("<...... ...x... ......>", 1),
        ("<...... ....... ......>", 3),
        ("<...... ....... ......> a######", 1),
        ("<..A... ...A... a..#..>", 2),
        ("<..#... ...#... ...#..>", 0),
    ],
)
def test_clearance(picture, clearance):
    assert typed_level(picture).stats["clearance"] == clearance


@given(jumbles())
def test_the_overlay_marks_what_a_body_cannot_get_to(level):
    ground, [(x, y)] = ground_of(level), spots(level, "start")

    def covered(body):
        places = square((x - body + 1, y - body + 1), body)
        fitting = (place for place in places if square(place, body) <= ground)
        found = regions({place for place in ground if square(place, body) <= ground})
        homes = [region for place in fitting for region in found if place in region]
        return {tile for region in homes for place in region for tile in square(place, body)}

    marks = paint(level, "clearance").marks
    assert cells(marks == 1) == covered(1) - covered(2)
    assert cells(marks == 2) == covered(2) - covered(3)
