"""Seed hunts: the first or the best few seeds that meet the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dunlab.analysis.engine import MOST_SEEDS, Engine, batch_recipe, checked_seeds
from dunlab.analysis.measuring import no_rows
from dunlab.analysis.rules import Rule, columns_for, find_stat, parse_rules
from dunlab.analysis.surveys import table_of
from dunlab.analysis.verdicts import Verdict, passes
from dunlab.core.errors import DunlabError, whole_number
from dunlab.core.seeds import Seed
from dunlab.core.wording import counted
from dunlab.model.stats import usual_stats
from dunlab.recipes.recipe import Recipe

SEEDS = range(10_000)
COUNT = 8


def hunt(
    generator: str | Recipe,
    rules: str | Iterable[str] = (),
    *,
    count: int = COUNT,
    highest: str | None = None,
    lowest: str | None = None,
    seeds: str | Iterable[Seed] = SEEDS,
    stats: str | Iterable[str] = (),
    workers: int | None = None,
    **settings: object,
) -> pd.DataFrame:
    """A survey's rows for the first `count` seeds that meet the rules, or fewer if fewer do.

    With a stat as `highest` or `lowest`, it looks at all the seeds and gives the best first.
    """
    recipe = batch_recipe(generator, settings)
    goal = HuntGoal.of(parse_rules(rules, recipe), count, highest, lowest, recipe)
    with Engine(workers) as engine:
        return run_hunt(recipe, goal, checked_seeds(seeds), engine, stats).table


@dataclass(frozen=True)
class HuntGoal:
    """What a hunt looks for."""

    rules: tuple[Rule, ...]
    count: int
    ranked_by: str | None
    highest_first: bool

    @classmethod
    def of(
        cls,
        rules: tuple[Rule, ...],
        count: int,
        highest: str | None,
        lowest: str | None,
        recipe: Recipe | None = None,
    ) -> "HuntGoal":
        if highest and lowest:
            raise DunlabError("A hunt ranks by one stat: give highest or lowest, not both.")
        stat = highest or lowest
        if not rules and not stat:
            raise DunlabError(
                "A hunt needs a rule, such as 'route_length >= 60', or a stat to rank by."
            )
        count = whole_number("count", count, 1, MOST_SEEDS)
        return cls(rules, count, find_stat(stat, recipe).name if stat else None, bool(highest))

    @property
    def stats(self) -> list[str]:
        """The stats that decide which seeds are kept."""
        names = (self.ranked_by, *(rule.stat for rule in self.rules))
        return list(dict.fromkeys(filter(None, names)))


@dataclass(frozen=True)
class Hunt:
    recipe: Recipe
    goal: HuntGoal
    table: pd.DataFrame
    verdict: Verdict  # on the seeds that were looked at

    def __str__(self) -> str:
        verdict, found = self.verdict, len(self.table)
        text = f"Found {counted(found, 'seed')} among {verdict.total:,}."
        if found == self.goal.count or verdict.passed == verdict.total:
            return text
        rule, failed = next(iter(verdict.failures.items()))
        return f"{text} The rule that fails most is `{rule}`: {failed:,} break it."


def run_hunt(
    recipe: Recipe,
    goal: HuntGoal,
    seeds: Sequence[Seed],
    engine: Engine,
    stats: str | Iterable[str] = (),
) -> Hunt:
    """Only the deciding stats are measured for every seed, and the rest for those that are kept."""
    columns = usual_stats(*goal.stats, *columns_for((), stats, recipe))
    places, rows = np.empty(0, np.int64), no_rows(goal.stats)
    verdict = Verdict.of(goal.rules, rows)
    for _, chunk in engine.chunks([(recipe, seeds)], goal.stats):
        passing = np.flatnonzero(passes(goal.rules, chunk.rows))
        places = np.concatenate([places, verdict.total + passing])
        rows = np.concatenate([rows, chunk.rows[passing]])
        order = np.arange(len(rows))
        if goal.ranked_by:
            values = rows[goal.ranked_by]
            order = np.argsort(-values if goal.highest_first else values, kind="stable")
        places, rows = places[order[: goal.count]], rows[order[: goal.count]]
        if not goal.ranked_by and len(rows) == goal.count:
            verdict += Verdict.of(goal.rules, chunk.rows[: places[-1] - verdict.total + 1])
            break
        verdict += Verdict.of(goal.rules, chunk.rows)
        if not goal.ranked_by and not engine.has_time():
            break
    found = [seeds[place] for place in places.tolist()]
    whole = next(engine.rows([(recipe, found)], columns), no_rows(columns))
    return Hunt(recipe, goal, table_of(found, whole), verdict)
