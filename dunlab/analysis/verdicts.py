"""Judges levels by rules: which pass, how sure that is, and which rule fails most."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dunlab.analysis.measuring import Floats, Rows
from dunlab.analysis.rules import Rule
from dunlab.core.arrays import Mask
from dunlab.core.wording import counted

Levels = Rows | pd.DataFrame  # the engine's bare rows, or a survey's table

_Z_95 = 1.959964


@dataclass(frozen=True)
class Verdict:
    total: int
    passed: int
    failures: Mapping[Rule, int]  # levels that break each rule, the most broken first

    @classmethod
    def of(cls, rules: Sequence[Rule], levels: Levels, floors: int = 1) -> "Verdict":
        """With several floors to a seed, a seed breaks a rule if any of its floors does."""
        total = len(levels) // floors
        held = rules_held(rules, levels).reshape(len(rules), total, floors).all(axis=2)
        failures = Counter(dict(zip(rules, (~held).sum(axis=1).tolist(), strict=True)))
        return cls(total, int(held.all(axis=0).sum()), dict(failures.most_common()))

    def __add__(self, other: "Verdict") -> "Verdict":
        failures = Counter({rule: n + other.failures[rule] for rule, n in self.failures.items()})
        return Verdict(
            self.total + other.total, self.passed + other.passed, dict(failures.most_common())
        )

    @property
    def rate(self) -> float:
        return self.passed / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the rate over all seeds. It stays honest at 0% and 100%."""
        pull = _Z_95**2 / self.total
        centre = self.rate + pull / 2
        half = math.sqrt(pull * (self.rate * (1 - self.rate) + pull / 4))
        low, high = ((centre + side * half) / (1 + pull) for side in (-1, 1))
        return low if self.passed else 0.0, high if self.passed < self.total else 1.0

    def __str__(self) -> str:
        low, high = map(percent, self.interval)
        return (
            f"{self.passed:,} of {counted(self.total, 'seed')} pass: {percent(self.rate)} "
            f"(95% interval {low} to {high})."
        )


def rules_held(rules: Sequence[Rule], levels: Levels) -> Mask:
    """Whether each rule holds for each level, `[rule, level]`."""
    held = np.empty((len(rules), len(levels)), np.bool_)
    for index, rule in enumerate(rules):
        held[index] = rule.holds(np.asarray(levels[rule.stat], np.float64))
    return held


def losses(rules: Sequence[Rule], rows: Rows) -> Floats:
    """For each level, 0 if it passes, and otherwise from 0.5 to 1.5 by how far it misses.

    A pass rate alone is flat at 0% over most of the space, and so shows no way out.
    """
    held = rules_held(rules, rows)
    miss = np.zeros(len(rows))
    for rule, holds in zip(rules, held, strict=True):
        values, numbers = rows[rule.stat], [number for _, number in rule.limits]
        gap = np.min([np.abs(values - number) for number in numbers], axis=0)
        scale = max(max(map(abs, numbers)) / 2, 2)
        miss += ~holds * (1 - 0.9 * scale / (scale + gap))
    return np.where(held.all(axis=0), 0, 0.5 + miss / len(rules))


def passes(rules: Sequence[Rule], levels: Levels) -> Mask:
    """Whether each level meets every rule."""
    return np.asarray(rules_held(rules, levels).all(axis=0))


def percent(share: float) -> str:
    """A share that reads 0% or 100% only if it is exactly that."""
    if share in (0, 1):
        return f"{share:.0%}"
    nearest_end = min(share, 1 - share)
    return f"{share:.{max(1, math.ceil(-math.log10(nearest_end * 100) - 1e-9))}%}"
