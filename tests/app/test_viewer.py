"""What the server hands to the viewer. tests/browser/test_viewer.py covers the rest."""

import base64
import io
import json
import zlib

import numpy as np
import pytest
from PIL import Image

import dunlab
from dunlab import Entity, Kind, Tile
from dunlab.app.components.maps.viewer import map_data
from dunlab.recipes.assemble import assemble
from dunlab.render.map_figure import draw_map
from tests.support.rooms import room


def picture_in(data):
    return Image.open(io.BytesIO(base64.b64decode(data["picture"].split(",")[1])))


def steps_in(data):
    planes = np.frombuffer(zlib.decompress(base64.b64decode(data["facts"])), np.uint8)
    low, middle, high = planes.reshape(-1, data["height"], data["width"])[-3:].astype(int)
    return low + 256 * middle + 65536 * high - 1


@pytest.mark.parametrize("overlay", [None, "classes"])
def test_the_picture_is_the_map_pixel_for_pixel(overlay):
    level = dunlab.generate("cave", seed=2)
    shown = picture_in(map_data(level, overlay)).convert("RGBA").convert("RGB")
    assert np.array_equal(shown, draw_map(level, 16, overlay))


@pytest.mark.parametrize(("width", "height", "size"), [(80, 50, 16), (512, 512, 3), (2048, 3, 4)])
def test_larger_maps_get_smaller_tiles(width, height, size):
    data = map_data(dunlab.generate("arena", width=width, height=height), None)
    assert picture_in(data).size == (width * size, height * size)


def test_furniture_is_as_far_as_the_step_that_touches_it():
    pieces = Entity(Kind.START, 1, 1), Entity(Kind.CHEST, 3, 1), Entity(Kind.CRATE, 5, 1)
    steps = steps_in(map_data(room("####### #.....# #######", *pieces), None))
    assert steps[1].tolist() == [-1, 0, 1, 2, -1, -1, -1]


def test_a_very_long_walk_keeps_its_length():
    tiles = np.full((399, 400), Tile.WALL, np.uint8)
    tiles[::2] = tiles[1::4, -1] = tiles[3::4, 0] = Tile.FLOOR
    level = assemble(tiles)
    assert steps_in(map_data(level, None)).max() == level.stats["route_length"] > 2**16


@pytest.mark.parametrize("overlay", [None, "distance", "route"])
def test_an_imported_map_with_no_floor_is_shown(overlay):
    data = json.loads(json.dumps(map_data(room("### ### ###"), overlay)))
    assert (data["title"], data["ends"]) == ("Imported map, 3 × 3", {})
