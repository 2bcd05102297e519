"""A level from tiles and entities that came from a file rather than from a recipe."""

from collections.abc import Iterable

import numpy as np

from dunlab.core.errors import DunlabError, Shortfall
from dunlab.core.grid import Bytes, Ints, Mask, cell_at, distances, framed, solid_sides, trace_route
from dunlab.model.draft import NOWHERE, Carving, Draft
from dunlab.model.level import Level
from dunlab.model.own_pieces import Own
from dunlab.model.pieces import PIECES
from dunlab.model.tiles import (
    BLOCKS,
    CODES,
    EXIT,
    KIND,
    MOST_LOCKS,
    PLANES,
    START,
    Entity,
    Facing,
    Tile,
)
from dunlab.stages.looks import dress
from dunlab.stages.start import first_cell, largest_region


def assemble(
    tiles: Bytes,
    entities: Iterable[Entity] = (),
    theme: str = "dungeon",
    own: Own = (),
    rooms: Ints | None = None,
) -> Level:
    """Measure a `[y, x]` array of `Tile`. A missing start or exit is put at a far end."""
    floor = tiles == Tile.FLOOR
    share = float(floor.mean())
    draft = Draft(seed=0, own=own)
    draft.set_size(floor.shape[1], floor.shape[0])
    draft.carving, draft.floor = Carving(floor, share, share, rooms=rooms), framed(floor)
    draft.pieces = np.zeros((PLANES, draft.floor.size), np.uint8)
    draft.tiles = framed(tiles.astype(np.uint8))
    draft.sides = solid_sides(draft.floor, draft.stride)
    for entity in entities:
        _place(draft, entity)

    kinds = draft.pieces[KIND]
    start, goal = (int((kinds == code).argmax()) for code in (START, EXIT))
    walkable = draft.walkable = draft.floor & ~BLOCKS[kinds]
    if start == NOWHERE or goal == NOWHERE:
        start, goal = _far_ends(draft, walkable, start, goal)
    draft.start, draft.exit = start, goal
    draft.steps = distances(walkable, draft.stride, start)
    draft.route = trace_route(draft.steps, draft.stride, goal)
    if start == NOWHERE:
        draft.warnings[Shortfall.NO_FLOOR] = "This map has no free floor."
    elif not len(draft.route):
        draft.warnings[Shortfall.NO_EXIT] = "No exit can be reached from the start."
    dress(draft, theme)
    return Level(None, tuple(draft.warnings.values()), draft)


def _far_ends(draft: Draft, walkable: Mask, start: int, goal: int) -> tuple[int, int]:
    """Fill in the missing ends, each on the free tile farthest from the other."""
    kinds = draft.pieces[KIND]

    def claim_farthest(source: int, code: int) -> int:
        steps = np.where(kinds == 0, distances(walkable, draft.stride, source), -1)
        if steps.max() < 0:
            return NOWHERE
        kinds[steps.argmax()] = code
        return int(steps.argmax())

    if start == NOWHERE:
        first = first_cell(largest_region(walkable, draft.stride), draft.stride)
        start = claim_farthest(goal or first, START)
    return start, goal or claim_farthest(start, EXIT)


def _place(draft: Draft, entity: Entity) -> None:
    width, height = draft.width, draft.height
    subject = f"The {entity.kind} at ({entity.x}, {entity.y})"
    if not (0 <= entity.x < width and 0 <= entity.y < height):
        raise DunlabError(f"{subject} is outside the {width} x {height} map.")
    cell = cell_at(entity.x, entity.y, draft.stride)
    if not draft.floor[cell]:
        raise DunlabError(f"{subject} does not stand on floor.")
    if draft.pieces[KIND, cell]:
        raise DunlabError(f"{subject} shares its tile with another entity.")
    if not 0 <= entity.look < PIECES[entity.kind].looks:
        raise DunlabError(f"{subject} has look {entity.look}, which that kind does not have.")
    if entity.lock is not None and not 1 <= entity.lock <= MOST_LOCKS:
        raise DunlabError(f"{subject} has lock {entity.lock}; locks run from 1 to {MOST_LOCKS}.")
    facing = list(Facing).index(entity.facing)
    draft.pieces[:, cell] = CODES[entity.kind], facing, entity.look, entity.lock or 0
