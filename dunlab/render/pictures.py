"""A level as a picture."""

import base64
import io
import math

import numpy as np
from PIL import Image, ImageDraw

from dunlab.core.grid import Bytes
from dunlab.model.level import Level, piece_planes
from dunlab.model.tiles import CODES, KIND, Kind
from dunlab.render import scene
from dunlab.render.overlays import paint
from dunlab.render.palette import with_palette
from dunlab.render.themes import THEMES


def draw_map(level: Level, tile_size: int, overlay: str | None = None) -> Bytes:
    """The map as RGB: sprites from 8 pixels a tile, and flat colours with ringed ends below that.

    At one pixel a tile, the plain map has only the theme's flat colours.
    """
    pixels = scene.draw(level, tile_size, paint(level, overlay))
    if 1 < tile_size < scene.SMALLEST_SPRITE:
        _ring_ends(pixels, level)
    return pixels[..., :3]


def fitting_tile_size(level: Level, most_pixels: int) -> int:
    """The largest tile size that keeps the longer side within `most_pixels`, and at least 1."""
    return max(most_pixels // max(level.width, level.height), 1)


def _ring_ends(pixels: Bytes, level: Level) -> None:
    """Draw a circle round the start and a diamond round the exit, large enough to find."""
    theme = THEMES[level.theme]
    tile = pixels.shape[1] / level.width
    radius = max(tile * (1.1 if min(level.tiles.shape) > 16 else 0.8), max(pixels.shape) / 80, 3)
    line = max(round(radius / 7), 2)
    edge = "white" if theme.is_monochrome else "#1b1523"
    for kind, corners, reach in ((Kind.START, 48, radius), (Kind.EXIT, 4, radius * 1.25)):
        for y, x in np.argwhere(piece_planes(level)[KIND] == CODES[kind]):
            middle = (np.array([x, y]) + 0.5) * tile
            left, top = np.maximum(middle - 2 * reach, 0).astype(int)
            area = pixels[top : top + math.ceil(4 * reach), left : left + math.ceil(4 * reach)]
            patch = Image.fromarray(area.copy())
            rim = line // 2
            for colour, grow in ((edge, rim), (theme.kinds[kind], 0)):
                circle = (*(middle - (left, top) - 0.5), reach + line + grow * 1.4)
                ImageDraw.Draw(patch).regular_polygon(
                    circle, corners, rotation=45, outline=colour, width=line + 2 * grow
                )
            area[:] = np.asarray(patch)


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


def data_uri(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def screen_uri(rgba: Bytes) -> str:
    """Pixels for a browser, without loss and as quickly as can be."""
    file = io.BytesIO()
    # A third of the time, but matplotlib cannot write a palette.
    if indexed := with_palette(rgba):
        indexed.save(file, "png", compress_level=2)
        return data_uri(file.getvalue())
    from matplotlib.image import imsave

    options = {"lossless": True, "method": 0, "quality": 0}
    imsave(file, rgba, format="webp", origin="upper", pil_kwargs=options)
    return "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()


def draw_thumbnail(level: Level, most_pixels: int) -> Bytes:
    """The map as RGBA, no longer than `most_pixels` even if it has more tiles than that."""
    pixels = scene.draw(level, fitting_tile_size(level, most_pixels), None)
    if max(pixels.shape[:2]) > most_pixels:
        picture = Image.fromarray(pixels)
        picture.thumbnail((most_pixels, most_pixels), Image.Resampling.BOX)
        pixels = np.array(picture)
    _ring_ends(pixels, level)
    return pixels
