"""A few stats of other seeds under the same settings, measured in the background and kept."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from dunlab.analysis.calls import Call
from dunlab.analysis.measuring import Rows, Slice, measure_slice, no_rows
from dunlab.app import budget, state
from dunlab.app.budget.turns import Share
from dunlab.app.budget.views import visitors_share
from dunlab.app.budget.worker import after_step, steps
from dunlab.core import jit
from dunlab.core.errors import DunlabError
from dunlab.model.stats import STATS, Stat
from dunlab.recipes.recipe import Recipe

_Question = tuple[Recipe, tuple[Stat, ...]]  # A stat's name would outlast its plug-in's edit.

SEEDS, FEWEST_SEEDS = 200, 40
_MOST_SECONDS = 2.0  # of the processor's time
_background = ThreadPoolExecutor(16, "dunlab other seeds", initializer=jit.be_patient)
_measuring_here = threading.Lock()  # A second thread would only take the interpreter from pages.
_LONGEST_WAIT = 0.05  # seconds before each seed, so that a busy server still answers in the end
_pages_being_drawn: set[object] = set()
_page_drawn = threading.Condition()


@contextmanager
def held_back() -> Iterator[None]:
    """While a page is drawn in this block, the measuring pauses so as not to slow it."""
    _pages_being_drawn.add(page := object())
    try:
        yield
    finally:
        with _page_drawn:
            _pages_being_drawn.remove(page)
            _page_drawn.notify_all()


def _wait_for_pages() -> None:
    with _page_drawn:
        _page_drawn.wait_for(lambda: not _pages_being_drawn, _LONGEST_WAIT)


@dataclass
class _Kept:
    sample: Rows | None = None


@lru_cache(maxsize=256)
def _kept(question: _Question) -> _Kept:
    """The place for a question's answer, which all visitors share."""
    return _Kept()


@dataclass
class _Asked:
    """A visitor has one question open at most."""

    question: _Question | None = None
    answer: Future[None] | None = None
    share: Share | None = None


def sample(recipe: Recipe, stats: tuple[str, ...], *, may_start: bool) -> Rows | None:
    """Returns at once: `None` until the answer is known, and no rows if the maps cost too much.

    Asking about other settings drops the visitor's last question.
    """
    question = replace(recipe, seed=0), tuple(STATS[name] for name in stats)
    asked = state.part(_Asked)
    if asked.question != question:
        if asked.share:
            asked.share.cancel()
        asked.question, asked.answer = question, None
    found = _kept(question).sample
    if found is None and may_start and (not asked.answer or asked.answer.done()):
        if asked.answer:
            asked.answer.result()  # A fault would otherwise be silent, and be tried for ever.
        asked.share = visitors_share(budget.unasked_seconds())
        asked.answer = _background.submit(_answer, question, asked.share)
    return found


def _answer(question: _Question, share: Share) -> None:
    recipe, stats = question[0], tuple(stat.name for stat in question[1])
    seeds = min(SEEDS, budget.most_unasked_seeds(recipe.tiles))
    if seeds < FEWEST_SEEDS:
        _kept(question).sample = no_rows(stats)
        return

    def pause() -> None:
        _wait_for_pages()
        share.check()

    after_step.set(pause)
    call = Call(_sampled, recipe, stats, seeds)
    try:
        _kept(question).sample = call() if recipe.tiles <= budget.SMALL_TILES else share.run(call)
    except DunlabError:  # The maps cost more time than the budget gives.
        _kept(question).sample = no_rows(stats)
    except CancelledError:
        pass


def _sampled(recipe: Recipe, stats: tuple[str, ...], seeds: int) -> Rows:
    rows, ends = [], time.thread_time() + _MOST_SECONDS
    for seed in steps(range(seeds)):
        with _measuring_here, suppress(DunlabError):  # A plug-in may fail on some seeds.
            rows.append(measure_slice(Slice(recipe, [seed], stats, with_maps=False)).rows)
        if time.thread_time() > ends:
            break
    return np.concatenate(rows) if len(rows) >= FEWEST_SEEDS else no_rows(stats)
