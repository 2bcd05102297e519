"""Surfaces as smooth shapes in greys, for pages that are printed."""

from collections.abc import Iterator
from typing import Any, NamedTuple, cast

import numpy as np
from contourpy import contour_generator
from matplotlib.path import Path
from numpy.typing import NDArray
from PIL import Image

from dunlab.core.arrays import Bytes, Mask
from dunlab.model.surfaces import Surface, deep_cells

_FINE = 4  # points of a shore for each tile


class Shape(NamedTuple):
    """Its path is in tiles from the map's top left. Greys run from 0 for black to 1 for white."""

    path: Path
    fill: float | None
    line: float | None


_WAVE = [(x, 0.5 + 0.06 * np.sin(x * 18)) for x in np.linspace(0.15, 0.85, 9).tolist()]
_TUFT = [(0.3, 0.45), (0.45, 0.7), (0.5, 0.32), (0.55, 0.7), (0.72, 0.42)]
_CRACK = [(0.2, 0.6), (0.42, 0.38), (0.56, 0.62), (0.8, 0.4)]
# Each surface has a fill, a shore, a mark for every second tile, and the mark's grey.
_STYLES = {
    Surface.GRASS: (None, None, _TUFT, 0.35),
    Surface.SHALLOWS: (0.92, 0.4, [(0.35, 0.5), (0.65, 0.5)], 0.55),
    Surface.WATER: (0.74, 0.4, _WAVE, 0.25),
    Surface.LAVA: (0.45, 0.0, _CRACK, 1.0),
    Surface.CHASM: (0.16, 0.0, [], 0.0),
}


def surface_shapes(surface: Bytes, floor: Mask) -> Iterator[Shape]:
    """From the bottom up. A lake reaches half a tile under the rock, so draw the rock over it."""
    bridges = surface == Surface.BRIDGE
    for each, (fill, shore, mark, ink) in _STYLES.items():
        if not (covered := surface == each).any():
            continue
        if fill is not None:
            # Shallows lie under the deep water too, so that there is one line between the two.
            wet = covered | (surface == Surface.WATER) & (each is Surface.SHALLOWS)
            yield Shape(_outline(wet, floor & ~bridges), fill, shore)
        if mark:
            covered[1::2, ::2] = covered[::2, 1::2] = False
            yield Shape(_repeated(mark, covered), None, ink)
    if bridges.any():
        yield from _bridges(bridges, deep_cells(surface) | ~floor)


def _outline(wet: Mask, ground: Mask) -> Path:
    """The line along which half of the ground nearby is wet."""
    height, width = wet.shape

    def spread(mask: Mask) -> NDArray[np.float32]:
        picture = Image.fromarray(np.pad(mask, 1).astype(np.float32))
        size = (width + 2) * _FINE, (height + 2) * _FINE
        return np.asarray(picture.resize(size, Image.Resampling.BILINEAR))

    share = spread(wet) / (spread(ground) + 0.01)
    contours = contour_generator(z=share, fill_type="ChunkCombinedCode")
    [points], [codes] = cast(Any, contours.filled(0.48, 2))
    return Path((points + 0.5) / _FINE - 1, codes)


def _repeated(line: list[tuple[float, float]], tiles: Mask) -> Path:
    """The same line on each of the tiles."""
    corners = np.argwhere(tiles)[:, None, ::-1]
    codes = np.tile([Path.MOVETO] + [Path.LINETO] * (len(line) - 1), len(corners))
    return Path((corners + np.array(line)).reshape(-1, 2), codes)


def _bridges(bridges: Mask, brink: Mask) -> Iterator[Shape]:
    """A deck, planks that lie across the way, and a rail on each side that has a drop."""
    yield Shape(_repeated([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], bridges), 1.0, None)
    around = np.pad(brink, 1)
    north, south = around[:-2, 1:-1], around[2:, 1:-1]
    west, east = around[1:-1, :-2], around[1:-1, 2:]
    goes_east = (north | south) & ~(west | east)
    for along in (1 / 6, 1 / 2, 5 / 6):
        yield Shape(_repeated([(along, 0), (along, 1)], bridges & goes_east), None, 0.3)
        yield Shape(_repeated([(0, along), (1, along)], bridges & ~goes_east), None, 0.3)
    for side, (x, y, across, down) in (
        (north, (0, 0, 1, 0.1)),
        (south, (0, 0.9, 1, 0.1)),
        (west, (0, 0, 0.1, 1)),
        (east, (0.9, 0, 0.1, 1)),
    ):
        rail = [(x, y), (x + across, y), (x + across, y + down), (x, y + down), (x, y)]
        yield Shape(_repeated(rail, bridges & side), 0.0, None)
