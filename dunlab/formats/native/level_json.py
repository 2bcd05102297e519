"""dunlab's own JSON, which holds a whole level. `level.schema.json` describes it."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from dunlab.core.errors import DunlabError, quoted
from dunlab.formats.exporting.areas import area_document
from dunlab.formats.importing.raw_map import RawMap
from dunlab.formats.importing.reading import Items, Limits, check_version, validated
from dunlab.model.level import Level
from dunlab.model.own_pieces import Own, all_kinds, checked_pieces
from dunlab.model.surfaces import Surface
from dunlab.model.tiles import Entity, Facing

FORMAT_NAME = "dunlab-level"
VERSION = 1

_Code = Annotated[int, Field(ge=0, le=3)]


class _Entity(BaseModel):
    kind: str
    x: int
    y: int
    facing: Facing = Facing.SOUTH
    look: int = 0
    lock: int | None = None


class _Stored(BaseModel):
    """What is read back. The rest of the file follows from these."""

    tiles: Items[Items[_Code]]
    surface: Items[Items[Annotated[int, Field(ge=0, lt=len(Surface))]]] | None = None
    entities: Items[_Entity] = []
    looks: Items[Items[_Code]] | None = None
    heights: Items[Items[Annotated[float, Field(ge=0, le=10)]]] | None = None
    link: str | None = None
    theme: str = "dungeon"


def stats_document(level: Level) -> dict[str, float | None]:
    """The stats, with null for infinity, which JSON lacks."""
    return {name: value if math.isfinite(value) else None for name, value in level.stats.items()}


def write_json(level: Level) -> bytes:
    recipe = level.recipe
    document = {
        "format": FORMAT_NAME,
        "version": VERSION,
        "link": level.link or None,
        "recipe": recipe and {"generator": recipe.generator, "seed": recipe.seed, **recipe.values},
        "width": level.width,
        "height": level.height,
        "theme": level.theme,
        "tiles": level.tiles.tolist(),
        "surface": level.surface.tolist() if level.surface.any() else None,
        "looks": level.looks.tolist(),
        "heights": level.heights.tolist() if level.heights.any() else None,
        "pieces": [each.row for each in level.draft.own],
        "entities": [_entity_document(entity) for entity in level.entities],
        "areas": [area_document(area) for area in level.areas],
        "area_map": level.area_map.tolist(),
        "stats": stats_document(level),
        "warnings": list(level.warnings),
    }
    members = [f'  "{name}": {_one_item_a_line(value)}' for name, value in document.items()]
    return ("{\n" + ",\n".join(members) + "\n}\n").encode()


def _entity_document(entity: Entity) -> dict[str, object]:
    return {name: getattr(entity, name) for name in (*_Entity.model_fields, "blocks")}


def _one_item_a_line(value: object) -> str:
    """JSON in which a grid looks like its map, and a changed row is a one-line diff."""
    if isinstance(value, list) and value:
        rows = ",\n    ".join(json.dumps(item, separators=(",", ":")) for item in value)
        return f"[\n    {rows}\n  ]"
    return json.dumps(value, indent=2).replace("\n", "\n  ")


def _entities(stored: Sequence[_Entity], own: Own) -> Iterator[Entity]:
    kinds = {str(kind): kind for kind in all_kinds(own)}
    for place, entity in enumerate(stored):
        if entity.kind not in kinds:
            raise DunlabError(
                f"In the level, entities[{place}].kind must be one of dunlab's kinds or a name in "
                f"pieces, not {quoted(entity.kind)}."
            )
        kind = kinds[entity.kind]
        yield Entity(kind, entity.x, entity.y, entity.facing, entity.look, entity.lock)


def read_json(document: Mapping[str, Any], limits: Limits) -> RawMap:
    check_version(document.get("version"), VERSION)
    stored = validated(_Stored, document, "level")
    width, height = len(stored.tiles[0]) if stored.tiles else 0, len(stored.tiles)
    limits.check_map(width, height)
    for y, row in enumerate(stored.tiles):
        if len(row) != width:
            raise DunlabError(f"In the level, tiles[{y}] is {len(row)} wide, not {width}.")

    def fits(grid: Sequence[Sequence[float]] | None) -> bool:
        return grid is not None and [len(row) for row in grid] == [width] * height

    # Looks and heights are only for show, so a resized map can do without them, but not its lakes.
    if stored.surface is not None and not fits(stored.surface):
        raise DunlabError(f"In the level, surface must be {width} x {height}, like tiles, or null.")
    own = checked_pieces(document.get("pieces") or [])
    return RawMap(
        np.array(stored.tiles, np.uint8),
        entities=list(_entities(stored.entities, own)),
        own=own,
        link=stored.link or "",
        theme=stored.theme,
        surface=np.array(stored.surface, np.uint8) if stored.surface else None,
        looks=np.array(stored.looks, np.uint8) if fits(stored.looks) else None,
        heights=np.array(stored.heights, np.float64) if fits(stored.heights) else None,
    )
