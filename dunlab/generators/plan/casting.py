"""Chooses what each room is built as: a vault of its name, or one of our shapes at a size."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from dunlab.core.arrays import count_true
from dunlab.core.rng import Stream, between, draw, draw_below
from dunlab.generators.plan.footprints import Footprint, most_links, poses_of, shape_of
from dunlab.generators.plan.graph import SMALL, Plan, on_line, read_plan
from dunlab.generators.plan.play import fault_in_plan, playthrough_of
from dunlab.generators.plan.settings import PlanSettings
from dunlab.generators.rooms.carving import room_style
from dunlab.generators.rooms.shapes import RECTANGLES, RoomStyle
from dunlab.model.draft import Draft
from dunlab.model.own_pieces import OwnRule, own_rules
from dunlab.stages.drawing.glyphs import EXIT_GLYPH, START_GLYPH
from dunlab.stages.drawing.poses import Template, templates_in

_MOST_DOORS_IN_A_SHAPE = 4
_FILL = 0.8  # Rooms are sized to take this share of the map, with the rock round them.


class Mould(NamedTuple):
    """What a room is to be built as, in one try."""

    vault: Template | None
    width: int  # of its floor
    height: int
    links: int


@dataclass(eq=False)
class Cast:
    """What the rooms may be built as, on any try."""

    vaults: list[list[Template]]  # for each of the plan's rooms, those that it may take
    spare: list[Template]  # the vaults that no room takes, which may become side rooms
    style: RoomStyle
    body: int
    gap: int  # the rock that is wished for between two rooms
    smallest: int
    largest: int
    side: float = 0.0  # of a usual room


def cast_for(draft: Draft, plan: Plan, settings: PlanSettings) -> Cast:
    body, style = draft.body_size, room_style(draft, settings)
    largest = max(settings.room_max, body + 2)
    smallest = min(max(settings.room_min, body + 2), largest)
    cast = Cast([], [], style, body, settings.room_gap + body - 1, smallest, largest)
    templates = templates_in(settings.vaults, own_rules(settings))
    for template in templates:
        if not _is_named_in(plan, template) and most_links(template, body):
            cast.spare.append(template)
    weight, room_left = (
        settings.extra_rooms * SMALL * SMALL,
        _FILL * (draft.width - 1) * (draft.height - 1),
    )
    for room in range(len(plan.rooms)):
        named = _vaults_named(plan.rooms[room].name, templates)
        vaults = _roomy(named, len(plan.rooms[room].links), body)
        cast.vaults.append(vaults if named else _take_end_vaults(cast, plan, room))
        if cast.vaults[room]:
            sketch = cast.vaults[room][0].sketches[0]
            room_left -= (sketch.width + 1) * (sketch.height + 1)
        else:
            weight += plan.rooms[room].size * plan.rooms[room].size
    pitch = 10 * math.sqrt(max(room_left, 0.0) / max(weight, 1))
    cast.side = min(pitch - cast.gap, 0.7 * largest)
    return cast


def _is_called(room: str, vault: str) -> bool:
    """`Cell` and `cell 2` are both called `Cell`."""
    name, stem = room.lower(), vault.lower()
    if not name.startswith(stem):
        return False
    number = name[len(stem) :].strip()
    for index in range(len(number)):
        if number[index] not in "0123456789":
            return False
    return name == stem or (stem[-1] not in "0123456789")


def _is_named_in(plan: Plan, template: Template) -> bool:
    for room in plan.rooms:  # noqa: SIM110, as the subset has no `any`
        if _is_called(room.name, template.name):
            return True
    return False


def _vaults_named(name: str, templates: list[Template]) -> list[Template]:
    """Those with the room's very name, or else those with its name but for the number."""
    exact: list[Template] = []
    near: list[Template] = []
    for template in templates:
        if template.name.lower() == name.lower():
            exact.append(template)
        elif _is_called(name, template.name):
            near.append(template)
    return exact if exact else near


def _roomy(templates: list[Template], links: int, body: int) -> list[Template]:
    kept: list[Template] = []
    for template in templates:
        if most_links(template, body) >= links:
            kept.append(template)
    return kept


