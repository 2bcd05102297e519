"""All visitors' long work takes turns on a few workers. The clock decides only who is next.

A turn lasts for one call: a batch of a survey's levels, one large map, or one file. The next turn
goes to the visitor who has had the least time. A call cannot be paused, so while every worker is in
a long one, a waiting request gets a spare worker and the system shares the cores among them.
"""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from dunlab.analysis.calls import Call, Result
from dunlab.analysis.pools import default_workers
from dunlab.app import budget
from dunlab.app.budget.worker import Worker
from dunlab.core.errors import DunlabError
from dunlab.generators import GENERATORS
from dunlab.model.stats import STATS

_SPARE_WORKERS = 2
# A call that has run for this many seconds counts as long. A shorter one is left to finish when its
# work is cancelled, since a new worker takes a second to start.
_LONG_CALL = 0.3
_IDLE_SECONDS = 120  # A worker that has had no call for this long is ended.
_WAKE_SECONDS = 0.05
_BYTES_AT_REST = 280_000_000  # a worker with all that it may import; half of it is shared libraries


class OutOfTimeError(DunlabError):
    """A request has had all its processor time."""


@dataclass
class _Visitor:
    seconds: float = 0.0  # of processor time, counted from the others' total when they joined


class Share(ThreadPoolExecutor):
    """One request's turns: an executor that runs each `Call` in a worker.

    The work stops after `allowed` seconds of processor time, and once `is_awaited` has said no for
    `patience` seconds, which is how long a visitor has to come back from a lost connection.
    """

    def __init__(
        self,
        visitor: Hashable,
        allowed: float,
        is_awaited: Callable[[], bool] = lambda: True,
        patience: float = 3,
    ) -> None:
        # With one thread to spare, the next call is already in the queue when a turn ends.
        super().__init__(default_workers() + 1, "dunlab turn")
        self._queue = _QUEUE
        self.visitor, self.allowed = self._queue.visitor(visitor), allowed
        self.seconds, self.steps = 0.0, 0
        self._is_cancelled = False
        self.is_awaited, self._patience = is_awaited, patience
        self._last_awaited = time.monotonic()

    def submit(self, call: Any, /, *arguments: Any, **named: Any) -> Future[Any]:
        assert isinstance(call, Call) and not arguments and not named
        return super().submit(self.run, call)

    def run(self, call: Call[Result]) -> Result:
        """Wait for a turn, and then for the call's result."""
        turn = self._queue.take(self)

        def watch(seconds: float, steps: int) -> None:
            with self._queue.changed:
                self.seconds += seconds
                self.steps += steps
                self.visitor.seconds += seconds
            if not turn.worker.is_idle:
                self._queue.check_memory(turn)
                if turn.is_long:
                    self.check()

        try:
            return turn.worker.run(call, watch)
        finally:
            self._queue.give_back(turn)

    def cancel(self) -> None:
        self._is_cancelled = True

    def check(self) -> None:
        """Raise `CancelledError` or `OutOfTimeError` if the work must stop."""
        if self.is_awaited():
            self._last_awaited = time.monotonic()
        elif time.monotonic() >= self._last_awaited + self._patience:
            self.cancel()
        if self._is_cancelled:
            raise CancelledError
        if self.seconds > self.allowed:
            raise OutOfTimeError(
                f"That takes longer than the {budget.duration(self.allowed)} that this server "
                f"gives a request. Ask for fewer or smaller maps. {budget.NO_LIMIT}"
            )


@dataclass(eq=False)
class _Turn:
    share: Share
    worker: Worker
    plugins: tuple[object, ...]  # the generators and stats, as they stood when the turn began
    since: float  # when the turn began or, for an idle worker, ended

    @property
    def is_long(self) -> bool:
        return time.monotonic() > self.since + _LONG_CALL


class _Queue:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self._visitors: WeakValueDictionary[Hashable, _Visitor] = WeakValueDictionary()
        self._waiting: list[Share] = []
        self._running: list[_Turn] = []
        self._idle: list[_Turn] = []  # the last turn of each idle worker, the latest last
        self._front = 0.0  # the seconds of the last visitor to get a turn
        self._sweeper: threading.Timer | None = None

    def visitor(self, name: Hashable) -> _Visitor:
        with self.changed:
            return self._visitors.setdefault(name, _Visitor())

    def take(self, share: Share) -> _Turn:
        with self.changed:
            # A visitor who has been idle gets no credit for it, or they could hog the workers.
            share.visitor.seconds = max(share.visitor.seconds, self._front)
            self._waiting.append(share)
            try:
                share.check()
                while share is not self._next():
                    self.changed.wait(_WAKE_SECONDS)
                    share.check()
            finally:
                self._waiting.remove(share)
                self.changed.notify_all()
            self._front = share.visitor.seconds
            # A worker keeps the modules that a plug-in imported, so it must not outlast an edit.
            plugins = (*GENERATORS.values(), *STATS.values())
            self._end_idle(lambda last: last.plugins != plugins or not last.worker.is_alive())
            worker = self._idle.pop().worker if self._idle else Worker()
            self._running.append(turn := _Turn(share, worker, plugins, time.monotonic()))
            return turn

    def give_back(self, turn: _Turn) -> None:
        with self.changed:
            self._running.remove(turn)
            # Python seldom gives memory back to the system, so a worker that has grown is ended.
            if turn.worker.is_idle and not _working_bytes(turn):
                turn.since = time.monotonic()
                self._idle.append(turn)
                self._sweep_later()
            else:
                turn.worker.end()
            self.changed.notify_all()

    def check_memory(self, turn: _Turn) -> None:
        """If the workers hold too much between them, the call that holds the most is stopped."""
        if not (own := _working_bytes(turn)):
            return
        with self.changed:
            self._end_idle(lambda last: True)
            others = [_working_bytes(each) for each in self._running if each is not turn]
        if own > budget.working_bytes():
            raise DunlabError(
                "That needs more memory than this server gives a request. Ask for fewer or "
                f"smaller maps. {budget.NO_LIMIT}"
            )
        if own + sum(others) > budget.working_bytes() and own >= max(others):
            raise DunlabError("The server's memory is taken by other work. Try again in a minute.")

    def _next(self) -> Share | None:
        may_run = filter(self._has_room, self._waiting)
        return min(may_run, key=lambda each: (each.visitor.seconds, each.seconds), default=None)

    def _has_room(self, share: Share) -> bool:
        running, cores = self._running, default_workers()
        if len(running) < cores:
            return True
        return (
            len(running) < cores + _SPARE_WORKERS
            and all(turn.is_long and turn.share is not share for turn in running)
            # One visitor, with however many requests, leaves a spare worker for the others.
            and sum(turn.share.visitor is share.visitor for turn in running) <= cores
        )

    def _end_idle(self, should_end: Callable[[_Turn], bool]) -> None:
        for last in list(filter(should_end, self._idle)):
            self._idle.remove(last)
            last.worker.end()

    def _sweep_later(self) -> None:
        if self._idle and not self._sweeper:
            self._sweeper = threading.Timer(_IDLE_SECONDS / 4, self._sweep)
            self._sweeper.daemon = True
            self._sweeper.start()

    def _sweep(self) -> None:
        with self.changed:
            self._end_idle(lambda last: time.monotonic() > last.since + _IDLE_SECONDS)
            self._sweeper = None
            self._sweep_later()


def _working_bytes(turn: _Turn) -> int:
    return max(turn.worker.memory() - _BYTES_AT_REST, 0)


_QUEUE = _Queue()
