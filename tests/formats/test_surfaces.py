"""Surfaces in the exports, and on their way back."""

import base64
import json
import shutil
from pathlib import Path

import jsonschema
import numpy as np
import pytest

import dunlab
from dunlab import DunlabError, Kind, Surface, Tile
from dunlab.cli import main
from dunlab.formats.exporting.own_tileset import read_tileset
from dunlab.formats.importing.answer import Question
from dunlab.model.level import altered
from dunlab.model.surfaces import IS_DEEP
from dunlab.render.art import Tileset
from dunlab.render.pixels import over
from dunlab.render.themes import THEMES
from dunlab.render.tileset import SPRITES, Sprite, atlas, ground_sprites, surface_sprites
from tests.support.formats import lakes, main_file, pixels_of, png_of, read, run_tiled, saved
from tests.support.ldtk import layer_of, project_of
from tests.support.own_art import picture_with

RELEASED = Path(__file__).parents[1] / "data" / "formats"
SCHEMA = Path(dunlab.__file__).parent / "formats" / "native" / "level.schema.json"


def again(level, format, **options):
    name, data = main_file(level, format, **options)
    return read(data, name)


def test_the_sample_has_every_surface():
    assert set(np.unique(lakes().surface)) == set(Surface)


@pytest.mark.parametrize("format", ["tmx", "tmj", "ldtk", "json", "png"])
def test_they_load_back_with_the_link_and_without_it(format):
    loaded = again(lakes(), format)
    assert loaded == lakes() and loaded.link == lakes().link
    unlinked = again(lakes(), "text")
    assert again(unlinked, format) == unlinked and unlinked.surface.any()


def test_text_and_csv_hold_all_but_what_lies_under_a_piece_in_text():
    level, bare = lakes(), lakes().surface.copy()
    for each in level.entities:
        bare[each.y, each.x] = 0
    text, table = again(level, "text"), again(level, "csv")
    assert np.array_equal(text.surface, bare) and np.array_equal(table.surface, level.surface)
    assert np.array_equal(text.tiles, level.tiles) and np.array_equal(table.tiles, level.tiles)
    assert text.stats["route_length"] == level.stats["route_length"]


@pytest.mark.parametrize("theme", THEMES)
def test_flat_colours_give_them_back(theme):
    level = dunlab.generate(lakes().recipe, theme=theme, furnish=False)
    loaded = read(png_of(pixels_of(main_file(level, "png", tile_size=1)[1])), "edited.png")
    assert np.array_equal(loaded.surface, level.surface)


def test_moving_ai_has_only_what_can_be_walked_as_floor():
    walked = lakes().floor & ~IS_DEEP[lakes().surface]
    assert np.array_equal(again(lakes(), "movingai").floor, walked)


@pytest.mark.parametrize(
    "text", ["-----\n|<.>|\n|.#.|\n-----", "#######\n#<.|.>#\n#..|..#\n#######", "####\n#.=#\n####"]
)
def test_someone_elses_walls_are_not_taken_for_water(text):
    with pytest.raises(Question):
        read(text)


def test_a_sign_that_is_named_as_floor_is_bare_floor():
    assert read("#####\n#<=>#\n#####").surface[1, 2] == Surface.WATER
    assert not read("#####\n#<=>#\n#####", floor="<=>").surface.any()


def test_a_tabletop_has_them_in_its_picture_and_no_walls_round_them():
    dry = altered(lakes(), surface=np.zeros_like(lakes().surface))
    wet, dry = (json.loads(main_file(each, "uvtt", tile_size=32)[1]) for each in (lakes(), dry))
    assert wet["line_of_sight"] == dry["line_of_sight"]
    pictures = (pixels_of(base64.b64decode(each["image"]))[16::32, 16::32] for each in (wet, dry))
    assert np.not_equal(*pictures).any(axis=2)[IS_DEEP[lakes().surface]].all()


def test_the_level_file_keeps_to_its_schema_and_a_cut_grid_is_refused():
    document = json.loads(main_file(lakes(), "json")[1])
    jsonschema.validate(document, json.loads(SCHEMA.read_text()))
    document["surface"].pop()
    with pytest.raises(DunlabError, match="surface must be 30 x 20"):
        read(json.dumps(document), "cut.json")


