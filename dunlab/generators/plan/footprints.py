"""A room that is ready to be put down, whether it is a vault or one of our shapes.

It is walled all round, and its *doorways* are the stretches of wall, as wide as the player, that a
link may open. A doorway is written as `4 * cell + direction`, with its top left cell and the way
out. A vault's drawn doorways count as wall until they are used.

    # # # D # # #      # # D D D # #
    # . . . . . #      # . . . . . #
    # . . . . . #      D . . . . . D
    # . . . . . #      # . . . . . #
    # D # # # # #      # # D D D # #
       a vault          a rectangle
"""

from functools import lru_cache
from typing import NamedTuple

from dunlab.core.arrays import (
    NO_LIMIT,
    Ints,
    Mask,
    cells_where,
    count_by_label,
    ints_of,
    look_up,
    new_ints,
    new_longs,
    new_mask,
    scratch,
    stable_order,
)
from dunlab.core.grid import NOWHERE, beside, cell_at, dilated, neighbours, x_of, y_of
from dunlab.core.jit import inner, kernel
from dunlab.core.regions import label_regions, region_with
from dunlab.core.rng import Seed64
from dunlab.generators.rooms.shapes import RoomStyle, draw_rooms
from dunlab.model.drawing import FLOOR_GLYPH, UNDECIDED_GLYPH, Sketch
from dunlab.model.tiles import DOOR, ONE_WAY_DOOR, door_cells
from dunlab.stages.drawing.glyphs import Legend, padded
from dunlab.stages.drawing.poses import Template

_CORNER_PRICE = 12
_WIDEST_GAP = 3  # A wider opening in a vault's wall is an open side, which is walled from outside.


class Footprint(NamedTuple):
    """Its cells are those of a framed grid of its own."""

    width: int
    height: int
    floor: Ints
    walls: Ints
    covers: Mask  # the floor and the walls
    doorways: Ints
    prices: Ints  # by doorway; see `prices_of`
    bare: Ints  # the floor on which a key, the start or the exit may stand, from the middle out
    glyphs: Ints  # It is empty but for a vault.


def shape_of(width: int, height: int, style: RoomStyle, body: int, seed: Seed64) -> Footprint:
    """One of our shapes, with floor of that size."""
    stride = width + 4
    rooms = new_ints(stride * (height + 4))
    draw_rooms(rooms, stride, ints_of([1, 1, width, height]), style, seed)
    return _walled_shape(rooms > 0, stride, body)


