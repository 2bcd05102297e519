"""The windows still possible round each tile, and how narrowing one tile narrows the others.

Cells are the map's tiles, row by row. The outermost ring has no window, so it serves as the frame.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dunlab.core.grid import Bytes, Ints, Mask, neighbours
from dunlab.core.jit import inner, subroutine
from dunlab.generators.example.windows import Sets, Windows

_WAITING, _CHANGED = 1, 2
_NOTHING, _BYTE = np.uint64(0), np.uint64(255)


class Wave(NamedTuple):
    """What has changed since the last `accept` can be taken back."""

    options: Sets  # by cell
    bound: Mask  # A cell that is not bound neither obeys its neighbours nor limits them.
    stride: int
    flags: Bytes
    waiting: Ints  # a queue, in a ring, of cells whose neighbours have yet to hear of a change
    changed: Ints
    before: Sets  # of each cell in `changed`
    counts: NDArray[np.int64]  # of `waiting` and of `changed`


def new_wave(windows: Windows, width: int, height: int) -> Wave:
    cells = width * height
    bound = np.zeros((height, width), bool)
    bound[1:-1, 1:-1] = True
    return Wave(
        options=np.tile(windows.every, (cells, 1)),
        bound=bound.ravel(),
        stride=width,
        flags=np.zeros(cells, np.uint8),
        waiting=np.empty(1 << cells.bit_length(), np.int32),
        changed=np.empty(cells, np.int32),
        before=np.empty((cells, len(windows.every)), np.uint64),
        counts=np.zeros(2, np.int64),
    )


@inner
def will_change(wave: Wave, cell: int) -> None:
    """Call before changing a cell's options, and `settle` after."""
    flags, queued, listed = wave.flags[cell], wave.counts[0], wave.counts[1]
    # Written always, and counted only if new.
    wave.waiting[queued & (len(wave.waiting) - 1)] = wave.changed[listed] = cell
    for word in range(wave.options.shape[1]):
        wave.before[listed, word] = wave.options[cell, word]
    wave.counts[0] += flags & _WAITING == 0
    wave.counts[1] += flags & _CHANGED == 0
    wave.flags[cell] = _CHANGED | _WAITING


@subroutine
def settle(wave: Wave, beside: Sets) -> bool:
    """Drop each option that a neighbour rules out. If a cell is left with none, take all back.

    The outcome is the same in whatever order the cells are visited.
    """
    options, bound, stride, flags, waiting, changed, before, counts = wave
    words, ring = options.shape[1], len(waiting) - 1
    head, tail, listed, is_sound = 0, counts[0], counts[1], True
    while head < tail and is_sound:
        cell = waiting[head & ring]
        head += 1
        flags[cell] = _CHANGED
        around, anything = neighbours(cell, stride), _NOTHING
        for word in range(words):
            anything |= options[cell, word]
            allowed = _allowed_beside(options, beside, cell, word)
            for way in range(4):
                other = around[way]
                if options[other, word] & ~allowed[way] and bound[other]:
                    # `will_change`, with its counts kept in registers.
                    if not flags[other]:
                        changed[listed] = other
                        for each in range(words):
                            before[listed, each] = options[other, each]
                        listed += 1
                    waiting[tail & ring] = other
                    tail += flags[other] & _WAITING == 0
                    flags[other] = _CHANGED | _WAITING
                    options[other, word] &= allowed[way]
        is_sound = anything != _NOTHING
    counts[1] = listed
    wave.counts[0] = 0
    if not is_sound:
        for index in range(wave.counts[1]):
            for word in range(words):
                options[wave.changed[index], word] = wave.before[index, word]
        accept(wave)
    return is_sound


@inner
def _allowed_beside(options: Sets, beside: Sets, cell: int, word: int) -> tuple[np.uint64, ...]:
    """One word of the windows that may lie to the south, west, north and east."""
    south = west = north = east = _NOTHING
    for own in range(options.shape[1]):
        bits = options[cell, own]
        for byte in range(8):
            table = (word * options.shape[1] + own) * 8 + byte
            row = np.uint64(4) * (np.uint64(256 * table) + (bits >> np.uint64(8 * byte) & _BYTE))
            south |= beside[row]
            west |= beside[row + np.uint64(1)]
            north |= beside[row + np.uint64(2)]
            east |= beside[row + np.uint64(3)]
    return south, west, north, east


@inner
def accept(wave: Wave) -> Ints:
    """Gives the cells that have changed."""
    changed = wave.changed[: wave.counts[1]]
    for cell in changed:
        wave.flags[cell] = 0
    wave.counts[1] = 0
    return changed
