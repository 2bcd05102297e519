"""The walk that obeys doors. The solution, the hiding of keys and the stats all rest on it.

A key is picked up by stepping on it, is kept, and opens every door with its number. Every step on
to or off a one-way door goes in the direction of its facing.

A *set of locks* is a number with the bit `1 << (lock - 1)` for each. Each set of keys in hand is a
*layer*: the map with those doors open. A *state* is a cell of a layer, as `keys * size + cell`.
With five locks there are at most 32 layers, so one breadth-first search covers every order of keys.
"""

from typing import NamedTuple

from dunlab.core.arrays import (
    NO_LIMIT,
    Bytes,
    Ints,
    Mask,
    cells_holding,
    cells_where,
    ints_of,
    mask_of,
    new_mask,
    scratch,
)
from dunlab.core.grid import NOWHERE, beside, neighbours
from dunlab.core.jit import inner, kernel
from dunlab.core.regions import label_regions
from dunlab.core.walks import (
    SOLID,
    UNREACHED,
    distances,
    routes_between,
    step_back,
    steps_from_any,
    trace_route,
)
from dunlab.model.draft import Draft
from dunlab.model.tiles import DOOR, KEY, MOST_LOCKS, ONE_WAY_DOOR, locked_doors

ALL_OPEN = 0  # the empty set of locks


class Ways(NamedTuple):
    """Where a player can go. Its grids are framed."""

    ground: Mask
    kinds: Bytes
    facings: Bytes
    locks: Bytes
    stride: int
    locked: int  # the set of locks that need their keys. Other doors stand open.


def ways_on(draft: Draft, ground: Mask, locked: int) -> Ways:
    pieces = draft.pieces
    return Ways(ground, pieces.kinds, pieces.facings, pieces.locks, draft.stride, locked)


def locked_ways(draft: Draft) -> Ways:
    """The level as it is played."""
    return ways_on(draft, draft.walkable, locks_on(draft.pieces.kinds, draft.pieces.locks, DOOR))


def solution_of(draft: Draft) -> Ints:
    """The cells of the shortest walk to the exit that fetches the keys it needs."""
    ways = locked_ways(draft)
    return shortest_walk(ways, walk(ways, ints_of([draft.start]), draft.exit), draft.exit)


def open_steps(draft: Draft, ground: Mask) -> Ints:
    """The steps from the start to each cell, for a player who has every key."""
    if draft.has_one_way_doors:
        return walk_from(ways_on(draft, ground, ALL_OPEN), draft.start)
    return distances(ground, draft.stride, draft.start)


def route_to(draft: Draft, steps: Ints, goal: int) -> Ints:
    """The cells of one shortest walk to the goal, by the `open_steps` that are given."""
    if draft.has_one_way_doors:
        return shortest_walk(ways_on(draft, draft.walkable, ALL_OPEN), steps, goal)
    return trace_route(steps, draft.stride, goal)


def gates_in(kinds: Bytes, locks: Bytes) -> Mask:
    """The doors that can stop a player: those that are locked, and those that open one way."""
    gates: Mask = locked_doors(kinds, locks) | (kinds == ONE_WAY_DOOR)
    return gates


@inner
def lock_bit(lock: int) -> int:
    """The set of that one lock. It is empty for 0, which is no lock."""
    return 1 << lock >> 1


@kernel
def locks_on(kinds: Bytes, locks: Bytes, kind: int) -> int:
    """The set of locks that pieces of one kind have."""
    found = 0
    for cell in cells_holding(kinds, kind):
        found |= lock_bit(locks[cell])
    return found


@inner
def keys_after(ways: Ways, keys: int, cell: int, direction: int) -> int:
    """The keys in hand after a step from a cell on to ground, or -1 if a door forbids the step."""
    other = neighbours(cell, ways.stride)[direction]
    for end in (cell, other):
        if ways.kinds[end] == ONE_WAY_DOOR and ways.facings[end] != direction:
            return -1
    lacking = lock_bit(ways.locks[other]) & ways.locked & ~keys
    if lacking and ways.kinds[other] == DOOR:
        return -1
    return keys | lacking if ways.kinds[other] == KEY else keys


@inner
def _enter_layer(steps: Ints, layer: int, ground: Mask) -> None:
    for cell in range(len(ground)):
        steps[layer + cell] = UNREACHED if ground[cell] else SOLID


@inner
def _is_entered(steps: Ints, layer: int) -> bool:
    """Whether the walk has entered a layer, which is given by its first state, in the frame."""
    return bool(steps[layer] == SOLID)


@kernel
def walk(ways: Ways, sources: Ints, goal: int) -> Ints:
    """The steps to each state from the nearest source. They are negative where there is no way.

    It stops at the goal, which may be nowhere. Filling every layer would be slow, so one that it
    never enters has only its first cell written.
    """
    ground, kinds, size = ways.ground, ways.kinds, len(ways.ground)
    steps, queue = scratch((ways.locked + 1) * size), scratch((ways.locked + 1) * size)
    for layer in range(0, len(steps), size):
        steps[layer] = UNREACHED
    _enter_layer(steps, 0, ground)
    head = tail = 0
    for source in sources:
        if ground[source]:
            queue[tail], steps[source] = source, 0
            tail += 1
    keys = 0
    while head < tail:
        state = queue[head]
        head += 1
        if not 0 <= state - keys * size < size:  # Dividing at every step would be slow.
            keys = state // size
        cell = state - keys * size
        if cell == goal:
            break
        around = neighbours(cell, ways.stride)
        for direction in range(4):
            other, held = around[direction], keys
            if kinds[cell] or kinds[other]:
                held = keys_after(ways, keys, cell, direction)
                if held > keys and not _is_entered(steps, held * size):
                    _enter_layer(steps, held * size, ground)
            if held >= 0 and steps[held * size + other] == UNREACHED:
                queue[tail], steps[held * size + other] = held * size + other, steps[state] + 1
                tail += 1
    return steps


