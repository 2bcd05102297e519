"""One map, large. It comes with every tile's facts, so zooming and hovering need no server."""

import json
from functools import lru_cache

import numpy as np

from dunlab.app.components.packing import packed
from dunlab.app.components.widgets import component
from dunlab.measure import tile_facts
from dunlab.model.level import Level, piece_planes
from dunlab.model.pieces import PIECES
from dunlab.model.tiles import KIND, LOCK, Tile
from dunlab.render import scene
from dunlab.render.legend import Legend, ends_of, map_legend, overlay_legend, title
from dunlab.render.map_figure import figure
from dunlab.render.overlays import OVERLAYS
from dunlab.render.painting import Painting
from dunlab.render.pictures import screen_uri


def show_map(level: Level, overlay: str | None, *, key: str) -> None:
    # As bytes, since Streamlit would search a dictionary for tables and serialise it twice.
    component("viewer")(key=key, data=json.dumps(map_data(level, overlay)).encode())


def map_data(level: Level, overlay: str | None) -> dict[str, object]:
    """What viewer.js shows."""
    drawn = figure(level, overlay)
    size, painting = int(drawn.tile_size), drawn.painting
    return {
        "title": title(level),
        "width": level.width,
        "height": level.height,
        "tileSize": size,
        "picture": screen_uri(drawn.pixels()),
        "backdrop": scene.backdrop(level, size, painting),
        "ends": ends_of(level),
        "legend": _entries(overlay_legend(painting) if painting else map_legend(level, size)),
        "meaning": OVERLAYS[overlay].meaning if overlay else "",
        "facts": _facts(level, painting),
        "names": {
            "tiles": [tile.name.capitalize() for tile in Tile],
            "kinds": ["", *(piece.label for piece in PIECES.values())],
            "marks": ["", *(swatch.name for swatch in (painting.swatches if painting else ()))],
        },
    }


def _facts(level: Level, painting: Painting | None) -> str:
    """Planes of bytes, in the order that `describe` in viewer.js reads them."""
    pieces = piece_planes(level)
    steps = tile_facts.steps_to_touch(level) + 1  # so that 0 is out of reach
    planes = (
        *(level.tiles, pieces[KIND], pieces[LOCK], (level.heights * 10).round()),
        painting.marks if painting else np.zeros_like(level.tiles),
        *(steps >> shift & 255 for shift in (0, 8, 16)),
    )
    return packed([np.stack(planes, dtype=np.uint8, casting="unsafe")])


def _entries(legend: Legend) -> list[tuple[str, str]]:
    return [(label, _icon(sample.tobytes(), len(sample))) for label, sample in legend.items()]


@lru_cache(maxsize=256)
def _icon(pixels: bytes, side: int) -> str:
    return screen_uri(np.frombuffer(pixels, np.uint8).reshape(side, side, 4))
