"""A level, or a dungeon's floors, as an LDtk project."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count
from urllib.parse import quote
from uuid import NAMESPACE_URL, UUID, uuid5

import numpy as np

from dunlab.core.arrays import Bytes, Ints
from dunlab.formats.editors.ldtk.definitions import (
    Document,
    Field,
    Sheet,
    colour_code,
    grid_value,
    layer_definition,
    rule_groups,
    same,
)
from dunlab.formats.editors.ldtk.entities import (
    AREA_TAG,
    AREAS_LAYER,
    PIECES_LAYER,
    EntityTypes,
    Floor,
    world_iid,
)
from dunlab.formats.editors.ldtk.names import (
    GROUND,
    LINK_FIELD,
    PIECES_FIELD,
    SURFACE_TILES,
    SURFACES,
    THEME_FIELD,
)
from dunlab.formats.editors.ldtk.rules import outcome, rules_of
from dunlab.formats.exporting.atlas import atlas_of
from dunlab.formats.exporting.file_names import recipe_stem
from dunlab.model.level import Level, piece_planes
from dunlab.model.own_pieces import write_pieces
from dunlab.model.tiles import Tile
from dunlab.render.art import Tileset
from dunlab.render.themes import THEMES
from dunlab.render.tileset import surface_sprite, surface_sprites, tile_sample

_VERSION, _BUILD = "1.5.3", 473702
_FIRST_UIDS = 30_000  # Godot's importer makes a uid the id of a tile source, which has 15 bits.
_GAP = 4  # tiles between floors
_NOTES = {
    LINK_FIELD: "After dunlab's address, it opens this level's settings.",
    THEME_FIELD: "The theme that dunlab draws it in.",
    PIECES_FIELD: "Your own pieces, percent-encoded, for dunlab to read back.",
}


class _Lines(list[str]):
    """An array whose items are JSON already. As dictionaries, they would take far more memory."""


def write_ldtk(levels: Sequence[Level], tileset: Tileset | None = None) -> bytes:
    return (_encoded(_Project(levels, tileset).document()) + "\n").encode()


class _Project:
    def __init__(self, levels: Sequence[Level], tileset: Tileset | None) -> None:
        self._iid = _iid_of(levels)
        # Godot's importer keeps the tilesets of all files together, by uid, so each project counts
        # from a number of its own.
        self._uids = uids = count(1 + self._iid.int % _FIRST_UIDS)
        # Floors may differ in theme.
        atlases = [atlas_of(level, tileset) for level in levels]
        self._sheets = {atlas.name: Sheet(next(uids), atlas) for atlas in atlases}
        self._sheet_on = [self._sheets[atlas.name] for atlas in atlases]
        self._size = atlases[0].tile_size
        # Importers ignore `worldDepth`, so each floor also lies south of the one above it.
        heights = ((level.height + _GAP) * self._size for level in levels[:-1])
        self._floors = [
            Floor(level, self._iid, number, top)
            for number, (level, top) in enumerate(
                zip(levels, accumulate(heights, initial=0), strict=True)
            )
        ]
        self._rules = rules_of(atlases[0].sprites, uids)
        self._types = EntityTypes(levels, self._sheet_on[0], uids)
        self._notes = [Field(next(uids), name, "String", doc) for name, doc in _NOTES.items()]
        self._layers = {layer["identifier"]: layer for layer in self._layer_definitions()}

    def document(self) -> Document:
        top = self._floors[0].level
        levels = [self._level(floor) for floor in self._floors]
        return {
            "__header__": {
                "fileType": "LDtk Project JSON",
                "app": "LDtk",
                "doc": "https://ldtk.io/json",
                "schema": "https://ldtk.io/files/JSON_SCHEMA.json",
                "appAuthor": "Sebastien 'deepnight' Benard",
                "appVersion": _VERSION,
                "url": "https://ldtk.io",
            },
            "iid": str(self._iid),
            "dummyWorldIid": world_iid(self._iid),
            "jsonVersion": _VERSION,
            "appBuildId": _BUILD,
            "nextUid": next(self._uids),
            "identifierStyle": "Capitalize",
            "worldLayout": "Free",
            "levelNamePattern": "Level_%idx",
            "imageExportMode": "None",
            "backupLimit": 10,
            "exportLevelBg": True,
            "bgColor": "#40465B",
            "defaultLevelBgColor": _background(top),
            **same(top.width * self._size, "worldGridWidth defaultLevelWidth"),
            **same(top.height * self._size, "worldGridHeight defaultLevelHeight"),
            **same(self._size, "defaultGridSize defaultEntityWidth defaultEntityHeight"),
            **same(0, "defaultPivotX defaultPivotY"),
            **same(False, "minifyJson externalLevels exportTiled simplifiedExport backupOnSave"),
            **same(None, "pngFilePattern backupRelPath tutorialDesc"),
            **same([], "toc customCommands flags worlds"),
            "defs": {
                "layers": list(self._layers.values()),
                "entities": self._types.definitions(),
                "tilesets": [sheet.definition() for sheet in self._sheets.values()],
                "enums": self._types.enums(),
                "externalEnums": [],
                "levelFields": [note.definition() for note in self._notes],
            },
            "levels": levels,
        }

    def _layer_definitions(self) -> list[Document]:
        """The layers in the order that LDtk wants, which is from the top down."""
        uids, size, sheet = self._uids, self._size, self._sheet_on[0]
        theme = THEMES[self._floors[0].level.theme]

        def layer(name: str, type: str, **more: object) -> Document:
            return layer_definition(next(uids), name, type, size, **more)

        values = [
            grid_value(tile, theme.tiles[tile], sheet.rectangle(tile_sample(tile)))
            for tile in Tile
            if tile is not Tile.VOID
        ]
        ground = {"intGridValues": values, "autoRuleGroups": rule_groups(self._rules, uids)}
        layers = [
            layer(PIECES_LAYER, "Entities", excludedTags=[AREA_TAG]),
            layer(AREAS_LAYER, "Entities", requiredTags=[AREA_TAG]),
        ]
        if any(floor.level.surface.any() for floor in self._floors):
            # A rule sees one IntGrid, and a shore depends on the walls too, so no rules draw these.
            values = [
                grid_value(surface, colour, sheet.rectangle(surface_sprite(surface)))
                for surface, colour in theme.surfaces.items()
            ]
            layers.append(layer(SURFACES, "IntGrid", intGridValues=values))
            layers.append(layer(SURFACE_TILES, "Tiles", tilesetDefUid=sheet.uid))
        return [*layers, layer(GROUND, "IntGrid", tilesetDefUid=sheet.uid, **ground)]

    def _level(self, floor: Floor) -> Document:
        level, uid = floor.level, next(self._uids)
        # LDtk does not keep quotes and backslashes in a field as they are.
        notes = level.link or None, level.theme, quote(write_pieces(level.draft.own)) or None
        return {
            "identifier": _identifier(floor),
            "iid": floor.iid(),
            "uid": uid,
            # In LDtk greater is above, and some level must be at depth 0.
            "worldDepth": -floor.number,
            "worldX": 0,
            "worldY": floor.top,
            "pxWid": level.width * self._size,
            "pxHei": level.height * self._size,
            "useAutoIdentifier": False,
            "__smartColor": "#ADADB5",
            **same(_background(level), "__bgColor bgColor"),
            **same(0.5, "bgPivotX bgPivotY"),
            **same(None, "bgRelPath bgPos __bgPos externalRelPath"),
            "fieldInstances": [a.holding(b) for a, b in zip(self._notes, notes, strict=True)],
            "__neighbours": [
                {"levelIid": other.iid(), "dir": "<" if other.number > floor.number else ">"}
                for other in self._floors
                if abs(other.number - floor.number) == 1
            ],
            "layerInstances": [
                self._layer(floor, uid, name) | self._content(floor, name) for name in self._layers
            ],
        }

    def _layer(self, floor: Floor, level_uid: int, name: str) -> Document:
        return {
            "__identifier": name,
            "__type": self._layers[name]["type"],
            "__cWid": floor.level.width,
            "__cHei": floor.level.height,
            "__gridSize": self._size,
            "__opacity": 1,
            "iid": floor.iid(name),
            "levelId": level_uid,
            "layerDefUid": self._layers[name]["uid"],
            "visible": True,
            "seed": _seed(floor),
            **same(0, "__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY"),
            **same(None, "__tilesetDefUid __tilesetRelPath overrideTilesetUid"),
            **same([], "optionalRules intGridCsv autoLayerTiles gridTiles entityInstances"),
        }

    def _content(self, floor: Floor, layer: str) -> Document:
        """The areas and the IntGrid of surfaces are hidden, since they would cover the map."""
        level, sheet = floor.level, self._sheet_on[floor.number]
        if layer == PIECES_LAYER:
            below = next(iter(self._floors[floor.number + 1 :]), None)
            below = below if below and _is_next_floor(level, below.level) else None
            return {"entityInstances": _Lines(map(_compact, self._types.pieces(floor, below)))}
        if layer == AREAS_LAYER:
            areas = _Lines(map(_compact, self._types.areas(floor)))
            return {"entityInstances": areas, "visible": False}
        if layer == SURFACES:
            return {"intGridCsv": _rows(level.surface), "visible": False}
        art = {
            "__tilesetDefUid": sheet.uid,
            "__tilesetRelPath": sheet.atlas.name,
            "overrideTilesetUid": None if sheet is self._sheet_on[0] else sheet.uid,
        }
        if layer == SURFACE_TILES:
            cells = np.flatnonzero(level.surface).astype(np.int32)
            tiles = _tiles(sheet, level.width, cells, surface_sprites(level).take(cells))
            return art | {"gridTiles": _Lines(tiles)}
        # Tiles are listed in the order of drawing, which is from the last rule to the first.
        drawn = _Lines()
        for rule, cells, won in reversed(list(outcome(self._rules, level.tiles, _seed(floor)))):
            drawn += _tiles(sheet, level.width, cells, won, f"{rule.uid},")
        return art | {"intGridCsv": _rows(level.tiles), "autoLayerTiles": drawn}


def _rows(grid: Bytes) -> _Lines:
    return _Lines(",".join(map(str, row)) for row in grid.tolist())


def _tiles(sheet: Sheet, width: int, cells: Ints, tiles: Ints, rule: str = "") -> Iterator[str]:
    """Cells are counted by rows. A tile that a rule laid has that rule's uid before its cell."""
    size = sheet.atlas.tile_size
    sources = {tile: _compact(sheet.corner(tile)) for tile in set(tiles.tolist())}
    for cell, tile in zip(cells.tolist(), tiles.tolist(), strict=True):
        yield (
            f'{{"px":[{cell % width * size},{cell // width * size}],"src":{sources[tile]},'
            f'"f":0,"t":{tile},"d":[{rule}{cell}],"a":1}}'
        )


