"""Judges a level by what a wide body can do in it, with sets and flood fills.

Like `checker`, it reads only a level's public attributes. A *place* is the body's top left tile.
"""

from tests.support.checker import DANGERS, DOORS, beside, cells, flood, regions, spots

IMPASSABLE = (2, 3, 4)  # deep water, lava and chasm


def square(place, body):
    return {(place[0] + dx, place[1] + dy) for dx in range(body) for dy in range(body)}


def deep_in(level):
    return set().union(*(cells(level.surface == each) for each in IMPASSABLE))


def ground_of(level):
    return cells(level.floor) - deep_in(level) - {(e.x, e.y) for e in level.entities if e.blocks}


def reach(ground, body, start):
    """The tiles that the body can cover, from the best of the places over the start."""
    places = {cell for cell in ground if square(cell, body) <= ground}
    over_start = square((start[0] - body + 1, start[1] - body + 1), body) & places
    walked = max((flood(places, [place]) for place in over_start), key=len, default=())
    return set().union(*(square(place, body) for place in walked))


def played(level, ground, body):
    """What the body covers when it fetches every key that it can."""
    [start], held = spots(level, "start"), set()
    while True:
        shut = {
            (e.x, e.y) for e in level.entities if e.kind == "door" and e.lock not in {None, *held}
        }
        covered = reach(ground - shut, body, start)
        keys = {e.lock for e in level.entities if e.kind == "key" and (e.x, e.y) in covered}
        if keys <= held:
            return covered
        held |= keys


def wide_doors(level):
    """The tiles of each door, with its lock."""
    sorts = {(e.kind, e.lock) for e in level.entities if e.kind in DOORS}
    return [
        (tiles, sort[1])
        for sort in sorts
        for tiles in regions((e.x, e.y) for e in level.entities if (e.kind, e.lock) == sort)
    ]


def body_faults(level):
    """Each guarantee to a body of the level's `body_size` that it breaks, as a sentence."""
    settings, floor, ground = level.recipe.values, cells(level.floor), ground_of(level)
    body, starts = settings["body_size"], spots(level, "start")
    if body == 1 or any("tiles wide" in warning for warning in level.warnings) or not starts:
        return []
    covered = played(level, ground, body)
    touched = covered | {near for cell in covered for near in beside(cell)}
    found = [
        f"the {e.kind} at {e.x, e.y} is out of the body's reach"
        for e in level.entities
        if e.kind in ("exit", "key", "chest", *DOORS)
        and (e.x, e.y) not in (touched if e.blocks else covered)
    ]
    region, deep = flood(floor, starts), deep_in(level)
    for area in level.areas:
        if area.kind == "room" and area.centre in region:
            tiles = cells(level.area_map == area.id)
            is_sunken = tiles & deep and not any(square(cell, body) <= ground for cell in tiles)
            if not (tiles & covered or is_sunken):
                found.append(f"the room at {area.centre} is out of reach")
    if settings["drawing"] or settings["vaults"] or level.recipe.generator == "plan":
        return found
    return [*found, *_doors(level, floor, ground, covered), *_dangers(level, ground)]


def _doors(level, floor, ground, covered):
    body, [start] = level.recipe.values["body_size"], spots(level, "start")
    for tiles, lock in wide_doors(level):
        first, last = min(tiles), max(tiles)
        dx, dy = int(first[0] < last[0]), int(first[1] < last[1])
        posts = {(first[0] - dx, first[1] - dy), (last[0] + dx, last[1] + dy)}
        # At a `door_spacing` under 2, doors may stand one behind another.
        if level.recipe.values["door_spacing"] > 1 and (len(tiles) != body or posts & floor):
            yield f"the door at {first} does not span its doorway"
        if lock and len(flood(ground - tiles, [start]).keys() & covered) >= len(covered - tiles):
            yield f"lock {lock} can be walked round"


def _dangers(level, ground):
    settings, exits = level.recipe.values, set(spots(level, "exit"))
    near = flood(ground, spots(level, "start"), settings["safe_distance"])
    yield from (f"{cell} is too near the start" for cell in near.keys() & spots(level, *DANGERS))
    plain = ground - set(spots(level, "trap", "secret_door"))
    if not exits <= played(level, plain, settings["body_size"]):
        yield "the body must cross a trap or a secret door"
