"""The dungeons of donjon's generator: JSON with bits in each cell, or a table of codes."""

from collections.abc import Mapping
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from dunlab.core.arrays import Mask
from dunlab.core.errors import DunlabError
from dunlab.formats.grids.text import facing_entities
from dunlab.formats.importing.raw_map import EMPTY, Layer, RawMap, walled
from dunlab.formats.importing.reading import Items, Limits, validated
from dunlab.model.pieces import Kind

_Bits = Annotated[int, Field(ge=0, lt=2**32)]
# donjon hides no keys, so its locked doors are plain ones here.
_BITS = {
    Kind.START: "stair_up",
    Kind.EXIT: "stair_down",
    Kind.SECRET_DOOR: "secret",
    Kind.DOOR: "door locked trapped portcullis",
}
# A stair takes two cells, and a door's last letter is its side.
_CODES = {
    Kind.START: ["SUU"],
    Kind.EXIT: ["SDD"],
    Kind.SECRET_DOOR: [f"DS{side}" for side in "TBLR"],
    Kind.DOOR: [door + side for door in ("D", "DP") for side in "TBLR"],
}
DONJON_CODES = {"F", "SU", "SD", *(code for codes in _CODES.values() for code in codes)}


class _Dungeon(BaseModel):
    cell_bit: dict[str, _Bits]
    cells: Items[Items[_Bits]]


def read_donjon_bits(document: object, limits: Limits) -> RawMap:
    dungeon = validated(_Dungeon, document, "donjon dungeon")
    if len(widths := set(map(len, dungeon.cells))) != 1:
        raise DunlabError("In the donjon dungeon, cells must be rows of one length.")
    limits.check_map(widths.pop(), len(dungeon.cells))
    cells = np.array(dungeon.cells, np.uint32)

    def having(names: str) -> Mask:
        bits = np.bitwise_or.reduce([dungeon.cell_bit.get(name, 0) for name in names.split()])
        return (cells & int(bits)).astype(np.bool_)

    floor = having(" ".join(("room corridor arch", *_BITS.values())))
    raw_map = _raw_map(floor, {kind: having(names) for kind, names in _BITS.items()})
    room_ids = (cells & dungeon.cell_bit.get("room_id", 0)) * having("room")
    numbers = np.searchsorted(np.union1d(room_ids, 0), room_ids)
    raw_map.rooms = numbers.astype(np.int32) if numbers.any() else None
    return raw_map


def read_donjon_codes(layer: Layer) -> RawMap | None:
    """None if the table is not donjon's."""
    if not {"F"} < set(layer.symbols) - {EMPTY} <= DONJON_CODES:
        return None
    # The table's empty margin has been cut off, so the walls need a ring of tiles again.
    places = {kind: np.pad(layer.where(codes), 1) for kind, codes in _CODES.items()}
    raw_map = _raw_map(np.pad(layer.where(DONJON_CODES), 1), places)
    raw_map.remarks += layer.remarks
    return raw_map


def _raw_map(floor: Mask, places: Mapping[Kind, Mask]) -> RawMap:
    placed = [(kind, None, x, y) for kind in places for y, x in np.argwhere(places[kind]).tolist()]
    return RawMap(walled(floor), entities=facing_entities(placed, floor))
