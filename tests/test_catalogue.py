"""A link opens as the same level for ever. If this fails, mend the code: docs/architecture.md."""

import shutil
import subprocess
import tomllib
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest

from dunlab.generators import GENERATORS
from dunlab.generators.cave import CAVE
from dunlab.generators.cave.carving import Cave
from dunlab.model.settings import param, share
from dunlab.recipes.links import read_link
from tests import catalogue

ENTRIES = catalogue.entries()


def named(link):
    return dict(parse_qsl(link, keep_blank_values=True))


@pytest.mark.parametrize("link", ENTRIES, ids=range(len(ENTRIES)))
def test_the_link_opens_as_it_always_did(link):
    then, now = dict(ENTRIES[link]), catalogue.describe(link)
    # A link written today may name more settings, and a later format.
    settings = named(then.pop("opens_as", link))
    del settings["v"]
    assert settings.items() <= named(now["opens_as"]).items(), link
    if "picture" in then:
        assert now["picture"] == then["picture"], link
    assert then.items() <= now.items(), link


def test_every_preset_is_listed():
    assert len(ENTRIES) >= 100
    assert catalogue.unlisted_presets() == [], "run: python -m tests.catalogue"


@pytest.mark.parametrize("generator", GENERATORS)
def test_every_setting_is_listed_with_each_choice_and_left_to_its_default(generator):
    recipes = {link: read_link(link)[0] for link in ENTRIES}
    recipes = {link: recipe for link, recipe in recipes.items() if recipe.generator == generator}
    defaulted = {
        name
        for link in recipes
        for name in named(ENTRIES[link].get("opens_as", link)).keys() - named(link).keys()
    }
    remedy = "run: python -m tests.catalogue"
    for name, setting in GENERATORS[generator].params.items():
        seen = {recipe.values[name] for recipe in recipes.values() if recipe.is_active(name)}
        is_varied = len(seen) > 1 and seen >= setting.choices.keys()
        assert is_varied or name in GENERATORS[generator].unused, f"no link varies {name}; {remedy}"
        assert name in defaulted, f"no link freezes the default of {name}; {remedy}"


def test_no_committed_entry_has_changed_or_gone(need):
    def git(*arguments):
        command = [need("git"), *arguments]
        return subprocess.run(
            command, cwd=catalogue.PATH.parent, capture_output=True
        ).stdout.decode()

    commits = git("log", "--format=%H", "--diff-filter=AM", "--", catalogue.PATH.name).split()
    if not commits:
        pytest.skip("the catalogue has no git history here")
    first_recorded = {}
    for commit in commits:  # Newest first, so the oldest form of an entry is the one that stays.
        first_recorded |= tomllib.loads(git("show", f"{commit}:./{catalogue.PATH.name}"))
    assert {link: ENTRIES.get(link) for link in first_recorded} == first_recorded


def test_one_command_lists_a_new_setting_and_freezes_its_default(tmp_path, monkeypatch, registries):
    def add_settings(default):
        class Later(Cave):
            erosion: float = share(default, "Erosion", "")
            moss: str = param("none", "Moss", choices=["none", "some", "much"])

        GENERATORS.add("cave", replace(CAVE, settings=Later))

    monkeypatch.setattr(catalogue, "PATH", shutil.copy(catalogue.PATH, tmp_path / "copy.toml"))
    add_settings(0.0)
    links = catalogue.unlisted_settings("cave")
    for link in links:
        catalogue.add(link)
    monkeypatch.setitem(globals(), "ENTRIES", catalogue.entries())
    test_every_setting_is_listed_with_each_choice_and_left_to_its_default("cave")
    test_the_link_opens_as_it_always_did(links[0])
    add_settings(0.1)
    with pytest.raises(AssertionError):
        test_the_link_opens_as_it_always_did(links[0])


def test_adding_appends_and_never_rewrites(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "PATH", tmp_path / "catalogue.toml")
    catalogue.PATH.write_text('["seed=1"]\ntiles = "as recorded"\n')
    catalogue.add("seed=1")
    catalogue.add("seed=2", with_picture=True)
    assert catalogue.entries() == {
        "seed=1": {"tiles": "as recorded"},
        "seed=2": catalogue.describe("seed=2"),
    }
