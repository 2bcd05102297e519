"""A level as a Universal VTT file, for virtual tabletops. Lengths are in tiles."""

import base64
import json
import math

import numpy as np

from dunlab.formats.text import STEPS
from dunlab.model.level import Level, altered, piece_planes
from dunlab.model.pieces import Kind
from dunlab.model.tiles import KIND, MONSTER, Entity
from dunlab.render import scene
from dunlab.render.pictures import encode_png
from dunlab.render.plans import borders

_DOORS = (Kind.DOOR, Kind.SECRET_DOOR)
_TORCH_LIGHT = {"range": 4, "intensity": 1, "color": "ffffc466", "shadows": True}

Point = dict[str, float]


def write_uvtt(level: Level, tile_size: int) -> bytes:
    walls = borders(level.floor, np.not_equal).tolist()
    document = {
        "format": 0.3,
        **({"dunlab_link": level.link} if level.link else {}),
        "resolution": {
            "map_origin": _point(0, 0),
            "map_size": _point(level.width, level.height),
            "pixels_per_grid": tile_size,
        },
        "line_of_sight": [[_point(*end) for end in wall] for wall in walls],
        "objects_line_of_sight": [],
        "portals": [_portal(door) for door in level.entities if door.kind in _DOORS],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [_light(torch) for torch in level.entities if torch.kind is Kind.TORCH],
        "image": base64.b64encode(_picture(level, tile_size)).decode(),
    }
    return (json.dumps(document, separators=(",", ":")) + "\n").encode()


def _point(x: float, y: float) -> Point:
    return {"x": x, "y": y}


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


def _light(torch: Entity) -> dict[str, object]:
    across, down = STEPS[torch.facing]
    return {
        "position": _point(torch.x + 0.5 + across / 4, torch.y + 0.5 + down / 4),
        **_TORCH_LIGHT,
    }


def _picture(level: Level, tile_size: int) -> bytes:
    """Without monsters: on a tabletop they are tokens, and move."""
    planes = piece_planes(level)
    scenery = altered(level, pieces=planes * (planes[KIND] != MONSTER))
    return encode_png(scene.draw(scenery, tile_size, None), fast=False)
