"""A few stats of other seeds under the same settings, measured in the background and kept."""

import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dunlab.app import budget, state
from dunlab.core.errors import DunlabError
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe

Sample = Mapping[str, NDArray[np.float64]]  # empty if too few seeds could be tried
_Question = tuple[Recipe, tuple[str, ...]]

SEEDS, FEWEST_SEEDS = 200, 40
_MOST_SECONDS = 2.0  # of the processor's time
_worker = ThreadPoolExecutor(1, "dunlab other seeds")


@dataclass
class _Kept:
    sample: Sample | None = None


@lru_cache(maxsize=256)
def _kept(question: _Question) -> _Kept:
    """Shared by all visitors."""
    return _Kept()


@dataclass
class _Asked:
    """A visitor has one question open at most."""

    question: _Question | None = None
    answer: Future[None] | None = None
    is_dropped: threading.Event = field(default_factory=threading.Event)


def sample(recipe: Recipe, stats: tuple[str, ...], *, may_start: bool) -> Sample | None:
    """Returns at once, with `None` until the answer is known. Other settings drop the question."""
    question, asked = (replace(recipe, seed=0), stats), state.part(_Asked)
    if asked.question != question:
        asked.is_dropped.set()
        asked.question, asked.answer, asked.is_dropped = question, None, threading.Event()
    found = _kept(question).sample
    if found is None and may_start and (not asked.answer or asked.answer.done()):
        if asked.answer:
            asked.answer.result()  # A fault would otherwise be silent, and be tried for ever.
        asked.answer = _worker.submit(_answer, question, asked.is_dropped)
    return found


def _answer(question: _Question, is_dropped: threading.Event) -> None:
    recipe, stats = question
    seeds = min(SEEDS, budget.most_unasked_seeds(recipe.tiles))
    rows, began = [], time.thread_time()
    for seed in range(seeds if seeds >= FEWEST_SEEDS else 0):
        if is_dropped.is_set():
            return
        try:
            level = build(replace(recipe, seed=seed))
            rows.append([level.stats[name] for name in stats])
        except DunlabError:  # A plug-in may fail on some seeds.
            pass
        if time.thread_time() - began > _MOST_SECONDS:
            break
    columns = zip(stats, np.array(rows, np.float64).T, strict=True)
    _kept(question).sample = dict(columns) if len(rows) >= FEWEST_SEEDS else {}
