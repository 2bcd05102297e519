"""The parts of an LDtk project that are read."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, Field

from dunlab.formats.importing.reading import Items

_Pixels = Annotated[float, Field(ge=-1e9, le=1e9)]
_Number = Annotated[int, Field(ge=0, le=10**9)]
_Point = tuple[_Pixels, _Pixels]
# Auto-layer tiles follow from an IntGrid, and are most of a file's elements.
_AUTO_TILES = re.compile(r'"autoLayerTiles"\s*+:\s*+\[(?:\s*+\{[^{}]*+\}\s*+,?+)*+\s*+\]')


def without_auto_tiles(text: str) -> str:
    """The text without those tiles. Lines keep their numbers, for a message about bad JSON."""
    return _AUTO_TILES.sub(lambda found: '"autoLayerTiles":0' + "\n" * found[0].count("\n"), text)


class _Field(BaseModel):
    name: str = Field(alias="__identifier")
    value: Any = Field(None, alias="__value")


class _HasFields(BaseModel):
    fields: Items[_Field] = Field([], alias="fieldInstances")

    def get(self, name: str) -> str:
        value = next((each.value for each in self.fields if each.name.lower() == name), None)
        return "" if value is None else str(value)


class EntityInstance(_HasFields):
    name: str = Field(alias="__identifier")
    pivot: _Point = Field((0, 0), alias="__pivot")
    px: _Point
    width: _Pixels = 0
    height: _Pixels = 0


class _Tile(BaseModel):
    px: _Point
    t: _Number


class LayerInstance(BaseModel):
    name: str = Field(alias="__identifier")
    kind: str = Field(alias="__type")
    width: int = Field(alias="__cWid")
    height: int = Field(alias="__cHei")
    grid: Annotated[int, Field(ge=1, le=10**9)] = Field(alias="__gridSize")
    left: _Pixels = Field(0, alias="__pxTotalOffsetX")
    top: _Pixels = Field(0, alias="__pxTotalOffsetY")
    definition: int | None = Field(None, alias="layerDefUid")
    values: Items[_Number] = Field([], alias="intGridCsv")
    tiles: Items[_Tile] = Field([], alias="gridTiles")
    entities: Items[EntityInstance] = Field([], alias="entityInstances")


class LevelInstance(_HasFields):
    layers: Items[LayerInstance] | None = Field(None, alias="layerInstances")
    path: str | None = Field(None, alias="externalRelPath")


class _Value(BaseModel):
    value: int
    identifier: str | None = None


class _LayerDefinition(BaseModel):
    uid: int
    values: Items[_Value] = Field([], alias="intGridValues")


class _Definitions(BaseModel):
    layers: Items[_LayerDefinition] = []


class _World(BaseModel):
    identifier: str = ""
    levels: Items[dict[str, Any]] = []  # Only the chosen one is checked.


class Project(_World):
    defs: _Definitions = _Definitions()
    worlds: Items[_World] = []
