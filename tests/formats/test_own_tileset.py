"""A designer's tileset: its layout, the template, and pictures that are refused."""

import base64
import io
import json
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import dunlab
from dunlab import DunlabError, Facing, Kind, Tile
from dunlab.cli import main
from dunlab.formats.exporting.atlas import atlas_of
from dunlab.formats.exporting.own_tileset import read_tileset
from dunlab.formats.exporting.registry import FORMATS
from dunlab.model.pieces import MOST_OWN
from dunlab.render.art import Tileset, scaled
from dunlab.render.art_layout import HEIGHTS, OwnSlot, Padlock, Shadow, groups
from dunlab.render.terrain import NORTH, WEST
from dunlab.render.themes import THEMES
from dunlab.render.tileset import (
    SPRITES,
    Sprite,
    atlas,
    entity_sprite,
    sprites_with,
)
from tests.support.formats import arena, dungeon, main_file, pixels_of, png_of, read
from tests.support.own_art import hedge_garden, picture_with

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
FLOOR = Sprite(Tile.FLOOR)


def with_pieces(count):
    pieces = [{"name": f"a{n}", "least": 0} for n in range(count)]
    return dunlab.generate("cave", width=12, height=12, pieces=pieces)


def template(level, size=None):
    return main_file(level, "tileset-template", tile_size=size)[1]


def sprites_from(cells, own=()):
    drawn = Tileset(picture_with(cells, 16)).sprites("dungeon", own)
    return dict(zip(sprites_with(own), drawn, strict=True))


def left_half(colour):
    return np.where(np.arange(16)[None, :, None] < 8, colour, 0)


def test_slots_stay_where_people_have_painted_them():
    places = {slot: place for group in groups(HEIGHTS[-1]) for slot, place in group.slots.items()}
    assert len(set(places.values())) == len(places)
    assert {slot.kind for slot in places if isinstance(slot, Sprite)} == {None, *Kind}
    assert {each for each in SPRITES if each.tile is Tile.WALL} < places.keys()
    assert places[Sprite(Tile.WALL, around=15)] == (0, 4)  # a pillar
    assert places[Sprite(Tile.WALL, around=1)] == (9, 4)  # floor to the south
    assert places[Sprite(Tile.WALL, look=1, around=NORTH | WEST)] == (20, 1)
    assert (places[FLOOR], places[Padlock(5)]) == ((0, 6), (20, 8))
    assert places[OwnSlot(MOST_OWN - 1, Facing.EAST)] == (15, 36)


@pytest.mark.parametrize("theme", THEMES)
def test_the_template_unpainted_gives_our_own_first_looks(theme):
    level = dunlab.generate("cave", width=12, height=12, theme=theme)
    drawn = read_tileset(template(level)).sprites(theme, ())
    for sprite, found, ours in zip(SPRITES, drawn, atlas(theme), strict=True):
        is_shaded = sprite.tile is Tile.FLOOR and sprite.around
        is_variant = sprite.look or sprite.is_worn or sprite.facing is not Facing.SOUTH
        if not (is_variant or is_shaded or (sprite.kind is Kind.DOOR and sprite.lock)):
            assert np.array_equal(found, ours), sprite


@pytest.mark.parametrize(
    ("pieces", "size", "rows"), [(0, 8, 22), (6, 25, 22), (7, 16, 24), (64, 16, 42)]
)
def test_a_template_has_slots_for_every_piece_and_serves_any_level(pieces, size, rows):
    level = with_pieces(pieces)
    file = template(level, size)
    assert pixels_of(file).shape == (rows * size, 24 * size, 4)
    for each in (level, with_pieces(9)):
        own = each.draft.own
        fronts = read_tileset(file).sprites(each.theme, own)[len(SPRITES) :: 4]
        assert np.array_equal(fronts, scaled(atlas(each.theme, own), size)[len(SPRITES) :: 4])


def test_a_clear_slot_takes_the_nearest_plainer_one_or_else_ours():
    chest, own = Sprite(None, Kind.CHEST), with_pieces(2).draft.own
    east, west, north = (Sprite(None, Kind.CHEST, Facing(to)) for to in ("east", "west", "north"))
    cells = {FLOOR: RED, chest: GREEN, east: left_half(BLUE), OwnSlot(1, Facing.SOUTH): BLUE}
    drawn = sprites_from(cells, own)
    assert all((drawn[each] == RED).all() for each in SPRITES if each.tile is Tile.FLOOR)
    assert (drawn[north] == GREEN).all() and (drawn[west] == left_half(BLUE)[:, ::-1]).all()
    assert [(drawn[each] == BLUE).all() for each in list(drawn)[-8:]] == [False] * 4 + [True] * 4
    barrel = Sprite(None, Kind.BARREL)
    assert np.array_equal(drawn[barrel], atlas("dungeon")[SPRITES.index(barrel)])


def test_floor_shows_through_walls_and_shadows_and_padlocks_lie_on_top():
    wall, door = Sprite(Tile.WALL, around=1), Sprite(None, Kind.DOOR)
    half = left_half(BLUE)
    drawn = sprites_from({FLOOR: RED, wall: half, Shadow(WEST): half, door: RED, Padlock(2): half})
    for each in (wall, Sprite(Tile.FLOOR, around=WEST), Sprite(None, Kind.DOOR, lock=2)):
        assert (drawn[each][:, :8] == BLUE).all() and (drawn[each][:, 8:] == RED).all()
    assert (drawn[Sprite(Tile.FLOOR, around=NORTH)] == RED).all()
    locked = {drawn[Sprite(None, Kind.DOOR, lock=lock)].tobytes() for lock in (None, 1, 2, 3, 4, 5)}
    assert len(locked) == 6


