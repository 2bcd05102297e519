"""A draft's rooms and corridors, and a record of each for programs, pictures and exports."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from dunlab.areas.chambers import find_chambers
from dunlab.areas.division import (
    Division,
    areas_with,
    centres_of,
    cut_down,
    divide,
    highest_by_area,
    overlaid,
    parted_at,
)
from dunlab.areas.graph import Graph, deepen, link
from dunlab.core.arrays import Ints, Mask, count_true, new_mask
from dunlab.core.grid import NOWHERE, tiles_of
from dunlab.core.walks import steps_to_touch
from dunlab.model.draft import Draft, ground_of
from dunlab.model.surfaces import deep_cells
from dunlab.model.tiles import MOST_LOCKS, locked_doors
from dunlab.model.vaults import name_in
from dunlab.model.ways import open_steps

Role = Literal["start", "exit", "main_path", "side_branch", "dead_end"]
ROLES: tuple[Role, ...] = get_args(Role)  # in the order of the numbers in `dunlab.areas.graph`
DECOR_THEMES = ("storeroom", "cellar", "prison", "shrine", "fountain")  # numbered from 1


@dataclass(frozen=True, slots=True)
class Area:
    """A room or a corridor. `level.area_map == area.id` gives its tiles."""

    id: int  # its place in `level.areas`
    kind: Literal["room", "corridor"]
    neighbours: tuple[int, ...]  # the areas that it touches
    role: Role
    depth: int  # the fewest borders between it and the start's area; -1 if there is no way
    locks: tuple[int, ...]  # those that every walk to it from the start must pass
    size: int  # in tiles
    centre: tuple[int, int]  # the `(x, y)` of its tile that is nearest to its middle
    tags: tuple[str, ...] = ()  # its name in a plan, its vault's name, and its decor's theme

    @property
    def name(self) -> str:
        return f"{self.kind.capitalize()} {self.id}"


def divide_floor(draft: Draft, floor: Mask) -> Division:
    """Rooms are the generator's own if it names any, and each vault is one whatever its shape."""
    rooms, drawn = draft.carving.rooms, draft.drawn
    if len(rooms) == 0:
        rooms = find_chambers(
            floor & (drawn.vault_of == 0) if drawn.vaults else floor, draft.stride
        )
    return divide(floor, draft.stride, overlaid(rooms, drawn.vault_of) if drawn.vaults else rooms)


def division_of_draft(draft: Draft) -> Division:
    """The division of the whole floor, which is worked out when it is first needed."""
    if draft.division is None:
        draft.division = divide_floor(draft, draft.floor)
    return draft.division


def divide_walkable(draft: Draft) -> Division:
    """The areas as furnishing sees them, without the tiles that cannot be walked on."""
    if draft.has_surfaces:
        return cut_down(division_of_draft(draft), draft.walkable, draft.stride)
    return divide_floor(draft, draft.walkable)


def graph_of_draft(draft: Draft) -> Graph:
    return link_areas(draft, division_of_draft(draft), draft.exit, draft.route)


def link_areas(draft: Draft, division: Division, goal: int, route: Ints) -> Graph:
    """Areas that meet only under a lake are no neighbours."""
    if draft.has_surfaces:
        division = parted_at(division, deep_cells(draft.surface))
    graph = link(division, draft.stride, draft.start, goal, route)
    if draft.has_one_way_doors and draft.start != NOWHERE:
        deepen(graph.depth, division, draft.stride, draft.start, draft.steps)
    return graph


def locks_before(draft: Draft) -> list[list[int]]:
    """For each area, the locks that every walk to it from the start must pass."""
    locks: list[list[int]] = []
    for _ in range(len(division_of_draft(draft).is_room)):
        locks.append([])
    doors = locked_doors(draft.pieces.kinds, draft.pieces.locks)
    if count_true(doors):
        with_every_key = _areas_reached(draft, new_mask(len(doors)))
        for lock in range(1, MOST_LOCKS + 1):
            shut = doors & (draft.pieces.locks == lock)
            reached = _areas_reached(draft, shut) if count_true(shut) else with_every_key
            for area in range(len(locks)):
                if with_every_key[area] and not reached[area]:
                    locks[area].append(lock)
    return locks


def _areas_reached(draft: Draft, shut: Mask) -> Mask:
    ground = draft.walkable & ~shut
    steps = steps_to_touch(
        open_steps(draft, ground), ground, ground_of(draft) & ~shut, draft.stride
    )
    return areas_with(division_of_draft(draft), steps >= 0)


def tags_of_areas(draft: Draft) -> list[list[str]]:
    """For each area, its name in a plan, its vault's name and its decor's theme, if it has them."""
    division, names = division_of_draft(draft), draft.carving.room_names
    rooms = highest_by_area(division, draft.carving.rooms)
    vaults = highest_by_area(division, draft.drawn.vault_of)
    themes = highest_by_area(division, draft.decor)
    tags: list[list[str]] = []
    for area in range(len(rooms)):
        own: list[str] = []
        if 0 < rooms[area] <= len(names):
            _add_tag(own, names[rooms[area] - 1])
        if vaults[area]:
            _add_tag(own, name_in(draft.drawn.vaults[vaults[area] - 1].heading))
        if themes[area]:
            _add_tag(own, DECOR_THEMES[themes[area] - 1])
        tags.append(own)
    return tags


def has_tag(tags: list[str], wanted: str) -> bool:
    """Letter case makes no difference."""
    found = False
    for tag in tags:
        found = found or tag.lower() == wanted.lower()
    return found


def _add_tag(tags: list[str], tag: str) -> None:
    if tag and not has_tag(tags, tag):
        tags.append(tag)


def describe(draft: Draft, graph: Graph) -> tuple[Area, ...]:
    division = division_of_draft(draft)
    links, first_link = graph.links.tolist(), graph.first_link.tolist()
    rows = zip(
        division.is_room.tolist(),
        graph.role.tolist(),
        graph.depth.tolist(),
        map(tuple, locks_before(draft)),
        np.diff(division.first_cell).tolist(),
        map(tuple, tiles_of(centres_of(division, draft.stride), draft.stride).tolist()),
        map(tuple, tags_of_areas(draft)),
        strict=True,
    )
    return tuple(
        Area(
            area,
            "room" if is_room else "corridor",
            tuple(links[first_link[area] : first_link[area + 1]]),
            ROLES[role],
            *rest,
        )
        for area, (is_room, role, *rest) in enumerate(rows)
    )
