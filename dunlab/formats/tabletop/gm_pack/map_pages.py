"""A map on paper: on one page, over several if it is large, or at an inch a square."""

import math
import string
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from dunlab.core.wording import counted
from dunlab.formats.tabletop.gm_pack.chart import SAMPLE, Chart, View, Window, rock_width
from dunlab.formats.tabletop.gm_pack.description import FEET
from dunlab.formats.tabletop.gm_pack.pen import (
    BLACK,
    FAINT,
    INCH,
    WHITE,
    Greys,
    Page,
    Pen,
    Rectangle,
    Size,
)
from dunlab.formats.tabletop.gm_pack.places import Square
from dunlab.formats.tabletop.gm_pack.typesetting import shortened, width_of
from dunlab.model.pieces import Kind
from dunlab.render.outlines import lines, polygon

MARGIN, HEADER = 36, 36
_GUTTER = 22  # around a map, for its rulers
_LEGEND_TEXT, _LEGEND_ROW, _LEGEND_GAP = 7.5, 16, 12
_SCALE_ROW = 24
_LARGEST_SQUARE = INCH / 2
_INCH_SHEET = (7, 10)  # squares, which leave half an inch of margin on both A4 and Letter
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_HAIRLINE = Greys(None, BLACK, 0.5, "butt")


@dataclass(frozen=True)
class Sheets:
    """A map cut into equal windows, by column and row. Those with nothing on them are left out."""

    size: Size  # of the paper
    squares: tuple[int, int]  # across and down each
    windows: dict[Square, Window]

    @classmethod
    def cut(cls, chart: Chart, size: Size, across: int, down: int) -> "Sheets":
        left, top, right, bottom = chart.extent
        tops, lefts = enumerate(range(top, bottom, down)), enumerate(range(left, right, across))
        windows = {
            (column, row): Window(x, y, x + across, y + down)
            for (row, y), (column, x) in product(tops, lefts)
        }
        used = {at: each for at, each in windows.items() if each.of(chart.ground).any()}
        return cls(size, (across, down), used)

    def name_of(self, square: Square) -> str:
        """The name of the sheet that shows the square. Empty if there is only one sheet."""
        found = (_name(at) for at, window in self.windows.items() if window.holds(*square))
        return next(found) if len(self.windows) > 1 else ""


