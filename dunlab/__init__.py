"""dunlab: dungeon generators that you can tune, measure and take into an engine.

>>> import dunlab
>>> dunlab.generate("arena", seed=12417, width=5, height=3, density=0.3).stats["obstacle_tiles"]
2

Only the names in `__all__` are public. Submodules may change between releases.
"""

import dataclasses
import importlib
from typing import TYPE_CHECKING

from dunlab.core.errors import DunlabError
from dunlab.core.random_stream import Rng
from dunlab.model.areas.records import Area
from dunlab.model.level import Level
from dunlab.model.settings import Settings, param
from dunlab.model.tiles import Entity, Facing, Kind, Tile
from dunlab.plugins.declaring import generator, stat
from dunlab.plugins.loading import load_installed
from dunlab.recipes.links import read_link
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe, as_recipe

if TYPE_CHECKING:
    from dunlab.analysis.hunting import hunt
    from dunlab.analysis.pairs import paired
    from dunlab.analysis.surveys import survey
    from dunlab.analysis.sweeps import influence, sweep
    from dunlab.analysis.tuning import tune
    from dunlab.formats.exporting import export
    from dunlab.formats.loading import load
    from dunlab.measure.table import stats_table
    from dunlab.render.map_figure import figure

__all__ = [
    "Area",
    "DunlabError",
    "Entity",
    "Facing",
    "Kind",
    "Level",
    "Recipe",
    "Rng",
    "Settings",
    "Tile",
    "export",
    "figure",
    "from_link",
    "generate",
    "generator",
    "hunt",
    "influence",
    "load",
    "paired",
    "param",
    "stat",
    "stats_table",
    "survey",
    "sweep",
    "tune",
]

# These need pandas or matplotlib, so they load on first use.
_LAZY = {
    "export": "dunlab.formats.exporting",
    "figure": "dunlab.render.map_figure",
    "hunt": "dunlab.analysis.hunting",
    "influence": "dunlab.analysis.sweeps",
    "load": "dunlab.formats.loading",
    "paired": "dunlab.analysis.pairs",
    "stats_table": "dunlab.measure.table",
    "survey": "dunlab.analysis.surveys",
    "sweep": "dunlab.analysis.sweeps",
    "tune": "dunlab.analysis.tuning",
}


def generate(generator: str | Recipe, **settings: object) -> Level:
    """Build a level from a generator's name or a recipe. `seed` is a number or a word."""
    return build(as_recipe(generator, settings))


def from_link(link: str) -> Level:
    """Build the level that a link or a whole URL describes."""
    recipe, remarks = read_link(link)
    level = build(recipe)
    return dataclasses.replace(level, warnings=(*remarks, *level.warnings))


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'dunlab' has no attribute {name!r}")
    return getattr(importlib.import_module(_LAZY[name]), name)


# Last, as a plug-in uses the names above.
load_installed()
