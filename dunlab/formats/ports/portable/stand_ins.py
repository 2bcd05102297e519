"""Plain loops for what NumPy, or a kernel that is tuned for the processor, does in Python."""

from collections.abc import Callable
from typing import Any, NamedTuple

from dunlab.core import arrays, rng, seeds, walks
from dunlab.core.arrays import Ints, Longs, Mask, new_ints, new_longs, new_mask
from dunlab.core.grid import cell_at
from dunlab.core.rng import DRAW_RANGE, Seed64, Stream, draw, draw_below, open_stream, threshold
from dunlab.generators.example.windows import bytes_per_word
from dunlab.model import own_pieces
from dunlab.model.draft import Draft
from dunlab.model.own_pieces import OwnRule
from dunlab.plugins import results

JUST_ONE = -(2**30)  # As the end of a slice, this stands for an index that is no slice.


def fail(message: str) -> None:
    """Report a fault in a plug-in's code, as each language does."""
    raise IndexError(message)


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


def squared(value: int) -> int:
    return value * value


def squared_fraction(value: float) -> float:
    return value * value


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


def index_of_max(values: Ints) -> int:
    """The index of the highest value. The first wins among equals."""
    best = 0
    for index in range(len(values)):
        if values[index] > values[best]:
            best = index
    return best


def highest(values: Ints) -> int:
    """The highest value, or 0 if none is above that."""
    most = 0
    for value in values:
        if value > most:
            most = value
    return int(most)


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


class Plane(NamedTuple):
    """A plug-in's array of bool, which it indexes by `[y, x]`."""

    tiles: Mask
    width: int
    height: int


def new_plane(height: int, width: int, value: bool) -> Plane:
    tiles = new_mask(width * height)
    return Plane(mask_not(tiles) if value else tiles, width, height)


def copy_plane(plane: Plane) -> Plane:
    return Plane(plane.tiles.copy(), plane.width, plane.height)


def _along(index: int, length: int) -> int:
    """As in Python, a negative index counts from the end."""
    if not -length <= index < length:
        fail(f"Index {index} is out of bounds for an axis of {length}.")
    return index % length


def plane_at(plane: Plane, y: int, x: int) -> bool:
    return bool(plane.tiles[_along(y, plane.height) * plane.width + _along(x, plane.width)])


def set_plane(plane: Plane, y: int, x: int, value: bool) -> None:
    tile = _along(y, plane.height) * plane.width + _along(x, plane.width)
    plane.tiles[tile] = value


def _span(first: int, end: int, length: int) -> tuple[int, int]:
    """Where a slice begins and ends on an axis."""
    if end == JUST_ONE:
        return _along(first, length), _along(first, length) + 1
    begin = max(first + length, 0) if first < 0 else first
    return begin, min(end + length if end < 0 else end, length)


def fill_plane(plane: Plane, top: int, bottom: int, left: int, right: int, value: bool) -> None:
    rows, columns = _span(top, bottom, plane.height), _span(left, right, plane.width)
    for y in range(rows[0], rows[1]):
        for x in range(columns[0], columns[1]):
            plane.tiles[y * plane.width + x] = value


class Noise(NamedTuple):
    """What `rng.noise` gives. A port can only compare it with a number."""

    draws: Longs
    width: int
    height: int


def noise(stream: Stream, width: int, height: int) -> Noise:
    draws = new_longs(width * height)
    for index in range(width * height):
        draws[index] = draw(stream)
    return Noise(draws, width, height)


def noise_plane(field: Noise, limit: float, is_below: bool) -> Plane:
    plane = new_plane(field.height, field.width, False)
    for index in range(len(plane.tiles)):
        value = field.draws[index] / DRAW_RANGE
        plane.tiles[index] = value < limit if is_below else value > limit
    return plane


def below(stream: Stream, limit: int) -> int:
    if limit < 1:
        fail(f"There is no number from 0 up to {limit}.")
    return draw_below(stream, max(limit, 1))


def any_between(stream: Stream, low: int, high: int) -> int:
    return low + below(stream, high - low + 1)


def chance(stream: Stream, share: float) -> bool:
    return draw(stream) < threshold(share)


def own_floor(draft: Draft, settings: Any, seed: Seed64) -> Mask:
    """What the plug-in's `carve` returns, as a framed grid."""
    plane: Plane = settings.carve(draft.width, draft.height, open_stream(seed))
    floor = new_mask(draft.size)
    for y in range(draft.height):
        for x in range(draft.width):
            floor[cell_at(x, y, draft.stride)] = plane_at(plane, y, x)
    return floor


RNG_METHODS: dict[str, Callable[..., Any]] = {
    "below": below,
    "between": any_between,
    "chance": chance,
    "noise": noise,
    "shuffle": rng.shuffle,
}

# A port has each function on the right in place of the one on the left.
STAND_INS: dict[Callable[..., Any], Callable[..., Any]] = {
    arrays.scratch: arrays.new_ints,
    arrays.ints_of: ints_of,
    arrays.count_true: count_true,
    arrays.first_true: first_true,
    arrays.index_of_max: index_of_max,
    arrays.highest: highest,
    arrays.cells_where: cells_where,
    walks.spread: spread,
    rng.draw_if: draw_if,
    own_pieces.own_rules: own_rules,
    results.own_floor: own_floor,
}

# Each language has these written by hand, under the same names.
PRIMITIVES: frozenset[Any] = frozenset(
    getattr(each, "__wrapped__", each)
    for each in (
        *(arrays.new_mask, arrays.new_bytes, arrays.new_ints, arrays.new_longs),
        *(rng.open_stream, rng.draw, rng.roll, rng.scaled, rng.derive, rng.seed_below),
        *(seeds.code_points, bytes_per_word, fail),
    )
)
