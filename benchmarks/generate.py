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


def _usual_stats(level: dunlab.Level) -> object:
    return level.stats  # Reading it works out every one that is not costly.


def everything(level: dunlab.Level) -> object:
    return level.areas, dict(level.stats)


def dunlab_seconds(
    generator: str, side: int, read: Callable[[dunlab.Level], object] = _usual_stats, **more: Any
) -> float:
    settings = {"width": side, "height": side, "furnish": True, **_SETTINGS[generator], **more}
    seeds, rounds = max(_TILES_A_ROUND // side**2, 2), 2 if read is everything else 5
    return seconds_per_seed(
        lambda seed: read(dunlab.generate(generator, seed=seed, **settings)), seeds, rounds
    )


def races() -> Iterator[Row]:
    for generator, side, peer, peer_seconds, at_least in _RACES:
        theirs, ours = peer_seconds(side), dunlab_seconds(generator, side)
        yield Row(
            f"{generator} {side} x {side}, times as fast as {peer}",
            theirs / ours,
            at_least=at_least,
            details=(duration(theirs), duration(ours)),
        )


def scaling(work: str, read: Callable[[dunlab.Level], object], **more: Any) -> Iterator[Row]:
    for generator in _SETTINGS:
        for sides in _TENFOLD_SIDES:
            before, after = (dunlab_seconds(generator, side, read, **more) for side in sides)
            yield Row(
                f"{generator}{work}: side {sides[0]} to {sides[1]}",
                after / before,
                at_most=20,
                details=(duration(before), duration(after)),
            )


if __name__ == "__main__":
    rows = [
        *races(),
        *scaling(", cost of ten times the tiles", _usual_stats),
        *scaling(" with areas and every stat", everything, locks=2),
    ]
    report("One furnished, measured level", rows, ("against", "dunlab"))
