"""What a designer can ask of a plan, and of the rooms that it is built from."""

from dunlab.generators.plan.text import tidy_plan
from dunlab.generators.rooms.carving import largest_room, pillared_halls, room_shapes, smallest_room
from dunlab.model.settings import Section, Settings, Text, param, share, text_param
from dunlab.model.tiles import MOST_LOCKS

_WRITTEN = ("plan", False)  # These settings only matter while the seed writes the plan.


class PlanSettings(Settings):
    drawing: str  # The drawing stage declares these three.
    vaults: str
    vault_count: int
    body_size: int  # Widening declares it.
    width: int = 56
    height: int = 30
    furnishing: str = "areas"
    plan: str = text_param(
        "",
        "Plan",
        "Which room leads to which. Empty for a plan that the seed writes.",
        Text("a plan", tidy_plan),
    )
    rooms: int = param(14, "Rooms", "How many rooms the plan has.", low=2, high=100, needs=_WRITTEN)
    locks: int = param(
        2,
        "Locked doors",
        "Each is seen before its key is found. A lock takes two rooms.",
        low=0,
        high=MOST_LOCKS,
        needs=_WRITTEN,
    )
    loops: int = param(
        1,
        "Loops",
        "Places with two ways round. A loop takes a room.",
        low=0,
        high=12,
        needs=_WRITTEN,
    )
    shortcuts: int = param(
        1,
        "Shortcuts",
        "One-way doors that lead back from the far end of a branch.",
        low=0,
        high=8,
        needs=_WRITTEN,
    )
    extra_rooms: int = param(
        0,
        "Side rooms",
        "Dead ends that are added to the plan's rooms. None leads round a lock.",
        Section.SHAPE,
        low=0,
        high=100,
    )
    secret_chance: float = share(
        0.3,
        "Secret rooms",
        "The chance that a side room, or a dead end in a plan that the seed writes, is secret.",
        Section.SHAPE,
    )
    shapes: str = room_shapes()
    room_min: int = smallest_room(3, " Rooms get smaller still where a plan would not fit.")
    room_max: int = largest_room(11)
    room_gap: int = param(
        3,
        "Rock between rooms",
        "Its usual thickness, in tiles. At 1, most rooms share a wall.",
        Section.SHAPE,
        low=1,
        high=12,
    )
    pillar_chance: float = pillared_halls(0.9)
