"""A finished level: a read-only view of its draft, in arrays indexed `[y, x]`."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial, wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from dunlab.areas.division import Division
from dunlab.areas.graph import Graph
from dunlab.core.arrays import Bytes, Ints, Mask
from dunlab.core.grid import framed, solid_sides, unframed
from dunlab.model.areas import Area, describe, division_of_draft, graph_of_draft
from dunlab.model.draft import Draft
from dunlab.model.lazy_stats import LazyStats
from dunlab.model.own_pieces import all_kinds, kinds_of, own_stats
from dunlab.model.pieces import AnyKind
from dunlab.model.stats import STATS
from dunlab.model.tiles import CODE_COUNT, CODES, KIND, Entity, Facing, Pieces, Tile

if TYPE_CHECKING:
    from dunlab.recipes.recipe import Recipe
    from dunlab.recipes.stack import Stack

_Item = TypeVar("_Item", bound=np.generic)
_Result = TypeVar("_Result")
_FACINGS = list(Facing)


class Storey(NamedTuple):
    """Where a level lies in a stack of floors. Its own recipe gives the level without this."""

    recipe: "Recipe"  # of the whole stack
    stack: "Stack"
    number: int  # from 1, at the top
    remark: str  # a warning about its stairs, if there is one


@dataclass(frozen=True, eq=False, repr=False)
class Level:
    """Made by `dunlab.generate`, `from_link` and `load`. Levels with equal content are equal."""

    recipe: "Recipe | None"  # None for a map that no recipe gives
    warnings: tuple[str, ...]
    draft: Draft  # not public, and not to be changed
    storey: Storey | None = None  # not public

    @property
    def width(self) -> int:
        return self.draft.width

    @property
    def height(self) -> int:
        return self.draft.height

    @property
    def theme(self) -> str:
        return self.draft.theme

    @cached_property
    def layout(self) -> Mask:
        """The floor as carved."""
        return self._shown(self.draft.carving.layout)

    @cached_property
    def floor(self) -> Mask:
        """The floor after repair."""
        return self._shown(self.draft.floor)

    @cached_property
    def tiles(self) -> Bytes:
        """Each tile as a value of `Tile`."""
        return self._shown(self.draft.tiles)

    @cached_property
    def surface(self) -> Bytes:
        """What lies on each floor tile, as a value of `Surface`."""
        return self._shown(self.draft.surface)

    @cached_property
    def sides(self) -> Bytes:
        """For each floor tile, its solid sides: 1 south, 2 west, 4 north, 8 east, added up."""
        return self._shown(solid_sides(self.draft.floor, self.draft.stride))

    @cached_property
    def looks(self) -> Bytes:
        """Floor: quarter turns, 0 to 3. Wall: 0 or 1."""
        return self._shown(self.draft.looks)

    @cached_property
    def heights(self) -> NDArray[np.float64]:
        """The height of each obstacle, in tiles. It is 0 elsewhere."""
        heights = self.draft.heights
        return self._shown(self.draft.tenths / 10 if heights is None else heights)

    @cached_property
    def rejected(self) -> Mask:
        """Where the arena refused an obstacle."""
        rejected = self.draft.carving.rejected
        return self._shown(rejected if len(rejected) else np.zeros_like(self.draft.floor))

    @cached_property
    def entities(self) -> tuple[Entity, ...]:
        """All that stands on the floor, in row order."""
        planes, kinds = piece_planes(self), kinds_by_code(self)
        ys, xs = planes[KIND].nonzero()
        rows = zip(xs.tolist(), ys.tolist(), *planes[:, ys, xs].tolist(), strict=True)
        return tuple(
            Entity(kinds[code], x, y, _FACINGS[facing], look, lock or None)
            for x, y, code, facing, look, lock in rows
        )

    @cached_property
    def areas(self) -> tuple[Area, ...]:
        """The rooms and corridors, in the row order of their first tiles."""
        return describe(self.draft, area_graph(self))

    @cached_property
    def area_map(self) -> Ints:
        """Each tile's area, as a place in `areas`, or -1 off the floor."""
        return self._shown(division_of(self).area_of)

    @property
    def stats(self) -> Mapping[str, float]:
        """Each stat by name."""
        # Keeping the mapping would make a cycle, and the arrays would wait for the collector.
        return LazyStats(_cheap_stats(self), partial(stat_of, self), self._own_counts)

    @property
    def link(self) -> str:
        """A query string that opens this level. Empty without a recipe."""
        return self.recipe.link if self.recipe else ""

    @cached_property
    def _own_counts(self) -> dict[str, int]:
        """How many of each of the designer's pieces it has, by the names of their stats."""
        if not (own := self.draft.own):
            return {}
        counts = np.bincount(self.draft.pieces[KIND], minlength=CODE_COUNT)
        codes = [CODES[kind] for kind in kinds_of(own)]
        return dict(zip(own_stats(own), counts[codes].tolist(), strict=True))

    def _shown(self, cells: NDArray[_Item]) -> NDArray[_Item]:
        return read_only(unframed(cells, self.draft.stride))

    def _arrays(self) -> tuple[NDArray[Any], ...]:
        ground = self.layout, self.tiles, self.surface, self.looks, self.heights, self.rejected
        return *ground, piece_planes(self)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Level)
            and (self.recipe, self.theme) == (other.recipe, other.theme)
            and self.draft.own == other.draft.own
            and all(map(np.array_equal, self._arrays(), other._arrays()))
        )

    def __hash__(self) -> int:
        return hash((self.recipe, self.tiles.tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Level, (self.recipe, self.warnings, self.draft, self.storey)

    def __repr__(self) -> str:
        source = f"{self.recipe.generator}, seed {self.recipe.seed!r}" if self.recipe else "loaded"
        return f"<Level {self.width}x{self.height}, {source}>"


def read_only(array: NDArray[_Item]) -> NDArray[_Item]:
    copied = np.array(array, order="C")
    copied.setflags(write=False)
    return copied


def once_per_level(work: Callable[[Level], _Result]) -> Callable[[Level], _Result]:
    """Keep a function's result with the level, for the other stats and pictures that need it."""
    key = f"{work.__module__}.{work.__qualname__}"

    @wraps(work)
    def kept(level: Level) -> _Result:
        known = level.__dict__
        if key not in known:
            known[key] = work(level)
        result: _Result = known[key]
        return result

    return kept


def kinds_by_code(level: Level) -> dict[int, AnyKind]:
    """Every kind that it could have: ours, and then its designer's."""
    return {CODES[kind]: kind for kind in all_kinds(level.draft.own)}


def stat_of(level: Level, name: str) -> float:
    """One stat, without the cheap ones that `level.stats` starts with."""
    measure, known = STATS[name].measure, _measured(level)
    if measure not in known:
        known[measure] = measure(level)
    return known[measure]


@once_per_level
def _measured(level: Level) -> dict[object, float]:
    """The stats so far, by function, as a reloaded plug-in gives old names to new functions."""
    return {}


@once_per_level
def _cheap_stats(level: Level) -> dict[str, float]:
    stats = STATS.values()
    return {each.name: each.measure(level) for each in stats if not (each.costly or each.origin)}


@once_per_level
def piece_planes(level: Level) -> Bytes:
    """The entities as `[plane, y, x]`, for code that works on whole arrays."""
    return read_only(np.stack([unframed(each, level.draft.stride) for each in level.draft.pieces]))


def division_of(level: Level) -> Division:
    return division_of_draft(level.draft)


@once_per_level
def area_graph(level: Level) -> Graph:
    return graph_of_draft(level.draft)


@once_per_level
def room_numbers(level: Level) -> dict[int, int]:
    """The number that maps show on each room, by its area's id: from 1, outward from the start."""
    division = division_of(level)
    steps = level.draft.steps[division.cells].astype(np.uint32)  # Out of reach becomes farthest.
    nearest = np.minimum.reduceat(steps, division.first_cell[:-1]) if len(steps) else steps
    rooms = sorted(np.flatnonzero(division.is_room).tolist(), key=nearest.__getitem__)
    return {area: number for number, area in enumerate(rooms, 1)}


def altered(
    level: Level,
    *,
    tiles: Bytes | None = None,
    surface: Bytes | None = None,
    looks: Bytes | None = None,
    heights: NDArray[np.float64] | None = None,
    pieces: Bytes | None = None,
) -> Level:
    """A copy with other `[y, x]` arrays, to be drawn. Its route is not laid again."""
    draft = copy.copy(level.draft)
    if tiles is not None:
        draft.tiles, draft.floor = framed(tiles), framed(tiles == Tile.FLOOR)
        draft.surface, draft.division = draft.surface * draft.floor, None
    if surface is not None:
        draft.surface, draft.has_surfaces = framed(surface), bool(surface.any())
    if looks is not None:
        draft.looks = framed(looks)
    if heights is not None:
        draft.heights = framed(heights)
    if pieces is not None:
        draft.pieces = Pieces(*map(framed, pieces))
    return replace(level, draft=draft)
