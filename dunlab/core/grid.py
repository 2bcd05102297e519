"""Framed grids. A player moves between the four edge neighbours, and all round the map is solid.

A framed grid is the map inside a ring of solid cells, flattened row by row. A cell is one index,
its neighbours are `cell - 1`, `cell + 1`, `cell - stride` and `cell + stride`, and no step needs a
bounds check. Cell 0 is in the frame, so it also stands for "nowhere".

    # # # # #      0  1  2  3  4
    # . . . #      5  6  7  8  9      A map of 3 x 2 has a stride of 5,
    # . . . #     10 11 12 13 14      and its tile (0, 0) is cell 6.
    # # # # #     15 16 17 18 19
"""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from dunlab.core.arrays import Bytes, Ints, Mask, cells_where, new_bytes, new_ints, new_mask
from dunlab.core.jit import inner, kernel, simple

_Item = TypeVar("_Item", bound=np.generic)

SMALLEST_SIDE = 3
LARGEST_SIDE = 2048
NOWHERE = 0

# The directions. The opposite of a direction is `direction ^ 2`.
SOUTH, WEST, NORTH, EAST = range(4)

# A tile's class follows from which of its sides are solid.
OPEN, WALL_SIDE, CORNER, CORRIDOR, ALCOVE, CELL = range(6)
# This table is indexed by a tile's solid sides, which have a bit for each direction.
CLASS_OF_SIDES = np.array(
    [
        CORRIDOR if sides in (5, 10) else (OPEN, WALL_SIDE, CORNER, ALCOVE, CELL)[sides.bit_count()]
        for sides in range(16)
    ],
    np.uint8,
)


class Box(NamedTuple):
    """A rectangle of tiles, by its top left and its size."""

    x: int
    y: int
    width: int
    height: int


def framed(grid: NDArray[_Item]) -> NDArray[_Item]:
    """A framed copy of a `[y, x]` array. Its stride is the width plus 2."""
    height, width = grid.shape
    padded = np.zeros((height + 2, width + 2), grid.dtype)
    padded[1:-1, 1:-1] = grid
    return padded.ravel()


def unframed(cells: NDArray[_Item], stride: int) -> NDArray[_Item]:
    """A `[y, x]` view of a framed grid."""
    return cells.reshape(-1, stride)[1:-1, 1:-1]


def tiles_of(cells: Ints, stride: int) -> Ints:
    """The cells as rows of `(x, y)`."""
    return np.column_stack((cells % stride - 1, cells // stride - 1))


def bordering(tiles: Mask) -> Mask:
    """Like `beside`, for a `[y, x]` array."""
    wide = np.pad(tiles, 1)
    found: Mask = wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]
    return found


@simple
def cell_at(x: int, y: int, stride: int) -> int:
    return (y + 1) * stride + x + 1


@simple
def x_of(cell: int, stride: int) -> int:
    return cell % stride - 1


@simple
def y_of(cell: int, stride: int) -> int:
    return cell // stride - 1


@inner
def neighbours(cell: int, stride: int) -> tuple[int, int, int, int]:
    """The cells to the south, west, north and east. For cell 0, they are the steps to take."""
    return cell + stride, cell - 1, cell - stride, cell + 1


@kernel
def box_mask(box: Box, stride: int, size: int) -> Mask:
    """A grid of `size` cells in which the box's tiles are set."""
    mask = new_mask(size)
    for y in range(box.y, box.y + box.height):
        first = cell_at(box.x, y, stride)
        for cell in range(first, first + box.width):
            mask[cell] = True
    return mask


def inset(margin: int, stride: int, size: int) -> Mask:
    """The tiles that are at least `margin` from the map's edge."""
    width, height = stride - 2 - 2 * margin, size // stride - 2 - 2 * margin
    return box_mask(Box(margin, margin, width, height), stride, size)


@kernel
def beside(mask: Mask, stride: int) -> Mask:
    """The cells that share an edge with one of the mask's."""
    found = new_mask(len(mask))
    for cell in range(stride, len(mask) - stride):
        found[cell] = mask[cell - 1] | mask[cell + 1] | mask[cell - stride] | mask[cell + stride]
    return found


@kernel
def touching(mask: Mask, stride: int) -> Mask:
    """The mask's cells, and those that share an edge or a corner with one."""
    found = new_mask(len(mask))
    for cell in range(stride + 1, len(mask) - stride - 1):
        above, below = cell - stride, cell + stride
        west = mask[above - 1] | mask[cell - 1] | mask[below - 1]
        east = mask[above + 1] | mask[cell + 1] | mask[below + 1]
        found[cell] = west | mask[above] | mask[cell] | mask[below] | east
    return found


@kernel
def dilated(mask: Mask, stride: int, reach: int) -> Mask:
    """The mask's tiles, and those of the map in a square of that reach round each."""
    wide, found = new_mask(len(mask)), new_mask(len(mask))
    for cell in cells_where(mask):
        column = cell % stride
        for across in range(-min(reach, column - 1), min(reach, stride - 2 - column) + 1):
            wide[cell + across] = True
    last_row = len(mask) // stride - 2
    for cell in cells_where(wide):
        row = cell // stride
        for down in range(-min(reach, row - 1), min(reach, last_row - row) + 1):
            found[cell + down * stride] = True
    return found


@inner
def count_around(mask: Mask, stride: int, cell: int) -> int:
    """How many of the 3 x 3 cells round a tile are set, the tile itself included."""
    count = 0
    for middle in (cell - stride, cell, cell + stride):
        count += mask[middle - 1] + mask[middle] + mask[middle + 1]
    return count


@kernel
def solid_sides(floor: Mask, stride: int) -> Bytes:
    """For each floor cell, a bit for each direction in which it has solid. It is 0 elsewhere."""
    sides = new_bytes(len(floor))
    for cell in range(stride, len(floor) - stride):
        open_sides = floor[cell + stride] + 2 * floor[cell - 1] + 4 * floor[cell - stride]
        sides[cell] = (15 - open_sides - 8 * floor[cell + 1]) * floor[cell]
    return sides


@kernel
def summed_area(mask: Mask, stride: int) -> Ints:
    """For each cell, how many are set in the rectangle from the map's top left to that cell."""
    sums = new_ints(len(mask))
    for row in range(stride, len(mask), stride):
        in_row = 0
        for cell in range(row, row + stride):
            in_row += mask[cell]
            sums[cell] = sums[cell - stride] + in_row
    return sums


@inner
def count_in(sums: Ints, stride: int, left: int, top: int, right: int, bottom: int) -> int:
    """How many are set from `left` and `top` up to `right` and `bottom`, by a `summed_area`."""
    above, below = top * stride, bottom * stride
    return int(sums[below + right] - sums[below + left] - sums[above + right] + sums[above + left])
