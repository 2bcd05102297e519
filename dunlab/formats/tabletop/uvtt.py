"""A level as a Universal VTT file, for virtual tabletops. Lengths are in tiles."""

import base64
import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from dunlab.core.arrays import Ints, Mask, filled, new_ints
from dunlab.core.grid import cell_at, dilated, framed, unframed
from dunlab.core.jit import kernel
from dunlab.core.walks import forget, spread_from, unwalked
from dunlab.model.level import Level, altered, piece_planes
from dunlab.model.pieces import Kind
from dunlab.model.tiles import CODES, DOORS, KIND, SECRET_DOOR, STEPS, Entity, Tile
from dunlab.render import scene
from dunlab.render.art import Tileset
from dunlab.render.outlines import borders
from dunlab.render.pictures import enlarged_png
from dunlab.render.spoilers import SCENERY, in_the_open
from dunlab.render.terrain import TILE_SIZE

FLOOR_FOR_A_LIGHT = 30  # tiles
_TORCH_RANGE, _LONGEST_RANGE = 4, 6
_FARTHEST_MERGED = 16  # steps
_TORCH_LIGHT = {"intensity": 1, "color": "ffffc466", "shadows": True}
_GLOOM, _DAYLIGHT = "ff38384a", "ffffffff"
# A portal has no direction, so a one-way door's arrow is painted under it.
_PORTALS = (Kind.DOOR, Kind.ONE_WAY_DOOR)
_PAINTED = [CODES[kind] for kind in (*SCENERY - {Kind.TORCH}, Kind.EXIT, Kind.ONE_WAY_DOOR)]

Point = dict[str, float]
Corner = tuple[int, int]
Wall = tuple[Corner, Corner]


def write_uvtt(level: Level, tile_size: int, tileset: Tileset | None = None) -> bytes:
    outline = [((x, y), (u, v)) for (x, y), (u, v) in borders(level.floor, np.not_equal).tolist()]
    lines = _chained(dict.fromkeys((*outline, *_false_walls(level))))
    torches = _merged_torches(level)
    picture = _picture(_scenery(level, torches), tile_size, tileset)
    document = {
        "format": 0.3,
        **({"dunlab_link": level.link} if level.link else {}),
        "resolution": {
            "map_origin": _point(0, 0),
            "map_size": _point(level.width, level.height),
            "pixels_per_grid": tile_size,
        },
        "line_of_sight": [[_point(*corner) for corner in line] for line in lines],
        "objects_line_of_sight": [],
        "portals": [_portal(door) for door in level.entities if door.kind in _PORTALS],
        "environment": {"baked_lighting": False, "ambient_light": _GLOOM if torches else _DAYLIGHT},
        "lights": [_light(torch, others) for torch, others in torches.items()],
        "image": base64.b64encode(picture).decode(),
    }
    return (json.dumps(document, separators=(",", ":")) + "\n").encode()


def _picture(scenery: Level, tile_size: int, tileset: Tileset | None) -> bytes:
    """It is drawn no larger than the art is, and enlarged as it is written."""
    if tileset:
        pixels = tileset.draw(scenery, min(tile_size, tileset.tile_size))
    else:
        pixels = scene.draw(scenery, min(tile_size, TILE_SIZE), None, glows=False)
    return enlarged_png(pixels, scenery.width * tile_size, scenery.height * tile_size)


def _point(x: float, y: float) -> Point:
    return {"x": x, "y": y}


def _false_walls(level: Level) -> Iterator[Wall]:
    """A portal would show players a door's icon, so a secret door is a wall, one tile long.

    It lies on each side that players can come to without another secret, or else on every side.
    """
    floor, is_open = np.pad(level.floor, 1), np.pad(in_the_open(level), 1)
    for y, x in np.argwhere(piece_planes(level)[KIND] == SECRET_DOOR).tolist():
        for seen in (is_open, floor):
            sides = [(dx, dy) for dx, dy in STEPS.values() if seen[y + dy + 1, x + dx + 1]]
            if sides:
                break
        for dx, dy in sides:
            yield (x + (dx > 0), y + (dy > 0)), (x + (dx >= 0), y + (dy >= 0))


