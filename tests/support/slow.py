"""Plain, slow answers about play, on sets of `(x, y)`. They share no code with the package."""

from collections import deque


def tiles_of(mask):
    return {(x, y) for y, row in enumerate(mask) for x, is_set in enumerate(row) if is_set}


def beside(tile):
    x, y = tile
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def steps_from(start, tiles):
    steps, queue = {start: 0}, deque([start])
    while queue:
        tile = queue.popleft()
        for other in beside(tile):
            if other in tiles and other not in steps:
                steps[other] = steps[tile] + 1
                queue.append(other)
    return steps


def solution_length(start, goal, tiles, keys, doors):
    """Searches every tile with every set of keys. `keys` and `doors` give locks by tile."""
    first = (start, frozenset())
    steps, queue = {first: 0}, deque([first])
    while queue:
        tile, held = state = queue.popleft()
        if tile == goal:
            return steps[state]
        for other in beside(tile):
            after = (other, held | {keys[other]} if other in keys else held)
            is_open = other not in doors or doors[other] in held
            if other in tiles and is_open and after not in steps:
                steps[after] = steps[state] + 1
                queue.append(after)
    return None


def sees(floor, one, other):
    """The test of one pair that the manual gives."""
    (x, y), wide, high = one, abs(other[0] - one[0]), abs(other[1] - one[1])
    east, south = (1 if other[0] > x else -1), (1 if other[1] > y else -1)
    across = down = 0
    while (across, down) != (wide, high):
        lead = (2 * across + 1) * high - (2 * down + 1) * wide
        if lead == 0 and not {(x + east, y), (x, y + south)} <= floor:
            return False
        if lead <= 0:
            across, x = across + 1, x + east
        if lead >= 0:
            down, y = down + 1, y + south
        if (x, y) not in floor:
            return False
    return True


def cycles(edges):
    """How many edges can be taken out, one at a time, without parting their ends."""
    groups, count = {}, 0
    for one, other in edges:
        count += other in groups.get(one, ())
        joined = groups.get(one, {one}) | groups.get(other, {other})
        groups |= dict.fromkeys(joined, joined)
    return count
