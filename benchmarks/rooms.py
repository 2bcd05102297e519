"""Times rooms and mazes against rot.js, and what content costs: `python -m benchmarks.rooms`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import dunlab
from benchmarks import peers
from benchmarks.generate import everything
from benchmarks.timing import Row, duration, report, seconds_per_seed
from dunlab.model.settings import Aspect
from dunlab.recipes.pipeline import build

_RACES = [(64, 24, 2), (256, 380, 10)]  # side, rooms, and how many times as fast
# Each side is the one before times the square root of ten.
_TENFOLD_SIDES = [(64, 202), (162, 512), (648, 2048)]
_TILES_A_ROOM = {"rooms": 64 * 64 // 24, "maze": 64 * 64 // 8}
_TILES_A_ROUND = 1_000_000
_QUICK_PEERS = {"rooms": "Rogue", "maze": "EllerMaze"}
_DRAWN_ROOM = "?\n" * 12 + "".join(
    "?" * 20 + f"{row}\n" for row in ("#######", "#.....#", "#.....#", "#.....#", "###+###")
)
_VAULTS = "\n".join(
    f"[{name}] required\n#####\n#.{piece}.#\n#...#\n##+##\n"
    for name, piece in (("Hoard", "$"), ("Den", "m"), ("Cell", "."))
)
_PIECES = [
    {"name": "altar", "where": "room", "least": 1, "most": 3},
    {"name": "rat", "where": "corridor", "least": 2, "most": 6},
]
# Each has its settings, its number of floors, and how many plain levels' time a floor may take.
_CONTENT: dict[str, tuple[dict[str, Any], int, float]] = {
    "a drawn room": ({"drawing": _DRAWN_ROOM}, 1, 2),
    "three small vaults": ({"vaults": _VAULTS}, 1, 3),
    "two kinds of own piece": ({"pieces": _PIECES}, 1, 1.5),
    "each of five floors": ({}, 5, 2),
}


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


def quick_races() -> Iterator[Row]:
    """The default maps, against the peer's quickest generators at the same size."""
    for generator, kind in _QUICK_PEERS.items():
        recipe = dunlab.Recipe.of(generator)
        theirs = peers.rot_seconds(kind, recipe.settings.width, recipe.settings.height)
        for part, through in (("layout", Aspect.LAYOUT), ("whole level", Aspect.LOOKS)):
            ours = _seconds_for(recipe, partial(build, through=through))
            work = f"{generator}, {part}, times as fast as rot.js {kind}"
            yield Row(work, theirs / ours, details=(duration(theirs), duration(ours)))


def _seconds_for(recipe: dunlab.Recipe, make: Callable[[dunlab.Recipe], object]) -> float:
    return seconds_per_seed(lambda seed: make(recipe.replace(seed=seed)), 100, 15)


def content() -> Iterator[Row]:
    for work, (settings, floors, at_most) in _CONTENT.items():
        plain = _seconds_for(dunlab.Recipe.of("rooms"), build)
        make = partial(dunlab.floors, count=floors) if floors > 1 else build
        ours = _seconds_for(dunlab.Recipe.of("rooms", **settings), make) / floors
        details = duration(plain), duration(ours)
        yield Row(f"{work}, against plain rooms", ours / plain, at_most=at_most, details=details)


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
    report(
        "One furnished level of rooms",
        [*races(), *quick_races(), *content(), *scaling()],
        ("against", "dunlab"),
    )
