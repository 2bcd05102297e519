"""Reads rooms and passages off a floor with sets, sharing no code with the generators."""

from collections import defaultdict

from dunlab.core.grid import unframed
from tests.support.checker import around, beside, cells, regions


def room_numbers(level):
    """The rooms as the generator numbered them, `[y, x]`."""
    return unframed(level.draft.carving.rooms, level.draft.stride)


class FloorPlan:
    def __init__(self, level):
        numbers = room_numbers(level)
        self.floor = cells(level.floor)
        self.room_of = {(x, y): int(numbers[y, x]) for x, y in cells(numbers > 0)}
        self.rooms = defaultdict(set)
        for cell, number in self.room_of.items():
            self.rooms[number].add(cell)
        self.passages = self.floor - self.room_of.keys()
        self.doorways = {cell for cell in self.passages if self.rooms_at(beside(cell))}

    def rooms_at(self, places):
        return {self.room_of[cell] for cell in places if cell in self.room_of}

    def ways_from(self, cell):
        return [near for near in beside(cell) if near in self.floor]

    def dead_ends(self):
        return {cell for cell in self.passages if len(self.ways_from(cell)) == 1}

    def openings(self, number):
        return {cell for cell in self.doorways if number in self.rooms_at(beside(cell))}

    def loops(self):
        """Islands of rock that can be walked round, but for pillars."""
        width, height = (max((cell[axis] for cell in self.floor), default=0) for axis in (0, 1))
        rock = {(x, y) for x in range(-1, width + 2) for y in range(-1, height + 2)} - self.floor
        return len(regions(rock - self.pillars(rock), around)) - 1

    def pillars(self, rock):
        return {cell for cell in rock if all(near in self.room_of for near in around(cell))}

    def grazes(self):
        """Passage that touches a room and is no doorway: one tile, with wall on both sides."""
        touching = {cell for cell in self.passages if self.rooms_at(around(cell))}
        return {
            cell
            for cell in touching
            if cell not in self.doorways or not _is_straight(self.ways_from(cell))
        }

    def has_square(self, side):
        """Whether passages anywhere fill a square of that many tiles across."""
        offsets = [(dx, dy) for dx in range(side) for dy in range(side)]
        return any(
            all((x + dx, y + dy) in self.passages for dx, dy in offsets) for x, y in self.passages
        )

    def corner_touches(self):
        """Passage that meets other floor at a corner alone."""
        return {
            (x, y)
            for x, y in self.passages
            for dx, dy in ((1, 1), (1, -1), (-1, 1), (-1, -1))
            if (x + dx, y + dy) in self.floor and not {(x + dx, y), (x, y + dy)} & self.floor
        }


def layout_faults(level):
    """What a level of rooms, or a maze, has that it must not."""
    plan, settings = FloorPlan(level), level.recipe.values
    is_maze = level.recipe.generator == "maze"
    width = settings["passage_width" if is_maze else "corridor_width"]
    warned = any("rooms fit" in warning for warning in level.warnings)
    claims = {
        "floor in pieces": len(regions(plan.floor)) > 1,
        "a wrong number of rooms": (len(plan.rooms) != settings["rooms"]) != warned,
        "a passage that grazes a room": plan.grazes(),
        "passages side by side": plan.has_square(width + 1) or plan.corner_touches(),
        "a dead end": not is_maze and plan.dead_ends(),
        "a loop": not settings["braid" if is_maze else "loop_chance"] and plan.loops(),
    }
    return [fault for fault, is_there in claims.items() if is_there]


def _is_straight(ways):
    return len(ways) == 2 and (ways[0][0] == ways[1][0] or ways[0][1] == ways[1][1])


def size_of(room):
    return tuple(max(along) - min(along) + 1 for along in zip(*room, strict=True))
