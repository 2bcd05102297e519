"""A small Phaser game that plays a recipe, and makes a new level with the port at each load.

Everything under `files` goes into it, with `{{name}}` filled in.
"""

import json

from dunlab.formats.exporting.atlas import frame_tables, themed_atlas
from dunlab.formats.exporting.file_names import recipe_stem
from dunlab.formats.ports import port
from dunlab.formats.web.sources import filled_folder
from dunlab.recipes.recipe import Recipe, own_of
from dunlab.recipes.stack import Stack
from dunlab.render.art import Tileset


def write_game(
    recipe: Recipe, stack: Stack | None, theme: str, tileset: Tileset | None = None
) -> dict[str, bytes]:
    """The game's files, all in one folder that is named after the recipe."""
    [(port_name, source)] = port(recipe, "javascript", stack).items()
    own = own_of(recipe)
    atlas = themed_atlas(theme, own, tileset)
    tables = frame_tables(own)
    tables["ground"] = [looks[0] for looks in tables["ground"]]
    tables["pieces"] = list(tables["pieces"].items())
    blanks = {name: json.dumps(table) for name, table in tables.items()}
    blanks |= {"title": recipe_stem(recipe), "port": port_name, "sheet": atlas.name}
    game = filled_folder("formats/web/phaser/files", blanks | {"tile": atlas.tile_size})
    game |= {port_name: source, atlas.name: atlas.png()}
    return {f"{recipe_stem(recipe)}-phaser/{name}": data for name, data in game.items()}
