"""Pixels as files, and as addresses for a browser."""

import base64
import io

from PIL import Image

from dunlab.core.grid import Bytes
from dunlab.model.level import Level


def fitting_tile_size(level: Level, most_pixels: int) -> int:
    """The largest tile size that keeps the longer side within `most_pixels`, and at least 1."""
    return max(most_pixels // max(level.width, level.height), 1)


def encode_png(rgb: Bytes, *, fast: bool = True) -> bytes:
    """RGB or RGBA pixels as a PNG file."""
    from matplotlib.image import imsave  # Slow to import, and text output does not need it.

    file = io.BytesIO()
    imsave(
        file,
        rgb,
        format="png",
        origin="upper",
        metadata={"Software": "dunlab"},
        pil_kwargs={"compress_level": 1 if fast else 7},
    )
    return file.getvalue()


def data_uri(picture: bytes, format: str = "png") -> str:
    return f"data:image/{format};base64,{base64.b64encode(picture).decode()}"


def screen_uri(rgba: Bytes) -> str:
    """Pixels for a browser, without loss. Of Pillow's encoders, this is the quickest."""
    file = io.BytesIO()
    Image.fromarray(rgba).save(file, "webp", lossless=True, method=0, quality=0)
    return data_uri(file.getvalue(), "webp")


def lossy_uri(rgb: Bytes) -> str:
    """For a picture that only gives an impression: a tenth of the bytes."""
    file = io.BytesIO()
    Image.fromarray(rgb).save(file, "webp", quality=85, method=2)
    return data_uri(file.getvalue(), "webp")
