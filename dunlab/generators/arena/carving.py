"""The arena's settings and its algorithm."""

from dataclasses import dataclass

import numpy as np

from dunlab.core.connectivity import fill_unless_cut, solid_sets
from dunlab.core.errors import Shortfall
from dunlab.core.grid import Ints, Mask, unframed
from dunlab.core.jit import inner, kernel, wide
from dunlab.core.random_stream import Rng
from dunlab.core.rng import draw, open_stream
from dunlab.model.draft import Carving
from dunlab.model.settings import Section, Settings, param, share

_BATCH = 64
_FITS_IN_CACHE = 2**17  # cells


@dataclass(frozen=True)
class Attempts:
    """A recording. A tried cell that is neither rejected nor the centre holds an obstacle."""

    cells: Ints  # framed, in the order tried
    rejected: Mask  # framed
    wanted: int


class Arena(Settings):
    width: int = 11
    height: int = 11
    furnish: bool = False
    density: float = share(
        0.2, "Obstacle density", "The share of tiles on which to try an obstacle.", Section.MAIN
    )
    keep_connected: bool = param(
        True,
        "Keep connected",
        "Refuse an obstacle that cuts floor off from the centre.",
        Section.MAIN,
    )
    top_up: bool = param(
        False, "Top up", "After refusals, try other tiles until the density is met.", Section.MAIN
    )

    def carve(self, width: int, height: int, rng: Rng) -> Carving:
        wanted, stride = self._wanted(width, height), width + 2
        floor, rejected, _, placed, rejections = _scatter(
            width, height, rng.seed, wanted, self.keep_connected, self.top_up
        )
        carving = Carving(
            *(unframed(floor, stride), self.density, placed / (width * height)),
            *(rejections, unframed(rejected, stride)),
        )
        if placed < wanted:
            cause = "cut the floor apart" if rejections else "cover the start"
            remedy = "Lower `density`." if self.top_up else "Turn on `top_up` or lower `density`."
            carving.warnings[Shortfall.DENSITY] = (
                f"Placed {placed} of {wanted} obstacles: the rest would {cause}. {remedy}"
            )
        return carving

    def history(self, width: int, height: int, seed: int) -> Attempts:
        wanted = self._wanted(width, height)
        _, rejected, tried, _, _ = _scatter(
            width, height, seed, wanted, self.keep_connected, self.top_up
        )
        return Attempts(tried, rejected, wanted)

    def _wanted(self, width: int, height: int) -> int:
        return int(width * height * self.density)


@kernel
def _scatter(
    width: int, height: int, seed: int, wanted: int, keep_connected: bool, top_up: bool
) -> tuple[Mask, Mask, Ints, int, int]:
    """The floor, the refused cells, the cells tried, and the counts placed and refused."""
    stride = width + 2
    floor = np.zeros(stride * (height + 2), np.bool_)
    rejected = np.zeros(floor.size, np.bool_)
    cells = np.empty(width * height, np.int32)
    for x in range(width):
        for y in range(height):
            cell = np.uint32((y + 1) * stride + x + 1)
            cells[np.uint32(x * height + y)] = cell
            floor[cell] = True
    stream = open_stream(seed)
    for last in range(cells.size - 1, 0, -1):
        stream, value = draw(stream)
        other = np.uint32(value) % np.uint32(last + 1)
        cells[last], cells[other] = cells[other], cells[last]

    sets = solid_sets(floor, stride)
    centre = (height // 2 + 1) * stride + width // 2 + 1
    tried = placed = rejections = 0
    while placed < wanted and tried < (cells.size if top_up else wanted):
        if tried % _BATCH == 0 and floor.size > _FITS_IN_CACHE:
            # The frame is never rejected; storing the answer only keeps the reads from being cut.
            rejected[0] = _fetch(floor, sets, stride, cells, tried) < 0
        candidate = wide(cells[tried])
        tried += 1
        if candidate == centre:
            continue
        if not keep_connected or fill_unless_cut(floor, sets, stride, candidate):
            floor[candidate] = False
            placed += 1
        else:
            rejected[candidate] = True
            rejections += 1
    return floor, rejected, cells[:tried], placed, rejections


@inner
def _fetch(floor: Mask, sets: Ints, stride: int, cells: Ints, first: int) -> int:
    """Read what the next batch of tries will need, so that its cache misses overlap."""
    total = 0
    for index in range(first, min(first + _BATCH, cells.size)):
        for row in range(-1, 2):
            cell = np.uint32(cells[index] + row * stride)
            total += int(floor[cell]) + int(sets[np.uint32(sets[cell])])
    return total
