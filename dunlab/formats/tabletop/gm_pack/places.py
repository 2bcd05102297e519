"""A level as a game master thinks of it: numbered rooms and passages, and the ways between them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from dunlab.core.arrays import Ints, cells_where
from dunlab.core.grid import tiles_of, unframed
from dunlab.core.regions import label_regions
from dunlab.model.areas import tags_of_areas
from dunlab.model.level import Level, division_of, once_per_level, piece_planes, room_numbers
from dunlab.model.pieces import Kind
from dunlab.model.surfaces import deep_cells
from dunlab.model.tiles import CODES, DOORS, KIND, LOCK, TORCH, Entity
from dunlab.render.spoilers import SCENERY

_Item = TypeVar("_Item", bound=np.generic)
Square = tuple[int, int]  # x and y
Point = tuple[float, float]  # a square, or halfway from it to the next
# These are drawn large, as are locked doors, so that they can be found at once.
BADGES = Kind.START, Kind.EXIT, Kind.KEY, Kind.SECRET_DOOR, Kind.ONE_WAY_DOOR
_LABEL_SPACING = 20  # squares, along a passage that sprawls
_AS_ONE_NUMBER = np.array([1, 2**16])  # of an x and a y
FAR = 2**31 - 1  # the steps to a place that is cut off
_WALL_COST = 14  # of covering a tile of it, in tiles from the middle of the room


@dataclass(eq=False)
class Place:
    """A room; or all the corridor, or all the doors, that touch each other."""

    kind: str  # "room", "passage" or "door"
    squares: Ints  # [square, (x, y)]
    steps: int  # from the start
    forks: bool
    tags: list[str]
    label: str  # on the map. Doors and plain passages have none.
    pieces: list[Entity] = field(default_factory=list)
    openings: list["Opening"] = field(default_factory=list)
    label_points: list[Point] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.kind} {self.label}"

    @property
    def square(self) -> Square:
        """The place's square that is nearest to its first label."""
        x, y = self.squares[np.abs(self.squares - self.label_points[0]).sum(axis=1).argmin()]
        return int(x), int(y)

    @property
    def extent(self) -> tuple[int, int]:
        across, down = (np.ptp(self.squares, axis=0) + 1).tolist()
        return across, down

    @property
    def is_rectangle(self) -> bool:
        return math.prod(self.extent) == len(self.squares)

    @property
    def is_inner_door(self) -> bool:
        """Whether it is a door with the same room on both sides, such as a prison cell's."""
        return self.kind == "door" and len({opening.to for opening in self.openings}) == 1

    def on(self, grid: NDArray[_Item]) -> NDArray[_Item]:
        """What a `[y, x]` grid has on each of its squares."""
        return grid[self.squares[:, 1], self.squares[:, 0]]


class Opening(NamedTuple):
    """A stretch of border between two places. Each has it, under the same number."""

    number: int
    to: Place
    inside: list[Square]
    outside: list[Square]


class Way(NamedTuple):
    through: tuple[Place, ...]  # those with no label
    to: Place | None  # None at a dead end


def places_of(level: Level) -> list[Place]:
    """The level's places, with the nearest to the start first."""
    place_of, places = _divide(level)
    for entity in level.entities:
        places[place_of[entity.y, entity.x]].pieces.append(entity)
    _find_openings(place_of, places)
    for door in places:
        if door.is_inner_door:
            around = door.openings[0].to
            around.pieces += door.pieces
            around.openings = [each for each in around.openings if each.to is not door]
    places = sorted((each for each in places if not each.is_inner_door), key=lambda p: p.steps)
    passages = [each for each in places if each.kind == "passage" and _needs_a_label(level, each)]
    for number, passage in enumerate(passages, 1):
        passage.label = f"P{number}"
    for place in (each for each in places if each.label):
        place.label_points = [_clearest(place, place.squares, _clutter(level))]
    # One passage may be most of a maze.
    repeat_labels(level, passages, (0, 0), (_LABEL_SPACING, _LABEL_SPACING), 2 * _LABEL_SPACING)
    return places


def repeat_labels(
    level: Level, places: list[Place], corner: Square, size: Square, least: int = 5
) -> None:
    """Cut the map into blocks, and label a place in each where it has at least `least` squares."""
    for place in (each for each in places if each.label):
        blocks, done = (
            (np.array(points, int) - corner) // size @ _AS_ONE_NUMBER
            for points in (place.squares, place.label_points)
        )
        for block in sorted(set(blocks.tolist()) - set(done.tolist())):
            if len(part := place.squares[blocks == block]) >= least:
                place.label_points.append(_clearest(place, part, _clutter(level)))


def ways(opening: Opening, through: tuple[Place, ...] = ()) -> Iterator[Way]:
    """Where an opening leads, as far as the next place with a label."""
    waiting, seen = [(opening, through)], set(through)
    while waiting:
        opening, through = waiting.pop()
        place = opening.to
        if place.label:
            yield Way(through, place)
        elif place not in seen:
            seen.add(place)
            onward = {each.to: each for each in place.openings if each.number != opening.number}
            waiting += [(each, (*through, place)) for each in onward.values()]
            if not onward:
                yield Way((*through, place), None)


