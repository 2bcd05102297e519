"""Auto-tune against random search at the same budget: `python -m benchmarks.tune`."""

import random
import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.timing import Row, report
from dunlab.analysis.engine import Engine
from dunlab.analysis.knobs import snapped, usual_span
from dunlab.analysis.rules import Rule, parse_rules, stats_in
from dunlab.analysis.search import FIRST_SEED
from dunlab.analysis.surveys import survey
from dunlab.analysis.tuning import BUDGET, run_tuning, unlocked, useful_settings
from dunlab.analysis.verdicts import losses
from dunlab.recipes.recipe import Recipe

RUNS = 3  # of each search, with different luck
FRESH = range(1000, 3000)  # Neither search sees these, nor does the tuner's own check.


@dataclass(frozen=True)
class Task:
    name: str
    start: Recipe
    rules: str
    known_answer: dict[str, float]  # Shows that the task can be solved. No search is told it.


TASKS = [
    Task(
        "cave: a long, tight route",
        Recipe.of("cave", width=40, height=30, density=0.7, loops=3),
        "route_length >= 70; open_percent <= 40",
        {"density": 0.42, "loops": 0, "min_region": 2},
    ),
    Task(
        "cave: wide caverns",
        Recipe.of("cave", width=40, height=30),
        "openness_percent >= 45; open_percent between 30 and 64; dead_ends <= 5",
        {"density": 0.36, "loops": 5, "kill": 1, "min_region": 40},
    ),
    Task(
        "cave: a warren",
        Recipe.of("cave", width=32, height=32),
        "loops >= 20; corridor_percent between 10 and 25; open_percent between 40 and 55",
        {"loops": 2, "kill": 1, "overpop": 6},
    ),
    Task(
        "cave: a roguelike floor",
        Recipe.of("cave", width=48, height=32, density=0.6, loops=3),
        "route_length >= 80; spawner_distance > 10; spawners >= 3; doors >= 3",
        {"density": 0.45, "loops": 0, "min_region": 2, "safe_distance": 11, "spawner_rate": 0.3},
    ),
    Task(
        "walker: corridors",
        Recipe.of("walker"),
        "corridor_percent between 35 and 85; route_length >= 27; open_percent >= 20",
        {"fill": 0.22, "turn_chance": 0.12, "spawn_chance": 0.02},
    ),
    Task(
        "walker: guarded halls",
        Recipe.of("walker", width=40, height=40, turn_chance=0.1),
        "openness_percent >= 44; open_percent between 25 and 35; monsters between 6 and 26",
        {"fill": 0.33, "turn_chance": 0.95, "max_walkers": 30, "remove_chance": 0.2},
    ),
    Task(
        "walker: a dark storeroom",
        Recipe.of("walker"),
        "crates between 11 and 40; torches between 1 and 14; doors >= 14; spawner_distance >= 12",
        {"turn_chance": 0.15, "spawn_chance": 0.1}
        | {"crate_rate": 0.15, "torch_rate": 0.05, "safe_distance": 14},
    ),
    Task(
        "arena: a maze",
        Recipe.of("arena", width=21, height=21),
        "dead_ends >= 31; route_length >= 24; open_percent >= 59",
        {"density": 0.45},
    ),
    Task(
        "arena: between two notches",
        Recipe.of("arena", width=28, height=15, top_up=True),
        "open_percent between 41.2 and 41.6",
        {"density": 0.5869},
    ),
    Task(
        "arena: cover and a horde",
        Recipe.of("arena", width=21, height=21, furnish=True),
        "loops >= 13; openness_percent >= 35; monsters between 10 and 31; spawner_distance >= 8",
        {"density": 0.08, "spawner_rate": 0.09, "safe_distance": 9},
    ),
]


def random_search(start: Recipe, rules: Sequence[Rule], budget: int, luck: int) -> Recipe:
    """Even draws over the tuner's own settings and score, then a play-off between the best."""
    chance, glance, finalists = random.Random(luck), 16, 10
    params = [start.params[name] for name in useful_settings(start, rules, unlocked(start))]

    def draw() -> Recipe:
        values = {p.name: snapped(p, chance.uniform(*usual_span(start, p))) for p in params}
        return start.replace(**values)

    def ranked(recipes: Sequence[Recipe], count: int) -> list[Recipe]:
        jobs = [(each, range(FIRST_SEED, FIRST_SEED + count)) for each in recipes]
        scores = (losses(rules, rows).mean() for rows in Engine().rows(jobs, stats_in(rules)))
        return sorted(recipes, key=dict(zip(recipes, scores, strict=True)).__getitem__)

    best = ranked([draw() for _ in range(budget * 4 // 5 // glance)], glance)[:finalists]
    return ranked(best, budget // 5 // finalists)[0]


def compare(task: Task) -> Row:
    def rate(recipe: Recipe) -> float:
        return float(100 * survey(recipe, FRESH, rules=task.rules)["passed"].mean())

    def describe(recipes: Sequence[Recipe], rates: Sequence[float]) -> list[str]:
        changed = [len(each.values.items() - task.start.values.items()) for each in recipes]
        return [f"{min(rates):.1f} to {max(rates):.1f}%", f"{statistics.median(changed):g}"]

    start, known = rate(task.start), rate(task.start.replace(**task.known_answer))
    if start >= 10 or known < 90:
        sys.exit(f"{task.name} starts at {start}% and its known answer gives {known}%.")
    rules, names = parse_rules(task.rules), unlocked(task.start)
    drawn = [random_search(task.start, rules, BUDGET, luck) for luck in range(RUNS)]
    tuned = [
        run_tuning(task.start, rules, names, BUDGET, Engine(), luck).recipe for luck in range(RUNS)
    ]
    tuned_rates = list(map(rate, tuned))
    details = [f"{start:.1f}%", f"{known:.1f}%", *describe(drawn, list(map(rate, drawn)))]
    details += describe(tuned, tuned_rates)
    return Row(task.name, min(tuned_rates), at_least=90, unit="%", details=details)


if __name__ == "__main__":
    report(
        f"Pass rate on {len(FRESH):,} fresh seeds after {BUDGET:,} levels. "
        f"Measured is the worst of {RUNS} runs of the tuner.",
        map(compare, TASKS),
        ["start", "known answer", "random search", "its changes", "auto-tune", "its changes"],
    )
