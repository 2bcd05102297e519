"""The picture that a designer paints over: our art in the slots that matter most, and labels."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from dunlab.core.arrays import Bytes
from dunlab.model.own_pieces import Own, kinds_of
from dunlab.model.pieces import Kind
from dunlab.model.tiles import Facing, Tile
from dunlab.render.art import scaled
from dunlab.render.art_layout import (
    COLUMNS,
    Group,
    OwnSlot,
    Padlock,
    Shadow,
    Slot,
    groups,
    rows_for,
)
from dunlab.render.terrain import NORTH, TILE_SIZE, WEST
from dunlab.render.themes import THEMES
from dunlab.render.tileset import SPRITES, Sprite, atlas, padlock, sprites_with

_FONT = Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSans.ttf"
_PAPER, _TITLE, _TAG = (240, 236, 226, 255), (27, 21, 35), (150, 60, 40)
_SHADE = (12, 10, 30, 72)
_NOTES = {"walls 2": "walls 2 (clear is optional)"}
# These kinds cannot be shown by their fronts alone, so the template has more views of them.
_MORE_VIEWS = {
    Kind.DOOR: (Facing.EAST,),
    Kind.SECRET_DOOR: (Facing.EAST,),
    Kind.ONE_WAY_DOOR: (Facing.EAST, Facing.NORTH),
    Kind.TORCH: (Facing.EAST, Facing.NORTH),
}
_SMALLEST_TYPE = 8


def template(theme: str, own: Own, size: int) -> Bytes:
    """Variants are left clear, so that none of our art is left over in a slot that was skipped."""
    rows = rows_for(max(len(own), 1))
    picture = Image.new("RGBA", (COLUMNS * size, rows * size), _PAPER)
    filled = dict(_first_coat(theme, own))
    clear = np.zeros((TILE_SIZE, TILE_SIZE, 4), np.uint8)
    for group in groups(rows):
        for slot, (column, row) in group.slots.items():
            cell = Image.fromarray(scaled(filled.get(slot, clear), size))
            picture.paste(cell, (column * size, row * size))
        picture.paste(_labels(group, own, size), (group.column * size, group.row * size))
    return np.asarray(picture)


def _first_coat(theme: str, own: Own) -> Iterator[tuple[Slot, Bytes]]:
    pixels = dict(zip(sprites_with(own), atlas(theme, own), strict=True))
    for sprite in SPRITES:
        views = (Facing.SOUTH, *_MORE_VIEWS.get(Kind(sprite.kind or Kind.START), ()))
        if not sprite.look and not sprite.is_worn and sprite.facing in views:
            yield sprite, pixels[sprite]
        if sprite.kind is Kind.KEY and sprite.lock:
            yield Padlock(sprite.lock), padlock(theme, sprite.lock)
    for kind in kinds_of(own):
        yield OwnSlot(kind.place, Facing.SOUTH), pixels[Sprite(None, kind)]
    floor = Sprite(Tile.FLOOR)
    for side in (NORTH, WEST) if THEMES[theme].lift > 0 else ():
        shaded = (pixels[replace(floor, around=side)] != pixels[floor]).any(axis=2, keepdims=True)
        yield Shadow(side), shaded * np.array(_SHADE, np.uint8)


def _labels(group: Group, own: Own, size: int) -> Image.Image:
    """The title, and if there is room for a second line a tag over each slot."""
    columns = max(column for column, _ in group.slots.values()) + 1 - group.column
    strip = Image.new("RGBA", ((columns + -columns % len(Facing)) * size, size), _PAPER)
    title, first = _NOTES.get(group.title, group.title), next(iter(group.slots))
    if isinstance(first, OwnSlot) and first.place < len(own):
        title = f"{first.place + 1} {own[first.place].name}"
    points = max(size * 2 // 5, _SMALLEST_TYPE)
    pen, font = ImageDraw.Draw(strip), ImageFont.truetype(_FONT, points)
    pen.fontmode = "1" if points < 12 else "L"  # Small smooth letters are a blur when zoomed.
    has_tags = any(group.tags) and size >= 2 * _SMALLEST_TYPE
    foot = size - 1 - size // 12
    pen.text((1, size // 2 - 1 if has_tags else foot), title, _TITLE, font, "ls")
    for place, tag in enumerate(group.tags if has_tags else ()):
        pen.text(((place + 0.5) * size, foot + 1), tag, _TAG, font, "ms")
    return strip
