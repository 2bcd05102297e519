"""Which areas get the treasure, and how the danger is shared out. Arrays are by area."""

import numpy as np

from dunlab.core.grid import Bytes, Ints, Mask
from dunlab.core.jit import kernel
from dunlab.model.tiles import KIND, SECRET_DOOR
from dunlab.stages.furnish.site import Longs, Site
from dunlab.stages.furnish.tags import IN_ROOM, LOCKED

_REWARDS = np.array([-16, 0, 0, 1, 5])  # by role: start, exit, main path, side branch, dead end


@kernel
def rewards(site: Site, role: Ints, hidden_by: Ints, pieces: Bytes) -> Longs:
    """Secret rooms deserve a chest most, then dead ends and locked parts, and the start least."""
    merits = np.empty(role.size, np.int64)
    for area in range(role.size):
        tags = site.tags[site.cells[site.first_cell[area]]]
        merits[area] = _REWARDS[role[area]] + 2 * (tags & LOCKED > 0) + 2 * (tags & IN_ROOM > 0)
        merits[area] += 8 * (pieces[KIND, hidden_by[area]] == SECRET_DOOR)
    return merits


@kernel
def dangers(sizes: Longs, depth: Ints, rise: int) -> Longs:
    """Size times a curve: flat at a `rise` of 0, and the square of the depth at 256."""
    deepest = 1
    for area in range(depth.size):
        deepest = max(deepest, depth[area])
    weights = np.empty(depth.size, np.int64)
    for area in range(depth.size):
        curve = 257 - rise + 3 * rise * depth[area] * depth[area] // (deepest * deepest)
        weights[area] = sizes[area] * curve
    return weights


@kernel
def deal(weights: Longs, is_room: Mask, in_rooms: int, total: int, draw: int) -> Longs:
    """Quotas that add up to `total`, each within one of its share. `in_rooms` scales rooms."""
    quotas, whole = np.empty(weights.size, np.int64), 0
    for area in range(weights.size):
        whole += weights[area] * (in_rooms if is_room[area] else 1)
        quotas[area] = whole
    whole, dealt = max(whole, 1), 0
    for area in range(weights.size):
        quotas[area] = (quotas[area] * total + draw % whole) // whole - dealt
        dealt += quotas[area]
    return quotas