def _iid_of(levels: Iterable[Level]) -> UUID:
    """The project's id follows from its links, or from the content of a map that has none."""
    names = (
        level.link or str(zlib.crc32(level.tiles.tobytes() + piece_planes(level).tobytes()))
        for level in levels
    )
    return uuid5(NAMESPACE_URL, " ".join(("dunlab", *names)))


def _seed(floor: Floor) -> int:
    return UUID(floor.iid("seed")).int % 10_000_000


def _identifier(floor: Floor) -> str:
    """A name such as `Floor_2_cave_7_3fa2c1`, as Godot's importer files levels by name alone."""
    storey = floor.level.storey
    stem = recipe_stem(storey.recipe if storey else floor.level.recipe).replace("-", "_")
    return f"{f'Floor_{storey.number}' if storey else 'Level'}_{stem}_{floor.project.hex[:6]}"


def _is_next_floor(level: Level, below: Level) -> bool:
    return bool(level.storey and below.storey and below.storey.number == level.storey.number + 1)


def _background(level: Level) -> str:
    return colour_code(THEMES[level.theme].tiles[Tile.VOID])


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _encoded(value: object) -> str:
    """JSON with a line for each definition, entity, tile and row, so that changes make diffs.

    LDtkToUnity adds its command by looking for the text `"customCommands": [],`, with the space.
    """
    if isinstance(value, dict):
        return "{" + ",".join(f'"{name}": {_encoded(each)}' for name, each in value.items()) + "}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        value = _Lines(map(_encoded, value))
    return "[\n" + ",\n".join(value) + "\n]" if isinstance(value, _Lines) else _compact(value)
