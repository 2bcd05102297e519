"""Names for exported files that are safe on every system, whatever the seed."""

import re
import unicodedata
from collections.abc import Container, Sequence
from itertools import count

from dunlab.core.seeds import seed_number
from dunlab.model.level import Level
from dunlab.recipes.recipe import Recipe

_LONGEST_STEM = 40
_WINDOWS_DEVICE = re.compile("con|prn|aux|nul|com[0-9]|lpt[0-9]")


def safe_stem(text: str) -> str:
    """Lower-case ASCII letters, digits, `_` and `-`. Empty if the text has none."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9_]+", letters))[:_LONGEST_STEM].rstrip("-")
    return f"{stem}-map" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def stem_of(level: Level, name: str = "") -> str:
    """A stem such as `cave-7`, or `name` made safe. A floor adds `-floor-02`, which sorts well."""
    if not (storey := level.storey):
        return safe_stem(name) or recipe_stem(level.recipe)
    digits = max(len(str(storey.stack.count)), 2)
    return f"{safe_stem(name) or recipe_stem(storey.recipe)}-floor-{storey.number:0{digits}}"


def stem_of_all(levels: Sequence[Level], name: str = "") -> str:
    """The stem of one file that holds all the levels, such as `cave-7-floors` or `8-maps`."""
    if len(levels) == 1:
        return stem_of(levels[0], name)
    if storey := levels[0].storey:
        return safe_stem(name) or f"{recipe_stem(storey.recipe)}-floors"
    return safe_stem(name) or f"{len(levels)}-maps"


def recipe_stem(recipe: Recipe | None) -> str:
    """The generator and seed. A word seed that had to be respelt gets its number added too."""
    if recipe is None:
        return "map"
    generator, seed = recipe.generator, recipe.seed
    if isinstance(seed, int) or safe_stem(seed) == seed:
        return f"{generator}-{seed}"
    return "-".join(filter(None, (generator, safe_stem(seed), str(seed_number(seed)))))


def unused(stem: str, taken: Container[str]) -> str:
    return next(name for n in count(1) if (name := stem + f"_{n}" * (n > 1)) not in taken)
