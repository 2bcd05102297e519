"""What the stories share: a frame, how many they may have, and wording."""

from dataclasses import dataclass

import numpy as np

from dunlab.core.grid import Bytes, Mask
from dunlab.replay.plates import Plate

READING_SECONDS = 1.2

_MOST_STEPS = 2000
_TILE_STEPS = 60_000_000  # Each step takes a pass over the map, so this bounds the time...
_CHANGED_TILES = 6_000_000  # ...and each change is kept, so this bounds the memory.


@dataclass(frozen=True, eq=False)
class Frame:
    """Grids are `[y, x]`. A story may change them again as soon as it has yielded the frame."""

    chapter: str
    caption: str
    plates: Bytes  # of Plate
    marks: Bytes | None = None  # of Mark
    seconds: float = READING_SECONDS  # With 0, play passes over it, and stepping does not.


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


def carved(floor: Mask, solid: Plate = Plate.ROCK) -> Bytes:
    return np.where(floor, np.uint8(Plate.FLOOR), np.uint8(solid))


def counted(count: int | Mask, noun: str) -> str:
    """Such as `1 tile` or `1,200 tiles`. A mask is counted first."""
    number = int(np.sum(count))
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
