"""What is only for show: the theme, tile variants and obstacle heights."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from dunlab.core import rng
from dunlab.core.grid import Bytes
from dunlab.core.jit import kernel, wide
from dunlab.core.rng import roll
from dunlab.model.settings import Colour, Group, Params, param
from dunlab.model.tiles import Tile

_SEEDED_THEMES = ("dungeon", "cave", "island")
_FLOOR, _WALL, _OBSTACLE = int(Tile.FLOOR), int(Tile.WALL), int(Tile.OBSTACLE)


class ThemeSettings(Params):
    theme: Literal["dungeon", "cave", "island", "print", "seed"] = param(
        "dungeon",
        "Theme",
        "The tileset. It never changes the level.",
        Group.LOOK,
        choices={
            "dungeon": "Dungeon",
            "cave": "Cave",
            "island": "Island",
            "print": "Print",
            "seed": "Picked by the seed",
        },
    )


def _height(default: float, label: str, help: str) -> Any:
    return param(default, label, help, Group.LOOK, low=0.1, high=10, step=0.1)


class ObstacleSettings(Params):
    obstacle_min_height: float = _height(
        1.0, "Lowest obstacle", "One end of the heights, in tiles."
    )
    obstacle_max_height: float = _height(5.0, "Tallest obstacle", "The other end, in tiles.")
    front_colour: Colour = param(
        "e0a458", "Front colour", "Obstacles at the bottom of the map.", Group.LOOK
    )
    back_colour: Colour = param(
        "5b7db1", "Back colour", "Obstacles at the top of the map.", Group.LOOK
    )


def theme_name(settings: ThemeSettings, seed: int) -> str:
    if settings.theme != "seed":
        return settings.theme
    [pick] = rng.draws(rng.derive(seed, rng.Purpose.THEME), 1)
    return _SEEDED_THEMES[pick % len(_SEEDED_THEMES)]


def dress(tiles: Bytes, settings: Params | None, seed: int) -> tuple[Bytes, NDArray[np.float64]]:
    """Each framed cell's look and height."""
    one = other = 10  # in tenths, so that heights are the same on every machine
    if isinstance(settings, ObstacleSettings):
        one = round(settings.obstacle_min_height * 10)
        other = round(settings.obstacle_max_height * 10)
    looks, tenths = _dress(tiles, rng.derive(seed, rng.Purpose.LOOKS), *sorted((one, other)))
    return looks, tenths / 10


@kernel
def _dress(tiles: Bytes, seed: int, lowest: int, tallest: int) -> tuple[Bytes, Bytes]:
    looks, tenths = np.zeros(tiles.size, np.uint8), np.zeros(tiles.size, np.uint8)
    for cell in range(tiles.size):
        value, tile = roll(seed, wide(0), cell), tiles[cell]
        looks[cell] = value & (3 * (tile == _FLOOR) + (tile == _WALL))
        tenths[cell] = (lowest + (value * (tallest - lowest + 1) >> 32)) * (tile == _OBSTACLE)
    return looks, tenths
