import itertools

import pytest

import dunlab
from dunlab.measure import play
from tests.support import bodies, checker
from tests.support.drawn import at, broken_promises, places_named
from tests.support.formats import read
from tests.support.levels import text_rows

GENERATORS = ("rooms", "cave", "maze", "walker", "arena")
PASSAGE = "###2### #.....# #.....# ###2###"
PIT = "###2### #.....# #.....# #######"
CELL = "###2### #.....# #.....# ###A###"
BACK_DOOR = "###A### #$....# #.....# ###2###"
SIZE = {"width": 41, "height": 25}
RIVER = at(0, 12, "#" * 20 + "2" + "#" * 20)
CRATES = {"name": "boulder", "least": 40, "blocks": True}


def vault(rows, heading=""):
    return f"[{rows.count('.')}] required{heading}\n" + "\n".join(rows.split()) + "\n\n"


def levels(seeds=4, generators=GENERATORS, **settings):
    """Crowded with all that could get in the way."""
    crowd = {"furnish": True, "locks": 3, "crate_rate": 0.5, "pool_rate": 1, "decor": 1}
    for generator, furnishing, seed in itertools.product(
        generators, ("tiles", "areas"), range(seeds)
    ):
        choices = {"furnishing": furnishing, "exit": ("far", "random")[seed % 2]}
        yield dunlab.generate(
            generator, seed=seed, pieces=[CRATES], **SIZE | crowd | choices | settings
        )


def drawn(picture, **settings):
    rows = picture.split()
    walled = ["#" * (len(rows[0]) + 2), *(f"#{row}#" for row in rows), "#" * (len(rows[0]) + 2)]
    drawing = "\n".join(row.ljust(24, "#") for row in walled + [""] * (16 - len(walled)))
    return dunlab.generate("cave", width=24, height=16, drawing=drawing, **settings)


def shown(level):
    return "\n".join([level.link, *text_rows(level), *level.warnings])


@pytest.mark.parametrize(
    "settings",
    [
        {"vaults": vault(PASSAGE), "vault_count": 3},
        {"vaults": vault(PIT)},  # The exit has to be in it.
        {"vaults": vault(CELL)},  # The key has to be in it.
        {"vaults": vault(BACK_DOOR) + vault(PASSAGE)},
        {"vaults": vault(BACK_DOOR, ", dead end")},
        {"drawing": RIVER},  # The start has to be above it, and the exit below.
        {"drawing": RIVER, "vaults": vault(BACK_DOOR)},
        {"drawing": at(20, 12, "6")},
        {"vaults": vault(PASSAGE), "vault_count": 3, "water": 0.3, "lava": 0.1, "rivers": 1},
    ],
)
def test_nothing_that_is_generated_strands_the_player(settings):
    for level in levels(**settings):
        assert checker.spots(level, "one_way_door"), shown(level)
        assert not checker.stranding_places(level), shown(level)
        assert not broken_promises(level) and not places_named(level), shown(level)


@pytest.mark.parametrize(
    ("picture", "fault", "place"),
    [
        ("..4<.>", "can leave a player with no way to the exit", (3, 1)),
        ("a.<.6.A>", "can leave a player with no way to the exit", (5, 1)),
        ("<.4.>", "can be reached only from the wrong side", (3, 1)),
        ("<.2.>", "can be reached only from the wrong side", (3, 1)),
    ],
)
def test_a_drawing_that_strands_is_warned_of_and_fails_the_checker(picture, fault, place):
    level = drawn(picture)
    assert fault in " ".join(level.warnings) and places_named(level) == [place]
    assert checker.stranding_places(level) and broken_promises(level)


def test_a_key_that_cannot_be_missed_may_lie_before_a_one_way_door():
    level = drawn("<.a.6.A>")
    assert not level.warnings and not broken_promises(level)


@pytest.mark.parametrize("load", [False, True])
def test_no_walk_runs_backwards_through_one(load):
    level = drawn("<.4%.> .####. ...a.A")
    level = read("\n".join(text_rows(level))) if load else level
    stats = level.stats
    assert (stats["route_length"], stats["solution_length"], stats["one_way_doors"]) == (9, 9, 1)
    assert (stats["chokepoints"], stats["spawner_distance"]) == (8, 11)
    assert play.steps_from_start(level).max() == 12


