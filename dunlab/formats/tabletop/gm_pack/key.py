"""The key: an entry for each room and passage, after one for the whole level."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from dunlab.core.arrays import Mask
from dunlab.core.wording import capitalised, counted, listed
from dunlab.formats.tabletop.gm_pack.description import FEET, name_of, noun, sentences, tally
from dunlab.formats.tabletop.gm_pack.places import FAR, Opening, Place, Square, Way, side_of, ways
from dunlab.model.level import Level
from dunlab.model.own_pieces import DANGER, REWARD, kinds_that_count_as
from dunlab.model.pieces import DOOR_KINDS, Kind, OwnKind
from dunlab.model.surfaces import IS_DEEP, SURFACE_LABELS
from dunlab.model.tiles import STEPS, Entity
from dunlab.render.lettering import printable_label
from dunlab.render.spoilers import SCENERY

_MOST_ONWARD = 4  # rooms that are named beyond a passage
_LONGEST_LINK = 600  # Nobody would type a longer one.
_COMPASS = ("E", "SE", "S", "SW", "W", "NW", "N", "NE")
_ENDS = {Kind.START: "Start", Kind.EXIT: "Goal"}
_ODD_DOORS = {Kind.SECRET_DOOR: "Secret", Kind.ONE_WAY_DOOR: "One way"}


class Row(NamedTuple):
    label: str  # Without one, the text runs across the whole column.
    text: str
    is_bold: bool = False


class Entry(NamedTuple):
    title: str
    aside: str  # where to find it
    rows: list[Row]


def entries(
    level: Level, places: Sequence[Place], mapped: Mask, sheet_of: Callable[[Square], str]
) -> Iterator[Entry]:
    yield Entry("At a glance", "", list(_overview(level, places)))
    for place in sorted((each for each in places if each.label), key=_turn_in_key):
        name = f": {name_of(level, place)}" if place.kind == "room" else ""
        sheet = sheet_of(place.square)
        aside = f"sheet {sheet}, " * bool(sheet) + _at([place.square])
        rows = [Row("", sentences(level, place)), *_contents(level, place, mapped)]
        yield Entry(capitalised(place.name) + name, aside, [*rows, *_exits(level, place)])


def _turn_in_key(place: Place) -> tuple[bool, int]:
    return place.kind == "passage", int(place.label.removeprefix("P"))


def end_name(level: Level, kind: Kind) -> str:
    """What the start or the exit is."""
    number, count = (level.storey.number, level.storey.stack.count) if level.storey else (1, 1)
    if kind is Kind.START:
        return f"Stairs up to floor {number - 1}" if number > 1 else "Way in"
    return f"Stairs down to floor {number + 1}" if number < count else "Way out"


def _overview(level: Level, places: Sequence[Place]) -> Iterator[Row]:
    found = defaultdict(list)
    for place in places:
        # A wide door is a piece on each of its squares, and is listed once.
        for piece in {(each.kind, each.lock): each for each in place.pieces}.values():
            if piece.kind in (*_ENDS, *_ODD_DOORS) or piece.lock:
                way = f", opening {piece.facing}ward" * (piece.kind is Kind.ONE_WAY_DOOR)
                found[piece.kind, piece.lock].append(_where(piece, place) + way)
    for kind, label in _ENDS.items():
        for where in found[kind, None]:
            yield Row(label, f"{end_name(level, kind)}: {where}")
    for lock in sorted({lock for _, lock in found if lock}):
        doors, keys = (listed(found[kind, lock]) for kind in (Kind.DOOR, Kind.KEY))
        door = f"Door {doors}." if doors else "It has no door."
        yield Row(f"Lock {lock}", f"{door} " + (f"Key {keys}." if keys else "It has no key."))
    for kind, label in _ODD_DOORS.items():
        for where in found[kind, None]:
            yield Row(label, f"Door {where}")
    labelled = Counter(place.kind for place in places if place.label)
    counts = [counted(labelled[kind], kind) for kind in ("room", "passage") if labelled[kind]]
    yield Row("In all", listed(counts) or "Nothing")
    for heading, pieces in _by_heading(level, level.entities):
        if things := tally(each for each in pieces if each.kind not in DOOR_KINDS):
            yield Row(heading, capitalised(", ".join(things)))
    yield Row("Squares", f"Each is {FEET} ft. “At 12,7” is column 12, row 7 on the map's rulers.")
    if level.link:
        is_typable = len(level.link) <= _LONGEST_LINK
        yield Row("Link", level.link if is_typable else "Too long to print. Keep the recipe.")


def _where(piece: Entity, place: Place) -> str:
    if place.label:
        return f"in {place.name}"
    ends = (way.to for opening in place.openings for way in ways(opening, (place,)))
    names = [end.name for end in sorted(dict.fromkeys(filter(None, ends)), key=lambda p: p.steps)]
    beside = f"{'between' if len(names) > 1 else 'off'} {listed(names)}, " * bool(names)
    return beside + _at([(piece.x, piece.y)])


def _contents(level: Level, place: Place, mapped: Mask) -> Iterator[Row]:
    if not (shown := place.on(mapped)).all():
        yield Row("Hidden", f"{'Part of it is not' if shown.any() else 'Not'} on the players' map")
    if place.steps == FAR:
        yield Row("Cut off", "No way leads here from the start")
    for kind, label in _ENDS.items():
        if any(piece.kind is kind for piece in place.pieces):
            yield Row(label, end_name(level, kind), is_bold=True)
    for heading, pieces in _by_heading(level, place.pieces):
        text = ", ".join(tally(pieces))
        if place.kind == "passage":  # It may cross the whole map, so each piece gets its square.
            alike = (
                [each for each in pieces if noun(each) == n] for n in sorted({*map(noun, pieces)})
            )
            text = "; ".join(f"{tally(same)[0]} {_at((p.x, p.y) for p in same)}" for same in alike)
        yield Row(heading, capitalised(text), is_bold=any(map(_is_barrier_or_key, pieces)))
    for own in dict.fromkeys(p.kind for p in place.pieces if isinstance(p.kind, OwnKind)):
        if note := level.draft.own[own.place].note:
            yield Row("Note", f"{printable_label(own)}: {note}")


def _by_heading(level: Level, pieces: Iterable[Entity]) -> list[tuple[str, list[Entity]]]:
    """All but the ends and the scenery, under each heading that has any."""
    headings = dict.fromkeys((Kind.KEY, *kinds_that_count_as(REWARD, level.draft.own)), "Treasure")
    headings |= dict.fromkeys(kinds_that_count_as(DANGER, level.draft.own), "Danger")
    groups: dict[str, list[Entity]] = {"Danger": [], "Treasure": [], "Holds": []}
    for piece in pieces:
        if piece.kind not in SCENERY and piece.kind not in _ENDS:
            groups[headings.get(piece.kind, "Holds")].append(piece)
    return [(heading, group) for heading, group in groups.items() if group]


def _is_barrier_or_key(piece: Entity) -> bool:
    return bool(piece.lock) or piece.kind in _ODD_DOORS


def _exits(level: Level, place: Place) -> Iterator[Row]:
    """The place's exits, clockwise from the north."""
    sided = [(side_of(place, opening), opening) for opening in place.openings]
    sided.sort(key=lambda each: ((each[0] + 2) % 8, each[1].outside[0]))
    on_side = Counter(side for side, _ in sided)
    for side, opening in sided:
        needs_square = on_side[side] > 1 or (place.kind == "passage" and not place.is_rectangle)
        at = f" ({_at([opening.outside[len(opening.outside) // 2]])})" * needs_square
        for way in ways(opening):
            is_bold = any(_is_barrier_or_key(door) for each in way.through for door in each.pieces)
            text = f"{_through(level, place, opening, way)} to {_destination(place, way.to)}{at}"
            yield Row(f"Exit {_COMPASS[side]}", capitalised(text), is_bold)


