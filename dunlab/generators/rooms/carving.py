"""The settings of rooms and corridors, and the phases that carve them."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from dunlab.areas.division import overlaid
from dunlab.core.arrays import Ints, Mask, erased, highest, index_of_max, new_ints
from dunlab.core.errors import Shortfall
from dunlab.core.jit import kernel
from dunlab.core.rng import Seed64, scaled, threshold
from dunlab.core.subset import python_only
from dunlab.generators.rooms.avoiding import layout_avoiding
from dunlab.generators.rooms.corridors import LAST_JOINS, Corridors, CorridorStyle, dig_corridors
from dunlab.generators.rooms.drawn_parts import parts_of
from dunlab.generators.rooms.great_room import CAVERN, great_room, too_near
from dunlab.generators.rooms.lattice import lanes_across
from dunlab.generators.rooms.layout import Layout, begin_tries, has_more, next_layout
from dunlab.generators.rooms.shapes import NARROWEST_AISLE, RoomStyle, draw_rooms
from dunlab.generators.rooms.spec import RoomSpec
from dunlab.model.draft import Carving, Draft, carving_of
from dunlab.model.settings import Section, Settings, param, share
from dunlab.stages.drawing.spots import PassageGrid

_MOST_ROOMS = 50_000
_ROOMS_PER_STRAY = 20  # A wide layout is good enough if lanes miss one room in so many.
_ROOM_SIDES: dict[str, Any] = {"low": 3, "high": 40}

# For each choice, this has how often a room is a rectangle, round, a cross, an L and cave-like.
_SHAPES = {
    "built": ("Built: all but caves", (5, 2, 2, 1, 0)),
    "all": ("All kinds", (3, 2, 1, 1, 4)),
    "rectangle": ("Rectangles", (1, 0, 0, 0, 0)),
    "round": ("Round", (0, 1, 0, 0, 0)),
    "cross": ("Crosses", (0, 0, 1, 0, 0)),
    "l": ("L-shaped", (0, 0, 0, 1, 0)),
    "cave": ("Cave-like", (0, 0, 0, 0, 1)),
}
_SHAPE_NAMES = tuple(_SHAPES)
_SHAPE_WEIGHTS = tuple(weight for _, weights in _SHAPES.values() for weight in weights)


def room_count(default: int, help: str, low: int) -> Any:
    stops = (*range(low, 40), *range(40, 100, 5), *range(100, 501, 50))
    return replace(param(default, "Rooms", help, low=low, high=_MOST_ROOMS), stops=stops)


def smallest_room(default: int, more_help: str = "") -> Any:
    help = "The fewest tiles along a room's side. Above the largest, it counts as the largest."
    return param(default, "Smallest room", help + more_help, Section.SHAPE, **_ROOM_SIDES)


def largest_room(default: int, section: Section = Section.SHAPE) -> Any:
    help = "The most tiles along a room's side."
    return param(default, "Largest room", help, section, **_ROOM_SIDES)


def room_shapes() -> Any:
    help = "A room under 5 tiles across is always a rectangle."
    labels = {name: label for name, (label, _) in _SHAPES.items()}
    return param("built", "Room shapes", help, Section.SHAPE, choices=labels)


def pillared_halls(default: float) -> Any:
    help = "The chance of pillars in a rectangular or round room of 8 x 8 or more."
    return share(default, "Pillared halls", help, Section.SHAPE)


class Blueprint(NamedTuple):
    """A finished layout, with enough to tell how it came about."""

    places: Ints  # what the corridors join, from 1: any parts of a drawing, and then the new rooms
    place_count: int
    rooms: Ints  # each cell's room, from 1
    corridors: Corridors
    cuts: Ints
    drawn_rooms: int


class Rooms(Settings):
    width: int = 56
    height: int = 30
    furnishing: str = "areas"
    rooms: int = room_count(12, "How many rooms to build.", low=1)
    room_max: int = largest_room(11, Section.MAIN)
    layout: Literal["scatter", "split"] = param(
        "scatter",
        "Layout",
        "Scatter the rooms, or split the map into a plot for each (binary space partition).",
        Section.SHAPE,
        choices={"scatter": "Scattered", "split": "Split into plots"},
    )
    loop_chance: float = share(
        0.2,
        "Loop chance",
        "The chance that two neighbouring rooms get a corridor they do not need. At 0 there is "
        "one way to each room.",
    )
    hallways: float = share(
        0.6,
        "Hallways",
        "At 0, corridors lead from each room to the next. Higher, more of them run past rooms, "
        "which open off them.",
        Section.SHAPE,
    )
    winding: float = share(0.0, "Winding", "From the straightest corridors to twisting tunnels.")
    shapes: str = room_shapes()
    room_min: int = smallest_room(3)
    room_gap: int = param(
        3,
        "Rock between rooms",
        "Its least thickness, in tiles. At 1, rooms can share a wall.",
        Section.SHAPE,
        low=1,
        high=12,
    )
    annexes: float = share(
        0.25,
        "Annexes",
        "The share of rooms, from the smallest, that are built wall to wall with a larger one.",
        Section.SHAPE,
        high=0.75,
        needs=("layout", "scatter"),
    )
    corridor_width: int = param(
        1,
        "Corridor width",
        "Doorways are as wide as the player, and corridors at least that.",
        Section.SHAPE,
        low=1,
        high=2,
    )
    spare_rooms: int = param(
        2,
        "Rooms besides drawn ones",
        "The fewest rooms that are built, however many are drawn or are vaults. At 0, the level "
        "has just the rooms asked for, and the start and the exit may stand in drawn ones.",
        Section.OWN,
        low=0,
        high=2,
    )
    great_room: float = share(
        0.0,
        "Great room",
        "The share of the map that is set aside for one room in its middle. At 0 there is none.",
        Section.SHAPE,
        high=0.6,
    )
    great_room_shape: Literal["cavern", "hall"] = param(
        "cavern",
        "Great room's shape",
        "A hall has one of the other rooms' shapes.",
        Section.SHAPE,
        choices=("cavern", "hall"),
    )
    pillar_chance: float = pillared_halls(0.0)


def passage_grid(draft: Draft, settings: Rooms) -> PassageGrid:
    lanes = lanes_across(draft.width, draft.height, settings.corridor_width, draft.body_size)
    return PassageGrid(lanes.pitch, lanes.first[0], lanes.first[1])


def carve(draft: Draft, settings: Rooms, seed: Seed64) -> Carving:
    built = design(draft, settings, seed)
    carving = carving_of(draft, (built.places > 0) | (built.corridors.dug_by > 0))
    carving.rooms = built.rooms
    if settings.spare_rooms < 2 and not draft.drawn.is_empty:
        carving.is_mostly_drawn = highest(built.rooms) - built.drawn_rooms < 2
    _warn_of_rooms(carving, settings.rooms)
    return carving


def design(draft: Draft, settings: Rooms, seed: Seed64) -> Blueprint:
    """The first try in which every room is built and joined, or else the fullest."""
    if not draft.drawn.is_empty:
        return _design_with_drawing(draft, settings, seed)
    spec = _spec(draft, settings, settings.rooms)
    great = _great_room(draft, settings, spec)
    if len(great):
        layout = _layout_round(too_near(great, spec), draft, settings, settings.rooms - 1, seed)
        return _build(draft, settings, spec, layout, draft.body_size == 1)
    tries = begin_tries(spec, seed, settings.layout == "scatter")
    layout = next_layout(tries)
    best = latest = _build(draft, settings, spec, layout, True)
    best_layout = layout
    # Wide lanes miss some rounded rooms. Those stay, and repair digs to them.
    strays = settings.rooms // _ROOMS_PER_STRAY if draft.body_size > 1 else 0
    while latest.place_count + strays < len(layout.boxes) // 4 and has_more(tries):
        layout = next_layout(tries)
        latest = _build(draft, settings, spec, layout, True)
        if latest.place_count > best.place_count:
            best, best_layout = latest, layout
    if draft.body_size > 1 and best.place_count < len(best_layout.boxes) // 4:
        return _build(draft, settings, spec, best_layout, False)
    return best


def _great_room(draft: Draft, settings: Rooms, spec: RoomSpec) -> Ints:
    """A grid with 1 on the great room's floor. It has no cells if there is no great room."""
    if settings.great_room == 0:
        return new_ints(0)
    is_hall = settings.great_room_shape == "hall"
    style = room_style(draft, settings) if is_hall else RoomStyle(CAVERN, 0.0, NARROWEST_AISLE)
    return great_room(spec, settings.great_room, style, draft.seed)


