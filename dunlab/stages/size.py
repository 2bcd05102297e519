"""The map's size, fixed or drawn from the seed."""

from typing import Any

from dunlab.core import rng
from dunlab.core.grid import LARGEST_SIDE, SMALLEST_SIDE
from dunlab.model.settings import Group, Params, param


def _side(default: int, label: str, help: str, **details: Any) -> Any:
    return param(default, label, help, Group.SIZE, low=SMALLEST_SIDE, high=LARGEST_SIDE, **details)


def width_param(default: int) -> Any:
    return _side(default, "Width", "Tiles across. With a random size, the most.")


def height_param(default: int) -> Any:
    return _side(default, "Height", "Tiles down. With a random size, the most.")


class SizeSettings(Params):
    width: int = width_param(20)
    height: int = height_param(20)
    random_size: bool = param(
        False, "Random size", "Let each seed pick its own width and height.", Group.SIZE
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


def map_size(settings: SizeSettings, seed: int) -> tuple[int, int]:
    width, height = settings.width, settings.height
    if not settings.random_size:
        return width, height
    across, down = rng.draws(rng.derive(seed, rng.Purpose.SIZE), 2)
    least_width, least_height = min(settings.min_width, width), min(settings.min_height, height)
    return (
        least_width + across % (width - least_width + 1),
        least_height + down % (height - least_height + 1),
    )
