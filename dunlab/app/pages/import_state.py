"""The file that a visitor has brought. It is kept in the session, so it outlasts the page."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
import streamlit as st

from dunlab.analysis.matching import Match
from dunlab.app import budget, state
from dunlab.core.arrays import Mask
from dunlab.formats.grids.png import ScaleQuestion
from dunlab.formats.importing.answer import Answer, blocked
from dunlab.formats.importing.archive import is_zip, maps_in, unzipped
from dunlab.formats.importing.loading import is_recipe_file, read_map
from dunlab.formats.importing.raw_map import Layer, RawMap
from dunlab.formats.importing.reading import Limits
from dunlab.formats.importing.restore import restore
from dunlab.formats.native.recipe_file import read_recipe_file
from dunlab.model.level import Level
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack

_MOST_TILES = 1024**2  # Unlike a generated map, this one stays in memory for the whole visit.
_reading = threading.RLock()  # Reading can take much memory, so visitors do it one at a time.


@dataclass
class RecipeFile:
    recipe: Recipe
    rules: tuple[str, ...]
    stack: Stack | None


@dataclass
class MapFile:
    name: str
    raw_map: RawMap
    picture: bytes = b""  # the file, if it can be read again at another scale
    level: Level | None = None  # None while the question of the floor is open
    place: int = 0  # of the chosen layer
    floors: dict[int, list[str]] = field(default_factory=dict)  # the choice so far, in each layer
    solids: list[str] = field(default_factory=list)  # the layers chosen to block the way
    blocked: Mask | None = None  # what they cover
    wants_matches: bool = False  # from the click on "Make maps like this one"
    matches: list[Match] | None = None

    @property
    def layer(self) -> Layer:
        return self.raw_map.layers[self.place]

    @property
    def floor(self) -> list[str]:
        return self.floors.get(self.place, [])

    def set_layer(self, place: int) -> None:
        self.place = place
        self.set_solids(self.solids)  # The layers of an LDtk level may have different grids.

    def set_floor(self, symbols: list[str]) -> None:
        self.floors[self.place] = symbols

    def set_solids(self, names: list[str]) -> None:
        with _reading:
            self.blocked = blocked(self.raw_map, names, self.layer, []) if names else None
        self.solids = names

    def set_scale(self, pixels_per_tile: int) -> None:
        with _reading:
            self.raw_map = read_map(self.picture, self.name, limits(), pixels_per_tile)
        self.set_floor([colour for colour in self.floor if colour in self.layer.counts])

    def toggle(self, x: int, y: int) -> None:
        """Add or remove the kind of tile that stands there."""
        symbol = self.layer.symbols[self.layer.cells[y, x]]
        others = [each for each in self.floor if each != symbol]
        self.set_floor(others if symbol in self.floor else [*others, symbol])

    def answer(self) -> None:
        with _reading:
            self.read(Answer(self.layer.name, self.floor, self.solids or None))

    def read(self, answer: Answer) -> None:
        self.level = restore(self.raw_map, answer)
        self.wants_matches, self.matches = False, None

    def ask_again(self) -> None:
        """The question opens with the floor as it stands."""
        if self.level and not self.floor:
            solid = set(np.unique(self.layer.cells[~self.level.floor]).tolist())
            self.set_floor([each for n, each in enumerate(self.layer.symbols) if n not in solid])
        self.level = None


def limits() -> Limits:
    megabytes = int(st.get_option("server.maxUploadSize"))
    return Limits(megabytes * 1_000_000, min(budget.limit() // budget.DRAWN_WEIGHT, _MOST_TILES))


class Menu(NamedTuple):
    """A choice among the maps in a zip, or among the levels of a project."""

    label: str
    names: Sequence[str]
    chosen: str
    open: Callable[[str], None]


@dataclass
class Uploads(state.Upload):
    file: MapFile | RecipeFile | None = None
    menus: dict[str, Menu] = field(default_factory=dict)  # by their widgets' keys


def take(name: str, data: bytes) -> None:
    """Raises `DunlabError` for a bad file, and the one before it then stays."""
    if is_zip(name):
        names = maps_in(data, limits())
        _open_member(data, names, names[0])
    else:
        _open(name, data, {})


def _open_member(archive: bytes, names: list[str], name: str) -> None:
    label, choose = f"The zip has {len(names):,} maps", partial(_open_member, archive, names)
    menu = Menu(label, names, name, choose)
    _open(name, unzipped(archive, name, limits()), {"import-member": menu})


def _open(name: str, data: bytes, menus: dict[str, Menu], level: str | int = 1) -> None:
    uploads, file = state.part(Uploads), _opened(name, data, level)
    uploads.file, uploads.file_name, uploads.menus = file, name, dict(menus)
    if isinstance(file, MapFile) and len(levels := file.raw_map.levels) > 1:
        label, choose = f"The project has {len(levels):,} levels", partial(_open, name, data, menus)
        uploads.menus["import-level"] = Menu(label, levels, file.raw_map.level, choose)


def _opened(name: str, data: bytes, level: str | int) -> MapFile | RecipeFile:
    if is_recipe_file(data, name):
        return RecipeFile(*read_recipe_file(data))
    with _reading:  # A small file can unpack to a large map.
        try:
            raw_map = read_map(data, name, limits(), level=level)
        except ScaleQuestion as question:  # The page shows the guess, and asks.
            raw_map = read_map(data, name, limits(), question.likely)
        file = MapFile(name, raw_map, data if raw_map.pixels_per_tile else b"")
        if raw_map.tiles is not None:
            file.read(Answer())
        elif raw_map.entities_in:  # Stairs are floor in anyone's characters.
            file.set_floor([end for end in "<>@" if file.layer.counts.get(end) == 1])
    return file
