"""The game master's pack: its key against the level, and its pages as Poppler reads them."""

import io
import re
import subprocess
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from matplotlib.path import Path
from PIL import Image

import dunlab
from dunlab import DunlabError, Kind
from dunlab.formats.tabletop.gm_pack import pages_of
from dunlab.formats.tabletop.gm_pack.chart import Chart
from dunlab.formats.tabletop.gm_pack.key import entries
from dunlab.formats.tabletop.gm_pack.places import places_of, ways
from dunlab.formats.tabletop.gm_pack.typesetting import width_of, wrapped
from dunlab.model.level import altered
from dunlab.render.outlines import outline, rough_ground
from dunlab.render.overlays import paint
from dunlab.render.spoilers import SCENERY, in_the_open, mapped_floor
from tests.support.checker import beside, cells, regions
from tests.support.floor_plans import room_numbers
from tests.support.formats import dungeon, main_file, read
from tests.support.levels import jumbles, recipes, typed_level
from tests.support.own_pieces import BESTIARY

KEEP = """
#####################
#<...#######.....####
#....+..^..A..m%.####
#.a..#######....>####
###.#########:#######
###.#########.#######
#.$..######.....#####
#..u.######.$$m.#####
#....######..g..#####
#####################
"""
# The same, as the players take it to be.
KEEP_AS_SEEN = """
#####################
#<...#######.....####
#....+.....+.....####
#....#######....>####
###.#################
###.#################
#....################
#..u.################
#....################
#####################
"""


class Pdf:
    def __init__(self, data, need):
        self.data, self.need = data, need

    def run(self, program, *arguments):
        return subprocess.check_output([self.need(program), *arguments], input=self.data)

    @property
    def texts(self):
        return self.run("pdftotext", "-raw", "-", "-").decode().split("\f")[:-1]

    def titles(self):
        return [text.splitlines()[0] for text in self.texts]

    def pixels(self, page, dpi=72):
        """Counted from 0."""
        which = ("-f", str(page + 1), "-l", str(page + 1))
        return np.asarray(Image.open(io.BytesIO(self.run("pdftoppm", "-r", str(dpi), *which, "-"))))


@pytest.fixture
def pack(need):
    return lambda levels, **options: Pdf(main_file(levels, "gm-pack", **options)[1], need)


def level_of(picture):
    return typed_level(picture.strip())


def key_of(level):
    found = entries(level, places_of(level), mapped_floor(level), lambda square: "")
    return {
        entry.title: [f"{row.label}: {row.text}".lstrip(": ") for row in entry.rows]
        for entry in found
    }


def test_the_key_gives_each_rooms_size_contents_and_exits():
    key = key_of(level_of(KEEP))
    assert key.pop("At a glance")[:7] == [
        "Start: Way in: in room 1",
        "Goal: Way out: in room 3",
        "Lock 1: Door between passage P1 and room 3, at 11,2. Key in room 1.",
        "Secret: Door between room 3 and room 4, at 13,4",
        "In all: 4 rooms and 1 passage",
        "Danger: 2 monsters, a lair, a trap",
        "Treasure: 3 chests, key 1",
    ]
    assert key == {
        "Room 1: Entrance chamber": [
            "A small chamber, 20 × 15 ft, unlit.",
            "Start: Way in",
            "Treasure: Key 1",
            "Exit E: Door to passage P1, then room 3",
            "Exit S: Passage to room 2",
        ],
        "Room 2: Treasure chamber": [
            "A small chamber, 20 × 15 ft, unlit, with a barrel.",
            "Treasure: A chest",
            "Exit N: Passage to room 1",
        ],
        "Room 3: Exit chamber": [
            "A small chamber, 25 × 15 ft, unlit.",
            "Goal: Way out",
            "Danger: A monster, a lair",
            "Exit S: Secret door to room 4",
            "Exit W: Locked door (key 1) to passage P1, then room 1",
        ],
        "Room 4: Treasure chamber": [
            "A small chamber, 25 × 15 ft, unlit, with a gargoyle.",
            "Hidden: Not on the players' map",
            "Danger: A monster",
            "Treasure: 2 chests",
            "Exit N: Secret door to room 3",
        ],
        "Passage P1": [
            "A passage, 25 × 5 ft, unlit.",
            "Danger: A trap at 8,2",
            "Exit E: Locked door (key 1) to room 3",
            "Exit W: Door to room 1",
        ],
    }


