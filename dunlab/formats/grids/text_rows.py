"""Text with one character a tile, as a grid of symbols."""

import re
import textwrap
from collections import Counter
from contextlib import suppress

import numpy as np

from dunlab.core.errors import DunlabError
from dunlab.formats.grids.lines import WORD, Lines, gives_size, inside, remarks_on, usual
from dunlab.formats.grids.text import MEANINGS
from dunlab.formats.importing.raw_map import EMPTY, WHOLE_FILE, Layer
from dunlab.formats.importing.reading import Limits

# What may stand around every row: a key or a comment's mark, the row's number, or quotes.
_KEY = re.compile(r"\s*(?:[A-Za-z]+:|//|>(?= ))")
_NUMBERED = re.compile(r"\s*([0-9]{1,4})[:| ](.*)")
_QUOTED = re.compile(r"""\s*(["'])(.*)\1,?\s*""")


def glyph_layer(rows: list[str], limits: Limits, name: str = "map", *remarks: str) -> Layer:
    """Short rows end in spaces."""
    width = max(map(len, rows), default=0)
    limits.check_map(width, len(rows))
    points = np.array([row.ljust(width) for row in rows]).view(np.uint32).reshape(-1, width)
    return Layer.of(name, points, lambda point: EMPTY if point == ord(" ") else chr(point), remarks)


def text_layers(lines: Lines, limits: Limits) -> list[Layer]:
    """The map, and then the whole file if any of it was taken for a title or a note."""
    filled = {number: line.rstrip() for number, line in lines.items() if line.strip()}
    span = _span(filled)
    layers = [_layer(lines, span, limits, "map")]
    if any(number not in span for number in filled):
        with suppress(DunlabError):  # With its notes, it may be too large for a map.
            layers.append(_layer(lines, range(min(filled), max(filled) + 1), limits, WHOLE_FILE))
    return layers


def _layer(lines: Lines, span: range, limits: Limits, name: str) -> Layer:
    typed = {number: line for number, line in lines.items() if number in span}
    rows = _unwrapped(typed)
    remarks = ["What every row starts with was not taken for map."] * (rows != typed)
    spaces = " " * max(map(len, rows.values()), default=0)
    is_rectangle = all(len(row) == len(spaces) for row in rows.values())
    has_margin = spaces and is_rectangle and spaces in map(lines.get, (span.start - 1, span.stop))
    # In a map with no floor of ours, the spaces around it may well be its floor.
    if has_margin and not any("." in row or "<" in row for row in rows.values()):
        while lines.get(span.start - 1) == spaces:
            span = range(span.start - 1, span.stop)
        while lines.get(span.stop) == spaces:
            span = range(span.start, span.stop + 1)
        rows = {number: rows.get(number, spaces) for number in lines if number in span}
    else:
        remarks += ["The margin of spaces round the map was left out."] * bool(has_margin)
        trimmed = textwrap.dedent("\n".join(row.rstrip() for row in rows.values())).split("\n")
        has_spaces = any(" " in row for row in trimmed)
        least = 0 if has_spaces else usual(len(row) for row in trimmed if row)  # for a blank row
        rows = {n: r for n, r in zip(rows, trimmed, strict=False) if r or len(typed[n]) >= least}
    # Where a map is drawn with spaces, editors trim those at the end.
    has_spaces = any(" " in row or not row for row in rows.values())
    widths = {number: 0 if has_spaces else len(row) for number, row in rows.items()}
    return glyph_layer([*rows.values()], limits, name, *remarks_on(lines, span, widths), *remarks)


def _unwrapped(rows: Lines) -> Lines:
    """The rows without a key, a number or quotes that every one of them has."""
    filled = {number: row for number, row in rows.items() if row.strip()}
    if len(filled) < 3:
        return rows
    key = _KEY.match(next(iter(filled.values())))
    if key and all(row.startswith(key[0]) for row in filled.values()):
        return rows | {number: row[key.end() :] for number, row in filled.items()}
    for pattern in (_QUOTED, _NUMBERED):
        found = {n: match for n, row in filled.items() if (match := pattern.fullmatch(row))}
        marks = {match[1] for match in found.values()}
        if len(found) == len(filled) and len(marks) == (1 if pattern is _QUOTED else len(found)):
            return rows | {number: match[2] for number, match in found.items()}
    return rows


def _span(lines: Lines) -> range:
    """The map, without the titles, keywords, rulers and code fences above and below it."""
    words = {line.strip().upper(): number for number, line in reversed(lines.items())}
    if words.get("MAP", 0) and words.get("ENDMAP", 0) > words["MAP"] + 1:
        return range(words["MAP"] + 1, words["ENDMAP"])
    # The lines without words show how wide the map is, and what it is drawn with.
    bare = {n: line for n, line in lines.items() if not (WORD.search(line) or "```" in line)}
    bare = bare if sum(map(len, bare.values())) * 10 > sum(map(len, lines.values())) else lines
    width = usual(map(len, bare.values()))
    in_rows = Counter(glyph for line in bare.values() if len(line) == width for glyph in set(line))

    def is_prose(number: int) -> bool:
        line = lines.get(number, "").strip()
        is_full = len(lines.get(number, "")) == width
        if is_full and set(line) <= MEANINGS.keys() and line and not line.isdigit():
            return False
        own = is_full and number in bare
        strange = [glyph for glyph in line if in_rows[glyph] <= own and glyph not in "#.~<>"]
        letters = {glyph for glyph in strange if glyph.isalpha()}
        if WORD.search(line) and len(letters) >= (3 if is_full else 1):
            return " " in strange or 2 * len(strange) > len(line.replace(" ", ""))
        is_ruler = "123456789" in line and not line.strip("0123456789")
        if is_ruler or gives_size(line, width):
            return True
        return not is_full and set(line) - {" "} <= set(strange)

    def is_caption(number: int) -> bool:
        """A lone odd line, such as a title's underline, goes with the prose on both sides."""
        is_odd = len(lines[number]) != width
        return is_prose(number) or (is_odd and is_prose(number - 1) and is_prose(number + 1))

    is_spaced = not any(number + 1 in lines for number in lines)
    return inside(list(lines), is_prose if is_spaced else is_caption)
