"""Surfaces, which lie on floor: water, lava, chasm, grass and bridges."""

from enum import IntEnum

import numpy as np

from dunlab.core.arrays import Bytes, Mask


class Surface(IntEnum):
    """`WATER`, `LAVA` and `CHASM` stop a walker, but not sight."""

    NONE = 0
    SHALLOWS = 1
    WATER = 2
    LAVA = 3
    CHASM = 4
    GRASS = 5
    BRIDGE = 6


# Generation uses plain numbers, which kernels and ports can read.
DRY, SHALLOWS, WATER, LAVA, CHASM, GRASS, BRIDGE = map(int, Surface)

# These tables are indexed by surface. The glyphs are those of drawings and text maps.
SURFACE_GLYPHS = ".-=}_/|"
SURFACE_LABELS = ("Floor", "Shallows", "Deep water", "Lava", "Chasm", "Grass", "Bridge")
IS_DEEP = np.isin(list(Surface), (WATER, LAVA, CHASM))


def deep_cells(surface: Bytes) -> Mask:
    """Where the surface cannot be walked on."""
    deep: Mask = (surface >= WATER) & (surface <= CHASM)
    return deep
