"""The tileset, the pictures made from it, and the presets."""

import base64
import io
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import dunlab
from dunlab import Entity, Facing, Kind, Recipe, Tile
from dunlab.generators import GENERATORS
from dunlab.recipes.presets import PRESETS
from dunlab.render import scene
from dunlab.render.legend import map_legend
from dunlab.render.map_figure import draw_map, draw_thumbnail
from dunlab.render.overlays import OVERLAYS
from dunlab.render.pictures import encode_png, screen_uri
from dunlab.render.themes import THEMES
from dunlab.render.tileset import (
    COLUMNS,
    SPRITES,
    TILE_SIZE,
    atlas,
    entity_sprite,
    entity_sprites,
    ground_sprites,
    sheet_of,
)
from dunlab.stages.looks import ThemeSettings
from tests.support.rooms import room

CRYPT = PRESETS["Crypt"].recipe
every_theme = pytest.mark.parametrize("theme", THEMES)


def cell(picture, x, y, size=TILE_SIZE):
    return picture[y * size : (y + 1) * size, x * size : (x + 1) * size].astype(int)


def pixels_of(file):
    return np.asarray(Image.open(io.BytesIO(file)).convert("RGBA"))


def test_every_theme_that_can_be_chosen_has_art():
    choices = ThemeSettings.theme.choices
    assert set(THEMES) == set(choices) - {"seed"}


@every_theme
def test_tiles_are_opaque_and_figures_show_the_floor(theme):
    for sprite, pixels in zip(SPRITES, atlas(theme), strict=True):
        covered = (pixels[..., 3] == 255).mean()
        assert covered == 1 if sprite.tile is not None else 0.1 < covered <= 1, sprite


@every_theme
def test_kinds_differ_in_a_quarter_of_their_pixels(theme):
    drawn = {kind: atlas(theme)[entity_sprite(Entity(kind, 0, 0))] for kind in Kind}
    for one, other in combinations(Kind, 2):
        assert (drawn[one] != drawn[other]).any(axis=-1).mean() > 0.25, (one, other)


@pytest.mark.parametrize("kind", [Kind.DOOR, Kind.KEY])
def test_locks_can_be_told_apart_without_colour(kind):
    locks = (None, 1, 2, 3, 4, 5)
    drawn = {atlas("print")[entity_sprite(Entity(kind, 0, 0, lock=n))].tobytes() for n in locks}
    assert len(drawn) == len(locks)


@pytest.mark.parametrize("look", [0, 1])
@pytest.mark.parametrize("facing", Facing)
def test_a_door_spans_its_passage_from_wall_to_wall(facing, look):
    solid = atlas("dungeon")[entity_sprite(Entity(Kind.DOOR, 0, 0, facing, look))][..., 3] > 0
    if facing in (Facing.EAST, Facing.WEST):
        solid = solid.T
    assert solid.any(axis=0).all()
    assert not solid.any(axis=1).all()


