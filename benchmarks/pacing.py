"""Counts the faults of pacing in each preset: `python -m benchmarks.pacing [SEEDS]`.

The counting is the checker's, which shares no code with dunlab. A locked cave, furnished tile by
tile, has all these faults, and shows that the counts can find them.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

import dunlab
from benchmarks.timing import Row, report
from dunlab.recipes.presets import PRESETS
from tests.support import checker
from tests.support.levels import LOCKED_CAVE

_SEEDS = 1000
_FAULTS = {
    "key within 5 steps": lambda level: checker.keys_within(level, 5),
    "no chest": lambda level: not checker.spots(level, "chest"),
    "no monster": lambda level: not checker.spots(level, "monster"),
    "door with a way round": checker.doors_with_a_way_round,
    "lock that guards nothing": checker.idle_locks,
}


def judge(recipe: dunlab.Recipe, seed: int) -> list[bool]:
    """Whether a level has each fault, and last, whether it has fewer locks than asked."""
    level = dunlab.generate(recipe, seed=seed)
    is_short = len(checker.spots(level, "key")) < int(recipe.values["locks"])
    return [*(bool(find(level)) for find in _FAULTS.values()), is_short]


def main(seeds: int) -> None:
    recipes = {name: preset.recipe for name, preset in PRESETS.items()}
    by_role = {name: each for name, each in recipes.items() if each.values["furnishing"] == "areas"}
    compared = {
        "Locked cave, room by room": LOCKED_CAVE.replace(furnishing="areas"),
        "Locked cave, tile by tile": LOCKED_CAVE,
    }
    rows = []
    with ProcessPoolExecutor() as pool:
        for name, recipe in (by_role | compared).items():
            verdicts = list(pool.map(partial(judge, recipe), range(seeds), chunksize=50))
            percents = 100 * np.mean(verdicts, axis=0)
            worst, details = percents[:-1].max(), [f"{each:.1f}%" for each in percents]
            rows.append(Row(name, worst, None, 0.9 if name in by_role else None, "%", details))
    title = f"Levels with each fault, and with the commonest, over {seeds:,} seeds"
    report(title, rows, (*_FAULTS, "(fewer locks than asked)"))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else _SEEDS)
