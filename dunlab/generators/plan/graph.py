"""A plan is a graph of named rooms. This reads one from the text that `tidy_plan` gives.

Gate - Hub - Armoury
Hub -A- Guard room
Guard room -> Gate
Hub -secret- Hoard
Gate: start
Armoury: key A, large
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from dunlab.model.tiles import MOST_LOCKS

MOST_ROOMS, MOST_LINKS = 200, 400
NO_ROOM = -1
LOCK_LETTERS = "ABCDE"

# A link's kind is one of these, or the number of its lock, from 1.
OPEN, SECRET, ONE_WAY = 0, MOST_LOCKS + 1, MOST_LOCKS + 2
SIGNS = ("-", *(f"-{letter}-" for letter in LOCK_LETTERS), "-secret-", "->")  # by kind

SMALL, USUAL, LARGE = 7, 10, 14  # a room's sides, in tenths of the usual length


class Link(NamedTuple):
    one: int
    other: int  # A one-way link leads to this room.
    kind: int
    line: int


@dataclass(eq=False)
class Room:
    name: str
    line: int  # the first that names it
    links: list[int] = field(default_factory=list)
    keys: int = 0  # a bit for each, as in `1 << lock`
    key_line: int = 0
    size: int = USUAL


@dataclass(eq=False)
class Plan:
    rooms: list[Room] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    start: int = 0
    exit: int = NO_ROOM  # If none is named, it is the room that a player comes to last.
    fault: str = ""  # the first thing in the text that could not be read


@lru_cache(maxsize=64)
def read_plan(text: str) -> Plan:
    """The result is shared, and may not be changed."""
    plan, lines = Plan(), text.split("\n")
    for index in range(len(lines)):
        parts = lines[index].split("#")[0].strip().split(":")
        if len(parts) > 1:
            _read_notes(plan, _room_named(plan, parts[0].strip(), index + 1), parts[1], index + 1)
        elif parts[0]:
            _read_chain(plan, parts[0], index + 1)
        if len(plan.rooms) > MOST_ROOMS or len(plan.links) > MOST_LINKS:
            limits = f"a plan can have at most {MOST_ROOMS} rooms and {MOST_LINKS} links."
            plan.fault = on_line(index + 1, limits)
        if plan.fault:
            break
    return plan


def on_line(line: int, fault: str) -> str:
    return f"Line {line} of plan: {fault}"


def far_end(link: Link, room: int) -> int:
    return link.other if link.one == room else link.one


def link_text(plan: Plan, link: Link) -> str:
    return f"{plan.rooms[link.one].name} {SIGNS[link.kind]} {plan.rooms[link.other].name}"


def _room_named(plan: Plan, name: str, line: int) -> int:
    for room in range(len(plan.rooms)):
        if plan.rooms[room].name == name:
            return room
    plan.rooms.append(Room(name, line))
    return len(plan.rooms) - 1


def _read_chain(plan: Plan, chain: str, line: int) -> None:
    # No name holds a #, so it can mark where a sign stood, with the sign's kind after it.
    for kind in range(len(SIGNS)):
        chain = chain.replace(f" {SIGNS[kind]} ", f"#{kind}")
    parts = chain.split("#")
    room = _room_named(plan, parts[0], line)
    for index in range(1, min(len(parts), MOST_LINKS + 2)):
        other = _room_named(plan, parts[index][1:], line)
        _add_link(plan, Link(room, other, int(parts[index][0]), line))
        room = other


def _add_link(plan: Plan, link: Link) -> None:
    """A link that is written twice is made once."""
    room = plan.rooms[link.one]
    if link.one == link.other:
        plan.fault = on_line(link.line, f"'{room.name}' is linked to itself.")
        return
    for index in room.links:
        known = plan.links[index]
        is_same_way = known.one == link.one or known.kind != ONE_WAY
        if far_end(known, link.one) == link.other and known.kind == link.kind and is_same_way:
            return
    room.links.append(len(plan.links))
    plan.rooms[link.other].links.append(len(plan.links))
    plan.links.append(link)


def _read_notes(plan: Plan, room: int, notes: str, line: int) -> None:
    for part in notes.split(","):
        note = part.strip()
        lock = LOCK_LETTERS.find(note[4:]) + 1 if len(note) == 5 and note.startswith("key ") else 0
        if note == "start":
            plan.start = room
        elif note == "exit":
            plan.exit = room
        elif note in ("small", "large"):
            plan.rooms[room].size = SMALL if note == "small" else LARGE
        elif lock:
            plan.rooms[room].keys |= 1 << lock
            plan.rooms[room].key_line = line
        else:
            known = "start, exit, key A to key E, small or large, with commas between them"
            plan.fault = on_line(line, f"'{note[:40]}' is no note on a room. Use {known}.")
