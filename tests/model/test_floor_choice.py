"""The one notation for the floors of a drawing, a vault or a piece."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dunlab import DunlabError
from dunlab.model.floor_choice import is_on_floor, tidy_floor_choice
from dunlab.model.vaults import read_vaults, tidy_vaults


@pytest.mark.parametrize(
    ("given", "floors"),
    [
        ("", [1, 2, 3, 4, 5]),
        ("All", [1, 2, 3, 4, 5]),
        ("first", [1]),
        (" LAST ", [5]),
        (3, [3]),
        ("1,4", [1, 4]),
        ("first 3 .. last", [1, 3, 4, 5]),
        ([2, "last"], [2, 5]),
        (range(2, 4), [2, 3]),
        ("4..9", [4, 5]),
        ("7..last", []),
    ],
)
def test_a_choice_among_five_floors(given, floors):
    choice = tidy_floor_choice("floors", given)
    assert [number for number in range(1, 6) if is_on_floor(choice, number, 5)] == floors


@pytest.mark.parametrize(
    "given",
    ["0", "101", "4..2", "last..2", "2-4", "boss", "1..", "٣", 2.5, True, None, [[1]], 10**5000],
    ids=lambda given: type(given).__name__,
)
def test_a_bad_choice_is_told_what_it_may_be(given):
    with pytest.raises(DunlabError, match=r"^floors must be first, last, a number from 1 to 100"):
        tidy_floor_choice("floors", given)


@pytest.mark.parametrize("given", ["1," * 10**6, range(1, 10**12)], ids=["text", "range"])
def test_a_vast_choice_is_refused(given):
    with pytest.raises(DunlabError, match="at most 400 characters"):
        tidy_floor_choice("floors", given)


_PARTS = st.sampled_from(["first", "last", "1", "07", "100", "..", ",", " ", "-", "all"])


@given(st.lists(_PARTS, max_size=8).map("".join) | st.text(max_size=8))
def test_any_text_is_refused_or_settles_and_survives_a_vaults_heading(text):
    choice = ""
    with suppress(DunlabError):
        choice = tidy_floor_choice("floors", text)
    assert tidy_floor_choice("floors", choice) == choice
    written = tidy_vaults("vaults", f"[A] floors {choice or 'all'}, required\n#.#")
    assert [(each.floors, each.required) for each in read_vaults(written)] == [(choice, True)]


def test_a_vault_with_bad_floors_is_named():
    with pytest.raises(DunlabError, match=r"floors of vault 2 of vaults must be .* not 'top'"):
        tidy_vaults("vaults", "#.#\n\n[B] floors top\n#.#")
