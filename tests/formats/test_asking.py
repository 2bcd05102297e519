"""A reader gets the map right, or asks. It never gives a wrong one in silence."""

import base64
import json

import numpy as np
import pyarrow
import pytest

import dunlab
from dunlab import DunlabError, Kind
from dunlab.formats.exporting.files import zipped
from dunlab.formats.importing.answer import Question
from tests.formats.test_imports import GIDS, ROOM, drawn, layer, tmx
from tests.support.formats import arena, dungeon, floor_of, layers_in, main_file, png_of, read

GREYS = np.where(GIDS == 7, 255, 0).astype(np.uint8)


def places(level, *kinds):
    return [(each.x, each.y) for kind in kinds for each in level.entities if each.kind is kind]


def asked_then_read(content, name="map.txt", **answer):
    with pytest.raises(Question):
        read(content, name)
    return read(content, name, **answer)


def test_the_everyday_samples(samples):
    def facts(level):
        start, goal = places(level, Kind.START, Kind.EXIT)
        size = {"width": level.width, "height": level.height, "floor_tiles": level.floor.sum()}
        return size | {"start": list(start), "exit": list(goal)}

    for name, case in json.loads((samples / "everyday/expected.json").read_text()).items():
        path, want = samples / "everyday" / name, case["want"].items()
        assert want <= facts(dunlab.load(path, **case.get("answer", {}))).items(), name
        try:
            unaided = dunlab.load(path)
        except Question:
            continue
        assert want <= facts(unaided).items() or (case["or_warn"] and unaided.warnings), name


def test_the_real_samples(samples):
    path = samples / "other/vglc-E4M1.txt"
    with pytest.raises(Question):
        dunlab.load(path)
    [choices] = layers_in(path.read_bytes(), path.name)
    doom = dunlab.load(path, floor="".join(choices.counts.keys() - set("X-")))
    assert (doom.width, doom.height, doom.floor.sum()) == (35, 69, 1102)
    assert {entity.kind for entity in doom.entities} == {Kind.START, Kind.EXIT}
    tomb = dunlab.load(samples / "other/watabou-tomb_of_arhun.json")
    assert (tomb.floor.sum(), tomb.stats["room_count"], tomb.stats["doors"]) == (231, 13, 6)


@pytest.mark.parametrize("wall", "xcwumgHAB%&")
@pytest.mark.parametrize("ends", ["..", "<>"])
def test_a_letter_used_as_a_wall_is_no_furniture(wall, ends):
    hall = ["#########", "#{}..x...#", "#...x...#", "#...xx.{}#", "#.......#", "#########"]
    inner = "\n".join(hall).format(*ends).replace("x", wall)
    for text in (inner, inner.replace("#", wall)):
        level = asked_then_read(text, floor="." + ends)
        assert (level.floor.sum(), len(level.entities)) == (24, 2)
        assert len(level.warnings) == (ends == "..")


def test_our_own_text_loads_however_crowded():
    assert read("wmx$gH\n.O<.O.\n..O.>.\n").height == 3
    for generator in ("cave", "walker", "arena"):
        for seed in range(12):
            level = dunlab.generate(generator, seed=seed, width=14, height=10, decor=1, danger=1)
            back = read(main_file(level, "text")[1])
            assert np.array_equal(back.tiles, level.tiles)
            assert places(back, *Kind) == places(level, *Kind)


@pytest.mark.parametrize(
    ("rows", "floor", "count"),
    [
        ("#,### #,..# #,###", ",.", 5),
        ("#,### #,..# #,###", [".", ","], 5),
        ("xxxxx x,,,x x,,,x x,,,x xxxxx", ",", 9),
        ("--XXX X-,.- XX,.X --XXX", ".,", 4),
        ("#;##; #;..; #;##;", ".", 2),
    ],
)
def test_a_comma_among_the_tiles_is_a_tile(rows, floor, count):
    level = asked_then_read("\n".join(rows.split()), floor=floor)
    assert (level.width, level.height, level.floor.sum()) == (5, len(rows.split()), count)


