"""What surfaces cost, and how near their shares come: `python -m benchmarks.surfaces`."""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np

import dunlab
from benchmarks.timing import Row, duration, report

_GENERATORS = ("cave", "rooms", "plan", "walker", "maze", "arena")
_DRY = {"furnish": True}
_MIXES = {
    "water, rivers and grass": {"water": 0.2, "grass": 0.1, "rivers": 0.5},
    "all": {"water": 0.2, "lava": 0.05, "chasm": 0.05, "grass": 0.1, "rivers": 0.5},
}
_SIDES = (81, 256)  # The second has ten times the tiles.
_TILES_A_ROUND, _ROUNDS = 400_000, 5


def _seconds(generator: str, side: int, mixes: list[dict[str, Any]]) -> list[float]:
    """Processor time for a level of each mix. They take turns, so that a load slows all alike."""
    size = {"width": side, "height": side} | (
        {"rooms": side**2 // 140} if generator == "rooms" else {}
    )
    recipes = [dunlab.Recipe.of(generator, **_DRY, **size, **mix) for mix in mixes]
    seeds, best = range(max(_TILES_A_ROUND // side**2, 3)), np.full(len(mixes), np.inf)
    for _ in range(_ROUNDS):
        for place, recipe in enumerate(recipes):
            began = time.process_time()
            for seed in seeds:
                _ = dunlab.generate(recipe, seed=seed).stats
            best[place] = min(best[place], (time.process_time() - began) / len(seeds))
    return list(best)


def costs(generator: str) -> Iterator[Row]:
    times = [_seconds(generator, side, [{}, *_MIXES.values()]) for side in _SIDES]
    for side, (dry, *wet) in zip(_SIDES, times, strict=True):
        for mix, seconds in zip(_MIXES, wet, strict=True):
            details = duration(dry), duration(seconds)
            yield Row(f"{generator} {side}, {mix}", seconds / dry, at_most=1.5, details=details)
    small, large = (each[-1] for each in times)
    details = duration(small), duration(large)
    yield Row(f"{generator}, all, ten times the tiles", large / small, at_most=20, details=details)


def shares(generator: str) -> Iterator[Row]:
    for name in ("water", "lava"):
        levels = (dunlab.generate(generator, seed=seed, **{name: 0.2}) for seed in range(100))
        misses = [abs(level.stats[f"{name}_percent"] - 20) for level in levels]
        yield Row(
            f"{generator}, median miss of 20% {name}", float(np.median(misses)), unit=" points"
        )


if __name__ == "__main__":
    rows = [row for work in (costs, shares) for each in _GENERATORS for row in work(each)]
    report("Surfaces on a furnished, measured level", rows, ("before", "after"))
