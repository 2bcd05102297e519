"""Wave function collapse: decide the tile with the fewest options, settle the rest, and repeat."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dunlab.core.grid import Bytes, Ints, Mask
from dunlab.core.jit import inner, kernel, subroutine, wide
from dunlab.core.rng import draw, open_stream, roll
from dunlab.generators.example.wave import Wave, accept, new_wave, settle, will_change
from dunlab.generators.example.windows import CENTRE, Sets, Windows

_MEMBERS = np.array([byte.bit_count() for byte in range(256)], np.uint8)
_LOWEST = np.array([(byte & -byte).bit_length() - 1 for byte in range(256)], np.int8)
_DECIDED = 2**62
_CELL_BITS = 23
_SPOT = 8  # Contradictions are counted in squares of this side...
_MOST_TRIES = 10  # ...and after this many in one, the example is departed from there.


class Collapse(NamedTuple):
    """Arrays are `[y, x]`."""

    floor: Mask
    decided_at: Ints  # the step, from 1, at which a tile's window was last left with one option
    contradictions: int


class _Progress(NamedTuple):
    opening: Sets  # the wave before the first choice
    ranks: NDArray[np.int64]  # a tree of minima, with the cells for leaves
    decided_at: Ints
    tries: Bytes  # by the top left cell of each spot
    seed: int


def collapse(windows: Windows, fixed: Mask, floor: Mask, seed: int) -> Collapse | None:
    """Where `fixed`, tiles are as in `floor`. None if these windows cannot end in an outer wall."""
    height, width = fixed.shape
    wave = new_wave(windows, width, height)
    ring = ~wave.bound.reshape(height, width)
    floor = floor & ~ring
    if not _narrow_all(wave, windows, ring.ravel(), floor.ravel()):
        return None
    _narrow_each(wave, windows, fixed.ravel(), floor.ravel())
    cells = fixed.size
    progress = _Progress(
        wave.options.copy(),
        np.full(2 * cells, _DECIDED, np.int64),
        decided_at=np.zeros(cells, np.int32),
        tries=np.zeros(cells, np.uint8),
        seed=seed,
    )
    contradictions = _decide_all(wave, windows, progress)
    carved = (wave.options & windows.floor_at[CENTRE]).any(axis=1).reshape(height, width)
    carved = np.where(fixed | ring, floor, carved)
    return Collapse(carved, progress.decided_at.reshape(height, width), contradictions)


@kernel
def _narrow_all(wave: Wave, windows: Windows, fixed: Mask, floor: Mask) -> bool:
    for cell in range(len(fixed)):
        if wave.bound[cell]:
            _narrow(wave, windows.floor_at, cell, fixed, floor)
    is_sound = settle(wave, windows.beside)
    accept(wave)
    return is_sound


@kernel
def _narrow_each(wave: Wave, windows: Windows, fixed: Mask, floor: Mask) -> None:
    """A cell that cannot be narrowed is set free."""
    for cell in range(len(fixed) if fixed.any() else 0):
        if wave.bound[cell]:
            _narrow(wave, windows.floor_at, cell, fixed, floor)
            wave.bound[cell] = settle(wave, windows.beside)
            accept(wave)


@inner
def _narrow(wave: Wave, floor_at: Sets, cell: int, fixed: Mask, floor: Mask) -> None:
    """To the windows that agree with the fixed tiles."""
    will_change(wave, cell)
    for tile in range(9):
        place = cell + (tile // 3 - 1) * wave.stride + tile % 3 - 1
        for word in range(floor_at.shape[1] * fixed[place]):
            have_floor = floor_at[tile, word]
            wave.options[cell, word] &= have_floor if floor[place] else ~have_floor


@kernel
def _decide_all(wave: Wave, windows: Windows, progress: _Progress) -> int:
    """Gives the number of contradictions."""
    stream = open_stream(progress.seed)
    step = contradictions = 0
    for cell in range(len(wave.bound)):
        wave.changed[cell] = cell
    _rank(wave, progress, wave.changed, step)
    while progress.ranks[1] != _DECIDED:
        step += 1
        cell = progress.ranks[1] & (1 << _CELL_BITS) - 1
        stream, drawn = draw(stream)
        window = _pick(wave.options[cell].view(np.uint8), windows.weights, drawn)
        _keep(wave, cell, window, True)
        if not settle(wave, windows.beside):
            _keep(wave, cell, window, False)
            if not settle(wave, windows.beside):
                contradictions += 1
                _make_room(wave, windows, progress, cell)
        _rank(wave, progress, accept(wave), step)
    return contradictions


@inner
def _pick(options: Bytes, weights: Ints, drawn: int) -> int:
    """The first pass adds the weights up, and the second stops at the drawn share of them."""
    goal, total = _DECIDED, 0
    while True:
        for byte in range(len(options)):
            bits = wide(options[byte])
            while bits:
                window = 8 * byte + wide(_LOWEST[bits])
                total += wide(weights[window])
                if total > goal:
                    return window
                bits &= bits - 1
        goal, total = drawn * total >> 32, 0


@inner
def _keep(wave: Wave, cell: int, window: int, only: bool) -> None:
    """Keep only that window, or all but it."""
    will_change(wave, cell)
    for word in range(wave.options.shape[1]):
        bit = np.uint64(word == window >> 6) << np.uint64(window & 63)
        wave.options[cell, word] &= bit if only else ~bit


@subroutine
def _make_room(wave: Wave, windows: Windows, progress: _Progress, cell: int) -> None:
    """Forget the choices round a cell that nothing suits, more widely each time. Then give up."""
    width, height = wave.stride, len(wave.bound) // wave.stride
    y, x = divmod(cell, width)
    spot = cell - y % _SPOT * width - x % _SPOT
    if progress.tries[spot] == _MOST_TRIES:
        will_change(wave, cell)
        wave.bound[cell] = False
        settle(wave, windows.beside)
        return
    progress.tries[spot] += 1
    reach = 2 + 2 * wide(progress.tries[spot])
    for row in range(max(y - reach - 1, 0), min(y + reach + 2, height)):
        for column in range(max(x - reach - 1, 0), min(x + reach + 2, width)):
            near = row * width + column
            if wave.bound[near]:
                will_change(wave, near)  # The outermost only tell the others what they need.
                if max(abs(row - y), abs(column - x)) <= reach:
                    for word in range(wave.options.shape[1]):
                        wave.options[near, word] = progress.opening[near, word]
    settle(wave, windows.beside)


@subroutine
def _rank(wave: Wave, progress: _Progress, cells: Ints, step: int) -> None:
    """The fewest options go first. Ties go by a roll, so the map grows in no one direction."""
    ranks, options = progress.ranks, wave.options.view(np.uint8)
    for cell in cells:
        count = 0
        for byte in range(options.shape[1]):
            count += wide(_MEMBERS[options[cell, byte]])
        node, rank = len(options) + wide(cell), _DECIDED
        if count > 1 and wave.bound[cell]:
            rank = (count << 16 | roll(progress.seed, 0, cell) >> 16) << _CELL_BITS | wide(cell)
        elif ranks[node] != _DECIDED:
            progress.decided_at[cell] = step
        while node and ranks[node] != rank:
            ranks[node] = rank
            rank = min(rank, ranks[node ^ 1])
            node >>= 1
