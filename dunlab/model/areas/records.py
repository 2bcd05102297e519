"""A level's areas as records, for programs, pictures and exports."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from dunlab.core.grid import Ints, Mask
from dunlab.core.reach import steps_to_touch
from dunlab.model.areas.division import Division
from dunlab.model.areas.graph import Graph
from dunlab.model.draft import Draft
from dunlab.model.tiles import DOOR, KIND, LOCK

Role = Literal["start", "exit", "main_path", "side_branch", "dead_end"]
ROLES: tuple[Role, ...] = get_args(Role)  # in the order of the numbers in `graph`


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

    @property
    def name(self) -> str:
        return f"{self.kind.capitalize()} {self.id}"


def describe(draft: Draft, division: Division, graph: Graph) -> tuple[Area, ...]:
    links, first_link = graph.links.tolist(), graph.first_link.tolist()
    ys, xs = np.divmod(_centres(division, draft.stride), draft.stride)
    rows = zip(
        division.is_room.tolist(),
        graph.role.tolist(),
        graph.depth.tolist(),
        _locks(draft, division),
        np.diff(division.first_cell).tolist(),
        zip((xs - 1).tolist(), (ys - 1).tolist(), strict=True),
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


def _centres(division: Division, stride: int) -> Ints:
    cells, firsts = division.cells.astype(np.int64), division.first_cell[:-1]
    sizes = np.diff(division.first_cell)
    # The lowest of these numbers is the least distance from the middle, then the first cell.
    away = sum(
        (2 * along - np.repeat(2 * np.add.reduceat(along, firsts) // sizes, sizes)) ** 2
        for along in np.divmod(cells, stride)
    )
    limit = division.area_of.size
    centres: Ints = np.minimum.reduceat(away * limit + cells, firsts) % limit
    return centres


def _locks(draft: Draft, division: Division) -> list[tuple[int, ...]]:
    def reached(shut: Mask) -> Mask:
        free = draft.walkable & ~shut
        steps = steps_to_touch(free, draft.floor & ~shut, draft.stride, draft.start)
        return np.logical_or.reduceat(steps[division.cells] >= 0, division.first_cell[:-1])

    locks: list[tuple[int, ...]] = [()] * len(division.is_room)
    numbers = draft.pieces[LOCK] * (draft.pieces[KIND] == DOOR)
    if numbers.any():
        with_every_key = reached(np.zeros_like(draft.floor))
        for lock in np.unique(numbers)[1:].tolist():
            for area in np.flatnonzero(with_every_key & ~reached(numbers == lock)).tolist():
                locks[area] += (lock,)
    return locks
