"""Maps side by side: seeds under one set of settings or two, or the floors of one seed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from dunlab.app import batch, budget, state
from dunlab.app.components.maps.gallery import Button, Card, show_gallery, summaries
from dunlab.app.components.preview.preview import Shown, show_preview
from dunlab.app.components.settings import floors
from dunlab.app.components.settings.controls import show_settings
from dunlab.app.components.settings.sides import show_both_settings, show_differences
from dunlab.app.components.stats import tables
from dunlab.app.components.stats.inspector import fold_export, levels_to_export
from dunlab.app.components.widgets import (
    errors_shown,
    menu,
    plain,
    show_refusal,
    switcher,
    workbench,
)
from dunlab.app.pages import compare_kept
from dunlab.app.state import action, bound
from dunlab.app.state.floors import needed_stack
from dunlab.app.state.values import COMPARE_MODE, COMPARE_MODES, MOST_COMPARED, PINS, SORT
from dunlab.core.seeds import Seed, format_seeds
from dunlab.core.wording import counted
from dunlab.recipes.recipe import Recipe


def show() -> None:
    if COMPARE_MODE.value == "kept":
        compare_kept.show(_show_modes)
    elif COMPARE_MODE.value == "floors":
        _show_floors()
    else:
        _show_seeds(batch.current(), is_paired=COMPARE_MODE.value == "settings")


def _show_seeds(seeds: Sequence[Seed], is_paired: bool) -> None:
    stage, panel, details = workbench()
    sides = [state.recipe(), state.recipe(b=True)] if is_paired else [state.recipe()]
    rows, is_drawn = [[replace(side, seed=seed) for side in sides] for seed in seeds], False
    with stage:
        _show_toolbar(seeds)
        if is_paired:
            show_differences()
        with st.container(), errors_shown():
            budget.check(max(side.tiles for side in sides), len(seeds) * len(sides), drawn=True)
            rows = [rows[place] for place in tables.order_of(rows)]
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
                tables.show_tables(rows)
            label = "Export these maps" + (", with settings A" if is_paired else "")
            fold_export(label, "export-all", lambda: levels_to_export([(r[0], None) for r in rows]))


def _show_modes() -> None:
    def change(mode: str) -> None:
        COMPARE_MODE.set(mode)
        SORT.set("")

    switcher("Compare", COMPARE_MODE.name, COMPARE_MODE.value, change, COMPARE_MODES)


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
        fewest = min(max(batch.FEWEST_COMPARED, pinned), len(seeds))
        sizes = {size: counted(size, "seed") for size in range(fewest, MOST_COMPARED + 1)}
        look = {"label_visibility": "collapsed", "width": 112}
        menu("How many seeds", "batch-size", len(seeds), batch.resize, sizes, **look)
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


def _show_floors() -> None:
    stage, panel, details = workbench()
    recipe, stack = state.recipe(), needed_stack()
    shown: tuple[floors.Floor, ...] = ()
    with stage:
        with st.container(horizontal=True, gap="xsmall", key="compare-toolbar"):
            _show_modes()
            floors.show_count(stack)
            floors.show_ramp_menu(stack)
        floors.show_ramp(stack)
        with st.container(), errors_shown():
            budget.check(stack.tiles(recipe), stack.count, drawn=True)
            down = floors.laid_out(recipe, stack, stack.count)
            found = tuple(down[place] for place in tables.order_of(*_table_of(down)))
            cards = [
                floors.floor_card(floor, " · ".join([each.caption, *floors.ramped_values(floor)]))
                for floor, each in zip(found, summaries(own for own, _ in found), strict=True)
            ]
            show_gallery(cards, key="gallery")
            show_preview("gallery", [Shown(recipe, floor=each.number) for _, each in found], stack)
            shown = found
            for _, storey in shown:
                if storey.remark:
                    remark = f"Floor {storey.number}: {storey.remark.replace('`', '')}"
                    st.warning(plain(remark), icon=":material/warning:")
        floors.fold_belongings()
    with panel:
        show_settings(with_seed=True)
    if not shown:
        return
    with details:
        with errors_shown():
            tables.show_tables(*_table_of(shown))
        fold_export("Export these floors", "export-all", lambda: levels_to_export(down))


def _table_of(shown: Sequence[floors.Floor]) -> tuple[list[list[Recipe]], dict[str, list[int]]]:
    return [[own] for own, _ in shown], {"floor": [storey.number for _, storey in shown]}
