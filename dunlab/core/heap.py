"""A binary heap in two arrays. The lowest key is at index 0, and the lowest item among equals."""

from dunlab.core.arrays import Ints, Longs
from dunlab.core.jit import inner


@inner
def heap_push(keys: Longs, items: Ints, size: int, key: int, item: int) -> None:
    """Add an item to a heap that holds `size` of them. The caller keeps the count."""
    place = size
    while place > 0:
        parent = (place - 1) >> 1
        if keys[parent] < key or (keys[parent] == key and items[parent] < item):
            break
        keys[place], items[place] = keys[parent], items[parent]
        place = parent
    keys[place], items[place] = key, item


@inner
def heap_pop(keys: Longs, items: Ints, size: int) -> None:
    """Remove the first item of a heap that holds `size` of them."""
    last, place = size - 1, 0
    while 2 * place + 1 < last:
        child = 2 * place + 1
        other = child + 1
        is_tie = keys[other] == keys[child]
        if other < last and (items[other] < items[child] if is_tie else keys[other] < keys[child]):
            child = other
        if keys[last] < keys[child] or (keys[last] == keys[child] and items[last] < items[child]):
            break
        keys[place], items[place] = keys[child], items[child]
        place = child
    keys[place], items[place] = keys[last], items[last]
