"""Other people's maps, and files as people save them."""

import base64
import gzip
import io
import json
import math
import zlib

import numpy as np
import pytest

import dunlab
from dunlab import DunlabError, Facing, Kind
from dunlab.core.regions import regions_in
from dunlab.formats.importing.answer import Question
from dunlab.formats.native.recipe_file import read_recipe_file
from dunlab.measure import tile_facts
from tests.support.formats import arena, dungeon, floor_of, layers_in, main_file, png_of, read

ROOM = ["######", "#..#.#", "#....#", "##.###", "######"]
GIDS = np.array([[7 if glyph == "." else 3 for glyph in row] for row in ROOM], "<u4")
GID_LIST = ",".join(map(str, GIDS.ravel()))


def tmx(body, attributes=""):
    return f'<map {attributes} width="6" height="5" tilewidth="8" tileheight="8">{body}</map>'


def layer(data=GID_LIST, encoding='encoding="csv"', name="ground", attributes=""):
    content = f"<data {encoding}>{data}</data>"
    return f'<layer name="{name}" {attributes} width="6" height="5">{content}</layer>'


def packed(compress):
    return base64.b64encode(compress(GIDS.tobytes())).decode()


@pytest.mark.parametrize("stem", ["arena", "den101d", "random-32-32-10"])
def test_every_scenario_row_agrees_with_our_regions_and_distances(samples, stem):
    level = dunlab.load(samples / "movingai" / f"{stem}.map")
    [scenario] = (samples / "movingai").glob(f"{stem}*.scen")
    rows = [line.split() for line in scenario.read_text().splitlines()[1:] if line.strip()]
    regions = regions_in(level.floor).labels
    assert len(rows) >= 100
    for _, _, *numbers, length in rows:
        width, height, x, y, goal_x, goal_y = map(int, numbers)
        assert (width, height) == (level.width, level.height)
        assert level.floor[y, x] and regions[y, x] == regions[goal_y, goal_x]
        steps = tile_facts.steps_from(level.floor, x, y)[goal_y, goal_x]
        assert float(length) - 0.001 <= steps <= math.sqrt(2) * float(length) + 0.001


def test_every_tiled_sample_asks_and_then_loads(samples):
    sizes = {}
    for path in (samples / "tiled").iterdir():
        with pytest.raises(Question):
            dunlab.load(path)
        for choice in layers_in(path.read_bytes(), path.name):
            symbol, count = next(iter(choice.counts.items()))
            level = dunlab.load(path, layer=choice.name, floor=symbol)
            assert level.stats["floor_tiles"] == count
        sizes[path.name] = level.width, level.height
    assert sizes == {
        "csv_layers.tmx": (8, 6),
        "gzip.json": (8, 6),
        "infinite.tmx": (8, 6),
        "flipped.tmx": (4, 1),
    }


@pytest.mark.parametrize(
    "body",
    [
        layer(),
        layer(packed(bytes), 'encoding="base64"'),
        layer(packed(gzip.compress), 'encoding="base64" compression="gzip"'),
        layer(f"\n  {packed(zlib.compress)}\n", 'encoding="base64" compression="zlib"'),
        layer("".join(f'<tile gid="{gid}"/>' for gid in GIDS.ravel()), ""),
        layer(",".join(str(int(gid) | n % 16 << 28) for n, gid in enumerate(GIDS.ravel()))),
        f'<group name="a"><group name="b">{layer()}</group></group><imagelayer name="sky"/>',
    ],
    ids=["csv", "base64", "gzip", "zlib", "xml", "flipped", "groups"],
)
def test_each_way_that_tiled_stores_a_layer(body):
    assert floor_of(read(tmx(body), "ROOM.TMX", floor=7)) == ROOM


def test_an_infinite_map_is_cut_to_its_tiles_and_its_objects_follow():
    wide = np.pad(GIDS, ((1, 2), (2, 0)))
    chunks = [
        {"x": x - 4, "y": -8, "width": 4, "height": 8, "data": wide[:, x : x + 4].ravel().tolist()}
        for x in (0, 4)
    ]
    start = {"class": "Start", "x": -4, "y": -44, "point": True}
    layers = [{"name": "ground", "chunks": chunks}, {"objects": [start]}]
    document = {"infinite": True, "tilewidth": 8, "tileheight": 8, "layers": layers}
    level = read(json.dumps(document), "room.json", floor=7)
    assert floor_of(level) == ROOM
    assert level.entities[0] == dunlab.Entity(Kind.START, 1, 1)


def test_typed_tiles_answer_the_question_even_in_old_json():
    document = {
        "tilewidth": 8,
        "tileheight": 8,
        "properties": {},
        "tilesets": [{"firstgid": 3, "tiles": {"0": {"type": "Wall"}, "4": {"type": "Floor"}}}],
        "layers": [
            {"width": 6, "height": 5, "data": GIDS.ravel().tolist()},
            {
                "objects": [
                    {"type": "torch", "gid": 9, "x": 16, "y": 24, "properties": {"facing": "East"}}
                ]
            },
        ],
    }
    level = read(json.dumps(document), "old.json")
    assert floor_of(level) == ROOM
    assert dunlab.Entity(Kind.TORCH, 2, 2, Facing.EAST) in level.entities


