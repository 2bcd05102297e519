"""Tries to lay a plan on the map again and again, until every link is laid.

The rooms come in the order in which a player meets them, so a link that cannot be dug only closes
a loop.
"""

from dataclasses import dataclass

from dunlab.core.arrays import NO_LIMIT, Mask, count_true, ints_of, new_ints, new_mask
from dunlab.core.rng import Stream, draw_below
from dunlab.generators.plan.attempt import begin_attempt, lay_room
from dunlab.generators.plan.casting import Cast, Mould, moulds_for, poses_for
from dunlab.generators.plan.drawn_parts import DrawnPart, Ends, join_own_parts, put_parts
from dunlab.generators.plan.embedding import Embedding, embed
from dunlab.generators.plan.graph import LARGE, Plan, far_end
from dunlab.generators.plan.ground import new_ground
from dunlab.generators.plan.guide import Guide, Places, rough_places
from dunlab.generators.plan.layout import (
    IF_UNPLAYABLE,
    PER_LINK,
    PER_ROOM,
    Layout,
    Shape,
    join_anywhere,
    site_of,
)
from dunlab.generators.plan.play import NO_LINK, Playthrough, play
from dunlab.generators.plan.side_rooms import SideRoom, add_side_rooms

_MOST_TRIES = 60
_MOST_CELLS = 30_000_000  # A vast map gets fewer tries, which together have about so many cells.
# A whole layout is tried again if it has a long corridor. A small plan can afford to be pickier.
_SMALL_PLAN = 24
_LONG_IN_SMALL, _LONG_IN_LARGE = 7, 20
_SHRINKING, _SMALLEST_SCALE = 0.95, 0.5  # Rooms shrink from try to try, until one is whole.


@dataclass(eq=False)
class Brief:
    """All that stays the same from try to try."""

    plan: Plan
    played: Playthrough
    cast: Cast
    side_rooms: list[SideRoom]
    parts: list[DrawnPart]
    ends: Ends
    rock: Mask  # that which is drawn
    stride: int


