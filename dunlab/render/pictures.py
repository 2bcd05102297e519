"""Pixels as files, and as addresses for a browser."""

import base64
import io
import struct
import zlib

import numpy as np
from PIL import Image

from dunlab.core.arrays import Bytes
from dunlab.model.level import Level

_BAND = 64  # rows of pixels
_PNG_SIGNATURE, _PNG_RGB, _PNG_FILTER_UP = b"\x89PNG\r\n\x1a\n", 2, 2


def fitting_tile_size(level: Level, most_pixels: int) -> int:
    """The largest tile size that keeps the longer side within `most_pixels`, and at least 1."""
    return max(most_pixels // max(level.width, level.height), 1)


def encode_png(rgb: Bytes, *, fast: bool = True) -> bytes:
    """RGB or RGBA pixels as a PNG file."""
    file = io.BytesIO()
    Image.fromarray(rgb).save(file, "png", compress_level=1 if fast else 7)
    return file.getvalue()


def enlarged_png(pixels: Bytes, width: int, height: int) -> bytes:
    """Opaque pixels as a PNG file of that size, with hard edges.

    It is written a band at a time. Pillow would need the whole picture, which can take 270 MB.
    """
    ys, xs = (
        (2 * np.arange(new) + 1) * old // (2 * new)
        for new, old in zip((height, width), pixels.shape, strict=False)
    )
    packer, packed, above = zlib.compressobj(), [], np.zeros((1, width * 3), np.uint8)
    for top in range(0, height, _BAND):
        rows = pixels[ys[top : top + _BAND]].take(xs, axis=1)[..., :3].reshape(-1, width * 3)
        # Each row is stored as its difference from the one above, which is mostly nothing.
        differences, above = np.diff(rows, axis=0, prepend=above), rows[-1:]
        packed.append(packer.compress(np.insert(differences, 0, _PNG_FILTER_UP, axis=1).tobytes()))
    chunks = (
        b"IHDR" + struct.pack(">IIBB3x", width, height, 8, _PNG_RGB),
        b"".join([b"IDAT", *packed, packer.flush()]),
        b"IEND",
    )
    framed = ((len(each) - 4).to_bytes(4) + each + zlib.crc32(each).to_bytes(4) for each in chunks)
    return b"".join([_PNG_SIGNATURE, *framed])


def data_uri(picture: bytes, format: str = "png") -> str:
    return f"data:image/{format};base64,{base64.b64encode(picture).decode()}"


def screen_uri(rgba: Bytes) -> str:
    """Pixels for a browser, without loss. Of Pillow's encoders, this is the quickest."""
    file = io.BytesIO()
    Image.fromarray(rgba).save(file, "webp", lossless=True, method=0, quality=0)
    return data_uri(file.getvalue(), "webp")


def encode_lossy(rgb: Bytes) -> bytes:
    """A WebP file at a tenth of the size, for a picture that only gives an impression."""
    file = io.BytesIO()
    Image.fromarray(rgb).save(file, "webp", quality=85, method=2)
    return file.getvalue()
