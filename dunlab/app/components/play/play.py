"""The Play view. The browser gets the whole level at once, and walks it without the server."""

import hashlib
import json

import streamlit as st

from dunlab.app import state
from dunlab.app.budget import views
from dunlab.app.components.widgets import component
from dunlab.app.state.floors import on_floor
from dunlab.app.state.values import FLOORS, ON_FLOOR
from dunlab.core.seeds import step_seed
from dunlab.formats.web.painter import obstacle_settings
from dunlab.formats.web.play_data import play_art, stored_map
from dunlab.model.level import Level, piece_planes
from dunlab.model.pieces import Kind
from dunlab.render.legend import ends_of


def show_play(level: Level, *, key: str) -> None:
    """For the playground's level: its ending leads on to the next floor, or else the next seed."""
    if Kind.START not in ends_of(level):
        st.info("This level has no start, so there is nowhere to walk from.")
        return
    state.listen("next level", _go_on)
    component("play/play")(
        key=key,
        data=json.dumps(views.of_level(play_data, level, doing="Setting up the walk")).encode(),
    )


def _go_on(_: object) -> None:
    recipe, number = state.recipe(), on_floor()
    if 0 < number < FLOORS.value:
        ON_FLOOR.set(number + 1)
        return
    ON_FLOOR.set(min(number, 1))
    state.set_recipe(recipe.replace(seed=step_seed(recipe.seed, 1)))


def play_data(level: Level) -> dict[str, object]:
    storey = level.storey
    return {
        "id": _identity(level),
        "map": stored_map(level),
        "art": play_art(level.theme, level.draft.own),
        "settings": obstacle_settings(level.recipe),
        "next": "Next floor" if storey and storey.number < storey.stack.count else "Next seed",
    }


def _identity(level: Level) -> str:
    """A walk goes on for as long as the floor, its surfaces and the pieces stay the same."""
    grids = level.floor, level.surface, piece_planes(level)
    content = f"{level.width} {level.draft.body_size}".encode() + b"".join(
        grid.tobytes() for grid in grids
    )
    return hashlib.sha256(content).hexdigest()
