"""The tile numbers of a Tiled map's layers, unpacked within the limits."""

import base64
import itertools
import re
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dunlab.core.errors import DunlabError, quoted
from dunlab.formats.editors.tiled.document import Chunk, MapLayer
from dunlab.formats.importing.reading import Limits

GID_MASK = 0x0FFFFFFF  # The top four bits flip and turn a tile.
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS

Gids = NDArray[np.uint32]


def unpack_layers(
    layers: Sequence[MapLayer], is_infinite: bool, limits: Limits
) -> tuple[list[Gids], tuple[int, int]]:
    """Each layer as an array of one shape, and the map position of their top left corner.

    An infinite map is cut down to the tiles in use.
    """
    chunks = [layer.chunks if is_infinite else [layer] for layer in layers]
    if not is_infinite:
        for layer in layers:
            limits.check_map(layer.width, layer.height)
    limits.check_unpacked(sum(chunk.width * chunk.height for part in chunks for chunk in part))
    patches = []
    for index, layer in enumerate(layers):
        for chunk in chunks[index]:
            gids, x, y = _gids(layer, chunk) & GID_MASK, chunk.x, chunk.y
            if is_infinite:
                if not gids.any():
                    continue
                ys, xs = (np.flatnonzero(gids.any(axis)).tolist() for axis in (1, 0))
                gids, x, y = gids[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1], x + xs[0], y + ys[0]
            patches.append((index, x, y, gids))

    left = min((x for _, x, _, _ in patches), default=0)
    top = min((y for _, _, y, _ in patches), default=0)
    width = max((x + gids.shape[1] for _, x, _, gids in patches), default=0) - left
    height = max((y + gids.shape[0] for _, _, y, gids in patches), default=0) - top
    limits.check_map(width, height)
    limits.check_unpacked(len(layers) * width * height)
    grids = [np.zeros((height, width), np.uint32) for _ in layers]
    for index, x, y, gids in patches:
        grids[index][y - top :, x - left :][: gids.shape[0], : gids.shape[1]] = gids
    return grids, (left, top)


def _gids(layer: MapLayer, chunk: Chunk) -> Gids:
    count, subject = chunk.width * chunk.height, f"The layer {quoted(layer.name)}"
    if layer.compression not in ("", "gzip", "zlib", "zstd"):
        raise DunlabError(
            f"{subject} is compressed with {quoted(layer.compression)}. In Tiled's map properties, "
            "set Tile Layer Format to CSV, gzip, zlib or zstd, and save again."
        )
    try:
        gids = _numbers(chunk.data, layer, count)
    except (ValueError, TypeError, OverflowError, OSError, zlib.error):
        raise DunlabError(f"{subject} is damaged: its data is not a list of tiles.") from None
    if gids.size != count:
        found = "more" if gids.size > count else f"{gids.size:,}"
        raise DunlabError(
            f"{subject} should have {chunk.width} x {chunk.height} tiles, but has {found}."
        )
    return gids.reshape(chunk.height, chunk.width)


def _numbers(data: Any, layer: MapLayer, count: int) -> Gids:
    """The data's tile numbers. Reading stops at `count` + 1, which shows there are too many."""
    if isinstance(data, str) and layer.encoding == "base64":
        packed = base64.b64decode(data)
        if layer.compression == "zstd":
            import pyarrow  # It is slow to import, and Python has zstd only from 3.14.

            packed = pyarrow.input_stream(memoryview(packed), "zstd").read(4 * (count + 1))
        elif layer.compression:
            packed = zlib.decompressobj(_GZIP_OR_ZLIB).decompress(packed, 4 * (count + 1))
        return np.frombuffer(packed, "<u4")
    items = (found[0] for found in re.finditer(r"[^\s,]+", data)) if isinstance(data, str) else data
    return np.fromiter(map(int, itertools.islice(items, count + 1)), np.uint32)
