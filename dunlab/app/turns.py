"""All visitors' long work takes turns, in slices of equal time. The clock decides only who is next.

    quick levels    |....|        |....|....|        |....|
    slow levels          |########|         |########|

The next turn goes to the visitor who has had the least time, so one who overruns sits out longer.
"""

import heapq
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Self
from weakref import WeakValueDictionary

from streamlit.runtime.scriptrunner import get_script_run_ctx

from dunlab.analysis.engine import Engine, useful_threads
from dunlab.core.seeds import Seed

_SLICE = 0.02  # seconds
# A level cannot be paused. When one runs this far past its slice, the next job starts beside it.
_GRACE = 0.08
_UNCOUNTED = 2  # The slowest levels may have had to compile something.


def this_visitor() -> str:
    context = get_script_run_ctx()
    assert context
    return context.session_id


@dataclass
class _Place:
    """A visitor's, in the queue: the seconds that they have had, from where they joined."""

    seconds: float = 0.0


class Share:
    """One job's turns. Work inside `with share:`, on its `engine` or over its `paced` seeds.

    `review` is called after each level, and stops the work by raising.
    """

    def __init__(
        self, visitor: Hashable, review: Callable[["Share"], None] = lambda share: None
    ) -> None:
        self.place = _QUEUE.place_of(visitor)
        self.levels = 0
        self.seconds = 0.0  # of the processor's time, but for the slowest few levels
        self.is_cancelled = False
        self._review, self._slowest = review, [0.0] * _UNCOUNTED

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.give_up_turn()

    def give_up_turn(self) -> None:
        _QUEUE.leave(self)

    @property
    def seconds_a_level(self) -> float:
        return self.seconds / max(self.levels - _UNCOUNTED, 1)

    @property
    def engine(self) -> Engine:
        threads = max(useful_threads() - 1, 1)  # A core is left for sliders.
        return Engine(threads, pace=self.paced, check=self.check)

    def paced(self, seeds: Iterable[Seed]) -> Iterator[Seed]:
        """Each seed, in this job's turn. The time until the next is asked for is its cost."""
        for seed in seeds:
            _QUEUE.wait_for_turn(self)
            began = time.thread_time()
            yield seed
            taken = time.thread_time() - began
            with _QUEUE.changed:
                counted = heapq.heappushpop(self._slowest, taken)
                self.levels += 1
                self.seconds += counted
                self.place.seconds += counted
            self._review(self)

    def cancel(self) -> None:
        """The work raises `CancelledError` before its next level, or its next try at one."""
        self.is_cancelled = True

    def check(self) -> None:
        if self.is_cancelled:
            raise CancelledError


class _Queue:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self._places: WeakValueDictionary[Hashable, _Place] = WeakValueDictionary()
        self._waiting: list[Share] = []
        self._holder: Share | None = None
        self._slice_ends = 0.0
        self._front = 0.0  # the place of the last visitor to get a turn

    def place_of(self, visitor: Hashable) -> _Place:
        with self.changed:
            return self._places.setdefault(visitor, _Place())

    def wait_for_turn(self, share: Share) -> None:
        with self.changed:
            if time.monotonic() > self._slice_ends:
                self.leave(share)
            # Time that a visitor did not ask for is not saved up.
            share.place.seconds = max(share.place.seconds, self._front)
            self._waiting.append(share)
            try:
                while not share.is_cancelled:
                    if self._holder is share or self._take(share):
                        return
                    self.changed.wait(_SLICE)
                raise CancelledError
            finally:
                self._waiting.remove(share)

    def leave(self, share: Share) -> None:
        with self.changed:
            if self._holder is share:
                self._holder = None
                self.changed.notify_all()

    def _take(self, share: Share) -> bool:
        now = time.monotonic()
        is_free = self._holder is None or now > self._slice_ends + _GRACE
        if not is_free or share is not min(self._waiting, key=lambda each: each.place.seconds):
            return False
        self._holder, self._slice_ends, self._front = share, now + _SLICE, share.place.seconds
        self.changed.notify_all()  # The job's other threads join in.
        return True


_QUEUE = _Queue()
