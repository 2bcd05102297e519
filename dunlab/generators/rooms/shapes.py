"""The outline of each room within its box, and its pillars.

rectangle    round      cross        L       cave-like    apse
 .......      ...        ...          ....      ...       ......
 .......     .....       ...          ....    ......      .......
 .......     .....     .......     .......   .......      .......
 .......     .....     .......     .......   .....        .......
 .......      ...        ...       .......     ...        ......
"""

from typing import NamedTuple

from dunlab.core.arrays import Ints
from dunlab.core.grid import Box, cell_at
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, Stream, between, draw, open_stream, threshold
from dunlab.generators.rooms.spec import box_at

RECTANGLE, ROUND, CROSS, ELL, CAVE, APSE = range(6)
_SMALLEST_SHAPED = 5
# Among other shapes, one that is narrower than this looks like a botched rectangle.
_SMALLEST_IN_A_MIXTURE = (0, 5, 7, 6, 5)
NARROWEST_AISLE = 2  # A narrower gap between pillars, or by a wall, would count as a corridor.


class RoomStyle(NamedTuple):
    shapes: tuple[int, int, int, int, int]  # how often each is drawn, against the others
    pillar_chance: float
    aisle: int = NARROWEST_AISLE  # the least floor round a pillar


RECTANGLES = (1, 0, 0, 0, 0)


@kernel
def draw_rooms(rooms: Ints, stride: int, boxes: Ints, style: RoomStyle, seed: Seed64) -> None:
    """Write each room's number, from 1, on its floor."""
    stream = open_stream(seed)
    for index in range(len(boxes) // 4):
        box = box_at(boxes, index)
        left, top, width, height = box
        shape = _pick_shape(stream, style, width, height)
        corner = between(stream, 0, 3)
        has_pillars = draw(stream) < threshold(style.pillar_chance)
        if shape == CAVE:
            _draw_cave(rooms, stride, box, index + 1, stream)
            continue
        for y in range(height):
            first = cell_at(left, top + y, stride)
            for x in range(width):
                if shape == RECTANGLE or _is_inside(shape, corner, x, y, width, height):
                    rooms[first + x] = index + 1
        if has_pillars and shape not in (CROSS, ELL) and min(width, height) >= 3 * style.aisle + 2:
            _raise_pillars(rooms, stride, box, shape, style.aisle)


@inner
def _pick_shape(stream: Stream, style: RoomStyle, width: int, height: int) -> int:
    total = 0
    for weight in style.shapes:
        total += weight
    pick, shape = between(stream, 0, total - 1), RECTANGLE
    while pick >= style.shapes[shape]:
        pick -= style.shapes[shape]
        shape += 1
    breadth, is_mixed = min(width, height), style.shapes[shape] < total
    if breadth < (_SMALLEST_IN_A_MIXTURE[shape] if is_mixed else _SMALLEST_SHAPED):
        return RECTANGLE
    return APSE if is_mixed and shape == ROUND and abs(width - height) > 1 else shape


@inner
def _is_inside(shape: int, corner: int, x: int, y: int, width: int, height: int) -> bool:
    from_side, from_end = min(x, width - 1 - x), min(y, height - 1 - y)
    if shape == APSE and (2 * x < width if width > height else 2 * y < height) == (corner < 2):
        return True
    if shape in (ROUND, APSE):
        # A long room has straight sides between two half circles. Lengths are in half tiles.
        diameter = min(width, height)
        across, down = max(diameter - 1 - 2 * from_side, 0), max(diameter - 1 - 2 * from_end, 0)
        return across * across + down * down < diameter * diameter
    if shape == CROSS:
        return from_side >= (width + 1) // 4 or from_end >= (height + 1) // 4
    x, y = (width - 1 - x if corner & 1 else x), (height - 1 - y if corner & 2 else y)
    return x >= (width - 1) // 2 or y >= (height - 1) // 2


@inner
def _draw_cave(rooms: Ints, stride: int, box: Box, room: int, stream: Stream) -> None:
    """An oval, with smaller ones that bulge from its rim. The first four reach the box's sides."""
    left, top, width, height = box
    margin = (min(width, height) + 1) // 5
    core = Box(left + margin, top + margin, width - 2 * margin, height - 2 * margin)
    _draw_oval(rooms, stride, core, room)
    for bulge in range((width + height) // 4 + 2):
        side, radius = bulge % 4, between(stream, max(margin - (bulge >= 4), 1), margin)
        x = core.x + between(stream, 0, core.width - 1)
        y = core.y + between(stream, 0, core.height - 1)
        if side % 2:
            x = core.x if side == 1 else core.x + core.width - 1
        else:
            y = core.y if side == 2 else core.y + core.height - 1
        # The bulge moves from the core's box to its rim, either along that side or straight in.
        while not _is_in_oval(core, x, y):
            if (side % 2 == 0) == (bulge < 4):
                x += 1 if 2 * (x - left) < width else -1
            else:
                y += 1 if 2 * (y - top) < height else -1
        _draw_oval(rooms, stride, Box(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1), room)


@inner
def _draw_oval(rooms: Ints, stride: int, box: Box, room: int) -> None:
    for y in range(box.y, box.y + box.height):
        for x in range(box.x, box.x + box.width):
            if _is_in_oval(box, x, y):
                rooms[cell_at(x, y, stride)] = room


@inner
def _is_in_oval(box: Box, x: int, y: int) -> bool:
    left, top, width, height = box
    across, down = (2 * (x - left) + 1 - width) * height, (2 * (y - top) + 1 - height) * width
    # The middle row and column always count, so that a thin oval still fills its box.
    is_middle = abs(across) <= height or abs(down) <= width
    return is_middle or across * across + down * down < width * height * width * height


@inner
def _raise_pillars(rooms: Ints, stride: int, box: Box, shape: int, aisle: int) -> None:
    """They stand in two rows down the room's length, and look the same from both ends."""
    left, top, width, height = box
    length, breadth = max(width, height), min(width, height)
    inset = max((breadth + 2 * (shape != RECTANGLE)) // 4, aisle)
    span = length - 1 - 2 * inset
    bays = span // (aisle + 1)
    if span % 2 and not bays % 2:
        bays -= 1  # There is no tile for a pillar in the very middle.
    for pillar in range(bays + 1):
        along = inset + min(pillar, bays - pillar) * span // bays
        along = along if 2 * pillar <= bays else length - 1 - along
        for across in (inset, breadth - 1 - inset):
            x, y = along if width >= height else across, across if width >= height else along
            rooms[cell_at(left + x, top + y, stride)] = 0
