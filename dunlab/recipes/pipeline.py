"""A recipe in, a level out."""

from functools import partial

import numpy as np

from dunlab.core import rng
from dunlab.core.errors import Shortfall
from dunlab.core.grid import framed, unframed
from dunlab.core.seeds import seed_number
from dunlab.generators.base import Settings
from dunlab.measure.stats import STATS, measure
from dunlab.model.draft import Draft
from dunlab.model.level import Level
from dunlab.model.tiles import PLANES
from dunlab.recipes.recipe import Recipe
from dunlab.stages.connect import ConnectSettings, carve_connected
from dunlab.stages.endpoints import place_endpoints
from dunlab.stages.furnish import place_furniture
from dunlab.stages.locks import place_locks
from dunlab.stages.looks import dress, theme_name
from dunlab.stages.monsters import place_monsters
from dunlab.stages.size import map_size
from dunlab.stages.walls import raise_walls


def run_stages(settings: Settings, seed: int) -> Draft:
    """Everything that affects play. A survey stops here and measures."""
    carve = partial(settings.carve, *map_size(settings, seed))
    if isinstance(settings, ConnectSettings):
        draft = carve_connected(carve, settings, seed)
    else:
        carving = carve(seed)
        draft = Draft(carving, framed(carving.layout), carving.rejections)
    raise_walls(draft, settings)
    place_endpoints(draft, settings, seed, settings.more_floor)
    if settings.furnish:
        furniture_seed = rng.derive(seed, rng.Purpose.FURNITURE)
        walkable = place_furniture(draft, settings, furniture_seed)
        if settings.locks:
            place_locks(draft, settings.locks, walkable)
        place_monsters(draft, settings, walkable, furniture_seed)
    elif settings.locks:
        draft.warnings[Shortfall.LOCKS] = (
            f"Placed 0 of {settings.locks} locks: without furniture there are no doors. "
            "Turn on `furnish`, or set `locks` to 0."
        )
    return draft


# With NUMBA_DISABLE_JIT, NumPy would warn each time the stream wraps round, as it is meant to.
@np.errstate(over="ignore")
def build(recipe: Recipe) -> Level:
    seed = seed_number(recipe.seed)
    draft = run_stages(recipe.settings, seed)
    return finish(draft, recipe, theme_name(recipe.settings, seed))


def finish(draft: Draft, recipe: Recipe | None, theme: str) -> Level:
    """Measure and dress a draft."""
    stride, carving = draft.stride, draft.carving
    looks, heights = dress(
        draft.tiles, recipe.settings if recipe else None, seed_number(recipe.seed) if recipe else 0
    )
    rejected = carving.rejected
    return Level(
        recipe,
        layout=np.ascontiguousarray(carving.layout),
        tiles=unframed(draft.tiles, stride).copy(),
        looks=unframed(looks, stride),
        heights=unframed(heights, stride),
        rejected=np.zeros(carving.layout.shape, np.bool_) if rejected is None else rejected,
        theme=theme,
        stats=dict(zip(STATS, measure(draft), strict=True)),
        warnings=tuple(draft.warnings.values()),
        _pieces=draft.pieces.reshape(PLANES, -1, stride)[:, 1:-1, 1:-1],
    )
