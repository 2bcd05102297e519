"""The `defs` of a project: its tilesets, layers, kinds of entity and their fields.

LDtk's schema requires nearly every member, so most of what follows are the editor's defaults.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from dunlab.formats.editors.ldtk.rules import BEYOND_THE_EDGE, AutoRule
from dunlab.formats.exporting.atlas import Atlas
from dunlab.model.surfaces import Surface
from dunlab.model.tiles import Tile
from dunlab.render.themes import Rgb

Document = dict[str, Any]


def colour_code(colour: Rgb) -> str:
    return f"#{bytes(colour).hex().upper()}"


def same(value: object, names: str) -> Document:
    return dict.fromkeys(names.split(), value)


@dataclass(frozen=True)
class Sheet:
    uid: int
    atlas: Atlas

    def corner(self, tile: int) -> tuple[int, int]:
        row, column = divmod(tile, self.atlas.columns)
        return column * self.atlas.tile_size, row * self.atlas.tile_size

    def rectangle(self, tile: int) -> Document:
        (x, y), size = self.corner(tile), self.atlas.tile_size
        return {"tilesetUid": self.uid, "x": x, "y": y, "w": size, "h": size}

    def definition(self) -> Document:
        atlas = self.atlas
        return {
            "__cWid": atlas.columns,
            "__cHei": atlas.rows,
            "identifier": atlas.name.removesuffix(".png").replace("-", "_").capitalize(),
            "uid": self.uid,
            "relPath": atlas.name,
            "pxWid": atlas.columns * atlas.tile_size,
            "pxHei": atlas.rows * atlas.tile_size,
            "tileGridSize": atlas.tile_size,
            **same(0, "spacing padding"),
            **same([], "tags enumTags customData savedSelections"),
            **same(None, "embedAtlas tagsSourceEnumUid cachedPixelData"),
        }


@dataclass(frozen=True)
class Enum:
    uid: int
    name: str
    values: Sequence[str]

    def definition(self) -> Document:
        values = [
            {"id": each.capitalize(), "tileRect": None, "color": 0x9AA3B8} for each in self.values
        ]
        return {
            "identifier": self.name,
            "uid": self.uid,
            "values": values,
            "tags": [],
            **same(None, "iconTilesetUid externalRelPath externalFileChecksum"),
        }


@dataclass(frozen=True)
class Field:
    uid: int
    name: str
    type: str | Enum  # Int, String, Tile or EntityRef
    doc: str
    is_array: bool = False
    more: Mapping[str, object] = field(default_factory=dict)  # members of its definition

    @property
    def _type_name(self) -> str:
        name = f"LocalEnum.{self.type.name}" if isinstance(self.type, Enum) else self.type
        return f"Array<{name}>" if self.is_array else name

    def definition(self) -> Document:
        inner = f"Enum({self.type.uid})" if isinstance(self.type, Enum) else self.type
        return {
            "identifier": self.name,
            "doc": self.doc,
            "__type": self._type_name,
            "uid": self.uid,
            "type": f"F_{inner}",
            "isArray": self.is_array,
            "canBeNull": not self.is_array,
            "editorDisplayMode": "Hidden",
            "editorDisplayScale": 1,
            "editorDisplayPos": "Above",
            "editorLinkStyle": "CurvedArrow",
            "allowedRefs": "Any",
            "allowedRefTags": [],
            **same(True, "editorCutLongValues allowOutOfLevelRef"),
            **same(False, "editorAlwaysShow editorShowInWorld useForSmartColor exportToToc"),
            **same(False, "searchable symmetricalRef autoChainRef"),
            **same(None, "arrayMinLength arrayMaxLength editorDisplayColor editorTextSuffix"),
            **same(None, "editorTextPrefix min max regex acceptFileTypes defaultOverride"),
            **same(None, "textLanguageMode allowedRefsEntityUid tilesetUid"),
            **self.more,
        }

    def holding(self, value: Any) -> Document:
        """Games read `__value`, and the editor reads `realEditorValues`."""
        items = list(value) if self.is_array else [] if value is None else [value]
        if isinstance(self.type, Enum):
            items = [item.capitalize() for item in items]
        return {
            "__identifier": self.name,
            "__type": self._type_name,
            "__value": items if self.is_array else next(iter(items), None),
            "__tile": value if self.type == "Tile" else None,
            "defUid": self.uid,
            "realEditorValues": [self._for_the_editor(item) for item in items],
        }

    def _for_the_editor(self, item: Any) -> Document:
        if self.type == "Tile":
            item = "{x},{y},{w},{h}".format_map(item)
        elif self.type == "EntityRef":
            item = item["entityIid"]
        return {"id": "V_Int" if self.type == "Int" else "V_String", "params": [item]}


@dataclass(frozen=True)
class EntityType:
    uid: int
    name: str
    colour: str
    tags: Sequence[str]
    fields: Sequence[Field]
    tile: Document | None = None  # An area has none, and is an outline of any size.
    doc: str | None = None
    is_single: bool = False

    def definition(self, size: int) -> Document:
        is_area = self.tile is None
        return {
            "identifier": self.name,
            "uid": self.uid,
            "doc": self.doc,
            "tags": list(self.tags),
            "color": self.colour,
            "renderMode": "Rectangle" if is_area else "Tile",
            "tilesetId": self.tile and self.tile["tilesetUid"],
            "tileRect": self.tile,
            "tileRenderMode": "FitInside",
            "maxCount": int(self.is_single),
            "limitScope": "PerLevel",
            "limitBehavior": "MoveLastOne",
            "nineSliceBorders": [],
            "tileOpacity": 1,
            "fillOpacity": 0.1 * is_area,
            "lineOpacity": int(is_area),
            **same(size, "width height"),
            **same(0, "pivotX pivotY"),
            **same(is_area, "resizableX resizableY hollow showName"),
            **same(False, "exportToToc allowOutOfBounds keepAspectRatio"),
            **same(None, "minWidth maxWidth minHeight maxHeight uiTileRect"),
            "fieldDefs": [each.definition() for each in self.fields],
        }


def layer_definition(uid: int, name: str, type: str, size: int, **more: object) -> Document:
    return {
        "identifier": name,
        "uid": uid,
        "gridSize": size,
        **same(type, "__type type"),
        **same(1, "displayOpacity inactiveOpacity"),
        **same(0, "guideGridWid guideGridHei pxOffsetX pxOffsetY parallaxFactorX parallaxFactorY"),
        **same(0, "tilePivotX tilePivotY"),
        **same(True, "hideFieldsWhenInactive canSelectWhenInactive renderInWorldView"),
        "parallaxScaling": True,
        **same(False, "hideInList useAsyncRender"),
        **same([], "requiredTags excludedTags uiFilterTags intGridValues intGridValuesGroups"),
        "autoRuleGroups": [],
        **same(None, "doc uiColor autoTilesKilledByOtherLayerUid autoSourceLayerDefUid"),
        **same(None, "tilesetDefUid biomeFieldUid"),
        **more,
    }


def grid_value(tile: Tile | Surface, colour: Rgb, icon: Document) -> Document:
    name, code = tile.name.lower(), colour_code(colour)
    return {"value": tile.value, "identifier": name, "color": code, "tile": icon, "groupUid": 0}


def rule_groups(rules: Sequence[AutoRule], uids: Iterator[int]) -> list[Document]:
    return [
        {
            "uid": next(uids),
            "name": name,
            "active": True,
            "requiredBiomeValues": [],
            "biomeRequirementMode": 0,
            **same(False, "isOptional usesWizard"),
            **same(None, "color icon"),
            "rules": [_rule(rule) for rule in members],
        }
        for name, members in groupby(rules, lambda rule: rule.group)
    ]


def _rule(rule: AutoRule) -> Document:
    is_alone = sum(map(bool, rule.pattern)) == 1
    return {
        "uid": rule.uid,
        "size": 1 if is_alone else 3,
        "pattern": [rule.pattern[4]] if is_alone else list(rule.pattern),
        "tileRectsIds": [[tile] for tile in rule.tiles],
        "chance": rule.percent / 100,
        "outOfBoundsValue": BEYOND_THE_EDGE.value,
        "checker": "None",
        "tileMode": "Single",
        "perlinScale": 0.2,
        "perlinOctaves": 2,
        **same(True, "active breakOnMatch"),
        **same(False, "flipX flipY invalidated perlinActive"),
        **same(1, "alpha xModulo yModulo"),
        **same(0, "xOffset yOffset tileXOffset tileYOffset pivotX pivotY perlinSeed"),
        **same(0, "tileRandomXMin tileRandomXMax tileRandomYMin tileRandomYMax"),
    }
