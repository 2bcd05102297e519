"""Checks a port's texts and pieces, and fills in what a piece leaves out, as dunlab does."""

from typing import Any

from dunlab.core.arrays import highest
from dunlab.formats.ports.portable.levels import GENERATOR
from dunlab.generators.example.windows import ALONE, count_windows
from dunlab.model.drawing import MAP_CHARACTERS
from dunlab.model.own_pieces import (
    LARGEST_GROUP,
    LETTERS,
    MOST_PLACED,
    MOST_POINTS,
    NO_LETTER,
    OwnRule,
    place_or_tag,
)
from dunlab.model.pieces import MOST_OWN
from dunlab.model.vaults import split_vaults

NOT_GIVEN = -(2**30)  # This stands in for a least or a most that a piece leaves out.
_LETTERS = "".join(LETTERS) + NO_LETTER
_GROUP_SIZES = tuple(map(str, range(1, LARGEST_GROUP + 1)))
_MOST_SPACING, _DEEPEST = 1000, 10_000


def completed_piece(given: OwnRule) -> OwnRule:
    """A least alone is also the most. With a most alone the least is 0, and with neither, 1.

    A piece with a weight has no limit that it is not given.
    """
    least = given.least
    if least == NOT_GIVEN:
        least = 1 if given.most == NOT_GIVEN and not given.weight else 0
    most = given.most if given.most != NOT_GIVEN else MOST_PLACED if given.weight else least
    return with_counts(given, least, most)


def with_counts(given: OwnRule, least: int, most: int) -> OwnRule:
    """The piece with those counts, and with its texts tidied."""
    return OwnRule(
        given.name.strip(),
        place_or_tag(given.where if given.where.strip() else "anywhere"),
        least,
        most,
        given.spacing,
        given.min_depth,
        given.max_depth,
        given.blocks,
        given.faces,
        given.letter,
        given.floors,
        given.weight,
        given.cost,
        given.group.replace(" ", "") if given.group.strip() else "1",
        given.counts_as,
    )


def fault_in(settings: Any) -> str:
    """What is wrong with the pieces, the drawing or the vaults. It is empty if nothing is."""
    if len(settings.pieces) > MOST_OWN:
        return f"pieces can hold at most {MOST_OWN} kinds, not {len(settings.pieces)}."
    names: list[str] = []
    for piece in settings.pieces:
        fault = (
            "its name is the same as another's" if piece.name in names else _fault_in_piece(piece)
        )
        if fault:
            return f"Piece {len(names) + 1}, '{piece.name}': {fault}."
        names.append(piece.name)
    for vault in split_vaults(settings.vaults):
        if fault_in_drawing("vaults", vault.rows):
            return fault_in_drawing("vaults", vault.rows)
    fault = fault_in_drawing("drawing", settings.drawing)
    return fault if fault else GENERATOR.fault_in(settings)


def _fault_in_piece(piece: OwnRule) -> str:
    if not piece.name:
        return "it needs a name"
    if min(piece.weight, piece.cost) < 0 or max(piece.weight, piece.cost) > MOST_POINTS:
        return f"weight and cost must be from 0 to {MOST_POINTS}"
    if piece.weight and not piece.cost:
        return "with a weight, its cost must be at least 1"
    if not _is_group(piece.group):
        return f"group must be from 1 to {LARGEST_GROUP} or a range of those, not '{piece.group}'"
    if min(piece.least, piece.most) < 0 or max(piece.least, piece.most) > MOST_PLACED:
        return f"least and most must be from 0 to {MOST_PLACED}"
    if piece.least > piece.most:
        return f"least is {piece.least}, which is more than most, {piece.most}"
    if not 0 <= piece.spacing <= _MOST_SPACING:
        return f"spacing must be from 0 to {_MOST_SPACING}, not {piece.spacing}"
    low, high = piece.min_depth, piece.max_depth
    if max(abs(low), abs(high)) > _DEEPEST:
        return f"its depths must be from -{_DEEPEST} to {_DEEPEST}"
    if low > high and (low < 0) == (high < 0):
        return f"min_depth is {low}, which is deeper than max_depth, {high}"
    if len(piece.letter) > 1 or (piece.letter != "" and piece.letter not in _LETTERS):
        return f"letter must be one of {_LETTERS}, not '{piece.letter}'"
    return "" if 0 <= piece.faces <= 3 else "faces must be one of Faces"


def _is_group(group: str) -> bool:
    ends = group.split("..")
    for end in ends:
        if end not in _GROUP_SIZES:
            return False
    return len(ends) <= 2 and int(ends[0]) <= int(ends[len(ends) - 1])


def fault_in_drawing(name: str, text: str) -> str:
    for line in text.split("\n"):
        row = line.strip()
        for index in range(len(row)):
            if row[index] not in MAP_CHARACTERS:
                return f"{name} has '{row[index]}' in the row '{row}', which is no map character."
    return ""


def fault_in_example(text: str) -> str:
    fault = fault_in_drawing("example", text)
    if not fault and highest(count_windows(text, False, ALONE)[1:]) == 0:
        return "example needs at least 3 x 3 drawn tiles with some floor among them."
    return fault
