"""The start and the exit of a map with a drawing. Those not drawn keep off drawn floor."""

from typing import Any

import numpy as np

from dunlab.core import rng
from dunlab.core.connectivity import cut_cells
from dunlab.core.errors import Shortfall
from dunlab.core.grid import Ints, Mask, distances, framed, label_regions
from dunlab.model.draft import NOWHERE, Draft
from dunlab.model.drawn import Drawn, beside
from dunlab.model.tiles import EXIT, MONSTER, SPAWNER, START, TRAP
from dunlab.stages.drawing.keys import can_be_solved_from
from dunlab.stages.room_middles import room_middles


def choose_start(draft: Draft, drawn: Drawn, choice: str, settings: Any) -> int:
    ground, stride = draft.floor & ~framed(drawn.blocked), draft.stride
    draft.room_middles = room_middles(draft)
    if start := drawn.cell_of(START):
        return start
    labels, sizes = label_regions(ground, stride)
    goal = drawn.cell_of(EXIT)
    places = ground & (framed(drawn.kinds) == 0)
    places = _rather(
        places, (labels == labels[goal]) & ~framed(drawn.floor), labels == sizes.argmax()
    )
    places = _rather(places, ~framed(drawn.floor))
    solvable = can_be_solved_from(drawn, ground, places, stride)
    places = _rather(places, solvable, ~_near_threats(drawn, settings.safe_distance))
    cells = _best_cells(draft, drawn, places)
    if not len(cells):
        draft.warn(Shortfall.DRAWING, "`drawing` and `vaults` leave no free tile for the start.")
        return NOWHERE
    ys, xs = np.divmod(cells - stride - 1, stride)
    if choice == "centre":
        return int(cells[((xs - draft.width // 2) ** 2 + (ys - draft.height // 2) ** 2).argmin()])
    first = int(cells[xs.argmin()])
    if choice == "first":
        return first
    return int(cells[distances(ground, stride, goal or first)[cells].argmax()])


def choose_exit(draft: Draft, drawn: Drawn, choice: str) -> int:
    """Also counts the steps from the start, which go round drawn pieces."""
    draft.steps = distances(draft.floor & ~framed(drawn.blocked), draft.stride, draft.start)
    if goal := drawn.cell_of(EXIT):
        return goal
    places = (draft.steps > 0) & (framed(drawn.kinds) == 0)
    if (rooms := draft.carving.rooms) is not None and (home := framed(rooms)[draft.start]):
        places = _rather(places, framed(rooms) != home)
    cells = _best_cells(draft, drawn, _rather(places, ~framed(drawn.floor)))
    if not len(cells):
        return NOWHERE
    if choice == "random":
        [pick] = rng.draws(rng.derive(draft.seed, rng.Purpose.EXIT), 1)
        return int(cells[pick % len(cells)])
    return int(cells[draft.steps[cells].argmax()])


def _rather(places: Mask, *wishes: Mask) -> Mask:
    """Narrow the places by each wish that leaves any."""
    for wish in wishes:
        if (left := places & wish).any():
            places = left
    return places


def _best_cells(draft: Draft, drawn: Drawn, places: Mask) -> Ints:
    """The middles of rooms. Failing those, not the passage to a drawn part, which it would stop."""
    middles: Ints = draft.room_middles[places[draft.room_middles]]
    if len(middles):
        return middles
    in_the_way = cut_cells(draft.floor, draft.stride) | beside(framed(drawn.floor), draft.stride)
    return np.flatnonzero(_rather(places, ~in_the_way)).astype(np.int32)


def _near_threats(drawn: Drawn, reach: int) -> Mask:
    """A square round each, which holds all that is within `reach` steps."""
    near = np.zeros_like(drawn.floor)
    for y, x in np.argwhere(np.isin(drawn.kinds, (MONSTER, SPAWNER, TRAP))).tolist():
        near[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1] = True
    return framed(near)
