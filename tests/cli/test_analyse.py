"""The commands that look at many seeds."""

import io
import json

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import dunlab
from dunlab.cli import main
from dunlab.formats.native.recipe_file import read_recipe_file, write_recipe_file
from dunlab.recipes.recipe import Recipe

SMALL = Recipe.of("cave", width=24, height=20)
LONG = "route_length >= 36"


@pytest.fixture
def run(capfd):
    def run(command, *arguments, source="generator=cave&width=24&height=20"):
        return main([command, str(source), *map(str, arguments)]), *capfd.readouterr()

    return run


def test_min_pass_sets_the_exit_status(run):
    table = dunlab.survey(SMALL, range(100), rules=LONG)
    passed = table.passed.sum()
    for least, status in ((passed / 100, 0), (f"{passed}%", 0), (f"{passed + 1}%", 1), (1, 1)):
        result = run("survey", "--seeds", "0..99", "--rule", LONG, "--min-pass", least)
        assert result[0] == status and ("--min-pass asks for" in result[2]) == bool(status)
        assert f"{passed} of 100 seeds pass" in result[1]
        assert f"fails for {100 - passed} seeds ({table.seed[~table.passed].iloc[0]}" in result[1]


def test_a_links_rules_count_too(run):
    link = f"{SMALL.link}&page=survey&rules=floor_tiles+%3C+5"
    status, out, _ = run("survey", "--seeds", "0..4", "--min-pass", "1", source=link)
    assert status == 1 and "floor_tiles < 5" in out


def test_a_recipe_files_rules_hold_it_in_ci(run, tmp_path):
    file = tmp_path / "level.toml"
    file.write_bytes(write_recipe_file(SMALL, ["floor_tiles > 5"]))
    check = ("--seeds", "0..49", "--min-pass", "1")
    assert run("survey", *check, source=file)[0] == 0
    assert run("survey", *check, "--rule", LONG, source=file)[0] == 1
    assert run("survey", *check, "--density", "0", source=file)[0] == 1


@pytest.mark.parametrize(
    ("arguments", "same"),
    [
        (["survey"], lambda **given: dunlab.survey(SMALL, **given)),
        (
            ["hunt", "--lowest", "doors"],
            lambda **given: dunlab.hunt(SMALL, lowest="doors", **given),
        ),
        (
            ["paired", "--change", "loops=3"],
            lambda **given: dunlab.paired(SMALL, {"loops": 3}, **given),
        ),
        (
            ["sweep", "--over", "kill=1,3"],
            lambda **given: dunlab.sweep(SMALL, {"kill": [1, 3]}, **given),
        ),
        (["sweep"], lambda rules, seeds: dunlab.influence(SMALL, "route_length", seeds=seeds)),
    ],
)
def test_csv_is_the_table_that_python_gives_and_the_other_formats_work(run, arguments, same):
    def output(format):
        status, out, _ = run(*arguments, "--rule", LONG, "--seeds", "0..29", "--format", format)
        assert status == 0
        return out

    table, expected = pd.read_csv(io.StringIO(output("csv"))), same(rules=LONG, seeds="0..29")
    assert_frame_equal(table, expected, check_dtype=False, check_categorical=False)
    # Python reads Infinity, but other programs do not.
    assert json.loads(output("json"), parse_constant=pytest.fail)
    assert "route_length" in output("text")


def test_a_surveys_json_and_a_word_seed_in_its_csv(run):
    found = json.loads(run("survey", "--seeds", "0..49", "--rule", LONG, "--format", "json")[1])
    table = dunlab.survey(SMALL, range(50), rules=LONG)
    assert found.items() >= table.attrs.items()
    assert found["stats"]["doors"]["max"] == table.doors.max()
    assert "\n'=1+1," in run("survey", "--seeds", "=1+1, 3", "--format", "csv")[1]


def test_a_grid_keeps_the_order_of_its_values(run):
    _, out, _ = run(
        "sweep", "--over", "loops=3,1", "--over", "furnish", "--seeds", "1", "--rule", LONG
    )
    assert out.splitlines()[1].split() == ["loops", "3", "1"]


def test_tune_gives_a_link_and_a_recipe_file_that_pass(run, tmp_path):
    file, rule = tmp_path / "tuned.toml", "open_percent >= 50"
    options = ("--rule", rule, "--budget", 2000, "--lock", "kill,birth")
    status, out, _ = run("tune", *options, "--output", file, "--format", "json")
    found, (recipe, rules, _) = json.loads(out), read_recipe_file(file.read_bytes())
    assert (status, rules, dunlab.from_link(found["link"]).recipe) == (0, (rule,), recipe)
    assert recipe == dunlab.tune(SMALL, rule, budget=2000, lock=["kill", "birth"]).recipe
    assert run("survey", "--min-pass", 0.9, "--seeds", "500..699", source=file)[0] == 0
    assert found["link"] in run("tune", *options)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("survey", "--rule", "route_lenght > 3"), "Did you mean route_length?"),
        (("survey", "--min-pass", "0.9"), "needs at least one rule"),
        (("survey", "--rule", LONG, "--min-pass", "95"), "0.95 or 95%"),
        (("survey", "--rule", LONG, "--min-pass", "nan"), "0.95 or 95%"),
        (("survey", "--seeds", "1-100"), "10..20"),
        (("survey", "--workers", "0"), "workers must be"),
        (("survey", "--picture", "sheet.gif"), "png"),
        (("hunt",), "needs a rule"),
        (("paired",), "--change"),
        (("paired", "--change", "loops"), "loops must be"),
        (("sweep", "--over", "density=0.2..7"), "density must be"),
        (("sweep", "--stat", "rout"), "no stat called"),
        (("tune", "--rule", LONG, "--lock", "densty"), "Did you mean density?"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
