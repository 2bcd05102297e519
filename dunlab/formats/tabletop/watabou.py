"""The JSON of Watabou's One Page Dungeon: rectangles of floor, and the doors between them."""

from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from dunlab.formats.grids.text import facing_entities
from dunlab.formats.importing.raw_map import RawMap, walled
from dunlab.formats.importing.reading import Items, Limits, validated
from dunlab.model.pieces import Kind
from dunlab.model.surfaces import Surface

_Place = Annotated[int, Field(gt=-(2**31), lt=2**31)]
_Length = Annotated[int, Field(gt=0, lt=2**31)]
# By type. The others are archways and steps, which are bare floor.
_KINDS = {
    **dict.fromkeys((1, 4, 5, 7), Kind.DOOR),
    3: Kind.START,
    6: Kind.SECRET_DOOR,
    8: Kind.EXIT,
}


class _Cell(BaseModel):
    x: _Place
    y: _Place


class _Rectangle(_Cell):
    w: _Length
    h: _Length


class _Door(_Cell):
    type: int = 1


class _Dungeon(BaseModel):
    rects: Annotated[Items[_Rectangle], Field(min_length=1)]
    doors: Items[_Door] = []
    water: Items[_Cell] = []


def read_watabou(document: object, limits: Limits) -> RawMap:
    dungeon = validated(_Dungeon, document, "One Page Dungeon")
    rects = dungeon.rects
    # There is a tile of wall on every side.
    left, top = min(rect.x for rect in rects) - 1, min(rect.y for rect in rects) - 1
    width = max(rect.x + rect.w for rect in rects) + 1 - left
    height = max(rect.y + rect.h for rect in rects) + 1 - top
    limits.check_map(width, height)
    limits.check_unpacked(sum(rect.w * rect.h for rect in rects))
    floor, rooms = np.zeros((height, width), np.bool_), np.zeros((height, width), np.int32)
    for number, rect in enumerate(rects, 1):
        tiles = np.s_[rect.y - top : rect.y - top + rect.h, rect.x - left : rect.x - left + rect.w]
        floor[tiles] = True
        if min(rect.w, rect.h) > 1:
            rooms[tiles] = number

    # Its water floods doorways and whole rooms, so it must be shallow enough to wade.
    surface = np.zeros(floor.shape, np.uint8)
    for cell in dungeon.water:
        if 0 <= cell.x - left < width and 0 <= cell.y - top < height:
            surface[cell.y - top, cell.x - left] = Surface.SHALLOWS

    doors = [door for door in dungeon.doors if door.type in _KINDS]
    # The main entrance is at the origin. A rear one is bare floor.
    ways_in = [door for door in doors if _KINDS[door.type] is Kind.START]
    main = min(ways_in, key=lambda door: abs(door.x) + abs(door.y), default=None)
    placed = [
        (_KINDS[door.type], None, door.x - left, door.y - top)
        for door in doors
        if door is main or _KINDS[door.type] is not Kind.START
    ]
    entities = facing_entities(placed, floor)
    return RawMap(walled(floor), entities=entities, surface=surface, rooms=rooms)
