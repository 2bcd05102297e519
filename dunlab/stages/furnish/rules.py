"""Where each kind of piece goes when furnishing by role. See `tags` for the words."""

from functools import cache
from typing import NamedTuple

from dunlab.core.arrays import NO_LIMIT, Ints, ints_of
from dunlab.core.jit import inner
from dunlab.model import tiles as kind
from dunlab.model.areas import DECOR_THEMES
from dunlab.stages.furnish.tags import (
    ALCOVE,
    ALTERNATE,
    BY_CHEST,
    BY_STORES,
    CENTRE,
    CORNER,
    CROWDED,
    DOOR_REACH,
    DOOR_SPOT,
    DOORWAY,
    ENTRANCE,
    FAR_WALL,
    IN_DEAD_END,
    IN_LAIR,
    IN_ROOM,
    JUST_LOCKED,
    LIT,
    MIDDLE,
    NEAR_DOOR,
    NEAR_TRAP,
    ON_WAY,
    OPEN,
    PASSAGE,
    SAFE,
    SECRET_SPOT,
    TORCH_SPOT,
    WALL,
)

# Rules come in groups. Each group is followed for one purpose, with its rules in their order.
DOORS, SECRET_DOORS, CHESTS, SPARE_CHESTS, LOCKED_CHESTS, SPARE_LOCKED_CHESTS = range(6)
TORCHES, DECOR, SPAWNERS, MONSTERS, TRAPS, SPARE_TRAPS = range(6, 12)

THEME_COUNT = len(DECOR_THEMES)
STOREROOM, CELLAR, PRISON, SHRINE, FOUNTAIN = range(1, THEME_COUNT + 1)


class Placement(NamedTuple):
    """A rule. Those for one kind that follow each other share an allowance, best place first."""

    kind: int
    needs: int  # A cell must have all of these tags...
    avoids: int = 0  # ...and none of these.
    marks: int = 0  # Each piece adds this tag to all within `reach` steps of it.
    reach: int = 0
    most: int = NO_LIMIT  # The allowance in one area is this many...
    per_ten: int = 0  # ...and this many more for every ten tiles that the area is across.
    theme: int = 0  # If it is set, the rule holds only in areas with this theme.


class RuleBook(NamedTuple):
    """All the rules as plain numbers, since a kernel cannot take a list."""

    first: Ints  # Group `g` has the rules from `first[g]` up to `first[g + 1]`.
    fields: Ints  # the eight fields of each rule in turn


def _groups(torch_spacing: int) -> list[list[Placement]]:
    """The rules of each group, in the order of the groups' numbers."""
    return [
        [Placement(kind.DOOR, DOOR_SPOT, NEAR_DOOR, NEAR_DOOR, DOOR_REACH)],
        [Placement(kind.SECRET_DOOR, SECRET_SPOT, NEAR_DOOR | ON_WAY, NEAR_DOOR, DOOR_REACH)],
        _showy_chests(0),
        _spare_chests(0),
        _showy_chests(JUST_LOCKED),
        _spare_chests(JUST_LOCKED),
        _torches(torch_spacing),
        _decor(),
        [
            Placement(kind.SPAWNER, CENTRE | IN_ROOM, SAFE, IN_LAIR, 3, most=1),
            Placement(kind.SPAWNER, OPEN | IN_ROOM, SAFE | ENTRANCE | IN_LAIR, IN_LAIR, 3),
        ],
        [
            Placement(kind.MONSTER, OPEN | IN_LAIR, SAFE | CROWDED | ENTRANCE, CROWDED, 1),
            Placement(kind.MONSTER, OPEN, SAFE | CROWDED | ENTRANCE, CROWDED, 1),
            Placement(kind.MONSTER, 0, SAFE | CROWDED | DOORWAY, CROWDED, 1),
            Placement(kind.MONSTER, 0, SAFE, CROWDED, 1),
        ],
        [_trap(DOORWAY | ALCOVE | NEAR_TRAP)],
        [_trap(0)],
    ]


def _showy_chests(needs: int) -> list[Placement]:
    rules: list[Placement] = []
    for spot in (
        ALCOVE,
        WALL | MIDDLE | FAR_WALL,
        WALL | MIDDLE,
        CORNER | IN_ROOM,
        CORNER | IN_DEAD_END,
        WALL | IN_ROOM,
    ):
        rules.append(Placement(kind.CHEST, spot | needs, SAFE | ENTRANCE | BY_CHEST, BY_CHEST, 1))
    return rules


