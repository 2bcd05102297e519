"""Scattered rooms: the largest first, and most of them in line with one that is already there."""

import math
from typing import NamedTuple

from dunlab.core.arrays import Ints, Mask, new_ints, new_mask
from dunlab.core.grid import EAST, NORTH, SOUTH, WEST, Box
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, Stream, between, open_stream
from dunlab.generators.rooms.spec import RoomSpec, allowed_length, box_at, on_lane, set_box

_THROWS = 64
_MOST_TAKEN = 72  # Rooms and their gaps can take this percentage of the map at ease.
_WHOLE = 1024  # Shares are counted in parts of this.


class _Scattering(NamedTuple):
    spec: RoomSpec
    stream: Stream
    taken: Mask  # by tile, row by row
    boxes: Ints
    squeeze: int
    even_gap: int  # the rock between rooms of middling size that are spread evenly over the map


@kernel
def scatter(spec: RoomSpec, seed: Seed64, squeeze: int, is_picky: bool) -> Ints:
    """The rooms' boxes, or none unless all fit. The higher `squeeze` is, the fewer are large.

    A picky try also gives up on a crowded map, where small rooms would line the edge like beads.
    """
    if is_picky and _is_crowded(spec, squeeze):
        return new_ints(0)
    width, height = spec.map_size
    plot = int(math.sqrt(width * height // max(spec.rooms - spec.annexes // 2, 1)))
    even_gap = max(plot - (spec.smallest + spec.largest) // 2, spec.gap)
    taken, boxes = new_mask(width * height), new_ints(4 * spec.rooms)
    scattering = _Scattering(spec, open_stream(seed), taken, boxes, squeeze, even_gap)
    if not _place_all(scattering, spec.rooms // 16 if is_picky else spec.rooms):
        return new_ints(0)
    _centre(spec, boxes)
    return boxes


@inner
def _is_crowded(spec: RoomSpec, squeeze: int) -> bool:
    needed = 0
    for room in range(spec.rooms):
        side = _usual_side(spec, room, squeeze)
        needed += (side + spec.gap) * (side + (spec.gap if room < _free_rooms(spec) else 1))
    width, height = spec.map_size
    return 100 * needed > _MOST_TAKEN * (width - 2 + spec.gap) * (height - 2 + spec.gap)


@inner
def _place_all(scattering: _Scattering, most_misses: int) -> bool:
    """A room that misses with every throw takes the first place where the smallest will fit."""
    spec, swept = scattering.spec, 0
    columns, rows = spec.lanes.junctions
    hosts, side, pitch = (_free_rooms(spec) + 1) // 2, spec.smallest, spec.lanes.pitch
    for room in range(spec.rooms):
        if room == hosts:
            # The annexes go in while there is still space beside the large rooms.
            _add_annexes(scattering, hosts)
        if box_at(scattering.boxes, room).width:
            continue
        fits = _place_free_standing(scattering, room)
        most_misses -= not fits
        while not fits and most_misses >= 0 and swept < columns * rows:
            x, y = 1 + swept % columns * pitch, 1 + swept // columns * pitch
            box = Box(on_lane(spec, x, side, 0), on_lane(spec, y, side, 1), side, side)
            fits = _is_free(spec, scattering.taken, box, spec.gap)
            if fits:
                _take(scattering, room, box)
            swept += 1
        if not fits:
            return False
    return True


@inner
def _free_rooms(spec: RoomSpec) -> int:
    return spec.rooms - spec.annexes


@kernel
def _take(scattering: _Scattering, room: int, box: Box) -> None:
    set_box(scattering.boxes, room, box)
    taken, width = scattering.taken, scattering.spec.map_size[0]
    for y in range(box.y, box.y + box.height):
        for tile in range(y * width + box.x, y * width + box.x + box.width):
            taken[tile] = True


@inner
def _centre(spec: RoomSpec, boxes: Ints) -> None:
    """Move all the rooms by whole lanes, so that opposite margins of the map are alike."""
    for axis in range(2):
        before = after = spec.map_size[axis]
        for start in range(axis, len(boxes), 4):
            before = min(before, boxes[start])
            after = min(after, spec.map_size[axis] - boxes[start] - boxes[start + 2])
        shift = abs(after - before) // (2 * spec.lanes.pitch) * spec.lanes.pitch
        for start in range(axis, len(boxes), 4):
            boxes[start] += shift if after > before else -shift


@inner
def _usual_side(spec: RoomSpec, room: int, squeeze: int) -> int:
    """Sizes fall from the first room to the last, so each map has its great hall and its cells."""
    share = _WHOLE
    for _ in range(squeeze):
        share = share * (spec.rooms - room) // spec.rooms
    if room < _free_rooms(spec):
        # The very smallest sizes are left to annexes.
        share = max(share, _WHOLE // (3 + squeeze // 2))
    return spec.smallest + (spec.largest - spec.smallest) * share // _WHOLE


@inner
def _wanted_size(scattering: _Scattering, room: int) -> tuple[int, int]:
    spec = scattering.spec
    side = _usual_side(spec, room, scattering.squeeze)
    stretch = between(scattering.stream, -((side + 2) // 4), (side + 2) // 4)
    return allowed_length(spec, side + stretch, 0), allowed_length(spec, side - stretch, 1)


@inner
def _place_free_standing(scattering: _Scattering, room: int) -> bool:
    """As its throws miss, a room first asks for less rock around it, and then for less floor."""
    spec, stream, taken, boxes, _, even_gap = scattering
    across, down = _wanted_size(scattering, room)
    half, least = _THROWS // 2, spec.smallest + (spec.largest - spec.smallest) // 6
    for miss in range(_THROWS):
        gap = max(even_gap - (even_gap - spec.gap) * miss // half, spec.gap)
        shrink = max(miss - half, 0)
        width = allowed_length(spec, across - max(across - least, 0) * shrink // half, 0)
        height = allowed_length(spec, down - max(down - least, 0) * shrink // half, 1)
        if room and between(stream, 0, 3):
            other = box_at(boxes, between(stream, 0, room - 1))
            side = between(stream, 0, 3)
            x, y = _beside(other, side, between(stream, gap, 2 * gap), width, height)
        else:
            x = between(stream, 1, spec.map_size[0] - 1 - width)
            y = between(stream, 1, spec.map_size[1] - 1 - height)
        box = Box(on_lane(spec, x, width, 0), on_lane(spec, y, height, 1), width, height)
        if _is_free(spec, taken, box, gap):
            _take(scattering, room, box)
            return True
    return False


@inner
def _add_annexes(scattering: _Scattering, hosts: int) -> None:
    """An annexe lies wall to wall with the middle of a larger room. Some get a twin opposite."""
    spec, stream, room = scattering.spec, scattering.stream, _free_rooms(scattering.spec)
    for _ in range(spec.annexes * _THROWS // 4):
        if room == spec.rooms:
            return
        host = box_at(scattering.boxes, between(stream, 0, hosts - 1))
        side = between(stream, 0, 3)
        width, height = _wanted_size(scattering, room)
        for _twin in range(min(between(stream, 1, 2), spec.rooms - room)):
            x, y = _beside(host, side, 1, width, height)
            if not _suits_annexe(spec, scattering.taken, Box(x, y, width, height), side):
                break
            _take(scattering, room, Box(x, y, width, height))
            room, side = room + 1, side ^ 2


@inner
def _suits_annexe(spec: RoomSpec, taken: Mask, box: Box, side: int) -> bool:
    """It must be on the map, and the usual gap away from all rooms but its host."""
    x, y, width, height = box
    if min(x, y) < 1 or x + width >= spec.map_size[0] or y + height >= spec.map_size[1]:
        return False
    # Moved out by the gap, the search for other rooms stops just short of the host.
    out = spec.gap - 1
    left, top = x + out * (side == EAST), y + out * (side == SOUTH)
    across, down = width - out * (side & 1), height - out * (1 - (side & 1))
    return _is_free(spec, taken, Box(left, top, across, down), spec.gap)


@inner
def _beside(other: Box, side: int, away: int, width: int, height: int) -> tuple[int, int]:
    """The top left of a room that lies to one side of another, middle to middle."""
    x, y = other.x + (other.width - width + 1) // 2, other.y + (other.height - height + 1) // 2
    if side & 1:
        return other.x - away - width if side == WEST else other.x + other.width + away, y
    return x, other.y - away - height if side == NORTH else other.y + other.height + away


@inner
def _is_free(spec: RoomSpec, taken: Mask, box: Box, gap: int) -> bool:
    """No room can lie between tiles that are only its least side apart, so just those are read."""
    width, step = spec.map_size[0], spec.smallest
    right = min(box.x + box.width + gap, width) - 1
    bottom = min(box.y + box.height + gap, spec.map_size[1]) - 1
    left, y = max(box.x - gap, 0), max(box.y - gap, 0)
    # These are `while` loops because `range` would divide by its step, for every row.
    while y < bottom + step:
        row, x, is_taken = min(y, bottom) * width, left, False
        while x < right + step:
            is_taken |= taken[row + (x if x < right else right)]
            x += step
        if is_taken:
            return False
        y += step
    return True
