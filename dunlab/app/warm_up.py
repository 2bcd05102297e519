"""Compiles what the first view needs while its visitor waits, and the rest behind their back."""

import threading
from functools import cache

import streamlit as st

from dunlab.core import jit
from dunlab.generators import GENERATORS
from dunlab.model.level import Level, stat_of
from dunlab.model.stats import STATS
from dunlab.recipes.pipeline import build
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe
from dunlab.render import scene
from dunlab.render.overlays import OVERLAYS, paint
from dunlab.render.pictures import screen_uri
from dunlab.render.terrain import TILE_SIZE

WARMING_UP = "Warming up the generators. Only the first start takes this long."
_SMALL = {"width": 24, "height": 24}
# Compiling holds the interpreter, which must first serve the rest of the page's files.
_HEAD_START = 2.0  # seconds
_ready: set[str] = set()


def wait_for(recipe: Recipe) -> None:
    if recipe.record.origin:  # A plug-in's own code may fail, and its stages are the cave's.
        recipe = Recipe.of("cave")
    if recipe.generator not in _ready:
        with st.spinner(WARMING_UP):
            _warm(recipe)


@cache
def start_the_rest() -> None:
    later = threading.Timer(_HEAD_START, warm_everything)
    later.name, later.daemon = "dunlab warm-up", True
    later.start()


def warm_everything() -> None:
    jit.compile_first()
    for generator in (name for name, each in GENERATORS.items() if not each.origin):
        level = _warm(Recipe.of(generator, furnish=True, locks=1, exit="random"))
    for preset in list(PRESETS.values()):
        if not preset.recipe.record.origin:
            build(preset.recipe)
    for overlay in OVERLAYS:
        paint(level, overlay)
    for name in [name for name, each in STATS.items() if not each.origin]:
        stat_of(level, name)


def _warm(recipe: Recipe) -> Level:
    """Build and draw a small level, which compiles all that showing `recipe` needs."""
    level = build(recipe.replace(**_SMALL))
    screen_uri(scene.draw(level, TILE_SIZE, None))  # The map will need the same sprites.
    _ready.add(recipe.generator)
    return level
