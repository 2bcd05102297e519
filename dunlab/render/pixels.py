"""Small operations on RGBA pixels. They take any number of leading axes."""

from collections.abc import Iterable

import numpy as np
from PIL import Image

from dunlab.core.arrays import Bytes
from dunlab.render.terrain import TILE_SIZE

_TRUE_COLOUR = 160  # the grey that `tinted` turns into the colour itself
_BLOCK_DEPTH = 12


def opaque(colours: Iterable[Iterable[float]]) -> Bytes:
    return np.array([(*colour, 255) for colour in colours], np.uint8).reshape(-1, 4)


def over(below: Bytes, above: Bytes) -> Bytes:
    """`above` laid on `below`."""
    if not below.size:
        return below
    layers = (np.ascontiguousarray(layer) for layer in np.broadcast_arrays(below, above))
    first, second = (Image.fromarray(layer.reshape(1, -1, 4)) for layer in layers)
    return np.asarray(Image.alpha_composite(first, second)).reshape(below.shape)


def resized(sprites: Bytes, size: int) -> Bytes:
    """Square sprites at another size: averaged when smaller, with hard pixels when larger."""
    side = sprites.shape[-2]
    if size >= side:
        source = (2 * np.arange(size) + 1) * side // (2 * size)
        return np.ascontiguousarray(sprites[..., source[:, None], source, :])
    strip = Image.fromarray(sprites.reshape(-1, side, 4))
    # Enlarging first makes the box filter a true average when the sizes do not divide.
    strip = strip.resize((side * size, strip.height * size), Image.Resampling.NEAREST)
    return np.asarray(strip.reduce(side)).reshape(*sprites.shape[:-3], size, size, 4)


def tinted(greys: Bytes, colours: Bytes) -> Bytes:
    """Grey sprites, each in its own RGB colour."""
    pixels, grey = greys.copy(), greys[..., 0].astype(np.uint16)
    for channel in range(3):  # NumPy is slow along an axis of three.
        shaded = grey * colours[..., channel, None, None] // _TRUE_COLOUR
        pixels[..., channel] = np.minimum(shaded, 255)
    return pixels


def block(face: int) -> Bytes:
    """A grey obstacle with a front of `face` pixels, two tiles tall, standing on the lower."""
    foot = 2 * TILE_SIZE
    edge = foot - face
    back = min(edge - _BLOCK_DEPTH, TILE_SIZE)
    grey = np.zeros((foot, TILE_SIZE), np.uint8)
    grey[back:edge] = 140 + 4 * face  # Taller blocks catch more light.
    grey[back + 1, :] = grey[back:edge, 1] = grey[edge - 1, :] = 164 + 4 * face
    grey[edge:] = np.linspace(112, 76, face)[:, None]
    grey[edge:, -3:] -= 14
    grey[back, :] = grey[-1, :] = grey[back:, 0] = grey[back:, -1] = 44
    return np.dstack((grey, grey, grey, np.where(grey, 255, 0).astype(np.uint8)))
