"""The processes that share a long job. Threads would not: Python between kernels holds the GIL."""

import gc
import multiprocessing
import pickle
import signal
import sys
import threading
import warnings
from concurrent.futures import Executor, Future
from functools import cache
from typing import Any

from dunlab.analysis.calls import Call
from dunlab.core import jit
from dunlab.core.errors import DunlabError

_MOST_BY_DEFAULT = 4  # Each worker holds about 100 MB.
_IDLE_SECONDS = 60
# The seconds of work that repay the start of the workers. A forked one starts at once with this
# process's machine code. A spawned one must first import dunlab and load that code.
_WORTH_FORKING, _WORTH_SPAWNING = 0.1, 1.5


@cache
def default_workers() -> int:
    import loky  # Unlike `os`, it counts only the cores that a container or `taskset` allows.

    cores: int = loky.cpu_count()
    return min(cores, _MOST_BY_DEFAULT)


class Pool:
    """One engine's worker processes, which start only once the work has proved long enough.

    Forked workers end with the engine, since they hold copies of this process's open files.
    Spawned ones are shared by all engines, and stay for a minute in case another job follows.
    """

    _seconds_in_all_engines = 0.0

    def __init__(self, workers: int) -> None:
        self._workers = workers
        # A daemon, such as a worker of `multiprocessing.Pool`, may have no children.
        self._may_start = workers > 1 and not multiprocessing.current_process().daemon
        self._seconds, self._plain_seconds = 0.0, jit.plain_seconds()
        self._executor: Any = None
        self._rehearsal: Future[Any] | None = None  # None for forked workers, which need none

    def ready(self) -> Executor | None:
        """The executor, once it can take work with no delay."""
        is_starting = self._rehearsal and not self._rehearsal.done()
        return None if is_starting else self._executor

    def start_if_worthwhile(self, spent: float, remaining: float, rehearsal: Call[Any]) -> None:
        """Call after work in this process, with its seconds and those that the rest should take.

        `rehearsal` is a little of the same work, with which a spawned worker loads what it needs.
        """
        # While kernels run uncompiled, each worker would go on to compile them for itself.
        plain_before, self._plain_seconds = self._plain_seconds, jit.plain_seconds()
        if self._plain_seconds > plain_before:
            return
        self._seconds += spent
        Pool._seconds_in_all_engines += spent
        can_fork = _can_fork()
        is_worthwhile = (
            self._seconds + remaining > _WORTH_FORKING
            if can_fork
            else Pool._seconds_in_all_engines + remaining > _WORTH_SPAWNING
        )
        if not (self._may_start and is_worthwhile):
            return
        self._may_start = False
        try:
            pickle.dumps(rehearsal)
        except DunlabError:
            return  # A plug-in that cannot be pickled keeps the work in this process.
        if can_fork:
            self._fork()
        else:
            self._spawn(rehearsal)

    def close(self) -> None:
        if self._executor and not self._rehearsal:
            self._executor.shutdown(kill_workers=True)

    def _fork(self) -> None:
        import loky

        self._executor = loky.ProcessPoolExecutor(
            self._workers,
            timeout=_IDLE_SECONDS,
            context=multiprocessing.get_context("fork"),
            initializer=_settle_in,
        )
        # Python 3.12 warns of the idle threads that NumPy and Arrow keep, which no worker uses.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self._executor.submit(int)

    def _spawn(self, rehearsal: Call[Any]) -> None:
        import loky  # Unlike Python's own pool, its workers do not run the user's script again.

        self._executor = loky.get_reusable_executor(self._workers, timeout=_IDLE_SECONDS)
        self._rehearsal = self._executor.submit(rehearsal)


def _can_fork() -> bool:
    """A child would inherit the locks that other threads hold, with nobody to release them."""
    return sys.platform == "linux" and threading.active_count() == 1


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C, and ends its workers.
    gc.freeze()  # A collection would write to, and so copy, every page shared with the parent.
