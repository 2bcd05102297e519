"""Fonts for a user's words in a matplotlib picture."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from matplotlib.font_manager import fontManager, get_font

from dunlab.core.errors import quoted
from dunlab.core.seeds import Seed, seed_number
from dunlab.model.level import Level
from dunlab.model.pieces import PIECES, AnyKind

_USUAL = "DejaVu Sans"  # It comes with matplotlib, so a page looks the same on every machine.
_BOXES_ONLY = "Last Resort"


def families_for(text: str) -> list[str]:
    """The usual font, and any others on this machine that the text needs."""
    return list(dict.fromkeys(filter(None, (_USUAL, *map(_family_with, text)))))


def printable(text: str) -> str:
    """With a question mark for each letter that no font here can draw."""
    return "".join(letter if _family_with(letter) else "?" for letter in text)


def printable_name(name: str, otherwise: str) -> str:
    """The name as it can be drawn here, or `otherwise` if that would be only question marks."""
    drawn = printable(name)
    return drawn if drawn == name or any(map(str.isalnum, drawn)) else otherwise


def printable_label(kind: AnyKind) -> str:
    """A piece whose name cannot be drawn is known by its letter, which the map shows."""
    return printable_name(PIECES[kind].label, f"Piece {PIECES[kind].glyph}")


def missing_font_warning(levels: Sequence[Level], title: str = "") -> str:
    """Empty if the fonts here can draw the title, and the designer's names and notes."""
    names = [title, *(piece.name for level in levels for piece in level.draft.own)]
    names += [piece.note for level in levels for piece in level.draft.own]
    names += [vault.name for level in levels for vault in level.draft.drawn.vaults]
    names += [name for level in levels for name in level.draft.carving.room_names]
    if not (missing := [quoted(name) for name in dict.fromkeys(names) if printable(name) != name]):
        return ""
    return (
        f"No font on the computer that runs dunlab can print {', '.join(missing)}. Install one "
        "that has those letters, such as Noto Sans CJK, and delete matplotlib's cached list of "
        "fonts. Until then such a piece goes by its letter."
    )


def printable_seed(seed: Seed) -> str:
    """A word that no font here can draw is given as its number, which makes the same level."""
    return str(seed if all(map(_family_with, str(seed))) else seed_number(seed))


@cache
def _family_with(letter: str) -> str | None:
    """A family of fonts that has the letter in both its plain and its bold face."""
    if letter.isascii():
        return _USUAL
    has_it: dict[str, bool] = {}
    for face in fontManager.ttflist:
        if face.style == "normal" and face.weight in (400, 700) and _BOXES_ONLY not in face.name:
            with suppress(OSError, RuntimeError):  # removed since it was listed, or only bitmaps
                is_drawn = get_font(face.fname).get_char_index(ord(letter)) > 0
                has_it[face.name] = has_it.get(face.name, True) and is_drawn
    return next((family for family in (_USUAL, *sorted(has_it)) if has_it[family]), None)
