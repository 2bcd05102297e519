"""Danger and reward along the solution."""

from typing import NamedTuple

import numpy as np

from dunlab.core.arrays import Ints, Mask, new_ints
from dunlab.core.jit import kernel
from dunlab.core.walks import forget, spread_from, unwalked
from dunlab.measure.play import solution
from dunlab.model.level import Level
from dunlab.model.tiles import DOOR, IS_LOOT, KEY, KIND, LOCK, MONSTER, SPAWNER, TRAP

NEARBY = 6  # steps
_DANGERS = MONSTER, SPAWNER, TRAP


class Pacing(NamedTuple):
    """The first two are by step of the solution, and count the pieces within `NEARBY` steps."""

    danger: Ints  # monsters, spawners and traps
    reward: Ints  # chests, barrels and crates
    events: list[tuple[int, str]]  # the step at which each key is found and each lock opened


def pacing(level: Level) -> Pacing:
    draft, walk = level.draft, solution(level)
    kinds, locks = draft.pieces[KIND], draft.pieces[LOCK]
    danger, reward = (
        _count_nearby(draft.walkable, draft.stride, np.flatnonzero(wanted).astype(np.int32))[walk]
        for wanted in (np.isin(kinds, _DANGERS), IS_LOOT[kinds])
    )
    names = {KEY: "Key", DOOR: "Lock"}
    firsts: dict[str, int] = {}
    for step in np.flatnonzero((locks[walk] > 0) & np.isin(kinds[walk], list(names))).tolist():
        firsts.setdefault(f"{names[kinds[walk[step]]]} {locks[walk[step]]}", step)
    return Pacing(danger, reward, [(step, name) for name, step in firsts.items()])


@kernel
def _count_nearby(walkable: Mask, stride: int, pieces: Ints) -> Ints:
    steps, counts = unwalked(walkable), new_ints(walkable.size)
    queue = np.empty(walkable.size, np.int32)
    for index in range(pieces.size):
        piece = pieces[index]
        before = steps[piece]
        reached = spread_from(steps, stride, queue, piece, NEARBY)
        for place in range(reached):
            counts[queue[place]] += 1
        forget(steps, queue, reached)
        steps[piece] = before  # A chest still blocks.
    return counts
