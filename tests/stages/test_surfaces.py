"""Water, lava, chasms and grass: their shares, their bridges, and what they leave as it was."""

import numpy as np
import pytest

import dunlab
from dunlab import Surface
from dunlab.measure import tile_facts
from dunlab.recipes.assemble import assemble
from dunlab.render.legend import map_legend
from dunlab.render.tileset import surface_sprite, surface_sprites
from dunlab.replay.recording import record
from tests.support import checker
from tests.support.bodies import body_faults
from tests.support.drawn import broken_promises
from tests.support.floor_plans import FloorPlan
from tests.support.own_pieces import spots_of
from tests.support.ports import ENGINES, assert_same_levels

GENERATORS = ("arena", "cave", "walker", "rooms", "maze", "example", "plan")
EVERYTHING = {"water": 0.2, "lava": 0.08, "chasm": 0.08, "grass": 0.1, "rivers": 0.5}
LOCK_BY_A_LAKE = EVERYTHING | {"seed": 1239, "lava": 0.1, "chasm": 0.1, "locks": 5}
DEEP = (Surface.WATER, Surface.LAVA, Surface.CHASM)


def cavern(**changes):
    return dunlab.generate(dunlab.preset("Caverns"), **{"water": 0, "grass": 0} | changes)


def drawn(text, **changes):
    rows = text.split()
    size = {"width": len(rows[0]), "height": len(rows)}
    return dunlab.generate("cave", drawing="\n".join(rows), furnish=False, **size | changes)


def signs(level):
    glyphs = np.where(level.floor, np.array([*".-=}_/|"])[level.surface], "#")
    return ["".join(row) for row in glyphs]


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("furnishing", ["tiles", "areas"])
def test_every_generator_keeps_its_floor_and_its_guarantees(generator, furnishing):
    for seed in range(3):
        usual = {"seed": seed, "furnish": True, "furnishing": furnishing, "locks": 2}
        level = dunlab.generate(generator, **usual, **EVERYTHING)
        assert level.surface.any()
        assert checker.faults(level) == [], level.link
        assert np.array_equal(level.tiles, dunlab.generate(generator, **usual).tiles)


@pytest.mark.parametrize("name", ["water", "lava", "chasm", "grass"])
@pytest.mark.parametrize("rivers", [0, 1])
def test_a_share_comes_close_to_what_is_asked(name, rivers):
    for seed in range(5):
        level = cavern(seed=seed, rivers=rivers, **{name: 0.25})
        assert level.stats[f"{name}_percent"] == pytest.approx(25, abs=5), level.link
        assert not level.warnings


def test_a_share_that_cannot_be_met_is_named_in_a_warning():
    level = cavern(water=0.7, lava=0.7)
    assert any("`lava` covers" in each and "another surface" in each for each in level.warnings)


@pytest.mark.parametrize("side", [3, 4, 6, 30])
def test_a_full_flood_leaves_a_level_that_can_be_played(side):
    for name in ("water", "lava"):
        level = dunlab.generate("arena", width=side, height=side, density=0, **{name: 1})
        assert broken_promises(level) == [], level.link


def test_raising_the_water_keeps_the_lakes_where_they_are():
    low, high = (cavern(seed=3, water=share).surface > 0 for share in (0.15, 0.3))
    assert (low & high).sum() >= 0.9 * low.sum()


def test_every_bridge_is_needed_and_the_route_keeps_out_of_the_lava():
    levels = [cavern(seed=seed, lava=0.3) for seed in range(8)]
    assert sum(level.stats["bridges"] for level in levels) >= 4
    for level in levels:
        ground = checker.ground_in(level)
        for bridge in checker.regions(checker.cells(level.surface == Surface.BRIDGE)):
            assert len(checker.regions(ground - bridge)) > 1, level.link
        assert not np.isin(level.surface[tuple(tile_facts.main_route(level).T[::-1])], DEEP).any()


def test_a_drawn_river_that_parts_the_level_gets_its_shortest_bridge():
    level = drawn("""
        ##########
        #<.____..#
        #..____..#
        #...__...#
        #..____.>#
        ##########
    """)
    assert signs(level)[1:5] == ["#..____..#", "#..____..#", "#...||...#", "#..____..#"]
    assert not level.warnings


def test_a_drawn_moat_is_not_bridged_round_its_lock():
    level = drawn("""
        #########
        #<.===..#
        #..===..#
        #..###..#
        #a..A..>#
        #########
    """)
    assert Surface.BRIDGE not in level.surface
    assert level.stats["key_detour"] == 0 and level.stats["solution_length"] == 9


def test_deep_tiles_stop_a_walker_but_not_sight():
    level = drawn("""
        #########
        #<.}}}.m#
        #..}}}.>#
        #.......#
        #########
    """)
    assert level.stats["route_length"] == 9
    assert level.stats["start_exposure"] == 1
    assert level.stats["floor_tiles"] == 21
    assert (tile_facts.steps_to_touch(level)[level.surface > 0] == -1).all()


def test_a_lake_is_something_to_walk_round():
    assert drawn("####### #<....# #.}}}.# #....># #######").stats["loops"] == 1


def test_a_vault_keeps_its_surfaces_and_its_dry_floor():
    vault = "[Well]\n#######\n#.---.#\n#.-=-.#\n#.---.#\n###.###"
    for seed in range(4):
        level = dunlab.generate("rooms", seed=seed, vaults=vault, vault_count=1, lava=0.2)
        [well] = [area for area in level.areas if "Well" in area.tags]
        counts = np.bincount(level.surface[level.area_map == well.id], minlength=7)
        assert counts[1:].tolist() == [8, 1, 0, 0, 0, 0]
        assert broken_promises(level) == []


