"""Settings A and B, and where each generator was left."""

from dataclasses import replace

from dunlab.app.state.saved import SavedRecipe, opening_recipe
from dunlab.app.state.visit import session
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe


def recipe(*, b: bool = False) -> Recipe:
    """Settings A, or settings B, which start as a copy of A. Both have the playground's seed."""
    now = session()
    if not b:
        return now.a.load()
    now.b = now.b or now.a
    return replace(now.b, seed=now.a.seed).load()


def set_recipe(new: Recipe, *, b: bool = False) -> None:
    now, old, saved = session(), recipe(b=b), SavedRecipe.of(new)
    if new == old:
        return
    now.last_settings |= {(b, old.generator): SavedRecipe.of(old), (b, new.generator): saved}
    if b:
        now.b = saved
    else:
        now.a = saved


def swap_sides() -> None:
    a, b = recipe(), recipe(b=True)
    set_recipe(b)
    set_recipe(a, b=True)


def left_at(generator: str, *, b: bool = False) -> Recipe | None:
    """Where that generator was left, if it has been used."""
    left = session().last_settings.get((b, generator))
    return left.load() if left else None


def switch_generator(generator: str, *, b: bool = False) -> None:
    """Go back to where that generator was left, or else to its first preset. The seed stays."""
    start = left_at(generator, b=b) or opening_recipe(generator)
    set_recipe(start.replace(seed=recipe().seed), b=b)


def use_preset(name: str, *, b: bool = False) -> None:
    """A preset brings its seed only in place of another preset's, never of the visitor's own."""
    now, preset = session(), PRESETS[name].recipe
    if not b and now.a.seed == now.preset_seed:
        now.preset_seed = preset.seed
        set_recipe(preset)
    else:
        set_recipe(preset.replace(seed=now.a.seed), b=b)
