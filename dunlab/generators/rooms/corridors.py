"""Chooses which of the possible corridors are dug, in four phases, with the cheapest first."""

from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Bytes, Ints, counting, new_ints, scratch
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, roll, scaled, threshold
from dunlab.core.union_find import find, join
from dunlab.generators.rooms.lattice import Lanes, Lattice, dig, lay_lattice, open_way
from dunlab.generators.rooms.reach import Reach, doorway_costs, meetings, reach_out, rock_for

HALLWAYS = 0  # tidy corridors between the main rooms, which pass the side rooms by
TIDY_JOINS = 1  # tidy corridors from any room to a room or a hallway that it is not joined to
LAST_JOINS = 2  # any corridors that are still needed
LOOPS = 3

_LOOPING, _SIDE_ROOM = 1, 2  # topics for `roll`
_LONG_RUN = 7  # Without winding, a tidy corridor has one bend, or two from this many junctions.
_WAYS, _CORRIDORS = range(2)  # the items of `_Digging.counts`


class CorridorStyle(NamedTuple):
    """Its shares are from 0 to 1."""

    hallways: float
    winding: float
    loop_chance: float
    first_annexe: int  # the lowest number of a room that is an annexe


class Corridors(NamedTuple):
    dug_by: Ints  # for each cell, the corridor that first dug it, counted from 1
    totals: tuple[int, int, int, int]  # how many there were after each phase
    group: Ints  # by room: the lowest room that it is joined to


class _Digging(NamedTuple):
    reach: Reach
    groups: Ints  # sets of rooms that are joined
    networks: Ints  # sets of doorways that are joined without passing through a room
    ways: Ints  # those that have been opened
    corridor_of: Ints  # for each of `ways`
    counts: Ints
    seed: Seed64
    looping: int  # a threshold
    winding: int  # in hundredths


@kernel
def dig_corridors(
    rooms: Ints, stride: int, count: int, lanes: Lanes, style: CorridorStyle, seed: Seed64
) -> Corridors:
    """Join `count` rooms, which are given as `lay_lattice` takes them."""
    lattice, winding = lay_lattice(rooms, stride, count, lanes), threshold(style.winding)
    stops, rock = lattice.stops, rock_for(winding, seed)
    reach = Reach(new_ints(stops), new_ints(stops), new_ints(stops), new_ints(stops))
    digging = _Digging(
        reach,
        counting(count + 1),
        counting(stops),
        scratch(2 * stops),
        scratch(2 * stops),
        new_ints(2),
        seed,
        threshold(style.loop_chance),
        scaled(winding, 100),
    )
    costs, hallways = doorway_costs(lattice, rooms, style.first_annexe), 0
    if style.hallways > 0:
        reach_out(lattice, _without_side_rooms(lattice.room, costs, style, seed), rock, reach)
        hallways = _dig_phase(lattice, digging, meetings(lattice, rock, reach), HALLWAYS)
    reach_out(lattice, costs, rock, reach)
    ways = meetings(lattice, rock, reach)
    tidy = _dig_phase(lattice, digging, ways, TIDY_JOINS)
    joins = _dig_phase(lattice, digging, ways, LAST_JOINS)
    total = _dig_phase(lattice, digging, ways, LOOPS)
    dug_by = dig(lattice, digging.ways[: digging.counts[_WAYS]], digging.corridor_of, len(rooms))
    return Corridors(dug_by, (hallways, tidy, joins, total), digging.groups)


@inner
def _without_side_rooms(room_of: Ints, costs: Ints, style: CorridorStyle, seed: Seed64) -> Ints:
    kept, side_rooms = costs.copy(), threshold(style.hallways) * 2 // 3
    for stop in range(len(costs)):
        room = room_of[stop]
        if room and (room >= style.first_annexe or roll(seed, _SIDE_ROOM, room) < side_rooms):
            kept[stop] = NO_LIMIT
    return kept


