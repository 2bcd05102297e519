"""Where a Tiled map's objects lie, in tiles. A point is a complex number: x across and y down."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dunlab.core.arrays import Mask
from dunlab.core.errors import DunlabError, quoted
from dunlab.formats.editors.tiled.cells import GID_MASK
from dunlab.formats.editors.tiled.document import Map, MapLayer, MapObject
from dunlab.formats.importing.raw_map import Layer
from dunlab.formats.importing.reading import Limits

_BOX = (0j, 1 + 0j, 1 + 1j, 1j)
_ELLIPSE = tuple((1 + 1j + cmath.rect(1, math.tau * step / 32)) / 2 for step in range(32))
_NUDGE = 1e-6  # A middle that lies on an edge goes to the shape below it or to its right.
_MOST_WORK = 100  # tests of a tile against an edge, for each tile of the largest map


@dataclass(frozen=True)
class Projection:
    """Turns the places in a file into those of the grid that was read from it."""

    tiled: Map
    corner: complex  # the grid's top left, in tiles

    @property
    def is_isometric(self) -> bool:
        return self.tiled.orientation == "isometric"

    @property
    def tile(self) -> complex:
        """A tile's size, in the units of objects."""
        tiled = self.tiled
        return complex(tiled.tileheight if self.is_isometric else tiled.tilewidth, tiled.tileheight)

    def shift(self, layer: MapLayer) -> complex:
        """A layer's offset, which is in pixels of the screen."""
        x, y = layer.offsetx / self.tiled.tilewidth, layer.offsety / self.tiled.tileheight
        return complex(y + x, y - x) if self.is_isometric else complex(x, y)

    def outline(self, item: MapObject, layer: MapLayer, least: complex) -> list[complex]:
        """The object's corners. A box or an ellipse is widened to the `least` size."""
        size, anchor = complex(item.width, item.height), 0j
        if item.gid and self.is_isometric:  # A tile object stands on its tile's near corner.
            size, anchor = self.tile, 1 + 1j
        elif item.gid:  # Early versions gave a tile no size.
            size = complex(item.width or self.tile.real, item.height or self.tile.imag)
            anchor = self._anchor(item.gid & GID_MASK)
        wide = complex(max(size.real, least.real), max(size.imag, least.imag))
        first = (size - wide) / 2 - _scaled(anchor, size)
        points = [complex(point.x, point.y) for point in item.polygon or item.polyline] or [
            first + _scaled(point, wide) for point in (_ELLIPSE if item.ellipse else _BOX)
        ]
        turn, origin = 1j ** (item.rotation % 360 / 90), self.shift(layer) - self.corner
        placed = (complex(item.x, item.y) + point * turn for point in points)
        return [origin + complex(p.real / self.tile.real, p.imag / self.tile.imag) for p in placed]

    def _anchor(self, gid: int) -> complex:
        """The point of a tile object that its position names, as a share of its size."""
        alignment = self.tiled.alignment_of(gid)
        x = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
        return complex(x, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5)


def _scaled(point: complex, size: complex) -> complex:
    return complex(point.real * size.real, point.imag * size.imag)


def covered(
    objects: Sequence[MapObject],
    layer: MapLayer,
    frame: Projection,
    limits: Limits,
    ground: Layer,
    remarks: list[str],
) -> Mask:
    """The tiles whose middles the shapes cover. A thin wall counts as a tile thick."""
    from matplotlib.path import Path  # Text output does without matplotlib.

    shape = ground.cells.shape
    mask, work, lines = np.zeros(shape, np.bool_), 0, 0
    for item in objects:
        is_open = item.polyline and item.polyline[0] != item.polyline[-1]
        if is_open or not (item.gid or item.width or item.height or item.polygon or item.polyline):
            lines += 1
            continue
        outline = np.array([(p.real, p.imag) for p in frame.outline(item, layer, frame.tile)])
        left, top = np.floor(outline.min(0)).clip(0, shape[::-1]).astype(int)
        right, bottom = np.ceil(outline.max(0)).clip(0, shape[::-1]).astype(int)
        work += int(right - left) * int(bottom - top) * len(outline)
        if work > _MOST_WORK * limits.tiles:
            raise DunlabError(f"The layer {quoted(layer.name)} has too many large shapes to read.")
        ys, xs = np.mgrid[top:bottom, left:right] + 0.5 + _NUDGE
        within = Path(outline).contains_points(np.column_stack((xs.ravel(), ys.ravel())))
        mask[top:bottom, left:right] |= within.reshape(xs.shape)
    if lines:
        remarks.append(f"In {quoted(layer.name)}, points and open lines ({lines:,}) block nothing.")
    return mask
