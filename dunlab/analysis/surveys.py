"""One setting over many seeds."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dunlab.analysis.distributions import finite_mean, percentiles
from dunlab.analysis.engine import Engine, batch_recipe, checked_seeds
from dunlab.analysis.measuring import WARNING_BIT, Rows, Warnings, variety_of
from dunlab.analysis.picture import checked_path, save_picture
from dunlab.analysis.rules import Rule, columns_for, parse_rules
from dunlab.analysis.verdicts import Verdict, passes, percent
from dunlab.core.arrays import Bytes
from dunlab.core.errors import Shortfall
from dunlab.core.seeds import Seed
from dunlab.model.level import Level
from dunlab.model.stats import STATS, is_own_count
from dunlab.recipes.floors import build_floor
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack

PERCENTILES = {"min": 0, "p5": 5, "p25": 25, "median": 50, "p75": 75, "p95": 95, "max": 100}
FLOOR_STATS = "route_length", "open_percent"  # shown floor by floor, with those of the rules


def survey(
    generator: str | Recipe,
    seeds: str | Iterable[Seed] = range(1000),
    *,
    rules: str | Iterable[str] = (),
    stats: str | Iterable[str] = (),
    picture: str | PathLike[str] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    floors: int | None = None,
    to: Mapping[str, object] | None = None,
    **settings: object,
) -> pd.DataFrame:
    """Measure many seeds: a `seed` column, one column per stat and, with rules, `passed`.

    A costly stat has a column only if `stats` or a rule names it. The table's `attrs` hold
    `warnings`, `distinct_maps` and `variety` and, with rules, `pass_rate`, `pass_interval` and
    `failures`. `picture` names a PNG file to draw its charts in.

    With `floors`, and perhaps `to`, each seed has a row for each `floor`. `pass_rate` is then the
    share of seeds whose floors all pass, and `floor_pass_rates` has each floor's own.
    """
    recipe = batch_recipe(generator, settings)
    parsed = parse_rules(rules, recipe)
    stack = None if floors is None and to is None else Stack.of(recipe, floors, to)
    path = None if picture is None else checked_path(picture)
    columns = columns_for(parsed, stats, recipe)
    with Engine(workers, executor) as engine:
        result = run_survey(recipe, checked_seeds(seeds), columns, engine, stack)
    if path:
        save_picture(result, parsed, path)
    table = result.with_passes(parsed)
    table.attrs = result.findings(parsed)
    return table


@dataclass(frozen=True)
class Survey:
    recipe: Recipe
    table: pd.DataFrame
    warnings: Warnings
    floor_percent: Bytes  # [y, x]: the percentage of the maps that have floor there
    distinct_maps: int
    variety: float  # the share of tiles in which two of the maps differ, on average
    stack: Stack | None = None  # With it, the table has a row for each floor of each seed.

    def verdict(self, rules: Sequence[Rule]) -> Verdict:
        return Verdict.of(rules, self.table, self.stack.count if self.stack else 1)

    def level_at(self, row: int) -> Level:
        recipe = self.recipe.replace(seed=self.table["seed"].iloc[row])
        if self.stack:
            return build_floor(recipe, self.stack, int(self.table["floor"].iloc[row]))
        return build(recipe)

    def by_floor(self, rules: Sequence[Rule]) -> pd.DataFrame:
        """For a survey of floors, each floor's medians and, with rules, its `pass_rate`."""
        floors = self.with_passes(rules).groupby("floor")
        stats = dict.fromkeys([*(rule.stat for rule in rules), "budget_spent", *FLOOR_STATS])
        medians = floors[[name for name in stats if name in self.table]].median()
        return medians.assign(pass_rate=floors["passed"].mean()) if rules else medians

    def with_passes(self, rules: Sequence[Rule]) -> pd.DataFrame:
        table = self.table.copy(deep=False)
        if rules:
            table["passed"] = passes(rules, table)
        return table

    def warned(self) -> dict[Shortfall, list[Seed]]:
        """The seeds that raised each warning, for those that any raised."""
        seeds = self.table["seed"]
        raised = {
            kind: seeds[self.warnings & bit > 0].tolist() for kind, bit in WARNING_BIT.items()
        }
        return {kind: self.without_repeats(seeds) for kind, seeds in raised.items() if seeds}

    def without_repeats(self, seeds: list[Seed]) -> list[Seed]:
        """Drop the repeats from the seeds of some rows. With floors, a seed has several rows."""
        return list(dict.fromkeys(seeds)) if self.stack else seeds

    def extremes(self, stat: str, count: int) -> tuple[list[Seed], list[Seed]]:
        """The seeds with the lowest values and those with the highest, the most extreme first."""
        values, seeds = self.table[stat].to_numpy(), self.table["seed"]
        low, high = (np.argsort(way * values, kind="stable")[:count] for way in (1, -1))
        return seeds.iloc[low].tolist(), seeds.iloc[high].tolist()

    def findings(self, rules: Sequence[Rule]) -> dict[Any, Any]:
        """The table's `attrs`: what its rows alone do not tell, in values that JSON can hold."""
        findings: dict[str, object] = {
            "warnings": {kind.value: len(seeds) for kind, seeds in self.warned().items()},
            "distinct_maps": self.distinct_maps,
            "variety": self.variety,
        }
        if not rules:
            return findings
        verdict = self.verdict(rules)
        if self.stack:
            findings["floor_pass_rates"] = self.by_floor(rules)["pass_rate"].tolist()
        return findings | {
            "pass_rate": verdict.rate,
            "pass_interval": list(verdict.interval),
            "failures": {str(rule): count for rule, count in verdict.failures.items()},
        }

    def describe_variety(self) -> str:
        if self.distinct_maps == 1:
            return "Every seed here gives the same map."
        repeats = len(self.table) - self.distinct_maps
        alike = f"Only {self.distinct_maps:,} maps are distinct" if repeats else "No map repeats"
        return f"{alike}, and on average two differ in {percent(self.variety)} of their tiles."


