"""Times the variations of each preset, with their pictures: `python -m benchmarks.variations`."""

import time

import dunlab
from benchmarks.timing import Row, report
from dunlab.recipes.presets import PRESETS
from dunlab.render.map_figure import draw_thumbnail
from dunlab.render.pictures import screen_uri

_REACHES = (0, 0.4, 1)
_CARD_PIXELS = 640  # The app's cards have at most this many across.


def _seconds(recipe: dunlab.Recipe, reach: float) -> float:
    began = time.process_time()
    for each in (recipe, *dunlab.variations(recipe, reach=reach)):
        screen_uri(draw_thumbnail(dunlab.generate(each), _CARD_PIXELS))
    return time.process_time() - began


def main() -> None:
    rows = []
    for name, preset in PRESETS.items():
        _seconds(preset.recipe.replace(seed=99), 1)  # This loads the kernels and the art.
        slowest = max(_seconds(preset.recipe, reach) for reach in _REACHES)
        rows.append(Row(name, slowest, None, 1, "s"))
    report("Eight variations and nine pictures, at the slowest reach, in processor time", rows)


if __name__ == "__main__":
    main()
