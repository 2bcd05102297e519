"""Gives every floor tile to exactly one area, and each area one piece of floor."""

from typing import NamedTuple

import numpy as np

from dunlab.core.grid import Ints, Mask, framed, neighbours, new_ints
from dunlab.core.jit import kernel, wide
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
    numbers = find_chambers(floor, stride) if rooms is None else framed(rooms.astype(np.int32))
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
    owners = new_ints(floor.size, wide(0))  # a room's number, or minus a corridor's
    for cell in range(floor.size):
        owners[cell] = rooms[cell] if floor[cell] else 0
    corridors = find_corridors(floor, owners, stride)
    for cell in range(floor.size):
        owners[cell] -= corridors[cell]

    area_of, cells = new_ints(floor.size, wide(NO_AREA)), np.empty(floor.size, np.int32)
    first_cell = np.empty(floor.size, np.int32)
    count = head = tail = 0
    for first in range(floor.size):
        if not floor[first] or area_of[first] != NO_AREA:
            continue
        first_cell[count], cells[tail], area_of[first] = tail, first, count
        tail += 1
        while head < tail:
            for beside in neighbours(wide(cells[head]), stride):
                if owners[beside] == owners[first] and area_of[beside] == NO_AREA:
                    cells[tail], area_of[beside] = beside, count
                    tail += 1
            head += 1
        count += 1
    first_cell[count] = tail

    is_room, filled = np.empty(count, np.bool_), new_ints(count, wide(0))
    for cell in range(floor.size):
        area = area_of[cell]
        if area != NO_AREA:
            cells[first_cell[area] + filled[area]] = cell
            filled[area] += 1
            is_room[area] = owners[cell] > 0
    return Division(area_of, is_room, cells[:tail], first_cell[: count + 1])
