"""Finds the best corridor between each two neighbouring rooms, for all of them in one search.

Every doorway reaches out along the lanes at one pace, and each junction goes to the doorway that
gets there at the least cost. Where the ground of two rooms meets, a corridor can join them:

    A > > > v         Corridors from one doorway share their first stretch and fork.
            v         None can cross another, since each junction has just one way back.
            * < < B
"""

from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, filled, highest, new_ints, scratch
from dunlab.core.grid import EAST, SOUTH, neighbours
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, roll, scaled
from dunlab.generators.rooms.lattice import NONE, Lattice

# These are what a corridor costs.
_STEP = 4
_TURN = 8  # With more winding, more of this falls on going straight instead.
_DOOR = 8
_HARD_ROCK = 48
_OFF_CENTRE = 3  # for each tile between a doorway and the middle of its wall
_MOST_OFF_CENTRE = 4  # No more tiles than this count.
_IN_CORNER = 8
_ANNEXE = 24  # An annexe is dear, so that it is joined last and few routes lead through it.

_QUEUES = 64  # This is more than any one step or doorway costs.
_HARDNESS = 0  # a topic for `roll`


class Rock(NamedTuple):
    """Corridors wind because they go round stretches of hard rock."""

    seed: Seed64
    hard: int  # the threshold for a stretch to be hard
    straight: int  # what it costs to go straight
    turn: int


@inner
def rock_for(winding: int, seed: Seed64) -> Rock:
    straight = scaled(winding, _TURN)
    return Rock(seed, winding // 2, straight, _TURN - straight)


class Reach(NamedTuple):
    """Its arrays are by stop."""

    cost: Ints
    doorway: Ints  # the one that it was reached from
    room: Ints  # that doorway's, or 0 if it was not reached
    heading: Ints  # the direction in which it was reached


@kernel
def doorway_costs(lattice: Lattice, rooms: Ints, first_annexe: int) -> Ints:
    """The cost of starting at each stop. A junction, or a doorway that leads nowhere, has none."""
    lanes, stride, stops, cell, beside, room, facing, _, _, _ = lattice
    costs, sides = filled(stops, NO_LIMIT), neighbours(0, stride)
    for stop in range(1 + lanes.junctions[0] * lanes.junctions[1], stops):
        if beside[4 * stop + facing[stop]]:
            out, along = sides[facing[stop]], stride if facing[stop] & 1 else 1
            before = _wall_length(rooms, cell[stop], -along, out)
            after = _wall_length(rooms, cell[stop], along, out) - (lanes.width - 1)
            # Doors look best in the middle of a straight stretch of wall, and worst at its end.
            cost = _DOOR + _OFF_CENTRE * min(abs(before - after) >> 1, _MOST_OFF_CENTRE)
            cost += _IN_CORNER if min(before, after) <= 0 else 0
            costs[stop] = cost + (_ANNEXE if room[stop] >= first_annexe else 0)
    return costs


@inner
def _wall_length(rooms: Ints, door: int, step: int, out: int) -> int:
    tile, length = door + step, 0
    while (rooms[tile] <= 0) & (rooms[tile - out] > 0):
        tile, length = tile + step, length + 1
    return length


@kernel
def reach_out(lattice: Lattice, doorway_costs: Ints, rock: Rock, reach: Reach) -> None:
    """This is Dijkstra's search. Costs are small, so each has its own queue, as a linked list."""
    stops, beside, opened = lattice.stops, lattice.beside, lattice.opened
    costs, doorways, rooms, headings = reach
    latest, queued, earlier = new_ints(_QUEUES), scratch(4 * stops), scratch(4 * stops)
    to_beat, entries = scratch(stops), 0  # It is 0 where no corridor may be led.
    for stop in range(stops):
        # A corridor that is dug already reaches out too, for its doorway.
        costs[stop] = first_cost = 0 if opened[stop] else doorway_costs[stop]
        to_beat[stop] = 0 if lattice.room[stop] else first_cost
        if not opened[stop]:
            doorways[stop], headings[stop] = stop, lattice.facing[stop]
            rooms[stop] = lattice.room[stop] if first_cost < NO_LIMIT else 0
        if first_cost < NO_LIMIT:
            entries += 1
            queued[entries], earlier[entries] = stop, latest[first_cost]
            latest[first_cost] = entries
    to_beat[NONE] = 0

    now = done = 0
    while done < entries:
        entry = latest[now & _QUEUES - 1]
        if not entry:
            now += 1
            continue
        here, latest[now & _QUEUES - 1] = queued[entry], earlier[entry]
        done += 1
        if costs[here] < now:
            continue
        # Any direction counts as straight on from a corridor that is dug already.
        heading, turn = headings[here], rock.straight if opened[here] else rock.turn
        for direction in range(4):
            onto = beside[4 * here + direction]
            cost = now + (rock.straight if direction == heading else turn)
            cost += _rock_cost(rock, here, onto, direction) if rock.hard else _STEP
            if cost < to_beat[onto]:
                to_beat[onto] = costs[onto] = cost
                doorways[onto], rooms[onto], headings[onto] = doorways[here], rooms[here], direction
                entries += 1
                queued[entries], earlier[entries] = onto, latest[cost & _QUEUES - 1]
                latest[cost & _QUEUES - 1] = entries


@kernel
def meetings(lattice: Lattice, rock: Rock, reach: Reach) -> Ints:
    """Each way on which the ground of two rooms meets, with the cheapest corridor first."""
    beside, opened = lattice.beside, lattice.opened
    costs, _, rooms, headings = reach
    found, count = scratch(2 * len(rooms) + 1), 0
    # This loop has no branch, as the processor cannot guess where rooms meet.
    for stop in range(len(rooms)):
        for way in (4 * stop + SOUTH, 4 * stop + EAST):
            one, two = rooms[stop], rooms[beside[way]]
            found[count] = way
            count += (one != two) & (one > 0) & (two > 0)
    prices = scratch(count)
    for index in range(count):
        near, far, direction = found[index] >> 2, beside[found[index]], found[index] & 3
        price = costs[near] + costs[far] + _rock_cost(rock, near, far, direction)
        price += rock.straight if opened[near] or headings[near] == direction else rock.turn
        price += rock.straight if opened[far] or headings[far] == direction ^ 2 else rock.turn
        prices[index] = price
    return _cheapest_first(found, prices)


@inner
def _cheapest_first(ways: Ints, prices: Ints) -> Ints:
    """This is a counting sort, in which equals keep their order."""
    dearest = highest(prices)
    turns, in_order = new_ints(dearest + 2), scratch(len(prices))
    for price in prices:
        turns[price + 1] += 1
    for price in range(dearest):
        turns[price + 1] += turns[price]
    for index in range(len(prices)):
        in_order[turns[prices[index]]] = ways[index]
        turns[prices[index]] += 1
    return in_order


@inner
def _rock_cost(rock: Rock, one: int, other: int, direction: int) -> int:
    """What it costs to dig between two neighbouring stops."""
    is_hard = roll(rock.seed, _HARDNESS, 2 * max(one, other) + (direction & 1)) < rock.hard
    return _HARD_ROCK if is_hard else _STEP
