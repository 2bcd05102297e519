"""A second way to carve, for an example whose floor runs off its edge.

Such an example may not show how floor ends at a wall, and then a walled map has next to none.
That map is carved again as a part cut from an endless pattern, in which the example repeats.
The walled map must come first, because released links to those that had floor depend on it.
"""

from typing import Any

from dunlab.core.arrays import count_true, look_up
from dunlab.core.subset import python_only
from dunlab.model.draft import Draft, floor_share
from dunlab.model.drawing import read_sketch
from dunlab.stages.carve import carve_floor
from dunlab.stages.connect import join_regions
from dunlab.stages.drawing.glyphs import legend_for, trimmed
from dunlab.stages.drawing.laying import lay_drawing
from dunlab.stages.drawing.poses import sides_with

_LITTLE_FLOOR = 0.15  # of the map


def repair_or_crop(draft: Draft, settings: Any) -> None:
    join_regions(draft, settings)
    if _lacks_floor(draft, settings.example):
        _forget_warnings(draft)
        draft.is_cropped, draft.thrown_away = True, 0
        lay_drawing(draft, settings)
        carve_floor(draft, settings)
        join_regions(draft, settings)


def _lacks_floor(draft: Draft, example: str) -> bool:
    """Whether an example with floor on its edge gave little, and under a third of its own share."""
    share = floor_share(draft, draft.floor)
    if share >= _LITTLE_FLOOR:
        return False
    sketch, legend = trimmed(read_sketch(example)), legend_for(())
    floor = count_true(look_up(legend.floor, sketch.glyphs))
    rock = count_true(look_up(legend.rock, sketch.glyphs))
    return sides_with(sketch, legend.floor) != 0 and 3 * share < floor / (floor + rock)


@python_only
def _forget_warnings(draft: Draft) -> None:
    """Each stage that gave one is about to run again."""
    draft.warnings.clear()
