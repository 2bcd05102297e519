"""Plain loops for what NumPy, or a kernel that is tuned for the processor, does in Python."""

from collections.abc import Callable
from typing import Any

from dunlab.core import arrays, rng, seeds, walks
from dunlab.core.arrays import Ints, Mask, new_ints, new_mask
from dunlab.core.rng import DRAW_RANGE, Stream, draw
from dunlab.formats.ports.portable import plugin_stand_ins
from dunlab.generators.example.windows import bytes_per_word
from dunlab.model import own_pieces
from dunlab.model.own_pieces import OwnRule
from dunlab.plugins import calling


def mask_and(one: Mask, other: Mask) -> Mask:
    both = one.copy()
    keep_in_mask(both, other)
    return both


def mask_or(one: Mask, other: Mask) -> Mask:
    either = one.copy()
    add_to_mask(either, other)
    return either


def keep_in_mask(mask: Mask, other: Mask) -> None:
    for index in range(len(mask)):
        if not other[index]:
            mask[index] = False


def add_to_mask(mask: Mask, other: Mask) -> None:
    for index in range(len(mask)):
        if other[index]:
            mask[index] = True


def mask_not(mask: Mask) -> Mask:
    opposite = new_mask(len(mask))
    for index in range(len(mask)):
        opposite[index] = not mask[index]
    return opposite


def _where_between(values: Ints, low: int, high: int) -> Mask:
    mask = new_mask(len(values))
    for index in range(len(values)):
        mask[index] = low <= values[index] <= high
    return mask


def where_equal(values: Ints, value: int) -> Mask:
    return _where_between(values, value, value)


def where_not(values: Ints, value: int) -> Mask:
    return mask_not(where_equal(values, value))


def where_at_least(values: Ints, value: int) -> Mask:
    return _where_between(values, value, DRAW_RANGE)


def where_at_most(values: Ints, value: int) -> Mask:
    return _where_between(values, -DRAW_RANGE, value)


def where_above(values: Ints, value: int) -> Mask:
    return where_at_least(values, value + 1)


def where_below(values: Ints, value: int) -> Mask:
    return where_at_most(values, value - 1)


def ints_of(values: list[int]) -> Ints:
    copied = new_ints(len(values))
    for index in range(len(values)):
        copied[index] = values[index]
    return copied


def count_true(mask: Mask) -> int:
    count = 0
    for is_set in mask:
        if is_set:
            count += 1
    return count


def first_true(mask: Mask) -> int:
    """The first index that is set, or 0 if none is."""
    for index in range(len(mask)):
        if mask[index]:
            return index
    return 0


def cells_where(mask: Mask) -> Ints:
    """The indices that are set, in order."""
    cells, count = new_ints(len(mask)), 0
    for cell in range(len(mask)):
        if mask[cell]:
            cells[count] = cell
            count += 1
    return cells[:count]


def spread(steps: Ints, stride: int, queue: Ints, sources: int, limit: int) -> int:
    """Walk outward from the first `sources` cells of `queue`, for at most `limit` steps.

    It writes the step counts, leaves the reached cells in `queue` with the nearest first, and
    returns how many there are.
    """
    for index in range(sources):
        steps[queue[index]] = 0
    head, tail, sides = 0, sources, (stride, -1, -stride, 1)
    while head < tail and steps[queue[head]] < limit:
        cell = queue[head]
        head += 1
        for step in sides:
            other = cell + step
            if steps[other] == walks.UNREACHED:
                queue[tail], steps[other] = other, steps[cell] + 1
                tail += 1
    return tail


def draw_if(stream: Stream, is_wanted: bool) -> int:
    return draw(stream) if is_wanted else 0


def own_rules(settings: Any) -> tuple[OwnRule, ...]:
    rules: tuple[OwnRule, ...] = settings.pieces
    return rules


# A port has each function on the right in place of the one on the left.
STAND_INS: dict[Callable[..., Any], Callable[..., Any]] = {
    arrays.scratch: arrays.new_ints,
    arrays.ints_of: ints_of,
    arrays.count_true: count_true,
    arrays.first_true: first_true,
    arrays.cells_where: cells_where,
    walks.spread: spread,
    rng.draw_if: draw_if,
    own_pieces.own_rules: own_rules,
    calling.own_floor: plugin_stand_ins.own_floor,
}

# Each language has these written by hand, under the same names.
PRIMITIVES: frozenset[Any] = frozenset(
    getattr(each, "__wrapped__", each)
    for each in (
        *(arrays.new_mask, arrays.new_bytes, arrays.new_ints, arrays.new_longs),
        *(rng.open_stream, rng.draw, rng.roll, rng.scaled, rng.derive, rng.seed_below),
        *(seeds.code_points, bytes_per_word, plugin_stand_ins.fail),
    )
)
