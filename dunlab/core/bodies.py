"""Where a square body fits, and where it can go.

A body's *place* is the top left cell of its square. The places make a framed grid of their own, on
which the body moves as a single tile does, so any walk or test of connection serves it unchanged:

    # # # # # #      # # # # # #
    # . . . . #      # p p p # #      These are the places of a body of 2.
    # . . . . #      # p # # # #
    # . . # . #      # # # # # #
"""

from dunlab.core.arrays import NO_LIMIT, Mask, cells_where, new_mask
from dunlab.core.jit import kernel
from dunlab.core.walks import steps_from_any


@kernel
def places_in(ground: Mask, stride: int, body: int) -> Mask:
    """The places at which all of the body is on the ground."""
    places = ground.copy()
    for _ in range(body - 1):
        smaller = new_mask(len(ground))
        for cell in range(len(ground) - stride - 1):
            below = cell + stride
            smaller[cell] = places[cell] & places[cell + 1] & places[below] & places[below + 1]
        places = smaller
    return places


@kernel
def covered_from(places: Mask, stride: int, body: int) -> Mask:
    """The tiles that the body covers at any of the places."""
    tiles = places.copy()
    for _ in range(body - 1):
        larger = new_mask(len(places))
        for cell in range(stride + 1, len(places)):
            above = cell - stride
            larger[cell] = tiles[cell] | tiles[cell - 1] | tiles[above] | tiles[above - 1]
        tiles = larger
    return tiles


@kernel
def places_over(cell: int, stride: int, body: int, size: int) -> Mask:
    """The places at which the body would cover a cell, whether or not it fits there."""
    places = new_mask(size)
    for up in range(body):
        for left in range(body):
            places[max(cell - up * stride - left, 0)] = True
    return places


def body_reach(ground: Mask, stride: int, body: int, start: int) -> Mask:
    """The tiles that a body can cover, if it sets out from any place over the start."""
    places = places_in(ground, stride, body)
    sources = cells_where(places & places_over(start, stride, body, len(ground)))
    return covered_from(steps_from_any(places, stride, sources, NO_LIMIT) >= 0, stride, body)
