"""A marked function gives the same results compiled and uncompiled."""

from typing import NamedTuple

import numpy as np
import pytest

from dunlab.core import jit
from dunlab.core.compiling import machine_code, plain

BYTES = np.array([3, 200, 255], np.uint8)
MULTIPLIER = np.uint64(6364136223846793005)


def compile_for(marked, *arguments):
    machine_code.load_or_compile(marked, machine_code.kinds_of(marked, arguments))


@pytest.fixture(params=["compiled", "plain"])
def call(request):
    def run(function, *arguments):
        if request.param == "plain":
            return plain.run(function.marked, arguments)
        compile_for(function.marked, *arguments)
        return function.marked.machine_code(*arguments)

    return run


class Pair(NamedTuple):
    values: np.ndarray
    scale: int


@jit.inner
def double(number):
    return 2 * number


@jit.kernel
def read_narrow(small, large):
    total = 0
    for value in small:
        total += value * value
    return small[0] - small[1], small[1] + small[2], large[0] * large[0], total, BYTES[2] << 8


@jit.kernel
def store_too_much(small, large):
    small[0], large[0] = 257, 2**31
    small[1] -= 201
    small[2] = small[3] = -2
    return np.uint8(small[1] + 2) - 2, np.uint32(small[0] - 2), np.int8(small[1])


@jit.kernel
def count_flags(flags):
    return flags[0] + flags[1] + (flags[0] > flags[2]), ~flags[0], ~flags[2]


@jit.inner
def advance(stream):
    stream[0] = stream[0] * MULTIPLIER + np.uint64(-1)
    return int(stream[0] >> np.uint64(60)) - 100, int(stream[0])


@jit.kernel
def scaled(pair, offset=1):
    return Pair(pair.values, double(pair.scale) + offset)


@jit.inner
def scaled_twice(pair):
    return scaled(scaled(pair))


def test_narrow_elements_are_read_as_wide_integers(call):
    found = call(read_narrow, BYTES.copy(), np.array([2**30], np.int32))
    assert found == (-197, 455, 2**60, 9 + 200**2 + 255**2, 255 * 256)
    assert {type(value) for value in found} == {int}


def test_stores_and_casts_wrap_round(call):
    small, large = np.array([0, 200, 0, 0], np.uint8), np.zeros(1, np.int32)
    assert call(store_too_much, small, large) == (-1, 2**32 - 1, -1)
    assert (small.tolist(), large.tolist()) == ([1, 255, 254, 254], [-(2**31)])


def test_booleans_add_up_and_invert(call):
    assert call(count_flags, np.array([True, True, False])) == (3, False, True)


def test_a_stream_wraps_round_at_64_bits(call):
    stream = np.array([2**63 + 1], np.uint64)
    state = ((2**63 + 1) * int(MULTIPLIER) - 1) % 2**64
    assert state >= 2**63
    assert call(advance, stream) == ((state >> 60) - 100, state - 2**64)
    assert int(stream[0]) == state


def test_either_mark_calls_the_other_and_is_called_from_python(call):
    assert call(double, np.uint8(200)) == 400
    assert call(scaled, Pair(BYTES, np.int32(2**30))).scale == 2**31 + 1
    found = call(scaled_twice, Pair(BYTES, 5))
    assert (type(found), found.scale) == (Pair, 23)


def test_arguments_may_be_named():
    assert scaled(offset=5, pair=Pair(BYTES, 1)).scale == 7


def test_one_version_serves_all_integers():
    for number in (1, np.int32(1), np.uint8(1)):
        compile_for(double.marked, number)
    assert len(double.marked.machine_code.signatures) == 1


def test_a_call_that_is_stopped_leaves_its_arguments_as_they_were():
    @jit.kernel
    def count_for_ever(pair):
        while True:
            pair.values[0] += 1

    values = np.array([7])
    with pytest.raises(plain.StoppedError):
        plain.run(count_for_ever.marked, (Pair(values, 0),), lambda: values[0] > 7)
    assert values.tolist() == [7]


def test_an_error_names_the_line_in_the_source():
    with pytest.raises(IndexError) as error:
        plain.run(count_flags.marked, (np.array([True]),))
    assert "flags[0] + flags[1]" in str(error.traceback[-1].statement)
