"""Danger and reward along the solution."""

from typing import NamedTuple

import numpy as np

from dunlab.core.arrays import Ints, Mask, cells_where, new_ints, scratch
from dunlab.core.jit import kernel
from dunlab.core.walks import forget, spread_from, unwalked
from dunlab.measure.play import solution
from dunlab.model.level import Level
from dunlab.model.own_pieces import DANGER, REWARD, kinds_that_count_as
from dunlab.model.tiles import CODES, DOOR, KEY, KIND, LOCK

NEARBY = 6  # steps


class Pacing(NamedTuple):
    """The first two are by step of the solution, and count the pieces within `NEARBY` steps."""

    danger: Ints  # monsters, spawners and traps, and a designer's own
    reward: Ints  # chests, barrels and crates, and a designer's own
    events: list[tuple[int, str]]  # the step at which each key is found and each lock opened


def pacing(level: Level) -> Pacing:
    draft, walk = level.draft, solution(level)
    kinds, locks = draft.pieces[KIND], draft.pieces[LOCK]

    def nearby(part: str) -> Ints:
        wanted = np.isin(kinds, [CODES[kind] for kind in kinds_that_count_as(part, draft.own)])
        return _count_nearby(draft.walkable, draft.stride, cells_where(wanted))[walk]

    names = {KEY: "Key", DOOR: "Lock"}
    firsts: dict[str, int] = {}
    for step in np.flatnonzero((locks[walk] > 0) & np.isin(kinds[walk], list(names))).tolist():
        firsts.setdefault(f"{names[kinds[walk[step]]]} {locks[walk[step]]}", step)
    return Pacing(nearby(DANGER), nearby(REWARD), [(step, name) for name, step in firsts.items()])


@kernel
def _count_nearby(walkable: Mask, stride: int, pieces: Ints) -> Ints:
    steps, counts, queue = unwalked(walkable), new_ints(walkable.size), scratch(walkable.size)
    for piece in pieces:
        before = steps[piece]
        reached = spread_from(steps, stride, queue, piece, NEARBY)
        for place in range(reached):
            counts[queue[place]] += 1
        forget(steps, queue, reached)
        steps[piece] = before  # A chest still blocks.
    return counts
