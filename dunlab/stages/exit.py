"""The exit, and the main route to it from the start. Ties go to the first tile in row order."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from dunlab.core import rng
from dunlab.core.errors import Shortfall
from dunlab.core.grid import trace_route
from dunlab.measure import tile_facts
from dunlab.model import tiles
from dunlab.model.draft import NOWHERE, Draft
from dunlab.model.level import Level, piece_planes
from dunlab.model.settings import Aspect, Section, Settings, param
from dunlab.model.stage import Stage
from dunlab.model.story import Frame, Mark, counted, placing, point_out
from dunlab.stages.drawing.ends import choose_exit
from dunlab.stages.start import walk_out


class ExitSettings(Settings):
    exit: Literal["far", "random"] = param(
        "far",
        "Exit",
        "Where the way out is.",
        Section.PATHS,
        choices={"far": "Farthest from the start", "random": "Anywhere"},
    )


def _place_exit(draft: Draft, settings: ExitSettings) -> None:
    if draft.drawn:
        lay_route(draft, choose_exit(draft, draft.drawn, settings.exit))
        return
    draft.steps, goal = walk_out(draft.floor, draft.stride, draft.start)
    middles = draft.room_middles
    other_rooms = middles[draft.steps[middles] > 0] if len(middles) else middles
    if len(other_rooms):
        goal = int(other_rooms[draft.steps[other_rooms].argmax()])
    if settings.exit == "random" and goal != NOWHERE:
        [pick] = rng.draws(rng.derive(draft.seed, rng.Purpose.EXIT), 1)
        reached = other_rooms if len(other_rooms) else np.flatnonzero(draft.steps > 0)
        goal = int(reached[pick % len(reached)])
    lay_route(draft, goal)


def lay_route(draft: Draft, goal: int) -> None:
    """Stand the start and the exit on the map, once `draft.steps` is known."""
    draft.exit, draft.route = goal, trace_route(draft.steps, draft.stride, goal)
    draft.walkable = draft.floor
    draft.pieces = np.zeros((tiles.PLANES, draft.floor.size), np.uint8)
    kinds = draft.pieces[tiles.KIND]
    kinds[draft.start], kinds[goal], kinds[NOWHERE] = tiles.START, tiles.EXIT, 0
    if draft.start == NOWHERE:
        draft.warnings[Shortfall.NO_FLOOR] = f"This map has no floor. {draft.more_floor}"
    elif goal == NOWHERE:
        draft.warnings[Shortfall.NO_EXIT] = (
            f"There is no exit, because the start has no floor beside it. {draft.more_floor}"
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


EXIT = Stage("place_exit", Aspect.LAYOUT, _place_exit, ExitSettings, _story, "stages/exit")
