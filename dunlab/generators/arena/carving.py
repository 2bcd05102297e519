"""The arena's settings and its algorithm."""

from typing import NamedTuple

from dunlab.core.arrays import Ints, Mask, count_true, new_ints, new_mask, scratch
from dunlab.core.connectivity import fill_unless_cut, solid_sets
from dunlab.core.errors import Shortfall
from dunlab.core.grid import cell_at, inset
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, draw, open_stream
from dunlab.core.subset import python_only
from dunlab.model.draft import Carving, Draft
from dunlab.model.settings import Section, Settings, param, share
from dunlab.stages.connect import meet_drawing

_BATCH = 64
_FITS_IN_CACHE = 2**17  # A grid of up to so many cells stays in the processor's cache.


class Attempts(NamedTuple):
    """A tried cell that is neither rejected nor the centre holds an obstacle."""

    floor: Mask
    cells: Ints  # in the order tried
    rejected: Mask
    wanted: int  # besides those that are drawn
    placed: int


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


def carve(draft: Draft, settings: Arena, seed: Seed64) -> Carving:
    attempts = try_obstacles(draft, settings, seed)
    obstacles = attempts.placed + count_true(draft.drawn.rock)
    carving = Carving(attempts.floor, settings.density, obstacles / (draft.width * draft.height))
    _note_rejections(carving, attempts, settings, obstacles)
    return carving


def repair(draft: Draft, settings: Arena) -> None:
    meet_drawing(draft, not settings.keep_connected)


def try_obstacles(draft: Draft, settings: Arena, seed: Seed64) -> Attempts:
    """Drawn rock counts toward the density, and no drawn tile is tried."""
    drawn, stride = draft.drawn, draft.stride
    wanted, floor = int(draft.width * draft.height * settings.density), inset(0, stride, draft.size)
    # Where only the frame is solid, all solid cells are in the set of cell 0.
    cells, sets = _shuffled_cells(draft.width, draft.height, seed), new_ints(draft.size)
    if not drawn.is_empty:
        wanted = max(wanted - count_true(drawn.rock), 0)
        floor &= ~(drawn.rock | drawn.blocked)
        cells, sets = _without(cells, drawn.rock | drawn.floor), solid_sets(floor, stride)
    candidates = cells if settings.top_up else cells[:wanted]
    centre = cell_at(draft.width // 2, draft.height // 2, stride)
    return _scatter(floor, sets, stride, candidates, centre, wanted, settings.keep_connected)


@kernel
def _shuffled_cells(width: int, height: int, seed: Seed64) -> Ints:
    """Every cell of the map, listed column by column and then shuffled from the end."""
    cells, stream = scratch(width * height), open_stream(seed)
    for x in range(width):
        top = cell_at(x, 0, width + 2)
        for y in range(height):
            cells[x * height + y] = top + y * (width + 2)
    for last in range(len(cells) - 1, 0, -1):
        other = draw(stream) % (last + 1)
        cells[last], cells[other] = cells[other], cells[last]
    return cells


@kernel
def _without(cells: Ints, mask: Mask) -> Ints:
    kept, count = scratch(len(cells)), 0
    for cell in cells:
        kept[count] = cell
        count += not mask[cell]
    return kept[:count]


@kernel
def _scatter(
    floor: Mask, sets: Ints, stride: int, cells: Ints, centre: int, wanted: int, keeps_whole: bool
) -> Attempts:
    """Try the cells in turn, until enough hold an obstacle."""
    rejected, tried, placed = new_mask(len(floor)), 0, 0
    while placed < wanted and tried < len(cells):
        if len(floor) > _FITS_IN_CACHE and tried % _BATCH == 0:
            # The sum is never negative. Storing it only keeps the compiler from cutting the reads.
            rejected[0] = _prefetch(floor, sets, stride, cells, tried) < 0
        cell = cells[tried]
        tried += 1
        if cell == centre:
            continue
        if not keeps_whole or fill_unless_cut(floor, sets, stride, cell):
            floor[cell] = False
            placed += 1
        else:
            rejected[cell] = True
    return Attempts(floor, cells[:tried], rejected, wanted, placed)


@inner
def _prefetch(floor: Mask, sets: Ints, stride: int, cells: Ints, first: int) -> int:
    """Read what the next batch of tries will need, so that their cache misses overlap."""
    total = 0
    for index in range(first, min(first + _BATCH, len(cells))):
        for cell in (cells[index] - stride, cells[index], cells[index] + stride):
            total += floor[cell] + sets[sets[cell]]
    return total


@python_only
def _note_rejections(carving: Carving, attempts: Attempts, settings: Arena, obstacles: int) -> None:
    carving.rejected, carving.rejections = attempts.rejected, count_true(attempts.rejected)
    if attempts.placed < attempts.wanted:
        wanted = obstacles - attempts.placed + attempts.wanted
        cause = "cut the floor apart" if carving.rejections else "cover the start"
        remedy = "Lower `density`." if settings.top_up else "Turn on `top_up` or lower `density`."
        carving.warnings[Shortfall.DENSITY] = (
            f"Placed {obstacles} of {wanted} obstacles: the rest would {cause}. {remedy}"
        )
