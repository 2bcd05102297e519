"""What an example teaches: its 3 x 3 windows, how often each occurs, and which may overlap.

A window is a number with a bit for each tile that is floor:

    0 1 2
    3 4 5
    6 7 8
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dunlab.core.grid import Ints, Mask

Sets = NDArray[np.uint64]  # The last axis is one set of windows, with a bit for each.

CENTRE = 4
_ALL_FLOOR = 511
# South, west, north and east: the tiles that a window shares with the next one that way.
_SHARED = 0b111111000, 0b011011011, 0b000111111, 0b110110110
_WHOLE = 1 << 20  # The weights add up to about this, before `favour`.


class Windows(NamedTuple):
    """Numbered in the rising order of their codes."""

    weights: Ints
    every: Sets
    floor_at: Sets  # by tile
    # [word, byte, value, direction], flattened: one word of all that may lie that way of the
    # windows in one byte of a set
    beside: NDArray[np.uint64]


def codes_in(tiles: Mask) -> Ints:
    """`[y, x]` of each window's top left tile."""
    rows = tiles[:, :-2] + 2 * tiles[:, 1:-1].astype(np.int32) + 4 * tiles[:, 2:].astype(np.int32)
    codes: Ints = rows[:-2] + 8 * rows[1:-1] + 64 * rows[2:]
    return codes


def count_windows(floor: Mask, known: Mask, turned: bool) -> Ints:
    """By code. A window with a tile that is not `known` is left out."""
    views = [(floor, known)]
    if turned:
        views += [(floor.T, known.T)]
        views += [(tiles[::-1], sure[::-1]) for tiles, sure in views]
        views += [(tiles[:, ::-1], sure[:, ::-1]) for tiles, sure in views]
    found = [codes_in(tiles)[codes_in(sure) == _ALL_FLOOR] for tiles, sure in views]
    return np.bincount(np.concatenate(found), minlength=_ALL_FLOOR + 1).astype(np.int32)


def learn(counts: Ints, favour: int) -> Windows:
    """Each floor tile in a window makes it `favour` per cent as likely."""
    codes = np.flatnonzero(counts).astype(np.int32)
    weights = counts[codes].astype(np.int64) * _WHOLE // counts.sum()
    for tile in range(9):
        weights = np.where(codes >> tile & 1, weights * favour // 100, weights)
    overlaps = [(codes & shared) // (shared & -shared) for shared in _SHARED]
    fits = [overlaps[way][:, None] == overlaps[way ^ 2] for way in range(4)]
    every = _as_sets(np.ones(len(codes), bool))
    by_window = np.zeros((64 * len(every), 4, len(every)), np.uint64)
    by_window[: len(codes)] = _as_sets(np.stack(fits, axis=1))
    beside = np.zeros((8 * len(every), 256, 4, len(every)), np.uint64)
    for bit in range(8):
        beside[:, 1 << bit : 2 << bit] = beside[:, : 1 << bit] | by_window[bit::8, None]
    floor_at = _as_sets(codes >> np.arange(9)[:, None] & 1 == 1)
    flat = np.moveaxis(beside, -1, 0).ravel()
    return Windows(np.maximum(weights, 1).astype(np.int32), every, floor_at, flat)


def _as_sets(members: Mask) -> Sets:
    padded = np.zeros((*members.shape[:-1], -(-members.shape[-1] // 64) * 64), bool)
    padded[..., : members.shape[-1]] = members
    return np.packbits(padded, axis=-1, bitorder="little").view("<u8")
