"""A level while it is being built. Each stage reads and changes one `Draft`."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dunlab.areas.division import Division
from dunlab.areas.graph import Graph
from dunlab.core.arrays import Bytes, Ints, Mask, count_true
from dunlab.core.bodies import main_reach
from dunlab.core.errors import Shortfall
from dunlab.core.grid import NOWHERE
from dunlab.core.regions import region_with
from dunlab.core.rng import Seed64
from dunlab.core.subset import python_only
from dunlab.model.drawn import Drawn
from dunlab.model.surfaces import deep_cells
from dunlab.model.tiles import Pieces

if TYPE_CHECKING:
    from dunlab.generators.record import Generator
    from dunlab.model.own_pieces import Own

NO_CELLS: Ints = np.empty(0, np.int32)


class Point(NamedTuple):
    x: int
    y: int


class Stairs(NamedTuple):
    """The ends that a floor of a stack must have. They take the place of any that are drawn."""

    has_floor_above: bool = False
    arrival: Point | None = None  # None also where the stairs from above do not meet this floor
    departure: Point | None = None  # None where the exit may stand anywhere


@dataclass(slots=True)
class Carving:
    """What a generator hands over, in framed grids."""

    layout: Mask
    asked: float  # the share that the main setting asks for
    achieved: float
    # Each cell's room, from 1, or 0 for corridor and rock. It is empty if no rooms are named.
    rooms: Ints = field(default_factory=lambda: NO_CELLS)
    room_names: list[str] = field(default_factory=list)  # from room 1, if the generator has any
    rejections: int = 0
    rejected: Mask = field(default_factory=lambda: np.empty(0, np.bool_))  # refused obstacles
    warnings: dict[Shortfall, str] = field(default_factory=dict)
    has_winding_tunnels: bool = False  # Tunnels to a drawing should wander, as in a cave.
    meets_doorways: bool = False  # No passage needs to be dug from a drawing's doorways.
    is_mostly_drawn: bool = False  # It has no two rooms of its own for the start and the exit.
    is_planned: bool = False  # It has exactly a plan's links, so no stage may add or change one.


@dataclass(slots=True, eq=False, repr=False)
class Draft:
    """Its grids are framed; see `dunlab.core.grid`. A field is set by the stage named above it."""

    generator: "Generator"
    seed: Seed64
    stairs: Stairs
    warnings: dict[Shortfall, str] = field(default_factory=dict)

    # Size
    width: int = field(init=False)
    height: int = field(init=False)
    stride: int = field(init=False)
    size: int = field(init=False)  # the number of cells in a grid
    body_size: int = 1  # the side of the player's square

    # Drawing
    drawn: Drawn = field(init=False)

    # Carve
    carving: Carving = field(init=False)
    floor: Mask = field(init=False)

    # Connect
    thrown_away: int = 0
    regions_before: int = -1  # It stays -1 if the generator needs no repair.
    is_in_pieces: bool = False  # The settings left its regions apart.
    is_cropped: bool = False  # It was carved again; see `dunlab.generators.example.cropping`.

    # Widen
    widened: Mask = field(default_factory=lambda: np.empty(0, np.bool_))  # dug for a wide body

    # Walls
    tiles: Bytes = field(init=False)

    # Surfaces
    has_surfaces: bool = False
    surface: Bytes = field(init=False)  # It may be the drawing's own, so copy it to change it.

    # Start and exit
    room_middles: Mask = field(init=False)  # where the start and the exit would best stand
    walkable: Mask = field(init=False)  # the floor with nothing deep or blocking on it
    has_one_way_doors: bool = False
    start: int = NOWHERE
    exit: int = NOWHERE
    steps: Ints = field(init=False)  # from the start, past all but drawn pieces that block
    route: Ints = field(init=False)
    pieces: Pieces = field(init=False)

    # Furnish
    division: Division | None = None  # See `division_of_draft`.
    graph: Graph | None = None  # Furnishing by role leaves it here, and its tags in `cell_tags`.
    cell_tags: Ints = field(default_factory=lambda: NO_CELLS)
    decor: Ints = field(default_factory=lambda: NO_CELLS)  # each piece's theme, if by role
    left_out: int = 0
    own: "Own" = ()  # the designer's kinds of piece

    # Looks
    theme: str = field(init=False)
    looks: Bytes = field(init=False)
    tenths: Bytes = field(init=False)  # each obstacle's height, in tenths of a tile
    heights: NDArray[np.float64] | None = None  # A loaded map may have any heights in their place.

    @python_only
    def warn(self, kind: Shortfall, text: str) -> None:
        """Add to the warning of that kind."""
        self.warnings[kind] = f"{self.warnings.get(kind, '')} {text}".lstrip()


def set_size(draft: Draft, width: int, height: int) -> None:
    draft.width, draft.height, draft.stride = width, height, width + 2
    draft.size = (width + 2) * (height + 2)


def ground_of(draft: Draft) -> Mask:
    """The floor but for what is deep. It is what can be walked on before there is furniture."""
    return draft.floor & ~deep_cells(draft.surface) if draft.has_surfaces else draft.floor


def roomy_ground(draft: Draft) -> Mask:
    """What a wide body can cover, in the start's region or, before there is one, in the largest."""
    if draft.body_size == 1:
        return draft.walkable
    region = region_with(draft.walkable, draft.stride, draft.start)
    return main_reach(region, draft.stride, draft.body_size)


def floor_share(draft: Draft, layout: Mask) -> float:
    return count_true(layout) / (draft.width * draft.height)


def carving_of(draft: Draft, layout: Mask) -> Carving:
    """The carving of a generator that is asked for no share of floor, and so cannot miss one."""
    share = floor_share(draft, layout)
    return Carving(layout, share, share)
