"""The processes that share a long job. Threads would not: Python between kernels holds the GIL."""

import gc
import multiprocessing
import signal
import sys
import threading
import warnings
from concurrent.futures import Future
from functools import cache
from typing import Any

from dunlab.analysis.calls import Call, Result
from dunlab.core import jit
from dunlab.core.errors import DunlabError

_MOST_BY_DEFAULT = 4  # Each worker holds about 100 MB.
_IDLE_SECONDS = 60
# The seconds of work that repay the start of the workers. A forked one starts at once with this
# process's machine code. A spawned one must first import dunlab and load that code.
_WORTH_FORKING, _WORTH_SPAWNING = 0.08, 1.5


@cache
def default_workers() -> int:
    import loky  # Unlike `os`, it counts only the cores that a container or `taskset` allows.

    cores: int = loky.cpu_count()
    return min(cores, _MOST_BY_DEFAULT)


class Pool:
    """The processes that work beside this one, which start only once the work has proved long.

    Forked workers end with their engine, since they hold copies of this process's open files.
    Spawned ones are shared by all engines, and stay for a minute in case another job follows.
    """

    _seconds_in_all_engines = 0.0

    def __init__(self, workers: int) -> None:
        self._workers = workers
        # A daemon, such as a worker of `multiprocessing.Pool`, may have no children.
        self._may_start = workers > 0 and not multiprocessing.current_process().daemon
        self._seconds, self._plain_seconds = 0.0, jit.plain_seconds()
        self._executor: Any = None
        self._is_forked = False
        self._under_way: list[Future[Any]] = []

    def offer(self, call: Call[Result]) -> Future[Result] | None:
        """Take the call, unless each worker has one in hand and another waiting."""
        self._under_way = [each for each in self._under_way if not each.done()]
        if not self._executor or len(self._under_way) >= 2 * self._workers:
            return None
        self._under_way.append(self._executor.submit(call))
        return self._under_way[-1]

    def start_if_worthwhile(self, done: Call[Any], seconds: float, seconds_left: float) -> None:
        """Tell the pool of a call that this process has done, and how long the rest should take."""
        # While kernels run uncompiled, each worker would go on to compile them for itself.
        plain_before, self._plain_seconds = self._plain_seconds, jit.plain_seconds()
        if self._plain_seconds > plain_before:
            return
        self._seconds += seconds
        Pool._seconds_in_all_engines += seconds
        can_fork = _can_fork()
        is_worthwhile = (
            self._seconds + seconds_left > _WORTH_FORKING
            if can_fork
            else Pool._seconds_in_all_engines + seconds_left > _WORTH_SPAWNING
        )
        if not (self._may_start and is_worthwhile):
            return
        self._may_start = False
        try:
            done.pack()
        except DunlabError:
            return  # A plug-in that cannot be pickled keeps the work in this process.
        self._executor = _forked(self._workers) if can_fork else _spawned(self._workers)
        self._is_forked = can_fork

    def close(self) -> None:
        if self._is_forked:
            self._executor.shutdown(kill_workers=True)


def _forked(workers: int) -> Any:
    import loky

    fork = multiprocessing.get_context("fork")
    executor = loky.ProcessPoolExecutor(
        workers, timeout=_IDLE_SECONDS, context=fork, initializer=_settle_in
    )
    # Python 3.12 warns of the idle threads that NumPy and Arrow keep, which no worker uses.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        executor.submit(int)
    return executor


def _spawned(workers: int) -> Any:
    import loky  # Unlike Python's own pool, its workers do not run the user's script again.

    return loky.get_reusable_executor(workers, timeout=_IDLE_SECONDS)


def _can_fork() -> bool:
    """A child would inherit the locks that other threads hold, with nobody to release them."""
    return sys.platform == "linux" and threading.active_count() == 1


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C, and ends its workers.
    gc.freeze()  # A collection would write to, and so copy, every page shared with the parent.
