"""What a designer can ask of the furniture."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

from dunlab.model.settings import Section, Settings, param, share
from dunlab.model.tiles import MOST_LOCKS

# What can be asked for as a count, from `min_NAME` to `max_NAME`, and why it may fall short.
COUNTED = {
    "chests": "any more would be in the way",
    "monsters": "all other floor is taken, or is safe",
    "traps": "all other corridor is taken, safe or on the solution",
    "secret_doors": "no other room is a dead end, off the solution, with one narrow doorway",
}
NO_MOST = 10_000
_COUNT_STOPS = (*range(20), *range(20, 50, 5), *range(50, 100, 10), 100, 200, 500, 1000, NO_MOST)

_ALWAYS, _BY_TILE, _BY_ROLE = ("furnish", True), ("furnishing", "tiles"), ("furnishing", "areas")
_share = partial(share, section=Section.FURNITURE)
_number = partial(param, section=Section.FURNITURE, low=0)


def _count(default: int, label: str, help: str) -> Any:
    count = param(default, label, help, Section.COUNTS, low=0, high=NO_MOST, needs=_BY_ROLE)
    return replace(count, stops=_COUNT_STOPS)


def _least(things: str) -> Any:
    return _count(0, f"Fewest {things}", "If Most is set too, the seed picks between the two.")


def _most(things: str) -> Any:
    return _count(NO_MOST, f"Most {things}", f"{NO_MOST:,} is no limit.")


class FurnitureSettings(Settings):
    furnish: bool = param(
        True,
        "Furnish",
        "Off leaves only the start, the exit and your own pieces.",
        Section.FURNITURE,
    )
    furnishing: Literal["tiles", "areas"] = param(
        "tiles",
        "Place it",
        "By the walls round each tile, or by the part that each room and corridor plays.",
        Section.FURNITURE,
        choices={"tiles": "Tile by tile", "areas": "Room by room"},
        needs=_ALWAYS,
    )

    danger: float = _share(
        0.4, "Monsters", "The most danger is one monster for 16 tiles of floor.", needs=_BY_ROLE
    )
    danger_rise: float = _share(
        0.7,
        "Worse with depth",
        "At 0, monsters and traps are spread evenly. At 1, most are in the deepest areas.",
        needs=_BY_ROLE,
    )
    treasure: float = _share(
        0.4, "Treasure", "At its highest, one chest for 70 tiles of floor.", needs=_BY_ROLE
    )
    decor: float = _share(
        0.75,
        "Decor",
        "The chance that a room is a storeroom, cellar, prison, shrine or fountain.",
        needs=_BY_ROLE,
    )
    secret_chance: float = _share(
        0.3,
        "Secret rooms",
        "The share of dead-end rooms off the solution that get a secret door.",
        needs=_BY_ROLE,
    )
    trap_rate: float = _share(
        0.3,
        "Traps",
        "At its highest, one trap for 16 tiles of corridor. None is on the solution.",
        needs=_BY_ROLE,
    )
    torch_spacing: int = _number(
        6, "Torch spacing", "About how many steps apart. 0 is no torches.", high=30, needs=_BY_ROLE
    )

    alcove_rate: float = _share(
        1.0,
        "Alcove pieces",
        "Chance of a chest, gargoyle, cage, manacles or barrel in a dead end.",
        needs=_BY_TILE,
    )
    door_rate: float = _share(
        1.0, "Doors", "Chance of a door at each place for one.", needs=_ALWAYS
    )
    door_spacing: int = _number(
        6, "Door spacing", "The fewest steps between two doors.", high=30, needs=_BY_TILE
    )
    pool_rate: float = _share(0.04, "Pools", "Chance of a pool in a corner.", needs=_BY_TILE)
    spawner_rate: float = _share(
        0.04,
        "Monster spawners",
        "Chance of a spawner on a tile with one solid side or none.",
        needs=_BY_TILE,
    )
    monsters_per_spawner: int = _number(
        1, "Monsters per spawner", "They stand within three steps of it.", high=8, needs=_BY_TILE
    )
    safe_distance: int = _number(
        5,
        "Safe distance",
        "No spawner, monster or trap is within this many steps of the start.",
        high=100,
        needs=_ALWAYS,
    )
    torch_rate: float = _share(
        0.49, "Torches", "Chance of a torch on a tile with one solid side.", needs=_BY_TILE
    )
    crate_rate: float = _share(
        0.02, "Crates", "Chance of a crate on a tile with one solid side or none.", needs=_BY_TILE
    )
    locks: int = _number(
        0,
        "Locked doors",
        "Doors that seal off part of the level, each with a key.",
        high=MOST_LOCKS,
        needs=_ALWAYS,
    )

    min_chests: int = _least("chests")
    max_chests: int = _most("chests")
    min_monsters: int = _least("monsters")
    max_monsters: int = _most("monsters")
    min_traps: int = _least("traps")
    max_traps: int = _most("traps")
    min_secret_doors: int = _least("secret doors")
    max_secret_doors: int = _most("secret doors")