def test_a_room_has_its_tags_and_the_designers_monsters_and_notes():
    vault = "[Library] required\n#######\n#.....#\n#.....#\n#.....#\n###.###"
    ogre = BESTIARY[2] | {"where": "Library", "min_depth": 0}
    pieces = [ogre, {"name": "tome", "where": "Library", "least": 2}]
    key = key_of(dunlab.generate("rooms", seed=3, vaults=vault, pieces=pieces, piece_budget=8))
    [rows] = (rows for title, rows in key.items() if title.endswith(": Library"))
    assert {"Danger: 1 × ogre (o)", "Holds: 2 × tome (T)"} < set(rows)
    assert "Note: Ogre: Asleep until a door opens." in rows


def test_a_room_that_the_designer_named_is_not_also_named_for_its_decor():
    level = dunlab.generate(dunlab.preset("Palace"))
    rooms = [area for area in level.areas if area.kind == "room"]
    assert any(len(room.tags) > 1 for room in rooms)
    names = [title.partition(": ")[2] for title in key_of(level) if title.startswith("Room ")]
    assert sorted(names) == sorted(room.tags[0] for room in rooms)


def test_the_overlay_and_the_key_number_rooms_alike():
    for name in ("Dungeon", "Caverns", "Stronghold"):
        level = dunlab.generate(dunlab.preset(name), seed=1)
        dots = {level.area_map[d.y, d.x]: d.text for d in paint(level, "areas").dots if d.text}
        rooms = (place for place in places_of(level) if place.kind == "room")
        assert {room.on(level.area_map)[0]: room.label for room in rooms} == dots


def test_surfaces_are_described_and_drawn_and_in_both_legends(pack):
    picture = "<.==.>#\n..||..#\n..==.-#\n#.#####\n#}#####\n#...###\n#...###\n#...###"
    level = read(picture.encode(), "lakes.txt")
    rooms = list(key_of(level).values())[1:]
    floor = "Some of its floor is deep water and a little is shallows. There is a bridge."
    assert rooms[0][0].endswith(floor)
    assert "barred by lava" in str(rooms)
    pdf = pack(level)
    for page in (0, 2):
        assert all(each in pdf.texts[page] for each in ("Deep water", "Shallows", "Lava", "Bridge"))
    dry = pack(altered(level, surface=level.surface * 0))
    assert (pdf.pixels(2) != dry.pixels(2))[:600].any(axis=2).sum() > 4 * 36**2


def test_a_caves_walls_are_smooth_and_a_buildings_are_square():
    def corners(level):
        path = outline(level.floor, rough_ground(level))
        middles = np.argwhere(np.ones_like(level.floor))[:, ::-1] + 0.5
        crossed = sum(Path(loop).contains_points(middles) for loop in path.to_polygons())
        assert np.array_equal(crossed.reshape(level.floor.shape) % 2, level.floor)
        return (path.vertices % 1 == 0).all(axis=1).sum() / len(path.vertices)

    assert corners(dunlab.generate("cave", seed=1, furnish=False)) < 0.3  # along straight walls
    assert corners(level_of(KEEP)) >= 0.5


def test_built_rooms_round_a_great_cavern_keep_their_corners():
    level = dunlab.generate(dunlab.preset("Drowned city"))
    rough = rough_ground(level)
    rooms = sorted((each for each in level.areas if each.kind == "room"), key=lambda a: -a.size)
    cavern, *others = (rough[level.area_map == room.id].any() for room in rooms)
    assert cavern and sum(others) <= 2


