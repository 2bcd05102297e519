"""Two settings over the same seeds, to see what a change fixes and what it breaks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dunlab.analysis.distributions import finite_mean
from dunlab.analysis.engine import Engine, batch_recipe, checked_seeds
from dunlab.analysis.rules import Rule, columns_for, parse_rules
from dunlab.analysis.surveys import stats_of, table_of
from dunlab.analysis.verdicts import Verdict, passes
from dunlab.core.errors import DunlabError, quoted
from dunlab.core.seeds import Seed
from dunlab.core.wording import counted
from dunlab.recipes.recipe import Recipe, own_of

# In the order of 2 * (A passes) + (B passes).
OUTCOMES = ("still fails", "fixed", "broken", "still passes")


def paired(
    generator: str | Recipe,
    change: Mapping[str, object] | Recipe,
    *,
    rules: str | Iterable[str] = (),
    seeds: str | Iterable[Seed] = range(1000),
    stats: str | Iterable[str] = (),
    workers: int | None = None,
    **settings: object,
) -> pd.DataFrame:
    """Settings A against settings B, which is a recipe, or A with the settings in `change`.

    Each stat has two columns, such as `doors_a` and `doors_b`. With rules, `outcome` is
    "fixed", "broken", "still passes" or "still fails".
    """
    a = batch_recipe(generator, settings)
    if not isinstance(change, Mapping | Recipe):
        raise DunlabError(
            f"The change is a recipe, or settings such as {{'loops': 3}}, not {quoted(change)}."
        )
    b = change if isinstance(change, Recipe) else batch_recipe(a, dict(change))
    with_pieces = b if own_of(b) else a  # Rules may count the designer's own pieces.
    parsed = parse_rules(rules, with_pieces)
    columns = columns_for(parsed, stats, with_pieces)
    with Engine(workers) as engine:
        return run_pair(a, b, checked_seeds(seeds), columns, engine).table(parsed)


@dataclass(frozen=True)
class Pair:
    recipes: tuple[Recipe, Recipe]
    a: pd.DataFrame
    b: pd.DataFrame

    def outcomes(self, rules: Sequence[Rule]) -> "pd.Series[str]":
        a, b = (passes(rules, table).astype(np.int8) for table in (self.a, self.b))
        return pd.Series(pd.Categorical.from_codes(2 * a + b, pd.Index(OUTCOMES)))

    def seeds(self, rules: Sequence[Rule], outcome: str) -> list[Seed]:
        return self.a["seed"][self.outcomes(rules) == outcome].tolist()

    def verdicts(self, rules: Sequence[Rule]) -> list[Verdict]:
        return [Verdict.of(rules, table) for table in (self.a, self.b)]

    def headline(self, rules: Sequence[Rule]) -> str:
        counts = self.outcomes(rules).value_counts()
        return (
            f"This change fixed {counted(counts['fixed'], 'seed')} and broke {counts['broken']:,}."
        )

    def table(self, rules: Sequence[Rule]) -> pd.DataFrame:
        outcome = {"outcome": self.outcomes(rules)} if rules else {}
        sides = {"a": self.a, "b": self.b}
        stats = {f"{name}_{side}": sides[side][name] for name in stats_of(self.a) for side in sides}
        return pd.DataFrame({"seed": self.a["seed"], **outcome, **stats}, copy=False)


def shifts(table_a: pd.DataFrame, table_b: pd.DataFrame) -> pd.DataFrame:
    """For each stat that any seed changed: both means, and in how many it rose and fell."""
    rows = {}
    for name in stats_of(table_a):
        a, b = (table[name].to_numpy(np.float64) for table in (table_a, table_b))
        if (a != b).any():
            rows[name] = finite_mean(a), finite_mean(b), (b > a).sum(), (b < a).sum()
    columns = ["mean_a", "mean_b", "rose", "fell"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns)


def run_pair(
    a: Recipe, b: Recipe, seeds: Sequence[Seed], stats: Sequence[str], engine: Engine
) -> Pair:
    jobs = [(a, seeds), (b, seeds)]
    return Pair((a, b), *(table_of(seeds, rows) for rows in engine.rows(jobs, stats)))
