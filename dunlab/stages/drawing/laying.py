"""Lays the drawing and the stairs on the map, and the vaults round them."""

from functools import lru_cache
from typing import Any

import numpy as np

from dunlab.core.arrays import (
    Bytes,
    Ints,
    Mask,
    cells_where,
    count_true,
    first_true,
    look_up,
    new_bytes,
    new_ints,
    new_mask,
)
from dunlab.core.errors import Shortfall
from dunlab.core.grid import Box, cell_at, count_around, dilated, inset, neighbours, x_of, y_of
from dunlab.core.jit import inner, kernel
from dunlab.core.subset import python_only
from dunlab.model.draft import Draft, Point, Stairs
from dunlab.model.drawing import FLOOR_GLYPH, ROCK_GLYPH, UNDECIDED_GLYPH, read_drawing, read_sketch
from dunlab.model.drawn import Drawn, PlacedVault, nothing_drawn, place_of
from dunlab.model.own_pieces import OwnRule, own_rules
from dunlab.model.tiles import DOORS, ONE_WAY_DOOR
from dunlab.stages.drawing.doorways import find_doorways
from dunlab.stages.drawing.glyphs import EXIT_GLYPH, START_GLYPH, Legend, cut_out, legend_for
from dunlab.stages.drawing.placing import place_vaults
from dunlab.stages.drawing.poses import clear_strange_glyphs, strange_glyphs
from dunlab.stages.drawing.settings import DrawingSettings


def lay_drawing(draft: Draft, settings: DrawingSettings) -> None:
    if not settings.vaults:
        lay_drawing_alone(draft, settings)
        return
    rules = own_rules(settings)
    _warn_of_drawing(draft, settings)
    glyphs = tidy_glyphs(settings.drawing, rules, draft.width, draft.height, draft.stairs)
    board = place_vaults(draft, settings, glyphs)
    draft.drawn = read_glyphs(draft, board.glyphs, rules, board.vault_of, board.placed)
    draft.drawn.exit_vault = board.exit_vault


def lay_drawing_alone(draft: Draft, settings: DrawingSettings) -> None:
    _warn_of_drawing(draft, settings)
    draft.drawn = drawing_alone(draft, settings)


def drawing_alone(draft: Draft, settings: Any) -> Drawn:
    """The drawing and the stairs, without vaults."""
    stairs = draft.stairs
    if not settings.drawing and stairs.arrival is None and stairs.departure is None:
        return nothing_drawn(draft.size)
    rules = own_rules(settings)
    glyphs = tidy_glyphs(settings.drawing, rules, draft.width, draft.height, stairs)
    return read_glyphs(draft, glyphs.copy(), rules, new_ints(draft.size), [])


def glyphs_on_map(drawing: str, width: int, height: int, stairs: Stairs) -> Ints:
    """The drawing as a grid of the map's size, with the stairs in place of its own ends."""
    glyphs = cut_out(read_sketch(drawing), Box(0, 0, width, height)).glyphs
    if stairs.has_floor_above:
        _move_end(glyphs, width + 2, START_GLYPH, stairs.arrival)
    if stairs.departure is not None:
        _move_end(glyphs, width + 2, EXIT_GLYPH, stairs.departure)
    return glyphs


def _move_end(glyphs: Ints, stride: int, glyph: int, place: Point | None) -> None:
    for cell in cells_where(glyphs == glyph):
        glyphs[cell] = FLOOR_GLYPH
    if place is not None:
        glyphs[cell_at(place.x, place.y, stride)] = glyph


@lru_cache(maxsize=2)
def tidy_glyphs(
    drawing: str, rules: tuple[OwnRule, ...], width: int, height: int, stairs: Stairs
) -> Ints:
    """Strange letters and second ends become floor, and doors get walls. The result is shared."""
    glyphs = glyphs_on_map(drawing, width, height, stairs)
    if drawing:
        clear_strange_glyphs(glyphs, legend_for(rules))
        for end in (START_GLYPH, EXIT_GLYPH):
            for cell in cells_where(glyphs == end)[1:]:
                glyphs[cell] = FLOOR_GLYPH
        _set_doors_in_walls(glyphs, width + 2, legend_for(rules))
    return glyphs


@kernel
def _set_doors_in_walls(glyphs: Ints, stride: int, legend: Legend) -> None:
    """Turn the undecided tiles to either side of a door into rock."""
    kinds, rock, floor = legend.kinds, legend.rock, legend.floor
    for cell in range(len(glyphs)):
        if kinds[glyphs[cell]] in DOORS:
            for turn in range(2):
                along, across = 1 if turn else stride, stride if turn else 1
                ahead, behind = glyphs[cell + along], glyphs[cell - along]
                is_passage = min(ahead, behind) > 0 and not (rock[ahead] or rock[behind])
                if kinds[glyphs[cell]] == ONE_WAY_DOOR:
                    is_passage = legend.facings[glyphs[cell]] % 2 == turn
                left, right = glyphs[cell + across], glyphs[cell - across]
                if is_passage and not (floor[left] or floor[right]):
                    for post in (cell + across, cell - across):
                        if glyphs[post] == UNDECIDED_GLYPH:
                            glyphs[post] = ROCK_GLYPH
                    break


