"""What the many-seed commands print."""

from collections.abc import Iterable, Iterator, Sequence

import pandas as pd

from dunlab.analysis.pairs import Pair, shifts
from dunlab.analysis.rules import Rule
from dunlab.analysis.surveys import Survey
from dunlab.analysis.sweeps import BAND, Sweep
from dunlab.analysis.verdicts import percent, rules_held
from dunlab.cli.output import Output
from dunlab.core.seeds import Seed, format_seeds
from dunlab.core.wording import counted
from dunlab.formats.exporting.spreadsheet import table_csv

_MOST_LISTED = 10


def show(out: Output, table: pd.DataFrame, report: Iterable[str]) -> None:
    """The table for a program, or the report for a person."""
    if out.format == "csv":
        out.write(table_csv(table))
    else:
        lines = [table.to_json(orient="records")] if out.format == "json" else report
        out.write("".join(f"{line}\n" for line in lines))


def as_text(table: pd.DataFrame, *, index: bool = False) -> str:
    return table.to_string(index=index, float_format=lambda value: f"{round(value, 2):.10g}")


def survey_lines(survey: Survey, summary: pd.DataFrame, rules: Sequence[Rule]) -> Iterator[str]:
    """The verdict comes last, where a terminal or a CI log leaves it in sight."""
    shown = summary[(summary != 0).any(axis=1)]
    lowest, highest = zip(*(survey.extremes(name, 1) for name in shown.index), strict=True)
    ends = {"min_seed": map(format_seeds, lowest), "max_seed": map(format_seeds, highest)}
    yield as_text(shown.assign(**{name: list(seeds) for name, seeds in ends.items()}), index=True)
    if survey.stack:
        floors = survey.by_floor(rules)
        if rules:
            floors["pass_rate"] = floors["pass_rate"].map(percent)
        yield f"\nEach floor's medians:\n{as_text(floors.reset_index())}"
    yield f"\n{survey.describe_variety()}"
    for kind, seeds in survey.warned().items():
        yield f"{kind.value}: {_listed(seeds)}"
    if rules:
        verdict = survey.verdict(rules)
        held = dict(zip(rules, rules_held(rules, survey.table), strict=True))
        yield f"\n{verdict}"
        for rule, failed in verdict.failures.items():
            seeds = survey.without_repeats(survey.table["seed"][~held[rule]].tolist())
            yield f"  {rule} " + (f"fails for {_listed(seeds)}" if failed else "never fails")


def pair_lines(pair: Pair, rules: Sequence[Rule]) -> Iterator[str]:
    moved = shifts(pair.a, pair.b)
    yield as_text(moved, index=True) if len(moved) else "No stat differs for any seed."
    if rules:
        yield f"\n{pair.headline(rules)}"
        for side, verdict in zip("AB", pair.verdicts(rules), strict=True):
            yield f"  {side}: {verdict}"
        for outcome in ("fixed", "broken"):
            if seeds := pair.seeds(rules, outcome):
                yield f"  {outcome.capitalize()}: {_listed(seeds)}"


def sweep_lines(sweep: Sweep, stat: str) -> Iterator[str]:
    table, names = sweep.table, list(sweep.axes)
    columns = [*names, *(f"{stat}_{part}" for part in BAND)]
    shown = f"{stat}_median"
    if sweep.rules:
        table, shown = table.assign(pass_rate=table["pass_rate"].map(percent)), "pass_rate"
        columns.append(shown)
    if len(names) == 1:
        yield as_text(table[columns])
    else:
        yield f"{shown}:"
        grid = table.pivot(index=names[1], columns=names[0], values=shown)
        across, down = sweep.axes.values()
        yield as_text(grid.reindex(index=down, columns=across), index=True)


def ranking_lines(ranking: pd.DataFrame, stat: str) -> Iterator[str]:
    if len(moving := ranking[ranking["effect"] > 0]):
        yield f"The mean of {stat}, with each slider nudged down and up:\n{as_text(moving)}"
    else:
        yield f"No nudge moves {stat}."


def _listed(seeds: Sequence[Seed]) -> str:
    more = ", ..." if len(seeds) > _MOST_LISTED else ""
    return f"{counted(len(seeds), 'seed')} ({format_seeds(seeds[:_MOST_LISTED])}{more})"
