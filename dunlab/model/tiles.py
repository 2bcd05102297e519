"""What a level is made of: tiles, and the entities that stand on them."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

import numpy as np


class Tile(IntEnum):
    VOID = 0
    FLOOR = 1
    WALL = 2
    OBSTACLE = 3


class Kind(StrEnum):
    START = "start"
    EXIT = "exit"
    DOOR = "door"
    KEY = "key"
    CHEST = "chest"
    GARGOYLE = "gargoyle"
    CAGE = "cage"
    MANACLES = "manacles"
    BARREL = "barrel"
    POOL = "pool"
    SPAWNER = "spawner"
    MONSTER = "monster"
    TORCH = "torch"
    CRATE = "crate"


class Facing(StrEnum):
    """In the order of the stream's directions. South is down the screen."""

    SOUTH = "south"
    WEST = "west"
    NORTH = "north"
    EAST = "east"


ALCOVE_KINDS = (Kind.CHEST, Kind.GARGOYLE, Kind.CAGE, Kind.MANACLES, Kind.BARREL)
BLOCKING_KINDS = frozenset((*ALCOVE_KINDS, Kind.POOL, Kind.CRATE))
LOOT_KINDS = frozenset((Kind.CHEST, Kind.BARREL, Kind.CRATE))
LOOK_COUNTS = dict.fromkeys(Kind, 1) | {Kind.DOOR: 2, Kind.POOL: 3}
MOST_LOCKS = 5


@dataclass(frozen=True, slots=True)
class Entity:
    """Something on a floor tile. A locked door and its key share a `lock`, counted from 1."""

    kind: Kind
    x: int
    y: int
    facing: Facing = Facing.SOUTH
    look: int = 0
    lock: int | None = None

    @property
    def blocks(self) -> bool:
        return self.kind in BLOCKING_KINDS


# Kernels hold entities as four planes of bytes over the map. Kind 0 is an empty tile.
PLANES = 4
KIND, FACING, LOOK, LOCK = range(PLANES)
CODES = {kind: code for code, kind in enumerate(Kind, 1)}
START, EXIT, DOOR, KEY, CHEST, _, _, _, _, POOL, SPAWNER, MONSTER, TORCH, CRATE = CODES.values()
BLOCKS = np.array([False, *(kind in BLOCKING_KINDS for kind in Kind)])
IS_LOOT = np.array([False, *(kind in LOOT_KINDS for kind in Kind)])
