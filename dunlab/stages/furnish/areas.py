"""What furnishing by role knows about each area, and in which order the areas are served."""

from typing import NamedTuple

from dunlab.areas.division import Division
from dunlab.areas.graph import Graph
from dunlab.core.arrays import Ints, Longs, Mask, new_ints, new_longs, stable_order
from dunlab.core.jit import kernel
from dunlab.core.rng import DRAW_RANGE, Seed64, roll

_HOME_AT_MOST = 90  # If an area with a higher percentage of the floor were safe, all would be.
_PER_SECOND_CHEST = 150  # An area may have one more chest for so many tiles.
_LUCK = 63  # This topic of an area's roll is clear of the kinds' codes.


class Areas(NamedTuple):
    """Each array has an item for each area."""

    size: Ints  # It is 0 if the start cannot reach the area, which then gets nothing.
    unsafe: Ints  # its size, or 0 if it is safe
    danger: Longs
    luck: Longs  # a roll
    is_room: Mask
    role: Ints
    chests_left: Ints  # how many more it may have while other areas have room
    lacks: Ints  # the tags that none of its cells has, or will get
    hidden_by: Ints  # the cell at which a secret door could hide it, or 0
    theme: Ints  # of its decor, or 0


@kernel
def rate_areas(division: Division, graph: Graph, rise: int, seed: Seed64) -> Areas:
    """Danger is size times a curve, which is flat at a `rise` of 0 and the depth squared at 256."""
    first_cell, depth, count = division.first_cell, graph.depth, len(graph.depth)
    size, unsafe, chests_left = new_ints(count), new_ints(count), new_ints(count)
    danger, luck = new_longs(count), new_longs(count)
    tiles, deepest = 0, 1
    for area in range(count):
        size[area] = first_cell[area + 1] - first_cell[area] if depth[area] >= 0 else 0
        tiles, deepest = tiles + size[area], max(deepest, depth[area])
    for area in range(count):
        is_safe = depth[area] == 0 and 100 * size[area] <= _HOME_AT_MOST * tiles
        curve = 257 - rise + 3 * rise * depth[area] * depth[area] // (deepest * deepest)
        unsafe[area] = 0 if is_safe else size[area]
        danger[area] = unsafe[area] * curve
        luck[area] = roll(seed, _LUCK, division.cells[first_cell[area]])
        chests_left[area] = 1 + size[area] // _PER_SECOND_CHEST
    lacks, hidden_by, theme = new_ints(count), new_ints(count), new_ints(count)
    return Areas(
        size,
        unsafe,
        danger,
        luck,
        division.is_room,
        graph.role,
        chests_left,
        lacks,
        hidden_by,
        theme,
    )


@kernel
def ranked(merits: Ints, luck: Longs) -> Ints:
    """The areas with the most merit first, and by luck among equals."""
    keys = new_longs(len(merits))
    for area in range(len(merits)):
        keys[area] = -(merits[area] * DRAW_RANGE + luck[area])
    return stable_order(keys)


@kernel
def most_dangerous_first(danger: Longs, luck: Longs) -> Ints:
    merits = new_ints(len(danger))
    for area in range(len(danger)):
        merits[area] = danger[area] // 256
    return ranked(merits, luck)


@kernel
def deal(danger: Longs, is_room: Mask, total: int, in_rooms: int, draw: int) -> Ints:
    """Quotas by danger that add up to `total`. A room counts `in_rooms` times a corridor."""
    quotas, running, whole = new_ints(len(danger)), new_longs(len(danger)), 0
    for area in range(len(danger)):
        whole += danger[area] * (in_rooms if is_room[area] else 1)
        running[area] = whole
    whole, dealt = max(whole, 1), 0
    for area in range(len(danger)):
        quotas[area] = (running[area] * total + draw % whole) // whole - dealt
        dealt += quotas[area]
    return quotas
