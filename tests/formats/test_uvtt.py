"""Universal VTT, by decoding it. No tabletop is run."""

import base64
import io
import json
import math
import re
from collections import Counter
from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import example, given, settings
from PIL import Image

import dunlab
from dunlab import Kind
from dunlab.formats.exporting.files import offered_tile_sizes
from dunlab.formats.exporting.registry import FORMATS
from dunlab.formats.tabletop import uvtt
from dunlab.render.pictures import enlarged_png
from tests.support.checker import cells
from tests.support.formats import arena, dungeon, main_file, pixels_of, png_of, read
from tests.support.levels import drawings, typed_level


def decoded(level, tile_size=20):
    return json.loads(main_file(level, "uvtt", tile_size=tile_size)[1])


def point(found):
    return found["x"], found["y"]


def lines_of(document):
    return [list(map(point, line)) for line in document["line_of_sight"]]


def picture_of(level):
    return pixels_of(base64.b64decode(decoded(level, 32)["image"], validate=True))


def walls_in_foundry(lines):
    """Its importer makes a wall of each stretch, and one for each line where two of them meet."""
    meetings = sum(one[-1] == other[0] for one, other in permutations(lines, 2))
    return sum(len(line) - 1 for line in lines) + 2 * meetings


def edges_of(lines):
    """The middle of each tile's side that they run along."""
    return Counter(
        tuple(middle)
        for line in lines
        for first, last in pairwise(line)
        for middle in np.linspace(first, last, 2 * round(math.dist(first, last)) + 1)[1::2]
        .round(6)
        .tolist()
    )


def outline_of(floor):
    return Counter(
        (x + 0.5 + across / 2, y + 0.5 + down / 2)
        for x, y in floor
        for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1))
        if (x + across, y + down) not in floor
    )


def test_walls_are_the_floors_outline_in_the_fewest_straight_stretches():
    lines = lines_of(decoded(arena()))
    assert edges_of(lines) == outline_of(cells(arena().floor))
    stretches = [pair for line in lines for pair in pairwise(line)]
    ends = Counter((end, first[0] == last[0]) for first, last in stretches for end in (first, last))
    assert max(ends.values()) == 1  # No stretch goes on where another stops.
    assert walls_in_foundry(stretches) > 1.5 * len(stretches) == 1.5 * walls_in_foundry(lines)


@settings(max_examples=60)
@given(drawings("...##:", smallest=2).map(lambda rows: f"<{rows[1:]}"))
@example("<.#\n.#.\n#..")
@example("<:.\n:..\n...")
def test_foundrys_importer_adds_no_wall(rows):
    level = typed_level(rows)
    lines = lines_of(decoded(level))
    assert walls_in_foundry(lines) == sum(len(line) - 1 for line in lines)
    edges = edges_of(lines)
    assert max(edges.values()) == 1 and edges >= outline_of(cells(level.floor))


def test_a_secret_door_is_a_wall_of_its_own_on_the_players_side():
    level = read("#######\n#..####\n#<.:.$#\n#.>####\n#######")
    document = decoded(level)
    assert document["portals"] == []
    assert edges_of(lines_of(document)) - outline_of(cells(level.floor)) == {(3, 2.5): 1}
    assert any(
        {*pair} == {(3, 2), (3, 3)} for line in lines_of(document) for pair in pairwise(line)
    )


def test_doors_span_their_passage_and_torches_shine_from_their_wall():
    document = decoded(read("#####\n#<+!#\n###+#\n~~#>#\n~~###"), None)
    doors = [
        (point(door["position"]), *map(point, door["bounds"]), door["rotation"], door["closed"])
        for door in document["portals"]
    ]
    assert doors == [
        ((2.5, 1.5), (2.5, 1), (2.5, 2), math.pi / 2, True),
        ((3.5, 2.5), (3, 2.5), (4, 2.5), 0, True),
    ]
    [light] = document["lights"]
    assert point(light["position"]) == (3.5, 1.25) and re.fullmatch("ff[0-9a-f]{6}", light["color"])
    assert document["format"] == 0.3
    assert document["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 5, "y": 5},
        "pixels_per_grid": 100,
    }
    assert pixels_of(base64.b64decode(document["image"], validate=True)).shape == (500, 500, 4)


def corridor(middle):
    return typed_level(f"#######\n#<.{middle}.>#\n#######")


@pytest.mark.parametrize("glyph", "m%$^kaA+")
def test_the_picture_has_no_spoiler_and_no_door(glyph):
    assert np.array_equal(picture_of(corridor(glyph)), picture_of(corridor(".")))


