"""One set of values that the tuner is trying, and what its levels have shown so far."""

import math
from dataclasses import dataclass, field

import numpy as np

from dunlab.analysis.flaws import Flaws
from dunlab.analysis.measuring import Floats
from dunlab.model.settings import Value
from dunlab.recipes.recipe import Recipe

Point = tuple[Value, ...]  # a value for each setting that the search may change

GOOD_ENOUGH = 0.9  # as a pass rate
FIRST_SEEDS, MOST_SEEDS = 6, 768  # for one candidate
_MOST_SEEDS_IF_POOR = 48  # Just how poor a candidate is matters less than finding a better one.
_FLAW_LOSS = 2  # A flawed level loses more than any level that only breaks the rules.


@dataclass
class Candidate:
    point: Point
    recipe: Recipe
    change_cost: float  # of moving the settings from the start to here
    seen: int = 0  # levels
    passed: int = 0
    loss: float = 0.0  # summed over the levels seen
    rules_held: Floats = field(default_factory=lambda: np.zeros(1))  # levels that meet each rule
    character: Floats = field(default_factory=lambda: np.zeros(1))  # a few stats, summed
    drift_cost: float = 0.0  # of the difference between those stats and the start's
    flaws: Flaws = field(default_factory=Flaws)
    flawed_share: float = 0.0  # of its levels, beyond the start's flaws
    is_duplicate: bool = False  # It gives the same figures as a candidate that changes less.

    @property
    def pass_rate(self) -> float:
        """Flawed levels do not count."""
        return self.passed / self.seen * (1 - self.flawed_share)

    @property
    def is_good(self) -> bool:
        return self.pass_rate >= GOOD_ENOUGH

    def deserves_more_seeds(self, is_final_round: bool) -> bool:
        if not self.seen:
            return False
        is_poor = self.pass_rate < GOOD_ENOUGH - 0.05 and not is_final_round
        return self.seen < (_MOST_SEEDS_IF_POOR if is_poor else MOST_SEEDS)

    def cost(self, doubt: float, caution: float) -> float:
        """Lower is better. It is the mean loss, plus `caution` times the cost of the changes.

        `doubt` is a number of standard errors to add: above 0 for a pessimistic estimate, and below
        0 for an optimistic one.
        """
        mean = self.loss / self.seen + _FLAW_LOSS * self.flawed_share
        failing = min((self.loss + 0.5) / (self.seen + 1), 0.5)
        error = math.sqrt(failing * (1 - failing) / self.seen) / 2
        return mean + caution * (self.change_cost + self.drift_cost) + doubt * error
