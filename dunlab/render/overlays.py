"""Overlays: answers to "why did it come out this way?", painted over the map.

The colours are Okabe and Ito's and viridis, which colour-blind readers can tell apart.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from dunlab.core import grid
from dunlab.core.errors import DunlabError, either, quoted
from dunlab.core.grid import Bytes, Mask
from dunlab.measure import tile_facts
from dunlab.model.level import Level
from dunlab.render.themes import Rgb, rgb

_ORANGE, _SKY, _YELLOW, _BLUE, _PINK, _TEAL, _GREY = map(
    rgb, ("#f0a000", "#56b4e9", "#f0e442", "#0072b2", "#cc79a7", "#009e73", "#8c8c8c")
)
_REGION_COLOURS = (_SKY, _ORANGE, _YELLOW, _BLUE, _PINK)
_DISTANCE_BANDS = 8


@dataclass(frozen=True)
class Swatch:
    label: str
    colour: Rgb
    name: str = ""  # what to call one tile of it
    is_crossed: bool = False  # marks what is not in the finished level


@dataclass(frozen=True, eq=False)
class Painting:
    """`marks[y, x]` is 0 for a bare tile, or else a place in `swatches` counted from 1."""

    marks: Bytes
    swatches: tuple[Swatch, ...]


@dataclass(frozen=True)
class Overlay:
    label: str
    meaning: str
    paint: Callable[[Level], Painting]
    setting: str | None = None  # Only a generator with this setting has anything to show.

    def applies_to(self, level: Level) -> bool:
        return self.setting is None or bool(level.recipe and self.setting in level.recipe.params)


def _counted(name: str, count: int) -> str:
    return f"{name} ({count:,} tile{'' if count == 1 else 's'})"


def _of_masks(layers: Sequence[tuple[str, Rgb, Mask]], crossed: str = "") -> Painting:
    marks = np.zeros(layers[0][2].shape, np.uint8)
    swatches = []
    for mark, (name, colour, mask) in enumerate(layers, 1):
        marks[mask] = mark
        swatches.append(Swatch(_counted(name, int(mask.sum())), colour, name, name == crossed))
    return Painting(marks, tuple(swatches))


def _regions(level: Level) -> Painting:
    labels = tile_facts.regions(level.layout)
    sizes = np.bincount(labels.ravel())[1:]
    by_size = np.argsort(-sizes, kind="stable")
    named, rest = np.split(by_size, [len(_REGION_COLOURS)])
    layers = [
        (f"Region {rank}", colour, labels == region + 1)
        for rank, (region, colour) in enumerate(zip(named, _REGION_COLOURS, strict=False), 1)
    ]
    if len(rest):
        name = (
            f"Regions {len(named) + 1} to {len(sizes):,}"
            if len(rest) > 1
            else f"Region {len(sizes)}"
        )
        layers.append((name, _TEAL, np.isin(labels, rest + 1)))
    return _of_masks(layers or [("No floor", _GREY, level.layout)])


def _repair(level: Level) -> Painting:
    dug, filled = level.floor & ~level.layout, level.layout & ~level.floor
    return _of_masks([("Dug", _ORANGE, dug), ("Filled", _SKY, filled)], crossed="Filled")


def _rejected(level: Level) -> Painting:
    return _of_masks([("Rejected", _YELLOW, level.rejected)], crossed="Rejected")


def _distance(level: Level) -> Painting:
    from matplotlib import colormaps  # Slow to import, and listing the overlays does not need it.

    steps = tile_facts.distance_from_start(level)
    farthest = max(int(steps.max()), 0)
    width = farthest // _DISTANCE_BANDS + 1
    firsts = range(0, farthest + 1, width)
    colours = colormaps["viridis"](np.linspace(1, 0.12, len(firsts)), bytes=True)[:, :3].tolist()
    swatches = []
    for first, (red, green, blue) in zip(firsts, colours, strict=True):
        last = min(first + width - 1, farthest)
        span = f"{first:,}–{last:,}" if last > first else f"{first:,}"
        swatches.append(Swatch(span if first else f"{span} steps", (red, green, blue)))
    marks = (steps // width + 1).astype(np.uint8)
    cut_off = tile_facts.walkable(level) & (steps < 0)
    if cut_off.any():
        swatches.append(
            Swatch(_counted("Out of reach", int(cut_off.sum())), _GREY, is_crossed=True)
        )
        marks[cut_off] = len(swatches)
    return Painting(marks, tuple(swatches))


def _route(level: Level) -> Painting:
    route = tile_facts.main_route(level)
    marks = np.zeros(level.tiles.shape, np.uint8)
    marks[route[:, 1], route[:, 0]] = 1
    steps = len(route) - 1
    label = f"Main route ({steps:,} step{'' if steps == 1 else 's'})" if len(route) else "No route"
    return Painting(marks, (Swatch(label, _ORANGE, "Main route"),))


def _chokepoints(level: Level) -> Painting:
    chokepoints = tile_facts.chokepoints(level)
    on_route = _route(level).marks > 0
    return _of_masks(
        [
            ("Main-route chokepoint", _ORANGE, chokepoints & on_route),
            ("Side chokepoint", _SKY, chokepoints & ~on_route),
        ]
    )


def _classes(level: Level) -> Painting:
    classes = tile_facts.tile_classes(level)
    rows = [
        ("Alcove", _PINK, grid.ALCOVE),
        ("Corridor", _ORANGE, grid.CORRIDOR),
        ("Corner", _YELLOW, grid.CORNER),
        ("Wall side", _SKY, grid.WALL_SIDE),
        ("Open", _BLUE, grid.OPEN),
    ]
    if (classes == grid.CELL).any():
        rows.append(("Walled in", _TEAL, grid.CELL))
    return _of_masks([(name, colour, level.floor & (classes == n)) for name, colour, n in rows])


OVERLAYS = {
    "regions": Overlay(
        "Regions before repair",
        "The separate areas of floor as first carved, largest first.",
        _regions,
    ),
    "repair": Overlay(
        "Dug and filled", "Tunnels that repair dug, and pockets that it filled.", _repair, "connect"
    ),
    "rejected": Overlay(
        "Rejected obstacles",
        "Tiles where an obstacle would have cut off part of the floor.",
        _rejected,
        "keep_connected",
    ),
    "distance": Overlay(
        "Distance from the start", "Steps from the start, going round furniture.", _distance
    ),
    "route": Overlay("Main route", "The shortest walk from the start to the exit.", _route),
    "chokepoints": Overlay(
        "Chokepoints", "Tiles that are the only way between two parts of the level.", _chokepoints
    ),
    "classes": Overlay(
        "Tile classes", "Floor by its solid sides, which decide what furniture it gets.", _classes
    ),
}


def paint(level: Level, overlay: str | None) -> Painting | None:
    """The overlay of that name on this level, or None for the plain map."""
    if not overlay:
        return None
    if overlay not in OVERLAYS:
        raise DunlabError(f"overlay must be {either(OVERLAYS)}, not {quoted(overlay)}.")
    return OVERLAYS[overlay].paint(level)
