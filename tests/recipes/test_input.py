"""Seeds, seed lists and settings: read as meant, or refused with one plain message."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dunlab import DunlabError, Recipe, from_link, generate
from dunlab.core.seeds import format_seeds, parse_seed, parse_seeds, step_seed
from dunlab.generators import GENERATORS
from tests.support.levels import SEEDS


@pytest.mark.parametrize(
    ("typed", "seed"),
    [(" 7 ", 7), ("+007", 7), ("-1", -1), (np.int8(3), 3), (" a b ", "a b"), ("1.5", "1.5")],
)
def test_a_seed_is_a_number_or_a_trimmed_word(typed, seed):
    assert parse_seed(typed) == seed
    assert type(parse_seed(typed)) is type(seed)


def test_stepping_wraps_round_and_leaves_a_word_by_its_number():
    assert step_seed(2**63 - 1, 1) == -(2**63)
    assert step_seed("goblin", -1) == 3314687


@pytest.mark.parametrize(
    ("text", "seeds"),
    [
        ("3, 7, 10..12, goblin", [3, 7, 10, 11, 12, "goblin"]),
        ("2..-1", [2, 1, 0, -1]),
        ("1 ... 2; 4…5", [1, 2, 4, 5]),
        ("1\r\n2\n\n3,", [1, 2, 3]),
        ("100,200,300", [100, 200, 300]),
        ("1..2, 100", [1, 2, 100]),
        ('old mine, "a, b", "1..2", "say ""hi"""', ["old mine", "a, b", "1..2", 'say "hi"']),
        (" , ", []),
    ],
)
def test_seed_lists(text, seeds):
    assert list(parse_seeds(text, 24)) == seeds


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-10", "write a range as 10..20"),
        ("1 2 3", "Put commas between seeds"),
        ("5..", "not a seed or a range"),
        ("1,000", "two ways"),
        ("0..9,999", "two ways"),
        ("1..20, 31..35", "25 seeds, and the most here is 24"),
        (f"{-(2**63)}..{2**63 - 1}", "the most here is 24"),
        (f"0..{2**63}", "number seed runs from"),
        ('""', "empty"),
    ],
)
def test_a_doubtful_seed_list_is_refused(text, message):
    with pytest.raises(DunlabError, match=message):
        parse_seeds(text, 24)


def test_a_long_range_takes_no_memory():
    assert parse_seeds("1..1000000000", 10**9) == range(1, 10**9 + 1)


LIST_TEXT = st.text('01-+.,;… \t\n"a\0\u00a0', max_size=12)
LISTED = SEEDS | st.integers(0, 4) | st.text('01.,;…- "', min_size=1).filter(str.strip)


@settings(max_examples=300)
@given(st.lists(LISTED.filter(lambda seed: len(str(seed)) < 19).map(parse_seed), max_size=8))
def test_a_written_list_reads_back(seeds):
    assert list(parse_seeds(format_seeds(seeds), 8)) == seeds


@settings(max_examples=500)
@given(LIST_TEXT | st.text(st.characters(exclude_categories=())))
def test_any_text_gives_good_seeds_or_a_dunlab_error(text):
    try:
        seeds = list(parse_seeds(text, 24))
    except DunlabError:
        return
    assert len(seeds) <= 24
    assert list(map(parse_seed, seeds)) == seeds


@pytest.mark.parametrize(
    ("generator", "given_settings", "message"),
    [
        ("cave", {"lops": 2}, "This generator has no setting called 'lops'. Did you mean loops?"),
        ("cave", {"loops": 21}, "loops must be a whole number from 0 to 20, not '21'."),
        ("cave", {"furnish": 2}, "furnish must be true or false, not '2'."),
        ("cave", {"seed": 1.5}, "A seed is a whole number or a word, not '1.5'."),
        ("cave", {"seed": "a\nb"}, r"The seed 'a\nb' holds a control character."),
        ("cave", {"seed": "x" * 101}, "A seed has at most 100 characters, not 101."),
        (
            "arena",
            {"back_colour": "red"},
            "back_colour must be a colour such as 33aa77, not 'red'.",
        ),
    ],
)
def test_a_bad_argument_gets_one_sentence(generator, given_settings, message):
    with pytest.raises(DunlabError) as refused:
        generate(generator, **given_settings)
    assert str(refused.value) == message


def test_numpy_values_as_from_a_table_are_plain_in_the_recipe():
    level = generate(
        "cave", seed=np.int64(7), loops=np.int64(2), density=np.float64(0.5), furnish=np.False_
    )
    assert level.link == generate("cave", seed=7, loops=2, density=0.5, furnish=False).link


ODD = [
    *(None, True, -1, 0, 5, 5.0, 0.5, -0.0, 1e308, float("nan"), float("inf"), 10**5000, 1j),
    *("", "5", "\ud800", "\0", "9" * 5000, b"5", b"\xff", [], [10**5000], {}, object(), range(3)),
    *(Decimal(5), Decimal("sNaN"), Fraction(1, 2), Fraction(10**5000), np.arange(3), np.array(5)),
    *(np.uint64(2**63), np.float32(0.1), np.str_("far"), np.True_, Recipe),
]


@pytest.mark.parametrize("generator", GENERATORS)
def test_an_odd_argument_gives_a_level_that_its_link_reopens_or_a_dunlab_error(generator):
    for name in [
        "seed",
        "self",
        "cls",
        "model_config",
        "\ud800",
        *GENERATORS[generator].params,
    ]:
        for value in ODD:
            try:
                level = generate(generator, **{name: value})
            except DunlabError as error:
                assert len(str(error).encode()) < 400 and "\n" not in str(error)
            else:
                assert from_link(level.link) == level


def test_an_odd_generator_is_a_dunlab_error():
    for value in ODD:
        with pytest.raises(DunlabError, match="generator must be"):
            generate(value)


def test_an_unknown_generator_may_be_a_plug_in_that_is_not_loaded():
    with pytest.raises(DunlabError, match=r"must be .*cave.*, not 'hall'\. .*--plugin"):
        generate("hall")
