"""Where a carving meets a drawing that it knew nothing of."""

import numpy as np

from dunlab.core import rng
from dunlab.core.grid import Mask
from dunlab.core.random_stream import Rng
from dunlab.model.draft import Carving
from dunlab.model.drawn import Drawn, in_window, spread_out

_BLEEDING = (0.875, 0.5)  # the chance that a tile follows the drawing, by its distance


def stamped(carving: Carving, drawn: Drawn) -> Carving:
    carving.layout = carving.layout & ~drawn.rock | drawn.floor
    if carving.rooms is not None:
        carving.rooms = carving.rooms * carving.layout
    if carving.rejected is not None:
        carving.rejected = carving.rejected & ~drawn.decided
    return carving


def clearings(drawn: Drawn) -> Mask:
    """A piece that is drawn alone gets floor all round it, rather than a hole in the rock."""
    floor = spread_out(drawn.lone_pieces, 1) & ~drawn.rock
    floor[[0, -1]] = floor[:, [0, -1]] = False
    return floor


def seam_seed(seed: int) -> int:
    """For what grows from the drawing."""
    return rng.derive(rng.derive(seed, rng.Purpose.VAULTS), rng.Purpose.VAULTS)


def bled(floor: Mask, drawn: Drawn, seed: int) -> Mask:
    """Near the drawing, most tiles take after it, so that its edge does not show as a line."""
    known = drawn.decided | clearings(drawn)
    floor = (floor | known) & ~drawn.rock
    luck = Rng(seam_seed(seed)).noise(*drawn.size)
    inside = np.pad(np.ones_like(floor[2:, 2:]), 1)
    for chance in _BLEEDING:
        around, open_around = in_window(known), in_window(floor & known)
        follows = ~known & inside & (around > 0) & (luck < chance)
        floor = np.where(follows, 2 * open_around >= around, floor)
        known = known | (around > 0)
    return floor
