"""A map as CSV, one cell a tile."""

import csv
import re

import numpy as np

from dunlab.core.errors import DunlabError
from dunlab.core.grid import LARGEST_SIDE
from dunlab.formats.lines import WORD, Lines, filled_lines, passed_over, ragged, too_long, usual
from dunlab.formats.reading import Limits
from dunlab.formats.sketch import (
    EMPTY,
    Layer,
    Sketch,
    check_symbol_count,
    is_mostly_at_edge,
    is_plausible,
)
from dunlab.formats.text import glyph_rows, sketch_of_glyphs
from dunlab.model.level import Level
from dunlab.model.tiles import Tile

_DELIMITERS = "\t;,"  # A comma loses a tie, since it may be a decimal one.
_NUMBERS = {str(tile.value): tile for tile in Tile}
_NAMES = {tile.name.lower(): tile for tile in Tile}
_WHOLE = re.compile(r"(-?)0*([0-9]+?)(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"-?[0-9][.,]?[0-9]{0,20}[eE][+-]0?[0-9]")  # as NumPy saves numbers
_SPARE_CELLS = 50 * LARGEST_SIDE  # for headings and margins
_FEWEST_COUNTED = 5  # Fewer numbers in order could be tiles: 0, 1, 2, 3.

Rows = dict[int, list[str]]  # by line number


def write_csv(level: Level) -> bytes:
    rows = glyph_rows(level.tiles, "".join(_NUMBERS))
    return "".join(",".join(row) + "\n" for row in rows).encode()


def delimiter_of(text: str, limits: Limits, is_named_csv: bool) -> str | None:
    """What stands between the cells, or None for text with one character a tile."""
    lines = list(filled_lines(text, limits).values())
    rows = [line for line in lines if not WORD.search(line)] or lines
    commonest = max(_DELIMITERS, key=lambda mark: sum(mark in row for row in rows))
    if is_named_csv:
        if any(commonest in row for row in rows):
            return commonest
    elif all(commonest in row.strip() for row in rows):
        return commonest
    lengths = {len(row.split(maxsplit=LARGEST_SIDE)) for row in rows}
    return " " if len(lengths) == 1 and min(lengths) > 2 else None


def read_table(text: str, delimiter: str, limits: Limits) -> Sketch:
    lines = filled_lines(text, limits)
    rows = _cells(lines, delimiter, limits)
    captions = _captions(rows)
    grid = _grid({number: row for number, row in rows.items() if number not in captions})
    limits.check_map(len(grid[0]) if grid else 0, len(grid))

    symbols = sorted({cell for row in grid for cell in row})
    check_symbol_count(len(symbols))
    indexes = {symbol: index for index, symbol in enumerate(symbols)}
    cells = np.array([[indexes[cell] for cell in row] for row in grid], np.uint16)
    sketch = _sketch(Layer("map", tuple(symbol or EMPTY for symbol in symbols), cells))
    sketch.remarks = passed_over({number: lines[number] for number in captions})
    return sketch


def _sketch(layer: Layer) -> Sketch:
    if (tiles := layer.translated(_NAMES)) is not None:
        return Sketch(tiles, [layer])
    if (tiles := layer.translated(_NUMBERS)) is None:
        return sketch_of_glyphs(layer)
    # Others number their tiles too. A ring of 1 round the 2s is someone's wall, not our floor.
    is_inside_out = (tiles == Tile.WALL).any() and is_mostly_at_edge(tiles == Tile.FLOOR)
    return Sketch(tiles if is_plausible(tiles) and not is_inside_out else None, [layer])


def _cells(lines: Lines, delimiter: str, limits: Limits) -> Rows:
    rows: Rows = {}
    tidied: dict[str, str] = {}
    count = 0
    for number, line in lines.items():
        line = " ".join(line.split(maxsplit=2 * LARGEST_SIDE)) if delimiter == " " else line
        if line.count(delimiter) >= 2 * LARGEST_SIDE:
            raise too_long(number, limits)
        try:
            [row] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        except csv.Error as error:
            raise DunlabError(f"Line {number} is not CSV: {error}.") from None
        if (count := count + len(row)) > limits.tiles + _SPARE_CELLS:
            raise DunlabError(f"The table has too many cells. {limits.largest_map}")
        tidied.update((cell, _tidy(cell)) for cell in set(row) - tidied.keys())
        check_symbol_count(len(tidied) - 2 * LARGEST_SIDE)  # Rows and columns may have headings.
        rows[number] = [tidied[cell] for cell in row]
    return rows


def _tidy(cell: str) -> str:
    """One spelling for `1`, `1.0`, `1e+00` and ` 01`, and for `Floor` and `floor`."""
    cell = cell.strip()
    if _SCIENTIFIC.fullmatch(cell):
        cell = str(float(cell.replace(",", ".")))
    if len(cell) < 20 and (whole := _WHOLE.fullmatch(cell)):
        return whole[1] + whole[2]
    return cell.lower() if cell.lower() in (*_NAMES, EMPTY) else cell


def _captions(rows: Rows) -> set[int]:
    """The titles, headings and notes above and below the grid."""
    filled = {number: set(row) - {""} for number, row in rows.items() if any(row)}
    numbers = list(filled)
    third = len(numbers) // 3
    inner = set().union(*(filled[number] for number in numbers[third : len(numbers) - third]))
    has_only_numbers = all(_WHOLE.fullmatch(cell[:20]) for cell in inner)
    width = usual(len(rows[number]) for number in numbers)

    def is_caption(number: int) -> bool:
        cells = [cell for cell in rows[number] if cell]
        strange = [cell for cell in filled[number] - inner if any(map(str.isalpha, cell))]
        if _is_counting(cells) or cells[0].startswith("```"):
            return True
        if len(cells) == len(filled[number]) > 2 and len(strange) >= len(cells) - 1:
            return True  # Column headings: all different.
        is_short = len(cells) <= max(width // 2, 1)
        return is_short and any(has_only_numbers or len(cell) > 1 for cell in strange)

    captions = set()
    for inwards in (numbers, numbers[::-1]):
        for number in inwards:
            if not is_caption(number):
                break
            captions.add(number)
    return captions


def _is_counting(cells: list[str]) -> bool:
    """Whether these are a spreadsheet's row or column numbers."""
    counts = ([str(n) for n in range(first, first + len(cells))] for first in (0, 1))
    return len(cells) >= _FEWEST_COUNTED and cells in counts


def _grid(rows: Rows) -> list[list[str]]:
    """The block of filled cells, without empty margins or row numbers."""
    used = {number: [x for x, cell in enumerate(row) if cell] for number, row in rows.items()}
    used = {number: columns for number, columns in used.items() if columns}
    if not used:
        return []
    left = min(columns[0] for columns in used.values())
    right = max(columns[-1] for columns in used.values()) + 1
    if any(len(columns) <= columns[-1] - left for columns in used.values()):
        kept = [number for number in rows if min(used) <= number <= max(used)]
    else:  # No cell is empty on purpose, so an empty row is a gap and a short one is a slip.
        kept, width = list(used), usual(map(len, used.values()))
        for number, columns in used.items():
            if len(columns) != width and (len(columns) > width or len(rows[number]) < right):
                raise ragged(number, len(columns), width)
    grid = [(rows[number] + [""] * right)[left:right] for number in kept]
    return [row[1:] for row in grid] if _is_counting([row[0] for row in grid]) else grid
