"""A level as a Tiled map: a layer for each type of tile, and for surfaces, entities and areas."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from dunlab.core.arrays import Ints
from dunlab.formats.editors.tiled.document import (
    LINK_PROPERTY,
    PIECES_PROPERTY,
    SURFACE,
    THEME_PROPERTY,
    TILE_PROPERTY,
)
from dunlab.formats.exporting.areas import outlines
from dunlab.formats.exporting.atlas import Atlas, atlas_of
from dunlab.model.level import Level
from dunlab.model.pieces import PIECES
from dunlab.model.surfaces import IS_DEEP
from dunlab.model.tiles import Entity, Facing, Tile
from dunlab.render.art import Tileset
from dunlab.render.tileset import (
    Sprite,
    entity_sprite,
    ground_sprites,
    surface_sprites,
    tile_sample,
)

_FIRST_GID = 1
_LAYERS = {Tile.VOID: "void", Tile.FLOOR: "floor", Tile.WALL: "walls", Tile.OBSTACLE: "obstacles"}
# The terrain brush sees one layer, and would take a gap behind a wall for floor.
_ROCK = (Tile.WALL, Tile.VOID)
# The lists of a `.tmj` whose items are children in a `.tmx`, with the tag of each item.
_CHILDREN = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "layers": "layer"}
_CHILDREN |= {"wangsets": "wangset", "colors": "wangcolor", "wangtiles": "wangtile"}
_ONLY_IN_TMJ = ("properties", "imagewidth", "imageheight")  # as plain members
_TYPES = {str: "string", int: "int", bool: "bool"}

Document = dict[str, Any]


def write_tmj(level: Level, tileset: Tileset | None = None) -> bytes:
    document = _map(level, atlas_of(level, tileset))
    document["type"] = "map"
    for layer in document["layers"]:
        layer |= {"x": 0, "y": 0, "opacity": 1, "visible": bool(layer.get("visible", True))}
        if "data" in layer:
            layer["data"] = layer["data"].ravel().tolist()
        for item in layer.get("objects", ()):
            item |= {"rotation": 0, "visible": True}
            if "polygon" in item:
                item["polygon"] = [{"x": x, "y": y} for x, y in item["polygon"]]
    return (json.dumps(document, separators=(",", ":")) + "\n").encode()


def write_tmx(level: Level, tileset: Tileset | None = None) -> bytes:
    root = _element("map", _map(level, atlas_of(level, tileset)) | {"infinite": 0})
    indent(root, " ")
    return b"%b\n" % tostring(root, "UTF-8", xml_declaration=True)


def _element(tag: str, members: Document) -> Element:
    """Plain members become attributes, and the others become children."""
    element = Element("objectgroup" if "objects" in members else tag)
    for item in members.get("properties", ()):
        listed = element[0] if len(element) else SubElement(element, "properties")
        text = str(item["value"]).lower() if item["type"] == "bool" else str(item["value"])
        SubElement(listed, "property", item | {"value": text})
    for name, value in members.items():
        if name in _CHILDREN:
            parent = SubElement(element, name) if name == "wangsets" else element
            parent.extend([_element(_CHILDREN[name], item) for item in value])
        elif name == "data":
            rows = ",\n".join(",".join(map(str, row)) for row in value.tolist())
            SubElement(element, name, encoding="csv").text = f"\n{rows}\n"
        elif name == "polygon":
            SubElement(element, name, points=" ".join(f"{x},{y}" for x, y in value))
        elif name == "image":
            sides = {side: str(members[f"image{side}"]) for side in ("width", "height")}
            SubElement(element, name, {"source": value, **sides})
        elif name not in _ONLY_IN_TMJ and (tag, name) != ("layer", "type"):
            element.set(name, ",".join(map(str, value)) if name == "wangid" else str(value))
    return element


def _map(level: Level, atlas: Atlas) -> Document:
    """What both syntaxes share, arranged as in a `.tmj`."""
    size = {"width": level.width, "height": level.height}
    gids = ground_sprites(level) + _FIRST_GID

    def tile_layer(name: str, holds: str, data: Ints) -> Document:
        # This property lets the map load after its tileset is moved to a file or replaced.
        properties = _properties({TILE_PROPERTY: holds})
        return {"type": "tilelayer", "name": name, **size, "properties": properties, "data": data}

    layers = []
    for tile, name in _LAYERS.items():
        is_held = np.isin(level.tiles, _ROCK if tile is Tile.WALL else tile)
        layers.append(tile_layer(name, tile.name.lower(), gids * is_held))
        if tile is Tile.FLOOR and level.surface.any():
            layers.append(tile_layer("surfaces", SURFACE, surface_sprites(level) + _FIRST_GID))
    objects = [_object(number, entity, atlas) for number, entity in enumerate(level.entities, 1)]
    areas = _area_objects(level, len(objects) + 1, atlas.tile_size)
    group = {"type": "objectgroup", "draworder": "topdown"}
    layers.append(group | {"name": "entities", "objects": objects})
    # Hidden, since the outlines and their labels would cover the map.
    layers.append(group | {"name": "areas", "visible": 0, "objects": areas})
    notes = {LINK_PROPERTY: level.link or None, THEME_PROPERTY: level.theme}
    if own := level.draft.own:
        notes[PIECES_PROPERTY] = json.dumps([each.row for each in own], ensure_ascii=False)
    return {
        "version": "1.8",
        "tiledversion": "1.8.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        **size,
        "tilewidth": atlas.tile_size,
        "tileheight": atlas.tile_size,
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": len(objects) + len(areas) + 1,
        "properties": _properties(notes),
        "tilesets": [_tileset(atlas, level.theme)],
        "layers": [{"id": number, **layer} for number, layer in enumerate(layers, 1)],
    }


def _tileset(atlas: Atlas, theme: str) -> Document:
    tiles = [{"id": place, **_described(sprite)} for place, sprite in enumerate(atlas.sprites)]
    for each in atlas.terrain:
        if each.chance != 1:
            tiles[each.number]["probability"] = each.chance
    return {
        "firstgid": _FIRST_GID,
        "name": f"dunlab-{theme}",
        "tilewidth": atlas.tile_size,
        "tileheight": atlas.tile_size,
        "tilecount": atlas.columns * atlas.rows,
        "columns": atlas.columns,
        "margin": 0,
        "spacing": 0,
        "image": atlas.name,
        "imagewidth": atlas.columns * atlas.tile_size,
        "imageheight": atlas.rows * atlas.tile_size,
        "tiles": tiles,
        "wangsets": [_wangset(atlas)],
    }


def _wangset(atlas: Atlas) -> Document:
    """The terrain set. It needs only one colour, since the layer of walls is empty over floor.

    Tiled drops the lone pillar from the set, as that tile joins nothing.
    """
    rock = [each for each in atlas.terrain if each.tile in _ROCK]
    sample = tile_sample(Tile.WALL)
    return {
        "name": "Walls",
        "type": "mixed",
        "tile": sample,
        "colors": [{"name": "Wall", "color": "#5966bf", "tile": sample, "probability": 1}],
        "wangtiles": [{"tileid": each.number, "wangid": [*map(int, each.rock)]} for each in rock],
    }


def _object(number: int, entity: Entity, atlas: Atlas) -> Document:
    size = atlas.tile_size
    return {
        "id": number,
        "name": "",  # Tiled would hang a label over each named object.
        "gid": entity_sprite(entity) + _FIRST_GID,
        "x": entity.x * size,
        "y": (entity.y + 1) * size,  # A tile object is anchored at its bottom left.
        "width": size,
        "height": size,
        **_described(entity),
    }


def _area_objects(level: Level, first_number: int, size: int) -> list[Document]:
    objects = []
    for area, corners in zip(level.areas, outlines(level), strict=True):
        (left, top), *_ = corners
        item = {
            "id": first_number + area.id,
            "name": area.name,
            "type": area.kind,
            "x": left * size,
            "y": top * size,
            "width": 0,
            "height": 0,
            "polygon": [((x - left) * size, (y - top) * size) for x, y in corners],
        }
        values = {  # Tiled has no lists.
            "area": area.id,
            "depth": area.depth,
            "locks": ",".join(map(str, area.locks)) or None,
            "neighbours": ",".join(map(str, area.neighbours)),
            "role": area.role,
            "tags": ",".join(map(_as_cell, area.tags)) or None,
        }
        objects.append(item | {"properties": _properties(values)})
    return objects


def _as_cell(text: str) -> str:
    """Text with a comma or a quotation mark is quoted, as in CSV."""
    return '"' + text.replace('"', '""') + '"' if {",", '"'} & set(text) else text


def _described(item: Entity | Sprite) -> Document:
    """The type and the custom properties of an object, or of a tile in the tileset."""
    if isinstance(item, Sprite) and item.tile is not None:
        blocks = item.tile is not Tile.FLOOR
        return {"type": item.tile.name.lower(), "properties": _properties({"blocks": blocks})}
    if isinstance(item, Sprite) and item.surface:
        blocks = bool(IS_DEEP[item.surface])
        return {"type": item.surface.name.lower(), "properties": _properties({"blocks": blocks})}
    assert item.kind
    return _described_kind(
        str(item.kind), PIECES[item.kind].blocks, item.facing, item.look, item.lock
    )


@lru_cache(maxsize=1024)  # A large map has 100,000 entities, of a few dozen sorts.
def _described_kind(
    kind: str, blocks: bool, facing: Facing, look: int, lock: int | None
) -> Document:
    values = {"blocks": blocks, "facing": str(facing), "lock": lock}
    return {"type": kind, "properties": _properties(values | {"look": look or None})}


def _properties(values: Mapping[str, Any]) -> list[Document]:
    return [
        {"name": name, "type": _TYPES[type(value)], "value": value}
        for name, value in values.items()
        if value is not None
    ]
