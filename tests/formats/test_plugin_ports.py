"""A plug-in's port gives the levels that Python does, in the real engines."""

import re
import sys

import pytest

import dunlab
from dunlab import Recipe
from dunlab.plugins.loading import load_file
from dunlab.recipes.stack import Stack
from tests.support.drawn import at
from tests.support.ports import (
    ENGINES,
    assert_same_levels,
    describe,
    run_cases,
    run_javascript,
    source_of,
)
from tests.support.server import ROOT

pytestmark = pytest.mark.usefixtures("registries")
SMALL = {"width": 30, "height": 20}
MOSTLY_EXHAUSTIVE = [
    each if each == "javascript" else pytest.param(each, marks=pytest.mark.exhaustive)
    for each in ENGINES
]


@pytest.fixture(autouse=True)
def own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])


def load_from_manual(folder, page, old="", new=""):
    text = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text())[1]
    (folder / f"{page}.py").write_text(text.replace(old, new))
    load_file(folder / f"{page}.py")


@pytest.mark.parametrize("language", MOSTLY_EXHAUSTIVE)
def test_the_manuals_plug_ins_and_the_example_give_the_same_levels(need, tmp_path, language):
    load_from_manual(tmp_path, "plugins")
    load_from_manual(tmp_path, "subset")
    load_file(ROOT / "examples" / "burrow.py")
    own = {"drawing": at(4, 4, "##+## #.$.# #####") + "\n\n..!", "pieces": [{"name": "bat"}]}
    recipes = [
        Recipe.of("hall", pillars=50, seed="goblin", **SMALL),
        Recipe.of("hall", vaults="###\n#$#\n#+#", vault_count=1, **own, **SMALL),
        Recipe.of("worm", **SMALL),
        Recipe.of("burrow", seed=-5, locks=2, pillars=0.9),
        Recipe.of("burrow", dens=16, radius=3, **own, **SMALL),
        Recipe.of("burrow", width=3, height=3),
    ]
    assert_same_levels(need, tmp_path, language, recipes)


@pytest.mark.parametrize("language", ENGINES)
def test_what_languages_do_differently_is_done_as_in_python(need, tmp_path, language):
    load_file(ROOT / "tests" / "data" / "plugins" / "sampler.py")
    plain = Recipe.of("sampler", connect="none", furnish=False, width=58)
    others = {"seed": 7, "number": 8, "level": 0.41, "switch": False, "class_name": "é"}
    recipes = [plain.replace(style=style) for style in plain.params["style"].choices]
    recipes += [each.replace(**others) for each in recipes]
    assert all(dunlab.generate(each).layout.any() for each in recipes)
    assert_same_levels(need, tmp_path, language, recipes)


@pytest.mark.parametrize("language", MOSTLY_EXHAUSTIVE)
def test_floors_ramp_settings_that_are_named_as_the_ports_variables(need, tmp_path, language):
    load_file(ROOT / "tests" / "data" / "plugins" / "sampler.py")
    recipe, to = Recipe.of("sampler", steps=1, **SMALL), {"steps": 9, "number": 4, "style": "maze"}
    sources = [source_of(recipe, language, Stack.of(recipe, 4, to))]
    lines = run_cases(need, tmp_path, language, sources, [(0, "floors", "")])
    expected = [describe(level).split() for level in dunlab.floors(recipe, 4, to=to)]
    assert [line.split() for line in lines[:-1]] == expected


@pytest.mark.parametrize(
    "number", ["width * 999999 * 999999 * 999999 % 7", "(width * 999999 * 999) ^ 1", "1 << width"]
)
def test_a_number_that_grows_too_large_stops_the_port(need, tmp_path, number):
    load_from_manual(tmp_path, "plugins", "range(self.pillars)", f"range(min({number}, 5))")
    source = source_of(Recipe.of("hall"), "javascript")[1].replace("export default ", "")
    trial = (
        "export default () => { try { new Dungeon().generate(); } catch (e) { return `${e}`; } }"
    )
    assert "The plug-in " in run_javascript(need, tmp_path, "javascript", source + trial)