def test_someone_elses_objects_never_stop_a_map_from_loading():
    objects = (
        '<object type="door" x="16" y="16" width="8" height="8">'
        '<properties><property name="lock" value="red"/></properties></object>'
        '<object type="chest" x="0" y="0"/><object type="npc" x="9" y="9"/>'
    )
    level = read(tmx(f"{layer()}<objectgroup>{objects}</objectgroup>"), "a.tmx", floor=7)
    assert {entity.kind for entity in level.entities} == {Kind.START, Kind.EXIT, Kind.DOOR}
    assert "lock 'red'" in level.warnings[0] and "chest at (0, 0)" in level.warnings[1]


def test_the_question_lists_the_layers_and_their_tiles():
    rubble = layer(",".join("9" if n == 7 else "0" for n in range(30)), name="Rubble")
    hidden = layer(",".join("5" * 30), name="Fog", attributes='visible="0"')
    file = tmx(layer() + rubble + hidden)
    with pytest.raises(Question, match=r"(?s)layer=.*'ground': '3' \(22\), '7' \(8\)"):
        read(file, "a.tmx", floor=7)
    assert floor_of(read(file, "a.tmx", layer="GROUND", floor=[7])) == ROOM
    assert floor_of(read(file, "a.tmx", layer="all visible", floor="4..8"))[1] == "##.#.#"
    with pytest.raises(Question, match="no layer 'sky'"):
        read(file, "a.tmx", layer="sky", floor=7)
    with pytest.raises(Question, match="no tile '8'"):
        read(file, "a.tmx", layer="ground", floor="7,8")


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "I;16"])
def test_a_picture_with_one_pixel_a_tile(mode):
    greys = np.where(GIDS == 7, 255, 0).astype(np.uint8)
    file = png_of(greys * np.uint16(257)) if mode == "I;16" else png_of(greys, mode)
    with pytest.raises(Question, match=r"'000000' \(22\), 'ffffff' \(8\)"):
        read(file, "room.PNG")
    assert floor_of(read(file, "room.PNG", floor="#FFFFFF")) == ROOM


def drawn(floor, wall, between=""):
    return "\n".join(between.join(floor if g == "." else wall for g in row) for row in ROOM)


@pytest.mark.parametrize(
    ("text", "floor"),
    [
        (drawn("0", "1", ","), "0"),
        (drawn("1", "0", ","), 1),
        (drawn("2", "1", ","), "2"),
        (drawn("-1", "14", ", "), "-1"),
        (drawn("0", "1"), "0"),
        (drawn("0", "1", " "), "0"),
        (drawn(" ", "#"), "empty"),
        (drawn("_", "x"), "_"),
        (drawn("·", "█"), "·"),
        (drawn("", "X", ","), "empty"),
        (drawn("grass", "rock", ";"), "grass"),
    ],
)
def test_someone_elses_symbols_get_the_question_not_a_guess(text, floor):
    with pytest.raises(Question, match="floor="):
        read(text, "")
    assert floor_of(read(text, "", floor=floor)) == ROOM


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines round it": lambda text: f"\n\n{text}\n \n",
    "blank lines in it": lambda text: text.replace("\n", "\n\n"),
    "no last line feed": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
}
TYPED = {
    "title": lambda text: f"The Old Mine, level 2\n\n{text}",
    "note below": lambda text: f"{text}\nDrawn by me\n",
    "code fence": lambda text: f"```\n{text}```\n",
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
}


def with_headings(text):
    rows = text.splitlines()
    head = ",".join(map(str, ["", *range(rows[0].count(",") + 1)]))
    return "\n".join([head, *(f"{number},{row}" for number, row in enumerate(rows))])


def by_numpy(text):
    np.savetxt(file := io.StringIO(), np.loadtxt(io.StringIO(text), delimiter=","))
    return file.getvalue()


SPREADSHEET = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "trailing commas": lambda text: text.replace("\n", ",\n"),
    "quoted": lambda text: text.replace("1", '"1"'),
    "decimals": lambda text: text.replace(",", ";").replace("2", "2,0"),
    "title row": lambda text: "Mine" + "," * 33 + "\n" + "," * 33 + "\n" + text,
    "headings": with_headings,
    "numpy": by_numpy,
}
WAYS = SAVED | TYPED | SPREADSHEET


