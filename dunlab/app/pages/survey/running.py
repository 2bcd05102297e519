"""What every tab does alike: the button that starts work, its progress, and marking old results."""

from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import dataclass
from html import escape
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dunlab.analysis.knobs import plays_alike
from dunlab.app import budget, state
from dunlab.app.components.controls import differences
from dunlab.app.components.widgets import plain
from dunlab.app.pages.survey.exhibits import as_now
from dunlab.app.pages.survey.jobs import Jobs, Kept, Request, Result
from dunlab.app.pages.survey.words import reworded
from dunlab.core.errors import DunlabError
from dunlab.model.stats import STATS

_QUICK = 0.6  # Seconds. Work that ends sooner needs no progress bar.
_MOST_NAMED = 3


@dataclass(frozen=True)
class Task:
    name: str
    button: str
    question: str  # With `promise`, it stands where the result will.
    promise: str


def toolbar() -> DeltaGenerator:
    return st.container(
        horizontal=True, vertical_alignment="bottom", gap="xsmall", key="survey-toolbar"
    )


def run_on_request(
    task: Task,
    bar: DeltaGenerator,
    plan: Callable[[], Request[Result]],
    still_holds: Callable[[Kept[Result]], bool] = lambda kept: False,
) -> Kept[Result] | None:
    """Add the task's button to `bar`, and give its last result. Only that button starts work.

    `plan` says what would run now, or raises `DunlabError` to say why nothing can.
    """
    # Never disabled: the click that commits a newly typed rule must also start the work.
    pressed = bar.button(task.button, "survey-run", type="primary", icon=":material/play_arrow:")
    work, request = state.part(Jobs), None
    with st.container(key="notices-survey"):
        try:
            wanted = plan()
            budget.check(wanted.tiles, wanted.levels)
            request = wanted
        except DunlabError as error:
            (st.warning if pressed else st.info)(plain(reworded(str(error))))
        if request and pressed:
            wait([work.start(task.name, request).future], _QUICK)
        work.collect()
        kept = work.kept.get(task.name)
        if (
            kept
            and request
            and (lacking := [n for n in request.stats if n not in kept.request.stats])
        ):
            kept = None
            if not work.job:
                st.info(plain(f"“{STATS[lacking[0]].label}” takes a new run to measure."))
        if work.job:
            _show_progress()
        elif kept and not (request and _is_same(kept.request, request)) and not still_holds(kept):
            with st.container(key="survey-stale"):
                st.warning(plain(_what_changed(kept.request, request)), icon=":material/history:")
    if not kept:
        st.html(
            f'<div class="survey-intro"><h2>{escape(task.question)}</h2>'
            f"<p>{escape(task.promise)}</p></div>"
        )
    return kept


@st.fragment(run_every=0.4)
def _show_progress() -> None:
    job = state.part(Jobs).job
    if not job or job.future.done():
        st.rerun()
    done, levels = job.levels_done, job.request.levels
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.progress(min(done / levels, 1.0), f"{done:,} of {levels:,} maps")
        st.button("Cancel", "survey-cancel", on_click=state.part(Jobs).cancel)


def _is_same(old: Request[Any], new: Request[Any]) -> bool:
    return old.options == new.options and all(map(plays_alike, old.recipes, new.recipes))


def _what_changed(old: Request[Any], new: Request[Any] | None) -> str:
    changes = []
    sides = ("A’s ", "B’s ") if len(old.recipes) > 1 else ("",)
    for side, was, now in zip(sides, old.recipes, new.recipes if new else (), strict=False):
        moved = differences(as_now(was, now), now)
        moved = moved if was.generator == now.generator else moved[:1]
        changes += [f"{side}{label} was {before}" for label, before, _ in moved]
    named = ", ".join(changes[:_MOST_NAMED] + ["and more"] * (len(changes) > _MOST_NAMED))
    return f"Out of date: {named or 'the rules or options have changed'}. Run it again."
