"""Where a carving meets a drawing that it knew nothing of."""

from dunlab.model.draft import Carving
from dunlab.model.drawn import Drawn, in_window


def stamped(carving: Carving, drawn: Drawn) -> Carving:
    carving.layout = carving.layout & ~drawn.rock | drawn.floor
    if carving.rooms is not None:
        carving.rooms = carving.rooms * carving.layout
    if carving.rejected is not None:
        carving.rejected = carving.rejected & ~drawn.decided
    return carving


def with_clearings(carving: Carving, drawn: Drawn) -> Carving:
    """A piece that is drawn alone gets floor all round it, rather than a hole in the rock."""
    clearings = in_window(drawn.lone_pieces) > 0
    clearings[[0, -1]] = clearings[:, [0, -1]] = False
    carving.layout = carving.layout | clearings
    return carving
