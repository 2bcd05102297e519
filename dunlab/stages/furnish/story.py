"""The replay of furnishing: the pieces appear a few kinds at a time."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.grid import ALCOVE, unframed
from dunlab.core.wording import counted
from dunlab.model.level import Level, piece_planes
from dunlab.model.pieces import DOOR_KINDS, PIECES, Kind
from dunlab.model.story import Frame, placing
from dunlab.model.tiles import CODES, EXIT, KIND, LOCK
from dunlab.stages.furnish.settings import FurnitureSettings

_CHAPTER = "Furniture"
_IN_ALCOVES = tuple(kind for kind, piece in PIECES.items() if ALCOVE in piece.stands)

# The kinds that appear together, what to call one of them, and the rest of the caption.
_BY_TILE = (
    (_IN_ALCOVES, "alcove piece", " in dead ends, facing out."),
    ((Kind.DOOR,), "door", " in passages as wide as the player."),
    ((Kind.POOL,), "pool", " in corners."),
    ((Kind.CRATE,), "crate", " on open floor, out of the way."),
    ((Kind.SPAWNER,), "spawner", " at a safe distance from the start."),
    ((Kind.KEY,), "locked door", ". A key can always be reached before its door."),
    ((Kind.MONSTER,), "monster", " within three steps of a spawner."),
)
_DECOR = (Kind.GARGOYLE, Kind.CAGE, Kind.MANACLES, Kind.BARREL, Kind.POOL, Kind.CRATE)
_BY_ROLE = (
    (
        (Kind.KEY,),
        "lock",
        ". Each guards something, and its key lies well away, off the main path.",
    ),
    ((Kind.SECRET_DOOR,), "secret door", " to side rooms that the solution does not need."),
    ((Kind.DOOR,), "door", " in doorways that have no short way round."),
    ((Kind.CHEST,), "chest", ", first in secret rooms, dead ends and locked parts."),
    (_DECOR, "piece", " of decor. Each room has one theme, or none."),
    ((Kind.SPAWNER,), "spawner", " in the rooms with most monsters."),
    ((Kind.MONSTER,), "monster", ": guards by the chests, and the rest by each area's danger."),
    ((Kind.TRAP,), "trap", " in corridors, clear of the solution."),
)


def story(level: Level, settings: FurnitureSettings) -> Iterator[Frame]:
    planes = piece_planes(level)
    if (fixed := unframed(level.draft.drawn.kinds, level.draft.stride) > EXIT).any():
        yield placing(
            _CHAPTER, f"{counted(fixed, 'drawn piece')}. No other goes on drawn floor.", fixed
        )
        planes = planes * ~fixed
    locked = planes[LOCK] > 0
    for kinds, noun, rest in _BY_ROLE if settings.furnishing == "areas" else _BY_TILE:
        with_locks = Kind.KEY in kinds  # A locked door appears with its key.
        pieces = np.isin(planes[KIND], [CODES[kind] for kind in kinds]) & (locked == with_locks)
        if pieces.any():
            shown = locked if with_locks else pieces
            tiles_each = level.draft.body_size if kinds[0] in DOOR_KINDS else 1
            yield placing(_CHAPTER, counted(int(pieces.sum()) // tiles_each, noun) + rest, shown)
