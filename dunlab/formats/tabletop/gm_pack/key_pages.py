"""The key, set in two columns."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from dunlab.formats.tabletop.gm_pack.key import Entry
from dunlab.formats.tabletop.gm_pack.map_pages import HEADER, MARGIN, draw_header
from dunlab.formats.tabletop.gm_pack.pen import FAINT, Greys, Page, Pen, Size
from dunlab.formats.tabletop.gm_pack.typesetting import width_of, wrapped
from dunlab.render.outlines import lines

_COLUMNS, _GAP, _INDENT = 2, 20, 50
_TITLE, _TEXT, _SMALL = 10, 8.3, 7.3
_TITLE_LINE, _LINE, _AFTER_ENTRY = 14, 10.8, 9


class _Line(NamedTuple):
    label: str  # before a row, or after a title
    text: str
    is_bold: bool
    indent: int = 0
    is_title: bool = False

    @property
    def height(self) -> float:
        return _TITLE_LINE if self.is_title else _LINE


_Placed = list[tuple[int, float, _Line]]  # each with its column, and its distance from the top


def key_pages(entries: Iterable[Entry], paper: Size, title: str, about: str) -> Iterator[Page]:
    """An entry stays in one column, unless it is longer than that."""
    width = (paper[0] - 2 * MARGIN - _GAP * (_COLUMNS - 1)) / _COLUMNS
    height = paper[1] - 2 * MARGIN - HEADER - 4
    page: _Placed = []
    column, y = 0, 0.0
    for entry in entries:
        block = list(_lines(entry, width))
        whole = sum(line.height for line in block)
        for line in block:
            needed = line.height
            if line is block[0]:
                needed = whole if whole < height / 2 else _TITLE_LINE + 3 * _LINE
            if y + needed > height:
                column, y = column + 1, 0
                if column == _COLUMNS:
                    yield Page(paper, partial(_paint, page, width, title, about))
                    page, column = [], 0
                if line is not block[0]:
                    page.append((column, y, block[0]._replace(label="continued")))
                    y += _TITLE_LINE
            page.append((column, y, line))
            y += line.height
        y += _AFTER_ENTRY
    yield Page(paper, partial(_paint, page, width, title, about))


def _lines(entry: Entry, width: float) -> Iterator[_Line]:
    room = width - width_of(entry.aside, _SMALL) - 8
    for place, text in enumerate(wrapped(entry.title, _TITLE, True, room)):
        yield _Line("" if place else entry.aside, text, True, is_title=True)
    for row in entry.rows:
        indent = _INDENT if row.label else 0
        for place, text in enumerate(wrapped(row.text, _TEXT, row.is_bold, width - indent)):
            yield _Line("" if place else row.label, text, row.is_bold, indent)


def _paint(placed: _Placed, width: float, title: str, about: str, pen: Pen) -> None:
    draw_header(pen, title, about)
    was_title = False
    for column, down, line in placed:
        x, y = MARGIN + column * (width + _GAP), MARGIN + HEADER + 4 + down
        if line.is_title:
            if not was_title:
                pen.draw(lines([(x, y), (x + width, y)]), Greys(None, 0.5, 0.4))
            pen.write(x, y + 11, line.text, _TITLE, bold=True)
            pen.write(x + width, y + 11, line.label, _SMALL, grey=FAINT, align=1)
        else:
            pen.write(x, y + 8.5, line.label, _SMALL, grey=FAINT)
            pen.write(x + line.indent, y + 8.5, line.text, _TEXT, bold=line.is_bold)
        was_title = line.is_title