def _spare_chests(needs: int) -> list[Placement]:
    return [
        Placement(kind.CHEST, needs, SAFE | PASSAGE, BY_CHEST, 1),
        Placement(kind.CHEST, needs, PASSAGE, BY_CHEST, 1),
    ]


def _torches(spacing: int) -> list[Placement]:
    """Torches go in step along the walls, then one in a room without, then where it is dark."""
    if spacing == 0:
        return []
    return [
        Placement(kind.TORCH, WALL | TORCH_SPOT, 0, LIT, spacing - 1),
        Placement(kind.TORCH, WALL | MIDDLE | FAR_WALL, 0, LIT, spacing - 1, most=1),
        Placement(kind.TORCH, WALL | MIDDLE, 0, LIT, spacing - 1, most=1),
        Placement(kind.TORCH, WALL | IN_ROOM, 0, LIT, spacing - 1, most=1),
        Placement(kind.TORCH, WALL | MIDDLE, LIT, LIT, spacing - 1),
        Placement(kind.TORCH, WALL, LIT, LIT, spacing - 1),
    ]


def _decor() -> list[Placement]:
    return [
        Placement(kind.CRATE, CORNER | IN_ROOM, ENTRANCE, BY_STORES, 1, 0, 4, STOREROOM),
        _along(STOREROOM, kind.CRATE, WALL | BY_STORES, 8),
        _along(STOREROOM, kind.BARREL, WALL | BY_STORES, 3),
        _in_a_nook(STOREROOM, kind.BARREL),
        _along(CELLAR, kind.BARREL, WALL | FAR_WALL, 10),
        _along(CELLAR, kind.BARREL, CORNER | FAR_WALL, 10),
        _in_a_nook(CELLAR, kind.CRATE),
        _along(PRISON, kind.CAGE, CORNER | FAR_WALL, 7),
        _along(PRISON, kind.CAGE, WALL | FAR_WALL | ALTERNATE, 3),
        _along(PRISON, kind.MANACLES, WALL | ALTERNATE, 4),
        _in_a_nook(PRISON, kind.CAGE),
        Placement(kind.GARGOYLE, WALL | BY_CHEST | IN_ROOM, ENTRANCE, theme=SHRINE),
        _along(SHRINE, kind.GARGOYLE, CORNER, 12),
        _in_a_nook(SHRINE, kind.GARGOYLE),
        Placement(kind.POOL, CENTRE, ENTRANCE, theme=FOUNTAIN),
        _along(FOUNTAIN, kind.GARGOYLE, CORNER | FAR_WALL, 6),
        _in_a_nook(FOUNTAIN, kind.POOL),
    ]


def _along(theme: int, code: int, spot: int, per_ten: int) -> Placement:
    """A rule for pieces in a room, of which a larger room has more."""
    return Placement(code, spot | IN_ROOM, ENTRANCE, most=0, per_ten=per_ten, theme=theme)


def _in_a_nook(theme: int, code: int) -> Placement:
    return Placement(code, ALCOVE, ENTRANCE | NEAR_DOOR, most=1, per_ten=1, theme=theme)


def _trap(avoids: int) -> Placement:
    return Placement(kind.TRAP, 0, SAFE | ON_WAY | IN_ROOM | avoids, NEAR_TRAP, 3)


@cache
def rule_book(torch_spacing: int) -> RuleBook:
    first = [0]
    fields: list[int] = []
    for group in _groups(torch_spacing):
        for rule in group:
            # Whatever blocks keeps off the ways that the solution takes.
            avoids = rule.avoids | (ON_WAY if kind.BLOCKS[rule.kind] else 0)
            fields.extend([rule.kind, rule.needs, avoids, rule.marks])
            fields.extend([rule.reach, rule.most, rule.per_ten, rule.theme])
        first.append(len(fields) // 8)
    return RuleBook(ints_of(first), ints_of(fields))


@inner
def rule_at(fields: Ints, number: int) -> Placement:
    at = 8 * number
    code, needs, avoids, marks = fields[at], fields[at + 1], fields[at + 2], fields[at + 3]
    reach, most, per_ten, theme = fields[at + 4], fields[at + 5], fields[at + 6], fields[at + 7]
    return Placement(code, needs, avoids, marks, reach, most, per_ten, theme)
