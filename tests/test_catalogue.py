"""A link opens as the same level for ever. If this fails, read docs/links.md: mend the code."""

import subprocess
import tomllib
from urllib.parse import parse_qsl

import pytest

from dunlab.generators import GENERATORS
from dunlab.recipes.links import read_link
from tests import catalogue

ENTRIES = catalogue.entries()


def named(link):
    return dict(parse_qsl(link))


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
    for name, param in GENERATORS[generator].params.items():
        seen = {recipe.values[name] for recipe in recipes.values() if recipe.is_active(name)}
        assert len(seen) > 1 and seen >= param.choices.keys(), f"add links that vary {name}"
        assert name in defaulted, f"add a short link that does not name {name}"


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


def test_adding_appends_and_never_rewrites(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "PATH", tmp_path / "catalogue.toml")
    catalogue.PATH.write_text('["seed=1"]\ntiles = "as recorded"\n')
    catalogue.add("seed=1")
    catalogue.add("seed=2", with_picture=True)
    assert catalogue.entries() == {
        "seed=1": {"tiles": "as recorded"},
        "seed=2": catalogue.describe("seed=2"),
    }
