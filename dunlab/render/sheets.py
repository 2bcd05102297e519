"""A contact sheet: several small maps in one picture, with captions."""

import io
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from dunlab.model.level import Level
from dunlab.render.defaults import matplotlib_defaults
from dunlab.render.legend import caption, title
from dunlab.render.lettering import families_for, printable_name, printable_seed
from dunlab.render.map_figure import DPI, draw_thumbnail

_INK, _FAINT_INK = "#1b1523", "#5f5a66"

# These are in pixels.
_THUMBNAIL, _GAP, _CAPTION = 384, 16, 42
_NAMED_WIDTH = 672  # Maps that have names are few and chosen, so they get room for their art.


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
        heading, figures = title(level, printable_seed), caption(level.stats)
        if names:
            figures = f"{heading} · {figures}"
            heading = printable_name(names[place], f"Look {place + 1}")
        _write(figure, x, y - 19, heading, 14, most=across // 9, weight="bold")
        _write(figure, x, y - 36, figures, 13, most=across // 6, color=_FAINT_INK)
    links = {f"dunlab {n}": level.link for n, level in enumerate(levels, 1) if level.link}
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=DPI, metadata={"Software": "dunlab", **links})
    return file.getvalue()


def _write(
    figure: Figure, x: float, y: float, text: str, size: int, most: int, **style: Any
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
