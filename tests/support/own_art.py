"""A tileset that is nothing like ours: full colour, soft edges, and any tile size."""

import colorsys
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from dunlab import Facing, Kind, Tile
from dunlab.render.art_layout import COLUMNS, OwnSlot, Padlock, Shadow, groups
from dunlab.render.terrain import AROUND, NORTH
from tests.support.formats import png_of


def picture_with(cells, size, rows=22):
    """Clear, but for these slots, each of which has pixels or one colour."""
    picture = np.zeros((rows * size, COLUMNS * size, 4), np.uint8)
    places = {slot: place for group in groups(rows) for slot, place in group.slots.items()}
    for slot, pixels in cells.items():
        column, row = places[slot]
        picture[row * size :, column * size :][:size, :size] = pixels
    return picture


@cache
def hedge_garden(size):
    """As a PNG file. Its hedges are rounded, and let the sand show through."""
    slots = (slot for group in groups(22) for slot in group.slots)
    return png_of(picture_with({slot: _painted(slot, size) for slot in slots}, size))


def _painted(slot, size):
    y, x = (np.mgrid[:size, :size] + 0.5) / size
    if isinstance(slot, Shadow):
        return _coloured((40, 20, 0), 1, 0.35 - 1.5 * (y if slot.side == NORTH else x))
    if isinstance(slot, Padlock):
        return _badge(size, slot.lock / 6, 0.22, Facing.SOUTH)
    if isinstance(slot, OwnSlot):
        return _badge(size, slot.place / 7, 0.3, slot.facing)
    if slot.surface:
        gaps = [gap for bit, gap in enumerate((1 - y, x, y, 1 - x)) if slot.around >> bit & 1]
        colour = colorsys.hsv_to_rgb(slot.surface / 7, 0.6, 200)
        return _coloured(colour, 1, (np.min([x * 0 + 1, *gaps], axis=0) - 0.1) * size / 2)
    if slot.kind:
        hue = (list(Kind).index(slot.kind) * 0.38 + slot.look * 0.05 + (slot.lock or 0) / 6) % 1
        return _badge(size, hue, 0.15 if slot.kind is Kind.TORCH else 0.42, slot.facing)
    grain = np.random.default_rng([slot.tile, slot.look, slot.is_worn]).normal(1, 0.03, x.shape)
    if slot.tile is Tile.FLOOR:
        return _coloured((205, 180, 130) if slot.is_worn else (226, 200, 150), grain, 1)
    if slot.tile is Tile.OBSTACLE:
        return _coloured((150, 150, 165), grain, (0.45 - np.hypot(x - 0.5, y - 0.5)) * size)
    depth = np.ones(x.shape)
    for bit, (across, down) in enumerate(AROUND):
        if slot.around >> bit & 1:
            gaps = (
                np.maximum(abs(at - 0.5 - step) - 0.5, 0) for at, step in ((x, across), (y, down))
            )
            depth = np.minimum(depth, np.hypot(*gaps))
    return _coloured((70, 160, 70), grain * (1.3 - 0.9 * depth), (depth - 0.12) * size / 2)


def _coloured(colour, light, alpha):
    planes = np.broadcast_arrays(*(part * light for part in colour), 255 * alpha)
    return np.dstack(planes).clip(0, 255).astype(np.uint8)


def _badge(size, hue, radius, facing):
    """A disc, with a dot on the side that it faces."""
    picture = Image.new("RGBA", (100, 100))
    pen, colour = ImageDraw.Draw(picture), colorsys.hsv_to_rgb(hue, 0.8, 230)
    pen.circle((50, 50), 100 * radius, tuple(map(int, colour)), "white", 5)
    across, down = AROUND[list(Facing).index(facing)]
    pen.circle((50 + across * 60 * radius, 50 + down * 60 * radius), 20 * radius, "black")
    return np.asarray(picture.resize((size, size), Image.Resampling.BOX))
