"""The stage that digs a layout wide enough for a player of more than one tile.

It works on the body's *places* (see `dunlab.core.bodies`). At first the body may stand anywhere,
even in rock. The places with rock in them are then given up, those with the most first, for as
long as the rest stay joined as the floor is. Only what the last few cover is dug:

    . . # # # . .      . . # # # . .
    . . . . . . .      . . . . . . .      The body is 2 wide. The crevice on the right
    . . # # # . #      . . . . . . #      leads nowhere, so it stays as it is.
    . . # # # . .      . . # # # . .
"""

from collections.abc import Iterator

from dunlab.core.arrays import (
    NO_LIMIT,
    Bytes,
    Ints,
    Mask,
    cells_holding,
    cells_where,
    count_true,
    first_true,
    new_mask,
    scratch,
)
from dunlab.core.bodies import count_in_squares, covered_from, main_reach, places_in
from dunlab.core.connectivity import fill_unless_cut, is_on_one_shore, solid_sets
from dunlab.core.errors import Shortfall
from dunlab.core.grid import beside, dilated, inset, unframed
from dunlab.core.jit import inner, kernel
from dunlab.core.subset import python_only
from dunlab.core.walks import steps_from_any, trace_route, within_steps
from dunlab.core.wording import counted
from dunlab.model.draft import Draft
from dunlab.model.drawn import place_of
from dunlab.model.level import Level
from dunlab.model.settings import Aspect, Section, Settings, param
from dunlab.model.stage import Stage
from dunlab.model.story import Frame, Mark, carved, marks_where
from dunlab.model.tiles import CHEST, ONE_WAY_DOOR
from dunlab.model.ways import gates_in
from dunlab.stages.room_middles import room_middles

_DEEPEST_CREVICE = 2  # Narrow floor that is more steps than this from wide floor is widened.
_ASTRAY = 10  # This is added to the price of a place that does not follow the floor.


class BodySettings(Settings):
    body_size: int = param(
        1,
        "Player size",
        "The side of the player's square, in tiles. Passages and doors are made wide enough.",
        Section.PATHS,
        low=1,
        high=3,
    )


def _widen(draft: Draft, settings: BodySettings) -> None:
    if draft.body_size > 1:
        draft.widened = _tiles_to_dig(draft)
        draft.floor |= draft.widened
        _warn_if_too_narrow(draft)


