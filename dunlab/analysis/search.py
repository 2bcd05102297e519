"""The tuner's search: an evolution in which candidates race for seeds.

A new candidate is judged on a handful of seeds, and earns more only while it could still be the
best. Most are hopeless at a glance, so nearly all the budget goes to the few that matter.

The search stays near the starting settings at first, and ranges over all the sliders only if that
is not enough. `slopes` finds the last few points of pass rate, and `zoom` finds values between a
slider's notches.
"""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import numpy as np

from dunlab.analysis import slopes
from dunlab.analysis.candidates import FIRST_SEEDS, MOST_SEEDS, Candidate, Point
from dunlab.analysis.engine import Engine
from dunlab.analysis.flaws import Flaws
from dunlab.analysis.knobs import is_off_notch, options_of, snapped, usual_span
from dunlab.analysis.measuring import Floats, Rows, rows_of
from dunlab.analysis.rules import Rule, stats_in
from dunlab.analysis.verdicts import losses, passes, rules_held
from dunlab.analysis.zoom import between_notches
from dunlab.model.settings import Aspect, Param, Value
from dunlab.recipes.recipe import Recipe

# Far from the seeds that people type, so that any survey of the result is a fair test of it.
FIRST_SEED = 10**12
_SEEDS_TO_FIND_DUPLICATES = 4 * FIRST_SEEDS
_CHILDREN = 16  # in each generation
_PARENTS, _PARENTS_WHILE_POOR = 6, 20

# An evolution's phases, by the share of its levels that it has spent. After the first, it may range
# widely. Until the second, it then tries points at random. After the third, it only races the
# candidates that it has.
_WIDEN_AFTER, _EXPLORE_UNTIL, _FINAL_ROUND_AFTER = 0.2, 0.35, 0.88
# The shares of the whole budget at which the evolution and each polish end. The rest is for taking
# back changes that the winner can do without.
_EVOLUTION_ENDS, _POLISHES_END = 0.56, (0.69, 0.82, 0.95)
# A budget that is too small for polishing goes on an evolution and a zoom, which end at these.
_SMALL_EVOLUTION_ENDS, _SMALL_ZOOM_ENDS = 0.6, 0.9
_WORTH_POLISHING, _NOT_WORTH_ZOOMING = 0.4, 0.97  # pass rates
_ZOOM_TRIES, _FEWEST_TO_ZOOM, _MOST_TO_ZOOM = 24, 3, 32  # recipes, and the seeds of each
_FEWEST_TO_TIDY, _MOST_TO_TIDY = 16, 128  # seeds

# What a changed setting costs, as a share of the pass rate: for changing at all, for crossing its
# whole range, and for doing away with a kind of furniture, which meets many a rule by cheating.
_PER_CHANGE, _PER_RANGE, _PER_REMOVAL = 0.004, 0.02, 0.04
# One notch can turn caverns into a maze, so drift in these stats costs too, by the point.
_CHARACTER, _PER_DRIFT = ("open_percent", "corridor_percent", "openness_percent"), 0.0004
_CAUTION_NEAR_START = 3  # All these costs are multiplied by it until the search ranges widely.


def _towards(param: Param, here: Value, there: Value, way: float) -> Value:
    """The value that lies that share of the `way` from one to the other."""
    if way == 1 or here == there:
        return there  # It may lie between a slider's notches.
    return snapped(param, float(here) + way * (float(there) - float(here)))