def lay_plan(brief: Brief, stream: Stream) -> Layout:
    """The best of some tries. They are counted, so a seed gives the same one on any machine."""
    best, scale = _one_try(brief, 1.0, stream, NO_LIMIT), 1.0
    rooms = len(brief.plan.rooms)
    spare = 1 + max(_SMALL_PLAN - rooms, 0) // 8
    too_long = _LONG_IN_SMALL if rooms <= _SMALL_PLAN else _LONG_IN_LARGE
    for _ in range(min(_MOST_TRIES, 4 + _MOST_CELLS // len(brief.rock))):
        if best.flaws > best.inevitable:
            scale = max(scale * _SHRINKING, _SMALLEST_SCALE)
        elif spare and (best.flaws or best.longest >= too_long):
            spare -= 1
        else:
            break
        latest = _one_try(brief, scale, stream, best.flaws)
        if latest.flaws < best.flaws or (latest.flaws == 0 and latest.longest < best.longest):
            best = latest
    return best


def _embedded(brief: Brief, stream: Stream) -> Embedding:
    heads: list[int] = []
    loops: list[int] = []
    for index in range(len(brief.plan.links)):
        heads.append(brief.plan.links[index].other)
        heads.append(brief.plan.links[index].one)
        if index not in brief.played.ways_in:
            loops.append(index)
    first = loops[draw_below(stream, len(loops))] if loops else 0
    return embed(ints_of(heads), len(brief.plan.rooms), first, stream)


def _laying_order(plan: Plan, played: Playthrough) -> list[int]:
    """Places in the order of play. Loops and the ways to keys come first, and dead ends after."""
    links_left, is_spare = new_ints(len(plan.rooms)), new_mask(len(plan.rooms))
    for room in range(len(plan.rooms)):
        links_left[room] = len(plan.rooms[room].links)
    for place in range(len(played.order) - 1, 0, -1):
        room = played.order[place]
        if links_left[room] == 1 and room != played.exit and not plan.rooms[room].keys:
            is_spare[room], parent = True, far_end(plan.links[played.ways_in[place]], room)
            links_left[parent] -= 1
    order: list[int] = []
    for turn in range(2):
        for place in range(len(played.order)):
            if int(is_spare[played.order[place]]) == turn:
                order.append(place)
    return order


def _one_try(brief: Brief, scale: float, stream: Stream, bound: int) -> Layout:
    """It is given up as soon as it has more flaws than `bound`."""
    plan, played, ends, graph = brief.plan, brief.played, brief.ends, _embedded(brief, stream)
    left_out = new_mask(len(plan.links))
    if count_true(graph.dropped) and _is_playable(brief, graph.dropped, len(plan.rooms)):
        played, left_out = play(plan, graph.dropped, ends.exit_room), graph.dropped
    ground = new_ground(brief.rock, brief.stride, brief.cast.body)
    layout = Layout(ground, len(brief.parts), new_ints(len(plan.rooms)), ~new_mask(len(plan.links)))
    moulds = moulds_for(brief.cast, plan, stream)
    layout.flaws = layout.inevitable = PER_LINK * count_true(left_out)
    wishes, spaces = _rough_places(brief, graph, moulds, scale, stream)
    shapes: list[Shape] = []
    for index in range(len(moulds)):
        space = 1.0 if plan.rooms[index].size == LARGE else int(spaces[index]) / 100
        poses = poses_for(brief.cast, moulds[index], space, scale, stream)
        shapes.append(Shape(moulds[index].vault, poses, len(plan.rooms[index].links)))
    unjoined = put_parts(layout, brief.parts, ends, shapes)
    attempt = begin_attempt(plan, layout, wishes, left_out)
    for place in _laying_order(plan, played):
        room = played.order[place]
        if lay_room(attempt, room, shapes[room], played.ways_in[place]):
            join_own_parts(layout, brief.parts, unjoined, ends, room)
        else:
            layout.flaws += PER_ROOM
        if layout.flaws > bound:
            return layout
    if layout.places[ends.exit_room] and not attempt.is_joined[ends.exit_room]:
        join_anywhere(layout, site_of(layout, ends.exit_room))  # It was built round stairs.
    for part in unjoined:
        join_anywhere(layout, brief.parts[part].site)
    layout.is_playable = layout.flaws == 0 or _is_playable(
        brief, layout.missing, len(layout.placed)
    )
    for part in unjoined:
        # An end that is joined to the wrong room may be on the wrong side of a door.
        if brief.parts[part].has_start or brief.parts[part].has_exit:
            layout.is_playable = False
    layout.flaws += 0 if layout.is_playable else IF_UNPLAYABLE
    add_side_rooms(layout, brief.side_rooms, brief.cast, ends.exit_room, scale, stream)
    return layout


def _rough_places(
    brief: Brief, graph: Embedding, moulds: list[Mould], scale: float, stream: Stream
) -> Places:
    sides: list[int] = []
    for mould in moulds:
        # A vault cannot shrink to leave space for corridors, so it is given more.
        gap = brief.cast.gap + (int(8 * (1 - scale)) if mould.vault is not None else 0)
        sides.append(mould.width + gap)
        sides.append(mould.height + gap)
    pins = new_ints(len(moulds))
    pins[brief.ends.exit_room] = brief.ends.exit
    pins[brief.ends.start_room] = brief.ends.start
    bounds = brief.stride - 2, len(brief.rock) // brief.stride - 2
    return rough_places(Guide(graph, ints_of(sides), pins, bounds), stream)


def _is_playable(brief: Brief, missing: Mask, rooms: int) -> bool:
    """Whether that many rooms can be reached, and the exit from anywhere."""
    played = play(brief.plan, missing, brief.played.exit)
    is_sound = played.exit in played.order and played.point_of_no_return == NO_LINK
    return is_sound and len(played.order) == rooms
