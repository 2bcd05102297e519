"""What is only for show: the theme, tile variants and obstacle heights."""

from typing import Any, Literal

import numpy as np

from dunlab.core.arrays import Bytes, new_bytes
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import FOR_LOOKS, FOR_THEME, Seed64, derive, draws, roll, scaled
from dunlab.model.draft import Draft
from dunlab.model.settings import Aspect, Section, Settings, param
from dunlab.model.stage import Stage
from dunlab.model.tiles import Tile

_TOPIC = 0  # A tile has a variant or a height, never both, so one roll serves.
SEEDED_THEMES = ("dungeon", "cave", "island")
_FLOOR, _WALL, _OBSTACLE = int(Tile.FLOOR), int(Tile.WALL), int(Tile.OBSTACLE)


class ThemeSettings(Settings):
    theme: Literal["dungeon", "cave", "island", "print", "seed"] = param(
        "dungeon",
        "Theme",
        "The tileset. It never changes the level.",
        Section.LOOK,
        choices={
            "dungeon": "Dungeon",
            "cave": "Cave",
            "island": "Island",
            "print": "Print",
            "seed": "Picked by the seed",
        },
    )


def _height(default: float, label: str, help: str) -> Any:
    return param(default, label, help, Section.LOOK, low=0.1, high=10, step=0.1)


class ObstacleSettings(Settings):
    obstacle_min_height: float = _height(
        1.0, "Lowest obstacle", "The least height that an obstacle has, in tiles."
    )
    obstacle_max_height: float = _height(5.0, "Tallest obstacle", "The greatest height, in tiles.")
    front_colour: str = param(
        "e0a458", "Front colour", "Obstacles at the bottom of the map.", Section.LOOK
    )
    back_colour: str = param(
        "5b7db1", "Back colour", "Obstacles at the top of the map.", Section.LOOK
    )


def dress(draft: Draft, theme: str) -> None:
    """Give each tile its look, and each obstacle the height of one tile."""
    draft.theme, draft.tenths = theme, (draft.tiles == _OBSTACLE) * np.uint8(10)
    draft.looks = _roll_looks(draft.tiles, looks_seed(draft))


def looks_seed(draft: Draft) -> Seed64:
    return derive(draft.seed, FOR_LOOKS)


def _choose_looks(draft: Draft, settings: ThemeSettings) -> None:
    theme: str = settings.theme
    if theme == "seed":
        [pick] = draws(derive(draft.seed, FOR_THEME), 1).tolist()
        theme = SEEDED_THEMES[pick % len(SEEDED_THEMES)]
    dress(draft, theme)


def _choose_heights(draft: Draft, settings: ObstacleSettings) -> None:
    ends = settings.obstacle_min_height, settings.obstacle_max_height
    # In tenths, so that heights are the same on every machine.
    lowest, tallest = sorted(round(end * 10) for end in ends)
    draft.tenths = _roll_tenths(draft.tiles, looks_seed(draft), lowest, tallest)


@inner
def look_of(tile: int, seed: Seed64, cell: int) -> int:
    """Which of its pictures a tile shows. Floor has four, and wall has two."""
    return roll(seed, _TOPIC, cell) % 4 & (3 * (tile == _FLOOR) + (tile == _WALL))


@inner
def tenths_of(seed: Seed64, cell: int, lowest: int, tallest: int) -> int:
    """The height of an obstacle on that cell. All three heights are in tenths of a tile."""
    return lowest + scaled(roll(seed, _TOPIC, cell), tallest - lowest + 1)


@kernel
def _roll_looks(tiles: Bytes, seed: Seed64) -> Bytes:
    looks = new_bytes(len(tiles))
    for cell in range(len(tiles)):
        looks[cell] = look_of(tiles[cell], seed, cell)
    return looks


@kernel
def _roll_tenths(tiles: Bytes, seed: Seed64, lowest: int, tallest: int) -> Bytes:
    tenths = new_bytes(len(tiles))
    for cell in range(len(tiles)):
        tenths[cell] = tenths_of(seed, cell, lowest, tallest) * (tiles[cell] == _OBSTACLE)
    return tenths


LOOKS = Stage(Aspect.LOOKS, _choose_looks, ThemeSettings)
HEIGHTS = Stage(Aspect.LOOKS, _choose_heights, ObstacleSettings)
