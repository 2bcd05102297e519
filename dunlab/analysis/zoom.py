"""Values between two notches of a slider, for rules that one notch jumps right over.

    floor     42.1%   [41.6 .. 41.2]   41.0%
    density   0.58 ------- 0.587 ----- 0.59

It steps whichever way misses by less, and shortens the step when neither way does. It stops once
a step is lost in the spread between seeds, so a result has no more digits than it needs.
"""

from collections.abc import Callable, Sequence

import numpy as np

from dunlab.analysis.knobs import is_off_notch
from dunlab.analysis.measuring import Rows
from dunlab.analysis.rules import Rule
from dunlab.analysis.verdicts import losses
from dunlab.model.settings import Param
from dunlab.recipes.recipe import Recipe

_PLACES = 6  # Decimal places. The last is one tile of a 1,000 x 1,000 map.
# Each step is at least half the one before, so if one jumps over a range, a later one lands in it.
_STEPS = [digit / 10**place for place in range(_PLACES + 1) for digit in (5, 3, 2, 1)]
_MOST_OFFERED = 4


def between_notches(
    start: Recipe,
    params: Sequence[Param],
    rules: Sequence[Rule],
    measure: Callable[[Recipe], Rows],
    tries: int,
) -> list[Recipe]:
    """Recipes off the notches that beat `start`, best first. It measures at most `tries`."""
    fine = [param for param in params if isinstance(param.default, float)]
    if not fine or tries < 3:
        return []
    rows, here = {start: measure(start)}, start

    def loss(recipe: Recipe) -> float:
        return float(losses(rules, rows[recipe]).mean().round(9))

    for param in fine:
        steps = [param.step, *(step for step in _STEPS if step < param.step)]
        while steps and loss(here) and len(rows) + 2 <= tries:
            down, up = (_stepped(here, param, way * steps[0]) for way in (-1, 1))
            rows |= {side: measure(side) for side in (down, up) if side not in rows}
            if not _is_coarse(rules, rows[down], rows[here], rows[up]):
                break
            was, here = here, min(here, down, up, key=loss)
            if here is was:
                del steps[0]
    # The evolution has tried the notches. One that does better on these few seeds was lucky.
    between = (each for each in rows if any(is_off_notch(p, each.values[p.name]) for p in fine))
    return sorted((each for each in between if loss(each) < loss(start)), key=loss)[:_MOST_OFFERED]


def _stepped(recipe: Recipe, param: Param, step: float) -> Recipe:
    assert param.low is not None and param.high is not None
    value = round(float(recipe.values[param.name]) + step, _PLACES)
    return recipe.replace(**{param.name: min(max(value, param.low), param.high)})


def _is_coarse(rules: Sequence[Rule], down: Rows, here: Rows, up: Rows) -> bool:
    """Whether the two steps move a stat that breaks a rule by more than seeds differ in it."""
    broken = [rule.stat for rule in rules if not rule.holds(here[rule.stat]).all()]
    by_stat = np.reshape(
        [[rows[name] for name in broken] for rows in (down, here, up)], (3, -1, len(here))
    )
    values = by_stat.swapaxes(1, 2).clip(max=1e9)  # A distance can be infinite.
    moved = abs(values[2].mean(axis=0) - values[0].mean(axis=0))
    return bool((moved.round(9) > values.std(axis=1).mean(axis=0).round(9)).any())
