"""A dungeon from a plan: a graph of named rooms, with open, locked, secret and one-way links."""

from dunlab import stages
from dunlab.generators.plan.carving import carve
from dunlab.generators.plan.casting import fault_in
from dunlab.generators.plan.presets import PRESETS
from dunlab.generators.plan.settings import PlanSettings
from dunlab.generators.plan.story import story
from dunlab.generators.record import Generator

PLAN = Generator(
    "plan",
    label="Plan",
    summary="You say which room leads to which, and where the keys are.",
    more_floor="Raise `width` and `height`.",
    settings=PlanSettings,
    carve=carve,
    stages=stages.usual(story, drawing=stages.DRAWING_ALONE, repair=stages.MEET_DRAWING),
    fault_in=fault_in,
    unused=("start", "exit", "min_secret_doors", "max_secret_doors", "shared_locks"),
    presets=PRESETS,
    headline_swaps={
        "dead_ends": "room_count",
        "loops": "room_loops",
        "route_length": "solution_length",
    },
)
