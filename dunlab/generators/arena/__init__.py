"""An open arena with obstacles in shuffled places, none of which may cut floor off."""

from dataclasses import replace

from dunlab import stages
from dunlab.generators.arena.carving import Arena, carve, repair
from dunlab.generators.arena.presets import PRESETS
from dunlab.generators.arena.story import story
from dunlab.generators.record import Generator

_REPAIR = replace(stages.MEET_DRAWING, run=repair)

ARENA = Generator(
    "arena",
    label="Arena",
    summary="Obstacles are scattered over open ground without cutting it apart.",
    more_floor="Lower `density`, or turn on `keep_connected`.",
    settings=Arena,
    carve=carve,
    stages=(
        *stages.usual(story, repair=_REPAIR, solids=stages.OBSTACLES, start=stages.START_AT_CENTRE),
        stages.HEIGHTS,
    ),
    presets=PRESETS,
)
