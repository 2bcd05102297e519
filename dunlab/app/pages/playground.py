"""One map, and the sliders that shape it."""

import streamlit as st

from dunlab.app import budget, state
from dunlab.app.budget import views
from dunlab.app.components.frame.keeping import show_star
from dunlab.app.components.maps import replay
from dunlab.app.components.maps.variations import show_reach, show_variations
from dunlab.app.components.maps.viewer import show_map
from dunlab.app.components.play.play import show_play
from dunlab.app.components.preview.preview import Shown, show_preview
from dunlab.app.components.settings.controls import show_settings
from dunlab.app.components.settings.floors import laid_out, show_floor_bar
from dunlab.app.components.stats import inspector
from dunlab.app.components.widgets import errors_shown, show_warnings, switcher, workbench
from dunlab.app.state import floors
from dunlab.app.state.values import VIEW, VIEWS
from dunlab.model.level import Level
from dunlab.recipes.floors import floor_level
from dunlab.recipes.pipeline import build


def show() -> None:
    stage, panel, details = workbench()
    level = None
    with stage, errors_shown():
        level = _level()
        _show_stage(level)
    with panel:
        show_settings(with_seed=True)
    if level:
        with details:
            inspector.fold_all_stats(level)
            inspector.fold_export("Export", "export", lambda: [level])


def _level() -> Level:
    recipe, number = state.recipe(), floors.on_floor()
    if not number:
        budget.check(recipe.tiles, drawn=True)
        return views.made(build, recipe, tiles=recipe.tiles)
    stack = floors.needed_stack()
    budget.check(stack.tiles(recipe), number, drawn=True)  # A floor needs those above it.
    own, storey = laid_out(recipe, stack, number)[-1]
    return views.made(floor_level, own, storey, tiles=own.tiles)


def _show_picture(level: Level) -> None:
    if VIEW.value == "map":
        show_map(level, inspector.chosen_overlay(level), key="map")
    elif VIEW.value == "variations":
        show_variations()
    elif VIEW.value == "play":
        show_play(level, key="play")
    elif VIEW.value == "draw":
        from dunlab.app.pages.draw import view as draw  # The first map need not wait for Pydantic.

        draw.show_picture(level)
    else:
        replay.show_replay(level, key="replay")


def _show_stage(level: Level) -> None:
    with errors_shown():
        _show_picture(level)
    # Always a container, so that the controls below it keep their places and the focus.
    with st.container(key="preview-slot"):
        # The browser cannot preview an overlay, which only the server makes.
        if VIEW.value == "map" and not inspector.chosen_overlay(level):
            shown = Shown(state.recipe(), floor=floors.on_floor())
            show_preview("map", [shown], level.storey.stack if level.storey else None)
    with st.container(horizontal=True, gap="xsmall", key="views"):
        switcher("View", VIEW.name, VIEW.value, VIEW.set, VIEWS)
        if VIEW.value == "map":
            inspector.show_overlay_menu(level)
        elif VIEW.value == "variations":
            show_reach()
        elif VIEW.value == "replay":
            replay.offer_gif(level, key="replay-gif")
        elif VIEW.value == "draw":
            from dunlab.app.pages.draw import view as draw

            draw.show_subjects(level)
        with st.container(horizontal=True, gap="xsmall", width="content", key="keeping"):
            show_star()
    if level.storey:
        show_floor_bar(level.storey)
    if VIEW.value == "draw":
        # Always a container, so that a warning does not take the focus from a box below it.
        with st.container(key="notices-draw"):
            show_warnings(level)
        draw.show_controls(level)
    inspector.show_stats(level)
    if VIEW.value != "draw":
        show_warnings(level)
