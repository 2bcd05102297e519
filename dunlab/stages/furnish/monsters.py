"""Puts monsters on the free tiles nearest to a spawner, or to a chest that they guard."""

from dunlab.core.arrays import Mask, cells_holding, scratch
from dunlab.core.grid import NOWHERE
from dunlab.core.jit import kernel
from dunlab.core.rng import DRAW_RANGE, roll
from dunlab.core.walks import SOLID, UNREACHED, forget, spread_from, unwalked
from dunlab.model.tiles import MONSTER
from dunlab.stages.furnish.interior import Interior

_ROAMING_STEPS = 3


@kernel
def gather_monsters(interior: Interior, exposed: Mask, host: int, each: int, most: int) -> int:
    """Put `each` monsters on `exposed` tiles by every piece of the kind `host`, up to `most`.

    It returns how many were left out.
    """
    walkable, kinds = interior.walkable, interior.pieces.kinds
    steps, queue, left_out = unwalked(walkable), scratch(len(walkable)), 0
    for home in cells_holding(kinds, host):
        waiting, radius = each, 0
        while waiting and radius < _ROAMING_STEPS:
            radius += 1
            reached = spread_from(steps, interior.stride, queue, home, radius)
            while waiting and most:
                # The lowest roll wins, so a monster stays put when other tiles near it are taken.
                best, lowest = NOWHERE, DRAW_RANGE
                for index in range(reached):
                    cell = queue[index]
                    rolled = roll(interior.seed, MONSTER, cell)
                    if (kinds[cell] == 0) & exposed[cell] & (rolled < lowest):
                        best, lowest = cell, rolled
                if best == NOWHERE:
                    break
                kinds[best] = MONSTER
                waiting, most = waiting - 1, most - 1
            forget(steps, queue, reached)
        steps[home] = UNREACHED if walkable[home] else SOLID
        left_out += waiting
    return left_out
