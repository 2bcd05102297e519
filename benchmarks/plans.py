"""How often, and how fast, plans are laid whole: `python -m benchmarks.plans [SEEDS]`.

The plans are those of ../shared/samples/plans, if they are there, and random planar ones. Each has
a square map with 200 tiles a room.
"""

import statistics
import sys
import time
from pathlib import Path

import dunlab
from benchmarks.timing import Row, duration, report
from tests.support.drawn import broken_promises
from tests.support.plans import as_written, plan_faults, random_planar, square_for

_SAMPLES = Path(__file__).parents[2] / "shared" / "samples" / "plans"
_NOT_PLANAR = "LttP_11"
_RANDOM = {"35 rooms, 4 loops": (35, 4), "65 rooms, 15 loops": (65, 15), "100 rooms": (100, 6)}
_CHECKED = 10  # So many levels of each plan are also read back from their tiles, which is slow.


def rows_for(name: str, plans: list[str], seeds: int) -> list[Row]:
    """The seeds are shared among the plans, which all have as many rooms and loops."""
    recipes = [dunlab.Recipe.of("plan", plan=plan, **square_for(plan)) for plan in plans]
    links = as_written(str(recipes[0].values["plan"]))[0]
    rooms = len({room for link in links for room in link[::2]})
    dunlab.generate(recipes[0])
    times, whole, unplayable = [], 0, 0
    for seed in range(seeds):
        began = time.perf_counter()
        level = dunlab.generate(recipes[seed % len(recipes)], seed=seed)
        times.append(time.perf_counter() - began)
        is_checked = seed < _CHECKED
        whole += not (level.warnings or (is_checked and plan_faults(level)))
        unplayable += (
            bool(broken_promises(level)) if is_checked else not level.stats["solution_length"] > 0
        )
    loops, median = len(links) - rooms + 1, statistics.median(times)
    is_small = rooms <= 35 and loops <= 4
    least = None if name == _NOT_PLANAR or rooms > 65 else 99 if is_small else 50
    details = [str(rooms), str(loops), duration(median)]
    return [
        Row(f"{name}: whole", 100 * whole / seeds, at_least=least, unit="%", details=details),
        *[Row(f"{name}: median", 1000 * median, at_most=10, unit=" ms")] * is_small,
        *[Row(f"{name}: unplayable", unplayable, at_most=0, unit="")] * bool(unplayable),
    ]


def main(seeds: int) -> None:
    plans = {path.stem: [path.read_text()] for path in sorted(_SAMPLES.glob("*.txt"))}
    for name, size in _RANDOM.items():
        plans[f"20 random, {name}"] = [random_planar(*size, seed) for seed in range(100, 120)]
    rows = [row for name, texts in plans.items() for row in rows_for(name, texts, seeds)]
    report(f"Plans over {seeds:,} seeds", rows, ("rooms", "loops", "median"))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
