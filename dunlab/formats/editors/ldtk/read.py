"""One level of an LDtk project as a sketch. No other file is read."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

import numpy as np

from dunlab.core.errors import DunlabError, quoted
from dunlab.core.grid import Bytes
from dunlab.formats.editors.ldtk.document import (
    EntityInstance,
    LayerInstance,
    LevelInstance,
    Project,
)
from dunlab.formats.editors.ldtk.names import (
    GROUND,
    LINK_FIELD,
    PIECES_FIELD,
    THEME_FIELD,
    identifiers,
)
from dunlab.formats.editors.objects import END_NAMES, entity_of
from dunlab.formats.exporting.file_names import unused
from dunlab.formats.importing.answer import chosen_level
from dunlab.formats.importing.reading import Limits, so_were, validated
from dunlab.formats.importing.sketch import EMPTY, Layer, Sketch, is_plausible
from dunlab.model.own_pieces import Own, read_pieces
from dunlab.model.pieces import AnyKind, Kind
from dunlab.model.tiles import Entity, Tile

_MOST_LAYERS = 200
_MOST_LEVELS = 5000
_TILES = {tile.name.lower(): tile for tile in Tile}
_OUR_NAMES = {str(tile.value): name for name, tile in _TILES.items() if tile}

_Placed = tuple[AnyKind, EntityInstance, LayerInstance]


def is_ldtk(members: Mapping[str, Any]) -> bool:
    return "layerInstances" in members or members.keys() >= {"defs", "levels"}


def read_ldtk(members: Mapping[str, Any], limits: Limits, wanted: str | int | None) -> Sketch:
    """Of a project, or of a level that was saved in a file of its own."""
    whole = {"levels": [members]} if "layerInstances" in members else members
    project = validated(Project, whole, "LDtk project")
    levels = _levels(project)
    first = next(iter(levels))
    # As in a recipe file, our floors open at the top.
    opens_first = wanted is None and len(levels) > 1 and _level(levels, first).get(THEME_FIELD)
    name = first if opens_first else chosen_level(list(levels), wanted)
    sketch = _sketch(project, _level(levels, name), name, limits)
    sketch.levels, sketch.level = list(levels), name
    if opens_first:
        sketch.remarks.append(f"This is {quoted(name)}, the first of {len(levels):,} levels.")
    return sketch


def _levels(project: Project) -> dict[str, dict[str, Any]]:
    count = sum(len(world.levels) for world in (project, *project.worlds))
    if not 0 < count <= _MOST_LEVELS:
        raise DunlabError(
            f"The LDtk project has {count:,} levels. dunlab reads from 1 to {_MOST_LEVELS:,}."
        )
    found: dict[str, dict[str, Any]] = {}
    for world in (project, *project.worlds):
        prefix = f"{world.identifier}/" * (len(project.worlds) > 1)
        for level in world.levels:
            name = prefix + str(level.get("identifier") or "Level")
            while name in found:
                name += f"_{len(found) + 1}"
            found[name] = level
    return found


def _level(levels: Mapping[str, object], name: str) -> LevelInstance:
    return validated(LevelInstance, levels[name], f"LDtk level {quoted(name)}")


def _sketch(project: Project, level: LevelInstance, name: str, limits: Limits) -> Sketch:
    if level.layers is None:
        raise DunlabError(
            f"The project keeps the level {quoted(name)} in a file of its own. "
            f"Open {quoted(level.path) if level.path else 'its .ldtkl file'}."
        )
    grids = _grids(level.layers, name, limits)
    is_ours = bool(level.get(THEME_FIELD))
    names = {
        layer.uid: {str(each.value): each.identifier for each in layer.values if each.identifier}
        for layer in project.defs.layers
    }
    choices = []
    for title, grid in grids.items():
        unnamed = _OUR_NAMES if is_ours and title == GROUND else {}
        choices.append(_layer(title, grid, names.get(grid.definition or 0, unnamed)))
    # A blank layer is no choice, unless the level is blank.
    choices = [each for each in choices if each.symbols != (EMPTY,)] or choices
    tiles, choices = _evident_tiles(choices, grids, is_ours)
    sketch = Sketch(
        tiles,
        choices,
        link=level.get(LINK_FIELD),
        theme=level.get(THEME_FIELD),
        own=read_pieces(unquote(level.get(PIECES_FIELD))),
    )
    placed = _placed(level.layers, sketch.own, sketch.remarks)
    _entities(placed, grids[choices[0].name], sketch.remarks)  # Faults are the same on any grid.
    sketch.entities_in = lambda layer, _: _entities(placed, grids[layer.name], [])
    return sketch


def _grids(layers: Sequence[LayerInstance], name: str, limits: Limits) -> dict[str, LayerInstance]:
    """The layers that could hold the floor, with the IntGrids first."""
    grids = [layer for kind in ("IntGrid", "Tiles") for layer in layers if layer.kind == kind]
    if not 0 < len(grids) <= _MOST_LAYERS:
        raise DunlabError(
            f"The level {quoted(name)} has {len(grids):,} IntGrid or Tiles layers. "
            f"dunlab reads from 1 to {_MOST_LAYERS}."
        )
    found: dict[str, LayerInstance] = {}
    for grid in grids:
        limits.check_map(grid.width, grid.height)
        found[unused(grid.name, found)] = grid
    limits.check_unpacked(sum(grid.width * grid.height for grid in grids))
    return found


def _layer(title: str, grid: LayerInstance, names: Mapping[str, str]) -> Layer:
    if grid.kind == "Tiles":
        numbers = np.full((grid.height, grid.width), -1, np.int32)
        for tile in grid.tiles:  # Of a stack, the top one is the last.
            x, y = (int(pixels // grid.grid) for pixels in tile.px)
            if 0 <= x < grid.width and 0 <= y < grid.height:
                numbers[y, x] = tile.t
        return Layer.of(title, numbers, lambda number: EMPTY if number < 0 else str(number))
    if len(grid.values) != grid.width * grid.height:
        raise DunlabError(
            f"The layer {quoted(title)} is {grid.width:,} x {grid.height:,} tiles, but its "
            f"intGridCsv has {len(grid.values):,} numbers."
        )
    values = np.array(grid.values, np.int32).reshape(grid.height, grid.width)
    layer = Layer.of(title, values, lambda value: str(value or EMPTY))
    return replace(layer, names={**names, EMPTY: "0"})


def _evident_tiles(
    choices: list[Layer], grids: Mapping[str, LayerInstance], is_ours: bool
) -> tuple[Bytes | None, list[Layer]]:
    """The tiles, if an IntGrid's values are named as ours. Its layer then comes first.

    In a side view, "floor" is solid and the way is empty. So someone else's level must have no
    empty cell beside its floor, and no second IntGrid, which might block the way.
    """
    int_grids = [layer for layer in choices if grids[layer.name].kind == "IntGrid"]
    named = [(layer, tiles) for layer in int_grids if (tiles := _named_tiles(layer)) is not None]
    if is_ours:
        named = [each for each in named if each[0].name == GROUND or len(int_grids) == 1]
    if len(named) != 1:
        return None, choices
    [(layer, tiles)] = named
    if is_ours or (len(int_grids) == 1 and (tiles == Tile.FLOOR).any() and is_plausible(tiles)):
        return tiles, [layer, *(each for each in choices if each is not layer)]
    return None, choices


def _named_tiles(layer: Layer) -> Bytes | None:
    names = {symbol: name.lower().removesuffix("s") for symbol, name in layer.names.items()}
    meanings = {symbol: _TILES[name] for symbol, name in names.items() if name in _TILES}
    return layer.translated(meanings | {EMPTY: Tile.VOID})


def _placed(layers: Sequence[LayerInstance], own: Own, remarks: list[str]) -> list[_Placed]:
    """The entities that are of our kinds, or of the designer's."""
    exact = {name: kind for kind, name in identifiers(own).items()}
    loose = {_plain(kind): kind for kind in Kind}
    placed: list[_Placed] = []
    others = []
    for layer in layers:
        for item in layer.entities:
            if kind := exact.get(item.name) or loose.get(_plain(item.name)):
                placed.append((kind, item, layer))
            else:
                others.append((item, layer))
    for end in sorted(END_NAMES.keys() - {kind for kind, _, _ in placed}, reverse=True):
        for names in END_NAMES[end]:
            if named := [each for each in others if re.fullmatch(names, _plain(each[0].name))]:
                remarks.append(f"The entity {quoted(named[0][0].name)} was taken for the {end}.")
                placed += [(end, *each) for each in named]
                break
    return placed


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _entities(placed: Sequence[_Placed], grid: LayerInstance, remarks: list[str]) -> list[Entity]:
    """Each stands on the tile under its middle."""
    entities, faults = [], list[str]()
    for kind, item, layer in placed:
        x = item.px[0] + (0.5 - item.pivot[0]) * item.width + layer.left - grid.left
        y = item.px[1] + (0.5 - item.pivot[1]) * item.height + layer.top - grid.top
        column, row = math.floor(x / grid.grid), math.floor(y / grid.grid)
        entities.append(entity_of(kind, column, row, item.get, faults))
    if faults:
        remarks.append(faults[0] + so_were(len(faults) - 1))
    return entities
