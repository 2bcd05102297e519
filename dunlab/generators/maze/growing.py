"""The growing tree, and the braiding that opens its dead ends. A room counts as one place."""

from typing import NamedTuple

from dunlab.core.arrays import Bytes, Ints, Mask, counting, new_ints, new_mask, scratch
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, Stream, between, draw, open_stream, threshold
from dunlab.generators.rooms.lattice import NONE, Lanes, Lattice, dig, lay_lattice, open_way


class Chances(NamedTuple):
    twist: float
    branching: float
    braid: float


class Passages(NamedTuple):
    dug_by: Ints  # for each cell, the step that first dug it, counted from 1
    grown: int  # The steps after these braid.
    steps: int
    stuck: int  # the dead ends that were to be opened and could not be


@kernel
def dig_maze(
    rooms: Ints, stride: int, room_count: int, lanes: Lanes, chances: Chances, seed: Seed64
) -> Passages:
    lattice, stream = lay_lattice(rooms, stride, room_count, lanes), open_stream(seed)
    ways = scratch(2 * lattice.stops)
    grown = _grow(lattice, stream, ways, threshold(chances.twist), threshold(chances.branching))
    steps, stuck = _braid(lattice, stream, ways, threshold(chances.braid), grown)
    dug_by = dig(lattice, ways[:steps], counting(steps + 1)[1:], len(rooms))
    return Passages(dug_by, grown, steps, stuck)


@inner
def _grow(lattice: Lattice, stream: Stream, ways: Ints, twist: int, branching: int) -> int:
    """Reach every stop by just one way. List those ways, and return how many there are."""
    beside, opened, room = lattice.beside, lattice.opened, lattice.room
    reached, headings = new_mask(lattice.stops), new_ints(lattice.stops)
    trail = new_ints(lattice.stops)  # the reached stops that may still have rock beside them
    reached[NONE] = True
    length, count = _arrive(lattice, stream, _first_stop(lattice, stream), reached, trail, 0), 0
    while length:
        stop, choices = trail[length - 1], 0
        for side in range(4):
            choices |= 0 if reached[beside[4 * stop + side]] else 1 << side
        if not choices:
            length -= 1
            continue
        direction, turns = headings[stop], choices & ~(1 << headings[stop])
        if turns == choices or (turns and draw(stream) < twist):
            direction = _pick(stream, turns)
        ways[count], onto = 4 * stop + direction, beside[4 * stop + direction]
        open_way(opened, beside, ways[count])
        count += 1
        headings[onto] = direction
        if room[onto]:
            length = _arrive(lattice, stream, onto, reached, trail, length)
        else:
            trail[length], reached[onto] = onto, True
            length += 1
        if draw(stream) < branching:
            other = between(stream, 0, length - 1)
            trail[other], trail[length - 1] = trail[length - 1], trail[other]
    return count


@inner
def _first_stop(lattice: Lattice, stream: Stream) -> int:
    if len(lattice.first_doorway) > 1:
        return int(lattice.first_doorway[1])
    return between(stream, 1, lattice.stops - 1) if lattice.stops > 1 else NONE


@kernel
def _arrive(
    lattice: Lattice, stream: Stream, stop: int, reached: Mask, trail: Ints, length: int
) -> int:
    """Add a junction to the trail, or all of a room's doorways in a random order."""
    first = length
    if lattice.room[stop]:
        stop = lattice.first_doorway[lattice.room[stop]]
    while stop:
        place = between(stream, first, length) if length > first else length
        trail[length] = trail[place]
        trail[place], reached[stop] = stop, True
        stop, length = lattice.next_doorway[stop], length + 1
    return length


@inner
def _braid(lattice: Lattice, stream: Stream, ways: Ints, limit: int, count: int) -> tuple[int, int]:
    """Give dead ends a second way out. Return how many ways there are, and how often none fits."""
    beside, opened, room, stuck = lattice.beside, lattice.opened, lattice.room, 0
    for stop in range(lattice.stops if limit else 0):
        if _is_dead_end(room, opened, stop) and draw(stream) < limit:
            walls = dead_ends = passages = 0
            for direction in range(4):
                other = beside[4 * stop + direction]
                if other and opened[stop] != 1 << direction:
                    walls |= 1 << direction
                    passages |= (room[other] == 0) << direction
                    dead_ends |= _is_dead_end(room, opened, other) << direction
            if walls:
                # Joining two dead ends mends both, and a room is broken into only as a last resort.
                best = dead_ends if dead_ends else passages if passages else walls
                ways[count] = 4 * stop + _pick(stream, best)
                open_way(opened, beside, ways[count])
                count += 1
            stuck += walls == 0
    for number in range(1, len(lattice.first_doorway)):
        doors, spare = _doors(lattice, stream, number)
        if doors == 1 and draw(stream) < limit:
            if spare:
                ways[count] = 4 * spare + lattice.facing[spare]
                open_way(opened, beside, ways[count])
                count += 1
            stuck += spare == NONE
    return count, stuck


@inner
def _is_dead_end(room: Ints, opened: Bytes, stop: int) -> bool:
    return room[stop] == 0 and opened[stop] in (1, 2, 4, 8)


@inner
def _doors(lattice: Lattice, stream: Stream, room: int) -> tuple[int, int]:
    """How many of a room's doorways are open, and a random one that could be."""
    doors, spares, spare = 0, 0, NONE
    stop = lattice.first_doorway[room]
    while stop:
        if lattice.opened[stop]:
            doors += 1
        elif lattice.beside[4 * stop + lattice.facing[stop]]:
            spare = stop if between(stream, 0, spares) == 0 else spare
            spares += 1
        stop = lattice.next_doorway[stop]
    return doors, spare


@inner
def _pick(stream: Stream, directions: int) -> int:
    """One of the directions whose bits are set."""
    count = (directions & 1) + (directions >> 1 & 1) + (directions >> 2 & 1) + (directions >> 3)
    direction, left = -1, between(stream, 1, count)
    while left:
        direction += 1
        left -= directions >> direction & 1
    return direction
