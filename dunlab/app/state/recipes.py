"""Settings A and B."""

from dataclasses import replace

from dunlab.app.state.saved import SavedRecipe, opening_recipe
from dunlab.app.state.visit import session
from dunlab.generators import GENERATORS
from dunlab.model.settings import Section, Value
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe

# A designer expects these of vaults. They are not the defaults, which must keep old links' levels.
_FOR_VAULTS: dict[str, Value] = {"shared_locks": True, "spare_rooms": 0}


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
    if b:
        now.b = saved
    else:
        now.a = saved


def swap_sides() -> None:
    a, b = recipe(), recipe(b=True)
    set_recipe(b)
    set_recipe(a, b=True)


def following() -> list[str]:
    """The settings for the visitor's own content that every generator has, such as the drawing."""
    first, *others = (generator.params for generator in GENERATORS.values())
    own = (name for name, param in first.items() if param.section is Section.OWN)
    return [name for name in own if all(name in params for params in others)]


def start_from(start: Recipe, *, b: bool = False) -> None:
    """Take other settings whole, except that what the visitor has drawn comes along."""
    own = _own_content(recipe(b=b))
    set_recipe((_fit_for_vaults(start, True) if "vaults" in own else start).replace(**own), b=b)


def change_settings(**changes: object) -> None:
    """Change settings A. `_FOR_VAULTS` comes with a first own vault, and goes with the last."""
    old, new = recipe(), recipe().replace(**changes)
    had, has = ("vaults" in _own_content(each) for each in (old, new))
    set_recipe(new if had == has else _fit_for_vaults(new, has))


def _fit_for_vaults(given: Recipe, has_vaults: bool) -> Recipe:
    names = _FOR_VAULTS.keys() & given.params.keys()
    values = {
        name: _FOR_VAULTS[name] if has_vaults else given.params[name].default for name in names
    }
    return given.replace(**values)


def _own_content(shown: Recipe) -> dict[str, Value]:
    """The drawing, vaults and pieces that no preset brought, with the settings that need them."""
    values, params = shown.values, shown.params
    presets = [each.recipe for each in PRESETS.values() if each.recipe.generator == shown.generator]

    def is_own(name: str) -> bool:
        if needs := params[name].needs:
            return is_own(needs[0])
        return values[name] not in (params[name].default, *(each.values[name] for each in presets))

    return {name: values[name] for name in following() if is_own(name)}


def switch_generator(generator: str, *, b: bool = False) -> None:
    """Start from its first preset. The seed stays."""
    start_from(opening_recipe(generator).replace(seed=recipe().seed), b=b)


def use_preset(name: str, *, b: bool = False) -> None:
    """A preset brings its seed only in place of another preset's, never of the visitor's own."""
    now, preset = session(), PRESETS[name].recipe
    if not b and now.a.seed == now.preset_seed:
        now.preset_seed = preset.seed
        start_from(preset)
    else:
        start_from(preset.replace(seed=now.a.seed), b=b)
