"""The parts of a Tiled map that dunlab reads, in one shape for both of Tiled's syntaxes."""

import bisect
import re
from typing import Annotated, Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from pydantic import BaseModel, BeforeValidator, Field

from dunlab.core.errors import DunlabError, quoted
from dunlab.formats.importing.reading import Items, Limits

_Gid = Annotated[int, Field(ge=0, lt=2**32)]
_Count = Annotated[int, Field(ge=0, lt=2**31)]
_Offset = Annotated[int, Field(gt=-(2**31), lt=2**31)]
_Pixels = Annotated[float, Field(gt=-1e12, lt=1e12)]

LINK_PROPERTY, THEME_PROPERTY, TILE_PROPERTY = "dunlab_link", "dunlab_theme", "dunlab_tile"
PIECES_PROPERTY = "dunlab_pieces"
SURFACE = "surface"  # in place of a type of tile, as the `TILE_PROPERTY` of the layer of surfaces

_DEEPEST_GROUP = 50
_OLD_DOCTYPE = re.compile(r'<!DOCTYPE map SYSTEM "[^"<>]*">')  # Early versions of Tiled wrote it.
_LAYER_TAGS = ("layer", "objectgroup", "group")


def _by_name(properties: object) -> object:
    """Properties come as a list or, in JSON before Tiled 1.2, already by name."""
    if isinstance(properties, list):
        items = (item for item in properties if isinstance(item, dict))
        return {str(item.get("name")): item.get("value", "") for item in items}
    return properties


def _listed(tiles: object) -> object:
    """In JSON before Tiled 1.2, a tileset held its tiles by number."""
    if isinstance(tiles, dict):
        return [tile | {"id": number} for number, tile in tiles.items() if isinstance(tile, dict)]
    return tiles


def _without_areas(objects: object) -> object:
    """Our own outlines of areas are never read back, and they are most of a large map."""
    if isinstance(objects, list):
        return [item for item in objects if not (isinstance(item, dict) and _is_area(item))]
    return objects


def _is_area(item: dict[str, Any]) -> bool:
    return "gid" not in item and item.get("type", item.get("class")) in ("room", "corridor")


class Described(BaseModel):
    type: str = ""
    class_: str = Field("", alias="class")  # Only Tiled 1.9 wrote this in place of `type`.
    properties: Annotated[dict[str, Any], BeforeValidator(_by_name)] = Field(default_factory=dict)

    @property
    def kind(self) -> str:
        return (self.type or self.class_).strip().lower()

    def get(self, name: str) -> str:
        """A custom property as text. Empty if there is none."""
        value = self.properties.get(name)
        return str(value).strip() if isinstance(value, str | int | float) else ""


class TilesetTile(Described):
    id: _Count


class Tileset(BaseModel):
    firstgid: _Count
    objectalignment: str = "unspecified"
    tiles: Annotated[Items[TilesetTile], BeforeValidator(_listed)] = []


class Point(BaseModel):
    x: _Pixels
    y: _Pixels


class MapObject(Described):
    name: str = ""
    template: str = ""  # the file that holds whatever this object does not say itself
    gid: _Gid = 0
    x: _Pixels = 0
    y: _Pixels = 0
    width: _Pixels = 0
    height: _Pixels = 0
    rotation: _Pixels = 0
    ellipse: bool = False
    polygon: Items[Point] = []
    polyline: Items[Point] = []


class Chunk(BaseModel):
    x: _Offset = 0
    y: _Offset = 0
    width: _Count = 0
    height: _Count = 0
    data: Any = None  # Checked when it is unpacked, as a whole array.


class MapLayer(Described, Chunk):
    """Tiles, objects or a group of layers."""

    name: str = ""
    visible: bool = True
    offsetx: _Pixels = 0
    offsety: _Pixels = 0
    encoding: str = "csv"
    compression: str = ""
    chunks: Items[Chunk] = []
    objects: Annotated[Items[MapObject], BeforeValidator(_without_areas)] = []
    layers: "Items[MapLayer]" = []


class Map(Described):
    orientation: str = "orthogonal"
    infinite: bool = False
    tilewidth: Annotated[_Count, Field(gt=0)]
    tileheight: Annotated[_Count, Field(gt=0)]
    tilesets: Items[Tileset] = []
    layers: Items[MapLayer]

    def alignment_of(self, gid: int) -> str:
        """Where a tile object is anchored in an orthogonal map. Tiled lists tilesets in order."""
        place = bisect.bisect(self.tilesets, gid, key=lambda tileset: tileset.firstgid)
        alignment = self.tilesets[place - 1].objectalignment if place else "unspecified"
        return "bottomleft" if alignment == "unspecified" else alignment


def parsed_tmx(text: str, limits: Limits) -> dict[str, Any]:
    """A `.tmx` file, arranged as its `.tmj` would be."""
    limits.check_elements(text.count("<") - text.count("</"), text.count("="))
    try:
        root = ElementTree.fromstring(_OLD_DOCTYPE.sub("", text.strip(), 1), forbid_dtd=True)
    except DefusedXmlException:
        raise DunlabError(
            "The file has a DOCTYPE, which could declare XML entities. Remove it: "
            "dunlab does not read them, and a Tiled map needs none."
        ) from None
    except ParseError as error:
        raise DunlabError(f"The file is not valid XML: {error}.") from None
    if root.tag != "map":
        raise DunlabError(f"This XML file holds a {quoted(root.tag)}, not a Tiled map.")
    outlined = (item for item in root.iter("object") if not _is_area(item.attrib))
    corners = sum(shape.get("points", "").count(" ") for item in outlined for shape in item)
    limits.check_elements(corners, 0)
    tilesets = [
        {**tileset.attrib, "tiles": [_described(tile) for tile in tileset.iterfind("tile")]}
        for tileset in root.iterfind("tileset")
    ]
    return {**_described(root), "tilesets": tilesets, "layers": _layers(root, 0)}


def _described(element: Element) -> dict[str, Any]:
    properties = [
        {"value": item.text or "", **item.attrib}
        for item in element.iterfind("properties/property")
    ]
    return {**element.attrib, "properties": properties}


def _object(element: Element) -> dict[str, Any]:
    shapes: dict[str, Any] = {"ellipse": element.find("ellipse") is not None}
    for tag in () if _is_area(element.attrib) else ("polygon", "polyline"):
        if (shape := element.find(tag)) is not None:
            pairs = (pair.partition(",") for pair in shape.get("points", "").split())
            shapes[tag] = [{"x": x, "y": y} for x, _, y in pairs]
    return _described(element) | shapes


def _layers(parent: Element, depth: int) -> list[dict[str, Any]]:
    if depth > _DEEPEST_GROUP:
        raise DunlabError(f"The map's groups are nested more than {_DEEPEST_GROUP} deep.")
    return [
        {
            **_described(element),
            **_tile_data(element.find("data")),
            "objects": [_object(item) for item in element.iterfind("object")],
            "layers": _layers(element, depth + 1),
        }
        for element in parent
        if element.tag in _LAYER_TAGS
    ]


def _tile_data(data: Element | None) -> dict[str, Any]:
    if data is None:
        return {}

    def content(element: Element) -> str:
        if "encoding" in data.attrib:
            return element.text or ""
        return ",".join(tile.get("gid", "0") for tile in element.iterfind("tile"))

    chunks = [{**chunk.attrib, "data": content(chunk)} for chunk in data.iterfind("chunk")]
    return {**data.attrib, "data": content(data), "chunks": chunks}
