"""A level as a matplotlib Figure. The viewer, Compare and the PNG export all show this one."""

import io

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image, ImageOps

from dunlab.core.arrays import Bytes
from dunlab.core.errors import DunlabError, quoted, whole_number
from dunlab.model.level import Level
from dunlab.model.pieces import Kind
from dunlab.render import scene
from dunlab.render.art import Tileset
from dunlab.render.defaults import matplotlib_defaults
from dunlab.render.ink import draw_ink
from dunlab.render.legend import ends_of
from dunlab.render.overlays import paint
from dunlab.render.themes import THEMES

DPI = 64  # It is a power of two, so that pixels turn into inches and back exactly.
_MOST_PIXELS = 2_600_000  # Encoding takes most of the time, and grows with the picture's area.
_LONGEST_SIDE = 8192  # WebP, and some phones, cannot go twice as far.
# Each size of tile, with the most tiles and the longest side of a map that is shown at that size.
TILE_SIZES = [(size, _MOST_PIXELS // size**2, _LONGEST_SIDE // size) for size in (16, 8, 4, 3, 2)]
_BAND = 64  # rows of pixels
# Each end's outline, and how much farther it reaches than a circle, to look as large.
_RINGS = {Kind.START: (Path.unit_circle(), 1), Kind.EXIT: (Path.unit_regular_polygon(4), 1.25)}


class MapFigure(Figure):
    """A Figure that the map fills. It keeps no pixels, as Figures wait long to be collected."""

    def __init__(
        self,
        level: Level,
        overlay: str | None,
        tile_size: float,
        *,
        is_ringed: bool,
        tileset: Tileset | None = None,
    ) -> None:
        width, height = (max(round(side * tile_size), 1) for side in (level.width, level.height))
        super().__init__((width / DPI, height / DPI), dpi=DPI, frameon=False)
        self.level, self.painting, self.tile_size = level, paint(level, overlay), tile_size
        self.tileset = tileset
        self.add_artist(_Tiles(self))
        if is_ringed:
            self.add_artist(_Rings(self))

    @matplotlib_defaults()
    def pixels(self) -> Bytes:
        """The figure as RGBA. No canvas is used, as it would keep them while the Figure lives."""
        renderer = RendererAgg(*map(round, self.bbox.size), self.dpi)  # type: ignore[no-untyped-call, call-arg]
        self.draw(renderer)
        return np.asarray(renderer.buffer_rgba())  # type: ignore[no-untyped-call]

    @matplotlib_defaults()
    def _repr_png_(self) -> bytes:
        """Without this, a notebook would show nothing, as the Figure has no axes."""
        file = io.BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()


def figure(level: Level, overlay: str | None = None, *, tile_size: int | None = None) -> MapFigure:
    """The map that the app shows, as a matplotlib Figure.

    `tile_size` is in pixels: 16 unless the map is large. Below 8, tiles are flat colours and the
    ends are ringed. At 1, the plain map has only the theme's flat colours.
    """
    if not isinstance(level, Level):
        raise DunlabError(f"figure draws a Level, as generate gives, not {quoted(level)}.")
    if tile_size is None:
        tiles, side = level.tiles.size, max(level.width, level.height)
        fits = (size for size, most, longest in TILE_SIZES if tiles <= most and side <= longest)
        tile_size = next(fits, 1)
    tile_size = whole_number("tile_size", tile_size, 1, 256)
    return MapFigure(level, overlay, tile_size, is_ringed=1 < tile_size < scene.SMALLEST_SPRITE)


def draw_map(level: Level, tile_size: int, overlay: str | None = None) -> Bytes:
    """The map as RGB."""
    return figure(level, overlay, tile_size=tile_size).pixels()[..., :3]


def draw_in_art(level: Level, tile_size: int, tileset: Tileset) -> Bytes:
    """The map as RGBA, in a designer's tileset."""
    return MapFigure(level, None, tile_size, is_ringed=False, tileset=tileset).pixels()


def draw_thumbnail(level: Level, most_pixels: int) -> Bytes:
    """The map as RGBA, no longer than `most_pixels` even if it has more tiles than that."""
    fitting = most_pixels / max(level.width, level.height)
    return MapFigure(level, None, int(fitting) or fitting, is_ringed=True).pixels()


def draw_preview(level: Level, size: tuple[int, int]) -> Bytes:
    """The whole map in its art, shrunk smoothly, on a backdrop of that many pixels."""
    drawn = figure(level)
    backdrop = scene.backdrop(level, int(drawn.tile_size), None)
    picture = Image.fromarray(drawn.pixels()).convert("RGB")
    return np.asarray(ImageOps.pad(picture, size, Image.Resampling.HAMMING, tuple(backdrop)))


class _MapArtist(Artist):
    def __init__(self, whole: MapFigure) -> None:
        super().__init__()
        self.whole = whole

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        return Bbox.unit().transformed(self.whole.transFigure)


class _Tiles(_MapArtist):
    """Composes sprites for the size asked. `imshow` would resample them, in 20 times as long."""

    def draw(self, renderer: RendererBase) -> None:
        level, box = self.whole.level, self.get_window_extent()
        width, height = (max(round(n * renderer.get_image_magnification()), 1) for n in box.size)
        size, art = -(-width // level.width), self.whole.tileset
        pixels = art.draw(level, size) if art else scene.draw(level, size, self.whole.painting)
        if pixels.shape[:2] != (height, width):
            pixels = np.asarray(
                Image.fromarray(pixels).resize((width, height), Image.Resampling.BOX)
            )
        # A renderer counts rows from the bottom, and is slow to read them backwards. Turning them
        # a band at a time spares a third picture's worth of fresh memory, which costs more still.
        rows, pen = _BAND if isinstance(renderer, RendererAgg) else height, renderer.new_gc()
        for y in range(0, height, rows):
            renderer.draw_image(pen, box.x0, box.y0 + y, pixels[::-1][y : y + rows].copy())
        pen.restore()
        if self.whole.painting:
            draw_ink(renderer, self.whole.painting, box)


class _Rings(_MapArtist):
    """A circle round the start and a diamond round the exit, large enough to find."""

    def draw(self, renderer: RendererBase) -> None:
        level, box = self.whole.level, self.get_window_extent()
        theme, tile = THEMES[level.theme], box.width / level.width
        dot = self.whole.dpi / DPI
        radius = max(tile * (1.1 if min(level.tiles.shape) > 16 else 0.8), max(box.size) / 80)
        radius = max(radius / dot, 3)
        line = max(round(radius / 7), 2)
        edge = (255, 255, 255) if theme.is_monochrome else (27, 21, 35)
        pen = renderer.new_gc()
        pen.set_antialiased(False)  # Blended edges would overflow a palette.
        pen.set_snap(False)
        for kind, (x, y) in ends_of(level).items():
            outline, reach = _RINGS[kind]
            middle = box.x0 + (x + 0.5) * tile, box.y1 - (y + 0.5) * box.height / level.height
            place = Affine2D().scale((radius * reach + line / 2) * dot).translate(*middle)
            for (red, green, blue), width in ((edge, line + 2), (theme.kinds[kind], line)):
                pen.set_foreground((red / 255, green / 255, blue / 255, 1), isRGBA=True)
                pen.set_linewidth(width * 72 / DPI)
                renderer.draw_path(pen, outline, place)
        pen.restore()