def walk_from(ways: Ways, start: int) -> Ints:
    return walk(ways, ints_of([start]), NOWHERE)


@inner
def _state_before(ways: Ways, steps: Ints, state: int, choice: int) -> int:
    """One of the eight states that could lead to this one, if it does and has been reached.

    They are its four neighbours in its own layer, and then in the layer without this cell's key.
    """
    size, side = len(ways.ground), choice % 4
    cell, held = state % size, state // size
    other = neighbours(cell, ways.stride)[side]
    keys = held if choice < 4 else held & ~lock_bit(ways.locks[cell])
    is_reached = _is_entered(steps, keys * size) and steps[keys * size + other] >= 0
    leads_here = is_reached and keys_after(ways, keys, other, side ^ 2) == held
    return keys * size + other if leads_here else NOWHERE


@kernel
def shortest_walk(ways: Ways, steps: Ints, goal: int) -> Ints:
    """The cells of one shortest walk from the source of `steps` to the goal, if there is one."""
    size, state = len(ways.ground), goal
    for arrival in range(goal, len(steps), size):
        is_reached = _is_entered(steps, arrival - goal) and steps[arrival] >= 0
        if is_reached and not 0 <= steps[state] <= steps[arrival]:
            state = arrival
    cells = scratch(max(steps[state] + 1, 0))
    for place in range(len(cells) - 1, -1, -1):
        cells[place] = state % size
        for choice in range(8):
            before = _state_before(ways, steps, state, choice)
            if before != NOWHERE and steps[before] == place - 1:
                state = before
                break
    return cells


@kernel
def cells_reached(steps: Ints, size: int) -> Mask:
    """The cells that a walk reaches, with any keys."""
    reached = new_mask(size)
    for layer in range(0, len(steps), size):
        for cell in range(size if _is_entered(steps, layer) else 0):
            reached[cell] |= steps[layer + cell] >= 0
    return reached


@kernel
def stranded(ways: Ways, steps: Ints, goal: int) -> Mask:
    """The cells that a walk reaches with some keys, and from which it cannot go on to the goal."""
    size, lost, stack, count = len(ways.ground), steps.copy(), scratch(len(steps)), 0
    for arrival in range(goal, len(steps), size):
        if _is_entered(lost, arrival - goal) and lost[arrival] >= 0:
            stack[count], lost[arrival] = arrival, UNREACHED
            count += 1
    while count:
        count -= 1
        state = stack[count]
        for choice in range(8 if ways.locks[state % size] else 4):
            before = _state_before(ways, lost, state, choice)
            if before != NOWHERE:
                stack[count], lost[before] = before, UNREACHED
                count += 1
    return cells_reached(lost, size)


def ways_between_gates(draft: Draft) -> Mask:
    """Paths that join the start and the gates within each part of the ground between the gates.

    While these stay clear and the ground stays in one piece, a player can go wherever they could
    before. Being in one piece is not enough, as the way round a new obstacle may be through a gate.
    """
    gates = gates_in(draft.pieces.kinds, draft.pieces.locks)
    between, is_end = draft.walkable & ~gates, beside(gates, draft.stride)
    is_end[draft.start] = True
    labels, sizes = label_regions(between, draft.stride)
    ends, is_begun = cells_where(is_end & between), new_mask(len(sizes))
    hubs: list[int] = []
    for end in ends:
        if not is_begun[labels[end]]:
            is_begun[labels[end]] = True
            hubs.append(int(end))
    steps = steps_from_any(between, draft.stride, ints_of(hubs), NO_LIMIT)
    return _paths_back(steps, draft.stride, ends)


@kernel
def _paths_back(steps: Ints, stride: int, ends: Ints) -> Mask:
    paths = new_mask(len(steps))
    for end in ends:
        cell = end
        while not paths[cell]:
            paths[cell] = True
            cell = step_back(steps, stride, cell) if steps[cell] else cell
    return paths


def solution_walks(draft: Draft, passable: Mask, keys: Mask) -> Mask:
    """The walks from the start and each key to the exit, the other keys and the locked doors.

    Whatever the order in which the keys are fetched, the solution is made of these.
    """
    sources, goals = [draft.start], [draft.exit]
    for key in cells_where(keys)[: 2 * MOST_LOCKS]:
        sources.append(int(key))
        goals.append(int(key))
    for door in cells_where(locked_doors(draft.pieces.kinds, draft.pieces.locks))[: 2 * MOST_LOCKS]:
        goals.append(int(door))
    if not needs_ways_between_gates(draft):
        return routes_between(passable, draft.stride, sources, goals)
    ways, walked = ways_on(draft, passable, ALL_OPEN), ways_between_gates(draft)
    for source in sources:
        steps = walk_from(ways, source)
        for goal in goals:
            walked |= mask_of(shortest_walk(ways, steps, goal), draft.size)
    return walked


def needs_ways_between_gates(draft: Draft) -> bool:
    """Only these levels keep such ways clear. Doing so on others would change released levels."""
    return draft.has_one_way_doors or draft.carving.is_planned
