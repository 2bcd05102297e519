"""Variations: settings near a recipe's, chosen so that their maps look unlike each other.

Many candidates are made by nudging a few settings at random. Those that are unfit to play, or that
look too different for the reach asked, are dropped. Of the rest, the next one taken is always the
one that looks least like all that were taken before it.
"""

import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np

from dunlab.analysis.knobs import options_of, playable_params, snapped, usual_span
from dunlab.analysis.rules import Rule, parse_rules
from dunlab.core.errors import DunlabError, quoted, whole_number
from dunlab.core.random_stream import Rng
from dunlab.model.level import Level
from dunlab.model.settings import Aspect, Param, Section, Value
from dunlab.recipes.pipeline import build
from dunlab.recipes.recipe import Recipe, as_recipe

COUNT, MOST, REACH = 8, 100, 0.4
# For each variation that is wanted: how many fit candidates to choose from, and how many to try.
_CHOICES, TRIES = 3, 40
# The share of their floor, or of their rock if that is less, in which any two maps must differ.
_LEAST_DIFFERENCE = 0.1
_ONLY_DRESSING = ("wall_corners",)


@dataclass(frozen=True, eq=False)
class _Candidate:
    recipe: Recipe
    floor: np.ndarray
    character: np.ndarray  # figures of its shape, scaled so that a difference of 1 is plain to see

    @classmethod
    def of(cls, recipe: Recipe, level: Level) -> "_Candidate":
        stats = level.stats
        per_hundred = 100 / max(stats["floor_tiles"], 1)
        character = [
            stats["open_percent"] / 10,
            stats["corridor_percent"] / 15,
            stats["openness_percent"] / 15,
            math.sqrt(stats["dead_ends"] * per_hundred),
            math.sqrt(stats["loops"] * per_hundred),
        ]
        return cls(recipe, level.floor, np.array(character))

    def change_of_character(self, other: "_Candidate") -> float:
        return math.dist(self.character, other.character)

    def change_of_floor(self, other: "_Candidate") -> float:
        """From 0, for the same floor, to 1."""
        if self.floor.shape != other.floor.shape:
            return 1
        floor, rock = (self.floor | other.floor).sum(), (~(self.floor & other.floor)).sum()
        return float((self.floor ^ other.floor).sum() / max(min(floor, rock), 1))


def variations(
    generator: str | Recipe,
    count: int = COUNT,
    *,
    reach: float = REACH,
    rules: str | Iterable[str] = (),
    **settings: object,
) -> list[Recipe]:
    """Recipes near this one, from a `reach` of 0, which is close, to 1, which is wild.

    Their levels are playable, have no warning, meet the rules and differ visibly. The same call
    always gives the same recipes. There are fewer than `count` only if no more could be found.

    >>> import dunlab
    >>> len(dunlab.variations(dunlab.preset("Dungeon"), 9))
    9
    """
    recipe = as_recipe(generator, settings)
    if isinstance(reach, bool) or not isinstance(reach, Real) or not 0 <= float(reach) <= 1:
        raise DunlabError(f"reach must be a number from 0 to 1, not {quoted(reach)}.")
    count = whole_number("count", count, 1, MOST)
    return find_variations(recipe, count, float(reach), parse_rules(rules, recipe))


def find_variations(
    recipe: Recipe,
    count: int,
    reach: float,
    rules: Sequence[Rule],
    make: Callable[[Recipe], Level] = build,
) -> list[Recipe]:
    """`make` builds each level, and so lets a server pause or stop the search between two."""
    level = make(recipe)
    origin, pool = _Candidate.of(recipe, level), list[_Candidate]()
    unlike = [origin]  # A quick count of the maps in the pool that could be shown together.

    def fit_candidate(nearby: Recipe) -> _Candidate | None:
        try:
            made = make(nearby)
        except DunlabError:  # A plug-in may refuse settings that its sliders allow.
            return None
        return _Candidate.of(nearby, made) if _is_fit(made, level, rules) else None

    for nearby, widened in _nearby(recipe, count * TRIES, reach):
        # More choice is worth having, but not at the price of a wider reach or another seed.
        has_choice = len(pool) >= count * _CHOICES or widened > reach or nearby.seed != recipe.seed
        if len(unlike) > count and has_choice:
            break
        found = fit_candidate(nearby)
        if found and (not level.draft.exit or found.change_of_character(origin) <= _span(widened)):
            pool.append(found)
            unlike += [found] * _stands_out(found, unlike)
    chosen = max(_most_unlike(origin, pool, count), unlike[1 : count + 1], key=len)
    chosen.sort(key=origin.change_of_character)
    return [_without_idle_changes(each, recipe, fit_candidate) for each in chosen]


