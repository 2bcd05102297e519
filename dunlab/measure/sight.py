"""The one definition of sight.

Two floor tiles see each other if the straight line between their centres touches no solid tile,
not even at a corner. Pieces hide nothing, and doors count as open. As a test of one pair:

    across, down = 0, 0                        # tiles gone so far, of `wide` and `high`
    while (across, down) != (wide, high):
        lead = (2 * across + 1) * high - (2 * down + 1) * wide
        if lead == 0: the next tile across and the next tile down must both be floor
        if lead <= 0: across += 1
        if lead >= 0: down += 1
        this tile must be floor

The kernels give the same answers for all tiles at once. They walk the eight straight rays, and
fill each wedge between two rays by casting shadows.
"""

import math

import numpy as np

from dunlab.core.arrays import Ints, Mask, new_ints
from dunlab.core.grid import neighbours
from dunlab.core.jit import inner, kernel

# Trying every angle out to any length would cost more than linear time on a large, open map.
ANY_ANGLE_WITHIN = 100
_BEAM = 5  # A beam is five numbers: its row, and two slopes as numerator and denominator.


@kernel
def visible_from(floor: Mask, stride: int, origin: int) -> Mask:
    """The floor cells that `origin` sees, itself among them. None if it is solid."""
    seen = np.zeros(floor.size, np.bool_)
    if not floor[origin]:
        return seen
    seen[origin] = True
    beams = _room_for_beams(floor, stride)
    for across in neighbours(0, stride):
        runs = _runs(floor, across)
        for ahead in (stride, -stride) if abs(across) == 1 else (1, -1):
            _cast(runs, beams, origin, ahead, across, seen)
            for aside in (0, across):
                for step in range(1, _ray(floor, origin, ahead, aside) + 1):
                    seen[origin + step * (ahead + aside)] = True
    return seen


def longest_sightline(floor: Mask, stride: int) -> int:
    """The distance between the farthest two tiles that see each other, rounded up.

    Past `ANY_ANGLE_WITHIN`, only rows, columns and diagonals are tried.
    """
    squared = _longest_squared(floor, stride)
    return math.isqrt(squared - 1) + 1 if squared else 0


@kernel
def _longest_squared(floor: Mask, stride: int) -> int:
    longest = 0
    east, straight = 1, 0
    for ahead, aside in ((east, straight), (stride, straight), (stride, east), (stride, -east)):
        for cell in range(floor.size):
            if floor[cell] and not _can_look(floor, cell, -ahead, -aside):
                steps = _ray(floor, cell, ahead, aside)
                longest = max(longest, steps * steps * (2 if aside else 1))

    # Sight is mutual, so the four wedges that face south find every pair.
    beams, unmarked = _room_for_beams(floor, stride), np.zeros(0, np.bool_)
    for ahead, across in ((stride, east), (stride, -east), (east, stride), (-east, stride)):
        runs = _runs(floor, across)
        for cell in range(floor.size):
            if longest >= ANY_ANGLE_WITHIN**2:
                return longest
            if floor[cell] and floor[cell + ahead]:
                found = _cast(runs, beams, cell, ahead, across, unmarked)
                longest = max(longest, min(found, ANY_ANGLE_WITHIN**2))
    return longest


@inner
def _can_look(floor: Mask, cell: int, ahead: int, aside: int) -> bool:
    return bool(floor[cell + ahead] & floor[cell + aside] & floor[cell + ahead + aside])


@inner
def _ray(floor: Mask, cell: int, ahead: int, aside: int) -> int:
    """How many tiles are seen along a row or column (`aside` is 0) or a diagonal."""
    steps = 0
    while _can_look(floor, cell + steps * (ahead + aside), ahead, aside):
        steps += 1
    return steps


@kernel
def _runs(floor: Mask, step: int) -> Ints:
    """How many floor cells there are in a line from each cell, itself the first."""
    runs = new_ints(floor.size)
    for index in range(floor.size):
        cell = floor.size - 1 - index if step > 0 else index
        if floor[cell]:
            runs[cell] = runs[cell + step] + 1
    return runs


@kernel
def _room_for_beams(floor: Mask, stride: int) -> Ints:
    # Each beam that waits its turn ends at a solid tile, and no tile ends two.
    return np.empty(_BEAM * (floor.size // 2 + stride), np.int32)


@inner
def _cast(runs: Ints, beams: Ints, origin: int, ahead: int, across: int, seen: Mask) -> int:
    """The squared distance of the farthest tile seen in a wedge. Marks all, if `seen` has room.

    The tile at `row` steps ahead and `column` across has the slope column / row. A beam is the
    slopes strictly between `low` and `high` that nothing has shaded yet. `runs` go across.
    """
    beams[0], beams[1], beams[2], beams[3], beams[4] = 1, 0, 1, 1, 1
    top, farthest = _BEAM, 0
    while top:
        top -= _BEAM
        row, low, low_per = beams[top], beams[top + 1], beams[top + 2]
        high, high_per = beams[top + 3], beams[top + 4]
        first = origin + row * ahead
        column = (low * (2 * row - 1) + low_per) // (2 * low_per)
        while low * high_per < high * low_per:
            # A solid tile shades from its far, inner corner to its near, outer one.
            column += runs[first + column * across]
            end, end_per = 2 * column - 1, 2 * row + 1
            is_last = end * high_per >= high * end_per
            if is_last:
                end, end_per = high, high_per
            if low * end_per < end * low_per:
                beams[top], beams[top + 1], beams[top + 2] = row + 1, low, low_per
                beams[top + 3], beams[top + 4] = end, end_per
                top += _BEAM
                lit = (end * row - 1) // end_per
                while lit * low_per > low * row:
                    farthest = max(farthest, row * row + lit * lit)
                    if seen.size == 0:
                        break
                    seen[first + lit * across] = True
                    lit -= 1
            if is_last:
                break
            low, low_per = 2 * column + 1, 2 * row - 1
            column += 1
    return farthest
