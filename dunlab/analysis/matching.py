"""Make maps like this one: each generator is tuned briefly, and those that fit are offered.

The tuning starts from the preset whose maps are most like the imported one in character. What can
be read straight off the map, such as its size and its rooms, replaces that preset's values.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dunlab.analysis.engine import Engine
from dunlab.analysis.measuring import Floats
from dunlab.analysis.rules import parse_rules, stats_in
from dunlab.analysis.tuning import SMALLEST_BUDGET, run_tuning, unlocked
from dunlab.analysis.verdicts import passes
from dunlab.core.arrays import Ints
from dunlab.core.errors import DunlabError
from dunlab.core.grid import SMALLEST_SIDE
from dunlab.generators.record import Generator
from dunlab.model.level import Level, division_of, once_per_level, piece_planes, stat_of
from dunlab.model.settings import Section, Value
from dunlab.model.stats import STATS, usual_stats
from dunlab.model.tiles import LOCK
from dunlab.recipes.assemble import assemble
from dunlab.recipes.pipeline import build
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe

LEAST_PASS_RATE = 0.5
NOTHING_FITS = "No generator makes maps like this one"
# A map can meet the rules and still look quite different, with ragged walls for straight ones.
_MOST_UNLIKE = 0.5
_FAR_APART = 0.8  # of the route between the two far ends of the map
_MOST_TILES = 6_000_000  # that one generator's trial may build
_MOST_LEVELS, _CHECKED_LEVELS, _FEWEST_CHECKED = 2000, 100, 4
_SLOWNESS = {"example": 8}  # Its tiles take about this many times as long as the others'.
_SEEDS = range(4)
_SAMPLE_SIDE = 40
_RECTANGULAR = 0.85  # the share of its box that a room fills, pillars and all


@dataclass(frozen=True)
class Match:
    recipe: Recipe  # with a seed that meets the rules, if one does
    rules: tuple[str, ...]  # the map's shape
    pass_rate: float
    unlikeness: float  # 0 for the generator that the map came from

    @property
    def fits(self) -> bool:
        return self.pass_rate >= LEAST_PASS_RATE and self.unlikeness <= _MOST_UNLIKE


def matches(
    level: Level, generators: Iterable[Generator], most_tiles: int = _MOST_TILES
) -> list[Match]:
    """The best settings found for each generator. Those that fit come first, the most alike first.

    Each generator builds about `most_tiles` tiles. `plan` is tried only for a level of its own,
    because its shape comes from a written plan, which cannot be read off a map.
    """
    found, errors = [], []
    with Engine(workers=1) as engine:
        for generator in generators:
            if generator.name == "plan" and not _is_from(level, generator):
                continue
            try:
                found.append(_match(level, generator, engine, min(most_tiles, _MOST_TILES)))
            except DunlabError as error:  # A plug-in may fail, which need not spoil the rest.
                errors.append(error)
    if not found:
        raise errors[0] if errors else DunlabError(f"{NOTHING_FITS}.")
    return sorted(found, key=lambda each: (not each.fits, each.unlikeness))


def _is_from(level: Level, generator: Generator) -> bool:
    return level.recipe is not None and level.recipe.generator == generator.name


def _match(level: Level, generator: Generator, engine: Engine, most_tiles: int) -> Match:
    is_own = _is_from(level, generator)
    recipe = first_guess(level, generator)
    texts = rules_like(_stats_to_match(level, recipe, is_own))
    rules = parse_rules(texts)
    levels = min(most_tiles // (recipe.tiles * _SLOWNESS.get(generator.name, 1)), _MOST_LEVELS)
    seeds = range(max(min(levels // 5, _CHECKED_LEVELS), _FEWEST_CHECKED))
    if (budget := levels - len(seeds)) >= SMALLEST_BUDGET:
        recipe = run_tuning(recipe, rules, unlocked(recipe), budget, engine).recipe
    (rows,) = engine.rows([(recipe, seeds)], stats_in(rules))
    passed = passes(rules, rows)
    recipe, unlike = recipe.replace(seed=int(passed.argmax())), unlikeness(level, recipe)
    return Match(recipe, tuple(texts), float(passed.mean()), 0 if is_own else unlike)


def _stats_to_match(level: Level, recipe: Recipe, is_own: bool) -> Mapping[str, float]:
    """The route counts only if the map and the generator both put their ends far apart."""
    stats = {name: level.stats[name] for name in usual_stats("room_count", "room_loops")}
    farthest = stat_of(assemble(level.tiles), "route_length")
    are_far_apart = "start" in recipe.params and stats["route_length"] >= _FAR_APART * farthest
    return stats if is_own or are_far_apart else stats | {"route_length": 0}


def first_guess(level: Level, generator: Generator) -> Recipe:
    """The generator's settings that are as like the level as can be told without a search."""
    if level.recipe and level.recipe.generator == generator.name:
        return level.recipe
    recipe, values = Recipe(generator.name, 0, generator.defaults, generator), dict[str, Value]()
    if generator.name == "example":
        values = {"example": _sample(level), "density": 0.5} if _can_be_sampled(level) else {}
    elif not generator.origin:
        values = {**_nearest_preset(level, generator.name).values, **_read_off(level, recipe)}
    # Counts such as dead ends only compare between maps of one size.
    width, height = (max(side, SMALLEST_SIDE) for side in (level.width, level.height))
    locks = np.count_nonzero(np.unique(piece_planes(level)[LOCK]))
    size = {"width": width, "height": height, "random_size": False}
    return recipe.replace(**{**values, **size, "locks": int(locks)})


