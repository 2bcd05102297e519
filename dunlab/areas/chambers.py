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

from dunlab.core.arrays import Ints, Mask, new_ints, new_mask, scratch
from dunlab.core.connectivity import solid_sets
from dunlab.core.grid import neighbours
from dunlab.core.jit import inner, kernel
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
    rooms = _cover(_cores(squares, stride), squares, stride)

    too_wide = new_ints(len(floor))
    for cell in range(len(floor)):
        too_wide[cell] = 1 if squares[cell] > _WIDEST_CORRIDOR else 0
    _grow(rooms, _cover(too_wide, squares, stride), stride)
    for cell in range(len(floor)):
        rooms[cell] = rooms[cell] if floor[cell] else 0
    _grow(rooms, _fringes(floor, rooms, stride), stride)
    _grow(rooms, _nooks(floor, rooms, stride), stride)
    return rooms


@kernel
def _without_pillars(floor: Mask, stride: int) -> Mask:
    """The floor, and every small island that stands in the open: pillars do not divide a hall."""
    sets = solid_sets(floor, stride)
    sizes = new_ints(len(floor))
    # An island's openness is its sides that face open floor, less those that face a passage.
    openness = new_ints(len(floor))
    for cell in range(len(floor)):
        if not floor[cell]:
            island = find(sets, cell)
            sizes[island] += 1
            continue
        in_the_open = False
        for row in (cell - stride, cell + stride):
            is_square = (floor[cell - 1] & floor[row - 1]) | (floor[cell + 1] & floor[row + 1])
            in_the_open |= floor[row] & is_square
        for other in neighbours(cell, stride):
            if not floor[other]:
                island = find(sets, other)
                openness[island] += 1 if in_the_open else -1
    clear = new_mask(len(floor))
    for cell in range(len(floor)):
        island = find(sets, cell)
        # A pillar in a close row of them has only one side in the open.
        least = -2 if sizes[island] == 1 else 0
        is_pillar = openness[island] >= least and sizes[island] <= _LARGEST_PILLAR
        clear[cell] = floor[cell] or is_pillar
    return clear


@kernel
def _largest_squares(clear: Mask, stride: int) -> Ints:
    """The side of the largest square that has its corner at each cell."""
    squares = new_ints(len(clear))
    for cell in range(stride + 1, len(clear)):
        if clear[cell]:
            west, north = squares[cell - 1], squares[cell - stride]
            squares[cell] = 1 + min(west, north, squares[cell - stride - 1])
    return squares


@kernel
def _largest_first(squares: Ints, stride: int) -> Ints:
    """The corners of squares wider than 1, in row order among equals."""
    places = new_ints(stride)
    for cell in range(len(squares)):
        places[squares[cell]] += 1
    count = 0
    for side in range(stride - 1, 1, -1):
        places[side], count = count, count + places[side]
    order = scratch(count)
    for cell in range(len(squares)):
        if squares[cell] > 1:
            order[places[squares[cell]]] = cell
            places[squares[cell]] += 1
    return order


@inner
def _around(cell: int, stride: int) -> tuple[int, ...]:
    """All eight neighbours. With only four, each step of a slanting wall would make a chamber."""
    above, below = cell - stride, cell + stride
    return above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1


@kernel
def _necks(squares: Ints, stride: int, order: Ints) -> Ints:
    """At each chamber's largest square, the side of the largest that can leave it. 0 elsewhere.

    Squares are added from the largest down, in sets that can slide into one another. The root of
    a set is its largest square. When two sets meet, the lesser is a chamber or a mere bulge.
    """
    sets, necks = new_ints(len(squares)), new_ints(len(squares))
    for index in range(len(order)):
        cell = order[index]
        side = squares[cell]
        sets[cell] = cell
        for other in _around(cell, stride):
            if sets[other] == 0:
                continue
            greater, lesser = find(sets, other), find(sets, cell)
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
    for index in range(len(order)):
        if sets[order[index]] == order[index]:
            necks[order[index]] = max(necks[order[index]], 1)
    return necks


