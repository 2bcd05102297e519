"""The tileset picture that goes with a Tiled map or a Godot scene."""

import math
import zlib

from dunlab.model.level import Level
from dunlab.render.pictures import encode_png
from dunlab.render.tileset import COLUMNS, SPRITES, atlas, sheet, sprites_with


def image_rows(level: Level) -> int:
    return math.ceil(len(sprites_with(level.draft.own)) / COLUMNS)


def image_name(level: Level) -> str:
    """With a designer's own pieces it has a checksum, so that maps can share a folder."""
    if not (own := level.draft.own):
        return f"dunlab-tiles-{level.theme}.png"
    added = atlas(level.theme, own)[len(SPRITES) :]
    return f"dunlab-tiles-{level.theme}-{zlib.crc32(added.tobytes()):08x}.png"


def write_image(level: Level) -> bytes:
    return encode_png(sheet(level.theme, level.draft.own), fast=False)
