"""The Survey tab, and the Floors tab, in which each seed is a whole stack of floors."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from dunlab.analysis.distributions import percentiles
from dunlab.analysis.rules import Rule, columns_for
from dunlab.analysis.surveys import FLOOR_STATS, Survey, run_survey
from dunlab.analysis.verdicts import passes, percent
from dunlab.app import budget, state
from dunlab.app.components.settings import floors
from dunlab.app.components.stats.tables import stat_columns
from dunlab.app.components.widgets import plain
from dunlab.app.pages.survey import charts, survey_folds, tab_parts
from dunlab.app.pages.survey.jobs import Request
from dunlab.app.pages.survey.running import TaskText, run_on_request, toolbar
from dunlab.app.state.floors import needed_stack
from dunlab.app.state.survey_values import ACROSS, FLOOR_SEEDS, SEED_COUNT, STAT, UP
from dunlab.core.wording import counted
from dunlab.model.stats import STATS
from dunlab.recipes.stack import Stack

_TEXT = TaskText(
    "survey",
    "Survey",
    "Run survey",
    "Will every seed be good?",
    "A survey measures these settings over many seeds. It shows the range of maps that they "
    "give, the oddest ones, and how many meet your rules.",
)
_FLOORS_TEXT = TaskText(
    "floors",
    "Floor survey",
    "Survey floors",
    "Will every floor be good?",
    "Each seed becomes a whole dungeon, and passes only if all its floors meet your rules.",
)
_MOST_SHOWN = 6


def show() -> None:
    with (bar := toolbar()):
        tab_parts.seed_boxes(SEED_COUNT)
    if finished := run_on_request(_TEXT, bar, _plan):
        # The rows hold every usual stat, so most new rules can be judged without a new survey.
        survey, rules = finished.result, state.readable_rules()
        _show_verdict(survey, rules)
        _show_range(survey, rules, finished.run)
        survey_folds.show(survey, rules, finished.run)


def _plan() -> Request[Survey]:
    recipe, seeds = state.recipe(), tab_parts.chosen_seeds(SEED_COUNT)
    stats = columns_for(
        state.readable_rules(), (STAT.value, ACROSS.value, UP.value), state.recipe()
    )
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
    _show_warnings(survey)


def _show_warnings(survey: Survey) -> None:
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
        note = tab_parts.stat_caption(
            table.iloc[place].to_dict(), (x, y, *(rule.stat for rule in rules))
        )
        seed = int(table["seed"].iloc[place])
        card = tab_parts.seed_card([tab_parts.as_now(survey.recipe)], seed, note)
        tab_parts.show_maps([card], "picked")


def _most_typical(table: pd.DataFrame, x: str, y: str) -> int:
    across, up = (table[name].rank(pct=True).to_numpy() - 0.5 for name in (x, y))
    return int(np.hypot(across, up).argmin())


def show_floors() -> None:
    stack = needed_stack()
    with st.container(horizontal=True, gap="xsmall"):
        floors.show_count(stack)
        floors.show_ramp_menu(stack)
    floors.show_ramp(stack)
    with (bar := toolbar()):
        tab_parts.seed_boxes(FLOOR_SEEDS)
    if (finished := run_on_request(_FLOORS_TEXT, bar, _plan_floors)) and finished.result.stack:
        survey, rules = finished.result, state.readable_rules()
        _show_floors_verdict(survey, rules)
        _show_each_floor(survey, rules)
        _show_failing(survey, finished.result.stack, rules)


def _plan_floors() -> Request[Survey]:
    recipe, stack, seeds = state.recipe(), needed_stack(), tab_parts.chosen_seeds(FLOOR_SEEDS)
    stats = columns_for(state.readable_rules(), FLOOR_STATS, state.recipe())
    work = partial(run_survey, recipe, seeds, stats, stack=stack)
    levels = len(seeds) * stack.count
    return Request((recipe,), (seeds, stack), levels, stack.tiles(recipe), work, stats)


def _show_floors_verdict(survey: Survey, rules: Sequence[Rule]) -> None:
    verdict = survey.verdict(rules)
    with tab_parts.button_row():
        if rules:
            headline = f"{percent(verdict.rate)} of seeds pass on every floor"
            tab_parts.show_headline(headline, f"{tab_parts.pass_count_text(verdict)}.")
        else:
            headline = f"{counted(verdict.total, 'seed')}, floor by floor"
            tab_parts.show_headline(headline, "Add a rule to see how many are good.")
        tab_parts.csv_button(survey.with_passes(rules), "floors")
    tab_parts.show_failures(verdict)
    _show_warnings(survey)


def _show_each_floor(survey: Survey, rules: Sequence[Rule]) -> None:
    table = survey.by_floor(rules).reset_index()
    if rules:
        table.insert(1, "pass_rate", 100 * table.pop("pass_rate"))
    rate = st.column_config.ProgressColumn("Passes", format="%.1f%%", min_value=0, max_value=100)
    st.dataframe(
        table,
        hide_index=True,
        column_config=stat_columns(table) | {"pass_rate": rate},
        key="floor-table",
    )
    st.caption("Each stat is the floor's median.")


def _show_failing(survey: Survey, stack: Stack, rules: Sequence[Rule]) -> None:
    """The first floor that fails, for the first few seeds that have one."""
    failed = ~passes(rules, survey.table).reshape(-1, stack.count)
    most = budget.most_seeds(stack.tiles(survey.recipe), drawn=True) // stack.count
    cards = []
    for place in np.flatnonzero(failed.any(axis=1))[: min(most, _MOST_SHOWN)].tolist():
        number = int(failed[place].argmax()) + 1
        row = place * stack.count + number - 1
        recipe = tab_parts.as_now(survey.recipe).replace(seed=survey.table["seed"].iloc[row])
        note = tab_parts.stat_caption(
            survey.table.iloc[row].to_dict(), (rule.stat for rule in rules)
        )
        floor = floors.laid_out(recipe, stack, number)[-1]
        cards.append(floors.floor_card(floor, note, f"Seed {recipe.seed}, floor {number}"))
    if cards:
        st.markdown("**Floors that fail**")
        tab_parts.show_maps(cards, "floors")