@every_theme
def test_the_sheet_holds_each_sprite_in_its_place(theme):
    picture = sheet_of(atlas(theme))
    for place, pixels in enumerate(atlas(theme)):
        assert np.array_equal(cell(picture, place % COLUMNS, place // COLUMNS), pixels)


@pytest.mark.parametrize("name", ["Crypt", "Tutorial walker", "Skirmish"])
def test_each_tile_and_entity_gets_its_own_sprite(name):
    level = dunlab.generate(PRESETS[name].recipe)
    shown = [[SPRITES[place].tile for place in row] for row in ground_sprites(level)]
    assert np.array_equal(shown, level.tiles)
    figures = entity_sprites(level)
    assert (figures >= 0).sum() == len(level.entities)
    for entity in level.entities:
        sprite = SPRITES[figures[entity.y, entity.x]]
        assert (sprite.kind, sprite.lock) == (entity.kind, entity.lock)


def test_a_wall_shows_its_face_only_to_the_south():
    level = room("##### #...# #...# #####")
    picture, face = draw_map(level, TILE_SIZE), list(bytes.fromhex(THEMES["dungeon"].inks["f"][1:]))
    assert (cell(picture, 2, 0) == face).all(axis=-1).any()
    assert not (cell(picture, 2, 3) == face).all(axis=-1).any()


@pytest.mark.parametrize("theme", ["dungeon", "cave"])
def test_a_torch_lights_its_room_but_not_the_next(theme):
    text = "######### #...#...# #...#...# #...#...# #########"
    ends = Entity(Kind.START, 1, 1), Entity(Kind.EXIT, 1, 3)
    dark = draw_map(room(text, *ends, theme=theme), TILE_SIZE)
    lit = draw_map(room(text, *ends, Entity(Kind.TORCH, 3, 2, Facing.EAST), theme=theme), TILE_SIZE)
    assert cell(lit, 3, 1).mean() > cell(dark, 3, 1).mean() + 5
    assert np.array_equal(lit[:, 5 * TILE_SIZE :], dark[:, 5 * TILE_SIZE :])


def test_taller_obstacles_cover_more_of_the_picture():
    def covered(height):
        heights = {"obstacle_min_height": height, "obstacle_max_height": height}
        red = dunlab.generate("arena", front_colour="ff0000", back_colour="ff0000", **heights)
        return (draw_map(red, TILE_SIZE)[..., 1] == 0).sum()

    assert covered(1) < covered(3) < covered(5) < covered(10)


@pytest.mark.parametrize("size", [2, 16])
def test_obstacles_blend_from_back_to_front(size):
    level = dunlab.generate("arena", density=0.4, front_colour="ff0000", back_colour="0000ff")
    picture = draw_map(level, size)
    rows = np.argwhere(level.tiles == Tile.OBSTACLE)
    back, front = (cell(picture, x, y, size).mean(axis=(0, 1)) for y, x in rows[[0, -1]])
    assert back[2] > back[0]
    assert front[0] > front[2]


@every_theme
def test_one_pixel_a_tile_names_every_tile_and_entity(theme):
    level, colours = dunlab.generate(CRYPT, theme=theme), THEMES[theme]
    assert len({*colours.tiles.values(), *colours.kinds.values()}) == len(Tile) + len(Kind)
    expected = np.array([colours.tiles[tile] for tile in Tile])[level.tiles]
    for entity in level.entities:
        expected[entity.y, entity.x] = colours.kinds[entity.kind]
    assert np.array_equal(draw_map(level, 1), expected)


@every_theme
def test_flat_floor_is_far_lighter_than_anything_solid(theme):
    light = {tile: np.dot(rgb, (0.3, 0.59, 0.11)) for tile, rgb in THEMES[theme].tiles.items()}
    assert light[Tile.FLOOR] - max(light[Tile.WALL], light[Tile.OBSTACLE]) > 35


@pytest.mark.parametrize("name", ["Crypt", "Skirmish"])
@pytest.mark.parametrize("size", [1, 4, 16])
def test_print_has_no_colour(name, size):
    picture = draw_map(dunlab.generate(PRESETS[name].recipe, theme="print"), size)
    assert (picture == picture[..., :1]).all()


def test_a_large_tile_is_the_art_with_hard_pixels():
    level = dunlab.generate(CRYPT)
    assert np.array_equal(draw_map(level, 32), draw_map(level, 16).repeat(2, 0).repeat(2, 1))


@given(
    generator=st.sampled_from(list(GENERATORS)),
    width=st.integers(3, 12),
    height=st.integers(3, 12),
    share=st.sampled_from([0, 0.5, 1]),
    theme=st.sampled_from(["cave", "print"]),
    size=st.sampled_from([1, 2, 5, 8, 11, 16]),
    overlay=st.sampled_from([None, *OVERLAYS]),
)
def test_any_level_can_be_drawn(generator, width, height, share, theme, size, overlay):
    amount = {name: share for name in ("fill", "density") if name in GENERATORS[generator].params}
    level = dunlab.generate(
        generator, width=width, height=height, theme=theme, furnish=True, **amount
    )
    assert draw_map(level, size, overlay).shape == (height * size, width * size, 3)


@pytest.mark.parametrize(("width", "height"), [(3, 3), (56, 30), (700, 40), (3, 2048)])
def test_a_thumbnail_keeps_within_its_size(width, height):
    level = dunlab.generate("arena", width=width, height=height)
    assert 160 < max(draw_thumbnail(level, 320).shape[:2]) <= 320


def test_the_ends_can_be_found_in_the_thumbnail_of_a_large_map():
    picture = draw_thumbnail(dunlab.generate(CRYPT, width=512, height=512), 200)
    for kind in (Kind.START, Kind.EXIT):
        assert (picture[..., :3] == THEMES["dungeon"].kinds[kind]).all(axis=-1).sum() >= 10


@pytest.mark.parametrize("preset", ["Skirmish", "Caverns"])
def test_encoding_loses_nothing(preset):
    picture = scene.draw(dunlab.generate(PRESETS[preset].recipe), TILE_SIZE, None)
    assert np.array_equal(pixels_of(encode_png(picture)), picture)
    assert np.array_equal(pixels_of(base64.b64decode(screen_uri(picture).split(",")[1])), picture)


@pytest.mark.parametrize("size", [1, 4, 16])
def test_the_legend_lists_what_is_on_the_map(size):
    level = room("##### #.O.# #...# #####", Entity(Kind.CHEST, 1, 1))
    assert list(map_legend(level, size)) == ["Floor", "Wall", "Obstacle", "Start", "Exit", "Chest"]


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_opens_on_a_playable_level_with_no_warning(name):
    level = dunlab.generate(PRESETS[name].recipe)
    assert level.warnings == ()
    assert level.stats["route_length"] >= 8


@pytest.mark.parametrize("generator", ["cave", "walker", "arena"])
def test_each_tutorial_has_a_preset_with_its_defaults(generator):
    assert PRESETS[f"Tutorial {generator}"].recipe.settings == Recipe.of(generator).settings


def test_no_two_presets_have_the_same_settings():
    assert len({preset.recipe.settings for preset in PRESETS.values()}) == len(PRESETS)


@given(st.lists(st.integers(0, 2**32 - 1), min_size=1, max_size=300))
def test_a_screen_picture_keeps_any_colours(packed):
    picture = np.array([packed], np.uint32)[..., None].view(np.uint8)
    read = pixels_of(base64.b64decode(screen_uri(picture).split(",")[1]))
    is_seen = picture[..., 3] > 0
    assert np.array_equal(read[is_seen], picture[is_seen])
