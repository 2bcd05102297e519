"""Exports for other programs: Tiled itself, and Godot 4 by decoding it."""

import base64
import json
import re
import struct
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pytest
import pytiled_parser
from gdtoolkit.parser import parser as gdscript
from PIL import Image

import dunlab
from dunlab import Kind, Tile
from dunlab.render.tileset import SPRITES, atlas, entity_sprite, ground_sprites
from tests.support.formats import arena, dungeon, main_file, pixels_of, read, run_tiled, saved

each_level = pytest.mark.parametrize("make", [dungeon, arena])
each_syntax = pytest.mark.parametrize("syntax", ["tmx", "tmj"])


@pytest.fixture
def run(need, tmp_path):
    return partial(run_tiled, need, tmp_path)


def cells(path, level):
    pixels = pixels_of(path.read_bytes())
    return pixels.reshape(level.height, 16, level.width, 16, 4).swapaxes(1, 2)


@each_level
@each_syntax
def test_tiled_draws_the_right_tile_in_every_cell(make, syntax, run, tmp_path):
    level = make()
    path, sprites = saved(level, syntax, tmp_path), atlas(level.theme)
    run("tmxrasterizer", "--hide-layer", "entities", path, tmp_path / "ground.png")
    run("tmxrasterizer", path, tmp_path / "all.png")
    ground, whole = (cells(tmp_path / name, level) for name in ("ground.png", "all.png"))

    # Judged by the pixels alone, each cell is a sprite of the level's type of tile.
    types = {pixels.tobytes(): sprite.tile for sprite, pixels in zip(SPRITES, sprites, strict=True)}
    assert [[types[cell.tobytes()] for cell in row] for row in ground] == level.tiles.tolist()
    expected = sprites[ground_sprites(level)]
    assert np.array_equal(ground, expected)
    for entity in level.entities:
        layers = map(
            Image.fromarray, (expected[entity.y, entity.x], sprites[entity_sprite(entity)])
        )
        expected[entity.y, entity.x] = Image.alpha_composite(*layers)
    assert np.array_equal(whole, expected)


@each_level
@each_syntax
@pytest.mark.parametrize(("format", "suffix"), [("tmx", "tmx"), ("json", "json")])
def test_a_map_that_tiled_saved_again_loads_whole(make, syntax, format, suffix, run, tmp_path):
    again = tmp_path / f"again.{suffix}"
    run("tiled", "--export-map", format, saved(make(), syntax, tmp_path), again)
    assert again.read_bytes() != main_file(make(), syntax)[1]
    assert dunlab.load(again) == make()


def test_tiled_reads_both_syntaxes_as_one_map(run, tmp_path):
    for syntax in ("tmx", "tmj"):
        source = saved(dungeon(), syntax, tmp_path)
        run("tiled", "--export-map", "json", source, tmp_path / f"{syntax}.json")
    assert (tmp_path / "tmx.json").read_text() == (tmp_path / "tmj.json").read_text()


@each_syntax
def test_another_reader_finds_the_layers_and_typed_objects(syntax, tmp_path):
    level = dungeon()
    *layers, objects, _ = pytiled_parser.parse_map(saved(level, syntax, tmp_path)).layers
    assert [layer.name for layer in layers] == ["void", "floor", "walls", "obstacles"]
    for tile, layer in zip(Tile, layers, strict=True):
        held = [tile, Tile.VOID] if tile is Tile.WALL else [tile]
        assert np.array_equal(np.array(layer.data) > 0, np.isin(level.tiles, held))
    found = [
        (item.class_, *item.coordinates, *map(item.properties.get, ("facing", "lock", "blocks")))
        for item in objects.tiled_objects
    ]
    assert found == [
        (e.kind, 16 * e.x, 16 * e.y + 16, e.facing, e.lock, e.blocks) for e in level.entities
    ]


def test_a_map_edited_in_tiled_is_read_as_edited():
    level = dungeon()
    root = ElementTree.XML(main_file(level, "tmx")[1])
    objects = root.find("objectgroup")
    objects.remove(objects.find("object[@type='chest']"))
    torch = objects.find("object[@type='torch']")
    del torch.attrib["type"]  # As placed from the tileset, it has only what its tile has.
    torch.remove(torch.find("properties"))
    edited = read(ElementTree.tostring(root), "edited.tmx")
    chest = next(entity for entity in level.entities if entity.kind is Kind.CHEST)
    assert set(level.entities) ^ set(edited.entities) == {chest}
    assert edited.link == "" and "edited after export" in edited.warnings[0]


