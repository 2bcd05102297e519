"""The cave's story: tries thrown away, noise, loops and repair."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.grid import Bytes, Mask
from dunlab.generators.cave.carving import Cave
from dunlab.measure import tile_facts
from dunlab.model.level import Level
from dunlab.replay.frames import Frame, carved, counted, most_redraws, sample
from dunlab.replay.marks import Mark, marks_where
from dunlab.stages.connect import try_seed

_RETRY_SECONDS = 0.6


def story(settings: Cave, level: Level, seed: int) -> Iterator[Frame]:
    thrown_away = int(level.stats["connectivity_rejections"])
    redraws = most_redraws(level.tiles.size)
    for attempt in sample(thrown_away, redraws // 4):
        floor = settings.carve(level.width, level.height, try_seed(seed, attempt)).layout
        pieces, marks = _pieces(floor)
        fault = f"came out in {pieces:,} pieces" if pieces else "has no floor"
        caption = f"Try {attempt + 1} {fault}, and is thrown away."
        yield Frame("Retries", caption, carved(floor), marks, _RETRY_SECONDS)

    states = settings.history(level.width, level.height, try_seed(seed, thrown_away))
    subject = f"Try {thrown_away + 1}, noise" if thrown_away else "Noise"
    caption = (
        f"{subject}: each inner tile is floor with a chance of {100 * settings.density:.4g}%. "
        f"That gives {counted(states[0], 'tile')}."
    )
    yield Frame("Noise", caption, carved(states[0]))
    for loop in sample(settings.loops, redraws):
        before, after = states[loop : loop + 2]
        born, died = after & ~before, before & ~after
        news = f"{counted(born, 'birth')} and {counted(died, 'death')}"
        caption = (
            f"Loop {loop + 1} of {settings.loops}: {news}, leaving {counted(after, 'floor tile')}."
        )
        marks = marks_where({Mark.BORN: born, Mark.DIED: died})
        yield Frame("Loops", caption, carved(after), marks)
    yield from _repair(settings, states[-1], level.floor)


def _repair(settings: Cave, layout: Mask, repaired: Mask) -> Iterator[Frame]:
    pieces, marks = _pieces(layout)
    if pieces <= 1:
        outcome = "The cave is in one piece" if pieces else "No floor is left"
        yield Frame("Repair", f"{outcome}, so there is nothing to repair.", carved(layout))
        return
    plan = {
        "none": ", which are left apart",
        "reject": ". That was the last try, so it is repaired",
    }.get(settings.connect, "")
    yield Frame("Repair", f"The cave is in {pieces:,} pieces{plan}.", carved(layout), marks)

    filled, dug = layout & ~repaired, repaired & ~layout
    if filled.any():
        doomed = (
            "All but the largest cave is"
            if settings.connect == "largest"
            else f"Pockets of fewer than {settings.min_region} tiles are"
        )
        caption = f"{doomed} filled in: {counted(filled, 'tile')}."
        yield Frame("Repair", caption, carved(layout & ~filled), marks_where({Mark.FILLED: filled}))
    if dug.any():
        caption = f"Tunnels join the caves where they are nearest: {counted(dug, 'tile')} dug."
        yield Frame("Repair", caption, carved(layout & ~filled | dug), marks_where({Mark.DUG: dug}))


def _pieces(floor: Mask) -> tuple[int, Bytes]:
    """How many regions there are, and marks that tell the largest from the others."""
    labels = tile_facts.regions(floor)
    sizes = np.bincount(labels[floor], minlength=1)
    largest = floor & (labels == sizes.argmax())
    return len(sizes) - 1, marks_where({Mark.LARGEST: largest, Mark.APART: floor})