def test_commas_that_could_be_tiles_or_part_them_are_remarked_on():
    level = read("#####\n#.,_#\n#####", floor=".,_")
    assert floor_of(level)[1] == "#.#.#" and "put it last" in level.warnings[0]


@pytest.mark.parametrize("gap", ["     ", ""])
def test_a_row_of_spaces_is_a_row(gap):
    level = asked_then_read(f"#####\n#   #\n{gap}\n# # #\n#####\n", floor="empty")
    assert floor_of(level) == ["#####", "#...#", ".....", "#.#.#", "#####"]


def test_a_whole_row_of_spaces_is_a_row_even_among_dots():
    assert floor_of(asked_then_read("#..#\n    \n#..#", floor=".")) == ["#..#", "####", "#..#"]


def test_a_rectangle_keeps_its_margin_of_spaces():
    assert floor_of(read("    \n #  \n    \n", floor=" ")) == ["....", ".#..", "...."]


@pytest.mark.parametrize(("name", "between"), [("a.txt", ""), ("a.csv", ",")])
@pytest.mark.parametrize("blank", ["", "  "])
def test_a_blank_line_is_never_dropped_in_silence(name, between, blank):
    rows = drawn(".", "#", between).split("\n")
    level = read("\n".join([*rows[:2], blank, *rows[2:]]), name)
    assert floor_of(level) == ROOM and "Line 3 is blank" in level.warnings[0]


def test_an_empty_row_of_csv_keeps_two_rooms_apart():
    level = asked_then_read("1,1,1\n1,1,1\n,,\n1,1,1\n", "a.csv", floor=1)
    assert floor_of(level) == ["...", "...", "###", "..."]


def test_a_first_row_with_letters_is_a_row():
    assert floor_of(read("#TUV####\n#......#\n########", floor="."))[0] == "#" * 8
    text = "  TUV\n" + drawn(".", "#")
    assert "'TUV') was not taken for map" in read(text).warnings[0]
    assert floor_of(read(text, floor=".TUV")) == ["##...#", *ROOM]
    kept = read(text, layer="all lines", floor=".")
    assert floor_of(kept) == ["######", *ROOM] and "not taken" not in str(kept.warnings)


@pytest.mark.parametrize("wall", "#x=")
@pytest.mark.parametrize(
    "form",
    [
        "NAME: hall\nKFEAT: x = rock\n{{{{\nMAP\n{}\nENDMAP",
        "name:hall\nrows:5\ntype:a\nsize:b\nlook:c\nkind:d\nrate:e\n{}",
        "The hall\n========\n\n{}",
        "# The hall\n#\n# by me\n{}",
    ],
)
def test_keywords_above_a_map_are_not_rows(form, wall):
    level = read(form.format(drawn(".", wall)), floor=".")
    assert floor_of(level) == ROOM and "Line 1 " in level.warnings[0]


@pytest.mark.parametrize("form", ["D:{1}", "// {1}", "> {1}", "{0:2} {1}", "{0}|{1}", '  "{1}",'])
def test_what_stands_round_every_row_is_not_a_column(form):
    level = read("\n".join(form.format(*row) for row in enumerate(ROOM)))
    assert floor_of(level) == ROOM and "every row" in level.warnings[0]


def test_uneven_rows_end_in_rock():
    level = asked_then_read("====\n=..===\n====", floor=".")
    assert floor_of(level) == ["######", "#..###", "######"] and "line 2" in level.warnings[0]


def test_the_stairs_outlast_the_question():
    text = "======\n=.<>.=\n======"
    assert places(asked_then_read(text, floor=".<>"), Kind.START, Kind.EXIT) == [(2, 1), (3, 1)]
    assert "start at (2, 1) was left out" in read(text, floor=".").warnings[0]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("format", ["text", "csv", "movingai", "json", "tmx", "recipe"])
def test_unicode_as_windows_writes_it(format, encoding):
    _, data = main_file(arena(), format)
    assert read(data.decode().replace("\n", "\r\n").encode(encoding), "") == read(data, "")


