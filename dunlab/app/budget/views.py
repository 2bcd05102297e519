"""The work that a page or a download waits for: a map, its picture, a stack of floors, a file.

    level = views.made(build, recipe, tiles=recipe.tiles)

Work on small maps runs right here, and is timed between its steps. Other work takes its turn in a
worker. If that is not done in a moment, `made` raises `NotReadyError`, which `errors_shown` turns
into progress or a button. The page is drawn again when the work ends, and `made` then returns.
"""

import ctypes
import gc
import platform
import secrets
import sys
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dunlab.analysis.calls import Call, Result
from dunlab.app import budget, state
from dunlab.app.budget.turns import OutOfTimeError, Share
from dunlab.app.budget.worker import after_step, steps
from dunlab.core import jit
from dunlab.model.level import Level

WAIT_SECONDS = 2.0  # A run waits this long for workers, with the last page still on the screen.
_WAKE_SECONDS = 0.1
# A visitor who has allowed long work gets this much of it here, and the rest in a worker.
_SECONDS_HERE = 0.5
_LARGE_TILES = 300_000


def visitors_share(allowed: float, **options: float) -> Share:
    """Turns for the visitor whose page is being drawn. They end when that visitor leaves."""
    context = get_script_run_ctx()
    assert context
    visitor = context.session_id
    return Share(visitor, allowed, partial(get_instance().is_active_session, visitor), **options)


def show_progress(
    text: str, share_done: float | None, key: str, cancel: Callable[[], None]
) -> None:
    """One line for work that is under way. Without `share_done`, it has a spinner for a bar."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if share_done is None:
            st.info(text, icon="spinner")
        else:
            st.progress(min(share_done, 1.0), text)
        st.button("Cancel", f"{key}-cancel", on_click=cancel)


@dataclass(eq=False)
class _Job:
    doing: str
    steps: int
    share: Share
    future: Future[Any]
    is_asked: bool  # whether it has the time of a request that was clicked for
    is_cancelled: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    began: float = field(default_factory=time.monotonic)

    def cancel(self) -> None:
        self.is_cancelled = True
        self.share.cancel()

    @property
    def is_stopped(self) -> bool:
        """Whether it was cancelled or ran out of time, and a click could start it again."""
        error = self.future.exception() if self.future.done() else None
        needs_click = isinstance(error, OutOfTimeError) and not self.is_asked
        return self.is_cancelled or needs_click or isinstance(error, CancelledError)


class _Jobs(dict[Hashable, _Job]):
    """A visitor's jobs, each kept for as long as their pages ask for it."""

    def drop(self, key: Hashable) -> None:
        if job := self.pop(key, None):
            job.cancel()
            job.future = Future()  # Its Cancel button may linger, and must not keep the result.


_everyones_jobs: WeakValueDictionary[str, _Jobs] = WeakValueDictionary()


def _forget_those_who_left() -> None:
    """Streamlit keeps a closed page's session for minutes, and a large level takes 60 MB."""
    for reference in _everyones_jobs.valuerefs():
        jobs = reference() or _Jobs()
        for key, job in list(jobs.items()):
            if job.future.done() and not job.share.is_awaited():
                jobs.drop(key)


def _free_memory() -> None:
    """Give back what earlier large levels took, before a worker needs it."""
    gc.collect()  # The traceback of a run that was cut short refers to that run's level.
    if platform.libc_ver()[0] == "glibc":  # It keeps freed memory until it is asked.
        ctypes.CDLL(None).malloc_trim(0)


def _allow_long_work() -> None:
    state.session().large_work_allowed = True
    jobs = state.part(_Jobs)
    for key in [key for key, job in jobs.items() if job.is_stopped]:
        jobs.drop(key)


@dataclass
class _Run:
    kept: _Jobs
    waits_until: float
    is_asked: bool
    jobs: list[_Job] = field(default_factory=list)  # those that this run has asked for
    shown: list[_Job] = field(default_factory=list)  # those whose progress or button it has drawn
    steps_here: list[float] = field(default_factory=lambda: [0.0])  # the seconds of each

    @property
    def seconds_here(self) -> float:
        """The slowest step does not count, since it may have had to load or compile a kernel."""
        return sum(self.steps_here) - max(self.steps_here)

    @property
    def seconds_left(self) -> float:
        if self.is_asked:
            return budget.allowed_seconds()
        # Work that was clicked for has its own time, and leaves the page's to show its result.
        in_workers = sum(job.share.seconds for job in self.jobs if not job.is_asked)
        return budget.unasked_seconds() - self.seconds_here - in_workers

    def check_time_here(self) -> None:
        if self.seconds_left <= 0 or (self.is_asked and self.seconds_here > _SECONDS_HERE):
            raise _TooLongHereError


_run: ContextVar[_Run | None] = ContextVar("run", default=None)


class _TooLongHereError(Exception):
    pass