def test_a_way_back_makes_a_room_no_shallower_and_opens_no_lock():
    picture = """
        .....#####.....
        .<.a...A.......
        .....#####.....
        ##.#########.##
        ##.#########.##
        ##.#########.##
        ##.#######.....
        ##..4........>.
        ##########....."""
    level = drawn(picture, furnish=False)
    rooms = [level.areas[level.area_map[y, x]] for x, y in ((2, 2), (13, 2), (13, 8))]
    assert [(room.depth, room.locks) for room in rooms] == [(0, ()), (2, (1,)), (4, (1,))]
    assert not level.warnings


def test_a_wide_way_back_gives_no_clearance():
    picture = "<..4... ...4..> ..###.. ......."
    assert drawn(picture).stats["clearance"] == 1
    assert drawn(picture.replace("4", "6")).stats["clearance"] == 2


def test_a_wide_body_gets_its_own_way_back_round_one():
    passage = vault("###22### #......# #......# ###22###")
    for level in levels(vaults=passage, body_size=2, width=48, height=30):
        doors, ground = set(checker.spots(level, "one_way_door")), bodies.ground_of(level)
        [start], [goal] = checker.spots(level, "start"), checker.spots(level, "exit")
        outside = bodies.reach(ground - doors, 2, start)
        sides = {near for door in doors for near in checker.beside(door)} & ground - doors
        assert goal in outside and len(sides & outside) == 4, shown(level)


def test_it_turns_and_mirrors_with_its_vault():
    facings = set()
    for seed in range(24):
        level = dunlab.generate(
            "rooms", seed=seed, vaults="#######\n#.....#\n#.6$..#\n#.8...#\n#.g...#\n###.###"
        )
        doors = [entity for entity in level.entities if entity.kind == "one_way_door"]
        ahead = set()
        for door in doors:
            dx, dy = checker.STEPS[door.facing]
            ahead.add(text_rows(level)[door.y + dy][door.x + dx])
            facings.add(door.facing)
        assert "$" in ahead and len(ahead & set("2468")) == 1, shown(level)
    assert len(facings) == 4


KEY_ROOM, LOCKED_ROOM = "#####  #.a.# #...# ##.##", "##### #.$.# #...# #...# ##A##"


def test_lock_letters_can_hold_across_vaults():
    for level in levels(vaults=vault(KEY_ROOM) + vault(LOCKED_ROOM), shared_locks=True):
        in_vaults = [
            (e.kind, e.lock)
            for e in level.entities
            if e.lock and level.draft.drawn.floor[(e.y + 1) * level.draft.stride + e.x + 1]
        ]
        assert sorted(in_vaults) == [("door", 1), ("key", 1)], shown(level)
        assert [e.lock for e in level.entities if e.kind == "key"].count(1) == 1, shown(level)
        assert not broken_promises(level) and not places_named(level), shown(level)


def test_without_that_a_warning_names_the_setting():
    level = dunlab.generate("rooms", vaults=vault(KEY_ROOM) + vault(LOCKED_ROOM))
    assert "`shared_locks`" in " ".join(level.warnings)


def test_a_vault_with_both_a_key_and_its_door_keeps_a_lock_of_its_own():
    whole = vault("####### #.a.B$# #b..### #...C$# #.c.### ##.####".replace("a", "."))
    vaults = vault(KEY_ROOM) + vault(LOCKED_ROOM) + whole + whole.replace("[", "[Second ")
    level = dunlab.generate("rooms", vaults=vaults, shared_locks=True)
    assert sorted(e.lock for e in level.entities if e.kind == "key") == [1, 2, 3, 4, 5]


def test_vaults_can_be_all_the_rooms():
    vaults = vault("####### #.....# #.....# #.....# ###.###") + vault(KEY_ROOM.replace("a", "."))
    for seed in range(12):
        level = dunlab.generate("rooms", seed=seed, rooms=2, spare_rooms=0, vaults=vaults)
        ends = {level.area_map[y, x] for x, y in checker.spots(level, "start", "exit")}
        assert ends == {area.id for area in level.areas if area.kind == "room"}, shown(level)
        assert len(ends) == 2 and not level.warnings and not broken_promises(level), shown(level)
    assert dunlab.generate("rooms", rooms=2, vaults=vaults).stats["room_count"] == 4
