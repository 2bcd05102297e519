"""Finds the rooms of a floor that does not come with any.

Slide a square about the floor. Where a large one fits, but cannot get to the next such place
without shrinking by a third, there is a chamber. What the large squares cover is the room:

    # # # # # # # # # # #
    # a a a a # # b b b #      A square of 4 fits on the left and one of 3 on the right.
    # a a a a . . b b b #      Only a square of 1 gets from one to the other.
    # a a a a # # b b b #
    # a a a a # # # # # #

A square is named by its south-east cell, its *corner*. Grids of rooms hold numbers from 1, or 0.
"""

import numpy as np

from dunlab.core.connectivity import solid_sets
from dunlab.core.grid import Ints, Mask, neighbours, new_ints
from dunlab.core.jit import inner, kernel, subroutine, wide
from dunlab.core.union_find import find

_LARGEST_PILLAR = 6  # tiles
_NARROWEST_ROOM = 3
_WIDEST_CORRIDOR = 3
_LONGEST_NARROW_ROOM = 5  # times its width, for a room that is no wider than a corridor may be
_DEEPEST_NOOK = 3


@kernel
def find_chambers(floor: Mask, stride: int) -> Ints:
    """Each cell's room. Numbers may be skipped, and a pillar may leave a room in two pieces."""
    clear = _without_pillars(floor, stride)
    squares = _largest_squares(clear, stride)
    rooms = _cover(_hearts(squares, stride), squares, stride)

    too_wide = new_ints(floor.size, wide(0))
    for cell in range(floor.size):
        too_wide[cell] = 1 if squares[cell] > _WIDEST_CORRIDOR else 0
    _grow(rooms, _cover(too_wide, squares, stride), stride)
    for cell in range(floor.size):
        rooms[cell] = rooms[cell] if floor[cell] else 0
    _grow(rooms, _fringes(floor, rooms, stride), stride)
    _grow(rooms, _nooks(floor, rooms, stride), stride)
    return rooms


@subroutine
def _without_pillars(floor: Mask, stride: int) -> Mask:
    """The floor, and every small island that stands in the open: pillars do not divide a hall."""
    sets = solid_sets(floor, stride)
    sizes = new_ints(floor.size, wide(0))
    openness = new_ints(floor.size, wide(0))  # an island's open sides, less those in a passage
    for cell in range(floor.size):
        if not floor[cell]:
            sizes[find(sets, cell)] += 1
            continue
        in_the_open = False
        for across in (cell - 1, cell + 1):
            for down in (-stride, stride):
                in_the_open |= floor[across] & floor[cell + down] & floor[across + down]
        for beside in neighbours(cell, stride):
            if not floor[beside]:
                openness[find(sets, beside)] += 1 if in_the_open else -1
    clear = np.empty(floor.size, np.bool_)
    for cell in range(floor.size):
        island = find(sets, cell)
        least = -2 if sizes[island] == 1 else 0  # One of a close row has a single open side.
        is_pillar = openness[island] >= least and sizes[island] <= _LARGEST_PILLAR
        clear[cell] = floor[cell] or is_pillar
    return clear


@subroutine
def _largest_squares(clear: Mask, stride: int) -> Ints:
    """The side of the largest square that has its corner at each cell."""
    squares = new_ints(clear.size, wide(0))
    for cell in range(stride + 1, clear.size):
        if clear[cell]:
            west, north = squares[cell - 1], squares[cell - stride]
            squares[cell] = 1 + min(west, north, squares[cell - stride - 1])
    return squares


@subroutine
def _largest_first(squares: Ints, stride: int) -> Ints:
    """The corners of squares wider than 1, in row order among equals."""
    places = new_ints(stride, wide(0))
    for cell in range(squares.size):
        places[squares[cell]] += 1
    count = 0
    for side in range(stride - 1, 1, -1):
        places[side], count = count, count + places[side]
    order = np.empty(count, np.int32)
    for cell in range(squares.size):
        if squares[cell] > 1:
            order[places[squares[cell]]] = cell
            places[squares[cell]] += 1
    return order


@inner
def _around(cell: int, stride: int) -> tuple[int, ...]:
    """A square may slide corner-wise too, or each step of a slanting wall would make a chamber."""
    above, below = cell - stride, cell + stride
    return above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1


@subroutine
def _necks(squares: Ints, stride: int, order: Ints) -> Ints:
    """At each chamber's largest square, the side of the largest that can leave it. 0 elsewhere.

    Squares are added from the largest down, in sets that can slide into one another. The root of
    a set is its largest square. When two sets meet, the lesser is a chamber or a mere bulge.
    """
    sets, necks = new_ints(squares.size, wide(0)), new_ints(squares.size, wide(0))
    for index in range(order.size):
        cell = wide(order[index])
        side = squares[cell]
        sets[cell] = cell
        for beside in _around(cell, stride):
            if sets[beside] == 0:
                continue
            greater, lesser = find(sets, beside), find(sets, cell)
            if squares[lesser] > squares[greater]:
                greater, lesser = lesser, greater
            widest = squares[lesser]
            if (
                greater != lesser
                and widest > side
                and (2 * widest >= 3 * side or side <= _WIDEST_CORRIDOR)
            ):
                necks[greater] = max(necks[greater], side)
                necks[lesser] = max(necks[lesser], side)
            sets[lesser] = greater
    for index in range(order.size):
        if sets[order[index]] == order[index]:
            necks[order[index]] = max(necks[order[index]], 1)
    return necks


