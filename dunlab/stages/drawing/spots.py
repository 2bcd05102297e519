"""Finds the places on the map where a vault fits, and keeps the best of them."""

from typing import NamedTuple

from dunlab.core.arrays import Ints, new_ints, scratch
from dunlab.core.grid import EAST, NORTH, NOWHERE, SOUTH, WEST, cell_at, count_in, x_of, y_of
from dunlab.core.jit import kernel
from dunlab.model.draft import Draft
from dunlab.model.settings import Settings
from dunlab.stages.drawing.poses import Pose


class PassageGrid(NamedTuple):
    """The lines on which a generator's passages run, for doorways to meet."""

    pitch: int
    first_x: int
    first_y: int


def no_passage_grid(draft: Draft, settings: Settings) -> PassageGrid:
    return PassageGrid(1, 0, 0)


class SpotRequest(NamedTuple):
    """What a vault asks of its place."""

    width: int
    height: int
    open_sides: int
    gap: int  # the undecided tiles all round it
    x_merits: Ints  # by the remainder of its x over the grid's pitch
    y_merits: Ints


def request_for(pose: Pose, gap: int, grid: PassageGrid) -> SpotRequest:
    """A place scores 2 for each doorway on one of the grid's lines, and 1 if its walls align."""
    x_merits, y_merits = new_ints(grid.pitch), new_ints(grid.pitch)
    x_merits[(grid.first_x - 1) % grid.pitch] = y_merits[(grid.first_y - 1) % grid.pitch] = 1
    for doorway in pose.doorways:
        if doorway.direction in (SOUTH, NORTH):
            x_merits[(grid.first_x - doorway.x) % grid.pitch] += 2
        else:
            y_merits[(grid.first_y - doorway.y) % grid.pitch] += 2
    return SpotRequest(
        pose.sketch.width, pose.sketch.height, pose.open_sides, gap, x_merits, y_merits
    )


@kernel
def best_spots(taken_sums: Ints, stride: int, request: SpotRequest, start: int, safe: int) -> Ints:
    """The cells for the vault's top left, in row order. `taken_sums` is a `summed_area`.

    The best are more than `safe` steps from a drawn start, and then have the most merit.
    """
    width, height, open_sides, gap, x_merits, y_merits = request
    columns, rows = stride - 2, len(taken_sums) // stride - 2
    # An open side needs room for a passage in front of it, inside the map's outer wall.
    margin = 2 + gap if gap > 1 else 2
    left, right = margin * (open_sides >> WEST & 1), margin * (open_sides >> EAST & 1)
    top, bottom = margin * (open_sides >> NORTH & 1), margin * (open_sides >> SOUTH & 1)
    start_x, start_y, pitch = x_of(start, stride), y_of(start, stride), len(x_merits)
    spots, count, best = scratch(len(taken_sums)), 0, -1
    for y in range(top, rows - height - bottom + 1):
        above, below, y_merit = max(y - gap, 0), min(y + height + gap, rows), y_merits[y % pitch]
        down = max(y - start_y, start_y - y - height + 1, 0)
        for x in range(left, columns - width - right + 1):
            end = min(x + width + gap, columns)
            if count_in(taken_sums, stride, max(x - gap, 0), above, end, below) == 0:
                is_far = (
                    start != NOWHERE and down + max(x - start_x, start_x - x - width + 1, 0) > safe
                )
                merit = (is_far * 2**20 + x_merits[x % pitch]) * 2**20 + y_merit
                if merit > best:
                    best, count = merit, 0
                if merit == best:
                    spots[count] = cell_at(x, y, stride)
                    count += 1
    return spots[:count]
