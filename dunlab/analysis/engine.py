"""The one batch engine: it measures levels in chunks, on threads, processes or any executor."""

import multiprocessing
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import groupby, takewhile

import numpy as np

from dunlab.analysis.measuring import Chunk, Pace, Rows, Slice, measure_chunk
from dunlab.core.errors import DunlabError, quoted
from dunlab.core.seeds import Seed, parse_seed, parse_seeds
from dunlab.recipes.recipe import Recipe, as_recipe
from dunlab.recipes.stack import Stack

Job = tuple[Recipe, Sequence[Seed]]

MOST_SEEDS = 10**9
MOST_WORKERS = 1024

# Enough levels to repay the cost of handing them to a worker.
_CHUNK_TILES, _CHUNK_SEEDS = 2**20, 256
# Python's share of a level runs on one core at a time, so further threads only queue for it.
_USEFUL_THREADS = 4
# Processes have no such limit, but take a second or two to start. A job this large repays that.
_TILES_WORTH_PROCESSES = 2**25
_REMOTE_WORKERS = 64


@dataclass(frozen=True)
class Engine:
    """Where levels are built. No result depends on it.

    `advance` hears how many more levels are done. It cancels the work by raising. `pace` hands
    out the seeds one by one, and so can pause or stop the work between any two levels; with it,
    the work stays in this process, and `check` can stop it between two tries at one level. A hunt
    ends with what it has found once `has_time` says no.
    """

    workers: int | None = None
    executor: Executor | None = None
    advance: Callable[[int], None] = lambda levels: None
    pace: Pace | None = None
    check: Callable[[], None] | None = None
    has_time: Callable[[], bool] = lambda: True

    def __post_init__(self) -> None:
        if self.workers is not None:
            whole_number("workers", self.workers, 1, MOST_WORKERS)
        if self.executor is not None and not isinstance(self.executor, Executor):
            raise DunlabError(
                f"executor must be a concurrent.futures.Executor, not {quoted(self.executor)}. "
                "For Dask, pass client.get_executor()."
            )

    def chunks(
        self,
        jobs: Iterable[Job],
        stats: Sequence[str],
        with_maps: bool = False,
        stack: Stack | None = None,
    ) -> Iterator[tuple[int, Chunk]]:
        """Each job's number with its chunks, in order. Only a few are in memory at once."""
        threads = self.workers or useful_threads()
        ahead = 2 * (self.workers or _REMOTE_WORKERS if self.executor else threads)
        pending: deque[tuple[int, Future[Chunk]]] = deque()
        is_over, floors = threading.Event(), stack or Stack()

        def pace(seeds: Iterable[Seed]) -> Iterable[Seed]:
            """Ctrl-C, or a hunt's last find, does not wait for the rest of a slow chunk."""
            wanted = takewhile(lambda seed: not is_over.is_set(), seeds)
            return self.pace(wanted) if self.pace else wanted

        def collect() -> tuple[int, Chunk]:
            number, future = pending.popleft()
            chunk = future.result()
            self.advance(len(chunk.rows))
            return number, chunk

        # A pool starts no thread until it is given work.
        with ThreadPoolExecutor(threads) as own:
            try:
                for number, (recipe, seeds) in enumerate(jobs):
                    away, tiles = self.executor, floors.count * floors.tiles(recipe)
                    if not away and not self.pace:
                        away = _processes(threads, tiles * len(seeds))
                    size = min(max(_CHUNK_TILES // tiles, 1), _CHUNK_SEEDS)
                    for start in range(0, len(seeds), size):
                        work = Slice(recipe, seeds[start : start + size], stats, with_maps, stack)
                        hooks = (iter, None) if away else (pace, self.check)
                        future = (away or own).submit(measure_chunk, work, *hooks)
                        pending.append((number, future))
                        if len(pending) >= ahead:
                            yield collect()
                while pending:
                    yield collect()
            finally:
                is_over.set()
                for _, future in pending:
                    future.cancel()

    def rows(self, jobs: Iterable[Job], stats: Sequence[str]) -> Iterator[Rows]:
        """Each job's rows, with these stats and at the cost of no others."""
        for _, chunks in groupby(self.chunks(jobs, stats), key=lambda numbered: numbered[0]):
            yield np.concatenate([chunk.rows for _, chunk in chunks])


def _processes(workers: int, tiles: int) -> Executor | None:
    """A pool that stays for the next job. Unlike Python's own, it does not run the script again."""
    # A daemon, such as a worker of `multiprocessing.Pool`, may have no children.
    if workers == 1 or tiles < _TILES_WORTH_PROCESSES or multiprocessing.current_process().daemon:
        return None
    import loky

    pool: Executor = loky.get_reusable_executor(workers, timeout=60)
    return pool


@cache
def useful_threads() -> int:
    import loky  # Unlike `os`, it counts only the cores that a container or `taskset` allows.

    cores: int = loky.cpu_count()
    return min(cores, _USEFUL_THREADS)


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
