"""The rules, as text and through a small form."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from dunlab.analysis.rules import LONGEST_TEXT, parse_rules
from dunlab.app import budget, state
from dunlab.app.budget.views import NotReadyError
from dunlab.app.components.maps.gallery import measured
from dunlab.app.components.widgets import menu, plain
from dunlab.app.state import action, bound, bound_to
from dunlab.app.state.values import RULES
from dunlab.core.errors import DunlabError
from dunlab.model.stats import STATS
from dunlab.recipes.recipe import stat_names

_SIGNS = {
    ">=": "at least",
    "<=": "at most",
    "between": "between",
    ">": "more than",
    "<": "less than",
    "==": "exactly",
}
_EXAMPLES = "route_length >= 60\nopen_percent between 30 and 45\nno spawner within 10 steps"
_LARGEST_NUMBER = 1e9


def show_rules() -> None:
    with st.container(gap="xsmall", key="survey-rules"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown("**A good level has**", width="stretch")
            form = st.popover(
                "Add a rule",
                icon=":material/add:",
                size="small",
                key="rule-form",
                on_change="rerun",
            )
            if form.open:
                with form:
                    _show_form()
        bound_to(st.text_area, RULES)(
            "Rules",
            height="content",
            max_chars=LONGEST_TEXT,
            placeholder=f"One rule a line, such as\n{_EXAMPLES}",
            label_visibility="collapsed",
        )
        try:
            parse_rules(RULES.value, state.recipe())
        except DunlabError as error:
            st.error(plain(error))


@dataclass
class _Form:
    stat: str = field(default_factory=lambda: next(iter(STATS)))
    sign: str = ">="
    number: float = 30.0
    high: float = 45.0


def _box(widget: Callable[..., object], name: str) -> Callable[..., object]:
    form = state.part(_Form)
    return bound(widget, f"rule-{name}", getattr(form, name), partial(setattr, form, name))


def _show_form() -> None:
    form = state.part(_Form)
    names = stat_names(state.recipe())
    if form.stat not in names:  # The stat has gone with its plug-in or its piece.
        form.stat = _Form().stat
    _box(st.selectbox, "stat")("Stat", names, format_func=lambda name: STATS[name].label)
    st.caption(plain(f"{STATS[form.stat].meaning} {_example(form.stat)}"), width=300)
    with st.container(horizontal=True, gap="xsmall", wrap=False, width=300):
        menu("Must be", "rule-sign", form.sign, partial(setattr, form, "sign"), _SIGNS)
        _number_box("From" if form.sign == "between" else "Value", "number")
        if form.sign == "between":
            _number_box("To", "high")
    st.button("Add", "rule-add", type="primary", on_click=action(_add, form))


def _example(name: str) -> str:
    """A figure to go by, for a stat that the designer has no feel for yet."""
    recipe = state.recipe()
    if recipe.tiles > budget.SMALL_TILES:
        return ""
    with suppress(NotReadyError):
        return f"In the playground’s map: {STATS[name].show(measured([recipe], [name])[0][name])}."
    return ""


def _number_box(label: str, name: str) -> None:
    _box(st.number_input, name)(label, 0.0, _LARGEST_NUMBER, step=1.0, format="%g", width=76)


def _add(form: _Form) -> None:
    state.set_unbound("rule-form", False)  # The open form would hide the new rule.
    number, high = round(form.number, 3), round(form.high, 3)
    limit = f"{number} and {high}" if form.sign == "between" else number
    (rule,) = parse_rules(f"{form.stat} {form.sign} {limit}", state.recipe())
    try:
        RULES.set(f"{RULES.value.rstrip()}\n{rule}".lstrip())
    except DunlabError as error:
        state.announce(f"There is no room for another rule. {error}")