@kernel
def _walled_shape(floor: Mask, stride: int, body: int) -> Footprint:
    covers, walls, cells = dilated(floor, stride, 1), new_mask(len(floor)), cells_where(floor)
    for cell in range(len(floor)):
        walls[cell] = covers[cell] and not floor[cell]
    doorways = doorways_of(cells, floor, floor, walls, stride, body)
    width, height = stride - 2, len(floor) // stride - 2
    bare = _from_the_middle(cells, width, height)
    prices = prices_of(doorways, floor, stride, body, cell_at(width // 2, height // 2, stride))
    ring = cells_where(walls)
    return Footprint(width, height, cells, ring, covers, doorways, prices, bare, new_ints(0))


@lru_cache(maxsize=256)
def poses_of(template: Template, body: int) -> list[Footprint]:
    """A vault in each way in which it may be turned."""
    poses: list[Footprint] = []
    for sketch in template.sketches:
        poses.append(_walled_vault(padded(sketch, 1), template.legend, body))
    return poses


def most_links(template: Template, body: int) -> int:
    """Turning a vault can change by one how many doorways an open side has space for."""
    most = NO_LIMIT
    for pose in poses_of(template, body):
        most = min(most, len(pose.doorways))
    return most


def _walled_vault(sketch: Sketch, legend: Legend, body: int) -> Footprint:
    glyphs, stride = sketch.glyphs, sketch.width + 2
    outside = region_with(glyphs == UNDECIDED_GLYPH, stride, cell_at(0, 0, stride))
    gaps = _gaps_in_wall(glyphs, legend, outside, stride)
    floor = look_up(legend.floor, glyphs) & ~gaps
    covers = dilated(floor, stride, 1) | (glyphs > 0) & ~outside
    # Links meet only the part that can be crossed freely, so that no vault adds a lock to one.
    stops = (legend.kinds == DOOR) & (legend.locks > 0) | (legend.kinds == ONE_WAY_DOOR)
    free = floor & look_up(legend.passable & ~stops, glyphs)
    labels, sizes = label_regions(free, stride)
    is_met = count_by_label(labels, free & beside(gaps | outside, stride), len(sizes)) > 0
    hall = region_with(look_up(is_met, labels), stride, NOWHERE)
    doorways = doorways_of(cells_where(hall), floor, hall, gaps | outside, stride, body)
    doorways = _usable(doorways, outside | (glyphs == 0), stride, body)
    return Footprint(
        sketch.width,
        sketch.height,
        cells_where(floor),
        cells_where(covers & ~floor),
        covers,
        doorways,
        new_ints(len(doorways)),
        _from_the_middle(cells_where(hall & (glyphs == FLOOR_GLYPH)), sketch.width, sketch.height),
        glyphs,
    )


def _usable(doorways: Ints, outside: Mask, stride: int, body: int) -> Ints:
    """Those that lead outside, less any that could not be open together with an earlier one."""
    kept: list[int] = []
    crowded: list[int] = []
    for each in doorways:
        doorway = int(each)
        if outside[doorway // 4 + neighbours(0, stride)[doorway % 4]] and doorway not in crowded:
            kept.append(doorway)
            for index in range(1, body + 1):
                crowded.append(doorway + 4 * index * along_wall(doorway % 4, stride))
    return ints_of(kept)


def _gaps_in_wall(glyphs: Ints, legend: Legend, outside: Mask, stride: int) -> Mask:
    """The short stretches of floor or door that face outside and have rock at both ends."""
    gaps = new_mask(len(glyphs))
    is_opening = look_up(door_cells(legend.kinds), glyphs) | (glyphs == FLOOR_GLYPH)
    for first in cells_where(is_opening):
        for direction in range(4):
            out, along, end = neighbours(0, stride)[direction], along_wall(direction, stride), first
            while is_opening[end] and outside[end + out]:
                end += along
            is_framed = legend.rock[glyphs[first - along]] and legend.rock[glyphs[end]]
            for index in range(_WIDEST_GAP if end - first <= _WIDEST_GAP * along else 0):
                if is_framed and first + index * along < end:
                    gaps[first + index * along] = True
    return gaps


@inner
def along_wall(direction: int, stride: int) -> int:
    """The step from one cell to the next of a doorway that leads out in that direction."""
    return stride if direction % 2 else 1


@kernel
def doorways_of(
    cells: Ints, floor: Mask, hall: Mask, openings: Mask, stride: int, body: int
) -> Ints:
    """The stretches of wall beside the cells that have some of the `openings` in them.

    Behind each is enough of the `hall` for the player to stand in.
    """
    found, count = scratch(4 * len(cells)), 0
    for direction in range(4):
        out, along = neighbours(0, stride)[direction], along_wall(direction, stride)
        for cell in cells:
            fits, can_open, index = not floor[cell + out], False, 0
            while fits and index < body:
                behind = cell + index * along
                for depth in range(body):
                    fits = fits and hall[behind - depth * out]
                fits = fits and not floor[behind + out]
                can_open = can_open or (fits and openings[behind + out])
                index += 1
            if fits and can_open:
                found[count] = 4 * (cell + out) + direction
                count += 1
    return found[:count]


@kernel
def prices_of(doorways: Ints, floor: Mask, stride: int, body: int, middle: int) -> Ints:
    """What counts against each doorway: a door looks best in the middle of a straight wall."""
    prices = scratch(len(doorways))
    for index in range(len(doorways)):
        cell, direction = doorways[index] >> 2, doorways[index] & 3
        behind, along = cell - neighbours(0, stride)[direction], along_wall(direction, stride)
        offset = (
            cell // stride - middle // stride if direction % 2 else cell % stride - middle % stride
        )
        is_corner = not (floor[behind - along] and floor[behind + body * along])
        prices[index] = abs(offset + body // 2) + _CORNER_PRICE * is_corner
    return prices


@kernel
def _from_the_middle(cells: Ints, width: int, height: int) -> Ints:
    distances, sorted_cells = new_longs(len(cells)), scratch(len(cells))
    for index in range(len(cells)):
        across = 2 * x_of(cells[index], width + 2) + 1 - width
        down = 2 * y_of(cells[index], width + 2) + 1 - height
        distances[index] = across * across + down * down
    order = stable_order(distances)
    for index in range(len(cells)):
        sorted_cells[index] = cells[order[index]]
    return sorted_cells


@kernel
def on_map(cells: Ints, width: int, corner: int, stride: int) -> Ints:
    """A footprint's cells as the map's, when its top left tile lies on the cell `corner`."""
    moved = scratch(len(cells))
    for index in range(len(cells)):
        x, y = x_of(cells[index], width + 2), y_of(cells[index], width + 2)
        moved[index] = corner + y * stride + x
    return moved


@kernel
def doorways_on_map(footprint: Footprint, corner: int, stride: int) -> Ints:
    moved = scratch(len(footprint.doorways))
    for index in range(len(moved)):
        cell, own_stride = footprint.doorways[index] >> 2, footprint.width + 2
        place = corner + y_of(cell, own_stride) * stride + x_of(cell, own_stride)
        moved[index] = 4 * place + (footprint.doorways[index] & 3)
    return moved
