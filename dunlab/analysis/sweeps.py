"""What a setting does: one or two of them swept over a range, or each nudged in turn."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dunlab.analysis.distributions import finite_mean, percentiles
from dunlab.analysis.engine import Engine, batch_recipe, checked_seeds
from dunlab.analysis.knobs import (
    find_param,
    options_of,
    playable_params,
    snapped,
    typed_value,
    usual_span,
)
from dunlab.analysis.rules import Rule, columns_for, find_stat, parse_rules
from dunlab.analysis.verdicts import Verdict
from dunlab.core.errors import DunlabError, one_or_many, quoted
from dunlab.core.seeds import Seed
from dunlab.model.settings import Param, Value
from dunlab.recipes.recipe import Recipe

SEEDS = range(200)
STEPS = 11
MOST_POINTS = 10_000
BAND = {"p5": 5, "median": 50, "p95": 95}

Axes = dict[str, tuple[Value, ...]]


def sweep(
    generator: str | Recipe,
    over: str | Iterable[str] | Mapping[str, Iterable[object]],
    *,
    rules: str | Iterable[str] = (),
    seeds: str | Iterable[Seed] = SEEDS,
    stats: str | Iterable[str] = (),
    workers: int | None = None,
    **settings: object,
) -> pd.DataFrame:
    """One row for each value of a setting, or for each pair of values of two.

    `over` is a name, two names, or a mapping from names to the values to try. The columns are
    those settings, `pass_rate` if there are rules, and three for each stat, such as `doors_p5`,
    `doors_median` and `doors_p95`.
    """
    recipe = batch_recipe(generator, settings)
    parsed = parse_rules(rules, recipe)
    named = over if isinstance(over, Mapping) else {}
    axes = checked_axes(recipe, [*named.items()] or [(name, None) for name in one_or_many(over)])
    columns = columns_for(parsed, stats, recipe)
    with Engine(workers) as engine:
        return run_sweep(recipe, axes, parsed, checked_seeds(seeds), columns, engine).table


def influence(
    generator: str | Recipe,
    stat: str,
    *,
    seeds: str | Iterable[Seed] = SEEDS,
    workers: int | None = None,
    **settings: object,
) -> pd.DataFrame:
    """Which sliders move a stat most, strongest first.

    Each `setting` is nudged down to `low` and up to `high`. `at_low` and `at_high` are the stat's
    means there, and `effect` is how far the mean moves over that stretch.
    """
    recipe = batch_recipe(generator, settings)
    name = find_stat(stat, recipe).name
    with Engine(workers) as engine:
        return run_nudges(recipe, checked_seeds(seeds), [name], engine).ranking(name)


def values_across(param: Param, low: float, high: float) -> tuple[Value, ...]:
    """Even steps from `low` to `high`, on the slider's own notches."""
    return tuple(dict.fromkeys(snapped(param, value) for value in np.linspace(low, high, STEPS)))


def usual_values(recipe: Recipe, param: Param) -> tuple[Value, ...]:
    if param.is_number:
        return values_across(param, *usual_span(recipe, param))
    return options_of(param)


def parse_axis(recipe: Recipe, text: str) -> tuple[str, tuple[Value, ...]]:
    """A setting and the values to try, from `density`, `density=0.3..0.6` or `loops=1,2,4`."""
    name, _, typed = text.partition("=")
    param = find_param(recipe, name)
    if param.is_number and ".." in typed:
        ends = (float(typed_value(recipe, param, end)) for end in typed.split("..", 1))
        return param.name, values_across(param, *ends)
    values = tuple(typed_value(recipe, param, each) for each in typed.split(",") if each.strip())
    return param.name, values or usual_values(recipe, param)