def _tiles_to_dig(draft: Draft) -> Mask:
    drawn, stride, body = draft.drawn, draft.stride, draft.body_size
    ground, aprons = draft.floor & ~drawn.blocked, new_mask(draft.size)
    inside = inset(1, stride, draft.size)
    if count_true(draft.floor & ~drawn.floor & ~inside):
        inside = inset(0, stride, draft.size)  # The map has no outer wall to keep, as in an arena.
    diggable = inside & ~drawn.rock & ~draft.floor
    if draft.carving.is_planned:
        # A plan's links are final, but a rough room may still have a neck that is too narrow.
        rooms = draft.carving.rooms
        diggable &= _jutting(rooms, stride) & ~dilated(draft.floor & (rooms == 0), stride, 1)
    elif count_true(drawn.kinds == ONE_WAY_DOOR):
        # The body needs room on both sides of each gate, and its own way round with them shut.
        gates = gates_in(drawn.kinds, drawn.locks)
        aprons = within_steps(ground | diggable, stride, gates, body) & diggable
        ground, diggable = ground & ~gates | aprons, diggable & ~aprons
    wide = covered_from(places_in(ground, stride, body), stride, body)
    needed = ground & ~within_steps(ground, stride, wide, _DEEPEST_CREVICE)
    needed |= ground & room_middles(draft)
    if not drawn.is_empty:
        needed |= ground & ((drawn.kinds > 0) | beside(drawn.kinds == CHEST, stride))
    places = places_in(ground | diggable, stride, body)
    prices = count_in_squares(diggable, stride, body)
    if draft.is_in_pieces or count_true(drawn.rock | drawn.blocked) == 0:
        # A way through solid rock is only ever needed to get round something that is drawn.
        places &= prices < body * body
    _mark_strays(places, prices, ground, (body - 1) // 2 * (stride + 1))
    _give_up_places(places, prices, needed, stride, body)
    return covered_from(places, stride, body) & diggable | aprons


@kernel
def _jutting(rooms: Ints, stride: int) -> Mask:
    """The cells with one room on two sides that meet. Digging those joins it to no other."""
    found = new_mask(len(rooms))
    for cell in range(stride, len(rooms) - stride):
        for room in (rooms[cell - 1], rooms[cell + 1]):
            found[cell] |= room > 0 and room in (rooms[cell - stride], rooms[cell + stride])
    return found


@kernel
def _mark_strays(places: Mask, prices: Bytes, ground: Mask, to_middle: int) -> None:
    """The places whose middle tile is floor are joined just as the floor is. The others stray."""
    for place in range(len(places) - to_middle):
        is_astray = not ground[place + to_middle]
        prices[place] = prices[place] + _ASTRAY * is_astray if places[place] else 0


@kernel
def _give_up_places(places: Mask, prices: Bytes, needed: Mask, stride: int, body: int) -> None:
    """Keep only the places that are free, that join others, or that alone cover a needed tile."""
    solids = solid_sets(places, stride)
    was_kept, stack = new_mask(len(places)), scratch(len(places))
    for price in range(_ASTRAY + body * body, 0, -1):
        for first in cells_holding(prices, price):
            stack[0], waiting = first, 1
            while waiting:
                waiting -= 1
                place = stack[waiting]
                was_kept[place] = not (
                    # A place that follows the floor stays if it closes a loop, too.
                    (prices[place] > _ASTRAY or is_on_one_shore(places, stride, place))
                    and not _is_last_cover(places, needed, stride, body, place)
                    and fill_unless_cut(places, solids, stride, place)
                )
                if was_kept[place]:
                    continue
                # The places round it may have been kept only for its sake.
                for row in (place - stride, place, place + stride):
                    for other in range(row - 1, row + 2):
                        if was_kept[other]:
                            stack[waiting], was_kept[other] = other, False
                            waiting += 1


@inner
def _is_last_cover(places: Mask, needed: Mask, stride: int, body: int, place: int) -> bool:
    for row in range(place, place + body * stride, stride):
        for tile in range(row, row + body):
            if needed[tile]:
                covers = 0
                for up in range(body):
                    for left in range(body):
                        covers += places[max(tile - up * stride - left, 0)]
                if covers == 1:
                    return True
    return False


@python_only
def _warn_if_too_narrow(draft: Draft) -> None:
    """Name the first drawn tile on the way to something that the body cannot get to."""
    drawn, stride, body = draft.drawn, draft.stride, draft.body_size
    ground = draft.floor & ~drawn.blocked
    reach, subject = main_reach(ground, stride, body), f"A player {body} tiles wide"
    if ground.any() and not reach.any():
        fault = "fits nowhere on this map. Lower `body_size`, or raise `width` and `height`."
        draft.warn(Shortfall.TOO_NARROW, f"{subject} {fault}")
    elif not drawn.is_empty:
        chests = drawn.kinds == CHEST
        steps = steps_from_any(ground | chests, stride, cells_where(reach), NO_LIMIT)
        is_vital = (drawn.kinds > 0) & (drawn.kinds < CHEST)
        wide = covered_from(places_in(ground, stride, body), stride, body)
        missed = (steps > 0) & is_vital | (steps > 1) & chests
        missed |= (steps > _DEEPEST_CREVICE + 1) & (wide | drawn.floor)
        if missed.any():
            way = trace_route(steps, stride, first_true(missed))[1:]
            place = place_of(way[drawn.floor[way].argmax()], stride)
            remedy = "Widen the way in `drawing` or `vaults`, or lower `body_size`."
            draft.warn(Shortfall.TOO_NARROW, f"{subject} cannot get to {place}. {remedy}")


def _story(level: Level, settings: BodySettings) -> Iterator[Frame]:
    if level.draft.widened.any():
        dug = unframed(level.draft.widened, level.draft.stride)
        caption = f"Ways too narrow for the player are widened: {counted(dug, 'tile')} dug."
        yield Frame("Widening", caption, carved(level.floor), marks_where({Mark.DUG: dug}))


WIDEN = Stage(Aspect.LAYOUT, _widen, BodySettings, _story)
