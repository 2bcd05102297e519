"""LDtk itself is not run. Its schema and its own projects stand in for it."""

import json
import re
from functools import cache

import jsonschema
import numpy as np
import pytest

import dunlab
from dunlab.cli import main
from dunlab.formats.exporting.atlas import atlas_of
from dunlab.formats.exporting.files import zipped
from dunlab.formats.importing.loading import read_map
from dunlab.formats.importing.reading import Limits
from dunlab.render.tileset import ground_sprites
from tests.support.formats import arena, dungeon, floor_of, main_file, pixels_of, read
from tests.support.ldtk import fields_of, layer_of, project_of, tiles_by_the_rules, written_tiles
from tests.support.own_pieces import GOBLIN, ODD_NAMES, PILLAR

EVERYTHING = "Test_file_for_API_showing_all_features.ldtk"
ROOM = "#####\n#<.>#\n#####"


@cache
def floors():
    pieces = [GOBLIN, PILLAR, *({"name": name} for name in (*ODD_NAMES, "7th", "é", "e"))]
    settings = {"seed": 4, "width": 30, "height": 22, "locks": 2}
    return dunlab.floors("rooms", 3, to={"width": 34, "theme": "island"}, pieces=pieces, **settings)


def walk(item):
    if isinstance(item, dict):
        yield item
    for each in item.values() if isinstance(item, dict) else item if type(item) is list else ():
        yield from walk(each)


def opened(project, **answer):
    return read(json.dumps(project), "a.ldtk", **answer)


def foreign(rows, names, entities=(), **more):
    """A level as a file of someone else's has it."""
    grid = {"__cWid": len(rows[0]), "__cHei": len(rows), "__gridSize": 8}
    values = [int(digit) for digit in "".join(rows)]
    layers = [
        {"__identifier": "Things", "__type": "Entities", "entityInstances": entities, **grid},
        {"__identifier": "Map", "__type": "IntGrid", "layerDefUid": 3, "intGridCsv": values},
    ]
    layers[1] |= grid | more
    named = [{"value": value, "identifier": name} for value, name in enumerate(names, 1)]
    return {
        "defs": {"layers": [{"uid": 3, "intGridValues": named}]},
        "levels": [{"identifier": "One", "layerInstances": layers}],
    }


def test_it_is_valid_by_ldtks_schema(samples):
    schema = json.loads((samples / "ldtk" / "ldtk-1.5.3.schema.json").read_text())
    validator = jsonschema.Draft7Validator(schema)
    for levels in (dungeon(), floors()[:2], read(ROOM)):
        validator.validate(project := project_of(levels))
    project["levels"][0]["layerInstances"][2]["autoLayerTiles"][0]["stray"] = 1
    assert not validator.is_valid(project)


def test_it_has_every_member_that_ldtk_writes(samples):
    """The schema leaves out some that loaders expect."""

    def members(project):
        marks = ("jsonVersion", "intGridValues", "pattern", "fieldDefs", "editorDisplayMode")
        marks += ("relPath", "worldDepth", "intGridCsv", "__pivot", "realEditorValues", "rules")
        return {mark: next(set(each) for each in walk(project) if mark in each) for mark in marks}

    ours = members(project_of(dungeon()))
    for mark, theirs in members(json.loads((samples / "ldtk" / EVERYTHING).read_text())).items():
        assert theirs <= ours[mark], mark


def test_its_numbers_and_references_all_lead_somewhere():
    project = project_of(floors())
    items = list(walk(project))
    uids, iids = ([each[key] for each in items if key in each] for key in ("uid", "iid"))
    assert len(set(uids)) == len(uids) and max(uids) < project["nextUid"]
    assert len(set(iids)) == len(iids)
    named = {each["uid"]: each.get("identifier") for each in items if "uid" in each}
    homes = {
        entity["iid"]: (layer["iid"], level["iid"], project["dummyWorldIid"])
        for level in project["levels"]
        for layer in level["layerInstances"]
        for entity in layer["entityInstances"]
    }
    for item in items:
        if "__identifier" in item:
            assert named[item.get("defUid") or item["layerDefUid"]] == item["__identifier"]
        if "entityIid" in item:
            home = item["layerIid"], item["levelIid"], item["worldIid"]
            assert homes[item["entityIid"]] == home
    names = [each["identifier"] for each in project["defs"]["entities"]]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch("[A-Z][a-z0-9_]*", name) for name in names)


