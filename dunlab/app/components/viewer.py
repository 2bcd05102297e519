"""One map, large. It comes with every tile's facts, so zooming and hovering need no server."""

import base64
import json
import zlib
from functools import lru_cache

import numpy as np

from dunlab.app.components.widgets import component
from dunlab.core.grid import Ints
from dunlab.measure import tile_facts
from dunlab.model.level import Level, piece_planes
from dunlab.model.tiles import KIND, LOCK, Kind, Tile
from dunlab.render import scene
from dunlab.render.legend import Legend, ends_of, map_legend, overlay_legend, title
from dunlab.render.map_figure import figure
from dunlab.render.overlays import OVERLAYS, Painting
from dunlab.render.pictures import screen_uri
from dunlab.render.terrain import AROUND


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
            "kinds": ["", *(kind.capitalize() for kind in Kind)],
            "marks": ["", *(swatch.name for swatch in (painting.swatches if painting else ()))],
        },
    }


def _facts(level: Level, painting: Painting | None) -> str:
    """Planes of bytes, in the order that `describe` in viewer.js reads them."""
    pieces = piece_planes(level)
    steps = _steps_to_touch(level) + 1  # so that 0 is out of reach
    planes = (
        *(level.tiles, pieces[KIND], pieces[LOCK], (level.heights * 10).round()),
        painting.marks if painting else np.zeros_like(level.tiles),
        *(steps >> shift & 255 for shift in (0, 8, 16)),
    )
    packed = np.stack(planes, dtype=np.uint8, casting="unsafe").tobytes()
    return base64.b64encode(zlib.compress(packed, 1)).decode()


def _steps_to_touch(level: Level) -> Ints:
    """Steps from the start. Blocking furniture counts as one more than its nearest side."""
    steps = tile_facts.distance_from_start(level)
    ys, xs = (level.floor & ~tile_facts.walkable(level)).nonzero()
    framed = np.pad(steps, 1, constant_values=-1)
    sides = np.ma.masked_less([framed[ys + 1 + y, xs + 1 + x] for x, y in AROUND[:4]], 0)
    steps[ys, xs] = (sides.min(axis=0) + 1).filled(-1)
    return steps


def _entries(legend: Legend) -> list[tuple[str, str]]:
    return [(label, _icon(sample.tobytes(), len(sample))) for label, sample in legend.items()]


@lru_cache(maxsize=256)
def _icon(pixels: bytes, side: int) -> str:
    return screen_uri(np.frombuffer(pixels, np.uint8).reshape(side, side, 4))
