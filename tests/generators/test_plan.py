"""The generator `plan` builds exactly what its plan says."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

import dunlab
from dunlab.generators.plan.graph import read_plan
from dunlab.model.story import Backdrop
from dunlab.model.vault_library import ours
from dunlab.replay.recording import record
from tests.support import checker
from tests.support.drawn import at, broken_promises, copies, differences
from tests.support.plans import (
    SPEC_PLAN,
    as_built,
    as_written,
    plan_faults,
    plan_of,
    random_planar,
    square_for,
    text_of,
)
from tests.support.ports import ENGINES, assert_same_levels

CROSSING = "###+###\n#.....#\n#.....#\n+.....+\n#.....#\n#.....#\n###+###"
CELL = "#######\n#..$..#\n#.....#\n#.....#\n###+###"
HALL = "##+###+##\n#.......#\n+.......+\n#.......#\n##+###+##"
TEMPLATES = "\n\n".join(
    f"[{name}]\n{drawing}"
    for name, drawing in (
        *(("Gate", CROSSING), ("Hub", HALL), ("Hub", CROSSING), ("Armoury", CELL)),
        *(("Guard room", CROSSING), ("Throne", CELL), ("Hoard", CELL)),
    )
)


def assert_as_planned(level):
    assert (level.warnings, plan_faults(level), broken_promises(level)) == ((), [], []), level.link


def tags_at(level, kind):
    [(x, y)] = checker.spots(level, kind)
    return level.areas[level.area_map[y, x]].tags


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"furnishing": "tiles"},
        {"furnish": False},
        {"extra_rooms": 5},
        {"shapes": "cave"},
        {"room_gap": 1},
        {"vaults": TEMPLATES},
        {"vaults": ours("Shrine", "Treasury", "Nest"), "vault_count": 3, "width": 70, "height": 40},
        {"body_size": 3},
        {"body_size": 2, "vaults": TEMPLATES, "width": 70, "height": 50},
        {"water": 0.2, "chasm": 0.1},
    ],
    ids=lambda settings: " ".join(settings),
)
def test_the_level_has_exactly_the_plans_links(settings):
    levels = [dunlab.generate("plan", plan=SPEC_PLAN, seed=seed, **settings) for seed in range(12)]
    for level in levels:
        assert_as_planned(level)
        assert level.stats["clearance"] >= settings.get("body_size", 1)
    assert len({level.tiles.tobytes() for level in levels}) == len(levels)


def test_the_check_of_a_plan_can_fail():
    level = dunlab.generate("plan", plan=SPEC_PLAN)
    wanted, notes = as_written(text_of(level))
    names = {name for link in wanted for name in link[::2]}
    assert as_built(level, names) == (wanted, notes)
    assert ("Guard room", "->", "Gate") in wanted
    assert as_built(level, names - {"Hub"})[0] != wanted


@pytest.mark.parametrize("seed", range(20))
def test_the_seed_writes_a_plan_from_the_sliders(seed):
    rooms, locks, loops, shortcuts = 12 + seed, seed % 5, seed % 4, seed % 3
    asked = {"rooms": rooms, "locks": locks, "loops": loops, "shortcuts": shortcuts}
    level = dunlab.generate("plan", seed=seed, width=80, height=50, **asked)
    assert_as_planned(level)
    signs = [sign for _, sign, _ in as_written(text_of(level))[0]]
    assert level.stats["room_count"] == rooms
    assert (level.stats["locked_doors"], signs.count("->")) == (locks, shortcuts)
    assert len(signs) == rooms - 1 + loops + shortcuts
    typed = dunlab.generate(level.recipe, plan=text_of(level))
    assert (typed.entities, typed.tiles.tobytes()) == (level.entities, level.tiles.tobytes())


def test_any_sliders_write_a_plan_that_can_work():
    for seed in range(300):
        asked = {
            "rooms": 2 + seed % 13,
            "locks": seed % 6,
            "loops": seed % 7,
            "shortcuts": seed % 5,
        }
        level = dunlab.generate("plan", seed=seed, furnish=False, width=3, height=3, **asked)
        typed = level.recipe.replace(plan=text_of(level))
        assert len(read_plan(typed.values["plan"]).rooms) == asked["rooms"]


@pytest.mark.parametrize(("rooms", "loops"), [(35, 4), (50, 10), (100, 3)])
def test_large_plans_are_laid_whole(rooms, loops):
    plan = random_planar(rooms, loops, rooms)
    assert_as_planned(dunlab.generate("plan", plan=plan, **square_for(plan)))


def test_a_level_can_be_made_of_templates_alone():
    hubs = set()
    for seed in range(10):
        level = dunlab.generate("plan", plan=SPEC_PLAN, vaults=TEMPLATES, seed=seed)
        sizes = {area.tags[0]: area.size for area in level.areas if area.kind == "room"}
        hubs.add(sizes.pop("Hub"))
        assert sizes == {"Gate": 25, "Guard room": 25, "Armoury": 15, "Throne": 15, "Hoard": 15}
        # A spare doorway that was left open would be a corridor that leads to one room only.
        assert all(len(area.neighbours) > 1 for area in level.areas if area.kind == "corridor")
    assert hubs == {21, 25}


def test_templates_with_no_spare_doorway_can_close_loops():
    plan = random_planar(14, 3, 1)
    doors = Counter(room for link in as_written(plan)[0] for room in link[::2])
    rooms = {room: CROSSING.replace("+", "#", max(4 - count, 0)) for room, count in doors.items()}
    vaults = "\n\n".join(f"[{room}]\n{rooms[room] if doors[room] < 5 else HALL}" for room in rooms)
    for seed in range(6):
        level = dunlab.generate("plan", plan=plan, vaults=vaults, seed=seed, **square_for(plan))
        assert_as_planned(level)
        corridor = sum(area.size for area in level.areas if area.kind == "corridor")
        assert level.stats["monsters"] <= 1 + corridor / 16


def test_a_lake_in_a_vault_is_no_fault():
    cistern = "###+###\n#.....#\n#.===.#\n#.===.#\n#.===.#\n#######"
    assert dunlab.generate("plan", plan=SPEC_PLAN, vaults=f"[Hoard]\n{cistern}").warnings == ()


@pytest.mark.parametrize("body_size", [1, 2, 3])
@pytest.mark.parametrize("part", ["$", "##+## #...# #...# #####"])
def test_every_drawn_part_is_joined(part, body_size):
    for seed in range(5):
        level = dunlab.generate(
            "plan", drawing=at(25, 12, part), body_size=body_size, seed=seed, rooms=8
        )
        assert broken_promises(level) == []


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("### #m# #+#", "'Den' in `vaults` cannot hold the exit"),
        ("##### #...# ##### #m!m# ##+##", "'Den' in `vaults` cannot hold the exit"),
        ("##### #...# ##$## ##+##", "'Den' in `vaults` is left out"),
        ("### #.# ###", "'Den' in `vaults` is sealed"),
    ],
)
def test_a_vault_that_cannot_serve_is_named(rows, words):
    level = dunlab.generate("plan", vaults="[Den] required, exit\n" + rows.replace(" ", "\n"))
    assert words in " ".join(level.warnings)
    assert level.stats["solution_length"] > 0


def test_a_replay_lays_the_rooms_one_by_one_and_ends_in_the_level():
    level = dunlab.generate("plan", plan=SPEC_PLAN, vaults=TEMPLATES)
    replay = record(level)
    told = zip(replay.steps, replay.grids(), strict=True)
    frames = [
        (step.caption, grid == Backdrop.FLOOR) for step, (grid, _) in told if step.chapter == "Plan"
    ]
    assert frames[0][0] == "Room 1 of 6 is 'Gate'."
    assert (frames[0][1].sum(), len(frames)) == (25, 7)
    assert np.array_equal(frames[-1][1], level.floor)


def test_numbered_rooms_take_the_vault_of_their_name():
    level = dunlab.generate("plan", plan="Cell 1 - Hub - cell 2", vaults=f"[CELL]\n{CELL}")
    assert len(copies(level, CELL.replace(".", "?"))) == 2


def test_a_vaults_own_key_and_exit_stay_where_they_are_drawn():
    armoury, throne = CELL.replace("$", "a"), CELL.replace("$", ">")
    vaults = f"[Armoury]\n{armoury}\n\n[Throne]\n{throne}"
    level = dunlab.generate("plan", plan=SPEC_PLAN, vaults=vaults)
    assert_as_planned(level)
    assert copies(level, armoury)
    assert copies(level, throne)


def test_a_key_in_another_vault_does_not_open_the_plans_lock():
    for seed in range(5):
        vaults = ours("Jailer's key")
        level = dunlab.generate("plan", plan=SPEC_PLAN, vaults=vaults, seed=seed, width=70)
        assert_as_planned(level)
        assert sorted(each.lock for each in level.entities if each.kind == "key") == [1, 2, 3]


def test_a_vault_that_holds_the_exit_is_the_exits_room():
    level = dunlab.generate("plan", vaults=ours("Throne room"), width=70, height=40)
    assert tags_at(level, "exit") == ("Lair", "Throne room")


def test_extra_rooms_are_dead_ends():
    level = dunlab.generate("plan", plan=SPEC_PLAN, extra_rooms=6)
    assert (level.stats["room_count"], level.stats["room_loops"]) == (12, 1)


@pytest.mark.parametrize("settings", [{}, {"plan": SPEC_PLAN, "vaults": TEMPLATES}])
def test_each_floor_starts_in_its_start_room_under_the_exit_above(settings):
    for seed in range(3):
        stack = dunlab.floors("plan", 4, seed=seed, **settings)
        for above, level in pairwise(stack):
            assert checker.spots(above, "exit") == checker.spots(level, "start")
            assert_as_planned(level)
            assert np.array_equal(dunlab.from_link(level.link).tiles, level.tiles)


def test_floors_that_shrink_keep_their_plans():
    for level in dunlab.floors("plan", 4, rooms=8, width=90, height=50, to={"width": 44}):
        assert_as_planned(level)


def test_a_drawing_is_kept_and_leads_round_no_lock():
    drawing = at(20, 10, "##### #.$.# #...# ##.##") + "\n?\n?\n" + "?" * 30 + "######"
    for seed in range(8):
        level = dunlab.generate("plan", plan=SPEC_PLAN, drawing=drawing, seed=seed)
        assert_as_planned(level)
        assert differences(level, drawing) == []


def test_a_link_that_must_cross_is_left_out_and_named():
    plan = plan_of([(one, other) for one in range(3) for other in range(3, 6)])
    level = dunlab.generate("plan", plan=plan)
    [fault], [warning] = plan_faults(level), level.warnings
    one, _, other = next(
        iter(as_written(plan)[0] - as_built(level, {f"R{n}" for n in range(6)})[0])
    )
    assert fault.endswith("is missing")
    assert f"1 link of `plan`: '{one} - {other}'" in warning
    assert broken_promises(level) == []


def test_a_link_that_the_solution_needs_is_never_the_one_left_out():
    # R0 has only one way on before key A is found, and R3 only one way out.
    plan = "R0 -> R3\nR0 -A- R4\nR0 -A- R5\nR3 -> R1\nR2 -> R3\nR1 - R4 - R2 - R5 - R1\n"
    for seed in range(10):
        level = dunlab.generate("plan", plan=plan + "R1: key A\nR5: exit", seed=seed)
        [fault] = plan_faults(level)
        assert "'R0', '->'" not in fault
        assert "'R3', '->'" not in fault
        assert broken_promises(level) == []


@pytest.mark.parametrize("side", [5, 8, 12, 16, 20])
def test_a_map_that_is_too_small_is_still_playable(side):
    for seed in range(4):
        level = dunlab.generate("plan", seed=seed, width=side, height=side, rooms=30)
        assert "There was no space for" in level.warnings[0]
        assert broken_promises(level) == []


@pytest.mark.parametrize("engine", ENGINES)
def test_ports_give_the_same_levels(need, tmp_path, engine):
    crossing = plan_of([(one, other) for one in range(3) for other in range(3, 6)])
    recipes = [
        dunlab.Recipe.of("plan", seed=3),
        dunlab.Recipe.of("plan", plan=SPEC_PLAN, vaults=TEMPLATES),
        dunlab.Recipe.of("plan", plan=SPEC_PLAN, body_size=2, extra_rooms=2, shapes="all"),
        dunlab.Recipe.of("plan", rooms=6, drawing=at(9, 9, "<????$"), vaults=ours("Treasury")),
        dunlab.Recipe.of("plan", plan=crossing, width=40),
    ]
    assert_same_levels(need, tmp_path, engine, recipes)
