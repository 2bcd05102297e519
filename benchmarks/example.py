"""Times maps from an example against npm's wavefunctioncollapse: `python -m benchmarks.example`."""

import sys
from pathlib import Path

import numpy as np

import dunlab
from benchmarks import peers
from benchmarks.timing import Row, duration, report, seconds_per_seed
from dunlab.generators.example.windows import ALONE, codes_in, count_windows
from dunlab.model.drawing import read_drawing

_SIDE = 64
_HALLS = Path(__file__).parents[1] / "tests" / "data" / "halls.txt"


def race() -> Row:
    recipe = dunlab.Recipe.of("example", example=_HALLS.read_text(), width=_SIDE, height=_SIDE)
    example = read_drawing(str(recipe.values["example"]))
    task = {"example": example.floor.astype(int).tolist(), "side": _SIDE, "maps": 6, "rounds": 5}
    answer = peers.ask_node("wfc.js", task)
    counts = count_windows(str(recipe.values["example"]), True, ALONE)
    for floor in (np.reshape(answer["floor"], (_SIDE, _SIDE)) > 0, dunlab.generate(recipe).layout):
        if not counts[codes_in(floor)].all():
            sys.exit("A map departs from the example, so the times cannot be compared.")
    ours = seconds_per_seed(lambda seed: dunlab.generate(recipe, seed=seed).stats, 50)
    return Row(
        f"example {_SIDE} x {_SIDE}, times as fast as wavefunctioncollapse",
        answer["seconds"] / ours,
        at_least=25,
        details=(duration(answer["seconds"]), duration(ours)),
    )


if __name__ == "__main__":
    report("One furnished, measured level", [race()], ("against", "dunlab"))