def _through(level: Level, origin: Place, opening: Opening, way: Way) -> str:
    words = [
        _doors(each, before) if each.kind == "door" else "passage"
        for before, each in pairwise((origin, *way.through))
        if len(each.squares) > 1 or each.kind == "door"  # One square is only a doorway.
    ]
    width = round(math.dist(opening.inside[0], opening.inside[-1])) + 1
    text = ", ".join(words) or (f"opening {width * FEET} ft wide" if width > 1 else "opening")
    pairs = zip(opening.inside, opening.outside, strict=True)
    deep = [[s for x, y in pair if IS_DEEP[s := level.surface[y, x]]] for pair in pairs]
    return f"{text}, barred by {SURFACE_LABELS[deep[0][0]].lower()}," if all(deep) else text


def _doors(doors: Place, before: Place) -> str:
    """The doors, as they are met by someone who comes from the place before them."""
    nouns = dict.fromkeys(noun(door) for door in doors.pieces if door.kind is not Kind.ONE_WAY_DOOR)
    for door in (each for each in doors.pieces if each.kind is Kind.ONE_WAY_DOOR):
        opens = (before.squares + STEPS[door.facing] == (door.x, door.y)).all(axis=1).any()
        nouns[f"one-way door ({'no way back' if opens else 'shut from this side'})"] = None
    return " and ".join(nouns)


def _destination(origin: Place, place: Place | None) -> str:
    if place is None:
        return "a dead end"
    if place is origin:
        return f"another side of this {place.kind}"
    if place.kind == "room" or len(place.openings) > _MOST_ONWARD + 1:
        return place.name
    beyond = {way.to for opening in place.openings for way in ways(opening)} - {origin, place}
    rooms = sorted((each.label for each in beyond if each and each.kind == "room"), key=int)
    return place.name + f", then room {listed(rooms, 'or')}" * bool(rooms)


def _at(squares: Iterable[Sequence[int]]) -> str:
    return "at " + " · ".join(f"{x},{y}" for x, y in squares)
