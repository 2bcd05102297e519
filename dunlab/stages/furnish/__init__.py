"""The stage that furnishes the start's region."""

from dunlab.model.draft import Draft
from dunlab.model.settings import Aspect
from dunlab.model.stage import Stage
from dunlab.stages.drawing.keys import hide_keys
from dunlab.stages.furnish.amounts import locks_wanted, warn_of_locks
from dunlab.stages.furnish.by_role import furnish_by_role
from dunlab.stages.furnish.by_tile import furnish_by_tile
from dunlab.stages.furnish.drawn_pieces import (
    free_interior,
    keep_furniture,
    settle_drawn_locks,
)
from dunlab.stages.furnish.settings import FurnitureSettings
from dunlab.stages.furnish.story import story


def _place_furniture(draft: Draft, settings: FurnitureSettings) -> None:
    if draft.drawn.has_gates:
        hide_keys(draft)
    if settings.furnish:
        interior = free_interior(draft)
        if settings.furnishing == "areas":
            furnish_by_role(draft, interior, settings)
        else:
            furnish_by_tile(draft, interior, settings)
        keep_furniture(draft, interior, settings)
    else:
        warn_of_locks(draft, 0, locks_wanted(draft, settings), _UNFURNISHED)
    settle_drawn_locks(draft, settings)


_UNFURNISHED = "without furniture there are no doors. Turn on `furnish`, or set `locks` to 0."

FURNITURE = Stage(Aspect.FURNITURE, _place_furniture, FurnitureSettings, story)
