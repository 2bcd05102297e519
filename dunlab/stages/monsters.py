"""Monsters, on the free tiles nearest their spawners."""

import numpy as np

from dunlab.draft import Draft
from dunlab.grid import Bytes, Ints, Mask, forget, spread_from, unwalked
from dunlab.jit import kernel
from dunlab.rng import roll
from dunlab.stages.furnish import FurnitureSettings
from dunlab.tiles import KIND, MONSTER, SPAWNER

_ROAMING_STEPS = 3


def place_monsters(draft: Draft, settings: FurnitureSettings, walkable: Mask, seed: int) -> None:
    draft.left_out += _place(
        *(walkable, draft.stride, draft.steps, draft.pieces, seed),
        *(settings.monsters_per_spawner, settings.safe_distance),
    )


@kernel
def _place(
    walkable: Mask, stride: int, from_start: Ints, pieces: Bytes, seed: int, each: int, safe: int
) -> int:
    kinds = pieces[KIND]
    steps, queue = unwalked(walkable), np.empty(walkable.size, np.int32)
    left_out = 0
    for spawner in range(kinds.size):
        if kinds[spawner] != SPAWNER:
            continue
        waiting, radius = each, 0
        while waiting and radius < _ROAMING_STEPS:
            radius += 1
            reached = spread_from(steps, stride, queue, spawner, radius)
            # Start the search at a rolled place, or every monster would stand to the south.
            offset = roll(seed, np.int64(MONSTER), spawner) % reached
            for index in range(offset, offset + reached):
                cell = queue[index if index < reached else index - reached]
                if waiting and kinds[cell] == 0 and from_start[cell] > safe:
                    kinds[cell] = MONSTER
                    waiting -= 1
            forget(steps, queue, reached)
        left_out += waiting
    return left_out
