"""Rooms and corridors: the rooms are placed first, and corridors then join them on a lattice."""

from dunlab import stages
from dunlab.generators.record import Generator
from dunlab.generators.rooms.carving import Rooms, carve, passage_grid
from dunlab.generators.rooms.presets import PRESETS
from dunlab.generators.rooms.story import story

ROOMS = Generator(
    "rooms",
    label="Rooms",
    summary="Halls and chambers, joined by doors and corridors.",
    more_floor="Lower `room_min`, or raise `width` and `height` (at least 5).",
    settings=Rooms,
    carve=carve,
    stages=stages.usual(story, repair=stages.MEET_DRAWING),
    passage_grid=passage_grid,
    presets=PRESETS,
    # Counted in tiles, a room is no dead end, and each pillar is a loop.
    headline_swaps={"dead_ends": "room_count", "loops": "room_loops"},
)
