"""Makes a level in a port, and lists what a game reads from it."""

from typing import Any, NamedTuple

from dunlab.areas.division import centres_of
from dunlab.core.grid import NOWHERE, cell_at, x_of, y_of
from dunlab.core.rng import Seed64
from dunlab.model.areas import ROLES, division_of_draft, graph_of_draft, locks_before, tags_of_areas
from dunlab.model.draft import Draft, Point, Stairs
from dunlab.model.own_pieces import own_rules
from dunlab.model.pieces import Kind
from dunlab.model.tiles import BLOCKS, FIRST_OWN, Facing
from dunlab.recipes.pipeline import furnish, lay_out, measure_out
from dunlab.stages.looks import look_of, tenths_of

GENERATOR: Any = object()  # A port has just one, which the translator puts in its place.
_KIND_NAMES = tuple(map(str, Kind))  # in the order of their codes, from 1
_FACING_NAMES = tuple(map(str, Facing))


class EntityRow(NamedTuple):
    kind: str
    x: int
    y: int
    lock: int
    facing: str
    look: int
    blocks: bool


class AreaRow(NamedTuple):
    kind: str
    role: str
    neighbours: list[int]
    depth: int
    locks: list[int]
    size: int
    centre: Point
    tags: list[str]


def new_draft(seed: Seed64, stairs: Stairs) -> Draft:
    return Draft(GENERATOR, seed, stairs)


def make_level(settings: Any, seed: Seed64) -> Draft:
    draft = new_draft(seed, Stairs())
    measure_out(draft, settings)
    lay_out(draft, settings)
    furnish(draft, settings)
    return draft


def point_of(draft: Draft, cell: int) -> Point:
    if cell == NOWHERE:
        return Point(-1, -1)
    return Point(x_of(cell, draft.stride), y_of(cell, draft.stride))


def _cell_or_frame(draft: Draft, x: int, y: int) -> int:
    """Outside the map it is a cell of the frame, which holds nothing."""
    is_inside = 0 <= x < draft.width and 0 <= y < draft.height
    return cell_at(x, y, draft.stride) if is_inside else NOWHERE


def read_tile(draft: Draft, x: int, y: int) -> int:
    return int(draft.tiles[_cell_or_frame(draft, x, y)])


def read_surface(draft: Draft, x: int, y: int) -> int:
    return int(draft.surface[_cell_or_frame(draft, x, y)])


def read_look(draft: Draft, seed: Seed64, x: int, y: int) -> int:
    return look_of(read_tile(draft, x, y), seed, _cell_or_frame(draft, x, y))


def read_tenths(draft: Draft, seed: Seed64, x: int, y: int, lowest: int, tallest: int) -> int:
    return tenths_of(seed, _cell_or_frame(draft, x, y), lowest, tallest)


def read_layout(draft: Draft, x: int, y: int) -> bool:
    return bool(draft.carving.layout[_cell_or_frame(draft, x, y)])


def read_area(draft: Draft, x: int, y: int) -> int:
    return int(division_of_draft(draft).area_of[_cell_or_frame(draft, x, y)])


def list_entities(draft: Draft, settings: Any) -> list[EntityRow]:
    kinds, facings, looks, locks = draft.pieces
    rules = own_rules(settings)
    rows: list[EntityRow] = []
    for cell in range(len(kinds)):
        if kinds[cell]:
            code = int(kinds[cell])
            name = (
                _KIND_NAMES[code - 1] if code < FIRST_OWN else rules[(code - FIRST_OWN) // 2].name
            )
            x, y = point_of(draft, cell)
            facing = _FACING_NAMES[facings[cell]]
            rows.append(EntityRow(name, x, y, locks[cell], facing, looks[cell], BLOCKS[code]))
    return rows


def list_areas(draft: Draft) -> list[AreaRow]:
    division, graph, locks = division_of_draft(draft), graph_of_draft(draft), locks_before(draft)
    centres, tags = centres_of(division, draft.stride), tags_of_areas(draft)
    rows: list[AreaRow] = []
    for area in range(len(centres)):
        neighbours: list[int] = []
        for link in range(graph.first_link[area], graph.first_link[area + 1]):
            neighbours.append(graph.links[link])
        row = AreaRow(
            "room" if division.is_room[area] else "corridor",
            ROLES[graph.role[area]],
            neighbours,
            graph.depth[area],
            locks[area],
            division.first_cell[area + 1] - division.first_cell[area],
            point_of(draft, centres[area]),
            tags[area],
        )
        rows.append(row)
    return rows
