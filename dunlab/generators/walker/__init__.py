"""Random walkers that turn, split and die, leaving floor behind them."""

from dunlab import stages
from dunlab.generators.record import Generator
from dunlab.generators.walker.carving import Walker, carve
from dunlab.generators.walker.presets import PRESETS
from dunlab.generators.walker.story import story

WALKER = Generator(
    "walker",
    label="Walkers",
    summary="Random walkers dig winding passages out from the centre.",
    more_floor="Raise `fill`, or raise `width` and `height`.",
    settings=Walker,
    carve=carve,
    stages=stages.usual(story, repair=stages.MEET_DRAWING, start=stages.START_AT_CENTRE),
    presets=PRESETS,
)
