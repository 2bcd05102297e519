"""The map while a plan is laid on it: where a room fits, and how a corridor can reach one.

All floor is walled in as it is laid, and nothing later may touch it but through a doorway, so the
level gets no link that was not asked for. A corridor is the trail of a square as wide as the
player, whose place is its top left cell.
"""

from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, new_ints, scratch
from dunlab.core.bodies import places_in
from dunlab.core.grid import EAST, NOWHERE, SOUTH, cell_at, inset, neighbours, x_of, y_of
from dunlab.core.jit import inner, kernel, simple
from dunlab.core.walks import SOLID, UNREACHED, forget, spread, step_back, unwalked
from dunlab.generators.plan.footprints import Footprint, along_wall, doorways_on_map, on_map

# These are the costs of a corridor's tile, of its bend and of each claim that it treads on, of each
# tile by which a room misses its place, and of each link that a room is left no doorway for.
_PER_TILE, _PER_BEND, _PER_CLAIM, _PER_DRIFT, _PER_LOST_LINK = 2, 8, 25, 3, 80
_GOOD_ENOUGH = 60  # Once a spot costs less, only so many more rings of spots are tried.
_SPARE_RINGS = 4


class Ground(NamedTuple):
    owners: Ints  # A room's floor has its number, from 1, and a corridor's is negative.
    taken: Mask  # where no room's floor may lie
    barred: Mask  # drawn rock and the map's edge, in which no doorway can open
    steps: Ints  # for a search among the places that a corridor can take
    queue: Ints
    trail: Ints  # the places of the last corridor that was traced
    claims: Ints  # A link that is yet to be dug claims its straight line. This counts them.
    stride: int
    body: int


class Site(NamedTuple):
    """A room that is on the map."""

    number: int
    middle: int
    doorways: Ints
    prices: Ints


class Way(NamedTuple):
    cost: int  # It is NO_LIMIT if there is no way.
    start: int  # a doorway of the room that it leads from
    end: int
    length: int  # in places of the trail; it is 0 where two doorways meet


class Spot(NamedTuple):
    cost: int  # It is NO_LIMIT if there is no spot.
    corner: int


class Wish(NamedTuple):
    middle: int  # the cell on which the room would best lie
    reach: int  # how far from that it may be
    prices: Ints  # of the room's doorways, or none for its usual ones


def new_ground(rock: Mask, stride: int, body: int) -> Ground:
    size = len(rock)
    barred = rock | ~inset(1, stride, size)
    steps = unwalked(places_in(~barred, stride, body))
    queue, trail, claims = scratch(size), scratch(size), new_ints(size)
    return Ground(new_ints(size), barred.copy(), barred, steps, queue, trail, claims, stride, body)


@kernel
def _lay_floor(ground: Ground, cells: Ints, owner: int) -> None:
    for cell in cells:
        ground.owners[cell] = owner
        for row in (cell - ground.stride, cell, cell + ground.stride):
            for wall in range(row - 1, row + 2):
                _take(ground, wall)


@kernel
def put_drawn(ground: Ground, cells: Ints, number: int) -> None:
    """Rooms are kept far enough from drawn floor for a corridor to find its way to a doorway."""
    _lay_floor(ground, cells, number)
    stride, reach = ground.stride, ground.body + 2
    for cell in cells:
        for down in range(-reach, reach + 1):
            for across in range(-reach, reach + 1):
                if 0 <= cell % stride + across < stride:
                    near = min(max(cell + down * stride + across, 0), len(ground.taken) - 1)
                    ground.taken[near] = True


@inner
def _take(ground: Ground, cell: int) -> None:
    ground.taken[cell] = True
    for up in range(ground.body):
        for left in range(ground.body):
            ground.steps[max(cell - up * ground.stride - left, 0)] = SOLID


@kernel
def put_room(ground: Ground, footprint: Footprint, corner: int, number: int) -> Site:
    stride, width = ground.stride, footprint.width
    for cell in on_map(footprint.floor, width, corner, stride):
        ground.owners[cell] = number
        _take(ground, cell)
    for wall in on_map(footprint.walls, width, corner, stride):
        _take(ground, wall)
    middle = corner + footprint.height // 2 * stride + width // 2
    return Site(number, middle, doorways_on_map(footprint, corner, stride), footprint.prices)


