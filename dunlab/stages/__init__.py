"""The stages that generators are made of, in the order in which they run."""

from dunlab.stages.carve import carving
from dunlab.stages.connect import CONNECT
from dunlab.stages.drawing import DRAWING, MEET_DRAWING, drawing_on
from dunlab.stages.exit import EXIT
from dunlab.stages.furnish import FURNITURE
from dunlab.stages.furnish.own import OWN_PIECES
from dunlab.stages.looks import HEIGHTS, LOOKS
from dunlab.stages.size import SIZE
from dunlab.stages.start import START, START_AT_CENTRE
from dunlab.stages.walls import OBSTACLES, WALLS

# How every generator ends, once its level has a start and an exit.
FINISHING = (FURNITURE, OWN_PIECES, LOOKS)

__all__ = [
    "CONNECT",
    "DRAWING",
    "EXIT",
    "FINISHING",
    "HEIGHTS",
    "MEET_DRAWING",
    "OBSTACLES",
    "SIZE",
    "START",
    "START_AT_CENTRE",
    "WALLS",
    "carving",
    "drawing_on",
]
