"""One map, and the sliders that shape it."""

import streamlit as st

from dunlab.app import budget, state
from dunlab.app.components.maps.viewer import show_map
from dunlab.app.components.settings.controls import show_settings
from dunlab.app.components.settings.floors import show_floor_bar
from dunlab.app.components.stats.inspector import (
    chosen_overlay,
    fold_all_stats,
    fold_export,
    show_overlay_menu,
    show_stats,
)
from dunlab.app.components.widgets import errors_shown, show_warnings, workbench
from dunlab.app.state import bound_to, floors
from dunlab.app.state.values import VIEW, VIEWS
from dunlab.model.level import Level
from dunlab.recipes.floors import build_floor
from dunlab.recipes.pipeline import build
from dunlab.recipes.stack import Stack


def show() -> None:
    stage, panel, details = workbench()
    (tiles, maps), level = _work(), None
    with stage, errors_shown(), budget.turn(tiles):
        level = _level() if budget.may_draw(tiles, maps) else None
        if level:
            _show_stage(level)
    with panel:
        show_settings(with_seed=True)
    if level:
        with details:
            fold_all_stats(level)
            fold_export("Export", "export", lambda: [level])


def _work() -> tuple[int, int]:
    """The tiles of the largest map, and how many it takes: a floor needs those above it."""
    number = floors.on_floor()
    return (floors.needed_stack() if number else Stack()).tiles(state.recipe()), number or 1


def _level() -> Level:
    recipe, number = state.recipe(), floors.on_floor()
    return build_floor(recipe, floors.needed_stack(), number) if number else build(recipe)


def _show_stage(level: Level) -> None:
    if VIEW.value == "map":
        show_map(level, chosen_overlay(level), key="map")
    elif VIEW.value == "play":
        from dunlab.app.components.play.play import show_play

        show_play(level, key="play")
    elif VIEW.value == "draw":
        from dunlab.app.pages.draw import view as draw

        draw.show_picture(level)
    else:
        from dunlab.app.components.maps import replay

        replay.show_replay(level, key="replay")
    with st.container(horizontal=True, gap="xsmall", wrap=False, key="views"):
        bound_to(st.segmented_control, VIEW)(
            "View",
            VIEWS,
            format_func=VIEWS.__getitem__,
            required=True,
            label_visibility="collapsed",
        )
        if VIEW.value == "map":
            show_overlay_menu(level)
        elif VIEW.value == "replay":
            replay.offer_gif(level, key="replay-gif")
        elif VIEW.value == "draw":
            draw.show_subjects(level)
    if level.storey:
        show_floor_bar(level.storey)
    if VIEW.value == "draw":
        # Always a container, so that a warning does not take the focus from a box below it.
        with st.container(key="notices-draw"):
            show_warnings(level)
        draw.show_controls(level)
    show_stats(level)
    if VIEW.value != "draw":
        show_warnings(level)
