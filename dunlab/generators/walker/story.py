"""The walkers' story: round by round they dig, die, spawn and move."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.arrays import NO_LIMIT, Bytes
from dunlab.core.grid import unframed, x_of, y_of
from dunlab.core.wording import counted
from dunlab.generators.walker.carving import (
    ALIVE,
    DIED_AT,
    JUST_SPAWNED,
    ROUNDS,
    SPAWNED,
    Walk,
    Walker,
    new_walk,
    walk_on,
)
from dunlab.model.level import Level
from dunlab.model.story import Frame, Mark, carved, most_steps, point_out
from dunlab.stages.carve import kept_seed

_CHAPTER = "Digging"
_ROUND_SECONDS = 0.15
_LONGEST_SECONDS = 16


def story(level: Level, settings: Walker) -> Iterator[Frame]:
    whole, walk = (new_walk(level.draft, settings, kept_seed(level)) for _ in range(2))
    walk_on(whole, settings, NO_LIMIT)
    rounds = int(whole.tally[ROUNDS])
    every = max(1, -(-rounds // most_steps(level.tiles.size)))
    layout, floor = (unframed(each.floor, level.draft.stride) for each in (whole, walk))
    marks = np.zeros(layout.shape, np.uint8)
    point_out(marks, level.width // 2, level.height // 2, Mark.WALKER)
    yield Frame(_CHAPTER, "One walker starts at the centre.", carved(floor), marks)

    seconds = min(_ROUND_SECONDS, _LONGEST_SECONDS / max(rounds // every, 1))
    last_round, last_alive, last_total = 0, 1, 0
    for _ in range(rounds // every):
        walk_on(walk, settings, every)
        tally = walk.tally.tolist()
        now, alive, spawned = tally[ROUNDS], tally[ALIVE], tally[SPAWNED] - last_total
        span = (
            f"Round {now:,}" if now == last_round + 1 else f"Rounds {last_round + 1:,} to {now:,}"
        )
        caption = (
            f"{span}: {counted(alive, 'walker')} ({spawned:,} spawned, "
            f"{last_alive + spawned - alive:,} died). "
            f"{np.count_nonzero(floor) / floor.size:.1%} of the map is dug."
        )
        _mark_walkers(marks, walk)
        yield Frame(_CHAPTER, caption, carved(floor), marks, seconds)
        last_round, last_alive, last_total = now, alive, tally[SPAWNED]

    ending = "The walkers stop" if layout.mean() >= settings.fill else "The walkers give up"
    caption = f"{ending} with {layout.mean():.1%} of the map dug. The goal was {settings.fill:.1%}."
    yield Frame(_CHAPTER, caption, carved(layout))


def _mark_walkers(marks: Bytes, walk: Walk) -> None:
    alive, died_at, stride = int(walk.tally[ALIVE]), int(walk.tally[DIED_AT]), walk.width + 2
    places = list(zip(walk.xs[:alive].tolist(), walk.ys[:alive].tolist(), strict=True))
    older = alive - int(walk.tally[JUST_SPAWNED])
    spots = dict.fromkeys(places[:older], Mark.WALKER) | dict.fromkeys(places[older:], Mark.SPAWNED)
    if died_at:
        spots.setdefault((x_of(died_at, stride), y_of(died_at, stride)), Mark.WALKER_DIED)
    marks[:] = Mark.NONE
    for (x, y), mark in spots.items():
        point_out(marks, x, y, mark)
