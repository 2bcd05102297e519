"""A designer's tileset picture as a file: reading one, and the template to paint it on."""

import io
import os
import struct
import zlib
from collections.abc import Iterator, Mapping

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from dunlab.core.errors import DunlabError, quoted, whole_number
from dunlab.formats.grids.png import as_rgba
from dunlab.formats.importing.loading import read_file
from dunlab.formats.importing.reading import Limits, check_file_size
from dunlab.model.level import Level
from dunlab.render.art import Tileset
from dunlab.render.art_layout import (
    COLUMNS,
    HEIGHTS,
    LARGEST_TILE,
    OWN_IN_BAND,
    SMALLEST_TILE,
    rows_for,
)
from dunlab.render.pictures import encode_png
from dunlab.render.terrain import TILE_SIZE

TEMPLATE_NAME = "dunlab-tiles-template.png"
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_MOST_CHUNKS = 100_000  # Each costs time, however little it holds.
_SIZES = f"from {SMALLEST_TILE} to {LARGEST_TILE}"

Picture = str | os.PathLike[str] | bytes


def write_template(levels: Iterator[Level], tile_size: int) -> Mapping[str, bytes]:
    """The template to paint on, in the first level's theme and with its pieces."""
    from dunlab.render.art_template import template  # It needs matplotlib, for a font.

    size = whole_number("A template's tile size", tile_size, SMALLEST_TILE, LARGEST_TILE)
    level = next(levels)
    picture = template(level.theme, level.draft.own, size)
    return {TEMPLATE_NAME: encode_png(picture, fast=False)}


def tileset_of(given: object) -> Tileset:
    """The tileset in a picture, which is given as a file's path or its bytes."""
    if isinstance(given, Tileset):
        return given
    if isinstance(given, bytes | bytearray):
        return read_tileset(bytes(given))
    if isinstance(given, str | os.PathLike):
        return read_tileset(read_file(given))
    raise DunlabError(f"tileset takes the path or the bytes of a PNG file, not {quoted(given)}.")


def read_tileset(data: bytes) -> Tileset:
    """The picture's size is checked before any pixel is unpacked, which bounds the memory."""
    check_file_size(len(data), Limits().file_size)
    if not data.startswith(_SIGNATURE):
        raise DunlabError("The tileset is not a PNG file. Save it as PNG, with transparency.")
    try:
        _check_chunks(data)
        image = PngImageFile(io.BytesIO(data))
        _check_size(image)
        PngImageFile(io.BytesIO(data)).verify()  # Decoding alone passes over a bad checksum.
        tileset = Tileset(np.asarray(as_rgba(image)))
    except DunlabError:
        raise
    except (OSError, SyntaxError, ValueError, zlib.error, struct.error):
        raise DunlabError("The tileset's PNG file is damaged or cut short.") from None
    if tileset.is_blank:
        raise DunlabError("The tileset has nothing in any slot. Were its layers hidden?")
    return tileset


def _check_chunks(data: bytes) -> None:
    at = len(_SIGNATURE)
    for _ in range(_MOST_CHUNKS):
        length, name = struct.unpack_from(">I4s", data, at)
        if name == b"IEND":
            return
        at += length + 12
    raise ValueError


def _check_size(image: Image.Image) -> None:
    width, height = image.size
    size = min(max(round(width / COLUMNS), SMALLEST_TILE), LARGEST_TILE)
    if width == COLUMNS * size and height in (rows * size for rows in HEIGHTS):
        return
    usual = rows_for(OWN_IN_BAND)
    rows = min(HEIGHTS, key=lambda rows: abs(rows * size - height))
    if abs(rows * size - height) >= size:
        rows = usual
    raise DunlabError(
        f"The tileset is {width:,} x {height:,} pixels. With tiles of {size} pixels it should be "
        f"{COLUMNS * size} x {rows * size}. The template is {COLUMNS} x {usual} tiles with no gaps "
        f"({COLUMNS * TILE_SIZE} x {usual * TILE_SIZE} at {TILE_SIZE} pixels), and 2 rows more for "
        f"every {OWN_IN_BAND} pieces of yours after the first {OWN_IN_BAND}. Tiles can be {_SIZES} "
        "pixels."
    )
