"""Tries at placing the rooms, one after another, for a caller to take the first that serves."""

from dataclasses import dataclass
from typing import NamedTuple

from dunlab.core.arrays import Ints, new_ints
from dunlab.core.rng import Seed64, Stream, draw, open_stream
from dunlab.generators.rooms.scatter import scatter
from dunlab.generators.rooms.spec import RoomSpec
from dunlab.generators.rooms.split import split

# Each try at scattering has no more large rooms than the one before.
_SQUEEZES = (1, 1, 2, 2, 3, 3, 4, 4, 6, 9)
_PICKY_TRIES = 7
_SPLITS = 4


class Layout(NamedTuple):
    boxes: Ints
    seed: Seed64  # for what is built on it
    annexes: int  # how many of the last rooms were meant as annexes
    cuts: Ints  # boxes one tile thick, if the map was split


@dataclass
class Tries:
    spec: RoomSpec
    stream: Stream
    made: int  # The tries at scattering come first, and then those at splitting.


def begin_tries(spec: RoomSpec, seed: Seed64, is_scattered: bool) -> Tries:
    """Rooms that are too many to scatter are given plots, which waste less space."""
    # No scattering fits more than rows of the smallest rooms do, so a hopeless one is not tried.
    across = (spec.map_size[0] - 2 + spec.gap) // (spec.smallest + spec.gap)
    down = (spec.map_size[1] - 2 + spec.gap) // (spec.smallest + spec.gap)
    may_scatter = is_scattered and spec.rooms <= across * down
    return Tries(spec, open_stream(seed), 0 if may_scatter else len(_SQUEEZES))


def has_more(tries: Tries) -> bool:
    return tries.made < len(_SQUEEZES) + _SPLITS


def next_layout(tries: Tries) -> Layout:
    while tries.made < len(_SQUEEZES):
        is_picky = tries.made < _PICKY_TRIES
        scattered = scatter(tries.spec, draw(tries.stream), _SQUEEZES[tries.made], is_picky)
        tries.made += 1
        if len(scattered):
            return Layout(scattered, draw(tries.stream), tries.spec.annexes, new_ints(0))
    tries.made += 1
    boxes, cuts = split(tries.spec, draw(tries.stream))
    return Layout(boxes, draw(tries.stream), 0, cuts)
