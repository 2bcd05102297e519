"""Where a square body fits, and where it can go.

A body's *place* is the top left cell of its square. The places make a framed grid of their own, on
which the body moves as a single tile does, so any walk or test of connection serves it unchanged:

    # # # # # #      # # # # # #
    # . . . . #      # p p p # #      These are the places of a body of 2.
    # . . . . #      # p # # # #
    # . . # . #      # # # # # #
"""

from dunlab.core.arrays import Bytes, Mask, new_bytes, new_mask
from dunlab.core.grid import NOWHERE
from dunlab.core.jit import inner, kernel
from dunlab.core.regions import region_with


@kernel
def places_in(ground: Mask, stride: int, body: int) -> Mask:
    """The places at which all of the body is on the ground."""
    places, side = ground.copy(), 1
    while side < body:
        # Four squares that overlap or touch make a larger one.
        smaller, right = new_mask(len(ground)), min(side, body - side)
        for cell in range(len(ground) - right * stride - right):
            below = cell + right * stride
            smaller[cell] = (
                places[cell] & places[cell + right] & places[below] & places[below + right]
            )
        places, side = smaller, side + right
    return places


@kernel
def covered_from(places: Mask, stride: int, body: int) -> Mask:
    """The tiles that the body covers at any of the places."""
    tiles, side = places.copy(), 1
    while side < body:
        larger, left = tiles.copy(), min(side, body - side)
        for step in (left, left * stride, left * stride + left):
            for cell in range(len(places) - step):
                larger[cell + step] |= tiles[cell]
        tiles, side = larger, side + left
    return tiles


@kernel
def places_over(cell: int, stride: int, body: int, size: int) -> Mask:
    """The places at which the body would cover a cell, whether or not it fits there."""
    places = new_mask(size)
    for up in range(body):
        for left in range(body):
            places[max(cell - up * stride - left, 0)] = True
    return places


def main_reach(ground: Mask, stride: int, body: int) -> Mask:
    """The tiles that a body can cover in the largest region of its places."""
    return covered_from(region_with(places_in(ground, stride, body), stride, NOWHERE), stride, body)


@kernel
def count_in_squares(mask: Mask, stride: int, body: int) -> Bytes:
    """For each place, how many of the mask's tiles the body would cover there."""
    counts = new_bytes(len(mask))
    for down in range(body):
        for offset in range(down * stride, down * stride + body):
            for place in range(len(mask) - offset):
                counts[place] += mask[place + offset]
    return counts


@inner
def leaves_no_narrow_gap(ground: Mask, stride: int, body: int, cell: int) -> bool:
    """Whether a body could still cover all other tiles, and go every way, if this cell were solid.

    That is so if, between each two open sides of the cell, the body can go round its corner:

        # ? . .
        . . . .      For a body of 2, the square south-east of ? is open,
        . . . .      but the one south-west of it need not be.
    """
    for across in (-1, 1):
        for down in (-stride, stride):
            if ground[cell + across] and ground[cell + down]:
                for row in range(body + 1):
                    for column in range(0 if row else 1, body + 1):
                        if not ground[cell + row * down + column * across]:
                            return False
    return True
