"""What every tab does alike: the button that starts work, its progress, and marking old results."""

from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dunlab.analysis.calls import Result
from dunlab.app import budget, state
from dunlab.app.budget import views
from dunlab.app.components.settings.controls import differences
from dunlab.app.components.widgets import plain
from dunlab.app.pages.survey.jobs import Finished, Job, Request, Task, Tasks
from dunlab.app.pages.survey.tab_parts import as_now, button_row, reworded
from dunlab.core.errors import DunlabError
from dunlab.model.stats import STATS

_QUICK = 0.6  # Seconds. Work that ends sooner needs no progress bar.
_MOST_NAMED = 3


@dataclass(frozen=True)
class TaskText:
    """A task as its tab presents it."""

    name: str
    title: str
    button: str
    # These two are shown until there is a result.
    question: str
    promise: str


def toolbar() -> DeltaGenerator:
    return button_row("survey-toolbar")


def run_on_request(
    text: TaskText,
    bar: DeltaGenerator,
    plan: Callable[[], Request[Result]],
    still_holds: Callable[[Finished[Result]], bool] = lambda finished: False,
) -> Finished[Result] | None:
    """Add the task's button to `bar`, and give the result to show. Only that button starts work.

    `plan` says what would run now, or raises `DunlabError` to say why nothing can. It must read all
    that it needs from the state: a click calls it before the next page is drawn, whichever that is.
    """
    tasks, request = state.part(Tasks), None
    task = tasks[text.name]
    # The button is never disabled, since a click that commits a newly typed rule must also work.
    ask = state.action(_ask, task, text.title, plan)
    bar.button(
        text.button, "survey-run", on_click=ask, type="primary", icon=":material/play_arrow:"
    )
    with st.container(key="notices-survey"):
        try:
            request = _affordable(plan())
        except DunlabError as error:
            (st.warning if task.was_refused else st.info)(plain(reworded(str(error))))
        task.was_refused = False
        _collect(tasks, shown=task)
        if under_way := [(each, job) for each in tasks.values() for job in each.jobs]:
            state.polled("jobs", lambda _is_poll: _show_progress(under_way))
        finished = _usable_result(task, request)
        is_current = finished and (
            (request and finished.request.asks_the_same_as(request)) or still_holds(finished)
        )
        if finished and not task.jobs and (finished.request.changed_files or not is_current):
            changes = plain(_what_changed(finished.request, request))
            st.container(key="survey-stale").warning(changes, icon=":material/history:")
    with bar:
        _show_runs(task, text)
    if not finished:
        st.html(
            f'<div class="survey-intro"><h2>{escape(text.question)}</h2>'
            f"<p>{escape(text.promise)}</p></div>"
        )
    return finished


def _usable_result(task: Task, request: Request[Any] | None) -> Finished[Any] | None:
    """The task's result, unless it lacks a stat that the page needs or has one that is gone."""
    if not (finished := task.shown):
        return None
    if any(stat.name not in STATS for stat in finished.request.plugin_stats):
        reason = _what_changed(finished.request, request)
    elif request and (lacking := finished.request.stats_lacking_for(request)):
        reason = f"“{STATS[lacking[0]].label}” takes a new run to measure."
    else:
        return finished
    if not task.jobs:
        st.info(plain(reason), icon=":material/history:")
    return None


def _show_runs(task: Task, text: TaskText) -> None:
    """A way back to earlier results, one of which may have ended while another run was waiting."""
    if task.shown and len(task.results) > 1:
        runs = [each.run for each in task.results]
        # The key changes with the options, which Streamlit would otherwise match by their place.
        state.bound(
            st.segmented_control, f"runs-{text.name}-{runs[-1]}", task.shown.run, task.show
        )("Result of run", runs, required=True)


def _affordable(request: Request[Result]) -> Request[Result]:
    budget.check(request.tiles, request.levels)
    return request


def _ask(task: Task, title: str, plan: Callable[[], Request[Any]]) -> None:
    try:
        request = _affordable(plan())
    except DunlabError:
        task.was_refused = True
        state.announce(f"{title} did not start. Its tab says why.")
        return
    task.collect()
    if not any(job.request.answers(request) for job in task.jobs):
        if len(task.jobs) > 1:
            state.announce(f"{title}: this run takes the place of the one that was waiting.")
        job = task.start(title, request)
        wait([job.future], 0 if job.is_waiting else _QUICK)


def _collect(tasks: Tasks, shown: Task) -> None:
    """Take in the jobs that have ended. An error is shown once, on its own job's tab."""
    for task in tasks.values():
        for job in task.collect():
            if task is not shown:
                news = "stopped. Its tab says why" if task.error else "ended. See its tab"
                state.announce(f"{job.title} has {news}.")
    error, shown.error = shown.error, None
    if isinstance(error, DunlabError):
        st.error(plain(reworded(str(error))))
    elif error:
        raise error


def _show_progress(under_way: list[tuple[Task, Job]]) -> bool:
    if any(job.future.done() or job not in task.jobs for task, job in under_way):
        st.rerun()
    for task, job in under_way:
        done, levels = job.levels_done, job.request.levels
        progress = f"{done:,} of {levels:,} maps"
        news = "starts when the one above ends" if job.is_waiting else progress
        cancel = partial(task.cancel, job.id)
        views.show_progress(f"{job.title}: {news}", done / levels, f"{job.id}-survey", cancel)
    return True


def _what_changed(old: Request[Any], new: Request[Any] | None) -> str:
    if files := old.changed_files:
        return f"Out of date: {' and '.join(files)} changed after this run. Run it again."
    changes = []
    sides = ("A’s ", "B’s ") if len(old.recipes) > 1 else ("",)
    for side, was, now in zip(sides, old.recipes, new.recipes if new else (), strict=False):
        moved = differences(as_now(was, now), now)
        moved = moved if was.generator == now.generator else moved[:1]
        changes += [f"{side}{label} was {before}" for label, before, _ in moved]
    named = ", ".join(changes[:_MOST_NAMED] + ["and more"] * (len(changes) > _MOST_NAMED))
    return f"Out of date: {named or 'the rules or options have changed'}. Run it again."
