"""Cellular caves: noise, then loops in which lonely floor dies and sheltered rock opens."""

from dunlab import stages
from dunlab.generators.cave.carving import Cave, carve
from dunlab.generators.cave.presets import PRESETS
from dunlab.generators.cave.story import story
from dunlab.generators.record import Generator

CAVE = Generator(
    "cave",
    label="Cave",
    summary="A cellular automaton smooths noise into caverns.",
    more_floor=(
        "Raise `density`, lower `kill`, set `overpop` to 8, or raise `width` and `height` "
        "(at least 5)."
    ),
    settings=Cave,
    carve=carve,
    stages=stages.usual(story),
    presets=PRESETS,
)
