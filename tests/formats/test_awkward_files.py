"""Files that are easy to misread. Each is read rightly, warned of, or refused with its cause."""

import csv
import io
import json
import sys

import numpy as np
import pytest

import dunlab
from dunlab import DunlabError, Kind
from tests.formats.test_asking import places
from tests.formats.test_imports import GIDS, ROOM, drawn, layer, tmx
from tests.support.formats import floor_of, read
from tests.support.levels import text_rows

BITS = (GIDS != 7).astype(int)


def test_the_awkward_samples(samples):
    for name, case in json.loads((samples / "awkward/expected.json").read_text()).items():
        if name.endswith(".toml"):
            continue
        path, answer, want = samples / "awkward" / name, case.get("answer", {}), case["want"]
        if cause := case.get("or_refuse"):
            with pytest.raises(DunlabError, match="width times height" if cause is True else cause):
                dunlab.load(path, **answer)
            continue
        level = dunlab.load(path, **answer)
        start, goal = map(list, places(level, Kind.START, Kind.EXIT))
        facts = {"width": level.width, "height": level.height, "start": start, "exit": goal}
        assert want.pop("warning_names", "") in str(level.warnings), name
        assert {key: facts.get(key) or level.stats[key] for key in want} == want, name


def rows_in(form, between=", "):
    return "\n".join(form.format(between.join(map(str, row))) for row in BITS)


@pytest.mark.parametrize(
    "text",
    [
        rows_in("{{{}}},", ","),
        "int map[5][6] = {\n" + rows_in("    {{ {} }}, // a row") + "\n};",
        "var map = new int[,] {\n" + rows_in("  {{{}}},") + "\n};",
        "[\n" + rows_in("  [{}],") + "\n]",
        "const map = [\n" + rows_in("  {},") + "\n];",
        "MAP = (\n" + rows_in("    ({}),  # a row") + "\n)",
        f"level = {BITS.tolist()}",
        str(BITS),
        repr(BITS.astype(np.uint8)),
        str(BITS.astype(float)),
        np.array2string(BITS, max_line_width=10),
        str(BITS.astype(str).tolist()),
        "6 5\n" + rows_in("{}", " "),
        "5 6\n" + rows_in("{}", ","),
        "6,5\n" + rows_in("{}", ","),
        "6x5\n" + rows_in("{}", ""),
        "6\n5\n" + rows_in("{}", " "),
        "6 5\n" + rows_in("{}", ""),
    ],
)
def test_an_array_from_a_program_has_its_own_width(text):
    assert floor_of(read(text, floor=0)) == ROOM


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
@pytest.mark.parametrize("is_split", [True, False], ids=["in cells", "in one column"])
@pytest.mark.parametrize(
    "code",
    [
        rows_in("{{{}}},", ","),
        "int map[5][6] = {\n" + rows_in("  {{{}}},") + "\n};",
        "const map = [\n" + rows_in("  {},") + "\n];",
    ],
)
def test_an_array_that_a_spreadsheet_saved_again_keeps_its_size(code, is_split, quoting, name):
    rows = [line.split(",") if is_split else [line] for line in code.split("\n")]
    csv.writer(file := io.StringIO(), quoting=quoting).writerows(rows)
    assert floor_of(read(file.getvalue(), name, floor=0)) == ROOM


@pytest.mark.parametrize("odd", ["n/a", "#DIV/0!"])
def test_an_odd_cell_does_not_cost_an_array_its_first_row(odd):
    assert floor_of(read(rows_in("{{{}}},", ",").replace("1", odd, 1), floor=0)) == ROOM


def test_the_word_empty_means_spaces_even_among_its_own_letters():
    assert read("#######\n#e m p#\n# t y #\n#######", floor="empty").floor.sum() == 5


def test_rows_of_text_in_code():
    rows = ",\n".join(f"  '{row}'" for row in ROOM)
    assert floor_of(read(f"const map = [\n{rows}\n];")) == ROOM


def test_a_wall_within_a_string_starts_no_comment():
    rows = ",\n".join(f'  "{row}"' for row in drawn(" ", "#").split("\n"))
    assert floor_of(read(f"map = [\n{rows},  # the last\n]", floor="empty")) == ROOM


def test_brackets_that_lie_on_the_floor_make_no_array():
    level = read("#######\n#(....#\n#.[.].#\n#....)#\n#######", floor=".()[]")
    assert (level.width, level.floor.sum()) == (7, 15)


@pytest.mark.parametrize(
    "text",
    [
        np.array2string(np.ones((40, 40), int), threshold=10),
        np.array2string(np.ones((40, 5), int), threshold=10),
        np.array2string(np.ones((2, 5, 5), int), threshold=sys.maxsize),
    ],
)
def test_a_printed_array_that_is_not_one_whole_plane_is_refused(text):
    with pytest.raises(DunlabError, match="not one whole plane"):
        read(text, floor=1)


