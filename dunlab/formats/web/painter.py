"""The data that painter.js paints with."""

from functools import lru_cache

import numpy as np

from dunlab.formats.exporting.atlas import frame_tables
from dunlab.model.own_pieces import Own, all_kinds
from dunlab.model.tiles import CODES, Tile
from dunlab.recipes.recipe import Recipe
from dunlab.render import light, scene, tileset
from dunlab.render.pictures import data_uri, encode_png
from dunlab.render.themes import THEMES

_TENTHS = np.arange(101) / 10  # every height that an obstacle can have
_OBSTACLE_SETTINGS = ("obstacle_min_height", "obstacle_max_height", "back_colour", "front_colour")


def obstacle_settings(recipe: Recipe | None) -> dict[str, object]:
    """The settings that the painter reads, which a port does not have."""
    values = recipe.values if recipe else {}
    return {name: values[name] for name in _OBSTACLE_SETTINGS if name in values}


@lru_cache(maxsize=8)
def theme_data(name: str, own: Own) -> dict[str, object]:
    """The exported tileset, with the obstacles' blocks after it, and the tables that index it."""
    theme, sprites = THEMES[name], tileset.atlas(name, own)
    blocks = scene.block_sprites(tileset.TILE_SIZE).reshape(-1, *sprites.shape[1:])
    sheet = tileset.sheet_of(np.concatenate([sprites, blocks]))
    return {
        "sheet": data_uri(encode_png(sheet, fast=False)),
        "isMonochrome": theme.is_monochrome,
        "tileColours": [theme.tiles[tile] for tile in Tile],
        "surfaceColours": [None, *theme.surfaces.values()],
        **frame_tables(own),
        "kinds": {
            kind: {"colour": theme.kinds[kind], "fillsTile": bool(scene.FILLS_TILE[CODES[kind]])}
            for kind in all_kinds(own)
        },
        "light": {"radii": light.RADII, "gains": (1 + theme.torchlight * light.GAINS).tolist()},
        "obstacles": {
            "firstBlock": len(sprites),
            "faces": np.interp(_TENTHS, scene.HEIGHTS, scene.FACES).round().astype(int).tolist(),
            "flatLight": np.interp(_TENTHS, scene.HEIGHTS, scene.FLAT_LIGHT).round(4).tolist(),
        },
    }
