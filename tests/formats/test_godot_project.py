"""The Godot 4 project, played in the real engine by its keyboard, with nothing in the log."""

import io
import shutil
from itertools import accumulate

import numpy as np
import pytest
from PIL import Image

import dunlab
from dunlab import DunlabError, Recipe
from dunlab.core.seeds import seed_number
from dunlab.formats.exporting.atlas import atlas_of
from dunlab.model.level import altered
from dunlab.render.tileset import entity_sprite, ground_sprites, surface_sprites
from tests.support.game import open_project, play, solution_of, unpack

ODD_NAME = 'gob"lin \\ é🙂 {{title}}'
PIECES = [
    {"name": ODD_NAME, "least": 2, "sprite": "torch"},
    {"name": "Dóor", "letter": "P", "blocks": True},  # Its scene must not replace the door's.
]
HALL = """
##########
#<P#.$####
#..:..#>.#
#A###+##B#
#a#b.....#
##########
"""
FORD = "########\n#<-|/.>#\n#.=}_..#\n########"
OWN_TILE = 25  # odd, and not ours


@pytest.fixture(scope="module")
def imported(need, tmp_path_factory):
    """A project that Godot has opened. Opening is slow, so the tests unpack others over a copy."""
    folder = tmp_path_factory.mktemp("project")
    open_project(need, folder, dunlab.floors(dungeon(), 1))
    return folder


@pytest.fixture
def played(need, imported, tmp_path):
    def played(levels, plan):
        shutil.copytree(imported, tmp_path, dirs_exist_ok=True)
        unpack(tmp_path, levels)
        return play(need, tmp_path, plan)

    return played


def dungeon(generator="rooms", **settings):
    usual = {"seed": 7, "width": 30, "height": 22, "locks": 2, "theme": "seed", "pieces": PIECES}
    return Recipe.of(generator, **usual | settings)


def assert_shown(seen, level):
    """As dunlab draws it, but for the secret doors, which pass for rock."""
    atlas, tiles = atlas_of(level), level.tiles.copy()
    frames = np.reshape(seen["frames"], tiles.shape)
    for each in level.entities:
        if each.kind == "secret_door":
            tiles[each.y, each.x] = solid = atlas.sprites[frames[each.y, each.x]].tile
            assert solid in level.tiles and solid != dunlab.Tile.FLOOR
    assert np.array_equal(frames, ground_sprites(altered(level, tiles=tiles)))
    assert seen["sheet"] == atlas.name
    assert seen["pieces"] == [
        [each.kind, each.x, each.y, -1 if each.kind == "start" else entity_sprite(each)]
        for each in level.entities
    ]


def assert_played_through(played, exported, levels, places):
    """Walk each level's solution, but for the last one's. `places` are their seeds and floors."""
    legs = [["look", *solution_of(level)[1:]] for level in levels[:-1]]
    seen = played(exported, [step for leg in legs for step in leg] + ["look"])
    firsts = accumulate(map(len, legs), initial=0)
    for level, place, first in zip(levels, places, firsts, strict=True):
        assert (seen[first]["seed"], seen[first]["floor"], seen[first]["keys"]) == (*place, [])
        assert_shown(seen[first], level)
        way = solution_of(level)[: 1 if level is levels[-1] else -1]
        assert [each["at"] for each in seen[first : first + len(way)]] == way
    return seen


@pytest.mark.parametrize("generator", ["rooms", "cave", "walker", "maze", "arena", "example"])
def test_the_solution_leads_to_the_next_seed(played, generator):
    # The last two are too open for a lock of their own.
    locked = {"width": 20, "height": 16, "vaults": "[Out] locked, exit\n###\n#>#\n#.#\n#.#"}
    more = {"arena": locked, "example": locked}
    levels = [
        dunlab.generate(dungeon(generator, **more.get(generator, {})), seed=n) for n in (7, 8)
    ]
    seen = assert_played_through(played, levels[0], levels, [(7, 1), (8, 1)])
    assert any(each["keys"] for each in seen)


