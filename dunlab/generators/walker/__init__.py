"""Random walkers that turn, split and die, leaving floor behind them."""

from dunlab import stages
from dunlab.generators.record import Generator
from dunlab.generators.walker.carving import Walker
from dunlab.generators.walker.presets import PRESETS
from dunlab.generators.walker.story import story

WALKER = Generator(
    "walker",
    label="Walkers",
    summary="Random walkers dig winding passages out from the centre.",
    more_floor="Raise `fill`, or raise `width` and `height`.",
    settings=Walker,
    stages=(
        stages.SIZE,
        stages.DRAWING,
        stages.carving(
            Walker.carve, story, port="generators/walker/carving", round_drawing=Walker.carve_round
        ),
        stages.MEET_DRAWING,
        stages.WALLS,
        stages.START_AT_CENTRE,
        stages.EXIT,
        *stages.FINISHING,
    ),
    presets=PRESETS,
)
