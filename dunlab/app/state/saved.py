"""Recipes as plain values. Reloading a plug-in replaces a generator's classes, and not these."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from dunlab.core.errors import DunlabError
from dunlab.core.seeds import Seed
from dunlab.generators import GENERATORS
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe


def first_recipe() -> Recipe:
    return next(iter(PRESETS.values())).recipe


@dataclass(frozen=True)
class SavedRecipe:
    generator: str
    seed: Seed
    values: Mapping[str, object]

    @classmethod
    def of(cls, recipe: Recipe) -> "SavedRecipe":
        return cls(recipe.generator, recipe.seed, recipe.values)

    def load(self) -> Recipe:
        """The recipe for the generator as it is now, with every value that it still takes."""
        if self.generator not in GENERATORS:
            return first_recipe().replace(seed=self.seed)
        with suppress(DunlabError):
            return Recipe.of(self.generator, self.seed, **self.values)
        recipe = Recipe.of(self.generator, self.seed)
        for name, value in self.values.items():
            with suppress(DunlabError):
                recipe = recipe.replace(**{name: value})
        return recipe
