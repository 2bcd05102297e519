"""The arena's settings and its algorithm."""

from typing import NamedTuple

from dunlab.core.arrays import Ints, Mask, count_true, new_ints, new_mask, scratch
from dunlab.core.bodies import leaves_no_narrow_gap
from dunlab.core.connectivity import fill_unless_cut, solid_sets
from dunlab.core.errors import Shortfall
from dunlab.core.grid import cell_at, count_around, inset, neighbours
from dunlab.core.jit import inner, kernel
from dunlab.core.rng import Seed64, draw, open_stream, roll
from dunlab.core.subset import python_only
from dunlab.model.draft import Carving, Draft
from dunlab.model.settings import Section, Settings, param, share
from dunlab.stages.connect import meet_drawing

_CLUMP = 1  # the topic of a clump's roll
_CORNER, _BLOCK = 1, 2  # Shape 0 is a straight barrier.


class Attempts(NamedTuple):
    """A tried cell that is neither rejected nor the centre holds an obstacle."""

    floor: Mask
    cells: Ints  # in the order tried
    rejected: Mask
    wanted: int  # besides those that are drawn
    placed: int


class _Rules(NamedTuple):
    wanted: int
    most_tries: int
    keeps_whole: bool
    gap: int  # the least floor between two obstacles that do not share an edge
    clump_size: int
    seed: Seed64


class Arena(Settings):
    body_size: int  # Widening declares it.
    width: int = 11
    height: int = 11
    furnish: bool = False
    density: float = share(
        0.2, "Obstacle density", "The share of tiles on which to try an obstacle.", Section.MAIN
    )
    clump_size: int = param(
        1,
        "Clump size",
        "The most tiles in one piece of cover: a barrier, a corner or a block. Above 1, no two "
        "obstacles touch only at a corner.",
        Section.MAIN,
        low=1,
        high=12,
    )
    keep_connected: bool = param(
        True,
        "Keep connected",
        "Refuse an obstacle that cuts floor off from the centre.",
        Section.MAIN,
    )
    top_up: bool = param(
        False, "Top up", "After refusals, try other tiles until the density is met.", Section.MAIN
    )


def carve(draft: Draft, settings: Arena, seed: Seed64) -> Carving:
    attempts = try_obstacles(draft, settings, seed)
    obstacles = attempts.placed + count_true(draft.drawn.rock)
    carving = Carving(attempts.floor, settings.density, obstacles / (draft.width * draft.height))
    _note_rejections(carving, attempts, settings, obstacles)
    return carving


def repair(draft: Draft, settings: Arena) -> None:
    meet_drawing(draft, not settings.keep_connected)


