"""What an overlay puts on a map: a colour for each tile, and lines and dots on top."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dunlab.core.arrays import Bytes, Ints, Mask
from dunlab.core.wording import counted
from dunlab.render.themes import Rgb, rgb

# Okabe and Ito's, which colour-blind readers can tell apart.
ORANGE, SKY, YELLOW, BLUE, PINK, TEAL, GREY = map(
    rgb, ("#f0a000", "#56b4e9", "#f0e442", "#0072b2", "#cc79a7", "#009e73", "#8c8c8c")
)

Points = NDArray[np.float64]  # rows of x and y, in tiles; whole numbers are the tiles' middles


@dataclass(frozen=True)
class Swatch:
    label: str
    colour: Rgb
    name: str = ""  # what to call one tile of it
    is_crossed: bool = False  # marks what is not in the finished level


class Dot(NamedTuple):
    x: float
    y: float
    radius: float  # in tiles
    text: str = ""
    name: str = ""  # written beside it


@dataclass(frozen=True, eq=False)
class Painting:
    """`marks[y, x]` is 0 for a bare tile, or else a place in `swatches` counted from 1."""

    marks: Bytes
    swatches: tuple[Swatch, ...]
    lines: Sequence[Points] = ()
    dots: Sequence[Dot] = ()
    zones: Ints | None = None  # [y, x], from 1: parts with a border round each, and a name
    zone_names: Sequence[str] = ()

    def names(self) -> tuple[NDArray[np.integer], list[str]]:
        """What to call each tile, as a place in a list whose first name is empty."""
        if self.zones is None:
            return self.marks, ["", *(swatch.name for swatch in self.swatches)]
        return self.zones, ["", *self.zone_names]


def of_masks(layers: Sequence[tuple[str, Rgb, Mask]], crossed: str = "") -> Painting:
    marks = np.zeros(layers[0][2].shape, np.uint8)
    swatches = []
    for mark, (name, colour, mask) in enumerate(layers, 1):
        marks[mask] = mark
        label = f"{name} ({counted(int(mask.sum()), 'tile')})"
        swatches.append(Swatch(label, colour, name, name == crossed))
    return Painting(marks, tuple(swatches))
