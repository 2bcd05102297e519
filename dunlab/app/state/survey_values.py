"""The Survey page's values in the link."""

import re
from collections.abc import Callable

from dunlab.analysis import hunting, sweeps, tuning
from dunlab.analysis.knobs import find_param
from dunlab.analysis.rules import find_stat
from dunlab.app.state.linked import Linked, one_of, short_text, whole_number
from dunlab.app.state.recipes import recipe
from dunlab.app.state.values import MOST_COMPARED
from dunlab.generators import GENERATORS
from dunlab.recipes.recipe import Recipe

TABS = {
    "survey": "Survey",
    "hunt": "Seed hunt",
    "paired": "Paired change",
    "sweep": "Sweep",
    "tune": "Auto-tune",
    "floors": "Floors",
}
ORDERS = {"first": "First found", "highest": "Highest", "lowest": "Lowest"}
SWEEP_KINDS = {"one": "One setting", "two": "Two settings", "influence": "What matters most"}
_LONGEST_TEXT = 600


class Count(Linked[int]):
    """A whole number whose box and link share their limits."""

    def __init__(self, name: str, default: int, low: int, high: int) -> None:
        super().__init__(name, default, whole_number(low, high))
        self.low, self.high = low, high


def stat_name(text: str) -> str:
    return find_stat(text, recipe()).name


def for_some_generator(read: Callable[[Recipe, str], object]) -> Callable[[str], str]:
    """Text about settings stays in the link while a generator that lacks them is chosen."""

    def parse(text: str) -> str:
        name = short_text(_LONGEST_TEXT)(text).partition("=")[0].strip().lower().replace("-", "_")
        recipes = (recipe(), *map(Recipe.of, GENERATORS))
        read(next((each for each in recipes if name in each.params), recipes[0]), text)
        return text

    return parse


def setting_names(text: str) -> tuple[str, ...]:
    known = for_some_generator(find_param)
    typed = re.findall(r"[^,\s]+", short_text(_LONGEST_TEXT)(text).lower().replace("-", "_"))
    return tuple(map(known, dict.fromkeys(typed)))


TAB = Linked("survey.tab", "survey", one_of(TABS), is_view=True)
SEED_COUNT = Count("survey.seeds", 1000, 1, 10_000)
FLOOR_SEEDS = Count("survey.floor_seeds", 200, 1, 10_000)
FIRST_SEED = Count("survey.first", 0, -(10**9), 10**9)
STAT = Linked("survey.stat", "route_length", stat_name)
ACROSS = Linked("survey.x", "open_percent", stat_name, is_view=True)
UP = Linked("survey.y", "route_length", stat_name, is_view=True)

WANTED = Count("survey.count", hunting.COUNT, 1, MOST_COMPARED)
ORDER = Linked("survey.order", "first", one_of(ORDERS))
HUNT_SEEDS = Count("survey.hunt_seeds", len(hunting.SEEDS), 1, 100_000)

SWEEP_KIND = Linked("survey.sweep", "one", one_of(SWEEP_KINDS), is_view=True)
OVER = Linked("survey.over", "", for_some_generator(sweeps.parse_axis))
AND_OVER = Linked("survey.and_over", "", for_some_generator(sweeps.parse_axis))
SWEEP_SEEDS = Count("survey.sweep_seeds", len(sweeps.SEEDS), 1, 10_000)

BUDGET = Count("survey.budget", tuning.BUDGET, tuning.SMALLEST_BUDGET, tuning.LARGEST_BUDGET)
LOCK: Linked[tuple[str, ...]] = Linked("survey.lock", (), setting_names, ",".join)
UNLOCK: Linked[tuple[str, ...]] = Linked("survey.unlock", (), setting_names, ",".join)
