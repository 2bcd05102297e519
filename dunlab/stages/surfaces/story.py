"""The frames of a replay in which the surfaces appear."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.wording import counted
from dunlab.model.level import Level
from dunlab.model.settings import Settings
from dunlab.model.story import Backdrop, Frame
from dunlab.model.surfaces import Surface

_CAPTIONS = {
    Surface.SHALLOWS: "Shallows spread over the lowest ground",
    Surface.WATER: "Away from the shore, the water is too deep to wade",
    Surface.LAVA: "Lava wells up",
    Surface.CHASM: "The floor falls away",
    Surface.BRIDGE: "Bridges join the banks that were parted",
    Surface.GRASS: "Grass grows on the dry floor",
}


def story(level: Level, settings: Settings) -> Iterator[Frame]:
    covered = np.full_like(level.tiles, Backdrop.COVERED)
    for surface, caption in _CAPTIONS.items():
        if (tiles := level.surface == surface).any():
            yield Frame("Surfaces", f"{caption}: {counted(tiles, 'tile')}.", covered, only=tiles)
