"""The story of a plan: its rooms appear one by one, each with the corridors that lead to it."""

from collections.abc import Iterator

import numpy as np

from dunlab.core.errors import quoted
from dunlab.core.grid import unframed
from dunlab.generators.plan.carving import design
from dunlab.generators.plan.graph import NO_ROOM
from dunlab.generators.plan.settings import PlanSettings
from dunlab.generators.rooms.story import among, steps
from dunlab.model.level import Level
from dunlab.model.story import Frame, Mark, carved, marks_where, most_steps
from dunlab.stages.drawing.laying import drawing_alone

_SECONDS = 12


def story(level: Level, settings: PlanSettings) -> Iterator[Frame]:
    draft = level.draft
    brief, layout, _ = design(draft, drawing_alone(draft, settings), settings, draft.seed)
    owners, count = unframed(layout.ground.owners, draft.stride), len(layout.placed)
    # Each tile's turn is the number of rooms that were down when it was laid.
    turns = np.where(owners > 0, owners - layout.part_count, -owners)
    for first, now, seconds in steps(0, count, most_steps(level.tiles.size), _SECONDS):
        room, new = layout.placed[now - 1].room, among(turns, first, now)
        name = "a side room" if room == NO_ROOM else quoted(brief.plan.rooms[room].name)
        marks = marks_where({Mark.BUILT: new & (owners > 0), Mark.DUG: new & (owners < 0)})
        floor = carved((owners != 0) & (turns <= now))
        yield Frame("Plan", f"Room {now} of {count} is {name}.", floor, marks, seconds)
    yield Frame("Plan", "The plan is laid, as far as it fits.", carved(level.layout))
