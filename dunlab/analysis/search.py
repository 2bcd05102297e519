"""The tuner's search: evolution in which candidates race for seeds.

A new candidate is judged on a handful of seeds, and earns more only while it could still be the
best. Most are hopeless at a glance, so nearly all the budget goes to the few that matter.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from dunlab.analysis.engine import COLUMN, Engine, Floats
from dunlab.analysis.knobs import options_of, snapped, usual_span
from dunlab.analysis.rules import Rule
from dunlab.analysis.verdicts import rules_held
from dunlab.params import Group, Param, Value
from dunlab.recipe import Recipe

# Far from the seeds that people type, so that any survey of the result is a fair test of it.
FIRST_SEED = 10**12
FIRST_LOOK, LONGEST_LOOK = 6, 768
_BROOD = 16
_PARENTS = 6
_EXPLORING = 0.15  # The share of the budget that is spent before the best start to breed.
# What a changed setting costs, as a share of the pass rate: for changing at all, for crossing its
# whole range, and for doing away with a kind of furniture, which meets many a rule by cheating.
_PER_CHANGE, _PER_RANGE, _PER_REMOVAL = 0.004, 0.02, 0.04

Point = tuple[Value, ...]


@dataclass
class Candidate:
    point: Point
    recipe: Recipe
    distance: float
    seen: int = 0
    loss: float = 0.0  # summed over the levels seen
    held: Floats = field(default_factory=lambda: np.zeros(1))  # levels that meet each rule

    def cost(self, doubt: float) -> float:
        """Lower is better. `doubt` is in standard errors: below 0 it hopes, above 0 it fears."""
        mean = self.loss / self.seen
        failing = min((self.loss + 0.5) / (self.seen + 1), 0.5)
        return mean + self.distance + doubt * math.sqrt(failing * (1 - failing) / self.seen) / 2


def losses(rules: Sequence[Rule], rows: Floats) -> Floats:
    """For each level, 0 if it passes, and otherwise from 0.5 to 1.5 by how far it misses.

    A pass rate alone is flat at 0% over most of the space, and so shows no way out.
    """
    held = rules_held(rules, rows)
    miss = np.zeros(len(rows))
    for rule, holds in zip(rules, held, strict=True):
        values, numbers = rows[:, COLUMN[rule.stat]], [number for _, number in rule.limits]
        gap = np.min([np.abs(values - number) for number in numbers], axis=0)
        scale = max(max(map(abs, numbers)) / 2, 2)
        miss += ~holds * (1 - 0.9 * scale / (scale + gap))
    return np.where(held.all(axis=0), 0, 0.5 + miss / len(rules))


class Search:
    def __init__(
        self, start: Recipe, names: Sequence[str], rules: Sequence[Rule], engine: Engine, luck: int
    ) -> None:
        self.start, self.rules, self.engine = start, rules, engine
        self.params = [start.params[name] for name in names]
        self.origin = tuple(start.values[name] for name in names)
        self.candidates: dict[Point, Candidate] = {}
        self.spent = 0
        # Only `random()` is drawn on: it alone gives the same numbers in every Python.
        self._chance = random.Random(luck).random

    def run(self, budget: int) -> Candidate:
        """Spend at most `budget` levels, and give the candidate that is most surely good."""
        self._look(self._admit([self.origin]), budget)
        while self.spent < budget:
            before = self.spent
            # The end of the budget only settles the race, as a newcomer could not catch up.
            if self.spent < 0.85 * budget:
                parents = self._best(_PARENTS, doubt=1)
                exploring = self.spent < _EXPLORING * budget
                brood = [self._propose(parents, exploring) for _ in range(_BROOD)]
                self._look(self._admit(brood), budget)
            allowance = self.spent + (_BROOD * FIRST_LOOK)
            self._race(allowance, budget)
            if self.spent == before:
                break
        return self._best(1, doubt=2)[0]

    def _race(self, allowance: int, budget: int) -> None:
        while self.spent < min(allowance, budget):
            open_ended = [c for c in self.candidates.values() if 0 < c.seen < LONGEST_LOOK]
            hopeful = sorted(open_ended, key=lambda candidate: candidate.cost(-0.5))[:2]
            if not hopeful:
                return
            self._look(hopeful, budget)

    def _best(self, count: int, doubt: float) -> list[Candidate]:
        seen = (candidate for candidate in self.candidates.values() if candidate.seen)
        return sorted(seen, key=lambda candidate: candidate.cost(doubt))[:count]

    def _look(self, candidates: Sequence[Candidate], budget: int) -> None:
        """Double each candidate's seeds. All see the same ones, so luck favours none."""
        looks = []
        for candidate in candidates:
            if more := min(max(candidate.seen, FIRST_LOOK), budget - self.spent):
                first = FIRST_SEED + candidate.seen
                looks.append((candidate, range(first, first + more)))
                self.spent += more
        measured = self.engine.rows((each.recipe.settings, seeds) for each, seeds in looks)
        for (candidate, _), rows in zip(looks, measured, strict=True):
            candidate.seen += len(rows)
            candidate.loss += math.fsum(losses(self.rules, rows))
            candidate.held = candidate.held + rules_held(self.rules, rows).sum(axis=1)

    def _admit(self, points: Sequence[Point]) -> list[Candidate]:
        fresh = [point for point in dict.fromkeys(points) if point not in self.candidates]
        for point in fresh:
            changes = {param.name: value for param, value in zip(self.params, point, strict=True)}
            distance = sum(map(self._distance, self.params, self.origin, point))
            self.candidates[point] = Candidate(point, self.start.replace(**changes), distance)
        return [self.candidates[point] for point in fresh]

    def _distance(self, param: Param, old: Value, new: Value) -> float:
        if old == new:
            return 0
        cost = _PER_CHANGE + _PER_REMOVAL * (param.group is Group.FURNITURE and not new)
        if not param.is_number:
            return cost + _PER_RANGE / 2
        low, high = usual_span(self.start, param)
        return cost + _PER_RANGE * abs(float(new) - float(old)) / (high - low)

    def _propose(self, parents: Sequence[Candidate], exploring: bool) -> Point:
        """A point that has not been tried, if a few throws can find one."""
        for _ in range(20):
            if exploring or self._chance() < 0.1:
                point = self._mutated(self.origin, rate=self._chance(), reach=1)
            else:
                point = self._bred(parents)
            if point not in self.candidates:
                break
        return point

    def _bred(self, parents: Sequence[Candidate]) -> Point:
        # Squaring favours the first of the parents, which are the best.
        mother = parents[int(self._chance() ** 2 * len(parents))].point
        kind = self._chance()
        if kind < 0.25:
            return self._blended(mother, self.origin)
        if kind < 0.4:
            return self._blended(mother, parents[self._below(len(parents))].point)
        reach = (0.03, 0.1, 0.3)[self._below(3)]
        return self._mutated(mother, rate=1 / len(self.params), reach=reach)

    def _blended(self, point: Point, other: Point) -> Point:
        """Some of the settings go some or all of the way to the other point's."""
        values = list(point)
        for index, param in enumerate(self.params):
            way = self._chance()
            if way < 0.25:
                values[index] = other[index]
            elif way < 0.5 and param.is_number and point[index] != other[index]:
                here, there = float(point[index]), float(other[index])
                values[index] = snapped(param, here + self._chance() * (there - here))
        return tuple(values)

    def _mutated(self, point: Point, rate: float, reach: float) -> Point:
        certain = self._below(len(point))
        return tuple(
            self._moved(param, value, reach) if index == certain or self._chance() < rate else value
            for index, (param, value) in enumerate(zip(self.params, point, strict=True))
        )

    def _moved(self, param: Param, value: Value, reach: float) -> Value:
        if not param.is_number:
            options = options_of(param)
            return options[self._below(len(options))]
        low, high = usual_span(self.start, param)
        radius = max(reach * (high - low), 1.5 * param.step)
        low, high = max(low, float(value) - radius), min(high, float(value) + radius)
        return snapped(param, low + self._chance() * (high - low))

    def _below(self, count: int) -> int:
        return int(self._chance() * count)