def test_the_check_of_rules_agrees_with_what_ldtk_itself_wrote(samples):
    checked = 0
    for path in (samples / "ldtk").glob("*.ldtk"):
        project = json.loads(path.read_text())
        for level in project["levels"]:
            for layer in (each for each in level["layerInstances"] if each["autoLayerTiles"]):
                # LDtk drops what an opaque tile hides, which only the picture tells.
                written = written_tiles(layer)
                assert written.items() <= tiles_by_the_rules(project, level, layer).items()
                checked += len(written)
    assert checked > 300


def test_the_rules_give_the_written_tiles_and_those_have_dunlabs_shapes():
    noise = np.random.default_rng(1).choice(list("..##O~"), (40, 40))
    noisy = json.loads(main_file(read(ROOM), "json")[1]) | {"entities": []}
    noisy["tiles"] = np.vectorize("~.#O".index)(noise).tolist()
    used = set()
    for level in (read(json.dumps(noisy), "a.json"), dungeon(), arena()):
        project, atlas = project_of(level), atlas_of(level)
        ground = layer_of(stored := project["levels"][0], "Ground")
        assert ground["intGridCsv"] == level.tiles.ravel().tolist()
        assert written_tiles(ground) == tiles_by_the_rules(project, stored, ground)
        assert len(ground["autoLayerTiles"]) == level.tiles.size
        usual = ground_sprites(level)
        for tile in ground["autoLayerTiles"]:
            y, x = divmod(tile["d"][1], level.width)
            assert tile["px"] == [16 * x, 16 * y]
            assert tile["src"] == [tile["t"] % 16 * 16, tile["t"] // 16 * 16]
            shown, ours = atlas.sprites[tile["t"]], atlas.sprites[usual[y, x]]
            assert (shown.tile, shown.around) == (ours.tile, ours.around)
            used.add(tile["d"][0])
    assert len(used) >= 53  # of 47 walls, 5 floors, an obstacle and the void


def test_entities_have_their_fields_and_a_key_refers_to_its_door():
    [level] = project_of(dungeon())["levels"]
    stored = layer_of(level, "Entities")["entityInstances"]
    by_iid = {each["iid"]: each for each in stored}
    for item, entity in zip(stored, dungeon().entities, strict=True):
        fields = fields_of(item)
        assert (item["__identifier"].lower(), *item["__grid"]) == (entity.kind, entity.x, entity.y)
        assert (fields["facing"].lower(), fields.get("lock")) == (entity.facing, entity.lock)
        assert ("blocks" in item["__tags"]) == entity.blocks
        if entity.kind == "key":
            [door] = [by_iid[each["entityIid"]] for each in fields["opens"]]
            assert (door["__identifier"], fields_of(door)["lock"]) == ("Door", entity.lock)
            raw = {
                each["__identifier"]: each["realEditorValues"] for each in item["fieldInstances"]
            }
            assert raw["lock"] == [{"id": "V_Int", "params": [entity.lock]}]
            assert raw["opens"] == [{"id": "V_String", "params": [door["iid"]]}]


def test_areas_cover_exactly_their_tiles():
    [level] = project_of(dungeon())["levels"]
    stored = layer_of(level, "Areas")["entityInstances"]
    painted = np.full(dungeon().tiles.shape, -1)
    for item, area in zip(stored, dungeon().areas, strict=True):
        fields = fields_of(item)
        assert (fields["role"].lower(), tuple(fields["locks"])) == (area.role, area.locks)
        neighbours = [each["entityIid"] for each in fields["neighbours"]]
        assert neighbours == [stored[each]["iid"] for each in area.neighbours]
        for x, y, width, height in np.reshape(fields["rectangles"], (-1, 4)):
            painted[y : y + height, x : x + width] = fields["number"]
    assert np.array_equal(painted, dungeon().area_map)


def test_floors_are_levels_one_below_the_other_each_in_its_theme():
    files = dunlab.export(floors(), "ldtk")
    project = json.loads(files.pop("rooms-4-floors.ldtk"))
    levels = project["levels"]
    assert [each["worldDepth"] for each in levels] == [0, -1, -2]
    assert [each["dir"] for each in levels[1]["__neighbours"]] == [">", "<"]
    assert len(files) > 1
    for sheet in project["defs"]["tilesets"]:
        assert pixels_of(files[sheet["relPath"]]).shape[:2] == (sheet["pxHei"], sheet["pxWid"])
    ends = []
    for level, floor in zip(levels, floors(), strict=True):
        assert floor.theme in layer_of(level, "Ground")["__tilesetRelPath"]
        ends.append({e["__identifier"]: e for e in layer_of(level, "Entities")["entityInstances"]})
    leads = [fields_of(each["Exit"])["leads_to"] for each in ends]
    assert [each and each["entityIid"] for each in leads] == [
        *(each["Start"]["iid"] for each in ends[1:]),
        None,
    ]


def test_floors_do_not_overlap_and_their_entities_lie_on_them():
    bottom = 0
    for level in project_of(floors())["levels"]:
        assert level["worldY"] >= bottom
        bottom = level["worldY"] + level["pxHei"]
        for entity in layer_of(level, "Entities")["entityInstances"]:
            assert entity["__worldY"] == level["worldY"] + entity["px"][1]


def test_a_lone_lower_floor_is_at_depth_0():
    assert [each["worldDepth"] for each in project_of(floors()[2])["levels"]] == [0]


def test_two_projects_share_no_name_of_a_level_and_no_uid_of_a_tileset():
    tuned = [dunlab.generate("cave", seed=7, loops=loops) for loops in (0, 2)]
    projects = [project_of(each) for each in (floors(), floors()[0], arena(), *tuned)]
    names = [level["identifier"] for each in projects for level in each["levels"]]
    uids = [sheet["uid"] for each in projects for sheet in each["defs"]["tilesets"]]
    assert len(set(names)) == len(names) and len(set(uids)) == len(uids)
    assert all(re.fullmatch("[A-Z][a-z0-9_]*", name) for name in names)
    assert max(uids) < 2**15  # Godot's importer makes one the id of a tile source.


def test_ldtk_to_unity_finds_the_place_for_its_command():
    assert b'"customCommands": [],' in main_file(arena(), "ldtk")[1]


def test_each_seed_has_a_project_of_its_own():
    other = dunlab.floors(floors()[0], 2, seed=5)
    names = dunlab.export([*floors(), *other, arena()], "ldtk")
    assert list(names)[:3] == ["rooms-4-floors.ldtk", "rooms-5-floors.ldtk", "arena-goblin.ldtk"]


def test_a_designers_tileset_sets_the_grid():
    template = main_file(arena(), "tileset-template", tile_size=24)[1]
    files = dunlab.export(arena(), "ldtk", tileset=template)
    project = json.loads(data := files["arena-goblin.ldtk"])
    [sheet] = project["defs"]["tilesets"]
    assert pixels_of(files[sheet["relPath"]]).shape[:2] == (sheet["pxHei"], sheet["pxWid"])
    assert (sheet["tileGridSize"], project["levels"][0]["pxWid"]) == (24, 24 * arena().width)
    assert read(data, "a.ldtk") == arena()


def test_every_floor_loads_back_whole_from_the_zip(tmp_path):
    (path := tmp_path / "a.zip").write_bytes(zipped(dunlab.export(floors(), "ldtk").items()))
    assert [dunlab.load(path, level=each) for each in (1, "floor_2", "3")] == floors()
    top = dunlab.load(path)
    assert top == floors()[0]
    assert re.fullmatch(r"This is 'Floor_1_rooms_4_\w{6}', the first of 3 levels.", top.warnings[0])
    with pytest.raises(dunlab.DunlabError, match=r"no level '4'.*level=.*'Floor_3_"):
        dunlab.load(path, level="4")


def test_the_command_line_writes_floors_and_reads_one(tmp_path, capsys):
    path = str(tmp_path / "deep.ldtk")
    main(["generate", "cave", "--seed", "7", "--floors", "2", "--output", path])
    capsys.readouterr()
    main(["open", path, "--level", "2"])
    lower = dunlab.floors("cave", 2, seed=7)[1]
    assert capsys.readouterr().out == main_file(lower, "text")[1].decode()


def test_an_edited_level_loads_as_it_was_left():
    project = project_of(dungeon())
    ground = layer_of(project["levels"][0], "Ground")
    ground["intGridCsv"][0] = 1
    level = opened(project)
    assert level.floor[0, 0] and not level.link and level.entities == dungeon().entities
    ground["intGridCsv"][0] = 4
    with pytest.raises(dunlab.DunlabError, match="does not say which tiles are floor"):
        opened(project)


def test_a_level_in_a_file_of_its_own_is_named_and_opens():
    project = project_of(dungeon())
    [level] = project["levels"]
    assert read(json.dumps(level), "Level.ldtkl") == dungeon()
    level |= {"layerInstances": None, "externalRelPath": "a/Level.ldtkl"}
    with pytest.raises(dunlab.DunlabError, match=r"Open 'a/Level\.ldtkl'"):
        opened(project)


def test_levels_in_several_worlds_are_told_apart():
    worlds = [{"identifier": name, **foreign([row], [])} for name, row in (("A", "1"), ("B", "11"))]
    project = {"defs": {}, "levels": [], "worlds": worlds}
    assert floor_of(opened(project, level="B/One", floor=1)) == [".."]


def test_values_named_as_ours_need_no_question_unless_it_may_be_a_side_view():
    names = ["Floor", "walls"]
    assert floor_of(opened(foreign(["2222", "2112", "2222"], names)))[1] == "#..#"
    side_view = foreign(["2002", "2002", "1111"], names)
    with pytest.raises(dunlab.DunlabError, match=r"'2' or 'walls' \(4\)"):
        opened(side_view)
    for empty in (0, "empty"):
        assert floor_of(opened(side_view, floor=empty)) == ["#..#", "#..#", "####"]
    assert floor_of(opened(side_view, floor="0,floor"))[2] == "...."


def test_an_entity_stands_under_its_middle_whatever_its_pivot():
    size = {"width": 8, "height": 8}
    entities = [
        {"__identifier": "Player", "__pivot": [0.5, 1], "px": [28, 16], **size},
        {"__identifier": "SecretDoor", "px": [32, 8], **size},
        {"__identifier": "Exit", "__pivot": [1, 1], "px": [48, 16], **size},
        {"__identifier": "Lamp", "px": [16, 8], **size},
    ]
    rows = ["222222", "211112", "222222"]
    level = opened(foreign(rows, ["floor", "wall"], entities, __pxTotalOffsetX=8))
    assert main_file(level, "text")[1].split()[1] == b"#.<:>#"
    assert level.warnings == ("The object 'Player' was taken for the start.",)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"intGridCsv": [1]}, "2 x 1 tiles, but its intGridCsv has 1 numbers"),
        ({"intGridCsv": [1, -2]}, r"intGridCsv\[1\]"),
        ({"__gridSize": 0}, "__gridSize"),
        ({"__type": "Tiles", "__cWid": 10**9}, "The most that dunlab reads"),
        ({"__type": "AutoLayer"}, "has 0 IntGrid or Tiles layers"),
    ],
)
def test_a_damaged_project_is_refused_with_its_cause(change, message):
    with pytest.raises(dunlab.DunlabError, match=message):
        opened(foreign(["11"], [], **change))


