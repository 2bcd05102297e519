"""A recipe is all that decides a level: the generator, the seed and every setting."""

from collections.abc import Mapping
from dataclasses import dataclass

from dunlab.core.errors import DunlabError, either, quoted
from dunlab.core.seeds import Seed, parse_seed
from dunlab.generators import GENERATORS
from dunlab.generators.base import Settings
from dunlab.model.settings import Param, Value, params_of


def settings_model(generator: object) -> type[Settings]:
    if not isinstance(generator, str) or generator not in GENERATORS:
        raise DunlabError(f"generator must be {either(GENERATORS)}, not {quoted(generator)}.")
    return GENERATORS[generator]


@dataclass(frozen=True)
class Recipe:
    """Immutable and hashable. Make one with `Recipe.of`, which checks everything."""

    generator: str
    seed: Seed
    settings: Settings

    @classmethod
    def of(cls, generator: str, /, seed: object = 0, **settings: object) -> "Recipe":
        return cls(generator, parse_seed(seed), settings_model(generator).checked(settings))

    @property
    def params(self) -> Mapping[str, Param]:
        return params_of(type(self.settings))

    @property
    def values(self) -> dict[str, Value]:
        """Every setting by name, without the generator and the seed."""
        return {name: getattr(self.settings, name) for name in self.params}

    @property
    def tiles(self) -> int:
        """The area of the largest map that this recipe can give."""
        return self.settings.width * self.settings.height

    def replace(self, /, **changes: object) -> "Recipe":
        """A checked copy with another seed or other settings."""
        return Recipe.of(self.generator, **{"seed": self.seed, **self.values, **changes})

    def is_active(self, name: str) -> bool:
        """Whether a setting has any effect, given the others."""
        needs = self.params[name].needs
        return needs is None or getattr(self.settings, needs[0]) == needs[1]


def as_recipe(source: str | Recipe, changes: Mapping[str, object]) -> Recipe:
    """The usual arguments of a public function: a generator's name or a recipe, then settings."""
    if isinstance(source, Recipe):
        return source.replace(**changes) if changes else source
    return Recipe.of(source, **changes)