@subroutine
def _hearts(squares: Ints, stride: int) -> Ints:
    """The room of each square that is too large to leave its chamber."""
    order = _largest_first(squares, stride)
    necks = _necks(squares, stride, order)
    hearts, queue = new_ints(squares.size, wide(0)), np.empty(squares.size, np.int32)
    for index in range(order.size):
        peak = order[index]
        side = squares[peak]
        if necks[peak] == 0 or side < _NARROWEST_ROOM:
            continue
        least = max(necks[peak] + 1, side // 2 + 1, _NARROWEST_ROOM)
        queue[0], hearts[peak] = peak, index + 1
        head, tail = 0, 1
        while head < tail:
            for beside in _around(wide(queue[head]), stride):
                if squares[beside] >= least and hearts[beside] == 0:
                    queue[tail], hearts[beside] = beside, index + 1
                    tail += 1
            head += 1
        lanes = side - least + 1
        too_long = tail > lanes * (_LONGEST_NARROW_ROOM * side - least + 1)
        too_slight = necks[peak] == side - 1 and tail == 1  # a mere swelling in a passage
        if side <= _WIDEST_CORRIDOR and (too_long or too_slight):
            for place in range(tail):
                hearts[queue[place]] = 0
    return hearts


@subroutine
def _cover(corners: Ints, squares: Ints, stride: int) -> Ints:
    """Spread each number in `corners` over its square."""
    covered, left = new_ints(corners.size, wide(0)), new_ints(corners.size, wide(0))
    for cell in range(corners.size - stride - 2, stride, -1):
        number, most = corners[cell], squares[cell] if corners[cell] else 0
        for after in (cell + 1, cell + stride, cell + stride + 1):
            if left[after] - 1 > most:
                number, most = covered[after], left[after] - 1
        covered[cell], left[cell] = number, most
    return covered


@subroutine
def _grow(rooms: Ints, allowed: Ints, stride: int) -> None:
    """Give each `allowed` cell to the nearest room that can get there over such cells."""
    queue = np.empty(rooms.size, np.int32)
    head = tail = 0
    for cell in range(rooms.size):
        if rooms[cell]:
            queue[tail] = cell
            tail += 1
    while head < tail:
        cell = wide(queue[head])
        head += 1
        for beside in neighbours(cell, stride):
            if allowed[beside] and rooms[beside] == 0:
                queue[tail], rooms[beside] = beside, rooms[cell]
                tail += 1


@subroutine
def _fringes(floor: Mask, rooms: Ints, stride: int) -> Ints:
    """The floor between a room and its wall, up to two deep, which squares are too blunt to reach.

    # # # # # # #
    # f f f . . .      Left to the corridor, f would run along the side of the room.
    # a a a # # #
    """
    fringes = new_ints(floor.size, wide(0))
    for cell in range(floor.size):
        if not floor[cell] or rooms[cell]:
            continue
        for step in neighbours(wide(0), stride):
            across = stride if abs(step) == 1 else 1
            if rooms[cell - step] and (floor[cell - across] or floor[cell + across]):
                if not floor[cell + step]:
                    fringes[cell] = 1
                elif not floor[cell + 2 * step]:
                    fringes[cell] = fringes[cell + step] = 1
    return fringes


@subroutine
def _nooks(floor: Mask, rooms: Ints, stride: int) -> Ints:
    """Shallow leftovers that lead nowhere: off one room, or beside the seam between two."""
    depths, queue = new_ints(floor.size, wide(0)), np.empty(floor.size, np.int32)
    for depth in range(1, _DEEPEST_NOOK + 1):
        for cell in range(floor.size):
            if floor[cell] and rooms[cell] == 0 and depths[cell] == 0:
                for beside in neighbours(cell, stride):
                    if rooms[beside] or 0 < depths[beside] < depth:
                        depths[cell] = depth

    nooks, seen = new_ints(floor.size, wide(0)), new_ints(floor.size, wide(0))
    for first in range(floor.size):
        if depths[first] == 0 or seen[first]:
            continue
        queue[0], seen[first] = first, 1
        head, tail, room = 0, 1, 0
        shallow, leads_on, at_seam = True, False, False
        while head < tail:
            cell = wide(queue[head])
            head += 1
            shallow = shallow and depths[cell] > 0
            for beside in neighbours(cell, stride):
                if rooms[beside]:
                    leads_on = leads_on or (room != 0 and room != rooms[beside])
                    at_seam = at_seam or _touches_another(rooms, stride, beside)
                    room = rooms[beside]
                elif floor[beside] and not seen[beside]:
                    queue[tail], seen[beside] = beside, 1
                    tail += 1
        for place in range(tail):
            nooks[queue[place]] = 1 if shallow and (at_seam or not leads_on) else 0
    return nooks


@inner
def _touches_another(rooms: Ints, stride: int, cell: int) -> bool:
    touches = False
    for beside in neighbours(cell, stride):
        touches = touches or (rooms[beside] != 0 and rooms[beside] != rooms[cell])
    return touches
