"""Visitors' turns and a job's time, on a clock that only the levels move."""

import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import dunlab
from dunlab.analysis import engine
from dunlab.analysis.hunting import Quarry, run_hunt
from dunlab.analysis.rules import parse_rules
from dunlab.analysis.surveys import run_survey
from dunlab.app import budget, timekeeping, turns
from dunlab.app.timekeeping import Timekeeper
from dunlab.app.turns import Share
from tests.support.pages import PATIENCE

SMALL = dunlab.Recipe.of("cave", width=24, height=20)


class Clock(threading.local):
    """Each thread has its own processor time, and all share the time of day."""

    day = [0.0]  # noqa: RUF012
    used = 0.0

    def spend(self, seconds):
        self.used += seconds
        self.day[0] += seconds


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    fake = SimpleNamespace(monotonic=lambda: clock.day[0], thread_time=lambda: clock.used)
    monkeypatch.setattr(turns, "time", fake)
    monkeypatch.setattr(turns, "_QUEUE", turns._Queue())
    return clock


def race(clock, jobs):
    """Each job is a visitor and the cost of a level. The seconds that each has of the first ten."""
    log, shares = [], [Share(visitor) for visitor, _ in jobs]

    def work(index):
        with shares[index] as share:
            for _ in share.paced(range(10**6)):
                if sum(cost for _, cost in log) > 10:
                    return
                log.append((index, jobs[index][1]))
                clock.spend(jobs[index][1])

    with ThreadPoolExecutor(len(jobs)) as pool, Share("the starter") as starter:
        next(starter.paced([0]))  # It holds the turn until all are in the queue.
        running = [pool.submit(work, index) for index in range(len(jobs))]
        while len(turns._QUEUE._waiting) < len(jobs):
            assert not any(each.done() for each in running)
    for each in running:
        each.result()
    return [sum(cost for who, cost in log if who == index) for index in range(len(jobs))]


def test_quick_and_slow_levels_get_equal_time(clock):
    assert race(clock, [("a", 0.002), ("b", 0.07)]) == pytest.approx([5, 5], abs=0.3)


def test_a_visitor_gains_nothing_by_starting_more_jobs(clock):
    shares = race(clock, [("a", 0.01), ("b", 0.01), ("b", 0.01)])
    assert shares == pytest.approx([5, 2.5, 2.5], abs=0.2)


def test_a_level_that_goes_on_and_on_holds_nobody_up(clock):
    with Share("stuck") as stuck, Share("other") as other, ThreadPoolExecutor(1) as pool:
        next(stuck.paced([0]))
        waiting = pool.submit(list, other.paced(range(3)))
        clock.spend(0.2)
        assert waiting.result(PATIENCE) == [0, 1, 2]


def test_cancel_stops_a_job_that_waits_and_one_that_works(clock):
    with Share("a") as first, Share("b") as second, ThreadPoolExecutor(1) as pool:
        seeds = first.paced(range(9))
        next(seeds)
        waiting = pool.submit(list, second.paced(range(9)))
        second.cancel()
        assert isinstance(waiting.exception(PATIENCE), CancelledError)
        first.cancel()
        with pytest.raises(CancelledError):
            next(seeds)
    assert (first.levels, second.levels) == (1, 0)


def test_cancel_does_not_wait_for_the_fifty_tries_of_one_level(registries):
    share, tries = Share("a"), []

    @dunlab.generator("rock")
    class Rock(dunlab.Settings):
        def carve(self, width, height, rng):
            tries.append(rng)
            if len(tries) == 3:
                share.cancel()
            return np.zeros((height, width), bool)

    with share, pytest.raises(CancelledError):
        run_survey(dunlab.Recipe.of("rock", connect="reject"), [0], ["loops"], share.engine)
    assert len(tries) == 3


def test_turns_change_no_result_and_keep_the_work_in_this_process(monkeypatch):
    plain = dunlab.survey(SMALL, range(300))
    monkeypatch.setattr(turns, "_SLICE", 0.001)
    monkeypatch.setattr(turns, "useful_threads", lambda: 4)
    monkeypatch.setattr(engine, "_TILES_WORTH_PROCESSES", 0)

    def survey(visitor):
        with Share(visitor) as share:
            return run_survey(SMALL, range(300), list(plain)[1:], share.engine).table, share.levels

    with ThreadPoolExecutor(3) as pool:
        for table, levels in pool.map(survey, "abc"):
            assert_frame_equal(table, plain)
            assert levels == 300


def timed(clock, costs):
    """How many levels a job builds, and what stopped it."""
    keeper = Timekeeper(len(costs))
    with Share("a", keeper.review) as share:
        try:
            for index in share.paced(range(len(costs))):
                clock.spend(costs[index])
        except dunlab.DunlabError as error:
            return share.levels, str(error)
    return share.levels, None


def test_a_slow_request_is_refused_after_its_trial_with_a_number_that_fits(clock):
    built, message = timed(clock, [0.07] * 10_000)
    assert built < 10
    assert message.startswith(
        "These settings are slow, at 70 ms a map. 10,000 maps would take 11.7 minutes, and this "
        "server gives a request 2 minutes. Ask for at most 1,300,"
    )
    assert timed(clock, [0.07] * 1300) == (1300, None)


def test_compiling_does_not_count_against_a_request(clock):
    assert timed(clock, [20, 0.002, 9, *[0.002] * 9997]) == (10_000, None)


def test_work_that_turns_slow_after_its_trial_is_stopped(clock):
    built, message = timed(clock, [0.001] * 1000 + [1] * 9000)
    assert built < 1200 and f"stopped after {built:,} of 10,000 maps" in message


def test_the_hosts_budget_sets_the_time(clock, monkeypatch):
    monkeypatch.setattr(budget, "limit", lambda: 10 * budget.DEFAULT)
    assert timed(clock, [0.07] * 10_000) == (10_000, None)


def test_a_hunt_that_runs_out_of_time_keeps_its_finds(clock, monkeypatch):
    monkeypatch.setattr(timekeeping, "allowed_seconds", lambda: 10)
    keeper, rules = Timekeeper(10**6, is_on_trial=False), "route_length >= 44"
    share = Share("a", keeper.review)
    monkeypatch.setattr(turns.time, "thread_time", lambda: clock.spend(0.005) or clock.used)
    quarry = Quarry.of(parse_rules(rules), 10**6, None, None)
    hunt = keeper.run(lambda engine: run_hunt(SMALL, quarry, range(10**6), engine), share)
    assert 1000 < hunt.verdict.total < 3000
    whole = dunlab.hunt(SMALL, rules, count=10**6, seeds=range(hunt.verdict.total))
    assert_frame_equal(hunt.table, whole)
