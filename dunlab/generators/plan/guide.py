"""Finds roughly where each room should lie, so that linked rooms are near and no links cross.

The longest face of the plan's embedding is pinned round the map, and all else is moved to the
average of its neighbours, which by Tutte's theorem leaves no crossing. Then links pull and rooms
push, in steps that are too short to carry a room across a link.

Places are in fine units, in one array with an x and a y for each room.
"""

import math
from typing import NamedTuple

from dunlab.core.arrays import Ints, Longs, Mask, new_ints, new_longs, new_mask
from dunlab.core.grid import NOWHERE, cell_at, x_of, y_of
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Stream, between
from dunlab.generators.plan.embedding import NO_DART, Embedding, faces_of

_TILE = 2**20  # in fine units
_ROUNDS = 40
_LONGEST_STEP, _ELBOW_ROOM = 2 * _TILE, 6 * _TILE


class Guide(NamedTuple):
    graph: Embedding
    sides: Ints  # each room's width and height, with the rock round it
    pins: Ints  # for each room, the cell on which it must lie, or NOWHERE
    bounds: tuple[int, int]  # the map's width and height


class Places(NamedTuple):
    middles: Ints  # a cell for each room
    spaces: Ints  # for each room, the percentage of its sides that there is space for


def rough_places(guide: Guide, stream: Stream) -> Places:
    places = _drawn_flat(guide, stream)
    for axis in range(2):
        _face_pins(guide, places, axis)
    _settle(guide, places)
    return _measured(guide, places)


