"""Make maps like this one: each generator is tuned briefly, and those that fit are offered."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dunlab.analysis.engine import Engine
from dunlab.analysis.rules import parse_rules, rules_like, stats_in
from dunlab.analysis.tuning import SMALLEST_BUDGET, run_tuning, unlocked
from dunlab.analysis.verdicts import passes
from dunlab.core.errors import DunlabError
from dunlab.formats.importing.first_guess import first_guess, unlikeness
from dunlab.generators.record import Generator
from dunlab.model.level import Level, stat_of
from dunlab.model.stats import usual_stats
from dunlab.recipes.assemble import assemble
from dunlab.recipes.recipe import Recipe

LEAST_PASS_RATE = 0.5
NOTHING_FITS = "No generator makes maps like this one"
# A map can meet the rules and still look quite different, with ragged walls for straight ones.
_MOST_UNLIKE = 0.5
_FAR_APART = 0.8  # of the route between the two far ends of the map
_MOST_TILES = 6_000_000  # that one generator's trial may build
_MOST_LEVELS, _CHECKED_LEVELS, _FEWEST_CHECKED = 2000, 100, 4
_SLOWNESS = {"example": 8}  # Its tiles take about this many times as long as the others'.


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

    Each generator builds about `most_tiles` tiles.
    """
    found, errors = [], []
    with Engine(workers=1) as engine:
        for generator in generators:
            try:
                found.append(_match(level, generator, engine, min(most_tiles, _MOST_TILES)))
            except DunlabError as error:  # A plug-in may fail, which need not spoil the rest.
                errors.append(error)
    if not found:
        raise errors[0]
    return sorted(found, key=lambda each: (not each.fits, each.unlikeness))


def _match(level: Level, generator: Generator, engine: Engine, most_tiles: int) -> Match:
    is_own = level.recipe is not None and level.recipe.generator == generator.name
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
