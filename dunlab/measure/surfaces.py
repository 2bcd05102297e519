"""Stats on surfaces. A survey has them only when asked, as most levels have none."""

from functools import partial

from dunlab.core.arrays import count_true
from dunlab.core.regions import label_regions
from dunlab.model.level import Level
from dunlab.model.stats import Topic, stat
from dunlab.model.surfaces import Surface

_surface_stat = partial(stat, topic=Topic.TILES, costly=True)


def _percent(level: Level, *surfaces: Surface) -> float:
    covered = sum(count_true(level.draft.surface == surface) for surface in surfaces)
    return 100 * covered / max(count_true(level.draft.floor), 1)


@_surface_stat("Water")
def water_percent(level: Level) -> float:
    """Percentage of floor under water, deep or shallow."""
    return _percent(level, Surface.SHALLOWS, Surface.WATER)


@_surface_stat("Lava")
def lava_percent(level: Level) -> float:
    """Percentage of floor that is lava."""
    return _percent(level, Surface.LAVA)


@_surface_stat("Chasm")
def chasm_percent(level: Level) -> float:
    """Percentage of floor that is chasm."""
    return _percent(level, Surface.CHASM)


@_surface_stat("Grass")
def grass_percent(level: Level) -> float:
    """Percentage of floor that is grass."""
    return _percent(level, Surface.GRASS)


@_surface_stat("Bridges")
def bridges(level: Level) -> int:
    """Bridges over deep water, lava or chasm."""
    return len(label_regions(level.draft.surface == Surface.BRIDGE, level.draft.stride).sizes) - 1
