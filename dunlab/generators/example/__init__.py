"""More of the same: wave function collapse over the 3 x 3 windows of a drawn example."""

from dataclasses import replace

from dunlab import stages
from dunlab.generators.example.carving import Example, carve
from dunlab.generators.example.cropping import repair_or_crop
from dunlab.generators.example.presets import PRESETS
from dunlab.generators.example.story import story
from dunlab.generators.record import Generator

EXAMPLE = Generator(
    "example",
    label="From an example",
    summary="Draw a small map, and get more of the same (wave function collapse).",
    more_floor="Raise `width` and `height` (at least 4).",
    settings=Example,
    carve=carve,
    stages=stages.usual(story, repair=replace(stages.CONNECT, run=repair_or_crop)),
    presets=PRESETS,
)
