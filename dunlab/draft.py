"""A level while it is being built. Each stage reads and changes one `Draft`."""

from dataclasses import dataclass, field

import numpy as np

from dunlab.errors import Shortfall
from dunlab.grid import Bytes, Ints, Mask, framed

NOWHERE = 0  # A cell of the frame, so never floor.


@dataclass(slots=True)
class Carving:
    """What a generator hands over. Arrays are `[y, x]`."""

    layout: Mask
    asked: float  # the share that the main setting asks for
    achieved: float
    rejections: int = 0
    rejected: Mask | None = None  # where obstacles were refused
    warnings: dict[Shortfall, str] = field(default_factory=dict)


@dataclass(slots=True)
class Draft:
    """Grids here are framed; see `dunlab.grid`."""

    carving: Carving
    floor: Mask
    stride: int
    warnings: dict[Shortfall, str]
    rejections: int
    regions_before: int | None = None  # None if nothing was repaired
    dug: int = 0
    filled: int = 0
    left_out: int = 0
    start: int = NOWHERE
    exit: int = NOWHERE
    tiles: Bytes = field(init=False)
    sides: Bytes = field(init=False)
    steps: Ints = field(init=False)  # from the start, over bare floor
    route: Ints = field(init=False)
    pieces: Bytes = field(init=False)  # the planes of `dunlab.tiles`

    @classmethod
    def of(cls, carving: Carving) -> "Draft":
        stride = carving.layout.shape[1] + 2
        draft = cls(carving, framed(carving.layout), stride, carving.warnings, carving.rejections)
        draft.pieces = np.zeros((4, draft.floor.size), np.uint8)
        return draft
