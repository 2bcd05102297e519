"""A finished level: read-only arrays, indexed `[y, x]`, and the entities on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dunlab.core.grid import Bytes, Mask, framed, solid_sides, unframed
from dunlab.model.tiles import KIND, Entity, Facing, Kind, Tile
from dunlab.recipes.links import write_link
from dunlab.recipes.recipe import Recipe

_KINDS, _FACINGS = list(Kind), list(Facing)


@dataclass(frozen=True, eq=False, repr=False)
class Level:
    """Made by `dunlab.generate`, `from_link` and `load`. Levels with equal content are equal."""

    recipe: Recipe | None  # None for a map that no recipe gives
    layout: Mask  # as carved
    tiles: Bytes  # of Tile
    looks: Bytes  # floor: quarter turns, 0 to 3; wall: 0 or 1
    heights: NDArray[np.float64]  # of obstacles, in tiles; 0 elsewhere
    rejected: Mask  # where the arena refused an obstacle
    theme: str
    stats: Mapping[str, float]
    warnings: tuple[str, ...]
    _pieces: Bytes = field(kw_only=True)  # [plane, y, x]; see dunlab.model.tiles

    def __post_init__(self) -> None:
        for array in self._arrays:
            array.setflags(write=False)

    @property
    def _arrays(self) -> tuple[NDArray[np.generic], ...]:
        return self.layout, self.tiles, self.looks, self.heights, self.rejected, self._pieces

    @property
    def width(self) -> int:
        return int(self.tiles.shape[1])

    @property
    def height(self) -> int:
        return int(self.tiles.shape[0])

    @cached_property
    def floor(self) -> Mask:
        """The floor after repair."""
        floor: Mask = self.tiles == int(Tile.FLOOR)
        floor.setflags(write=False)
        return floor

    @cached_property
    def sides(self) -> Bytes:
        """For each floor tile, its solid sides: 1 south, 2 west, 4 north, 8 east, added up."""
        sides = unframed(solid_sides(framed(self.floor), self.width + 2), self.width + 2).copy()
        sides.setflags(write=False)
        return sides

    @cached_property
    def entities(self) -> tuple[Entity, ...]:
        """In row order."""
        ys, xs = self._pieces[KIND].nonzero()
        rows = zip(xs.tolist(), ys.tolist(), *self._pieces[:, ys, xs].tolist(), strict=True)
        return tuple(
            Entity(_KINDS[code - 1], x, y, _FACINGS[facing], look, lock or None)
            for x, y, code, facing, look, lock in rows
        )

    @property
    def link(self) -> str:
        """A query string with every setting and the format version. Empty without a recipe."""
        return write_link(self.recipe) if self.recipe else ""

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Level)
            and (self.recipe, self.theme, self.stats) == (other.recipe, other.theme, other.stats)
            and all(map(np.array_equal, self._arrays, other._arrays))
        )

    def __hash__(self) -> int:
        return hash((self.recipe, self.tiles.tobytes()))

    def __repr__(self) -> str:
        source = f"{self.recipe.generator}, seed {self.recipe.seed!r}" if self.recipe else "loaded"
        return f"<Level {self.width}x{self.height}, {source}>"


def piece_planes(level: Level) -> Bytes:
    """The entities as planes, for code that works on whole arrays."""
    return level._pieces