def test_a_title_heads_every_page_as_text(pack):
    title = "$x^2$ (Œ) " + "W" * 70
    pdf = pack(level_of(KEEP), title=title)
    assert pdf.titles() == [
        f"{title}: {page}" for page in ("Game master's map", "Key", "Players' map")
    ]
    assert pdf.pixels(1, dpi=36)[:, -16:].min() == 255
    with pytest.raises(DunlabError, match="up to 80 letters"):
        pack(level_of(KEEP), title=title + "!")


def test_each_of_two_doors_in_a_row_has_its_own_square():
    glance = key_of(level_of("<ab##...\n...AB...\n...##..>"))["At a glance"]
    assert glance[2:4] == [
        "Lock 1: Door between room 1 and room 2, at 3,1. Key in room 1.",
        "Lock 2: Door between room 1 and room 2, at 4,1. Key in room 1.",
    ]


def test_a_label_does_not_hide_the_only_thing_in_a_doorway():
    level = level_of("<..#...\n...^...\n...#..>")
    [doorway] = [place for place in places_of(level) if place.label == "P1"]
    assert doorway.square == (3, 1) and doorway.label_points != [(3, 1)]


any_level = recipes().map(dunlab.generate) | jumbles()


@settings(max_examples=60)
@given(any_level)
def test_the_key_misses_nothing_and_each_way_leads_back(level):
    places, key = places_of(level), key_of(level)
    labelled = [place for place in places if place.label]
    assert len(key) == len(labelled) + 1
    assert Counter(piece for place in places for piece in place.pieces) == Counter(level.entities)
    for kind in (Kind.CHEST, Kind.MONSTER, Kind.SPAWNER, Kind.TRAP):
        word = "lair" if kind is Kind.SPAWNER else kind
        listed = re.findall(rf"\b(\d+|[Aa]) {word}", str(list(key.values())[1:]))
        assert sum(int(each) if each.isdigit() else 1 for each in listed) == level.stats[f"{kind}s"]
    links = {
        (place, way.to)
        for place in labelled
        for opening in place.openings
        for way in ways(opening)
        if way.to
    }
    assert links == {(other, one) for one, other in links}
    assert all(list(place.square) in place.squares.tolist() for place in labelled)


@settings(max_examples=60)
@given(jumbles())
def test_the_players_floor_is_cut_nowhere_but_at_secret_doors(level):
    shown, is_open = cells(mapped_floor(level)), cells(in_the_open(level))
    assert shown <= is_open
    assert all(len(regions(shown & region)) == 1 for region in regions(is_open))


@pytest.mark.parametrize(
    ("picture", "shown"),
    [
        ("<.>..:.$", "..."),
        ("<.:.>", "."),
        ("<..#\n...:\n..>#", "...\n...\n..."),
        ("<.....\n.#.##>\n.#:###\n...###", "......\n#####."),
        (
            "<....########\n.....+......#\n....>#......:\n.....########",
            ".....\n.....\n.....\n.....",
        ),
    ],
)
def test_no_stump_of_a_passage_points_at_a_secret_door(picture, shown):
    rows = enumerate(shown.splitlines())
    expected = {(x, y) for y, row in rows for x, glyph in enumerate(row) if glyph == "."}
    assert cells(mapped_floor(level_of(picture))) == expected


@pytest.mark.parametrize("layout", ["scatter", "split"])
def test_rooms_have_no_dead_end_on_the_players_map_as_they_have_none_of_their_own(layout):
    levels = [dunlab.generate("rooms", seed=n, layout=layout, secret_chance=1) for n in range(20)]
    assert sum(level.stats["secret_doors"] for level in levels) >= 10
    for level in levels:
        shown = cells(mapped_floor(level))
        passages = shown - cells(room_numbers(level) > 0)
        assert all(len(shown.intersection(beside(cell))) > 1 for cell in passages)


