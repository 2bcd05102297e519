"""Drawing on the pages of a PDF, in greys, and in points from the top left."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import ArrayLike

from dunlab.render.lettering import families_for, printable

INCH = 72
BLACK, FAINT, WHITE = 0.0, 0.36, 1.0
Size = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self) -> Size:
        return self.right - self.left, self.bottom - self.top

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    @property
    def path(self) -> Path:
        left, top, right, bottom = self
        return polygon((left, top), (right, top), (right, bottom), (left, bottom))


class Ink(NamedTuple):
    """Greys from 0 for black. None leaves that part undrawn."""

    fill: float | None = None
    line: float | None = None
    width: float = 0.5
    cap: Literal["round", "projecting", "butt"] = "round"


class Pen:
    """It draws straight on a renderer, since an artist for each word would take far longer."""

    def __init__(self, renderer: RendererBase, size: Size) -> None:
        self._renderer, self.size = renderer, size
        self._to_page = Affine2D().scale(1, -1).translate(0, size[1])
        self._clip: Bbox | None = None

    def draw(self, path: Path, ink: Ink, placing: Affine2D | None = None) -> None:
        if len(np.asarray(path.vertices)):
            to_page = placing + self._to_page if placing else self._to_page
            self._renderer.draw_path(self._context(ink), path, to_page, _colour(ink.fill))

    def stamp(self, shape: Path, ink: Ink, scale: float, points: ArrayLike) -> None:
        """The file holds the shape once, however often it is used."""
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
        if not (text := printable(text)):
            return
        back = align and align * width_of(text, size, bold)
        x, y = (x - back, y) if upright else (x, y + back)
        font, angle = _font(tuple(families_for(text)), size, bold), 0 if upright else 90
        context = self._context(Ink(line=grey))
        self._renderer.draw_text(context, x, self.size[1] - y, text, font, angle, ismath=False)

    @contextmanager
    def within(self, box: Box) -> Iterator[None]:
        height = self.size[1]
        self._clip = Bbox([[box.left, height - box.bottom], [box.right, height - box.top]])
        yield
        self._clip = None

    def _context(self, ink: Ink) -> GraphicsContextBase:
        context = self._renderer.new_gc()
        context.set_snap(False)
        context.set_clip_rectangle(self._clip)
        context.set_joinstyle("round")
        context.set_capstyle(ink.cap)
        context.set_linewidth(0 if ink.line is None else ink.width)
        context.set_foreground((ink.line or BLACK,) * 3)
        return context


class Page(NamedTuple):
    """It is painted only when the file is written, so pages can be counted first."""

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
    """Of `[segment, end, (x, y)]`."""
    points = np.reshape(segments, (-1, 2))
    return Path(points, np.tile([Path.MOVETO, Path.LINETO], len(points) // 2))


def width_of(text: str, size: float, bold: bool = False) -> float:
    """Without kerning, which only ever makes it a little less."""
    return size * sum(_advance(letter, bold) for letter in text)


def wrapped(text: str, size: float, bold: bool, width: float) -> Iterator[str]:
    """Broken at a space, by choice not beside a number; in a link, before an `&`; or anywhere."""
    first, space, used = 0, 0, 0.0
    for place, letter in enumerate(text):
        used += size * _advance(letter, bold)
        if letter == "&" and used <= width:
            space = place
        elif letter == " ":
            before, after = text[place - 1 : place], text[place + 1 : place + 2]
            is_bound = before.isdigit() or before == "×" or after.isdigit()
            if before in ",.;·" or not is_bound or space <= first:
                space = place
        elif used > width and place > first:
            end = space if space > first else place
            yield text[first:end]
            first = end + (text[end] == " ")
            used = width_of(text[first : place + 1], size, bold)
    yield text[first:]


def cut(text: str, size: float, bold: bool, width: float) -> str:
    if width_of(text, size, bold) <= width:
        return text
    while text and width_of(f"{text}…", size, bold) > width:
        text = text[:-1]
    return f"{text}…"


@lru_cache(maxsize=4096)
def _advance(letter: str, bold: bool) -> float:
    """Measured between two bars, so that the space round the letter counts."""
    letter = printable(letter)
    font = _font(tuple(families_for(letter)), 100, bold)
    wide, bare = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return (wide - bare) / 100


@lru_cache(maxsize=64)
def _font(families: tuple[str, ...], size: float, bold: bool) -> FontProperties:
    return FontProperties(
        family=list(families), style="normal", size=size, weight="bold" if bold else "normal"
    )


def _colour(grey: float | None) -> tuple[float, float, float] | None:
    return None if grey is None else (grey, grey, grey)