def _take_end_vaults(cast: Cast, plan: Plan, room: int) -> list[Template]:
    """The start's and the exit's rooms take the spare vaults that hold those, if any will do."""
    taken: list[Template] = []
    others: list[Template] = []
    is_exit = len(cast.spare) > 0 and room == playthrough_of(plan).exit
    for template in cast.spare:
        glyphs = template.sketches[0].glyphs
        holds = is_exit and (template.holds_exit or count_true(glyphs == EXIT_GLYPH) > 0)
        holds = holds or (room == plan.start and count_true(glyphs == START_GLYPH) > 0)
        will_do = holds and len(_roomy([template], len(plan.rooms[room].links), cast.body)) > 0
        group = taken if will_do else others
        group.append(template)
    cast.spare = others
    return taken


def vault_mould(template: Template) -> Mould:
    sketch = template.sketches[0]
    width, height = sketch.width - 1, sketch.height - 1
    if len(template.sketches) > 2:  # It may be turned either way.
        width = height = (width + height + 1) // 2
    return Mould(template, width, height, 0)


def shape_mould(cast: Cast, size: int, links: int, stream: Stream) -> Mould:
    sides: list[int] = []
    for _ in range(2):
        side = int(cast.side * size * between(stream, 75, 130) / 1000 + 0.5)
        sides.append(max(min(side, cast.largest), cast.smallest, _side_for(cast, links)))
    return Mould(None, sides[0], sides[1], links)


def _side_for(cast: Cast, links: int) -> int:
    """The least side of a room that has wall enough for so many doors."""
    return max(cast.body + links * (cast.body + 2) // 4 + 1, cast.body + 2)


def poses_for(
    cast: Cast, mould: Mould, space: float, scale: float, stream: Stream
) -> list[Footprint]:
    """Our shapes shrink to the share of `space` that they have. `scale` also cuts their least."""
    if mould.vault is not None:
        # Of poses that suit equally well the first is taken, so their order is left to chance.
        poses = poses_of(mould.vault, cast.body).copy()
        for index in range(len(poses)):
            other = draw_below(stream, index + 1)
            poses[index], poses[other] = poses[other], poses[index]
        return poses
    least = max(int(scale * cast.smallest + 0.5), _side_for(cast, mould.links))
    width = max(int(scale * (space * (mould.width + cast.gap) - cast.gap) + 0.5), least)
    height = max(int(scale * (space * (mould.height + cast.gap) - cast.gap) + 0.5), least)
    # Only a rectangle has straight wall enough for many doors.
    style = (
        cast.style
        if mould.links <= _MOST_DOORS_IN_A_SHAPE
        else RoomStyle(RECTANGLES, cast.style.pillar_chance, cast.style.aisle)
    )
    return [shape_of(width, height, style, cast.body, draw(stream))]


def moulds_for(cast: Cast, plan: Plan, stream: Stream) -> list[Mould]:
    moulds: list[Mould] = []
    for index in range(len(plan.rooms)):
        room, vaults = plan.rooms[index], cast.vaults[index]
        if vaults:
            moulds.append(vault_mould(vaults[draw_below(stream, len(vaults))]))
        else:
            moulds.append(shape_mould(cast, room.size, len(room.links), stream))
    return moulds


def fault_in(settings: PlanSettings) -> str:
    """Why a typed plan cannot work, by itself or with its vaults. It is empty if it can."""
    return _fault_in(settings.plan, settings.vaults, own_rules(settings), settings.body_size)


@lru_cache(maxsize=64)
def _fault_in(text: str, vaults: str, rules: tuple[OwnRule, ...], body: int) -> str:
    plan, templates = read_plan(text), templates_in(vaults, rules)
    for room in plan.rooms:
        named, most = _vaults_named(room.name, templates), 0
        for template in named:
            most = max(most, most_links(template, body))
        if named and most < len(room.links):
            wide = f" that a player {body} tiles wide can use" if body > 1 else ""
            fault = (
                f"'{room.name}' needs a doorway for each of its links, {len(room.links)} in all, "
                f"and the vault '{named[0].name}' has {most}{wide}."
            )
            return on_line(plan.links[room.links[most]].line, fault)
    return fault_in_plan(plan)
