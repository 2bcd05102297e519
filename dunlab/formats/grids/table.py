"""A map as CSV, one cell a tile."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from dunlab.core.errors import DunlabError
from dunlab.core.grid import LARGEST_SIDE
from dunlab.formats.grids.lines import (
    SIZE_LINE,
    WORD,
    Lines,
    gives_size,
    inside,
    remarks_on,
    too_long,
    usual,
)
from dunlab.formats.grids.text import raw_map_of_glyphs
from dunlab.formats.importing.raw_map import (
    EMPTY,
    TILES_BY_NAME,
    WHOLE_FILE,
    Layer,
    RawMap,
    check_symbol_count,
    is_mostly_at_edge,
    is_plausible,
)
from dunlab.formats.importing.reading import Limits
from dunlab.formats.tabletop.donjon import DONJON_CODES, read_donjon_codes
from dunlab.model.level import Level
from dunlab.model.surfaces import Surface
from dunlab.model.tiles import Tile

_DELIMITERS = "\t;,"  # A comma loses a tie, since it may be a decimal one.
_NUMBERS = {str(tile.value): tile for tile in Tile}
# The numbers of surfaces are far from those of tiles, where other maps have doors and chests.
_SURFACE_BASE = 100
_SURFACES = {str(_SURFACE_BASE + surface): surface for surface in Surface if surface}
_WHOLE = re.compile(r"(-?)0*([0-9]+?)(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"-?[0-9][.,]?[0-9]{0,20}[eE][+-]0?[0-9]")  # as NumPy saves numbers
# A number, a name or one character: not a stretch of a map such as "#...#".
_CELL = re.compile(r"""\s*["']?(.?|[-+]?[0-9][0-9.,eE+-]*|#?\w+([ -]\w+)*)["']?\s*""")
_SAMPLED = 60  # rows, and cells in each, that tell a table from text
_SPARE_CELLS = 50 * LARGEST_SIDE  # for headings and margins
_FEWEST_COUNTED = 5  # Fewer numbers in order could be tiles: 0, 1, 2, 3.

Rows = dict[int, list[str]]  # by line number


def write_csv(level: Level) -> bytes:
    rows = np.where(level.surface, _SURFACE_BASE + level.surface, level.tiles).tolist()
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


def delimiter_of(lines: Lines, is_named_csv: bool) -> str | None:
    """What stands between the cells, or None for text with one character a tile."""
    filled = [line for line in lines.values() if line.strip() and not line.startswith("```")]
    rows = [line for line in filled if not WORD.search(line)] or filled
    if is_named_csv and any(mark in line for mark in _DELIMITERS for line in filled):
        return max(_DELIMITERS, key=lambda mark: sum(mark in line for line in filled))
    rows = [row for row in rows if not SIZE_LINE.fullmatch(row)] or rows
    mark = max(_DELIMITERS, key=lambda mark: sum(mark in row for row in rows))
    if all(mark in row.strip() for row in rows):
        cells = [row.split(mark, _SAMPLED)[:_SAMPLED] for row in rows[:_SAMPLED]]
    else:
        mark, cells = " ", [row.split(None, _SAMPLED)[:_SAMPLED] for row in rows[:_SAMPLED]]
        is_even = len({len(row.split(maxsplit=LARGEST_SIDE)) for row in rows}) == 1
        are_numbers = all(_WHOLE.fullmatch(cell[:20]) for row in cells for cell in row)
        if not cells or min(map(len, cells)) < 3 or not (is_even or are_numbers):
            return None
    tabular = sum(all(_CELL.fullmatch(cell[:40]) for cell in row) for row in cells)
    return mark if 2 * tabular > len(cells) else None


def read_table(lines: Lines, delimiter: str, limits: Limits) -> RawMap:
    rows = _cells(lines, delimiter, limits)
    span = _span(rows)
    layers = [_layer(lines, rows, span, limits)]
    if any(line.strip() for number, line in lines.items() if number not in span):
        filled = [row for number, row in rows.items() if lines[number].strip()]
        with suppress(DunlabError):  # With its notes, it may be too large for a map.
            layers.append(cell_layer(filled, limits, WHOLE_FILE))
    if raw_map := read_donjon_codes(layers[0]):
        return raw_map
    if (tiles := layers[0].translated(TILES_BY_NAME)) is not None:
        return RawMap(tiles, layers)
    dry = layers[0].drained(_SURFACES, "1") if "1" in layers[0].symbols else layers[0]
    if (tiles := dry.translated(_NUMBERS)) is None:
        return raw_map_of_glyphs(layers)
    # Others number their tiles too. A ring of 1 around the rest is someone's wall, not our floor.
    floor = tiles == Tile.FLOOR
    is_ring = floor[[0, -1]].all() and floor[:, [0, -1]].all() and floor[1:-1, 1:-1].size
    is_inside_out = (tiles == Tile.WALL).any() and is_mostly_at_edge(floor)
    is_inside_out |= bool(is_ring and floor[1:-1, 1:-1].mean() < 0.5)
    is_ours = is_plausible(tiles) and not is_inside_out
    if not is_ours:
        return RawMap(None, layers)
    return RawMap(tiles, layers, surface=layers[0].surfaces(_SURFACES))


def cell_layer(rows: Sequence[list[str]], limits: Limits, name: str, *remarks: str) -> Layer:
    """Short rows end in empty cells."""
    width = max(map(len, rows), default=0)
    limits.check_map(width, len(rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    found = {cell for row in rows for cell in row}
    check_symbol_count(len(found))
    spelt = {cell: _tidy(cell) or EMPTY for cell in found}
    symbols = {symbol: index for index, symbol in enumerate(sorted(set(spelt.values())))}
    indexes = {cell: symbols[symbol] for cell, symbol in spelt.items()}
    cells = np.array([[indexes[cell] for cell in row] for row in rows], np.uint16)
    return Layer(name, tuple(symbols), cells, remarks)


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
    return cell.lower() if cell.lower() in (*TILES_BY_NAME, EMPTY) else cell


def _span(rows: Rows) -> range:
    """The grid, without the titles, headings and notes above and below it."""
    filled = {number: set(row) - {""} for number, row in rows.items() if any(row)}
    numbers = list(filled)
    third = len(numbers) // 3
    inner = set().union(*(filled[number] for number in numbers[third : len(numbers) - third]))
    has_only_numbers = all(_WHOLE.fullmatch(cell[:20]) for cell in inner)
    width = usual(len(rows[number]) for number in numbers)

    def is_caption(number: int) -> bool:
        cells = [cell for cell in rows[number] if cell]
        strange = [cell for cell in filled[number] - inner if any(map(str.isalpha, cell))]
        if filled[number] <= DONJON_CODES:
            return False
        if _is_counting(cells) or cells[0].startswith("```"):
            return True
        if len(cells) < 3 and gives_size(",".join(rows[number]), width):
            return True
        if len(cells) == len(filled[number]) > 2 and len(strange) >= len(cells) - 1:
            return True  # Column headings: all different.
        is_short = len(cells) <= max(width // 2, 1)
        return is_short and any(has_only_numbers or len(cell) > 1 for cell in strange)

    return inside(numbers, is_caption)


def _is_counting(cells: list[str]) -> bool:
    """Whether these are a spreadsheet's row or column numbers."""
    counts = ([str(n) for n in range(first, first + len(cells))] for first in (0, 1))
    return len(cells) >= _FEWEST_COUNTED and cells in counts


def _layer(lines: Lines, rows: Rows, span: range, limits: Limits) -> Layer:
    """The block of filled cells, without empty margins or row numbers."""
    used = {n: [x for x, cell in enumerate(row) if cell] for n, row in rows.items() if n in span}
    left = min((columns[0] for columns in used.values() if columns), default=0)
    right = max((columns[-1] + 1 for columns in used.values() if columns), default=0)
    # If the map has empty cells, then a blank line or a short row is empty on purpose too.
    has_gaps = any(len(columns) <= columns[-1] - left for columns in used.values() if columns)
    kept = {
        number: rows[number][left:right] for number in used if has_gaps or lines[number].strip()
    }
    widths = {number: 0 if has_gaps else len(row) for number, row in kept.items()}
    first = _is_counting([row[0] if row else "" for row in kept.values()])
    grid = [row[first:] for row in kept.values()]
    return cell_layer(grid, limits, "map", *remarks_on(lines, span, widths))
