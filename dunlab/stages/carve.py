"""The stage in which a generator's own algorithm lays out the floor."""

from collections.abc import Iterator
from functools import partial

from dunlab.core.arrays import erased
from dunlab.core.grid import unframed
from dunlab.core.rng import FOR_RETRY, Seed64, derive
from dunlab.core.subset import python_only
from dunlab.model.draft import Carving, Draft
from dunlab.model.level import Level
from dunlab.model.settings import Aspect, Settings
from dunlab.model.stage import Stage, Story
from dunlab.model.story import Frame, carved, most_redraws, region_marks, sample
from dunlab.stages.drawing.story import under_drawing

_RETRY_SECONDS = 0.6


def carve_floor(draft: Draft, settings: Settings) -> None:
    carving = _carve_try(draft, settings, draft.thrown_away)
    _take_warnings(draft, carving)
    draft.carving, draft.floor = carving, carving.layout.copy()


def carve_again(draft: Draft, settings: Settings) -> None:
    _drop_warnings(draft)
    draft.thrown_away += 1
    carve_floor(draft, settings)


def try_seed(seed: Seed64, thrown_away: int) -> Seed64:
    """The seed to carve from, after that many maps were thrown away."""
    return derive(seed, FOR_RETRY + thrown_away) if thrown_away else seed


def _carve_try(draft: Draft, settings: Settings, thrown_away: int) -> Carving:
    """Whatever the generator makes of the drawing, the drawing has the last word."""
    carving = draft.generator.carve(draft, settings, try_seed(draft.seed, thrown_away))
    if not draft.drawn.is_empty:
        carving.layout = carving.layout & ~draft.drawn.rock | draft.drawn.floor
        carving.rooms = erased(carving.rooms, ~carving.layout, 0)
    return carving


@python_only
def _take_warnings(draft: Draft, carving: Carving) -> None:
    draft.warnings |= carving.warnings


@python_only
def _drop_warnings(draft: Draft) -> None:
    for kind in draft.carving.warnings:
        del draft.warnings[kind]


def carving(story: Story | None = None) -> Stage:
    """The stage, with a generator's story. Without one, the layout is one step of the replay."""
    return Stage(Aspect.LAYOUT, carve_floor, story=partial(_story, story or _in_one_step))


def kept_seed(level: Level) -> Seed64:
    """The seed that the level's layout was carved from."""
    return try_seed(level.draft.seed, level.draft.thrown_away)


def _story(own_story: Story, level: Level, settings: Settings) -> Iterator[Frame]:
    draft = level.draft
    for attempt in sample(draft.thrown_away, most_redraws(level.tiles.size) // 4):
        floor = unframed(_carve_try(draft, settings, attempt).layout, draft.stride)
        pieces, marks = region_marks(floor)
        fault = f"came out in {pieces:,} pieces" if pieces else "has no floor"
        caption = f"Try {attempt + 1} {fault}, and is thrown away."
        yield Frame("Retries", caption, carved(floor), marks, _RETRY_SECONDS)
    frames = own_story(level, settings)
    # A plan's vaults and doors count as drawn, but they come with its rooms.
    yield from frames if draft.carving.is_planned else under_drawing(frames, draft)


def _in_one_step(level: Level, settings: Settings) -> Iterator[Frame]:
    yield Frame("Layout", "The generator carves its floor.", carved(level.layout))
