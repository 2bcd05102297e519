"""A small Phaser game that plays a recipe, and makes a new level with the port at each load.

Everything under `files` goes into it, with `{{name}}` filled in.
"""

import json

from dunlab.formats.exporting.atlas import Atlas, frame_tables, themed_atlas
from dunlab.formats.exporting.file_names import recipe_stem
from dunlab.formats.ports import port
from dunlab.formats.web.sources import file_text, filled
from dunlab.model.own_pieces import Own, read_pieces
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack
from dunlab.render.art import Tileset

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
    tables = frame_tables(own)
    tables |= {"ground": [looks[0] for looks in tables["ground"]]}
    tables |= {"pieces": list(tables["pieces"].items()), "sheet": f"./{atlas.name}"}
    blanks = {name: json.dumps(table) for name, table in tables.items()}
    return filled(file_text(f"{_FOLDER}/dunlab-art.js"), blanks | {"tile": atlas.tile_size})
