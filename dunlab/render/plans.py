"""A level as a line drawing in black on white, which stays sharp at any size."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, TransformedPath
from numpy.typing import NDArray

from dunlab.core.arrays import Bytes, Mask
from dunlab.model.level import Level, piece_planes
from dunlab.model.pieces import AnyKind, Kind
from dunlab.model.surfaces import deep_cells
from dunlab.model.tiles import CODES, KIND, Entity, Tile
from dunlab.render.legend import kinds_in
from dunlab.render.surface_shapes import surface_shapes
from dunlab.render.tileset import TILE_SIZE, entity_pixels

# Beyond this many tiles a side, a tile is under a millimetre, and its details would only blur.
_LONGEST_DETAILED = 200
_LEGIBLE_TILE = 6  # points

_FLAT_GREYS = np.array([150, 255, 70, 70], np.uint8)  # by `Tile`
_SURFACE_GREYS = np.array([255, 235, 190, 115, 30, 245, 255], np.uint8)
_ENDS = {Kind.START: "o", Kind.EXIT: "D"}  # the marker round each
_HEIGHTS, _GREYS = (0, 5, 10), (0.8, 0.35, 0.1)  # Taller obstacles are darker.

Places = Sequence[tuple[float, float]]
Segments = NDArray[np.intp]  # [segment, end, (x, y)]


def shown_kinds(level: Level) -> list[AnyKind]:
    return [kind for kind in kinds_in(level) if _is_detailed(level) or kind in _ENDS]


def draw_plan(axes: Axes, level: Level, tile: float) -> None:
    """Draw on axes that count tiles, each `tile` points wide."""
    if _is_detailed(level):
        _draw_ground(axes, level, tile)
        places = defaultdict(list)
        for entity in level.entities:
            places[replace(entity, x=0, y=0)].append((entity.x, entity.y))
        for entity, tiles in places.items():
            draw_pieces(axes, entity, tiles, tile)
    else:
        whole = (0, level.width, level.height, 0)
        greys = np.where(level.surface > 0, _SURFACE_GREYS[level.surface], _FLAT_GREYS[level.tiles])
        axes.imshow(
            greys, "gray", vmin=0, vmax=255, interpolation="none", extent=whole, origin="upper"
        )
    for kind, marker in _ENDS.items():
        for y, x in np.argwhere(piece_planes(level)[KIND] == CODES[kind]).tolist():
            if tile < _LEGIBLE_TILE:  # A badge, as the sprite itself would be too small to find.
                _stamp(axes, [(x, y)], marker, 14, mfc="white", mec="black", mew=1.2)
                draw_pieces(axes, Entity(kind, 0, 0), [(x, y)], 10)
            elif tile < 3 * _LEGIBLE_TILE:
                _stamp(axes, [(x, y)], marker, tile * 1.6, mfc="none", mec="black")


def draw_pieces(axes: Axes, entity: Entity, tiles: Places, size: float) -> None:
    """An entity's sprite, `size` points wide, on each of the tiles."""
    sprite = entity_pixels("print", entity)
    for grey in np.unique(sprite[sprite[..., 3] > 0, 0]):
        # Each grey lies on all the darker ones, so that no paper shows between them.
        pixels = area((sprite[..., 3] > 0) & (sprite[..., 0] >= grey))
        shape = Path((np.asarray(pixels.vertices) - TILE_SIZE / 2) * (1, -1), pixels.codes)
        reach = 2 * np.abs(shape.vertices).max() / TILE_SIZE  # A marker is scaled to fill its size.
        _stamp(axes, tiles, shape, size * reach, mfc=str(grey / 255), mew=0)


def draw_surfaces(
    axes: Axes, surface: Bytes, floor: Mask, tile: float, corner: tuple[float, float] = (0, 0)
) -> None:
    """Draw a grid of surfaces with its top left at `corner`."""
    placed = Affine2D().translate(*corner) + axes.transData
    inside = TransformedPath(area(floor), placed)
    for path, fill, line in surface_shapes(surface, floor):
        colours = {"fc": "none" if fill is None else str(fill)}
        colours["ec"] = "none" if line is None else str(line)
        patch = PathPatch(path, lw=min(tile / 16, 0.8), transform=placed, snap=False, **colours)
        axes.add_artist(patch).set_clip_path(inside)


def obstacle_greys(heights: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.interp(heights, _HEIGHTS, _GREYS).round(2)


def _is_detailed(level: Level) -> bool:
    return max(level.width, level.height) <= _LONGEST_DETAILED


def _draw_ground(axes: Axes, level: Level, tile: float) -> None:
    def patch(path: Path, **style: Any) -> None:
        # `add_patch` would walk the whole path in Python, to set limits that are already known.
        axes.add_artist(PathPatch(path, snap=False, **style))

    def stroke(segments: Segments, width: float, colour: str) -> None:
        codes = np.tile([Path.MOVETO, Path.LINETO], len(segments))
        path = Path(segments.reshape(-1, 2), codes)
        patch(path, fill=False, ec=colour, lw=width, capstyle="projecting")

    draw_surfaces(axes, level.surface, level.floor, tile)
    patch(area(level.tiles == Tile.WALL), fc="0.93", ec="0.45", lw=0, hatch="//////")
    greys = obstacle_greys(level.heights)
    obstacles = level.tiles == Tile.OBSTACLE
    for grey in np.unique(greys[obstacles]):
        patch(area(obstacles & (greys == grey)), fc=str(grey), lw=0)
    stroke(
        borders(level.floor & ~deep_cells(level.surface), np.logical_and),
        min(tile / 25, 0.5),
        "0.72",
    )
    for shape in (level.floor | obstacles, obstacles):
        stroke(borders(shape, np.not_equal), min(tile / 7, 2.5), "black")


def _stamp(axes: Axes, tiles: Places, marker: str | Path, size: float, **style: Any) -> None:
    """A file holds a marker's shape once, however often it is used."""
    xs, ys = np.transpose(tiles) + 0.5
    marks = Line2D(xs, ys, ls="", marker=MarkerStyle(marker), ms=size, snap=False, **style)
    axes.add_line(marks).set_clip_on(False)


def _runs(mask: Mask) -> Segments:
    """Each row's unbroken runs, as segments along their tops."""
    ys, xs = np.diff(mask, prepend=False, append=False).nonzero()
    return np.column_stack((xs, ys)).reshape(-1, 2, 2)


def area(mask: Mask) -> Path:
    tops = _runs(mask)
    corners = np.concatenate((tops, tops[:, ::-1] + (0, 1), tops[:, :1]), axis=1)
    codes = np.tile([Path.MOVETO, *[Path.LINETO] * 3, Path.CLOSEPOLY], len(tops))
    return Path(corners.reshape(-1, 2), codes)


def borders(shape: Mask, between: np.ufunc) -> Segments:
    """The longest straight lines between neighbours for which `between` holds."""
    framed = np.pad(shape, 1)
    across, down = (_runs(between(mask[:-1, 1:-1], mask[1:, 1:-1])) for mask in (framed, framed.T))
    return np.concatenate((across, down[..., ::-1]))
