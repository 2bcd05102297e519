"""A level while it is being built. Each stage reads and changes one `Draft`."""

from dataclasses import dataclass, field

from dunlab.core.errors import Shortfall
from dunlab.core.grid import Bytes, Ints, Mask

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
    """Grids here are framed; see `dunlab.core.grid`."""

    carving: Carving
    floor: Mask
    rejections: int
    regions_before: int | None = None  # None if nothing was repaired
    dug: int = 0
    filled: int = 0
    left_out: int = 0
    start: int = NOWHERE
    exit: int = NOWHERE
    stride: int = field(init=False)
    warnings: dict[Shortfall, str] = field(init=False)
    tiles: Bytes = field(init=False)
    sides: Bytes = field(init=False)
    steps: Ints = field(init=False)  # from the start, over bare floor
    route: Ints = field(init=False)
    pieces: Bytes = field(init=False)  # the planes of `dunlab.model.tiles`

    def __post_init__(self) -> None:
        self.stride = self.carving.layout.shape[1] + 2
        self.warnings = self.carving.warnings