class Search:
    def __init__(
        self, start: Recipe, names: Sequence[str], rules: Sequence[Rule], engine: Engine, luck: int
    ) -> None:
        self.start, self.rules, self.engine = start, rules, engine
        self.params = [start.params[name] for name in names]
        self.origin = tuple(start.values[name] for name in names)
        self.candidates: dict[Point, Candidate] = {}
        self.spent = 0
        self._stays_near_start = True
        self._by_figures: dict[bytes, Candidate] = {}
        self._rule_stats = stats_in(rules)
        self._character = [name for name in _CHARACTER if name not in self._rule_stats]
        # Of `Random`'s methods, only `random` gives the same numbers in every version of Python.
        self._chance = random.Random(luck).random

    def run(self, budget: int) -> Recipe:
        """Spend at most `budget` levels, and give the settings that are most surely good."""
        seeds = min(budget // 100, _MOST_TO_TIDY)
        if seeds < _FEWEST_TO_TIDY:
            self._zoomed(
                self._evolve(int(budget * _SMALL_EVOLUTION_ENDS)), int(budget * _SMALL_ZOOM_ENDS)
            )
            return self._evolve(budget).recipe
        best, is_stuck = self._evolve(int(budget * _EVOLUTION_ENDS)), False
        for share in _POLISHES_END:
            if best.seen >= MOST_SEEDS and best.pass_rate == 1:
                break
            until = int(budget * share)
            best = self._zoomed(best, (self.spent + 2 * until) // 3)
            jitter = slopes.jitters(best.recipe, self.start, self.params)
            if jitter and not is_stuck and best.pass_rate >= _WORTH_POLISHING:
                rough, best = best, self._polished(best, jitter, until)
                is_stuck = best is rough and not best.is_good
            else:
                best, is_stuck = self._evolve(until), False
        return self._tidied(best.recipe, seeds, budget)

    def _zoomed(self, best: Candidate, budget: int) -> Candidate:
        """`best`, or a better candidate between the notches. Two thirds of the levels seek one."""
        if best.pass_rate >= _NOT_WORTH_ZOOMING:
            return best
        allowance = (budget - self.spent) * 2 // 3
        count = min(max(allowance // _ZOOM_TRIES, _FEWEST_TO_ZOOM), _MOST_TO_ZOOM)
        seeds = range(FIRST_SEED + self.spent, FIRST_SEED + self.spent + count)
        measure = partial(self._measured, seeds=seeds)
        found = between_notches(best.recipe, self.params, self.rules, measure, allowance // count)
        return self._play_off(best, [recipe.values for recipe in found], budget)

    def _polished(self, best: Candidate, jitter: dict[str, float], budget: int) -> Candidate:
        """Half of the levels find the slopes, and the rest race the steps that those suggest."""
        count = (budget - self.spent) // 2 // slopes.LEVELS_A_PAIR
        pairs = range(FIRST_SEED + self.spent, FIRST_SEED + self.spent + count)
        steps = slopes.downhill(best.recipe, jitter, self.rules, pairs, self.engine, self._chance)
        self.spent += count * slopes.LEVELS_A_PAIR
        return self._play_off(best, steps, budget)

    def _play_off(
        self, best: Candidate, steps: Sequence[Mapping[str, Value]], budget: int
    ) -> Candidate:
        """The winner of a race between `best` and each of these changes to it."""
        points = [
            tuple({**best.recipe.values, **step}[p.name] for p in self.params) for step in steps
        ]
        self._admit(points)
        rivals = [self.candidates[point] for point in dict.fromkeys(points) if point != best.point]
        seeds = _SEEDS_TO_FIND_DUPLICATES
        while rivals and seeds <= MOST_SEEDS and self.spent < budget:
            if behind := [each for each in (best, *rivals) if each.seen < seeds]:
                self._try_more_seeds(behind, budget)
            else:
                rivals.sort(key=lambda each: each.cost(0, 1))
                rivals, seeds = rivals[: max(len(rivals) * 2 // 3, 1)], 2 * seeds
        return min((each for each in (best, *rivals) if each.seen), key=lambda c: c.cost(0.5, 1))

    def _tidied(self, winner: Recipe, seeds: int, budget: int) -> Recipe:
        """Take back each change, wholly or else by half, if no seed is the worse for it."""

        def misses(recipe: Recipe) -> Floats:
            """Each seed's loss, and then the share of levels that are flawed."""
            self.spent += seeds
            job = recipe, range(FIRST_SEED, FIRST_SEED + seeds)
            (chunks,) = self.engine.chunks_by_job([job], self._rule_stats, with_maps=True)
            flawed, _ = Flaws().add(chunks).beyond(self.candidates[self.origin].flaws)
            return np.append(losses(self.rules, rows_of(chunks)), flawed)

        standard = misses(winner)
        for way in (1, 0.5, 0.5):
            for param, old in zip(self.params, self.origin, strict=True):
                now = winner.values[param.name]
                back = _towards(param, now, old, way) if param.is_number or way == 1 else now
                if back != now and self.spent + seeds <= budget:
                    rival = winner.replace(**{param.name: back})
                    if (misses(rival) <= standard).all():
                        winner = rival
        return winner

    def _measured(self, recipe: Recipe, seeds: range) -> Rows:
        self.spent += len(seeds)
        (rows,) = self.engine.rows([(recipe, seeds)], self._rule_stats)
        return rows

    def _evolve(self, budget: int) -> Candidate:
        """Breed and race candidates until `budget` levels are spent in all, and give the best."""
        self._try_more_seeds(self._admit([self.origin]), budget)
        begun = self.spent
        while self.spent < budget:
            before, done = self.spent, (self.spent - begun) / (budget - begun)
            best = self._best(1, doubt=1)[0]
            if done > _WIDEN_AFTER and not best.is_good:
                self._stays_near_start = False
            is_final_round = done >= _FINAL_ROUND_AFTER  # A newcomer could not catch up.
            if not is_final_round:
                is_far_off = not self._stays_near_start and not best.is_good
                parents = self._best(_PARENTS_WHILE_POOR if is_far_off else _PARENTS, doubt=1)
                exploring = not self._stays_near_start and done < _EXPLORE_UNTIL
                children = [self._propose(parents, exploring) for _ in range(_CHILDREN)]
                self._try_more_seeds(self._admit(children), budget)
            # With nothing new to try, the candidates that there are get all the seeds.
            self._race(budget, is_final_round or self.spent == before)
            if self.spent == before:
                break
        self._stays_near_start = False
        return self._best(1, doubt=2)[0]

    def _race(self, budget: int, is_final_round: bool) -> None:
        """Give more seeds to the candidates that could still beat the best."""
        allowance = min(self.spent + _CHILDREN * FIRST_SEEDS, budget)
        while self.spent < allowance:
            best = self._best(1, doubt=0.5)[0].cost(0.5, self._caution)
            open_ended = (
                candidate
                for candidate in self.candidates.values()
                if candidate.deserves_more_seeds(is_final_round)
                and candidate.cost(-1, self._caution) < best
            )
            hopeful = self._ranked(open_ended, doubt=-0.5)[:2]
            if not hopeful:
                return
            self._try_more_seeds(hopeful, budget)

    def _best(self, count: int, doubt: float) -> list[Candidate]:
        seen = (candidate for candidate in self.candidates.values() if candidate.seen)
        return self._ranked(seen, doubt)[:count]

    @property
    def _caution(self) -> float:
        return _CAUTION_NEAR_START if self._stays_near_start else 1

    def _ranked(self, candidates: Iterable[Candidate], doubt: float) -> list[Candidate]:
        distinct = (candidate for candidate in candidates if not candidate.is_duplicate)
        return sorted(distinct, key=lambda candidate: candidate.cost(doubt, self._caution))

    def _try_more_seeds(self, candidates: Sequence[Candidate], budget: int) -> None:
        """Double each candidate's seeds. All get the same seeds, so that luck favours none."""
        trials = []
        for candidate in candidates:
            if more := min(max(candidate.seen, FIRST_SEEDS), budget - self.spent):
                unseen = FIRST_SEED + candidate.seen
                trials.append((candidate, range(unseen, unseen + more)))
                self.spent += more
        jobs = [(each.recipe, seeds) for each, seeds in trials]
        stats = [*self._rule_stats, *self._character]
        measured = self.engine.chunks_by_job(jobs, stats, with_maps=True)
        for (candidate, _), chunks in zip(trials, measured, strict=True):
            rows = rows_of(chunks)
            candidate.seen += len(rows)
            candidate.passed += int(passes(self.rules, rows).sum())
            candidate.loss += math.fsum(losses(self.rules, rows))
            held = rules_held(self.rules, rows).sum(axis=1)
            candidate.rules_held = candidate.rules_held + held
            candidate.character = candidate.character + [
                sum(rows[name]) for name in self._character
            ]
            start = self.candidates[self.origin]
            candidate.flawed_share, _ = candidate.flaws.add(chunks).beyond(start.flaws)
            drift = candidate.character / candidate.seen - start.character / start.seen
            candidate.drift_cost = _PER_DRIFT * math.fsum(np.abs(drift))
            if candidate.seen == _SEEDS_TO_FIND_DUPLICATES:
                # Many settings do not touch the rules, and racing their values would be a waste.
                first = self._by_figures.setdefault(
                    b"".join(rows[name].tobytes() for name in self._rule_stats), candidate
                )
                candidate.is_duplicate = (
                    first.change_cost < candidate.change_cost and not first.flawed_share
                )

    def _admit(self, points: Sequence[Point]) -> list[Candidate]:
        """New candidates for those of the points that have none yet."""
        fresh = [point for point in dict.fromkeys(points) if point not in self.candidates]
        for point in fresh:
            changes = {param.name: value for param, value in zip(self.params, point, strict=True)}
            cost = sum(map(self._change_cost, self.params, self.origin, point))
            self.candidates[point] = Candidate(point, self.start.replace(**changes), cost)
        return [self.candidates[point] for point in fresh]

    def _change_cost(self, param: Param, old: Value, new: Value) -> float:
        if old == new:
            return 0
        cost = _PER_CHANGE + _PER_REMOVAL * (param.aspect is Aspect.FURNITURE and not new)
        if not param.is_number:
            return cost + _PER_RANGE / 2
        low, high = usual_span(self.start, param)
        cost += _PER_CHANGE * is_off_notch(param, new)  # A round number reads better.
        return cost + _PER_RANGE * abs(float(new) - float(old)) / (high - low)

    def _propose(self, parents: Sequence[Candidate], exploring: bool) -> Point:
        """A point that has not been tried, if a few attempts can find one."""
        for _ in range(20):
            if exploring or (not self._stays_near_start and self._chance() < 0.1):
                point = self._mutated(self.origin, rate=self._chance(), reach=1)
            else:
                point = self._bred(parents)
            if point not in self.candidates:
                break
        return point

    def _bred(self, parents: Sequence[Candidate]) -> Point:
        # Squaring favours the first of the parents, which are the best.
        parent = parents[int(self._chance() ** 2 * len(parents))].point
        kind = self._chance()
        if kind < 0.25:
            return self._blended(parent, self.origin)
        if kind < 0.4:
            return self._blended(parent, parents[self._below(len(parents))].point)
        reach = (0.03, 0.1, 0.3)[self._below(3)]
        return self._mutated(parent, rate=1 / len(self.params), reach=reach)

    def _blended(self, point: Point, other: Point) -> Point:
        """Some of the settings go some or all of the way to the other point's."""
        values = list(point)
        for index, param in enumerate(self.params):
            way = self._chance()
            if way < 0.25:
                values[index] = other[index]
            elif way < 0.5 and param.is_number:
                values[index] = _towards(param, point[index], other[index], self._chance())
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
