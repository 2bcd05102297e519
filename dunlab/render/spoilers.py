"""What players at a table may be shown of a level."""

import numpy as np

from dunlab.core.arrays import Ints, Mask
from dunlab.core.grid import beside, framed, unframed
from dunlab.core.regions import label_regions
from dunlab.model.level import Level, division_of, once_per_level
from dunlab.model.pieces import Kind
from dunlab.model.tiles import KIND, SECRET_DOOR
from dunlab.model.ways import open_steps

# A designer's own pieces are not among these, since any of them may be a monster or a prize.
SCENERY = frozenset(
    (Kind.GARGOYLE, Kind.CAGE, Kind.MANACLES, Kind.BARREL, Kind.POOL, Kind.TORCH, Kind.CRATE)
)


def in_the_open(level: Level) -> Mask:
    """The floor, but for secret doors and all that can be reached only through them."""
    draft = level.draft
    plain = draft.floor & (draft.pieces[KIND] != SECRET_DOOR)
    if draft.start and not np.array_equal(plain, draft.floor):
        apart = open_steps(draft, draft.floor) < 0
        plain &= apart | (open_steps(draft, plain) >= 0)
    return unframed(plain, draft.stride)


@once_per_level
def mapped_floor(level: Level) -> Mask:
    """`in_the_open`, without the passages that lead only to a secret door and so point at it."""
    draft, division = level.draft, division_of(level)
    shown = framed(in_the_open(level))
    if np.array_equal(shown, draft.floor):
        return level.floor
    kept = np.zeros_like(shown)
    kept[[draft.start, draft.exit]] = True
    # Whole corridors go first, as they may be wide. Then any stump goes, a tile at a time.
    parts = _parts(shown, division.area_of, draft.stride)
    is_room = shown & division.is_room[division.area_of]
    _prune(shown, draft.floor, parts, kept | is_room, draft.stride)
    _prune(shown, draft.floor, np.arange(shown.size, dtype=np.int32), kept, draft.stride)
    return unframed(shown, draft.stride)


def _parts(shown: Mask, area_of: Ints, stride: int) -> Ints:
    """A number for each piece of an area, since a secret door may cut one in two."""
    parts = np.where(shown, area_of, -1).astype(np.int32)
    for area in np.intersect1d(area_of[shown], area_of[~shown]).tolist():
        inside = shown & (area_of == area)
        parts[inside] = label_regions(inside, stride)[0][inside] + parts.max()
    return parts


def _prune(shown: Mask, floor: Mask, parts: Ints, kept: Mask, stride: int) -> None:
    """Take out each part that joins hidden floor to one other part alone, until none does."""
    order = np.flatnonzero(shown)
    order = order[np.argsort(parts[order], kind="stable")]
    sorted_parts = parts[order]
    waiting = np.unique(parts[shown & beside(floor & ~shown, stride)]).tolist()
    while waiting:
        part = waiting.pop()
        cells = order[slice(*np.searchsorted(sorted_parts, np.array([part, part + 1], np.int32)))]
        if kept[cells].any() or not shown[cells].any():
            continue
        around = (cells[:, None] + (stride, -1, -stride, 1)).ravel()
        others = set(parts[around[shown[around]]].tolist()) - {part}
        if len(others) == 1:
            shown[cells] = False
            waiting += others
