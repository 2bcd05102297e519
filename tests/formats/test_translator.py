"""What the translator refuses and how it says so, and that stand-ins do what they stand for."""

import inspect
import sys
import textwrap

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import dunlab
from dunlab.core import rng, walks
from dunlab.core.arrays import cells_where, count_true, first_true, ints_of
from dunlab.core.grid import framed
from dunlab.formats.ports import LANGUAGES, port, why_no_port
from dunlab.formats.ports.portable import plugin_stand_ins as planes
from dunlab.formats.ports.portable import stand_ins
from dunlab.formats.ports.translator import source
from dunlab.formats.ports.translator.program import Program
from dunlab.generators import GENERATORS
from dunlab.plugins.loading import load_file

PLUGIN = """\
import collections, dataclasses, functools, math, random
import numpy as np
import dunlab
{top}
@dunlab.generator("odd")
class Odd(dunlab.Settings):
    def carve(self, width, height, rng):
        floor = np.ones((height, width), bool)
{body}
        return floor
"""
# Each case is the code above the class, the code in `carve`, and a part of the message. The line at
# fault ends in `#!`.
REFUSED = [
    ("", "xs = [x for x in range(3)]  #!", "`[x for x in range(3)]` is outside"),
    ("", "seen = {1: 2}  #!", "`{1: 2}` is outside"),
    ("", "try:  #!\n    pass\nfinally:\n    pass", "`try:` is outside"),
    ("", "def inner():  #!\n    pass", "`def inner():` is outside"),
    ("", "for n in range(3):  #!\n    pass\nelse:\n    pass", "has an `else`"),
    ("", "for n, x in enumerate((1, 2)):  #!\n    pass", "`enumerate` is not among"),
    ("", "rooms = []  #!", "`[]` needs a type"),
    ("", "if width:\n    x = 1\nfloor[0, x] = 0  #!", "`x` needs a value before the block"),
    ("", "x = 1\nfor x in range(3):  #!\n    floor[0, x] = 0", "`x` is set elsewhere too"),
    ("", "x = 0\nx += 0.5  #!", "is float, where int is needed"),
    ("", "x = width or 3  #!", "`width` is int, where bool is needed"),
    ("", "x = 0 < rng.below(3) < 2  #!", "has a call in the middle"),
    ("", "x = rng.chance(0.5) | rng.chance(0.5)  #!", "has a call that a port would skip"),
    ("", "floor[rng.below(3), 0] |= True  #!", "has a call on its left"),
    ("", "x = random.randint(1, 3)  #!", "`random.randint` is not among"),
    ("", "x = math.sin(width)  #!", "`math.sin` is not among"),
    ("", "x = round(width / 2)  #!", "`round` is not among"),
    ("", "x = width**0.5  #!", "`width ** 0.5` is outside"),
    ("", "x = width / 2 % 3  #!", "`width / 2 % 3` is outside"),
    ("", "x = dunlab.generate('cave')  #!", "`dunlab.generate` is not among"),
    ("", "x = self.theme  #!", "`self.theme` is outside"),
    ("", "x = len(self.pieces)  #!", "`self.pieces` is held in another form"),
    ("", "x = 'A'.lower()  #!", "is a method of text"),
    ("", "größe = 3  #!", "`größe` needs a name of English letters"),
    ("", "x = len('🌲')  #!", "a character that languages count differently"),
    ("", "x = math.inf  #!", "a number that is too large"),
    ("", "x = 2**64  #!", "a number that is too large"),
    ("", "x = (width * 73856093) ^ height  #!", "`width * 73856093` may grow too large"),
    ("FACTOR = 1103515245", "x = 1\nx *= FACTOR  #!", "`x *= FACTOR` may grow too large"),
    ("", "x = width & 0xFFFFFFFF  #!", "more than the 31 bits"),
    ("", "x = floor[0, 0] + floor[0, 1]  #!", "does sums on two truths"),
    ("", "x = floor[0, 0] if width else 0  #!", "has a truth where a number is needed"),
    ("", "x = ~floor[0, 0]  #!", "Use `not`"),
    ("", "x = np.zeros((height, width))  #!", "is no array of bool"),
    ("", "x = np.full((height, width), 1)  #!", "is no array of bool"),
    ("", "x = np.zeros(width, bool)  #!", "is outside the subset"),
    ("", "floor[::2, 1] = False  #!", "is a slice with a step"),
    ("", "part = floor[1:3, 1:3]  #!", "`floor[1:3, 1:3]` is a slice"),
    ("", "floor[floor] = False  #!", "`floor` is Plane, where int is needed"),
    ("", "floor |= floor  #!", "Use a loop"),
    ("", "x = floor.sum(axis=0)  #!", "`floor.sum(axis=0)` is outside"),
    ("", "return 1  #!", "`1` is int, where Plane is needed"),
    ("TABLE = np.array([200], np.uint8)", "x = TABLE[0] * 2  #!", "NumPy array from outside"),
    ("SIZES = {'a': 1}", "key = 'a'\nx = SIZES[key]  #!", "`SIZES[key]` needs a tuple"),
    ("SIZES = {1: 1}", "for x in SIZES:  #!\n    break", "`SIZES` cannot be looped over"),
    ("SIDES = [1, 2]", "rng.shuffle(SIDES)  #!", "`SIDES` cannot be changed"),
    ("SIDES = [[1], [2]]", "row = SIDES[0]\nrow[0] = 2  #!", "`row` cannot be changed"),
    ("class C:\n    n = 0", "C.n += 1  #!", "would keep its value into the next level"),
    ("", "xs = [1]\nfor x in xs:\n    xs.remove(x)  #!", "changes the list that its loop is over"),
    ("def f(xs=[1]):\n    xs.append(1)  #!", "f()", "`xs` cannot be changed"),
    ("def f(n):  #!\n    if n:\n        return 1", "f(1)", "needs a `return` with a value"),
    ("def f(n):\n    if n:\n        return\n    return 1  #!", "f(1)", "where None is needed"),
    ("def f(n):\n    return n and f(n)  #!", "f(False)", "calls itself"),
    ("def f(*ns):\n    pass", "f(1)  #!", "takes any number of arguments"),
    ("def f(g):  #!\n    pass", "f(abs)", "has a `g` that a port cannot hold"),
    ("def f():\n    return 1, 2", "x = f()[-1]  #!", "indexes what a call gives"),
    ("f = lambda: 1  #!", "f()", "A `lambda` is outside"),
    ("@functools.cache\ndef f(rng):\n    return rng.below(9)", "f(rng)  #!", "has a decorator"),
    ("n = 1\ndef g(n):\n    def f():  #!\n        return n\n    return f\nf = g(2)", "f()", "`n`"),
    ("P = collections.namedtuple('P', 'x')", "p = P(1)  #!", "`P` is neither a plain"),
    (
        "@dataclasses.dataclass\nclass P:\n    x: int\n    def __post_init__(self): pass  #!",
        "p = P(1)",
        "can only hold plain fields",
    ),
]


