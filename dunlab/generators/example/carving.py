"""The settings of maps from an example, and what is tried when the example will not do."""

import numpy as np

from dunlab.core.arrays import Mask, count_true
from dunlab.core.errors import DunlabError, Shortfall
from dunlab.core.grid import Box, beside, box_mask, dilated, inset, unframed
from dunlab.core.rng import Seed64, scaled, threshold
from dunlab.core.subset import python_only
from dunlab.core.wording import counted
from dunlab.generators.example import examples
from dunlab.generators.example.collapse import Collapsed, collapse
from dunlab.generators.example.windows import (
    ALONE,
    IN_ROCK,
    REPEATED,
    codes_in,
    count_windows,
    learn,
)
from dunlab.model.draft import Carving, Draft, carving_of
from dunlab.model.drawing import read_drawing, tidy_drawing
from dunlab.model.settings import Settings, Text, param, share, text_param

# From density 0 to 1, each floor tile makes a window from 55 to 145 per cent as likely.
_LEAST_FAVOUR, _FAVOUR_SPAN = 55, 90


def _tidy_example(name: str, given: object) -> str:
    text = tidy_drawing(name, given)
    if min(read_drawing(text).glyphs.shape) < 3 or not count_windows(text, False, ALONE)[1:].any():
        raise DunlabError(f"{name} needs at least 3 x 3 drawn tiles with some floor among them.")
    return text


class Example(Settings):
    width: int = 56
    height: int = 30
    min_region: int = 16
    furnishing: str = "areas"
    example: str = text_param(
        examples.KEEP,
        "Example",
        "A small map. Each 3 x 3 patch of the new one is a patch of this.",
        Text("a drawing", _tidy_example),
    )
    density: float = share(
        0.5, "Density", "How much floor there is. At 50%, patches are as common as in the example."
    )
    turns: bool = param(
        True, "Turn and mirror", "Use the example's patches every way round, not only as drawn."
    )


def carve(draft: Draft, settings: Example, seed: Seed64) -> Carving:
    carving = carving_of(draft, fill_map(draft, settings, seed).floor)
    _warn_of_departures(draft, settings, carving)
    return carving


def fill_map(draft: Draft, settings: Example, seed: Seed64) -> Collapsed:
    drawn = draft.drawn
    result = _within_walls(draft, settings, drawn.floor, seed)
    if count_true(result.floor & beside(result.floor, draft.stride)):
        return result
    # No two floor tiles touch, so the middle is opened for a start and an exit.
    middle = Box(draft.width // 2 - 1, draft.height // 2 - 1, 2, 2)
    floor = drawn.floor | box_mask(middle, draft.stride, draft.size) & ~drawn.rock
    return _within_walls(draft, settings, floor, seed)


def _within_walls(draft: Draft, settings: Example, floor: Mask, seed: Seed64) -> Collapsed:
    """If the example cannot fill the map, it is learnt again with rock round it, which can."""
    favour = _LEAST_FAVOUR + scaled(threshold(settings.density), _FAVOUR_SPAN)
    windows = learn(settings.example, settings.turns, _surround(draft), favour)
    result = collapse(windows, floor, draft.drawn.rock, draft.stride, draft.is_cropped, seed)
    if result.is_filled:
        return result
    windows = learn(settings.example, settings.turns, IN_ROCK, favour)
    return collapse(windows, floor, draft.drawn.rock, draft.stride, False, seed)


def _surround(draft: Draft) -> int:
    return REPEATED if draft.is_cropped else ALONE


def departures(draft: Draft, settings: Example, layout: Mask) -> Mask:
    """The tiles, `[y, x]`, whose window the example lacks.

    Those by a drawn tile are excused, and so are those by the wall of a cropped map.
    """
    counts = count_windows(settings.example, settings.turns, _surround(draft))
    found: Mask = np.pad(counts[codes_in(unframed(layout, draft.stride))] == 0, 1)
    excused = dilated(draft.drawn.floor | draft.drawn.rock, draft.stride, 1)
    if draft.is_cropped:
        excused |= ~inset(2, draft.stride, draft.size)
    return found & ~unframed(excused, draft.stride)


@python_only
def _warn_of_departures(draft: Draft, settings: Example, carving: Carving) -> None:
    if (tiles := departures(draft, settings, carving.layout)).any():
        row, column = np.argwhere(tiles)[0]
        carving.warnings[Shortfall.EXAMPLE] = (
            f"The map departs from the example at {counted(tiles, 'tile')}, first at row "
            f"{row}, column {column}. Give `example` an outer wall and more kinds of corner"
            f"{'' if settings.turns else ', or turn on `turns`'}."
        )
