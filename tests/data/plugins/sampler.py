"""A plug-in with a style for each way in which a language differs from Python.

Most styles write each result as a row of bits, so that any wrong number changes the layout.
"""

import math

import numpy as np
import shapes
from shapes import LAST, MULTIPLIER, SIDES, STAMP, Point, Rule
from shapes import PI as THREE

import dunlab

PI = 4
STYLES = ["rooms", "cave", "maze", "division", "slices", "sums", "draws", "indices", "names"]


def write(floor, numbers):
    height, _ = floor.shape
    for index in range(len(numbers)):
        for bit in range(12):
            x, y = 1 + index // (height - 2) * 13 + bit, 1 + index % (height - 2)
            floor[y, x] = numbers[index] >> bit & 1


def divide(floor, left, top, right, bottom, rng) -> None:
    if right - left < 5 or bottom - top < 5:
        return
    if right - left > bottom - top:
        x = rng.between(left + 2, right - 3)
        floor[top:bottom, x] = False
        floor[rng.between(top, bottom - 1), x] = True
        divide(floor, left, top, x, bottom, rng)
        divide(floor, x + 1, top, right, bottom, rng)
    else:
        y = rng.between(top + 2, bottom - 3)
        floor[y, left:right] = 0
        floor[y][rng.between(left, right - 1)] = 1
        divide(floor, left, top, right, y, rng)
        divide(floor, left, y + 1, right, bottom, rng)


