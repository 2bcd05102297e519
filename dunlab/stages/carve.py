"""The stage in which a generator's own algorithm lays out the floor."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from dunlab.core import rng
from dunlab.core.grid import framed
from dunlab.core.random_stream import Rng
from dunlab.model.draft import Carving, Draft
from dunlab.model.drawn import Drawn
from dunlab.model.level import Level
from dunlab.model.settings import Aspect, Settings
from dunlab.model.stage import Stage, Story
from dunlab.model.story import Frame, carved, most_redraws, region_marks, sample
from dunlab.stages.drawing.seams import clearings, stamped
from dunlab.stages.drawing.story import under_drawing

Carve = Callable[[Any, int, int, Rng], Carving]  # of the settings, the width and the height
CarveRound = Callable[[Any, Drawn, Rng], Carving]  # for a map with a drawing

_RETRY_SECONDS = 0.6


def carving(
    carve: Carve,
    story: Story | None = None,
    port: str | None = None,
    round_drawing: CarveRound | None = None,
) -> Stage:
    """Without a story, the layout is a single step of the replay.

    Without `round_drawing`, the generator carves as ever, and the drawing is put over it.
    """
    told = partial(_story, story or _in_one_step)
    run = partial(_run, carve, round_drawing or partial(_regardless, carve))
    return Stage("carve", Aspect.LAYOUT, run, story=told, port=port)


def try_seed(seed: int, thrown_away: int) -> int:
    """The seed to carve from, after that many maps were thrown away."""
    return rng.derive(seed, rng.Purpose.RETRY + thrown_away) if thrown_away else seed


def kept_seed(level: Level) -> int:
    """The seed that the level's layout was carved from."""
    return try_seed(level.draft.seed, level.draft.thrown_away)


def carve_again(draft: Draft) -> None:
    if draft.before_retry:
        draft.before_retry()
    draft.thrown_away += 1
    _lay_out(draft)


def _run(carve: Carve, round_drawing: CarveRound, draft: Draft, settings: Settings) -> None:
    if draft.drawn:
        draft.carve = partial(_with_drawing, round_drawing, settings, draft.drawn)
    else:
        draft.carve = partial(carve, settings, draft.width, draft.height)
    _lay_out(draft)


def _regardless(carve: Carve, settings: Settings, drawn: Drawn, rng: Rng) -> Carving:
    carving = carve(settings, *drawn.size, rng)
    return replace(carving, layout=carving.layout | clearings(drawn))


def _with_drawing(carve: CarveRound, settings: Settings, drawn: Drawn, rng: Rng) -> Carving:
    return stamped(carve(settings, drawn, rng), drawn)


def _lay_out(draft: Draft) -> None:
    if draft.thrown_away:
        for kind in draft.carving.warnings:
            del draft.warnings[kind]
    draft.carving = draft.carve(Rng(try_seed(draft.seed, draft.thrown_away)))
    draft.floor = framed(draft.carving.layout)
    draft.warnings |= draft.carving.warnings


def _story(own_story: Story, level: Level, settings: Settings) -> Iterator[Frame]:
    draft = level.draft
    for attempt in sample(draft.thrown_away, most_redraws(level.tiles.size) // 4):
        floor = draft.carve(Rng(try_seed(draft.seed, attempt))).layout
        pieces, marks = region_marks(floor)
        fault = f"came out in {pieces:,} pieces" if pieces else "has no floor"
        caption = f"Try {attempt + 1} {fault}, and is thrown away."
        yield Frame("Retries", caption, carved(floor), marks, _RETRY_SECONDS)
    frames = own_story(level, settings)
    yield from under_drawing(frames, draft.drawn) if draft.drawn else frames


def _in_one_step(level: Level, settings: Settings) -> Iterator[Frame]:
    yield Frame("Layout", "The generator carves its floor.", carved(level.layout))