def run_survey(
    recipe: Recipe,
    seeds: Sequence[Seed],
    stats: Sequence[str],
    engine: Engine,
    stack: Stack | None = None,
) -> Survey:
    floors = stack or Stack()
    count = len(seeds) * floors.count
    # Filled in place and handed to pandas as they are, so the rows are never held twice.
    columns = {name: np.empty(count) for name in stats}
    warnings, fingerprints = np.empty(count, np.uint32), np.empty(count, np.uint64)
    floor_counts = np.zeros(floors.shape(recipe), np.int32)
    start = 0
    for _, chunk in engine.chunks([(recipe, seeds)], stats, with_maps=True, stack=stack):
        span = slice(start, start + len(chunk.rows))
        for name, column in columns.items():
            column[span] = chunk.rows[name]
        warnings[span], fingerprints[span] = chunk.warnings, chunk.fingerprints
        floor_counts += chunk.floor_counts
        start = span.stop
    share = floor_counts / count
    variety = variety_of(share, count)
    table, distinct = _table(seeds, columns, stack), len(np.unique(fingerprints))
    return Survey(
        recipe, table, warnings, np.rint(100 * share).astype(np.uint8), distinct, variety, stack
    )


def table_of(seeds: Sequence[Seed], rows: Rows) -> pd.DataFrame:
    """The engine's rows as a survey's table."""
    return _table(seeds, {name: rows[name].copy() for name in rows.dtype.names or ()})


def stats_of(table: pd.DataFrame) -> list[str]:
    """The stats that a table has columns for."""
    return [*(name for name in STATS if name in table), *filter(is_own_count, table.columns)]


def summarise(table: pd.DataFrame) -> pd.DataFrame:
    """The mean and percentiles of each stat, one stat a row."""
    rows = {}
    for name in stats_of(table):
        values = table[name].to_numpy(np.float64)
        rows[name] = [finite_mean(values), *percentiles(values, PERCENTILES.values())]
    return pd.DataFrame.from_dict(rows, orient="index", columns=["mean", *PERCENTILES])


def _table(
    seeds: Sequence[Seed], columns: dict[str, NDArray[Any]], stack: Stack | None = None
) -> pd.DataFrame:
    """Counts become integers. Each column is replaced in turn, so that none is held twice."""
    for name, values in columns.items():
        is_whole = np.all((values == np.rint(values)) & (np.abs(values) <= 2**53))
        if is_whole and not STATS[name].is_fraction:
            columns[name] = values.astype(np.int64)
    has_words = not isinstance(seeds, range) and any(isinstance(seed, str) for seed in seeds)
    column = np.fromiter(seeds, object if has_words else np.int64, len(seeds))
    if stack:
        columns = {"floor": np.tile(np.arange(1, stack.count + 1), len(seeds)), **columns}
        column = column.repeat(stack.count)
    return pd.DataFrame({"seed": column, **columns}, copy=False)
