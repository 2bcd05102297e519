"""One map, the game master's or the players': what is on it, and how it and its legend look."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import numpy as np
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from dunlab.core.arrays import Bytes, Mask
from dunlab.core.grid import bordering
from dunlab.core.regions import regions_in
from dunlab.formats.tabletop.gm_pack.key import end_name
from dunlab.formats.tabletop.gm_pack.pen import BLACK, WHITE, Greys, Pen, Rectangle
from dunlab.formats.tabletop.gm_pack.places import Place, Point
from dunlab.formats.tabletop.gm_pack.symbols import draw_symbol, is_badge, pose
from dunlab.formats.tabletop.gm_pack.typesetting import width_of
from dunlab.model.level import Level, kinds_by_code
from dunlab.model.pieces import DOOR_KINDS, Kind
from dunlab.model.surfaces import SURFACE_LABELS
from dunlab.model.tiles import Entity, Tile
from dunlab.render.lettering import printable_label
from dunlab.render.outlines import area, borders, lines, outline, rough_ground
from dunlab.render.spoilers import SCENERY
from dunlab.render.surface_shapes import surface_shapes

_Item = TypeVar("_Item", bound=np.generic)
_LANDMARKS = (Kind.START, Kind.EXIT, Kind.DOOR, Kind.ONE_WAY_DOOR)
_ROCK, _GRID = 0.8, 0.66
_LARGEST_ISLAND = 60  # tiles
_DOTS, _DASHES = Greys(0.3), Greys(None, 0.2, 0.8, "butt")
# Hidden floor is dotted, since a shade of grey would pass for rock.
_STIPPLE = Path.make_compound_path(
    *(Path.circle((x, y), 0.045) for x in (-0.25, 0.25) for y in (-0.25, 0.25))
)
# With fewer points to a square than these, a map has no grid, and then is only pixels.
_LEAST_DETAILED, _LEAST_OUTLINED = 4, 2
_FLAT_GREYS = np.array([255, 235, 190, 115, 30, 245, 255], np.uint8)  # by `Surface`
SAMPLE = 12  # points, in the legend
Sign = tuple[str, Callable[[Pen, float, float], None]]  # words, and what draws their sample


class Window(NamedTuple):
    """Squares of the map. The right and bottom are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def of(self, grid: NDArray[_Item]) -> NDArray[_Item]:
        return grid[max(self.top, 0) : self.bottom, max(self.left, 0) : self.right]

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom


class View(NamedTuple):
    """A window, laid on a page."""

    window: Window
    left: float
    top: float
    square: float  # in points

    def at(self, x: float, y: float) -> tuple[float, float]:
        across, down = x - self.window.left, y - self.window.top
        return self.left + across * self.square, self.top + down * self.square

    def box(self, window: Window | None = None) -> Rectangle:
        left, top, right, bottom = window or self.window
        return Rectangle(*self.at(left, top), *self.at(right, bottom))


