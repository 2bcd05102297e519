"""The flat arrays that generation works on, and the few things that it does to whole arrays."""

import numpy as np
from numpy.typing import NDArray

from dunlab.core.jit import kernel, simple

Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]  # Its numbers must stay under 2**53, which JavaScript holds exactly.

NO_LIMIT = 2**30


@simple
def new_mask(size: int) -> Mask:
    return np.zeros(size, np.bool_)


@simple
def new_bytes(size: int) -> Bytes:
    return np.zeros(size, np.uint8)


@simple
def new_ints(size: int) -> Ints:
    return np.zeros(size, np.int32)


@simple
def new_longs(size: int) -> Longs:
    return np.zeros(size, np.int64)


@simple
def scratch(size: int) -> Ints:
    """An array that is not cleared, for a caller that writes each item before reading it."""
    return np.empty(size, np.int32)


@kernel
def filled(size: int, value: int) -> Ints:
    values = scratch(size)
    for index in range(size):
        values[index] = value
    return values


@kernel
def counting(size: int) -> Ints:
    """The numbers from 0 to `size - 1`."""
    values = scratch(size)
    for index in range(size):
        values[index] = index
    return values


def ints_of(values: list[int]) -> Ints:
    return np.array(values, np.int32)


def count_true(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def first_true(mask: Mask) -> int:
    """The first index that is set, or 0 if none is."""
    return int(mask.argmax())


@kernel
def index_of_max(values: Ints) -> int:
    """The index of the highest value. The first wins among equals."""
    best = 0
    for index in range(len(values)):
        if values[index] > values[best]:
            best = index
    return best


@kernel
def highest(values: Ints) -> int:
    """The highest value, or 0 if none is above that."""
    most = 0
    for index in range(len(values)):
        most = max(most, values[index])
    return most


@kernel
def cells_where(mask: Mask) -> Ints:
    """The indices that are set, in order. It skips eight at a time, as most masks are sparse."""
    groups, count = scratch(len(mask) // 8 + 1), 0
    eights = mask[: len(mask) // 8 * 8].view(np.int64)
    for group in range(len(eights)):
        groups[count] = 8 * group
        count += eights[group] != 0
    groups[count] = 8 * len(eights)
    cells, found = scratch(8 * count + 8), 0
    for index in range(count + 1):
        for cell in range(groups[index], min(groups[index] + 8, len(mask))):
            cells[found] = cell
            found += mask[cell]
    return cells[:found]


@kernel
def cells_holding(grid: Bytes, value: int) -> Ints:
    holds = new_mask(len(grid))
    for cell in range(len(grid)):
        holds[cell] = grid[cell] == value
    return cells_where(holds)


@kernel
def mask_of(cells: Ints, size: int) -> Mask:
    mask = new_mask(size)
    for index in range(len(cells)):
        mask[cells[index]] = True
    return mask


@kernel
def look_up(table: Mask, keys: Ints) -> Mask:
    """For each key, the table's entry."""
    found = new_mask(len(keys))
    for index in range(len(keys)):
        found[index] = table[keys[index]]
    return found


@kernel
def count_by_label(labels: Ints, mask: Mask, label_count: int) -> Ints:
    """For each label, how many of the mask's cells have it."""
    counts, cells = new_ints(label_count), cells_where(mask)
    for index in range(len(cells)):
        counts[labels[cells[index]]] += 1
    return counts


@kernel
def erased(values: Ints, mask: Mask, blank: int) -> Ints:
    """A copy with `blank` on the mask's cells."""
    left = scratch(len(values))
    for index in range(len(values)):
        left[index] = blank if mask[index] else values[index]
    return left


@kernel
def paint(values: Bytes, mask: Mask, value: int) -> None:
    """Write the value on the mask's cells."""
    for index in range(len(values)):
        values[index] = value if mask[index] else values[index]


def preferred(places: Mask, wish: Mask) -> Mask:
    """The places that meet a wish, or all of them if none does."""
    left = places & wish
    return left if count_true(left) else places


@kernel
def stable_order(keys: Longs) -> Ints:
    """The indices of `keys` from the lowest key up, with equals in their order.

    This is a merge sort. Numba's own sort takes seconds to compile.
    """
    count, length = len(keys), 1
    order, merged = counting(count), scratch(count)
    while length < count:
        for first in range(0, count, 2 * length):
            middle, end = min(first + length, count), min(first + 2 * length, count)
            left, right = first, middle
            for place in range(first, end):
                one, other = order[left], order[min(right, end - 1)]
                takes_right = (left == middle) | ((right < end) & (keys[other] < keys[one]))
                merged[place] = other if takes_right else one
                left += not takes_right
                right += takes_right
        order, merged = merged, order
        length *= 2
    return order
