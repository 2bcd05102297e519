"""Judges a level by the furnishing rules, with sets and flood fills.

It imports nothing from dunlab, and reads only a level's public attributes.
"""

from collections import Counter, defaultdict

FLOOR, OBSTACLE = 1, 3
DRY, SHALLOWS, WATER, LAVA, CHASM, GRASS, BRIDGE = range(7)
STEPS = {"south": (0, 1), "west": (-1, 0), "north": (0, -1), "east": (1, 0)}
ALCOVE_PIECES = {"chest", "gargoyle", "cage", "manacles", "barrel"}
BLOCKING = ALCOVE_PIECES | {"pool", "crate"}
PLACES = {
    **dict.fromkeys(ALCOVE_PIECES, ("alcove",)),
    "door": ("corridor",),
    "pool": ("corner",),
    "torch": ("wall side",),
    "spawner": ("wall side", "open"),
    "crate": ("wall side", "open"),
}
COUNTED = ("chests", "monsters", "traps", "secret_doors")
DANGERS = ("spawner", "monster", "trap")
DOORS = ("door", "secret_door")
ONE_WAY = "one_way_door"


def cells(mask):
    """The `(x, y)` of each true cell."""
    ys, xs = mask.nonzero()
    return set(zip(xs.tolist(), ys.tolist(), strict=True))


def beside(cell):
    x, y = cell
    return (x, y + 1), (x - 1, y), (x, y - 1), (x + 1, y)


