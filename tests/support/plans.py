"""Reads a level's graph back from its tiles, to hold it to its plan. It uses no generation code."""

import math
import random
import re
from collections import Counter

from dunlab.generators.plan.carving import plan_text
from tests.support import checker

SPEC_PLAN = """
Gate - Hub - Armoury        # open links; a line may chain them
Hub -A- Guard room          # a door with lock A, which is lock 1
Guard room -B- Throne
Guard room -> Gate          # one way only
Hub -secret- Hoard
Gate: start
Armoury: key A
Guard room: key B, large
Throne: exit
"""
_STEPS = {"south": (0, 1), "west": (-1, 0), "north": (0, -1), "east": (1, 0)}


def text_of(level):
    return plan_text(level.recipe.settings, level.draft.seed)


def _link(one, sign, other):
    return (one, sign, other) if sign == "->" else (min(one, other), sign, max(one, other))


def as_written(text):
    """The links and the notes of a tidy plan."""
    links, notes = set(), set()
    for line in text.splitlines():
        subject, _, rest = line.partition("#")[0].strip().partition(": ")
        notes |= {
            (subject, note) for note in rest.split(", ") if note not in ("", "small", "large")
        }
        parts = re.split(r" (-|->|-[A-E]-|-secret-) ", subject)
        links |= {_link(*parts[at : at + 3]) for at in range(0, len(parts) - 2, 2)}
    return Counter(links), notes


def as_built(level, names):
    """The same from the tiles. Whatever joins other than two rooms gives a link of that many."""
    name_of = {area.id: area.tags[0] for area in level.areas if set(area.tags[:1]) & names}
    floor = checker.cells(level.floor)
    room_at = {(x, y): name_of.get(level.area_map[y, x]) for x, y in floor}
    entity_at = {(each.x, each.y): each for each in level.entities}
    links = Counter()
    for passage in checker.regions({cell for cell in floor if not room_at[cell]}):
        rim = {near for cell in passage for near in checker.beside(cell)} & floor - passage
        ends = sorted({room_at[cell] for cell in rim})
        doors = [entity_at[cell] for cell in passage & set(entity_at)]
        if len(ends) > 1:
            links[_built_link(ends, doors, passage, rim, room_at)] += 1
    for cell in floor:
        for near in set(checker.beside(cell)) & floor:
            if room_at[cell] and room_at[near] and room_at[cell] != room_at[near]:
                links[room_at[cell], "touches", room_at[near]] += 1
    notes = {
        (room_at[cell], f"key {'ABCDE'[each.lock - 1]}" if each.lock else each.kind.value)
        for cell, each in entity_at.items()
        if each.kind in ("start", "exit", "key")
    }
    return links, notes


def _built_link(ends, pieces, passage, rim, room_at):
    """A door counts only if the two rooms are apart without it."""
    if len(ends) != 2:
        return tuple(ends)
    for sign in {_sign_of(each) for each in pieces} - {"-"}:
        doors = [each for each in pieces if _sign_of(each) == sign]
        rest = passage - {(each.x, each.y) for each in doors} | rim
        first = [cell for cell in rim if room_at[cell] == ends[0]]
        side = checker.flood(rest, first)
        if all(room_at[cell] in (None, ends[0]) for cell in side):
            across, down = _STEPS[doors[0].facing]
            is_backward = (doors[0].x + across, doors[0].y + down) in side
            return _link(ends[is_backward], sign, ends[not is_backward])
    return _link(ends[0], "-", ends[1])


def _sign_of(entity):
    if entity.kind == "door" and entity.lock:
        return f"-{'ABCDE'[entity.lock - 1]}-"
    return {"secret_door": "-secret-", "one_way_door": "->"}.get(entity.kind, "-")


def plan_faults(level):
    """How a level departs from its plan."""
    wanted, notes = as_written(text_of(level))
    names = {name for link in wanted for name in link[::2]} | {name for name, _ in notes}
    found, found_notes = as_built(level, names)
    areas = Counter(area.tags[0] for area in level.areas if area.tags)
    return [
        *(f"{name} is {areas[name]} areas" for name in names if areas[name] != 1),
        *(f"{link} is missing" for link in wanted - found),
        *(f"{link} is not in the plan" for link in found - wanted),
        *(f"{note} is not so" for note in notes - found_notes),
    ]


def plan_of(links):
    """A plan of numbered rooms, from the first to the last."""
    lines = [f"R{one} - R{other}" for one, other in links]
    return "\n".join([*lines, "R0: start", f"R{max(map(max, links))}: exit"])


def random_planar(rooms, loops, seed):
    """A random spanning tree, and some more links, of a triangulation of random points."""
    chooser = random.Random(seed)
    points = [complex(chooser.random(), chooser.random()) for _ in range(rooms)]

    def straddles(link, other):
        a, b, c, d = (points[room] for room in (*link, *other))
        return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < 0

    pairs = [(one, other) for one in range(rooms) for other in range(one)]
    mesh = []
    for link in sorted(pairs, key=lambda pair: abs(points[pair[0]] - points[pair[1]]))[: 9 * rooms]:
        apart = (other for other in mesh if not set(link) & set(other))
        if not any(straddles(link, other) and straddles(other, link) for other in apart):
            mesh.append(link)
    chooser.shuffle(mesh)
    group, tree, rest = list(range(rooms)), [], []
    for one, other in mesh:
        (rest if group[one] == group[other] else tree).append((one, other))
        group = [group[other] if each == group[one] else each for each in group]
    return plan_of(tree + rest[:loops])


def square_for(text):
    """The size of a map with 200 tiles for each room."""
    side = round(math.sqrt(200 * len(set(re.findall(r"R\d+", text)))))
    return {"width": side, "height": side}
