"""The map's size, fixed or drawn from the seed."""

from dataclasses import replace
from typing import Any

from dunlab.core.grid import LARGEST_SIDE, SMALLEST_SIDE
from dunlab.core.rng import FOR_SIZE, derive, draw_below, open_stream
from dunlab.model.draft import Draft, set_size
from dunlab.model.settings import Aspect, Section, Settings, param
from dunlab.model.stage import Stage

# Evenly spaced, the sizes that most games use would share the first fifth of the slider.
_STOPS = (*range(SMALLEST_SIDE, 100), *range(100, 192, 4), *range(192, 513, 16))


def _side(default: int, label: str, help: str, **details: Any) -> Any:
    side = param(
        default, label, help, Section.SIZE, low=SMALLEST_SIDE, high=LARGEST_SIDE, **details
    )
    return replace(side, stops=_STOPS)


class SizeSettings(Settings):
    body_size: int  # Widening declares it.
    width: int = _side(20, "Map width", "Tiles across. With a random size, the most.")
    height: int = _side(20, "Map height", "Tiles down. With a random size, the most.")
    random_size: bool = param(
        False, "Random size", "Let each seed pick its own width and height.", Section.SIZE
    )
    min_width: int = _side(
        10,
        "Smallest width",
        "The narrowest random map. Above the width, it counts as the width.",
        needs=("random_size", True),
    )
    min_height: int = _side(
        10,
        "Smallest height",
        "The shortest random map. Above the height, it counts as the height.",
        needs=("random_size", True),
    )


def _pick_size(draft: Draft, settings: SizeSettings) -> None:
    width, height = settings.width, settings.height
    if settings.random_size:
        stream = open_stream(derive(draft.seed, FOR_SIZE))
        least_width, least_height = min(settings.min_width, width), min(settings.min_height, height)
        width = least_width + draw_below(stream, width - least_width + 1)
        height = least_height + draw_below(stream, height - least_height + 1)
    set_size(draft, width, height)
    draft.body_size = settings.body_size


SIZE = Stage(Aspect.SIZE, _pick_size, SizeSettings)
