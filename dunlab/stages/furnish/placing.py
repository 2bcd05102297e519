"""Follows a group of rules, area by area."""

import math
from typing import NamedTuple

import numpy as np

from dunlab.core.arrays import Ints, new_ints, scratch
from dunlab.core.jit import kernel
from dunlab.core.rng import roll, scaled
from dunlab.core.walks import UNREACHED, spread_from
from dunlab.model.tiles import BLOCKS, SECRET_DOOR
from dunlab.stages.furnish.areas import Areas, ranked
from dunlab.stages.furnish.interior import Interior, put, try_to_block
from dunlab.stages.furnish.rules import RuleBook, rule_at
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
    interior, tagged, areas, book = furnisher
    walkable, stride, seed = interior.walkable, interior.stride, interior.seed
    tags, cells, pieces = tagged.tags, tagged.cells, interior.pieces
    steps, queue, suited, left = tagged.steps, tagged.queue, scratch(len(cells) + 1), total
    for area in turns:
        if left == 0:
            break
        if quotas[area] <= 0:
            continue
        first, kind, had = tagged.first_cell[area], 0, 0
        across = int(math.sqrt(areas.size[area]))
        for number in range(book.first[group], book.first[group + 1]):
            rule = rule_at(book.fields, number)
            if rule.theme and rule.theme != areas.theme[area]:
                continue
            had = had if rule.kind == kind else 0
            kind, needs, avoids = rule.kind, rule.needs, rule.avoids
            allowance = rule.most + rule.per_ten * across // 10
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
                if BLOCKS[kind] and not try_to_block(interior, walkable, tagged.solids, cell):
                    continue
                put(pieces, cell, kind, interior.sides[cell], seed)
                if rule.marks:
                    for near in range(spread_from(steps, stride, queue, cell, rule.reach)):
                        tags[queue[near]] |= rule.marks
                        steps[queue[near]] = UNREACHED
                quotas[area] -= 1
                wanted, had, left = wanted - 1, had + 1, left - 1
    return total - left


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
