"""Times `dunlab.generate`, furniture and stats included: `python -m benchmarks.generate`."""

from collections.abc import Callable, Iterator
from typing import Any

import dunlab
from benchmarks import peers
from benchmarks.timing import Row, duration, report, seconds_per_seed

_SETTINGS: dict[str, dict[str, Any]] = {"cave": peers.CAVE, "arena": peers.ARENA, "walker": {}}
_RACES: list[tuple[str, int, str, Callable[[int], float], int]] = [
    ("cave", 64, "rot.js", peers.rot_cave_seconds, 25),
    ("cave", 256, "rot.js", peers.rot_cave_seconds, 900),
    ("arena", 64, "SciPy", peers.scipy_arena_seconds, 400),
    ("walker", 64, "plain Python", peers.python_walker_seconds, 20),
]
# Each side is the one before times the square root of ten.
_TENFOLD_SIDES = [(64, 202), (162, 512), (648, 2048)]
_TILES_A_ROUND = 1_000_000


def dunlab_seconds(generator: str, side: int) -> float:
    settings = {"width": side, "height": side, "furnish": True, **_SETTINGS[generator]}
    seeds = max(_TILES_A_ROUND // side**2, 2)
    # Reading `stats` works out every one that is not costly.
    return seconds_per_seed(lambda n: dunlab.generate(generator, seed=n, **settings).stats, seeds)


def races() -> Iterator[Row]:
    for generator, side, peer, peer_seconds, at_least in _RACES:
        theirs, ours = peer_seconds(side), dunlab_seconds(generator, side)
        yield Row(
            f"{generator} {side} x {side}, times as fast as {peer}",
            theirs / ours,
            at_least=at_least,
            details=(duration(theirs), duration(ours)),
        )


def scaling() -> Iterator[Row]:
    for generator in _SETTINGS:
        for small, large in _TENFOLD_SIDES:
            before, after = dunlab_seconds(generator, small), dunlab_seconds(generator, large)
            yield Row(
                f"{generator}, cost of ten times the tiles: side {small} to {large}",
                after / before,
                at_most=20,
                details=(duration(before), duration(after)),
            )


if __name__ == "__main__":
    report("One furnished, measured level", [*races(), *scaling()], ("against", "dunlab"))