def test_the_outcome_of_rules_does_not_count_towards_the_limit():
    name, data = main_file(level := dunlab.generate("cave", width=64, furnish=False), "ldtk")
    limits = Limits(file_size=len(data))
    assert data.count(b"[") > limits.file_size // 100
    assert read_map(data, name, limits).link == level.link


def test_ldtks_own_projects_ask_and_then_load(samples):
    stamps, everything = (samples / "ldtk" / n for n in ("AutoLayers_2_stamps.ldtk", EVERYTHING))
    with pytest.raises(dunlab.DunlabError, match=r"'empty' or '0' \(190\), '1' or 'walls' \(82\)"):
        dunlab.load(stamps)
    assert dunlab.load(stamps, floor="empty").floor.sum() == 190
    with pytest.raises(dunlab.DunlabError, match=r"has 4 levels.*'Autolayer'"):
        dunlab.load(everything)
    with pytest.raises(dunlab.DunlabError, match="'IntGrid_8px_grid'"):
        dunlab.load(everything, level="Everything")
    for level in json.loads(everything.read_text())["levels"]:
        for layer in level["layerInstances"]:
            width, answer = layer["__cWid"], {"layer": layer["__identifier"], "floor": "empty"}
            filled = {n for n, value in enumerate(layer["intGridCsv"]) if value}
            if filled := filled | {tile["d"][0] for tile in layer["gridTiles"]}:
                loaded = dunlab.load(everything, level=level["identifier"], **answer)
                assert (loaded.width, set(np.flatnonzero(~loaded.floor))) == (width, filled)
