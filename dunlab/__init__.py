"""dunlab: dungeon generators that you can tune, measure and take into an engine.

>>> import dunlab
>>> dunlab.generate("arena", seed=12417, width=5, height=3, density=0.3).stats["obstacle_tiles"]
2

Only the names in `__all__` are public. Submodules may change between releases.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dunlab.analysis.hunting import hunt
    from dunlab.analysis.pairs import paired
    from dunlab.analysis.surveys import survey
    from dunlab.analysis.sweeps import influence, sweep
    from dunlab.analysis.tuning import tune
    from dunlab.analysis.variations import variations
    from dunlab.core.errors import DunlabError
    from dunlab.core.random_stream import Rng
    from dunlab.formats.exporting.files import export
    from dunlab.formats.importing.loading import load
    from dunlab.measure.table import stats_table
    from dunlab.model.areas import Area
    from dunlab.model.level import Level
    from dunlab.model.pieces import Kind
    from dunlab.model.settings import Settings, param
    from dunlab.model.surfaces import Surface
    from dunlab.model.tiles import Entity, Facing, Tile
    from dunlab.plugins.declaring import generator, stat
    from dunlab.recipes.floors import floors
    from dunlab.recipes.opening import from_link
    from dunlab.recipes.pipeline import generate
    from dunlab.recipes.presets import preset
    from dunlab.recipes.recipe import Recipe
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
    "Surface",
    "Tile",
    "export",
    "figure",
    "floors",
    "from_link",
    "generate",
    "generator",
    "hunt",
    "influence",
    "load",
    "paired",
    "param",
    "preset",
    "stat",
    "stats_table",
    "survey",
    "sweep",
    "tune",
    "variations",
]

# Each loads on first use: some need pandas or matplotlib, and a command is ready for Ctrl-C sooner.
_HOMES = {
    "analysis.hunting": "hunt",
    "analysis.pairs": "paired",
    "analysis.surveys": "survey",
    "analysis.sweeps": "influence sweep",
    "analysis.tuning": "tune",
    "analysis.variations": "variations",
    "core.errors": "DunlabError",
    "core.random_stream": "Rng",
    "formats.exporting.files": "export",
    "formats.importing.loading": "load",
    "measure.table": "stats_table",
    "model.areas": "Area",
    "model.level": "Level",
    "model.pieces": "Kind",
    "model.settings": "Settings param",
    "model.surfaces": "Surface",
    "model.tiles": "Entity Facing Tile",
    "plugins.declaring": "generator stat",
    "recipes.floors": "floors",
    "recipes.opening": "from_link",
    "recipes.pipeline": "generate",
    "recipes.presets": "preset",
    "recipes.recipe": "Recipe",
    "render.map_figure": "figure",
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split():
            importlib.import_module("dunlab.plugins.installed")
            globals()[name] = getattr(importlib.import_module(f"dunlab.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module 'dunlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
