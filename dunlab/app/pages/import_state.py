"""The file that a visitor has brought. It is kept in the session, so it outlasts the page."""

from dataclasses import dataclass, field

import numpy as np
import streamlit as st

from dunlab.app import budget, state
from dunlab.formats.loading import is_recipe_file, read_map
from dunlab.formats.reading import Limits
from dunlab.formats.recipe_file import read_whole_recipe_file
from dunlab.formats.restore import restore
from dunlab.formats.sketch import Layer, Sketch
from dunlab.model.level import Level
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack

_MOST_TILES = 1024**2  # Unlike a generated map, this one stays in memory for the whole visit.


@dataclass
class RecipeFile:
    name: str
    recipe: Recipe
    rules: tuple[str, ...]
    stack: Stack | None


@dataclass
class MapFile:
    name: str
    sketch: Sketch
    level: Level | None = None  # None while the question of the floor is open
    place: int = 0  # of the chosen layer
    floors: dict[int, list[str]] = field(default_factory=dict)  # the choice so far, in each layer
    generator: str | None = None  # to match it with, once one is chosen

    @property
    def layer(self) -> Layer:
        return self.sketch.layers[self.place]

    @property
    def floor(self) -> list[str]:
        return self.floors.get(self.place, [])

    def set_floor(self, symbols: list[str]) -> None:
        self.floors[self.place] = symbols

    def toggle(self, x: int, y: int) -> None:
        """Add or remove the kind of tile that stands there."""
        symbol = self.layer.symbols[self.layer.cells[y, x]]
        others = [each for each in self.floor if each != symbol]
        self.set_floor(others if symbol in self.floor else [*others, symbol])

    def answer(self) -> None:
        with budget.turn(self.layer.cells.size):
            self.level = restore(self.sketch, self.layer.name, self.floor)

    def ask_again(self) -> None:
        """The question opens with the floor as it stands."""
        if self.level and not self.floor:
            solid = set(np.unique(self.layer.cells[~self.level.floor]).tolist())
            self.set_floor([each for n, each in enumerate(self.layer.symbols) if n not in solid])
        self.level = None


def limits() -> Limits:
    megabytes = int(st.get_option("server.maxUploadSize"))
    return Limits(megabytes * 1_000_000, min(budget.limit() // budget.DRAWN_WEIGHT, _MOST_TILES))


@dataclass
class Uploads:
    file: MapFile | RecipeFile | None = None
    count: int = 0
    refusal: str = ""  # of the last one


def current() -> MapFile | RecipeFile | None:
    return state.part(Uploads).file


def take(name: str, data: bytes) -> None:
    """Raises `DunlabError` for a bad file, and the one before it then stays."""
    if is_recipe_file(data, name):
        state.part(Uploads).file = RecipeFile(name, *read_whole_recipe_file(data))
        return
    with budget.turn(_MOST_TILES):  # A small file can unpack to a large map.
        sketch = read_map(data, name, limits())
        level = None if sketch.tiles is None else restore(sketch)
    state.part(Uploads).file = MapFile(name, sketch, level)
