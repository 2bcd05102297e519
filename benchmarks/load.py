"""Sixteen visitors move sliders while another runs surveys; then a slow visitor comes."""

import asyncio
import json
import random
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

import numpy as np
import psutil

import dunlab
from benchmarks import slow_visitor
from benchmarks.timing import Row, duration, report
from benchmarks.visitor import Visitor, visitor
from dunlab.app.components.maps.viewer import map_data
from tests.support.server import Server, serve

_VISITORS = 16
_MAP = {"width": 80, "height": 50, "loops": 4, "kill": 3, "birth": 5, "update": "together"}
_QUERY = "generator=cave&" + "&".join(f"{name}={value}" for name, value in _MAP.items())
_SURVEY = f"page=survey&survey.seeds=10000&rules=route_length>=60&{_QUERY}"
_DENSITIES = [percent / 100 for percent in range(40, 60)]
# Each phase: the moves of each visitor, and the mean pause between them in seconds.
_PACED, _FLAT_OUT = (25, 2.0), (50, 0.0)


@dataclass
class Log:
    waits: list[float] = field(default_factory=list)
    pictures: list[tuple[int, float, int]] = field(default_factory=list)  # seed, density, hash
    surveys: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)


async def _move_sliders(one: Visitor, seed: int, moves: int, pause: float, log: Log) -> None:
    dice = random.Random(seed)
    for move in range(moves):
        await asyncio.sleep(dice.uniform(0, 2 * pause))
        density = _DENSITIES[move % len(_DENSITIES)]
        began = time.perf_counter()
        await one.slide("cave-density", density)
        log.waits.append(time.perf_counter() - began)
        shown = json.loads(one.find("bidi_component", "map").bidi_component.bytes)
        log.pictures.append((seed, density, hash(shown["picture"])))


async def _watch_memory(server: Server, movers: asyncio.Future[object], log: Log) -> None:
    process = psutil.Process(server.process.pid)
    while not movers.done():
        log.megabytes.append(process.memory_info().rss / 1e6)
        await asyncio.sleep(0.1)


async def _keep_surveying(one: Visitor, movers: asyncio.Future[object], log: Log) -> None:
    while not movers.done():
        began = time.perf_counter()
        await one.click("survey-run")
        await one.wait_for_work()
        if not any("10,000" in element.html.body for element in one.elements):
            one.errors.append("The survey gave no verdict.")
        log.surveys.append(time.perf_counter() - began)


async def _run(server: Server) -> tuple[list[Log], list[str]]:
    async with AsyncExitStack() as stack:
        queries = [f"{_QUERY}&seed={seed}" for seed in range(_VISITORS)]
        queries.append(_SURVEY)
        everyone = [await stack.enter_async_context(visitor(server, query)) for query in queries]
        *sliding, surveying = everyone
        server.wait_until_idle()
        logs = []
        for moves, pause in (_PACED, _FLAT_OUT, _FLAT_OUT):
            logs.append(log := Log())
            movers = asyncio.gather(
                *(_move_sliders(one, seed, moves, pause, log) for seed, one in enumerate(sliding))
            )
            await asyncio.gather(
                movers, _keep_surveying(surveying, movers, log), _watch_memory(server, movers, log)
            )
        return logs, [error for one in everyone for error in one.errors]


def _wrong_pictures(logs: list[Log]) -> int:
    """Against the pictures that this process draws, with nobody else about."""
    right = {
        (seed, density): hash(
            map_data(dunlab.generate("cave", seed=seed, density=density, **_MAP), None)["picture"]
        )
        for seed in range(_VISITORS)
        for density in _DENSITIES
    }
    return sum(right[seed, at] != shown for log in logs for seed, at, shown in log.pictures)


def _waits(work: str, logs: list[Log]) -> list[Row]:
    waits = [wait * 1000 for log in logs for wait in log.waits]
    surveys = [taken for log in logs for taken in log.surveys]
    beside = f"{len(waits):,} moves; {len(surveys)} surveys of {duration(np.median(surveys))}"
    return [
        Row(f"{work}: {name}", np.percentile(waits, share), unit=" ms", details=(beside,))
        for name, share in (("median", 50), ("95th percentile", 95))
    ]


def main() -> None:
    with serve() as server:
        logs, errors = asyncio.run(_run(server))
        slow_rows, slow_errors = asyncio.run(slow_visitor.measure(server, _SURVEY))
        errors += slow_errors
        errors += ["A traceback in the server's log."] * server.log.count("Traceback")
    print(*dict.fromkeys(errors), sep="\n")
    reruns = np.cumsum([len(log.waits) for log in logs])
    before, last = (np.mean(log.megabytes) for log in logs[-2:])
    rows = [
        *_waits("a move every 2 s each", logs[:1]),
        *_waits("no pause between moves", logs[1:]),
        Row("errors", len(errors), at_most=0, unit=""),
        Row("pictures that are not the visitor's own", _wrong_pictures(logs), at_most=0, unit=""),
        *(
            Row(f"peak memory up to {count:,} reruns", max(log.megabytes), at_most=600, unit=" MB")
            for count, log in zip(reruns, logs, strict=True)
        ),
        Row("mean memory, the last phase against the one before", last / before, at_most=1.05),
        *slow_rows,
    ]
    report(f"{_VISITORS} visitors and a 10,000-seed survey, 80 x 50 caves", rows, ("during",))


if __name__ == "__main__":
    main()
