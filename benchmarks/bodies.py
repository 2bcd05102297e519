"""What a wide player adds to the time of a level: `python -m benchmarks.bodies`."""

import dunlab
from benchmarks.timing import Row, duration, report, seconds_per_seed

_LARGE = {"width": 512, "height": 512}
_WORK = {
    "Caverns": _LARGE,
    "Mine shafts": _LARGE,
    "Dungeon": _LARGE | {"rooms": 1500},
    "Labyrinth": _LARGE,
    "Skirmish": _LARGE,
}


def _seconds(recipe: dunlab.Recipe, seeds: int) -> float:
    return seconds_per_seed(lambda seed: dunlab.generate(recipe, seed=seed), seeds)


def main() -> None:
    rows = []
    for name, large in _WORK.items():
        for changes, seeds in (({}, 50), (large, 2)):
            recipe = dunlab.preset(name).replace(**changes)
            times = [_seconds(recipe.replace(body_size=body), seeds) for body in (1, 2, 3)]
            work = f"{name}, {recipe.settings.width} x {recipe.settings.height}"
            details = [duration(each) for each in times]
            rows.append(Row(work, max(times) / times[0], at_most=3, details=details))
    report("The slowest body against a body of 1", rows, ("1", "2", "3"))


if __name__ == "__main__":
    main()