@pytest.mark.parametrize(
    ("floor", "wall"), [("⬜\ufe0f", "⬛\ufe0f"), ("🟫", "🐈\u200d⬛"), ("e\u0301", "👋🏽")]
)
def test_an_emoji_is_one_tile(floor, wall):
    text = drawn(floor, wall)
    assert floor_of(read(text, floor=floor)) == ROOM
    assert floor_of(read(json.dumps(text.split()), "a.json", floor=floor)) == ROOM


def test_an_at_sign_is_the_start_unless_there_are_stairs_up():
    level = read("######\n#.@.>#\n######", floor=".@>")
    assert (places(level, Kind.START), level.warnings) == ([(2, 1)], ())
    assert places(read("######\n#<@.>#\n######", floor="<.@>"), Kind.START) == [(1, 1)]


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("#<..#", "No exit was found in the file, so dunlab put the exit at (3, 1)."),
        ("#..>#", "No start was found in the file, so dunlab put the start at (1, 1)."),
        ("#...#", "so dunlab put the start at (3, 1) and the exit at (1, 1)."),
    ],
)
def test_an_end_that_we_invent_is_said_to_be_ours(row, warning):
    [said] = read(f"#####\n{row}\n#####").warnings
    assert said.endswith(warning)


@pytest.mark.parametrize(
    "size", [{"width": 6}, {"width": 6, "height": 1}, {"width": 3, "height": 5}]
)
def test_a_flat_list_is_refused_unless_it_is_width_times_height(size):
    document = size | {"data": GIDS.ravel().tolist(), "spawns": [[1, 1], [2, 2]]}
    with pytest.raises(DunlabError, match=r"'data' has 30 items.*width times height"):
        read(json.dumps(document), "a.json", floor=7)


@pytest.mark.parametrize("between", "\t,;")
def test_donjons_codes_come_with_their_doors_and_stairs(between):
    rows = ["F,F,DPL,F,F", "F,F,,F,F", "DST,,,,DB", "SU,SUU,,SDD,SD"]
    level = read("\n".join(rows).replace(",", between), "a.tsv")
    assert text_rows(level)[1:-1] == ["#..+..#", "#..#..#", "#:###+#", "#.<#>.#"]


def objects_in(objects):
    return read(tmx(f"{layer()}<objectgroup>{objects}</objectgroup>"), "a.tmx", floor=7)


@pytest.mark.parametrize(
    ("box", "tiles"),
    [
        ('x="8" y="16" width="24" height="8"', [(1, 2), (2, 2), (3, 2)]),
        ('x="15" y="8" width="2" height="16"', [(2, 1), (2, 2)]),
        ('x="24" y="16" width="8" height="16" rotation="90"', [(1, 2), (2, 2)]),
        ('x="14" y="14" width="12" height="12"', [(2, 2)]),
    ],
)
def test_a_door_is_on_every_tile_that_it_covers(box, tiles):
    assert places(objects_in(f'<object type="door" {box}/>'), Kind.DOOR) == tiles


def test_a_door_as_large_as_a_map_is_left_out_with_a_warning():
    level = objects_in('<object type="door" width="1e11" height="1e11"/>')
    assert not places(level, Kind.DOOR) and "covers over 16 tiles" in level.warnings[0]


def test_objects_from_templates_are_warned_of_and_a_start_is_known_by_its_name():
    level = objects_in('<object template="../kit/Player Start.tx" x="20" y="20"/>')
    assert places(level, Kind.START) == [(2, 2)] and "Detach Templates" in level.warnings[1]


def one_tile_layer(name, place):
    return layer(",".join(str(int(n == place)) for n in range(30)), name=name)


@pytest.mark.parametrize("solid", [["Blocks", "Collision"], "blocks, collision"])
def test_several_layers_block_and_one_that_is_left_out_is_named(solid):
    file = tmx(layer() + one_tile_layer("Blocks", 7) + one_tile_layer("Collision", 8))
    both = read(file, "a.tmx", layer="ground", floor=7, solid=solid)
    assert floor_of(both)[1] == "####.#" and "blocks nothing" not in str(both.warnings)
    one = read(file, "a.tmx", layer="ground", floor=7, solid="Blocks")
    assert "'Collision' blocks nothing" in one.warnings[0]


def test_an_ldtk_layer_on_another_grid_blocks_and_a_wide_door_spans():
    def instance(name, kind, side, grid, **more):
        size = {"__cWid": side, "__cHei": side, "__gridSize": grid}
        return {"__identifier": name, "__type": kind, **size, **more}

    door = {"__identifier": "Door", "px": [0, 16], "width": 16, "height": 8}
    layers = [
        instance("Walls", "IntGrid", 4, 8, intGridCsv=[1] + [0] * 15),
        instance("Pits", "IntGrid", 2, 16, intGridCsv=[0, 0, 0, 1]),
        instance("Things", "Entities", 4, 8, entityInstances=[door]),
    ]
    file = json.dumps({"layerInstances": layers})
    level = read(file, "a.ldtkl", layer="Walls", floor="empty", solid="Pits")
    assert floor_of(level) == ["#...", "....", "..##", "..##"]
    assert places(level, Kind.DOOR) == [(0, 2), (1, 2)]
    assert "'Pits' blocks nothing" in read(file, "a.ldtkl", layer="Walls", floor=0).warnings[0]
