"""The story of rooms: plots if the map is split, then rooms, hallways, corridors and loops."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.arrays import Ints, Mask
from dunlab.core.grid import unframed
from dunlab.core.wording import counted
from dunlab.generators.rooms.carving import Rooms, design
from dunlab.generators.rooms.corridors import HALLWAYS, LAST_JOINS, LOOPS
from dunlab.model.level import Level
from dunlab.model.story import Frame, Mark, carved, marks_where, most_steps, sample
from dunlab.stages.carve import kept_seed

_CHAPTERS = 5
_STEP_SECONDS = 0.5
_CHAPTER_SECONDS = 5


def story(level: Level, settings: Rooms) -> Iterator[Frame]:
    built = design(level.draft, settings, kept_seed(level))
    places, dug_by = (
        unframed(each, level.draft.stride) for each in (built.places, built.corridors.dug_by)
    )
    most = most_steps(level.tiles.size) // _CHAPTERS
    yield from _plots(built.cuts.reshape(-1, 4).tolist(), places.shape, settings, most)
    yield from building(places, built.place_count, most)
    if not built.place_count:
        yield Frame("Rooms", "No room fits on the map.", carved(level.layout))

    hallways, joins, total = (built.corridors.totals[at] for at in (HALLWAYS, LAST_JOINS, LOOPS))
    for chapter, done, last, purpose in (
        ("Hallways", 0, hallways, "The main rooms are joined first"),
        ("Corridors", hallways, joins, "The nearest parts that are still apart are joined"),
        ("Loops", joins, total, "Neighbours are given another way round"),
    ):
        for first, now, seconds in steps(done, last, most):
            floor = (places > 0) | among(dug_by, 1, now)
            new = among(dug_by, first, now)
            caption = (
                f"{_numbered('Corridor', first, now, total)}. {purpose}: {counted(new, 'tile')}."
            )
            yield Frame(chapter, caption, carved(floor), marks_where({Mark.DUG: new}), seconds)


def building(rooms: Ints, count: int, most: int) -> Iterator[Frame]:
    """The rooms appear in the order of their numbers."""
    for first, now, seconds in steps(0, count, most):
        new = among(rooms, first, now)
        caption = f"{_numbered('Room', first, now, count)}: {counted(new, 'tile')} of floor."
        marks = marks_where({Mark.BUILT: new})
        yield Frame("Rooms", caption, carved(among(rooms, 1, now)), marks, seconds)


def steps(
    done: int, last: int, most: int, seconds: float = _CHAPTER_SECONDS
) -> Iterator[tuple[int, int, float]]:
    """For each frame, the first and the last thing that it adds, and its seconds."""
    ends = [done + 1 + place for place in sample(last - done, most)]
    for now in ends:
        yield done + 1, now, min(_STEP_SECONDS, seconds / len(ends))
        done = now


def among(numbers: Ints, first: int, last: int) -> Mask:
    return (numbers >= first) & (numbers <= last)


def _plots(
    cuts: list[list[int]], shape: tuple[int, ...], settings: Rooms, most: int
) -> Iterator[Frame]:
    marks, rock = np.zeros(shape, np.uint8), carved(np.zeros(shape, np.bool_))
    reason = "The rooms are too many to scatter. " if settings.layout == "scatter" else ""
    for first, now, seconds in steps(0, len(cuts), most):
        for x, y, width, height in cuts[first - 1 : now]:
            marks[y : y + height, x : x + width] = Mark.CUT
        caption = f"{reason}{_numbered('Cut', first, now, len(cuts))}: {counted(now + 1, 'plot')}."
        yield Frame("Plots", caption, rock, marks, seconds)


def _numbered(noun: str, first: int, last: int, total: int) -> str:
    span = f"{noun} {last:,}" if first == last else f"{noun}s {first:,} to {last:,}"
    return f"{span} of {total:,}"
