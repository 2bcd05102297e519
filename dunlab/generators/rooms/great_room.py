"""One room in the middle of the map that is several times the size of the rest."""

import math

from dunlab.core.arrays import Ints, Mask, new_ints
from dunlab.core.grid import Box, dilated
from dunlab.core.rng import Seed64
from dunlab.generators.rooms.shapes import RoomStyle, draw_rooms
from dunlab.generators.rooms.spec import RoomSpec, on_lane, set_box

CAVERN = (0, 0, 0, 0, 1)  # as `RoomStyle.shapes`


def great_room(spec: RoomSpec, share: float, style: RoomStyle, seed: Seed64) -> Ints:
    """A grid with 1 on its floor. Its box has the map's shape, and that share of the map's area."""
    width, height = spec.map_size
    across = min(max(int(math.sqrt(share) * width), spec.smallest), width - 2)
    down = min(max(int(math.sqrt(share) * height), spec.smallest), height - 2)
    x = on_lane(spec, (width - across + 1) // 2, across, 0)
    y = on_lane(spec, (height - down + 1) // 2, down, 1)
    boxes, room = new_ints(4), new_ints((width + 2) * (height + 2))
    set_box(boxes, 0, Box(x, y, across, down))
    draw_rooms(room, width + 2, boxes, style, seed)
    return room


def too_near(room: Ints, spec: RoomSpec) -> Mask:
    """The tiles so near the great room that no other room may be built on them."""
    return dilated(room > 0, spec.map_size[0] + 2, spec.gap)
