"""The Survey tab: the verdict and the expressive range. The rest is in `survey_folds`."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from dunlab.analysis.distributions import percentiles
from dunlab.analysis.rules import Rule, columns_for
from dunlab.analysis.surveys import Survey, run_survey
from dunlab.analysis.verdicts import percent
from dunlab.app import state
from dunlab.app.components.widgets import plain
from dunlab.app.pages.survey import charts, survey_folds, tab_parts
from dunlab.app.pages.survey.jobs import Request
from dunlab.app.pages.survey.rule_editor import readable_rules
from dunlab.app.pages.survey.running import TaskText, run_on_request, toolbar
from dunlab.app.pages.survey.words import stat_caption
from dunlab.app.state.survey_values import ACROSS, SEED_COUNT, STAT, UP
from dunlab.core.wording import counted
from dunlab.model.stats import STATS

_TEXT = TaskText(
    "survey",
    "Survey",
    "Run survey",
    "Will every seed be good?",
    "A survey measures these settings over many seeds. It shows the range of maps that they "
    "give, the oddest ones, and how many meet your rules.",
)


def show() -> None:
    with (bar := toolbar()):
        tab_parts.seed_boxes(SEED_COUNT)
    if finished := run_on_request(_TEXT, bar, _plan):
        # The rows hold every usual stat, so most new rules can be judged without a new survey.
        survey, rules = finished.result, readable_rules()
        _show_verdict(survey, rules)
        _show_range(survey, rules, finished.run)
        survey_folds.show(survey, rules, finished.run)


def _plan() -> Request[Survey]:
    recipe, seeds = state.recipe(), tab_parts.chosen_seeds(SEED_COUNT)
    stats = columns_for(readable_rules(), (STAT.value, ACROSS.value, UP.value), state.recipe())
    work = partial(run_survey, recipe, seeds, stats)
    return Request((recipe,), seeds, len(seeds), recipe.tiles, work, stats)


def _show_verdict(survey: Survey, rules: Sequence[Rule]) -> None:
    if rules:
        verdict = survey.verdict(rules)
        tab_parts.show_headline(
            f"{percent(verdict.rate)} of seeds pass",
            f"{tab_parts.pass_count_text(verdict)}. {survey.describe_variety()}",
        )
        tab_parts.show_failures(verdict)
    else:
        routes = survey.table["route_length"].to_numpy(np.float64)
        low, high = map(STATS["route_length"].show, percentiles(routes, (5, 95)))
        tab_parts.show_headline(
            f"Nine routes in ten take {low} to {high} steps",
            f"{survey.describe_variety()} Add a rule to see how many are good.",
        )
    warned = survey.warned().items()
    if lines := [f"{kind.value}: {counted(len(seeds), 'seed')}." for kind, seeds in warned]:
        st.warning(plain(" ".join(lines)), icon=":material/warning:")


def _show_range(survey: Survey, rules: Sequence[Rule], run: int) -> None:
    table, x, y = survey.with_passes(rules), ACROSS.value, UP.value
    picked = charts.clicked("survey-range", run, len(table))
    place = _most_typical(table, x, y) if picked is None else picked
    plot, side = st.columns([3, 2])
    with plot:
        points, spec = charts.expressive_range(table, x, y, rules, place)
        alt = f"Expressive range: {STATS[y].label} against {STATS[x].label}"
        charts.show(points, spec, alt, 340, "survey-range", run)
        unplotted = len(table) - points["seeds"].sum()
        lacking = f" Not plotted, for lack of a spawner: {counted(unplotted, 'seed')}."
        st.caption("Click a point to see its map." + lacking * bool(unplotted))
    with side:
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            tab_parts.stat_menu("Across", ACROSS)
            tab_parts.stat_menu("Up", UP)
        note = stat_caption(table.iloc[place].to_dict(), (x, y, *(rule.stat for rule in rules)))
        card = tab_parts.seed_card([tab_parts.as_now(survey.recipe)], _seed(table, place), note)
        tab_parts.show_maps([card], "picked")


def _seed(table: pd.DataFrame, place: int) -> int:
    return int(table["seed"].iloc[place])


def _most_typical(table: pd.DataFrame, x: str, y: str) -> int:
    across, up = (table[name].rank(pct=True).to_numpy() - 0.5 for name in (x, y))
    return int(np.hypot(across, up).argmin())