def test_the_players_pages_are_those_of_a_level_with_no_secrets(pack):
    whole, bare = (pack(level_of(each), battle_map=True) for each in (KEEP, KEEP_AS_SEEN))
    assert whole.titles()[:4] == [
        "Game master's map",
        "Key",
        "Players' map",
        "Battle map: 3 sheets",
    ]
    assert whole.texts[2:] == bare.texts[2:]
    same = [np.array_equal(whole.pixels(page), bare.pixels(page)) for page in range(7)]
    assert same == [False, False, *[True] * 5]


def test_only_the_game_masters_pages_say_how_to_make_the_level(pack):
    level = dunlab.generate("rooms", seed="hoard", width=24, height=18, rooms=4)
    pdf = pack(level, battle_map=True)
    first = pdf.titles().index("Players' map")
    assert level.link in "".join(pdf.texts[1].split())
    for_players = "".join(pdf.texts[first:]) + pdf.run("pdfinfo", "-").decode()
    assert not re.search("hoard|seed|generator|rooms", for_players, re.I)
    assert b"hoard" not in pdf.data


def test_the_legend_names_all_that_is_on_the_map_and_pages_are_grey(pack):
    pdf = pack(dungeon())
    assert "spawner" not in "".join(pdf.texts).lower()
    words = pdf.texts[0].lower().replace("lair", "spawner").replace("-", " ")
    kinds = [kind.replace("_", " ") for kind in Kind if kind not in (Kind.START, Kind.EXIT)]
    assert all(each in words for each in (*kinds, "way in", "way out", "locked door", "= 5 ft"))
    assert not np.ptp(pdf.pixels(0), axis=2).any()


@pytest.mark.parametrize(("paper", "points"), [("a4", [595, 842]), ("Letter", [612, 792])])
def test_a_battle_map_has_an_inch_to_a_square(pack, paper, points):
    pdf = pack(level_of("<....\n.....\n.....\n....>"), paper=paper, battle_map=True)
    sizes = re.findall(r"size: +([\d.]+) x ([\d.]+)", pdf.run("pdfinfo", "-l", "9", "-").decode())
    assert [sorted(round(float(side)) for side in size) for size in sizes] == [points] * 5
    page = pdf.pixels(4, dpi=100)[..., 0]
    top = (len(page) - 1000) // 2
    walls = np.flatnonzero(page[top + 250] < 60)
    assert np.diff(walls).max() + len(walls) / 2 == pytest.approx(500, abs=2)


def test_sheets_name_each_other_and_an_empty_one_is_left_out(pack):
    rows = ["<" + "." * 13, *["." + "#" * 13] * 18, ">" + "#" * 13]
    sheets = pack(level_of("\n".join(rows)), battle_map=True).texts[4:]
    named = {
        re.search(r"map, (\w+)", text)[1]: re.findall(r"joins\s*(\w+)", text) for text in sheets
    }
    assert named == {"A1": ["B1", "A2"], "B1": ["A1"], "A2": ["A1"]}


def test_a_large_map_is_cut_into_sheets_and_the_key_says_which(pack):
    level = dunlab.generate("rooms", seed=1, width=150, height=40, rooms=30)
    pdf = pack(level)
    sheets = {
        title.split()[-1]: text.splitlines()
        for title, text in zip(pdf.titles(), pdf.texts, strict=True)
        if title.startswith("Game master's map, sheet")
    }
    found = re.findall(r"Room (\d+): .+ sheet (\w+),", "".join(pdf.texts))
    assert len(sheets) > 1 and len(found) == level.stats["room_count"]
    assert all(number in " ".join(sheets[sheet]).split() for number, sheet in found)


def test_floors_share_a_pack_and_seeds_do_not(pack):
    floors = dunlab.floors(dunlab.Recipe.of("cave", seed=7), 2)
    pdf = pack(floors)
    assert pdf.titles() == [
        *(f"{page}, floor {n}" for n in (1, 2) for page in ("Game master's map", "Key")),
        *(f"Players' map, floor {n}" for n in (1, 2)),
    ]
    assert "Stairs down to floor 2" in pdf.texts[1] and "Stairs up to floor 1" in pdf.texts[3]
    seeds = [dunlab.generate("cave", seed=seed) for seed in (1, 2)]
    assert list(dunlab.export(seeds, "gm-pack")) == ["cave-1.pdf", "cave-2.pdf"]


