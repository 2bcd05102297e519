"""One try at laying a plan: the rooms and passages that are down so far, and what is amiss."""

from dataclasses import dataclass, field
from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, new_longs, stable_order
from dunlab.core.grid import NOWHERE
from dunlab.generators.plan.footprints import Footprint
from dunlab.generators.plan.graph import NO_ROOM, OPEN
from dunlab.generators.plan.ground import Ground, Site, Wish, apart, best_spot, dig_link, put_room
from dunlab.stages.drawing.poses import Template

# These weigh a layout's flaws.
PER_SIDE_ROOM, PER_LINK, PER_ROOM, IF_UNPLAYABLE = 1, 2, 20, 100_000
_DETOURS = (12, 48, 200)  # A corridor is looked for within each of these lengths in turn.
_MOST_NEIGHBOURS = 6


class Shape(NamedTuple):
    vault: Template | None
    poses: list[Footprint]
    links: int  # how many it must have doorways for


class Placed(NamedTuple):
    room: int  # of the plan; NO_ROOM for a side room
    vault: Template | None
    footprint: Footprint
    corner: int
    site: Site


class Passage(NamedTuple):
    start: int  # the doorway in which its door stands, if it has one
    end: int
    kind: int
    is_forward: bool  # It starts in the room that its link names first.


@dataclass(eq=False)
class Layout:
    ground: Ground
    part_count: int  # The parts of a drawing take the first numbers, and the rooms follow.
    places: Ints  # for each of the plan's rooms, its place in `placed` from 1, or 0
    missing: Mask  # by link
    placed: list[Placed] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    longest: int = 0  # corridor
    flaws: int = 0
    inevitable: int = 0  # the flaws of links that would have to cross others
    is_playable: bool = False  # with its locks and one-way doors


def site_of(layout: Layout, room: int) -> Site:
    return layout.placed[int(layout.places[room]) - 1].site


def put(
    layout: Layout, room: int, vault: Template | None, footprint: Footprint, corner: int
) -> None:
    site = put_room(layout.ground, footprint, corner, layout.part_count + len(layout.placed) + 1)
    layout.placed.append(Placed(room, vault, footprint, corner, site))
    if room != NO_ROOM:
        layout.places[room] = len(layout.placed)


def put_near(layout: Layout, room: int, shape: Shape, source: Site, wish: Wish) -> bool:
    """Put a room down in the pose and spot that suit best, and say whether there are any."""
    best, corner, cost = 0, NOWHERE, NO_LIMIT
    for pose in range(len(shape.poses)):
        spot = best_spot(layout.ground, shape.poses[pose], shape.links, source, wish, cost)
        if spot.cost < cost:
            best, corner, cost = pose, spot.corner, spot.cost
    if cost < NO_LIMIT:
        put(layout, room, shape.vault, shape.poses[best], corner)
    return cost < NO_LIMIT


def dig(layout: Layout, source: Site, target: Site, kind: int, is_forward: bool) -> bool:
    """A corridor's owner is minus the number of rooms so far, which the replay goes by."""
    for reach in _DETOURS:
        if _dig_within(layout, source, target, Passage(0, 0, kind, is_forward), reach):
            return True
    return False


def _dig_within(layout: Layout, source: Site, target: Site, wanted: Passage, reach: int) -> bool:
    way = dig_link(layout.ground, source, target, reach, -len(layout.placed))
    if way.cost < NO_LIMIT:
        layout.passages.append(Passage(way.start, way.end, wanted.kind, wanted.is_forward))
        layout.longest = max(layout.longest, way.length)
    return way.cost < NO_LIMIT


def join_anywhere(layout: Layout, site: Site) -> None:
    """Join a site to one of the nearest rooms, however far off they are."""
    distances, stride = new_longs(len(layout.placed)), layout.ground.stride
    for index in range(len(distances)):
        distances[index] = apart(site.middle, layout.placed[index].site.middle, stride)
    for index in stable_order(distances)[:_MOST_NEIGHBOURS]:
        room, reach = layout.placed[index].site, 2 * int(distances[index]) + _DETOURS[0]
        if room.number != site.number and _dig_within(
            layout, site, room, Passage(0, 0, OPEN, True), reach
        ):
            return
    layout.flaws += PER_ROOM
