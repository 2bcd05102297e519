"""The words of the key: an entry for each room and passage, after one for the whole level."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from dunlab.core.arrays import Mask
from dunlab.core.wording import counted
from dunlab.formats.grids.text import STEPS
from dunlab.formats.tabletop.gm_pack.places import Opening, Place, Square, Way, side_of, ways
from dunlab.model.level import Level
from dunlab.model.pieces import DOOR_KINDS, PIECES, Kind, OwnKind
from dunlab.model.tiles import Entity
from dunlab.render.lettering import printable_name
from dunlab.render.spoilers import SCENERY

FEET = 5  # to a square
_MOST_ONWARD = 4  # rooms that are named beyond a passage
_LONGEST_LINK = 600  # Nobody would type a longer one.
_COMPASS = ("E", "SE", "S", "SW", "W", "NW", "N", "NE")
_ENDS = {Kind.START: "Start", Kind.EXIT: "Goal"}
_DANGERS = (Kind.MONSTER, Kind.SPAWNER, Kind.TRAP)
_ODD_DOORS = {Kind.SECRET_DOOR: "Secret", Kind.ONE_WAY_DOOR: "One way"}


class Row(NamedTuple):
    label: str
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
    for kind in ("room", "passage"):
        for place in places:
            if place.kind == kind and place.label:
                vault = printable_name(place.vault, "")
                title = f"{kind.capitalize()} {place.label}" + (f": {vault}" if vault else "")
                sheet = sheet_of(place.square)
                aside = f"sheet {sheet}, " * bool(sheet) + _at([place.square])
                rows = [*_size_and_state(place, mapped), *_contents(level, place), *_exits(place)]
                yield Entry(title, aside, rows)


def end_name(level: Level, kind: Kind) -> str:
    """What the start or the exit is."""
    storey = level.storey
    if kind is Kind.START:
        return (
            f"Stairs up to floor {storey.number - 1}" if storey and storey.number > 1 else "Way in"
        )
    is_last = not storey or storey.number == storey.stack.count
    return "Way out" if is_last or not storey else f"Stairs down to floor {storey.number + 1}"


def _overview(level: Level, places: Sequence[Place]) -> Iterator[Row]:
    found = defaultdict(list)
    for place in places:
        for piece in place.pieces:
            if piece.kind in (*_ENDS, *_ODD_DOORS) or piece.lock:
                way = f", opening {piece.facing}ward" * (piece.kind is Kind.ONE_WAY_DOOR)
                found[piece.kind, piece.lock].append(_where(piece, place) + way)
    for kind, label in _ENDS.items():
        for where in found[kind, None]:
            yield Row(label, f"{end_name(level, kind)}: {where}")
    for lock in sorted({lock for _, lock in found if lock}):
        doors, keys = (_listed(found[kind, lock]) for kind in (Kind.DOOR, Kind.KEY))
        door = f"Door {doors}." if doors else "It has no door."
        yield Row(f"Lock {lock}", f"{door} " + (f"Key {keys}." if keys else "It has no key."))
    for kind, label in _ODD_DOORS.items():
        for where in found[kind, None]:
            yield Row(label, f"Door {where}")
    labelled = Counter(place.kind for place in places if place.label)
    counts = [counted(labelled[kind], kind) for kind in ("room", "passage") if labelled[kind]]
    notable = (
        piece
        for piece in level.entities
        if piece.kind in (*_DANGERS, Kind.CHEST) or isinstance(piece.kind, OwnKind)
    )
    yield Row("In all", ", ".join((*counts, *_tally(notable))) or "Nothing")
    yield Row("Squares", f"Each is {FEET} ft. “At 12,7” is column 12, row 7 on the map's rulers.")
    if level.link:
        is_typable = len(level.link) <= _LONGEST_LINK
        yield Row("Link", level.link if is_typable else "Too long to print. Keep the recipe.")


def _where(piece: Entity, place: Place) -> str:
    if place.label:
        return f"in {place.name}"
    ends = (way.to for opening in place.openings for way in ways(opening, (place,)))
    names = [end.name for end in sorted(dict.fromkeys(filter(None, ends)), key=lambda p: p.steps)]
    at = _at([(piece.x, piece.y)])
    if not names:
        return at
    return f"{'between' if len(names) > 1 else 'off'} {_listed(names)}, {at}"


def _size_and_state(place: Place, mapped: Mask) -> Iterator[Row]:
    across, down = place.extent
    feet = f"{across * FEET} × {down * FEET} ft"
    if place.is_rectangle:
        yield Row("Size", f"{across} × {down} squares ({feet})")
    else:
        yield Row("Size", f"{len(place.squares):,} squares, within {across} × {down} ({feet})")
    shown = mapped[place.squares[:, 1], place.squares[:, 0]]
    if not shown.all():
        yield Row("Hidden", f"{'Part of it is not' if shown.any() else 'Not'} on the players' map")
    if place.is_cut_off:
        yield Row("Cut off", "No way leads here from the start")


def _contents(level: Level, place: Place) -> Iterator[Row]:
    groups = defaultdict(list)
    for piece in place.pieces:
        if piece.kind in _ENDS:
            yield Row(_ENDS[Kind(piece.kind)], end_name(level, Kind(piece.kind)), is_bold=True)
        else:
            groups[_heading(piece)].append(piece)
    for heading in ("Danger", "Treasure", "Holds", "Inside", "Scenery"):
        if pieces := groups[heading]:
            # A passage may run across the whole map, so all that matters in it gets its square.
            is_placed = heading != "Scenery" and place.kind == "passage"
            text = ("; " if is_placed else ", ").join(_tally(pieces, is_placed))
            yield Row(heading, text, is_bold=any(map(_is_barrier_or_key, pieces)))
    if not place.pieces:
        yield Row("Holds", "Nothing")


def _heading(piece: Entity) -> str:
    if isinstance(piece.kind, OwnKind):
        return "Holds"
    if piece.kind in SCENERY:
        return "Scenery"
    return (
        "Danger" if piece.kind in _DANGERS else "Inside" if piece.kind in DOOR_KINDS else "Treasure"
    )


def _is_barrier_or_key(piece: Entity) -> bool:
    return bool(piece.lock) or piece.kind in _ODD_DOORS


def _tally(pieces: Iterable[Entity], is_placed: bool = False) -> Iterator[str]:
    alike = defaultdict(list)
    for piece in pieces:
        alike[_noun(piece)].append(piece)
    for noun, same in sorted(alike.items()):
        first, count = same[0], len(same)
        # No plural can be guessed for these.
        if isinstance(first.kind, OwnKind) or first.lock or first.kind is Kind.ONE_WAY_DOOR:
            words = f"{count:,} × " * (count > 1 or not first.lock) + noun
        elif count > 1:
            words = f"{count:,} {PIECES[first.kind].count_name.replace('_', ' ')}"
        else:
            words = noun if first.kind is Kind.MANACLES else f"1 {noun}"
        yield f"{words} {_at((each.x, each.y) for each in same)}" if is_placed else words


def _noun(piece: Entity) -> str:
    if isinstance(piece.kind, OwnKind):
        return f"{printable_name(piece.kind, 'piece')} ({piece.kind.piece.glyph})"
    if piece.lock:
        return f"key {piece.lock}" if piece.kind is Kind.KEY else f"locked door (key {piece.lock})"
    if piece.kind is Kind.ONE_WAY_DOOR:
        return f"one-way door ({piece.facing}ward only)"
    return piece.kind.replace("_", " ")


def _exits(place: Place) -> Iterator[Row]:
    """The place's exits, clockwise from the north."""
    sided = [(side_of(place, opening), opening) for opening in place.openings]
    sided.sort(key=lambda each: ((each[0] + 2) % 8, each[1].outside[0]))
    on_side = Counter(side for side, _ in sided)
    for side, opening in sided:
        needs_square = on_side[side] > 1 or (place.kind == "passage" and not place.is_rectangle)
        at = f" ({_at([opening.outside[len(opening.outside) // 2]])})" * needs_square
        for way in ways(opening):
            is_bold = any(_is_barrier_or_key(door) for each in way.through for door in each.pieces)
            text = f"{_through(place, opening, way)} to {_destination(place, way.to)}{at}"
            yield Row(f"Exit {_COMPASS[side]}", text[0].upper() + text[1:], is_bold)
    if not sided:
        yield Row("Exits", "None")


