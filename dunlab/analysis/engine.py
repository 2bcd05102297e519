"""The one batch engine: it measures levels in chunks, on threads or on any executor."""

import hashlib
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from dunlab.core.errors import DunlabError, Shortfall, quoted
from dunlab.core.grid import Bytes, Ints, unframed
from dunlab.core.seeds import Seed, parse_seed, parse_seeds, seed_number
from dunlab.generators.base import Settings
from dunlab.measure.stats import STATS
from dunlab.recipes.recipe import Recipe, as_recipe
from dunlab.recipes.shortcut import Measurer

Floats = NDArray[np.float64]
Job = tuple[Settings, Sequence[Seed]]

MOST_SEEDS = 10**9
MOST_WORKERS = 1024
COLUMN = {name: index for index, name in enumerate(STATS)}
WARNING_BIT = {kind: 1 << index for index, kind in enumerate(Shortfall)}

# A chunk takes some tens of milliseconds, which is how long a cancellation waits.
_CHUNK_TILES, _CHUNK_SEEDS = 2**20, 256
# Python's share of a level runs on one core at a time, so further threads only queue for it.
_USEFUL_THREADS = 4
_REMOTE_WORKERS = 64


@dataclass(frozen=True)
class Chunk:
    """What is kept of a few levels. The last two are empty unless maps were asked for."""

    rows: Floats  # [level, stat]
    warnings: Bytes  # for each level, a sum of WARNING_BIT
    fingerprints: NDArray[np.uint64]  # equal for equal floors
    floor_counts: Ints  # [y, x]: how many of the levels have floor there


@np.errstate(over="ignore")  # See `pipeline.build`.
def measure_chunk(settings: Settings, seeds: Sequence[Seed], with_maps: bool) -> Chunk:
    rows, warnings = [], []
    shape = (settings.height, settings.width) if with_maps else (0, 0)
    floors = np.zeros((len(seeds) * with_maps, *shape), np.bool_)
    measure = Measurer(settings)
    for index, seed in enumerate(seeds):
        draft, row = measure(seed_number(seed))
        rows.append(row)
        warnings.append(sum(map(WARNING_BIT.__getitem__, draft.warnings)))
        if with_maps:
            floor = unframed(draft.floor, draft.stride)
            # Maps of random size are laid on one another by their centres.
            height, width = floor.shape
            top, left = (shape[0] - height) // 2, (shape[1] - width) // 2
            floors[index, top : top + height, left : left + width] = floor
    packed = np.packbits(floors.reshape(len(floors), shape[0] * shape[1]), axis=1)
    digests = b"".join(hashlib.blake2b(bits, digest_size=8).digest() for bits in packed)
    return Chunk(
        np.array(rows, np.float64),
        np.array(warnings, np.uint8),
        np.frombuffer(digests, np.uint64),
        floors.sum(axis=0, dtype=np.int32),
    )


@dataclass(frozen=True)
class Engine:
    """Where levels are built. No result depends on it.

    `advance` hears how many more levels are done. It cancels the work by raising.
    """

    workers: int | None = None
    executor: Executor | None = None
    advance: Callable[[int], None] = lambda levels: None

    def __post_init__(self) -> None:
        if self.workers is not None:
            whole_number("workers", self.workers, 1, MOST_WORKERS)
        if self.executor is not None and not isinstance(self.executor, Executor):
            raise DunlabError(
                f"executor must be a concurrent.futures.Executor, not {quoted(self.executor)}. "
                "For Dask, pass client.get_executor()."
            )

    def chunks(self, jobs: Iterable[Job], with_maps: bool = False) -> Iterator[tuple[int, Chunk]]:
        """Each job's number with its chunks, in order. Only a few are in memory at once."""
        threads = self.workers or useful_threads()
        ahead = 2 * (self.workers or _REMOTE_WORKERS if self.executor else threads)
        pending: deque[tuple[int, Future[Chunk]]] = deque()

        def collect() -> tuple[int, Chunk]:
            number, future = pending.popleft()
            chunk = future.result()
            self.advance(len(chunk.rows))
            return number, chunk

        # A pool starts no thread until it is given work.
        with ThreadPoolExecutor(threads) as own:
            submit = (self.executor or own).submit
            try:
                for number, (settings, seeds) in enumerate(jobs):
                    tiles = settings.width * settings.height
                    size = min(max(_CHUNK_TILES // tiles, 1), _CHUNK_SEEDS)
                    for start in range(0, len(seeds), size):
                        some = seeds[start : start + size]
                        pending.append((number, submit(measure_chunk, settings, some, with_maps)))
                        if len(pending) >= ahead:
                            yield collect()
                while pending:
                    yield collect()
            finally:
                for _, future in pending:
                    future.cancel()

    def rows(self, jobs: Iterable[Job]) -> Iterator[Floats]:
        """Each job's stats, `[seed, stat]`."""
        for _, chunks in groupby(self.chunks(jobs), key=lambda numbered: numbered[0]):
            yield np.concatenate([chunk.rows for _, chunk in chunks])


def useful_threads() -> int:
    return min(os.cpu_count() or 1, _USEFUL_THREADS)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, int | np.integer)
        or not low <= value <= high
    ):
        raise DunlabError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
        )
    return int(value)


def batch_recipe(generator: str | Recipe, settings: dict[str, object]) -> Recipe:
    """Like `as_recipe`, but a lone `seed`, which a batch would pass over, is an error."""
    if "seed" in settings:
        raise DunlabError("This looks at many seeds, so it takes no `seed`. Did you mean `seeds`?")
    return as_recipe(generator, settings)


def checked_seeds(seeds: str | Iterable[Seed], most: int = MOST_SEEDS) -> Sequence[Seed]:
    """Seeds from a typed list or any iterable. A range stays a range, which takes no memory."""
    checked: Sequence[Seed]
    if isinstance(seeds, str):
        checked = parse_seeds(seeds, most)
    elif isinstance(seeds, range):
        if seeds[most:]:
            raise DunlabError(f"That range has more than {most:,} seeds, which is the most.")
        for end in (*seeds[:1], *seeds[-1:]):
            parse_seed(end)
        checked = seeds
    elif isinstance(seeds, Iterable):
        checked = [parse_seed(seed) for seed in seeds]
    else:
        raise DunlabError(f"seeds must be a list such as range(1000), not {quoted(seeds)}.")
    if not checked:
        raise DunlabError("There are no seeds to look at. Give some, such as 0..999.")
    return checked
