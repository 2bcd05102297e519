"""A Godot 4 project that plays a recipe, and makes each level at run time with the port.

Everything under `files` goes into it. Each kind of piece gets a copy of one of `scenes`. In both,
`{{name}}` stands for what depends on the recipe or the art.
"""

import json
from collections.abc import Mapping

from dunlab.formats.exporting.atlas import Atlas, frame_tables, themed_atlas
from dunlab.formats.exporting.file_names import recipe_stem, safe_stem, unused
from dunlab.formats.godot.tile_set import write_tile_set
from dunlab.formats.ports import port
from dunlab.formats.web.sources import filled, filled_folder
from dunlab.model.own_pieces import Own, all_kinds
from dunlab.model.pieces import DOOR_KINDS, PIECES, AnyKind, Kind
from dunlab.model.tiles import Entity
from dunlab.recipes.recipe import Recipe, own_of
from dunlab.recipes.stack import Stack
from dunlab.render.art import Tileset
from dunlab.render.tileset import entity_sprite
from dunlab.stages.looks import SEEDED_THEMES

_FOLDER = "formats/godot/project"
_WITH_OWN_SCENE = (Kind.START, Kind.EXIT, Kind.KEY, Kind.CHEST, *DOOR_KINDS)
_TILE_ON_SCREEN = 48  # pixels, or as near as a whole zoom comes


def write_project(
    recipe: Recipe, stack: Stack | None = None, tileset: Tileset | None = None
) -> dict[str, bytes]:
    """The project's files, all in one folder that is named after the recipe."""
    [(port_name, source)] = port(recipe, "godot4-script", stack).items()
    own, themes = own_of(recipe), _themes_by_floor(recipe, stack)
    atlases = {theme: themed_atlas(theme, own, tileset) for theme in _possible(themes)}
    atlas, stems = next(iter(atlases.values())), _scene_stems(own)
    blanks = _art_blanks(atlas) | _piece_blanks(stems)
    blanks |= {"title": recipe_stem(recipe), "port": port_name, "frame": _frame(Kind.START)}
    blanks |= {name: json.dumps(t, ensure_ascii=False) for name, t in frame_tables(own).items()}
    sheets = (f'"{theme}": preload("res://art/{each.name}")' for theme, each in atlases.items())
    blanks |= {"themes": json.dumps(themes), "sheets": ", ".join(sheets)}
    project = {
        f"level/{port_name}": source,
        **filled_folder(f"{_FOLDER}/files", blanks),
        **{f"pieces/{stem}.tscn": _scene(kind, stem, atlas) for kind, stem in stems.items()},
        "art/tiles.tres": write_tile_set(atlas, f"res://art/{atlas.name}"),
        **{f"art/{each.name}": each.png() for each in atlases.values()},
    }
    return {f"{recipe_stem(recipe)}-game/{path}": data for path, data in project.items()}


def _frame(kind: AnyKind) -> int:
    return entity_sprite(Entity(kind, 0, 0))


def _themes_by_floor(recipe: Recipe, stack: Stack | None) -> list[str]:
    """Each floor's theme, down to the last floor on which it changes."""
    floors = [stack.floor(recipe, n + 1) for n in range(stack.count)] if stack else [recipe]
    themes = [str(floor.values["theme"]) for floor in floors]
    return themes[: themes.index(themes[-1]) + 1]


def _possible(themes: list[str]) -> list[str]:
    each = (one for theme in themes for one in (SEEDED_THEMES if theme == "seed" else [theme]))
    return list(dict.fromkeys(each))


def _scene_stems(own: Own) -> dict[AnyKind, str]:
    stems: dict[AnyKind, str] = {}
    for kind in all_kinds(own):
        stems[kind] = unused(safe_stem(kind).replace("-", "_") or "piece", stems.values())
    return stems


def _art_blanks(atlas: Atlas) -> dict[str, object]:
    size = atlas.tile_size
    return {
        "sheet": atlas.name,
        "columns": atlas.columns,
        "rows": atlas.rows,
        "tile": size,
        "reach": size * 9 / 8,  # A secret door is felt from just outside its wall.
        "radius": size * 5 / 16,
        "zoom": round(_TILE_ON_SCREEN / size) or 0.5,
    }


def _piece_blanks(stems: Mapping[AnyKind, str]) -> dict[str, object]:
    resources = (
        f'[ext_resource type="PackedScene" path="res://pieces/{stem}.tscn" id="piece_{stem}"]'
        for stem in stems.values()
    )
    scenes = (
        f'{json.dumps(kind, ensure_ascii=False)}: ExtResource("piece_{stem}")'
        for kind, stem in stems.items()
    )
    return {"piece_resources": "\n".join(resources), "piece_scenes": ",\n".join(scenes)}


def _scene(kind: AnyKind, stem: str, atlas: Atlas) -> bytes:
    plain = "blocking" if PIECES[kind].blocks else "passable"
    template = f"{_FOLDER}/scenes/{kind if kind in _WITH_OWN_SCENE else plain}.tscn"
    blanks = {"node": stem.title().replace("_", "") or "Piece", "frame": _frame(kind)}
    return filled(template, _art_blanks(atlas) | blanks)
