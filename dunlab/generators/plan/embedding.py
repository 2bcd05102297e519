"""Finds an order for the links round each room in which no two of them need cross.

This is the algorithm of Demoucron, Malgrange and Pertuiset. Links are added path by path, and part
the plane into *faces*. What is still to add falls into *fragments*, each of which hangs together
and so must lie in a single face. The fragment that the fewest faces could hold goes next.

Each link is two *darts*, one each way: `2 * link` and `2 * link + 1`. Following `after` from a dart
goes once round a face.
"""

from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, Mask, counting, filled, new_ints, new_mask
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Stream, between
from dunlab.core.union_find import find, join

NO_DART = -1


class Embedding(NamedTuple):
    heads: Ints  # by dart, the room that it leads to
    after: Ints  # by dart, the next round its face, or NO_DART if its link is not added
    has_room: Mask  # by room, whether it is added
    dropped: Mask  # by link, whether it would have to cross another


class _Choice(NamedTuple):
    rank: int  # The lowest goes next.
    dart: int  # It leads from a room that is added into the fragment.
    corner: int  # a dart that leads to that room in the face chosen, or NO_DART if no face will do
    contacts: int  # how many added rooms the fragment touches


@kernel
def embed(heads: Ints, room_count: int, first: int, stream: Stream) -> Embedding:
    """The `first` link should be part of a loop, if there is any."""
    links = len(heads) // 2
    graph = Embedding(heads, filled(2 * links, NO_DART), new_mask(room_count), new_mask(links))
    for dart in range(2 * first, min(2 * first + 2, 2 * links)):
        graph.after[dart], graph.has_room[heads[dart]] = dart ^ 1, True
    choice = _next_choice(graph, stream)
    while choice.dart != NO_DART:
        if choice.corner == NO_DART:
            graph.dropped[choice.dart // 2] = True
        elif choice.contacts == 1:
            _add_dart(graph, choice.dart, choice.corner)
        else:
            _add_path(graph, _fragments(graph), choice.dart, choice.corner)
        choice = _next_choice(graph, stream)
    return graph


@kernel
def _next_choice(graph: Embedding, stream: Stream) -> _Choice:
    fragments, best = _fragments(graph), _Choice(NO_LIMIT, NO_DART, NO_DART, 0)
    for link in range(len(fragments)):
        if fragments[link] == link:
            choice = _choice_for(graph, fragments, link, stream)
            best = choice if choice.rank < best.rank else best
    return best


@kernel
def _fragments(graph: Embedding) -> Ints:
    """For each link that is still to add, the first link of its fragment. Others have -1."""
    sets, link_at = counting(len(graph.dropped)), filled(len(graph.has_room), -1)
    for dart in range(len(graph.heads)):
        room = graph.heads[dart]
        if not (graph.has_room[room] or graph.dropped[dart // 2]):
            link_at[room] = dart // 2 if link_at[room] < 0 else link_at[room]
            join(sets, link_at[room], dart // 2)
    fragments = filled(len(sets), -1)
    for link in range(len(sets)):
        if graph.after[2 * link] == NO_DART and not graph.dropped[link]:
            fragments[link] = find(sets, link)
    return fragments


@kernel
def _choice_for(graph: Embedding, fragments: Ints, fragment: int, stream: Stream) -> _Choice:
    """What hangs from one room takes its longest face, which leaves it most space."""
    heads, after = graph.heads, graph.after
    # For each room that the fragment touches, this is the last face in which it was counted.
    counted_in, contacts, size, way_in, ways = new_ints(len(graph.has_room)), 0, 0, 0, 0
    for dart in range(len(heads)):
        if fragments[dart // 2] == fragment:
            size += 1
            if graph.has_room[heads[dart]]:
                contacts, ways = contacts + (counted_in[heads[dart]] == 0), ways + 1
                counted_in[heads[dart]] = -1
                way_in = dart ^ 1 if between(stream, 1, ways) == 1 else way_in
    is_walked, faces, best, best_merit = new_mask(len(heads)), 0, NO_DART, -NO_LIMIT
    for first in range(len(heads)):
        dart, length, met, corner, corners = first, 0, 0, NO_DART, 0
        while after[dart] != NO_DART and not is_walked[dart]:
            if counted_in[heads[dart]] != 0 and counted_in[heads[dart]] != first + 1:
                counted_in[heads[dart]], met = first + 1, met + 1
            if heads[dart] == heads[way_in ^ 1]:
                corners += 1
                corner = dart if between(stream, 1, corners) == 1 else corner
            is_walked[dart] = True
            dart, length = after[dart], length + 1
        if met == contacts:
            faces, merit = (
                faces + 1,
                between(stream, 0, 4) + (4 * length if contacts == 1 else -length),
            )
            if merit > best_merit:
                best, best_merit = corner, merit
    rank = min(faces, 2) if contacts > 1 else 3 + len(heads) - size
    return _Choice(rank, way_in, best, contacts)


@inner
def _add_dart(graph: Embedding, dart: int, corner: int) -> None:
    """Add a link that leads out of a corner of a face, and for now ends in the middle of it."""
    after = graph.after
    after[dart], after[dart ^ 1] = dart ^ 1, after[corner]
    after[corner], graph.has_room[graph.heads[dart]] = dart, True


@kernel
def _add_path(graph: Embedding, fragments: Ints, dart: int, corner: int) -> None:
    """Add a shortest path through a fragment to another room that it touches, splitting a face."""
    heads, after, has_room = graph.heads, graph.after, graph.has_room
    fragment, source = fragments[dart // 2], heads[corner]
    onward = filled(len(has_room), NO_DART)  # for each room on the way, the dart to leave it by
    while not has_room[heads[dart]] and onward[heads[dart]] == NO_DART:
        known = onward.copy()
        for each in range(len(heads)):
            tail, head = heads[each ^ 1], heads[each]
            leads_on = known[head] != NO_DART or (has_room[head] and head != source)
            if fragments[each // 2] == fragment and leads_on and not has_room[tail]:
                onward[tail] = each if onward[tail] == NO_DART else onward[tail]
    target = heads[dart]
    while not has_room[target]:
        target = heads[onward[target]]
    corner, last = _nearest_corners(graph, corner, target)
    while not has_room[heads[dart]]:
        _add_dart(graph, dart, corner)
        corner, dart = dart, onward[heads[dart]]
    _add_dart(graph, dart, corner)
    after[dart], after[last] = after[last], dart ^ 1


@inner
def _nearest_corners(graph: Embedding, corner: int, target: int) -> tuple[int, int]:
    """A face may pass a room more than once. The path takes the corners that enclose the least."""
    heads, source = graph.heads, graph.heads[corner]
    best, shortest, seen, steps = (corner, corner), NO_LIMIT, corner, 0
    dart, is_round = corner, False
    while not is_round:
        dart, steps = graph.after[dart], steps + 1
        is_round = dart == corner
        if heads[dart] in (source, target):
            if heads[dart] != heads[seen] and steps < shortest:
                best, shortest = (seen, dart) if heads[dart] == target else (dart, seen), steps
            seen, steps = dart, 0
    return best


@kernel
def faces_of(graph: Embedding) -> Ints:
    """For each dart, the first dart of its face. One that is not added has NO_DART."""
    faces = filled(len(graph.after), NO_DART)
    for first in range(len(faces)):
        dart = first
        while graph.after[dart] != NO_DART and faces[dart] == NO_DART:
            faces[dart] = first
            dart = graph.after[dart]
    return faces
