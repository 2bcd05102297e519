"""The stage that furnishes the start's region."""

from dunlab.core import rng
from dunlab.core.errors import Shortfall
from dunlab.model.draft import Draft
from dunlab.model.settings import Aspect
from dunlab.model.stage import Stage
from dunlab.stages.furnish.by_role import furnish_by_role
from dunlab.stages.furnish.by_tile import furnish_by_tile
from dunlab.stages.furnish.ground import Ground
from dunlab.stages.furnish.round_drawing import furnish_round
from dunlab.stages.furnish.settings import FurnitureSettings
from dunlab.stages.furnish.story import story


def _place_furniture(draft: Draft, settings: FurnitureSettings) -> None:
    if draft.drawn:
        furnish_round(draft, draft.drawn, settings, _furnish)
    else:
        _furnish(draft, settings)


def _furnish(draft: Draft, settings: FurnitureSettings) -> None:
    if settings.furnish:
        draft.walkable = draft.floor.copy()
        seed = rng.derive(draft.seed, rng.Purpose.FURNITURE)
        ground = Ground(
            draft.floor, draft.walkable, draft.sides, draft.steps, draft.pieces, draft.stride, seed
        )
        furnish = furnish_by_role if settings.furnishing == "areas" else furnish_by_tile
        furnish(draft, ground, settings)
    elif settings.locks:
        draft.warnings[Shortfall.LOCKS] = (
            f"Placed 0 of {settings.locks} locks: without furniture there are no doors. "
            "Turn on `furnish`, or set `locks` to 0."
        )


FURNITURE = Stage(
    "place_furniture",
    Aspect.FURNITURE,
    _place_furniture,
    FurnitureSettings,
    story,
    "stages/furnish/stage",
)
