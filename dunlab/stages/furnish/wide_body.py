"""Lets both ways of furnishing, which know only passages of one tile, serve a wide body.

An *opening* is a line of floor from wall to wall, exactly as wide as the body, that the body can
pass through. While furniture is placed, one of its tiles is free and the rest, its *jambs*, count
as rock. That joins and parts nothing. A door on the free tile is then spread over the jambs.
The last line of a dead end is narrowed in the same way, which makes an alcove for a chest:

    # # # # #      # # # # #      # # # # #
    # . . . #      # j $ j #      # . $ . #
      . . .          . . .          . . .
    # . . . #      # j + j #      # + + + #
"""

from dunlab.core.arrays import Bytes, Mask, cells_where, first_true, ints_of, mask_of, new_mask
from dunlab.core.bodies import covered_from, places_in, places_over
from dunlab.core.grid import ALCOVE, CLASS_OF_SIDES, EAST, NORTH, SOUTH, WEST, neighbours
from dunlab.core.jit import inner, kernel
from dunlab.core.walks import routes_between
from dunlab.model.tiles import DOOR, SECRET_DOOR, Pieces, set_piece
from dunlab.stages.furnish.interior import Interior


@kernel
def narrow(floor: Mask, reach: Mask, taken: Mask, sides: Bytes, stride: int, body: int) -> Mask:
    """Return the jambs, and change the other grids to suit. A line with a `taken` tile is left.

    The free tiles get solid `sides`, and dead ends leave the body's `reach`. All floor beyond its
    reach is then `taken`, but for the alcoves that it can touch.
    """
    places, jambs = places_in(reach, stride, body), new_mask(len(floor))
    for first in cells_where(reach):
        for turn in range(2):
            along, across = 1 if turn else stride, stride if turn else 1
            is_line = not floor[first - across]
            for tile in range(body):
                is_line = is_line and reach[first + tile * across]
                is_line = is_line and not taken[first + tile * across]
            if not is_line or floor[first + body * across]:
                continue
            before, after = max(first - body * along, 0), first + along
            leads_back = places[before] and places[before - along]
            ends_ahead = leads_back and _is_wall(floor, after, across, body)
            leads_on = places[after] and places[after + along]
            is_dead_end = ends_ahead or (leads_on and _is_wall(floor, first - along, across, body))
            if is_dead_end or (places[before] and places[after]):
                free = first + (body - 1) // 2 * across
                sides[free] |= 1 << NORTH | 1 << SOUTH if turn else 1 << WEST | 1 << EAST
                for cell in range(first, first + body * across, across):
                    jambs[cell], reach[cell] = cell != free, not is_dead_end
                    # A piece that blocked the line before a dead end would shut its jambs in.
                    taken[cell - along if ends_ahead else cell + along] |= is_dead_end
    for cell in range(len(floor)):
        if floor[cell] and not reach[cell]:
            is_touched = False
            for near in neighbours(cell, stride):
                is_touched |= reach[near]
            taken[cell] |= not (is_touched and CLASS_OF_SIDES[sides[cell]] == ALCOVE)
        taken[cell] |= jambs[cell]
    return jambs


@inner
def _is_wall(floor: Mask, first: int, across: int, length: int) -> bool:
    is_wall = True
    for tile in range(length):
        is_wall = is_wall and not floor[first + tile * across]
    return is_wall


@kernel
def spread_doors(pieces: Pieces, furniture: Bytes, jambs: Mask, stride: int) -> None:
    """`furniture` has the kinds that furnishing chose, and so no drawn door."""
    kinds, facings, looks, locks = pieces
    for jamb in cells_where(jambs):
        for door in neighbours(jamb, stride):
            if furniture[door] in (DOOR, SECRET_DOOR):
                set_piece(pieces, jamb, kinds[door], facings[door], looks[door], locks[door])


@kernel
def join_leaves(sides: Bytes, kinds: Bytes, stride: int) -> None:
    """Let each tile of a drawn door take the next for a wall, so that all face along the way."""
    for cell in range(len(kinds)):
        if kinds[cell] in (DOOR, SECRET_DOOR):
            around = neighbours(cell, stride)
            for direction in range(4):
                sides[cell] |= (kinds[around[direction]] == kinds[cell]) << direction


def swept_by_solution(interior: Interior, keys: Mask) -> Mask:
    """The tiles that the body covers on its own walks between the start, the keys and the exit."""
    stride, body = interior.stride, interior.body
    places = places_in(interior.reach, stride, body)
    stops: list[int] = []
    for cell in cells_where(keys | mask_of(ints_of([interior.start, interior.exit]), len(keys))):
        stops.append(first_true(places & places_over(int(cell), stride, body, len(keys))))
    return covered_from(routes_between(places, stride, stops, stops), stride, body)