@kernel
def fits(ground: Ground, footprint: Footprint, floor: Ints, walls: Ints, x: int, y: int) -> bool:
    """Whether its top left can be there. `floor` and `walls` are `on_map` for a corner of 0."""
    stride, owners, taken = ground.stride, ground.owners, ground.taken
    if min(x, y) < -1 or x + footprint.width >= stride:
        return False
    if y + footprint.height >= len(owners) // stride:
        return False
    corner = cell_at(x, y, stride)
    for offset in floor:
        if taken[corner + offset]:
            return False
    # Only a vault has walls that are not beside its floor.
    for index in range(len(walls) if len(footprint.glyphs) else 0):
        if owners[corner + walls[index]] != 0:
            return False
    return True


@kernel
def best_spot(
    ground: Ground, footprint: Footprint, links: int, source: Site, wish: Wish, bound: int
) -> Spot:
    """The place for a room that is cheapest to link to `source`, if it costs under `bound`.

    The first room has a source with the number 0, and needs no link.
    """
    stride, width, height = ground.stride, footprint.width, footprint.height
    floor = on_map(footprint.floor, width, 0, stride)
    walls = on_map(footprint.walls, width, 0, stride)
    offsets = doorways_on_map(footprint, 0, stride)
    site = Site(0, 0, offsets.copy(), wish.prices if len(wish.prices) else footprint.prices)
    left, top = x_of(wish.middle, stride) - width // 2, y_of(wish.middle, stride) - height // 2
    longest = apart(source.middle, wish.middle, stride) + wish.reach // 3
    reached = _search_from(ground, source, longest)
    best, drift, last = Spot(bound, NOWHERE), 0, wish.reach
    while drift <= last and _PER_DRIFT * drift < best.cost:
        # The spots that miss the wish by this much form a diamond.
        for turn in range(max(4 * drift, 1)):
            across = abs(turn - 2 * drift) - drift
            x, y = left + across, top + (drift - abs(across)) * (1 if turn < 2 * drift else -1)
            if not fits(ground, footprint, floor, walls, x, y):
                continue
            corner, cost = cell_at(x, y, stride), _PER_DRIFT * drift
            for index in range(len(offsets)):
                site.doorways[index] = offsets[index] + 4 * corner
            if source.number:
                way = _best_way(ground, source, site, best.cost - cost)
                is_open = way.cost < NO_LIMIT and not _crosses(ground, way, footprint, x, y)
                cost += way.cost if is_open else NO_LIMIT
            if cost < best.cost:
                cost += _PER_LOST_LINK * doorways_lacking(
                    ground, site.doorways, links - (source.number > 0)
                )
                for offset in walls:
                    cost += _PER_CLAIM // 2 * ground.claims[corner + offset]
                best = Spot(cost, corner) if cost < best.cost else best
        last = min(last, drift + _SPARE_RINGS) if best.cost < _GOOD_ENOUGH else last
        drift += 1
    forget(ground.steps, ground.queue, reached)
    return best


