"""Long work runs beside the page, so that it outlives a rerun and a visit to another page."""

import threading
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dunlab.analysis.engine import Engine, useful_threads
from dunlab.recipes.recipe import Recipe

Result = TypeVar("Result")

# All visitors' jobs take turns on these threads, chunk by chunk. One core is left for sliders.
_THREADS = max(useful_threads() - 1, 1)
_BUILDERS = ThreadPoolExecutor(_THREADS, "dunlab survey")
_PATIENCE = 15  # Seconds that work goes on for a visitor who has left, or lost the connection.


@dataclass(frozen=True)
class Request(Generic[Result]):
    recipes: tuple[Recipe, ...]  # settings A, and perhaps B
    options: Hashable  # all else that the result depends on
    levels: int  # the most that it builds
    tiles: int  # of the largest of them
    work: Callable[[Engine], Result]
    stats: Sequence[str] = ()  # those that its result must have, to be shown


@dataclass(frozen=True)
class Kept(Generic[Result]):
    request: Request[Result]
    result: Result


class Job:
    def __init__(self, name: str, request: Request[Any], is_awaited: Callable[[], bool]) -> None:
        self.name, self.request, self.levels_done = name, request, 0
        self._cancelled = threading.Event()
        self._is_awaited, self._last_awaited = is_awaited, time.monotonic()
        driver = ThreadPoolExecutor(1, "dunlab job")
        self.future = driver.submit(request.work, Engine(_THREADS, _BUILDERS, self._advance))
        driver.shutdown(wait=False)

    def cancel(self) -> None:
        self._cancelled.set()

    def _advance(self, levels: int) -> None:
        if self._is_awaited():
            self._last_awaited = time.monotonic()
        if self._cancelled.is_set() or time.monotonic() > self._last_awaited + _PATIENCE:
            raise CancelledError
        self.levels_done += levels


@dataclass
class Jobs:
    """One visitor's work: a single job at a time, and only the last result of each kind."""

    job: Job | None = None
    kept: dict[str, Kept[Any]] = field(default_factory=dict)

    def start(self, name: str, request: Request[Any]) -> Job:
        self.cancel()
        context = get_script_run_ctx()
        assert context
        self.job = Job(name, request, partial(get_instance().is_active_session, context.session_id))
        return self.job

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None

    def collect(self) -> None:
        """Keep the job's result if it is ready. What the job raised is raised here, once."""
        if self.job and self.job.future.done():
            job, self.job = self.job, None
            with suppress(CancelledError):
                self.kept[job.name] = Kept(job.request, job.future.result())