def _span(reach: float) -> float:
    """The greatest change of character within that reach."""
    return 0.9 + 6 * reach * math.sqrt(reach)


def _nearby(recipe: Recipe, tries: int, reach: float) -> Iterator[tuple[Recipe, float]]:
    """Recipes to try, each with the reach that it was made for.

    The seed stays for as long as it can, so that what differs is the work of the settings. If a
    quarter of the tries were not enough, the reach grows, and after half of them the seed changes.
    """
    rng, seen = Rng(zlib.crc32(f"{recipe.link} {reach}".encode())), {recipe}
    knobs = [
        param
        for name, param in playable_params(recipe).items()
        if param.aspect is Aspect.LAYOUT and recipe.is_active(name) and name not in _ONLY_DRESSING
        if param.section in (Section.MAIN, Section.SHAPE) or name == "vault_count"
    ]
    # The main sliders are the likeliest to show, so they are picked twice as often.
    knobs += [param for param in knobs if param.section is Section.MAIN and param.is_number]
    for number in range(tries):
        widened = min(reach + max(number / tries - 0.25, 0), 1)
        picked = [rng.choice(knobs) for _ in range(rng.between(1, 2 + int(3 * widened))) if knobs]
        changes: dict[str, object] = {p.name: _nudged(recipe, p, widened, rng) for p in picked}
        if number >= tries // 2:
            changes["seed"] = rng.below(1000)
        if (nearby := recipe.replace(**changes)) not in seen:
            seen.add(nearby)
            yield nearby, widened


def _nudged(recipe: Recipe, param: Param, reach: float, rng: Rng) -> Value:
    value = recipe.values[param.name]
    if not param.is_number:
        is_changed = rng.chance(0.3 + 0.7 * reach)
        return rng.choice(options_of(param)) if is_changed else value
    low, high = usual_span(recipe, param)
    # A cave's density shows a step of 3%, and a chance of loops needs 30%. Squaring the random
    # share makes small steps common without ruling out large ones.
    share = (rng.between(20, 100) / 100) ** 2
    # A small count, such as a room's least side, is soon far away on a long slider.
    span = min(high - low, 2 * value + 8) if isinstance(value, int) else high - low
    step = max(span * (0.15 + 0.65 * reach) * share, param.step)
    ends = [float(value) + step, float(value) - step]
    return snapped(param, rng.choice([end for end in ends if low <= end <= high] or ends))


def _is_fit(level: Level, origin: Level, rules: Sequence[Rule]) -> bool:
    """Neither in pieces, a scrap of floor nor an empty box, unless the original is as much so."""
    if level.warnings or not level.draft.exit:
        return False
    stats, before = level.stats, origin.stats if origin.draft.exit else {}
    least_route = (level.width + level.height) / 4
    return (
        stats["regions"] <= max(before.get("regions", 1), 1)
        and stats["open_percent"] >= min(0.8 * before.get("open_percent", 100), 15)
        and stats["open_percent"] <= max(before.get("open_percent", 0) + 10, 75)
        and stats["openness_percent"] <= max(before.get("openness_percent", 0) + 5, 70)
        and stats["route_length"] >= min(0.8 * before.get("route_length", math.inf), least_route)
        and all(rule.holds(np.array(stats[rule.stat])) for rule in rules)
    )


def _stands_out(candidate: _Candidate, others: Iterable[_Candidate]) -> bool:
    return all(candidate.change_of_floor(other) >= _LEAST_DIFFERENCE for other in others)


def _most_unlike(origin: _Candidate, pool: list[_Candidate], count: int) -> list[_Candidate]:
    def novelty(candidate: _Candidate) -> float:
        return min(candidate.change_of_character(c) + candidate.change_of_floor(c) for c in taken)

    taken = [origin]
    while len(taken) <= count and (pool := [c for c in pool if _stands_out(c, taken[-1:])]):
        taken.append(max(pool, key=novelty))
    return taken[1:]


def _without_idle_changes(
    candidate: _Candidate, origin: Recipe, fit_candidate: Callable[[Recipe], _Candidate | None]
) -> Recipe:
    """Takes back each change that did nothing to the floor, so that those it names are true."""
    recipe = candidate.recipe
    for name, value in origin.values.items():
        if recipe.values[name] != value and (simpler := recipe.replace(**{name: value})) != origin:
            found = fit_candidate(simpler)
            if found and not found.change_of_floor(candidate):
                recipe = simpler
    return recipe
