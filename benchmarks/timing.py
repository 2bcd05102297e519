"""What the benchmarks share: a stopwatch, and a table of figures against their targets."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.table import Table

from dunlab.core import jit

# With an empty cache, kernels would otherwise be timed as plain Python, here and in subprocesses.
os.environ["DUNLAB_COMPILE_FIRST"] = "1"
jit.compile_first()


def seconds(work: Callable[[], object], rounds: int = 5) -> float:
    """The quickest of several runs, which is the one that other programs disturbed least."""
    times = []
    for _ in range(rounds):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def seconds_per_seed(work: Callable[[int], object], seeds: int, rounds: int = 5) -> float:
    """The mean over seeds from 0, after one call that loads or compiles what it needs."""

    def batch() -> None:
        for seed in range(seeds):
            work(seed)

    work(0)
    return seconds(batch, rounds) / seeds


def duration(seconds: float) -> str:
    """A time to three figures, in the unit that suits it."""
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= size:
            return f"{_three_figures(seconds / size)} {unit}"
    return f"{_three_figures(seconds * 1e6)} us"


def _three_figures(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


@dataclass(frozen=True)
class Row:
    """A measured figure. With neither bound it is only reported."""

    work: str
    value: float
    at_least: float | None = None
    at_most: float | None = None
    unit: str = "x"
    details: Sequence[str] = ()  # one for each of the table's extra columns

    @property
    def holds(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )

    @property
    def target(self) -> str:
        bounds = (("at least", self.at_least), ("at most", self.at_most))
        return ", ".join(
            f"{word} {bound:g}{self.unit}" for word, bound in bounds if bound is not None
        )


def report(title: str, rows: Iterable[Row], columns: Sequence[str] = ()) -> None:
    """Print a Markdown table, then exit with status 1 if a row misses its target."""
    rows = list(rows)
    table = Table("work", *columns, "measured", "target", "verdict", box=box.MARKDOWN)
    for row in rows:
        details = [*row.details, *[""] * (len(columns) - len(row.details))]
        verdict = ("ok" if row.holds else "MISSED") if row.target else ""
        table.add_row(row.work, *details, _three_figures(row.value) + row.unit, row.target, verdict)
    # Wide, because a wrapped row is no longer Markdown.
    Console(width=200, markup=False, highlight=False).print(title, table)
    if not all(row.holds for row in rows):
        sys.exit(1)
