"""The start, the exit and the main route between them. Ties go to the first tile in row order."""

from typing import Literal

import numpy as np

from dunlab import rng
from dunlab.draft import NOWHERE, Draft
from dunlab.errors import Shortfall
from dunlab.grid import Bytes, Ints, Mask, cell_at, distances, label_regions, trace_route, unframed
from dunlab.jit import kernel, subroutine
from dunlab.params import Group, Params, param
from dunlab.tiles import EXIT, KIND, START

_FARTHEST = -1  # in place of the draw that picks a random exit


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


def choose_start(floor: Mask, stride: int, rule: str, is_one_region: bool) -> int:
    """The start for a rule of `StartSettings`, in the largest region."""
    if not is_one_region:
        labels, sizes = label_regions(floor, stride)
        floor = floor & (labels == sizes.argmax())
    if rule != "centre":
        return _first_or_far(floor, stride, rule == "far")
    grid = unframed(floor, stride)
    ys, xs = grid.nonzero()
    if not len(xs):
        return NOWHERE
    height, width = grid.shape
    nearest = ((xs - width // 2) ** 2 + (ys - height // 2) ** 2).argmin()
    return cell_at(int(xs[nearest]), int(ys[nearest]), stride)


def place_endpoints(draft: Draft, settings: ExitSettings, seed: int, advice: str) -> None:
    """Without start settings, as in the arena and the walker, the start is the centre."""
    if isinstance(settings, StartSettings):
        is_one_region = draft.regions_before == 1 or draft.dug + draft.filled > 0
        draft.start = choose_start(draft.floor, draft.stride, settings.start, is_one_region)
    else:
        height, width = draft.carving.layout.shape
        draft.start = cell_at(width // 2, height // 2, draft.stride)
    pick = _FARTHEST
    if settings.exit == "random":
        [pick] = rng.draws(rng.derive(seed, rng.Purpose.EXIT), 1)
    draft.steps, draft.exit, draft.route = _lay_route(
        draft.floor, draft.stride, draft.pieces, draft.start, pick
    )
    if draft.start == NOWHERE:
        draft.warnings[Shortfall.NO_FLOOR] = f"This map has no floor. {advice}"
    elif draft.exit == NOWHERE:
        draft.warnings[Shortfall.NO_EXIT] = (
            f"There is no exit, because the start has no floor beside it. {advice}"
        )


@subroutine
def _farthest(steps: Ints) -> int:
    farthest, most = NOWHERE, 0
    for cell in range(steps.size):
        if steps[cell] > most:
            farthest, most = cell, steps[cell]
    return farthest


@kernel
def _first_or_far(floor: Mask, stride: int, far: bool) -> int:
    for column in range(stride):
        for cell in range(column, floor.size, stride):
            if floor[cell]:
                end = _farthest(distances(floor, stride, cell)) if far else NOWHERE
                return cell if end == NOWHERE else end
    return NOWHERE


@kernel
def _lay_route(
    floor: Mask, stride: int, pieces: Bytes, start: int, pick: int
) -> tuple[Ints, int, Ints]:
    steps = distances(floor, stride, start)
    goal = _farthest(steps)
    if pick != _FARTHEST and goal != NOWHERE:
        reached = np.empty(floor.size, np.int32)
        count = 0
        for cell in range(floor.size):
            reached[count] = cell
            count += 1 if steps[cell] > 0 else 0
        goal = reached[pick % count]
    pieces[KIND, start], pieces[KIND, goal] = START, EXIT
    pieces[KIND, NOWHERE] = 0
    return steps, goal, trace_route(steps, stride, goal)