def _chained(walls: Iterable[Wall]) -> Iterator[list[Corner]]:
    """Polylines of which no two share an end, for Foundry's importer adds walls where they do.

    They are Euler tours. Corners with an odd number of walls are joined to a corner that is
    nowhere, and the tour is cut wherever it passes that.
    """
    nowhere = (-1, -1)
    ways: dict[Corner, list[Corner]] = defaultdict(list)
    for one, other in walls:
        ways[one].append(other)
        ways[other].append(one)
    for corner in [corner for corner, ends in ways.items() if len(ends) % 2]:
        ways[corner].append(nowhere)
        ways[nowhere].append(corner)
    for first in sorted(ways):
        path, tour = [first], []
        while path:
            if onward := ways[path[-1]]:
                ways[onward[-1]].remove(path[-1])
                path.append(onward.pop())
            else:
                tour.append(path.pop())
        if len(tour) > 1:
            parts = groupby(tour, nowhere.__eq__)
            yield from (list(line) for is_cut, line in parts if not is_cut)


def _portal(door: Entity) -> dict[str, object]:
    """A door faces along its passage, so its leaf lies across that."""
    x, y = door.x + 0.5, door.y + 0.5
    down, across = (abs(step) / 2 for step in STEPS[door.facing])
    return {
        "position": _point(x, y),
        "bounds": [_point(x - across, y - down), _point(x + across, y + down)],
        "rotation": math.pi * down,
        "closed": True,  # Foundry takes an open portal for a window.
        "freestanding": False,
    }


def _merged_torches(level: Level) -> dict[Entity, list[Entity]]:
    """The torches that stay, each with those that it stands for, itself among them.

    Neighbours are counted in steps with the doors shut, so none is merged through a wall.
    """
    draft = level.draft
    torches = [each for each in level.entities if each.kind is Kind.TORCH]
    cells = np.array([cell_at(each.x, each.y, draft.stride) for each in torches], np.int32)
    most = max(int(level.floor.sum()) // FLOOR_FOR_A_LIGHT, 1)
    passable = draft.floor & ~np.isin(draft.pieces[KIND], DOORS)
    for reach in range(_FARTHEST_MERGED + 1):
        leaders = _leaders(passable, draft.stride, cells, reach)
        if len(np.unique(leaders)) <= most:
            break
    groups = defaultdict(list)
    for torch, leader in zip(torches, leaders.tolist(), strict=True):
        groups[torches[leader]].append(torch)
    # There may still be too many small rooms for each to keep a light.
    return dict(sorted(groups.items(), key=lambda group: -len(group[1]))[:most])


@kernel
def _leaders(passable: Mask, stride: int, torches: Ints, reach: int) -> Ints:
    """For each torch, the first within reach that has not itself been merged into another."""
    steps, queue = unwalked(passable), new_ints(passable.size)
    leader_at = filled(passable.size, -1)
    for torch in range(torches.size):
        if leader_at[torches[torch]] < 0:
            count = spread_from(steps, stride, queue, torches[torch], reach)
            for cell in queue[:count]:
                if leader_at[cell] < 0:
                    leader_at[cell] = torch
            forget(steps, queue, count)
    return leader_at[torches]


def _light(torch: Entity, merged: list[Entity]) -> dict[str, object]:
    across, down = STEPS[torch.facing]
    farthest = max(math.hypot(each.x - torch.x, each.y - torch.y) for each in merged)
    return {
        "position": _point(torch.x + 0.5 + across / 4, torch.y + 0.5 + down / 4),
        "range": min(max(round(farthest) + 1, _TORCH_RANGE), _LONGEST_RANGE),
        **_TORCH_LIGHT,
    }


def _scenery(level: Level, torches: Iterable[Entity]) -> Level:
    """Only ground and scenery. Tokens, doors and light are the tabletop's to draw."""
    planes = piece_planes(level)
    painted = np.isin(planes[KIND], _PAINTED)
    for torch in torches:
        painted[torch.y, torch.x] = True
    tiles, heights = level.tiles.copy(), level.heights.copy()
    secrets = planes[KIND] == SECRET_DOOR
    stride = tiles.shape[1] + 2
    among_obstacles = secrets & unframed(dilated(framed(tiles == Tile.OBSTACLE), stride, 1), stride)
    tiles[secrets] = Tile.WALL
    tiles[among_obstacles] = Tile.OBSTACLE
    for y, x in np.argwhere(among_obstacles).tolist():
        heights[y, x] = level.heights[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2].max()
    return altered(level, tiles=tiles, heights=heights, pieces=planes * painted)
