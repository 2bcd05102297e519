"""A level's stats from a single kernel call, which is what lets a survey's threads share the cores.

`pipeline.run_stages` takes the GIL back between stages, and two threads then spend a third of
their time handing it over. This calls the same kernels in the same order, and leaves to
`run_stages` every level that needs Python in between.
"""

from itertools import product

from dunlab.core import rng
from dunlab.core.grid import Mask
from dunlab.core.jit import kernel, wide
from dunlab.generators.base import Settings
from dunlab.measure.stats import Counts, count_all, measure, stats_from
from dunlab.model.draft import Draft
from dunlab.recipes.pipeline import run_stages
from dunlab.stages.connect import ConnectSettings, connect, frame
from dunlab.stages.endpoints import FARTHEST, FIRST, StartSettings, lay_route
from dunlab.stages.furnish import Limits, furnish, furniture_limits
from dunlab.stages.monsters import scatter
from dunlab.stages.size import map_size
from dunlab.stages.walls import lay_tiles, wall_style

# The pairs of `connect` and `start` that it can run. The walker and the arena have neither.
_PLAIN = {(None, None), *product(("tunnel", "largest"), ("far", "first"))}


class Measurer:
    """For one setting. A draft that it gives has its floor and warnings, and perhaps no more."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        mode, smallest = None, 0
        if isinstance(settings, ConnectSettings):
            mode = settings.connect
            smallest = (
                settings.width * settings.height if mode == "largest" else settings.min_region
            )
        start = settings.start if isinstance(settings, StartSettings) else None
        self._is_plain = (mode, start) in _PLAIN and settings.exit == "far" and not settings.locks
        self._repairs = mode is not None
        self._plan = (
            *(self._repairs, smallest, wall_style(settings), start == "far", settings.furnish),
            *(furniture_limits(settings), (settings.monsters_per_spawner, settings.safe_distance)),
        )

    def __call__(self, seed: int) -> tuple[Draft, tuple[float, ...]]:
        settings = self._settings
        if self._is_plain:
            carving = settings.carve(*map_size(settings, seed), seed)
            floor, regions, dug, filled, left_out, route_tiles, counts = _play(
                carving.layout, rng.derive(seed, rng.Purpose.FURNITURE), *self._plan
            )
            if route_tiles > 1:  # Otherwise there is a warning to word.
                before = regions if self._repairs else None
                draft = Draft(carving, floor, carving.rejections, before, dug, filled, left_out)
                return draft, stats_from(draft, route_tiles, counts)
        draft = run_stages(settings, seed)
        return draft, measure(draft)


@kernel
def _play(
    layout: Mask,
    seed: int,
    repairs: bool,
    smallest: int,
    walls: tuple[bool, bool],
    starts_far: bool,
    is_furnished: bool,
    limits: Limits,
    monsters: tuple[int, int],
) -> tuple[Mask, int, int, int, int, int, Counts]:
    height, width = layout.shape
    stride = width + 2
    if repairs:
        floor, regions, dug, filled = connect(layout, repairs, smallest)
        origin = wide(FIRST)
    else:
        floor, regions, dug, filled = frame(layout), wide(0), wide(0), wide(0)
        origin = (height // 2 + 1) * stride + width // 2 + 1
    tiles, sides = lay_tiles(floor, stride, *walls)
    start, _, steps, route, pieces = lay_route(floor, stride, origin, starts_far, wide(FARTHEST))
    left_out = wide(0)
    if is_furnished:
        walkable, left_out = furnish(floor, stride, sides, steps, route, pieces, seed, *limits)
        left_out += scatter(walkable, stride, steps, pieces, seed, *monsters)
    counts = count_all(floor, stride, tiles, sides, steps, route, pieces, start)
    return floor, regions, dug, filled, left_out, route.size, counts
