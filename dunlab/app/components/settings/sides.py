"""The panel for a page that compares settings A with settings B."""

from functools import partial
from html import escape

import streamlit as st

from dunlab.app import state
from dunlab.app.components.settings.controls import differences, show_settings
from dunlab.app.state import action, bound
from dunlab.model.settings import is_long_text


def show_differences() -> None:
    """The list stands above the maps. In the panel, it would move the sliders as it grew."""
    items = "".join(
        f"<li>{escape(label)} <b>{escape(a)} → {escape(b)}</b></li>"
        for label, a, b in differences(state.recipe(), state.recipe(b=True))
    )
    hint = "<li>Nothing yet: B starts as a copy of A. Change one of its settings.</li>"
    st.html(f'<ul class="differences"><li>What differs, A → B</li>{items or hint}</ul>')


def show_both_settings() -> None:
    changed = state.recipe().settings != state.recipe(b=True).settings
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Swap A and B", on_click=action(state.swap_sides), disabled=not changed)
        reset = action(lambda: state.set_recipe(state.recipe(), b=True))
        st.button("Copy A to B", on_click=reset, disabled=not changed)
    tabs = st.tabs(
        ["Settings A", "Settings B"], default="Settings B", on_change="rerun", key="side"
    )
    for is_b, tab in zip((False, True), tabs, strict=True):
        if tab.open:
            with tab:
                _show_switches(b=is_b)
                show_settings(b=is_b)


def _show_switches(*, b: bool) -> None:
    """Gives one side of a comparison the other's drawing and the like, or takes them away."""
    ours, theirs = state.recipe(b=b), state.recipe(b=not b)

    def switch(name: str, is_on: bool) -> None:
        value = state.recipe(b=not b).values[name] if is_on else ""
        state.set_recipe(state.recipe(b=b).replace(**{name: value}), b=b)

    names = [name for name in state.following() if is_long_text(ours.params[name])]
    with st.container(horizontal=True, key="notices-own"):
        for name in (name for name in names if ours.values[name] or theirs.values[name]):
            key, is_on = f"{'ab'[b]}-has-{name}", bool(ours.values[name])
            bound(st.toggle, key, is_on, partial(switch, name))(ours.params[name].label)
