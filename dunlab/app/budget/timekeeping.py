"""Holds a survey, hunt, sweep or tuning to its time, and refuses early what would not fit.

Some recipes cost fifty times the usual for each tile, so counting tiles is not enough.
"""

import heapq
from collections.abc import Callable

from dunlab.analysis.calls import Result
from dunlab.analysis.engine import Engine
from dunlab.analysis.pools import default_workers
from dunlab.app import budget
from dunlab.app.budget import NO_LIMIT, duration
from dunlab.app.budget.turns import OutOfTimeError, Share
from dunlab.core.errors import DunlabError

OVERRUN = 1.5  # Work that has passed its trial may take this many times the time allowed.
_TRIAL_SECONDS = 0.4
_MARGIN = 0.8  # Fewer maps are advised than would just fit, as the next trial will differ.


class Timekeeper:
    """Runs one job of at most `levels` levels. Its first levels are its trial, so none is wasted.

    A job that is of use even if it is cut short needs no trial.
    """

    def __init__(self, levels: int, *, has_trial: bool = True) -> None:
        self.levels, self.levels_done = levels, 0
        self._is_on_trial = has_trial
        self._timed_levels, self._timed_seconds = 0, 0.0
        # Each worker's first batch loads machine code, so one slow batch a worker is left out.
        self._slowest: list[tuple[float, int]] = [(0.0, 0)] * default_workers()

    def run(self, work: Callable[[Engine], Result], share: Share) -> Result:
        allowed = budget.allowed_seconds()
        engine = Engine(default_workers(), share, self.advance, lambda: share.seconds < allowed)
        try:
            return work(engine)
        except OutOfTimeError:
            raise DunlabError(
                f"The work was stopped after {self.levels_done:,} of {self.levels:,} maps: some of "
                f"its settings are slow, and this server gives a request {duration(allowed)}. Ask "
                f"for fewer, or make the map smaller. {NO_LIMIT}"
            ) from None
        finally:
            share.cancel()  # A hunt may have ended, or the trial failed, with batches under way.

    def advance(self, levels: int, seconds: float) -> None:
        self.levels_done += levels
        each, count = heapq.heappushpop(self._slowest, (seconds / levels, levels))
        self._timed_levels += count
        self._timed_seconds += each * count
        if self._is_on_trial and self._timed_seconds >= _TRIAL_SECONDS:
            self._is_on_trial = False
            self._judge(self._timed_seconds / self._timed_levels)

    def _judge(self, each: float) -> None:
        allowed = budget.allowed_seconds()
        if each * self.levels > allowed:
            raise DunlabError(
                f"These settings are slow, at {duration(each)} a map. {self.levels:,} maps would "
                f"take {duration(each * self.levels)}, and this server gives a request "
                f"{duration(allowed)}. Ask for at most {_rounded(_MARGIN * allowed / each):,}, "
                f"or make the map smaller. {NO_LIMIT}"
            )


def _rounded(count: float) -> int:
    """The count, rounded down to two significant figures."""
    whole = max(int(count), 1)
    unit: int = 10 ** max(len(str(whole)) - 2, 0)
    return whole // unit * unit
