"""An open arena with obstacles in shuffled places, none of which may cut floor off."""

from dunlab import stages
from dunlab.generators.arena.carving import Arena
from dunlab.generators.arena.presets import PRESETS
from dunlab.generators.arena.story import story
from dunlab.generators.record import Generator

ARENA = Generator(
    "arena",
    label="Arena",
    summary="Obstacles are scattered over open ground without cutting it apart.",
    more_floor="Lower `density`, or turn on `keep_connected`.",
    settings=Arena,
    stages=(
        stages.SIZE,
        stages.DRAWING,
        stages.carving(
            Arena.carve, story, port="generators/arena/carving", round_drawing=Arena.carve_round
        ),
        stages.MEET_DRAWING,
        stages.OBSTACLES,
        stages.START_AT_CENTRE,
        stages.EXIT,
        *stages.FINISHING,
        stages.HEIGHTS,
    ),
    presets=PRESETS,
)
