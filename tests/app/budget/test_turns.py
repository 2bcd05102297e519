"""Visitors' turns on the workers, and the limits that end a worker."""

import os
import subprocess
import sys
import threading
from concurrent.futures import CancelledError, wait

import psutil
import pytest
from pandas.testing import assert_frame_equal

import dunlab
from dunlab.analysis.calls import Call
from dunlab.analysis.surveys import run_survey
from dunlab.app import budget
from dunlab.app.budget import turns
from dunlab.app.budget.timekeeping import Timekeeper
from dunlab.app.budget.turns import OutOfTimeError, Share
from dunlab.plugins.loading import load_file
from dunlab.recipes.pipeline import build
from tests.support.pages import PATIENCE
from tests.support.plugins import HALL
from tests.support.server import ROOT
from tests.support.workers import endless, hoard, process_id, wait_until

SMALL = dunlab.Recipe.of("cave", width=24, height=20)


@pytest.fixture
def one_core(monkeypatch):
    monkeypatch.setattr(turns, "default_workers", lambda: 1)


def begun(share, call):
    """The future of a call that is now in the middle of its work."""
    future = share.submit(call)
    wait_until(lambda: share.steps or future.done())
    return future


def race(worker, jobs):
    """Each job is a visitor and the cost of a call. The seconds that each has of the first ten."""
    taken, shares = [0] * len(jobs), [Share(visitor, 99) for visitor, _ in jobs]

    def one_call(index):
        worker.seconds = 0
        if sum(taken) < 10:
            wait_until(lambda: set(turns._QUEUE._waiting) == set(shares))
            worker.seconds = jobs[index][1]
            taken[index] += jobs[index][1]

    calls = [share.submit(Call(one_call, n)) for _ in range(200) for n, share in enumerate(shares)]
    assert not wait(calls, PATIENCE).not_done
    return taken


@pytest.mark.parametrize(
    ("jobs", "seconds"),
    [
        ([("a", 0.04), ("b", 0.3)], [5, 5]),
        ([("a", 0.1), ("b", 0.1), ("b", 0.1)], [5, 2.5, 2.5]),
    ],
    ids=["quick and slow calls", "a visitor with two jobs"],
)
def test_visitors_get_equal_time(workers_here, one_core, monkeypatch, jobs, seconds):
    monkeypatch.setattr(turns, "_SPARE_WORKERS", 0)
    assert race(workers_here, jobs) == pytest.approx(seconds, abs=0.4)


def test_an_endless_call_holds_nobody_up_and_cancel_ends_its_process(one_core):
    stuck = Share("stuck", PATIENCE)
    worker = stuck.run(Call(process_id))
    future = begun(stuck, Call(endless))
    assert Share("other", PATIENCE).run(Call(process_id)) not in (worker, os.getpid())
    assert not future.done()
    stuck.cancel()
    assert isinstance(future.exception(PATIENCE), CancelledError)
    wait_until(lambda: not psutil.pid_exists(worker))


def test_cancel_stops_a_request_that_is_waiting(workers_here, one_core, monkeypatch):
    monkeypatch.setattr(turns, "_SPARE_WORKERS", 0)
    go, second = threading.Event(), Share("b", 9)
    first = Share("a", 9).submit(Call(go.wait))
    wait_until(lambda: turns._QUEUE._running)
    waiting = second.submit(Call(int))
    second.cancel()
    assert isinstance(waiting.exception(PATIENCE), CancelledError)
    go.set()
    assert first.result(PATIENCE)


def test_a_call_is_stopped_when_its_time_is_up():
    with pytest.raises(OutOfTimeError, match="longer than the 100 ms"):
        Share("a", 0.1).run(Call(endless))


def test_a_call_is_stopped_when_its_visitor_has_left():
    has_left = threading.Event()
    future = begun(Share("a", PATIENCE, lambda: not has_left.is_set(), patience=0), Call(endless))
    has_left.set()
    assert isinstance(future.exception(PATIENCE), CancelledError)


def test_a_call_that_takes_too_much_memory_is_stopped():
    with pytest.raises(dunlab.DunlabError, match="more memory than this server gives"):
        Share("a", PATIENCE).run(Call(hoard, 560))


def test_a_worker_that_dies_gives_a_message_and_the_next_call_a_new_one():
    share = Share("a", PATIENCE)
    with pytest.raises(dunlab.DunlabError, match="ended unexpectedly"):
        share.run(Call(os._exit, 1))
    with pytest.raises(ZeroDivisionError):
        share.run(Call(divmod, 1, 0))


def test_a_worker_ends_with_a_server_that_is_killed():
    script = """
from dunlab.analysis.calls import Call
from dunlab.app.budget.turns import Share
from tests.support.workers import endless, process_id, wait_until
share = Share("a", 999)
worker = share.run(Call(process_id))
share.submit(Call(endless))
wait_until(lambda: share.steps)
print(worker, flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        server.kill()

    def has_ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(has_ended)


def test_a_level_from_a_worker_is_the_same_and_has_this_processs_record(
    registries, tmp_path, monkeypatch
):
    monkeypatch.setattr("sys.path", [*sys.path])
    (file := tmp_path / "hall.py").write_text(HALL)
    load_file(file)
    for recipe in (SMALL, dunlab.Recipe.of("hall", seed="goblin", pillars=9)):
        level = Share("a", PATIENCE).run(Call(build, recipe))
        assert level == build(recipe) and level.recipe.record is recipe.record


def test_a_survey_in_workers_is_the_same():
    plain, keeper = dunlab.survey(SMALL, range(300)), Timekeeper(300)
    survey = keeper.run(
        lambda engine: run_survey(SMALL, range(300), list(plain)[1:], engine), Share("a", PATIENCE)
    )
    assert_frame_equal(survey.table, plain)
    assert keeper.levels_done == 300


def timed(costs):
    """How many levels a job builds, and what stopped it."""
    keeper, share = Timekeeper(len(costs)), Share("a", 1.5 * budget.allowed_seconds())

    def work(engine):
        for cost in costs:
            share.check()
            share.seconds += cost
            keeper.advance(1, cost)

    try:
        keeper.run(work, share)
    except dunlab.DunlabError as error:
        return keeper.levels_done, str(error)
    return keeper.levels_done, None


def test_a_slow_request_is_refused_after_its_trial_with_a_number_that_fits():
    built, message = timed([0.07] * 10_000)
    assert built < 12
    assert message.startswith(
        "These settings are slow, at 70 ms a map. 10,000 maps would take 11.7 minutes, and this "
        "server gives a request 2 minutes. Ask for at most 1,300,"
    )
    assert timed([0.07] * 1300) == (1300, None)


def test_compiling_does_not_count_against_a_request():
    assert timed([20, 0.002, 9, *[0.002] * 9997]) == (10_000, None)


def test_work_that_turns_slow_after_its_trial_is_stopped():
    built, message = timed([0.001] * 1000 + [1] * 9000)
    assert built < 1200 and f"stopped after {built:,} of 10,000 maps" in message


def test_the_hosts_budget_sets_the_time(monkeypatch):
    monkeypatch.setattr(budget, "limit", lambda: 10 * budget.DEFAULT)
    assert timed([0.07] * 10_000) == (10_000, None)
