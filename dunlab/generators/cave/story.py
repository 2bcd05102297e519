"""The cave's story: noise, then loop after loop."""

from collections.abc import Iterator

from dunlab.core.grid import unframed
from dunlab.core.wording import counted
from dunlab.generators.cave.carving import Cave, noise, smoothed
from dunlab.model.level import Level
from dunlab.model.story import Frame, Mark, carved, marks_where, most_redraws, sample
from dunlab.stages.carve import kept_seed


def story(level: Level, settings: Cave) -> Iterator[Frame]:
    thrown_away, redraws = level.draft.thrown_away, most_redraws(level.tiles.size)
    floors = [noise(level.draft, settings, kept_seed(level))]
    for _ in range(settings.loops):
        floors.append(smoothed(level.draft, settings, floors[-1], 1))
    states = [unframed(floor, level.draft.stride) for floor in floors]
    subject = f"Try {thrown_away + 1}, noise" if thrown_away else "Noise"
    caption = (
        f"{subject}: each inner tile is floor with a chance of {100 * settings.density:.4g}%. "
        f"That gives {counted(states[0], 'tile')}."
    )
    yield Frame("Noise", caption, carved(states[0]))
    for loop in sample(settings.loops, redraws):
        before, after = states[loop : loop + 2]
        born, died = after & ~before, before & ~after
        news = f"{counted(born, 'birth')} and {counted(died, 'death')}"
        caption = (
            f"Loop {loop + 1} of {settings.loops}: {news}, leaving {counted(after, 'floor tile')}."
        )
        marks = marks_where({Mark.BORN: born, Mark.DIED: died})
        yield Frame("Loops", caption, carved(after), marks)
