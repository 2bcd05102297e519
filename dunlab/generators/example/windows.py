"""What an example teaches: its 3 x 3 windows, how often each occurs, and which may overlap.

A window's *code* has a bit for each tile that is floor:

    0 1 2
    3 4 5
    6 7 8

A set of windows is a few *words*, which are numbers with a bit for each window.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dunlab.core.arrays import Ints, Longs, Mask, cells_where, look_up, new_ints, new_longs
from dunlab.core.grid import cell_at
from dunlab.core.jit import inner, kernel
from dunlab.model.drawing import UNDECIDED_GLYPH, read_sketch
from dunlab.stages.drawing.glyphs import legend_for, padded, trimmed

CENTRE = 4
# What an example is taken to have round it: nothing, solid rock, or copies of itself.
ALONE, IN_ROCK, REPEATED = range(3)
_CODES = 512
# By direction, these are the tiles that a window shares with the next one that way...
_SHARED = 0b111111000, 0b011011011, 0b000111111, 0b110110110
_FIRST_SHARED = 3, 0, 0, 1  # ...and the first of those tiles.
_WHOLE = 2**20  # The weights add up to about this, before floor is favoured.


class Windows(NamedTuple):
    """They are numbered in the rising order of their codes."""

    words: int  # in one set
    weights: Ints
    every: Longs  # the set of all
    floor_at: Longs  # For each of the nine tiles, it has the set with floor there.
    # For each byte of a set and each value of that byte, this has the four sets that may lie in
    # each direction of its windows. See `row_of`.
    beside: Longs


@inner
def bytes_per_word() -> int:
    """A word stays clear of the sign bit. JavaScript has its own, lower, answer."""
    return 7


@inner
def row_of(words: int, word: int, byte: int, value: int) -> int:
    """Where `Windows.beside` has one word of each of the four sets, for a value of a byte."""
    return 4 * (256 * (word * words * bytes_per_word() + byte) + value)


def codes_in(tiles: Mask) -> Ints:
    """The code of each window of a `[y, x]` array, by its top left tile."""
    rows = tiles[:, :-2] + 2 * tiles[:, 1:-1].astype(np.int32) + 4 * tiles[:, 2:].astype(np.int32)
    codes: Ints = rows[:-2] + 8 * rows[1:-1] + 64 * rows[2:]
    return codes


@lru_cache(maxsize=64)
def count_windows(example: str, is_turned: bool, surround: int) -> Ints:
    """How often each code occurs.

    In rock, an undecided tile counts as rock. Otherwise a window that has one is left out.
    """
    sketch = read_sketch(example)
    sketch = padded(sketch, 3) if surround == IN_ROCK else trimmed(sketch)
    floor = look_up(legend_for(()).floor, sketch.glyphs)
    known = sketch.glyphs != (0 if surround == IN_ROCK else UNDECIDED_GLYPH)
    counts = _count(floor, known, sketch.width, sketch.height, surround == REPEATED)
    return _with_turns(counts) if is_turned else counts


@kernel
def _count(floor: Mask, known: Mask, width: int, height: int, wraps: bool) -> Ints:
    counts = new_ints(_CODES)
    for y in range(height if wraps else height - 2):
        for x in range(width if wraps else width - 2):
            code, is_known = 0, True
            for tile in range(9):
                cell = cell_at((x + tile % 3) % width, (y + tile // 3) % height, width + 2)
                code |= floor[cell] << tile
                is_known &= known[cell]
            counts[code] += is_known
    return counts


@kernel
def _with_turns(counts: Ints) -> Ints:
    """Mirroring and transposing by turns takes a window through all eight ways it can lie."""
    total = new_ints(_CODES)
    for first in range(_CODES):
        code = first
        for turn in range(8 if counts[first] else 0):
            total[code] += counts[first]
            before, code = code, 0
            for tile in range(9):
                x, y = tile % 3, tile // 3
                code |= (before >> tile & 1) << (3 * x + y if turn % 2 else 3 * y + 2 - x)
    return total


@lru_cache(maxsize=8)
def learn(example: str, is_turned: bool, surround: int, favour: int) -> Windows:
    """Each floor tile in a window makes it `favour` per cent as likely."""
    counts = count_windows(example, is_turned, surround)
    return _learn(cells_where(counts > 0), counts, favour)


@kernel
def _learn(codes: Ints, counts: Ints, favour: int) -> Windows:
    bits, total = 8 * bytes_per_word(), 0
    words = max((len(codes) + bits - 1) // bits, 1)
    for count in counts:
        total += count
    weights, every, floor_at = new_ints(len(codes)), new_longs(words), new_longs(9 * words)
    beside = new_longs(row_of(words, words, 0, 0))
    for window in range(len(codes)):
        word, bit = window // bits, 1 << window % bits
        weight = counts[codes[window]] * _WHOLE // total
        for tile in range(9):
            if codes[window] >> tile & 1:
                weight = weight * favour // 100
                floor_at[tile * words + word] |= bit
        weights[window] = max(weight, 1)
        every[word] |= bit
        for way in range(4):
            overlap = (codes[window] & _SHARED[way ^ 2]) >> _FIRST_SHARED[way ^ 2]
            for other in range(len(codes)):
                if (codes[other] & _SHARED[way]) >> _FIRST_SHARED[way] == overlap:
                    row = row_of(words, word, other >> 3, 1 << (other & 7))
                    beside[row + way] |= bit
    # A byte with several windows allows what its lowest does, and what the rest of it does.
    for table in range(0, len(beside), 4 * 256):
        for value in range(1, 256):
            lowest = value & -value
            for way in range(4):
                rest = beside[table + 4 * (value - lowest) + way]
                beside[table + 4 * value + way] = beside[table + 4 * lowest + way] | rest
    return Windows(words, weights, every, floor_at, beside)
