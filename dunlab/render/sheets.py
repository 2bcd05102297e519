"""Pages: one level in black on white for print, and a contact sheet of several."""

import io
import math
import re
import textwrap
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dunlab.model.level import Level
from dunlab.model.surfaces import SURFACE_LABELS
from dunlab.render import plans
from dunlab.render.defaults import matplotlib_defaults
from dunlab.render.legend import caption, sample_of, surfaces_in, title
from dunlab.render.lettering import families_for, printable_label, printable_name, printable_seed
from dunlab.render.map_figure import DPI, draw_thumbnail

_INK, _FAINT_INK = "#1b1523", "#5f5a66"

# The printed page, in points. It fits both A4 and US Letter.
_PAPER, _MARGIN = (595, 792), 36
_LEGEND_ICON, _LEGEND_CELL = 14, 5
_LINK_LETTER, _LINK_LINE = 3.3, 7

# The contact sheet, in pixels.
_THUMBNAIL, _GAP, _CAPTION = 384, 16, 42
_NAMED_WIDTH = 672  # Maps that have names are few and chosen, so they get room for their art.


@matplotlib_defaults()
def vector(level: Level, format: Literal["svg", "pdf"]) -> bytes:
    """A page with the level's plan, a legend, the title and the link, whatever its theme."""
    width, height = _PAPER[::-1] if level.width > level.height else _PAPER
    figure = Figure((width / 72, height / 72), dpi=72, facecolor="white")
    inner = width - 2 * _MARGIN
    _write(
        figure, _MARGIN, height - _MARGIN - 12, _title(level), 14, most=inner // 9, weight="bold"
    )
    _write(figure, _MARGIN, height - _MARGIN - 26, _subtitle(level), 9, color=_FAINT_INK)

    bottom = _MARGIN
    for line in reversed(
        textwrap.wrap(level.link, int(inner / _LINK_LETTER), break_on_hyphens=False)
    ):
        _write(figure, _MARGIN, bottom, line, 5, color=_FAINT_INK)
        bottom += _LINK_LINE
    bottom += 6 + _draw_legend(figure, level, bottom + 6, inner)

    room = height - _MARGIN - 36 - bottom
    tile = min(inner / (level.width + 1), room / (level.height + 1))
    across, down = tile * (level.width + 1), tile * (level.height + 1)
    axes = _axes(figure, (width - across) / 2, bottom + (room - down) / 2, across, down, tile)
    plans.draw_plan(axes, level, tile)

    file = io.BytesIO()
    notes = {"Title": title(level), "Creator": "dunlab"}
    if format == "pdf":
        dated = {"Subject": level.link, "CreationDate": None}
        figure.savefig(file, format="pdf", metadata=notes | dated)
        return file.getvalue()
    figure.savefig(file, format="svg", metadata=notes | {"Source": level.link, "Date": None})
    return _with_counted_ids(file.getvalue())


def _title(level: Level) -> str:
    return title(level, printable_seed)


def _subtitle(level: Level) -> str:
    heights = level.heights[level.heights > 0]
    if not len(heights) or heights.min() == heights.max():
        return caption(level.stats)
    span = f"{heights.min():g} (light) to {heights.max():g} (dark)"
    return f"{caption(level.stats)} · obstacle heights {span}"


