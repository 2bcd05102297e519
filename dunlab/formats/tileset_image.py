"""The tileset picture that goes with a Tiled map or a Godot scene."""

import math

from dunlab.render.pictures import encode_png
from dunlab.render.tileset import COLUMNS, SPRITES, sheet

ROWS = math.ceil(len(SPRITES) / COLUMNS)


def image_name(theme: str) -> str:
    return f"dunlab-tiles-{theme}.png"


def write_image(theme: str) -> bytes:
    return encode_png(sheet(theme), fast=False)
