"""A recipe is all that decides a level: the generator, the seed and every setting."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from dunlab.core.errors import DunlabError, either, quoted
from dunlab.core.seeds import Seed, parse_seed
from dunlab.generators import GENERATORS
from dunlab.generators.record import Generator
from dunlab.model.own_pieces import Own, own_stats, read_pieces
from dunlab.model.settings import Param, Settings, Value, as_text, is_long_text, values_of
from dunlab.model.stats import STATS
from dunlab.recipes.packing import packed

LINK_VERSION = 2
END_MARK = {"end": "1"}


def find_generator(name: object) -> Generator:
    if not isinstance(name, str) or name not in GENERATORS:
        raise DunlabError(
            f"generator must be {either(GENERATORS)}, not {quoted(name)}. If it is a plug-in's, "
            "load that first: import it, or give its file to --plugin."
        )
    return GENERATORS[name]


@dataclass(frozen=True)
class Recipe:
    """Immutable and hashable. Make one with `Recipe.of`, which checks everything."""

    generator: str
    seed: Seed
    settings: Settings
    # Kept, so that a recipe still gives its level after a plug-in has been edited and loaded again.
    record: Generator = field(compare=False, repr=False)

    @classmethod
    def of(cls, generator: str, /, seed: object = 0, **settings: object) -> "Recipe":
        seed, record = parse_seed(seed), find_generator(generator)
        return cls(generator, seed, record.changed(record.defaults, settings), record)

    @property
    def params(self) -> Mapping[str, Param]:
        return self.record.params

    @property
    def values(self) -> dict[str, Value]:
        """Every setting by name, without the generator and the seed."""
        return values_of(self.settings)

    @property
    def tiles(self) -> int:
        """The area of the largest map that this recipe can give."""
        return self.settings.width * self.settings.height

    @property
    def link(self) -> str:
        return urlencode(link_fields(self))

    def replace(self, /, **changes: object) -> "Recipe":
        """A checked copy with another seed or other settings."""
        seed = parse_seed(changes.pop("seed", self.seed))
        settings = self.record.changed(self.settings, changes) if changes else self.settings
        return Recipe(self.generator, seed, settings, self.record)

    def is_active(self, name: str) -> bool:
        """Whether a setting has any effect, given the others."""
        return name not in self.record.unused and not self.held_back_by(name)

    def held_back_by(self, name: str) -> list[str]:
        """The settings that must change before this one has any effect."""
        if not (needs := self.params[name].needs):
            return []
        other, value = needs
        has = getattr(self.settings, other)
        has = bool(has) if self.params[other].text else has  # A text need only be there.
        return [other] * (has != value) + self.held_back_by(other)


def own_of(recipe: Recipe | None) -> Own:
    """Its designer's own pieces."""
    return read_pieces(getattr(recipe.settings, "pieces", "")) if recipe else ()


def stat_names(recipe: Recipe | None) -> list[str]:
    """Every stat that its levels have."""
    return [*STATS, *own_stats(own_of(recipe))]


def recipe_fields(recipe: Recipe, known: Mapping[str, Value] | None = None) -> dict[str, str]:
    """The generator, the seed and every setting as text, but for values that are `known`."""
    texts = {
        name: packed(str(value)) if is_long_text(recipe.params[name]) else as_text(value)
        for name, value in recipe.values.items()
        if value != (known or {}).get(name)
    }
    return {"generator": recipe.generator, "seed": str(recipe.seed), **texts}


def link_fields(recipe: Recipe, view: Mapping[str, str] | None = None) -> dict[str, str]:
    # The end mark shows that nothing was cut off, and takes any punctuation that follows the link.
    settings = recipe_fields(recipe, recipe.record.frozen_defaults)
    return {"v": str(LINK_VERSION), **(view or {}), **settings, **END_MARK}


def as_recipe(source: str | Recipe, changes: Mapping[str, object]) -> Recipe:
    """The usual arguments of a public function: a generator's name or a recipe, then settings."""
    if isinstance(source, Recipe):
        return source.replace(**changes) if changes else source
    return Recipe.of(source, **changes)
