"""Prepares a drawing for rooms. Each joined-up part of it meets the corridors as one more room."""

from typing import NamedTuple

from dunlab.areas.chambers import find_chambers
from dunlab.areas.division import overlaid
from dunlab.core.arrays import (
    Bytes,
    Ints,
    Mask,
    cells_where,
    count_true,
    erased,
    highest,
    ints_of,
    new_ints,
    new_mask,
)
from dunlab.core.grid import Box, box_mask, cell_at, dilated, inset, x_of, y_of
from dunlab.core.jit import inner, kernel
from dunlab.core.regions import label_regions
from dunlab.core.rng import Seed64, Stream, draw_below, open_stream
from dunlab.generators.rooms.shapes import RECTANGLES, RoomStyle, draw_rooms
from dunlab.generators.rooms.spec import RoomSpec
from dunlab.model.draft import Draft
from dunlab.model.tiles import TORCH
from dunlab.stages.drawing.seams import seam_seed

_NARROWEST_CUT = 3  # A narrower opening in a drawn wall is a doorway, and no room that was cut.
_MOST_GROWTH = 4


class Parts(NamedTuple):
    """The drawing, with the floor that grows from it."""

    numbers: Ints  # as `lay_lattice` takes rooms: each part from 1, and -1 for rock
    rooms: Ints  # the rooms within the parts, from 1
    barred: Mask  # to other rooms


def parts_of(draft: Draft, spec: RoomSpec, style: RoomStyle, seed: Seed64) -> Parts:
    drawn, stride, stream = draft.drawn, draft.stride, open_stream(seam_seed(seed))
    floor, inside = drawn.floor.copy(), inset(1, stride, draft.size)
    if count_true(drawn.rock):
        free = inside & ~drawn.floor & ~drawn.rock
        _finish_cut_rooms(floor, drawn.floor, drawn.rock, drawn.kinds, free, stride, stream)
    lone_rooms = _rooms_for_lone_pieces(draft, floor, spec, style, stream)
    floor |= lone_rooms
    labels = label_regions(floor & ~drawn.blocked, stride).labels
    numbers = erased(labels, drawn.rock | drawn.blocked | floor & ~inside, -1)
    barred = dilated(floor, stride, max(spec.gap, 2)) | drawn.rock
    return Parts(numbers, drawn_rooms(draft, floor, lone_rooms), barred)


def drawn_rooms(draft: Draft, floor: Mask, lone_rooms: Mask) -> Ints:
    """Number the floor that is shaped like a room, each of the `lone_rooms`, and each vault."""
    rooms, vault_of = new_ints(draft.size), draft.drawn.vault_of
    if count_true(floor & ~lone_rooms & (vault_of == 0)):
        rooms = find_chambers(floor & ~lone_rooms, draft.stride)
    if count_true(lone_rooms):
        rooms = overlaid(rooms, label_regions(lone_rooms, draft.stride).labels)
    return _without_gaps(overlaid(rooms, vault_of))


@kernel
def _without_gaps(rooms: Ints) -> Ints:
    """Number the rooms anew, in their order, so that no number is skipped."""
    numbers, count = new_ints(highest(rooms) + 1), 0
    for room in rooms:
        numbers[room] = min(room, 1)
    for number in range(1, len(numbers)):
        count += numbers[number]
        numbers[number] = count
    for cell in range(len(rooms)):
        rooms[cell] = numbers[rooms[cell]]
    return rooms


@kernel
def _finish_cut_rooms(
    floor: Mask, drawn: Mask, rock: Mask, kinds: Bytes, free: Mask, stride: int, stream: Stream
) -> None:
    """Let a room that the drawing's edge cuts through go on a little way beyond it.

    # . . . #      # . . . #
    ? ? ? ? ?  ->  ? . . . ?
    """
    width, height = stride - 2, len(floor) // stride - 2
    # The map is read four times, turned by a quarter each time, for cuts that open downward.
    corner, right, down = cell_at(0, 0, stride), 1, stride
    for _ in range(4):
        for y in range(height - 1):
            length = 0
            for x in range(width):
                cell = corner + y * down + x * right
                if drawn[cell] and free[cell + down]:
                    length += 1
                    continue
                first = cell - length * right
                is_cut = length >= _NARROWEST_CUT and rock[first - right] and rock[cell]
                if is_cut and not _has_torch(kinds, first, right, length):
                    _grow_room(floor, free, first, right, down, length, stream)
                length = 0
        corner += (width - 1) * right
        right, down, width, height = down, -right, height, width


@inner
def _has_torch(kinds: Bytes, first: int, right: int, length: int) -> bool:
    """A torch on the cut needs the wall that it would lose."""
    has_torch = False
    for index in range(length):
        has_torch |= kinds[first + index * right] == TORCH
    return has_torch


@inner
def _grow_room(
    floor: Mask, free: Mask, first: int, right: int, down: int, length: int, stream: Stream
) -> None:
    """Add a few rows, but leave one free for the wall."""
    for row in range(1, 2 + draw_below(stream, _MOST_GROWTH)):
        for index in range(length):
            if not free[first + (row + 1) * down + index * right]:
                return
        for index in range(length):
            floor[first + row * down + index * right] = True


def _rooms_for_lone_pieces(
    draft: Draft, floor: Mask, spec: RoomSpec, style: RoomStyle, stream: Stream
) -> Mask:
    """A piece that is drawn alone, such as a start, stands as near a room's middle as it can."""
    drawn, stride = draft.drawn, draft.stride
    if count_true(drawn.lone_pieces) == 0:
        return new_mask(draft.size)
    barred = dilated(floor & ~dilated(drawn.lone_pieces, stride, 1), stride, 1) | drawn.rock
    rooms, most = new_ints(draft.size), (spec.smallest + spec.largest) // 2
    least = min(spec.smallest + 2, most)
    for cell in cells_where(drawn.lone_pieces):
        if rooms[cell]:
            continue
        x, y = x_of(int(cell), stride), y_of(int(cell), stride)
        width = min((least + draw_below(stream, most - least + 1)) | 1, spec.largest)
        height = min((least + draw_below(stream, most - least + 1)) | 1, spec.largest)
        box = _centred_box(draft, x, y, width, height)
        while max(width, height) > 3 and count_true(barred & box_mask(box, stride, draft.size)):
            width, height = max(width - 2, 3), max(height - 2, 3)
            box = _centred_box(draft, x, y, width, height)
        # The middle of an L is at its wall, so that shape will not do.
        often = style.shapes
        shapes = (often[0], often[1], often[2], 0, often[4])
        has_others = often[0] + often[1] + often[2] + often[4] > 0
        is_centred = box.x + box.width // 2 == x and box.y + box.height // 2 == y
        plain = RoomStyle(shapes if is_centred and has_others else RECTANGLES, 0.0)
        boxes = ints_of([box.x, box.y, box.width, box.height])
        draw_rooms(rooms, stride, boxes, plain, draw_below(stream, 2**31))
    return ((rooms > 0) | drawn.lone_pieces) & ~drawn.rock


def _centred_box(draft: Draft, x: int, y: int, width: int, height: int) -> Box:
    """A box round a tile, which is moved and cut to lie inside the map's outer wall."""
    across, down = min(width, draft.width - 2), min(height, draft.height - 2)
    left = min(max(x - across // 2, 1), draft.width - 1 - across)
    return Box(left, min(max(y - down // 2, 1), draft.height - 1 - down), across, down)
