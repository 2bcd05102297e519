"""Carves a plan: reads or writes it, lays it, and draws its doors, keys and vaults."""

from typing import NamedTuple

from dunlab.core.arrays import Ints, cells_where, new_ints
from dunlab.core.errors import Shortfall, quoted
from dunlab.core.grid import NOWHERE
from dunlab.core.jit import kernel
from dunlab.core.rng import FOR_PLAN, Seed64, derive, open_stream
from dunlab.core.subset import python_only
from dunlab.core.wording import counted
from dunlab.generators.plan.casting import cast_for
from dunlab.generators.plan.drawn_parts import Ends, parts_of
from dunlab.generators.plan.footprints import most_links
from dunlab.generators.plan.graph import NO_ROOM, Plan, link_text, read_plan
from dunlab.generators.plan.laying import Brief, lay_plan
from dunlab.generators.plan.layout import Layout
from dunlab.generators.plan.marking import Marks, mark_layout, new_marks
from dunlab.generators.plan.play import playthrough_of
from dunlab.generators.plan.settings import PlanSettings
from dunlab.generators.plan.side_rooms import side_rooms_for
from dunlab.generators.plan.writing import write_plan
from dunlab.model.draft import Carving, Draft, carving_of
from dunlab.model.drawn import Drawn
from dunlab.model.own_pieces import own_rules
from dunlab.model.tiles import MOST_LOCKS
from dunlab.stages.drawing.glyphs import EXIT_GLYPH, START_GLYPH
from dunlab.stages.drawing.laying import read_glyphs, tidy_glyphs
from dunlab.stages.drawing.placing import warn_of_templates
from dunlab.stages.drawing.poses import ANY_WAY, pose_of, templates_in

_MOST_NAMED = 4  # rooms or links in one warning
_REMEDY = "Raise `width` and `height`, or try another seed."


class Design(NamedTuple):
    brief: Brief
    layout: Layout
    free_locks: list[int]


def plan_text(settings: PlanSettings, seed: Seed64) -> str:
    """The plan that was typed, or else the one that the seed writes."""
    if read_plan(settings.plan).rooms:
        return settings.plan
    # The plan has a stream of its own, so typing it in gives the same level.
    return write_plan(settings, derive(seed, FOR_PLAN))


def carve(draft: Draft, settings: PlanSettings, seed: Seed64) -> Carving:
    """This also adds to what is drawn, which has no vaults until now."""
    brief, layout, free_locks = design(draft, draft.drawn, settings, seed)
    plan, ends, rules = brief.plan, brief.ends, own_rules(settings)
    glyphs = tidy_glyphs(settings.drawing, rules, draft.width, draft.height, draft.stairs).copy()
    start_room = ends.start_room if ends.start == NOWHERE else NO_ROOM
    exit_room = ends.exit_room if ends.exit == NOWHERE else NO_ROOM
    marks = new_marks(glyphs, plan, start_room, exit_room, layout.is_playable)
    marks.free_locks = free_locks
    _warn_of_vaults(draft, settings, glyphs)
    mark_layout(marks, layout)
    _warn_of_full_vaults(draft, marks, layout)
    draft.drawn = read_glyphs(draft, glyphs, rules, marks.vault_of, marks.vaults)

    carving = carving_of(draft, layout.ground.owners != 0)
    carving.rooms, carving.is_planned = _rooms_among(layout.ground.owners), len(layout.placed) > 0
    carving.meets_doorways = carving.is_planned
    for _ in brief.parts:
        carving.room_names.append("")
    for placed in layout.placed:
        carving.room_names.append("" if placed.room == NO_ROOM else plan.rooms[placed.room].name)
    _warn_of_flaws(carving, brief, layout)
    return carving


def design(draft: Draft, drawn: Drawn, settings: PlanSettings, seed: Seed64) -> Design:
    plan, stream = read_plan(plan_text(settings, seed)), open_stream(seed)
    cast = cast_for(draft, plan, settings)
    played, free_locks = playthrough_of(plan), _free_locks(plan, drawn)
    brief = Brief(
        plan,
        played,
        cast,
        side_rooms_for(cast, settings, free_locks, stream),
        parts_of(drawn, draft.stride, cast.body),
        Ends(plan.start, played.exit, drawn.start, drawn.exit),
        drawn.rock,
        draft.stride,
    )
    return Design(brief, lay_plan(brief, stream), free_locks)


def _free_locks(plan: Plan, drawn: Drawn) -> list[int]:
    """The numbers that neither the plan nor the drawing uses, with the lowest last."""
    used = 0
    for room in plan.rooms:
        used |= room.keys
    if not drawn.is_empty:
        for cell in cells_where(drawn.locks > 0):
            used |= 1 << int(drawn.locks[cell])
    free: list[int] = []
    for lock in range(MOST_LOCKS, 0, -1):
        if not used >> lock & 1:
            free.append(lock)
    return free


@kernel
def _rooms_among(owners: Ints) -> Ints:
    rooms = new_ints(len(owners))
    for cell in range(len(owners)):
        rooms[cell] = max(owners[cell], 0)
    return rooms


@python_only
def _warn_of_vaults(draft: Draft, settings: PlanSettings, glyphs: Ints) -> None:
    if not (templates := templates_in(settings.vaults, own_rules(settings))):
        return
    warn_of_templates(draft, templates, glyphs, False)
    for each in templates:
        if pose_of(each, 0, ANY_WAY).doorways and not most_links(each, draft.body_size):
            fault = "is left out, as there is no space for the player behind any of its doorways"
            draft.warn(Shortfall.VAULTS, f"{quoted(each.name)} in `vaults` {fault}.")


@python_only
def _warn_of_full_vaults(draft: Draft, marks: Marks, layout: Layout) -> None:
    """The later stages find another place for what is still wanted."""
    for room, vault, *_ in layout.placed:
        for glyph in marks.wanted[room] if vault and room != NO_ROOM else ():
            thing = {START_GLYPH: "the start", EXIT_GLYPH: "the exit"}.get(glyph, "its key")
            fault = f"cannot hold {thing}, as it has no bare floor that can be walked to"
            draft.warn(Shortfall.VAULTS, f"{quoted(vault and vault.name)} in `vaults` {fault}.")


@python_only
def _warn_of_flaws(carving: Carving, brief: Brief, layout: Layout) -> None:
    if not layout.flaws:
        return
    plan, places, faults = brief.plan, layout.places, []
    rooms = [room.name for room, place in zip(plan.rooms, places, strict=True) if not place]
    links = [
        link_text(plan, link)
        for link, is_missing in zip(plan.links, layout.missing, strict=True)
        if is_missing and places[link.one] and places[link.other]
    ]
    for noun, names in (("room", rooms), ("link", links)):
        if names:
            shown = ", ".join([*map(repr, names[:_MOST_NAMED]), "…"][: len(names)])
            faults.append(f"There was no space for {counted(len(names), noun)} of `plan`: {shown}.")
    if not layout.is_playable and any(link.kind for link in plan.links):
        faults.append("What is left could not be played as planned, so its doors are open.")
    if faults:
        carving.warnings[Shortfall.PLAN] = " ".join([*faults, _REMEDY])
    built = sum(placed.room == NO_ROOM for placed in layout.placed)
    if built < len(brief.side_rooms):
        carving.warnings[Shortfall.ROOMS] = (
            f"Only {built} of {counted(len(brief.side_rooms), 'side room')} fit. Lower "
            "`extra_rooms` or `vault_count`, or raise `width` and `height`."
        )
