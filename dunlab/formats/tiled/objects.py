"""A Tiled map's objects as entities. Those whose type is none of dunlab's kinds are passed over."""

import math
from collections.abc import Iterable, Mapping
from functools import cache

from dunlab.core.errors import either, quoted
from dunlab.formats.reading import so_were
from dunlab.formats.tiled.cells import GID_MASK
from dunlab.formats.tiled.document import Described, Map, MapObject
from dunlab.model.own_pieces import Own, kinds_of
from dunlab.model.pieces import PIECES
from dunlab.model.tiles import MOST_LOCKS, Entity, Facing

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
    objects: Iterable[MapObject],
    tiles: Mapping[int, Described],
    tiled: Map,
    corner: tuple[int, int],
    remarks: list[str],
    own: Own = (),
) -> list[Entity]:
    """As in Tiled, an object takes from its tile whatever it does not say itself."""
    entities, faults = [], []
    kinds = {kind.lower(): kind for kind in (*PIECES, *kinds_of(own))}
    for item in objects:
        tile = tiles.get(item.gid & GID_MASK, _NO_TILE)
        if (kind := kinds.get(item.kind or tile.kind)) is None:
            continue
        x, y = _tile_under(item, tiled)
        x, y = x - corner[0], y - corner[1]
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
    return entities


def _tile_under(item: MapObject, tiled: Map) -> tuple[int, int]:
    """An object stands on the tile under its middle."""
    if item.gid:  # A tile is anchored at its bottom left, and early versions gave it no size.
        middle = complex(item.width or tiled.tilewidth, -(item.height or tiled.tileheight)) / 2
    else:
        middle = complex(item.width, item.height) / 2
    middle = complex(item.x, item.y) + middle * 1j ** (item.rotation % 360 / 90)
    return math.floor(middle.real / tiled.tilewidth), math.floor(middle.imag / tiled.tileheight)