@dataclass(frozen=True, eq=False)
class Chart:
    """All that a map shows. The players' chart holds no secret, so no page can show one."""

    floor: Mask
    rough: Mask  # where walls are drawn as a cave's
    surface: Bytes
    heights: NDArray[np.float64]  # of obstacles, and negative elsewhere
    pieces: Sequence[Entity]
    names: dict[str, str]  # in the legend's order, by kind
    shaded: Mask
    places: Sequence[Place] = ()

    @classmethod
    def for_master(cls, level: Level, mapped: Mask, places: Sequence[Place]) -> "Chart":
        heights = np.where(level.tiles == Tile.OBSTACLE, level.heights, -1)
        names = {str(kind): printable_label(kind) for kind in kinds_by_code(level).values()}
        names |= {kind: end_name(level, kind) for kind in (Kind.START, Kind.EXIT)}
        names[Kind.SPAWNER] = "Lair of monsters"
        ground = level.floor, rough_ground(level), level.surface, heights
        labelled = [place for place in places if place.label]
        return cls(*ground, level.entities, names, level.floor & ~mapped, labelled)

    @classmethod
    def for_players(cls, level: Level, mapped: Mask) -> "Chart":
        whole = cls.for_master(level, mapped, ())
        # Scenery next to hidden floor would give it away. A torch in a corridor, for example, hangs
        # only where another corridor branches off.
        harmless = mapped & ~bordering(whole.shaded)
        shown_on = dict.fromkeys(SCENERY, harmless) | dict.fromkeys(_LANDMARKS, mapped)
        # A door gives away neither its lock nor that it opens one way.
        pieces = [
            replace(piece, kind=Kind.DOOR, lock=None) if piece.kind in DOOR_KINDS else piece
            for piece in level.entities
            if piece.kind in shown_on and shown_on[Kind(piece.kind)][piece.y, piece.x]
        ]
        # Among obstacles of many heights, a gap or a patch of one height would mark the secret.
        heights = whole.heights
        if whole.shaded.any() and (heights >= 0).any():
            heights = np.where(mapped, -1.0, 0.0)
        ground = mapped, whole.rough, level.surface * mapped, heights
        return cls(*ground, pieces, whole.names, np.zeros_like(mapped))

    @cached_property
    def ground(self) -> Mask:
        return self.floor | (self.heights >= 0)

    @cached_property
    def extent(self) -> Window:
        """The box around what is drawn. An empty margin would hint at hidden rooms."""
        ys, xs = (np.flatnonzero(self.ground.any(axis)).tolist() or [0] for axis in (1, 0))
        return Window(xs[0], ys[0], xs[-1] + 1, ys[-1] + 1)

    @cached_property
    def _islands(self) -> Mask:
        """Small islands of rock. They are filled in, as a bare middle would pass for floor."""
        rock = np.pad(~self.ground, 1, constant_values=True)
        labels, sizes = regions_in(rock)
        small: Mask = rock & (labels != labels[0, 0]) & (sizes[labels] <= _LARGEST_ISLAND)
        return small[1:-1, 1:-1]

    @cached_property
    def _open_borders(self) -> NDArray[np.float64]:
        """Dashes along the borders where places meet with no door or doorway, as in a cave."""
        pairs = {
            tuple(sorted(pair))
            for place in self.places
            for opening in place.openings
            if opening.to.kind != "door" and len(opening.inside) > 1
            for pair in zip(opening.inside, opening.outside, strict=True)
        }
        one, other = np.array(sorted(pairs), float).reshape(-1, 2, 2).swapaxes(0, 1)
        middles, along = (one + other + 1) / 2, (other - one)[:, ::-1]
        dashes = middles[:, None] + along[:, None] * np.array([[-0.38], [-0.12], [0.12], [0.38]])
        return np.reshape(dashes, (-1, 2, 2))

    @cached_property
    def _poses(self) -> dict[Entity, NDArray[np.intp]]:
        """The squares of the pieces that look alike. Badges come last, to be drawn on top."""
        squares = defaultdict(list)
        for piece in self.pieces:
            squares[pose(piece)].append((piece.x, piece.y))
        return {each: np.array(squares[each]) for each in sorted(squares, key=is_badge)}

    def draw(self, pen: Pen, view: View, bleed: float) -> None:
        """`bleed` is how many points of what lies around the window are drawn too."""
        left, top, right, bottom = view.window
        spare = int(bleed / view.square) + 2
        wider = Window(max(left - spare, 0), max(top - spare, 0), right + spare, bottom + spare)
        lettering = min(max(view.square * 0.8, 7), 14)
        with pen.within(view.box().grown(bleed)):
            self._draw_ground(pen, view, wider)
            for piece, squares in self._poses.items():
                inside = squares[((squares >= wider[:2]) & (squares < wider[2:])).all(axis=1)]
                if len(inside):
                    points = np.column_stack(view.at(*(inside.T + 0.5)))
                    draw_symbol(pen, piece, points, view.square)
        # Labels are not clipped, since half of 51 would read as 1.
        for place in self.places:
            for x, y in (point for point in place.label_points if self._is_on(view, point)):
                _draw_label(place.label, lettering, pen, *view.at(x + 0.5, y + 0.5))

    def _is_on(self, view: View, point: Point) -> bool:
        """A label just outside the map belongs to the sheet beside it."""
        left, top, right, bottom = self.extent
        x, y = point
        return view.window.holds(min(max(x, left), right - 1), min(max(y, top), bottom - 1))

    def _draw_ground(self, pen: Pen, view: View, window: Window) -> None:
        square, is_detailed = view.square, view.square >= _LEAST_DETAILED
        placing = Affine2D().scale(square).translate(*view.at(window.left, window.top))
        floor, ground = window.of(self.floor), window.of(self.ground)
        if square < _LEAST_OUTLINED:
            pen.picture(np.where(floor, _FLAT_GREYS[window.of(self.surface)], 90), placing)
            return
        heights = window.of(self.heights)
        edge = outline(ground, window.of(self.rough))
        pen.draw(edge, Greys(None, _ROCK, 2 * rock_width(square)), placing)
        pen.draw(area(window.of(self._islands)), Greys(_ROCK, _ROCK, 0.1), placing)
        pen.draw(edge, Greys(WHITE), placing)
        with pen.inside(edge, placing):
            for path, fill, line in surface_shapes(window.of(self.surface), floor):
                pen.draw(path, Greys(fill, line, min(square / 16, 2)), placing)
            if is_detailed:
                grid = Greys(None, _GRID, min(square / 28, 0.8), "butt")
                pen.draw(lines(borders(floor, np.logical_or)), grid, placing)
        if len(shaded := np.argwhere(window.of(self.shaded))[:, ::-1]):
            pen.stamp(_STIPPLE, _DOTS, square, placing.transform(shaded + 0.5))
        greys = _obstacle_greys(heights)
        for grey in np.unique(greys[heights >= 0]).tolist():
            pen.draw(area((heights >= 0) & (greys == grey)), Greys(grey, grey, 0.1), placing)
        if is_detailed:
            ends = self._open_borders[:, 0]
            dashes = self._open_borders[((ends >= window[:2]) & (ends < window[2:])).all(axis=1)]
            pen.draw(lines(dashes - window[:2]), _DASHES, placing)
        wall = Greys(None, BLACK, min(square / 7, 4.5), "projecting")
        pen.draw(edge, wall, placing)
        pen.draw(lines(borders(heights >= 0, np.not_equal)), wall, placing)

    @cached_property
    def legend(self) -> list[Sign]:
        return list(self._signs())

    def _signs(self) -> Iterator[Sign]:
        for kind, label in (("room", "1"), ("passage", "P1")):
            if any(place.kind == kind for place in self.places):
                yield f"{kind.capitalize()} in the key", partial(_draw_label, label, 7.5)
        for surface in np.unique(self.surface[self.floor]).tolist():
            yield SURFACE_LABELS[surface], partial(_draw_square, surface=surface)
        yield "Rock", partial(_draw_square, height=0)
        if len(heights := self.heights[self.heights >= 0]):
            words = "Obstacle" + ": darker is taller" * bool(np.ptp(_obstacle_greys(heights)))
            yield words, partial(_draw_square, height=heights.mean())
        if len(self._open_borders):
            yield "Where a room ends", _draw_dashes
        if self.shaded.any():
            yield "Not on the players' map", partial(_draw_square, is_shaded=True)
        samples = {(str(each.kind), bool(each.lock)): each for each in self._poses}
        for kind, words in self.names.items():
            for is_locked in (False, True):
                if sample := samples.get((kind, is_locked)):
                    locked = "Locked door" if kind == Kind.DOOR else "Key to the same number"
                    plain = Entity(sample.kind, 0, 0, lock=1 if is_locked else None)
                    yield locked if is_locked else words, partial(_draw_sample, plain)


