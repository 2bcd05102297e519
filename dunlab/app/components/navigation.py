"""Ways from one page to another. Use them in a callback: `on_click=action(open_level, recipe)`."""

from collections.abc import Iterable

from dunlab.app import state
from dunlab.app.linked import MOST_COMPARED, PAGE, PINS, SEEDS, Linked, one_of
from dunlab.core.seeds import Seed
from dunlab.recipes.recipe import Recipe

COMPARE_MODE = Linked("compare.mode", "seeds", one_of(("seeds", "settings")))


def open_level(recipe: Recipe) -> None:
    state.set_recipe(recipe)
    PAGE.set("playground")


def open_seeds(seeds: Iterable[Seed], *, against_b: bool = False) -> None:
    """Show these seeds in Compare, after the pinned ones, as many as fit."""
    state.checkpoint()
    SEEDS.set(tuple(dict.fromkeys((*PINS.value, *seeds)))[:MOST_COMPARED])
    COMPARE_MODE.set("settings" if against_b else "seeds")
    PAGE.set("compare")
