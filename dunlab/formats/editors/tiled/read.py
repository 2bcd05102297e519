"""A Tiled map as a sketch. Only the one file is read, never the tilesets that it names."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from dunlab.core.errors import DunlabError, quoted
from dunlab.core.grid import Bytes, Mask
from dunlab.formats.editors.tiled.cells import Gids, unpack_layers
from dunlab.formats.editors.tiled.document import (
    LINK_PROPERTY,
    PIECES_PROPERTY,
    THEME_PROPERTY,
    TILE_PROPERTY,
    Map,
    MapLayer,
)
from dunlab.formats.editors.tiled.objects import read_entities
from dunlab.formats.editors.tiled.shapes import Frame, covered
from dunlab.formats.importing.reading import Limits, validated
from dunlab.formats.importing.sketch import EMPTY, Layer, Sketch
from dunlab.model.own_pieces import read_pieces
from dunlab.model.tiles import Tile

ALL_LAYERS = "all visible"
_MOST_LAYERS = 200
_TILES = {tile.name.lower(): tile for tile in Tile}


def read_tiled(document: object, limits: Limits) -> Sketch:
    tiled = validated(Map, document, "Tiled map")
    if tiled.orientation not in ("orthogonal", "isometric"):
        raise DunlabError(
            f"The map's orientation is {quoted(tiled.orientation)}. dunlab reads orthogonal and "
            "isometric maps, in which a tile has four neighbours."
        )
    every = list(_flattened(tiled.layers))
    layers = [layer for layer in every if layer.data is not None or layer.chunks]
    if not 0 < len(layers) <= _MOST_LAYERS:
        raise DunlabError(
            f"The map has {len(layers):,} tile layers. dunlab reads from 1 to {_MOST_LAYERS}."
        )
    grids, corner = unpack_layers(layers, tiled.infinite, limits)
    # Most tile layers agree on where the grid lies. The others are moved onto it.
    shifts = [Frame(tiled, 0j).shift(layer) for layer in layers]
    [(usual, _)] = Counter(shifts).most_common(1)
    grids = [_moved(gids, shift - usual) for gids, shift in zip(grids, shifts, strict=True)]
    frame = Frame(tiled, complex(*corner) + usual)
    described = {
        tileset.firstgid + tile.id: tile for tileset in tiled.tilesets for tile in tileset.tiles
    }
    choices = _choices(layers, grids)
    types = {str(gid): _TILES.get(tile.kind) for gid, tile in described.items()}
    sketch = Sketch(
        _evident_tiles(layers, choices[-len(layers) :], types),
        choices,
        link=tiled.get(LINK_PROPERTY),
        theme=tiled.get(THEME_PROPERTY),
        own=read_pieces(tiled.get(PIECES_PROPERTY)),
    )
    sketch.entities, taken = read_entities(every, described, frame, sketch.remarks, sketch.own)
    solids: dict[str, Callable[[list[str]], Mask]] = {
        choice.name: partial(_filled, choice) for choice in choices[-len(layers) :]
    }
    for number, layer in enumerate(every, 1):
        if shapes := [item for item in layer.objects if id(item) not in taken]:
            name = _unused(layer, number, solids)
            solids[name] = partial(covered, shapes, layer, frame, grids[0].shape, limits)
    sketch.solids = solids
    return sketch


def _flattened(layers: Sequence[MapLayer], group: MapLayer | None = None) -> Iterator[MapLayer]:
    """From the bottom up. A group hides and moves its layers."""
    for layer in layers:
        if group:
            layer.visible &= group.visible
            layer.offsetx += group.offsetx
            layer.offsety += group.offsety
        yield layer
        yield from _flattened(layer.layers, layer)


def _moved(gids: Gids, shift: complex) -> Gids:
    """By whole tiles. What leaves the map is cut off."""
    (height, width), x, y = gids.shape, round(shift.real), round(shift.imag)
    if not (x or y):
        return gids
    moved = np.zeros_like(gids)
    if abs(x) < width and abs(y) < height:
        kept = gids[max(-y, 0) : height - max(y, 0), max(-x, 0) : width - max(x, 0)]
        moved[max(y, 0) :, max(x, 0) :][: kept.shape[0], : kept.shape[1]] = kept
    return moved


def _filled(layer: Layer, remarks: list[str]) -> Mask:
    return ~layer.where([EMPTY])


def _unused(layer: MapLayer, number: int, taken: Mapping[str, object]) -> str:
    name = layer.name.strip() or "layer"
    while name in taken:
        name += f" {number}"
    return name


def _evident_tiles(
    layers: Sequence[MapLayer], grids: Sequence[Layer], types: Mapping[str, Tile | None]
) -> Bytes | None:
    """A tile is what its type says, or else what its layer's `dunlab_tile` says. The top wins.

    In a map with such layers, any other tile is decoration. In any other map it is a question.
    """
    defaults = [_TILES.get(layer.get(TILE_PROPERTY)) for layer in layers]
    is_ours = any(default is not None for default in defaults)
    tiles = np.zeros(grids[0].cells.shape, np.uint8)
    for layer, grid, default in zip(layers, grids, defaults, strict=True):
        if default is None and not layer.visible:
            continue
        meanings = {
            symbol: default if (tile := types.get(symbol)) is None else tile
            for symbol in grid.symbols
            if symbol != EMPTY
        }
        if default is Tile.VOID:  # The layer of walls holds the void again.
            types = {**types, **meanings}
        if not is_ours and None in meanings.values():
            return None
        for tile in Tile:
            tiles[grid.where({symbol for symbol in meanings if meanings[symbol] is tile})] = tile
    return tiles if is_ours or (tiles == Tile.FLOOR).any() else None


def _choices(layers: Sequence[MapLayer], grids: Sequence[Gids]) -> list[Layer]:
    """The layers under names of their own, after the picture that the visible ones make."""
    named: dict[str, Gids] = {}
    if sum(layer.visible for layer in layers) > 1:
        top = named[ALL_LAYERS] = np.zeros_like(grids[0])
        for layer, gids in zip(layers, grids, strict=True):
            np.copyto(top, gids, where=(gids != 0) & layer.visible)
    for number, (layer, gids) in enumerate(zip(layers, grids, strict=True), 1):
        named[_unused(layer, number, named)] = gids
    return [Layer.of(name, gids, lambda gid: str(gid or EMPTY)) for name, gids in named.items()]
