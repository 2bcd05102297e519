"""An overlay's borders, lines and dots, drawn over the tiles by a matplotlib renderer."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D, Bbox

from dunlab.core.arrays import Ints
from dunlab.render.defaults import matplotlib_defaults
from dunlab.render.lettering import families_for, printable_name
from dunlab.render.outlines import lines
from dunlab.render.painting import Dot, Painting

_Rgb = tuple[float, float, float]
_DARK, _LIGHT = (0.106, 0.082, 0.137), (1.0, 1.0, 1.0)
_SMALLEST_TEXT = 12  # pixels a tile
_SMALLEST_NAMED = 8  # pixels a tile
_LETTERS_ACROSS = 64  # On a wider map, names grow with it, since it will be shown smaller.


def draw_ink(renderer: RendererBase, painting: Painting, box: Bbox) -> None:
    height, width = painting.marks.shape
    tile = box.width / width
    to_pixels = Affine2D().translate(0.5, 0.5).scale(tile, -box.height / height)
    to_pixels.translate(box.x0, box.y1)
    a_point = np.asarray(renderer.points_to_pixels(1)).item()
    pen = renderer.new_gc()
    pen.set_snap(False)
    pen.set_joinstyle("round")
    pen.set_capstyle("round")

    def draw(paths: list[Path], pixels: float, colour: _Rgb, is_filled: bool = False) -> None:
        pen.set_linewidth(pixels / a_point)
        pen.set_foreground(colour)
        if paths:
            whole = Path.make_compound_path(*paths)
            renderer.draw_path(pen, whole, to_pixels, colour if is_filled else None)

    if painting.zones is not None and tile >= 4:
        draw([_borders(painting.zones)], max(tile / 10, 1), _DARK)
    routes, stroke = [Path(points) for points in painting.lines], max(tile / 9, 1)
    dots = [Path.circle((dot.x, dot.y), dot.radius) for dot in painting.dots]
    draw(routes, stroke * 2.2, _DARK)
    draw(dots, stroke * 1.4, _DARK)
    draw(routes, stroke, _LIGHT)
    draw(dots, 0, _LIGHT, is_filled=True)
    if tile >= _SMALLEST_TEXT:
        texts = [
            outline_of(text).transformed(Affine2D().scale(radius, -radius).translate(x, y))
            for x, y, radius, text, _ in painting.dots
            if text
        ]
        draw(texts, 0, _DARK, is_filled=True)
    if tile >= _SMALLEST_NAMED:
        size = max(max(width, 1.3 * height) / _LETTERS_ACROSS, 0.8)
        names = list(_names(painting.dots, size, width))
        draw(names, 0.36 * size * tile, _DARK)
        draw(names, 0, _LIGHT, is_filled=True)
    pen.restore()


def _names(dots: Iterable[Dot], size: float, width: int) -> Iterator[Path]:
    """Each dot's name, under or above it. One that would cover another is left out."""
    taken: list[Bbox] = []
    # A designer's names usually have a capital, unlike those of decor, and so go first.
    for x, y, radius, _, name in sorted(dots, key=lambda dot: dot.name.islower()):
        if text := printable_name(name, ""):
            letters, length = _lettering(text)
            left = max(min(x - length * size / 2, width - 0.7 - length * size), -0.3)
            for top in (y + radius + 0.1, y - radius - 0.1 - size):
                box = Bbox.from_bounds(left, top, length * size, size)
                if not box.count_overlaps(taken):
                    taken.append(box)
                    yield letters.transformed(
                        Affine2D().scale(size, -size).translate(left, top + 0.85 * size)
                    )
                    break


@lru_cache(maxsize=1024)
@matplotlib_defaults()
def _lettering(text: str) -> tuple[Path, float]:
    """The text's outline at a size of 1, and its length. A `$` starts no formula."""
    font = FontProperties(family=families_for(text), weight="bold")
    points, codes = text_to_path.get_text_path(font, text, ismath=False)
    path = Path(np.reshape(points, (-1, 2)) / text_to_path.FONT_SCALE, codes)
    return path, float(np.max(path.vertices, axis=0, initial=0)[0])


def _borders(zones: Ints) -> Path:
    """The sides at which two zones touch."""
    sides = []
    for one, other, ends in (
        (zones[:, :-1], zones[:, 1:], [(0.5, -0.5), (0.5, 0.5)]),
        (zones[:-1], zones[1:], [(-0.5, 0.5), (0.5, 0.5)]),
    ):
        tiles = np.argwhere((one != other) & (one > 0) & (other > 0))[:, ::-1]
        sides.append(tiles[:, None] + np.array(ends))
    return lines(np.concatenate(sides))


@lru_cache(maxsize=1024)
@matplotlib_defaults()
def outline_of(text: str) -> Path:
    """The text's outline, centred, and small enough for a circle of radius 1."""
    path = TextPath((0, 0), text, size=1, prop=FontProperties(family="DejaVu Sans", weight="bold"))
    points = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY]
    low, high = points.min(axis=0), points.max(axis=0)
    scale = min(1.85 / np.hypot(*(high - low)), 1.6)
    return path.transformed(Affine2D().translate(*-(low + high) / 2).scale(scale))
