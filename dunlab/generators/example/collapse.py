"""Wave function collapse: decide the tile with the fewest options, settle the rest, and repeat."""

from typing import NamedTuple

import numpy as np

from dunlab.core.arrays import Bytes, Ints, Longs, Mask, new_bytes, new_ints, new_longs, new_mask
from dunlab.core.grid import cell_at
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, draw, open_stream, roll, scaled
from dunlab.generators.example.wave import Wave, accept, new_wave, settle, will_change
from dunlab.generators.example.windows import CENTRE, Windows, bytes_per_word

# For each byte, these have how many of its bits are set, and which is the lowest.
_MEMBERS = np.array([byte.bit_count() for byte in range(256)], np.uint8)
_LOWEST = np.array([max((byte & -byte).bit_length() - 1, 0) for byte in range(256)], np.uint8)

_DECIDED = 2**52  # This rank is above that of any cell with a choice.
_MOST_CELLS = 2**23
_SPOT = 8  # Contradictions are counted in squares of this side.
_MOST_TRIES = 10  # After so many in one square, the map departs from the example there.
_FREE, _FLOOR, _ROCK = range(3)  # what a tile must be


class Collapsed(NamedTuple):
    floor: Mask  # framed
    decided_at: Ints  # for each tile, the step at which it was last left with one option
    contradictions: int
    is_filled: bool  # If the windows cannot cover the map, nothing was decided.


class _Progress(NamedTuple):
    opening: Longs  # the options before the first choice
    ranks: Longs  # a tree in which each node has the lower of its two, and the cells are the leaves
    decided_at: Ints
    tries: Bytes  # by the top left cell of each square
    seed: Seed64


@kernel
def collapse(
    windows: Windows, floor: Mask, rock: Mask, stride: int, is_cropped: bool, seed: Seed64
) -> Collapsed:
    """Fill a map that must have that floor and that rock, and rock all round its edge.

    If it `is_cropped`, the windows need not lead up to that outer wall, which cuts them off.
    """
    width, height = stride - 2, len(floor) // stride - 2
    wave, cells = new_wave(windows, width, height), width * height
    edge, drawn = new_bytes(cells), new_bytes(cells)
    for y in range(height):
        for x in range(width):
            cell, tile = y * width + x, cell_at(x, y, stride)
            edge[cell] = _FREE if wave.bound[cell] or is_cropped else _ROCK
            if floor[tile] or rock[tile]:
                drawn[cell] = _FLOOR if floor[tile] and wave.bound[cell] else _ROCK
    result, decided_at = new_mask(len(floor)), new_ints(cells)
    if not _narrow_all(wave, windows, edge):
        return Collapsed(result, decided_at, 0, False)
    _narrow_each(wave, windows, drawn)

    ranks = new_longs(2 * cells)
    for node in range(len(ranks)):
        ranks[node] = _DECIDED
    progress = _Progress(wave.options.copy(), ranks, decided_at, new_bytes(cells), seed)
    contradictions = _decide_all(wave, windows, progress)
    for y in range(1, height - 1):
        for x in range(1, width - 1):
            cell, with_floor = y * width + x, 0
            for word in range(wave.words):
                centres = windows.floor_at[CENTRE * wave.words + word]
                with_floor |= wave.options[cell * wave.words + word] & centres
            result[cell_at(x, y, stride)] = (
                drawn[cell] == _FLOOR if drawn[cell] else with_floor != 0
            )
    return Collapsed(result, decided_at, contradictions, True)


@inner
def _narrow_all(wave: Wave, windows: Windows, fixed: Bytes) -> bool:
    for cell in range(len(fixed)):
        if wave.bound[cell]:
            _narrow(wave, windows.floor_at, cell, fixed, True)
    is_sound = settle(wave, windows.beside)
    accept(wave)
    return is_sound


@inner
def _narrow_each(wave: Wave, windows: Windows, fixed: Bytes) -> None:
    """A cell that cannot be narrowed is set free."""
    for cell in range(len(fixed)):
        if wave.bound[cell] and _narrow(wave, windows.floor_at, cell, fixed, False):
            wave.bound[cell] = settle(wave, windows.beside)
            accept(wave)


