"""Repair of a map with a drawing. It never digs drawn rock, and never fills drawn floor.

A drawn piece that blocks counts as rock here, so that there is a way round it wherever one can be.
"""

import numpy as np

from dunlab.core.errors import Shortfall
from dunlab.core.grid import Ints, Mask, cell_at, framed, label_regions
from dunlab.model.draft import Draft
from dunlab.model.drawn import Drawn, beside, place_of
from dunlab.model.tiles import DOOR, START
from dunlab.stages.drawing.doorways import doorways
from dunlab.stages.drawing.tunnels import Works, dig_way, new_works

SMALLEST_PLACE = 6  # tiles, for a doorway to lead to
_MOST_SWEEPS = 8  # of the map, by the searches from all doorways. It bounds the time they take.


def join_up(draft: Draft, drawn: Drawn, smallest: int, leaves_apart: bool = False) -> None:
    """Fill regions under `smallest` tiles, and join the others.

    If it `leaves_apart`, only regions with drawn floor are joined, and none is filled.
    """
    stride, before = draft.stride, draft.floor
    fixed, blocked = framed(drawn.floor), framed(drawn.blocked)
    locked = framed((drawn.kinds == DOOR) & (drawn.locks > 0))
    ground = before & ~blocked
    labels, sizes = label_regions(ground, stride)
    is_kept = sizes >= (0 if leaves_apart else smallest)
    is_kept[labels[fixed]] = is_kept[sizes.argmax()] = True
    ground &= is_kept[labels]

    works = new_works(ground, ~framed(~drawn.rock) | blocked, stride, draft.carving.winds)
    if not draft.carving.meets_doorways:
        _lead_doorways(works, drawn, ground & fixed)
    if locked.any():  # First with the locks shut, so that no key is parted from the rest by one.
        ground &= ~locked
        _join(works._replace(barred=works.barred | locked), fixed if leaves_apart else ground)
        ground |= locked
    _join(works, fixed if leaves_apart else ground)

    labels, sizes = label_regions(ground, stride)
    home = labels[drawn.cell_of(START)]
    if not (home and ((labels == home) & ~fixed).any()):
        home = sizes.argmax()
    is_kept = np.full(len(sizes), leaves_apart)
    is_kept[labels[fixed]] = is_kept[home] = True
    draft.floor = ground & is_kept[labels] | blocked
    draft.dug = int(np.count_nonzero(draft.floor & ~before))
    draft.filled = int(np.count_nonzero(before & ~draft.floor))
    if fault := _cut_off(labels, home, fixed, blocked, stride):
        draft.warn(Shortfall.DRAWING, fault)


def _lead_doorways(works: Works, drawn: Drawn, fixed: Mask) -> None:
    """Dig from each doorway to the nearest floor that is no mere pocket, or to another part."""
    stride = works.stride
    owners, parts = label_regions(fixed, stride)
    labels, sizes = label_regions(works.floor & ~fixed, stride)
    owners[(sizes >= SMALLEST_PLACE)[labels]] = len(parts)
    passable = drawn.floor & ~drawn.blocked
    for x, y, direction in doorways(passable, drawn.rock, ~drawn.decided, beyond=False):
        cell = cell_at(x, y, stride)
        if works.effort[0] > _MOST_SWEEPS * works.costs.size:
            return
        if not works.outer_wall[cell + (stride, -1, -stride, 1)[direction]]:
            dig_way(works, cell, direction, owners, int(owners[cell]))


def _join(works: Works, wanted: Mask) -> None:
    """Round after round, each wanted region but the largest digs to its nearest neighbour."""
    sealed = np.zeros_like(wanted)
    while True:
        labels, sizes = label_regions(works.floor, works.stride)
        cells = np.flatnonzero(wanted & works.floor)
        regions, firsts = np.unique(labels[cells], return_index=True)
        is_done = sizes < 0
        is_done[sizes.argmax()] = True
        is_done[labels[sealed]] = True
        if is_done[regions].all():
            return
        for region, cell in zip(regions.tolist(), cells[firsts].tolist(), strict=True):
            if not is_done[region]:
                met = dig_way(works, cell, -1, labels, region)
                is_done[labels[met]], sealed[cell] = True, not met


def _cut_off(labels: Ints, home: int, fixed: Mask, blocked: Mask, stride: int) -> str:
    """What is wrong with the first drawn floor that cannot be walked to, if there is any."""
    at_home = (labels == home) & (labels > 0)
    lost = fixed & ~at_home & ~(blocked & beside(at_home, stride))
    if not lost.any():
        return ""
    cell = int(lost.argmax())
    with_pieces, _ = label_regions((labels > 0) | blocked, stride)
    if with_pieces[cell] != with_pieces[at_home.argmax()]:
        return (
            f"The floor drawn at {place_of(cell, stride)} is sealed off. Erase some of the rock "
            "round it in `drawing` or `vaults`."
        )
    behind, _ = label_regions(((labels > 0) | blocked) & ~at_home, stride)
    piece = int((blocked & beside(at_home, stride) & (behind == behind[cell])).argmax())
    return (
        f"The piece drawn at {place_of(piece, stride)} blocks the only way to "
        f"{place_of(cell, stride)}. Move it in `drawing` or `vaults`."
    )
