"""A module beside a plug-in. Its names are ones that the languages or the ports have too."""

from dataclasses import dataclass
from typing import NamedTuple

PI = 3
MULTIPLIER = 2
LAST = -1
SIDES = [(0, 1), (-1, 0), (0, -1), (1, 0)]
STAMP = [".##.", "#..#", ".##."]


class Point(NamedTuple):
    x: int
    y: int


@dataclass
class Rule:
    size: int
    lean: float
    uses: int = 0


def mod(value, by):
    return value % by


def init(floor, at):
    floor[at.y, at.x] = True


def read_tile(floor, x, y):
    height, width = floor.shape
    return 0 <= x < width and 0 <= y < height and floor[y][x]


def larger(one, other):
    return one if one > other else other
