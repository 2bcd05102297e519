"""Finds where a drawing asks to be entered. A doorway is written as `4 * cell + direction`."""

from dunlab.core.arrays import Ints, Mask, cells_where, scratch
from dunlab.core.grid import neighbours
from dunlab.core.jit import kernel


@kernel
def find_doorways(passable: Mask, rock: Mask, outside: Mask, stride: int, takes_any: bool) -> Ints:
    """The gaps of one or two tiles in drawn rock, and the ends of corridors drawn without walls.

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
                is_closed = rock[cell + side] or (passable[cell + side] and rock[cell + 2 * side])
                is_end = passable[cell - out] and not (
                    passable[cell + side] or passable[cell - side]
                )
                if takes_any or is_end or (rock[cell - side] and is_closed):
                    found[count] = 4 * cell + direction
                    count += 1
    return found[:count]
