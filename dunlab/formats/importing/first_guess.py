"""Where to start looking for settings that make maps like an imported one.

Of a generator's presets, the one whose maps are most like it in character gives the settings. What
can be read straight off the map, such as its size and its rooms, then replaces the preset's.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dunlab.core.arrays import Ints
from dunlab.core.grid import SMALLEST_SIDE
from dunlab.formats.grids.text import glyph_rows
from dunlab.generators.record import Generator
from dunlab.model.level import Level, division_of, once_per_level, piece_planes
from dunlab.model.settings import Section, Value
from dunlab.model.tiles import LOCK
from dunlab.recipes.assemble import assemble
from dunlab.recipes.pipeline import build
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe

_Character = NDArray[np.float64]
_SEEDS = range(4)
_SAMPLE_SIDE = 40
_RECTANGULAR = 0.85  # the share of its box that a room fills, pillars and all


def first_guess(level: Level, generator: Generator) -> Recipe:
    """The generator's settings that are as like the level as can be told without a search."""
    if level.recipe and level.recipe.generator == generator.name:
        return level.recipe
    recipe, values = Recipe(generator.name, 0, generator.defaults, generator), dict[str, Value]()
    if generator.name == "example":
        values = {"example": _sample(level), "density": 0.5} if _can_be_sampled(level) else {}
    elif not generator.origin:
        preset = _nearest_preset(level, generator.name).values.items()
        # A preset's drawing and vaults have nothing to do with this map.
        values = {n: value for n, value in preset if recipe.params[n].section is not Section.OWN}
        values |= _read_off(level, recipe)
    # Counts such as dead ends only compare between maps of one size.
    width, height = (max(side, SMALLEST_SIDE) for side in (level.width, level.height))
    locks = np.count_nonzero(np.unique(piece_planes(level)[LOCK]))
    size = {"width": width, "height": height, "random_size": False}
    return recipe.replace(**{**values, **size, "locks": int(locks)})


def unlikeness(level: Level, recipe: Recipe) -> float:
    """How far the map's character lies from that of the nearest of a few of the recipe's maps."""
    return float(np.linalg.norm(_characters(recipe) - _character(level), axis=1).min())


def _nearest_preset(level: Level, generator: str) -> Recipe:
    presets = [each.recipe for each in PRESETS.values() if each.recipe.generator == generator]
    return min([Recipe.of(generator), *presets], key=lambda recipe: unlikeness(level, recipe))


@lru_cache(maxsize=128)
def _characters(recipe: Recipe) -> _Character:
    """Of a few of its maps, as they would be once imported."""
    levels = (build(recipe.replace(seed=seed, furnish=False)) for seed in _SEEDS)
    return np.array([_character(assemble(level.tiles)) for level in levels])


@once_per_level
def _character(level: Level) -> _Character:
    """Figures that do not grow with the map, weighted by how well they tell generators apart."""
    stats, floor = level.stats, np.pad(level.floor, 1)
    tiles, division = max(stats["floor_tiles"], 1), division_of(level)
    across, down = floor[:, 1:] ^ floor[:, :-1], floor[1:] ^ floor[:-1]
    corners = np.count_nonzero(across[1:] ^ across[:-1])
    wall = max(int(across.sum() + down.sum()), 1)
    return np.array(
        [
            3 * (stats["obstacle_tiles"] > 0),
            3 * corners / wall,
            np.diff(division.first_cell)[division.is_room].sum() / tiles,
            stats["open_percent"] / 100,
            stats["corridor_percent"] / 100,
            stats["openness_percent"] / 100,
            (stats["dead_ends"] / tiles) ** 0.5,
            (stats["loops"] / tiles) ** 0.5,
        ]
    )


def _can_be_sampled(level: Level) -> bool:
    return min(level.floor.shape) >= 3 and bool(level.floor.any())


def _sample(level: Level) -> str:
    """The map as a drawing, or as much of it as suits a link, round a floor tile in its middle."""
    tiles = np.argwhere(level.floor)
    middle = tiles[np.abs(tiles - tiles.mean(axis=0)).sum(axis=1).argmin()]
    top, left = np.minimum(
        middle - _SAMPLE_SIDE // 2, np.subtract(level.floor.shape, _SAMPLE_SIDE)
    ).clip(0)
    window = level.floor[top : top + _SAMPLE_SIDE, left : left + _SAMPLE_SIDE]
    return "\n".join(glyph_rows(window.astype(np.uint8), "#."))


def _read_off(level: Level, recipe: Recipe) -> dict[str, Value]:
    """The number, sizes and shape of the rooms, for a generator that has such settings."""
    division, stats = division_of(level), level.stats
    rooms = stats["room_count"]
    found = {"rooms": rooms}
    values: dict[str, Value] = {}
    if rooms:
        widths, heights = (side[division.is_room] for side in _box_sides(level))
        sizes = np.diff(division.first_cell)
        found |= {
            "room_min": np.quantile(np.minimum(widths, heights), 0.1, method="lower"),
            "room_max": np.quantile(np.maximum(widths, heights), 0.9, method="higher"),
            # Rooms in a square grid could have this many loops.
            "loop_chance": stats["room_loops"] / max((rooms**0.5 - 1) ** 2, 1),
            "annexes": np.count_nonzero(sizes == 1) / rooms,  # Their doorways are whole corridors.
        }
        if stats["loops"] <= stats["room_loops"]:
            found["pillar_chance"] = 0
        if (sizes[division.is_room] >= _RECTANGULAR * widths * heights).all():
            values["shapes"] = "rectangle"
    for name in found.keys() & recipe.params.keys():
        param = recipe.params[name]
        value = np.clip(found[name], param.low, param.high)
        values[name] = int(value) if isinstance(param.default, int) else round(float(value), 2)
    return {name: value for name, value in values.items() if name in recipe.params}


def _box_sides(level: Level) -> tuple[Ints, Ints]:
    """Each area's width and height."""
    division = division_of(level)
    firsts = division.first_cell[:-1]
    heights, widths = (
        np.maximum.reduceat(along, firsts) - np.minimum.reduceat(along, firsts) + 1
        for along in np.divmod(division.cells, level.draft.stride)
    )
    return widths, heights
