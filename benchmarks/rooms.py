"""Times whole levels of rooms against rot.js's bare ones: `python -m benchmarks.rooms`."""

from collections.abc import Callable, Iterator
from typing import Any

import dunlab
from benchmarks import peers
from benchmarks.generate import everything
from benchmarks.timing import Row, duration, report, seconds_per_seed

_RACES = [(64, 24, 2), (256, 380, 10)]  # side, rooms, and how many times as fast
# Each side is the one before times the square root of ten.
_TENFOLD_SIDES = [(64, 202), (162, 512), (648, 2048)]
_TILES_A_ROOM = {"rooms": 64 * 64 // 24, "maze": 64 * 64 // 8}
_TILES_A_ROUND = 1_000_000


def _route_length(level: dunlab.Level) -> object:
    return level.stats["route_length"]


def dunlab_seconds(
    generator: str, side: int, read: Callable[[dunlab.Level], object], **settings: Any
) -> float:
    seeds, rounds = max(_TILES_A_ROUND // side**2, 1), 5 if side < 500 else 2
    settings |= {"width": side, "height": side}
    return seconds_per_seed(
        lambda seed: read(dunlab.generate(generator, seed=seed, **settings)), seeds, rounds
    )


def races() -> Iterator[Row]:
    for side, rooms, at_least in _RACES:
        peer, theirs = peers.rot_rooms_seconds(side)
        for layout in ("scatter", "split"):
            ours = dunlab_seconds("rooms", side, _route_length, rooms=rooms, layout=layout)
            yield Row(
                f"{rooms} rooms ({layout}), {side} x {side}, times as fast as rot.js {peer}",
                theirs / ours,
                at_least=at_least,
                details=(duration(theirs), duration(ours)),
            )


def scaling() -> Iterator[Row]:
    for generator, tiles_a_room in _TILES_A_ROOM.items():
        for sides in _TENFOLD_SIDES:
            before, after = (
                dunlab_seconds(generator, side, everything, rooms=side**2 // tiles_a_room, locks=2)
                for side in sides
            )
            yield Row(
                f"{generator} with areas and every stat: side {sides[0]} to {sides[1]}",
                after / before,
                at_most=20,
                details=(duration(before), duration(after)),
            )


if __name__ == "__main__":
    report("One furnished level of rooms", [*races(), *scaling()], ("against", "dunlab"))