def test_the_exit_leads_down_each_floor_and_then_to_the_next_seed(played):
    boss = "[Boss] required, exit, locked, floors last\n#####\n#$>$#\n#...#\n##+##"
    recipe, to = dungeon(seed="orc", vaults=boss, theme="cave"), {"width": 24, "theme": "seed"}
    floors = dunlab.floors(recipe, 3, to=to)
    following = seed_number("orc") + 1
    levels = [*floors, dunlab.floors(recipe, 3, to=to, seed=following)[0]]
    places = [("orc", 1), ("orc", 2), ("orc", 3), (following, 1)]
    seen = assert_played_through(played, floors, levels, places)
    assert any(each["says"].startswith("That was the end of seed orc.") for each in seen)


def walk_the_hall(play_plan):
    # Each step is the tile to head for, and then the tile reached if it is another.
    steps = [
        [(1, 0), (1, 1)],  # a wall
        [(2, 1), (1, 1)],  # a piece of one's own that blocks
        [(1, 2)],
        [(1, 3), (1, 2)],  # a locked door
        *([(x, 2)] for x in (2, 3, 4, 5)),  # through the secret door
        [(5, 1), (5, 2)],  # the chest
        [(5, 1), (5, 2)],
        *([spot] for spot in ((5, 3), (5, 4), (6, 4), (7, 4), (8, 4))),  # through a plain door
        [(8, 3), (8, 4)],  # the other locked door, until its key is fetched
        *([(x, 4)] for x in (7, 6, 5, 4, 3, 4, 5)),
        *([spot] for spot in ((5, 3), (5, 2), (4, 2), (3, 2), (2, 2), (1, 2))),
        [(1, 3), (1, 2)],  # It is not that key's door.
        *([spot] for spot in ((2, 2), (3, 2), (4, 2), (5, 2), (5, 3), (5, 4), (8, 4), (8, 3))),
        [(8, 2)],
    ]
    *seen, shown, left = play_plan([*(step[0] for step in steps), "look", (7, 2)])
    assert [tuple(each["at"]) for each in seen] == [step[-1] for step in steps]
    assert seen[3]["says"] == "Locked. Find key 1."
    assert (shown["keys"], shown["treasure"], shown["seed"]) == ([2], 1, 7)
    assert shown["frames"] == ground_sprites(hall()).ravel().tolist()
    assert (left["seed"], left["keys"], left["treasure"]) == (8, [], 1)


def test_deep_surfaces_are_drawn_and_stop_the_player_and_the_others_do_not(played):
    level = dunlab.generate(dungeon("cave", width=8, height=4, drawing=FORD, furnish=False))
    steps = [(2, 1), (2, 2), (3, 1), (3, 2), (4, 1), (4, 2)]
    shown, *seen = played(level, ["look", *steps])
    assert shown["surfaces"] == surface_sprites(level).ravel().tolist()
    assert [each["at"] for each in seen] == [[x, 1] for x, _ in steps]


def test_a_one_way_door_is_passed_only_along_its_arrow(played):
    ring = "#######\n#<.6..#\n#.###.#\n#8###2#\n#.###.#\n#..4..#\n#####>#"
    level = dunlab.generate(dungeon("cave", width=7, height=7, drawing=ring, furnish=False))
    steps, places = [], []
    for door, after in (((3, 1), (4, 1)), ((5, 3), (5, 4)), ((3, 5), (2, 5)), ((1, 3), (1, 2))):
        corner = {(3, 1): (2, 1), (5, 3): (5, 1), (3, 5): (5, 5), (1, 3): (1, 5)}[door]
        steps += [corner, door, after, door]
        places += [corner, door, after, after]
    seen = played(level, steps)
    assert [tuple(each["at"]) for each in seen] == places
    assert seen[-1]["says"] == "It opens only from the other side."


def test_a_one_way_door_in_the_open_is_neither_entered_nor_left_sideways(played):
    rows = "#######\n#.<...#\n#..6..#\n#..6..#\n#.....#\n#####>#"
    level = dunlab.generate(dungeon("cave", width=7, height=6, drawing=rows, furnish=False))
    steps = [(3, 1), (3, 2), (2, 1), (2, 2), (3, 2), (3, 1), (3, 3), (3, 4), (4, 3)]
    places = [(3, 1), (3, 1), (2, 1), (2, 2), (3, 2), (3, 2), (3, 3), (3, 3), (4, 3)]
    assert [tuple(each["at"]) for each in played(level, steps)] == places


