"""Lays each surface in turn, and keeps the floor that is left in one piece."""

from typing import NamedTuple

from dunlab.core.arrays import Bytes, Ints, Mask, cells_where, count_true, erased, look_up, paint
from dunlab.core.bodies import places_in
from dunlab.core.errors import Shortfall
from dunlab.core.grid import beside, neighbours, summed_area, touching
from dunlab.core.jit import kernel
from dunlab.core.regions import label_regions
from dunlab.core.rng import FOR_SURFACES, derive
from dunlab.core.subset import python_only
from dunlab.model.draft import Draft
from dunlab.model.surfaces import (
    BRIDGE,
    CHASM,
    DRY,
    GRASS,
    LAVA,
    SHALLOWS,
    WATER,
    Surface,
    deep_cells,
)
from dunlab.model.tiles import door_cells
from dunlab.stages.surfaces.crossings import cross
from dunlab.stages.surfaces.lowlands import basins, course_of, hills, lowest, valleys
from dunlab.stages.surfaces.settings import SurfaceSettings

_LAKE_BREADTH, _MEADOW_BREADTH = 13, 8  # tiles
_RIVER_WIDTH = 3  # tiles. A river of water has its shallows besides.
_SMALLEST_LAKE = 4  # Fewer deep tiles than this look like a mistake.
_MOST_FLOODED = 0.85  # This share of the free floor at most, so that some land is left.
_LEAST_LAND = 4  # places for the start, the exit and keys
_USUAL_LOSS = 1.2  # Crossings take about this much more from lava and chasms, which have no fords.
_TRIES = 4
_NEAR_ENOUGH, _WORTH_A_WARNING = 0.12, 0.2  # misses, as shares of the tiles that were asked for


class _Ground(NamedTuple):
    """What holds for every surface that is laid."""

    tiles: int  # of floor
    sums: Ints  # the floor's `summed_area`
    gates: Mask  # What lies between these stays joined without going through one.
    kept: Mask  # It is never deep.


def lay_surfaces(draft: Draft, settings: SurfaceSettings) -> None:
    draft.surface, drawn = draft.drawn.surface, draft.drawn
    is_asked = settings.water + settings.lava + settings.chasm + settings.grass > 0
    is_drawn = not drawn.is_empty and count_true(drawn.surface > 0) > 0
    draft.has_surfaces = is_asked or is_drawn
    if not draft.has_surfaces:
        return
    draft.surface, ground = drawn.surface.copy(), _read_ground(draft)
    if is_drawn:
        _settle_drawn(draft)
    shares = (settings.water, settings.lava, settings.chasm)
    for surface in (WATER, LAVA, CHASM):
        if shares[surface - WATER] > 0:
            _flood(draft, ground, surface, shares[surface - WATER], settings.rivers)
    if settings.grass > 0:
        _grow_grass(draft, ground, settings.grass)


def _read_ground(draft: Draft) -> _Ground:
    """Drawn doors are gates, so that no lake makes a lock or a one-way door the only way round.

    In a level of built rooms the corridors are gates too, so every room keeps all its ways in.
    A maze's passages may flood, but not its doorways, so that no room is drowned whole.
    """
    drawn, rooms, tiles = draft.drawn, draft.carving.rooms, count_true(draft.floor)
    gates = door_cells(drawn.kinds)
    if draft.carving.is_planned or 2 * count_true(rooms > 0) > tiles:
        gates = gates | draft.floor & (rooms == 0) & ~drawn.floor
    kept = drawn.floor | gates
    if len(rooms):
        kept |= draft.floor & (rooms == 0) & beside(rooms > 0, draft.stride)
    return _Ground(tiles, summed_area(draft.floor, draft.stride), gates, _widened(kept, draft))


def _widened(mask: Mask, draft: Draft) -> Mask:
    """The mask, with room round it for the body to pass."""
    for _ in range(draft.body_size if count_true(mask) else 0):
        mask = touching(mask, draft.stride)
    return mask


def _settle_drawn(draft: Draft) -> None:
    """Bridge a drawn lake where repair found no way round it, and give drawn water its shallows."""
    drawn, stride, deep = draft.drawn, draft.stride, deep_cells(draft.surface)
    floor, water = draft.floor & (deep | ~drawn.blocked), draft.surface == WATER
    paint(draft.surface, touching(water, stride) & draft.floor & ~drawn.floor, SHALLOWS)
    # A bridge for a body that is too wide for a drawn door would lead round that door.
    widest = 1 if count_true(door_cells(drawn.kinds)) else draft.body_size
    for body in range(widest, 0, -1):
        crossings = cross(floor, deep, floor, stride, body)
        paint(draft.surface, crossings.causeways & deep, DRY)
        paint(draft.surface, crossings.causeways & deep & water, SHALLOWS)
        paint(draft.surface, crossings.bridges & deep, BRIDGE)
        deep = deep_cells(draft.surface)
    drawn.blocked = drawn.blocked & ~deep_cells(drawn.surface)


