"""A survey's speed on one core and on two, and its memory: `python -m benchmarks.survey`."""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from threading import Event, Thread
from time import perf_counter

import psutil

import dunlab
from benchmarks.peers import CAVE, rot_cave_seconds
from benchmarks.timing import Row, duration, report, seconds
from dunlab.analysis.pools import default_workers
from dunlab.analysis.surveys import run_survey
from dunlab.app import budget
from dunlab.app.budget.timekeeping import Timekeeper
from dunlab.app.budget.turns import Share
from dunlab.model.stats import usual_stats

SIDE, SEEDS, ROUNDS, MANY_SEEDS = 64, range(4000), 5, 1_000_000
RECIPE = dunlab.Recipe.of("cave", width=SIDE, height=SIDE, furnish=True, **CAVE)
TIMED = {
    f"{SIDE} x {SIDE} caves": RECIPE,
    "default caves": dunlab.Recipe.of("cave"),
    "default rooms": dunlab.Recipe.of("rooms"),
}


def in_python(recipe: dunlab.Recipe, cores: int) -> None:
    dunlab.survey(recipe, SEEDS, workers=cores)


def in_the_app(recipe: dunlab.Recipe, cores: int) -> None:
    """What the Survey page's button runs, on a host with that many cores and warm workers."""
    os.environ["LOKY_MAX_CPU_COUNT"] = str(cores)
    default_workers.cache_clear()
    work = partial(run_survey, recipe, SEEDS, usual_stats())
    Timekeeper(len(SEEDS)).run(work, Share("a visitor", budget.allowed_seconds()))


def on_one_core_and_two(survey: Callable[[int], None]) -> list[float]:
    """Median seconds. They run in turns, so that anything else on the machine slows both alike."""
    rounds = [[seconds(partial(survey, cores), 1) for cores in (1, 2)] for _ in range(1 + ROUNDS)]
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def gains() -> Iterator[Row]:
    # Python comes first, since the app's threads would keep it from forking its workers.
    for place, survey in (("Python", in_python), ("the app", in_the_app)):
        for name, recipe in TIMED.items():
            one, two = on_one_core_and_two(partial(survey, recipe))
            work = f"{len(SEEDS):,} {name} in {place}: two cores against one"
            yield Row(work, one / two, 1.6, details=[duration(one), duration(two)])


def survey_many() -> tuple[float, float, float]:
    """The rise in resident memory at its peak, the table's bytes, and the seconds taken."""
    dunlab.survey(RECIPE, range(100))
    process, done = psutil.Process(), Event()
    samples = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.01):
            samples.append(process.memory_info().rss)

    Thread(target=watch, daemon=True).start()
    began = perf_counter()
    table = dunlab.survey(RECIPE, range(MANY_SEEDS), rules="route_length >= 60")
    done.set()
    return max(samples) - samples[0], table.memory_usage().sum(), perf_counter() - began


def rows() -> Iterator[Row]:
    one = median(seconds(partial(in_python, RECIPE, 1), 1) for _ in range(3)) / len(SEEDS)
    peer = rot_cave_seconds(SIDE)
    yield Row("one core against rot.js", peer / one, 40, details=[duration(peer), duration(one)])
    yield from gains()
    # In a new process, which has no memory left over from earlier work to reuse.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        peak, table, took = fresh.submit(survey_many).result()
    details = [f"{table / 1e6:.0f} MB", f"{peak / 1e6:.0f} MB in {duration(took)}"]
    work = f"{MANY_SEEDS:,} seeds: peak memory against the table's own"
    # Even at one bit a tile, keeping the maps would nearly treble it.
    yield Row(work, peak / table, at_most=1.5, details=details)


if __name__ == "__main__":
    report(
        f"Surveys of furnished, measured levels: {SIDE} x {SIDE} caves unless others are named.",
        rows(),
        ["against", "survey"],
    )
