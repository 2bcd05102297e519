"""A small Phaser game that plays a recipe, and makes a new level with the port at each load.

Everything under `files` goes into it, with `{{name}}` filled in.
"""

import json

from dunlab.formats.exporting.atlas import Atlas, themed_atlas
from dunlab.formats.exporting.file_names import recipe_stem
from dunlab.formats.ports import port
from dunlab.formats.web.painter import sprites_of
from dunlab.formats.web.sources import file_text, filled
from dunlab.model.own_pieces import Own, kinds_of, read_pieces
from dunlab.model.pieces import Kind
from dunlab.model.tiles import Tile
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack
from dunlab.render.art import Tileset
from dunlab.render.tileset import TILE_TABLE

_FOLDER = "formats/web/phaser/files"
_FILES = ("README.md", "package.json", "index.html", "game.js")


def write_game(
    recipe: Recipe, stack: Stack | None, theme: str, tileset: Tileset | None = None
) -> dict[str, bytes]:
    """The game's files, all in one folder that is named after the recipe."""
    [(port_name, source)] = port(recipe, "javascript", stack).items()
    own = read_pieces(str(recipe.values["pieces"]))
    atlas = themed_atlas(theme, own, tileset)
    blanks = {"title": recipe_stem(recipe), "port": port_name}
    game = {port_name: source, "dunlab-art.js": _art(atlas, own), atlas.name: atlas.png()}
    game |= {name: filled(file_text(f"{_FOLDER}/{name}"), blanks) for name in _FILES}
    return {f"{recipe_stem(recipe)}-phaser/{name}": data for name, data in game.items()}


def _art(atlas: Atlas, own: Own) -> bytes:
    ground = (f"  {TILE_TABLE[tile, 0].tolist()}, // {tile.name.lower()}" for tile in Tile)
    pieces = (f"  [{json.dumps(kind)}, {sprites_of(kind)}]," for kind in (*Kind, *kinds_of(own)))
    lines = (
        "// Where each picture is in dunlab's tileset. A frame counts along the rows, from 0.",
        "",
        f'export const SHEET = new URL("./{atlas.name}", import.meta.url).href;',
        f"export const TILE_SIZE = {atlas.tile_size};",
        "",
        "// Frames by the type of tile, and then by which of its neighbours are floor.",
        "export const GROUND = [",
        *ground,
        "];",
        "",
        "// For each kind, its frames by facing, look and lock.",
        "export const PIECES = new Map([",
        *pieces,
        "]);",
    )
    return "".join(f"{line}\n" for line in lines).encode()
