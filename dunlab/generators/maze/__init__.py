"""A maze that grows as a tree through any rooms in its way, and is then braided."""

from dunlab import stages
from dunlab.generators.maze.carving import Maze, carve, passage_grid
from dunlab.generators.maze.presets import PRESETS
from dunlab.generators.maze.story import story
from dunlab.generators.record import Generator

MAZE = Generator(
    "maze",
    label="Maze",
    summary="Passages fill the map, with one way through or many.",
    more_floor="Lower `passage_width`, or raise `width` and `height`.",
    settings=Maze,
    carve=carve,
    stages=stages.usual(story, repair=stages.MEET_DRAWING),
    passage_grid=passage_grid,
    presets=PRESETS,
)
