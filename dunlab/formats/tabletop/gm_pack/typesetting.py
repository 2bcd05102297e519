"""The fonts of the pack, and how its text is measured and broken into lines.

Western European text is set in Helvetica, which every reader of PDF has. Other letters are set in
whichever font on this machine has them, and that font is embedded.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
from fontTools.afmLib import AFM
from fontTools.agl import toUnicode
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from dunlab.render.lettering import families_for, printable

LATIN = "cp1252"  # The PDF standard calls it WinAnsiEncoding.
_LATIN_LETTERS = bytes(range(32, 256)).decode(LATIN, "ignore")
_OTHER = f"[^{re.escape(_LATIN_LETTERS)}]+"
# Words of another script stay together across spaces, as they may read from right to left.
_OTHER_WORDS = re.compile(f"({_OTHER}(?: +{_OTHER})*)")


def runs_of(text: str, size: float, bold: bool) -> Iterator[tuple[float, str, bool]]:
    """The parts of a line: each with its distance from the start, and whether it is Latin."""
    text = text if text.isascii() else printable(unicodedata.normalize("NFC", text))
    runs = _OTHER_WORDS.split(text)
    for place, run in enumerate(runs):
        if run:
            yield width_of("".join(runs[:place]), size, bold), run, place % 2 == 0


@cache
def helvetica_path(bold: bool) -> str:
    """The file of the font's measures, which comes with matplotlib."""
    name = "Helvetica-Bold.afm" if bold else "Helvetica.afm"
    return str(Path(matplotlib.get_data_path(), "fonts", "pdfcorefonts", name))


def font_for(text: str, size: float, bold: bool) -> FontProperties:
    weight = "bold" if bold else "normal"
    return FontProperties(family=families_for(text), style="normal", size=size, weight=weight)


def width_of(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_advance(letter, bold) for letter in text)


def wrapped(text: str, size: float, bold: bool, width: float) -> Iterator[str]:
    """The text's lines. A line ends at a space or, in a link, before an `&`; or else anywhere.

    A space beside a number is passed over if there is another, so that "4 traps" stays together.
    """
    first, space, used = 0, 0, 0.0
    for place, letter in enumerate(text):
        used += size * _advance(letter, bold)
        if letter == "&" and used <= width:
            space = place
        elif letter == " ":
            before, after = text[place - 1 : place], text[place + 1 : place + 2]
            is_bound = before.isdigit() or before == "×" or after.isdigit()
            if before in ",.;·" or not is_bound or space <= first:
                space = place
        elif used > width and place > first:
            end = space if space > first else place
            yield text[first:end]
            first = end + (text[end] == " ")
            used = width_of(text[first : place + 1], size, bold)
    yield text[first:]


def shortened(text: str, size: float, bold: bool, width: float) -> str:
    if width_of(text, size, bold) <= width:
        return text
    while text and width_of(f"{text}…", size, bold) > width:
        text = text[:-1]
    return f"{text}…"


@lru_cache(maxsize=4096)
def _advance(letter: str, bold: bool) -> float:
    """How far the letter moves the pen on, as a share of the font's size."""
    letter = printable(letter)
    if letter in _LATIN_LETTERS:
        widths = _helvetica_widths(bold)
        return widths.get(letter, widths[" "])  # The font's file does not list the no-break space.
    # The letter is measured between two bars, so that the space around it counts.
    font = font_for(letter, 100, bold)
    wide, bare = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return (wide - bare) / 100


@cache
def _helvetica_widths(bold: bool) -> dict[str, float]:
    measures = AFM(helvetica_path(bold))
    return {toUnicode(name): measures[name][1] / 1000 for name in measures.chars()}