def test_the_picture_has_no_hero_and_none_of_a_designers_pieces():
    plain = {"seed": 3, "width": 24, "height": 16, "furnish": False}
    bare = picture_of(dunlab.generate("cave", **plain))
    goblins = dunlab.generate("cave", **plain, pieces=[{"name": "goblin", "least": 3}])
    assert goblins.stats["goblin_count"] == 3 and np.array_equal(picture_of(goblins), bare)
    moved = picture_of(typed_level("#######\n#.<..>#\n#######"))
    assert np.array_equal(moved, picture_of(corridor(".")))


def test_a_secret_door_is_painted_as_the_wall_that_it_passes_for():
    assert np.array_equal(picture_of(corridor(":")), picture_of(corridor("#")))


@pytest.mark.parametrize("glyph", "gu!")
def test_scenery_is_painted_on_its_own_tile_with_no_glow(glyph):
    _, xs = (picture_of(corridor(glyph)) != picture_of(corridor("."))).any(axis=2).nonzero()
    assert set(xs // 32) == {3}


def test_a_designers_art_shows_no_spoiler_either():
    art = pixels_of(main_file(corridor("."), "tileset-template", tile_size=24)[1]).copy()
    art[..., :3] = 255 - art[..., :3]

    def image(middle, **options):
        return json.loads(main_file(corridor(middle), "uvtt", **options)[1])["image"]

    painted = image(".", tileset=png_of(art))
    assert image("$", tileset=png_of(art)) == painted != image(".", tile_size=24)


def test_it_is_dark_only_where_there_are_torches_to_see_by():
    def ambient(middle):
        return bytes.fromhex(decoded(corridor(middle))["environment"]["ambient_light"])[1:]

    assert max(ambient("!")) < 80 and min(ambient(".")) == 255


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("generator", ["cave", "rooms", "maze"])
def test_there_is_at_most_one_light_for_thirty_floor_tiles(generator, seed):
    level = dunlab.generate(generator, seed=seed, width=48, height=32, furnishing="tiles")
    torches = {(each.x, each.y) for each in level.entities if each.kind is Kind.TORCH}
    lights = {tuple(map(int, point(light["position"]))) for light in decoded(level)["lights"]}
    most = level.floor.sum() / 30
    assert lights <= torches and min(len(torches), most) / 2 < len(lights) <= most


def test_no_torch_is_merged_through_a_wall_or_a_door():
    hall = "#" + "." * 9 + "#" + "." * 9 + "#"
    rows = ["#" * 21, "#<......!!#!!......>#", hall, hall.replace(".#.", ".+."), hall, "#" * 21]
    groups = uvtt._merged_torches(typed_level("\n".join(rows))).values()
    assert [[torch.x for torch in group] for group in groups] == [[8, 9], [11, 12]]


def test_small_tiles_get_a_warning():
    with pytest.warns(UserWarning, match="16 pixels a tile.*no fewer than 20"):
        assert decoded(dungeon(), 16)["resolution"]["pixels_per_grid"] == 16


@pytest.mark.parametrize(
    ("width", "height", "pixels"),
    [
        *((56, 30, 100), (81, 81, 100), (163, 30, 100)),
        *((82, 82, 48), (164, 30, 48), (128, 128, 32), (409, 409, 20), (410, 410, 8)),
    ],
)
def test_the_default_is_foundrys_hundred_pixels_where_that_fits_and_else_twenty_or_more(
    width, height, pixels
):
    assert offered_tile_sizes(width, height, FORMATS["uvtt"])[1] == pixels


def test_the_file_and_its_picture_have_a_hundred_pixels_a_tile():
    level = dunlab.generate("arena", width=9, height=7)
    [file] = map(json.loads, dunlab.export(level, "uvtt").values())
    assert file["resolution"]["pixels_per_grid"] == 100
    assert Image.open(io.BytesIO(base64.b64decode(file["image"]))).size == (900, 700)


@pytest.mark.parametrize("size", [(5, 3), (125, 75), (20, 200)])
def test_a_picture_written_in_bands_is_the_one_that_pillow_enlarges(size):
    pixels = np.random.default_rng(1).integers(256, size=(3, 5, 4), dtype=np.uint8)
    whole = Image.fromarray(pixels[..., :3]).resize(size, Image.Resampling.NEAREST)
    assert np.array_equal(Image.open(io.BytesIO(enlarged_png(pixels, *size))), whole)
