"""What a designer can ask of the furniture."""

from typing import Any

from dunlab.model.settings import Section, Settings, param, share
from dunlab.model.tiles import MOST_LOCKS


def _rate(default: float, label: str, help: str) -> Any:
    return share(default, label, help, Section.FURNITURE, needs=("furnish", True))


def _count(default: int, label: str, help: str, most: int) -> Any:
    return param(default, label, help, Section.FURNITURE, low=0, high=most, needs=("furnish", True))


class FurnitureSettings(Settings):
    furnish: bool = param(
        True, "Furnish", "Off leaves only the start and the exit.", Section.FURNITURE
    )
    alcove_rate: float = _rate(
        1.0, "Alcove pieces", "Chance of a chest, gargoyle, cage, manacles or barrel in a dead end."
    )
    door_rate: float = _rate(
        1.0, "Doors", "Chance of a door at each place for one in a one-wide corridor."
    )
    door_spacing: int = _count(6, "Door spacing", "The fewest steps between two doors.", 30)
    pool_rate: float = _rate(0.04, "Pools", "Chance of a pool in a corner.")
    spawner_rate: float = _rate(
        0.04, "Monster spawners", "Chance of a spawner on a tile with one solid side or none."
    )
    monsters_per_spawner: int = _count(
        1, "Monsters per spawner", "They stand within three steps of it.", 8
    )
    safe_distance: int = _count(
        5, "Safe distance", "No spawner or monster is within this many steps of the start.", 100
    )
    torch_rate: float = _rate(0.49, "Torches", "Chance of a torch on a tile with one solid side.")
    crate_rate: float = _rate(
        0.02, "Crates", "Chance of a crate on a tile with one solid side or none."
    )
    locks: int = _count(
        0, "Locked doors", "Doors that seal off part of the level, each with a key.", MOST_LOCKS
    )
