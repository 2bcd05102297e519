"""Recipes as plain values. Reloading a plug-in replaces a generator's classes, and not these."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from dunlab.core.errors import DunlabError
from dunlab.core.seeds import Seed
from dunlab.generators import GENERATORS
from dunlab.plugins.loading import loaded_files
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe


def first_recipe() -> Recipe:
    """Whoever starts the app with a plug-in's file wants to see its generator."""
    files = [str(file.path) for file in loaded_files()]
    own = (name for name, generator in GENERATORS.items() if generator.origin in files)
    return opening_recipe(next(own, next(iter(GENERATORS))))


def opening_recipe(generator: str) -> Recipe:
    """Its first preset, or else its defaults."""
    starts = (preset.recipe for preset in PRESETS.values() if preset.recipe.generator == generator)
    return next(starts, Recipe.of(generator))


@lru_cache(maxsize=16)
def nearest_start(recipe: Recipe) -> tuple[str, Recipe]:
    """The preset that differs from it in the fewest settings, or else its generator's defaults."""
    values = recipe.values.items()
    starts = [(name, p.recipe) for name, p in PRESETS.items() if p.recipe.record is recipe.record]
    return min(
        starts or [(recipe.record.label, Recipe.of(recipe.generator))],
        key=lambda start: len(values - start[1].values.items()),
    )


@dataclass(frozen=True)
class SavedRecipe:
    generator: str
    seed: Seed
    values: Mapping[str, object]  # Defaults are left out, so that a plug-in may change them.

    @classmethod
    def of(cls, recipe: Recipe) -> "SavedRecipe":
        params = recipe.params
        changed = {n: value for n, value in recipe.values.items() if value != params[n].default}
        return cls(recipe.generator, recipe.seed, changed)

    def load(self) -> Recipe:
        """The recipe for the generator as it is now, with every value that it still takes."""
        # If a plug-in has renamed its generator, the app's first recipe has the new name.
        generator = self.generator if self.generator in GENERATORS else first_recipe().generator
        with suppress(DunlabError):
            return Recipe.of(generator, self.seed, **self.values)
        recipe = Recipe.of(generator, self.seed)
        for name, value in self.values.items():
            with suppress(DunlabError):
                recipe = recipe.replace(**{name: value})
        return recipe
