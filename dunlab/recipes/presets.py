"""Every generator's presets as recipes. The app opens on the first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from dunlab.generators import GENERATORS
from dunlab.generators.record import Generator
from dunlab.recipes.recipe import Recipe


@dataclass(frozen=True)
class Preset:
    blurb: str
    recipe: Recipe


class _Presets(Mapping[str, Preset]):
    """Follows the generators, as plug-ins come and change."""

    def __getitem__(self, name: str) -> Preset:
        return _presets_of(*GENERATORS.values())[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_presets_of(*GENERATORS.values()))

    def __len__(self) -> int:
        return len(_presets_of(*GENERATORS.values()))


@lru_cache(maxsize=1)
def _presets_of(*generators: Generator) -> dict[str, Preset]:
    presets: dict[str, Preset] = {}
    for generator in generators:
        for name, (blurb, values) in generator.presets.items():
            unique = f"{name} ({generator.name})" if name in presets else name
            presets[unique] = Preset(blurb, Recipe.of(generator.name, **values))
    return presets


PRESETS = _Presets()
