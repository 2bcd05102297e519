"""A survey's speed with one worker and with two, and its memory: `python -m benchmarks.survey`."""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from threading import Event, Thread
from time import perf_counter

import psutil

import dunlab
from benchmarks.peers import CAVE, rot_cave_seconds
from benchmarks.timing import Row, duration, report, seconds

SIDE, TIMED_SEEDS, ROUNDS, MANY_SEEDS = 64, 10_000, 15, 1_000_000
RECIPE = dunlab.Recipe.of("cave", width=SIDE, height=SIDE, furnish=True, **CAVE)


def seconds_per_level() -> list[float]:
    """Medians with one worker and with two."""
    surveys = [partial(dunlab.survey, RECIPE, range(TIMED_SEEDS), workers=n) for n in (1, 2)]
    # In turns, so that anything else on the machine slows both alike.
    rounds = [[seconds(survey, 1) for survey in surveys] for _ in range(1 + ROUNDS)]
    return [median(times) / TIMED_SEEDS for times in zip(*rounds[1:], strict=True)]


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
    peer, (one, two) = rot_cave_seconds(SIDE), seconds_per_level()
    yield Row("one worker against rot.js", peer / one, 40, details=[duration(peer), duration(one)])
    yield Row("two workers against one", one / two, 1.6, details=[duration(one), duration(two)])
    # In a new process, which has no memory left over from earlier work to reuse.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        peak, table, took = fresh.submit(survey_many).result()
    details = [f"{table / 1e6:.0f} MB", f"{peak / 1e6:.0f} MB in {duration(took)}"]
    work = f"{MANY_SEEDS:,} seeds: peak memory against the table's own"
    # Even at one bit a tile, keeping the maps would nearly treble it.
    yield Row(work, peak / table, at_most=1.5, details=details)


if __name__ == "__main__":
    report(f"A survey of furnished, measured {SIDE} x {SIDE} caves.", rows(), ["against", "survey"])
