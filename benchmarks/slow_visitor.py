"""The load benchmark's last part: a visitor whose recipe costs fifty times the usual a tile."""

import asyncio
import time

import numpy as np

from benchmarks.timing import Row, duration
from benchmarks.visitor import Visitor, visitor
from tests.support.server import Server

_SLOW = "page=survey&generator=cave&connect=reject&loops=20&overpop=4"
_ROUNDS = 3
_GLANCE = 0.1  # seconds


async def _ask(one: Visitor) -> float:
    """Run the page's survey until it ends, and give the seconds taken."""
    began = time.perf_counter()
    await one.click("survey-run")
    await one.wait_for_work()
    return time.perf_counter() - began


async def _start(one: Visitor) -> None:
    await one.click("survey-run")
    await asyncio.sleep(1)


async def _cancel(one: Visitor, server: Server) -> float:
    """Seconds from the click until the server has stopped working."""
    await one.rerun()
    began = time.perf_counter()
    await one.press(one.cancel_button)  # It fails if the slow survey has not lasted.
    server.wait_until_idle(_GLANCE)
    return time.perf_counter() - began


async def measure(server: Server, usual_query: str) -> tuple[list[Row], list[str]]:
    """The rows, and what went wrong. `usual_query` opens somebody else's survey."""
    async with (
        visitor(server, usual_query) as usual,
        visitor(server, f"{_SLOW}&width=140&height=140&survey.seeds=700") as slow,
        visitor(server, f"{_SLOW}&width=1024&height=1024&survey.seeds=10") as large,
        visitor(server, f"{_SLOW}&width=140&height=140&survey.seeds=10000") as greedy,
    ):
        await _ask(usual)
        server.wait_until_idle()
        alone, beside, cancels = [], [], []
        for _ in range(_ROUNDS):  # In turns, so that anything else on the machine slows both alike.
            alone.append(await _ask(usual))
            await _start(slow)
            beside.append(await _ask(usual))
            cancels.append(await _cancel(slow, server))
        await _start(large)
        large_cancel = await _cancel(large, server)
        refusal = await _ask(greedy)
    errors = [*usual.errors, *slow.errors, *large.errors]
    if not any("These settings are slow" in error for error in greedy.errors):
        errors.append("10,000 slow maps were not refused.")
    without, with_slow = float(np.median(alone)), float(np.median(beside))
    times = f"{duration(with_slow)} against {duration(without)}"
    rows = [
        Row("a survey beside a slow visitor's", with_slow / without, at_most=3, details=(times,)),
        Row("cancelling slow 140 x 140 maps", max(cancels), at_most=1, unit=" s"),
        Row("cancelling slow 1024 x 1024 maps", large_cancel, at_most=1, unit=" s"),
        Row("refusing 10,000 slow maps", refusal, unit=" s"),
    ]
    return rows, errors
