"""A Tiled map's objects as entities. Those that are none of dunlab's kinds are passed over."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache

from dunlab.core.errors import either, quoted
from dunlab.formats.reading import so_were
from dunlab.formats.tiled.cells import GID_MASK
from dunlab.formats.tiled.document import Described, MapLayer, MapObject
from dunlab.formats.tiled.shapes import Frame
from dunlab.model.own_pieces import Own, kinds_of
from dunlab.model.pieces import PIECES, AnyKind, Kind
from dunlab.model.tiles import MOST_LOCKS, Entity, Facing

# What games call the ends, the surest first. "Spawn" alone may well be a monster's.
_END_NAMES = {
    Kind.START: (
        "(player|level|hero)?start(ing)?(point|pos|position)?"
        "|(player|hero)1?spawn(point)?|spawnplayer",
        "player1?|hero|entrance|entry|stairsup|upstairs",
        "spawn(point)?",
    ),
    Kind.EXIT: ("(level)?exit(point)?", "goal|finish|(level)?end(point)?|stairsdown|downstairs"),
}
_NO_TILE = Described.model_validate({})


@cache
def _choices(looks: int) -> dict[str, list[str]]:
    """What each property of a kind may be. The first is its default."""
    return {
        "facing": [facing.value for facing in Facing],
        "look": [str(look) for look in range(looks)],
        "lock": [str(lock) for lock in range(MOST_LOCKS + 1)],
    }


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
    for end in sorted(_END_NAMES.keys() - {kind for _, _, kind in objects}, reverse=True):
        for names in _END_NAMES[end]:
            if named := [(item, layer, end) for item, layer in others if _is_called(item, names)]:
                first = named[0][0]
                remarks.append(
                    f"The object {quoted(first.name or first.kind)} was taken for the {end}."
                )
                objects += named
                break
    entities, faults = [], []
    for item, layer, kind in objects:
        if kind is None:
            continue
        tile = tiles.get(item.gid & GID_MASK, _NO_TILE)
        middle = frame.middle(item, layer)  # An object stands on the tile under its middle.
        x, y = math.floor(round(middle.real, 9)), math.floor(round(middle.imag, 9))
        values = []
        for name, choices in _choices(PIECES[kind].looks).items():
            text = (item.get(name) or tile.get(name)).lower() or choices[0]
            # Someone's own door may well have a `lock` that means something else.
            if text not in choices:
                faults.append(
                    f"The {kind} at ({x}, {y}) has {name} {quoted(text)}, which was passed over: "
                    f"dunlab takes {either(choices)}."
                )
            values.append(text if text in choices else choices[0])
        facing, look, lock = values
        entities.append(Entity(kind, x, y, Facing(facing), int(look), int(lock) or None))
    if faults:
        remarks.append(faults[0] + so_were(len(faults) - 1))
    return entities, {id(item) for item, _, kind in objects if kind}


def _is_called(item: MapObject, names: str) -> bool:
    """By its type, or by its name unless that is "spawn" and the type says of what."""
    kind, name = (re.sub(r"[\W_]", "", text.lower()) for text in (item.kind, item.name))
    if kind and name and re.fullmatch("spawn(point)?", kind):
        return re.fullmatch(names, name) is not None
    return any(
        re.fullmatch(names, text) for text in (kind, "" if kind and "spawn" in name[:5] else name)
    )
