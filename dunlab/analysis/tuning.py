"""Auto-tune: find settings that meet the rules, and check them on seeds the search never saw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dunlab.analysis.candidates import FIRST_SEEDS, GOOD_ENOUGH
from dunlab.analysis.distributions import percentiles
from dunlab.analysis.engine import Engine, batch_recipe
from dunlab.analysis.flaws import Flaws
from dunlab.analysis.knobs import find_param, playable_params, usual_span
from dunlab.analysis.measuring import Rows, rows_of
from dunlab.analysis.rules import Rule, needed_rules, stats_in
from dunlab.analysis.search import Search
from dunlab.analysis.verdicts import Verdict, percent
from dunlab.core.errors import DunlabError, one_or_many, whole_number
from dunlab.model.settings import Aspect, Param, Section, Value, as_text
from dunlab.model.stats import STATS, Topic, is_own_count
from dunlab.recipes.recipe import Recipe

BUDGET, SMALLEST_BUDGET, LARGEST_BUDGET = 40_000, 200, 1_000_000
_MOST_CHECKED = 1000
_MOST_FLAWED = 0.05  # of the levels in the final check


@dataclass(frozen=True)
class Tuning:
    """What `tune` found. Print it for a report."""

    recipe: Recipe
    changes: dict[str, tuple[Value, Value]]  # setting: (old, new)
    before: Verdict
    after: Verdict
    levels: int  # built in all, never more than the budget
    obstacle: str | None  # the rule in the way, if under 90% of seeds pass
    advice: str  # why it is in the way

    @property
    def pass_rate(self) -> float:
        """On seeds that the search never saw."""
        return self.after.rate

    def __str__(self) -> str:
        moves = [f"  {n}: {as_text(a)} -> {as_text(b)}" for n, (a, b) in self.changes.items()]
        lines = [
            *(["Change:", *moves] if moves else ["No change does better than these settings."]),
            f"Before: {self.before}",
            f"After:  {self.after}",
            f"The search never saw these seeds. It took {self.levels:,} levels in all.",
            self.advice,
        ]
        return "\n".join(lines).rstrip()


def tune(
    generator: str | Recipe,
    rules: str | Iterable[str],
    *,
    lock: str | Iterable[str] = (),
    unlock: str | Iterable[str] = (),
    budget: int = BUDGET,
    workers: int | None = None,
    **settings: object,
) -> Tuning:
    """Search for the best pass rate near the given settings, building at most `budget` levels.

    Sliders are unlocked unless named in `lock`. The map's size, furniture counts, switches and
    choices are locked unless named in `unlock`. The same call gives the same result.
    """
    recipe = batch_recipe(generator, settings)
    parsed = needed_rules(rules, "Tuning", recipe)
    with Engine(workers) as engine:
        return run_tuning(recipe, parsed, unlocked(recipe, lock, unlock), budget, engine)


def unlocked(
    recipe: Recipe, lock: str | Iterable[str] = (), unlock: str | Iterable[str] = ()
) -> list[str]:
    """The settings that the tuner may change.

    Size, counts, surfaces, switches and choices are decisions about the game, not ways to tune it.
    """
    locked, freed = (
        {find_param(recipe, name).name for name in one_or_many(names)} for names in (lock, unlock)
    )
    if both := sorted(locked & freed):
        raise DunlabError(f"{both[0]} cannot be both locked and unlocked.")
    return [
        name
        for name, param in playable_params(recipe).items()
        if name in freed or (_starts_unlocked(param) and name not in locked)
    ]


def _starts_unlocked(param: Param) -> bool:
    is_decision = param.aspect is Aspect.SIZE or param.section in (Section.COUNTS, Section.SURFACES)
    is_decision |= param.name in ("great_room", "body_size", "clump_size", "spare_rooms")
    return param.is_number and not is_decision


def largest_tried(recipe: Recipe, names: Sequence[str]) -> Recipe:
    """The recipe with the most tiles that a search of these settings can come to."""
    sides = [name for name in ("width", "height") if name in names]
    return recipe.replace(**{name: usual_span(recipe, recipe.params[name])[1] for name in sides})


def run_tuning(
    recipe: Recipe,
    rules: Sequence[Rule],
    names: Sequence[str],
    budget: int,
    engine: Engine,
    luck: int = 0,
) -> Tuning:
    budget = whole_number("budget", budget, SMALLEST_BUDGET, LARGEST_BUDGET)
    fresh = range(min(budget // 10, _MOST_CHECKED))
    search = Search(recipe, useful_settings(recipe, rules, names), rules, engine, luck)
    found = search.run(budget - 2 * len(fresh))
    # A setting whose switch ended up off has changed nothing.
    found = found.replace(**{n: v for n, v in recipe.values.items() if not found.is_active(n)})
    jobs = [(recipe, fresh), (found, fresh)]
    old_levels, new_levels = engine.chunks_by_job(jobs, stats_in(rules), with_maps=True)
    # The search judges on few seeds, and so can miss a flaw.
    flawed, flaw = Flaws().add(new_levels).beyond(Flaws().add(old_levels))
    if is_refused := flawed > _MOST_FLAWED:
        found, new_levels = recipe, old_levels
    new_rows = rows_of(new_levels)
    before, after = Verdict.of(rules, rows_of(old_levels)), Verdict.of(rules, new_rows)
    old, new = recipe.values, found.values
    changes = {name: (old[name], new[name]) for name in old if old[name] != new[name]}
    obstacle, advice = None, ""
    if after.rate < GOOD_ENOUGH:
        obstacle, advice = _obstacle(search, after, new_rows, flaw if is_refused else "")
    return Tuning(found, changes, before, after, search.spent + 2 * len(fresh), obstacle, advice)


def useful_settings(recipe: Recipe, rules: Sequence[Rule], names: Sequence[str]) -> list[str]:
    """Those of the settings that can move a stat in the rules. Furniture never moves a wall."""
    read = max(STATS[rule.stat].reads for rule in rules)
    useful = [
        name
        for name, param in recipe.params.items()
        if name in names and param.aspect <= read and set(recipe.held_back_by(name)) <= set(names)
    ]
    if not useful:
        raise DunlabError("Every setting that could affect these rules is locked. Unlock one.")
    return useful


def _obstacle(search: Search, verdict: Verdict, rows: Rows, flaw: str) -> tuple[str, str]:
    """The rule in the way, and why: one that nothing met alone, or else the one that fails most.

    `flaw` is that of the search's winner, if the final check refused it.
    """
    tried = [each for each in search.candidates.values() if each.seen >= FIRST_SEEDS]
    alone = {
        rule: max(each.rules_held[index] / each.seen * (1 - each.flawed_share) for each in tried)
        for index, rule in enumerate(search.rules)
    }
    failing = [rule for rule, failed in verdict.failures.items() if failed]
    rule = min(failing, key=lambda rule: min(alone[rule], GOOD_ENOUGH))
    stat = STATS[rule.stat]
    low, high = map(stat.show, percentiles(rows[rule.stat], (5, 95)))
    advice = (
        f"`{rule}` stands in the way: {percent(verdict.failures[rule] / verdict.total)} of seeds "
        f"break it, and most give {low if low == high else f'{low} to {high}'}. "
    )
    start = search.candidates[search.origin].flaws
    cheats = (each for each in tried if not each.is_good and each.passed >= GOOD_ENOUGH * each.seen)
    if flaw := flaw or next((each.flaws.beyond(start)[1] for each in cheats), ""):
        advice += f"The only settings found that meet the rules give {flaw}, so they do not count. "
    elif alone[rule] >= GOOD_ENOUGH and len(search.rules) > 1:
        advice += "Other settings come closer to it, but break other rules. "
    elif alone[rule] < GOOD_ENOUGH:
        advice += "No setting that was tried meets it, even alone. "
    if is_own_count(stat.name):
        return str(rule), advice + "Loosen it, or change that piece in `pieces`."
    if stat.topic is Topic.FURNITURE and not search.start.values["furnish"]:
        return str(rule), advice + "Turn `furnish` on."
    return str(rule), advice + "Loosen it, or unlock more settings, such as `width` and `height`."