class NotReadyError(Exception):
    """The work is under way, or has stopped and waits for a click."""

    def __init__(self, job: _Job, run: _Run) -> None:
        self._job, self._run, self.is_stopped = job, run, job.is_stopped

    def show(self) -> None:
        job, run = self._job, self._run
        # One click allows all of a page's work, so one button is enough.
        if job in run.shown or (self.is_stopped and any(each.is_stopped for each in run.shown)):
            return
        run.shown.append(job)
        if not self.is_stopped:
            with st.container(key=f"working-{job.id}"):
                state.polled(job.id, self._show_progress)
            return
        seconds = budget.duration(budget.unasked_seconds())
        cause = "was cancelled" if job.is_cancelled else f"takes more than {seconds}"
        with st.container():
            st.info(f"{job.doing} {cause}.", icon=":material/hourglass:")
            st.button("Build it", job.id, on_click=state.action(_allow_long_work), type="primary")

    def _show_progress(self, is_poll: bool) -> bool:
        job = self._job
        if is_poll and (job.future.done() or job.is_cancelled):
            st.rerun()
        if job.steps > 1:
            done = min(job.share.steps, job.steps)
            text, share_done = f"{job.doing}: {done:,} of {job.steps:,}", done / job.steps
        else:
            text, share_done = f"{job.doing}: {time.monotonic() - job.began:.0f} s", None
        show_progress(text, share_done, job.id, job.cancel)
        return True


@contextmanager
def one_run() -> Iterator[None]:
    """Draw a whole page in here. The jobs that it no longer asks for are then stopped."""
    is_asked = state.session().large_work_allowed
    run = _Run(state.part(_Jobs), time.monotonic() + WAIT_SECONDS, is_asked)
    with _current(run):
        try:
            yield
        finally:
            # A run that a click interrupts has not said all that it needs, so it drops only the
            # jobs that it has replaced. Otherwise each move of a slider would leave one behind.
            is_whole = sys.exception() is None
            replaced = {job.doing for job in run.jobs}
            for key, job in list(run.kept.items()):
                if job not in run.jobs and (is_whole or job.doing in replaced):
                    run.kept.drop(key)


@contextmanager
def clicked_for() -> Iterator[None]:
    """Work in here was asked for by a click, and so has a whole request's time."""
    run = _run.get()
    assert run
    with _current(replace(run, is_asked=True, steps_here=[0.0])):
        yield


def made(
    function: Callable[..., Result],
    *arguments: object,
    tiles: float,
    doing: str = "Making the map",
    steps: int = 1,
) -> Result:
    """`function(*arguments)`, within the budget. It may run in a worker, so it must not use `st`.

    `tiles` is the size of the largest map that it works on. If it works on several, it loops over
    `worker.steps`, and `steps` is their number. `doing` names the work for the visitor.
    """
    run = _run.get()
    if run is None:  # This is a part of other work, which is already timed.
        return function(*arguments)
    call = Call(function, *arguments)
    # Equal levels may lie on different floors.
    key = call, *(each.storey for each in arguments if isinstance(each, Level))
    if not (job := run.kept.get(key)):
        if tiles <= budget.SMALL_TILES:
            with suppress(_TooLongHereError):
                return _made_here(call, run)
        # A page's jobs run one at a time, so that they share its time and its memory.
        if under_way := [job for job in run.jobs if not (job.future.done() or job.is_stopped)]:
            raise NotReadyError(under_way[0], run)
        _forget_those_who_left()
        if tiles > _LARGE_TILES:
            _free_memory()
        _everyones_jobs[state.session().id] = run.kept
        share = visitors_share(run.seconds_left)
        job = run.kept[key] = _Job(doing, steps, share, share.submit(call), run.is_asked)
        share.shutdown(wait=False)
    if job not in run.jobs:
        run.jobs.append(job)
    while not (job.future.done() or job.is_cancelled) and time.monotonic() < run.waits_until:
        wait([job.future], _WAKE_SECONDS)
        state.session()  # Streamlit ends the run here if the visitor has done something else.
    if not job.future.done() or job.is_stopped:
        raise NotReadyError(job, run)
    result: Result = job.future.result()
    return result


def of_level(
    function: Callable[..., Result], level: Level, *arguments: object, doing: str
) -> Result:
    """`made`, for a function of one level."""
    return made(function, level, *arguments, tiles=level.width * level.height, doing=doing)


def for_each(
    function: Callable[..., Result], items: Sequence[object], *more: object, tiles: int, doing: str
) -> list[Result]:
    """`made`, for `function(item, *more)` of each item, with a step of progress for each."""
    return made(_mapped, function, tuple(items), more, tiles=tiles, doing=doing, steps=len(items))


def _mapped(call: Callable[..., Any], items: Sequence[object], more: Sequence[object]) -> list[Any]:
    return [call(item, *more) for item in steps(items)]


def _made_here(call: Call[Result], run: _Run) -> Result:
    began = jit.thread_time()

    def end_step() -> None:
        nonlocal began
        now = jit.thread_time()
        run.steps_here.append(now - began)
        began = now

    def between_steps() -> None:
        end_step()
        run.check_time_here()

    run.check_time_here()
    token = after_step.set(between_steps)
    try:
        with _current(None):
            return call()
    finally:
        after_step.reset(token)
        end_step()


@contextmanager
def _current(run: _Run | None) -> Iterator[None]:
    token = _run.set(run)
    try:
        yield
    finally:
        _run.reset(token)