@kernel
def _drawn_flat(guide: Guide, stream: Stream) -> Longs:
    """Each corner of a face is a point too, and so is its middle, which holds the face open."""
    heads, after, faces = guide.graph.heads, guide.graph.after, faces_of(guide.graph)
    rooms, darts = len(guide.pins), len(heads)
    lengths, springs, count = new_ints(darts + 1), new_ints(8 * darts), 0
    for dart in range(darts):
        if after[dart] != NO_DART:
            lengths[faces[dart]] += 1
            corner, middle = rooms + dart, rooms + darts + faces[dart]
            for end in (heads[dart ^ 1], heads[dart], heads[dart], corner):
                springs[count], count = end, count + 1
            for end in (corner, rooms + after[dart], corner, middle):
                springs[count], count = end, count + 1
    outer = 0
    for face in range(darts):
        outer = face if lengths[face] > lengths[outer] else outer
    points, phase, turning = (
        new_longs(2 * (rooms + 2 * darts)),
        between(stream, 0, 999),
        between(stream, 0, 1),
    )
    is_pinned, dart = new_mask(rooms + 2 * darts), outer
    for index in range(lengths[outer]):
        share = ((1000 * index // lengths[outer] + phase) % 1000) / 1000
        _pin_to_rim(guide, points, rooms + dart, share if turning else 1 - share)
        is_pinned[rooms + dart], dart = True, after[dart]
    speeds = new_longs(len(points))
    for _ in range(50 + rooms):
        _average(points, speeds, springs[:count], is_pinned)
    places = points[: 2 * rooms].copy()
    for index in range(len(places)):
        places[index] += _TILE * guide.bounds[index % 2] // 2
    return places


@inner
def _pin_to_rim(guide: Guide, points: Longs, point: int, share: float) -> None:
    """Put a point that share of the way round an oval about (0, 0), which the rooms would fill."""
    area = 0
    for index in range(0, len(guide.sides), 2):
        area += guide.sides[index] * guide.sides[index + 1]
    across = 4 * abs(share - 0.5) - 1
    down = (1 - abs(across)) * (1 if share < 0.5 else -1)
    fill = min(math.sqrt(2.2 * area / (guide.bounds[0] * guide.bounds[1])), 1.1)
    radius = fill * _TILE / 2 / math.sqrt(across * across + down * down)
    points[2 * point] = int(radius * across * guide.bounds[0])
    points[2 * point + 1] = int(radius * down * guide.bounds[1])


@inner
def _average(points: Longs, speeds: Longs, springs: Ints, is_pinned: Mask) -> None:
    """`springs` has the two ends of each, side by side. Long ones pull harder, which evens them."""
    sums, weights = new_longs(len(points)), new_longs(len(is_pinned))
    for index in range(0, len(springs), 2):
        one, other = springs[index], springs[index + 1]
        across, down = (
            points[2 * other] - points[2 * one],
            points[2 * other + 1] - points[2 * one + 1],
        )
        weight = 1 + (abs(across) + abs(down)) // _TILE
        _push(sums, one, float(weight * across), float(weight * down))
        _push(sums, other, float(-weight * across), float(-weight * down))
        weights[one] += weight
        weights[other] += weight
    for index in range(len(sums)):
        if not is_pinned[index // 2]:
            # A point keeps most of its speed, which gets it there in far fewer rounds.
            speeds[index] = int(0.82 * speeds[index] + sums[index] / max(weights[index // 2], 1))
            points[index] += speeds[index]


@kernel
def _face_pins(guide: Guide, places: Longs, axis: int) -> None:
    """Mirror the drawing if that brings the pinned rooms nearer to their pins."""
    agreement, middle = 0.0, _TILE * guide.bounds[axis] / 2
    for room in range(len(guide.pins)):
        if guide.pins[room] != NOWHERE:
            agreement += (_pin_of(guide, room, axis) - middle) * (places[2 * room + axis] - middle)
    for index in range(axis, len(places) if agreement < 0 else 0, 2):
        places[index] = _TILE * guide.bounds[axis] - places[index]


@inner
def _pin_of(guide: Guide, room: int, axis: int) -> int:
    pin, stride = guide.pins[room], guide.bounds[0] + 2
    return _TILE * (y_of(pin, stride) if axis else x_of(pin, stride))


@kernel
def _settle(guide: Guide, places: Longs) -> None:
    count, near = len(guide.pins), new_ints(len(guide.pins) * len(guide.graph.dropped))
    for _ in range(_ROUNDS):
        moves = new_longs(2 * count)
        _space_rooms(guide, places, moves)
        pairs = _push_off_links(guide, places, moves, near)
        for room in range(count):
            _keep_in_bounds(guide, places, moves, room)
        for index in range(pairs):
            _stop_short(guide, places, moves, near[index] % count, near[index] // count)
        for index in range(2 * count):
            places[index] += moves[index]


@kernel
def _measured(guide: Guide, places: Longs) -> Places:
    count, sides, heads = len(guide.pins), guide.sides, guide.graph.heads
    found = Places(new_ints(count), new_ints(count))
    for room in range(count):
        x = min(max(places[2 * room], 0) // _TILE, guide.bounds[0] - 1)
        y = min(max(places[2 * room + 1], 0) // _TILE, guide.bounds[1] - 1)
        side, space = _TILE * (sides[2 * room] + sides[2 * room + 1]) / 2, 1.0
        for other in range(count):
            if other != room:
                reach = side / 2 + _TILE * (sides[2 * other] + sides[2 * other + 1]) / 4
                space = min(space, 1 + _gap(guide, places, room, other) / reach)
        for link in range(len(heads) // 2):
            one, other = heads[2 * link], heads[2 * link + 1]
            if not (room in (one, other) or guide.graph.dropped[link]):
                _, across, down = _offset(places, room, one, other)
                space = min(space, 2 * _length(across, down) / side)
        found.middles[room] = cell_at(x, y, guide.bounds[0] + 2)
        found.spaces[room] = int(100 * space)
    return found


@inner
def _space_rooms(guide: Guide, places: Longs, moves: Longs) -> None:
    """Links pull. Rooms push hard if they overlap, and gently if near, which straightens chains."""
    for one in range(len(guide.pins)):
        for other in range(one):
            gap = _gap(guide, places, one, other)
            if gap < _ELBOW_ROOM:
                _attract(places, moves, one, other, min(gap, 0) / 3 + (gap - _ELBOW_ROOM) / 40)
    for link in range(len(guide.graph.dropped)):
        one, other = guide.graph.heads[2 * link], guide.graph.heads[2 * link + 1]
        slack = min(max(_gap(guide, places, one, other) + _TILE, 0), 5 * _TILE)
        _attract(places, moves, one, other, 0 if guide.graph.dropped[link] else slack / 4)


@inner
def _gap(guide: Guide, places: Longs, one: int, other: int) -> int:
    """The space between two rooms. It is negative where they overlap."""
    gap, sides = -_TILE * 1000, guide.sides
    for axis in range(2):
        reach = _TILE // 2 * (sides[2 * one + axis] + sides[2 * other + axis])
        gap = max(gap, abs(places[2 * one + axis] - places[2 * other + axis]) - reach)
    return gap


@inner
def _length(across: float, down: float) -> float:
    return max(math.sqrt(across * across + down * down), 1.0)


@inner
def _attract(places: Longs, moves: Longs, one: int, other: int, step: float) -> None:
    """Ask two rooms each to take a step toward the other, or away if it is negative."""
    across = float(places[2 * other] - places[2 * one])
    down = float(places[2 * other + 1] - places[2 * one + 1])
    share = step / _length(across, down)
    _push(moves, one, share * across, share * down)
    _push(moves, other, -share * across, -share * down)


@inner
def _push(moves: Longs, room: int, across: float, down: float) -> None:
    moves[2 * room] += int(across)
    moves[2 * room + 1] += int(down)


@inner
def _offset(places: Longs, room: int, one: int, other: int) -> tuple[float, float, float]:
    """How far along a link its nearest point to a room is, and the way from there to the room."""
    x, y = places[2 * one], places[2 * one + 1]
    run, rise = float(places[2 * other] - x), float(places[2 * other + 1] - y)
    across, down = float(places[2 * room] - x), float(places[2 * room + 1] - y)
    along = min(max((across * run + down * rise) / max(run * run + rise * rise, 1.0), 0.0), 1.0)
    return along, across - along * run, down - along * rise


@inner
def _push_off_links(guide: Guide, places: Longs, moves: Longs, near: Ints) -> int:
    """A link and a room that it runs through push each other.

    The pairs that are near enough to meet are listed, as `count * link + room`, and counted.
    """
    count, pairs = len(guide.pins), 0
    for link in range(len(guide.graph.dropped)):
        one, other = guide.graph.heads[2 * link], guide.graph.heads[2 * link + 1]
        for room in range(0 if guide.graph.dropped[link] else count):
            along, across, down = _offset(places, room, one, other)
            wanted = float(_TILE // 4 * (guide.sides[2 * room] + guide.sides[2 * room + 1]))
            reach = max(wanted, 2.0 * _LONGEST_STEP)
            if across * across + down * down < reach * reach and room != one and room != other:
                near[pairs], pairs = count * link + room, pairs + 1
                share = max(wanted / _length(across, down) - 1, 0.0) * 0.6
                _push(moves, room, share * across, share * down)
                _push(moves, one, (along - 1) * share * across, (along - 1) * share * down)
                _push(moves, other, -along * share * across, -along * share * down)
    return pairs


@inner
def _keep_in_bounds(guide: Guide, places: Longs, moves: Longs, room: int) -> None:
    """Fit a room's move to the map, to any pin, and to the longest step."""
    for axis in range(2):
        index, margin = 2 * room + axis, _TILE // 2 * (guide.sides[2 * room + axis] - 1)
        goal = min(max(places[index] + moves[index], margin), _TILE * guide.bounds[axis] - margin)
        if guide.pins[room] != NOWHERE:
            goal = _pin_of(guide, room, axis)
        moves[index] = goal - places[index]
    _cut_move(
        moves, room, _length(float(moves[2 * room]), float(moves[2 * room + 1])), _LONGEST_STEP
    )


@inner
def _stop_short(guide: Guide, places: Longs, moves: Longs, room: int, link: int) -> None:
    """Neither a room nor a link may go half of the way to the other."""
    one, other = guide.graph.heads[2 * link], guide.graph.heads[2 * link + 1]
    _, across, down = _offset(places, room, one, other)
    most = 0.4 * (across * across + down * down)
    for each in (room, one, other):
        approach = moves[2 * each] * across + moves[2 * each + 1] * down
        _cut_move(moves, each, -approach if each == room else approach, most)


@inner
def _cut_move(moves: Longs, room: int, amount: float, most: float) -> None:
    if amount > most:
        for index in (2 * room, 2 * room + 1):
            moves[index] = int(moves[index] * most / amount)
