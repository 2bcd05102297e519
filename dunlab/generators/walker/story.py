"""The walkers' story: round by round they dig, die, spawn and move."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.grid import Bytes
from dunlab.generators.walker.carving import (
    ALIVE,
    DIED_AT,
    JUST_SPAWNED,
    PLACES,
    ROUND,
    TOTAL_SPAWNED,
    Walker,
)
from dunlab.model.level import Level
from dunlab.model.story import Frame, Mark, carved, counted, most_steps, point_out
from dunlab.stages.carve import kept_seed

_CHAPTER = "Digging"
_ROUND_SECONDS = 0.15
_LONGEST_SECONDS = 16


def story(level: Level, settings: Walker) -> Iterator[Frame]:
    walk = settings.history(
        level.width, level.height, kept_seed(level), most_steps(level.tiles.size)
    )
    layout = walk.carved_in > 0
    marks = np.zeros(layout.shape, np.uint8)
    point_out(marks, level.width // 2, level.height // 2, Mark.WALKER)
    yield Frame(_CHAPTER, "One walker starts at the centre.", carved(walk.carved_in == 1), marks)

    seconds = min(_ROUND_SECONDS, _LONGEST_SECONDS / max(len(walk.snapshots), 1))
    last_round, last_alive, last_total = 0, 1, 0
    for shot in walk.snapshots.tolist():
        now, alive, spawned = shot[ROUND], shot[ALIVE], shot[TOTAL_SPAWNED] - last_total
        floor = layout & (walk.carved_in <= now)
        span = (
            f"Round {now:,}" if now == last_round + 1 else f"Rounds {last_round + 1:,} to {now:,}"
        )
        caption = (
            f"{span}: {counted(alive, 'walker')} ({spawned:,} spawned, "
            f"{last_alive + spawned - alive:,} died). "
            f"{np.count_nonzero(floor) / floor.size:.1%} of the map is dug."
        )
        _mark_walkers(marks, shot)
        yield Frame(_CHAPTER, caption, carved(floor), marks, seconds)
        last_round, last_alive, last_total = now, alive, shot[TOTAL_SPAWNED]

    ending = "The walkers stop" if layout.mean() >= settings.fill else "The walkers give up"
    caption = f"{ending} with {layout.mean():.1%} of the map dug. The goal was {settings.fill:.1%}."
    yield Frame(_CHAPTER, caption, carved(layout))


def _mark_walkers(marks: Bytes, shot: list[int]) -> None:
    places = shot[PLACES : PLACES + shot[ALIVE]]
    older = len(places) - shot[JUST_SPAWNED]
    spots = dict.fromkeys(places[:older], Mark.WALKER) | dict.fromkeys(places[older:], Mark.SPAWNED)
    if shot[DIED_AT] >= 0:
        spots.setdefault(shot[DIED_AT], Mark.WALKER_DIED)
    marks[:] = Mark.NONE
    for place, mark in spots.items():
        y, x = divmod(place, marks.shape[1])
        point_out(marks, x, y, mark)