def around(cell):
    x, y = cell
    return [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def flood(passable, sources, limit=float("inf"), moves=beside):
    """The steps to each cell that can be reached from the sources."""
    steps = dict.fromkeys(sources, 0)
    queue = list(steps)
    for cell in queue:
        further = steps[cell] + 1
        if further > limit:
            break
        for near in moves(cell):
            if near in passable and near not in steps:
                steps[near] = further
                queue.append(near)
    return steps


def regions(passable, moves=beside):
    left, found = set(passable), []
    while left:
        found.append(set(flood(left, [min(left)], moves=moves)))
        left -= found[-1]
    return found


def open_sides(floor, cell):
    return [side for side, near in zip(STEPS, beside(cell), strict=True) if near in floor]


def place_of(floor, cell):
    sides = open_sides(floor, cell)
    if sides in (["south", "north"], ["west", "east"]):
        return "corridor"
    return ("cell", "alcove", "corner", "wall side", "open")[len(sides)]


def spots(level, *kinds):
    return [(entity.x, entity.y) for entity in level.entities if entity.kind in kinds]


def ground_in(level):
    """The floor but for deep water, lava and chasm."""
    return cells((level.tiles == FLOOR) & ((level.surface < WATER) | (level.surface > CHASM)))


def surface_faults(level):
    """Surfaces lie on floor, bury nothing and part nothing, and deep water has its shallows."""
    floor, ground = cells(level.tiles == FLOOR), ground_in(level)
    if floor == ground and not level.surface.any():
        return
    yield from (f"the surface at {cell} is on rock" for cell in cells(level.surface > 0) - floor)
    for entity in level.entities:
        if (entity.x, entity.y) not in ground:
            yield f"the {entity.kind} at {entity.x, entity.y} is buried"
    for region in regions(floor):
        if len(banks := regions(region & ground)) > 1:
            yield f"a lake cuts off {min(min(banks, key=len))}"
    if not (level.recipe.values["drawing"] or level.recipe.values["vaults"]):
        dry = floor & cells((level.surface == DRY) | (level.surface == GRASS))
        for cell in cells(level.surface == WATER):
            if dry.intersection(beside(cell)):
                yield f"the deep water at {cell} has no shallows"


def faults(level):
    """Each rule that the level breaks, as a sentence."""
    floor, settings = cells(level.tiles == FLOOR), level.recipe.values
    found = [*_standing(level, floor), *surface_faults(level)]
    is_planned = level.recipe.generator == "plan"
    found += () if is_planned else _shortfalls(level, floor, settings)
    starts, exits = spots(level, "start"), spots(level, "exit")
    if len(starts) != bool(floor):
        return [*found, f"there are {len(starts)} starts"]
    region = flood(ground_in(level), starts)
    if len(exits) != (len(region) > 1):
        found.append(f"there are {len(exits)} exits")
    walkable = region.keys() - spots(level, *BLOCKING)
    found += _reach(level, region, walkable, starts)
    if settings["body_size"] > 1:
        return found  # The rules below are for doors of one tile. `bodies` has those for wide ones.
    if is_planned:  # Its doors and keys are where the plan says, which `plans` holds it to.
        return [*found, *_stranding(level)]
    return [
        *found,
        *_locks(level, walkable, starts, exits),
        *_stranding(level),
        *_placing(level, floor, region, settings),
        *(_by_role if settings["furnishing"] == "areas" else _by_tile)(level, floor, settings),
    ]


def _standing(level, floor):
    for cell, count in Counter((entity.x, entity.y) for entity in level.entities).items():
        if count > 1:
            yield f"{count} entities share {cell}"
        if cell not in floor:
            yield f"an entity at {cell} is not on floor"


def _reach(level, region, walkable, starts):
    reached = flood(walkable, starts)
    if cut_off := walkable - reached.keys():
        yield f"furniture cuts off {min(cut_off)}"
    for entity in level.entities:
        cell = entity.x, entity.y
        if entity.blocks != (entity.kind in BLOCKING):
            yield f"the {entity.kind} at {cell} is wrong about blocking"
        if cell not in region:
            yield f"the {entity.kind} at {cell} is outside the start's region"
        elif entity.blocks and not any(near in reached for near in beside(cell)):
            yield f"the {entity.kind} at {cell} cannot be touched"


def _locks(level, walkable, starts, exits):
    locked = [entity for entity in level.entities if entity.lock or entity.kind == "key"]
    doors = {door.lock: (door.x, door.y) for door in locked if door.kind == "door"}
    keys = {key.lock: (key.x, key.y) for key in locked if key.kind == "key"}
    if doors.keys() != keys.keys() or len(locked) != 2 * len(doors):
        yield "locks and keys do not pair up"
        return
    for lock, door in doors.items():
        if len(flood(walkable - {door}, starts)) >= len(walkable) - 1:
            yield f"lock {lock} seals nothing off"
    shut = dict(doors)
    while shut:
        reached = flood(walkable - set(shut.values()), starts)
        still_shut = {lock: door for lock, door in shut.items() if keys[lock] not in reached}
        if still_shut == shut:
            yield from (f"key {lock} cannot be collected" for lock in shut)
            if not reached.keys() >= set(exits):
                yield "the exit cannot be reached"
            return
        shut = still_shut


def _shortfalls(level, floor, settings):
    """There is a warning for each thing asked for and not had, and for nothing else."""
    area, generator = level.tiles.size, level.recipe.generator
    wanted_obstacles = int(area * settings["density"]) if generator == "arena" else 0
    body = settings["body_size"]
    was_repaired = (level.layout != (level.tiles == FLOOR)).any()
    counts = {name: len(spots(level, name[:-1])) for name in COUNTED}
    counts["secret_doors"] //= body
    shortfalls = {
        "This map has no floor": not floor,
        "There is no exit": bool(floor) and not spots(level, "exit"),
        "The walkers dug": level.layout.sum() / area < settings.get("fill", 0),
        " obstacles:": (~level.layout).sum() < wanted_obstacles,
        " locks:": len(spots(level, "key")) < settings["locks"],
        **{
            f" {name.replace('_', ' ')}:": counts[name] < bounds(settings, name)[0]
            for name in COUNTED
        },
    }
    if body == 1:  # Widening changes the floor too.
        shortfalls[" in one piece"] = settings.get("connect") == "reject" and was_repaired
    for words, is_short in shortfalls.items():
        if is_short != any(words in warning for warning in level.warnings):
            yield f"the warning '{words.strip()}' is {'missing' if is_short else 'false'}"
    for warning in level.warnings:
        if not any(f"`{name}`" in warning for name in settings):
            yield f"this warning names no setting: {warning}"


def bounds(settings, name):
    """The least and the most of a count, where counts have any effect."""
    least, most = settings[f"min_{name}"], settings[f"max_{name}"]
    if not (settings["furnish"] and settings["furnishing"] == "areas"):
        return 0, float("inf")
    return min(least, most), float("inf") if most == 10_000 else most


def _placing(level, floor, from_start, settings):
    is_by_tile = settings["furnishing"] == "tiles"
    for entity in level.entities:
        kind, cell = entity.kind, (entity.x, entity.y)
        problems = []
        if not settings["furnish"] and kind not in ("start", "exit"):
            problems.append("was not asked for")
        places = PLACES.get("door" if kind in DOORS else kind)
        is_bound = places and (is_by_tile or kind in ("torch", *DOORS))
        if is_bound and place_of(floor, cell) not in places:
            problems.append("is in the wrong kind of place")
        if kind in {"torch", *DOORS, *ALCOVE_PIECES}:
            faces_floor = entity.facing in open_sides(floor, cell)
            if faces_floor == (kind == "torch"):
                problems.append("faces the wrong way")
        if kind in DANGERS and from_start.get(cell, 0) <= settings["safe_distance"]:
            problems.append("is too near the start")
        yield from (f"the {kind} at {cell} {problem}" for problem in problems)


def _by_tile(level, floor, settings):
    doors, floor = set(spots(level, "door")), floor & ground_in(level)
    for door in doors:
        if flood(floor, [door], settings["door_spacing"] - 1).keys() & doors != {door}:
            yield f"the door at {door} is too near another"
    for monster in set(spots(level, "monster")) - flood(floor, spots(level, "spawner"), 3).keys():
        yield f"the monster at {monster} is far from any spawner"


def walkable_in(level):
    return ground_in(level) - set(spots(level, *BLOCKING))


def numbered(level, kind):
    return {e.lock: (e.x, e.y) for e in level.entities if e.kind == kind and e.lock}


def keys_within(level, steps):
    """The locks whose key is no more than that many steps away."""
    walkable, keys = walkable_in(level), numbered(level, "key")
    doors = numbered(level, "door").items()
    return [lock for lock, door in doors if keys[lock] in flood(walkable, [door], steps)]


def doors_with_a_way_round(level, steps=10):
    """Doors from one side of which the other is no more than that many steps, not through them."""
    floor, found = ground_in(level), []
    for door in spots(level, *DOORS):
        floor.remove(door)
        one, *others = (near for near in beside(door) if near in floor)
        if flood(floor, [one], steps).keys() & others:
            found.append(door)
        floor.add(door)
    return found


def idle_locks(level):
    """Locks with no exit, key or chest behind them."""
    floor, prizes = ground_in(level), spots(level, "exit", "key", "chest")
    facing = {(each.x, each.y): each.facing for each in level.entities if each.kind == ONE_WAY}

    def onward(cell):
        ways = zip(STEPS, beside(cell), strict=True)
        return [near for way, near in ways if facing.get(cell, way) == way == facing.get(near, way)]

    return [
        lock
        for lock, door in numbered(level, "door").items()
        if flood(floor - {door}, spots(level, "start"), moves=onward).keys() >= set(prizes)
    ]


def steps_to_finish(level, passable):
    """The length of the shortest walk to the exit that fetches the keys it needs, or None."""
    doors, keys = (
        {at: lock for lock, at in numbered(level, kind).items()} for kind in ("door", "key")
    )
    [start], [goal] = spots(level, "start"), spots(level, "exit")
    queue = [(start, frozenset(), 0)]
    seen = {(start, frozenset())}
    for cell, held, steps in queue:
        if cell == goal:
            return steps
        for near in beside(cell):
            now = held | {keys[near]} if near in keys else held
            if (
                near in passable
                and (near not in doors or doors[near] in held)
                and (near, now) not in seen
            ):
                seen.add((near, now))
                queue.append((near, now, steps + 1))
    return None


def states_in_play(level):
    """Each `(cell, keys)` that a player can come to, with those that are one step on from it."""
    walkable, at = walkable_in(level), {(entity.x, entity.y): entity for entity in level.entities}

    def onward(cell, held):
        for facing, near in zip(STEPS, beside(cell), strict=True):
            ends = [at[end] for end in (cell, near) if end in at]
            if near in walkable and all(e.facing == facing for e in ends if e.kind == ONE_WAY):
                kind, lock = (at[near].kind, at[near].lock) if near in at else (None, None)
                if not (kind == "door" and lock and lock not in held):
                    yield near, held | {lock} if kind == "key" and lock else held

    queue, states = [(start, frozenset()) for start in spots(level, "start")], {}
    for state in queue:
        if state not in states:
            states[state] = list(onward(*state))
            queue += states[state]
    return states


def stranding_places(level):
    """The cells at which a player, with some keys, has no way left to the exit."""
    states, before, exits = states_in_play(level), defaultdict(list), spots(level, "exit")
    for state, onward in states.items():
        for after in onward:
            before[after].append(state)
    safe = flood(states, [state for state in states if state[0] in exits], moves=before.__getitem__)
    return {cell for cell, _ in states.keys() - safe.keys()}


def _stranding(level):
    """Without one-way doors every step can be taken back, so `_locks` has judged enough."""
    if spots(level, ONE_WAY) and (places := stranding_places(level)):
        yield f"a player can be stranded at {min(places)}"


def _by_role(level, floor, settings):
    for name in COUNTED:
        if len(spots(level, name[:-1])) > bounds(settings, name)[1]:
            yield f"there are too many {name}"
    if not (settings["furnish"] and spots(level, "exit")):
        return
    yield from (f"key {lock} is too near its lock" for lock in keys_within(level, 9))
    yield from (f"the door at {door} has a way round" for door in doors_with_a_way_round(level))
    yield from (f"lock {lock} guards nothing" for lock in idle_locks(level))
    starts, [goal] = spots(level, "start"), spots(level, "exit")
    ground = ground_in(level)
    from_start, walkable = flood(ground, starts), walkable_in(level)
    if flood(walkable - set(spots(level, "key")), starts).get(goal) != from_start[goal]:
        yield "a key or a blocking piece is on the main route"
    plain = walkable - set(spots(level, "trap", "secret_door"))
    if steps_to_finish(level, plain) != steps_to_finish(level, ground):
        yield "a trap, a secret door or a blocking piece lengthens the solution"
    if not flood(plain, starts).keys() >= {*spots(level, "key"), *numbered(level, "door").values()}:
        yield "a key or a lock is past a trap or a secret door"

    area_at = {(x, y): level.areas[level.area_map[y, x]] for x, y in from_start}
    free = from_start.keys() - {(entity.x, entity.y) for entity in level.entities}
    free -= cells(level.surface == BRIDGE)
    free -= {near for cell in floor - ground for near in beside(cell)}  # Brinks are kept clear.
    home = flood({cell for cell, area in area_at.items() if area.role == "start"}, starts).keys()
    safe = set(home) if len(home) <= 0.9 * len(from_start) else set()
    yield from (f"{cell} is in the start's area" for cell in safe & set(spots(level, *DANGERS)))
    safe |= {cell for cell, steps in from_start.items() if steps <= settings["safe_distance"]}
    yield from _in_their_areas(level, area_at)
    yield from _unguarded(level, walkable, free - safe)
    yield from _dark(level, floor, free, area_at, settings["torch_spacing"])


def _in_their_areas(level, area_at):
    for entity in level.entities:
        cell = entity.x, entity.y
        if entity.kind == "trap" and area_at[cell].kind != "corridor":
            yield f"the trap at {cell} is not in a corridor"
        if entity.kind in DOORS and not entity.lock:
            beyond = {area_at[near] for near in beside(cell) if near in area_at} - {area_at[cell]}
            if not any(area.kind == "room" for area in beyond):
                yield f"the door at {cell} is not in a doorway"


def _unguarded(level, walkable, posts):
    """While there are monsters enough, each chest has one near it if one could stand there."""
    chests, monsters = spots(level, "chest"), set(spots(level, "monster"))
    for chest in chests if len(monsters) >= len(chests) else ():
        near = flood(walkable, [chest], 3).keys()
        if near & posts and not near & monsters:
            yield f"the chest at {chest} has no guard"


def _dark(level, floor, free, area_at, spacing):
    torches = spots(level, "torch")
    if not spacing:
        yield from (f"the torch at {cell} was not asked for" for cell in torches)
        return
    lit, lit_areas = flood(floor, torches, spacing - 1), {area_at[cell] for cell in torches}
    for cell in free:
        in_unlit_room = area_at[cell].kind == "room" and area_at[cell] not in lit_areas
        if place_of(floor, cell) == "wall side" and (cell not in lit or in_unlit_room):
            yield f"the wall at {cell} is dark"