def try_obstacles(draft: Draft, settings: Arena, seed: Seed64) -> Attempts:
    """Drawn rock counts toward the density, and no drawn tile is tried."""
    drawn, stride = draft.drawn, draft.stride
    wanted, floor = int(draft.width * draft.height * settings.density), inset(0, stride, draft.size)
    # Where only the frame is solid, all solid cells are in the set of cell 0.
    cells, sets = _shuffled_cells(draft.width, draft.height, seed), new_ints(draft.size)
    if not drawn.is_empty:
        wanted = max(wanted - count_true(drawn.rock), 0)
        floor &= ~(drawn.rock | drawn.blocked)
        cells, sets = _without(cells, drawn.rock | drawn.floor), solid_sets(floor, stride)
    is_tidy = settings.keep_connected and max(draft.body_size, settings.clump_size) > 1
    rules = _Rules(
        wanted,
        len(cells) if settings.top_up else wanted,
        settings.keep_connected,
        draft.body_size if is_tidy else 0,
        settings.clump_size,
        seed,
    )
    centre = cell_at(draft.width // 2, draft.height // 2, stride)
    return _scatter(floor, sets, floor & ~drawn.floor, stride, cells, centre, rules)


@kernel
def _shuffled_cells(width: int, height: int, seed: Seed64) -> Ints:
    """Every cell of the map, listed column by column and then shuffled from the end."""
    cells, stream = scratch(width * height), open_stream(seed)
    for x in range(width):
        top = cell_at(x, 0, width + 2)
        for y in range(height):
            cells[x * height + y] = top + y * (width + 2)
    for last in range(len(cells) - 1, 0, -1):
        other = draw(stream) % (last + 1)
        cells[last], cells[other] = cells[other], cells[last]
    return cells


@kernel
def _without(cells: Ints, mask: Mask) -> Ints:
    kept, count = scratch(len(cells)), 0
    for cell in cells:
        kept[count] = cell
        count += not mask[cell]
    return kept[:count]


@kernel
def _scatter(
    floor: Mask, sets: Ints, untried: Mask, stride: int, cells: Ints, centre: int, rules: _Rules
) -> Attempts:
    """Begin a clump at each cell in turn, until there are enough obstacles. A refusal ends it."""
    rejected, tried, count, placed = new_mask(len(floor)), scratch(len(cells)), 0, 0
    wanted, most_tries, keeps_whole, gap, clump_size, seed = rules
    # Clumps first begin only in the open, which spreads them evenly, and then wherever they can.
    for turn in range(len(cells) * (2 if clump_size > 1 else 1)):
        index = turn if turn < len(cells) else turn - len(cells)
        if placed == wanted or count == most_tries:
            break
        first = cells[index]
        luck = roll(seed, _CLUMP, first) if clump_size > 1 else 0
        size = clump_size - (luck >> 8) % (clump_size // 2 + 1)
        if clump_size > 1 and not _has_room_for_clump(floor, stride, gap, first, turn == index):
            continue
        for part in range(min(size, wanted - placed, most_tries - count)):
            cell = first + _clump_offset(luck, size, part, stride)
            if not untried[cell]:
                break
            tried[count], untried[cell] = cell, False
            count += 1
            if cell == centre:
                break
            is_tidy = gap == 0 or leaves_no_narrow_gap(floor, stride, gap, cell)
            if keeps_whole and not (is_tidy and fill_unless_cut(floor, sets, stride, cell)):
                rejected[cell] = True
                break
            floor[cell] = False
            placed += 1
    return Attempts(floor, tried[:count], rejected, wanted, placed)


@inner
def _has_room_for_clump(floor: Mask, stride: int, gap: int, first: int, stands_alone: bool) -> bool:
    """A clump needs a tile more than the gap to grow into, or it would end as a lone block."""
    is_alone = count_around(floor, stride, first) == 9
    return (is_alone or not stands_alone) and leaves_no_narrow_gap(floor, stride, gap + 1, first)


@inner
def _clump_offset(luck: int, size: int, part: int, stride: int) -> int:
    """The step from a clump's first tile to another. The shapes are these, in any turn:

    0 1 2 3 4      0 1 2      0 2 4
                       3      1 3 5
                       4
    """
    steps = neighbours(0, stride)
    ahead, aside, shape = steps[luck & 3], steps[luck & 3 ^ 1], (luck >> 2 & 63) % 3
    if shape == _BLOCK:
        return part // 2 * ahead + part % 2 * aside
    straight = min(part, size // 2) if shape == _CORNER else part
    return straight * ahead + (part - straight) * aside


@python_only
def _note_rejections(carving: Carving, attempts: Attempts, settings: Arena, obstacles: int) -> None:
    carving.rejected, carving.rejections = attempts.rejected, count_true(attempts.rejected)
    if attempts.placed < attempts.wanted:
        wanted = obstacles - attempts.placed + attempts.wanted
        cause = "cut the floor apart" if carving.rejections else "cover the start"
        if carving.rejections and max(settings.body_size, settings.clump_size) > 1:
            cause = "leave too narrow a gap"
        remedy = "Lower `density`." if settings.top_up else "Turn on `top_up` or lower `density`."
        carving.warnings[Shortfall.DENSITY] = (
            f"Placed {obstacles} of {wanted} obstacles: the rest would {cause}. {remedy}"
        )
