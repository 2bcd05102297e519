"""The stage that places the exit, and lays the main route to it from the start."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from dunlab.core.arrays import Mask, cells_where, count_true, preferred
from dunlab.core.errors import Shortfall, quoted
from dunlab.core.grid import NOWHERE
from dunlab.core.rng import FOR_EXIT, derive, draw_below, open_stream
from dunlab.core.subset import python_only
from dunlab.core.walks import farthest
from dunlab.core.wording import counted
from dunlab.measure import tile_facts
from dunlab.model import tiles
from dunlab.model.draft import Draft
from dunlab.model.level import Level, piece_planes
from dunlab.model.settings import Aspect, Section, Settings, param
from dunlab.model.stage import Stage
from dunlab.model.story import Frame, Mark, placing, point_out
from dunlab.model.ways import open_steps, route_to
from dunlab.stages.drawing.keys import MOST_TRIES, stranded_so_far
from dunlab.stages.room_middles import best_for_an_end, in_another_room


class ExitSettings(Settings):
    exit: Literal["far", "random"] = param(
        "far",
        "Exit",
        "Where the way out is.",
        Section.PATHS,
        choices={"far": "Farthest from the start", "random": "Anywhere"},
    )


def _place_exit(draft: Draft, settings: ExitSettings) -> None:
    draft.steps = open_steps(draft, draft.walkable)
    if draft.drawn.exit_vault and draft.steps[draft.drawn.exit] < 0:
        _move_within_vault(draft)
    draft.exit = draft.drawn.exit
    if draft.exit == NOWHERE:
        draft.exit = _choose_exit(draft, settings, draft.steps > 0)
        if draft.has_one_way_doors:
            _strand_nobody(draft, settings)
    draft.route = route_to(draft, draft.steps, draft.exit)
    kinds = draft.pieces.kinds
    kinds[draft.start], kinds[draft.exit], kinds[NOWHERE] = tiles.START, tiles.EXIT, 0
    _warn_of_missing_ends(draft)


def _choose_exit(draft: Draft, settings: ExitSettings, allowed: Mask) -> int:
    places = best_for_an_end(draft, _places_for_exit(draft, allowed))
    if settings.exit == "random" and count_true(places):
        pick = draw_below(open_stream(derive(draft.seed, FOR_EXIT)), count_true(places))
        return int(cells_where(places)[pick])
    return farthest(places, draft.steps)


def _strand_nobody(draft: Draft, settings: ExitSettings) -> None:
    """If a player can pass the exit by for good, move it to where that player ends up."""
    goal, allowed = draft.exit, draft.steps > 0
    for _ in range(MOST_TRIES):
        lost = stranded_so_far(draft, draft.start, goal)
        if count_true(lost) == 0:
            draft.exit = goal
            return
        allowed &= lost
        goal = _choose_exit(draft, settings, allowed)


def _move_within_vault(draft: Draft) -> None:
    """The vault's middle cannot be walked to, so take its farthest bare floor that can."""
    drawn = draft.drawn
    drawn.kinds[drawn.exit] = draft.pieces.kinds[drawn.exit] = 0
    places = (drawn.vault_of == drawn.exit_vault) & (drawn.kinds == 0) & (draft.steps > 0)
    drawn.exit = farthest(places, draft.steps)
    if drawn.exit == NOWHERE:
        _warn_of_vault(draft)
    else:
        drawn.kinds[drawn.exit] = tiles.EXIT


@python_only
def _warn_of_vault(draft: Draft) -> None:
    name = quoted(draft.drawn.vaults[draft.drawn.exit_vault - 1].name)
    fault = "cannot hold the exit, as it has no bare floor that can be walked to"
    draft.warn(Shortfall.VAULTS, f"{name} in `vaults` {fault}.")


def _places_for_exit(draft: Draft, places: Mask) -> Mask:
    drawn, rooms = draft.drawn, draft.carving.rooms
    if drawn.is_empty:
        return places
    places = places & (drawn.kinds == 0)
    if draft.carving.is_mostly_drawn:
        places = in_another_room(draft, places, draft.start)
    elif len(rooms) and rooms[draft.start]:
        places = preferred(places, rooms != int(rooms[draft.start]))
    return preferred(places, ~drawn.floor)


@python_only
def _warn_of_missing_ends(draft: Draft) -> None:
    remedy = draft.generator.more_floor
    if draft.start == NOWHERE:
        draft.warnings[Shortfall.NO_FLOOR] = f"This map has no floor. {remedy}"
    elif draft.exit == NOWHERE:
        draft.warnings[Shortfall.NO_EXIT] = (
            f"There is no exit, because the start has no floor beside it. {remedy}"
        )


def _story(level: Level, settings: ExitSettings) -> Iterator[Frame]:
    ends = np.isin(piece_planes(level)[tiles.KIND], (tiles.START, tiles.EXIT))
    if not ends.any():
        return
    route = tile_facts.main_route(level)
    marks = np.zeros_like(level.tiles)
    marks[route[1:-1, 1], route[1:-1, 0]] = Mark.ROUTE
    for y, x in np.argwhere(ends).tolist():
        point_out(marks, x, y, Mark.PLACED)
    caption = (
        f"The start and the exit are placed, {counted(len(route) - 1, 'step')} apart."
        if len(route)
        else "The start is placed. There is no room for an exit."
    )
    yield placing("Route", caption, ends, marks)


EXIT = Stage(Aspect.LAYOUT, _place_exit, ExitSettings, _story)
