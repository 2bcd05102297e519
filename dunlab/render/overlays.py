"""Overlays: answers to "why did it come out this way?", painted over the map."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dunlab.core import grid
from dunlab.core.arrays import mask_of
from dunlab.core.errors import DunlabError, either, quoted
from dunlab.core.grid import unframed
from dunlab.core.regions import regions_in
from dunlab.core.wording import counted
from dunlab.measure import play, tile_facts
from dunlab.measure.bodies import reach_of
from dunlab.model.level import Level
from dunlab.model.surfaces import deep_cells
from dunlab.render.painting import (
    BLUE,
    GREY,
    ORANGE,
    PINK,
    SKY,
    TEAL,
    YELLOW,
    Painting,
    Swatch,
    of_masks,
)
from dunlab.render.play_overlays import paint_areas, paint_sight, paint_solution

_REGION_COLOURS = (SKY, ORANGE, YELLOW, BLUE, PINK)
_DISTANCE_BANDS = 8
SIGHT_FROM = re.compile(r"sight: ?([0-9]{1,4}), ?([0-9]{1,4})")


@dataclass(frozen=True)
class Overlay:
    label: str
    meaning: str
    paint: Callable[[Level], Painting]
    setting: str | None = None  # Only a generator with this setting has anything to show.

    def applies_to(self, level: Level) -> bool:
        return self.setting is None or bool(level.recipe and self.setting in level.recipe.params)


def _regions(level: Level) -> Painting:
    labels, sizes = regions_in(level.layout)
    by_size = np.argsort(-sizes[1:], kind="stable")
    named, rest = np.split(by_size, [len(_REGION_COLOURS)])
    layers = [
        (f"Region {rank}", colour, labels == region + 1)
        for rank, (region, colour) in enumerate(zip(named, _REGION_COLOURS, strict=False), 1)
    ]
    if len(rest):
        first, last = len(named) + 1, len(by_size)
        name = f"Regions {first} to {last:,}" if last > first else f"Region {last}"
        layers.append((name, TEAL, np.isin(labels, rest + 1)))
    return of_masks(layers or [("No floor", GREY, level.layout)])


def _repair(level: Level) -> Painting:
    dug, filled = level.floor & ~level.layout, level.layout & ~level.floor
    return of_masks([("Dug", ORANGE, dug), ("Filled", SKY, filled)], crossed="Filled")


def _rejected(level: Level) -> Painting:
    return of_masks([("Rejected", YELLOW, level.rejected)], crossed="Rejected")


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
            Swatch(f"Out of reach ({counted(int(cut_off.sum()), 'tile')})", GREY, is_crossed=True)
        )
        marks[cut_off] = len(swatches)
    return Painting(marks, tuple(swatches))


def _route(level: Level) -> Painting:
    route = tile_facts.main_route(level)
    marks = np.zeros(level.tiles.shape, np.uint8)
    marks[route[:, 1], route[:, 0]] = 1
    label = f"Main route ({counted(len(route) - 1, 'step')})" if len(route) else "No route"
    return Painting(marks, (Swatch(label, ORANGE, "Main route"),))


def _chokepoints(level: Level) -> Painting:
    chokepoints = tile_facts.chokepoints(level)
    unavoidable = mask_of(play.chokepoint_cells(level), level.draft.size)
    on_route = unframed(unavoidable, level.draft.stride)
    return of_masks(
        [
            ("Main-route chokepoint", ORANGE, on_route),
            ("Side chokepoint", SKY, chokepoints & ~on_route),
        ]
    )


def _clearance(level: Level) -> Painting:
    """A level that was made for a wide player shows that size. Any other shows both 2 and 3."""
    draft, layers = level.draft, []
    left = reach_of(level, 1)
    for body, colour in ((2, PINK), (3, YELLOW)):
        if draft.body_size in (1, body):
            reach = reach_of(level, body)
            layers.append((f"Out of reach at {body} x {body}", colour, left & ~reach))
            left = reach
    return of_masks([(name, ink, unframed(mask, draft.stride)) for name, ink, mask in layers])


def _classes(level: Level) -> Painting:
    classes = tile_facts.tile_classes(level)
    rows = [
        ("Alcove", PINK, grid.ALCOVE),
        ("Corridor", ORANGE, grid.CORRIDOR),
        ("Corner", YELLOW, grid.CORNER),
        ("Wall side", SKY, grid.WALL_SIDE),
        ("Open", BLUE, grid.OPEN),
    ]
    if (classes == grid.CELL).any():
        rows.append(("Walled in", TEAL, grid.CELL))
    ground = level.floor & ~deep_cells(level.surface)
    return of_masks([(name, colour, ground & (classes == n)) for name, colour, n in rows])


OVERLAYS = {
    "areas": Overlay(
        "Rooms and corridors",
        "The level's areas by role, and how they join. Rooms show their numbers and tags.",
        paint_areas,
    ),
    "solution": Overlay(
        "Solution",
        "The shortest walk to the exit that fetches the keys it needs. Numbers give their order.",
        paint_solution,
    ),
    "sight": Overlay(
        "What a tile sees",
        "The floor in sight of the start, or of a tile that you click, and the longest line.",
        paint_sight,
    ),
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
    "clearance": Overlay(
        "Too narrow to reach",
        "Floor that a wide square cannot get to from the start, even with every door open.",
        _clearance,
    ),
    "classes": Overlay(
        "Tile classes", "Floor by its solid sides, which decide what furniture it gets.", _classes
    ),
}


def split_overlay(text: str) -> tuple[str, tuple[int, int] | None]:
    """An overlay's name, and the tile in `sight:X,Y`."""
    if isinstance(text, str) and (found := SIGHT_FROM.fullmatch(text)):
        return "sight", (int(found[1]), int(found[2]))
    if text not in OVERLAYS:
        raise DunlabError(
            f"overlay must be {either([*OVERLAYS, 'sight:X,Y'])}, not {quoted(text)}."
        )
    return text, None


def paint(level: Level, overlay: str | None) -> Painting | None:
    """The overlay of that name on this level, or None for the plain map."""
    if not overlay:
        return None
    name, tile = split_overlay(overlay)
    return paint_sight(level, tile) if tile else OVERLAYS[name].paint(level)
