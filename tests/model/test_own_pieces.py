import io
import json
import pickle
import tomllib
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dunlab
from dunlab import DunlabError, Recipe
from dunlab.formats.native.recipe_file import read_recipe_file, write_recipe_file
from dunlab.model.own_pieces import FIELDS, LETTERS, read_pieces, tidy_pieces
from dunlab.recipes.links import read_link
from tests.support.own_pieces import BESTIARY, GOBLIN, ODD_NAMES, PILLAR, TABLES


def tidy(given):
    return tidy_pieces("pieces", given)


def test_every_spelling_gives_one_text():
    text = '[[pieces]]\nname = "goblin"\nwhere = "dead end"\nleast = 3\nmost = 3\n'
    text += 'letter = "G"\ncolour = "5fbf4a"\n'
    row = {"Name": " goblin ", "where": "Dead_End", "least": "3", "color": "#5FBF4A", "most": None}
    inline = '\ufeffpieces = [{name = "goblin", where = "dead-end", least = 3.0}]\r\n'
    assert {tidy(each) for each in (text, row, [row], json.dumps([row]), inline)} == {text}
    assert tidy([]) == tidy(" \n") == tidy("[]") == ""


@given(TABLES, st.sampled_from(ODD_NAMES))
def test_a_table_comes_back_from_a_link_and_a_recipe_file(rows, name):
    recipe = Recipe.of("cave", pieces=[*rows, {"name": name}], theme="island")
    assert tidy(recipe.values["pieces"]) == recipe.values["pieces"]
    assert read_link(recipe.link)[:2] == (recipe, [])
    file = write_recipe_file(recipe)
    assert read_recipe_file(file)[0] == recipe
    assert tomllib.loads(file.decode())["pieces"][-1]["name"] == name


@pytest.mark.parametrize(
    "text",
    [
        'name,weight,cost,blocks,notes,HP\nrat,6,,,,2\nogre,1,8,true,"Big, and ""slow""."\nTotal,7',
        '\ufeffsep=;\r\nMy monsters;;\r\n;;\r\n"Name";Weight;Cost;Blocks;Note;;\r\n'
        'rat;6;1;FALSE;;;\r\n;;;;\r\nogre;1;8;TRUE;"Big,\r\nand ""slow"".";;\r\n',
        'Note\t Name \tweight\tcost\tblocks\r\trat\t6.0\rBig, and "slow".\togre\t1\t8\tyes',
    ],
)
def test_a_table_is_read_as_spreadsheets_save_it(text):
    ogre = {"name": "ogre", "weight": 1, "cost": 8, "blocks": True, "note": 'Big, and "slow".'}
    assert tidy(text) == tidy([{"name": "rat", "weight": 6}, ogre])


@given(TABLES, st.sampled_from(ODD_NAMES))
def test_a_table_comes_back_from_csv_and_no_cell_is_a_formula(rows, name):
    odd = {"name": name, "note": "@SUM(A1);=1", "where": "+x", "floors": "1, 3", "colour": "001e05"}
    recipe = Recipe.of("arena", width=5, height=5, pieces=[*rows, *BESTIARY, odd])
    data = dunlab.export(dunlab.floors(recipe, 2)[1], "pieces")["pieces.csv"]
    assert tidy(data.decode()) == recipe.values["pieces"]
    assert b",8," in data and b".0," not in data
    cells = pd.read_csv(io.BytesIO(data), dtype=str).iloc[-1].dropna()
    assert not any(cell[0] in "=+@" or ";=" in cell for cell in cells)


def test_rows_from_pandas_may_have_gaps():
    assert tidy(pd.DataFrame(BESTIARY).to_dict("records")) == tidy(BESTIARY)


_CELLS = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.lists(st.none())
_SCRAPS = st.sampled_from(
    ["[[pieces]]\n", "name", " = ", '"a"', "\n", "[", "{", "}", "]", "least", ",", '"']
)


@given(
    _CELLS
    | st.lists(st.dictionaries(st.sampled_from([*FIELDS, 3, "x"]), _CELLS), max_size=3)
    | st.dictionaries(st.sampled_from(list(FIELDS)), _CELLS, max_size=2).map({"name": "a"}.__or__)
    | st.lists(_SCRAPS).map("".join)
)
def test_anything_is_refused_plainly_or_tidied_for_good(anything):
    text = ""
    with suppress(DunlabError):
        text = tidy(anything)
    assert tidy(text) == text


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([{"least": 2}], "Piece 1: it needs a name"),
        ([{"name": "x" * 41}], "1 to 40 printable"),
        ([{"name": "Secret door"}], "dunlab's own kinds"),
        ([{"name": "wall"}], "dunlab's own kinds"),
        ([{"name": "Dead ends"}], "dunlab's own stats"),
        (
            [GOBLIN, {"name": "GOBLIN"}],
            "Piece 2, 'GOBLIN': its name is the same as that of piece 1",
        ),
        ([{"name": n, "letter": "Z"} for n in "ab"], "its letter is the same"),
        ([GOBLIN | {"letter": "g"}], "stands for our gargoyle"),
        ([GOBLIN | {"least": 7}], "least is 7, which is more than most, 6"),
        ([GOBLIN | {"most": 10_001}], "from 0 to 10000"),
        ([GOBLIN | {"most": True}], "not true or false"),
        ([GOBLIN | {"where": 3}], "where must be text"),
        ([GOBLIN | {"min_depth": 3, "max_depth": 2}], "deeper than"),
        ([GOBLIN | {"spaceing": 2}], "Did you mean spacing"),
        ([GOBLIN | {"weight": 1, "cost": 0}], "cost must be at least 1"),
        ([GOBLIN | {"group": "4..2"}], "a range such as 2..4"),
        ([GOBLIN | {"note": "x" * 501}], "at most 500 printable"),
        ("monster,weight\nrat,6", 'column headed "name"'),
        ("name,spawn weight\nrat,6", "no field called 'spawn weight'"),
        ("name;cost\nrat;1.000", "no separator"),
        ("Title\nname,note\nrat,small, brown", "Line 3 of pieces has a cell with no heading"),
        (["goblin"], "Piece 1 must be like"),
        ([GOBLIN] * 10**6, "at most 64 kinds"),
        ("goblin", "not valid TOML"),
        ("a." * 20_000, "at most 200 dots"),
        ("a = " + "[" * 20_000, "nested too deeply"),
        ("#" * 10**6, "64,000 characters"),
    ],
    ids=range(27),
)
def test_a_fault_is_named(given, message):
    with pytest.raises(DunlabError, match=message):
        tidy(given)


def test_letters_differ_until_they_run_out_and_a_chosen_one_is_kept():
    rows = [{"name": f"goblin {n}"} for n in range(63)] + [{"name": "last", "letter": "G"}]
    letters = [each.letter for each in read_pieces(tidy(rows))]
    assert letters[-1] == "G"
    assert sorted(letters) == ["*"] * 30 + list(LETTERS)


def test_two_designers_goblins_stay_apart_and_survive_pickling():
    soft, hard = (dunlab.generate("rooms", pieces=[GOBLIN | {"blocks": b}]) for b in (False, True))
    for level, blocks in ((soft, False), (hard, True)):
        for entities in (level.entities, pickle.loads(pickle.dumps(level.entities))):
            assert {e.blocks for e in entities if e.kind == "goblin"} == {blocks}
    assert "goblin_count" not in dunlab.generate("rooms", pieces=[PILLAR]).stats
