"""Each export's areas, painted back onto the tiles, are the level's."""

import json

import numpy as np
import pytest
import pytiled_parser
from hypothesis import given, settings
from matplotlib.path import Path

import dunlab
from dunlab.formats.importing.loading import read_map
from dunlab.formats.importing.reading import Limits
from tests.formats.test_engines import godot_sections, numbers
from tests.support.formats import dungeon, main_file, read, saved
from tests.support.levels import jumbles, typed_level

RING = """
    <........
    .#######.
    .#...###.
    .#.$.A...
    .#...###.
    a#######>
    ........."""
each_level = pytest.mark.parametrize("make", [dungeon, lambda: typed_level(RING)])


def inside(corners, level):
    """The tiles whose middles lie within a polygon in pixels."""
    middles = 16 * np.indices(level.tiles.shape)[::-1].reshape(2, -1).T + 8
    return Path(corners).contains_points(middles).reshape(level.tiles.shape)


def test_json_has_the_areas_and_their_map():
    level = typed_level(RING)
    document = json.loads(main_file(level, "json")[1])
    assert document["area_map"] == level.area_map.tolist()
    assert len(document["areas"]) == len(level.areas)
    [vault] = (area for area in document["areas"] if area["kind"] == "room")
    assert vault == {
        "id": level.area_map[3, 3],
        "kind": "room",
        "role": "dead_end",
        "depth": 2,
        "neighbours": [level.area_map[3, 5]],
        "locks": [1],
        "size": 9,
        "centre": [3, 3],
        "tags": [],
    }


@each_level
@pytest.mark.parametrize("syntax", ["tmx", "tmj"])
def test_tiled_has_a_named_polygon_for_each_area(make, syntax, tmp_path):
    level = make()
    tiled = pytiled_parser.parse_map(saved(level, syntax, tmp_path))
    *_, entities, layer = tiled.layers
    assert (layer.name, layer.visible) == ("areas", False)
    ids = [item.id for item in (*entities.tiled_objects, *layer.tiled_objects)]
    assert ids == list(range(1, tiled.next_object_id))
    painted = np.full(level.tiles.shape, -1)
    for area, item in zip(level.areas, layer.tiled_objects, strict=True):
        values = item.properties
        assert (item.name, item.class_, values["role"]) == (area.name, area.kind, area.role)
        assert (values["area"], values["depth"]) == (area.id, area.depth)
        for name in ("neighbours", "locks"):
            assert json.loads(f"[{values.get(name, '')}]") == list(getattr(area, name))
        painted[inside(np.add(item.points, item.coordinates), level)] = area.id
    assert np.array_equal(np.where(level.floor, painted, -1), level.area_map)


@settings(max_examples=40)
@given(jumbles())
def test_the_last_outline_that_holds_a_floor_tile_is_its_own(level):
    painted = np.full(level.tiles.shape, -1)
    for place, item in enumerate(json.loads(main_file(level, "tmj")[1])["layers"][-1]["objects"]):
        corners = [(item["x"] + at["x"], item["y"] + at["y"]) for at in item["polygon"]]
        painted[inside(corners, level)] = place
    assert np.array_equal(np.where(level.floor, painted, -1), level.area_map)


@each_level
def test_a_godot_area_covers_its_tiles_and_no_others(make):
    level = make()
    nodes = [each[1:] for each in godot_sections(main_file(level, "godot4-scene")[1].decode())]
    areas = [(head, values) for head, values in nodes if head.get("parent") == "Areas"]
    for area, (head, values) in zip(level.areas, areas, strict=True):
        assert (head["type"], head["groups"]) == ("Area2D", [area.kind])
        for name in ("id", "kind", "role", "depth", "neighbours", "locks"):
            assert values[f"metadata/{name}"] == json.dumps(getattr(area, name))
        covered = sum(
            inside(
                np.reshape(numbers(part["polygon"]), (4, 2)) + numbers(values["position"]), level
            )
            for child, part in nodes
            if child.get("parent") == f"Areas/{head['name']}"
        )
        assert np.array_equal(covered, level.area_map == area.id)


@pytest.mark.parametrize("format", ["json", "tmx", "tmj", "png"])
def test_a_level_of_rooms_loads_back_with_the_generators_own(format):
    level = dunlab.generate("rooms", seed=3, layout="split", room_gap=1, locks=1)
    name, data = main_file(level, format)
    assert (read(data, name), read(data, name).areas) == (level, level.areas)


def test_outlines_leave_room_within_the_limit_on_elements():
    """A sixteenth of the app's limit, and of the cave of 512 x 512 that must fit within it."""
    level = dunlab.generate("cave", width=128, height=128)
    for format in ("tmx", "tmj"):
        name, data = main_file(level, format)
        assert read_map(data, name, Limits(file_size=20_000_000 // 16)).link == level.link
