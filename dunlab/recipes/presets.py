"""Every generator's presets as recipes. The app opens on the first."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from dunlab.core.errors import DunlabError, either, quoted, suggestion
from dunlab.generators import GENERATORS
from dunlab.generators.record import Generator
from dunlab.recipes.recipe import Recipe


@dataclass(frozen=True)
class Preset:
    blurb: str
    recipe: Recipe


class _Presets(Mapping[str, Preset]):
    """A view of the generators' presets, which stays current as plug-ins are loaded."""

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


def preset(name: str) -> Recipe:
    """The recipe of a preset, with its seed. Case, spaces and hyphens in the name do not matter.

    >>> import dunlab
    >>> dunlab.preset("lost-island").generator
    'cave'
    """
    if found := find_preset(str(name)):
        return found
    hint = suggestion(str(name), map(str.lower, PRESETS)) or f" Choose {either(PRESETS)}."
    raise DunlabError(f"There is no preset called {quoted(name)}.{hint}")


def find_preset(typed: str) -> Recipe | None:
    """A name that is spelt exactly wins, as a plug-in's may differ from ours only in case."""
    alike = (name for name in PRESETS if _bare(name) == _bare(typed))
    name = typed if typed in PRESETS else next(alike, None)
    return None if name is None else PRESETS[name].recipe


def _bare(name: str) -> str:
    return re.sub(r"[\s_()-]+", "", name.casefold())
