"""Fonts for a user's words in a matplotlib picture."""

from contextlib import suppress
from functools import cache

from matplotlib.font_manager import fontManager, get_font

from dunlab.core.seeds import Seed, seed_number

_USUAL = "DejaVu Sans"  # It comes with matplotlib, so a page looks the same on every machine.
_BOXES_ONLY = "Last Resort"


def families_for(text: str) -> list[str]:
    """The usual font, and any others on this machine that the text needs."""
    return list(dict.fromkeys(filter(None, (_USUAL, *map(_family_with, text)))))


def printable(text: str) -> str:
    """With a question mark for each letter that no font here can draw."""
    return "".join(letter if _family_with(letter) else "?" for letter in text)


def printable_seed(seed: Seed) -> str:
    """A word that no font here can draw is given as its number, which makes the same level."""
    return str(seed if all(map(_family_with, str(seed))) else seed_number(seed))


@cache
def _family_with(letter: str) -> str | None:
    """One that has it both plain and bold."""
    if letter.isascii():
        return _USUAL
    has_it: dict[str, bool] = {}
    for face in fontManager.ttflist:
        if face.style == "normal" and face.weight in (400, 700) and _BOXES_ONLY not in face.name:
            with suppress(OSError, RuntimeError):  # removed since it was listed, or only bitmaps
                is_drawn = get_font(face.fname).get_char_index(ord(letter)) > 0
                has_it[face.name] = has_it.get(face.name, True) and is_drawn
    return next((family for family in (_USUAL, *sorted(has_it)) if has_it[family]), None)
