"""Long work runs beside the page, so that it outlives a rerun and a visit to another page."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from dunlab.analysis.engine import Engine, useful_threads
from dunlab.recipe import Recipe

Result = TypeVar("Result")

# All visitors' jobs take turns on these threads, chunk by chunk. One core is left for sliders.
_THREADS = max(useful_threads() - 1, 1)
_BUILDERS = ThreadPoolExecutor(_THREADS, "dunlab survey")


@dataclass(frozen=True)
class Request(Generic[Result]):
    recipes: tuple[Recipe, ...]  # settings A, and perhaps B
    options: Hashable  # all else that the result depends on
    levels: int  # the most that it builds
    tiles: int  # of the largest of them
    work: Callable[[Engine], Result]


@dataclass(frozen=True)
class Kept(Generic[Result]):
    request: Request[Result]
    result: Result


class Job:
    def __init__(self, name: str, request: Request[Any]) -> None:
        self.name, self.request, self.levels_done = name, request, 0
        self._cancelled = threading.Event()
        driver = ThreadPoolExecutor(1, "dunlab job")
        self.future = driver.submit(request.work, Engine(_THREADS, _BUILDERS, self._advance))
        driver.shutdown(wait=False)

    def cancel(self) -> None:
        self._cancelled.set()

    def _advance(self, levels: int) -> None:
        if self._cancelled.is_set():
            raise CancelledError
        self.levels_done += levels


@dataclass
class Desk:
    """One visitor's work: a single job at a time, and only the last result of each kind."""

    job: Job | None = None
    kept: dict[str, Kept[Any]] = field(default_factory=dict)

    def start(self, name: str, request: Request[Any]) -> Job:
        self.cancel()
        self.job = Job(name, request)
        return self.job

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None

    def collect(self) -> None:
        """Keep the job's result if it is ready. What the job raised is raised here, once."""
        if self.job and self.job.future.done():
            job, self.job = self.job, None
            self.kept[job.name] = Kept(job.request, job.future.result())


def desk() -> Desk:
    found: Desk = st.session_state.setdefault("survey-desk", Desk())
    return found
