"""Finds where a drawing asks to be entered. A doorway is written as `4 * cell + direction`."""

from dunlab.core.arrays import Ints, Mask, cells_where, scratch
from dunlab.core.grid import neighbours
from dunlab.core.jit import inner, kernel


@kernel
def find_doorways(
    passable: Mask, rock: Mask, outside: Mask, stride: int, body: int, takes_any: bool
) -> Ints:
    """The gaps in drawn rock of up to two tiles, or the body's size, and the ends of corridors.

        # # D # #      # D . #      . . . D
        . . . . .      # . . #

    A doorway's direction is its way out. If it `takes_any`, each side that faces outside is one.
    """
    cells = cells_where(passable)
    found, count = scratch(4 * len(cells)), 0
    for direction in range(4):
        out, side = neighbours(0, stride)[direction], stride if direction % 2 else 1
        for cell in cells:
            if outside[cell + out]:
                is_closed = rock[cell + side * gap_width(passable, cell, side, max(body, 2))]
                is_end = passable[cell - out] and not (
                    passable[cell + side] or passable[cell - side]
                )
                if takes_any or is_end or (rock[cell - side] and is_closed):
                    found[count] = 4 * cell + direction
                    count += 1
    return found[:count]


@inner
def gap_width(passable: Mask, cell: int, side: int, most: int) -> int:
    """How many tiles are passable from a cell on to one side, up to `most`."""
    width = 1
    while width < most and passable[cell + width * side]:
        width += 1
    return width
