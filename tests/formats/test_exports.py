"""What holds for every export, and the plain formats."""

import doctest
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from hashlib import sha256
from importlib.resources import files
from xml.etree import ElementTree

import jsonschema
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import dunlab
from dunlab.formats.exporting import files as exporting
from dunlab.formats.exporting.files import zipped
from dunlab.formats.exporting.registry import FORMATS
from dunlab.formats.exporting.spreadsheet import table_csv
from tests.support.formats import HOSTILE_SEEDS, arena, dungeon, main_file, pixels_of, png_of, read
from tests.support.server import ROOT

SCHEMA = json.loads(files("dunlab.formats.native").joinpath("level.schema.json").read_text())
WITHOUT_ROOM = {"csv", "text", "movingai", "tileset-template", "gm-pack"}

sizes = {"width": st.integers(3, 24), "height": st.integers(3, 24), "seed": st.integers(-9, 999)}
share = st.integers(0, 100).map(lambda percent: percent / 100)
levels = st.one_of(
    st.builds(
        dunlab.generate,
        st.just("cave"),
        density=share,
        connect=st.sampled_from(["tunnel", "none"]),
        wall_corners=st.booleans(),
        locks=st.integers(0, 3),
        **sizes,
    ),
    st.builds(dunlab.generate, st.just("walker"), locks=st.integers(0, 5), **sizes),
    st.builds(dunlab.generate, st.just("arena"), density=share, furnish=st.booleans(), **sizes),
)


@pytest.mark.exhaustive
def test_another_process_on_another_day_writes_the_same_bytes():
    script = (
        "import dunlab, hashlib, sys\n"
        "from dunlab.formats.exporting.registry import FORMATS\n"
        "from dunlab.formats.exporting.files import zipped\n"
        "for name in FORMATS:\n"
        "    files = dunlab.export(dunlab.from_link(sys.argv[1]), name)\n"
        "    print(name, hashlib.sha256(zipped(files.items())).hexdigest())"
    )
    elsewhere = os.environ | {
        "PYTHONHASHSEED": "7",
        "SOURCE_DATE_EPOCH": "999999999",
        "TZ": "JST-9",
    }
    printed = subprocess.check_output(
        [sys.executable, "-c", script, dungeon().link], cwd=ROOT, env=elsewhere, text=True
    )
    assert dict(map(str.split, printed.splitlines())) == {
        name: sha256(zipped(dunlab.export(dungeon(), name).items())).hexdigest() for name in FORMATS
    }


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - WITHOUT_ROOM - {"recipe", "pieces"}))
def test_an_export_carries_its_link(format):
    files = dunlab.export(arena(), format)
    # A Phaser game has it in the header of its port, as its README says.
    data = next(files[name] for name in files if format != "phaser" or "/dunlab-arena.js" in name)
    assert arena().link.encode() in data.replace(b"&amp;", b"&")


@settings(max_examples=60)
@given(levels, st.sampled_from(["json", "tmx", "tmj", "ldtk", "png", "recipe"]))
def test_full_formats_load_back_whole(level, format):
    name, data = main_file(level, format)
    again = read(data, name)
    assert (again, again.link, again.warnings) == (level, level.link, level.warnings)


@given(levels)
def test_plain_formats_load_back_without_a_question(level):
    text, table, grid = (read(main_file(level, name)[1], "") for name in ("text", "csv", "map"))
    assert np.array_equal(text.tiles, level.tiles) and np.array_equal(table.tiles, level.tiles)
    assert np.array_equal(grid.floor, level.floor)
    pieces = [[(e.kind, e.x, e.y, e.lock) for e in each.entities] for each in (text, level)]
    assert pieces[0] == pieces[1]


def test_the_plain_formats_letter_for_letter():
    drawn = "~#####\n~#<.>#\n~##$##\n~~###~\n"
    level = read(drawn)
    assert dunlab.export(level, "text") == {"map.txt": drawn.encode()}
    assert main_file(level, "csv")[1] == b"0,2,2,2,2,2\n0,2,1,1,1,2\n0,2,2,1,2,2\n0,0,2,2,2,0\n"
    assert main_file(level, "movingai")[1] == (
        b"type octile\nheight 4\nwidth 6\nmap\n@TTTTT\n@T...T\n@TT.TT\n@@TTT@\n"
    )


@pytest.mark.parametrize("make", [dungeon, arena, lambda: read("#####\n#<.>#\n#####")])
def test_json_meets_the_published_schema(make):
    level = make()
    document = json.loads(main_file(level, "json")[1], parse_constant=pytest.fail)
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    jsonschema.validate(document, SCHEMA)
    assert list(document) == list(SCHEMA["properties"])
    assert document["tiles"] == level.tiles.tolist()
    assert document["stats"].keys() == level.stats.keys()
    assert read(json.dumps(document)) == level


def test_the_schema_names_every_kind_and_facing():
    entity = SCHEMA["$defs"]["entity"]["properties"]
    assert (entity["kind"]["examples"], entity["facing"]["enum"]) == (
        [*dunlab.Kind],
        [*dunlab.Facing],
    )


@pytest.mark.parametrize("size", [1, 5, 16, 33])
def test_a_picture_has_the_chosen_tile_size(size):
    _, data = main_file(arena(), "png", tile_size=size)
    assert Image.open(io.BytesIO(data)).size == (13 * size, 9 * size)


