"""The stages that generators are made of, in the order in which they run."""

from dunlab.model.stage import Stage, Story
from dunlab.stages.carve import carving
from dunlab.stages.connect import CONNECT, MEET_DRAWING
from dunlab.stages.drawing import DRAWING, DRAWING_ALONE
from dunlab.stages.exit import EXIT
from dunlab.stages.furnish import FURNITURE
from dunlab.stages.looks import HEIGHTS, LOOKS
from dunlab.stages.own_pieces import OWN_PIECES
from dunlab.stages.size import SIZE
from dunlab.stages.start import START, START_AT_CENTRE
from dunlab.stages.surfaces import SURFACES
from dunlab.stages.walls import OBSTACLES, WALLS
from dunlab.stages.widen import WIDEN

__all__ = [
    "CONNECT",
    "DRAWING_ALONE",
    "HEIGHTS",
    "MEET_DRAWING",
    "OBSTACLES",
    "START_AT_CENTRE",
    "WALLS",
    "usual",
]


def usual(
    story: Story | None = None,
    *,
    drawing: Stage = DRAWING,
    repair: Stage = CONNECT,
    solids: Stage = WALLS,
    start: Stage = START,
) -> tuple[Stage, ...]:
    """The one list of stages. A generator gives its carving's story, and may swap four of them."""
    layout = drawing, carving(story), repair, WIDEN, solids, SURFACES, start, EXIT
    return SIZE, *layout, FURNITURE, OWN_PIECES, LOOKS
