"""What an editor's named objects mean as entities, in Tiled and LDtk alike."""

from collections.abc import Callable
from functools import cache

from dunlab.core.errors import either, quoted
from dunlab.model.pieces import PIECES, AnyKind, Kind
from dunlab.model.tiles import MOST_LOCKS, Entity, Facing

# What games call the ends, the surest first. "Spawn" alone may well be a monster's.
END_NAMES = {
    Kind.START: (
        "(player|level|hero)?start(ing)?(point|pos|position)?"
        "|(player|hero)1?spawn(point)?|spawnplayer",
        "player1?|hero|entrance|entry|stairsup|upstairs",
        "spawn(point)?",
    ),
    Kind.EXIT: ("(level)?exit(point)?", "goal|finish|(level)?end(point)?|stairsdown|downstairs"),
}


@cache
def _choices(looks: int) -> dict[str, list[str]]:
    """What each property of a kind may be. The first is its default."""
    return {
        "facing": [facing.value for facing in Facing],
        "look": [str(look) for look in range(looks)],
        "lock": [str(lock) for lock in range(MOST_LOCKS + 1)],
    }


def entity_of(
    kind: AnyKind, x: int, y: int, get: Callable[[str], str], faults: list[str]
) -> Entity:
    """`get` gives a property's text, which is empty if the object lacks it."""
    values = []
    for name, choices in _choices(PIECES[kind].looks).items():
        text = get(name).lower() or choices[0]
        # Someone's own door may well have a `lock` that means something else.
        if text not in choices:
            faults.append(
                f"The {kind} at ({x}, {y}) has {name} {quoted(text)}, which was passed over: "
                f"dunlab takes {either(choices)}."
            )
        values.append(text if text in choices else choices[0])
    facing, look, lock = values
    return Entity(kind, x, y, Facing(facing), int(look), int(lock) or None)
