"""Builds and measures a slice of a job, which is a few seeds of one recipe, in any process."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dunlab.core.arrays import Ints, Mask
from dunlab.core.errors import Shortfall
from dunlab.core.seeds import Seed
from dunlab.model.level import Level
from dunlab.model.settings import Aspect
from dunlab.model.stats import STATS
from dunlab.recipes.floors import descend
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack

Floats = NDArray[np.float64]
Rows = NDArray[np.void]  # one for each level, with a float field for each stat: `rows["loops"]`
Warnings = NDArray[np.uint32]  # for each level, a sum of WARNING_BIT

WARNING_BIT = {kind: 1 << index for index, kind in enumerate(Shortfall)}


@dataclass(frozen=True)
class Chunk:
    """What is kept of a slice's levels."""

    rows: Rows
    warnings: Warnings
    seconds: float  # of processor time
    # These two are empty unless the slice is `with_maps`.
    fingerprints: NDArray[np.uint64]  # equal for equal floors
    floor_counts: Ints  # [y, x]: how many of the levels have floor there


@dataclass(frozen=True)
class Slice:
    recipe: Recipe
    seeds: Sequence[Seed]
    stats: Sequence[str]
    with_maps: bool  # Whether to keep what shows how alike the maps are, and all their warnings.
    stack: Stack | None = None  # With it, each seed has a row for each floor.

    @property
    def tiles_a_seed(self) -> int:
        stack = self.stack or Stack()
        return stack.count * stack.tiles(self.recipe)


def no_rows(stats: Sequence[str]) -> Rows:
    return np.empty(0, [(name, np.float64) for name in stats])


def rows_of(chunks: Sequence[Chunk]) -> Rows:
    return np.concatenate([chunk.rows for chunk in chunks])


def measure_slices(slices: Sequence[Slice]) -> list[Chunk]:
    return [measure_slice(each) for each in slices]


def measure_slice(work: Slice) -> Chunk:
    began = time.thread_time()
    stats = [STATS[name] for name in work.stats]
    measures = [each.measure for each in stats]
    through = max((each.reads for each in stats), default=Aspect.LAYOUT)
    if work.with_maps:  # Furnishing can raise warnings too.
        through = max(through, Aspect.FURNITURE)
    stack = work.stack or Stack()
    # A draft's floor has a frame, one tile wide.
    shape = [side + 2 for side in stack.shape(work.recipe)] if work.with_maps else (0, 0)
    floors = np.zeros((len(work.seeds) * stack.count * work.with_maps, *shape), np.bool_)
    rows, warnings = [], []
    for index, level in enumerate(_levels(work, through)):
        rows.append(tuple([measure(level) for measure in measures]))
        warnings.append(sum(map(WARNING_BIT.__getitem__, level.draft.warnings)))
        if work.with_maps:
            _lay_centred(level.draft.floor.reshape(-1, level.draft.stride), floors[index])
    packed = np.packbits(floors.reshape(len(floors), shape[0] * shape[1]), axis=1)
    digests = b"".join(hashlib.blake2b(bits, digest_size=8).digest() for bits in packed)
    return Chunk(
        np.array(rows, no_rows(work.stats).dtype),
        np.array(warnings, np.uint32),
        time.thread_time() - began,
        np.frombuffer(digests, np.uint64),
        floors.sum(axis=0, dtype=np.int32)[1:-1, 1:-1],
    )


def variety_of(floor_share: Floats, maps: int) -> float:
    """The share of tiles in which two of the maps differ, from how often each tile is floor."""
    # A tile differs in a pair of maps if one has floor there and the other has not.
    return float(np.mean(2 * floor_share * (1 - floor_share))) * maps / max(maps - 1, 1)


def _levels(work: Slice, through: Aspect) -> Iterator[Level]:
    recipe = work.recipe
    for seed in work.seeds:
        seeded = Recipe(recipe.generator, seed, recipe.settings, recipe.record)
        if work.stack:
            yield from descend(seeded, work.stack, through)
        else:
            yield build(seeded, through)


def _lay_centred(floor: Mask, sheet: Mask) -> None:
    """Maps of random size are laid on one another by their centres."""
    height, width = floor.shape
    top, left = (len(sheet) - height) // 2, (sheet.shape[1] - width) // 2
    sheet[top : top + height, left : left + width] = floor