def test_a_lake_painted_in_tiled_is_read_and_drowns_a_chest():
    document = json.loads(main_file(lakes(), "tmj")[1])
    [data] = [layer["data"] for layer in document["layers"] if layer["name"] == "surfaces"]
    chest = next(each for each in lakes().entities if each.kind is Kind.CHEST)
    data[chest.y * 30 + chest.x] = 1 + SPRITES.index(Sprite(surface=Surface.LAVA))
    document["tilesets"] = [{"firstgid": 1, "source": "moved.tsx"}]
    edited = read(json.dumps(document), "edited.tmj")
    assert np.argwhere(edited.surface != lakes().surface).tolist() == [[chest.y, chest.x]]
    assert "its tile is lava" in edited.warnings[0] and not edited.link


def with_surfaces(level):
    sprites, covered = atlas(level.theme), level.surface > 0
    cells = sprites[ground_sprites(level)]
    cells[covered] = over(cells[covered], sprites[surface_sprites(level)[covered]])
    return cells


def test_tiled_draws_them_and_keeps_them(need, tmp_path):
    path, picture = saved(lakes(), "tmx", tmp_path), tmp_path / "drawn.png"
    run_tiled(need, tmp_path, "tmxrasterizer", "--hide-layer", "entities", path, picture)
    drawn = pixels_of(picture.read_bytes()).reshape(20, 16, 30, 16, 4).swapaxes(1, 2)
    assert abs(drawn.astype(int) - with_surfaces(lakes())).max() <= 2
    run_tiled(need, tmp_path, "tiled", "--export-map", "json", path, tmp_path / "again.json")
    assert dunlab.load(tmp_path / "again.json") == lakes()


def test_ldtk_has_their_values_and_tiles_and_keeps_to_its_schema(samples):
    project = project_of(lakes())
    schema = samples / "ldtk" / "ldtk-1.5.3.schema.json"
    jsonschema.Draft7Validator(json.loads(schema.read_text())).validate(project)
    values, art = (layer_of(project["levels"][0], name) for name in ("Surfaces", "Surface_tiles"))
    assert values["intGridCsv"] == lakes().surface.ravel().tolist()
    ours = surface_sprites(lakes()).ravel()
    assert [[*tile["d"], tile["t"]] for tile in art["gridTiles"]] == [
        [cell, ours[cell]] for cell in np.flatnonzero(lakes().surface)
    ]


def test_watabous_water_is_shallow():
    water = [{"x": 1, "y": 0}, {"x": -9, "y": 0}]
    level = read(
        json.dumps({"rects": [{"x": 0, "y": 0, "w": 3, "h": 2}], "water": water}), "a.json"
    )
    assert np.argwhere(level.surface == Surface.SHALLOWS).tolist() == [[1, 2]]


def test_the_released_template_still_works_and_later_sprites_are_ours():
    drawn = read_tileset((RELEASED / "release-1-template.png").read_bytes()).sprites("dungeon", ())
    for sprite, found, ours in zip(SPRITES, drawn, atlas("dungeon"), strict=True):
        is_wall = sprite.tile is Tile.WALL and not sprite.look
        if sprite.surface or sprite.kind is Kind.ONE_WAY_DOOR or is_wall:
            assert np.array_equal(found, ours), sprite


def test_one_painted_slot_serves_every_shape_of_a_surface():
    red = (255, 0, 0, 255)
    art = Tileset(picture_with({Sprite(surface=Surface.WATER): red}, 16))
    is_red = (art.draw(lakes(), 16) == red).all(axis=2).reshape(20, 16, 30, 16).all(axis=(1, 3))
    assert np.array_equal(is_red, lakes().surface == Surface.WATER)


@pytest.mark.parametrize("is_edited", [False, True])
def test_the_released_tileset_picture_gives_way_unless_it_was_painted_on(tmp_path, is_edited):
    path = Path(
        shutil.copy(RELEASED / "release-1-tiles.png", tmp_path / "dunlab-tiles-dungeon.png")
    )
    pixels = pixels_of(path.read_bytes()).copy()
    pixels[0, 0, 0] += is_edited
    path.write_bytes(png_of(pixels))
    assert main(["generate", "cave", "--format", "tmx", "-o", str(tmp_path)]) == 0
    assert (pixels_of(path.read_bytes()).shape == pixels.shape) == is_edited
