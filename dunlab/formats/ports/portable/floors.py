"""Lays out one floor of a stack in a port."""

from typing import Any

from dunlab.core.rng import Seed64, seed_below
from dunlab.formats.ports.portable.checks import with_counts
from dunlab.formats.ports.portable.levels import new_draft
from dunlab.model.draft import Point, Stairs
from dunlab.model.floor_choice import is_on_floor
from dunlab.model.vaults import split_vaults
from dunlab.recipes.stairs import LaidFloor, PlannedFloor, lay_out_floor


def lay_out_numbered(
    settings: Any, below: Any, number: int, count: int, seed: Seed64, arrival: Point | None
) -> LaidFloor:
    """`settings` and `below` are ramped for this floor and the next, and are changed here."""
    floor = _floor(settings, number, count, seed, Stairs(number > 1, arrival))
    if number == count:
        return lay_out_floor(floor, None)
    return lay_out_floor(floor, _floor(below, number + 1, count, seed, Stairs()))


def _floor(settings: Any, number: int, count: int, seed: Seed64, stairs: Stairs) -> PlannedFloor:
    """Keep only what belongs to that floor. The first floor has the stack's own seed."""
    if not is_on_floor(settings.drawing_floors, number, count):
        settings.drawing = ""
    settings.vaults = _vaults_on_floor(settings.vaults, number, count)
    for row in range(len(settings.pieces)):
        if not is_on_floor(settings.pieces[row].floors, number, count):
            settings.pieces[row] = with_counts(settings.pieces[row], 0, 0)
    return PlannedFloor(
        new_draft(seed if number == 1 else seed_below(seed, number - 1), stairs), settings
    )


def _vaults_on_floor(vaults: str, number: int, count: int) -> str:
    """A heading ends with its vault's floors, as in `[Boss] required, floors last`."""
    kept = ""
    for heading, rows in split_vaults(vaults):
        options = heading[heading.find("]") + 1 :]
        place = options.find("floors ")
        if place < 0:
            kept += f"{heading}\n{rows}\n"
        elif is_on_floor(options[place + len("floors ") :], number, count):
            rest = options[:place].strip()
            kept += f"{heading[: heading.find(']') + 1]} {rest[: max(len(rest) - 1, 0)]}\n{rows}\n"
    return kept
