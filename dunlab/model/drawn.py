"""All that is fixed on a map before it is carved: the drawing, the vaults and the stairs."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from dunlab.core.arrays import Bytes, Ints, Mask, new_bytes, new_ints, new_mask
from dunlab.core.grid import NOWHERE, x_of, y_of


class PlacedVault(NamedTuple):
    name: str
    x: int  # of its top left, as turned
    y: int
    width: int
    height: int
    heading: str = ""  # as it was written, with its name and options


@dataclass(eq=False)
class Drawn:
    """What is fixed, as framed grids. On most levels it is empty."""

    is_empty: bool
    floor: Mask
    rock: Mask
    blocked: Mask  # by a piece or a deep surface
    clearings: Mask  # the floor to open round pieces that were drawn alone
    lone_pieces: Mask  # those with hardly any floor drawn round them, and no rock
    kinds: Bytes  # the codes of `dunlab.model.tiles`
    locks: Bytes
    facings: Bytes  # of the one-way doors. Other pieces turn to suit the walls beside them.
    surface: Bytes
    vault_of: Ints  # for floor, a place in `vaults` counted from 1, or 0
    vaults: list[PlacedVault]
    doorways: Ints  # where the drawing asks to be entered, each as `4 * cell + direction`
    start: int = NOWHERE
    exit: int = NOWHERE
    exit_vault: int = 0  # the vault, from 1, in which we chose the exit's tile, if there is one
    has_gates: bool = False  # It has a locked door, a numbered key or a one-way door.


@lru_cache(maxsize=4)
def nothing_drawn(size: int) -> Drawn:
    no, zero = new_mask(size), new_bytes(size)
    return Drawn(True, no, no, no, no, no, zero, zero, zero, zero, new_ints(size), [], new_ints(0))


def place_of(cell: int, stride: int) -> str:
    """A framed cell, as messages name it."""
    return f"row {y_of(cell, stride)}, column {x_of(cell, stride)}"