def test_every_floor_of_a_dungeon_has_dry_stairs():
    for level in dunlab.floors(dunlab.preset("Caverns"), 4, water=0.4, lava=0.1):
        assert broken_promises(level) == [], level.link


@pytest.mark.parametrize("body_size", [2, 3])
def test_crossings_are_as_wide_as_the_body(body_size):
    levels = [cavern(seed=seed, lava=0.3, body_size=body_size) for seed in range(8)]
    assert any(level.stats["bridges"] for level in levels)
    for level in levels:
        assert body_faults(level) == [], level.link
        assert level.stats["clearance"] >= body_size


def test_a_plan_keeps_exactly_its_links():
    for seed in range(6):
        dry, wet = (dunlab.generate("plan", seed=seed, locks=2, **mix) for mix in ({}, EVERYTHING))
        assert np.isin(wet.surface, DEEP).any()
        assert [area.neighbours for area in wet.areas] == [area.neighbours for area in dry.areas]
        assert [area.locks for area in wet.areas] == [area.locks for area in dry.areas]
        assert broken_promises(wet) == [], wet.link


def test_own_pieces_stand_on_land():
    pieces = [{"name": "idol", "least": 30, "most": 30, "blocks": True}]
    level = cavern(water=0.4, chasm=0.1, pieces=pieces)
    idols = checker.spots(level, "idol")
    assert len(idols) == 30
    assert len(checker.regions(checker.walkable_in(level) - set(idols))) == 1
    assert set(idols) <= checker.ground_in(level)


def test_the_checker_notices_a_lake_that_cuts_the_floor():
    tiles, surface = np.ones((1, 5), np.uint8), np.array([[0, 0, Surface.LAVA, 0, 0]])
    level = assemble(tiles, surface=surface)
    assert "cuts off" in next(checker.surface_faults(level))


def test_a_sprite_has_a_shore_on_each_side_that_meets_land():
    sprites = surface_sprites(drawn("###### #<--.# #.-=># ######"))
    assert sprites[1, 2] == surface_sprite(Surface.SHALLOWS, 2)  # Rock to the north is no shore.
    assert sprites[2, 3] == surface_sprite(Surface.WATER, 2 + 4 + 8)


def test_the_legend_the_replay_and_the_printed_page_show_them():
    level = cavern(seed=4, **EVERYTHING)
    labels = {"Shallows", "Deep water", "Lava", "Chasm", "Grass", "Bridge"}
    assert labels <= map_legend(level, 16).keys() & map_legend(level, 4).keys()
    assert sum(step.chapter == "Surfaces" for step in record(level).steps) == len(labels)
    [page] = dunlab.export(level, "svg").values()
    assert all(f">{label}</text>".encode() in page for label in labels)


@pytest.mark.parametrize("vaults", ["", "[Cell]\n#####\n#...#\n##.##"])
@pytest.mark.parametrize("shape", ["cavern", "hall"])
def test_a_great_room_is_several_times_the_size_of_the_rest(shape, vaults):
    for seed in range(4):
        recipe = dunlab.preset("Drowned city")
        level = dunlab.generate(recipe, seed=seed, great_room_shape=shape, vaults=vaults)
        *others, great = sorted(area.size for area in level.areas if area.kind == "room")
        assert len(others) >= 14 and great > 3 * others[-1], level.link
        assert broken_promises(level) == []


@pytest.mark.parametrize("engine", ENGINES)
def test_ports_lay_the_same_surfaces(need, tmp_path, engine):
    small = {"width": 36, "height": 24, "seed": 5} | EVERYTHING
    recipes = [
        dunlab.Recipe.of("cave", drawing="?\n" * 9 + "=" * 36, **small),
        dunlab.Recipe.of("rooms", great_room=0.3, rooms=6, body_size=2, **small),
        dunlab.Recipe.of("maze", rooms=4, **small),
        dunlab.preset("Sunken temple").replace(**LOCK_BY_A_LAKE),
    ]
    assert_same_levels(need, tmp_path, engine, recipes)


def test_no_lock_bars_a_passage_that_only_leads_into_a_lake():
    level = dunlab.generate(dunlab.preset("Sunken temple"), **LOCK_BY_A_LAKE)
    assert level.stats["locked_doors"] >= 4
    assert checker.faults(level) == []


def test_no_room_of_a_maze_is_drowned_whole():
    for seed in range(20):
        level = dunlab.generate("maze", seed=seed, rooms=4, room_min=3, room_max=3, water=0.3)
        plan = FloorPlan(level)
        assert plan.rooms_at(checker.ground_in(level)) == plan.rooms.keys()
        assert len(plan.rooms_at(checker.spots(level, "start", "exit"))) == 2


def test_own_pieces_go_by_the_roles_that_areas_have_once_a_lake_parts_them():
    rows = [{"name": "idol", "least": 3, "most": 3, "where": "side branch"}]
    roles, narrow = set(), {"width": 4, "height": 17, "keep_connected": False}
    for seed in range(30):
        level = dunlab.generate("arena", seed=seed, density=0.15, water=0.5, pieces=rows, **narrow)
        roles |= {level.areas[level.area_map[y, x]].role for x, y in spots_of(level, "idol")}
    assert roles == {"side_branch"}
