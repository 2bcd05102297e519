"""The overlays about play: areas with their graph, the solution, and what a tile sees."""

from dataclasses import replace

import numpy as np

from dunlab.core.arrays import Ints
from dunlab.core.grid import cell_at, tiles_of, unframed
from dunlab.core.wording import counted
from dunlab.measure import play
from dunlab.measure.pacing import pacing
from dunlab.measure.routes import ways_within
from dunlab.measure.sight import visible_from
from dunlab.model.areas import ROLES, Area
from dunlab.model.draft import ground_of
from dunlab.model.level import Level, area_graph, division_of, room_numbers
from dunlab.model.surfaces import deep_cells
from dunlab.model.tiles import KIND, MONSTER
from dunlab.render.painting import (
    BLUE,
    GREY,
    ORANGE,
    PINK,
    SKY,
    TEAL,
    YELLOW,
    Dot,
    Painting,
    Points,
    Swatch,
    of_masks,
)

_ROLE_COLOURS = (TEAL, BLUE, ORANGE, SKY, PINK)
_MOST_NODES = 5000  # Past this, a map is drawn too small to show its graph.
_LANE = 0.2  # tiles to the right of the middle, so that a way walked both ways shows two lines


def paint_areas(level: Level) -> Painting:
    roles, numbers = area_graph(level).role, room_numbers(level)
    marks = np.append(roles + 1, 0).astype(np.uint8)[level.area_map]
    marks[deep_cells(level.surface)] = 0
    names = [_spoken(role).capitalize() for role in ROLES]
    counts = np.bincount(roles, minlength=len(ROLES)).tolist()
    labels = [
        f"{name} area" if name in names[:2] else f"{name} ({counted(count, 'area')})"
        for name, count in zip(names, counts, strict=True)
    ]
    painting = Painting(
        marks,
        tuple(map(Swatch, labels, _ROLE_COLOURS, names)),
        zones=level.area_map + 1,
        zone_names=[_described(area, numbers.get(area.id)) for area in level.areas],
    )
    if len(roles) > _MOST_NODES:
        return painting
    dots = [_dot(area, numbers.get(area.id)) for area in level.areas]
    return replace(painting, lines=_links(level), dots=dots)


def _dot(area: Area, number: int | None) -> Dot:
    if not number:
        return Dot(*area.centre, 0.2)
    return Dot(*area.centre, 0.62, str(number), next(iter(area.tags), ""))


def _spoken(role: str) -> str:
    return role.replace("_", " ")


def _described(area: Area, number: int | None) -> str:
    parts = [_spoken(area.role), f"depth {area.depth}" if area.depth >= 0 else "cut off"]
    if area.locks:
        parts.append(
            f"behind lock{'s' * (len(area.locks) > 1)} {' and '.join(map(str, area.locks))}"
        )
    name = f"Room {number}" if number else "Corridor"
    return f"{name}: {', '.join(parts)} (area {area.id})"


def _links(level: Level) -> list[Points]:
    """A line from each area to each neighbour: straight across a room, and along a corridor."""
    stride, area_of = level.draft.stride, division_of(level).area_of
    on_land = np.where(ground_of(level.draft), area_of, -1)
    centres = np.array([cell_at(*area.centre, stride) for area in level.areas], np.int32)
    towards = ways_within(area_of, stride, centres)
    borders: dict[frozenset[int], list[tuple[int, int]]] = {}
    for step in (1, stride):
        here, there = on_land[:-step], on_land[step:]
        for cell in np.flatnonzero((here != there) & (here >= 0) & (there >= 0)).tolist():
            borders.setdefault(frozenset((here[cell], there[cell])), []).append((cell, cell + step))

    def way_in(cell: int) -> list[int]:
        area, way = level.areas[area_of[cell]], [cell]
        while way[-1] != centres[area.id]:
            way.append(centres[area.id] if area.kind == "room" else towards[way[-1]])
        return way

    crossings = (sorted(border)[len(border) // 2] for border in borders.values())
    return [_points(np.array(way_in(a)[::-1] + way_in(b)), stride) for a, b in crossings]


def paint_solution(level: Level) -> Painting:
    draft, walk = level.draft, play.solution(level)
    if not len(walk):
        return Painting(np.zeros(level.tiles.shape, np.uint8), (Swatch("No solution", GREY),))
    marks = np.zeros(draft.floor.size, np.uint8)
    marks[walk] = 1
    swatches = [Swatch(f"Solution ({counted(len(walk) - 1, 'step')})", ORANGE, "Solution")]
    if detour := play.key_detour(level):
        marks[np.setdiff1d(walk, play.open_route(level))] = 2
        swatches.append(Swatch(f"Detour for keys ({counted(detour, 'step')})", SKY, "Detour"))

    points = _points(walk, draft.stride)
    rights = np.diff(points, axis=0)[:, ::-1] * (-_LANE, _LANE) * (detour > 0)
    before, after = np.vstack([rights[:1], rights]), np.vstack([rights, rights[-1:]])
    # At a corner the two lanes meet. Where the walk turns back, it crosses the tile.
    corner = np.clip(before + after, -_LANE, _LANE)
    turns_back = (before == -after).all(axis=1, keepdims=True)
    line = np.hstack([points + np.where(turns_back, side, corner) for side in (before, after)])
    keys = [points[step] for step, name in pacing(level).events if name.startswith("Key")]
    dots = [Dot(x + 0.7, y - 0.7, 0.5, str(turn)) for turn, (x, y) in enumerate(keys, 1)]
    return Painting(unframed(marks, draft.stride), tuple(swatches), [line.reshape(-1, 2)], dots)


def _points(cells: Ints, stride: int) -> Points:
    return tiles_of(cells, stride).astype(np.float64)


def paint_sight(level: Level, tile: tuple[int, int] | None = None) -> Painting:
    """What `tile` sees. If it is not floor, as it may have been on another level, the start."""
    draft = level.draft
    origin, name = draft.start, "Seen from the start"
    if tile is not None:
        x, y = tile
        if x < level.width and y < level.height and level.floor[y, x]:
            origin, name = cell_at(x, y, draft.stride), f"Seen from x {x}, y {y}"
        else:
            name += f", as x {x}, y {y} is not floor"
    seen = visible_from(draft.floor, draft.stride, origin)
    painting = of_masks([(name, YELLOW, unframed(seen, draft.stride))])
    if not seen.any():
        return painting
    monsters = seen & (draft.pieces[KIND] == MONSTER)
    swatches = [replace(painting.swatches[0], name="In sight")]
    if count := int(monsters.sum()):
        painting.marks[unframed(monsters, draft.stride)] = 2
        swatches.append(Swatch(f"{counted(count, 'monster')} in sight", PINK, "In sight"))
    points = _points(np.flatnonzero(seen).astype(np.int32), draft.stride)
    [eye] = _points(np.array([origin], np.int32), draft.stride)
    farthest = points[((points - eye) ** 2).sum(axis=1).argmax()]
    dots = [] if origin == draft.start else [Dot(eye[0], eye[1], 0.3)]
    return Painting(painting.marks, tuple(swatches), [np.array([eye, farthest])], dots)
