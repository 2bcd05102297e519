"""`--floors` and `--to`."""

import json

import pytest

import dunlab
from dunlab.cli import main

FLAGS = "--seed", "7", "--floors", "3", "--to", "density=55%", "--to", "width=30"
LINK = "generator=cave&seed=7&floors=3&to=density%3D0.55,width%3D30"
TO = {"density": 0.55, "width": 30}


@pytest.fixture
def run(capfd):
    return lambda *arguments: (main(list(map(str, arguments))), *capfd.readouterr())


def texts():
    files = dunlab.export(dunlab.floors("cave", 3, to=TO, seed=7), "text")
    return {name: data.decode() for name, data in files.items()}


def listing():
    return "\n".join(f"seed 7, floor {n}\n{text}" for n, text in enumerate(texts().values(), 1))


def test_flags_a_link_and_a_recipe_file_give_the_same_floors(run, tmp_path):
    assert run("generate", "cave", *FLAGS) == (0, listing(), "")
    assert run("open", LINK) == (0, listing(), "")
    assert run("open", f"page=compare&compare.mode=floors&seeds=1..4&{LINK}")[1] == listing()
    assert run("open", "generator=cave&seed=7", *FLAGS[2:])[1] == listing()
    run("generate", "cave", *FLAGS, "-o", path := tmp_path / "keep.toml")
    assert run("open", path)[1] == run("generate", path)[1] == listing()


def test_a_link_to_one_floor_gives_that_floor(run):
    assert run("open", f"{LINK}&on_floor=2")[1] == texts()["cave-7-floor-02.txt"]


def test_a_folder_gets_every_floor(run, tmp_path):
    run("generate", "cave", *FLAGS, "-o", f"{tmp_path}/")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == texts()


def test_a_drawings_floors_are_typed_in_place(run, tmp_path):
    (path := tmp_path / "hall.txt").write_text("?\n?$$$$$\n?.....")
    _, out, _ = run("generate", "cave", *FLAGS, "--drawing", path, "--drawing-floors", "last")
    assert ["$$$$$" in floor for floor in out.split("seed 7")[1:]] == [False, False, True]


def test_a_survey_judges_every_floor(run):
    rule = "route_length >= 25"
    attrs = dunlab.survey("cave", range(30), rules=rule, floors=3, to=TO).attrs
    flags = "--seeds", "0..29", "--rule", rule
    found = json.loads(run("survey", "cave", *FLAGS[2:], *flags, "--format", "json")[1])
    assert {name: found[name] for name in attrs} == attrs
    status, out, _ = run("survey", LINK, *flags, "--min-pass", 1)
    assert status == 1 and "Each floor's medians" in out
    assert f"fails for {attrs['failures'][rule]} seeds" in out


def test_a_survey_shows_what_each_floor_spends(run, tmp_path):
    (path := tmp_path / "monsters.csv").write_text("name,weight\nrat,1")
    flags = "--pieces", path, "--piece-budget", 4, "--floors", 2, "--to", "piece_budget=9"
    out = run("survey", "rooms", *flags, "--seeds", "0..2")[1]
    rows = out.split("Each floor's medians:")[1].splitlines()[1:4]
    assert [row.split()[1] for row in rows] == ["budget_spent", "4", "9"]


def test_a_command_for_lone_levels_says_that_it_passes_over_floors(run):
    assert "passes over the floors" in run("hunt", LINK, "--rule", "route_length > 1")[2]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--to density=0.5", "needs --floors"),
        ("--floors 1000000", "from 1 to 100"),
        ("--floors 3 --to density", "name=value"),
        ("--floors 3 --format json", "That makes 3 files"),
    ],
)
def test_bad_flags_get_one_message(run, flags, message):
    status, out, err = run("generate", "cave", *flags.split())
    assert status and not out and message in err
