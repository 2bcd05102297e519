"""The windows that are still possible round each tile, and how narrowing one narrows the others.

Cells here are the map's tiles, row by row. The outermost ring has no window, so it is the frame.
"""

from typing import NamedTuple

from dunlab.core.arrays import Bytes, Ints, Longs, Mask, new_bytes, new_ints, new_longs, new_mask
from dunlab.core.grid import neighbours
from dunlab.core.jit import inner, kernel
from dunlab.generators.example.windows import Windows, bytes_per_word, row_of

_IS_WAITING, _HAS_CHANGED = 1, 2  # a cell's flags
WAITING, CHANGED = range(2)  # the items of `Wave.counts`


class Wave(NamedTuple):
    """What has changed since the last `accept` can be taken back."""

    options: Longs  # a set of windows for each cell
    words: int  # in one set
    bound: Mask  # A cell that is not bound neither obeys its neighbours nor limits them.
    stride: int
    flags: Bytes
    waiting: Ints  # a circular queue of the cells whose neighbours have yet to hear of a change
    changed: Ints
    before: Longs  # the old set of each cell in `changed`
    counts: Ints


@kernel
def new_wave(windows: Windows, width: int, height: int) -> Wave:
    cells, words, queue_size = width * height, windows.words, 1
    options, bound = new_longs(cells * words), new_mask(cells)
    for cell in range(cells):
        bound[cell] = 0 < cell % width < width - 1 and width < cell < cells - width
        for word in range(words):
            options[cell * words + word] = windows.every[word]
    while queue_size <= cells:
        queue_size *= 2
    waiting, changed, before = new_ints(queue_size), new_ints(cells), new_longs(cells * words)
    return Wave(
        options, words, bound, width, new_bytes(cells), waiting, changed, before, new_ints(2)
    )


@inner
def will_change(wave: Wave, cell: int) -> None:
    """Call this before changing a cell's options, and `settle` afterwards."""
    options, words, _, _, flags, waiting, changed, before, counts = wave
    if not flags[cell] & _HAS_CHANGED:
        changed[counts[CHANGED]] = cell
        for word in range(words):
            before[counts[CHANGED] * words + word] = options[cell * words + word]
        counts[CHANGED] += 1
    if not flags[cell] & _IS_WAITING:
        waiting[counts[WAITING]] = cell
        counts[WAITING] += 1
    flags[cell] = _HAS_CHANGED | _IS_WAITING


@kernel
def settle(wave: Wave, beside: Longs) -> bool:
    """Drop each option that a neighbour rules out. If a cell is left with none, take all back.

    The outcome is the same in whatever order the cells are visited.
    """
    options, words, bound, stride, flags, waiting, changed, before, counts = wave
    head, tail, listed, is_sound = 0, counts[WAITING], counts[CHANGED], True
    sides, ring = neighbours(0, stride), len(waiting) - 1
    while head < tail and is_sound:
        cell = waiting[head & ring]
        head += 1
        flags[cell], anything = _HAS_CHANGED, 0
        for word in range(words):
            anything |= options[cell * words + word]
            allowed = _allowed_beside(options, beside, words, cell, word)
            for way in range(4):
                other = cell + sides[way]
                if options[other * words + word] & ~allowed[way] and bound[other]:
                    # This is `will_change` with its counts in variables, which is much quicker.
                    if not flags[other]:
                        changed[listed] = other
                        for each in range(words):
                            before[listed * words + each] = options[other * words + each]
                        listed += 1
                    waiting[tail & ring] = other
                    tail += 0 if flags[other] & _IS_WAITING else 1
                    flags[other] = _HAS_CHANGED | _IS_WAITING
                    options[other * words + word] &= allowed[way]
        is_sound = anything != 0
    counts[WAITING], counts[CHANGED] = 0, listed
    if not is_sound:
        for index in range(listed):
            for word in range(words):
                options[changed[index] * words + word] = before[index * words + word]
        accept(wave)
    return is_sound


@inner
def _allowed_beside(
    options: Longs, beside: Longs, words: int, cell: int, word: int
) -> tuple[int, int, int, int]:
    """One word of the windows that may lie to the south, west, north and east of a cell."""
    south = west = north = east = 0
    per_word, table = bytes_per_word(), row_of(words, word, 0, 0)
    for own in range(words):
        bits = options[cell * words + own]
        for byte in range(per_word if bits else 0):
            row = table + 1024 * (own * per_word + byte) + 4 * (bits >> 8 * byte & 255)
            south |= beside[row]
            west |= beside[row + 1]
            north |= beside[row + 2]
            east |= beside[row + 3]
    return south, west, north, east


@inner
def accept(wave: Wave) -> int:
    """Keep all changes, and return how many cells `changed` lists."""
    count = wave.counts[CHANGED]
    for index in range(count):
        wave.flags[wave.changed[index]] = 0
    wave.counts[CHANGED] = 0
    return int(count)
