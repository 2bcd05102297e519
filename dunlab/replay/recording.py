"""A level's story, kept as the changes from each frame to the next."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dunlab.core.arrays import Bytes
from dunlab.core.errors import DunlabError
from dunlab.model.level import Level
from dunlab.model.story import Backdrop, Frame, Mark
from dunlab.recipes.recipe import Recipe

# A tile's state is one byte: `mark << BACKDROP_BITS | backdrop`. All tiles start at 0.
BACKDROP_BITS = 3


@dataclass(frozen=True, eq=False)
class Step:
    """Each change is `gap << 8 | flip`: go on by `gap` tiles in row order, and XOR with `flip`.

    Applying a step's changes again undoes them, so a replay can go backward as fast as forward.
    """

    chapter: str
    caption: str
    seconds: float
    changes: NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Replay:
    level: Level
    steps: tuple[Step, ...]
    backdrops: tuple[Backdrop, ...]  # those that some step shows
    legends: dict[str, list[Mark]]  # by chapter, in the order of play

    def grids(self) -> Iterator[tuple[Bytes, Bytes]]:
        """The backdrops and the marks at each step, as `[y, x]`."""
        states = np.zeros_like(self.level.tiles)
        for step in self.steps:
            states.flat[np.cumsum(step.changes >> 8, dtype=np.intp)] ^= step.changes.astype(
                np.uint8
            )
            yield states % (1 << BACKDROP_BITS), states // (1 << BACKDROP_BITS)


def record(level: Level) -> Replay:
    """Run the level's generator again, this time recording."""
    if not (recipe := level.recipe):
        raise DunlabError("This map was not made by a generator, so it has no replay.")
    steps = []
    seen: dict[str, NDArray[np.bool_]] = {}  # by chapter, the states that it has
    before = np.zeros(level.tiles.size, np.uint8)
    for frame in _frames(level, recipe):
        states = frame.backdrops.flatten()
        if frame.only is not None:
            states = np.where(frame.only.ravel(), states, before % (1 << BACKDROP_BITS))
        if frame.marks is not None:
            states |= frame.marks.ravel() << np.uint8(BACKDROP_BITS)
        tiles = np.flatnonzero(states != before)
        changes = (np.diff(tiles, prepend=0) << 8 | (states ^ before)[tiles]).astype(np.uint32)
        steps.append(Step(frame.chapter, frame.caption, frame.seconds, changes))
        if frame.chapter not in seen:
            seen[frame.chapter] = np.bincount(states, minlength=256) > 0
        seen[frame.chapter][states[tiles]] = True
        before = states
    tables = {chapter: found.reshape(-1, 1 << BACKDROP_BITS) for chapter, found in seen.items()}
    return Replay(
        level,
        tuple(steps),
        tuple(
            backdrop
            for backdrop in Backdrop
            if any(table[:, backdrop].any() for table in tables.values())
        ),
        {
            chapter: [mark for mark in Mark if mark and table[mark].any()]
            for chapter, table in tables.items()
        },
    )


def _frames(level: Level, recipe: Recipe) -> Iterator[Frame]:
    for stage in recipe.record.stages:
        if stage.story:
            yield from stage.story(level, recipe.settings)
    lit = "The torches are lit, and the" if level.stats["torches"] else "The"
    yield Frame("Done", f"{lit} level is finished.", np.full_like(level.tiles, Backdrop.FINISHED))
