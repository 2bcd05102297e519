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
from dunlab.analysis.engine import WARNING_BIT, Engine, Floats, batch_recipe, checked_seeds
from dunlab.analysis.picture import checked_path, save_picture
from dunlab.analysis.rules import Rule, parse_rules
from dunlab.analysis.verdicts import Verdict, passes, percent
from dunlab.core.errors import Shortfall
from dunlab.core.grid import Bytes
from dunlab.core.seeds import Seed
from dunlab.measure.stats import STATS
from dunlab.recipes.recipe import Recipe

PERCENTILES = {"min": 0, "p5": 5, "p25": 25, "median": 50, "p75": 75, "p95": 95, "max": 100}
# Every other stat is a whole number.
_FRACTIONAL = {name for name, stat in STATS.items() if stat.is_percent} | {"spawner_distance"}


def survey(
    generator: str | Recipe,
    seeds: str | Iterable[Seed] = range(1000),
    *,
    rules: str | Iterable[str] = (),
    picture: str | PathLike[str] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    **settings: object,
) -> pd.DataFrame:
    """Measure many seeds: a `seed` column, one column per stat and, with rules, `passed`.

    The table's `attrs` hold `warnings`, `distinct_maps` and `variety` and, with rules,
    `pass_rate`, `pass_interval` and `failures`. `picture` names a PNG file to draw its charts in.
    """
    parsed = parse_rules(rules)
    recipe = batch_recipe(generator, settings)
    path = None if picture is None else checked_path(picture)
    result = run_survey(recipe, checked_seeds(seeds), Engine(workers, executor))
    if path:
        save_picture(result, parsed, path)
    table = result.with_passes(parsed)
    table.attrs = result.findings(parsed)
    return table


@dataclass(frozen=True)
class Survey:
    recipe: Recipe
    table: pd.DataFrame
    warnings: Bytes  # for each seed, a sum of WARNING_BIT
    floor_percent: Bytes  # [y, x]: of the maps that have floor there
    distinct_maps: int
    variety: float  # the share of tiles in which two of the maps differ, on average

    def verdict(self, rules: Sequence[Rule]) -> Verdict:
        return Verdict.of(rules, self.table)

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
        return {kind: seeds for kind, seeds in raised.items() if seeds}

    def extremes(self, stat: str, count: int) -> tuple[list[Seed], list[Seed]]:
        """The seeds with the lowest values and those with the highest, the most extreme first."""
        values, seeds = self.table[stat].to_numpy(), self.table["seed"]
        low, high = (np.argsort(way * values, kind="stable")[:count] for way in (1, -1))
        return seeds.iloc[low].tolist(), seeds.iloc[high].tolist()

    def findings(self, rules: Sequence[Rule]) -> dict[Any, Any]:
        """What the rows alone do not tell, in values that JSON can hold."""
        findings = {
            "warnings": {kind.value: len(seeds) for kind, seeds in self.warned().items()},
            "distinct_maps": self.distinct_maps,
            "variety": self.variety,
        }
        if not rules:
            return findings
        verdict = self.verdict(rules)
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


def run_survey(recipe: Recipe, seeds: Sequence[Seed], engine: Engine) -> Survey:
    count = len(seeds)
    # Filled in place and handed to pandas as they are, so the rows are never held twice.
    columns = _empty_columns(count)
    warnings, fingerprints = np.empty(count, np.uint8), np.empty(count, np.uint64)
    floor_counts = np.zeros((recipe.settings.height, recipe.settings.width), np.int32)
    start = 0
    for _, chunk in engine.chunks([(recipe.settings, seeds)], with_maps=True):
        span = slice(start, start + len(chunk.rows))
        for column, values in zip(columns.values(), chunk.rows.T, strict=True):
            column[span] = values
        warnings[span], fingerprints[span] = chunk.warnings, chunk.fingerprints
        floor_counts += chunk.floor_counts
        start = span.stop
    share = floor_counts / count
    # A tile differs in a pair of maps if one has floor there and the other has not.
    variety = float(np.mean(2 * share * (1 - share))) * count / max(count - 1, 1)
    table, distinct = _table(seeds, columns), len(np.unique(fingerprints))
    return Survey(recipe, table, warnings, np.rint(100 * share).astype(np.uint8), distinct, variety)


def table_of(seeds: Sequence[Seed], rows: Floats) -> pd.DataFrame:
    """The engine's rows as a survey's table."""
    columns = _empty_columns(len(seeds))
    for column, values in zip(columns.values(), rows.T, strict=True):
        column[:] = values
    return _table(seeds, columns)


def summarise(table: pd.DataFrame) -> pd.DataFrame:
    """The mean and percentiles of each stat, one stat a row."""
    rows = {}
    for name in STATS:
        values = table[name].to_numpy(np.float64)
        rows[name] = [finite_mean(values), *percentiles(values, PERCENTILES.values())]
    return pd.DataFrame.from_dict(rows, orient="index", columns=["mean", *PERCENTILES])


def _empty_columns(count: int) -> dict[str, NDArray[Any]]:
    return {name: np.empty(count, float if name in _FRACTIONAL else np.int64) for name in STATS}


def _table(seeds: Sequence[Seed], columns: Mapping[str, NDArray[Any]]) -> pd.DataFrame:
    has_words = not isinstance(seeds, range) and any(isinstance(seed, str) for seed in seeds)
    column = np.fromiter(seeds, object if has_words else np.int64, len(seeds))
    return pd.DataFrame({"seed": column, **columns}, copy=False)
