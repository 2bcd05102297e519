"""Judges a level by the furnishing rules, with sets and flood fills.

It imports nothing from dunlab, and reads only a level's public attributes.
"""

from collections import Counter

FLOOR, OBSTACLE = 1, 3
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


def faults(level):
    """Each rule that the level breaks, as a sentence."""
    floor, settings = cells(level.tiles == FLOOR), level.recipe.values
    found = [*_standing(level, floor), *_shortfalls(level, floor, settings)]
    starts, exits = spots(level, "start"), spots(level, "exit")
    if len(starts) != bool(floor):
        return [*found, f"there are {len(starts)} starts"]
    region = flood(floor, starts)
    if len(exits) != (len(region) > 1):
        found.append(f"there are {len(exits)} exits")
    walkable = region.keys() - spots(level, *BLOCKING)
    return [
        *found,
        *_reach(level, region, walkable, starts),
        *_locks(level, walkable, starts, exits),
        *_placing(level, floor, region, settings),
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
    was_repaired = (level.layout != (level.tiles == FLOOR)).any()
    shortfalls = {
        "This map has no floor": not floor,
        "There is no exit": bool(floor) and not spots(level, "exit"),
        "The walkers dug": len(floor) / area < settings.get("fill", 0),
        " obstacles:": (level.tiles == OBSTACLE).sum() < wanted_obstacles,
        " locks:": len(spots(level, "key")) < settings["locks"],
        " in one piece": settings.get("connect") == "reject" and was_repaired,
    }
    for words, is_short in shortfalls.items():
        if is_short != any(words in warning for warning in level.warnings):
            yield f"the warning '{words.strip()}' is {'missing' if is_short else 'false'}"
    for warning in level.warnings:
        if not any(f"`{name}`" in warning for name in settings):
            yield f"this warning names no setting: {warning}"


def _placing(level, floor, from_start, settings):
    doors, spawners = set(spots(level, "door")), spots(level, "spawner")
    near_spawners = flood(floor, spawners, 3)
    for entity in level.entities:
        kind, cell = entity.kind, (entity.x, entity.y)
        problems = []
        if not settings["furnish"] and kind not in ("start", "exit"):
            problems.append("was not asked for")
        if kind in PLACES and place_of(floor, cell) not in PLACES[kind]:
            problems.append("is in the wrong kind of place")
        if kind in {"torch", "door", *ALCOVE_PIECES}:
            faces_floor = entity.facing in open_sides(floor, cell)
            if faces_floor == (kind == "torch"):
                problems.append("faces the wrong way")
        if kind == "door":
            too_near = flood(floor, [cell], settings["door_spacing"] - 1).keys() - {cell}
            if too_near & doors:
                problems.append("is too near another")
        if kind in ("spawner", "monster") and from_start.get(cell, 0) <= settings["safe_distance"]:
            problems.append("is too near the start")
        if kind == "monster" and cell not in near_spawners:
            problems.append("is far from any spawner")
        yield from (f"the {kind} at {cell} {problem}" for problem in problems)
