"""Lays out a floor so that the one below can start where it ends."""

from typing import Any, NamedTuple

from dunlab.core.arrays import Mask, count_true, first_true, look_up, new_mask, preferred
from dunlab.core.grid import NOWHERE, Box, box_mask, cell_at, inset, x_of, y_of
from dunlab.core.jit import kernel
from dunlab.core.regions import region_with
from dunlab.core.walks import farthest
from dunlab.model.draft import Draft, Point, Stairs
from dunlab.model.drawing import FLOOR_GLYPH, UNDECIDED_GLYPH
from dunlab.model.own_pieces import own_rules
from dunlab.model.ways import gates_in
from dunlab.recipes.pipeline import lay_out, measure_out
from dunlab.stages.drawing.glyphs import EXIT_GLYPH, START_GLYPH, legend_for
from dunlab.stages.drawing.laying import glyphs_on_map


class PlannedFloor(NamedTuple):
    """A draft that no stage has run on, and the settings of that floor."""

    draft: Draft
    settings: Any


class LaidFloor(NamedTuple):
    draft: Draft  # It is laid out, and not yet furnished.
    first_try: Draft  # It is another draft if its exit could not lead down.
    way_down: Point | None  # None if the stairs do not meet


def lay_out_floor(floor: PlannedFloor, below: PlannedFloor | None) -> LaidFloor:
    """If the floor below cannot start at its exit, it is laid out again with one that will do."""
    first_try, settings = floor
    measure_out(first_try, settings)
    lay_out(first_try, settings)
    if below is None or first_try.exit == NOWHERE:
        return LaidFloor(first_try, first_try, None)
    measure_out(below.draft, below.settings)
    places, stride = _landings(floor, below), first_try.stride
    cell = first_try.exit if places[first_try.exit] else _other_exit(floor, places)
    if cell == NOWHERE:
        return LaidFloor(first_try, first_try, None)
    way_down = Point(x_of(cell, stride), y_of(cell, stride))
    if cell == first_try.exit:
        return LaidFloor(first_try, first_try, way_down)
    stairs = Stairs(first_try.stairs.has_floor_above, first_try.stairs.arrival, way_down)
    draft = Draft(first_try.generator, first_try.seed, stairs)
    measure_out(draft, settings)
    lay_out(draft, settings)
    return LaidFloor(draft, first_try, way_down)


def _landings(floor: PlannedFloor, below: PlannedFloor) -> Mask:
    """The upper floor's tiles from which stairs can lead down."""
    upper, lower = floor.draft, below.draft
    # Where the lower floor is smaller, its last row or column is left to its outer wall.
    width = upper.width if lower.width >= upper.width else lower.width - 1
    height = upper.height if lower.height >= upper.height else lower.height - 1
    places = box_mask(Box(0, 0, width, height), upper.stride, upper.size)
    if below.settings.drawing and not floor.settings.drawing:
        for wish in _wishes_for_arrival(below):
            places = preferred(places, _moved(wish, lower.stride, upper.stride, upper.size))
    return places


def _wishes_for_arrival(floor: PlannedFloor) -> list[Mask]:
    """On a drawn map, it should be on a free tile, with the exit, outside any lock, and undrawn."""
    draft, legend = floor.draft, legend_for(own_rules(floor.settings))
    glyphs = glyphs_on_map(floor.settings.drawing, draft.width, draft.height, draft.stairs)
    exit_cell, is_undrawn = first_true(glyphs == EXIT_GLYPH), glyphs == UNDECIDED_GLYPH
    ground = region_with(look_up(legend.may_pass, glyphs), draft.stride, exit_cell)
    locked = look_up(gates_in(legend.kinds, legend.locks), glyphs)
    is_free = is_undrawn | (glyphs == FLOOR_GLYPH) | (glyphs == START_GLYPH)
    return [is_free, ground, region_with(ground & ~locked, draft.stride, NOWHERE), is_undrawn]


@kernel
def _moved(mask: Mask, old_stride: int, stride: int, size: int) -> Mask:
    """The same tiles in a grid of another size."""
    moved = new_mask(size)
    for y in range(min(len(mask) // old_stride, size // stride) - 2):
        for x in range(min(old_stride, stride) - 2):
            moved[cell_at(x, y, stride)] = mask[cell_at(x, y, old_stride)]
    return moved


def _other_exit(floor: PlannedFloor, landings: Mask) -> int:
    """The landing that is farthest from the start. If none is on floor, repair will join it up."""
    draft = floor.draft
    glyphs = glyphs_on_map(floor.settings.drawing, draft.width, draft.height, draft.stairs)
    is_undrawn, is_reached = glyphs == UNDECIDED_GLYPH, draft.steps > 0
    places = landings & (is_undrawn | (glyphs == FLOOR_GLYPH))
    places[draft.start] = False
    if draft.has_one_way_doors:
        # Nobody can be stranded on the way to a tile that is joined both ways with the exit.
        two_way = draft.walkable & ~gates_in(draft.pieces.kinds, draft.pieces.locks)
        places = preferred(places, region_with(two_way, draft.stride, draft.exit))
    for wish in (is_reached, is_undrawn, inset(1, draft.stride, draft.size), draft.room_middles):
        places = preferred(places, wish)
    return farthest(places, draft.steps) if count_true(places & is_reached) else first_true(places)
