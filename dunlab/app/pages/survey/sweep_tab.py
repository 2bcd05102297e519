"""The Sweep tab's controls. `sweep_results` shows what they give."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from dunlab.analysis import sweeps
from dunlab.analysis.knobs import playable_params, usual_span
from dunlab.analysis.rules import columns_for
from dunlab.app import state
from dunlab.app.components.widgets import menu
from dunlab.app.pages.survey import sweep_results, tab_parts
from dunlab.app.pages.survey.jobs import Request
from dunlab.app.pages.survey.running import TaskText, run_on_request, toolbar
from dunlab.app.state import bound
from dunlab.app.state.linked import Linked
from dunlab.app.state.survey_values import (
    AND_OVER,
    OVER,
    STAT,
    SWEEP_KIND,
    SWEEP_KINDS,
    SWEEP_SEEDS,
)
from dunlab.core.errors import DunlabError
from dunlab.model.settings import Param, Value

_Axis = tuple[str, tuple[Value, ...]]

_TEXTS = {
    "one": TaskText(
        "sweep-one",
        "Sweep of one setting",
        "Sweep",
        "What does this slider do?",
        "A sweep tries one setting across its range, and shows a stat and the maps at each step.",
    ),
    "two": TaskText(
        "sweep-two",
        "Sweep of two settings",
        "Sweep",
        "Where is the sweet spot?",
        "Two settings are tried against each other, for a heat map of how many seeds pass.",
    ),
    "influence": TaskText(
        "influence",
        "What matters most",
        "Rank sliders",
        "Which slider should I reach for?",
        "Each slider is nudged down and up, and they are ranked by how far they move the stat.",
    ),
}


def show() -> None:
    with (bar := toolbar()):
        menu("Try", SWEEP_KIND.name, SWEEP_KIND.value, SWEEP_KIND.set, SWEEP_KINDS, width=180)
        tab_parts.stat_menu("Stat", STAT, width=180)
        tab_parts.seed_boxes(SWEEP_SEEDS, "Seeds a step")
    text = _TEXTS[SWEEP_KIND.value]
    if SWEEP_KIND.value == "influence":
        if nudged := run_on_request(text, bar, _plan_nudges):
            sweep_results.show_influence(nudged.result)
        return
    choices = (OVER, AND_OVER) if SWEEP_KIND.value == "two" else (OVER,)
    with st.grid(2, min_column_width=330, gap=("xsmall", "medium")):
        axes = _chosen_axes(choices)
        for place, (label, linked) in enumerate(zip(("Setting", "Against"), choices, strict=False)):
            _show_axis(label, linked, axes[place], _offered(axes[:place]))
    if finished := run_on_request(text, bar, partial(_plan_sweep, choices)):
        sweep_results.show_sweep(finished.result, finished.run)


def _plan_sweep(choices: Sequence[Linked[str]]) -> Request[sweeps.Sweep]:
    recipe, rules, seeds = state.recipe(), state.typed_rules(), tab_parts.chosen_seeds(SWEEP_SEEDS)
    axes = sweeps.checked_axes(recipe, _chosen_axes(choices))
    largest = recipe.replace(**{name: max(values) for name, values in axes.items()})
    stats = columns_for(rules, STAT.value, state.recipe())
    # The request names the swept settings at their highest, whatever their sliders say. Applying a
    # result therefore does not put it out of date.
    return Request(
        (largest,),
        (tuple(axes.items()), rules, seeds),
        sweeps.count_points(axes) * len(seeds),
        largest.tiles,
        partial(sweeps.run_sweep, recipe, axes, rules, seeds, stats),
        stats,
    )


def _plan_nudges() -> Request[sweeps.Nudges]:
    recipe, seeds = state.recipe(), tab_parts.chosen_seeds(SWEEP_SEEDS)
    recipes = sweeps.recipes_to_nudge(recipe)
    levels, tiles = len(recipes) * len(seeds), max(each.tiles for each in recipes)
    stats = columns_for((), STAT.value, state.recipe())
    work = partial(sweeps.run_nudges, recipe, seeds, stats)
    return Request((recipe,), seeds, levels, tiles, work, stats)


def _offered(taken: Sequence[_Axis]) -> dict[str, Param]:
    recipe = state.recipe()
    return {
        name: param
        for name, param in playable_params(recipe).items()
        if recipe.is_active(name) and name not in dict(taken)
    }


def _chosen_axes(choices: Sequence[Linked[str]]) -> list[_Axis]:
    recipe = state.recipe()
    axes: list[_Axis] = []
    for linked in choices:
        params = _offered(axes)
        axis = sweeps.parse_axis(recipe, next(iter(params)))
        with suppress(DunlabError):  # The link's setting may be another generator's.
            if (wanted := sweeps.parse_axis(recipe, linked.value))[0] in params:
                axis = wanted
        axes.append(axis)
    return axes


def _show_axis(label: str, linked: Linked[str], axis: _Axis, params: dict[str, Param]) -> None:
    recipe, (name, values) = state.recipe(), axis
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        bound(st.selectbox, f"{linked.name}-{recipe.generator}", name, linked.set)(
            label, params, format_func=lambda name: params[name].label, width=180
        )
        if params[name].is_number:
            _choose_range(params[name], values, linked, f"{linked.name}-{recipe.generator}-{name}")


def _choose_range(param: Param, values: tuple[Value, ...], linked: Linked[str], key: str) -> None:
    assert param.low is not None and param.high is not None
    number: Any = type(param.default)
    ends = min(values), max(values)
    high = min(param.high, max(2 * usual_span(state.recipe(), param)[1], float(ends[1])))
    bound(
        st.slider,
        f"{key}-{high}",
        ends,
        lambda new: linked.set(f"{param.name}={new[0]:g}..{new[1]:g}"),
    )(
        f"Range of {param.label}",
        number(param.low),
        number(high),
        step=number(param.step),
        format="percent" if param.is_share else "%g",
        label_visibility="collapsed",
    )
