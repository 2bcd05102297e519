"""A Tiled map as a sketch. Only the one file is read, never the tilesets that it names."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from dunlab.core.errors import DunlabError, quoted
from dunlab.core.grid import Bytes
from dunlab.formats.reading import Limits, validated
from dunlab.formats.sketch import EMPTY, Layer, Sketch
from dunlab.formats.tiled.cells import Gids, unpack_layers
from dunlab.formats.tiled.document import (
    LINK_PROPERTY,
    PIECES_PROPERTY,
    THEME_PROPERTY,
    TILE_PROPERTY,
    Map,
    MapLayer,
)
from dunlab.formats.tiled.objects import read_entities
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
    if tiled.orientation == "orthogonal":  # An isometric map places its objects in another way.
        objects = (item for layer in every for item in layer.objects)
        sketch.entities = read_entities(
            objects, described, tiled, corner, sketch.remarks, sketch.own
        )
    return sketch


def _flattened(layers: Sequence[MapLayer], is_visible: bool = True) -> Iterator[MapLayer]:
    """From the bottom up. A hidden group hides its layers."""
    for layer in layers:
        layer.visible &= is_visible
        yield layer
        yield from _flattened(layer.layers, layer.visible)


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
        name = layer.name.strip() or "layer"
        while name in named:
            name += f" {number}"
        named[name] = gids
    return [Layer.of(name, gids, lambda gid: str(gid or EMPTY)) for name, gids in named.items()]
