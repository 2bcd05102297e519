"""The parts of a drawing, which a plan is laid round. Each is joined to one room as a dead end."""

from typing import NamedTuple

from dunlab.areas.division import divide
from dunlab.core.arrays import Ints
from dunlab.core.grid import NOWHERE, beside, cell_at, dilated, inset, x_of, y_of
from dunlab.core.regions import label_regions
from dunlab.generators.plan.footprints import (
    Footprint,
    doorways_of,
    doorways_on_map,
    on_map,
    prices_of,
)
from dunlab.generators.plan.graph import OPEN
from dunlab.generators.plan.ground import Ground, Site, doorways_lacking, fits, put_drawn
from dunlab.generators.plan.layout import PER_ROOM, PER_SIDE_ROOM, Layout, Shape, dig, put, site_of
from dunlab.model.drawn import Drawn


class DrawnPart(NamedTuple):
    cells: Ints
    site: Site
    has_start: bool
    has_exit: bool
    lone_end: int  # the cell of a start or an exit that is all there is to it, as with stairs


class Ends(NamedTuple):
    start_room: int
    exit_room: int
    start: int  # the cell on which it is drawn, if it is
    exit: int


def parts_of(drawn: Drawn, stride: int, body: int) -> list[DrawnPart]:
    parts: list[DrawnPart] = []
    if drawn.is_empty:
        return parts
    inside = inset(1, stride, len(drawn.rock)) | beside(drawn.lone_pieces, stride)
    clearings = dilated(drawn.lone_pieces, stride, body) & inside
    floor = drawn.floor | clearings & ~drawn.rock
    hall, openings = floor & ~drawn.blocked, ~drawn.rock
    area_of, _, all_cells, first_cell = divide(floor, stride, label_regions(floor, stride).labels)
    for area in range(len(first_cell) - 1):
        cells, drawn_tiles = all_cells[first_cell[area] : first_cell[area + 1]], 0
        for cell in cells:
            drawn_tiles += int(drawn.floor[cell])
        has_start, has_exit = bool(area_of[drawn.start] == area), bool(area_of[drawn.exit] == area)
        end = drawn.start if has_start else drawn.exit if has_exit else NOWHERE
        doorways = doorways_of(cells, floor, hall, openings, stride, body)
        if len(doorways) == 0:  # A corridor may then be wider than the gap that it meets.
            doorways = doorways_of(cells, floor, hall | drawn.rock, openings, stride, body)
        middle = int(cells[len(cells) // 2])
        site = Site(area + 1, middle, doorways, prices_of(doorways, floor, stride, body, middle))
        parts.append(
            DrawnPart(cells, site, has_start, has_exit, end if drawn_tiles == 1 else NOWHERE)
        )
    return parts


def _corner_over(ground: Ground, footprint: Footprint, links: int, cell: int, avoided: int) -> int:
    """The corner at which a room has a cell on its bare floor, nearest its middle, or -1.

    The room must also keep well clear of the `avoided` cell, if there is one.
    """
    stride, width, height = ground.stride, footprint.width, footprint.height
    floor = on_map(footprint.floor, width, 0, stride)
    walls = on_map(footprint.walls, width, 0, stride)
    for spot in footprint.bare:
        x = x_of(cell, stride) - x_of(int(spot), width + 2)
        y = y_of(cell, stride) - y_of(int(spot), width + 2)
        across, down = x_of(avoided, stride) - x, y_of(avoided, stride) - y
        margin = max(-across, across + 1 - width, -down, down + 1 - height)
        is_clear = avoided == NOWHERE or margin > ground.body
        if is_clear and fits(ground, footprint, floor, walls, x, y):
            corner = cell_at(x, y, stride)
            if doorways_lacking(ground, doorways_on_map(footprint, corner, stride), links) == 0:
                return corner
    return -1


def put_parts(layout: Layout, parts: list[DrawnPart], ends: Ends, shapes: list[Shape]) -> list[int]:
    """Put the drawing down, and return the places of the parts that have yet to be joined.

    Where there are stairs alone, the start's or the exit's room is built round them if it fits.
    """
    unjoined: list[int] = []
    for index in range(len(parts)):
        if parts[index].lone_end == NOWHERE:
            put_drawn(layout.ground, parts[index].cells, index + 1)
            unjoined.append(index)
    for index in range(len(parts)):
        part = parts[index]
        if part.lone_end == NOWHERE:
            continue
        room = ends.start_room if part.has_start else ends.exit_room
        for pose in shapes[room].poses:
            avoided = ends.exit if part.has_start else ends.start
            corner = _corner_over(layout.ground, pose, shapes[room].links, part.lone_end, avoided)
            if corner >= 0 and not layout.places[room]:
                put(layout, room, shapes[room].vault, pose, corner)
        if layout.ground.owners[part.lone_end] == 0:
            put_drawn(layout.ground, part.cells, index + 1)
            unjoined.append(index)
            layout.flaws += PER_SIDE_ROOM
    return unjoined


def join_own_parts(
    layout: Layout, parts: list[DrawnPart], unjoined: list[int], ends: Ends, room: int
) -> None:
    """Join a room to the parts that hold its start or its exit."""
    for index in unjoined.copy():
        is_exits = parts[index].has_exit and room == ends.exit_room
        if room == ends.start_room if parts[index].has_start else is_exits:
            if dig(layout, parts[index].site, site_of(layout, room), OPEN, True):
                unjoined.remove(index)
            else:
                layout.flaws += PER_ROOM
