"""What an editor's named objects mean as entities, in Tiled and LDtk alike."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from dunlab.core.errors import either, quoted
from dunlab.formats.importing.reading import so_were
from dunlab.model.pieces import DOOR_KINDS, PIECES, AnyKind, Kind
from dunlab.model.tiles import MOST_LOCKS, Entity, Facing

# What games call the ends, the surest first. "Spawn" alone may well be a monster's.
_END_NAMES = {
    Kind.START: (
        "(player|level|hero)?start(ing)?(point|pos|position)?"
        "|(player|hero)1?spawn(point)?|spawnplayer",
        "player1?|hero|entrance|entry|stairsup|upstairs",
        "spawn(point)?",
    ),
    Kind.EXIT: ("(level)?exit(point)?", "goal|finish|(level)?end(point)?|stairsdown|downstairs"),
}
_MOST_DOOR_TILES = 16


@dataclass
class Marker:
    """An object of a Tiled map, or an entity of an LDtk level."""

    kind: AnyKind | None  # None if it is none of dunlab's kinds, nor the designer's
    name: str
    get: Callable[[str], str]  # a property's text, which is empty if the object lacks it
    outline: Callable[[], Sequence[complex]]  # in tiles, with x as the real part


def find_ends(markers: Sequence[Marker], remarks: list[str]) -> None:
    """If no marker is of the kind start or exit, give that kind to any that is named like one."""
    others = [(each, plain(each.name)) for each in markers if each.kind is None]
    for end in sorted(_END_NAMES.keys() - {each.kind for each in markers}, reverse=True):
        for pattern in _END_NAMES[end]:
            if named := [each for each, name in others if re.fullmatch(pattern, name)]:
                remarks.append(f"The object {quoted(named[0].name)} was taken for the {end}.")
                for each in named:
                    each.kind = end
                break


def end_named(name: str) -> bool:
    return any(re.fullmatch(each, plain(name)) for names in _END_NAMES.values() for each in names)


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def entities_of(markers: Sequence[Marker], remarks: list[str]) -> list[Entity]:
    """An entity on the tile under each marker's middle. A door is on every tile that it covers."""
    entities, faults = list[Entity](), list[str]()
    for marker in markers:
        if not (kind := marker.kind):
            continue
        points, is_door = marker.outline(), kind in DOOR_KINDS
        xs = _tiles_along([point.real for point in points], is_door)
        ys = _tiles_along([point.imag for point in points], is_door)
        subject = f"The {kind} at ({xs[0]}, {ys[0]})"
        if len(xs) * len(ys) > _MOST_DOOR_TILES:
            faults.append(f"{subject} covers over {_MOST_DOOR_TILES} tiles, and was left out.")
            continue
        values = []
        for name, choices in _choices(PIECES[kind].looks).items():
            # Someone's own door may well have a `lock` that means something else.
            if (text := marker.get(name).lower() or choices[0]) not in choices:
                fault = f"{subject} has {name} {quoted(text)}, which was passed over"
                faults.append(f"{fault}: dunlab takes {either(choices)}.")
            values.append(text if text in choices else choices[0])
        facing, look, lock = Facing(values[0]), int(values[1]), int(values[2]) or None
        entities += (Entity(kind, x, y, facing, look, lock) for y in ys for x in xs)
    if faults:
        remarks.append(faults[0] + so_were(len(faults) - 1))
    return entities


def _tiles_along(places: Sequence[float], takes_all: bool) -> range:
    """The tiles whose middles lie between the places, or else the one at their middle."""
    first, stop, middle = (
        math.floor(round(place, 9))
        for place in (min(places) + 0.5, max(places) + 0.5, sum(places) / len(places))
    )
    return range(first, stop) if takes_all and stop - first > 1 else range(middle, middle + 1)


@cache
def _choices(looks: int) -> dict[str, list[str]]:
    """What each property of a kind may be. The first is its default."""
    return {
        "facing": [facing.value for facing in Facing],
        "look": [str(look) for look in range(looks)],
        "lock": [str(lock) for lock in range(MOST_LOCKS + 1)],
    }
