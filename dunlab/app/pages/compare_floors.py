"""Compare's view of one seed's floors, from the top down."""

from collections.abc import Callable, Sequence

import streamlit as st

from dunlab.app import budget, state
from dunlab.app.components.maps.gallery import show_gallery, summaries
from dunlab.app.components.preview.preview import Shown, show_preview
from dunlab.app.components.settings import floors
from dunlab.app.components.settings.controls import show_settings
from dunlab.app.components.stats.inspector import fold_export, levels_to_export
from dunlab.app.components.widgets import errors_shown, plain, workbench
from dunlab.app.pages import compare_tables
from dunlab.app.state.floors import needed_stack
from dunlab.recipes.recipe import Recipe


def show(show_modes: Callable[[], None]) -> None:
    stage, panel, details = workbench()
    recipe, stack = state.recipe(), needed_stack()
    shown: tuple[floors.Floor, ...] = ()
    with stage:
        with st.container(horizontal=True, gap="xsmall", key="compare-toolbar"):
            show_modes()
            floors.show_count(stack)
            floors.show_ramp_menu(stack)
        floors.show_ramp(stack)
        with st.container(), errors_shown():
            budget.check(stack.tiles(recipe), stack.count, drawn=True)
            found = _sorted(floors.laid_out(recipe, stack, stack.count))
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
            compare_tables.show_tables(*_table_of(shown))
        down = sorted(shown, key=lambda floor: floor[1].number)
        fold_export("Export these floors", "export-all", lambda: levels_to_export(down))


def _table_of(shown: Sequence[floors.Floor]) -> tuple[list[list[Recipe]], dict[str, list[int]]]:
    return [[own] for own, _ in shown], {"floor": [storey.number for _, storey in shown]}


def _sorted(found: Sequence[floors.Floor]) -> tuple[floors.Floor, ...]:
    return tuple(found[place] for place in compare_tables.order_of(*_table_of(found)))
