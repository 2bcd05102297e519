"""The budget as time. Some recipes cost fifty times the usual for each tile, so a job is timed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from dunlab.analysis.engine import Engine
from dunlab.app import budget
from dunlab.app.turns import Share
from dunlab.core.errors import DunlabError

Result = TypeVar("Result")

# Several times what a usual tile takes, so that for a usual recipe the count of tiles decides.
_SECONDS_A_TILE = 0.6e-6
_LEAST_SECONDS = 2.0
_TRIAL = 0.4  # seconds
_OVERRUN = 1.5  # of the time allowed: work that has passed its trial is not lightly thrown away
_MARGIN = 0.8  # on the number of maps advised, since the next trial will differ a little
_NO_LIMIT = "Python and the command line have no such limit."


def allowed_seconds() -> float:
    """The processor time that one request may take."""
    return max(budget.limit() * _SECONDS_A_TILE, _LEAST_SECONDS)


@dataclass
class Timekeeper:
    """Holds one job to its time. Its first levels are its trial, so the trial costs nothing."""

    levels: int  # the most that the job builds
    is_on_trial: bool = True  # Not so a job that is of use if it is cut short.

    def run(self, work: Callable[[Engine], Result], share: Share) -> Result:
        with share:
            return work(replace(share.engine, has_time=lambda: share.seconds < allowed_seconds()))

    def review(self, share: Share) -> None:
        if share.seconds < _TRIAL:
            return
        allowed, each = allowed_seconds(), share.seconds_a_level
        if self.is_on_trial and each * self.levels > allowed:
            raise DunlabError(
                f"These settings are slow, at {_duration(each)} a map. {self.levels:,} maps would "
                f"take {_duration(each * self.levels)}, and this server gives a request "
                f"{_duration(allowed)}. Ask for at most {_rounded(_MARGIN * allowed / each):,}, "
                f"or make the map smaller. {_NO_LIMIT}"
            )
        self.is_on_trial = False
        if share.seconds > _OVERRUN * allowed:
            raise DunlabError(
                f"The work was stopped after {share.levels:,} of {self.levels:,} maps: some of its "
                f"settings are slow, and this server gives a request {_duration(allowed)}. Ask for "
                f"fewer, or make the map smaller. {_NO_LIMIT}"
            )


def _rounded(count: float) -> int:
    """Down, to two figures."""
    whole = max(int(count), 1)
    unit: int = 10 ** max(len(str(whole)) - 2, 0)
    return whole // unit * unit


def _duration(seconds: float) -> str:
    size, unit = (60, "minutes") if seconds >= 100 else (1, "s") if seconds >= 1 else (0.001, "ms")
    return f"{seconds / size:,.1f}".removesuffix(".0") + f" {unit}"
