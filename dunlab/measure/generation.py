"""Stats on how the layout came to be."""

from dunlab.core.arrays import count_true
from dunlab.measure.shape import regions
from dunlab.model.level import Level
from dunlab.model.stats import Topic, stat


@stat("Asked", Topic.GENERATION)
def asked_percent(level: Level) -> float:
    """The density or fill that the settings ask for."""
    return round(level.draft.carving.asked * 1e8) / 1e6


@stat("Achieved", Topic.GENERATION)
def achieved_percent(level: Level) -> float:
    """What came of it before repair: obstacles in an arena, otherwise floor."""
    return 100 * float(level.draft.carving.achieved)


@stat("Connectivity rejections", Topic.GENERATION)
def connectivity_rejections(level: Level) -> int:
    """Obstacles refused, or caves thrown away, for splitting the floor."""
    return level.draft.carving.rejections + level.draft.thrown_away


@stat("Regions before repair", Topic.GENERATION)
def regions_before(level: Level) -> int:
    """Separate areas of floor as first carved."""
    before = level.draft.regions_before
    return regions(level) if before < 0 else before


@stat("Tiles dug", Topic.GENERATION)
def tiles_dug(level: Level) -> int:
    """Rock that repair turned into tunnel."""
    return count_true(level.draft.floor > level.draft.carving.layout)


@stat("Tiles filled", Topic.GENERATION)
def tiles_filled(level: Level) -> int:
    """Floor that repair turned into rock."""
    return count_true(level.draft.floor < level.draft.carving.layout)
