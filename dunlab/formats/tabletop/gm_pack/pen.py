"""Drawing on the pages of a PDF, or on an SVG, in greys, and in points from the top left."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends import backend_pdf
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, TransformedPath
from numpy.typing import ArrayLike

from dunlab.core.arrays import Bytes
from dunlab.formats.tabletop.gm_pack import typesetting
from dunlab.render.outlines import polygon

_PDF: Any = backend_pdf  # It has no type hints.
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

    def __init__(self, renderer: Any, size: Size) -> None:
        self._renderer, self.size = renderer, size
        self._to_page = Affine2D().scale(1, -1).translate(0, size[1])
        self._is_svg = isinstance(renderer, RendererSVG)
        self._clip: Bbox | None = None
        self._shape: TransformedPath | None = None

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

    def picture(self, greys: Bytes, placing: Affine2D) -> None:
        """Draw a pixel for each item of `[y, x]`, with its grey from 0 to 255."""
        pixels = np.dstack((greys, greys, greys, np.full_like(greys, 255)))
        to_page = Affine2D().scale(*greys.shape[::-1]) + placing + self._to_page
        self._renderer.draw_image(self._context(Greys()), 0, 0, pixels, to_page)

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
        start = -align * typesetting.width_of(text, size, bold) if align else 0
        if self._is_svg:  # Its text stays text, and its reader finds a font for each letter.
            font = f"font: {'bold ' * bold}{size:g}px Helvetica, Arial, sans-serif"
            style = f"{font}; fill: hsl(0, 0%, {grey:.0%})"
            self._renderer.writer.element("text", text, x=f"{x + start:g}", y=f"{y:g}", style=style)
            return
        for offset, run, is_latin in typesetting.runs_of(text, size, bold):
            along = start + offset
            left, baseline = (x + along, y) if upright else (x, y - along)
            at = left, self.size[1] - baseline
            if is_latin:
                self._write_latin(at, run, size, bold, grey, upright)
            else:
                context = self._context(Greys(line=grey))
                face = typesetting.font_for(run, size, bold)
                self._renderer.draw_text(context, *at, run, face, 0 if upright else 90)

    def _write_latin(
        self, at: Size, text: str, size: float, bold: bool, grey: float, upright: bool
    ) -> None:
        """Write the PDF's operators for a line in Helvetica, which every reader of PDF has.

        matplotlib's `draw_text` lays out and embeds each letter on its own, which would take
        three quarters of the time of a large pack.
        """
        file = self._renderer.file
        font = file.fontName(typesetting.helvetica_path(bold)).pdfRepr().decode()
        matrix = f"{'1 0 0 1' if upright else '0 1 -1 0'} {at[0]:.2f} {at[1]:.2f}"
        letters = text.encode(typesetting.LATIN).hex()
        file.write(f"q {grey} g BT {font} {size:.2f} Tf {matrix} Tm <{letters}> Tj ET Q\n".encode())

    @contextmanager
    def within(self, box: Rectangle) -> Iterator[None]:
        height = self.size[1]
        self._clip = Bbox([[box.left, height - box.bottom], [box.right, height - box.top]])
        yield
        self._clip = None
        if not self._is_svg:  # A PDF would keep the clip until it next draws, and so cut off text.
            self._renderer.check_gc(self._context(Greys()))

    @contextmanager
    def inside(self, shape: Path, placing: Affine2D) -> Iterator[None]:
        self._shape = TransformedPath(shape, placing + self._to_page)
        yield
        self._shape = None

    def _context(self, ink: Greys) -> GraphicsContextBase:
        context: GraphicsContextBase = self._renderer.new_gc()
        context.set_snap(False)
        context.set_clip_rectangle(self._clip)
        context.set_clip_path(self._shape)
        context.set_joinstyle("round")
        context.set_capstyle(ink.cap)
        context.set_linewidth(0 if ink.line is None else ink.width)
        context.set_foreground((ink.line or BLACK,) * 3)
        return context


class Page(NamedTuple):
    """A page is painted only when the file is written, so pages can be counted first."""

    size: Size
    paint: Callable[[Pen], None]


def write_pdf(pages: Iterable[Page], title: str, link: str = "") -> bytes:
    data, notes = io.BytesIO(), {"Title": title, "Creator": "dunlab", "CreationDate": None}
    file = _PDF.PdfFile(data, notes | ({"Subject": link} if link else {}))
    for page in pages:
        width, height = (side / INCH for side in page.size)
        file.newPage(width, height)
        renderer = _PDF.RendererPdf(file, INCH, height, width)
        page.paint(Pen(renderer, page.size))
        renderer.finalize()
    file.finalize()
    return data.getvalue()


def write_svg(page: Page, title: str, link: str) -> bytes:
    text, notes = io.StringIO(), {"Title": title, "Creator": "dunlab", "Source": link, "Date": None}
    renderer: Any = RendererSVG(*page.size, text, metadata=notes)  # type: ignore[no-untyped-call]
    pen = Pen(renderer, page.size)
    pen.draw(Rectangle(0, 0, *page.size).path, Greys(WHITE))
    page.paint(pen)
    renderer.finalize()
    return text.getvalue().encode()


def _colour(grey: float | None) -> tuple[float, float, float] | None:
    return None if grey is None else (grey, grey, grey)
