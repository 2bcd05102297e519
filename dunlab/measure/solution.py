"""The solution: the shortest walk from start to exit that fetches the keys it needs.

A key opens every door with its number, and is kept. Each set of keys in hand is a *layer*: the map
with those doors open. Stepping on a new key leads to the same cell of a later layer. With five
locks there are at most 32 layers, so the best order of keys is found exactly, in linear time.

Grids are framed.
"""

import numpy as np

from dunlab.core.arrays import NO_LIMIT, Ints, Mask
from dunlab.core.grid import neighbours
from dunlab.core.jit import kernel
from dunlab.core.walks import SOLID, UNREACHED, step_back, unwalked
from dunlab.model.tiles import DOOR, KEY, Pieces

_Entries = dict[int, int]  # the cells at which a walk can enter a layer, and after how many steps


def solve(walkable: Mask, stride: int, pieces: Pieces, start: int, goal: int) -> Ints:
    """The cells of the solution, from `start` to `goal`. Empty if there is none."""
    numbered = np.flatnonzero(pieces.locks).tolist()
    bits = {cell: 1 << int(pieces.locks[cell]) for cell in numbered}
    doors = {cell: bit for cell, bit in bits.items() if pieces.kinds[cell] == DOOR}
    locks = set(doors.values())
    keys = {cell: bit for cell, bit in bits.items() if pieces.kinds[cell] == KEY and bit in locks}
    layers: dict[int, _Entries] = {0: {start: 0}} if walkable[start] and walkable[goal] else {}

    def walk(held: int, limit: int) -> Ints:
        shut = np.array([cell for cell, bit in doors.items() if not bit & held], np.int32)
        entries = sorted((steps, cell) for cell, steps in layers[held].items())
        return _walk(walkable, stride, shut, np.array(entries, np.int32), limit)

    best, best_held = NO_LIMIT, -1
    waiting = list(layers)
    while waiting:
        held = min(waiting)  # Whatever leads to it has fewer keys, and so a lower number.
        waiting.remove(held)
        steps = walk(held, best)
        if 0 <= steps[goal] < best:
            best, best_held = int(steps[goal]), held
        for cell, bit in keys.items():
            if not bit & held and 0 <= steps[cell] < best:
                if held | bit not in layers:
                    waiting.append(held | bit)
                entries = layers.setdefault(held | bit, {})
                entries[cell] = min(entries.get(cell, NO_LIMIT), int(steps[cell]))
    if best_held < 0:
        return np.zeros(0, np.int32)

    cells = np.empty(best + 1, np.int32)
    held, left = best_held, best
    cells[left] = goal
    while left:
        left = _trace_back(walk(held, left), stride, cells, left)
        held &= ~keys.get(int(cells[left]), 0)
    return cells


@kernel
def _walk(walkable: Mask, stride: int, shut: Ints, entries: Ints, limit: int) -> Ints:
    """Steps to each cell, up to `limit`. `entries` are rows of steps and cell, earliest first."""
    steps, queue = unwalked(walkable), np.empty(walkable.size, np.int32)
    for index in range(shut.size):
        steps[shut[index]] = SOLID
    head = tail = entered = 0
    now = entries[0, 0]
    while now <= limit and (head < tail or entered < len(entries)):
        while entered < len(entries) and entries[entered, 0] == now:
            cell = entries[entered, 1]
            entered += 1
            if steps[cell] == UNREACHED:
                queue[tail], steps[cell] = cell, now
                tail += 1
        now += 1
        for _ in range(tail - head):
            for beside in neighbours(queue[head], stride):
                if steps[beside] == UNREACHED:
                    queue[tail], steps[beside] = beside, now
                    tail += 1
            head += 1
    return steps


@kernel
def _trace_back(steps: Ints, stride: int, cells: Ints, left: int) -> int:
    """Fill `cells` back from place `left` to where the walk entered this layer, and give that."""
    while left:
        before = step_back(steps, stride, cells[left])
        if before == cells[left]:
            break
        left -= 1
        cells[left] = before
    return left
