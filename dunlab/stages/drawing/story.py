"""The replay of a drawing: it is laid first, stays through the carving, and is then joined up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from dunlab.core.errors import quoted
from dunlab.core.grid import unframed
from dunlab.core.wording import counted
from dunlab.model.draft import Draft
from dunlab.model.level import Level
from dunlab.model.settings import Settings
from dunlab.model.story import Backdrop, Frame, Mark, carved, marks_where, most_steps
from dunlab.stages.drawing.laying import drawing_alone


def laying_story(level: Level, settings: Settings) -> Iterator[Frame]:
    drawn = level.draft.drawn
    if level.draft.carving.is_planned:  # Its vaults and doors appear later, with its rooms.
        drawn = drawing_alone(level.draft, settings)
    floor, rock = (unframed(each, level.draft.stride) for each in (drawn.floor, drawn.rock))
    shown = floor | rock
    boxes = [np.s_[y : y + height, x : x + width] for _, x, y, width, height, _ in drawn.vaults]
    for box in boxes:
        shown[box] = False

    def frame(caption: str) -> Frame:
        marks = marks_where({Mark.UNDECIDED: ~shown})
        return Frame("Drawing", caption, carved(floor & shown), marks)

    if shown.any():
        yield frame(f"The drawing comes first: {counted(shown, 'tile')}, the same on every seed.")
    every = 1 + len(boxes) // most_steps(level.tiles.size)
    for number, (vault, box) in enumerate(zip(drawn.vaults, boxes, strict=True), 1):
        shown[box] = floor[box] | rock[box]
        if (len(boxes) - number) % every == 0:
            yield frame(
                f"Vault {number} of {len(boxes)}: the seed puts {quoted(vault.name)} at row "
                f"{vault.y}, column {vault.x}."
            )


def under_drawing(frames: Iterable[Frame], draft: Draft) -> Iterator[Frame]:
    """A generator's frames, with the drawing left as it is."""
    floor, rock = (unframed(each, draft.stride) for each in (draft.drawn.floor, draft.drawn.rock))
    decided, as_drawn = floor | rock, carved(floor)
    for frame in frames:
        is_drawn = decided & ~(rock & (frame.backdrops == Backdrop.BLOCK))
        backdrops = np.where(is_drawn, as_drawn, frame.backdrops)
        marks = None if frame.marks is None else frame.marks * ~decided
        yield replace(frame, backdrops=backdrops, marks=marks)


def joining_story(level: Level, settings: Settings) -> Iterator[Frame]:
    if level.draft.drawn.is_empty or level.draft.carving.is_planned:
        return
    yield Frame("Repair", "The carved floor meets the drawing.", carved(level.layout))
    yield from repairs(
        level,
        "Floor that is not worth joining, or cannot be, is filled",
        "Passages lead from the drawing's doorways and join the parts, round all drawn rock",
    )


def repairs(level: Level, filling: str, digging: str) -> Iterator[Frame]:
    """A frame for the floor that repair filled in, and one for the tunnels that it dug."""
    filled, dug = level.layout & ~level.floor, level.floor & ~level.layout
    if filled.any():
        caption, left = f"{filling}: {counted(filled, 'tile')}.", level.layout & level.floor
        yield Frame("Repair", caption, carved(left), marks_where({Mark.FILLED: filled}))
    if dug.any():
        caption = f"{digging}: {counted(dug, 'tile')} dug."
        yield Frame("Repair", caption, carved(level.floor), marks_where({Mark.DUG: dug}))