@pytest.fixture
def plugin(tmp_path, monkeypatch, registries):
    monkeypatch.setattr(sys, "path", [*sys.path])

    def load(top, body):
        text = PLUGIN.format(top=top, body=textwrap.indent(body, " " * 8))
        (tmp_path / "odd.py").write_text(text, encoding="utf-8")
        load_file(tmp_path / "odd.py")
        return text

    return load


@pytest.mark.parametrize(("top", "body", "said"), REFUSED, ids=[each[2] for each in REFUSED])
def test_code_outside_the_subset_is_told_its_file_line_and_construct(plugin, top, body, said):
    line = plugin(top, body).partition("#!")[0].count("\n") + 1
    message = why_no_port(GENERATORS["odd"])
    assert f" odd.py, line {line}: " in message and said in message


def test_a_port_is_never_made_from_text_that_python_has_not_loaded(plugin, tmp_path):
    text = plugin("", "floor[1, 1] = False")
    (tmp_path / "odd.py").write_text(text.replace("[1, 1]", "[2, 1]"))
    assert "odd.py has changed since `carve` was loaded" in why_no_port(GENERATORS["odd"])


def stage_with_a_set(count: int) -> int:
    return len({count})


def test_dunlabs_own_code_is_told_in_the_same_way(monkeypatch):
    monkeypatch.setattr(source.SourceFile, "is_of_dunlab", True)
    line = stage_with_a_set.__code__.co_firstlineno + 1
    with pytest.raises(source.NotPortableError, match=rf"translator.py, line {line}: `{{count}}`"):
        Program(GENERATORS["cave"], LANGUAGES["csharp"](), {}).add(stage_with_a_set)


