"""Drawings as people type them, and as settings in links, files and flags."""

import json
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dunlab
from dunlab import DunlabError, Recipe
from dunlab.cli import main
from dunlab.formats.native.recipe_file import read_recipe_file, write_recipe_file
from dunlab.model.drawing import read_drawing, tidy_drawing
from dunlab.recipes.packing import packed, unpacked
from tests.support.levels import drawings, floor_rows

ROOM = "#####\n#.$.#\n#...#\n#####"


@pytest.mark.parametrize(
    "typed",
    [
        f"\n{ROOM}\n\n",
        ROOM.replace("\n", "\r\n"),
        "\ufeff" + ROOM.replace("\n", " \t\n"),
        "\n    " + ROOM.replace("\n", "\n    ") + "\n",
    ],
)
def test_a_drawing_as_it_is_typed_reads_like_a_clean_one(typed):
    assert tidy_drawing("drawing", typed) == ROOM


def test_what_the_text_does_not_cover_is_undecided():
    drawing = read_drawing(tidy_drawing("drawing", "?#<\n\n.~Ok"))
    assert floor_rows(drawing.decided) == ["#..#", "####", "...."]
    assert floor_rows(drawing.floor) == ["##.#", "####", ".##."]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("###\n#é#", "'é' at row 1, column 1"),
        ("###\n## #", "' ' at row 1, column 2"),
        (["###"], "must be text"),
        pytest.param("?" * 513, "at most 512 tiles a side", id="wide"),
        pytest.param("?\n" * 513, "at most 512 tiles a side", id="tall"),
        pytest.param("?" * 10**6, "at most 512 tiles a side", id="huge"),
        pytest.param(("#" * 200 + "\n") * 100, "at most 16,384 drawn tiles", id="full"),
    ],
)
def test_a_bad_drawing_is_told_where(given, cause):
    with pytest.raises(DunlabError, match=cause):
        tidy_drawing("drawing", given)


@given(st.text("#.?<a \t\r\n\x0c\u2028é", max_size=20) | drawings("#.?$"))
def test_tidying_twice_changes_nothing(text):
    with suppress(DunlabError):
        tidy = tidy_drawing("drawing", text)
        assert tidy_drawing("drawing", tidy) == tidy
        assert read_drawing(tidy).decided.sum() == len("".join(text.replace("?", "").split()))


@given(st.text(min_size=1), st.integers(1, 12))
def test_packed_text_comes_back_whole_or_not_at_all(text, cut):
    field = packed(text)
    assert unpacked("drawing", field) == text and quote(field) == field
    with pytest.raises(DunlabError, match="drawing is damaged"):
        unpacked("drawing", field[: max(len(field) - cut, 2)])


def test_a_link_cannot_unpack_to_more_than_a_drawing_may_hold():
    with pytest.raises(DunlabError, match="too long"):
        unpacked("drawing", packed("?" * 10**7))


def test_a_drawing_is_part_of_links_files_and_flags(tmp_path, capfd):
    level = dunlab.generate("example", example=ROOM, width=12, height=9)
    assert dunlab.from_link(level.link) == level
    assert dunlab.from_link(f"generator=example&width=12&height=9&example={quote(ROOM)}") == level
    assert ROOM.encode() in (file := write_recipe_file(level.recipe))
    assert read_recipe_file(file)[0] == level.recipe

    (tmp_path / "room.txt").write_text(ROOM)
    flags = ["--width=12", "--height=9", "--format=json", "--example", str(tmp_path / "room.txt")]
    assert main(["generate", "example", *flags]) == 0
    assert json.loads(capfd.readouterr().out)["link"] == level.link


def test_a_drawing_is_no_knob():
    with pytest.raises(DunlabError, match="example is a drawing, so it cannot be turned"):
        dunlab.tune(Recipe.of("example"), "loops > 1", unlock="example")