@each_level
def test_a_map_whose_tileset_moved_to_a_file_still_loads(make):
    document = json.loads(main_file(make(), "tmj")[1])
    document["tilesets"] = [{"firstgid": 1, "source": "mine.tsx"}]
    assert read(json.dumps(document), "moved.tmj") == make()


def godot_sections(text):
    """A scene as (tag, attributes, properties). Every value must be a GDScript expression."""
    sections = []
    for block in text.partition("\n;")[0].strip().split("\n\n"):
        head, *lines = block.split("\n")
        tag, attributes = re.fullmatch(r"\[(\w+) (.*)\]", head).groups()
        named = {k: json.loads(v) for k, v in (pair.split("=") for pair in attributes.split())}
        sections.append((tag, named, dict(line.split(" = ", 1) for line in lines)))
    values = {value for *_, properties in sections for value in properties.values()}
    gdscript.parse("".join(f"var v{n} = {value}\n" for n, value in enumerate(values)))
    return sections


def numbers(value):
    return tuple(map(float, re.fullmatch(r"\w+\((.*)\)", value)[1].split(",")))


@each_level
def test_a_godot_scene_has_every_tile_with_collision_on_the_solid_ones(make):
    level = make()
    files = dunlab.export(level, "godot4-scene")
    header, texture, _, _, source, tile_set, root, layer, *_ = godot_sections(
        next(iter(files.values())).decode()
    )
    assert header[:2] == ("gd_scene", {"format": 4})
    assert source[2]["texture"] == f'ExtResource("{texture[1]["id"]}")'
    assert tile_set[2]["sources/0"] == f'SubResource("{source[1]["id"]}")'
    assert layer[2]["tile_set"] == f'SubResource("{tile_set[1]["id"]}")'
    assert (layer[1]["type"], tile_set[2]["physics_layer_0/collision_layer"]) == (
        "TileMapLayer",
        "5",
    )
    assert (
        numbers(tile_set[2]["tile_size"]) == numbers(source[2]["texture_region_size"]) == (16, 16)
    )
    assert json.loads(root[2]["metadata/dunlab_link"]) == level.link

    picture, expected = (
        pixels_of(files[texture[1]["path"]]),
        atlas(level.theme)[ground_sprites(level)],
    )
    data = base64.b64decode(
        re.fullmatch(r'PackedByteArray\("(.*)"\)', layer[2]["tile_map_data"])[1]
    )
    placed = list(struct.iter_unpack("<hhHHHH", data[2:]))
    assert data[:2] == bytes(2)
    assert [(y, x) for x, y, *_ in placed] == list(np.ndindex(level.tiles.shape))
    for x, y, source_id, column, row, alternative in placed:
        tile = f"{column}:{row}/{alternative}"
        assert (source_id, source[2][tile]) == (0, "0")
        assert (
            json.loads(source[2][f"{tile}/custom_data_0"]) == Tile(level.tiles[y, x]).name.lower()
        )
        shape = source[2].get(f"{tile}/physics_layer_0/polygon_0/points")
        assert (shape and numbers(shape)) == (
            None if level.floor[y, x] else (-8, -8, 8, -8, 8, 8, -8, 8)
        )
        assert np.array_equal(picture[16 * row :, 16 * column :][:16, :16], expected[y, x])


def test_a_godot_scene_has_a_marker_for_each_entity():
    scene, picture = dunlab.export(dungeon(), "godot4-scene").values()
    sections = godot_sections(scene.decode())
    nodes = [each[1:] for each in sections if each[1].get("parent", "").startswith("Entities")]
    markers, sprites, picture = nodes[::2], nodes[1::2], pixels_of(picture)
    assert len({head["name"] for head, _ in markers}) == len(markers)
    for entity, (head, values), (child, look) in zip(
        dungeon().entities, markers, sprites, strict=True
    ):
        assert (head["type"], head["parent"], head["groups"]) == (
            "Marker2D",
            "Entities",
            [entity.kind],
        )
        assert numbers(values["position"]) == (16 * entity.x + 8, 16 * entity.y + 8)
        for name in ("kind", "facing", "look", "lock", "blocks"):
            assert json.loads(values.get(f"metadata/{name}", "null")) == getattr(entity, name)
        assert child["parent"] == f"Entities/{head['name']}"
        frames = picture.reshape(int(look["vframes"]), 16, int(look["hframes"]), 16, 4)
        shown = frames.swapaxes(1, 2).reshape(-1, 16, 16, 4)[int(look["frame"])]
        assert np.array_equal(shown, atlas("dungeon")[entity_sprite(entity)])