def side_of(place: Place, opening: Opening) -> int:
    """The wall of a rectangle, or else the bearing from the middle, in eighths from the east."""
    origin = opening.inside if place.is_rectangle else place.squares
    across, down = np.mean(opening.outside, axis=0) - np.mean(origin, axis=0)
    return round(math.atan2(down, across) / math.tau * 8) % 8


def _divide(level: Level) -> tuple[Ints, list[Place]]:
    """Each tile's place as `[y, x]`, or -1, and the places."""
    draft, division = level.draft, division_of(level)
    doors = np.isin(draft.pieces[KIND], DOORS)
    rooms = draft.floor & ~doors
    rooms[rooms] = division.is_room[division.area_of[rooms]]
    kinds = {"room": rooms, "passage": draft.floor & ~doors & ~rooms, "door": doors}
    steps = np.where(draft.steps < 0, FAR, draft.steps)
    place_of, places = np.full(rooms.size, -1, np.int32), list[Place]()
    tags, labels = tags_of_areas(draft), room_numbers(level)
    for kind, mask in kinds.items():
        numbers = division.area_of if kind == "room" else label_regions(mask, draft.stride)[0]
        cells = cells_where(mask)
        cells = cells[np.argsort(numbers[cells], kind="stable")]
        for own in np.split(cells, np.flatnonzero(np.diff(numbers[cells])) + 1):
            if len(own):
                place_of[own] = len(places)
                squares = tiles_of(own, draft.stride)
                areas, nearest = np.unique(division.area_of[own]).tolist(), int(steps[own].min())
                named = (tags[areas[0]], str(labels[areas[0]])) if kind == "room" else ([], "")
                places.append(Place(kind, squares, nearest, len(areas) > 2, *named))
    return unframed(place_of, draft.stride), places


def _find_openings(place_of: Ints, places: list[Place]) -> None:
    # For each pair of places, the first's squares at the border, and what each touches beyond it.
    borders: dict[tuple[int, int], dict[Square, list[Square]]] = defaultdict(dict)
    padded = np.pad(place_of, 1, constant_values=-1)
    for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        beyond = np.roll(padded, (-dy, -dx), axis=(0, 1))[1:-1, 1:-1]
        for y, x in np.argwhere((place_of >= 0) & (place_of < beyond)).tolist():
            pair = int(place_of[y, x]), int(beyond[y, x])
            borders[pair].setdefault((x, y), []).append((x + dx, y + dy))
    numbers = count()
    for (one, other), border in borders.items():
        for (inside, outside), number in zip(_stretches(border), numbers, strict=False):
            places[one].openings.append(Opening(number, places[other], inside, outside))
            places[other].openings.append(Opening(number, places[one], outside, inside))


def _stretches(border: dict[Square, list[Square]]) -> Iterator[tuple[list[Square], list[Square]]]:
    """Each unbroken run of the border, as the pairs of squares that face each other."""
    left = dict.fromkeys(border)
    while left:
        run = [left.popitem()[0]]
        for x, y in run:
            for near in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
                if near in left:
                    del left[near]
                    run.append(near)
        pairs = [(square, faced) for square in sorted(run) for faced in border[square]]
        yield [square for square, _ in pairs], [faced for _, faced in pairs]


def _needs_a_label(level: Level, passage: Place) -> bool:
    holds_something = any(piece.kind not in SCENERY for piece in passage.pieces)
    is_flooded = bool(deep_cells(passage.on(level.surface)).any())
    return holds_something or is_flooded or passage.forks or len(passage.openings) > 2


@once_per_level
def _clutter(level: Level) -> NDArray[np.float64]:
    """How much a label would cover, as `[2 * y, 2 * x]`: on a tile, or between it and the next."""
    planes = piece_planes(level)
    is_large = np.isin(planes[KIND], [CODES[kind] for kind in BADGES]) | (planes[LOCK] > 0)
    cases = [~level.floor, is_large, planes[KIND] == TORCH, planes[KIND] > 0]
    cost = np.pad(np.select(cases, [_WALL_COST, 150.0, 6, 40]), 1, constant_values=_WALL_COST)
    for _ in "yx":
        on, between = cost[1:-1] + 0.15 * (cost[:-2] + cost[2:]), 0.65 * (cost[1:-1] + cost[2:])
        cost = np.stack((on, between), axis=1).reshape(-1, cost.shape[1]).T
    return cost


def _clearest(place: Place, squares: Ints, clutter: NDArray[np.float64]) -> Point:
    """A passage's label keeps to its squares, since on a wall it could be the next passage's."""
    halves = [(0, 0), (1, 0), (0, 1), (1, 1)] if place.kind == "room" else [(0, 0)]
    if len(place.pieces) >= len(place.squares):  # There it would hide a piece.
        halves += [(2, 0), (-2, 0), (0, 2), (0, -2)]
    points = (2 * squares[:, None] + np.array(halves)).reshape(-1, 2)
    points = points[((points >= 0) & (points < clutter.shape[::-1])).all(axis=1)]
    away = np.hypot(*(points / 2 - squares.mean(axis=0)).T)
    x, y = points[np.argmin(clutter[points[:, 1], points[:, 0]] + away)].tolist()
    return x / 2, y / 2
