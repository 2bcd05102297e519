"""Repair of a layout that came out in pieces."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from dunlab.core.connectivity import join
from dunlab.core.errors import Shortfall
from dunlab.core.grid import SOLID, Ints, Mask, label_regions, neighbours, new_ints
from dunlab.core.jit import kernel, subroutine, wide
from dunlab.model.draft import Draft
from dunlab.model.level import Level
from dunlab.model.settings import Aspect, Section, Settings, param
from dunlab.model.stage import Stage
from dunlab.model.story import Frame, Mark, carved, counted, marks_where, region_marks
from dunlab.stages.carve import carve_again

MOST_TRIES = 50


class ConnectSettings(Settings):
    connect: Literal["tunnel", "largest", "reject", "none"] = param(
        "tunnel",
        "Separate caves",
        "What to do when the map comes out in pieces.",
        Section.PATHS,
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
        Section.PATHS,
        low=0,
        high=200,
    )


def _join_regions(draft: Draft, settings: ConnectSettings) -> None:
    mode = settings.connect
    while mode == "reject" and draft.thrown_away + 1 < MOST_TRIES and _regions(draft) != 1:
        carve_again(draft)
    smallest = draft.floor.size if mode == "largest" else settings.min_region
    draft.regions_before, draft.dug, draft.filled = _connect(
        draft.floor, draft.stride, mode != "none", smallest
    )
    if mode == "reject" and draft.regions_before > 1:
        remedy = "Raise `density`, make" if hasattr(settings, "density") else "Make"
        draft.warnings[Shortfall.STILL_IN_PIECES] = (
            f"None of {MOST_TRIES} tries came out in one piece, so the last was joined with "
            f"tunnels. {remedy} the map smaller, or change `connect`."
        )


def _regions(draft: Draft) -> int:
    return _connect(draft.floor, draft.stride, False, 0)[0]


@kernel
def _connect(floor: Mask, stride: int, repair: bool, smallest: int) -> tuple[int, int, int]:
    """The floor's regions as carved, and the tiles that repair dug and filled.

    Repair fills the regions of fewer than `smallest` tiles, and joins the others.
    """
    labels, sizes = label_regions(floor, stride)
    if not repair or sizes.size <= 2:
        return sizes.size - 1, 0, 0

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
    return sizes.size - 1, dug, filled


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


def _story(level: Level, settings: ConnectSettings) -> Iterator[Frame]:
    layout, repaired = level.layout, level.floor
    pieces, marks = region_marks(layout)
    if pieces <= 1:
        outcome = "The floor is in one piece" if pieces else "No floor is left"
        yield Frame("Repair", f"{outcome}, so there is nothing to repair.", carved(layout))
        return
    plan = {
        "none": ", which are left apart",
        "reject": ". That was the last try, so it is repaired",
    }.get(settings.connect, "")
    yield Frame("Repair", f"The floor is in {pieces:,} pieces{plan}.", carved(layout), marks)

    filled, dug = layout & ~repaired, repaired & ~layout
    if filled.any():
        doomed = (
            "All but the largest part is"
            if settings.connect == "largest"
            else f"Pockets of fewer than {settings.min_region} tiles are"
        )
        caption = f"{doomed} filled in: {counted(filled, 'tile')}."
        yield Frame("Repair", caption, carved(layout & ~filled), marks_where({Mark.FILLED: filled}))
    if dug.any():
        caption = f"Tunnels join the parts where they are nearest: {counted(dug, 'tile')} dug."
        yield Frame("Repair", caption, carved(layout & ~filled | dug), marks_where({Mark.DUG: dug}))


CONNECT = Stage(
    "join_regions", Aspect.LAYOUT, _join_regions, ConnectSettings, _story, "stages/connect"
)
