"""Disjoint sets of numbers, in an array that holds each member's parent.

One member of each set is its own parent, and stands for the set. `join` keeps the lower.
"""

import numpy as np
from numpy.typing import NDArray

from dunlab.core.jit import inner, wide


@inner
def find(sets: NDArray[np.int32], member: int) -> int:
    """The member that stands for a set."""
    # Few are more than three hops away, and taking those untested spares mispredicted branches.
    root = sets[np.uint32(sets[np.uint32(sets[np.uint32(member)])])]
    while sets[np.uint32(root)] != root:
        above = sets[np.uint32(sets[np.uint32(root)])]
        sets[np.uint32(root)] = above
        root = above
    sets[np.uint32(member)] = root
    return wide(root)


@inner
def join(sets: NDArray[np.int32], one: int, other: int) -> bool:
    """Merge two members' sets, and say whether they were apart."""
    one, other = find(sets, one), find(sets, other)
    sets[np.uint32(max(one, other))] = min(one, other)
    return one != other