def unlikeness(level: Level, recipe: Recipe) -> float:
    """How far the map's character lies from that of the nearest of a few of the recipe's maps."""
    return float(np.linalg.norm(_characters(recipe) - _character(level), axis=1).min())


def _nearest_preset(level: Level, generator: str) -> Recipe:
    """A preset's drawing, vaults, surfaces and player size have nothing to do with this map."""
    plain = Recipe.of(generator)
    apart = {
        name: param.default
        for name, param in plain.params.items()
        if param.section in (Section.OWN, Section.SURFACES) or name == "body_size"
    }
    recipes = (each.recipe for each in PRESETS.values())
    presets = [each.replace(**apart) for each in recipes if each.generator == generator]
    return min([plain, *presets], key=lambda recipe: unlikeness(level, recipe))


@lru_cache(maxsize=128)
def _characters(recipe: Recipe) -> Floats:
    """The character of a few of the recipe's maps, as they would be once imported."""
    levels = (build(recipe.replace(seed=seed, furnish=False)) for seed in _SEEDS)
    return np.array([_character(assemble(level.tiles)) for level in levels])


@once_per_level
def _character(level: Level) -> Floats:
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
    return "\n".join(map("".join, np.where(window, ".", "#")))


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


def rules_like(stats: Mapping[str, float]) -> list[str]:
    """Rules that ask for maps shaped like one with these stats, at about its size.

    The margins are wide enough for the spread between the seeds of one setting.
    """
    margins = {  # A fixed margin, and a share of the value.
        "open_percent": (4, 0.1),
        "corridor_percent": (3, 0.3),
        "openness_percent": (6, 0.15),
        "route_length": (5, 0.35),
        "dead_ends": (5, 0.5),
        "loops": (4, 0.5),
        "room_count": (0.5, 0.35),
        "room_loops": (1.5, 0.6),
    }
    rules = []
    for name, (fixed, share) in margins.items():
        value = stats[name]
        if name == "route_length" and not value:
            continue  # The map has no start and exit, which says nothing of its shape.
        margin = fixed + share * value
        low, high = max(math.floor(value - margin), 0), math.ceil(value + margin)
        if name == "room_loops" and value > 1:
            low = max(low, 1)  # A map with no way round plays quite differently.
        high = min(high, 100) if STATS[name].is_percent else high
        rules.append(f"{name} between {low} and {high}" if low else f"{name} <= {high}")
    return rules