@dunlab.generator("sampler")
class Sampler(dunlab.Settings):
    style = dunlab.param("rooms", "Style", choices=STYLES)
    steps = dunlab.param(9, "Steps", low=1, high=40)
    level = dunlab.param(0.45, "Level", low=0, high=1)
    number = dunlab.param(-3, "Number", low=-9, high=9)
    settings = dunlab.param(2, "Settings", low=0, high=9)
    switch = dunlab.param(True, "Switch")
    class_name = dunlab.param("1 a", "Class", choices=["1 a", "B-b", "é"])
    tint = dunlab.param("33aa77", "Tint")
    MARGIN = 2

    def carve(self, width, height, rng):
        floor = np.zeros((height, width), dtype=bool)
        if self.style == "rooms":
            self.dig_rooms(floor, width, height, rng)
        elif self.style == "cave":
            return self.cave(width, height, rng)
        elif self.style == "maze":
            self.maze(floor, width, height, rng)
        elif self.style == "division":
            floor[:] = True
            divide(floor, 1, 1, width - 1, height - 1, rng)
        elif self.style == "slices":
            self.slices(floor, rng)
        elif self.style == "sums":
            write(floor, self.sums(rng))
        elif self.style == "draws":
            write(floor, self.draws(floor.copy(), rng))
        elif self.style == "indices":
            write(floor, self.indices(rng))
        else:
            write(floor, self.names(rng))
        return floor

    def dig_rooms(self, floor, width, height, rng):
        centres: list[Point] = []
        for _ in range(self.steps * 3):
            w, h = rng.between(3, 7), rng.between(3, 5)
            x, y = rng.between(self.MARGIN, width - w), rng.between(self.MARGIN, height - h)
            if not floor[y - 1 : y + h + 1, x - 1 : x + w + 1].any():
                floor[y : y + h, x : x + w] = True
                centres.append(Point(x + w // 2, y=y + h // 2))
        for index in range(len(centres)):
            (x1, y1), (x2, y2) = centres[index - 1], centres[index]
            floor[y1, min(x1, x2) : max(x1, x2) + 1] = True
            floor[min(y1, y2) : max(y1, y2) + 1, x2] = True
        for row in range(len(STAMP)):
            for column in range(len(STAMP[row])):
                floor[row + 1, column + 1] |= STAMP[row][column] == "#"

    def cave(self, width, height, rng):
        walls = rng.noise(width, height) < self.level
        heights = rng.noise(width, height)
        for _ in range(2):
            after = np.full(walls.shape, self.switch)
            for y in range(1, height - 1):
                for x in range(1, width - 1):
                    count = walls[y - 1 : y + 2, x - 1 : x + 2].sum()
                    count += shapes.read_tile(walls, x + 2, y)
                    after[y, x] = count >= 5 or heights[y, x - 2] >= 0.97
            walls = after
        return ~walls

    @staticmethod
    def maze(floor, width, height, rng):
        stack = [(1, 1)]
        shapes.init(floor, Point(1, 1))
        while stack:
            x, y = stack[-1]
            sides = SIDES.copy()
            rng.shuffle(sides)
            is_stuck = True
            for dx, dy in sides:
                u, v = x + 2 * dx, y + 2 * dy
                if 0 < u < width - 1 and 0 < v < height - 1 and not floor[v, u]:
                    floor[v, u] = floor[y + dy, x + dx] = True
                    stack.append((u, v))
                    is_stuck = False
                    break
            if is_stuck:
                stack.pop()

    def slices(self, floor, rng):
        for _ in range(60):
            top, left = rng.between(-40, 40), rng.between(-70, 70)
            floor[top : top + 6, left : left + 9] = rng.chance(0.7)
            floor[rng.between(-20, 20), rng.between(-9, 9) : rng.between(-9, 9)] = rng.chance(0.5)
        floor[-2] = True
        floor[:-25, -3] = floor[3:, :-50].sum() % 2 == 0
        floor[-5, -7], floor[4, 4] = floor[4, 4], not floor[-5, -7]

    def sums(self, rng):
        found = [self.number // 2, self.number % self.settings, -7 // 2, -7 % 3, 2**10]
        for _ in range(4):
            a, b = rng.between(-99, 99), rng.choice([-7, -2, 3, 5])
            found.extend([a // b, a % b, int(a / b), math.floor(a / b), a >> 2, a << 3, ~a])
            found.extend([a & 6, (a | b) ^ 9, -(a**2), abs(a) - -b, (a > 0) * 3 + (b > 0)])
            found.append(int(math.sqrt(abs(a) * math.pi) * 100 + (a * self.level) ** 2))
            found.append(int(10 * shapes.larger(a / 4, 0.5)) + shapes.larger(a, b))
            large = a * 999_983 * 999_979
            found.extend([large % 4093, large // 1_000_003 % 4093, int(bool(a % 2) and not b % 5)])
            found.extend(
                [large // 16_777_217, int(large / 3) % 4093, int(min(a / 7, 9.1) * 1e9) % 4093]
            )
            a //= 3
            a |= 64
            a *= b
            found.append(a if a and self.level else 7)
        return found

    def draws(self, floor, rng):
        """A draw that is skipped, or is made twice or out of turn, shifts all that follow."""
        found = [rng.below(4096)]
        unused = rng.below(3) + 1  # noqa: F841
        _, kept = rng.between(1, 2) * 2, rng.below(4096)
        rng.choice(found)
        if rng.chance(0.5):
            pass
        print("drawn:", kept)
        for _ in range(9):
            found.append(int(rng.below(4) in (0, 3)) + 2 * int(rng.chance(0.5) or rng.chance(0.5)))
            found[rng.below(len(found))] = rng.below(4096)
            floor[rng.below(2), rng.below(2)] = rng.chance(0.5)
            found.append(floor.sum() + rng.choice((rng.below(9), rng.below(99))) - rng.below(5))
            for step in range(rng.below(3), rng.between(2, 5), rng.between(1, 2)):
                found[-1] += step * rng.below(9)
        rng.shuffle(found)
        return found

    def indices(self, rng):
        items, found = (3, 5, 8, 13, 21), [0, 1, 2]
        for index in range(-5, 5):
            found.extend([items[index], len(items[index:]), len(items[: 2 * index])])
            found[index % 3 - 3] += len(items[-9:]) + items[LAST] + ord("dunlab"[index])
        with_a_name_so_long_that_the_line_of_its_list_is_broken = rng.below(9)
        pair = [with_a_name_so_long_that_the_line_of_its_list_is_broken * found[-1] * items[2]]
        found.extend(pair)
        same = found
        found[0], last = 99, same[0]
        found.remove(99)
        found[-1] = found.pop() + 1
        found.append(last)
        return found

    def names(self, rng):
        W, w, new, var, true, Math = 1, 2, 3, 4, 5, 6
        below, quotient, my_mod, OK = rng.choice((7, 8)), 9 // w, shapes.mod(-9, 4), 10
        found = [W, w, new, var, true, Math, below, quotient, my_mod, OK, PI, THREE, MULTIPLIER]
        x_end, x_step = 3, 100
        for x in range(self.steps):
            found.append(x + x_end + x_step)
        rule = Rule(self.settings, 1)
        if self.class_name == "é":
            bonus = 1
        elif self.class_name in ("B-b", "c") and self.tint != "000000":
            bonus = 2
        else:
            bonus = 3
        rule.uses += bonus
        found.append(rule.uses + int(rule.lean / 2 * rule.size))
        return found