def test_a_wide_door_opens_as_one(played):
    rows = "#########\n#<aA.:.+#\n#..A.:.+#\n#..A.:.##\n######>##"
    level = dunlab.generate(dungeon("cave", width=9, height=5, drawing=rows, furnish=False))
    *_, shown = played(level, [*([x, 1] for x in range(2, 6)), "look"])
    doors = [[kind, x, y] for y in (1, 2, 3) for kind, x in (("door", 3), ("secret_door", 5))]
    assert shown["faded"] == doors


def hall():
    return dunlab.generate(dungeon("cave", width=10, height=6, drawing=HALL, furnish=False))


def test_walls_pieces_and_locks_stop_the_player_and_doors_do_not(played):
    walk_the_hall(lambda plan: played(hall(), plan))


@pytest.mark.exhaustive
def test_it_plays_alike_in_a_designers_art_at_another_tile_size(need, tmp_path):
    [template] = dunlab.export(hall(), "tileset-template", tile_size=OWN_TILE).values()
    picture = io.BytesIO()
    Image.new("RGBA", Image.open(io.BytesIO(template)).size, "teal").save(picture, "png")
    open_project(need, tmp_path, hall(), tileset=picture.getvalue())
    walk_the_hall(lambda plan: play(need, tmp_path, plan))
    scene = dunlab.export(hall(), "godot4-scene", tileset=picture.getvalue())
    [sheet] = (tmp_path / "art").glob("*.png")
    assert sheet.read_bytes() == scene[sheet.name]
    assert f"tile_size = Vector2i({OWN_TILE}, " in (tmp_path / "art/tiles.tres").read_text()


def test_the_maps_edge_holds_and_a_level_with_no_exit_can_be_skipped(played):
    level = dunlab.generate(dungeon("arena", drawing="<#\n##"))
    north, west, skipped = played(level, [(0, -1), (-1, 0), "skip"])
    assert north["at"] == west["at"] == [0, 0] and "no exit" in west["says"]
    assert (west["seed"], skipped["seed"]) == (7, 8)


def test_a_piece_can_be_any_scene(need, imported, tmp_path):
    shutil.copytree(imported, tmp_path, dirs_exist_ok=True)
    unpack(tmp_path, hall())
    (tmp_path / "pieces/door_2.tscn").write_text(
        '[gd_scene format=3]\n[node name="A" type="Node2D"]'
    )
    assert play(need, tmp_path, [(2, 1)])[0]["at"] == [2, 1]


def test_a_port_that_was_tuned_again_can_bring_floors_and_a_new_kind(need, imported, tmp_path):
    shutil.copytree(imported, tmp_path, dirs_exist_ok=True)
    unpack(tmp_path, dunlab.generate(dungeon()))
    floors = dunlab.floors(dungeon(width=24, pieces=[{"name": "orc"}]), 2)
    [(name, source)] = dunlab.export(floors, "godot4-script").items()
    (tmp_path / "level" / name).write_bytes(source)
    game = tmp_path / "game.tscn"
    orc = 'piece_scenes = {\n"orc": ExtResource("piece_monster"),'
    game.write_text(game.read_text().replace("piece_scenes = {", orc))
    _, seen = play(need, tmp_path, ["skip", "look"])
    assert seen["floor"] == 2
    assert [piece[:3] for piece in seen["pieces"]] == [
        [each.kind, each.x, each.y] for each in floors[1].entities
    ]


def test_it_is_one_folder_with_a_scene_for_each_kind():
    names = list(dunlab.export(hall(), "godot4-project"))
    assert {name.partition("/")[0] for name in names} == {"cave-7-game"}
    scenes = [name for name in names if "/pieces/" in name and name.endswith(".tscn")]
    assert len(scenes) == len(dunlab.Kind) + len(PIECES)


def test_a_map_from_a_file_has_no_project(tmp_path):
    (tmp_path / "map.txt").write_text("####\n#<>#\n####")
    with pytest.raises(DunlabError, match="no recipe"):
        dunlab.export(dunlab.load(tmp_path / "map.txt"), "godot4-project")
