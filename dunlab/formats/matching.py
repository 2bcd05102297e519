"""Where to start looking for settings that make maps like an imported one."""

from collections.abc import Mapping

from dunlab.core.grid import SMALLEST_SIDE
from dunlab.model.level import Level
from dunlab.recipes.recipe import Recipe


def likely_generator(level: Level) -> str:
    if level.recipe:
        return level.recipe.generator
    return "arena" if level.stats["obstacle_tiles"] else "cave"


def sized_like(level: Level, recipe: Recipe) -> Recipe:
    """Counts such as dead ends only compare between maps of one size."""
    width, height = (max(side, SMALLEST_SIDE) for side in (level.width, level.height))
    return recipe.replace(width=width, height=height, random_size=False)


def stats_to_match(level: Level, generator: str) -> Mapping[str, float]:
    """Without the route, if the generator always starts at the centre and the map may not."""
    is_own = level.recipe is not None and level.recipe.generator == generator
    if is_own or "start" in Recipe.of(generator).params:
        return level.stats
    return {**level.stats, "route_length": 0}
