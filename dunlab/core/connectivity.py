"""Answers whether filling a cell would cut the floor in two, without a flood fill.

Solid cells, the outside included, are kept in sets that are joined over all eight neighbours.
Going round a cell, its open sides split the solid into arcs. Filling the cell joins those arcs. If
two were in one set already, that closes a ring with floor on both sides of it:

    # # # # #
    # . . . #      The arcs west and east of ? both belong to the outer wall,
    # # ? # #      so filling it parts north from south.
    # . . . #
    # # # # #
"""

import numpy as np

from dunlab.core.arrays import Ints, Mask, cells_where, new_ints, new_mask
from dunlab.core.jit import inner, kernel
from dunlab.core.union_find import find, join

# The ring of eight neighbours goes clockwise from north, so its even places share an edge.
_RING_X = np.array([0, 1, 1, 1, 0, -1, -1, -1])
_RING_Y = np.array([-1, -1, 0, 1, 1, 1, 0, -1])


def _arcs(open_places: int) -> int:
    open_sides = [place for place in range(0, 8, 2) if open_places >> place & 1]
    digits = 1 if open_sides else 0o10
    for side in open_sides:
        place = (side + 1) % 8
        if open_places >> place & 1:
            place = (place + 1) % 8
        if not open_places >> place & 1:
            digits = 8 * digits + place
    return digits


# This table is indexed by a bit for each open place of the ring. After a leading 1, an entry has
# an octal digit for each solid arc, which is a place in that arc.
_ARCS = np.array([_arcs(open_places) for open_places in range(256)], np.int32)


@kernel
def solid_sets(passable: Mask, stride: int) -> Ints:
    """The sets of a framed grid's solid cells.

    A cell's parent is a solid neighbour that comes before it. Those all touch each other, so any
    will do, except where the north is open between two of them:

        # . #      . . #
        . ? .      # ? .      Only ? links the north-east to the rest.
    """
    sets, is_link = new_ints(len(passable)), new_mask(len(passable))
    for cell in range(stride + 1, len(passable)):
        above = cell - stride
        west, north_west = passable[cell - 1], passable[above - 1]
        north, north_east = passable[above], passable[above + 1]
        parent = cell if north_east else above + 1
        parent = parent if north_west else above - 1
        parent = parent if west else cell - 1
        parent = parent if north else above
        sets[cell] = cell if passable[cell] else parent
        is_link[cell] = north & (not (passable[cell] | north_east | (west & north_west)))
    for cell in cells_where(is_link):
        join(sets, cell, cell - stride + 1)
    return sets


@inner
def _arcs_round(passable: Mask, stride: int, cell: int) -> int:
    above, below = cell - stride, cell + stride
    ring = passable[above] + 2 * passable[above + 1] + 4 * passable[cell + 1]
    ring += 8 * passable[below + 1] + 16 * passable[below] + 32 * passable[below - 1]
    ring += 64 * passable[cell - 1] + 128 * passable[above - 1]
    return int(_ARCS[ring])


@inner
def is_on_one_shore(passable: Mask, stride: int, cell: int) -> bool:
    """Whether a cell has just one solid arc, so that filling it neither makes nor ends a loop."""
    return _arcs_round(passable, stride, cell) >> 3 == 1


@inner
def _arc_sets(passable: Mask, sets: Ints, stride: int, cell: int) -> tuple[int, int, int, int]:
    """The set of each solid arc round a cell. Distinct negative numbers fill the rest."""
    digits = _arcs_round(passable, stride, cell)
    first, second, third, fourth = -1, -2, -3, -4
    while digits > 1:
        fourth, third, second = third, second, first
        first = find(sets, cell + _RING_Y[digits & 7] * stride + _RING_X[digits & 7])
        digits >>= 3
    return first, second, third, fourth


@inner
def _any_repeat(arcs: tuple[int, int, int, int]) -> bool:
    a, b, c, d = arcs
    return (a == b) | (a == c) | (a == d) | (b == c) | (b == d) | (c == d)


@inner
def would_cut(passable: Mask, sets: Ints, stride: int, cell: int) -> bool:
    return _any_repeat(_arc_sets(passable, sets, stride, cell))


@inner
def fill_unless_cut(passable: Mask, sets: Ints, stride: int, cell: int) -> bool:
    """Make a cell solid if the floor round it stays joined, and say whether that was done."""
    arcs = _arc_sets(passable, sets, stride, cell)
    if _any_repeat(arcs):
        return False
    passable[cell] = False
    root = cell
    for arc in arcs:
        root = arc if 0 <= arc < root else root
    sets[cell] = root
    for arc in arcs:
        sets[arc if arc >= 0 else cell] = root
    return True


@kernel
def cut_cells(passable: Mask, stride: int) -> Mask:
    """The chokepoints, which are the cells whose loss would split their region."""
    sets, cuts = solid_sets(passable, stride), new_mask(len(passable))
    for cell in range(len(passable)):
        if passable[cell]:
            cuts[cell] = would_cut(passable, sets, stride, cell)
    return cuts
