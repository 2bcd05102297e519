"""A Tiled map as a raw map. Only the one file is read, never the tilesets that it names."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath

import numpy as np

from dunlab.core.arrays import Bytes, Mask
from dunlab.core.errors import DunlabError, quoted
from dunlab.formats.editors.objects import Marker, end_named, entities_of, find_ends, plain
from dunlab.formats.editors.tiled.cells import GID_MASK, Gids, unpack_layers
from dunlab.formats.editors.tiled.document import (
    LINK_PROPERTY,
    PIECES_PROPERTY,
    SURFACE,
    THEME_PROPERTY,
    TILE_PROPERTY,
    Described,
    Map,
    MapLayer,
    MapObject,
)
from dunlab.formats.editors.tiled.shapes import Projection, covered
from dunlab.formats.exporting.file_names import unused
from dunlab.formats.importing.raw_map import EMPTY, TILES_BY_NAME, Layer, RawMap
from dunlab.formats.importing.reading import Limits, validated
from dunlab.model.own_pieces import all_kinds, read_pieces
from dunlab.model.pieces import AnyKind
from dunlab.model.surfaces import Surface
from dunlab.model.tiles import Tile
from dunlab.render.tileset import SPRITES

ALL_LAYERS = "all visible"


def read_tiled(document: object, limits: Limits) -> RawMap:
    tiled = validated(Map, document, "Tiled map")
    if tiled.orientation not in ("orthogonal", "isometric"):
        raise DunlabError(
            f"The map's orientation is {quoted(tiled.orientation)}. dunlab reads orthogonal and "
            "isometric maps, in which a tile has four neighbours."
        )
    every = list(_flattened(tiled.layers))
    layers = [layer for layer in every if layer.data is not None or layer.chunks]
    limits.check_layers(len(layers), "tile layers")
    grids, corner = unpack_layers(layers, tiled.infinite, limits)
    # Most tile layers agree on where the grid lies. The others are moved onto it.
    shifts = [Projection(tiled, 0j).shift(layer) for layer in layers]
    [(usual, _)] = Counter(shifts).most_common(1)
    grids = [_moved(gids, shift - usual) for gids, shift in zip(grids, shifts, strict=True)]
    frame = Projection(tiled, complex(*corner) + usual)
    described = {
        tileset.firstgid + tile.id: tile for tileset in tiled.tilesets for tile in tileset.tiles
    }
    choices = _choices(layers, grids)
    singles = choices[-len(layers) :]  # These leave out the layer of all that is visible.
    types = {str(gid): TILES_BY_NAME.get(tile.kind) for gid, tile in described.items()}
    raw_map = RawMap(
        _evident_tiles(layers, singles, types),
        choices,
        link=tiled.get(LINK_PROPERTY),
        theme=tiled.get(THEME_PROPERTY),
        surface=_surface(layers, singles, described),
        own=read_pieces(tiled.get(PIECES_PROPERTY)),
    )
    kinds = {kind.lower(): kind for kind in all_kinds(raw_map.own)}
    objects = [(item, layer) for layer in every for item in layer.objects]
    markers = {id(item): _marker(item, layer, frame, described, kinds) for item, layer in objects}
    find_ends(list(markers.values()), raw_map.remarks)
    raw_map.entities = entities_of(list(markers.values()), raw_map.remarks)
    if templates := [item for item, _ in objects if item.template and not item.kind]:
        raw_map.remarks.append(
            f"The template {quoted(templates[0].template)} is in another file, so dunlab does not "
            "know the type and size of its objects. In Tiled, export with Detach Templates on."
        )
    solids: dict[str, Callable[[Layer, list[str]], Mask]] = {
        choice.name: partial(_filled, choice) for choice in singles
    }
    for layer in every:
        if shapes := [item for item in layer.objects if not markers[id(item)].kind]:
            solids[_unused(layer, solids)] = partial(covered, shapes, layer, frame, limits)
    raw_map.solids = solids
    return raw_map


def _marker(
    item: MapObject,
    layer: MapLayer,
    frame: Projection,
    tiles: Mapping[int, Described],
    kinds: Mapping[str, AnyKind],
) -> Marker:
    """An object takes from its tile the type and the properties that it lacks."""
    tile = tiles.get(item.gid & GID_MASK, item)
    # An enemy that is named "spawn" is no start, and nor is a spawn that is named "goblin".
    is_vague = plain(item.name).startswith("spawn") or not end_named(item.name)
    by_type = item.kind and is_vague and not (item.name and plain(item.kind).startswith("spawn"))
    return Marker(
        kinds.get(item.kind or tile.kind),
        item.kind if by_type else item.name or PurePosixPath(item.template).stem,
        lambda name: item.get(name) or tile.get(name),
        partial(frame.outline, item, layer, 0j),
    )


def _flattened(layers: Sequence[MapLayer], group: MapLayer | None = None) -> Iterator[MapLayer]:
    """Every layer, from the bottom up. A group hides and moves the layers in it."""
    for layer in layers:
        if group:
            layer.visible &= group.visible
            layer.offsetx += group.offsetx
            layer.offsety += group.offsety
        yield layer
        yield from _flattened(layer.layers, layer)


def _moved(gids: Gids, shift: complex) -> Gids:
    """The layer, moved by whole tiles. What leaves the map is cut off."""
    height, width = gids.shape
    x, y = round(np.clip(shift.real, -width, width)), round(np.clip(shift.imag, -height, height))
    padded = np.pad(gids, ((max(y, 0), max(-y, 0)), (max(x, 0), max(-x, 0))))
    return padded[max(-y, 0) :, max(-x, 0) :][:height, :width].copy() if x or y else gids


def _filled(layer: Layer, ground: Layer, remarks: list[str]) -> Mask:
    return ~layer.where([EMPTY])


def _unused(layer: MapLayer, taken: Container[str]) -> str:
    return unused(layer.name.strip() or "layer", taken)


def _evident_tiles(
    layers: Sequence[MapLayer], grids: Sequence[Layer], types: Mapping[str, Tile | None]
) -> Bytes | None:
    """A tile is what its type says, or else what its layer's `dunlab_tile` says. The top wins.

    In a map with such layers, any other tile is decoration. In any other map it is a question.
    """
    defaults = [TILES_BY_NAME.get(layer.get(TILE_PROPERTY)) for layer in layers]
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
        if default is Tile.VOID:  # A tile of the void layer is void on later layers too.
            types = {**types, **meanings}
        if not is_ours and None in meanings.values():
            return None
        for tile in Tile:
            tiles[grid.where({symbol for symbol in meanings if meanings[symbol] is tile})] = tile
    return tiles if is_ours or (tiles == Tile.FLOOR).any() else None


def _surface(
    layers: Sequence[MapLayer], grids: Sequence[Layer], tiles: Mapping[int, Described]
) -> Bytes:
    """A tile is the surface that its type names, on whichever visible layer. The top wins.

    On our layer of surfaces, a tile of a tileset in another file is known by its number.
    """
    names = {surface.name.lower(): surface for surface in Surface}
    typed = {str(gid): names.get(tile.kind, Surface.NONE) for gid, tile in tiles.items()}
    numbered = {str(gid): sprite.surface for gid, sprite in enumerate(SPRITES, 1)} | typed
    surface = np.zeros(grids[0].cells.shape, np.uint8)
    for layer, grid in zip(layers, grids, strict=True):
        if (is_ours := layer.get(TILE_PROPERTY) == SURFACE) or layer.visible:
            found = grid.surfaces(numbered if is_ours else typed)
            np.copyto(surface, found, where=found > 0)
    return surface


def _choices(layers: Sequence[MapLayer], grids: Sequence[Gids]) -> list[Layer]:
    """The layers under names of their own, after the picture that the visible ones make."""
    named: dict[str, Gids] = {}
    if sum(layer.visible for layer in layers) > 1:
        top = named[ALL_LAYERS] = np.zeros_like(grids[0])
        for layer, gids in zip(layers, grids, strict=True):
            np.copyto(top, gids, where=(gids != 0) & layer.visible)
    for layer, gids in zip(layers, grids, strict=True):
        named[_unused(layer, named)] = gids
    return [Layer.of(name, gids, lambda gid: str(gid or EMPTY)) for name, gids in named.items()]
