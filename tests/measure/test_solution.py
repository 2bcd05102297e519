import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dunlab.core.grid import framed
from dunlab.model.tiles import DOOR, KEY, ONE_WAY_DOOR, Pieces
from dunlab.model.ways import Ways, shortest_walk, walk_from
from tests.support import slow
from tests.support.levels import mask


def solved(picture):
    """The walk as `(x, y)`. Keys are a to e, and their doors A to E."""
    floor = mask(picture)
    stride = floor.shape[1] + 2
    signs = framed(np.array([list(map(ord, row)) for row in picture.split()]))
    pieces = Pieces(*np.zeros((4, signs.size), np.uint8))
    for lock in range(5):
        for code, sign in ((KEY, ord("a") + lock), (DOOR, ord("A") + lock)):
            pieces.kinds[signs == sign], pieces.locks[signs == sign] = code, lock + 1
    start, goal = (int((signs == ord(sign)).argmax()) for sign in "<>")
    for facing, sign in enumerate(b"2486"):
        pieces.kinds[signs == sign], pieces.facings[signs == sign] = ONE_WAY_DOOR, facing
    ways = Ways(framed(floor), pieces.kinds, pieces.facings, pieces.locks, stride, 2**5 - 1)
    cells = shortest_walk(ways, walk_from(ways, start), goal)
    return [(cell % stride - 1, cell // stride - 1) for cell in cells.tolist()]


@pytest.mark.parametrize(
    ("picture", "steps"),
    [
        ("<..>", 3),
        ("a.<.A>", 7),
        ("a.<.>A", 2),  # The exit needs no key.
        ("<A>a", -1),
        ("<#>", -1),
        ("<6>", 2),
        ("<4>", -1),
        ("<2>", -1),  # A one-way door is not passed sideways.
        ("<4> ...", 4),
        ("a4<A>", -1),  # There is no way back with the key.
        ("a....<A> #####...", 4),  # Going round is shorter than fetching the key.
        ("a...<.b ##A#### ##B>###", 13),  # The key to the second door comes first.
        ("a.....<.a ######A## ######>##", 6),  # The nearer of two keys.
    ],
)
def test_lengths(picture, steps):
    assert len(solved(picture)) - 1 == steps


@settings(max_examples=300)
@given(st.integers(0, 10**6), st.integers(0, 20))
def test_the_solution_can_be_walked_and_nothing_is_shorter(seed, doors):
    random = np.random.default_rng(seed)
    signs = ["<", ">", *"abcde", *random.choice(list("ABCDEABCDEab"), doors)]
    signs += list(random.choice([".", "#"], 63 - len(signs), p=[0.75, 0.25]))
    rows = random.permutation(signs).reshape(7, 9)
    picture = "\n".join(map("".join, rows))
    where = {(x, y): sign for (y, x), sign in np.ndenumerate(rows) if sign != "#"}
    start, goal = (next(tile for tile in where if where[tile] == sign) for sign in "<>")
    keys = {tile: sign for tile, sign in where.items() if sign.islower()}
    locked = {tile: sign.lower() for tile, sign in where.items() if sign.isupper()}

    walk = solved(picture)
    shortest = slow.solution_length(start, goal, set(where), keys, locked)
    assert (len(walk) - 1 if walk else None) == shortest, picture
    assert not walk or (walk[0], walk[-1]) == (start, goal)
    for step, (tile, after) in enumerate(itertools.pairwise(walk), 1):
        assert after in where and after in slow.beside(tile)
        assert after not in locked or locked[after] in map(keys.get, walk[:step])
