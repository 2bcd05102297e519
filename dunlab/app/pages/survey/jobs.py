"""Long work runs beside the page, so that it outlives a rerun and a visit to another page."""

import secrets
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath
from typing import Any, Generic, TypeVar

from streamlit.runtime import get_instance

from dunlab.analysis.engine import Engine
from dunlab.app.timekeeping import Timekeeper
from dunlab.app.turns import Share, this_visitor
from dunlab.core.errors import DunlabError
from dunlab.generators import GENERATORS
from dunlab.model.stats import STATS, Stat
from dunlab.recipes.recipe import Recipe

Result = TypeVar("Result")

_PATIENCE = 15  # Seconds that work goes on for a visitor who has left, or lost the connection.


def _plugin_stats() -> tuple[Stat, ...]:
    return tuple(stat for stat in STATS.values() if stat.origin)


@dataclass(frozen=True)
class Request(Generic[Result]):
    recipes: tuple[Recipe, ...]  # settings A, and perhaps B
    options: Hashable  # all else that the result depends on
    levels: int  # the most that it builds
    tiles: int  # of the largest of them
    work: Callable[[Engine], Result]
    stats: Sequence[str] = ()  # those that its result must have, to be shown
    may_end_early: bool = False
    plugin_stats: tuple[Stat, ...] = field(default_factory=_plugin_stats)  # as they were defined

    @property
    def changed_files(self) -> list[str]:
        """The plug-ins that it drew on, and that have been saved since."""
        records = (recipe.record for recipe in self.recipes)
        changed = [each.origin for each in records if GENERATORS.get(each.name) is not each]
        changed += [each.origin for each in self.plugin_stats if STATS.get(each.name) is not each]
        return sorted({PurePath(origin).name for origin in changed})


@dataclass(frozen=True)
class Kept(Generic[Result]):
    request: Request[Result]
    result: Result


class Job:
    def __init__(
        self,
        title: str,
        request: Request[Any],
        is_awaited: Callable[[], bool],
        after: "Job | None" = None,
        visitor: str = "",
    ) -> None:
        self.title, self.request = title, request
        self.id = secrets.token_hex(4)
        self._keeper = Timekeeper(request.levels, is_on_trial=not request.may_end_early)
        self._share = Share(visitor, self._review)
        self._is_awaited, self._last_awaited = is_awaited, time.monotonic()
        self._turn: list[Future[Any]] = [after.future] if after else []
        driver = ThreadPoolExecutor(1, "dunlab job")
        self.future: Future[Any] = driver.submit(self._work)
        driver.shutdown(wait=False)

    @property
    def is_waiting(self) -> bool:
        return not all(earlier.done() for earlier in self._turn)

    @property
    def levels_done(self) -> int:
        return min(self._share.levels, self.request.levels)

    def _work(self) -> Any:
        wait(self._turn)
        self._review(self._share)
        return self._keeper.run(self.request.work, self._share)

    def cancel(self) -> None:
        self._share.cancel()

    def _review(self, share: Share) -> None:
        if self._is_awaited():
            self._last_awaited = time.monotonic()
        if time.monotonic() > self._last_awaited + _PATIENCE:
            share.cancel()
        share.check()
        self._keeper.review(share)


@dataclass
class Task:
    """One kind of work, such as Auto-tune: what it is doing, and its last result."""

    jobs: list[Job] = field(default_factory=list)  # the one that runs, and one that waits for it
    kept: Kept[Any] | None = None
    error: BaseException | None = None  # of the last job, until it has been shown
    was_refused: bool = False  # Its button was clicked, and nothing could start.

    def start(self, title: str, request: Request[Any]) -> Job:
        """Work that is under way is never dropped: the new job waits its turn."""
        for waiting in self.jobs[1:]:
            self.cancel(waiting)
        visitor = this_visitor()
        is_awaited = partial(get_instance().is_active_session, visitor)
        self.jobs.append(Job(title, request, is_awaited, next(iter(self.jobs), None), visitor))
        return self.jobs[-1]

    def cancel(self, job: Job) -> None:
        job.cancel()
        self.jobs = [each for each in self.jobs if each is not job]

    def collect(self) -> list[Job]:
        """Keep what has come of the jobs that have ended, and give those jobs."""
        ended = [job for job in self.jobs if job.future.done()]
        self.jobs = [job for job in self.jobs if job not in ended]
        for job in ended:
            self.error = job.future.exception()
            if isinstance(self.error, CancelledError):  # Not by its button, or it would be gone.
                self.error = DunlabError(f"{job.title} was stopped when the connection was lost.")
            if not self.error:
                self.kept = Kept(job.request, job.future.result())
        return ended


class Tasks(dict[str, Task]):
    """One visitor's, by name. They run side by side."""

    def __missing__(self, name: str) -> Task:
        return self.setdefault(name, Task())
