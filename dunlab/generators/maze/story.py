"""The maze's story: its rooms, the tree as it grows, and the braiding."""

from collections.abc import Iterator

from dunlab.generators.maze.carving import Maze
from dunlab.generators.rooms.story import among, building, steps
from dunlab.model.level import Level
from dunlab.model.story import Frame, Mark, carved, counted, marks_where, most_steps
from dunlab.stages.carve import kept_seed

_GROWING_SECONDS = 14


def story(level: Level, settings: Maze) -> Iterator[Frame]:
    plan = settings.plan(level.width, level.height, kept_seed(level), level.draft.drawn)
    most = most_steps(level.tiles.size)
    yield from building(plan.rooms, plan.built, most // 4)

    def frame(chapter: str, caption: str, first: int, now: int, seconds: float) -> Frame:
        floor = (plan.rooms > 0) | among(plan.dug_by, 1, now)
        marks = marks_where({Mark.DUG: among(plan.dug_by, first, now)})
        return Frame(chapter, caption, carved(floor), marks, seconds)

    for first, now, seconds in steps(0, plan.grown, most // 2, _GROWING_SECONDS):
        caption = (
            f"Step {now:,} of {plan.grown:,}: the maze digs on into fresh rock, and backs up "
            "where there is none."
        )
        yield frame("Growing", caption, first, now, seconds)
    outcome = "There is just one way to anywhere." if plan.grown else "No passage fits on the map."
    yield Frame("Growing", outcome, carved((plan.rooms > 0) | among(plan.dug_by, 1, plan.grown)))

    for first, now, seconds in steps(plan.grown, plan.steps, most // 4):
        caption = f"Dead ends are opened: {counted(now - plan.grown, 'wall')} knocked through."
        yield frame("Braiding", caption, first, now, seconds)
