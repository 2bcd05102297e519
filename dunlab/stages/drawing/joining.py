"""Repairs a map with a drawing. It never digs drawn rock, and never fills drawn floor.

Drawn lakes and pieces that block count as rock here, so that there is a way round if one can be.
"""

from dunlab.core.arrays import (
    Ints,
    Mask,
    cells_where,
    count_by_label,
    count_true,
    first_true,
    index_of_max,
    look_up,
    new_ints,
    new_mask,
)
from dunlab.core.errors import Shortfall
from dunlab.core.grid import NOWHERE, beside, inset, neighbours
from dunlab.core.jit import kernel
from dunlab.core.regions import label_regions
from dunlab.core.subset import python_only
from dunlab.model.draft import Draft
from dunlab.model.drawn import Drawn, place_of
from dunlab.model.surfaces import deep_cells
from dunlab.model.tiles import ONE_WAY_DOOR
from dunlab.model.ways import gates_in
from dunlab.stages.drawing.tunnels import (
    ANY_DIRECTION,
    Terrain,
    TunnelSearch,
    dig_tunnel,
    new_search,
)

SMALLEST_PLACE = 6  # A region with fewer tiles is not worth leading a doorway to.
# The searches from all doorways may cover the map this many times, which bounds their time.
_MOST_SWEEPS = 8


def join_up(draft: Draft, smallest: int, leaves_apart: bool) -> None:
    """Fill the regions of fewer than `smallest` tiles, and join the others.

    If it `leaves_apart`, only regions with drawn floor are joined, and none is filled.
    """
    drawn, stride = draft.drawn, draft.stride
    ground, lakes = draft.floor & ~drawn.blocked, deep_cells(drawn.surface)
    labels, sizes = label_regions(ground, stride)
    has_doorways = not draft.carving.meets_doorways and len(drawn.doorways) > 0
    # A plan's gates are meant to have no way round, so its floor is only joined if it is in pieces.
    has_gates = drawn.has_gates and not draft.carving.is_planned
    if len(sizes) <= 2 and not has_doorways and not has_gates:
        # The ground is in one piece, as it is on most floors of a dungeon.
        _warn_if_cut_off(draft, ground | lakes, ground | lakes)
        return
    is_kept = (sizes >= smallest) | (count_by_label(labels, drawn.floor, len(sizes)) > 0)
    is_kept[index_of_max(sizes)] = True
    if not leaves_apart:
        ground &= look_up(is_kept, labels)

    barred = ~inset(0, stride, draft.size) | drawn.rock | drawn.blocked
    inside, is_winding = inset(1, stride, draft.size), draft.carving.has_winding_tunnels
    terrain, search = Terrain(ground, barred, inside, stride, is_winding), new_search(draft.size)
    if has_doorways:
        _lead_doorways(terrain, search, drawn)
    gates, wanted = gates_in(drawn.kinds, drawn.locks), drawn.floor if leaves_apart else ground
    if has_gates and count_true(drawn.kinds == ONE_WAY_DOOR):
        # Each side of a gate gets floor, even where the generator has carved none near it.
        thresholds = beside(gates, stride) & inside & ~barred
        ground |= thresholds
        wanted = wanted | thresholds
    if has_gates:
        # The map is first joined with the gates shut, so that no lock parts a key from the rest,
        # and there is a way back round each one-way door wherever the drawn rock allows one.
        ground &= ~gates
        _join(Terrain(ground, barred | gates, inside, stride, is_winding), search, wanted)
        ground |= gates
    _join(terrain, search, wanted)

    ground |= lakes  # The stage of surfaces will bridge those that no tunnel could go round.
    labels, sizes = label_regions(ground, stride)
    drawn_tiles, home = count_by_label(labels, drawn.floor, len(sizes)), int(labels[drawn.start])
    if home == 0 or drawn_tiles[home] == sizes[home]:
        home = index_of_max(sizes)
    is_kept = drawn_tiles > 0
    is_kept[home] = True
    draft.floor = (ground if leaves_apart else ground & look_up(is_kept, labels)) | drawn.blocked
    _warn_if_cut_off(draft, ground, ground & (labels == home))


def _lead_doorways(terrain: Terrain, search: TunnelSearch, drawn: Drawn) -> None:
    """Dig from each doorway to another drawn part, or to floor that is no mere pocket."""
    owners, parts = label_regions(terrain.floor & drawn.floor, terrain.stride)
    labels, sizes = label_regions(terrain.floor & ~drawn.floor, terrain.stride)
    carved = look_up(sizes >= SMALLEST_PLACE, labels)
    _dig_from_doorways(terrain, search, drawn.doorways, owners, carved, len(parts))


@kernel
def _dig_from_doorways(
    terrain: Terrain, search: TunnelSearch, doorways: Ints, owners: Ints, carved: Mask, carver: int
) -> None:
    """All the `carved` floor gets the owner `carver`."""
    for cell in range(len(owners)):
        owners[cell] = carver if carved[cell] else owners[cell]
    for doorway in doorways:
        source, direction = doorway >> 2, doorway & 3
        if search.effort[0] > _MOST_SWEEPS * len(search.costs):
            return
        if terrain.inside[neighbours(source, terrain.stride)[direction]]:
            dig_tunnel(terrain, search, source, direction, owners, owners[source])


def _join(terrain: Terrain, search: TunnelSearch, wanted: Mask) -> None:
    """Again and again, each wanted region but the largest digs to its nearest neighbour."""
    sealed: list[int] = []
    has_dug = True
    while has_dug:
        labels, sizes = label_regions(terrain.floor, terrain.stride)
        is_done, has_dug = new_mask(len(sizes)), False
        is_done[index_of_max(sizes)] = True
        for cell in sealed:
            is_done[labels[cell]] = True
        sources = _first_cells(labels, wanted, len(sizes)) if len(sizes) > 2 else new_ints(0)
        for region in range(1, len(sources)):
            if sources[region] and not is_done[region]:
                source, has_dug = int(sources[region]), True
                met = dig_tunnel(terrain, search, source, ANY_DIRECTION, labels, region)
                is_done[labels[met]] = True
                if met == NOWHERE:
                    sealed.append(source)


@kernel
def _first_cells(labels: Ints, wanted: Mask, label_count: int) -> Ints:
    """For each label, its first wanted cell."""
    firsts = new_ints(label_count)
    for cell in cells_where(wanted):
        if firsts[labels[cell]] == NOWHERE:
            firsts[labels[cell]] = cell
    return firsts


@python_only
def _warn_if_cut_off(draft: Draft, ground: Mask, at_home: Mask) -> None:
    """Say what is wrong with the first drawn floor that cannot be walked to."""
    blocked, stride = draft.drawn.blocked, draft.stride
    in_reach = blocked & beside(at_home, stride)
    if not (cell := first_true(draft.drawn.floor & ~at_home & ~in_reach)):
        return
    with_pieces = label_regions(ground | blocked, stride).labels
    if with_pieces[cell] != with_pieces[first_true(at_home)]:
        fault = (
            f"The floor drawn at {place_of(cell, stride)} is sealed off. Erase some of the rock "
            "round it in `drawing` or `vaults`."
        )
    else:
        behind = label_regions((ground | blocked) & ~at_home, stride).labels
        piece = first_true(in_reach & (behind == behind[cell]))
        fault = (
            f"The piece drawn at {place_of(piece, stride)} blocks the only way to "
            f"{place_of(cell, stride)}. Move it in `drawing` or `vaults`."
        )
    draft.warn(Shortfall.DRAWING, fault)
