"""Vaults are placed whole and apart, and play their roles."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dunlab import Recipe, floors, generate
from dunlab.core.grid import unframed
from dunlab.generators import GENERATORS
from dunlab.model.vault_library import LIBRARY, ours
from tests.support import checker
from tests.support.drawn import (
    ESSENTIALS,
    as_array,
    at,
    broken_promises,
    copies,
    differences,
    places_named,
)
from tests.support.levels import drawings, shown

SIZE = {"width": 60, "height": 40}
CELL = "#######\n#$.m..#\n#.....#\n#g..#..\n##+####"  # Each of its poses differs.
HALL = "##.##\n#.x.#\n#...#\n#w.H#\n##.##"
# A plan places its vaults in a way of its own, which has its own tests.
every_generator = pytest.mark.parametrize("generator", [g for g in GENERATORS if g != "plan"])


def vault_warning(level):
    return " ".join(warning for warning in level.warnings if "`vault" in warning)


def area_of(level, vault):
    [(x, y, _)] = copies(level, vault)
    return level.areas[level.area_map[y + 2, x + 2]]


@every_generator
def test_each_vault_is_used_before_any_is_repeated_and_is_one_room(generator):
    for seed in range(5):
        level = generate(generator, seed=seed, vaults=f"{CELL}\n\n{HALL}", vault_count=4, **SIZE)
        assert not vault_warning(level) and not broken_promises(level), shown(level)
        for vault in (CELL, HALL):
            found = copies(level, vault)
            assert len(found) == 2, shown(level)
            for x, y, _ in found:
                area = level.area_map[y + 2, x + 2]
                if area >= 0:
                    assert (level.area_map == area).sum() == (as_array(vault) != "#").sum()
                    assert level.areas[area].kind == "room"


@pytest.mark.parametrize(
    ("options", "poses"),
    [
        ("", range(8)),
        ("no mirroring", range(4)),
        ("no turning", (0, 4)),
        ("no turning, no mirroring", [0]),
    ],
)
def test_the_seed_turns_and_mirrors_a_vault_unless_told_not_to(options, poses):
    levels = (generate("cave", seed=seed, vaults=f"[] {options}\n{CELL}") for seed in range(50))
    assert {pose for level in levels for _, _, pose in copies(level, CELL)} == set(poses)


def test_the_start_and_the_exit_do_not_stand_in_the_way_to_a_vault():
    for seed in range(15):
        level = generate("cave", seed=seed, vaults=f"[] dead end\n{CELL}", width=40, height=30)
        floor = checker.cells(level.floor) - set(checker.spots(level, "start", "exit"))
        assert len(checker.regions(floor)) == 1, shown(level)


def test_a_required_vault_is_always_there():
    for seed, count in enumerate((0, 1, 1, 1, 1)):
        level = generate(
            "rooms", seed=seed, vaults=f"{HALL}\n\n[] required\n{CELL}", vault_count=count
        )
        assert (len(copies(level, CELL)), len(copies(level, HALL))) == (1, 0)


@pytest.mark.parametrize("generator", ["rooms", "maze", "cave"])
@pytest.mark.parametrize("furnishing", ["tiles", "areas"])
def test_roles(generator, furnishing):
    for seed in range(4):
        recipe = Recipe.of(generator, seed, furnishing=furnishing, locks=2, **SIZE)
        level = generate(recipe, vaults=f"[] dead end\n{CELL}")
        assert area_of(level, CELL).role == "dead_end", shown(level)

        level = generate(recipe, vaults=f"[] exit\n{CELL}")
        assert len(copies(level, CELL.replace("#.....#", "#..>..#"))) == 1, shown(level)

        level = generate(recipe, vaults="[] locked\n#####\n#g.H#\n#...#\n#&.w#\n##+##")
        assert not broken_promises(level) and not places_named(level), shown(level)
        area = area_of(level, "#####\n#g.H#\n#...#\n#&.w#\n##+##")
        shut = checker.walkable_in(level) - set(checker.numbered(level, "door").values())
        reached = checker.flood(shut, checker.spots(level, "start"))
        assert all(level.area_map[y, x] != area.id for x, y in reached), shown(level)


WELL = "######### #.......# #..###..# #..#.#..# #..###..# #.......# ####.####"


def can_reach_the_exit(level):
    [goal] = checker.spots(level, "exit")
    return not any(str(goal) in promise for promise in broken_promises(level))


@every_generator
@pytest.mark.parametrize("roles", ["exit", "exit, locked", "exit, dead end"])
def test_the_exit_passes_over_a_middle_that_is_sealed_off(generator, roles):
    vault = f"[Well] required, {roles}\n" + WELL.replace(" ", "\n")
    for seed in range(3):
        for level in floors(generator, 2, seed=seed, vaults=vault, width=40, height=30):
            assert can_reach_the_exit(level), shown(level)
            assert level.draft.drawn.vault_of[level.draft.exit] == 1, shown(level)


@every_generator
@pytest.mark.parametrize(
    "rows",
    ["##### #...# ##### #m!m# ##+##", "##### #...# ##$## ##+##", "### #m# #+#"],
    ids=["behind rock", "behind a chest", "none at all"],
)
def test_the_exit_goes_elsewhere_if_a_vault_has_no_bare_floor_within_reach(generator, rows):
    vault = "[Den] required, exit\n" + rows.replace(" ", "\n")
    for seed in range(3):
        level = generate(generator, seed=seed, vaults=vault, width=40, height=30)
        assert can_reach_the_exit(level), shown(level)
        assert "'Den' in `vaults` cannot hold the exit" in vault_warning(level)


def test_an_exit_that_is_sealed_in_with_the_start_stays_where_released_links_have_it():
    vault = "[Cell] required, exit\n#######\n#<....#\n#.....#\n#######\n###+###"
    level = generate("rooms", vaults=vault)
    assert level.stats["route_length"] == 3, shown(level)


@pytest.mark.parametrize("vault", LIBRARY, ids=lambda vault: vault.name)
def test_our_vaults_play_in_rooms_mazes_and_caves(vault):
    for seed, generator in enumerate(["rooms", "maze", "cave"] * 2):
        level = generate(generator, seed=seed, vaults=vault.text, **SIZE)
        assert not level.warnings and not broken_promises(level), shown(level)
        assert len(copies(level, vault.drawing)) == 1, shown(level)
        floor = checker.cells(level.floor)
        near = checker.flood(floor, checker.spots(level, "start"), 5)
        assert not near.keys() & checker.spots(level, "monster", "spawner", "trap"), shown(level)
        for cell in checker.spots(level, "torch"):
            assert checker.place_of(floor, cell) != "open", shown(level)


@pytest.mark.parametrize(
    ("vaults", "count", "words"),
    [
        ("[Long]\n" + "." * 30, 1, "Placed 0 of 1 vault. 'Long' (30 x 1) does not fit."),
        (HALL, 30, "Another 'Vault 1' (5 x 5) does not fit."),
        ("###\n#.#\n###", 1, "'Vault 1' in `vaults` is sealed"),
        ("?.\n.Z", 1, "has 'Z' at row 1, column 1"),
        ("[] locked\n..", 6, "would make more than 5 locks"),
        ("[] exit\n..", 2, "holds a start or exit, so it is used once"),
    ],
)
def test_a_vault_that_cannot_be_placed_gives_a_warning(vaults, count, words):
    level = generate("cave", vaults=vaults, vault_count=count, width=28, height=28)
    assert words in vault_warning(level) and not broken_promises(level), shown(level)


def test_vaults_that_only_just_fit_are_packed():
    level = generate("cave", vaults=HALL, vault_count=3, width=17, height=9)
    assert len(copies(level, HALL)) == 3 and not broken_promises(level), shown(level)


OPTIONS = st.sampled_from(["", "required", "locked", "dead end", "exit, locked", "no turning"])
DRAWN_VAULTS = st.lists(
    st.tuples(OPTIONS, drawings("....###?+$mAa", largest=7)), min_size=1, max_size=3
)


@settings(max_examples=200)
@given(
    st.sampled_from([each for each in GENERATORS if each != "plan"]),
    DRAWN_VAULTS,
    drawings("???..#", largest=8),
    st.fixed_dictionaries(
        {
            "seed": st.integers(0, 999),
            "width": st.integers(8, 40),
            "height": st.integers(8, 30),
            "vault_count": st.integers(0, 5),
            "locks": st.integers(0, 5),
            "furnishing": st.sampled_from(["tiles", "areas"]),
        }
    ),
)
def test_any_vaults_are_whole_and_apart_and_play_or_warn(generator, vaults, drawing, values):
    text = "\n\n".join(f"[{n}] {options}\n{rows}" for n, (options, rows) in enumerate(vaults))
    level = generate(generator, vaults=text, drawing=drawing, **values)
    assert not differences(level, drawing, ESSENTIALS), shown(level)
    if broken_promises(level) and len(checker.spots(level, "start", "exit")) == 2:
        assert places_named(level), shown(level)
    placed = level.draft.drawn.vaults
    assert len(placed) >= values["vault_count"] or vault_warning(level)
    tiles = [(x + i, y + j) for _, x, y, w, h, _ in placed for i in range(w) for j in range(h)]
    assert len(tiles) == len(set(tiles))
    for vault in placed:
        options, rows = vaults[int(vault.name)]
        if (
            "exit" not in options
            and "locked" not in options
            and "?" not in rows
            and not level.warnings
        ):
            assert copies(level, rows), shown(level)


def test_a_painted_room_and_three_vaults_fit_in_a_short_link():
    room = at(40, 25, "############ " + "#!.......m$# #.m.....x..# " * 4 + "#####+######")
    vaults = ours("Throne room", "Cell block", "Fountain court")
    level = generate("rooms", seed=7, drawing=room, vaults=vaults, vault_count=3, **SIZE)
    assert len(level.link) < 2000 and not level.warnings


@pytest.mark.parametrize("generator", ["rooms", "maze"])
def test_no_second_lock_stands_just_before_a_vaults(generator):
    boss, with_more = "[Boss] required, exit, locked\n#####\n#...#\n#...#\n##+##", 0
    for seed in range(40):
        level = generate(generator, seed=seed, locks=3, vaults=boss)
        doors, floor = set(checker.numbered(level, "door").values()), checker.cells(level.floor)
        [drawn] = doors & checker.cells(unframed(level.draft.drawn.floor, level.draft.stride))
        assert doors & checker.flood(floor, [drawn], limit=3).keys() == {drawn}, seed
        with_more += len(doors) == 3
    assert with_more >= 30
