"""A stack of floors: how many there are, their seeds, and how settings change on the way down."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dunlab.core.errors import DunlabError, quoted, whole_number
from dunlab.core.rng import seed_below
from dunlab.core.seeds import Seed, seed_number
from dunlab.core.wording import uncapitalised
from dunlab.model.floor_choice import MOST_FLOORS
from dunlab.model.settings import Value, as_text
from dunlab.recipes.recipe import Recipe

_MILLION = 10**6
_LONGEST_RAMP = 4000
# A comma parts two changes only before a name, so `density=0,55` stays whole.
_BETWEEN_CHANGES = re.compile(r"[,;](?=\s*+[A-Za-z_][\w-]*+\s*+=)")


@dataclass(frozen=True)
class Stack:
    """It goes with a recipe, which has the first floor's settings. Make one with `Stack.of`."""

    count: int = 1
    to: tuple[tuple[str, Value], ...] = ()  # the last floor's settings, where they differ

    @classmethod
    def of(cls, recipe: Recipe, count: object, to: object = None) -> "Stack":
        checked = whole_number("floors", count, 1, MOST_FLOORS)
        to = {} if to is None else to
        if not isinstance(to, Mapping) or not all(isinstance(name, str) for name in to):
            raise DunlabError(
                f'to must hold settings by name, such as {{"density": 0.55}}, not {quoted(to)}.'
            )
        return cls(checked, tuple((name, _last_value(recipe, name, to[name])) for name in to))

    def floor(self, recipe: Recipe, number: int) -> Recipe:
        """A floor's seed and settings, without its stairs. Floors are counted from 1."""
        first, steps = recipe.values, self.count - 1
        changes = {name: ramped(first[name], last, number - 1, steps) for name, last in self.to}
        return recipe.replace(seed=floor_seed(recipe.seed, number), **changes)

    def shape(self, recipe: Recipe) -> tuple[int, int]:
        """The height and the width that no floor exceeds."""
        first, last = recipe.values, dict(self.to)
        height, width = (max(first[side], last.get(side, 0)) for side in ("height", "width"))
        return int(height), int(width)

    def tiles(self, recipe: Recipe) -> int:
        return math.prod(self.shape(recipe))


def floor_seed(seed: Seed, number: int) -> Seed:
    """The first floor keeps the seed as it was typed."""
    return seed if number == 1 else seed_below(seed_number(seed), number - 1)


def ramped(first: Value, last: Value, step: int, steps: int) -> Value:
    """A setting's value that many steps down, of `steps` from the first floor to the last."""
    if isinstance(first, bool | str) or isinstance(last, str):
        return last if is_past_halfway(step, steps) else first
    if isinstance(first, float):
        return ramped_fraction(first, last, step, steps)
    return ramped_number(first, int(last), step, steps)


def is_past_halfway(step: int, steps: int) -> bool:
    """A choice or a switch changes halfway down."""
    return step > 0 and 2 * step >= steps


def ramped_number(first: int, last: int, step: int, steps: int) -> int:
    """A whole number moves evenly, to the nearest. Halves go up."""
    if step == 0:
        return first
    return (2 * (first * (steps - step) + last * step) + steps) // (2 * steps)


def ramped_fraction(first: float, last: float, step: int, steps: int) -> float:
    """A fraction moves by whole millionths, which every machine rounds alike."""
    if step in (0, steps):
        return last if step else first
    start, end = math.floor(first * _MILLION + 0.5), math.floor(last * _MILLION + 0.5)
    nearest = ramped_number(start, end, step, steps) / _MILLION
    return min(max(nearest, min(first, last)), max(first, last))


def read_ramp(text: str) -> dict[str, str]:
    """Names and values as typed: `density=0.55,width=80`."""
    if len(text) > _LONGEST_RAMP:
        raise DunlabError(f"to has at most {_LONGEST_RAMP:,} characters, not {len(text):,}.")
    ramp = {}
    for change in filter(str.strip, _BETWEEN_CHANGES.split(text)):
        name, sign, value = change.partition("=")
        if not sign:
            raise DunlabError(f"Write to as name=value, as in density=0.55, not {quoted(change)}.")
        ramp[name.strip().lower().replace("-", "_")] = value.strip()
    return ramp


def write_ramp(to: Iterable[tuple[str, Value]]) -> str:
    return ",".join(f"{name}={as_text(value)}" for name, value in to)


def _last_value(recipe: Recipe, name: str, given: object) -> Value:
    if name == "seed":
        raise DunlabError("The seed cannot ramp: each floor's follows from the first one's.")
    if (param := recipe.params.get(name)) and param.text:
        raise DunlabError(f"{name} is {param.expects}, so it cannot ramp from floor to floor.")
    try:
        return recipe.replace(**{name: given}).values[name]
    except DunlabError as error:
        raise DunlabError(f"For the last floor, {uncapitalised(error)}") from None
