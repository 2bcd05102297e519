"""A Tiled map's objects as entities. Those that are none of dunlab's kinds are passed over."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import partial

from dunlab.core.errors import quoted
from dunlab.formats.editors.objects import END_NAMES, entity_of
from dunlab.formats.editors.tiled.cells import GID_MASK
from dunlab.formats.editors.tiled.document import Described, MapLayer, MapObject
from dunlab.formats.editors.tiled.shapes import Frame
from dunlab.formats.importing.reading import so_were
from dunlab.model.own_pieces import Own, kinds_of
from dunlab.model.pieces import PIECES, AnyKind
from dunlab.model.tiles import Entity

_NO_TILE = Described.model_validate({})


def read_entities(
    layers: Sequence[MapLayer],
    tiles: Mapping[int, Described],
    frame: Frame,
    remarks: list[str],
    own: Own,
) -> tuple[list[Entity], set[int]]:
    """With the `id` of each object that is one. An object takes what it lacks from its tile."""
    kinds: dict[str, AnyKind] = {kind.lower(): kind for kind in (*PIECES, *kinds_of(own))}
    objects = [
        (item, layer, kinds.get(item.kind or tiles.get(item.gid & GID_MASK, _NO_TILE).kind))
        for layer in layers
        for item in layer.objects
    ]
    others = [(item, layer) for item, layer, kind in objects if kind is None]
    for end in sorted(END_NAMES.keys() - {kind for _, _, kind in objects}, reverse=True):
        for names in END_NAMES[end]:
            if named := [(item, layer, end) for item, layer in others if _is_called(item, names)]:
                first = named[0][0]
                remarks.append(
                    f"The object {quoted(first.name or first.kind)} was taken for the {end}."
                )
                objects += named
                break
    entities, faults = [], list[str]()
    for item, layer, kind in objects:
        if kind is None:
            continue
        tile = tiles.get(item.gid & GID_MASK, _NO_TILE)
        middle = frame.middle(item, layer)  # An object stands on the tile under its middle.
        x, y = math.floor(round(middle.real, 9)), math.floor(round(middle.imag, 9))
        entities.append(entity_of(kind, x, y, partial(_property, item, tile), faults))
    if faults:
        remarks.append(faults[0] + so_were(len(faults) - 1))
    return entities, {id(item) for item, _, kind in objects if kind}


def _property(item: MapObject, tile: Described, name: str) -> str:
    return item.get(name) or tile.get(name)


def _is_called(item: MapObject, names: str) -> bool:
    """By its type, or by its name unless that is "spawn" and the type says of what."""
    kind, name = (re.sub(r"[\W_]", "", text.lower()) for text in (item.kind, item.name))
    if kind and name and re.fullmatch("spawn(point)?", kind):
        return re.fullmatch(names, name) is not None
    return any(
        re.fullmatch(names, text) for text in (kind, "" if kind and "spawn" in name[:5] else name)
    )
