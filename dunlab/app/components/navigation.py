"""Ways from one page to another. Use them in a callback: `on_click=action(open_level, recipe)`."""

from collections.abc import Iterable

from dunlab.app import state
from dunlab.app.state.values import COMPARE_MODE, MOST_COMPARED, PAGE, PINS, RULES, SEEDS
from dunlab.core.seeds import Seed
from dunlab.recipes.recipe import Recipe


def open_level(recipe: Recipe) -> None:
    state.set_recipe(recipe)
    PAGE.set("playground")


def open_seeds(seeds: Iterable[Seed], *, against_b: bool = False) -> None:
    """Show these seeds in Compare, after the pinned ones, as many as fit."""
    SEEDS.set(tuple(dict.fromkeys((*PINS.value, *seeds)))[:MOST_COMPARED])
    COMPARE_MODE.set("settings" if against_b else "seeds")
    PAGE.set("compare")


def open_tuner(rules: Iterable[str]) -> None:
    """Nothing starts until the designer asks."""
    from dunlab.app.state.survey_values import TAB  # It brings pandas.

    RULES.set("\n".join(rules))
    TAB.set("tune")
    PAGE.set("survey")
