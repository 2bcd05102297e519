r"""Writes a plan from the sliders, as the text that a designer would type.

The plan is a chain of hubs with a lock between each and the next, so every lock is seen before its
key. Branches leave the hubs, and one from each ends in that hub's key. A branch may also lead on to
a room of its hub's, which gives two ways round, or back through a one-way door:

                 Chamber - Key room        Side room
                    |     /                    |
    Entrance  -    Hub  -------- A --------  Hub 2  - B -  Lair
                    |  \                       |
             Side room - Chamber 2         Key room 2
"""

from dataclasses import dataclass, field

from dunlab.core.rng import Seed64, Stream, draw, draw_below, open_stream, threshold
from dunlab.generators.plan.graph import LOCK_LETTERS, ONE_WAY, OPEN, SECRET, SIGNS
from dunlab.generators.plan.settings import PlanSettings

_MOST_DOORS = 5  # A room with so many starts no further branch.
_LONGEST_BRANCH = 3
_LONGEST_LINE = 50


@dataclass(eq=False)
class _Branch:
    zone: int  # how many locks lie before it
    length: int  # in rooms
    is_goal: bool = False  # It ends in its hub's key or, if there are no locks, in the exit.
    is_loop: bool = False
    is_shortcut: bool = False


@dataclass(eq=False)
class _Writer:
    stream: Stream
    lines: list[str] = field(default_factory=list)
    line_end: int = -1  # the room with which the last line ends
    notes: list[str] = field(default_factory=list)
    # For each room, these hold its name, the word that begins it, the room that leads to it, and
    # how many doors it has.
    names: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    doors: list[int] = field(default_factory=list)


def write_plan(settings: PlanSettings, seed: Seed64) -> str:
    """It has exactly as many rooms as are asked for, and as much of the rest as they allow."""
    writer, locks = _Writer(open_stream(seed)), min(settings.locks, (settings.rooms - 1) // 2)
    spare = settings.rooms - max(2 * locks + 1, 2)
    hub = _add_room(writer, "Entrance", -1)
    writer.notes.append("Entrance: start")
    has_porch = spare > settings.loops + settings.shortcuts
    if has_porch:
        hub = _add_hub(writer, hub, OPEN)
    branches = _branches(writer.stream, settings, max(locks, 1), spare - has_porch)
    for zone in range(max(locks, 1)):
        for branch in branches:
            if branch.zone == zone:
                _add_branch(writer, branch, hub, locks, threshold(settings.secret_chance))
        if zone + 1 < locks:
            hub = _add_hub(writer, hub, zone + 1)
        elif locks:
            _add_link(writer, hub, _add_room(writer, "Lair", hub), locks)
    writer.notes.append("Lair: exit, large")
    text = ""
    for line in writer.lines:
        text += f"{line}\n"
    for note in writer.notes:
        text += f"\n{note}"
    return text


def _branches(stream: Stream, settings: PlanSettings, zones: int, spare: int) -> list[_Branch]:
    """Give the spare rooms to loops and shortcuts, to the ways to keys, and then by chance."""
    branches: list[_Branch] = []
    for zone in range(zones):
        branches.append(_Branch(zone, 1))
        branches[zone].is_goal = True
    first = draw_below(stream, zones)
    for index in range(max(settings.loops, settings.shortcuts)):
        zone = (first + index) % zones
        if index < settings.shortcuts and index < zones and spare >= 1:
            branches[zone].is_shortcut, branches[zone].length, spare = True, 2, spare - 1
        elif index < settings.shortcuts and spare >= 2:
            branches.append(_Branch(zone, 2))
            branches[-1].is_shortcut, spare = True, spare - 2
        if index < settings.loops and spare >= 1:
            branches.append(_Branch((zone + 1) % zones, 1))
            branches[-1].is_loop, spare = True, spare - 1
    for zone in range(zones):
        if branches[zone].length == 1 and spare >= 1:
            branches[zone].length, spare = 2, spare - 1
    for _ in range(spare):
        branch = branches[draw_below(stream, len(branches))]
        is_main = branch.is_goal or branch.is_loop or branch.is_shortcut
        if branch.length < (_LONGEST_BRANCH if is_main else 2) and draw_below(stream, 3):
            branch.length += 1
        else:
            branches.append(_Branch(draw_below(stream, zones), 1))
    return branches


def _add_branch(writer: _Writer, branch: _Branch, hub: int, locks: int, secrecy: int) -> None:
    """The zone's rooms are the hub and all that have been added since."""
    root = hub if branch.is_goal else _branching_room(writer, hub, branch.is_loop)
    is_dead_end = not (branch.is_goal or branch.is_loop or branch.is_shortcut)
    is_secret, room = draw(writer.stream) < secrecy and is_dead_end and branch.length == 1, root
    for index in range(branch.length):
        word = "Chamber"
        if index + 1 == branch.length and branch.is_goal:
            word = "Key room" if locks else "Lair"
        elif index + 1 == branch.length and is_dead_end:
            word = "Hoard" if is_secret else "Side room"
        last, room = room, _add_room(writer, word, room)
        _add_link(writer, last, room, SECRET if is_secret else OPEN)
    if branch.is_goal and locks:
        writer.notes.append(f"{writer.names[room]}: key {LOCK_LETTERS[branch.zone]}")
    if is_dead_end:
        writer.notes.append(f"{writer.names[room]}: small")
    if branch.is_shortcut:
        _add_link(writer, room, root, ONE_WAY)
    elif branch.is_loop:
        # It comes back two rooms nearer the hub if it can, as a ring of three is hardly a loop.
        back = writer.parents[root]
        _add_link(writer, room, writer.parents[back] if back > hub else back, OPEN)


def _branching_room(writer: _Writer, hub: int, is_loop: bool) -> int:
    """A room of the zone with few doors. A hub or a chamber is preferred to a branch's end."""
    best, lowest = hub, -1
    for room in range(hub + is_loop, len(writer.names)):
        doors, word = writer.doors[room], writer.words[room]
        is_end = word == "Side room" or (not is_loop and word in ("Key room", "Lair"))
        cost = 20 * (word == "Hoard") + 10 * (doors >= _MOST_DOORS) + 4 * is_end
        cost += (0 if room == hub else doors) + draw_below(writer.stream, 4)
        if lowest < 0 or cost < lowest:
            best, lowest = room, cost
    return best


def _add_hub(writer: _Writer, last: int, kind: int) -> int:
    hub = _add_room(writer, "Hub", last)
    _add_link(writer, last, hub, kind)
    writer.notes.append(f"{writer.names[hub]}: large")
    return hub


def _add_room(writer: _Writer, word: str, parent: int) -> int:
    number = 1
    for earlier in writer.words:
        number += earlier == word
    writer.names.append(f"{word} {number}" if number > 1 else word)
    writer.words.append(word)
    writer.parents.append(parent)
    writer.doors.append(0)
    return len(writer.names) - 1


def _add_link(writer: _Writer, one: int, other: int, kind: int) -> None:
    """A link that goes on from the last one's end continues its line."""
    rest, last = f" {SIGNS[kind]} {writer.names[other]}", len(writer.lines) - 1
    if one == writer.line_end and len(writer.lines[last] + rest) <= _LONGEST_LINE:
        writer.lines[last] += rest
    else:
        writer.lines.append(writer.names[one] + rest)
    writer.line_end = other
    writer.doors[one] += 1
    writer.doors[other] += 1
