"""The stage that chooses where the player begins. Ties go to the first tile in row order."""

from typing import Literal

from dunlab.core.arrays import NO_LIMIT, Mask, count_true, preferred
from dunlab.core.errors import Shortfall
from dunlab.core.grid import NOWHERE, cell_at, dilated
from dunlab.core.jit import kernel
from dunlab.core.regions import region_with
from dunlab.core.walks import distances, farthest
from dunlab.model.draft import Draft, ground_of
from dunlab.model.settings import Aspect, Section, Settings, param
from dunlab.model.stage import Stage
from dunlab.model.tiles import MONSTER, SPAWNER, TRAP, new_pieces
from dunlab.stages.drawing.keys import solvable_part
from dunlab.stages.furnish.drawn_pieces import stand_drawn_pieces
from dunlab.stages.room_middles import best_for_an_end, in_another_room, room_middles


class StartSettings(Settings):
    safe_distance: int  # The furniture declares it.
    start: Literal["far", "first", "centre"] = param(
        "far",
        "Start",
        "Where the player begins.",
        Section.PATHS,
        choices={
            "far": "At one end of a long route",
            "first": "Leftmost floor tile",
            "centre": "Nearest the centre",
        },
    )


def _choose_start(draft: Draft, settings: StartSettings) -> None:
    _place_start(draft, settings.start, settings.safe_distance)


def _start_at_centre(draft: Draft, settings: StartSettings) -> None:
    """This is for a generator whose centre is always floor, unless something lies there."""
    if draft.drawn.is_empty and not draft.has_surfaces and draft.body_size == 1:
        _read_ground(draft)
        draft.start = cell_at(draft.width // 2, draft.height // 2, draft.stride)
    else:
        _place_start(draft, "centre", settings.safe_distance)


def _place_start(draft: Draft, choice: str, safe_distance: int) -> None:
    drawn, stride = draft.drawn, draft.stride
    _read_ground(draft)
    ground, draft.start = draft.walkable, drawn.start
    if drawn.start != NOWHERE:
        return
    places = best_for_an_end(draft, _places_for_start(draft, ground, safe_distance))
    if choice == "centre":
        draft.start = _nearest_centre(places, stride)
    elif choice == "first":
        draft.start = leftmost(places, stride)
    else:
        draft.start = _far_end(places, ground, stride, drawn.exit)
    if draft.start == NOWHERE and not drawn.is_empty:
        draft.warn(Shortfall.DRAWING, "`drawing` and `vaults` leave no free tile for the start.")


def _read_ground(draft: Draft) -> None:
    draft.room_middles, draft.pieces = room_middles(draft), new_pieces(draft.size)
    draft.walkable = ground_of(draft).copy()
    if not draft.drawn.is_empty:
        stand_drawn_pieces(draft)
        draft.walkable &= ~draft.drawn.blocked


def _places_for_start(draft: Draft, ground: Mask, safe_distance: int) -> Mask:
    """Narrow the ground down by each wish in turn, for as long as that leaves any."""
    drawn, stride = draft.drawn, draft.stride
    if drawn.is_empty:
        return region_with(ground, stride, NOWHERE) if draft.is_in_pieces else ground
    places = ground & (drawn.kinds == 0)
    if draft.carving.is_mostly_drawn:
        places = in_another_room(draft, places, drawn.exit)
    if drawn.exit != NOWHERE:
        places = preferred(places, region_with(ground, stride, drawn.exit) & ~drawn.floor)
    places = preferred(preferred(places, region_with(ground, stride, NOWHERE)), ~drawn.floor)
    if drawn.has_gates:
        places = preferred(places, solvable_part(draft, places))
    threats = (drawn.kinds == MONSTER) | (drawn.kinds == SPAWNER) | (drawn.kinds == TRAP)
    if count_true(threats):
        places = preferred(places, ~dilated(threats, stride, safe_distance))
    return places


@kernel
def _far_end(places: Mask, ground: Mask, stride: int, goal: int) -> int:
    """The place that is farthest from the goal, or from the leftmost place if there is none."""
    source = goal if goal != NOWHERE else leftmost(places, stride)
    return farthest(places, distances(ground, stride, source))


@kernel
def _nearest_centre(places: Mask, stride: int) -> int:
    width, height = stride - 2, len(places) // stride - 2
    best, nearest = NOWHERE, NO_LIMIT
    for y in range(height):
        for x in range(width):
            if places[cell_at(x, y, stride)]:
                across, down = x - width // 2, y - height // 2
                if across * across + down * down < nearest:
                    best, nearest = cell_at(x, y, stride), across * across + down * down
    return best


@kernel
def leftmost(places: Mask, stride: int) -> int:
    """The first place in column order."""
    for column in range(stride):
        for cell in range(column, len(places), stride):
            if places[cell]:
                return cell
    return NOWHERE


START = Stage(Aspect.LAYOUT, _choose_start, StartSettings)
START_AT_CENTRE = Stage(Aspect.LAYOUT, _start_at_centre)
