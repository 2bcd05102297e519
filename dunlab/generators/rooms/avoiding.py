"""Lays out rooms that must keep clear of some tiles, such as a drawing's."""

from dunlab.core.arrays import Ints, Mask, new_ints, new_mask
from dunlab.core.grid import Box, cell_at, count_in, summed_area
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, draw, open_stream
from dunlab.generators.rooms.layout import Layout, begin_tries, next_layout
from dunlab.generators.rooms.spec import RoomSpec, box_at, set_box

_MOST_LAYOUTS = 6


def layout_avoiding(barred: Mask, spec: RoomSpec, seed: Seed64, is_scattered: bool) -> Layout:
    """Lay out the whole map, with more rooms each time, until enough of them keep clear."""
    wanted, rooms, stream = spec.rooms, spec.rooms, open_stream(seed)
    best = Layout(new_ints(0), seed, 0, new_ints(0))
    for _ in range(_MOST_LAYOUTS if wanted else 0):
        annexes = spec.annexes * rooms // wanted
        larger = RoomSpec(
            spec.map_size, rooms, spec.smallest, spec.largest, spec.gap, spec.lanes, annexes
        )
        layout = _clear_rooms(
            next_layout(begin_tries(larger, draw(stream), is_scattered)), barred, spec
        )
        kept = len(layout.boxes) // 4
        if len(layout.boxes) > len(best.boxes):
            best = layout
        if kept == wanted:
            return best
        rooms = min(max(rooms * wanted // max(kept, 1), rooms + 1), 2 * rooms)
        rooms = min(rooms, spec.map_size[0] * spec.map_size[1])
    return Layout(_topped_up(best.boxes, barred, spec), best.seed, best.annexes, best.cuts)


@kernel
def _clear_rooms(layout: Layout, barred: Mask, spec: RoomSpec) -> Layout:
    """The first rooms that are clear or can be cropped to be, up to as many as are wanted."""
    count, boxes, kept, annexes = len(layout.boxes) // 4, new_ints(4 * spec.rooms), 0, 0
    for index in range(count):
        box = _cropped(box_at(layout.boxes, index), barred, spec.map_size[0] + 2, spec.smallest)
        if box.width and kept < spec.rooms:
            set_box(boxes, kept, box)
            kept += 1
            annexes += index >= count - layout.annexes
    return Layout(boxes[: 4 * kept], layout.seed, annexes, layout.cuts)


@inner
def _cropped(box: Box, barred: Mask, stride: int, smallest: int) -> Box:
    """The largest part of a room that is clear to one side of what is in its way, if any."""
    x, y, width, height = box
    left, top, right, bottom = width, height, 0, 0
    for row in range(height):
        first = cell_at(x, y + row, stride)
        for column in range(width):
            if barred[first + column]:
                left, top = min(left, column), min(top, row)
                right, bottom = max(right, column + 1), row + 1
    if right == 0:
        return box
    best = Box(x, y, 0, 0)
    for part in (
        Box(x, y, left, height),
        Box(x, y, width, top),
        Box(x + right, y, width - right, height),
        Box(x, y + bottom, width, height - bottom),
    ):
        breadth, length = min(part.width, part.height), max(part.width, part.height)
        is_fit = breadth >= smallest and length <= 2 * breadth + 1
        if is_fit and breadth * length > best.width * best.height:
            best = part
    return best


@kernel
def _topped_up(boxes: Ints, barred: Mask, spec: RoomSpec) -> Ints:
    """The rooms that are still wanted are the smallest, in the first places that will take them."""
    width, height = spec.map_size
    side, sums, count = spec.smallest, summed_area(barred, width + 2), len(boxes) // 4
    all_boxes, is_near = new_ints(4 * spec.rooms), new_mask(width * height)
    for index in range(count):
        set_box(all_boxes, index, box_at(boxes, index))
        _keep_away(is_near, spec, box_at(boxes, index))
    for y in range(1, height - side):
        for x in range(1, width - side):
            is_open = count < spec.rooms and not is_near[y * width + x]
            if is_open and count_in(sums, width + 2, x, y, x + side, y + side) == 0:
                set_box(all_boxes, count, Box(x, y, side, side))
                _keep_away(is_near, spec, Box(x, y, side, side))
                count += 1
    return all_boxes[: 4 * count]


@inner
def _keep_away(is_near: Mask, spec: RoomSpec, box: Box) -> None:
    """Mark the tiles at which the top left of a smallest room would be too near a box."""
    width, height = spec.map_size
    reach = spec.gap + spec.smallest - 1
    for y in range(max(box.y - reach, 0), min(box.y + box.height + spec.gap, height)):
        for x in range(max(box.x - reach, 0), min(box.x + box.width + spec.gap, width)):
            is_near[y * width + x] = True
