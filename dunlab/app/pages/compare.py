"""Seeds side by side under one set of settings, or under two."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from dunlab.app import batch, budget, state
from dunlab.app.components.maps.gallery import Button, Card, show_gallery
from dunlab.app.components.preview.preview import Shown, show_preview
from dunlab.app.components.settings.controls import differences, show_settings
from dunlab.app.components.settings.own_content import show_switches
from dunlab.app.components.stats.inspector import fold_export, levels_to_export
from dunlab.app.components.widgets import errors_shown, show_refusal, workbench
from dunlab.app.pages import compare_floors, compare_kept, compare_tables
from dunlab.app.state import action, bound
from dunlab.app.state.values import COMPARE_MODE, COMPARE_MODES, MOST_COMPARED, PINS, SORT
from dunlab.core.seeds import Seed, format_seeds
from dunlab.core.wording import counted
from dunlab.recipes.recipe import Recipe


def show() -> None:
    if view := {"floors": compare_floors, "kept": compare_kept}.get(COMPARE_MODE.value):
        view.show(_show_modes)
        return
    stage, panel, details = workbench()
    seeds = batch.current()
    is_paired = COMPARE_MODE.value == "settings"
    rows = _rows()
    is_drawn = False
    with stage:
        _show_toolbar(seeds)
        if is_paired:
            show_differences()
        with st.container(), errors_shown():
            budget.check(*_work(rows), drawn=True)
            rows = [rows[place] for place in compare_tables.order_of(rows)]
            _show_maps(rows)
            is_drawn = True
    with panel:
        if is_paired:
            show_both_settings()
        else:
            show_settings()
    if is_drawn:
        with details:
            with errors_shown():
                compare_tables.show_tables(rows)
            label = "Export these maps" + (", with settings A" if is_paired else "")
            fold_export(label, "export-all", lambda: levels_to_export([(r[0], None) for r in rows]))


def _show_modes() -> None:
    bound(st.segmented_control, COMPARE_MODE.name, COMPARE_MODE.value, _change_mode)(
        "Compare",
        COMPARE_MODES,
        format_func=COMPARE_MODES.__getitem__,
        required=True,
        label_visibility="collapsed",
    )


def _change_mode(mode: str) -> None:
    COMPARE_MODE.set(mode)
    SORT.set("")


def _rows() -> list[list[Recipe]]:
    is_paired = COMPARE_MODE.value == "settings"
    sides = [state.recipe(), state.recipe(b=True)] if is_paired else [state.recipe()]
    return [[replace(side, seed=seed) for side in sides] for seed in batch.current()]


def _work(rows: list[list[Recipe]]) -> tuple[int, int]:
    """The tiles of the largest map, and how many maps there are."""
    return max(side.tiles for side in rows[0]), len(rows) * len(rows[0])


def _show_maps(rows: list[list[Recipe]]) -> None:
    show_gallery([Card(row, buttons=[_hold(row[0].seed)]) for row in rows], key="gallery")
    maps = [Shown(recipe, is_b=side == 1) for row in rows for side, recipe in enumerate(row)]
    show_preview("gallery", maps)


def _hold(seed: Seed) -> Button:
    hint = "A seed that is held stays when the others are rerolled"
    toggle = partial(batch.toggle_pin, seed)
    return Button("Hold seed", f"Hold seed {seed}", hint, toggle, seed in PINS.value)


def _show_toolbar(seeds: Sequence[Seed]) -> None:
    pinned = len(PINS.value)
    with st.container(horizontal=True, gap="xsmall", key="compare-toolbar"):
        _show_modes()
        bound(st.text_input, "seeds", format_seeds(seeds), batch.take_typed)(
            "Seeds to compare",
            placeholder="3, 7, 10..20, goblin",
            label_visibility="collapsed",
            autocomplete="off",
        )
        bound(st.selectbox, "batch-size", len(seeds), batch.resize)(
            "How many seeds",
            range(min(max(batch.FEWEST_COMPARED, pinned), len(seeds)), MOST_COMPARED + 1),
            format_func=lambda size: counted(size, "seed"),
            filter_mode=None,
            label_visibility="collapsed",
            width=112,
        )
        for label, icon, reroll in (
            ("Next", "skip_next", batch.next_batch),
            ("Random", "casino", batch.random_batch),
        ):
            st.button(
                label,
                key=f"batch-{label.lower()}",
                help=f"{label} seeds in place of those that are not held",
                icon=f":material/{icon}:",
                on_click=action(reroll),
                disabled=pinned == len(seeds),
            )
        if batch.FEWEST_COMPARED <= pinned < len(seeds):
            st.button("Only held", key="only-pinned", on_click=action(batch.keep_only_pinned))
    with st.container(key="notices-seeds"):
        show_refusal("seeds")


def show_differences() -> None:
    """Not in the panel, where the sliders would move each time the list grew."""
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
                show_switches(b=is_b)
                show_settings(b=is_b)