def test_a_large_map_gets_smaller_tiles_by_default():
    level = dunlab.generate("arena", width=260, height=260, density=0)
    assert Image.open(io.BytesIO(main_file(level, "png")[1])).size == (260 * 8, 260 * 8)
    with pytest.raises(dunlab.DunlabError, match="from 1 to 31, not '32'"):
        dunlab.export(level, "png", tile_size=32)


@pytest.mark.parametrize("theme", ["dungeon", "cave", "island", "print"])
def test_a_one_pixel_picture_loads_back_after_an_editor_saved_it(theme):
    level = dunlab.generate(dungeon().recipe, theme=theme)
    again = read(png_of(pixels_of(main_file(level, "png", tile_size=1)[1])), "edited.png")
    assert np.array_equal(again.tiles, level.tiles) and again.theme == theme
    # A flat colour cannot say which way a door leads.
    kinds = ["door" if e.kind == "one_way_door" else e.kind for e in level.entities]
    assert [e.kind for e in again.entities] == kinds
    assert any("one-way doors are now plain" in warning for warning in again.warnings)


def test_several_levels_share_a_tileset_and_never_a_name():
    seeds = [7, -7, "goblin", "Goblin", "ab", "bA", 7]
    caves = (dunlab.generate("cave", seed=seed) for seed in seeds)
    assert list(dunlab.export([*caves, arena()], "tmx")) == [
        *("cave-7.tmx", "cave--7.tmx", "cave-goblin.tmx", "cave-goblin-3045949408.tmx"),
        *("cave-ab.tmx", "cave-ba-5863208.tmx", "cave-7_2.tmx", "arena-goblin.tmx"),
        *("dunlab-tiles-dungeon.png", "dunlab-tiles-island.png"),
    ]


def test_a_port_and_a_contact_sheet_are_one_file_for_all():
    caves = [dunlab.generate("cave", seed=seed) for seed in range(3)]
    assert dunlab.export(caves, "csharp") == dunlab.export(caves[0], "csharp")
    sheet = Image.open(io.BytesIO(dunlab.export(caves, "contact-sheet")["contact-sheet.png"]))
    assert {level.link for level in caves} <= set(sheet.info.values())


def test_a_zip_holds_the_files():
    exported = dunlab.export(arena(), "tscn")
    archive = zipfile.ZipFile(io.BytesIO(zipped(exported.items())))
    assert {name: archive.read(name) for name in archive.namelist()} == exported
    assert {entry.date_time[0] for entry in archive.infolist()} == {1980}


@pytest.mark.parametrize("seed", HOSTILE_SEEDS)
def test_a_hostile_seed_stays_text(seed):
    level = dunlab.generate("arena", seed=seed, width=5, height=4)
    for format in ("tmx", "tmj", "json", "recipe", "png"):
        name, data = main_file(level, format)
        assert re.fullmatch(r"arena-[a-z0-9-]+\.[a-z]+", name)
        assert read(data, name).recipe.seed == seed
    tags = {
        element.tag.split("}")[-1] for element in ElementTree.XML(main_file(level, "svg")[1]).iter()
    }
    assert "b" not in tags and "path" in tags


@pytest.mark.parametrize(
    ("name", "file"),
    [("../../Old Mine", "old-mine.csv"), ("NUL", "nul-map.csv"), ("龍", "map.csv")],
)
def test_a_given_name_is_made_safe(name, file):
    assert list(dunlab.export(read("<.>"), "csv", name=name)) == [file]


def test_a_spreadsheet_runs_no_seed_as_a_formula():
    seeds = ["=1+1", "@x", "+a", "-b", "x;=1", -5, "goblin", "a,b"]
    lines = table_csv(pd.DataFrame({"seed": seeds, "loops": -1})).decode().splitlines()
    assert [line.removesuffix(",-1") for line in lines[1:]] == (
        ["'=1+1", "'@x", "'+a", "'-b", "x;'=1", "-5", "goblin", '"a,b"']
    )


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((arena, "tmxx"), {}, "Did you mean tmx"),
        ((list, "tmx"), {}, "no levels"),
        ((list, "csharp"), {}, "no levels"),
        ((lambda: "cave", "tmx"), {}, "not 'cave'"),
        ((arena, "png"), {"tile_size": 0}, "from 1 to 256"),
        ((arena, "png"), {"tile_size": 2.5}, "whole number"),
        ((arena, "tmx"), {"tile_size": 32}, "Only png and uvtt"),
        ((lambda: read("<.>"), "recipe"), {}, "no recipe"),
        ((lambda: read("<.>"), "csharp"), {}, "no recipe"),
        ((lambda: [arena(), dungeon()], "csharp"), {}, "one set of settings"),
        ((lambda: [arena()] * 101, "contact-sheet"), {}, "at most 100"),
    ],
)
def test_a_bad_request_names_its_cause(arguments, options, cause):
    make, format = arguments
    with pytest.raises(dunlab.DunlabError, match=cause):
        dunlab.export(make(), format, **options)


def test_the_docstring_is_true():
    failed, attempted = doctest.testmod(exporting)
    assert attempted and not failed