def _flood(draft: Draft, ground: _Ground, surface: int, share: float, rivers: float) -> None:
    """Causeways shrink a lake and drowned islets add to it, so it may take a few tries to fit."""
    stride, seed = draft.stride, derive(draft.seed, FOR_SURFACES + surface)
    # A strip of land parts each surface from the others.
    taken = _widened(draft.surface > 0, draft) | draft.drawn.floor
    kept = ground.kept | taken
    cells = cells_where(draft.floor & ~(taken if surface == WATER else kept))
    noise = hills(seed, stride, draft.size, _LAKE_BREADTH)
    lakes, wanted = basins(noise, cells, ground.sums, stride), int(share * ground.tiles + 0.5)
    streams = lakes
    if rivers > 0:
        width = _RIVER_WIDTH + 2 * (surface == WATER)
        course = course_of(seed, draft.width, draft.height, width / max(share * rivers, 0.001))
        streams = valleys(noise, course, stride)

    before, most = draft.surface, int(_MOST_FLOODED * len(cells))
    level, laid = min(int(wanted * (1.04 if surface == WATER else _USUAL_LOSS)), most), 0
    for _ in range(_TRIES):
        heights = lakes
        if rivers > 0:  # Their beds become the lowest ground, so the lakes get what is left.
            heights = erased(lakes, lowest(streams, cells, int(level * rivers)), 0)
        wet = _smoothed(lowest(heights, cells, level), draft.floor, stride)
        flooded = _with_lake(draft, ground, before, wet, kept, surface)
        count = _count_of(flooded, surface) - _count_of(before, surface)
        if abs(count - wanted) < abs(laid - wanted):
            draft.surface, laid = flooded, count
        if abs(laid - wanted) <= _NEAR_ENOUGH * wanted + 1 or (level == most and count < wanted):
            break
        level = min(level * wanted // max(count, wanted // 3, 1) + 1, most)
    _warn_of_share(draft, surface, laid, wanted, len(cells))


def _count_of(surfaces: Bytes, surface: int) -> int:
    shallows = count_true(surfaces == SHALLOWS) if surface == WATER else 0
    return count_true(surfaces == surface) + shallows


@kernel
def _smoothed(wet: Mask, floor: Mask, stride: int) -> Mask:
    """Without the lone puddles and the spurs, which have dry floor on three sides."""
    smoothed = wet.copy()
    for cell in cells_where(wet):
        dry_sides = 0
        for other in neighbours(cell, stride):
            dry_sides += floor[other] & (not wet[other])
        smoothed[cell] = dry_sides < 3
    return smoothed


def _with_lake(
    draft: Draft, ground: _Ground, before: Bytes, wet: Mask, kept: Mask, surface: int
) -> Bytes:
    """The surfaces, with one more on the `wet` tiles but for its crossings."""
    stride, deep = draft.stride, wet & ~kept
    if surface == WATER:
        deep &= ~touching(draft.floor & ~wet, stride)
    floor = draft.floor & ~(draft.drawn.blocked | deep_cells(before) | ground.gates)
    crossings = cross(floor, deep, kept, stride, 1)
    deep, wet = deep | crossings.islets, wet | crossings.islets
    if draft.body_size > 1:
        crossings = cross(floor, deep, floor, stride, draft.body_size)
    bridges = crossings.bridges & deep
    deep &= ~(crossings.bridges | crossings.causeways)
    labels, sizes = label_regions(deep | bridges, stride)
    is_lake = look_up(sizes >= _SMALLEST_LAKE, labels)
    deep, bridges = deep & is_lake, bridges & is_lake
    if draft.body_size > 1:
        # Land that is too narrow for the body must be joined too, which may make a place for it.
        for body in (1, draft.body_size):
            crossings = cross(floor, deep, floor, stride, body)
            deep &= ~(crossings.bridges | crossings.causeways)
    flooded = before.copy()
    if surface == WATER:
        paint(flooded, wet, SHALLOWS)
    paint(flooded, deep, surface)
    paint(flooded, bridges, BRIDGE)
    # A lake that leaves next to no land is not laid at all.
    land = places_in(floor & ~deep, stride, draft.body_size)
    return flooded if count_true(land & ~draft.drawn.floor) > _LEAST_LAND else before


def _grow_grass(draft: Draft, ground: _Ground, share: float) -> None:
    cells = cells_where(draft.floor & (draft.surface == DRY) & ~draft.drawn.floor)
    seed, wanted = derive(draft.seed, FOR_SURFACES + GRASS), int(share * ground.tiles + 0.5)
    noise = hills(seed, draft.stride, draft.size, _MEADOW_BREADTH)
    paint(draft.surface, lowest(noise, cells, wanted), GRASS)
    _warn_of_share(draft, GRASS, min(wanted, len(cells)), wanted, len(cells))


@python_only
def _warn_of_share(draft: Draft, surface: int, laid: int, wanted: int, free: int) -> None:
    if abs(laid - wanted) <= max(_WORTH_A_WARNING * wanted, _SMALLEST_LAKE):
        return
    name, tiles = Surface(surface).name.lower(), count_true(draft.floor)
    cause = "the rest is needed to keep the ways open. Lower it, or make the map more open"
    if laid > wanted:
        cause = "it drowns the nooks that it would cut off. Lower it, or make the map more open"
    elif wanted > _MOST_FLOODED * free:
        cause = (
            "the rest is drawn, has another surface, or must stay passable. Lower it or the "
            "other surfaces"
        )
    draft.warn(
        Shortfall.SURFACES,
        f"`{name}` covers {laid / tiles:.0%} of the floor, not {wanted / tiles:.0%}: {cause}.",
    )
