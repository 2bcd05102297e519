"""Repair of a layout that came out in pieces."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from dunlab.core import rng
from dunlab.core.connectivity import join
from dunlab.core.errors import Shortfall
from dunlab.core.grid import SOLID, Ints, Mask, label_regions, neighbours, new_ints
from dunlab.core.jit import kernel, subroutine, wide
from dunlab.model.draft import Carving, Draft
from dunlab.model.settings import Group, Params, param

MOST_TRIES = 50


class ConnectSettings(Params):
    connect: Literal["tunnel", "largest", "reject", "none"] = param(
        "tunnel",
        "Separate caves",
        "What to do when the map comes out in pieces.",
        Group.PATHS,
        choices={
            "tunnel": "Join with tunnels",
            "largest": "Keep the largest",
            "reject": "Carve again",
            "none": "Leave apart",
        },
    )
    min_region: int = param(
        6,
        "Smallest cave to keep",
        "Pockets with fewer tiles are filled in before tunnels are dug.",
        Group.PATHS,
        low=0,
        high=200,
    )


def try_seed(seed: int, thrown_away: int) -> int:
    """The seed to carve from, after that many maps were thrown away."""
    return rng.derive(seed, rng.Purpose.RETRY + thrown_away) if thrown_away else seed


def carve_connected(carve: Callable[[int], Carving], settings: ConnectSettings, seed: int) -> Draft:
    mode = settings.connect
    for thrown_away in range(MOST_TRIES):
        carving = carve(try_seed(seed, thrown_away))
        may_retry = mode == "reject" and thrown_away + 1 < MOST_TRIES
        floor, regions, dug, filled = connect(
            carving.layout,
            mode != "none" and not may_retry,
            carving.layout.size if mode == "largest" else settings.min_region,
        )
        if regions == 1 or not may_retry:
            break
    draft = Draft(carving, floor, carving.rejections + thrown_away, regions, dug, filled)
    if mode == "reject" and regions > 1:
        draft.warnings[Shortfall.STILL_IN_PIECES] = (
            f"None of {MOST_TRIES} tries came out in one piece, so the last was joined with "
            "tunnels. Raise `density`, make the map smaller, or change `connect`."
        )
    return draft


@subroutine
def frame(layout: Mask) -> Mask:
    """`grid.framed`, for kernels. Its slices would take long to compile."""
    height, width = layout.shape
    stride = width + 2
    floor = np.zeros((height + 2) * stride, np.bool_)
    for y in range(height):
        row = floor[(y + 1) * stride + 1 :]
        for x in range(width):
            row[x] = layout[y, x]
    return floor


@kernel
def connect(layout: Mask, repair: bool, smallest: int) -> tuple[Mask, int, int, int]:
    """The framed floor, its regions as carved, and the tiles that repair dug and filled.

    Repair fills the regions of fewer than `smallest` tiles, and joins the others.
    """
    floor, stride = frame(layout), layout.shape[1] + 2
    labels, sizes = label_regions(floor, stride)
    if not repair or sizes.size <= 2:
        return floor, sizes.size - 1, 0, 0

    largest = 0
    for region in range(sizes.size):
        if sizes[region] > sizes[largest]:
            largest = region
    kept = new_ints(sizes.size, wide(0))
    regions = 0
    for region in range(1, sizes.size):
        if region == largest or sizes[region] >= smallest:
            kept[region] = region
            regions += 1
    owners = np.empty(floor.size, np.int32)
    for cell in range(floor.size):
        owners[cell] = kept[np.uint32(labels[cell])]
        floor[cell] = owners[cell] > 0
    if regions > 1:
        _dig_tunnels(floor, stride, owners, kept, wide(regions))
    dug = filled = 0
    for cell in range(floor.size):
        dug += 1 if floor[cell] & (labels[cell] == 0) else 0
        filled += 1 if (not floor[cell]) & (labels[cell] > 0) else 0
    return floor, sizes.size - 1, dug, filled


@subroutine
def _dig_tunnels(floor: Mask, stride: int, owners: Ints, sets: Ints, regions: int) -> None:
    """Grow all regions into the rock at one pace, and dig where two that are apart first meet.

    The nearest meet first, so the tunnels are short, and none is dug between joined regions.
    """
    # The frame and the map's outermost ring stay solid.
    for cell in range(2 * stride):
        owners[cell] = owners[floor.size - 1 - cell] = SOLID
    for row in range(stride, floor.size, stride):
        owners[row + 1] = owners[row - 2] = SOLID
    queue = np.empty(floor.size, np.int32)
    came_from = np.empty(floor.size, np.int32)
    tail = 0
    for cell in range(floor.size):
        queue[tail] = came_from[cell] = cell
        tail += 1 if floor[cell] else 0
    head = 0
    while regions > 1:
        cell = queue[head]
        head += 1
        owner = owners[np.uint32(cell)]
        for beside in neighbours(cell, stride):
            other = owners[np.uint32(beside)]
            # Claiming rock takes no branch, for the reason given in `grid.spread`.
            is_rock = other == 0
            owners[np.uint32(beside)] = owner if is_rock else other
            earlier = came_from[np.uint32(beside)]
            came_from[np.uint32(beside)] = cell if is_rock else earlier
            queue[np.uint32(tail)] = beside
            tail += 1 if is_rock else 0
            if (other != owner) & (other > 0) and join(sets, wide(owner), wide(other)):
                regions -= 1
                for end in (wide(cell), beside):
                    while not floor[end]:
                        floor[end] = True
                        end = came_from[end]