def readable_sheets(chart: Chart, paper: Size, least_square: float) -> Sheets:
    """The fewest sheets on which a square is `least_square` points wide or more."""
    options = []
    for size in (paper, paper[::-1]):
        room = _map_box(chart, size).size
        counts = [
            math.ceil(squares / max(points // least_square, 1))
            for squares, points in zip(chart.extent.size, room, strict=True)
        ]
        across, down = (math.ceil(a / b) for a, b in zip(chart.extent.size, counts, strict=True))
        square = min(room[0] / across, room[1] / down, _LARGEST_SQUARE)
        options.append((math.prod(counts), -square, size, across, down))
    return Sheets.cut(chart, *min(options)[2:])


def map_pages(chart: Chart, sheets: Sheets, title: str, about: str, ruled: bool) -> list[Page]:
    def paint(at: Square, pen: Pen) -> None:
        draw_header(pen, title + f", sheet {_name(at)}" * (len(windows) > 1), about)
        view = _fitted(windows[at], _map_box(chart, sheets.size))
        # Where the map goes on, a little of the next sheet shows.
        chart.draw(pen, view, rock_width(view.square) + 0.1)
        if ruled:
            _draw_rulers(pen, view)
        _name_neighbours(pen, sheets, at, view.box().grown(rock_width(view.square) + 13), "sheet")
        _draw_footer(pen, chart, sheets.size, view.square)

    windows = sheets.windows or {(0, 0): chart.extent}
    pages = [Page(sheets.size, partial(paint, at)) for at in windows]
    plan = _plan_of(chart, sheets, f"{title}: its {len(pages)} sheets", about)
    return [plan, *pages] if len(pages) > 1 else pages


def inch_pages(chart: Chart, paper: Size, title: str) -> list[Page]:
    """Sheets to trim and join, after a plan of them."""
    across, down = _INCH_SHEET
    sheets = min(
        Sheets.cut(chart, paper, across, down),
        Sheets.cut(chart, paper[::-1], down, across),
        key=lambda each: len(each.windows),
    )

    def paint(at: Square, pen: Pen) -> None:
        window = sheets.windows[at]
        left, top = ((a - b * INCH) / 2 for a, b in zip(pen.size, window.size, strict=True))
        view = View(window, left, top, INCH)
        chart.draw(pen, view, 5)
        box = view.box()
        _draw_joining_marks(pen, box)
        _name_neighbours(pen, sheets, at, box.grown(13), "joins")
        pen.write(
            box.left + 6, box.top - 10, f"{title.rpartition(': ')[2]}, {_name(at)}", 8, bold=True
        )
        words = f"Actual size: 1 square = 1 inch = {FEET} ft"
        pen.write(box.right - 6, box.bottom + 16, words, 7, grey=FAINT, align=1)

    about = "Print them at actual size, trim at the corner marks, and match the diamonds."
    plan = _plan_of(chart, sheets, f"{title}: {counted(len(sheets.windows), 'sheet')}", about)
    return [plan, *(Page(sheets.size, partial(paint, at)) for at in sheets.windows)]


def draw_header(pen: Pen, title: str, about: str) -> None:
    width = pen.size[0] - 2 * MARGIN
    size = min(15, width / width_of(title, 1, True))
    pen.write(MARGIN, MARGIN + 11, title, size, bold=True)
    pen.write(MARGIN, MARGIN + 25, shortened(about, 8.5, False, width), 8.5, grey=FAINT)


def _name(at: Square) -> str:
    """A sheet is named as a spreadsheet's cell is, such as B3."""
    high, low = divmod(at[0], 26)
    return (
        f"{string.ascii_uppercase[high - 1] * bool(high)}{string.ascii_uppercase[low]}{at[1] + 1}"
    )


def _plan_of(chart: Chart, sheets: Sheets, title: str, about: str) -> Page:
    lefts, tops, rights, bottoms = zip(chart.extent, *sheets.windows.values(), strict=True)
    whole = Window(min(lefts), min(tops), max(rights), max(bottoms))

    def paint(pen: Pen) -> None:
        draw_header(pen, title, about)
        view = _fitted(whole, Rectangle(0, HEADER, *pen.size).grown(-MARGIN - 12))
        ends = [piece for piece in chart.pieces if piece.kind in (Kind.START, Kind.EXIT)]
        replace(chart, pieces=ends, places=()).draw(pen, view, _GUTTER)
        for at, window in sheets.windows.items():
            box, name = view.box(window), _name(at)
            size = min(min(box.size) / 4, 11)
            right, bottom = box.left + width_of(name, size, True) + 4, box.top + size + 3
            pen.draw(box.path, Greys(None, BLACK, 0.5))
            pen.draw(Rectangle(box.left, box.top, right, bottom).path, Greys(BLACK))
            pen.write(box.left + 2, box.top + size, name, size, bold=True, grey=WHITE)

    short, long = sorted(sheets.size)
    return Page((long, short) if whole.size[0] > whole.size[1] else (short, long), paint)


def _map_box(chart: Chart, size: Size) -> Rectangle:
    footer = _SCALE_ROW + _LEGEND_ROW * _legend_layout(chart, size)[1]
    return Rectangle(0, HEADER - 6, size[0], size[1] - footer).grown(-MARGIN - _GUTTER)


def _fitted(window: Window, box: Rectangle) -> View:
    (width, height), (across, down) = box.size, window.size
    square = min(width / across, height / down, _LARGEST_SQUARE)
    left, top = box.left + (width - across * square) / 2, box.top + (height - down * square) / 2
    return View(window, left, top, square)


def _draw_rulers(pen: Pen, view: View) -> None:
    """A tick for each column and row, and a number for each fifth, on all four sides."""
    window, box = view.window, view.box().grown(rock_width(view.square) + 1)
    ticks = []
    for column in range(window.left, window.right):
        x = view.at(column + 0.5, 0)[0]
        for y, out in ((box.top, -1), (box.bottom, 1)):
            if column % 5:
                ticks.append([(x, y + out * 2), (x, y + out * 3.5)])
            else:
                pen.write(x, y + out * 3 + 2, str(column), 5.5, grey=FAINT, align=0.5)
    for row in range(window.top, window.bottom):
        y = view.at(0, row + 0.5)[1]
        for x, out in ((box.left, -1), (box.right, 1)):
            if row % 5:
                ticks.append([(x + out * 2, y), (x + out * 3.5, y)])
            else:
                pen.write(x + out * 0.5, y + 2, str(row), 5.5, grey=FAINT, align=out < 0)
    pen.draw(lines(ticks), _HAIRLINE._replace(line=FAINT))


def _name_neighbours(pen: Pen, sheets: Sheets, at: Square, box: Rectangle, word: str) -> None:
    (width, height), size = box.size, 7
    for dx, dy in _SIDES:
        if (beside := (at[0] + dx, at[1] + dy)) in sheets.windows:
            x = box.left + width * (1 + dx) / 2 + 2.5 * abs(dx) + 4 * dx
            y = box.top + height * (1 + dy) / 2 + 2.5 * abs(dy) + dy
            pen.write(x, y, f"{word} {_name(beside)}", size, bold=True, align=0.5, upright=not dx)


def _draw_joining_marks(pen: Pen, box: Rectangle) -> None:
    """Corner marks to trim by, and diamonds of which each sheet keeps a half."""
    for (x, dx), (y, dy) in product(
        ((box.left, -1), (box.right, 1)), ((box.top, -1), (box.bottom, 1))
    ):
        pen.draw(lines([(x, y), (x + 18 * dx, y), (x, y), (x, y + 18 * dy)]), _HAIRLINE)
    points = [(x, y) for x in (box.left + INCH, box.right - INCH) for y in (box.top, box.bottom)]
    points += [(x, y) for y in (box.top + INCH, box.bottom - INCH) for x in (box.left, box.right)]
    pen.stamp(polygon((0, -1), (1, 0), (0, 1), (-1, 0)), Greys(BLACK, WHITE), 4.5, points)


def _legend_layout(chart: Chart, size: Size) -> tuple[Sequence[tuple[float, int, str]], int]:
    """Each sign's distance from the margin, row and words, and the number of rows."""
    width, words = size[0] - 2 * MARGIN, [words for words, _ in chart.legend]
    lead = SAMPLE + 6 + _LEGEND_GAP
    widest = max(width_of(each, _LEGEND_TEXT) for each in words) + lead
    columns = max(int(width // widest), 4)
    rows, step = math.ceil(len(words) / columns), width / columns
    return [
        (place // rows * step, place % rows, shortened(each, _LEGEND_TEXT, False, step - lead + 8))
        for place, each in enumerate(words)
    ], rows


def _draw_footer(pen: Pen, chart: Chart, size: Size, square: float) -> None:
    """The scale and the north, and under them the legend."""
    layout, rows = _legend_layout(chart, size)
    right, top = size[0] - MARGIN, size[1] - MARGIN - rows * _LEGEND_ROW
    for (_, draw), (across, row, words) in zip(chart.legend, layout, strict=True):
        y = top + (row + 0.6) * _LEGEND_ROW
        draw(pen, MARGIN + across + SAMPLE * 0.6, y)
        pen.write(MARGIN + across + SAMPLE + 7, y + 2.7, words, _LEGEND_TEXT)
    pen.draw(lines([(MARGIN, top - 2), (right, top - 2)]), _HAIRLINE)
    squares, y = 10 if square < 20 else 5, top - 12
    for place in range(squares):
        block = Rectangle(MARGIN + place * square, y, MARGIN + (place + 1) * square, y + 4)
        pen.draw(block.path, Greys(place % 2, BLACK))
    words = f"{squares * FEET} ft.  1 square = {FEET} ft (1.5 m)"
    pen.write(MARGIN + squares * square + 5, y + 4.6, words, _LEGEND_TEXT)
    pen.stamp(polygon((0, -7), (4, 5), (0, 2), (-4, 5)), Greys(BLACK), 1, [(right - 4, y)])
    pen.write(right - 11, y + 4.6, "North", _LEGEND_TEXT, align=1)
