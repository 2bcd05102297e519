import itertools
import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from dunlab.core.grid import cell_at, framed, unframed
from dunlab.measure.sight import longest_sightline, visible_from
from tests.support import slow
from tests.support.levels import mask

FLOORS = st.builds(
    lambda seed, width, height, share: np.random.default_rng(seed).random((height, width)) < share,
    st.integers(0, 10**6),
    st.integers(1, 17),
    st.integers(1, 13),
    st.sampled_from([0.5, 0.7, 0.8, 0.9, 0.97, 1]),
)


def seen_from(floor, x, y):
    stride = floor.shape[1] + 2
    return slow.tiles_of(
        unframed(visible_from(framed(floor), stride, cell_at(x, y, stride)), stride)
    )


def longest(floor):
    return longest_sightline(framed(floor), floor.shape[1] + 2)


def test_a_pillar_casts_a_shadow_and_so_does_its_corner():
    picture = """
        ooooooooo
        ooooo....
        ooo#.....
        ooooo....
        o#.ooo#..
        #...ooo.."""
    assert seen_from(mask(picture), 0, 2) == slow.tiles_of(mask(picture.replace(".", "#")))


@given(FLOORS)
def test_sight_is_the_test_of_one_pair_and_is_mutual(floor):
    tiles = slow.tiles_of(floor)
    views = {tile: seen_from(floor, *tile) for tile in tiles}
    for tile in sorted(tiles)[::3]:
        assert views[tile] == {other for other in tiles if slow.sees(tiles, tile, other)}
    assert all(tile in views[other] for tile in tiles for other in views[tile])


@given(FLOORS)
def test_the_longest_sightline_is_that_of_the_farthest_pair(floor):
    tiles = slow.tiles_of(floor)
    pairs = sorted(itertools.combinations(tiles, 2), key=lambda pair: -math.dist(*pair))
    farthest = next((math.dist(*pair) for pair in pairs if slow.sees(tiles, *pair)), 0)
    assert longest(floor) == math.ceil(farthest)


def test_past_a_hundred_tiles_only_straight_lines_count():
    assert longest(np.ones((60, 80), bool)) == 99  # corner to corner
    assert longest(np.ones((90, 90), bool)) == 126
    assert longest(np.ones((60, 95), bool)) == 100
    assert longest(np.ones((60, 300), bool)) == 299


def test_nothing_is_seen_from_inside_a_wall():
    assert seen_from(mask(".#."), 1, 0) == set()