@pytest.mark.parametrize("generator", GENERATORS)
def test_every_generator_is_inside_the_subset(generator):
    [content] = port(dunlab.Recipe.of(generator), "javascript").values()
    assert b"function makeLevel(" in content


masks = arrays(bool, st.integers(1, 40))
numbers = arrays(np.int32, st.integers(1, 40), elements=st.integers(-9, 9))
maps = arrays(bool, st.tuples(st.integers(1, 7), st.integers(1, 7)))
ends = st.integers(-9, 9)


@given(masks, numbers, ends)
def test_the_stand_ins_for_whole_arrays_equal_numpy(mask, values, value):
    calls = [(each, mask) for each in (count_true, first_true, cells_where)]
    calls.append((ints_of, values.tolist()))
    pairs = [(stand_ins.STAND_INS[real](given), real(given)) for real, given in calls]
    other = mask[::-1]
    pairs += [
        (stand_ins.mask_and(mask, other), mask & other),
        (stand_ins.mask_or(mask, other), mask | other),
        (stand_ins.mask_not(mask), ~mask),
        (stand_ins.where_equal(values, value), values == value),
        (stand_ins.where_not(values, value), values != value),
        (stand_ins.where_below(values, value), values < value),
        (stand_ins.where_at_most(values, value), values <= value),
        (stand_ins.where_above(values, value), values > value),
        (stand_ins.where_at_least(values, value), values >= value),
    ]
    assert [n for n, pair in enumerate(pairs) if not np.array_equal(*pair)] == []


@given(maps, st.integers(1, 3), st.integers(0, 9))
def test_the_stand_in_for_a_walk_equals_the_kernel(floor, count, limit):
    passable, results = framed(floor), []
    sources = cells_where(passable)[:count]
    for spread in (walks.spread, stand_ins.spread):
        steps, queue = walks.unwalked(passable), np.zeros(len(passable), np.int32)
        queue[: len(sources)] = sources
        reached = spread(steps, floor.shape[1] + 2, queue, len(sources), limit)
        results.append((steps.tolist(), queue[:reached].tolist()))
    assert results[0] == results[1]


def test_the_stand_in_for_a_draw_that_may_not_be_wanted_equals_the_kernel():
    ours, real = rng.open_stream(5), rng.open_stream(5)
    for is_wanted in (True, False, False, True, True):
        drawn = stand_ins.draw_if(ours, is_wanted), rng.draw_if(real, is_wanted)
        assert ours == real and (drawn[0] == drawn[1] or not is_wanted)


def test_each_stand_in_takes_the_same_arguments():
    for real, ours in stand_ins.STAND_INS.items():
        assert [*inspect.signature(real).parameters] == [*inspect.signature(ours).parameters]


@given(maps, ends, ends, ends, ends, st.booleans())
def test_the_stand_in_for_a_plug_ins_map_equals_numpy(floor, top, bottom, left, right, value):
    plane = planes.Plane(floor.flatten(), *floor.shape[::-1])
    assert (
        planes.count_plane(plane, top, bottom, left, right) == floor[top:bottom, left:right].sum()
    )
    planes.fill_plane(plane, top, bottom, left, right, value)
    floor[top:bottom, left:right] = value
    try:
        expected = floor[top, left]
    except IndexError:
        with pytest.raises(ValueError, match="out of range"):
            planes.plane_at(plane, top, left)
    else:
        assert planes.plane_at(plane, top, left) == expected
        planes.fill_plane(plane, top, planes.JUST_ONE, left, right, not value)
        floor[top, left:right] = not value
    assert np.array_equal(plane.tiles, floor.ravel())


@given(st.integers(-(2**63), 2**63 - 1), st.integers(1, 2**40), st.floats(0, 1))
def test_the_stand_ins_for_rng_equal_it(seed, limit, share):
    real, stream, items, others = dunlab.Rng(seed), rng.open_stream(seed), [*"abcde"], [*"abcde"]
    real.shuffle(items)
    planes.shuffle(stream, others)
    assert items == others
    assert planes.below(stream, limit) == real.below(limit)
    assert planes.any_between(stream, -3, limit) == real.between(-3, limit)
    assert planes.chance(stream, share) == real.chance(share)
    assert planes.choice(stream, items) == real.choice(items)
    field, expected = planes.noise(stream, 3, 2), real.noise(3, 2)
    assert planes.noise_at(field, 1, -1) == expected[1, -1]
    assert np.array_equal(planes.noise_plane(field, share, False).tiles, expected.ravel() > share)
