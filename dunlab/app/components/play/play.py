"""The Play view. The browser gets the whole level at once, and walks it without the server."""

import hashlib
import json

import numpy as np
import streamlit as st

from dunlab.app import state
from dunlab.app.budget import views
from dunlab.app.components.packing import packed
from dunlab.app.components.widgets import component
from dunlab.app.state.floors import on_floor
from dunlab.app.state.values import FLOORS, ON_FLOOR
from dunlab.core.arrays import Ints
from dunlab.core.seeds import step_seed
from dunlab.formats.web.play_art import play_art, surface_pieces
from dunlab.measure.play import solution
from dunlab.model.level import Level, altered, piece_planes
from dunlab.model.pieces import Kind
from dunlab.model.tiles import KIND, SECRET_DOOR, Entity, Tile
from dunlab.render.cutouts import Cutouts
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
    """A level as formats/web/play/view.js describes it, with its four grids packed in `planes`."""
    cutouts = Cutouts(level.theme)
    poses, piece_at = _poses(level)
    piece_at += surface_pieces(poses)[level.surface]
    ground = disguise = cutouts.ground(level)
    if (secrets := piece_planes(level)[KIND] == SECRET_DOOR).any():
        walled = np.where(secrets, Tile.WALL, level.tiles).astype(np.uint8)
        disguise = cutouts.ground(altered(level, tiles=walled))
    (x, y), storey = ends_of(level)[Kind.START], level.storey
    return {
        "id": _identity(level),
        "width": level.width,
        "height": level.height,
        **play_art(level.theme, poses, cutouts),
        "planes": packed(each.astype("<u2") for each in (level.floor, piece_at, ground, disguise)),
        "floorTiles": int(level.floor.sum()),
        "start": y * level.width + x,
        "solution": _solution(level),
        "next": "Next floor" if storey and storey.number < storey.stack.count else "Next seed",
    }


def _poses(level: Level) -> tuple[list[Entity], Ints]:
    """One entity for each way that a piece appears, and each tile's place among them, from 1."""
    planes = piece_planes(level)
    taken = planes[KIND] > 0
    words = np.ascontiguousarray(planes[:, taken].T).view(np.uint32).ravel()
    _, firsts, which = np.unique(words, return_index=True, return_inverse=True)
    places = np.zeros(taken.shape, np.int32)
    places[taken] = np.argsort(np.argsort(firsts))[which] + 1  # Entities come in row order.
    is_first = np.zeros_like(taken)
    is_first.flat[np.flatnonzero(taken)[firsts]] = True
    return list(altered(level, pieces=planes * is_first).entities), places


def _solution(level: Level) -> list[int]:
    ys, xs = np.divmod(solution(level), level.draft.stride)
    unframed: list[int] = ((ys - 1) * level.width + xs - 1).tolist()
    return unframed


def _identity(level: Level) -> str:
    """A walk goes on for as long as the floor, its surfaces and the pieces stay the same."""
    grids = level.floor, level.surface, piece_planes(level)
    content = f"{level.width}".encode() + b"".join(grid.tobytes() for grid in grids)
    return hashlib.sha256(content).hexdigest()
