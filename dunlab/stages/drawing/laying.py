"""Lays the drawing on the map, and the vaults round it."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.errors import Shortfall
from dunlab.core.grid import Bytes, Mask
from dunlab.model.draft import Draft
from dunlab.model.drawing import ROCK, read_drawing
from dunlab.model.drawn import Drawn
from dunlab.model.tiles import DOOR, SECRET_DOOR
from dunlab.stages.drawing.doorways import STEPS
from dunlab.stages.drawing.glyphs import BARE, EXIT, OPEN, START, Meanings, meanings
from dunlab.stages.drawing.placing import Grain, Site, place_vaults
from dunlab.stages.drawing.settings import DrawingSettings


def lay(draft: Draft, settings: DrawingSettings, grain: Grain) -> Drawn | None:
    table, whole = meanings(settings), read_drawing(settings.drawing).glyphs
    glyphs = np.full((draft.height, draft.width), OPEN, np.uint8)
    glyphs[: whole.shape[0], : whole.shape[1]] = whole[: draft.height, : draft.width]
    faults = [*_off_the_map(whole, draft), *_made_sense_of(glyphs, table)]
    _set_doors_in_walls(glyphs, table)
    site, misses = place_vaults(
        Site.of(glyphs, table, grain, settings.safe_distance), settings, draft.seed
    )
    for fault in faults:
        draft.warn(Shortfall.DRAWING, fault)
    for miss in misses:
        draft.warn(Shortfall.VAULTS, miss)
    if (site.glyphs == OPEN).all():
        return None
    _make_room_for_blockers(site.glyphs, table)
    glyphs = site.glyphs
    pieces = table.kind[glyphs], table.lock[glyphs], table.blocks[glyphs]
    return Drawn(
        table.floor[glyphs], table.rock[glyphs], *pieces, site.vault_of, tuple(site.placed)
    )


def _off_the_map(whole: Bytes, draft: Draft) -> Iterator[str]:
    outside = whole != OPEN
    outside[: draft.height, : draft.width] = False
    if outside.any():
        yield (
            f"Part of `drawing` lies off the {draft.width} x {draft.height} map, first at "
            f"{_first(outside)}, and is left out. Raise `width` and `height` to see it."
        )


def _made_sense_of(glyphs: Bytes, table: Meanings) -> Iterator[str]:
    """Turn what cannot be into bare floor."""
    strange = table.floor[glyphs] & (table.kind[glyphs] == 0) & (glyphs != BARE)
    if strange.any():
        yield (
            f"`drawing` has {chr(glyphs[strange][0])!r} at {_first(strange)}, which is no piece's "
            "letter, so it is bare floor."
        )
        glyphs[strange] = BARE
    for glyph, name in ((START, "start"), (EXIT, "exit")):
        extra = glyphs == glyph
        extra.flat[extra.argmax()] = False
        if extra.any():
            yield f"`drawing` has a second {name} at {_first(extra)}, which is left as bare floor."
            glyphs[extra] = BARE


def _set_doors_in_walls(glyphs: Bytes, table: Meanings) -> None:
    """Undecided tiles to either side of a door become rock."""
    for y, x in np.argwhere(np.isin(table.kind[glyphs], (DOOR, SECRET_DOOR))).tolist():
        row, column = glyphs[y, max(x - 1, 0) : x + 2], glyphs[max(y - 1, 0) : y + 2, x]
        for along, across in ((column, row), (row, column)):
            is_passage = len(along) == 3 and not table.rock[along].any()
            if is_passage and np.count_nonzero(table.floor[across]) == 1:
                across[across == OPEN] = ord(ROCK)
                break


def _make_room_for_blockers(glyphs: Bytes, table: Meanings) -> None:
    """A piece that blocks gets floor to be touched from, away from the map's edge."""
    height, width = glyphs.shape
    for y, x in np.argwhere(table.blocks[glyphs]).tolist():
        sides = [
            (y + dy, x + dx) for dx, dy in STEPS if 0 <= y + dy < height and 0 <= x + dx < width
        ]
        if not any(table.floor[glyphs[at]] and not table.blocks[glyphs[at]] for at in sides):
            sides.sort(key=lambda at: -min(at[0], at[1], height - 1 - at[0], width - 1 - at[1], 2))
            for side in [at for at in sides if glyphs[at] == OPEN][:1]:
                glyphs[side] = BARE


def _first(tiles: Mask) -> str:
    row, column = divmod(int(tiles.argmax()), tiles.shape[1])
    return f"row {row}, column {column}"
