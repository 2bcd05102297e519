"""Draws what a layout fixes, as a designer would: its vaults, doors, keys, start and exit.

The later stages then treat these as they treat any drawing.
"""

from dataclasses import dataclass

from dunlab.core.arrays import Ints, Mask, counting, new_ints
from dunlab.core.grid import x_of, y_of
from dunlab.core.jit import kernel
from dunlab.generators.plan.footprints import Footprint, on_map
from dunlab.generators.plan.graph import NO_ROOM, ONE_WAY, OPEN, SECRET, Plan
from dunlab.generators.plan.ground import cells_of
from dunlab.generators.plan.layout import Layout, Passage, Placed
from dunlab.model.drawing import FLOOR_GLYPH, ROCK_GLYPH, UNDECIDED_GLYPH
from dunlab.model.drawn import PlacedVault
from dunlab.model.pieces import PIECES, Kind
from dunlab.model.tiles import MOST_LOCKS, door_cells
from dunlab.stages.drawing.glyphs import (
    DOOR_GLYPH,
    EXIT_GLYPH,
    FIRST_DOOR_GLYPH,
    FIRST_KEY_GLYPH,
    GLYPH_COUNT,
    ONE_WAY_GLYPHS,
    START_GLYPH,
)
from dunlab.stages.drawing.poses import Template

_SECRET_GLYPH = ord(PIECES[Kind.SECRET_DOOR].glyph)


@dataclass(eq=False)
class Marks:
    glyphs: Ints
    vault_of: Ints
    vaults: list[PlacedVault]
    wanted: list[list[int]]  # for each of the plan's rooms, the glyphs that it is yet to hold
    locks: int  # a bit for each that the plan has a key for
    free_locks: list[int]


def new_marks(glyphs: Ints, plan: Plan, start_room: int, exit_room: int, has_keys: bool) -> Marks:
    """An end that is drawn on the map already has NO_ROOM for its room."""
    marks = Marks(glyphs, new_ints(len(glyphs)), [], [], 0, [])
    for room in range(len(plan.rooms)):
        wanted: list[int] = []
        if room == start_room:
            wanted.append(START_GLYPH)
        if room == exit_room:
            wanted.append(EXIT_GLYPH)
        for lock in range(1, MOST_LOCKS + 1):
            if has_keys and plan.rooms[room].keys >> lock & 1:
                wanted.append(FIRST_KEY_GLYPH + lock - 1)
        marks.wanted.append(wanted)
        marks.locks |= plan.rooms[room].keys
    return marks


def mark_layout(marks: Marks, layout: Layout) -> None:
    stride, body = layout.ground.stride, layout.ground.body
    for placed in layout.placed:
        wanted: list[int] = []
        if placed.room != NO_ROOM:
            wanted = marks.wanted[placed.room]
        if placed.vault is not None:
            _mark_vault(marks, layout, placed, placed.vault, wanted)
        if wanted:
            for cell in on_map(
                placed.footprint.bare, placed.footprint.width, placed.corner, stride
            ):
                if wanted and marks.glyphs[cell] in (FLOOR_GLYPH, UNDECIDED_GLYPH):
                    marks.glyphs[cell] = wanted.pop()
    for passage in layout.passages:
        if marks.vaults:
            _span_doorway(marks.glyphs, cells_of(passage.start, stride, body))
            _span_doorway(marks.glyphs, cells_of(passage.end, stride, body))
        if passage.kind != OPEN and (layout.is_playable or passage.kind == SECRET):
            for cell in cells_of(passage.start, stride, body):
                marks.glyphs[cell] = _door_of(passage)


def _door_of(passage: Passage) -> int:
    if passage.kind == ONE_WAY:
        return ONE_WAY_GLYPHS[(passage.start & 3) ^ (0 if passage.is_forward else 2)]
    return _SECRET_GLYPH if passage.kind == SECRET else FIRST_DOOR_GLYPH + passage.kind - 1


def _span_doorway(glyphs: Ints, cells: Ints) -> None:
    """A vault's door grows with its doorway, if that was widened for the player."""
    for cell in cells:
        if glyphs[cell] == DOOR_GLYPH:
            for other in cells:
                glyphs[other] = DOOR_GLYPH


def _mark_vault(
    marks: Marks, layout: Layout, placed: Placed, vault: Template, wanted: list[int]
) -> None:
    """What the vault has of the `wanted` glyphs stays where it is drawn, and leaves that list."""
    footprint, stride = placed.footprint, layout.ground.stride
    becomes, drawn = counting(GLYPH_COUNT), _glyphs_on_floor(footprint)
    becomes[START_GLYPH] = becomes[EXIT_GLYPH] = FLOOR_GLYPH
    for lock in range(1, MOST_LOCKS + 1):
        key, door = FIRST_KEY_GLYPH + lock - 1, FIRST_DOOR_GLYPH + lock - 1
        if drawn[key] and marks.locks >> lock & 1 and key not in wanted:
            # This key must not open the plan's lock, so it and its doors here take another letter.
            free = marks.free_locks.pop() if drawn[door] and marks.free_locks else 0
            becomes[key] = FIRST_KEY_GLYPH + free - 1 if free else FLOOR_GLYPH
            becomes[door] = FIRST_DOOR_GLYPH + free - 1 if free else DOOR_GLYPH
    for glyph in wanted.copy():
        if drawn[glyph]:
            becomes[glyph] = glyph
            wanted.remove(glyph)
    # The footprint has a margin of one tile round the vault.
    x, y = x_of(placed.corner + stride + 1, stride), y_of(placed.corner + stride + 1, stride)
    width, height = footprint.width - 2, footprint.height - 2
    marks.vaults.append(PlacedVault(vault.name, x, y, width, height, vault.text.heading))
    floor = on_map(footprint.floor, footprint.width, placed.corner, stride)
    walls = on_map(footprint.walls, footprint.width, placed.corner, stride)
    _stamp_floor(marks.glyphs, marks.vault_of, floor, footprint, becomes, len(marks.vaults))
    _stamp_walls(
        marks.glyphs, layout.ground.owners, walls, footprint, door_cells(vault.legend.kinds)
    )


@kernel
def _glyphs_on_floor(footprint: Footprint) -> Ints:
    """How often each glyph is there."""
    counts = new_ints(GLYPH_COUNT)
    for cell in footprint.floor:
        counts[footprint.glyphs[cell]] += 1
    return counts


@kernel
def _stamp_floor(
    glyphs: Ints, vault_of: Ints, cells: Ints, footprint: Footprint, becomes: Ints, number: int
) -> None:
    for index in range(len(cells)):
        cell, glyph = cells[index], footprint.glyphs[footprint.floor[index]]
        vault_of[cell] = number
        if glyphs[cell] == UNDECIDED_GLYPH:  # Otherwise the stairs are there.
            glyphs[cell] = becomes[glyph]
            if glyph in (START_GLYPH, EXIT_GLYPH):
                becomes[glyph] = FLOOR_GLYPH


@kernel
def _stamp_walls(
    glyphs: Ints, owners: Ints, cells: Ints, footprint: Footprint, is_door: Mask
) -> None:
    """Spare doorways become rock, and those in use keep any door."""
    for index in range(len(cells)):
        cell = cells[index]
        if owners[cell] == 0:
            glyphs[cell] = ROCK_GLYPH
        elif is_door[footprint.glyphs[footprint.walls[index]]]:
            glyphs[cell] = DOOR_GLYPH