@kernel
def _cores(squares: Ints, stride: int) -> Ints:
    """The room of each square that is too large to leave its chamber."""
    order = _largest_first(squares, stride)
    necks = _necks(squares, stride, order)
    cores, queue = new_ints(len(squares)), scratch(len(squares))
    for index in range(len(order)):
        peak = order[index]
        side = squares[peak]
        if necks[peak] == 0 or side < _NARROWEST_ROOM:
            continue
        least = max(necks[peak] + 1, side // 2 + 1, _NARROWEST_ROOM)
        queue[0], cores[peak] = peak, index + 1
        head, tail = 0, 1
        while head < tail:
            for other in _around(queue[head], stride):
                if squares[other] >= least and cores[other] == 0:
                    queue[tail], cores[other] = other, index + 1
                    tail += 1
            head += 1
        lanes = side - least + 1
        too_long = tail > lanes * (_LONGEST_NARROW_ROOM * side - least + 1)
        too_slight = necks[peak] == side - 1 and tail == 1  # It is only a bulge in a passage.
        if side <= _WIDEST_CORRIDOR and (too_long or too_slight):
            for place in range(tail):
                cores[queue[place]] = 0
    return cores


@kernel
def _cover(corners: Ints, squares: Ints, stride: int) -> Ints:
    """Spread each number in `corners` over its square."""
    covered, left = new_ints(len(corners)), new_ints(len(corners))
    for cell in range(len(corners) - stride - 2, stride, -1):
        number, most = corners[cell], squares[cell] if corners[cell] else 0
        for after in (cell + 1, cell + stride, cell + stride + 1):
            if left[after] - 1 > most:
                number, most = covered[after], left[after] - 1
        covered[cell], left[cell] = number, most
    return covered


@kernel
def _grow(rooms: Ints, allowed: Ints, stride: int) -> None:
    """Give each `allowed` cell to the nearest room that can get there over such cells."""
    queue = scratch(len(rooms))
    head = tail = 0
    for cell in range(len(rooms)):
        if rooms[cell]:
            queue[tail] = cell
            tail += 1
    sides = neighbours(0, stride)
    while head < tail:
        cell = queue[head]
        head += 1
        for step in sides:
            other = cell + step
            if allowed[other] and rooms[other] == 0:
                queue[tail], rooms[other] = other, rooms[cell]
                tail += 1


@kernel
def _fringes(floor: Mask, rooms: Ints, stride: int) -> Ints:
    """The floor between a room and its wall, up to two deep, which squares are too blunt to reach.

    # # # # # # #
    # f f f . . .      Left to the corridor, f would run along the side of the room.
    # a a a # # #
    """
    fringes = new_ints(len(floor))
    for cell in range(len(floor)):
        if not floor[cell] or rooms[cell]:
            continue
        for step in neighbours(0, stride):
            across = stride if abs(step) == 1 else 1
            if rooms[cell - step] and (floor[cell - across] or floor[cell + across]):
                if not floor[cell + step]:
                    fringes[cell] = 1
                elif not floor[cell + 2 * step]:
                    fringes[cell] = fringes[cell + step] = 1
    return fringes


@kernel
def _nooks(floor: Mask, rooms: Ints, stride: int) -> Ints:
    """The shallow leftovers that lead nowhere. They lie off one room, or where two rooms meet."""
    depths, queue = new_ints(len(floor)), scratch(len(floor))
    for depth in range(1, _DEEPEST_NOOK + 1):
        for cell in range(len(floor)):
            if floor[cell] and rooms[cell] == 0 and depths[cell] == 0:
                for other in neighbours(cell, stride):
                    if rooms[other] or 0 < depths[other] < depth:
                        depths[cell] = depth

    nooks, seen = new_ints(len(floor)), new_ints(len(floor))
    for first in range(len(floor)):
        if depths[first] == 0 or seen[first]:
            continue
        queue[0], seen[first] = first, 1
        head, tail, room = 0, 1, 0
        shallow, leads_on, at_seam = True, False, False
        while head < tail:
            cell = queue[head]
            head += 1
            shallow = shallow and depths[cell] > 0
            for other in neighbours(cell, stride):
                if rooms[other]:
                    leads_on = leads_on or (room != 0 and room != rooms[other])
                    at_seam = at_seam or _touches_another(rooms, stride, other)
                    room = rooms[other]
                elif floor[other] and not seen[other]:
                    queue[tail], seen[other] = other, 1
                    tail += 1
        for place in range(tail):
            nooks[queue[place]] = 1 if shallow and (at_seam or not leads_on) else 0
    return nooks


@inner
def _touches_another(rooms: Ints, stride: int, cell: int) -> bool:
    touches = False
    for other in neighbours(cell, stride):
        touches = touches or (rooms[other] != 0 and rooms[other] != rooms[cell])
    return touches