def read_glyphs(
    draft: Draft,
    glyphs: Ints,
    rules: tuple[OwnRule, ...],
    vault_of: Ints,
    vaults: list[PlacedVault],
) -> Drawn:
    """Turn the finished glyphs into the grids that later stages read."""
    legend, size, stride, body = legend_for(rules), draft.size, draft.stride, draft.body_size
    _make_room_for_blockers(glyphs, stride, legend.blocks & (legend.kinds > 0), legend.passable)
    floor, rock = look_up(legend.floor, glyphs), look_up(legend.rock, glyphs)
    if count_true(floor | rock) == 0:
        return nothing_drawn(size)
    kinds, locks = _translated(legend.kinds, glyphs), _translated(legend.locks, glyphs)
    blocked, lone = look_up(legend.blocks, glyphs), new_mask(size)
    _find_lone_pieces(kinds > 0, floor, rock, stride, lone)
    clearings = (
        dilated(lone, stride, 1) & inset(1, stride, size) & ~rock if count_true(lone) else lone
    )
    doorways = find_doorways(floor & ~blocked, rock, glyphs == UNDECIDED_GLYPH, stride, body, False)
    drawn = Drawn(
        False,
        floor,
        rock,
        blocked,
        clearings,
        lone,
        kinds,
        locks,
        _translated(legend.facings, glyphs),
        _translated(legend.surfaces, glyphs),
        vault_of,
        vaults,
        doorways,
    )
    drawn.start, drawn.exit = first_true(glyphs == START_GLYPH), first_true(glyphs == EXIT_GLYPH)
    drawn.has_gates = count_true((locks > 0) | (kinds == ONE_WAY_DOOR)) > 0
    return drawn


@kernel
def _translated(table: Bytes, glyphs: Ints) -> Bytes:
    found = new_bytes(len(glyphs))
    for cell in range(len(glyphs)):
        found[cell] = table[glyphs[cell]]
    return found


@kernel
def _find_lone_pieces(pieces: Mask, floor: Mask, rock: Mask, stride: int, lone: Mask) -> None:
    for cell in cells_where(pieces):
        lone[cell] = count_around(floor, stride, cell) <= 2 and not count_around(rock, stride, cell)


@kernel
def _make_room_for_blockers(glyphs: Ints, stride: int, blocks: Mask, passable: Mask) -> None:
    """Give each piece that blocks a tile of floor to be touched from, away from the map's edge."""
    for cell in cells_where(look_up(blocks, glyphs)):
        best, deepest, can_be_touched = 0, -1, False
        for side in neighbours(cell, stride):
            can_be_touched |= passable[glyphs[side]]
            if glyphs[side] == UNDECIDED_GLYPH and _depth(side, stride, len(glyphs)) > deepest:
                best, deepest = side, _depth(side, stride, len(glyphs))
        if best and not can_be_touched:
            glyphs[best] = FLOOR_GLYPH


@inner
def _depth(cell: int, stride: int, size: int) -> int:
    """How far a tile is from the map's edge, where 2 is far enough."""
    x, y = x_of(cell, stride), y_of(cell, stride)
    return min(x, y, stride - 3 - x, size // stride - 3 - y, 2)


@python_only
def _warn_of_drawing(draft: Draft, settings: DrawingSettings) -> None:
    if drawing := settings.drawing:
        for fault in _faults(drawing, own_rules(settings), draft.width, draft.height, draft.stairs):
            draft.warn(Shortfall.DRAWING, fault)


@lru_cache(maxsize=64)
def _faults(
    drawing: str, rules: tuple[OwnRule, ...], width: int, height: int, stairs: Stairs
) -> list[str]:
    faults, outside = [], read_drawing(drawing).decided.copy()
    outside[:height, :width] = False
    for row, column in np.argwhere(outside)[:1].tolist():
        faults.append(
            f"Part of `drawing` lies off the {width} x {height} map, first at row {row}, column "
            f"{column}, and is left out. Raise `width` and `height` to see it."
        )
    glyphs, stride = glyphs_on_map(drawing, width, height, stairs), width + 2
    if cell := first_true(strange_glyphs(glyphs, legend_for(rules))):
        faults.append(
            f"`drawing` has {chr(glyphs[cell])!r} at {place_of(cell, stride)}, which is no piece's "
            "letter, so it is bare floor."
        )
    for glyph, name in ((START_GLYPH, "start"), (EXIT_GLYPH, "exit")):
        for cell in cells_where(glyphs == glyph)[1:2].tolist():
            place = place_of(cell, stride)
            faults.append(f"`drawing` has a second {name} at {place}, which is left as bare floor.")
    return faults
