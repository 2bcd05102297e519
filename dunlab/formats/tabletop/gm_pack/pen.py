"""Drawing on the pages of a PDF, in greys, and in points from the top left."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import ArrayLike

from dunlab.formats.tabletop.gm_pack.typesetting import (
    LATIN,
    font_for,
    helvetica_path,
    runs_of,
    width_of,
)

INCH = 72
BLACK, FAINT, WHITE = 0.0, 0.36, 1.0
Size = tuple[float, float]


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self) -> Size:
        return self.right - self.left, self.bottom - self.top

    def grown(self, by: float) -> "Rectangle":
        return Rectangle(self.left - by, self.top - by, self.right + by, self.bottom + by)

    @property
    def path(self) -> Path:
        left, top, right, bottom = self
        return polygon((left, top), (right, top), (right, bottom), (left, bottom))


class Greys(NamedTuple):
    """Greys from 0 for black. None leaves that part undrawn."""

    fill: float | None = None
    line: float | None = None
    width: float = 0.5
    cap: Literal["round", "projecting", "butt"] = "round"


class Pen:
    """Draws straight on a renderer, since an artist for each word would take far longer."""

    def __init__(self, renderer: RendererBase, size: Size) -> None:
        self._renderer, self.size = renderer, size
        self._pdf: Any = renderer  # It is matplotlib's PDF renderer, which has no type hints.
        self._to_page = Affine2D().scale(1, -1).translate(0, size[1])
        self._clip: Bbox | None = None

    def draw(self, path: Path, ink: Greys, placing: Affine2D | None = None) -> None:
        if len(np.asarray(path.vertices)):
            to_page = placing + self._to_page if placing else self._to_page
            self._renderer.draw_path(self._context(ink), path, to_page, _colour(ink.fill))

    def stamp(self, shape: Path, ink: Greys, scale: float, points: ArrayLike) -> None:
        """Draw the shape at each point. The file holds it once, however often it is used."""
        self._renderer.draw_markers(
            self._context(ink),
            shape,
            Affine2D().scale(scale, -scale),
            Path(points),
            self._to_page,
            _colour(ink.fill),
        )

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        *,
        bold: bool = False,
        grey: float = BLACK,
        align: float = 0,
        upright: bool = True,
    ) -> None:
        """`y` is the baseline, and `align` the share of the text that comes before the point."""
        start = -align * width_of(text, size, bold) if align else 0
        for offset, run, is_latin in runs_of(text, size, bold):
            along = start + offset
            left, baseline = (x + along, y) if upright else (x, y - along)
            at = left, self.size[1] - baseline
            if is_latin:
                self._write_latin(at, run, size, bold, grey, upright)
            else:
                context, font = self._context(Greys(line=grey)), font_for(run, size, bold)
                self._renderer.draw_text(context, *at, run, font, 0 if upright else 90)

    def _write_latin(
        self, at: Size, text: str, size: float, bold: bool, grey: float, upright: bool
    ) -> None:
        """Write the PDF's operators for a line in Helvetica, which every reader of PDF has.

        matplotlib's `draw_text` lays out and embeds each letter on its own, which would take
        three quarters of the time of a large pack.
        """
        file = self._pdf.file
        font = file.fontName(helvetica_path(bold)).pdfRepr().decode()
        matrix = f"{'1 0 0 1' if upright else '0 1 -1 0'} {at[0]:.2f} {at[1]:.2f}"
        letters = text.encode(LATIN).hex()
        file.write(f"q {grey} g BT {font} {size:.2f} Tf {matrix} Tm <{letters}> Tj ET Q\n".encode())

    @contextmanager
    def within(self, box: Rectangle) -> Iterator[None]:
        height = self.size[1]
        self._clip = Bbox([[box.left, height - box.bottom], [box.right, height - box.top]])
        yield
        self._clip = None
        # The renderer would keep the clip until it next draws, and so cut off text.
        self._pdf.check_gc(self._context(Greys()))

    def _context(self, ink: Greys) -> GraphicsContextBase:
        context = self._renderer.new_gc()
        context.set_snap(False)
        context.set_clip_rectangle(self._clip)
        context.set_joinstyle("round")
        context.set_capstyle(ink.cap)
        context.set_linewidth(0 if ink.line is None else ink.width)
        context.set_foreground((ink.line or BLACK,) * 3)
        return context


class Page(NamedTuple):
    """A page is painted only when the file is written, so pages can be counted first."""

    size: Size
    paint: Callable[[Pen], None]


class _Painter(Artist):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page

    def draw(self, renderer: RendererBase) -> None:
        self._page.paint(Pen(renderer, self._page.size))


def write_pdf(pages: Iterable[Page], title: str) -> bytes:
    file = io.BytesIO()
    notes = {"Title": title, "Creator": "dunlab", "CreationDate": None}
    with PdfPages(file, metadata=notes) as pdf:
        for page in pages:
            figure = Figure((page.size[0] / INCH, page.size[1] / INCH), INCH)
            figure.set_layout_engine("none")
            figure.add_artist(_Painter(page))
            pdf.savefig(figure, facecolor="white", bbox_inches=figure.bbox_inches)
    return file.getvalue()


def polygon(*corners: Size) -> Path:
    return Path([*corners, corners[0]], closed=True)


def lines(segments: ArrayLike) -> Path:
    """One path of straight segments, which are given as `[segment, end, (x, y)]`."""
    points = np.reshape(segments, (-1, 2))
    return Path(points, np.tile([Path.MOVETO, Path.LINETO], len(points) // 2))


def _colour(grey: float | None) -> tuple[float, float, float] | None:
    return None if grey is None else (grey, grey, grey)