@pytest.mark.parametrize(
    ("document", "answer"),
    [
        (GIDS.tolist(), {"floor": 7}),
        ((GIDS == 7).tolist(), {"floor": True}),
        (np.where(GIDS == 7, 1, 2).tolist(), {"floor": 1}),
        (np.where(GIDS == 7, 1.0, None).tolist(), {"floor": 1}),
        ({"width": 6, "height": 5, "cells": GIDS.ravel().tolist()}, {"floor": 7}),
        (
            {"layers": [{"rows": ROOM}, {"rows": ROOM[::-1]}]},
            {"layer": "layers[0].rows", "floor": "."},
        ),
        (ROOM, {}),
        ([list(row) for row in ROOM], {}),
        ({"tags": ["dark", "wet"], "level": {"map": ROOM}}, {}),
    ],
)
def test_an_array_of_rows(document, answer):
    load = asked_then_read if answer else read
    assert floor_of(load(json.dumps(document), "a.json", **answer)) == ROOM


def test_a_one_page_dungeon_comes_with_its_rooms_and_doors():
    doors = [(0, 0, 3), (-3, 0, 6), (-4, -2, 3), (-2, 2, 1), (-2, 3, 8)]
    rects = [(-2, 0, 2, 2), (-5, -1, 2, 2), *((x, y, 1, 1) for x, y, _ in doors)]
    document = {
        "rects": [dict(zip("xywh", rect, strict=True)) for rect in rects],
        "doors": [{"x": x, "y": y, "type": kind} for x, y, kind in doors],
    }
    level = read(json.dumps(document), "tomb.json")
    assert main_file(level, "text")[1].decode().split() == [
        *("~###~~~~", "##.#~~~~", "#..#####", "#..:..<#"),
        *("####..##", "~~~#+##~", "~~~#>#~~", "~~~###~~"),
    ]
    assert [area.size for area in level.areas if area.kind == "room"] == [4, 4]


def start_in(body, attributes=""):
    return places(read(tmx(body, attributes), "a.tmx", layer="ground", floor=7), Kind.START)


@pytest.mark.parametrize("across", range(3))
@pytest.mark.parametrize("down", range(3))
def test_a_tile_object_is_anchored_as_its_tileset_says(across, down):
    name = ("top", "", "bottom")[down] + ("left", "", "right")[across] or "center"
    sets = f'<tileset firstgid="1"/><tileset firstgid="9" objectalignment="{name}"/>'
    # Three tiles wide, so that a wrong anchor is a wrong tile.
    item = f'<object type="start" gid="9" x="{8 + 12 * across}" y="{8 + 12 * down}"'
    objects = f'<objectgroup>{item} width="24" height="24"/></objectgroup>'
    assert start_in(sets + layer() + objects) == [(2, 2)]


def test_offsets_add_up_and_count_from_the_tiles():
    objects = '<objectgroup offsety="8"><object type="start" x="12" y="12"/></objectgroup>'
    assert start_in(
        f'{layer()}<group offsetx="8"><group offsetx="8">{objects}</group></group>'
    ) == [(3, 2)]
    assert start_in(f'<group offsetx="80">{layer()}{objects}</group>') == [(1, 2)]
    assert start_in(layer() + objects.replace(' offsety="8"', ""), 'orientation="isometric"') == [
        (1, 1)
    ]


@pytest.mark.parametrize(
    "called",
    ['name="Spawn Point"', 'name="player_start"', 'class="Player"', 'type="mark" name="Start"'],
)
def test_a_start_is_known_by_its_name(called):
    others = '<object type="enemy" name="spawn" x="9" y="9"/><object name="Goal" x="9" y="17"/>'
    file = tmx(f'{layer()}<objectgroup>{others}<object {called} x="17" y="17"/></objectgroup>')
    level = read(file, "a.tmx", floor=7)
    assert places(level, Kind.START, Kind.EXIT) == [(2, 2), (1, 2)]
    assert "was taken for the start" in level.warnings[0]


