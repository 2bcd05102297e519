"""Which way to nudge the fine sliders of a setting that is nearly good enough.

Telling 88% from 93% takes hundreds of seeds, too many to spend on each guess. So all the sliders
are jittered at once, and one regression reads every slope from the same levels.
"""

from collections.abc import Callable, Sequence

import numpy as np

from dunlab.analysis.engine import Engine
from dunlab.analysis.knobs import is_off_notch, snapped, usual_span
from dunlab.analysis.measuring import Floats, Rows
from dunlab.analysis.rules import Rule, stats_in
from dunlab.model.settings import Param
from dunlab.recipes.recipe import Recipe

_SEEDS_EACH = 4
LEVELS_A_PAIR = 2 * _SEEDS_EACH
_FEWEST_NOTCHES = 25  # On a coarser slider, one notch gives another kind of map.
_LEAST_EVIDENCE = 2  # standard errors
_MOST_MOVED = 4
_STRIDES = (0.7, 1.5, 3)  # in jitters


def jitters(recipe: Recipe, start: Recipe, params: Sequence[Param]) -> dict[str, float]:
    """How far to jitter each fine slider.

    A slider that the search has had to move far must have a gentle slope, so it is jittered more.
    """
    found = {}
    for param in params:
        low, high = usual_span(start, param) if param.is_number else (0, 0)
        if high - low >= _FEWEST_NOTCHES * param.step:
            now, was = (float(each.values[param.name]) for each in (recipe, start))
            if now != was and is_off_notch(param, now):
                continue  # It was put between two notches because both were worse.
            wanted = max((high - low) / 50, abs(now - was) / 4)
            found[param.name] = max(min(wanted, now / 3), param.step)
    return found


def downhill(
    recipe: Recipe,
    jitter: dict[str, float],
    rules: Sequence[Rule],
    pairs: range,
    engine: Engine,
    chance: Callable[[], float],
) -> list[dict[str, float]]:
    """Values that are likely to do better. It builds `LEVELS_A_PAIR` levels for each of `pairs`."""
    values = recipe.values

    def moved(steps: Floats) -> dict[str, float]:
        return {
            name: snapped(recipe.params[name], float(values[name]) + step * jitter[name])
            for name, step in zip(jitter, steps.tolist(), strict=True)
            if step
        }

    # Each jitter and its opposite use the same seeds, which cancels much of the seeds' luck.
    signs = np.array([[1.0 if chance() < 0.5 else -1.0 for _ in jitter] for _ in pairs])
    jobs = (
        (recipe.replace(**moved(way * steps)), range(first, first + _SEEDS_EACH))
        for first, steps in zip((pair * _SEEDS_EACH for pair in pairs), signs, strict=True)
        for way in (1, -1)
    )
    safety = _safety(rules, np.concatenate(list(engine.rows(jobs, stats_in(rules)))))
    up, down = safety.reshape(len(pairs), 2, _SEEDS_EACH).mean(axis=2).T
    # Rounded, because the last bits of a solver differ from CPU to CPU.
    slopes = np.linalg.lstsq(signs, up - down)[0].round(9)
    error = np.sqrt(np.mean((up - down - signs @ slopes) ** 2) / max(len(pairs) - len(jitter), 1))
    sure = int(np.sum(abs(slopes) > _LEAST_EVIDENCE * error))
    ranks = np.argsort(np.argsort(-abs(slopes), kind="stable"))
    way = np.sign(slopes) * np.sqrt(abs(slopes) / (abs(slopes).max() or 1))
    return [
        moved(stride * way * (ranks <= last))
        for last in range(min(sure, _MOST_MOVED))
        for stride in _STRIDES
    ]


def _safety(rules: Sequence[Rule], rows: Rows) -> Floats:
    """For each level, near 0 if it fails badly and near 1 if it passes with room to spare."""
    safety = np.ones(len(rows))
    for rule in rules:
        values = rows[rule.stat]
        gap = np.min([np.abs(values - number) for _, number in rule.limits], axis=0).clip(max=1e9)
        near = np.quantile(gap, 0.25) / 2 + 1e-9
        room = np.where(rule.holds(values), 1, -1) * np.minimum(gap / near + 0.5, 9)
        safety /= 1 + np.exp(-room)
    return safety