def rock_width(square: float) -> float:
    """The width in points of the grey band outside the walls. Bare paper beyond it saves ink."""
    return min(square * 0.725, 15)


def _obstacle_greys(heights: NDArray[np.float64]) -> NDArray[np.float64]:
    """Taller obstacles are darker."""
    return np.interp(heights, (0, 5, 10), (0.8, 0.35, 0.1)).round(2)


def _draw_label(text: str, size: float, pen: Pen, x: float, y: float) -> None:
    """A room's number has a round frame, and a passage's a smaller one with corners."""
    is_room = text.isdigit()
    size *= 1 if is_room else 0.8
    down = size * (0.8 if is_room else 0.62)
    across = max(width_of(text, size, True) / 2 + 1, down)
    style = BoxStyle.Round(pad=0, rounding_size=down * is_room)
    frame = style(x - across, y - down, 2 * across, 2 * down, 1)
    pen.draw(frame, Greys(WHITE, BLACK, 0.7 if is_room else 0.4))
    pen.write(x, y + size * 0.365, text, size, bold=True, align=0.5)


def _draw_square(
    pen: Pen, x: float, y: float, surface: int = 0, height: float = -1, is_shaded: bool = False
) -> None:
    """A sample of ground is a map of one square, with its walls trimmed off."""
    values = True, False, np.uint8(surface), height, is_shaded
    floor, rough, surfaces, heights, shaded = (np.array([[value]]) for value in values)
    view = View(Window(0, 0, 1, 1), x - SAMPLE / 2, y - SAMPLE / 2, SAMPLE)
    Chart(floor, rough, surfaces, heights, (), {}, shaded).draw(pen, view, -1.5)
    pen.draw(view.box().grown(-1.5).path, Greys(None, _GRID))


def _draw_dashes(pen: Pen, x: float, y: float) -> None:
    pen.draw(lines([(x + SAMPLE * step / 6, y) for step in np.arange(-2.5, 3)]), _DASHES)


def _draw_sample(piece: Entity, pen: Pen, x: float, y: float) -> None:
    lift = SAMPLE * 0.3 if piece.kind is Kind.TORCH else 0  # A torch is drawn off-centre.
    draw_symbol(pen, piece, [(x, y - lift)], SAMPLE)
