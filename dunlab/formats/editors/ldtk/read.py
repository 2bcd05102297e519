"""One level of an LDtk project as a raw map. No other file is read."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import unquote

import numpy as np

from dunlab.core.arrays import Bytes, Mask
from dunlab.core.errors import DunlabError, quoted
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
    SURFACE_TILES,
    SURFACES,
    THEME_FIELD,
    identifiers,
)
from dunlab.formats.editors.objects import Marker, entities_of, find_ends, plain
from dunlab.formats.exporting.file_names import unused
from dunlab.formats.importing.answer import chosen_level
from dunlab.formats.importing.raw_map import EMPTY, TILES_BY_NAME, Layer, RawMap, is_plausible
from dunlab.formats.importing.reading import Limits, validated
from dunlab.model.own_pieces import read_pieces
from dunlab.model.pieces import AnyKind, Kind
from dunlab.model.surfaces import Surface
from dunlab.model.tiles import Entity, Tile

_MOST_LEVELS = 5000
_OUR_NAMES = {str(tile.value): name for name, tile in TILES_BY_NAME.items() if tile}


def is_ldtk(members: Mapping[str, Any]) -> bool:
    return "layerInstances" in members or members.keys() >= {"defs", "levels"}


def read_ldtk(members: Mapping[str, Any], limits: Limits, wanted: str | int | None) -> RawMap:
    """The raw map of a project's level, or of a level that was saved in a file of its own."""
    whole = {"levels": [members]} if "layerInstances" in members else members
    project = validated(Project, whole, "LDtk project")
    levels = _levels(project)
    first = next(iter(levels))
    # As in a recipe file, our floors open at the top.
    opens_first = wanted is None and len(levels) > 1 and _level(levels, first).get(THEME_FIELD)
    name = first if opens_first else chosen_level(list(levels), wanted)
    raw_map = _raw_map(project, _level(levels, name), name, limits)
    raw_map.levels, raw_map.level = list(levels), name
    if opens_first:
        raw_map.remarks.append(f"This is {quoted(name)}, the first of {len(levels):,} levels.")
    return raw_map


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
            found[f"{name}_{len(found) + 1}" if name in found else name] = level
    return found


def _level(levels: Mapping[str, object], name: str) -> LevelInstance:
    return validated(LevelInstance, levels[name], f"LDtk level {quoted(name)}")


def _raw_map(project: Project, level: LevelInstance, name: str, limits: Limits) -> RawMap:
    if level.layers is None:
        raise DunlabError(
            f"The project keeps the level {quoted(name)} in a file of its own. "
            f"Open {quoted(level.path) if level.path else 'its .ldtkl file'}."
        )
    grids = _grids(level.layers, limits)
    is_ours = bool(level.get(THEME_FIELD))
    names = {
        layer.uid: {str(each.value): each.identifier for each in layer.values if each.identifier}
        for layer in project.defs.layers
    }
    surface = None
    if is_ours and SURFACES in grids and GROUND in grids:
        grids.pop(SURFACE_TILES, None)
        values = _layer(SURFACES, grids.pop(SURFACES), {})
        if values.cells.shape != (grids[GROUND].height, grids[GROUND].width):
            raise DunlabError(f"The layers {GROUND} and {SURFACES} must have one grid size.")
        surface = values.surfaces({str(each.value): each for each in Surface})
    choices = []
    for title, grid in grids.items():
        unnamed = _OUR_NAMES if is_ours and title == GROUND else {}
        choices.append(_layer(title, grid, names.get(grid.definition or 0, unnamed)))
    # A blank layer is no choice, unless the level is blank.
    choices = [each for each in choices if each.symbols != (EMPTY,)] or choices
    tiles, choices = _evident_tiles(choices, grids, is_ours)
    raw_map = RawMap(
        tiles,
        choices,
        link=level.get(LINK_FIELD),
        theme=level.get(THEME_FIELD),
        surface=surface,
        own=read_pieces(unquote(level.get(PIECES_FIELD))),
    )
    kinds: dict[str, AnyKind] = {plain(kind): kind for kind in Kind}
    kinds |= {name: kind for kind, name in identifiers(raw_map.own).items()}

    def entities_in(ground: Layer, _: Bytes, remarks: list[str]) -> list[Entity]:
        markers = [
            Marker(
                kinds.get(item.name) or kinds.get(plain(item.name)),
                item.name,
                item.get,
                partial(_corners, item, layer, grids[ground.name]),
            )
            for layer in level.layers or ()
            for item in layer.entities
        ]
        find_ends(markers, remarks)
        return entities_of(markers, remarks)

    raw_map.entities_in = entities_in
    raw_map.solids = {layer.name: partial(_covered, layer, grids) for layer in choices}
    raw_map.likely_solids = [name for name in raw_map.solids if grids[name].kind == "IntGrid"]
    return raw_map


def _grids(layers: Sequence[LayerInstance], limits: Limits) -> dict[str, LayerInstance]:
    """The layers that could hold the floor, with the IntGrids first."""
    grids = [layer for kind in ("IntGrid", "Tiles") for layer in layers if layer.kind == kind]
    limits.check_layers(len(grids), "IntGrid or Tiles layers")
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
    words = ((symbol, name.lower().removesuffix("s")) for symbol, name in layer.names.items())
    meanings = {symbol: TILES_BY_NAME[word] for symbol, word in words if word in TILES_BY_NAME}
    return layer.translated(meanings | {EMPTY: Tile.VOID})


def _corners(item: EntityInstance, layer: LayerInstance, grid: LayerInstance) -> list[complex]:
    """The top left and bottom right of an entity in `layer`, in the tiles of `grid`."""
    left = item.px[0] - item.pivot[0] * item.width + layer.left - grid.left
    top = item.px[1] - item.pivot[1] * item.height + layer.top - grid.top
    corners = complex(left, top), complex(left + item.width, top + item.height)
    return [corner / grid.grid for corner in corners]


def _covered(
    layer: Layer, grids: Mapping[str, LayerInstance], ground: Layer, remarks: list[str]
) -> Mask:
    """The ground's tiles whose middles lie in the layer's filled cells, on a grid of any size."""
    own, grid = grids[layer.name], grids[ground.name]
    xs = ((np.arange(grid.width) + 0.5) * grid.grid + grid.left - own.left) // own.grid
    ys = ((np.arange(grid.height) + 0.5) * grid.grid + grid.top - own.top) // own.grid
    filled = np.pad(~layer.where([EMPTY]), (0, 1))  # Beyond each edge lies the empty padding.
    rows, columns = ys.clip(-1, own.height).astype(int), xs.clip(-1, own.width).astype(int)
    return np.asarray(filled[np.ix_(rows, columns)], np.bool_)
