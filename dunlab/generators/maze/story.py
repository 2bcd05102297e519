"""The maze's story: its rooms, the tree as it grows, and the braiding."""

from collections.abc import Iterator

from dunlab.core.grid import unframed
from dunlab.core.wording import counted
from dunlab.generators.maze.carving import Maze, grow_maze
from dunlab.generators.rooms.story import among, building, steps
from dunlab.model.level import Level
from dunlab.model.story import Frame, Mark, carved, marks_where, most_steps
from dunlab.stages.carve import kept_seed

_GROWING_SECONDS = 14


def story(level: Level, settings: Maze) -> Iterator[Frame]:
    maze = grow_maze(level.draft, settings, kept_seed(level))
    rooms, dug_by = (
        unframed(each, level.draft.stride) for each in (maze.rooms, maze.passages.dug_by)
    )
    grown = maze.passages.grown
    most = most_steps(level.tiles.size)
    yield from building(rooms, maze.room_count, most // 4)

    def frame(chapter: str, caption: str, first: int, now: int, seconds: float) -> Frame:
        floor = (rooms > 0) | among(dug_by, 1, now)
        marks = marks_where({Mark.DUG: among(dug_by, first, now)})
        return Frame(chapter, caption, carved(floor), marks, seconds)

    for first, now, seconds in steps(0, grown, most // 2, _GROWING_SECONDS):
        caption = (
            f"Step {now:,} of {grown:,}: the maze digs on into fresh rock, and backs up "
            "where there is none."
        )
        yield frame("Growing", caption, first, now, seconds)
    outcome = "There is just one way to anywhere." if grown else "No passage fits on the map."
    yield Frame("Growing", outcome, carved((rooms > 0) | among(dug_by, 1, grown)))

    for first, now, seconds in steps(grown, maze.passages.steps, most // 4):
        caption = f"Dead ends are opened: {counted(now - grown, 'wall')} knocked through."
        yield frame("Braiding", caption, first, now, seconds)
