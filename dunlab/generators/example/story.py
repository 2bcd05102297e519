"""The collapse's story: the map is decided patch by patch."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.grid import unframed
from dunlab.core.wording import counted
from dunlab.generators.example.carving import Example, departures, fill_map
from dunlab.model.level import Level
from dunlab.model.story import READING_SECONDS, Frame, Mark, carved, marks_where, most_steps, sample
from dunlab.stages.carve import kept_seed

_CHAPTER = "Collapse"
_MOST_FRAMES = 240
_FRAME_SECONDS = 0.05


def story(level: Level, settings: Example) -> Iterator[Frame]:
    result = fill_map(level.draft, settings, kept_seed(level))
    layout, contradictions = unframed(result.floor, level.draft.stride), result.contradictions
    decided_at = result.decided_at.reshape(layout.shape)
    steps = np.unique(decided_at)
    frames = min(most_steps(layout.size), _MOST_FRAMES)
    for step in steps[sample(len(steps), frames)].tolist():
        is_open = decided_at > step
        caption = (
            f"Choice {step:,}: the tile with the fewest options takes a patch of the example. "
            if step
            else "At first, a tile may be the middle of any patch of the example. "
        )
        yield Frame(
            _CHAPTER,
            f"{caption}Undecided: {counted(is_open, 'tile')}.",
            carved(layout & ~is_open),
            marks_where({Mark.UNDECIDED: is_open}),
            _FRAME_SECONDS if step else READING_SECONDS,
        )
    departed = departures(level.draft, settings, result.floor)
    outcome = (
        f"The map departs from the example at {counted(departed, 'tile')}."
        if departed.any()
        else "Every 3 x 3 patch is one of the example's."
    )
    redone = f" {counted(contradictions, 'contradiction')} had to be undone." * (contradictions > 0)
    yield Frame(_CHAPTER, outcome + redone, carved(layout), marks_where({Mark.REJECTED: departed}))
