"""Monsters, on the free tiles nearest their spawners."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.grid import Bytes, Ints, Mask, forget, spread_from, unwalked
from dunlab.core.jit import kernel, wide
from dunlab.core.rng import roll
from dunlab.model.draft import NOWHERE, Draft
from dunlab.model.level import Level, piece_planes
from dunlab.model.settings import Aspect
from dunlab.model.stage import Stage
from dunlab.model.story import (
    Frame,
    counted,
    placing,
)
from dunlab.model.tiles import KIND, MONSTER, SPAWNER
from dunlab.stages.furnish import FurnitureSettings, furniture_seed

_ROAMING_STEPS = 3


def _place_monsters(draft: Draft, settings: FurnitureSettings) -> None:
    if settings.furnish:
        draft.left_out += scatter(
            *(draft.walkable, draft.stride, draft.steps, draft.pieces, furniture_seed(draft)),
            *(settings.monsters_per_spawner, settings.safe_distance),
        )


@kernel
def scatter(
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
            while waiting:
                # The lowest roll wins, so a monster stays put when other tiles near it are taken.
                best, lowest = NOWHERE, 1 << 32
                for index in range(reached):
                    cell = wide(queue[index])
                    is_free = (kinds[cell] == 0) & (from_start[cell] > safe)
                    rolled = roll(seed, wide(MONSTER), cell)
                    best, lowest = (cell, rolled) if is_free & (rolled < lowest) else (best, lowest)
                if best == NOWHERE:
                    break
                kinds[best] = MONSTER
                waiting -= 1
            forget(steps, queue, reached)
        left_out += waiting
    return left_out


def _story(level: Level, settings: FurnitureSettings) -> Iterator[Frame]:
    if (monsters := piece_planes(level)[KIND] == MONSTER).any():
        caption = f"{counted(monsters, 'monster')} within three steps of a spawner."
        yield placing("Furniture", caption, monsters)


MONSTERS = Stage("place_monsters", Aspect.FURNITURE, _place_monsters, story=_story)
