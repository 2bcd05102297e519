"""Would filling this cell cut the floor in two? Answered without a flood fill.

Solid cells, the outside included, are kept in sets joined over eight neighbours. Going round a
cell, its open sides split the solid into arcs. Filling the cell joins those arcs, and if two were
one set already, that closes a ring with floor on both sides of it:

    # # # # #
    # . . . #      The arcs west and east of ? both belong to the outer wall,
    # # ? # #      so filling it parts north from south.
    # . . . #
    # # # # #
"""

import numpy as np

from dunlab.core.grid import Ints, Mask, new_ints
from dunlab.core.jit import inner, kernel, subroutine, wide

# Clockwise from north; the even places are the edge neighbours.
_RING_X = np.array([0, 1, 1, 1, 0, -1, -1, -1])
_RING_Y = np.array([-1, -1, 0, 1, 1, 1, 0, -1])


def _arcs(open_places: int) -> list[int]:
    """How many solid arcs the ring has, then one place in each."""
    open_sides = [place for place in range(0, 8, 2) if open_places >> place & 1]
    places = [] if open_sides else [0]
    for side in open_sides:
        place = (side + 1) % 8
        if open_places >> place & 1:
            place = (place + 1) % 8
        if not open_places >> place & 1:
            places.append(place)
    return [len(places), *places, *[0] * (4 - len(places))]


_ARCS = np.array([_arcs(open_places) for open_places in range(256)], np.uint8)


@inner
def find(sets: Ints, member: int) -> int:
    """The member that stands for a set. `sets` holds each member's parent."""
    # Few are more than three hops away, and taking those untested spares mispredicted branches.
    root = sets[np.uint32(sets[np.uint32(sets[np.uint32(member)])])]
    while sets[np.uint32(root)] != root:
        above = sets[np.uint32(sets[np.uint32(root)])]
        sets[np.uint32(root)] = above
        root = above
    sets[np.uint32(member)] = root
    return wide(root)


@inner
def join(sets: Ints, one: int, other: int) -> bool:
    """Merge two members' sets, and say whether they were apart."""
    one, other = find(sets, one), find(sets, other)
    sets[np.uint32(max(one, other))] = min(one, other)
    return one != other


@subroutine
def solid_sets(passable: Mask, stride: int) -> Ints:
    """The sets of a framed grid's solid cells."""
    sets = new_ints(passable.size, wide(0))
    # A solid cell's parent is a solid neighbour that comes before it. See `grid.solid_sides`.
    row, parents = passable[stride:], sets[stride + 1 :]
    for i in range(parents.size):
        north_west, north, north_east, west = passable[i], passable[i + 1], passable[i + 2], row[i]
        back = 0 if north_east else stride - 1
        back = back if north_west else stride + 1
        back = back if west else 1
        back = back if north else stride
        parents[i] = i + stride + 1 - (0 if row[i + 1] else back)
    # That misses one case: a parent to the west, and a north-east that only this cell links to it.
    links = np.empty(passable.size, np.int32)
    count = 0
    for i in range(parents.size):
        apart = row[i + 1] | passable[i + 2] | (row[i] & passable[i])
        links[np.uint32(count)] = i
        count += passable[i + 1] > apart
    for index in range(count):
        join(sets, links[index] + stride + 1, links[index] + 2)
    return sets


@inner
def _arc_sets(passable: Mask, sets: Ints, stride: int, cell: int) -> tuple[int, int, int, int]:
    """The set of each solid arc round a cell, padded with distinct negative numbers."""
    ring = 0
    for place in range(8):
        ring += passable[np.uint32(cell + _RING_Y[place] * stride + _RING_X[place])] * (1 << place)
    first, second, third, fourth = -1, -2, -3, -4
    for arc in range(_ARCS[ring, 0]):
        place = _ARCS[ring, arc + 1]
        found = find(sets, cell + _RING_Y[place] * stride + _RING_X[place])
        first, second, third, fourth = found, first, second, third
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
    """Make a cell solid if the floor round it stays joined, and say whether it was done."""
    arcs = _arc_sets(passable, sets, stride, cell)
    if _any_repeat(arcs):
        return False
    passable[cell] = False
    root = cell
    for arc in arcs:
        root = arc if 0 <= arc < root else root
    sets[cell] = root
    for arc in arcs:
        sets[np.uint32(arc if arc >= 0 else cell)] = root
    return True


@kernel
def cut_cells(passable: Mask, stride: int) -> Mask:
    """The chokepoints: every cell whose loss would split its region."""
    sets = solid_sets(passable, stride)
    cuts = passable.copy()
    for cell in range(passable.size):
        if passable[cell]:
            cuts[cell] = would_cut(passable, sets, stride, cell)
    return cuts