def _layout_round(barred: Mask, draft: Draft, settings: Rooms, rooms: int, seed: Seed64) -> Layout:
    if rooms < 1:
        return Layout(new_ints(0), seed, 0, new_ints(0))
    spec = _spec(draft, settings, rooms)
    return layout_avoiding(barred, spec, seed, settings.layout == "scatter")


def _build(
    draft: Draft, settings: Rooms, spec: RoomSpec, layout: Layout, drops_strays: bool
) -> Blueprint:
    rooms, count, stride = new_ints(draft.size), len(layout.boxes) // 4, draft.stride
    draw_rooms(rooms, stride, layout.boxes, room_style(draft, settings), layout.seed)
    great = _great_room(draft, settings, spec)
    if len(great):
        rooms, count = overlaid(great, rooms), count + 1
    style = _corridor_style(settings, count, layout)
    corridors = dig_corridors(rooms, stride, count, spec.lanes, style, layout.seed)
    while drops_strays and corridors.totals[LAST_JOINS] < count - 1:
        # Some rooms are hemmed in where no lane meets them.
        count = _keep_largest_group(rooms, corridors.group)
        corridors = dig_corridors(rooms, stride, count, spec.lanes, style, layout.seed)
    return Blueprint(rooms, count, rooms, corridors, layout.cuts, 0)