def _draw_legend(figure: Figure, level: Level, bottom: float, width: float) -> int:
    """Returns the height that it takes."""
    kinds, surfaces = plans.shown_kinds(level), surfaces_in(level)
    labels = [*map(printable_label, kinds), *(SURFACE_LABELS[each] for each in surfaces)]
    longest = max((len(kind) for kind in kinds), default=0)
    cell = max(_LEGEND_CELL, 2 + longest // 3)  # in icons
    columns = int(width / _LEGEND_ICON / cell)
    height = math.ceil(len(labels) / columns) * _LEGEND_ICON * 3 // 2 + _LEGEND_ICON
    axes = _axes(figure, _MARGIN, bottom, width, height, _LEGEND_ICON)
    for place, label in enumerate(labels):
        row, column = divmod(place, columns)
        x, y = column * cell - 0.5, row * 1.5
        if place < len(kinds):
            plans.draw_pieces(axes, sample_of(kinds[place]), [(x, y)], _LEGEND_ICON)
        else:
            tile = np.full((1, 1), surfaces[place - len(kinds)], np.uint8)
            plans.draw_surfaces(axes, tile, tile > 0, _LEGEND_ICON, (x, y))
        left, baseline = axes.transData.transform((x + 1.25, y + 0.75))
        _write(figure, left, baseline, label, 8)
    return height


def _axes(figure: Figure, x: float, y: float, width: float, height: float, tile: float) -> Axes:
    """Bare axes that count tiles from the top left, with half a tile of border."""
    page = figure.bbox
    axes = figure.add_axes(
        (x / page.width, y / page.height, width / page.width, height / page.height)
    )
    axes.set(xlim=(-0.5, width / tile - 0.5), ylim=(height / tile - 0.5, -0.5))
    axes.set_axis_off()
    return axes


def _with_counted_ids(svg: bytes) -> bytes:
    """matplotlib's ids are random, and the setting that fixes them would affect every thread."""
    numbers: dict[bytes, int] = {}
    return re.sub(
        rb'(?:(?<= id=")|(?<=href="#)|(?<=url\(#))(?:[mph]|image)[0-9a-f]{10}(?=[")])',
        lambda found: b"n%d" % numbers.setdefault(found[0], len(numbers)),
        svg,
    )


@matplotlib_defaults()
def contact_sheet(levels: Sequence[Level], names: Sequence[str] = ()) -> bytes:
    """A PNG of small, captioned maps. Text chunks `dunlab 1`, `dunlab 2`... hold their links."""
    side = _NAMED_WIDTH if names else _THUMBNAIL
    longest = (min(side, _THUMBNAIL * max(each.width / each.height, 1)) for each in levels)
    pictures = [draw_thumbnail(*each) for each in zip(levels, map(int, longest), strict=True)]
    tallest, widest = np.max([picture.shape[:2] for picture in pictures], axis=0)
    across, down = max(widest, side * 2 // 3) + _GAP, tallest + _CAPTION + _GAP
    rows = max(round(math.sqrt(len(levels) * across / down / 1.5)), 1)
    columns = math.ceil(len(levels) / rows)
    width, height = columns * across + _GAP, math.ceil(len(levels) / columns) * down + _GAP
    figure = Figure((width / DPI, height / DPI), dpi=DPI, facecolor="white")
    for place, (level, picture) in enumerate(zip(levels, pictures, strict=True)):
        row, column = divmod(place, columns)
        x, y = _GAP + column * across, height - _GAP - row * down - len(picture)
        figure.figimage(picture, x, y, origin="upper")
        heading, figures = _title(level), caption(level.stats)
        if names:
            heading, figures = (
                printable_name(names[place], f"Look {place + 1}"),
                f"{heading} · {figures}",
            )
        _write(figure, x, y - 19, heading, 14, most=across // 9, weight="bold")
        _write(figure, x, y - 36, figures, 13, most=across // 6, color=_FAINT_INK)
    links = {f"dunlab {n}": level.link for n, level in enumerate(levels, 1) if level.link}
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=DPI, metadata={"Software": "dunlab", **links})
    return file.getvalue()


def _write(
    figure: Figure, x: float, y: float, text: str, size: int, most: int = 1000, **style: Any
) -> None:
    """Plain text, at so many dots from the bottom left, and cut to `most` letters."""
    figure.text(
        x / figure.bbox.width,
        y / figure.bbox.height,
        text if len(text) <= most else text[: most - 1] + "…",
        **{"color": _INK, "family": families_for(text), "size": size, **style},
        parse_math=False,
        usetex=False,
    )
