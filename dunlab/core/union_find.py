"""Disjoint sets of numbers, in an array that holds each member's parent.

One member of each set is its own parent, and stands for the set. `join` keeps the lower of two.
"""

from dunlab.core.arrays import Ints
from dunlab.core.jit import inner


@inner
def find(sets: Ints, member: int) -> int:
    """The member that stands for a set."""
    # Few members are more than three hops away, and untested hops cannot be mispredicted.
    root = sets[sets[sets[member]]]
    while sets[root] != root:
        sets[root] = sets[sets[root]]
        root = sets[root]
    sets[member] = root
    return int(root)


@inner
def join(sets: Ints, one: int, other: int) -> bool:
    """Merge two members' sets, and say whether they were apart."""
    first, second = find(sets, one), find(sets, other)
    sets[max(first, second)] = min(first, second)
    return first != second
