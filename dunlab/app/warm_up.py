"""Fills the cache of machine code ahead of the first visitor: `python -m dunlab.app.warm_up`."""

from dunlab.core import jit
from dunlab.generators import GENERATORS
from dunlab.model.level import stat_of
from dunlab.model.stats import STATS
from dunlab.recipes.pipeline import build
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe
from dunlab.render.overlays import OVERLAYS, paint


def warm_everything() -> None:
    """Compile what the generators, presets, stats and overlays need."""
    jit.compile_first()
    recipes = [Recipe.of(name, furnish=True, locks=1, exit="random") for name in GENERATORS]
    for recipe in recipes + [preset.recipe for preset in PRESETS.values()]:
        level = build(recipe)
        for name in STATS:
            stat_of(level, name)
    for overlay in OVERLAYS:
        paint(level, overlay)


if __name__ == "__main__":
    warm_everything()
