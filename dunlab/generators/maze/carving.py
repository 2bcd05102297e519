"""The maze's settings, and the phases that carve it."""

from typing import NamedTuple

from dunlab.areas.division import overlaid
from dunlab.core.arrays import Ints, highest, new_ints, new_mask
from dunlab.core.errors import Shortfall
from dunlab.core.jit import kernel
from dunlab.core.rng import Seed64
from dunlab.core.subset import python_only
from dunlab.generators.maze.growing import Chances, Passages, dig_maze
from dunlab.generators.maze.mending import junctions_near_drawing, mended
from dunlab.generators.rooms.avoiding import layout_avoiding
from dunlab.generators.rooms.carving import largest_room, room_count, smallest_room
from dunlab.generators.rooms.drawn_parts import drawn_rooms
from dunlab.generators.rooms.lattice import Lanes, lanes_across
from dunlab.generators.rooms.layout import begin_tries, next_layout
from dunlab.generators.rooms.shapes import RECTANGLES, RoomStyle, draw_rooms
from dunlab.generators.rooms.spec import RoomSpec
from dunlab.model.draft import Carving, Draft, carving_of
from dunlab.model.settings import Section, Settings, param, share
from dunlab.stages.drawing.spots import PassageGrid


class GrownMaze(NamedTuple):
    rooms: Ints  # each cell's room, from 1
    room_count: int
    passages: Passages


class Maze(Settings):
    width: int = 55
    height: int = 29
    furnishing: str = "areas"
    braid: float = share(
        0.0,
        "Open dead ends",
        "Braid: the chance that a dead end is knocked through. At 0 there is one way to "
        "anywhere, and at 1 there is no dead end.",
    )
    twist: float = share(0.5, "Twistiness", "The chance that a passage turns where it need not.")
    branching: float = share(
        0.1, "Side passages", "Low gives a few long passages, high many short ones.", Section.SHAPE
    )
    rooms: int = room_count(0, "How many rooms lie within the maze.", low=0)
    passage_width: int = param(
        1,
        "Passage width",
        "It is at least the player's size. Walls are always one tile.",
        low=1,
        high=8,
    )
    room_min: int = smallest_room(5, " Rooms are rounded to two or more whole passages.")
    room_max: int = largest_room(9)


def _lanes(draft: Draft, settings: Maze) -> Lanes:
    return lanes_across(draft.width, draft.height, settings.passage_width, draft.body_size)


def passage_grid(draft: Draft, settings: Maze) -> PassageGrid:
    lanes = _lanes(draft, settings)
    return PassageGrid(lanes.pitch, lanes.first[0], lanes.first[1])


def carve(draft: Draft, settings: Maze, seed: Seed64) -> Carving:
    rooms, _, passages = grow_maze(draft, settings, seed)
    carving = carving_of(draft, (rooms > 0) | (passages.dug_by > 0))
    carving.rooms = rooms
    if not draft.drawn.is_empty:
        lanes = _lanes(draft, settings)
        carving.layout = mended(draft, rooms, passages.dug_by, lanes, settings.braid, seed)
        carving.rooms = overlaid(rooms, drawn_rooms(draft, draft.drawn.floor, new_mask(draft.size)))
        carving.meets_doorways = True
    _warn_of_shortfalls(carving, settings.rooms, passages.stuck)
    return carving


def grow_maze(draft: Draft, settings: Maze, seed: Seed64) -> GrownMaze:
    lanes = _lanes(draft, settings)
    rooms, count = new_ints(draft.size), 0
    if settings.rooms:
        boxes = _place_rooms(draft, settings, lanes, seed)
        draw_rooms(rooms, draft.stride, boxes, RoomStyle(RECTANGLES, 0.0), seed)
        count = len(boxes) // 4
    chances = Chances(settings.twist, settings.branching, settings.braid)
    return GrownMaze(rooms, count, dig_maze(rooms, draft.stride, count, lanes, chances, seed))


def _place_rooms(draft: Draft, settings: Maze, lanes: Lanes, seed: Seed64) -> Ints:
    """Rooms are placed on a small map with a tile for each junction, so walls stay one thick."""
    columns, rows = lanes.junctions
    smallest = max((min(settings.room_min, settings.room_max) + lanes.pitch) // lanes.pitch, 2)
    largest = max((settings.room_max + 1) // lanes.pitch, smallest)
    every_tile = Lanes(1, 1, (1, 1), lanes.junctions, 1)
    spec = RoomSpec((columns + 2, rows + 2), settings.rooms, smallest, largest, 1, every_tile, 0)
    if draft.drawn.is_empty:
        return _enlarged(next_layout(begin_tries(spec, seed, True)).boxes, lanes)
    barred = junctions_near_drawing(draft, lanes)
    return _enlarged(layout_avoiding(barred, spec, seed, True).boxes, lanes)


@kernel
def _enlarged(small: Ints, lanes: Lanes) -> Ints:
    boxes = new_ints(len(small))
    for first in range(0, len(small), 4):
        for axis in range(2):
            boxes[first + axis] = (small[first + axis] - 1) * lanes.pitch + lanes.first[axis]
            boxes[first + 2 + axis] = small[first + 2 + axis] * lanes.pitch - 1
    return boxes


@python_only
def _warn_of_shortfalls(carving: Carving, wanted: int, stuck: int) -> None:
    if wanted and (built := highest(carving.rooms)) < wanted:
        carving.warnings[Shortfall.ROOMS] = (
            f"Only {built:,} of {wanted:,} rooms fit. Lower `rooms`, `room_min` or "
            "`passage_width`, or raise `width` and `height`."
        )
    if stuck:
        carving.warnings[Shortfall.DEAD_ENDS] = (
            "Some dead ends stay, because the map is too narrow for another way out. Raise "
            "`width` and `height`, or lower `passage_width` or `braid`."
        )