@pytest.mark.parametrize(
    "shapes",
    [
        '<object x="8" y="16" width="16" height="8"/>',
        '<object x="7" y="17" width="18" height="2"/>',
        '<object x="24" y="16" width="8" height="16" rotation="90"/>',
        '<object x="8" y="16" width="16" height="8"><ellipse/></object>',
        '<object x="8" y="16"><polygon points="0,0 16,0 16,8 0,8"/></object>',
        '<object gid="1" x="8" y="24"/><object gid="1" x="16" y="24"/>',
    ],
)
def test_collision_kept_as_shapes(shapes):
    file = tmx(f'{layer()}<objectgroup name="Collisions">{shapes}</objectgroup>')
    level = read(file, "a.tmx", floor=7, solid="collisions")
    assert floor_of(level) == [*ROOM[:2], "###..#", *ROOM[3:]]
    assert "'Collisions' blocks nothing" in read(file, "a.tmx", floor=7).warnings[0]


def test_collision_kept_in_a_tile_layer():
    blocks = ",".join("0" if gid == 7 else "31" for gid in GIDS.ravel())
    file = tmx(layer(",".join("7" * 30)) + layer(blocks, name="Rocks", attributes='visible="0"'))
    with pytest.raises(Question, match=r"solid=: 'ground' or 'Rocks'"):
        read(file, "a.tmx")
    assert floor_of(read(file, "a.tmx", layer="ground", floor=7, solid="Rocks")) == ROOM
    with pytest.raises(DunlabError, match="no layer 'sky'"):
        read(file, "a.tmx", layer="ground", floor=7, solid="sky")
    with pytest.raises(DunlabError, match="Only a Tiled map"):
        read(drawn(".", "#"), solid="Rocks")


def test_zstd():
    def packed(data):
        text = base64.b64encode(pyarrow.compress(data, "zstd", asbytes=True)).decode()
        return tmx(layer(text, 'encoding="base64" compression="zstd"'))

    assert floor_of(read(packed(GIDS.tobytes()), "a.tmx", floor=7)) == ROOM
    with pytest.raises(DunlabError, match="but has more"):
        read(packed(bytes(4_000_000)), "a.tmx", floor=7)


@pytest.mark.parametrize("scale", [3, 8, 400])
def test_an_enlarged_picture_is_asked_about(scale):
    file = png_of(GREYS.repeat(scale, 0).repeat(scale, 1))
    with pytest.raises(Question, match=rf"squares of {scale} .*'ffffff' \(8\).*pixels_per_tile="):
        read(file, "a.png", floor="ffffff")
    assert floor_of(read(file, "a.png", floor="ffffff", pixels_per_tile=scale)) == ROOM


def test_grid_lines_and_specks_in_a_picture_do_not_count():
    pixels = np.pad(GREYS.repeat(8, 0).repeat(8, 1), (0, 1))
    pixels[::8] = pixels[:, ::8] = 90
    pixels[4::8, 4::8] = 30
    level = read(png_of(pixels), "a.png", floor="ffffff", pixels_per_tile=8)
    assert floor_of(level) == ROOM and "Left over" in level.warnings[0]


def test_a_picture_with_a_spoilt_byte_is_never_another_map():
    file = png_of(GREYS)
    for place in range(file.index(b"IDAT"), file.index(b"IEND") - 4):
        spoilt = file[:place] + bytes([file[place] ^ 4]) + file[place + 1 :]
        with pytest.raises(DunlabError, match="damaged"):
            read(spoilt, "a.png", floor="ffffff")


@pytest.mark.parametrize("scale", [0, 6, 1.5, "big"])
def test_a_scale_that_cannot_be_is_refused(scale):
    with pytest.raises(DunlabError, match="whole number from 1 to 5"):
        read(png_of(GREYS), "a.png", floor="ffffff", pixels_per_tile=scale)


def test_our_zip_opens_and_others_get_a_message():
    def archive(levels, format):
        return zipped(dunlab.export(levels, format).items())

    assert read(archive(dungeon(), "tmx"), "a.zip") == dungeon()
    for data, cause in [
        (archive([dungeon(), arena()], "json"), "holds 2 maps"),
        (archive(arena(), "tscn"), "holds no map"),
        (archive(arena(), "tmx")[:-30], "damaged"),
    ]:
        with pytest.raises(DunlabError, match=cause):
            read(data, "a.zip")
