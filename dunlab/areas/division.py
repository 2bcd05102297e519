"""Gives every floor tile to exactly one area, and each area one piece of floor."""

from typing import NamedTuple

from dunlab.areas.corridors import find_corridors
from dunlab.core.arrays import Ints, Mask, erased, filled, highest, new_ints, new_mask, scratch
from dunlab.core.jit import kernel
from dunlab.core.regions import label_runs, runs_of

NO_AREA = -1


class Division(NamedTuple):
    """Areas are numbered from 0, in the row order of their first tiles."""

    area_of: Ints  # by cell; NO_AREA off the floor
    is_room: Mask  # by area
    cells: Ints  # Area `a` has `cells[first_cell[a] : first_cell[a + 1]]`, in row order.
    first_cell: Ints


@kernel
def divide(floor: Mask, stride: int, rooms: Ints) -> Division:
    """Divide a floor whose rooms are numbered from 1. A room that was cut in two becomes two."""
    # An owner is a room's number, or minus a corridor's.
    owners = scratch(len(floor))
    for cell in range(len(floor)):
        owners[cell] = rooms[cell] * floor[cell]
    corridors = find_corridors(floor, owners, stride)
    for cell in range(len(floor)):
        owners[cell] -= corridors[cell]
    return _division_by(owners, stride)


@kernel
def cut_down(division: Division, kept: Mask, stride: int) -> Division:
    """The parts of each area that are `kept`, each as an area of the same kind."""
    owners = new_ints(len(kept))
    for cell in division.cells:
        area = division.area_of[cell]
        owners[cell] = (area + 1 if division.is_room[area] else -area - 1) * kept[cell]
    return _division_by(owners, stride)


@kernel
def _division_by(owners: Ints, stride: int) -> Division:
    runs = runs_of(owners)
    labels, sizes = label_runs(runs, stride)
    count = len(sizes) - 1
    first_cell, is_room = new_ints(count + 1), new_mask(count)
    for area in range(count):
        first_cell[area + 1] = first_cell[area] + sizes[area + 1]
    area_of = filled(len(owners), NO_AREA)
    cells, listed = scratch(first_cell[count]), new_ints(count)
    for run in range(len(labels)):
        area = labels[run] - 1
        is_room[area] = runs.values[run] > 0
        place = first_cell[area] + listed[area]
        for cell in range(runs.starts[run], runs.ends[run]):
            area_of[cell], cells[place] = area, cell
            place += 1
        listed[area] = place - first_cell[area]
    return Division(area_of, is_room, cells, first_cell)


@kernel
def overlaid(below: Ints, above: Ints) -> Ints:
    """Two grids of numbered rooms as one. The upper grid's numbers follow the lower's highest."""
    rooms, last = scratch(len(below)), highest(below)
    for cell in range(len(below)):
        rooms[cell] = above[cell] + last if above[cell] > 0 else below[cell]
    return rooms


def parted_at(division: Division, mask: Mask) -> Division:
    """The same areas, but for `area_of` on the mask's cells, where they no longer touch."""
    area_of = erased(division.area_of, mask, NO_AREA)
    return Division(area_of, division.is_room, division.cells, division.first_cell)


@kernel
def centres_of(division: Division, stride: int) -> Ints:
    """For each area, its cell that is nearest to its middle, and the first of those."""
    cells, first_cell = division.cells, division.first_cell
    centres = new_ints(len(division.is_room))
    for area in range(len(centres)):
        first, end = first_cell[area], first_cell[area + 1]
        # The middle is counted in half tiles.
        middle_x = middle_y = 0
        for index in range(first, end):
            middle_x += 2 * (cells[index] % stride)
            middle_y += 2 * (cells[index] // stride)
        middle_x, middle_y, nearest = middle_x // (end - first), middle_y // (end - first), -1
        for index in range(first, end):
            across = 2 * (cells[index] % stride) - middle_x
            down = 2 * (cells[index] // stride) - middle_y
            if nearest < 0 or across * across + down * down < nearest:
                centres[area], nearest = cells[index], across * across + down * down
    return centres


@kernel
def areas_with(division: Division, mask: Mask) -> Mask:
    """For each area, whether it has any of the mask's cells."""
    found = new_mask(len(division.is_room))
    for cell in division.cells:
        if mask[cell]:
            found[division.area_of[cell]] = True
    return found


@kernel
def highest_by_area(division: Division, grid: Ints) -> Ints:
    """For each area, the highest number that the grid has on it. An empty grid gives zeros."""
    found = new_ints(len(division.is_room))
    for index in range(len(division.cells) if len(grid) else 0):
        cell = division.cells[index]
        found[division.area_of[cell]] = max(found[division.area_of[cell]], grid[cell])
    return found
