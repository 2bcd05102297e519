"""Plays a plan through in every way, to find the order of its rooms, and whether it can work."""

from dataclasses import dataclass, field
from functools import lru_cache

from dunlab.core.arrays import Mask, filled, new_mask
from dunlab.generators.plan.graph import (
    LOCK_LETTERS,
    NO_ROOM,
    ONE_WAY,
    Link,
    Plan,
    far_end,
    link_text,
    on_line,
)
from dunlab.model.tiles import MOST_LOCKS

NO_LINK = -1
# A state is a room and the keys in hand, written as `_KEY_SETS * room + keys`.
_KEY_SETS = 2 << MOST_LOCKS


@dataclass(eq=False)
class Playthrough:
    order: list[int] = field(default_factory=list)  # the rooms that can be reached, soonest first
    ways_in: list[int] = field(default_factory=list)  # for each of those, the link that leads in
    keys: int = 0  # those that can be fetched
    exit: int = NO_ROOM
    point_of_no_return: int = NO_LINK  # a link after which the exit can be out of reach


@lru_cache(maxsize=64)
def playthrough_of(plan: Plan) -> Playthrough:
    return play(plan, new_mask(len(plan.links)), plan.exit)


def play(plan: Plan, missing: Mask, exit_room: int) -> Playthrough:
    """Walk from the start through every state that can be reached without the missing links."""
    found, is_seen = Playthrough(), new_mask(len(plan.rooms))
    states, came_by = [_KEY_SETS * plan.start + plan.rooms[plan.start].keys], [NO_LINK]
    first: list[int] = []
    sources = [first]  # For each state, these are the places of the states that lead to it.
    place_of, place = filled(_KEY_SETS * len(plan.rooms), -1), 0
    place_of[states[0]] = 0
    while place < len(states):
        room, keys = states[place] // _KEY_SETS, states[place] % _KEY_SETS
        found.keys |= keys
        if not is_seen[room]:
            is_seen[room] = True
            found.order.append(room)
            found.ways_in.append(came_by[place])
        for index in plan.rooms[room].links:
            if not missing[index] and _can_pass(plan.links[index], room, keys):
                other = far_end(plan.links[index], room)
                state = _KEY_SETS * other + (keys | plan.rooms[other].keys)
                if place_of[state] < 0:
                    place_of[state] = len(states)
                    states.append(state)
                    came_by.append(index)
                    sources.append([place])
                else:
                    sources[place_of[state]].append(place)
        place += 1
    found.exit = found.order[-1] if exit_room == NO_ROOM else exit_room
    found.point_of_no_return = _point_of_no_return(states, came_by, sources, found.exit)
    return found


def _can_pass(link: Link, room: int, keys: int) -> bool:
    if link.kind == ONE_WAY:
        return link.one == room
    return not 1 <= link.kind <= MOST_LOCKS or keys >> link.kind & 1 == 1


def _point_of_no_return(
    states: list[int], came_by: list[int], sources: list[list[int]], exit_room: int
) -> int:
    """Walk back from the exit. The first state that this misses was entered by that link."""
    can_finish = new_mask(len(states))
    waiting: list[int] = []
    for place in range(len(states)):
        if states[place] // _KEY_SETS == exit_room:
            waiting.append(place)
    while waiting:
        last = waiting.pop()
        if not can_finish[last]:
            can_finish[last] = True
            waiting.extend(sources[last])
    for place in range(len(states)):
        if not can_finish[place]:
            return came_by[place]
    return NO_LINK


@lru_cache(maxsize=64)
def fault_in_plan(plan: Plan) -> str:
    """Why the plan cannot work, with the line at fault. It is empty if the plan can."""
    if plan.fault or not plan.rooms:
        return plan.fault
    played = playthrough_of(plan)
    for lock in range(1, MOST_LOCKS + 1):
        if _fault_in_lock(plan, played, lock):
            return _fault_in_lock(plan, played, lock)
    for room in range(len(plan.rooms)):
        if room not in played.order:
            name, start = plan.rooms[room].name, plan.rooms[plan.start].name
            fault = f"nothing leads to '{name}' from the start, which is in '{start}'."
            return on_line(plan.rooms[room].line, fault)
    if played.point_of_no_return == NO_LINK:
        return ""
    link = plan.links[played.point_of_no_return]
    fault = "can strand the player, who may then have no way to the exit. Add a way back."
    return on_line(link.line, f"the one-way link '{link_text(plan, link)}' {fault}")


def _fault_in_lock(plan: Plan, played: Playthrough, lock: int) -> str:
    letter, holder, has_door = LOCK_LETTERS[lock - 1], NO_ROOM, False
    for room in range(len(plan.rooms)):
        holder = room if plan.rooms[room].keys >> lock & 1 else holder
    for link in plan.links:
        if link.kind != lock:
            continue
        has_door = True
        if holder == NO_ROOM:
            example = f"{plan.rooms[plan.start].name}: key {letter}"
            return on_line(link.line, f"lock {letter} has no key. Add a line like '{example}'.")
        is_met = link.one in played.order or link.other in played.order
        if is_met and not played.keys >> lock & 1:
            key = f"key {letter}, in '{plan.rooms[holder].name}',"
            return on_line(link.line, f"{key} cannot be reached without passing its own lock.")
    if holder == NO_ROOM or has_door:
        return ""
    fault = f"key {letter} opens nothing. Lock a link with it, as in 'Hub -{letter}- Cell'."
    return on_line(plan.rooms[holder].key_line, fault)