@pytest.mark.parametrize("format", [k for k, each in FORMATS.items() if "tileset" in each.options])
def test_every_format_that_takes_a_tileset_shows_it(format):
    art = png_of(picture_with({FLOOR: RED}, 24))
    files = dunlab.export(arena(), format, tileset=art)
    if format == "uvtt":
        files = {"inside.png": base64.b64decode(json.loads(*files.values())["image"])}
    [picture] = [pixels_of(data) for name, data in files.items() if name.endswith(".png")]
    assert len(picture) % (100 if format == "uvtt" else 24) == 0
    assert (picture == RED).all(axis=2).sum() >= 20 * 24**2
    assert "dunlab-tiles-island.png" not in files  # which other maps in the folder may use


def test_a_picture_in_it_takes_any_tile_size_and_loads_back():
    for size in (1, 10, 40):
        _, file = main_file(dungeon(), "png", tileset=hedge_garden(24), tile_size=size)
        assert pixels_of(file).shape == (26 * size, 40 * size, 4)
        assert read(file, "map.png") == dungeon()


@pytest.mark.parametrize("mode", ["P", "LA", "RGB", "I;16"])
def test_any_kind_of_png_is_read(mode):
    picture = picture_with({FLOOR: (128, 128, 128, 255)}, 8)
    deep = picture[..., 0].astype(np.uint16) * 257
    file = png_of(deep) if mode == "I;16" else png_of(picture, mode)
    floor = read_tileset(file).sprites("cave", ())[SPRITES.index(FLOOR)]
    assert (floor == (128, 128, 128, 255)).all()


def chunk(name, body=b""):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def claiming(width, height, *more):
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"".join([b"\x89PNG\r\n\x1a\n", head, *more, chunk(b"IDAT", b"x"), chunk(b"IEND")])


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ((384, 273), "is 384 x 273 pixels. With tiles of 16 pixels it should be 384 x 272"),
        ((770, 610), "32 pixels it should be 768 x 608"),
        ((576, 100), "24 pixels it should be 576 x 528"),
        ((1, 1), "8 pixels it should be 192 x 176"),
        ((2**31 - 1, 2**31 - 1), "128 pixels it should be 3072 x 2816"),
    ],
)
def test_a_picture_of_the_wrong_size_is_told_the_right_one_unread(size, expected):
    with pytest.raises(DunlabError, match=expected):
        dunlab.export(arena(), "tmx", tileset=claiming(*size))


def test_what_is_no_tileset_is_refused_with_the_cause(tmp_path):
    good, photo = hedge_garden(24), io.BytesIO()
    Image.new("RGB", (384, 272)).save(photo, "JPEG")
    for given, cause in [
        (b"", "not a PNG"),
        (photo.getvalue(), "not a PNG"),
        (good[: len(good) // 2], "damaged or cut short"),
        (good[:5000] + bytes([good[5000] ^ 1]) + good[5001:], "damaged"),
        (claiming(384, 272), "damaged"),
        (good[:33] + chunk(b"abCd") * 100_000 + good[33:], "damaged"),
        (png_of(picture_with({}, 8)), "nothing in any slot"),
        (tmp_path / "missing.png", "Cannot read"),
        (32, "the path or the bytes"),
    ]:
        with pytest.raises(DunlabError, match=cause):
            dunlab.export(arena(), "tmx", tileset=given)
    with pytest.raises(DunlabError, match="tileset goes only with tmx"):
        dunlab.export(arena(), "csv", tileset=good)
    for size in (7, 129, 16.0, True):
        with pytest.raises(DunlabError, match="from 8 to 128"):
            template(arena(), size)


def test_the_command_line_writes_a_template_and_takes_it_back(tmp_path):
    mine, cave = str(tmp_path / "mine.png"), ["generate", "cave", "--seed", "7"]
    assert main([*cave, "--format", "tileset-template", "--tile-size", "20", "-o", mine]) == 0
    assert main([*cave, "--tileset", mine, "-o", str(tmp_path / "map.tmx")]) == 0
    written = dunlab.export(dunlab.generate("cave", seed=7), "tmx", tileset=mine)
    [(_, tmx), (name, picture)] = written.items()
    assert b'tilewidth="20"' in tmx
    assert [(tmp_path / each).read_bytes() for each in ("map.tmx", name)] == [tmx, picture]


@pytest.mark.parametrize("is_own_art", [False, True])
def test_a_secret_doors_s_is_never_mirrored(is_own_art):
    template = main_file(arena(), "tileset-template")[1]
    atlas = atlas_of(arena(), read_tileset(template) if is_own_art else None)
    east, west = (
        atlas.pixels[entity_sprite(dunlab.Entity(dunlab.Kind.SECRET_DOOR, 0, 0, facing))]
        for facing in (dunlab.Facing.EAST, dunlab.Facing.WEST)
    )
    assert np.array_equal(east, west) and not np.array_equal(east, east[:, ::-1])
