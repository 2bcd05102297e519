"""The arena's story: each attempt, and for a rejection the flood fill that shows why.

The generator decides without flooding. The flood here explains a verdict, and never makes one.
"""

from collections.abc import Iterator

import numpy as np

from dunlab.core.arrays import Bytes, Ints, Mask
from dunlab.core.grid import tiles_of, unframed
from dunlab.core.wording import counted
from dunlab.generators.arena.carving import Arena, try_obstacles
from dunlab.measure import tile_facts
from dunlab.model.level import Level
from dunlab.model.story import (
    READING_SECONDS,
    Backdrop,
    Frame,
    Mark,
    carved,
    marks_where,
    most_redraws,
    most_steps,
    point_out,
    sample,
)
from dunlab.stages.carve import kept_seed

_CHAPTER = "Attempts"
_WAVES = 6  # frames to a flood
_WAVE_SECONDS = 0.1
_ATTEMPT_SECONDS = 0.35
_LONGEST_SECONDS = 12  # for the attempts, without the floods
# Play lingers on this many floods. More would take minutes, or else flash.
_PLAYED_FLOODS = 12


def story(level: Level, settings: Arena) -> Iterator[Frame]:
    attempts = try_obstacles(level.draft, settings, kept_seed(level))
    xs, ys = tiles_of(attempts.cells, level.draft.stride).T
    board = _Board(level, xs, ys, attempts.rejected[attempts.cells], attempts.wanted)
    goal = counted(attempts.wanted, "obstacle")
    yield board.frame(f"The arena starts open. The goal is {goal}.", board.marks())

    steps, rejections = most_steps(level.tiles.size) // 2, np.flatnonzero(board.is_rejected)
    floods = min(steps // (_WAVES + 2), most_redraws(level.tiles.size) // 2)
    explained = rejections[sample(len(rejections), floods)]
    played = explained[sample(len(explained), _PLAYED_FLOODS)]
    stops = sorted({*sample(len(xs), steps), *explained.tolist()})
    seconds = min(_ATTEMPT_SECONDS, _LONGEST_SECONDS / max(len(stops), 1))
    for stop in stops:
        if stop not in explained:
            yield board.attempt_until(stop + 1, seconds)
            continue
        if board.tried < stop:
            yield board.attempt_until(stop, seconds)
        yield from board.explain_rejection(is_played=stop in played)

    outcome = f"Placed {board.placed:,} of {goal} in {counted(board.tried, 'attempt')}"
    yield board.frame(f"{outcome}, with {counted(board.rejected, 'rejection')}.", board.marks())


class _Board:
    """The arena as it stands after the first `tried` attempts."""

    def __init__(self, level: Level, xs: Ints, ys: Ints, is_rejected: Mask, wanted: int) -> None:
        self.xs, self.ys, self.is_rejected, self.wanted = xs, ys, is_rejected, wanted
        self.centre = level.width // 2, level.height // 2
        self.is_placed = ~is_rejected & ((xs != self.centre[0]) | (ys != self.centre[1]))
        drawn = level.draft.drawn
        self.floor = ~unframed(drawn.rock | drawn.blocked, level.draft.stride)
        self.rejected = np.zeros(level.tiles.shape, np.bool_)
        self.tried = self.placed = 0

    def frame(self, caption: str, marks: Bytes, seconds: float = READING_SECONDS) -> Frame:
        return Frame(_CHAPTER, caption, carved(self.floor, Backdrop.BLOCK), marks, seconds)

    def marks(
        self, masks: dict[Mark, Mask] | None = None, trying: tuple[int, int] | None = None
    ) -> Bytes:
        marks = marks_where((masks or {}) | {Mark.REJECTED: self.rejected})
        point_out(marks, *self.centre, Mark.CENTRE)
        if trying:
            point_out(marks, *trying, Mark.TRIED)
        return marks

    def attempt_until(self, stop: int, seconds: float) -> Frame:
        batch = slice(self.tried, stop)
        where = self.ys[batch], self.xs[batch]
        self.floor[where], self.rejected[where] = ~self.is_placed[batch], self.is_rejected[batch]
        placed, rejected = int(self.is_placed[batch].sum()), int(self.is_rejected[batch].sum())
        self.placed += placed
        if stop - self.tried == 1:
            subject, trying = self._next_attempt()
            passed_over = "rejected" if rejected else "passed over, as the player starts here"
            news = "placed" if placed else passed_over
        else:
            subject, trying = f"Attempts {self.tried + 1:,} to {stop:,}", None
            news = f"{placed:,} placed, {rejected:,} rejected"
        self.tried = stop
        caption = f"{subject}: {news}. Obstacles: {self.placed:,} of {self.wanted:,}."
        return self.frame(caption, self.marks(trying=trying), seconds)

    def explain_rejection(self, is_played: bool) -> Iterator[Frame]:
        subject, (x, y) = self._next_attempt()
        self.floor[y, x] = False
        steps = tile_facts.steps_from(self.floor, *self.centre)
        reached = steps >= 0
        total = counted(self.floor, "open cell")
        is_cut = (self.floor & ~reached).any()
        for wave in sample(int(steps.max()) + 1, _WAVES) if is_cut else ():
            wet = reached & (steps <= wave)
            caption = f"{subject}: flooding from the centre, {int(wet.sum()):,} of {total} so far."
            marks = self.marks({Mark.REACHED: wet}, (x, y))
            yield self.frame(caption, marks, _WAVE_SECONDS * is_played)
        caption = f"{subject} is rejected: the flood reached {int(reached.sum()):,} of {total}."
        marks = self.marks({Mark.REACHED: reached, Mark.CUT_OFF: self.floor}, (x, y))
        if not is_cut:
            caption = f"{subject} is rejected: it would leave too narrow a gap."
            marks = self.marks(trying=(x, y))
        yield self.frame(caption, marks, READING_SECONDS * is_played)
        self.floor[y, x] = self.rejected[y, x] = True
        self.tried += 1

    def _next_attempt(self) -> tuple[str, tuple[int, int]]:
        x, y = int(self.xs[self.tried]), int(self.ys[self.tried])
        return f"Attempt {self.tried + 1:,} at ({x}, {y})", (x, y)
