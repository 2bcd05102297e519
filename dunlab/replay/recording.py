"""A level's story, kept as the changes from each frame to the next."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dunlab.core.errors import DunlabError
from dunlab.core.grid import Bytes
from dunlab.core.seeds import seed_number
from dunlab.generators.arena import story as arena
from dunlab.generators.cave import story as cave
from dunlab.generators.walker import story as walker
from dunlab.model.level import Level
from dunlab.replay import finishing
from dunlab.replay.frames import Frame, carved
from dunlab.replay.marks import Mark
from dunlab.replay.plates import Plate

# A tile's state is one byte: `mark << PLATE_BITS | plate`. All tiles start at 0.
PLATE_BITS = 3

_STORIES: dict[str, Callable[[Any, Level, int], Iterator[Frame]]] = {
    "arena": arena.story,
    "cave": cave.story,
    "walker": walker.story,
}


@dataclass(frozen=True, eq=False)
class Step:
    """Each change is `gap << 8 | flip`: go on by `gap` tiles in row order, and XOR with `flip`.

    Applying a step's changes again undoes them, so a player can go backward as fast as forward.
    """

    chapter: str
    caption: str
    seconds: float
    changes: NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Replay:
    level: Level
    steps: tuple[Step, ...]
    plates: tuple[Plate, ...]  # those that some step shows
    legends: dict[str, list[Mark]]  # by chapter, in the order of play

    def grids(self) -> Iterator[tuple[Bytes, Bytes]]:
        """The plates and the marks at each step, as `[y, x]`."""
        states = np.zeros_like(self.level.tiles)
        for step in self.steps:
            states.flat[np.cumsum(step.changes >> 8, dtype=np.intp)] ^= step.changes.astype(
                np.uint8
            )
            yield states % (1 << PLATE_BITS), states // (1 << PLATE_BITS)


def record(level: Level) -> Replay:
    """Run the level's generator again, this time recording."""
    if not (recipe := level.recipe):
        raise DunlabError("This map was not made by a generator, so it has no replay.")
    story = _STORIES.get(recipe.generator, _without_a_story)
    frames = chain(story(recipe.settings, level, seed_number(recipe.seed)), finishing.story(level))
    steps = []
    seen: dict[str, NDArray[np.bool_]] = {}  # by chapter, the states that it has
    before = np.zeros(level.tiles.size, np.uint8)
    for frame in frames:
        states = frame.plates.flatten()
        if frame.marks is not None:
            states |= frame.marks.ravel() << np.uint8(PLATE_BITS)
        tiles = np.flatnonzero(states != before)
        changes = (np.diff(tiles, prepend=0) << 8 | (states ^ before)[tiles]).astype(np.uint32)
        steps.append(Step(frame.chapter, frame.caption, frame.seconds, changes))
        if frame.chapter not in seen:
            seen[frame.chapter] = np.bincount(states, minlength=256) > 0
        seen[frame.chapter][states[tiles]] = True
        before = states
    tables = {chapter: found.reshape(-1, 1 << PLATE_BITS) for chapter, found in seen.items()}
    return Replay(
        level,
        tuple(steps),
        tuple(plate for plate in Plate if any(table[:, plate].any() for table in tables.values())),
        {
            chapter: [mark for mark in Mark if mark and table[mark].any()]
            for chapter, table in tables.items()
        },
    )


def _without_a_story(_settings: object, level: Level, _seed: int) -> Iterator[Frame]:
    yield Frame("Layout", "The generator carves its floor.", carved(level.layout))
