"""The one definition of movement: between the four edge neighbours, with solid all round the map.

Kernels work on *framed* grids: the map inside a ring of solid cells, flattened row by row. A cell
is one index, its neighbours are `cell ± 1` and `cell ± stride`, and no step needs a bounds check.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from dunlab.core.jit import inner, kernel, subroutine, wide

Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
_Item = TypeVar("_Item", bound=np.generic)

SMALLEST_SIDE = 3
LARGEST_SIDE = 2048

# In a grid of step counts.
UNREACHED = -1
SOLID = -2
NO_LIMIT = 2**30

# A tile's class, by which of its sides are solid: bit 0 south, 1 west, 2 north, 3 east.
OPEN, WALL_SIDE, CORNER, CORRIDOR, ALCOVE, CELL = range(6)
CLASS_OF_SIDES = np.array(
    [
        CORRIDOR if sides in (5, 10) else (OPEN, WALL_SIDE, CORNER, ALCOVE, CELL)[sides.bit_count()]
        for sides in range(16)
    ],
    np.uint8,
)


def framed(grid: NDArray[_Item]) -> NDArray[_Item]:
    """A framed copy of a `[y, x]` array. Its stride is the width plus 2."""
    height, width = grid.shape
    padded = np.zeros((height + 2, width + 2), grid.dtype)
    padded[1:-1, 1:-1] = grid
    return padded.ravel()


def unframed(cells: NDArray[_Item], stride: int) -> NDArray[_Item]:
    """A `[y, x]` view of a framed grid."""
    return cells.reshape(-1, stride)[1:-1, 1:-1]


def cell_at(x: int, y: int, stride: int) -> int:
    return (y + 1) * stride + x + 1


@inner
def neighbours(cell: int, stride: int) -> tuple[int, int, int, int]:
    """South, west, north and east: the stream's directions 0 to 3."""
    return cell + stride, cell - 1, cell - stride, cell + 1


@subroutine
def new_ints(size: int, value: int) -> Ints:
    values = np.empty(size, np.int32)
    for index in range(size):
        values[index] = value
    return values


@subroutine
def unwalked(passable: Mask) -> Ints:
    """A grid of step counts in which nothing is reached yet."""
    steps = np.empty(passable.size, np.int32)
    for cell in range(passable.size):
        steps[cell] = UNREACHED if passable[cell] else SOLID
    return steps


@inner
def spread(steps: Ints, stride: int, queue: Ints, sources: int, limit: int) -> int:
    """Walk outward from the first `sources` cells of `queue`, for at most `limit` steps.

    Writes the step counts, leaves the reached cells in `queue`, nearest first, and returns how
    many there are.
    """
    for index in range(sources):
        steps[queue[index]] = 0
    head, tail = 0, sources
    while head < tail:
        cell = queue[head]
        head += 1
        further = steps[np.uint32(cell)] + 1
        if further > limit:
            break
        # No branches, which mazes mispredict; unsigned, so Numba skips its negative-index test.
        for beside in neighbours(cell, stride):
            known = steps[np.uint32(beside)]
            queue[np.uint32(tail)] = beside
            steps[np.uint32(beside)] = further if known == UNREACHED else known
            tail += 1 if known == UNREACHED else 0
    return tail


@inner
def spread_from(steps: Ints, stride: int, queue: Ints, source: int, limit: int) -> int:
    queue[0] = source
    return spread(steps, stride, queue, wide(1), limit)


@inner
def forget(steps: Ints, queue: Ints, reached: int) -> None:
    """Undo a `spread`, at the cost of the cells it reached rather than of the whole map."""
    for index in range(reached):
        steps[queue[index]] = UNREACHED


@kernel
def distances(passable: Mask, stride: int, source: int) -> Ints:
    """Steps from `source` to every cell. Negative where there is no way."""
    steps = unwalked(passable)
    if passable[source]:
        spread_from(steps, stride, np.empty(steps.size, np.int32), source, wide(NO_LIMIT))
    return steps


@kernel
def label_regions(floor: Mask, stride: int) -> tuple[Ints, Ints]:
    """Each cell's region, numbered from 1 in row order (0 is solid), and each number's size."""
    steps = unwalked(floor)
    labels = new_ints(floor.size, wide(0))
    sizes = np.empty(floor.size, np.int32)
    queue = np.empty(floor.size, np.int32)
    sizes[0] = count = 0
    for cell in range(floor.size):
        if steps[cell] == UNREACHED:
            count += 1
            sizes[count] = spread_from(steps, stride, queue, cell, wide(NO_LIMIT))
            for index in range(sizes[count]):
                labels[queue[index]] = count
    return labels, sizes[: count + 1]


@inner
def step_back(steps: Ints, stride: int, cell: int) -> int:
    """The first neighbour that is one step nearer the source."""
    for beside in neighbours(cell, stride):
        if steps[beside] == steps[cell] - 1:
            return beside
    return cell


@kernel
def trace_route(steps: Ints, stride: int, goal: int) -> Ints:
    """The cells of one shortest route, from the source of `steps` to `goal`. Empty if none."""
    route = np.empty(max(steps[goal] + 1, 0), np.int32)
    for index in range(route.size - 1, -1, -1):
        route[index] = goal
        goal = step_back(steps, stride, goal)
    return route


@kernel
def solid_sides(floor: Mask, stride: int) -> Bytes:
    """For each floor cell, a bit for each solid side, as in `CLASS_OF_SIDES`. 0 elsewhere."""
    sides = np.zeros(floor.size, np.uint8)
    # Shifted views, indexed from 0, are what lets the loop use vector instructions.
    south, west, east = floor[2 * stride :], floor[stride - 1 :], floor[stride + 1 :]
    here, found = floor[stride:], sides[stride:]
    for index in range(south.size):
        open_sides = south[index] + 2 * west[index] + 4 * floor[index] + 8 * east[index]
        found[index] = (15 - open_sides) * here[index]
    return sides
