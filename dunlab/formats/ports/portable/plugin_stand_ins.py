"""What a plug-in's NumPy arrays, `rng` and arithmetic do, as plain loops.

Where a language would give another result than Python's, these report a fault.
"""

from typing import Any, NamedTuple

from dunlab.core.arrays import Longs, Mask, new_longs, new_mask
from dunlab.core.grid import cell_at
from dunlab.core.rng import DRAW_RANGE, Seed64, Stream, draw, draw_below, open_stream, threshold
from dunlab.model.draft import Draft

JUST_ONE = -(2**30)  # As the end of a slice, this stands for an index that is no slice.
EXACT_LIMIT = 2**52  # Below this size, every language divides whole numbers exactly.
BITS_LIMIT = 2**31  # JavaScript's bit operators drop the bits from here up.


def fail(message: str) -> None:
    """Report a fault in a plug-in's code, as each language does."""
    raise ValueError(message)


def _within(value: int, limit: int) -> int:
    if not -limit <= value < limit:
        fail(f"The plug-in reached the number {value}, which is too large for a port.")
    return value


def quotient(value: int, divisor: int) -> int:
    if divisor == 0:
        fail("The plug-in divided by zero.")
        return 0
    return _within(value, EXACT_LIMIT) // divisor


def remainder(value: int, divisor: int) -> int:
    return value - quotient(value, divisor) * divisor


def bits(value: int) -> int:
    return _within(value, BITS_LIMIT)


def power_of_two(places: int) -> int:
    if not 0 <= places <= 30:
        fail(f"The plug-in shifted by {places} places, and a port can shift by 0 to 30.")
        return 1
    return 1 << places


def squared(value):  # type: ignore[no-untyped-def]
    return value * value


def ignore(value) -> None:  # type: ignore[no-untyped-def]
    """The source does not use this value, but may draw a random number to work it out."""


def along(index: int, length: int) -> int:
    """As in Python, a negative index counts from the end."""
    if not -length <= index < length:
        fail(f"The plug-in's index {index} is out of range for a length of {length}.")
        return 0
    return index + length if index < 0 else index


def slice_end(index: int, length: int) -> int:
    """As in Python, the end of a slice may be negative, or lie outside."""
    return max(index + length, 0) if index < 0 else min(index, length)


class Plane(NamedTuple):
    """A plug-in's array of bool, which it indexes by `[y, x]`."""

    tiles: Mask
    width: int
    height: int


def new_plane(height: int, width: int, value: bool) -> Plane:
    plane = Plane(new_mask(width * height), width, height)
    return inverted(plane) if value else plane


def copy_plane(plane: Plane) -> Plane:
    return Plane(plane.tiles.copy(), plane.width, plane.height)


def shape_of(plane: Plane) -> tuple[int, int]:
    return plane.height, plane.width


def inverted(plane: Plane) -> Plane:
    return Plane(~plane.tiles, plane.width, plane.height)


def plane_at(plane: Plane, y: int, x: int) -> bool:
    return bool(plane.tiles[along(y, plane.height) * plane.width + along(x, plane.width)])


def set_plane(plane: Plane, y: int, x: int, value: bool) -> None:
    tile = along(y, plane.height) * plane.width + along(x, plane.width)
    plane.tiles[tile] = value


def _span(first: int, end: int, length: int) -> tuple[int, int]:
    """Where a slice begins and ends on an axis."""
    if end == JUST_ONE:
        return along(first, length), along(first, length) + 1
    return slice_end(first, length), slice_end(end, length)


def fill_plane(plane: Plane, top: int, bottom: int, left: int, right: int, value: bool) -> None:
    rows, columns = _span(top, bottom, plane.height), _span(left, right, plane.width)
    for y in range(rows[0], rows[1]):
        for x in range(columns[0], columns[1]):
            plane.tiles[y * plane.width + x] = value


def count_plane(plane: Plane, top: int, bottom: int, left: int, right: int) -> int:
    rows, columns = _span(top, bottom, plane.height), _span(left, right, plane.width)
    count = 0
    for y in range(rows[0], rows[1]):
        for x in range(columns[0], columns[1]):
            if plane.tiles[y * plane.width + x]:
                count += 1
    return count


class Noise(NamedTuple):
    """What `rng.noise` gives."""

    draws: Longs
    width: int
    height: int


def noise(stream: Stream, width: int, height: int) -> Noise:
    draws = new_longs(width * height)
    for index in range(width * height):
        draws[index] = draw(stream)
    return Noise(draws, width, height)


def noise_at(field: Noise, y: int, x: int) -> float:
    drawn = int(field.draws[along(y, field.height) * field.width + along(x, field.width)])
    return drawn / DRAW_RANGE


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


def choice(stream: Stream, items):  # type: ignore[no-untyped-def]
    index = below(stream, len(items))
    return items[index]


def shuffle(stream: Stream, items) -> None:  # type: ignore[no-untyped-def]
    for last in range(len(items) - 1, 0, -1):
        other = draw_below(stream, last + 1)
        items[last], items[other] = items[other], items[last]


def own_floor(draft: Draft, settings: Any, seed: Seed64) -> Mask:
    """What the plug-in's `carve` returns, as a framed grid."""
    plane: Plane = settings.carve(draft.width, draft.height, open_stream(seed))
    floor = new_mask(draft.size)
    for y in range(draft.height):
        for x in range(draft.width):
            floor[cell_at(x, y, draft.stride)] = plane_at(plane, y, x)
    return floor
