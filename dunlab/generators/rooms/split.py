"""Binary space partition: the map is cut in two, again and again, until each room has a plot."""

from typing import NamedTuple

from dunlab.core.arrays import Ints, new_ints
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, Stream, between, open_stream
from dunlab.generators.rooms.spec import RoomSpec, allowed_length


class Partition(NamedTuple):
    boxes: Ints  # of as many of the rooms as fit
    cuts: Ints  # as boxes one tile thick


class _Plots(NamedTuple):
    """Starts and lengths are counted in lanes, and are at `2 * plot + axis`."""

    starts: Ints
    lengths: Ints
    rooms: Ints  # how many each plot holds


@kernel
def split(spec: RoomSpec, seed: Seed64) -> Partition:
    stream, lanes = open_stream(seed), spec.lanes
    # Each plot keeps the gap at its far sides. For the last plots, that gap lies off the map.
    least = (spec.smallest + spec.gap + lanes.pitch - 1) // lanes.pitch
    across = (spec.map_size[0] - 1 - lanes.first[0] + spec.gap) // lanes.pitch
    down = (spec.map_size[1] - 1 - lanes.first[1] + spec.gap) // lanes.pitch
    count = min(spec.rooms, (across // least) * (down // least))
    boxes, cuts = new_ints(4 * count), new_ints(4 * max(count - 1, 0))
    plots = _Plots(new_ints(4 * count + 2), new_ints(4 * count + 2), new_ints(2 * count + 1))
    plots.lengths[0], plots.lengths[1], plots.rooms[0] = across, down, count
    built = 0
    for plot in range(2 * count - 1):
        if plots.rooms[plot] == 1:
            for axis in range(2):
                start, length = _room_in(spec, stream, plots, plot, axis)
                boxes[4 * built + axis], boxes[4 * built + 2 + axis] = start, length
            built += 1
            continue
        cut = plot - built
        cut_axis = _cut(stream, plots, plot, least, 2 * cut + 1)
        for axis in range(2):
            start, length = _in_tiles(spec, plots, 2 * cut + 2, axis)
            cuts[4 * cut + axis] = start - (spec.gap + 1) // 2 if axis == cut_axis else start
            cuts[4 * cut + 2 + axis] = 1 if axis == cut_axis else length
    return Partition(boxes, cuts)


@inner
def _cut(stream: Stream, plots: _Plots, plot: int, least: int, near: int) -> int:
    """Fill in the plot `near` and the next, each with rooms that fit it. Return the axis cut."""
    starts, lengths, far = plots.starts, plots.lengths, near + 1
    is_wide = lengths[2 * plot] * between(stream, 80, 125) >= lengths[2 * plot + 1] * 100
    axis = 0 if is_wide else 1
    if lengths[2 * plot + axis] < 2 * least:
        axis = 1 - axis
    length, ranks = lengths[2 * plot + axis], lengths[2 * plot + 1 - axis] // least
    rooms = plots.rooms[plot]
    near_rooms = max(rooms * between(stream, 35, 65) // 100, 1)
    # A cut off the fair place gives one side larger rooms than the other.
    fair = length * near_rooms * 100 // rooms
    at = min(max((fair + length * between(stream, -12, 12) + 50) // 100, least), length - least)
    if (at // least + (length - at) // least) * ranks < rooms:
        at -= at % least
    near_rooms = min(max(near_rooms, rooms - (length - at) // least * ranks), at // least * ranks)
    for each in range(2):
        starts[2 * near + each] = starts[2 * far + each] = starts[2 * plot + each]
        lengths[2 * near + each] = lengths[2 * far + each] = lengths[2 * plot + each]
    lengths[2 * near + axis], lengths[2 * far + axis] = at, length - at
    starts[2 * far + axis] += at
    plots.rooms[near], plots.rooms[far] = near_rooms, rooms - near_rooms
    return axis


@inner
def _in_tiles(spec: RoomSpec, plots: _Plots, plot: int, axis: int) -> tuple[int, int]:
    """Where a room in the plot may start, and how long it may be."""
    start, length = plots.starts[2 * plot + axis], plots.lengths[2 * plot + axis]
    return spec.lanes.first[axis] + start * spec.lanes.pitch, length * spec.lanes.pitch - spec.gap


@inner
def _room_in(
    spec: RoomSpec, stream: Stream, plots: _Plots, plot: int, axis: int
) -> tuple[int, int]:
    """The start and the length of a plot's room."""
    start, space = _in_tiles(spec, plots, plot, axis)
    if spec.gap == 1 and space <= spec.largest:
        # It lies wall to wall with its neighbours.
        return start, space
    # Without the last of these limits, a narrow plot would get a sliver of a room.
    most = min(space, spec.largest, 2 * _in_tiles(spec, plots, plot, 1 - axis)[1] - 1)
    length = between(stream, max(most * 3 // 4, spec.smallest), most)
    length = min(allowed_length(spec, length, axis), space)
    # The room lies as near the middle of the plot as it can with a lane through its own middle.
    offset = (space - length + spec.lanes.pitch - 1) // 2
    offset -= (offset + (length - spec.lanes.width) // 2) % spec.lanes.pitch
    return start + min(max(offset, 0), space - length), length
