"""Long work runs beside the page, so that it outlives a rerun and a visit to another page."""

import secrets
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, Generic

from dunlab.analysis.calls import Call, Result
from dunlab.analysis.engine import Engine
from dunlab.analysis.knobs import plays_alike
from dunlab.analysis.measuring import Slice, measure_slice
from dunlab.analysis.pools import default_workers
from dunlab.app import budget
from dunlab.app.budget.timekeeping import OVERRUN, Timekeeper
from dunlab.app.budget.turns import Share
from dunlab.app.budget.views import visitors_share
from dunlab.core.errors import DunlabError
from dunlab.generators import GENERATORS
from dunlab.model.stats import STATS, Stat, usual_stats
from dunlab.recipes.recipe import Recipe

_PATIENCE = 15  # Seconds that work goes on for a visitor who has left, or lost the connection.
_MOST_RESULTS = 5  # of each task


def _plugin_stats() -> tuple[Stat, ...]:
    return tuple(stat for stat in STATS.values() if stat.origin)


@dataclass(frozen=True)
class Request(Generic[Result]):
    """What a click on a tab's button would run, and all that its result depends on."""

    recipes: tuple[Recipe, ...]  # settings A, and perhaps B
    options: Hashable  # all else that the result depends on
    levels: int  # the most that it builds
    tiles: int  # of the largest level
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

    def asks_the_same_as(self, other: "Request[Any]") -> bool:
        is_same_question = self.options == other.options and not self.changed_files
        return is_same_question and all(map(plays_alike, self.recipes, other.recipes))

    def stats_lacking_for(self, other: "Request[Any]") -> list[str]:
        return [name for name in other.stats if name not in self.stats]

    def answers(self, other: "Request[Any]") -> bool:
        """Whether its result is all that the other request would give."""
        return self.asks_the_same_as(other) and not self.stats_lacking_for(other)


@dataclass(frozen=True)
class Finished(Generic[Result]):
    """The result of a job that has ended."""

    run: int  # its number among the task's results, from 1
    request: Request[Result]
    result: Result


class Job:
    """A request that is running, or waiting for the job that it comes `after`."""

    def __init__(
        self, title: str, request: Request[Any], share: Share, after: "Job | None" = None
    ) -> None:
        self.title, self.request, self._share = title, request, share
        self.id = secrets.token_hex(4)
        self._keeper = Timekeeper(request.levels, has_trial=not request.may_end_early)
        self._earlier: list[Future[Any]] = [after.future] if after else []
        driver = ThreadPoolExecutor(1, "dunlab job")
        self.future: Future[Any] = driver.submit(self._work)
        driver.shutdown(wait=False)

    @property
    def is_waiting(self) -> bool:
        return not all(earlier.done() for earlier in self._earlier)

    @property
    def levels_done(self) -> int:
        return min(self._keeper.levels_done, self.request.levels)

    def _work(self) -> Any:
        wait(self._earlier)
        return self._keeper.run(self.request.work, self._share)

    def cancel(self) -> None:
        self._share.cancel()


@dataclass
class Task:
    """One kind of work, such as Auto-tune: what it is doing, and its last few results."""

    jobs: list[Job] = field(default_factory=list)  # the one that runs, and one that waits for it
    results: list[Finished[Any]] = field(default_factory=list)  # the latest last
    shown: Finished[Any] | None = None
    error: BaseException | None = None  # of the last job, until it has been shown
    was_refused: bool = False  # Its button was clicked, and nothing could start.

    def start(self, title: str, request: Request[Any]) -> Job:
        """Work that is under way is never dropped: the new job waits its turn."""
        for waiting in self.jobs[1:]:
            self.cancel(waiting.id)
        share = visitors_share(OVERRUN * budget.allowed_seconds(), patience=_PATIENCE)
        self.jobs.append(Job(title, request, share, next(iter(self.jobs), None)))
        return self.jobs[-1]

    def cancel(self, job_id: str) -> None:
        """Streamlit never forgets a Cancel button, so that must not hold its job's result."""
        for job in self.jobs:
            if job.id == job_id:
                job.cancel()
        self.jobs = [each for each in self.jobs if each.id != job_id]

    def collect(self) -> list[Job]:
        """Store the result or the error of each job that has ended, and return those jobs."""
        ended = [job for job in self.jobs if job.future.done()]
        self.jobs = [job for job in self.jobs if job not in ended]
        for job in ended:
            self.error = job.future.exception()
            if isinstance(self.error, CancelledError):  # A job that Cancel stopped is not listed.
                self.error = DunlabError(f"{job.title} was stopped when the connection was lost.")
            if not self.error:
                self._keep(job)
        return ended

    def show(self, run: int) -> None:
        self.shown = next((each for each in self.results if each.run == run), self.shown)

    def _keep(self, job: Job) -> None:
        """A new result is shown at once. It replaces an earlier one only for the same question."""
        run = self.results[-1].run + 1 if self.results else 1
        self.shown = Finished(run, job.request, job.future.result())
        others = [each for each in self.results if not job.request.answers(each.request)]
        self.results = [*others, self.shown][-_MOST_RESULTS:]


class Tasks(dict[str, Task]):
    """One visitor's, by name. They run side by side."""

    def __init__(self) -> None:
        """A worker takes a second to start, which it can do while the visitor reads the page."""
        share = visitors_share(budget.unasked_seconds())
        one_level = Slice(Recipe.of("cave"), [0], usual_stats(), with_maps=True)
        for _ in range(default_workers()):
            share.submit(Call(measure_slice, one_level))
        share.shutdown(wait=False)

    def __missing__(self, name: str) -> Task:
        return self.setdefault(name, Task())
