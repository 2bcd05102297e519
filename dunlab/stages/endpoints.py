"""The start, the exit and the main route between them. Ties go to the first tile in row order."""

from typing import Literal

import numpy as np

from dunlab.core import rng
from dunlab.core.errors import Shortfall
from dunlab.core.grid import (
    Bytes,
    Ints,
    Mask,
    cell_at,
    distances,
    label_regions,
    trace_route,
    unframed,
)
from dunlab.core.jit import inner, kernel
from dunlab.model.draft import NOWHERE, Draft
from dunlab.model.settings import Group, Params, param
from dunlab.model.tiles import EXIT, KIND, PLANES, START

FIRST = -1  # in place of a cell to start from
FARTHEST = -1  # in place of the draw that picks a random exit


class ExitSettings(Params):
    exit: Literal["far", "random"] = param(
        "far",
        "Exit",
        "Where the way out is.",
        Group.PATHS,
        choices={"far": "Farthest from the start", "random": "Anywhere"},
    )


class StartSettings(Params):
    start: Literal["far", "first", "centre"] = param(
        "far",
        "Start",
        "Where the player begins.",
        Group.PATHS,
        choices={
            "far": "At one end of a long route",
            "first": "Leftmost floor tile",
            "centre": "Nearest the centre",
        },
    )


def largest_region(floor: Mask, stride: int) -> Mask:
    labels, sizes = label_regions(floor, stride)
    largest: Mask = floor & (labels == sizes.argmax())
    return largest


def _nearest_centre(floor: Mask, stride: int) -> int:
    grid = unframed(floor, stride)
    ys, xs = grid.nonzero()
    if not len(xs):
        return NOWHERE
    height, width = grid.shape
    nearest = ((xs - width // 2) ** 2 + (ys - height // 2) ** 2).argmin()
    return cell_at(int(xs[nearest]), int(ys[nearest]), stride)


def place_endpoints(draft: Draft, settings: ExitSettings, seed: int, advice: str) -> None:
    """Without start settings, as in the arena and the walker, the start is the centre."""
    floor, stride = draft.floor, draft.stride
    if isinstance(settings, StartSettings):
        if draft.regions_before != 1 and not draft.dug + draft.filled:
            floor = largest_region(floor, stride)
        origin = _nearest_centre(floor, stride) if settings.start == "centre" else FIRST
        far = settings.start == "far"
    else:
        height, width = draft.carving.layout.shape
        origin, far = cell_at(width // 2, height // 2, stride), False
    pick = FARTHEST
    if settings.exit == "random":
        [pick] = rng.draws(rng.derive(seed, rng.Purpose.EXIT), 1)
    draft.start, draft.exit, draft.steps, draft.route, draft.pieces = lay_route(
        floor, stride, origin, far, pick
    )
    if draft.start == NOWHERE:
        draft.warnings[Shortfall.NO_FLOOR] = f"This map has no floor. {advice}"
    elif draft.exit == NOWHERE:
        draft.warnings[Shortfall.NO_EXIT] = (
            f"There is no exit, because the start has no floor beside it. {advice}"
        )


@inner
def _farthest(steps: Ints) -> int:
    farthest, most = NOWHERE, 0
    for cell in range(steps.size):
        if steps[cell] > most:
            farthest, most = cell, steps[cell]
    return farthest


@kernel
def first_cell(floor: Mask, stride: int) -> int:
    """The first floor in column order."""
    for column in range(stride):
        for cell in range(column, floor.size, stride):
            if floor[cell]:
                return cell
    return NOWHERE


@kernel
def lay_route(
    floor: Mask, stride: int, origin: int, far: bool, pick: int
) -> tuple[int, int, Ints, Ints, Bytes]:
    """Start at `origin`, or with `far` at the tile farthest from it."""
    start = first_cell(floor, stride) if origin == FIRST else origin
    steps = distances(floor, stride, start)
    goal = _farthest(steps)
    if far and goal != NOWHERE:
        start = goal
        steps = distances(floor, stride, start)
        goal = _farthest(steps)
    if pick != FARTHEST and goal != NOWHERE:
        reached = np.empty(floor.size, np.int32)
        count = 0
        for cell in range(floor.size):
            reached[count] = cell
            count += 1 if steps[cell] > 0 else 0
        goal = reached[pick % count]
    pieces = np.zeros((PLANES, floor.size), np.uint8)
    pieces[KIND, start], pieces[KIND, goal] = START, EXIT
    pieces[KIND, NOWHERE] = 0
    return start, goal, steps, trace_route(steps, stride, goal), pieces
