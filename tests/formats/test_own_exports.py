import io
import json
import re
from importlib.resources import files

import jsonschema
import numpy as np
import pytest
from PIL import Image

import dunlab
from dunlab.cli import main
from dunlab.formats.exporting.registry import FORMATS
from dunlab.model.level import altered, piece_planes
from dunlab.model.own_pieces import FIELDS
from dunlab.render.legend import map_legend
from dunlab.render.map_figure import draw_map
from dunlab.render.themes import THEMES
from dunlab.render.tileset import atlas, entity_pixels
from tests.support.formats import main_file, read
from tests.support.own_pieces import GOBLIN, ODD_NAMES, PILLAR, spots_of


@pytest.fixture(scope="module")
def level():
    rows = [GOBLIN, PILLAR, *({"name": name} for name in ODD_NAMES), {"name": "x", "least": 0}]
    return dunlab.generate("cave", seed=2, width=30, height=24, pieces=rows)


def first_file(level, format):
    return next(iter(dunlab.export(level, format).values()))


@pytest.mark.parametrize("format", ["json", "tmx", "tmj", "ldtk", "png"])
def test_a_file_loads_back_whole_with_or_without_its_recipe(level, format, tmp_path):
    path = tmp_path / f"level.{format}"
    for each in (level, dunlab.Level(None, (), altered(level).draft)):
        path.write_bytes(first_file(each, format))
        loaded = dunlab.load(path)
        assert (loaded.recipe, loaded.entities) == (each.recipe, level.entities)
        assert loaded.draft.own == level.draft.own
        assert (piece_planes(loaded) == piece_planes(level)).all()
        assert loaded.stats["stone_pillar_count"] == 4


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("format", [name for name, each in FORMATS.items() if each.write])
def test_every_format_takes_odd_names(level, format):
    assert all(dunlab.export(level, format).values())


def test_json_fits_its_schema(level):
    schema = json.loads(files("dunlab.formats.native").joinpath("level.schema.json").read_text())
    document = json.loads(first_file(level, "json"))
    jsonschema.validate(document, schema)
    assert {entity["kind"] for entity in document["entities"]} > set(ODD_NAMES)


def test_text_has_the_letters(level):
    rows = first_file(level, "text").decode().split()
    assert {rows[y][x] for x, y in spots_of(level, "goblin")} == {"G"}


def test_a_scene_has_plain_node_names_and_the_names_as_groups(level):
    scene = first_file(level, "godot4-scene").decode()
    nodes = re.findall(r'name="(\w+)" type="Marker2D" parent="Entities" groups=(.*)\]', scene)
    assert len(dict(nodes)) == len(level.entities)
    assert [json.loads(groups)[0] for _, groups in nodes] == [e.kind for e in level.entities]


def test_tiled_objects_point_at_their_art_in_a_tileset_of_their_own(level):
    (_, map_file), (name, picture) = dunlab.export(level, "tmj").items()
    document, sheet = json.loads(map_file), np.array(Image.open(io.BytesIO(picture)))
    assert document["tilesets"][0]["image"] == name != f"dunlab-tiles-{level.theme}.png"
    [objects] = [layer["objects"] for layer in document["layers"] if layer["name"] == "entities"]
    for item, entity in zip(objects, level.entities, strict=True):
        top, left = (16 * each for each in divmod(item["gid"] - 1, 16))
        assert (sheet[top : top + 16, left : left + 16] == entity_pixels(level.theme, entity)).all()


def test_the_map_and_its_legend_show_them_at_any_size(level):
    [(x, y), *_] = spots_of(level, "goblin")
    assert bytes(draw_map(level, 1)[y, x, :3]).hex() == "5fbf4a"
    assert bytes(draw_map(level, 16)[16 * y + 7, 16 * x + 3, :3]).hex() == "5fbf4a"
    for size in (2, 16):
        assert {"Goblin", "Stone pillar", "=1+1"} < map_legend(level, size).keys()


@pytest.mark.parametrize("theme", list(THEMES))
def test_every_letter_and_sprite_looks_like_nothing_else(theme):
    rows = [{"name": f"a{n}", "sprite": each} for n, each in enumerate(FIELDS["sprite"].choices)]
    for table in (rows, [{"name": f"b{n}", "colour": "888888"} for n in range(35)]):
        own = dunlab.generate("cave", pieces=table).draft.own
        ours = {pixels.tobytes() for pixels in atlas(theme)}
        added = {pixels.tobytes() for pixels in atlas(theme, own)[len(atlas(theme)) :: 4]}
        assert len(added - ours) == len(table)


def test_the_flag_takes_a_file(tmp_path, capfd):
    (path := tmp_path / "pieces.toml").write_text('[[pieces]]\nname = "goblin"\nleast = 4\n')
    assert main(["generate", "cave", "--pieces", str(path)]) == 0
    assert capfd.readouterr().out.count("G") == 4


@pytest.mark.parametrize("preset", ["Drowned city", "Caverns", "Skirmish"])
def test_text_with_ones_own_letters_loads_all_else_and_says_what_it_left_out(preset):
    pieces = [{"name": "goblin", "letter": "G", "least": 4, "most": 4}]
    level = dunlab.generate(dunlab.preset(preset), pieces=pieces)
    text = main_file(level, "text")[1]
    plain, again = read(text.replace(b"G", b".")), read(text)
    assert len(again.entities) == len(level.entities) - 4
    assert again.entities == plain.entities and np.array_equal(again.tiles, level.tiles)
    assert np.array_equal(again.surface, plain.surface)
    assert again.surface.any() == level.surface.any()
    assert "left out: 'G' (4)" in again.warnings[0]


def test_a_map_in_doubtful_letters_asks_and_names_the_pieces_that_it_did_not_read():
    text = "########\n#<.TTT.#\n#.$.+.>#\n########"
    with pytest.raises(dunlab.DunlabError, match="which tiles are floor"):
        read(text)
    assert "not as its pieces: $ +" in read(text, floor="<.$+>").warnings[0]


def test_letters_in_a_row_get_a_question_and_the_answer_keeps_the_furniture():
    text = "OOOOOOOO\nO<.GGG=O\nO.$.+.>O\nOOOOOOOO"
    with pytest.raises(dunlab.DunlabError, match="which tiles are floor"):
        read(text)
    level = read(text, floor="<.G$+>")
    assert {each.kind for each in level.entities} == {"start", "exit", "chest", "door"}
    assert "no water" in level.warnings[0] and "'G' (3)" in level.warnings[1]
