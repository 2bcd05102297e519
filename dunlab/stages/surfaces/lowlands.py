"""Chooses the tiles that a surface covers: the lowest of a landscape made of noise.

The landscape takes no notice of walls, so one lake can spread over several rooms. Raising a share
only raises the water level, so the lakes that were there grow and stay where they are.
"""

from typing import NamedTuple

from dunlab.core.arrays import Ints, Mask, new_ints, new_mask, scratch
from dunlab.core.grid import count_in
from dunlab.core.jit import kernel
from dunlab.core.rng import Seed64, roll, scaled

_LEVELS = 2048  # Every height is below this.
_OPEN_REACH = 5  # Ground is open if there is floor for so many tiles round it.
_OPEN_DEPTH = 6  # Each tile of that floor lowers the ground by so much.
_PERIOD = 2**20  # From one river to the next is this far, in the units of a `Course`.
_LEVELS_A_TILE = 56  # So many levels of the noise push a river aside by one tile.


class Course(NamedTuple):
    """Rivers are parallel lines, which noise bends. Each field says how far it goes across them."""

    east: int  # for a step to the east
    south: int
    bend: int  # for a level of the noise
    offset: int


def course_of(seed: Seed64, width: int, height: int, spacing: float) -> Course:
    """Rivers that lie `spacing` tiles apart, of which one passes near the middle of the map."""
    tile = int(_PERIOD / min(spacing, 2.0 * (width + height)))
    slant = scaled(roll(seed, 0, 0), tile) - tile // 2
    east, south, bend = tile - abs(slant) // 4, slant, tile // _LEVELS_A_TILE
    if scaled(roll(seed, 0, 1), width + height) >= width:
        east, south = south, east
    middle = (width * east + height * south) // 2 + 512 * bend
    aside = (scaled(roll(seed, 0, 2), 2 * tile) - tile) * min(width, height) // 6
    return Course(east % _PERIOD, south, bend, _PERIOD // 2 + aside - middle)


def hills(seed: Seed64, stride: int, size: int, breadth: int) -> Ints:
    """Heights from 0 to 1023, with hills and hollows that are about `breadth` tiles across."""
    heights = new_ints(size)
    _add_noise(heights, stride, seed, breadth, 640)
    _add_noise(heights, stride, seed, breadth // 3 + 1, 380)
    return heights


@kernel
def _add_noise(heights: Ints, stride: int, seed: Seed64, spacing: int, most: int) -> None:
    """This is value noise: a roll at each point of a lattice, and a smooth blend between them."""
    blend = scratch(spacing)
    for step in range(spacing):
        blend[step] = 256 * step * step * (3 * spacing - 2 * step) // (spacing * spacing * spacing)
    rows, columns = len(heights) // stride, stride // spacing + 1
    above, below = scratch(columns * spacing), new_ints(columns * spacing)
    for line in range(rows // spacing + 2):
        right = scaled(roll(seed, spacing, line * 4096), most)
        for column in range(columns):
            left, right = right, scaled(roll(seed, spacing, line * 4096 + column + 1), most)
            for step in range(spacing):
                x = column * spacing + step
                above[x], below[x] = below[x], left + (right - left) * blend[step] // 256
        for y in range(max(line - 1, 0) * spacing, min(line * spacing, rows)):
            first, down = y * stride, blend[y % spacing]
            for x in range(stride):
                heights[first + x] += above[x] + (below[x] - above[x]) * down // 256


@kernel
def basins(noise: Ints, cells: Ints, floor_sums: Ints, stride: int) -> Ints:
    """The cells' heights. Open ground lies low, so lakes fill halls before passages."""
    heights, last_row, y = new_ints(len(noise)), len(noise) // stride - 2, 0
    for cell in cells:
        while cell >= (y + 1) * stride:
            y += 1
        x = cell - y * stride
        left, right = max(x - _OPEN_REACH - 1, 0), min(x + _OPEN_REACH, stride - 2)
        top, bottom = max(y - _OPEN_REACH - 1, 0), min(y + _OPEN_REACH, last_row)
        around = count_in(floor_sums, stride, left, top, right, bottom)
        heights[cell] = noise[cell] + _LEVELS // 2 - _OPEN_DEPTH * around
    return heights


@kernel
def valleys(noise: Ints, course: Course, stride: int) -> Ints:
    """Heights that rise with the distance from the nearest river."""
    heights = scratch(len(noise))
    for y in range(len(noise) // stride):
        across = (y * course.south + course.offset) % _PERIOD
        for cell in range(y * stride, (y + 1) * stride):
            bent = (across + noise[cell] * course.bend) & (_PERIOD - 1)
            heights[cell] = abs(bent - _PERIOD // 2) >> 9
            across = (across + course.east) & (_PERIOD - 1)
    return heights


@kernel
def lowest(heights: Ints, cells: Ints, wanted: int) -> Mask:
    """The `wanted` lowest of the cells. Among those of one height, the first are taken."""
    counts, chosen = new_ints(_LEVELS), new_mask(len(heights))
    for cell in cells:
        counts[heights[cell]] += 1
    level, left = 0, wanted
    while level < _LEVELS - 1 and counts[level] < left:
        left -= counts[level]
        level += 1
    for cell in cells:
        chosen[cell] = heights[cell] < level
        if heights[cell] == level and left > 0:
            chosen[cell] = True
            left -= 1
    return chosen
