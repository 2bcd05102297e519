"""The Auto-tune tab."""

from functools import partial

import pandas as pd
import streamlit as st

from dunlab.analysis import tuning
from dunlab.analysis.knobs import playable_params, plays_alike
from dunlab.analysis.rules import needed_rules
from dunlab.analysis.tuning import Tuning
from dunlab.analysis.verdicts import percent
from dunlab.app import state
from dunlab.app.components.files.downloads import download_button
from dunlab.app.components.settings.controls import differences
from dunlab.app.components.widgets import plain
from dunlab.app.pages.survey import tab_parts
from dunlab.app.pages.survey.jobs import Finished, Request
from dunlab.app.pages.survey.running import TaskText, run_on_request, toolbar
from dunlab.app.state import action, bound
from dunlab.app.state.floors import stack
from dunlab.app.state.survey_values import BUDGET, LOCK, UNLOCK
from dunlab.formats.native.recipe_file import write_recipe_file
from dunlab.model.settings import Section

_SHOWN_PAIRS = 2
_TEXT = TaskText(
    "tune",
    "Auto-tune",
    "Auto-tune",
    "Which settings meet my rules?",
    "Auto-tune looks for settings near yours under which nearly every seed passes, then checks "
    "them on seeds that the search never saw. Nothing changes until you apply them.",
)


def show() -> None:
    with (bar := toolbar()):
        tab_parts.count_box("Maps to try", BUDGET, width=112)
        free, every = _free_names(), playable_params(state.recipe())
        locks = st.popover(
            f"May change {len(free)} of {len(every)} settings",
            icon=":material/lock_open:",
            key="survey-locks",
            on_change="rerun",
        )
        if locks.open:
            with locks:
                _show_locks(free)
    if finished := run_on_request(_TEXT, bar, _plan, still_holds=_is_applied):
        _show_tuning(finished)


def _free_names() -> list[str]:
    recipe = state.recipe()
    known = playable_params(recipe).keys()
    return tuning.unlocked(recipe, known & LOCK.value, (known & UNLOCK.value) - set(LOCK.value))


def _show_locks(free: list[str]) -> None:
    recipe = state.recipe()
    st.caption("Auto-tune may change the settings that are lit. Click one to lock or unlock it.")
    for group in Section:
        params = {
            n: param for n, param in playable_params(recipe).items() if param.section is group
        }
        if params:
            key, lit = f"free-{recipe.generator}-{group.name}", [n for n in params if n in free]
            bound(st.pills, key, lit, partial(_set_free, set(params)))(
                group.value,
                params,
                selection_mode="multi",
                format_func={name: param.label for name, param in params.items()}.__getitem__,
                size="small",
            )


def _set_free(offered: set[str], lit: list[str]) -> None:
    """The link names only the settings that depart from the usual locks."""
    usual = offered.intersection(tuning.unlocked(state.recipe()))
    for linked, names in ((LOCK, usual - set(lit)), (UNLOCK, set(lit) - usual)):
        linked.set(tuple(sorted(set(linked.value) - offered | names)))


def _plan() -> Request[Tuning]:
    recipe = state.recipe()
    rules = needed_rules(map(str, state.typed_rules()), "Auto-tune", recipe)
    names = tuple(tuning.useful_settings(recipe, rules, _free_names()))
    work = partial(tuning.run_tuning, recipe, rules, names, BUDGET.value)
    tiles = tuning.largest_tried(recipe, names).tiles
    return Request((recipe,), (rules, names, BUDGET.value), BUDGET.value, tiles, work)


def _is_applied(finished: Finished[Tuning]) -> bool:
    """Whether the settings and the rules on the page are those of the result."""
    result = finished.result
    return (
        bool(result.changes)
        and plays_alike(result.recipe, state.recipe())
        and set(result.after.failures) == set(state.readable_rules())
    )


def _headline(result: Tuning) -> str:
    before, after = percent(result.before.rate), percent(result.pass_rate)
    if not result.pass_rate:
        return "It found no settings that meet the rules"
    return (
        f"From {before} to {after} passing" if result.changes else f"No change beats your {after}"
    )


def _show_tuning(finished: Finished[Tuning]) -> None:
    result = finished.result
    old, new = map(tab_parts.as_now, (finished.request.recipes[0], result.recipe))
    checked = (
        f"Checked on seeds that the search never saw: {tab_parts.pass_count_text(result.after)}."
    )
    with tab_parts.button_row():
        tab_parts.show_headline(_headline(result), checked)
        if result.changes and result.pass_rate:
            changes = {name: value for name, (_, value) in result.changes.items()}
            now = state.recipe()
            applied = now.generator == new.generator and changes.items() <= now.values.items()
            st.button(
                "Applied" if applied else "Apply",
                "survey-apply",
                on_click=action(tab_parts.apply_changes, old, changes),
                type="primary",
                icon=":material/check:",
                disabled=applied,
            )
        write = partial(write_recipe_file, new, result.after.failures, stack())
        download_button("Recipe file", "survey-recipe", "dunlab-tuned.toml", write)
    if result.obstacle:
        st.warning(plain(tab_parts.reworded(result.advice)), icon=":material/block:")
        tab_parts.show_failures(result.after)
    if result.changes and result.pass_rate:
        table = pd.DataFrame(differences(old, new), columns=["Setting", "A: yours", "B: tuned"])
        st.table(table.map(plain), border="horizontal", hide_index=True)
        cards = [tab_parts.seed_card([old, new], seed) for seed in range(_SHOWN_PAIRS)]
        tab_parts.show_maps(cards, "tune")
