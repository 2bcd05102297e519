"""Works out which areas touch, how deep each lies, and what part it plays."""

from typing import NamedTuple

from dunlab.areas.division import NO_AREA, Division
from dunlab.core.arrays import Ints, Mask, filled, new_ints, new_mask, scratch
from dunlab.core.grid import neighbours
from dunlab.core.jit import inner, kernel
from dunlab.core.walks import UNREACHED

# The roles. An area with both the start and the exit has the first. A dead end is off the main
# path and has at most one neighbour.
START_AREA, EXIT_AREA, MAIN_PATH, SIDE_BRANCH, DEAD_END = range(5)


class Graph(NamedTuple):
    """All but `links` and `on_border` are by area."""

    links: Ints  # Area `a` touches `links[first_link[a] : first_link[a + 1]]`, lowest first.
    first_link: Ints
    depth: Ints  # the fewest borders between it and the start's area; UNREACHED if there is no way
    role: Ints
    on_border: Mask  # by cell: whether another area is beside it


@kernel
def link(division: Division, stride: int, start: int, goal: int, route: Ints) -> Graph:
    """The graph of a division. The start and the goal may be nowhere, and the route empty."""
    area_of, count = division.area_of, len(division.is_room)
    on_border, first_link = _borders(area_of, stride), new_ints(count + 1)
    links = _links(division, on_border, stride, first_link)

    depth = filled(count, UNREACHED)
    queue, home = scratch(count), area_of[start]
    head = tail = 0
    if home != NO_AREA:
        queue[0], depth[home], tail = home, 0, 1
    while head < tail:
        area = queue[head]
        head += 1
        for place in range(first_link[area], first_link[area + 1]):
            other = links[place]
            if depth[other] == UNREACHED:
                queue[tail], depth[other] = other, depth[area] + 1
                tail += 1

    role = scratch(count)
    for area in range(count):
        role[area] = SIDE_BRANCH if first_link[area + 1] - first_link[area] > 1 else DEAD_END
    for cell in route:
        role[area_of[cell]] = MAIN_PATH
    if area_of[goal] != NO_AREA:
        role[area_of[goal]] = EXIT_AREA
    if home != NO_AREA:
        role[home] = START_AREA
    return Graph(links, first_link, depth, role, on_border)


@kernel
def deepen(depth: Ints, division: Division, stride: int, start: int, steps: Ints) -> None:
    """Count the depths again, along shortest walks alone, so that a way back is no short cut."""
    area_of, queue, tail = division.area_of, scratch(len(depth)), 1
    head = 0
    for area in range(len(depth)):
        depth[area] = UNREACHED
    queue[0], depth[area_of[start]] = area_of[start], 0
    while head < tail:
        area = queue[head]
        head += 1
        for cell in division.cells[division.first_cell[area] : division.first_cell[area + 1]]:
            for other in neighbours(cell, stride):
                is_onward = steps[cell] >= 0 and steps[other] == steps[cell] + 1
                if is_onward and depth[area_of[other]] == UNREACHED:
                    queue[tail], depth[area_of[other]] = area_of[other], depth[area] + 1
                    tail += 1


@inner
def _borders(area_of: Ints, stride: int) -> Mask:
    on_border = new_mask(len(area_of))
    for cell in range(stride, len(area_of) - stride):
        here, west, east = area_of[cell], area_of[cell - 1], area_of[cell + 1]
        north, south = area_of[cell - stride], area_of[cell + stride]
        on_border[cell] = (here != NO_AREA) & (
            ((west != here) & (west != NO_AREA))
            | ((east != here) & (east != NO_AREA))
            | ((north != here) & (north != NO_AREA))
            | ((south != here) & (south != NO_AREA))
        )
    return on_border


@inner
def _links(division: Division, on_border: Mask, stride: int, first_link: Ints) -> Ints:
    """Fill in `first_link`, and return the links."""
    area_of, cells, count = division.area_of, division.cells, len(division.is_room)
    # A flat map of n areas has fewer than 3n borders, and each is listed from both sides.
    found, last_met_by, total = scratch(6 * count), filled(count, NO_AREA), 0
    for area in range(count):
        for place in range(division.first_cell[area], division.first_cell[area + 1]):
            if on_border[cells[place]]:
                for cell in neighbours(cells[place], stride):
                    other = area_of[cell]
                    if other not in (area, NO_AREA) and last_met_by[other] != area:
                        found[total], last_met_by[other] = other, area
                        total += 1
        first_link[area + 1] = total

    # Touching is mutual, so writing each area in turn into its neighbours' lists sorts them all.
    links, listed = scratch(total), new_ints(count)
    for area in range(count):
        for place in range(first_link[area], first_link[area + 1]):
            other = found[place]
            links[first_link[other] + listed[other]] = area
            listed[other] += 1
    return links