@kernel
def _dig_phase(lattice: Lattice, digging: _Digging, ways: Ints, phase: int) -> int:
    """This is Kruskal's method. It returns how many corridors there now are."""
    reach, groups, counts = digging.reach, digging.groups, digging.counts
    for way in ways:
        if phase != LOOPS and counts[_CORRIDORS] == len(groups) - 2:
            break
        near, far = way >> 2, lattice.beside[way]
        one, two = reach.room[near], reach.room[far]
        if phase == LOOPS:
            # There is one roll for each two rooms, however many places they meet in.
            pair = min(one, two) * len(groups) + max(one, two)
            if roll(digging.seed, _LOOPING, pair) >= digging.looping:
                continue
            if not _is_new_route(
                lattice, digging.networks, reach.doorway[near], reach.doorway[far]
            ):
                continue
        elif find(groups, one) == find(groups, two):
            continue
        if phase == LAST_JOINS or _is_tidy(lattice, reach.heading, way, digging.winding):
            join(groups, one, two)
            join(digging.networks, reach.doorway[near], reach.doorway[far])
            _open_corridor(lattice, digging, way)
    for room in range(len(groups)):
        groups[room] = find(groups, room)
    return int(counts[_CORRIDORS])


@inner
def _is_new_route(lattice: Lattice, networks: Ints, one: int, other: int) -> bool:
    """A loop needs a doorway of its own, and rooms that no one corridor joins yet."""
    opened, next_doorway = lattice.opened, lattice.next_doorway
    if opened[one] and opened[other]:
        return False
    ours = lattice.first_doorway[lattice.room[one]]
    while ours:
        theirs = lattice.first_doorway[lattice.room[other]]
        while theirs and opened[ours]:
            if opened[theirs] and find(networks, ours) == find(networks, theirs):
                return False
            theirs = next_doorway[theirs]
        ours = next_doorway[ours]
    return True


@inner
def _is_tidy(lattice: Lattice, headings: Ints, meeting: int, winding: int) -> bool:
    """A tidy corridor has few bends, and nowhere just a wall between it and a parallel one."""
    beside, opened, room = lattice.beside, lattice.opened, lattice.room
    stops = bends = 0
    for end in range(2):
        stop = beside[meeting] if end else meeting >> 2
        direction = meeting & 3 ^ 2 * end
        while not room[stop]:
            if _has_parallel(beside, opened, stop, direction):
                return False
            if opened[stop]:
                break
            heading = headings[stop]
            if _has_parallel(beside, opened, stop, heading ^ 2):
                return False
            stops, bends = stops + 1, bends + (heading != direction)
            stop, direction = beside[4 * stop + (heading ^ 2)], heading
    return bends <= 1 + (stops >= _LONG_RUN) + stops * winding // 100


@inner
def _has_parallel(beside: Ints, opened: Bytes, stop: int, direction: int) -> bool:
    left, right = beside[4 * stop + (direction ^ 1)], beside[4 * stop + (direction ^ 3)]
    return bool((opened[left] | opened[right]) >> direction & 1)


@inner
def _open_corridor(lattice: Lattice, digging: _Digging, meeting: int) -> None:
    """Open the way back from each side of the meeting, to a doorway or an earlier corridor."""
    ways, counts = digging.ways, digging.counts
    first = last = counts[_WAYS]
    ways[first] = meeting
    for end in range(2):
        stop = lattice.beside[meeting] if end else meeting >> 2
        while not lattice.room[stop] and not lattice.opened[stop]:
            last += 1
            ways[last] = 4 * stop + (digging.reach.heading[stop] ^ 2)
            stop = lattice.beside[ways[last]]
    counts[_WAYS] = last + 1
    counts[_CORRIDORS] += 1
    for index in range(first, last + 1):
        open_way(lattice.opened, lattice.beside, ways[index])
        digging.corridor_of[index] = counts[_CORRIDORS]
