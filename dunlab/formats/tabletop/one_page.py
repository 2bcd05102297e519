"""A level on one page, as PDF or SVG. It is drawn as the game master's map is, with no key."""

from dataclasses import replace
from typing import Literal

from dunlab.formats.tabletop.gm_pack.chart import Chart
from dunlab.formats.tabletop.gm_pack.map_pages import MARGIN, Sheets, map_pages
from dunlab.formats.tabletop.gm_pack.pen import FAINT, Page, Pen, write_pdf, write_svg
from dunlab.formats.tabletop.gm_pack.typesetting import wrapped
from dunlab.model.level import Level, kinds_by_code
from dunlab.model.pieces import Kind
from dunlab.render.defaults import matplotlib_defaults
from dunlab.render.legend import caption, title
from dunlab.render.lettering import printable_label, printable_seed

_PAPER = (595, 792)  # in points. It fits both A4 and US Letter.
_LINK_TEXT, _LINK_LINE = 5, 7
_MOST_LINK_LINES = 12  # A longer link is only in the file's properties.
# Beyond this many tiles a side, a tile is under a millimetre, and only the ends are marked.
_LONGEST_FURNISHED = 200


@matplotlib_defaults()
def write_one_page(level: Level, format: Literal["svg", "pdf"]) -> bytes:
    """The level's plan, a legend, the title and the link, in greys whatever its theme."""
    names = {str(kind): printable_label(kind) for kind in kinds_by_code(level).values()}
    chart = replace(Chart.for_master(level, level.floor, ()), names=names)
    if max(chart.extent.size) > _LONGEST_FURNISHED:
        ends = [piece for piece in chart.pieces if piece.kind in (Kind.START, Kind.EXIT)]
        chart = replace(chart, pieces=ends)
    width, height = _PAPER[::-1] if level.width > level.height else _PAPER
    link = list(wrapped(level.link, _LINK_TEXT, False, width - 2 * MARGIN))
    link = link if len(link) <= _MOST_LINK_LINES else []
    above_link = height - _LINK_LINE * len(link)
    sheet = Sheets.cut(chart, (width, above_link), *chart.extent.size)
    [plan] = map_pages(chart, sheet, title(level, printable_seed), _subtitle(level), ruled=False)

    def paint(pen: Pen) -> None:
        plan.paint(pen)
        for row, line in enumerate(link, 2):
            pen.write(MARGIN, above_link - MARGIN + row * _LINK_LINE, line, _LINK_TEXT, grey=FAINT)

    page = Page((width, height), paint)
    if format == "svg":
        return write_svg(page, title(level), level.link)
    return write_pdf([page], title(level), level.link)


def _subtitle(level: Level) -> str:
    heights = level.heights[level.heights > 0]
    if not len(heights) or heights.min() == heights.max():
        return caption(level.stats)
    span = f"{heights.min():g} (light) to {heights.max():g} (dark)"
    return f"{caption(level.stats)} · obstacle heights {span}"
