"""The engine behind every tool here: it builds and measures many levels, in batches."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from itertools import groupby
from typing import Self

from dunlab.analysis.calls import Call
from dunlab.analysis.measuring import Chunk, Rows, Slice, measure_slices, rows_of
from dunlab.analysis.pools import Pool, default_workers
from dunlab.core.errors import DunlabError, quoted, whole_number
from dunlab.core.seeds import Seed, parse_seed, parse_seeds
from dunlab.recipes.recipe import Recipe, as_recipe
from dunlab.recipes.stack import Stack

Job = tuple[Recipe, Sequence[Seed]]
_Batch = list[tuple[int, Slice]]  # What a worker takes at once: slices, each with its job's number.

MOST_SEEDS = 10**9
MOST_WORKERS = 1024

# A batch is long enough to repay handing it over, and short enough to show progress and to stop.
_SHORTEST_BATCH, _LONGEST_BATCH = 0.005, 0.04  # seconds
# The next levels may be far slower than the last, so a batch's size has limits too.
_GROWTH = 16  # A batch has at most this many times the seeds that have been done.
_BATCH_SEEDS, _BATCH_TILES = 512, 2**21
_REMOTE_WORKERS = 64
_MOST_AHEAD = 50  # batches that this process may do while it waits for a worker to start


class Engine:
    """Where levels are built. No result depends on it.

    With no `executor`, this process does the work. If that is long, others join it, to make
    `workers` in all. Use the engine in a `with` block, which ends them.

    `advance` is told of each batch: its levels, and their processor time in seconds. It can stop
    the work by raising. A hunt ends with what it has found once `has_time` says no.
    """

    def __init__(
        self,
        workers: int | None = None,
        executor: Executor | None = None,
        advance: Callable[[int, float], None] = lambda levels, seconds: None,
        has_time: Callable[[], bool] = lambda: True,
    ) -> None:
        if executor is not None and not isinstance(executor, Executor):
            raise DunlabError(
                f"executor must be a concurrent.futures.Executor, not {quoted(executor)}. "
                "For Dask, pass client.get_executor()."
            )
        if workers is None:
            workers = _REMOTE_WORKERS if executor else default_workers()
        self._workers = whole_number("workers", workers, 1, MOST_WORKERS)
        self._executor, self._pool = executor, Pool(self._workers - 1)
        self._advance, self.has_time = advance, has_time
        self._seeds_done = 0
        self._seconds_a_seed: float | None = None  # in the last batch

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.close()

    def chunks(
        self,
        jobs: Iterable[Job],
        stats: Sequence[str],
        with_maps: bool = False,
        stack: Stack | None = None,
    ) -> Iterator[tuple[int, Chunk]]:
        """Each job's number with its chunks, in order. Only a few are in memory at once."""
        wholes = [Slice(recipe, seeds, stats, with_maps, stack) for recipe, seeds in jobs]
        seeds_left = sum(len(whole.seeds) for whole in wholes)
        pending: deque[tuple[_Batch, Future[list[Chunk]]]] = deque()

        most_pending = 2 * self._workers + (0 if self._executor else _MOST_AHEAD)

        def collect() -> Iterator[tuple[int, Chunk]]:
            batch, future = pending.popleft()
            chunks = future.result()
            self._note_speed(batch, chunks)
            self._advance(sum(len(chunk.rows) for chunk in chunks), _seconds(chunks))
            return zip((number for number, _ in batch), chunks, strict=True)

        try:
            for batch in self._batches(wholes, seeds_left):
                seeds_left -= _seed_count(batch)
                pending.append((batch, self._start(batch, seeds_left)))
                while pending and (pending[0][1].done() or len(pending) >= most_pending):
                    yield from collect()
            while pending:
                yield from collect()
        finally:
            for _, future in pending:
                future.cancel()

    def rows(self, jobs: Iterable[Job], stats: Sequence[str]) -> Iterator[Rows]:
        """Each job's rows. Only these stats are measured."""
        return map(rows_of, self.chunks_by_job(jobs, stats))

    def chunks_by_job(
        self, jobs: Iterable[Job], stats: Sequence[str], with_maps: bool = False
    ) -> Iterator[list[Chunk]]:
        for _, numbered in groupby(self.chunks(jobs, stats, with_maps), key=lambda each: each[0]):
            yield [chunk for _, chunk in numbered]

    def _batches(self, wholes: Sequence[Slice], seeds_left: int) -> Iterator[_Batch]:
        """Long jobs are cut and short ones joined, by the time that the last batch took."""
        batch: _Batch = []
        for number, whole in enumerate(wholes):
            start = 0
            while start < len(whole.seeds):
                size = self._batch_size(whole, seeds_left)
                seeds = whole.seeds[start : start + max(size - _seed_count(batch), 1)]
                batch.append((number, replace(whole, seeds=seeds)))
                start += len(seeds)
                if _seed_count(batch) >= size:
                    yield batch
                    seeds_left -= _seed_count(batch)
                    batch = []
        if batch:
            yield batch

    def _batch_size(self, whole: Slice, seeds_left: int) -> int:
        if self._seconds_a_seed is None:
            return 1
        # Batches shrink towards the end, so that the workers finish together.
        fair_share = seeds_left * self._seconds_a_seed / (2 * self._workers)
        seconds = min(max(fair_share, _SHORTEST_BATCH), _LONGEST_BATCH)
        most = min(_GROWTH * self._seeds_done, _BATCH_SEEDS, _BATCH_TILES // whole.tiles_a_seed)
        return min(int(seconds / self._seconds_a_seed), most)

    def _start(self, batch: _Batch, seeds_left: int) -> Future[list[Chunk]]:
        """Hand the batch to a worker or, if none is free, measure it now."""
        call = Call(measure_slices, [each for _, each in batch])
        if self._executor:
            return self._executor.submit(call)
        # The last batch would only wait behind a worker's others.
        if seeds_left and (taken := self._pool.offer(call)):
            return taken
        chunks, done = call(), Future[list[Chunk]]()
        done.set_result(chunks)
        # The first batch may have had to load machine code, so its time predicts nothing.
        if self._seeds_done:
            seconds = _seconds(chunks)
            self._pool.start_if_worthwhile(call, seconds, seeds_left * seconds / _seed_count(batch))
        return done

    def _note_speed(self, batch: _Batch, chunks: list[Chunk]) -> None:
        count = _seed_count(batch)
        self._seconds_a_seed = max(_seconds(chunks) / count, 1e-6)  # A coarse clock may give 0.
        self._seeds_done += count


def _seconds(chunks: Sequence[Chunk]) -> float:
    return sum(chunk.seconds for chunk in chunks)


def _seed_count(batch: _Batch) -> int:
    return sum(len(each.seeds) for _, each in batch)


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
