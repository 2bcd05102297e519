"""Follows a group of rules, area by area."""

import math
from typing import NamedTuple

import numpy as np

from dunlab.core.arrays import Ints, new_ints, scratch
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import roll, scaled
from dunlab.core.walks import UNREACHED, spread_from
from dunlab.model.tiles import BLOCKS, SECRET_DOOR
from dunlab.stages.furnish.areas import Areas, ranked
from dunlab.stages.furnish.interior import Interior, put, try_to_block
from dunlab.stages.furnish.rules import RuleBook
from dunlab.stages.furnish.tagging import TaggedFloor
from dunlab.stages.furnish.tags import IN_ROOM, LOCKED

# An area's claim to a chest, by its role: start, exit, main path, side branch and dead end.
_REWARDS = np.array([-16, 0, 0, 1, 5])


class Furnisher(NamedTuple):
    """All that furnishing by role works with."""

    interior: Interior
    tagged: TaggedFloor
    areas: Areas
    rules: RuleBook


@kernel
def place(furnisher: Furnisher, group: int, turns: Ints, quotas: Ints, total: int) -> int:
    """Place up to `total` pieces, and return how many.

    The areas are served in the order of `turns`. Each has a quota, which is counted down. In each,
    every rule of the group is followed until it has no more room.
    """
    if total <= 0:
        return 0
    interior, tagged, areas, rules = furnisher
    floor, walkable, stride, seed = (
        interior.floor,
        interior.walkable,
        interior.stride,
        interior.seed,
    )
    tags, cells, pieces = tagged.tags, tagged.cells, interior.pieces
    suited, left = scratch(len(cells) + 1), total
    for area in turns:
        if left == 0:
            break
        if quotas[area] <= 0:
            continue
        first, kind, had = tagged.first_cell[area], 0, 0
        across = int(math.sqrt(areas.size[area]))
        for rule in range(rules.first[group], rules.first[group + 1]):
            if rules.theme[rule] and rules.theme[rule] != areas.theme[area]:
                continue
            had = had if rules.kind[rule] == kind else 0
            kind, needs, avoids = rules.kind[rule], rules.needs[rule], rules.avoids[rule]
            allowance = rules.most[rule] + rules.per_ten[rule] * across // 10
            wanted, count = min(allowance - had, quotas[area], left), 0
            if wanted <= 0 or needs & areas.lacks[area]:
                continue
            for index in range(first, first + areas.size[area]):
                suited[count] = cells[index]
                count += 1 if tags[cells[index]] & (needs | avoids) == needs else 0
            while wanted > 0 and count:
                pick = scaled(roll(seed, kind, suited[0] + count), count)
                cell = suited[pick]
                count -= 1
                suited[pick] = suited[count]
                if pieces.kinds[cell] or tags[cell] & avoids:
                    continue
                if BLOCKS[kind] and not try_to_block(
                    floor, walkable, interior.reach, tagged.solids, stride, interior.body, cell
                ):
                    continue
                put(pieces, cell, kind, interior.sides[cell], seed)
                if rules.marks[rule]:
                    reach = rules.reach[rule]
                    mark_near(
                        tags, tagged.steps, tagged.queue, stride, cell, reach, rules.marks[rule]
                    )
                quotas[area] -= 1
                wanted, had, left = wanted - 1, had + 1, left - 1
    return total - left


@inner
def mark_near(
    tags: Ints, steps: Ints, queue: Ints, stride: int, cell: int, reach: int, marks: int
) -> None:
    """Add tags to all within `reach` steps of a cell, and leave `steps` unwalked again."""
    for index in range(spread_from(steps, stride, queue, cell, reach)):
        tags[queue[index]] |= marks
        steps[queue[index]] = UNREACHED


@kernel
def most_deserving_first(furnisher: Furnisher) -> Ints:
    """Secret rooms deserve a chest most, then dead ends and locked parts, and the start least."""
    tagged, areas, kinds = furnisher.tagged, furnisher.areas, furnisher.interior.pieces.kinds
    merits = new_ints(len(areas.role))
    for area in range(len(merits)):
        tags = tagged.tags[tagged.cells[tagged.first_cell[area]]]
        merit = _REWARDS[areas.role[area]] + 2 * (tags & LOCKED != 0) + 2 * (tags & IN_ROOM != 0)
        merits[area] = merit + 8 * (kinds[areas.hidden_by[area]] == SECRET_DOOR)
    return ranked(merits, areas.luck)
