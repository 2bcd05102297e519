"""A stage's story is the frames that show what it did. The replay tells them one after another.

A frame says which *backdrop*, or picture of the whole map, each tile shows, and which *mark* lies
on it.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from dunlab.core.arrays import Bytes, Mask
from dunlab.core.regions import regions_in

READING_SECONDS = 1.2

_MOST_STEPS = 2000
_TILE_STEPS = 60_000_000  # Each step takes a pass over the map, so this bounds the time...
_CHANGED_TILES = 6_000_000  # ...and each change is kept, so this bounds the memory.


class Backdrop(IntEnum):
    ROCK = 0
    FLOOR = 1
    BLOCK = 2  # an obstacle with no height yet, so that it hides nothing behind it
    BARE = 3  # the level without surfaces and entities
    UNLIT = 4  # with all but the torches, whose light spills on to other tiles
    FINISHED = 5
    COVERED = 6  # with its surfaces, and without entities


class Mark(IntEnum):
    NONE = 0
    BORN = 1
    DIED = 2
    LARGEST = 3
    APART = 4
    FILLED = 5
    DUG = 6
    WALKER = 7
    SPAWNED = 8
    WALKER_DIED = 9
    CENTRE = 10
    TRIED = 11
    REACHED = 12
    CUT_OFF = 13
    REJECTED = 14
    ROUTE = 15
    PLACED = 16
    BUILT = 17
    CUT = 18
    UNDECIDED = 19


@dataclass(frozen=True, eq=False)
class Frame:
    """Grids are `[y, x]`. A story may change them again as soon as it has yielded the frame."""

    chapter: str
    caption: str
    backdrops: Bytes  # of Backdrop
    marks: Bytes | None = None  # of Mark
    seconds: float = READING_SECONDS  # With 0, play passes over it, and stepping does not.
    only: Mask | None = None  # The other tiles keep the backdrops that they had.


def most_steps(tiles: int) -> int:
    """How many frames a story may have, if each changes a few tiles."""
    return min(_TILE_STEPS // tiles, _MOST_STEPS)


def most_redraws(tiles: int) -> int:
    """How many frames a story may have that change the whole map."""
    return max(_CHANGED_TILES // tiles, 2)


def sample(count: int, most: int) -> list[int]:
    """Places from 0 to `count - 1`, evenly spread. The first and the last are always there."""
    kept = min(count, max(most, 2))
    return [place * (count - 1) // max(kept - 1, 1) for place in range(kept)]


def carved(floor: Mask, solid: Backdrop = Backdrop.ROCK) -> Bytes:
    return np.where(floor, np.uint8(Backdrop.FLOOR), np.uint8(solid))


def placing(chapter: str, caption: str, pieces: Mask, marks: Bytes | None = None) -> Frame:
    """A frame in which the pieces on these tiles appear."""
    marks = marks_where({Mark.PLACED: pieces}) if marks is None else marks
    return Frame(
        chapter, caption, np.full(pieces.shape, Backdrop.UNLIT, np.uint8), marks, only=pieces
    )


def region_marks(floor: Mask) -> tuple[int, Bytes]:
    """How many regions there are, and marks that tell the largest from the others."""
    labels, sizes = regions_in(floor)
    largest = floor & (labels == sizes.argmax())
    return len(sizes) - 1, marks_where({Mark.LARGEST: largest, Mark.APART: floor})


def marks_where(masks: dict[Mark, Mask]) -> Bytes:
    """A grid of marks. Where masks overlap, the first wins."""
    return np.select(list(masks.values()), list(map(np.uint8, masks)), np.uint8(Mark.NONE))


def point_out(marks: Bytes, x: int, y: int, mark: Mark) -> None:
    """Mark one tile. On a large map, where it would be lost, draw a box round it as well."""
    marks[y, x] = mark
    reach = (max(marks.shape) - 1) // 80
    if reach > 1:
        top, left = max(y - reach, 0), max(x - reach, 0)
        box = marks[top : y + reach + 1, left : x + reach + 1]
        box[[0, -1]] = box[:, [0, -1]] = mark