def test_a_designers_words_stay_words_and_stay_on_the_page(pack):
    names = [r"$\frac{$ & (imp", "W" * 40]
    vault = "[$x^2$ " + "M" * 34 + "] required\n#####\n#...#\n#...#\n##.##"
    pieces = [{"name": name, "where": "room"} for name in names]
    pdf = pack(dunlab.generate("rooms", seed="$a_b$", pieces=pieces, vaults=vault))
    text = "".join("".join(pdf.texts).split())
    assert all(each in text for each in (r"$\frac{$&(imp", names[1], ":$x^2$", "seed$a_b$"))
    for page in range(len(pdf.texts)):
        pixels = pdf.pixels(page, dpi=36)
        assert pixels[:, -16:].min() == pixels[:, :16].min() == 255


@pytest.mark.parametrize(
    ("side", "options", "cause"),
    [
        (9, {"paper": "a3"}, "a4 or letter, not 'a3'"),
        (9, {"battle_map": "a4"}, "True or False"),
        (160, {"battle_map": True}, "at most 300 pages.*leave out the battle map"),
        (513, {}, "up to 512 tiles a side"),
    ],
)
def test_what_cannot_be_printed_is_refused(side, options, cause):
    with pytest.raises(DunlabError, match=cause):
        pages_of([dunlab.generate("arena", width=side, height=side, density=0)], **options)


def test_a_line_never_parts_a_count_from_what_it_counts():
    width = width_of("2 traps, 4 × wra", 8, False)
    assert list(wrapped("2 traps, 4 × wraith", 8, False, width)) == ["2 traps,", "4 × wraith"]


@pytest.mark.parametrize("settings", [{}, {"annexes": 0.35, "pillar_chance": 1, "locks": 2}])
def test_no_scenery_on_the_players_map_marks_a_hidden_passage(settings):
    given_away = 0
    for seed in range(20):
        level = dunlab.generate("rooms", seed=seed, rooms=13, secret_chance=1, **settings)
        mapped = mapped_floor(level)
        mouths = {cell for hidden in cells(level.floor & ~mapped) for cell in beside(hidden)}
        scenery = {(e.x, e.y) for e in level.entities if e.kind in SCENERY and mapped[e.y, e.x]}
        shown = {(e.x, e.y) for e in Chart.for_players(level, mapped).pieces if e.kind in SCENERY}
        assert shown == scenery - mouths
        given_away += len(scenery & mouths)
    assert given_away


def test_no_page_holds_only_the_link(pack):
    pdf = pack(dunlab.floors(dunlab.Recipe.of("rooms", seed=7, rooms=13, locks=2), 5))
    with_link = [text for text in pdf.texts if "generator=" in "".join(text.split())]
    assert len(with_link) == 5 and all("Room 1" in text for text in with_link)


def test_letters_beyond_helvetica_are_printed_in_their_place(pack):
    pdf = pack(dunlab.generate("rooms", pieces=[{"name": "Œil – злий щит 2", "letter": "G"}]))
    assert "Œil – злий щит 2 (G)".replace(" ", "") in "".join(pdf.texts[1].split())


@pytest.mark.parametrize("format", ["gm-pack", "pdf"])
def test_a_name_that_no_font_has_is_warned_of_and_goes_by_its_letter(format, need):
    name = "\U0002a6d6\U0002a6d5"  # Chinese characters so rare that no usual font has them
    level = dunlab.generate("rooms", pieces=[{"name": name, "letter": "G"}])
    with pytest.warns(UserWarning, match=f"No font .* can print '{name}'"):
        text = "".join(Pdf(main_file(level, format)[1], need).texts)
    assert "Piece G" in text and "??" not in text