def checked_axes(recipe: Recipe, over: Sequence[tuple[str, Iterable[object] | None]]) -> Axes:
    """The values to try for each setting. For `None`, they are spread over its range."""
    if not 1 <= len(over) <= 2:
        raise DunlabError(f"A sweep is over one setting or two, not {len(over)}.")
    axes: Axes = {}
    for typed, values in over:
        param = find_param(recipe, typed)
        if param.name in axes:
            raise DunlabError(f"A sweep over two settings cannot take {param.name} twice.")
        if values is None:
            values = usual_values(recipe, param)
        elif isinstance(values, str) or not isinstance(values, Iterable):
            raise DunlabError(f"Give {param.name} a list of values, not {quoted(values)}.")
        some = itertools.islice(values, MOST_POINTS + 1)
        checked = (recipe.replace(**{param.name: value}).values[param.name] for value in some)
        axes[param.name] = tuple(dict.fromkeys(checked))
    if not 1 <= count_points(axes) <= MOST_POINTS:
        raise DunlabError(f"A sweep tries from 1 to {MOST_POINTS:,} settings.")
    for name in axes:
        for other in recipe.held_back_by(name):
            if other not in axes:
                raise DunlabError(
                    f"{name} has no effect while {other} is {recipe.values[other] or 'off'}."
                )
    return axes


def count_points(axes: Axes) -> int:
    return math.prod(map(len, axes.values()))


def _grid_of(recipe: Recipe, axes: Axes) -> list[Recipe]:
    points = itertools.product(*axes.values())
    return [recipe.replace(**dict(zip(axes, point, strict=True))) for point in points]


@dataclass(frozen=True)
class Sweep:
    recipe: Recipe
    axes: Axes
    rules: Sequence[Rule]
    table: pd.DataFrame


def run_sweep(
    recipe: Recipe,
    axes: Axes,
    rules: Sequence[Rule],
    seeds: Sequence[Seed],
    stats: Sequence[str],
    engine: Engine,
) -> Sweep:
    grid = _grid_of(recipe, axes)
    band_columns = [f"{name}_{part}" for name in stats for part in BAND]
    table = []
    for point, rows in zip(grid, engine.rows(((each, seeds) for each in grid), stats), strict=True):
        row = {name: point.values[name] for name in axes}
        if rules:
            row["pass_rate"] = Verdict.of(rules, rows).rate
        bands = percentiles(rows.view(np.float64).reshape(len(rows), -1), BAND.values()).T.ravel()
        table.append(row | dict(zip(band_columns, bands, strict=True)))
    return Sweep(recipe, axes, rules, pd.DataFrame(table))


def nudges_of(recipe: Recipe) -> dict[str, tuple[Recipe, Recipe]]:
    """Each slider that has an effect, moved down and up by a tenth of its usual span."""
    nudged = {}
    for name, param in playable_params(recipe).items():
        if param.is_number and recipe.is_active(name):
            low, high = usual_span(recipe, param)
            now, by = float(recipe.values[name]), max((high - low) / 10, param.step)
            down, up = (recipe.replace(**{name: snapped(param, now + way * by)}) for way in (-1, 1))
            nudged[name] = down, up
    return nudged


@dataclass(frozen=True)
class Nudges:
    recipe: Recipe
    means: Mapping[Recipe, Mapping[str, float]]  # by stat, for the recipe and each nudge

    def ranking(self, stat: str) -> pd.DataFrame:
        rows = []
        for name, (down, up) in nudges_of(self.recipe).items():
            means = [self.means[each][stat] for each in (down, up, self.recipe)]
            finite = [mean for mean in means if math.isfinite(mean)] or [0]
            effect = float(max(finite) - min(finite))
            rows.append((name, down.values[name], up.values[name], *means[:2], effect))
        table = pd.DataFrame(
            rows, columns=["setting", "low", "high", "at_low", "at_high", "effect"]
        )
        return table.sort_values("effect", ascending=False, kind="stable", ignore_index=True)


def recipes_to_nudge(recipe: Recipe) -> list[Recipe]:
    return list(dict.fromkeys(itertools.chain([recipe], *nudges_of(recipe).values())))


def run_nudges(
    recipe: Recipe, seeds: Sequence[Seed], stats: Sequence[str], engine: Engine
) -> Nudges:
    recipes = recipes_to_nudge(recipe)
    measured = engine.rows(((each, seeds) for each in recipes), stats)
    means = ({name: finite_mean(rows[name]) for name in stats} for rows in measured)
    return Nudges(recipe, dict(zip(recipes, means, strict=True)))
