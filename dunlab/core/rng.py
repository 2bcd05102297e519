"""All randomness: a PCG32 stream for layouts, and a roll for each tile for what stands on them.

Only this module needs 64-bit arithmetic, so each port has its own copy of the functions that do.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from dunlab.core.arrays import Longs, new_longs
from dunlab.core.jit import inner, kernel, simple

Seed64 = Annotated[int, "any signed 64-bit number, on which only this module may do arithmetic"]
Stream = NDArray[np.uint64]  # It holds the generator's state, which each draw changes.

# What a derived seed is for. Links depend on these numbers.
FOR_SIZE, FOR_EXIT, FOR_FURNITURE, FOR_LOOKS, FOR_THEME = range(1, 6)
FOR_VAULTS, FOR_PLAN = 10, 20
FOR_SURFACES = 40  # The surface's number is added to it.
FOR_RETRY = 100  # The number of maps that were thrown away is added to it.

DRAW_RANGE = 2**32  # Every draw and every roll is below this number.

_MULTIPLIER = np.uint64(6364136223846793005)
_INCREMENT = np.uint64(1442695040888963407 << 1 | 1)
_LOW_32 = np.uint64(0xFFFFFFFF)
_GOLDEN = 0x9E3779B97F4A7C15
_MIXERS = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_FIRST_MIXER, _SECOND_MIXER = map(np.uint64, _MIXERS)


def derive(seed: Seed64, purpose: int) -> Seed64:
    """The seed of a later stage, so that no stage uses up another's draws."""
    return (seed + purpose * _GOLDEN + 2**63) % 2**64 - 2**63


def seed_below(seed: Seed64, floors: int) -> Seed64:
    """The seed of the floor that many under the first. It is SplitMix64's output of that number.

    It is cut to 52 bits, which JSON and a browser hold exactly.
    """
    bits = (seed + floors * _GOLDEN) % 2**64
    bits = (bits ^ bits >> 30) * _MIXERS[0] % 2**64
    bits = (bits ^ bits >> 27) * _MIXERS[1] % 2**64
    return (bits ^ bits >> 31) >> 12


@kernel
def open_stream(seed: Seed64) -> Stream:
    stream = np.empty(1, np.uint64)
    stream[0] = (_INCREMENT + np.uint64(np.int64(seed))) * _MULTIPLIER + _INCREMENT
    return stream


@inner
def draw_if(stream: Stream, is_wanted: bool) -> int:
    """The next number if it is wanted. If not, the stream stays put and the result means nothing.

    This spares a branch where the condition is as hard to predict as a coin toss.
    """
    state = stream[0]
    stream[0] = state * _MULTIPLIER + _INCREMENT if is_wanted else state
    mixed = (((state >> np.uint64(18)) ^ state) >> np.uint64(27)) & _LOW_32
    return int(np.int64(((mixed | mixed << np.uint64(32)) >> (state >> np.uint64(59))) & _LOW_32))


@inner
def draw(stream: Stream) -> int:
    """The stream's next number."""
    return draw_if(stream, True)


@inner
def roll(seed: Seed64, topic: int, cell: int) -> int:
    """A number like a draw that depends on these three alone. It uses SplitMix64's mixer.

    Unlike draws from a stream, no roll shifts when another is added or skipped.
    """
    place = np.uint64(np.int64(cell) * 64 + topic)
    bits = np.uint64(np.int64(seed)) * _MULTIPLIER + place * np.uint64(_GOLDEN)
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST_MIXER
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_MIXER
    return int(np.int64(bits >> np.uint64(32)))


@simple
def scaled(drawn: int, count: int) -> int:
    """The share of `count` that a draw, a roll or a threshold stands for, rounded down."""
    return drawn * count >> 32


@simple
def threshold(chance: float) -> int:
    """A draw or a roll below this number comes up with the given chance."""
    return int(chance * DRAW_RANGE)


@inner
def between(stream: Stream, low: int, high: int) -> int:
    """A number from `low` to `high`, both included."""
    return low + scaled(draw(stream), high - low + 1)


@kernel
def draw_below(stream: Stream, limit: int) -> int:
    """A number from 0 to `limit - 1`. Unlike `between`, it takes the draw's remainder."""
    return draw(stream) % limit


@kernel
def draws(seed: Seed64, count: int) -> Longs:
    """The first numbers of a seed's stream."""
    values, stream = new_longs(count), open_stream(seed)
    for index in range(count):
        values[index] = draw(stream)
    return values


def shuffle(stream: Stream, items: list[int]) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = draw_below(stream, last + 1)
        items[last], items[other] = items[other], items[last]
