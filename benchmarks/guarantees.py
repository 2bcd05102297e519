"""Holds 100,000 levels to the guarantees: `python -m benchmarks.guarantees [SEEDS]`."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import dunlab
from benchmarks.timing import Row, report
from dunlab.model.tiles import MOST_LOCKS
from dunlab.recipes.presets import PRESETS
from tests.support.bodies import body_faults
from tests.support.checker import faults
from tests.support.drawn import broken_promises
from tests.support.floor_plans import layout_faults
from tests.support.plans import plan_faults

_SEEDS = 100_000
_FAULTS_SHOWN = 5
_SURFACES = {"water": 0.2, "lava": 0.1, "chasm": 0.1, "grass": 0.1, "rivers": 0.5}


def judge(recipe: dunlab.Recipe, seed: int) -> tuple[int, int, list[str]]:
    """How many entities and locks a level has, and its faults."""
    # Few presets have locks and some have no furniture, so every other level is given both, by
    # each way of furnishing in turn.
    furnishing, locks = ("tiles", "areas")[seed // 2 % 2], seed // 4 % MOST_LOCKS + 1
    extra = {"furnish": True, "furnishing": furnishing, "locks": locks} if seed % 2 else {}
    extra |= _SURFACES if seed % 3 == 0 else {}
    body = (1, 2, 1, 3, 1, 1, 1)[seed % 7]
    level = dunlab.generate(recipe, seed=seed, body_size=body, **extra)
    has_vaults = bool(recipe.values["vaults"])  # They are as drawn, whatever the rules for ours.
    found = broken_promises(level) if has_vaults else faults(level)
    found += body_faults(level)
    if recipe.generator in ("rooms", "maze") and not has_vaults and body == 1:
        found += layout_faults(level)
    if recipe.generator == "plan":
        # A preset's map may be too small for a wider body, and a warning then says what is missing.
        is_cramped = body > 1 and any("There was no space" in each for each in level.warnings)
        excused = ("is missing", "is 0 areas") if is_cramped else ()
        found += [fault for fault in plan_faults(level) if not fault.endswith(excused)]
    if dunlab.from_link(level.link) != level:
        found.append("its link opens another level")
    linked = [f"{fault}: {level.link}" for fault in found]
    return len(level.entities), int(level.stats["locked_doors"]), linked


def main(seeds: int) -> None:
    rows = []
    with ProcessPoolExecutor() as pool:
        for turn, (name, preset) in enumerate(PRESETS.items()):
            share = range(turn * seeds // len(PRESETS), (turn + 1) * seeds // len(PRESETS))
            verdicts = list(pool.map(partial(judge, preset.recipe), share, chunksize=200))
            broken = [found[0] for _, _, found in verdicts if found]
            for fault in broken[:_FAULTS_SHOWN]:
                print(fault, file=sys.stderr)
            entities, locks = (sum(verdict[index] for verdict in verdicts) for index in (0, 1))
            counts = [f"{count:,}" for count in (len(share), entities, locks)]
            rows.append(Row(name, len(broken), at_most=0, unit=" broken", details=counts))
    report(f"The guarantees over {seeds:,} seeds", rows, ("levels", "entities", "locks"))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else _SEEDS)
