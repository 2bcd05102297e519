"""The Survey page's values in the link."""

import re
from collections.abc import Callable, Iterable

from dunlab.analysis.knobs import find_param
from dunlab.analysis.rules import find_stat
from dunlab.app import state
from dunlab.app.linked import (
    PAGE,
    RULES,
    Linked,
    one_of,
    short_text,
    whole_number,
)
from dunlab.generators import GENERATORS
from dunlab.recipes.recipe import Recipe

TABS = {
    "survey": "Survey",
    "hunt": "Seed hunt",
    "paired": "Paired change",
    "sweep": "Sweep",
    "tune": "Auto-tune",
}
_LONGEST_TEXT = 600


class Count(Linked[int]):
    """A whole number whose box and link share their limits."""

    def __init__(self, name: str, default: int, low: int, high: int) -> None:
        super().__init__(name, default, whole_number(low, high))
        self.low, self.high = low, high


def stat_name(text: str) -> str:
    return find_stat(text).name


def for_some_generator(read: Callable[[Recipe, str], object]) -> Callable[[str], str]:
    """Text about settings stays in the link while a generator that lacks them is chosen."""

    def parse(text: str) -> str:
        name = short_text(_LONGEST_TEXT)(text).partition("=")[0].strip().lower().replace("-", "_")
        recipes = (state.recipe(), *map(Recipe.of, GENERATORS))
        read(next((each for each in recipes if name in each.params), recipes[0]), text)
        return text

    return parse


def setting_names(text: str) -> tuple[str, ...]:
    known = for_some_generator(find_param)
    typed = re.findall(r"[^,\s]+", short_text(_LONGEST_TEXT)(text).lower().replace("-", "_"))
    return tuple(map(known, dict.fromkeys(typed)))


TAB = Linked("survey.tab", "survey", one_of(TABS))
SEED_COUNT = Count("survey.seeds", 1000, 1, 10_000)
FIRST_SEED = Count("survey.first", 0, -(10**9), 10**9)
STAT = Linked("survey.stat", "route_length", stat_name)


def open_tuner(rules: Iterable[str]) -> None:
    """For a callback on another page. Nothing starts until the designer asks."""
    RULES.set("\n".join(rules))
    TAB.set("tune")
    PAGE.set("survey")
