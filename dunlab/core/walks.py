"""Breadth-first searches on framed grids, and the routes that they find."""

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, cells_where, mask_of, new_mask, scratch
from dunlab.core.grid import NOWHERE, neighbours
from dunlab.core.jit import inner, kernel

# A grid of step counts holds these where it has no count.
UNREACHED = -1
SOLID = -2


@kernel
def unwalked(passable: Mask) -> Ints:
    """A grid of step counts in which nothing is reached yet."""
    steps = scratch(len(passable))
    for cell in range(len(passable)):
        steps[cell] = UNREACHED if passable[cell] else SOLID
    return steps


@kernel
def spread(steps: Ints, stride: int, queue: Ints, sources: int, limit: int) -> int:
    """Walk outward from the first `sources` cells of `queue`, for at most `limit` steps.

    It writes the step counts, leaves the reached cells in `queue` with the nearest first, and
    returns how many there are.
    """
    for index in range(sources):
        steps[queue[index]] = 0
    head, tail = 0, sources
    while head < tail:
        cell = queue[head]
        head += 1
        further = steps[cell] + 1
        if further > limit:
            break
        # The loop has no branches, which a maze would mispredict, and it reads before it writes.
        south, west, north, east = around = neighbours(cell, stride)
        known = steps[south], steps[west], steps[north], steps[east]
        for side in range(4):
            is_new = known[side] == UNREACHED
            queue[tail] = around[side]
            steps[around[side]] = further if is_new else known[side]
            tail += 1 if is_new else 0
    return tail


@inner
def spread_from(steps: Ints, stride: int, queue: Ints, source: int, limit: int) -> int:
    queue[0] = source
    return spread(steps, stride, queue, 1, limit)


@inner
def forget(steps: Ints, queue: Ints, reached: int) -> None:
    """Undo a `spread`, at the cost of the cells that it reached and not of the whole map."""
    for index in range(reached):
        steps[queue[index]] = UNREACHED


@kernel
def distances(passable: Mask, stride: int, source: int) -> Ints:
    """The steps from `source` to every cell. They are negative where there is no way."""
    steps = unwalked(passable)
    if passable[source]:
        spread_from(steps, stride, scratch(len(steps)), source, NO_LIMIT)
    return steps


@kernel
def steps_from_any(passable: Mask, stride: int, sources: Ints, limit: int) -> Ints:
    """The steps from the nearest of several cells, as far as `limit`."""
    steps, queue = unwalked(passable), scratch(len(passable))
    for index in range(len(sources)):
        queue[index] = sources[index]
    spread(steps, stride, queue, len(sources), limit)
    return steps


def within_steps(passable: Mask, stride: int, sources: Mask, limit: int) -> Mask:
    """The sources, and all that can be walked to from one of them in `limit` steps."""
    return steps_from_any(passable, stride, cells_where(sources), limit) >= 0


@kernel
def steps_to_touch(steps: Ints, passable: Mask, floor: Mask, stride: int) -> Ints:
    """Add to `steps` the floor that cannot be passed, at one step beyond its nearest side."""
    for cell in range(len(floor)):
        if floor[cell] and not passable[cell]:
            nearest = NO_LIMIT
            for other in neighbours(cell, stride):
                if passable[other] and steps[other] >= 0:
                    nearest = min(nearest, steps[other])
            steps[cell] = nearest + 1 if nearest < NO_LIMIT else UNREACHED
    return steps


@inner
def step_back(steps: Ints, stride: int, cell: int) -> int:
    """The first neighbour that is one step nearer the source, or the cell if there is none."""
    nearer = steps[cell] - 1
    for other in neighbours(cell, stride):
        if steps[other] == nearer:
            return other
    return cell


@kernel
def trace_route(steps: Ints, stride: int, goal: int) -> Ints:
    """The cells of one shortest route from the source of `steps` to `goal`, if there is one."""
    route, cell = scratch(max(steps[goal] + 1, 0)), goal
    for index in range(len(route) - 1, -1, -1):
        route[index] = cell
        cell = step_back(steps, stride, cell)
    return route


def routes_between(passable: Mask, stride: int, sources: list[int], goals: list[int]) -> Mask:
    """The cells of one shortest route from each source to each goal."""
    walked = new_mask(len(passable))
    for source in sources:
        steps = distances(passable, stride, source)
        for goal in goals:
            walked |= mask_of(trace_route(steps, stride, goal), len(passable))
    return walked


@kernel
def farthest(places: Mask, steps: Ints) -> int:
    """The place with the most steps, and the first of those in row order."""
    most = -NO_LIMIT
    for cell in range(len(places)):
        away = steps[cell]
        most = max(most, away if places[cell] else -NO_LIMIT)
    for cell in range(len(places)):
        if steps[cell] == most and places[cell]:
            return cell
    return NOWHERE