def _through(origin: Place, opening: Opening, way: Way) -> str:
    words = [
        " and ".join(dict.fromkeys(_door_from(before, door) for door in each.pieces))
        if each.kind == "door"
        else "passage"
        for before, each in pairwise((origin, *way.through))
        if len(each.squares) > 1 or each.kind == "door"  # One square is only a doorway.
    ]
    width = round(math.dist(opening.inside[0], opening.inside[-1])) + 1
    return ", ".join(words) or (f"opening {width * FEET} ft wide" if width > 1 else "opening")


def _door_from(place: Place, door: Entity) -> str:
    """A door, as it is met by someone who comes from that place."""
    if door.kind is not Kind.ONE_WAY_DOOR:
        return _noun(door)
    east, south = STEPS[door.facing]
    opens = [door.x - east, door.y - south] in place.squares.tolist()
    return f"one-way door ({'no way back' if opens else 'shut from this side'})"


def _destination(origin: Place, place: Place | None) -> str:
    if place is None:
        return "a dead end"
    if place is origin:
        return f"another side of this {place.kind}"
    if place.kind == "room" or len(place.openings) > _MOST_ONWARD + 1:
        return place.name
    beyond = {way.to for opening in place.openings for way in ways(opening)} - {origin, place}
    rooms = sorted((each.label for each in beyond if each and each.kind == "room"), key=int)
    return place.name + f", then room {_listed(rooms, 'or')}" * bool(rooms)


def _at(squares: Iterable[Sequence[int]]) -> str:
    return "at " + " · ".join(f"{x},{y}" for x, y in squares)


def _listed(words: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
