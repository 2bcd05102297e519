"""Ways from one page to another. Use them in a callback: `on_click=action(open_level, recipe)`."""

from collections.abc import Iterable

from dunlab.app import state
from dunlab.app.state import kept
from dunlab.app.state.floors import set_stack
from dunlab.app.state.values import (
    COMPARE_MODE,
    MOST_COMPARED,
    ON_FLOOR,
    PAGE,
    PINS,
    RULES,
    SEEDS,
    SENT_LOOKS,
    SORT,
    SUBJECT,
    VIEW,
)
from dunlab.core.errors import DunlabError
from dunlab.core.seeds import Seed
from dunlab.recipes.kept import Look
from dunlab.recipes.links import read_link
from dunlab.recipes.recipe import Recipe
from dunlab.recipes.stack import Stack


def open_level(recipe: Recipe) -> None:
    """The playground shows settings A. To open a map of B's, the two sides are swapped."""
    is_b = state.session().b and _are_alike(recipe, state.recipe(b=True))
    if is_b and not _are_alike(recipe, state.recipe()):
        state.swap_sides()
        state.announce("A and B have changed places, since the playground shows A.")
    replace_settings(recipe)
    ON_FLOOR.set(0)
    _open_playground()


def open_floor(recipe: Recipe, stack: Stack, number: int) -> None:
    """The sliders stay with the whole stack, and the playground shows one floor of it."""
    with kept.replacing():
        open_level(recipe)
        set_stack(stack)
    ON_FLOOR.set(number)


def take_look(look: Look, *, b: bool = False) -> None:
    """Make the look settings A, with its seed and floors, or settings B, which share A's."""
    recipe, _, stack, on_floor = read_link(look.link)
    with kept.replacing():
        state.set_recipe(recipe, b=b)
        if not b:
            set_stack(stack)
            ON_FLOOR.set(on_floor or 0)


def open_look(look: Look) -> None:
    take_look(look)
    _open_playground()


def open_kept() -> None:
    SENT_LOOKS.set(())
    open_compare("kept")


def _open_playground() -> None:
    PAGE.set("playground")
    if VIEW.value == "variations":  # The click was on one map, so show that one.
        VIEW.set("map")


def open_compare(mode: str) -> None:
    """Each view starts in its own order, whatever the last one was sorted by."""
    COMPARE_MODE.set(mode)
    SORT.set("")
    PAGE.set("compare")


def replace_settings(recipe: Recipe, *, b: bool = False) -> None:
    """Take the settings that come with a map, and say so, as the visitor may not expect it."""
    is_in_use = not b or state.session().b
    if is_in_use and not _are_alike(recipe, state.recipe(b=b)):
        state.announce(f"Your settings{' B' * b} were replaced. Undo brings them back.")
    with kept.replacing():
        state.set_recipe(recipe, b=b)


def replace_rules(rules: str) -> None:
    old = RULES.value.strip()
    try:
        RULES.set(rules)
    except DunlabError as error:
        state.announce(f"The text of the rules was left out. {error}")
    if old not in ("", RULES.value.strip()):
        state.announce("Your rules were replaced. Undo brings them back.")


def _are_alike(one: Recipe, other: Recipe) -> bool:
    return (one.generator, one.values) == (other.generator, other.values)


def open_seeds(seeds: Iterable[Seed], *, against_b: bool = False) -> None:
    """Show these seeds in Compare, after the pinned ones, as many as fit."""
    SEEDS.set(tuple(dict.fromkeys((*PINS.value, *seeds)))[:MOST_COMPARED])
    open_compare("settings" if against_b else "seeds")


def open_editor(subject: str) -> None:
    """The Draw view, on the setting of that name."""
    PAGE.set("playground")
    VIEW.set("draw")
    SUBJECT.set(subject)
