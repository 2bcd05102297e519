"""A maze that grows as a tree through any rooms in its way, and is then braided."""

from dunlab import stages
from dunlab.generators.maze.carving import Maze
from dunlab.generators.maze.presets import PRESETS
from dunlab.generators.maze.story import story
from dunlab.generators.record import Generator

MAZE = Generator(
    "maze",
    label="Maze",
    summary="Passages fill the map, with one way through or many.",
    more_floor="Lower `passage_width`, or raise `width` and `height`.",
    settings=Maze,
    stages=(
        stages.SIZE,
        stages.drawing_on(Maze.grain),
        stages.carving(
            Maze.carve, story, port="generators/maze/carving", round_drawing=Maze.carve_round
        ),
        stages.MEET_DRAWING,
        stages.WALLS,
        stages.START,
        stages.EXIT,
        *stages.FINISHING,
    ),
    presets=PRESETS,
)
