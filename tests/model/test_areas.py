"""`level.areas` and `level.area_map`."""

import numpy as np
import pytest
from hypothesis import given

import dunlab
from dunlab import Area
from dunlab.measure.tile_facts import main_route
from tests.support import checker, slow
from tests.support.floor_plans import room_numbers
from tests.support.levels import jumbles, recipes, shown, typed_level


def test_a_picture():
    level = typed_level("""
        <..#...#..>
        ...A.......
        a..#...#...
        #####B#####
        ####...####
        ####.$.####
        ####...####
    """)
    assert level.areas == (
        Area(0, "room", (3,), "start", 0, (), 9, (1, 1)),
        Area(1, "room", (3, 4, 5), "main_path", 2, (1,), 9, (5, 1)),
        Area(2, "room", (4,), "exit", 4, (1,), 9, (9, 1)),
        Area(3, "corridor", (0, 1), "main_path", 1, (1,), 1, (3, 1)),
        Area(4, "corridor", (1, 2), "main_path", 3, (1,), 1, (7, 1)),
        Area(5, "corridor", (1, 6), "side_branch", 3, (1, 2), 1, (5, 3)),
        Area(6, "room", (5,), "dead_end", 4, (1, 2), 9, (5, 5)),
    )
    assert level.area_map[3].tolist() == [-1] * 5 + [5] + [-1] * 5
    assert not level.area_map.flags.writeable


def test_a_map_without_floor_has_no_areas():
    level = typed_level("~~~ ~~~")
    assert (level.areas, level.area_map.tolist()) == ((), [[-1] * 3] * 2)


@given(jumbles() | recipes().map(dunlab.generate))
def test_what_each_area_says_of_itself_is_true(level):
    floor = slow.tiles_of(level.floor)
    ground = checker.ground_in(level)
    free = ground - {(e.x, e.y) for e in level.entities if e.blocks}
    owner = {(x, y): level.area_map[y, x] for x, y in floor}
    ends = {e.kind: (e.x, e.y) for e in level.entities if e.kind in ("start", "exit")}
    assert slow.tiles_of(level.area_map != -1) == floor
    assert set(owner.values()) == set(range(len(level.areas)))

    one_way = {(e.x, e.y): e.facing for e in level.entities if e.kind == "one_way_door"}

    def moves(tile):
        for facing, near in zip(checker.STEPS, checker.beside(tile), strict=True):
            if one_way.get(tile, facing) == one_way.get(near, facing) == facing:
                yield near

    def steps_over(passable):
        return checker.flood(passable, checker.spots(level, "start"), moves=moves)

    def reached(lock):
        doors = {(e.x, e.y) for e in level.entities if e.kind == "door" and e.lock == lock}
        walked, touchable = steps_over(free - doors), ground - doors
        return {owner[at] for tile in walked for at in {tile, *slow.beside(tile)} & touchable}

    steps = steps_over(ground)
    open_to = {lock: reached(lock) for lock in range(6)}
    route = [owner[x, y] for x, y in main_route(level)]
    for place, area in enumerate(level.areas):
        tiles = slow.tiles_of(level.area_map == place)
        pairs = [(tile, at) for tile in tiles & ground for at in slow.beside(tile) if at in ground]
        touched = {owner[at] for _, at in pairs}
        assert (area.id, area.size) == (place, len(tiles))
        assert area.centre in tiles and set(slow.steps_from(area.centre, tiles)) == tiles
        assert list(area.neighbours) == sorted(touched - {place})
        behind = [lock for lock in range(1, 6) if place in open_to[0] - open_to[lock]]
        assert list(area.locks) == behind, shown(level)

        if one_way:  # Only shortest walks count, so that a way back is no short cut.
            touched = {owner[at] for tile, at in pairs if steps.get(at, -9) + 1 == steps.get(tile)}
        depths = {level.areas[other].depth for other in touched - {place}}
        if place == owner.get(ends.get("start")):
            assert (area.role, area.depth) == ("start", 0)
            continue
        assert area.depth == (min(depths) + 1 if depths - {-1} else -1)
        if place == owner.get(ends.get("exit")):
            assert area.role == "exit", shown(level)
        elif place in route:
            assert area.role == "main_path", shown(level)
        else:
            assert area.role == ("side_branch" if len(area.neighbours) > 1 else "dead_end")


@pytest.mark.parametrize(
    ("generator", "settings"),
    [
        *(("maze", {"passage_width": width}) for width in (1, 2, 3)),
        *(("rooms", {"loop_chance": 0, "corridor_width": width}) for width in (1, 2)),
    ],
)
def test_a_level_with_no_way_round_has_a_tree_of_areas(generator, settings):
    for seed in range(30):
        level = dunlab.generate(generator, seed=seed, **settings)
        assert level.stats["room_loops"] == 0, shown(level)


def test_the_rooms_generator_knows_its_own_rooms():
    level = dunlab.generate("rooms", seed=7, width=60, height=40, rooms=12, shapes="all")
    rooms = np.isin(level.area_map, [area.id for area in level.areas if area.kind == "room"])
    assert np.array_equal(rooms, level.floor & (room_numbers(level) > 0))
    assert level.stats["room_count"] == 12
