"""Tries at placing the rooms, for a caller to take the first that serves."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dunlab.core.rng import draws
from dunlab.generators.rooms.order import Boxes, Order
from dunlab.generators.rooms.scatter import scatter
from dunlab.generators.rooms.split import split

# Each try at scattering has no more large rooms than the last.
_SQUEEZES = (1, 1, 2, 2, 3, 3, 4, 4, 6, 9)
_PICKY_TRIES = 7
_SPLITS = 4


class Layout(NamedTuple):
    boxes: Boxes
    seed: int  # for what is built on it
    annexes: int = 0  # how many of the last rooms were meant as annexes
    cuts: Boxes = np.empty((0, 4), np.int64)  # if the map was split


def layouts(order: Order, seed: int, scattered: bool) -> Iterator[Layout]:
    """Rooms that are too many to scatter are given plots, which waste less space."""
    seeds = iter(draws(seed, 2 * (len(_SQUEEZES) + _SPLITS)))
    # No scattering fits more than rows of the smallest rooms, so a hopeless order costs nothing.
    across, down = (
        (side - 2 + order.gap) // (order.smallest + order.gap) for side in order.map_size
    )
    if scattered and order.rooms <= across * down:
        for attempt, squeeze in enumerate(_SQUEEZES):
            boxes = scatter(order, next(seeds), squeeze, picky=attempt < _PICKY_TRIES)
            if boxes is not None:
                yield Layout(boxes, next(seeds), order.annexes)
    for _ in range(_SPLITS):
        boxes, cuts = split(order, next(seeds))
        yield Layout(boxes, next(seeds), cuts=cuts)
