"""The Replay view. The browser gets the whole replay at once, and plays it without the server."""

import hashlib
import math
from functools import lru_cache, partial
from itertools import chain

import streamlit as st

from dunlab.app import budget
from dunlab.app.budget import views
from dunlab.app.components.files.downloads import download_button
from dunlab.app.components.widgets import component
from dunlab.formats.web.packing import packed
from dunlab.model.level import Level
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe
from dunlab.render.pictures import fitting_tile_size, screen_uri
from dunlab.render.scene import backdrop
from dunlab.render.tileset import TILE_SIZE
from dunlab.replay.backdrops import backdrop_cells
from dunlab.replay.gif import replay_gif
from dunlab.replay.marks import STYLES, mark_sprites, swatches
from dunlab.replay.recording import BACKDROP_BITS, Replay, record

_MOST_PIXELS = 1280
_MAPS_DRAWN = 12  # What a replay costs in the budget. By default, that allows 1024 x 1024.


def show_replay(level: Level, *, key: str) -> None:
    """The level is made again from its recipe, while each step is recorded."""
    if not level.recipe or not _is_affordable(level.recipe):
        st.error("This map is too large to replay on this server. Make it smaller.")
    else:
        recipe = level.recipe
        data = views.made(_cached_data, recipe, tiles=recipe.tiles, doing="Recording the replay")
        component("maps/replay")(key=key, data=data)


def offer_gif(level: Level, *, key: str) -> None:
    """A button that builds the replay's GIF when it is clicked."""
    if level.recipe and _is_affordable(level.recipe):
        file_name = f"dunlab-{level.recipe.generator}-replay.gif"
        # Even a small map's GIF has hundreds of frames, so it always goes to a worker.
        make = partial(views.made, _gif, level.recipe, tiles=math.inf, doing="Making the GIF")
        download_button("Download GIF", key, file_name, make)


def _is_affordable(recipe: Recipe) -> bool:
    return budget.most_seeds(recipe.tiles, drawn=True) >= _MAPS_DRAWN


def _gif(recipe: Recipe) -> bytes:
    return replay_gif(record(build(recipe)))


@lru_cache(maxsize=8)
def _cached_data(recipe: Recipe) -> dict[str, object]:
    return replay_data(record(build(recipe)))


def replay_data(replay: Replay) -> dict[str, object]:
    """What `replay.js` is given. `reel` holds the marks, the backdrops and each step's changes."""
    level = replay.level
    size = min(fitting_tile_size(level, _MOST_PIXELS), TILE_SIZE)
    sprites, samples = mark_sprites(size), swatches(size)
    reel = chain(
        [sprites],
        (backdrop_cells(level, shown, size) for shown in replay.backdrops),
        (step.changes.astype("<u4") for step in replay.steps),
    )
    chapters = list(replay.legends)
    return {
        "id": hashlib.sha256(level.link.encode()).hexdigest(),
        "width": level.width,
        "height": level.height,
        "tileSize": size,
        "backdrop": backdrop(level, size, None),
        "markCount": len(sprites),
        "backdropBits": BACKDROP_BITS,
        "backdrops": replay.backdrops,
        "reel": packed(reel, effort=3),
        "steps": [
            {
                "chapter": chapters.index(step.chapter),
                "caption": step.caption,
                "seconds": step.seconds,
                "changes": len(step.changes),
            }
            for step in replay.steps
        ],
        "chapters": [
            {
                "name": name,
                "legend": [
                    {"label": STYLES[mark].label, "picture": screen_uri(samples[mark])}
                    for mark in marks
                ],
            }
            for name, marks in replay.legends.items()
        ],
    }
