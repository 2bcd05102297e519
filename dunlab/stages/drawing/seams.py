"""Blends a carving into a drawing that the generator knew nothing of."""

from dunlab.core.arrays import Longs, Mask, cells_where
from dunlab.core.grid import count_around, dilated, inset, x_of, y_of
from dunlab.core.jit import kernel
from dunlab.core.rng import FOR_VAULTS, Seed64, derive, draws, threshold
from dunlab.model.draft import Draft

# The chance that a tile follows the drawing, if it is one tile away from it and if it is two.
_BLENDING = (0.875, 0.5)


def seam_seed(seed: Seed64) -> Seed64:
    """The seed for whatever grows out of the drawing."""
    return derive(derive(seed, FOR_VAULTS), FOR_VAULTS)


def blended(draft: Draft, floor: Mask, seed: Seed64) -> Mask:
    """Make most tiles near the drawing take after it, so that its edge does not show as a line."""
    drawn, stride = draft.drawn, draft.stride
    if drawn.is_empty:
        return floor
    known, inside = drawn.floor | drawn.rock | drawn.clearings, inset(1, stride, draft.size)
    floor = (floor | known) & ~drawn.rock
    luck = draws(seam_seed(seed), draft.width * draft.height)
    for chance in _BLENDING:
        near = dilated(known, stride, 1)
        _follow(floor, known, floor & known, near & inside & ~known, stride, luck, chance)
        known = near
    return floor


@kernel
def _follow(
    floor: Mask, known: Mask, known_floor: Mask, rim: Mask, stride: int, luck: Longs, chance: float
) -> None:
    """By chance, each tile of the rim becomes what most of the known tiles round it are."""
    for cell in cells_where(rim):
        if luck[y_of(cell, stride) * (stride - 2) + x_of(cell, stride)] < threshold(chance):
            open_around = count_around(known_floor, stride, cell)
            floor[cell] = 2 * open_around >= count_around(known, stride, cell)