@kernel
def _keep_largest_group(rooms: Ints, group: Ints) -> int:
    """Keep and renumber the largest group of joined rooms, and return how many it has."""
    sizes = new_ints(len(group))
    for room in range(1, len(group)):
        sizes[group[room]] += 1
    largest, numbers, count = index_of_max(sizes), new_ints(len(group)), 0
    for room in range(1, len(group)):
        if group[room] == largest:
            count += 1
            numbers[room] = count
    for cell in range(len(rooms)):
        rooms[cell] = numbers[rooms[cell]]
    return count


def _design_with_drawing(draft: Draft, settings: Rooms, seed: Seed64) -> Blueprint:
    """Drawn rooms count toward the number. Repair joins any part that no lane meets."""
    look = room_style(draft, settings)
    parts = parts_of(draft, _spec(draft, settings, settings.rooms), look, seed)
    wanted = max(settings.rooms - highest(parts.rooms), min(settings.rooms, settings.spare_rooms))
    spec = _spec(draft, settings, wanted)
    great, barred = _great_room(draft, settings, spec), parts.barred
    if len(great):
        great = erased(great, barred, 0)
        barred, wanted = barred | too_near(great, spec), wanted - highest(great)
    layout = _layout_round(barred, draft, settings, wanted, seed)
    rooms = new_ints(draft.size)
    draw_rooms(rooms, draft.stride, layout.boxes, look, layout.seed)
    rooms = overlaid(great, rooms) if len(great) else rooms
    places = overlaid(parts.numbers, rooms)
    count = highest(parts.numbers) + highest(great) + len(layout.boxes) // 4
    style = _corridor_style(settings, count, layout)
    corridors = dig_corridors(places, draft.stride, count, spec.lanes, style, layout.seed)
    all_rooms = overlaid(parts.rooms, rooms)
    return Blueprint(places, count, all_rooms, corridors, layout.cuts, highest(parts.rooms))


def _spec(draft: Draft, settings: Rooms, rooms: int) -> RoomSpec:
    # A room must be wider than its doorways, or it would look like more corridor.
    largest = max(settings.room_max, draft.body_size + 2)
    return RoomSpec(
        (draft.width, draft.height),
        rooms,
        min(max(settings.room_min, draft.body_size + 2), largest),
        largest,
        settings.room_gap,
        lanes_across(draft.width, draft.height, settings.corridor_width, draft.body_size),
        scaled(threshold(settings.annexes), rooms),
    )


def room_style(draft: Draft, settings: Any) -> RoomStyle:
    first = 0
    while _SHAPE_NAMES[first // 5] != settings.shapes:
        first += 5
    often = _SHAPE_WEIGHTS[first : first + 5]
    shapes = often[0], often[1], often[2], often[3], often[4]
    return RoomStyle(shapes, settings.pillar_chance, max(draft.body_size, NARROWEST_AISLE))


def _corridor_style(settings: Rooms, count: int, layout: Layout) -> CorridorStyle:
    first_annexe = count - layout.annexes + 1
    return CorridorStyle(settings.hallways, settings.winding, settings.loop_chance, first_annexe)


@python_only
def _warn_of_rooms(carving: Carving, wanted: int) -> None:
    if (built := highest(carving.rooms)) < wanted:
        carving.warnings[Shortfall.ROOMS] = (
            f"Only {built:,} of {wanted:,} rooms fit. Lower `rooms`, `room_min` or "
            "`room_gap`, or raise `width` and `height`."
        )
