"""The text of `vaults`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dunlab import DunlabError, Recipe
from dunlab.model.vaults import Vault, VaultRole, read_vaults, tidy_vaults, write_vaults
from tests.support.levels import drawings

NAMES = st.text("ab <&=[,é", max_size=12).map(lambda name: " ".join(name.split()))
ROLES = st.sets(st.sampled_from(VaultRole)).map(lambda on: tuple(r for r in VaultRole if r in on))
VAULTS = st.builds(Vault, drawings("#.?+$A"), NAMES, *[st.booleans()] * 3, ROLES)


def tidy(text):
    return tidy_vaults("vaults", text)


@given(st.lists(VAULTS, max_size=4), st.sampled_from(["\n", "\r\n", "  \n\t"]))
def test_what_is_written_is_read_back_whatever_the_line_ends(vaults, end):
    text = write_vaults(vaults)
    assert read_vaults(text) == tuple(vaults)
    assert tidy(("\n" + text).replace("\n", end)) == text


@given(st.lists(st.sampled_from([*"[]#.?,\n\n \r\x0c\ufeffé", "exit", "dead end"])).map("".join))
def test_any_text_is_refused_in_one_line_or_tidied_once_and_for_all(text):
    try:
        tidied = tidy(text)
    except DunlabError as error:
        assert "vaults" in str(error) and "\n" not in str(error)
    else:
        assert tidy(tidied) == tidied


def test_a_heading_needs_no_blank_line_and_no_particular_case():
    first, second = read_vaults("#.#\n[ Old  well ]Required,DEAD  END,\n\n  #+#")
    assert first == Vault("#.#")
    assert second == Vault("#+#", "Old well", required=True, roles=(VaultRole.DEAD_END,))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#.#\n\n##\n#(", r"Vault 2 of vaults has '\(' at row 1, column 1"),
        ("[Well\n#.#", "needs a ] after its name"),
        ("[Well] requierd\n#.#", "has the option 'requierd'"),
        ("[Well]\n[Pit]\n#.#", "Vault 1 of vaults has a heading and no rows"),
        (f"[{'x' * 41}]\n#.#", "at most 40 printable"),
        ("." * 65, "at most 64 tiles a side, and is 65 x 1"),
        (".\n\n" * 65, "at most 64, not 65"),
        ("." * 40_001, "at most 40,000 characters"),
        (["#.#"], "must be text"),
    ],
    ids=range(9),
)
def test_bad_vaults_are_refused_with_the_cause(text, message):
    with pytest.raises(DunlabError, match=message):
        Recipe.of("rooms", vaults=text)