@kernel
def _narrow(wave: Wave, floor_at: Longs, cell: int, fixed: Bytes, always: bool) -> bool:
    """Keep the windows that agree with the fixed tiles, and say whether the cell must settle."""
    has_changed = always
    if always:
        will_change(wave, cell)
    for row in range(3):
        for column in range(3):
            must_be = fixed[cell + (row - 1) * wave.stride + column - 1]
            if must_be != _FREE:
                will_change(wave, cell)
                has_changed = True
                for word in range(wave.words):
                    with_floor = floor_at[(3 * row + column) * wave.words + word]
                    kept = with_floor if must_be == _FLOOR else ~with_floor
                    wave.options[cell * wave.words + word] &= kept
    return has_changed


@kernel
def _decide_all(wave: Wave, windows: Windows, progress: _Progress) -> int:
    """Decide every cell, and return the number of contradictions."""
    stream, step, contradictions = open_stream(progress.seed), 0, 0
    for index in range(len(wave.bound)):
        wave.changed[index] = index
    _rank(wave, progress, len(wave.bound), step)
    while progress.ranks[1] != _DECIDED:
        step += 1
        cell = progress.ranks[1] % _MOST_CELLS
        window = _pick(wave.options, cell * wave.words, wave.words, windows.weights, draw(stream))
        _keep(wave, cell, window, True)
        if not settle(wave, windows.beside):
            _keep(wave, cell, window, False)
            if not settle(wave, windows.beside):
                contradictions += 1
                _make_room(wave, windows, progress, cell)
        _rank(wave, progress, accept(wave), step)
    return contradictions


@inner
def _pick(options: Longs, first: int, words: int, weights: Ints, drawn: int) -> int:
    """The first pass adds the weights up, and the second stops at the drawn share of them."""
    goal, per_word = _DECIDED, bytes_per_word()
    for _ in range(2):
        total = 0
        for word in range(words):
            for byte in range(per_word):
                bits = options[first + word] >> 8 * byte & 255
                while bits:
                    window = 8 * (word * per_word + byte) + _LOWEST[bits]
                    total += weights[window]
                    if total > goal:
                        return int(window)
                    bits &= bits - 1
        goal = scaled(drawn, total)
    return 0


@inner
def _keep(wave: Wave, cell: int, window: int, only: bool) -> None:
    """Keep only that window, or all but it."""
    will_change(wave, cell)
    bits = 8 * bytes_per_word()
    for word in range(wave.words):
        bit = 1 << window % bits if word == window // bits else 0
        wave.options[cell * wave.words + word] &= bit if only else ~bit


@kernel
def _make_room(wave: Wave, windows: Windows, progress: _Progress, cell: int) -> None:
    """Forget the choices round a cell that nothing suits, more widely each time. Then give up."""
    width, height = wave.stride, len(wave.bound) // wave.stride
    x, y = cell % width, cell // width
    spot = cell - y % _SPOT * width - x % _SPOT
    if progress.tries[spot] == _MOST_TRIES:
        will_change(wave, cell)
        wave.bound[cell] = False
        settle(wave, windows.beside)
        return
    progress.tries[spot] += 1
    reach = 2 + 2 * progress.tries[spot]
    for row in range(max(y - reach - 1, 0), min(y + reach + 2, height)):
        for column in range(max(x - reach - 1, 0), min(x + reach + 2, width)):
            near = row * width + column
            if wave.bound[near]:
                # The outermost cells keep their options, and only tell the others what they need.
                will_change(wave, near)
                if max(abs(row - y), abs(column - x)) <= reach:
                    for word in range(near * wave.words, (near + 1) * wave.words):
                        wave.options[word] = progress.opening[word]
    settle(wave, windows.beside)


@kernel
def _rank(wave: Wave, progress: _Progress, count: int, step: int) -> None:
    """Rank the first `count` changed cells anew.

    The fewest options go first. Ties go by a roll, so that the map grows in no one direction.
    """
    ranks, options, words, per_word = progress.ranks, wave.options, wave.words, bytes_per_word()
    for index in range(count):
        cell, left = wave.changed[index], 0
        for word in range(cell * words, (cell + 1) * words):
            for byte in range(per_word if options[word] else 0):
                left += _MEMBERS[options[word] >> 8 * byte & 255]
        node, rank = len(wave.bound) + cell, _DECIDED
        if left > 1 and wave.bound[cell]:
            rank = (left * 2**16 + roll(progress.seed, 0, cell) // 2**16) * _MOST_CELLS + cell
        elif ranks[node] != _DECIDED:
            progress.decided_at[cell] = step
        while node and ranks[node] != rank:
            ranks[node] = rank
            rank = min(rank, ranks[node ^ 1])
            node >>= 1
