"""A few stats of other seeds under the same settings, measured in the background and kept."""

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from dunlab.analysis.measuring import Rows, Slice, measure_chunk, no_rows
from dunlab.app import budget, state
from dunlab.app.turns import Share, this_visitor
from dunlab.core.errors import DunlabError
from dunlab.model.stats import STATS, Stat
from dunlab.recipes.recipe import Recipe

_Question = tuple[Recipe, tuple[Stat, ...]]  # not names: saving a plug-in changes what they mean

SEEDS, FEWEST_SEEDS = 200, 40
_MOST_SECONDS = 2.0  # of the processor's time
_workers = ThreadPoolExecutor(16, "dunlab other seeds")  # They take turns with all long work.
_LONGEST_WAIT = 0.05  # seconds before each seed, so that a busy server still answers in the end
_pages_being_drawn: set[object] = set()
_page_drawn = threading.Condition()


@contextmanager
def held_back() -> Iterator[None]:
    """Draw a page in here, and the background leaves the interpreter to it."""
    _pages_being_drawn.add(page := object())
    try:
        yield
    finally:
        with _page_drawn:
            _pages_being_drawn.remove(page)
            _page_drawn.notify_all()


def _between_pages(seeds: range, share: Share) -> Iterator[int]:
    for seed in seeds:
        if _pages_being_drawn:
            share.give_up_turn()
            with _page_drawn:
                _page_drawn.wait_for(lambda: not _pages_being_drawn, _LONGEST_WAIT)
        yield seed


@dataclass
class _Kept:
    sample: Rows | None = None


@lru_cache(maxsize=256)
def _kept(question: _Question) -> _Kept:
    """Shared by all visitors."""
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
        asked.share = Share(this_visitor())
        asked.answer = _workers.submit(_answer, question, asked.share)
    return found


def _answer(question: _Question, share: Share) -> None:
    recipe, stats = question[0], tuple(stat.name for stat in question[1])
    seeds = min(SEEDS, budget.most_unasked_seeds(recipe.tiles))
    rows = []
    with share, suppress(CancelledError):
        for seed in share.paced(
            _between_pages(range(seeds if seeds >= FEWEST_SEEDS else 0), share)
        ):
            with suppress(DunlabError):  # A plug-in may fail on some seeds.
                one = Slice(recipe, [seed], stats, with_maps=False)
                rows.append(measure_chunk(one, check=share.check).rows)
            if share.seconds > _MOST_SECONDS:
                break
        is_enough = len(rows) >= FEWEST_SEEDS
        _kept(question).sample = np.concatenate(rows) if is_enough else no_rows(stats)
