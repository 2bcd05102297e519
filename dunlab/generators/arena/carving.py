"""The arena's settings and its algorithm."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dunlab.core.connectivity import fill_unless_cut, solid_sets
from dunlab.core.errors import Shortfall
from dunlab.core.grid import Ints, Mask, cell_at, framed, unframed
from dunlab.core.jit import inner, kernel
from dunlab.core.random_stream import Rng
from dunlab.core.rng import draw, open_stream
from dunlab.model.draft import Carving
from dunlab.model.drawn import Drawn
from dunlab.model.settings import Section, Settings, param, share

_BATCH = 64
_FITS_IN_CACHE = 2**17  # cells


@dataclass(frozen=True)
class Attempts:
    """A recording. A tried cell that is neither rejected nor the centre holds an obstacle."""

    cells: Ints  # framed, in the order tried
    rejected: Mask  # framed
    wanted: int


class _Ground(NamedTuple):
    """Framed grids."""

    floor: Mask
    rejected: Mask
    sets: Ints  # of the solid cells; see `dunlab.core.connectivity`
    stride: int
    centre: int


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

    def carve_round(self, drawn: Drawn, rng: Rng) -> Carving:
        return self.carve(*drawn.size, rng, drawn)

    def carve(self, width: int, height: int, rng: Rng, drawn: Drawn | None = None) -> Carving:
        wanted, ground = self._wanted(width, height), _open_ground(width, height, drawn)
        _, placed, rejections = self._run(ground, width, height, rng.seed, drawn)
        placed += _drawn_obstacles(drawn)
        carving = Carving(
            layout=unframed(ground.floor, ground.stride),
            asked=self.density,
            achieved=placed / (width * height),
            rejections=rejections,
            rejected=unframed(ground.rejected, ground.stride),
        )
        if placed < wanted:
            cause = "cut the floor apart" if rejections else "cover the start"
            remedy = "Lower `density`." if self.top_up else "Turn on `top_up` or lower `density`."
            carving.warnings[Shortfall.DENSITY] = (
                f"Placed {placed} of {wanted} obstacles: the rest would {cause}. {remedy}"
            )
        return carving

    def history(self, width: int, height: int, seed: int, drawn: Drawn | None = None) -> Attempts:
        ground = _open_ground(width, height, drawn)
        tried, _, _ = self._run(ground, width, height, seed, drawn)
        wanted = max(self._wanted(width, height) - _drawn_obstacles(drawn), 0)
        return Attempts(tried, ground.rejected, wanted)

    def _wanted(self, width: int, height: int) -> int:
        return int(width * height * self.density)

    def _run(
        self, ground: _Ground, width: int, height: int, seed: int, drawn: Drawn | None
    ) -> tuple[Ints, int, int]:
        """The cells tried, and the counts placed and refused."""
        wanted, cells = self._wanted(width, height), np.empty(width * height, np.int32)
        _fill_shuffled(cells, width, height, seed)
        if drawn:
            cells = cells[~framed(drawn.decided)[cells]]
            wanted = max(wanted - _drawn_obstacles(drawn), 0)
        candidates = cells if self.top_up else cells[:wanted]
        tried, placed, rejections = _scatter(ground, candidates, wanted, self.keep_connected)
        return cells[:tried], placed, rejections


def _drawn_obstacles(drawn: Drawn | None) -> int:
    return int(np.count_nonzero(drawn.rock)) if drawn else 0


def _open_ground(width: int, height: int, drawn: Drawn | None) -> _Ground:
    # Made by NumPy, which asks for huge pages: on a large map they make random access far quicker.
    floor, stride = framed(np.ones((height, width), np.bool_)), width + 2
    sets = np.zeros(floor.size, np.int32)  # Only the frame is solid, and it is all in cell 0's set.
    if drawn:
        floor &= ~framed(drawn.rock | drawn.blocked)
        sets = _solids_of(floor, stride)
    centre = cell_at(width // 2, height // 2, stride)
    return _Ground(floor, np.zeros(floor.size, np.bool_), sets, stride, centre)


@kernel
def _solids_of(floor: Mask, stride: int) -> Ints:
    return solid_sets(floor, stride)


@kernel
def _fill_shuffled(cells: Ints, width: int, height: int, seed: int) -> None:
    """Every cell of the map: listed column by column, then shuffled from the end."""
    for x in range(width):
        column = cells[x * height :]
        for y in range(height):
            column[y] = (y + 1) * (width + 2) + x + 1
    stream = open_stream(seed)
    for last in range(cells.size - 1, 0, -1):
        stream, value = draw(stream)
        other = np.uint32(value) % np.uint32(last + 1)
        cells[last], cells[other] = cells[other], cells[last]


@kernel
def _scatter(
    ground: _Ground, candidates: Ints, wanted: int, keep_connected: bool
) -> tuple[int, int, int]:
    """Try the candidates in turn, and count those tried, placed and refused."""
    floor, rejected, sets, stride, centre = ground
    tried = placed = rejections = 0
    while placed < wanted and tried < candidates.size:
        if tried % _BATCH == 0 and floor.size > _FITS_IN_CACHE:
            # The frame is never rejected; storing the answer only keeps the reads from being cut.
            rejected[0] = _fetch(ground, candidates[tried : tried + _BATCH]) < 0
        cell = candidates[tried]
        tried += 1
        if cell == centre:
            continue
        if not keep_connected or fill_unless_cut(floor, sets, stride, cell):
            floor[cell] = False
            placed += 1
        else:
            rejected[cell] = True
            rejections += 1
    return tried, placed, rejections


@inner
def _fetch(ground: _Ground, batch: Ints) -> int:
    """Read what the next tries will need, so that their cache misses overlap."""
    floor, _, sets, stride, _ = ground
    total = 0
    for index in range(batch.size):
        for row in range(-1, 2):
            cell = np.uint32(batch[index] + row * stride)
            total += int(floor[cell]) + int(sets[np.uint32(sets[cell])])
    return total
