"""One map, large. It comes with every tile's facts, so zooming and hovering need no server."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from itertools import chain

import numpy as np

from dunlab.app import state
from dunlab.app.budget import views
from dunlab.app.components.widgets import component
from dunlab.app.state.values import OVERLAY
from dunlab.core.arrays import Ints
from dunlab.core.errors import DunlabError
from dunlab.formats.web.packing import packed
from dunlab.measure import tile_facts
from dunlab.model.level import Level, kinds_by_code, piece_planes
from dunlab.model.pieces import PIECES
from dunlab.model.surfaces import SURFACE_LABELS
from dunlab.model.tiles import KIND, LOCK, Tile
from dunlab.render import scene
from dunlab.render.legend import Legend, ends_of, map_legend, overlay_legend, title
from dunlab.render.map_figure import figure
from dunlab.render.overlays import OVERLAYS, split_overlay
from dunlab.render.pictures import screen_uri

# The allocator keeps spare memory for each thread that has drawn, and every visitor has a thread.
_painters = ThreadPoolExecutor(2, "dunlab painters")


def show_map(level: Level, overlay: str | None, *, key: str) -> None:
    # As bytes, since Streamlit would search a dictionary for tables and serialise it twice.
    data = json.dumps(map_data(level, overlay)).encode()
    state.listen("eye", _look_from)
    component("maps/viewer")(key=key, data=data)


def _look_from(tile: object) -> None:
    """Move the sight overlay's eye to a tile that the browser names. A bad name is ignored."""
    if OVERLAY.value.startswith("sight"):
        with suppress(DunlabError):
            OVERLAY.set(f"sight:{tile}")


def map_data(level: Level, overlay: str | None) -> dict[str, object]:
    """What viewer.js shows."""
    return views.of_level(_map_data, level, overlay, doing="Drawing the map")


def _map_data(level: Level, overlay: str | None) -> dict[str, object]:
    drawn = figure(level, overlay)
    size, painting = int(drawn.tile_size), drawn.painting
    name = split_overlay(overlay)[0] if overlay else ""
    marks, mark_names = painting.names() if painting else (np.zeros_like(level.tiles), [""])
    tags, tag_names = tile_facts.tags(level)
    return {
        "title": title(level),
        "width": level.width,
        "height": level.height,
        "tileSize": size,
        "picture": _painters.submit(lambda: screen_uri(drawn.pixels())).result(),
        "backdrop": scene.backdrop(level, size, drawn.painting),
        "ends": ends_of(level),
        "legend": legend_entries(overlay_legend(painting) if painting else map_legend(level, size)),
        "meaning": OVERLAYS[name].meaning if name else "",
        "namesRooms": name == "areas",
        "takesEye": name == "sight",
        "facts": _facts(level, marks.astype(np.int32), tags),
        "names": {
            "tiles": [*(tile.name.capitalize() for tile in Tile), *SURFACE_LABELS[1:]],
            "kinds": {code: PIECES[kind].label for code, kind in kinds_by_code(level).items()},
            "marks": mark_names,
            "tags": tag_names,
        },
    }


def _facts(level: Level, marks: Ints, tags: Ints) -> str:
    """Planes of bytes, in the order that `describe` in viewer.js reads them."""
    pieces = piece_planes(level)
    steps = tile_facts.steps_to_touch(level) + 1  # so that 0 is out of reach
    tiles = np.where(level.surface > 0, len(Tile) - 1 + level.surface, level.tiles)
    planes = chain(
        (tiles, pieces[KIND], pieces[LOCK], (level.heights * 10).round().astype(np.uint8)),
        # One at a time, since a large map's planes would together take hundreds of megabytes.
        (number >> shift for number in (marks, tags, steps) for shift in (0, 8, 16)),
    )
    return packed(plane.astype(np.uint8) for plane in planes)


def legend_entries(legend: Legend) -> list[tuple[str, str]]:
    return [(label, _icon(sample.tobytes(), len(sample))) for label, sample in legend.items()]


@lru_cache(maxsize=256)
def _icon(pixels: bytes, side: int) -> str:
    return screen_uri(np.frombuffer(pixels, np.uint8).reshape(side, side, 4))
