"""Where a drawing asks to be entered."""

from typing import NamedTuple

import numpy as np

from dunlab.core.grid import Mask

STEPS = ((0, 1), (-1, 0), (0, -1), (1, 0))  # south, west, north, east


class Doorway(NamedTuple):
    x: int
    y: int
    direction: int  # the way out


def seen_from(padded: Mask, dx: int, dy: int) -> Mask:
    """For each tile of a grid that was padded by 2, the one that far from it."""
    height, width = padded.shape
    return padded[2 + dy : height - 2 + dy, 2 + dx : width - 2 + dx]


def doorways(passable: Mask, rock: Mask, undecided: Mask, beyond: bool) -> list[Doorway]:
    """Gaps in drawn rock of one or two tiles, and the ends of corridors drawn without walls.

        # # D # #      # D . #      . . . D
        . . . . .      # . . #

    `beyond` is whether what lies off the grid is undecided.
    """
    free, solid = np.pad(passable, 2), np.pad(rock, 2)
    unknown = np.pad(undecided, 2, constant_values=beyond)
    found = []
    for direction, (dx, dy) in enumerate(STEPS):
        sx, sy = abs(dy), abs(dx)
        second = seen_from(free, sx, sy) & seen_from(solid, 2 * sx, 2 * sy)
        is_gap = seen_from(solid, -sx, -sy) & (seen_from(solid, sx, sy) | second)
        is_end = seen_from(free, -dx, -dy) & ~seen_from(free, sx, sy) & ~seen_from(free, -sx, -sy)
        ys, xs = (passable & seen_from(unknown, dx, dy) & (is_gap | is_end)).nonzero()
        found += [Doorway(x, y, direction) for y, x in zip(ys.tolist(), xs.tolist(), strict=True)]
    return found