@pytest.mark.parametrize(
    ("format", "way"),
    [
        *(
            (f, way)
            for f in ("text", "csv", "movingai", "json", "tmx", "tmj", "recipe")
            for way in SAVED
        ),
        *((f, way) for f in ("text", "csv") for way in TYPED),
        *(("movingai", way) for way in ("title", "indented")),
        *(("csv", way) for way in SPREADSHEET),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(format, way):
    name, data = main_file(dungeon(), format)
    assert read(WAYS[way](data.decode()), name.upper()) == read(data, name)


def test_a_title_and_short_rows_are_remarked_on():
    level = read("My cave\n#####\n#<.>#\n####\n")
    assert floor_of(level) == ["#####", "#...#", "#####"]
    assert "Line 1 ('My cave')" in level.warnings[0] and "line 4" in level.warnings[1]


def test_a_link_pasted_above_a_map_is_its_title():
    level = read("generator=cave&seed=7\n#####\n#<.>#\n#####\n")
    assert floor_of(level) == ["#####", "#...#", "#####"]


def test_a_map_without_ends_gets_them_far_apart():
    level = read(drawn(".", "#"))
    assert (level.stats["route_length"], level.stats["dead_ends"], level.link) == (5, 2, "")


def level_json(**changes):
    return json.dumps(json.loads(main_file(arena(), "json")[1]) | changes)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "empty"),
        ("a.txt", "####\0###", "UTF-8"),
        ("a.txt", "###\n#é#".encode("cp1252"), "UTF-8"),
        ("a.csv", "2,2,2\n2,1\n2,2,2", "differ in length, first at line 2"),
        ("a.csv", "2,2,2\n2,1,1,2\n2,2,2", "differ in length, first at line 2"),
        ("a.csv", "2,2,2\n2,#REF!,2\n2,1,2", "'#REF!' .1."),
        ("a.map", "type octile\nheight 3\nwidth 2\nmap\n..\n..", "height of 3, but 2 rows"),
        ("a.map", "type octile\nheight 2\nwidth 2\nmap\n..\n.", "Line 6 is 1 wide"),
        ("a.map", "type octile\nheight two\nwidth 2\nmap\n..", "height must be a whole number"),
        ("a.xlsx", b"PK", "does not read '.xlsx'"),
        ("a.png", b"GIF89a", "not a PNG"),
        ("a.png", png_of(GIDS.astype(np.uint8))[:50], "damaged"),
        ("a.json", '{"layers": [', "not valid JSON"),
        ("a.json", '{"a": 1}', "holds no map"),
        ("a.tmx", "<map>", "not valid XML"),
        ("a.xml", "<tileset/>", "holds a 'tileset'"),
        ("a.tmx", tmx(""), "0 tile layers"),
        ("a.tmx", tmx(layer("1,2")), "should have 6 x 5 tiles, but has 2"),
        ("a.tmx", tmx(layer(), 'orientation="hexagonal"'), "orientation is 'hexagonal'"),
        ("a.tmx", tmx(layer("AAAA", 'encoding="base64" compression="zstd"')), "damaged|but has"),
        ("a.tmx", tmx(layer("AAAA", 'encoding="base64" compression="lz4"')), "Tile Layer Format"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_cause(name, content, cause):
    with pytest.raises(DunlabError, match=cause):
        read(content, name)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "newer dunlab"),
        ({"tiles": [[1, 9]]}, r"tiles\[0\]\[1\]"),
        ({"tiles": [[1, 1], [1]]}, r"tiles\[1\] is 1 wide"),
        ({"entities": [{"kind": "dragon", "x": 1, "y": 1}]}, "not 'dragon'"),
    ],
)
def test_bad_json_gets_a_message_that_names_the_place(changes, cause):
    with pytest.raises(DunlabError, match=cause):
        read(level_json(**changes), "a.json")


@pytest.mark.parametrize("link", ["v=9&generator=arena", "generator=cave&width=2048&height=2048"])
def test_what_is_stored_counts_whatever_the_link_says(link):
    level = read(level_json(link=link), "a.json")
    assert level.recipe is None and "read as stored" in level.warnings[0]
    assert np.array_equal(level.tiles, arena().tiles) and level.entities == arena().entities
    assert np.array_equal(level.heights, arena().heights)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DunlabError, match=r"nowhere\.map.*No such file"):
        dunlab.load(tmp_path / "nowhere.map")


def test_a_typed_recipe_needs_only_what_differs():
    typed = b'\xef\xbb\xbfGenerator = "Cave"\nmin-region = 9\ndensity = "40%"\nrules = "doors > 1"'
    expected = dunlab.Recipe.of("cave", min_region=9, density=0.4)
    assert read_recipe_file(typed)[:2] == (expected, ("doors > 1",))
    assert read(typed, "recipe.txt").recipe == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("lops = 2", "Did you mean loops"),
        ("loops = 99", "from 0 to 20"),
        ("loops = true", "not true or false"),
        ("density = 0,45", "The line reads 'density = 0,45'"),
        ("loops = 1\nLOOPS = 2", "'loops' twice"),
        ("[settings]\nloops = 1", "no sections"),
        ("rules = [1]", "list of texts"),
        ("version = 2", "newer dunlab"),
    ],
)
def test_a_bad_recipe_gets_a_message_that_names_the_cause(typed, cause):
    with pytest.raises(DunlabError, match=cause):
        read_recipe_file(f'generator = "cave"\n{typed}\n'.encode())
