"""Gives every floor tile to exactly one area, and each area one piece of floor."""

from typing import NamedTuple

import numpy as np

from dunlab.core.grid import Ints, Mask, framed, new_ints
from dunlab.core.jit import inner, kernel, wide
from dunlab.core.runs import runs_of
from dunlab.core.union_find import join
from dunlab.model.areas.chambers import find_chambers
from dunlab.model.areas.corridors import find_corridors
from dunlab.model.draft import Draft

NO_AREA = -1


class Division(NamedTuple):
    """Areas are numbered from 0, in the row order of their first tiles."""

    area_of: Ints  # by cell of the framed grid; NO_AREA off the floor
    is_room: Mask  # by area
    cells: Ints  # area `a` has `cells[first_cell[a] : first_cell[a + 1]]`, in row order
    first_cell: Ints


def divide(floor: Mask, stride: int, rooms: Ints | None = None) -> Division:
    """Divide a framed floor. `rooms` are the generator's own, `[y, x]`, from 1, if it has them."""
    numbers = find_chambers(floor, stride) if rooms is None else framed(np.asarray(rooms, np.int32))
    return divide_round(floor, stride, numbers)


def divide_draft(draft: Draft) -> Division:
    """Each vault is a room, whatever its shape."""
    floor, stride, rooms = draft.floor, draft.stride, draft.carving.rooms
    if not (draft.drawn and draft.drawn.vaults):
        return divide(floor, stride, rooms)
    vaults = framed(draft.drawn.vault_of)
    numbers = find_chambers(floor & (vaults == 0), stride) if rooms is None else framed(rooms)
    numbers = np.where(vaults > 0, vaults + numbers.max(), numbers)
    return divide_round(floor, stride, numbers.astype(np.int32))


@kernel
def divide_round(floor: Mask, stride: int, rooms: Ints) -> Division:
    """Divide a floor round framed `rooms`. A room that was cut in two becomes two rooms."""
    owners = np.empty(floor.size, np.int32)  # a room's number, minus a corridor's, or 0
    for cell in range(floor.size):
        owners[cell] = rooms[cell] * floor[cell]
    corridors = find_corridors(floor, owners, stride)
    for cell in range(floor.size):
        owners[cell] -= corridors[cell]

    starts, ends = runs_of(owners)
    areas, count = _number_pieces(owners, stride, starts, ends)
    is_room, first_cell = np.empty(count, np.bool_), new_ints(count + 2, 0)
    for run in range(starts.size):
        is_room[areas[run]] = owners[starts[run]] > 0
        first_cell[areas[run] + 2] += ends[run] - starts[run]
    for area in range(count):
        first_cell[area + 2] += first_cell[area + 1]

    # Each area's first place is kept one too high, where filling moves it on to the next area's.
    area_of, cells = new_ints(floor.size, NO_AREA), np.empty(first_cell[count + 1], np.int32)
    for run in range(starts.size):
        area, place = areas[run], wide(first_cell[areas[run] + 1])
        for cell in range(starts[run], ends[run]):
            area_of[np.uint32(cell)], cells[np.uint32(place)] = area, cell
            place += 1
        first_cell[area + 1] = place
    return Division(area_of, is_room, cells, first_cell[: count + 1])


@inner
def _number_pieces(owners: Ints, stride: int, starts: Ints, ends: Ints) -> tuple[Ints, int]:
    """Each run's area, and how many there are. As in `label_regions`, a run joins those above."""
    sets, above = np.empty(starts.size, np.int32), 0
    for run in range(starts.size):
        sets[run] = run
        while ends[above] + stride <= starts[run]:
            above += 1
        touching = above
        while starts[touching] + stride < ends[run]:
            if owners[starts[touching]] == owners[starts[run]]:
                join(sets, run, touching)
            touching += 1
    count = 0
    for run in range(starts.size):
        # A run's parent comes before it, and so holds its area already.
        is_first = sets[run] == run
        sets[run] = count if is_first else sets[sets[run]]
        count += is_first
    return sets, count
