"""How wide a player a level has room for."""

from bisect import bisect_left

import numpy as np

from dunlab.core.arrays import Mask, cells_where
from dunlab.core.bodies import covered_from, places_in, places_over
from dunlab.core.grid import NOWHERE
from dunlab.model.level import Level
from dunlab.model.settings import Aspect
from dunlab.model.stats import Topic, stat
from dunlab.model.tiles import EXIT, KEY, ONE_WAY_DOOR, START, new_pieces
from dunlab.model.ways import ALL_OPEN, Ways, walk


def reach_of(level: Level, body: int) -> Mask:
    """By cell, what a square of that side can cover, with every door open."""
    draft = level.draft
    # A place at which the body would cover a one-way door is itself passed one way.
    stride, places = draft.stride, places_in(draft.walkable, draft.stride, body)
    doors = new_pieces(draft.size)
    for facing in range(4):
        is_door = (draft.pieces.kinds == ONE_WAY_DOOR) & (draft.pieces.facings == facing)
        covers = places & ~places_in(~is_door, stride, body)
        doors.kinds[covers], doors.facings[covers] = ONE_WAY_DOOR, facing
    ways = Ways(places, doors.kinds, doors.facings, doors.locks, stride, ALL_OPEN)
    steps = walk(ways, cells_where(places_over(draft.start, stride, body, draft.size)), NOWHERE)
    return covered_from(steps >= 0, stride, body)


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
