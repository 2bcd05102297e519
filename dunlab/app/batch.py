"""The seeds in Compare, and the ways to change them. A held seed, or pin, outlasts each change."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from dunlab.app import state
from dunlab.app.components.settings.controls import random_seed
from dunlab.app.state.values import MOST_COMPARED, PINS, SEEDS, compared_seeds
from dunlab.core.errors import DunlabError
from dunlab.core.seeds import Seed, step_seed

FEWEST_COMPARED = 2
_FIRST_BATCH = 6


def current() -> tuple[Seed, ...]:
    """The seeds to show. They start as the playground's seed and the few after it."""
    if not SEEDS.value:
        first = state.recipe().seed
        SEEDS.set(PINS.value or (first, *islice(_after(first), _FIRST_BATCH - 1)))
    # A hand-typed link may pin seeds that it does not list.
    SEEDS.set(_with_pins(SEEDS.value)[:MOST_COMPARED])
    return SEEDS.value


def take_typed(text: str) -> None:
    seeds = _with_pins(compared_seeds(text))
    if len(seeds) < FEWEST_COMPARED:
        raise DunlabError("Give at least two seeds, such as 3, 7, 10..20, goblin.")
    if len(seeds) > MOST_COMPARED:
        raise DunlabError(
            f"With the held ones that makes {len(seeds)} seeds, and the most is {MOST_COMPARED}."
        )
    _show(seeds)


def next_batch() -> None:
    _reroll(_after(_last_unpinned()))


def random_batch() -> None:
    _reroll(iter(random_seed, None))


def resize(size: int) -> None:
    """Add the next seeds, or drop unpinned ones from the end."""
    seeds = list(current())
    spare = [seed for seed in seeds if seed not in PINS.value]
    while len(seeds) > size and spare:
        seeds.remove(spare.pop())
    _show([*seeds, *islice(_unseen(_after(_last_unpinned())), max(size - len(seeds), 0))])


def toggle_pin(seed: Seed) -> None:
    PINS.set(tuple(each for each in current() if (each in PINS.value) != (each == seed)))


def keep_only_pinned() -> None:
    _show(PINS.value)


def _with_pins(seeds: Sequence[Seed]) -> tuple[Seed, ...]:
    return (*(pin for pin in PINS.value if pin not in seeds), *seeds)


def _last_unpinned() -> Seed:
    return [current()[-1], *(seed for seed in current() if seed not in PINS.value)][-1]


def _after(seed: Seed) -> Iterator[int]:
    return (step_seed(seed, by) for by in count(1))


def _unseen(candidates: Iterator[int]) -> Iterator[int]:
    seen = set(current())
    for seed in candidates:
        if seed not in seen:
            seen.add(seed)
            yield seed


def _reroll(candidates: Iterator[int]) -> None:
    fresh = _unseen(candidates)
    _show([seed if seed in PINS.value else next(fresh) for seed in current()])


def _show(seeds: Sequence[Seed]) -> None:
    SEEDS.set(tuple(seeds))
