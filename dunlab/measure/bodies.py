"""How wide a player a level has room for."""

from bisect import bisect_left

import numpy as np

from dunlab.core.arrays import Mask
from dunlab.core.bodies import body_reach
from dunlab.core.grid import NOWHERE
from dunlab.model.level import Level
from dunlab.model.settings import Aspect
from dunlab.model.stats import Topic, stat
from dunlab.model.tiles import EXIT, KEY, START


def reach_of(level: Level, body: int) -> Mask:
    """By cell, what a square of that side can cover, with every door open."""
    draft = level.draft
    return body_reach(draft.walkable, draft.stride, body, draft.start)


@stat("Clearance", Topic.PLAY, reads=Aspect.FURNITURE, costly=True)
def clearance(level: Level) -> int:
    """The side of the largest square that can get from the start to every key and the exit."""
    if level.draft.exit == NOWHERE:
        return 0
    goals = np.isin(level.draft.pieces.kinds, (START, KEY, EXIT))
    # Whatever one square can do, a smaller one can. Most levels fail at 2, so the search doubles.
    too_wide = 2
    while reach_of(level, too_wide)[goals].all():
        too_wide *= 2
    sides = range(1, too_wide)
    return bisect_left(sides, True, key=lambda body: not reach_of(level, body)[goals].all())
