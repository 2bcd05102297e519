"""The replay of furnishing: the pieces appear a few kinds at a time."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.grid import ALCOVE
from dunlab.model.level import Level, piece_planes
from dunlab.model.pieces import PIECES, Kind
from dunlab.model.story import Frame, counted, placing
from dunlab.model.tiles import CODES, KIND, LOCK
from dunlab.stages.furnish.settings import FurnitureSettings

_CHAPTER = "Furniture"
_IN_ALCOVES = tuple(kind for kind, piece in PIECES.items() if ALCOVE in piece.stands)

# The kinds that appear together, what to call one of them, and the rest of the caption.
_LOCKS = ((Kind.KEY,), "locked door", ". A key can always be reached before its door.")
_BY_TILE = (
    (_IN_ALCOVES, "alcove piece", " in dead ends, facing out."),
    ((Kind.DOOR,), "door", " in one-wide corridors."),
    ((Kind.POOL,), "pool", " in corners."),
    ((Kind.CRATE,), "crate", " on open floor, out of the way."),
    ((Kind.SPAWNER,), "spawner", " at a safe distance from the start."),
    _LOCKS,
    ((Kind.MONSTER,), "monster", " within three steps of a spawner."),
)


def story(level: Level, settings: FurnitureSettings) -> Iterator[Frame]:
    planes = piece_planes(level)
    locked = planes[LOCK] > 0
    for kinds, noun, rest in _BY_TILE:
        with_locks = Kind.KEY in kinds  # A locked door appears with its key.
        pieces = np.isin(planes[KIND], [CODES[kind] for kind in kinds]) & (locked == with_locks)
        if pieces.any():
            shown = locked if with_locks else pieces
            yield placing(_CHAPTER, counted(pieces, noun) + rest, shown)
