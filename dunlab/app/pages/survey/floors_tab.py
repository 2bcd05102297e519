"""The Floors tab: a survey in which each seed is a whole stack."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st

from dunlab.analysis.rules import Rule, columns_for
from dunlab.analysis.surveys import FLOOR_STATS, Survey, run_survey
from dunlab.analysis.verdicts import passes, percent
from dunlab.app import budget, state
from dunlab.app.components.settings import floors
from dunlab.app.components.widgets import plain
from dunlab.app.pages.compare_tables import stat_columns
from dunlab.app.pages.survey import tab_parts
from dunlab.app.pages.survey.jobs import Request
from dunlab.app.pages.survey.rule_editor import readable_rules
from dunlab.app.pages.survey.running import TaskText, run_on_request, toolbar
from dunlab.app.pages.survey.words import stat_caption
from dunlab.app.state.floors import needed_stack
from dunlab.app.state.survey_values import FLOOR_SEEDS
from dunlab.core.wording import counted
from dunlab.recipes.stack import Stack

_TEXT = TaskText(
    "floors",
    "Floor survey",
    "Survey floors",
    "Will every floor be good?",
    "Each seed becomes a whole dungeon, and passes only if all its floors meet your rules.",
)
_MOST_SHOWN = 6


def show() -> None:
    stack = needed_stack()
    with st.container(horizontal=True, gap="xsmall"):
        floors.show_count(stack)
        floors.show_ramp_menu(stack)
    floors.show_ramp(stack)
    with (bar := toolbar()):
        tab_parts.seed_boxes(FLOOR_SEEDS)
    if (finished := run_on_request(_TEXT, bar, _plan)) and finished.result.stack:
        survey, rules = finished.result, readable_rules()
        _show_verdict(survey, rules)
        _show_table(survey, rules)
        _show_failing(survey, finished.result.stack, rules)


def _plan() -> Request[Survey]:
    recipe, stack, seeds = state.recipe(), needed_stack(), tab_parts.chosen_seeds(FLOOR_SEEDS)
    stats = columns_for(readable_rules(), FLOOR_STATS, state.recipe())
    work = partial(run_survey, recipe, seeds, stats, stack=stack)
    levels = len(seeds) * stack.count
    return Request((recipe,), (seeds, stack), levels, stack.tiles(recipe), work, stats)


def _show_verdict(survey: Survey, rules: Sequence[Rule]) -> None:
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
    warned = survey.warned().items()
    if lines := [f"{kind.value}: {counted(len(seeds), 'seed')}." for kind, seeds in warned]:
        st.warning(plain(" ".join(lines)), icon=":material/warning:")


def _show_table(survey: Survey, rules: Sequence[Rule]) -> None:
    table = survey.by_floor(rules, [*(rule.stat for rule in rules), *FLOOR_STATS]).reset_index()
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
        note = stat_caption(survey.table.iloc[row].to_dict(), (rule.stat for rule in rules))
        floor = floors.laid_out(recipe, stack, number)[-1]
        cards.append(floors.floor_card(floor, note, f"Seed {recipe.seed}, floor {number}"))
    if cards:
        st.markdown("**Floors that fail**")
        tab_parts.show_maps(cards, "floors")
