"""Asks which tiles of an imported map are floor, with a preview that can be clicked."""

import colorsys
import re

import numpy as np
import streamlit as st

from dunlab.app.components.widgets import component, menu, plain, show_refusal
from dunlab.app.pages.import_state import MapFile
from dunlab.app.state import action, bound, listen
from dunlab.core.arrays import Bytes, Mask
from dunlab.formats.grids.png import PICTURE_LAYER
from dunlab.formats.importing.raw_map import EMPTY, Layer
from dunlab.render.pictures import screen_uri
from dunlab.render.themes import Rgb, rgb

_FLOOR, _NOTHING, _BLOCKED = rgb("#ffe9b8"), rgb("#14131f"), rgb("#7a2e35")
_GOLDEN_TURN = 0.382  # Hues this far apart stay distinct, however many there are.


def show_preview(file: MapFile) -> None:
    height, width = file.layer.cells.shape

    def take_click(tile: object) -> None:
        match tile:
            case [int(x), int(y)] if 0 <= x < width and 0 <= y < height:
                file.toggle(x, y)

    listen("floor tile", take_click)
    component("files/import_picker")(
        key="floor-picker",
        data={"picture": screen_uri(preview(file.layer, file.floor, file.blocked))},
    )
    floor = file.layer.where(file.floor)
    share = (floor if file.blocked is None else floor & ~file.blocked).mean()
    st.caption(
        "Each colour is one kind of tile. Click one to make it floor, and again to undo. "
        + (f"The floor is pale, and covers {share:.0%} of the map." if file.floor else "")
        + " What is solid is red." * bool(file.solids)
    )


def show_question(file: MapFile) -> None:
    st.markdown("**Which tiles are floor?** Choose all that a player can walk on.")
    layers, counts = file.raw_map.layers, file.layer.counts
    if file.picture:
        height, width = file.layer.cells.shape
        bound(st.number_input, "import-scale", file.raw_map.pixels_per_tile or 1, file.set_scale)(
            "Pixels a tile in the picture", min_value=1, step=1
        )
        show_refusal("import-scale")
        st.caption(f"That makes {width} × {height} tiles.")
    if len(layers) > 1:
        names = {place: layer.name for place, layer in enumerate(layers)}
        menu("Layer", "import-layer", file.place, file.set_layer, names)
    bound(st.multiselect, f"import-floor-{file.place}", file.floor, file.set_floor)(
        "Floor tiles",
        counts,
        format_func=lambda symbol: f"{_label(file.layer, symbol)}  (×{counts[symbol]:,})",
        placeholder="Click the map, or choose here",
    )
    if len(file.raw_map.solids) > 1:
        bound(st.multiselect, "import-solid", file.solids, file.set_solids)(
            "Layers that block the way",
            file.raw_map.solids,
            placeholder="None",
            help="Collision that is kept apart from the ground, as tiles or as shapes.",
        )
        show_refusal("import-solid")
    for remark in file.layer.remarks:
        st.caption(plain(remark))
    st.button(
        "Use these tiles", type="primary", disabled=not file.floor, on_click=action(file.answer)
    )


def _label(layer: Layer, symbol: str) -> str:
    return symbol if symbol == EMPTY else f"{symbol} {layer.names.get(symbol, '')}".rstrip()


def preview(layer: Layer, floor: list[str], blocked: Mask | None) -> Bytes:
    """RGBA at one pixel a tile: the floor pale, and each other kind of tile in a dark colour."""
    chosen = set(floor)
    colours = [
        (*(_FLOOR if symbol in chosen else _dark_colour(layer, place)), 255)
        for place, symbol in enumerate(layer.symbols)
    ]
    pixels: Bytes = np.array(colours, np.uint8)[layer.cells]
    if blocked is not None:
        pixels[blocked, :3] = _BLOCKED
    return pixels


def _dark_colour(layer: Layer, place: int) -> Rgb:
    symbol = layer.symbols[place]
    if symbol in (EMPTY, "transparent"):
        return _NOTHING
    if layer.name == PICTURE_LAYER and re.fullmatch("[0-9a-f]{6}", symbol):
        red, green, blue = (part * 0.55 for part in rgb(symbol))
    else:  # Brightness varies too, for those who cannot tell hues apart.
        hue = (0.6 + place * _GOLDEN_TURN) % 1
        red, green, blue = colorsys.hsv_to_rgb(hue, 0.45, (75, 150, 110)[place % 3])
    return int(red), int(green), int(blue)