@simple
def apart(one: int, other: int, stride: int) -> int:
    return abs(one % stride - other % stride) + abs(one // stride - other // stride)


@kernel
def doorways_lacking(ground: Ground, doorways: Ints, links: int) -> int:
    """How many of that many links would find no doorway with space for a corridor before it."""
    lacking = links
    for doorway in doorways:
        lacking -= ground.steps[_entry(ground, doorway)] != SOLID
    return max(lacking, 0)


@inner
def _crosses(ground: Ground, way: Way, footprint: Footprint, left: int, top: int) -> bool:
    """Whether a corridor would run through the room that it is to lead to."""
    stride, body = ground.stride, ground.body
    for index in range(way.length):
        across, down = x_of(ground.trail[index], stride), y_of(ground.trail[index], stride)
        for y in range(max(down - top, 0), min(down - top + body, footprint.height)):
            for x in range(max(across - left, 0), min(across - left + body, footprint.width)):
                if footprint.covers[cell_at(x, y, footprint.width + 2)]:
                    return True
    return False


@kernel
def dig_link(ground: Ground, source: Site, target: Site, reach: int, owner: int) -> Way:
    """Dig the cheapest corridor of at most `reach` steps between two rooms, if there is one."""
    reached = _search_from(ground, source, reach)
    way = _best_way(ground, source, target, NO_LIMIT)
    forget(ground.steps, ground.queue, reached)
    if way.cost < NO_LIMIT:
        stride, body = ground.stride, ground.body
        cells = scratch(way.length * body * body)
        for index in range(len(cells)):
            part = index % (body * body)
            cells[index] = (
                ground.trail[index // (body * body)] + part // body * stride + part % body
            )
        _lay_floor(ground, cells, owner)
        _lay_floor(ground, cells_of(way.start, stride, body), owner)
        _lay_floor(ground, cells_of(way.end, stride, body), owner)
    return way


@kernel
def cells_of(doorway: int, stride: int, body: int) -> Ints:
    cells = scratch(body)
    for index in range(body):
        cells[index] = (doorway >> 2) + index * along_wall(doorway & 3, stride)
    return cells


@inner
def _entry(ground: Ground, doorway: int) -> int:
    """The corridor's place just outside a doorway, or NOWHERE if that is off the map."""
    direction = doorway & 3
    distance = 1 if direction in (SOUTH, EAST) else ground.body
    entry = (doorway >> 2) + distance * neighbours(0, ground.stride)[direction]
    return entry if 0 <= entry < len(ground.steps) else NOWHERE


@inner
def _can_open(ground: Ground, doorway: int) -> bool:
    """Whether a doorway is in wall that may be dug, with wall to both sides of it."""
    first, along = doorway >> 2, along_wall(doorway & 3, ground.stride)
    for index in range(ground.body):
        if ground.barred[first + index * along] or ground.owners[first + index * along]:
            return False
    return bool(ground.owners[first - along] == 0 == ground.owners[first + ground.body * along])


@kernel
def _search_from(ground: Ground, source: Site, reach: int) -> int:
    """Count the steps from a room's doorways, and return how many places were reached."""
    count = 0
    for index in range(len(source.doorways)):
        doorway, is_offered = source.doorways[index], source.prices[index] < NO_LIMIT
        entry = _entry(ground, doorway)
        if is_offered and ground.steps[entry] == UNREACHED and _can_open(ground, doorway):
            ground.steps[entry], ground.queue[count] = 0, entry
            count += 1
    return spread(ground.steps, ground.stride, ground.queue, count, reach)


@kernel
def _best_way(ground: Ground, source: Site, target: Site, bound: int) -> Way:
    """The cheapest way, if it costs under `bound`. Its places are left in the trail."""
    best, cheapest = -1, bound
    for index in range(len(target.doorways)):
        end, cost = target.doorways[index], target.prices[index]
        steps = ground.steps[_entry(ground, end)]
        may_lead = steps >= 0 or _walls_to(ground, source, end) > 0
        if may_lead and cost + _PER_TILE * max(steps, 0) < cheapest and _can_open(ground, end):
            cost += _trace(ground, source, end).cost
            if cost < cheapest:
                best, cheapest = end, cost
    if best < 0:
        return Way(NO_LIMIT, 0, 0, 0)
    way = _trace(ground, source, best)
    return Way(cheapest, way.start, best, way.length)


@inner
def _walls_to(ground: Ground, source: Site, doorway: int) -> int:
    """How thick the wall is from a doorway to the source's floor, if it is 1 or 2. Otherwise 0."""
    cell, step = doorway >> 2, neighbours(0, ground.stride)[doorway & 3]
    if ground.barred[cell]:
        return 0
    if ground.owners[cell + step] == source.number:
        return 1
    return 2 if ground.owners[cell + 2 * step] == source.number else 0


@kernel
def _trace(ground: Ground, source: Site, end: int) -> Way:
    """Walk back from a doorway to the source, turning only where going straight leads no nearer."""
    stride, steps, place = ground.stride, ground.steps, _entry(ground, end)
    step, walls = neighbours(0, stride)[end & 3], _walls_to(ground, source, end)
    length = 0 if walls else steps[place] + 1
    cost = _PER_TILE * (walls if walls else length + 2)
    for index in range(length):
        if index > 0 and steps[place + step] != steps[place] - 1:
            step, cost = step_back(steps, stride, place) - place, cost + _PER_BEND
        place += step if index > 0 else 0
        ground.trail[index], cost = place, cost + _PER_CLAIM * ground.claims[place]
    facing = (end + 4 * (walls - 1) * step) ^ 2
    for index in range(len(source.doorways)):
        start = source.doorways[index]
        is_met = start == facing if walls else _entry(ground, start) == place
        if is_met and _can_open(ground, start):
            cost += source.prices[index] + _PER_BEND * (neighbours(0, stride)[start & 3] != -step)
            return Way(cost, start, end, length)
    return Way(NO_LIMIT, 0, 0, 0)
