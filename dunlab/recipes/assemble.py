"""A level from tiles and entities that came from a file rather than from a recipe."""

from collections.abc import Iterable

import numpy as np

from dunlab.core.arrays import Bytes, Ints, Mask
from dunlab.core.errors import DunlabError, Shortfall
from dunlab.core.grid import NOWHERE, cell_at, framed
from dunlab.core.regions import region_with
from dunlab.core.walks import distances
from dunlab.generators.cave import CAVE
from dunlab.model.draft import Draft, Stairs, carving_of, ground_of, set_size
from dunlab.model.drawn import nothing_drawn
from dunlab.model.level import Level
from dunlab.model.own_pieces import Own
from dunlab.model.pieces import PIECES
from dunlab.model.tiles import (
    BLOCKS,
    CODES,
    EXIT,
    MOST_LOCKS,
    ONE_WAY_DOOR,
    START,
    Entity,
    Facing,
    Tile,
    new_pieces,
    set_piece,
)
from dunlab.model.ways import open_steps, route_to
from dunlab.stages.looks import dress
from dunlab.stages.start import leftmost


def assemble(
    tiles: Bytes,
    entities: Iterable[Entity] = (),
    theme: str = "dungeon",
    own: Own = (),
    rooms: Ints | None = None,
    surface: Bytes | None = None,
) -> Level:
    """Measure a `[y, x]` array of `Tile`. A missing start or exit is put at a far end."""
    # No stage of the generator is run, so any will do.
    draft = Draft(CAVE, 0, Stairs(), own=own)
    set_size(draft, tiles.shape[1], tiles.shape[0])
    draft.tiles, draft.floor = framed(tiles.astype(np.uint8)), framed(tiles == Tile.FLOOR)
    draft.drawn, draft.pieces = nothing_drawn(draft.size), new_pieces(draft.size)
    draft.carving = carving_of(draft, draft.floor)
    if rooms is not None:
        draft.carving.rooms = framed(np.asarray(rooms, np.int32))
    draft.surface = draft.drawn.surface
    if surface is not None:
        draft.surface = framed(surface.astype(np.uint8)) * draft.floor
        draft.has_surfaces = bool(draft.surface.any())
    for entity in entities:
        _place(draft, entity)

    kinds = draft.pieces.kinds
    start, goal = (int((kinds == code).argmax()) for code in (START, EXIT))
    walkable = draft.walkable = ground_of(draft) & ~BLOCKS[kinds]
    if start == NOWHERE or goal == NOWHERE:
        start, goal = _far_ends(draft, walkable, start, goal)
    draft.start, draft.exit = start, goal
    draft.has_one_way_doors = ONE_WAY_DOOR in kinds
    draft.steps = open_steps(draft, walkable)
    draft.route = route_to(draft, draft.steps, goal)
    if start == NOWHERE:
        draft.warnings[Shortfall.NO_FLOOR] = "This map has no free floor."
    elif not len(draft.route):
        draft.warnings[Shortfall.NO_EXIT] = "No exit can be reached from the start."
    dress(draft, theme)
    return Level(None, tuple(draft.warnings.values()), draft)


def _far_ends(draft: Draft, walkable: Mask, start: int, goal: int) -> tuple[int, int]:
    """Fill in the missing ends, each on the free tile farthest from the other."""
    kinds = draft.pieces.kinds

    def claim_farthest(source: int, code: int) -> int:
        steps = np.where(kinds == 0, distances(walkable, draft.stride, source), -1)
        if steps.max() < 0:
            return NOWHERE
        kinds[steps.argmax()] = code
        return int(steps.argmax())

    if start == NOWHERE:
        first = leftmost(region_with(walkable, draft.stride, NOWHERE), draft.stride)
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
    if draft.pieces.kinds[cell]:
        raise DunlabError(f"{subject} shares its tile with another entity.")
    if not 0 <= entity.look < PIECES[entity.kind].looks:
        raise DunlabError(f"{subject} has look {entity.look}, which that kind does not have.")
    if entity.lock is not None and not 1 <= entity.lock <= MOST_LOCKS:
        raise DunlabError(f"{subject} has lock {entity.lock}; locks run from 1 to {MOST_LOCKS}.")
    facing = list(Facing).index(entity.facing)
    set_piece(draft.pieces, cell, CODES[entity.kind], facing, entity.look, entity.lock or 0)
