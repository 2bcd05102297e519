"""The stage that makes room for a player who is more than one tile wide."""

from dunlab.model.draft import Draft
from dunlab.model.settings import Aspect, Section, Settings, param
from dunlab.model.stage import Stage


class BodySettings(Settings):
    body_size: int = param(
        1,
        "Player size",
        "The side of the player's square, in tiles. Passages and doors are made wide enough.",
        Section.PATHS,
        low=1,
        high=3,
    )


def _widen(draft: Draft, settings: BodySettings) -> None:
    draft.body_size = settings.body_size


WIDEN = Stage(Aspect.LAYOUT, _widen, BodySettings)
