import pytest
from hypothesis import given
from hypothesis import strategies as st

import dunlab
from dunlab.cli import main
from dunlab.recipes.kept import (
    LINK_FIELD,
    MOST_LOOKS,
    Look,
    looks_field,
    looks_in,
    read_looks,
    write_looks,
)
from dunlab.recipes.links import Notices, split_link
from dunlab.recipes.stack import Stack

CAVE = dunlab.Recipe.of("cave", seed="old, deep mine", loops=3)


@given(st.text())
def test_any_name_comes_back_as_one_line(typed):
    look = Look.of(CAVE).named(f"a{typed}")
    assert looks_in(looks_field([look])) == (look,)
    assert len(write_looks([look]).splitlines()) == 1


def test_a_look_holds_its_floors():
    look = Look.of(CAVE, Stack.of(CAVE, 3, {"width": 30}), 2)
    floors = dunlab.floors(CAVE, 3, to={"width": 30})
    assert look.levels() == floors and dunlab.from_link(look.link) == floors[1]


def test_another_seed_is_the_same_tuning_and_another_ramp_is_not():
    tuning = Look.of(CAVE).tuning
    assert Look.of(CAVE.replace(seed=2), Stack(4), 3).tuning == tuning
    assert Look.of(CAVE, Stack.of(CAVE, 4, {"loops": 1})).tuning != tuning


def test_a_list_as_someone_would_type_it():
    typed = "  seed=1 First  one\r\n\r\nseed=1 Again\nseed=2"
    assert read_looks(typed) == [Look("seed=1", "First one"), Look("seed=2", "No name")]


def test_too_many_or_a_cut_list_is_refused():
    field = looks_field(Look(f"seed={seed}") for seed in range(MOST_LOOKS + 1))
    with pytest.raises(dunlab.DunlabError, match="51 looks, and the most is 50"):
        looks_in(field)
    with pytest.raises(dunlab.DunlabError, match="damaged or incomplete"):
        looks_in(field[:-9])


# As it was first written. It must open as these looks for ever.
SENT = (
    "v=2&page=compare&compare.mode=kept&compare.looks=z-eNpVzD0OQEAQhuHeKbYxPSKq6SSOIYvxE2tHdmR"
    "r13A9J7FWpZ1nvtdjDhNZcvpgh732BEI0YAWGeRcsgOyAmar1tquXEx8WY0D34sHomDdJizorgW0b5deM.kUn7sxiQ"
    "7lfJfx85SYe7.MSNWtj5AF5RjPQ&generator=cave&seed=7&loops=3&end=1"
)
GOBLINS = dunlab.floors("rooms", 3, seed="goblin", locks=2, to={"rooms": 15})


def test_a_link_of_looks_opens_as_it_always_did():
    cave, halls = looks_in(split_link(SENT, Notices())[LINK_FIELD])
    assert (cave.name, cave.levels()) == ("Damp cave", [dunlab.generate("cave", seed=7, loops=3)])
    assert (halls.name, halls.levels(), halls.level()) == ("Goblin’s halls", GOBLINS, GOBLINS[1])


def test_the_command_line_opens_every_look_of_a_link(capsys, tmp_path):
    assert main(["open", SENT]) == 0
    headings = [
        line for line in capsys.readouterr().out.splitlines() if line[:4] in ("Damp", "Gobl")
    ]
    assert headings == ["Damp cave", *(f"Goblin’s halls, floor {n}" for n in (1, 2, 3))]
    assert main(["open", SENT, "--output", str(tmp_path / "looks.html")]) == 0
    assert "<title>Damp cave, Goblin’s halls" in (tmp_path / "looks.html").read_text("utf-8")
