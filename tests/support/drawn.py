"""Judges a level against its drawing and its vaults, from its public attributes alone."""

import re

import numpy as np

from tests.support import checker
from tests.support.levels import text_rows

# What goes on drawn floor when there is no other.
ESSENTIALS = "<>abcde"
_PLACE = re.compile(r"row (\d+), column (\d+)")


def picture(level):
    """The level's characters as an array, with all that is solid as `#`."""
    return as_array("\n".join(text_rows(level)))


def as_array(text):
    rows = re.sub("[~O]", "#", text).split()
    return np.array([list(row.ljust(max(map(len, rows)), "?")) for row in rows])


def at(x, y, text):
    """A drawing with its top left on that tile."""
    return "\n".join(["?"] * y + ["?" * x + row for row in text.split()])


def kept(level, x, y, width, height):
    return at(x, y, " ".join(row[x : x + width] for row in text_rows(level)[y : y + height]))


def differences(level, drawing, may_stand=""):
    """The drawn tiles on the map that the level does not have. Some signs `may_stand` on floor."""
    wanted = as_array(drawing)[: level.height, : level.width]
    found = picture(level)[: wanted.shape[0], : wanted.shape[1]]
    wanted = np.where((wanted == ".") & np.isin(found, list(may_stand)), "?", wanted)
    return np.argwhere((wanted != "?") & (wanted != found)).tolist()


def copies(level, vault):
    """Each `(x, y, pose)` at which the level has the vault. Locks may have other numbers."""

    def plain(array):
        is_door, is_key = np.isin(array, list("ABCDE")), np.isin(array, list("abcde"))
        return np.where(is_door, "+", np.where(is_key, "a", array))

    whole, drawn = plain(picture(level)), plain(as_array(vault))
    poses = [np.rot90(side, turn) for side in (drawn, drawn[:, ::-1]) for turn in range(4)]
    found = {}
    for number, pose in enumerate(poses):
        if pose.shape[0] <= level.height and pose.shape[1] <= level.width:
            windows = np.lib.stride_tricks.sliding_window_view(whole, pose.shape)
            for y, x in np.argwhere(((windows == pose) | (pose == "?")).all((2, 3))).tolist():
                found.setdefault((x, y), number)
    return [(*place, number) for place, number in found.items()]


def places_named(level):
    """The `(x, y)` of each tile that a warning names."""
    return [(int(x), int(y)) for y, x in _PLACE.findall(" ".join(level.warnings))]


def broken_promises(level):
    """All floor can be walked to, every piece touched, every lock opened, and nobody stranded."""
    floor = checker.ground_in(level)
    starts, exits = checker.spots(level, "start"), checker.spots(level, "exit")
    walkable = checker.walkable_in(level)
    if len(starts) != 1 or len(exits) != 1:
        return [f"there are {len(starts)} starts and {len(exits)} exits"]
    reached = {cell for cell, _ in checker.states_in_play(level)}
    touched = {near for cell in reached for near in checker.beside(cell)} - walkable
    missed = [f"{cell} cannot be reached" for cell in sorted(floor - reached - touched)]
    missed += checker.surface_faults(level)
    stranding = sorted(checker.stranding_places(level))
    return missed or [f"a player can be stranded at {cell}" for cell in stranding]
