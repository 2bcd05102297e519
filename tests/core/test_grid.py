"""The grid's kernels on small pictures, and against SciPy."""

import numpy as np
import pytest
from scipy import ndimage

from dunlab.core.arrays import cells_holding, cells_where
from dunlab.core.grid import framed, unframed
from dunlab.core.regions import label_regions


def labelled(floor):
    stride = floor.shape[1] + 2
    labels, sizes = label_regions(framed(floor), stride)
    return unframed(labels, stride), sizes


def test_regions_join_by_edges_only_and_are_numbered_in_row_order():
    picture = [
        "1#2#1#33",
        "1###1##3",
        "11111#4#",
        "#####5#6",
    ]
    cells = np.array([list(row) for row in picture])
    labels, sizes = labelled(cells != "#")
    assert ["".join(map(str, row)).replace("0", "#") for row in labels] == picture
    assert sizes.tolist() == [0, 9, 1, 3, 1, 1, 1]


@pytest.mark.parametrize("density", [0, 0.3, 0.6, 0.8, 1])
@pytest.mark.parametrize("shape", [(1, 9), (9, 1), (31, 40)])
def test_regions_are_scipys(shape, density):
    floor = np.random.default_rng(0).random(shape) < density
    labels, sizes = labelled(floor)
    expected = ndimage.label(floor)[0]
    assert np.array_equal(labels, expected)
    assert sizes[1:].tolist() == np.bincount(expected.ravel())[1:].tolist()


def test_marks_are_found_in_whole_eights_and_in_what_is_left_over():
    for size in range(34):
        for share in (0, 0.1, 0.5, 1):
            marks = np.random.default_rng(size).random(size) < share
            assert cells_where(marks).tolist() == np.flatnonzero(marks).tolist()
            codes = np.where(marks, size, size + 1).astype(np.uint8)
            assert cells_holding(codes, size).tolist() == np.flatnonzero(marks).tolist()
