"""The table under the map, its spreads, and what is measured or kept unasked."""

import gc
from concurrent.futures import wait
from dataclasses import replace

import numpy as np
import pytest

import dunlab
from dunlab.analysis.distributions import percentiles
from dunlab.app import other_seeds
from dunlab.app.budget.turns import Share
from dunlab.app.components.maps import gallery
from dunlab.app.components.stats.headline import USUAL, headline_data
from dunlab.measure.table import HEADLINE
from dunlab.model.stats import STATS
from dunlab.recipes.presets import PRESETS
from tests.support.pages import pick_in, run_app

HUNDRED = np.arange(1.0, 101)


def sample_of(**columns):
    return np.rec.fromarrays(list(columns.values()), names=list(columns))


def test_a_spread_gives_the_usual_range_and_this_levels_place():
    def spread_of(value, others):
        return headline_data({"loops": value}, sample_of(loops=others))["rows"][0]["spread"]

    spread = spread_of(80, HUNDRED)
    assert spread["usual"] == "usually 5–95"
    assert spread["rank"] == "79% of seeds have less, and 20% more."
    assert 0.7 < spread["mark"] < 0.8 and 0.9 < spread_of(1000, HUNDRED)["mark"] <= 1
    assert spread_of(1e20, np.full(50, 1e20))["bars"] == []


def test_the_verdict_names_what_is_unusual_and_passes_over_what_has_no_value():
    sample = sample_of(loops=HUNDRED, dead_ends=HUNDRED, chests=np.full(100, np.inf))
    usual = headline_data({"loops": 5, "dead_ends": 95, "chests": 1}, sample)
    assert usual["verdict"].startswith("Yes, among 100 seeds")
    assert [row["spread"] and row["spread"]["usual"] for row in usual["rows"]] == [
        *("usually 5–95", "usually 5–95", None)
    ]
    odd = headline_data({"loops": 4, "dead_ends": 96}, sample)
    assert odd["verdict"].endswith("low in ways round, high in dead ends.")


@pytest.mark.parametrize("small_tiles", [10_000, 0], ids=["here", "in a worker"])
def test_other_seeds_are_measured_only_when_asked_and_once_for_all_seeds(monkeypatch, small_tiles):
    other_seeds._kept.cache_clear()
    monkeypatch.setattr(other_seeds.budget, "SMALL_TILES", small_tiles)
    asked, recipe = other_seeds._Asked(), dunlab.Recipe.of("cave", density=0.471)
    monkeypatch.setattr(other_seeds.state, "part", lambda kind: asked)
    monkeypatch.setattr(other_seeds, "visitors_share", lambda seconds: Share("a", seconds))
    assert other_seeds.sample(recipe, ("loops",), may_start=False) is None and not asked.answer
    other_seeds.sample(recipe, ("loops",), may_start=True)
    asked.answer.result()
    found = other_seeds.sample(recipe.replace(seed="goblin"), ("loops",), may_start=False)
    assert list(found["loops"]) == list(dunlab.survey(recipe, seeds=range(200))["loops"])


def test_other_seeds_wait_while_a_page_is_drawn(monkeypatch):
    monkeypatch.setattr(other_seeds, "_LONGEST_WAIT", None)
    with other_seeds.held_back():
        taken = other_seeds._background.submit(other_seeds._wait_for_pages)
        assert not wait([taken], timeout=0.2).done
    assert wait([taken], timeout=30).done


@pytest.mark.parametrize("page", ["playground", "compare"])
def test_costly_stats_wait_until_they_are_shown(registries, page):
    calls = []

    @dunlab.stat("Dear", costly=True)
    def dear(level):
        calls.append(level.recipe.seed)
        return 1

    app = run_app(f"page={page}&generator=cave")
    assert not calls
    app.session_state["fold-stats" if page == "playground" else "all-stats"] = True
    assert not app.run().exception and calls


def test_compare_shows_a_plugins_stat_as_it_was_last_saved(registries):
    @dunlab.stat("Mine")
    def mine(level):
        return 1

    app = run_app("page=compare&seeds=1,2&generator=cave")
    assert list(app.dataframe[0].value["mine"]) == [1, 1]
    STATS.add("mine", replace(STATS["mine"], measure=lambda level: 2))
    assert list(app.run().dataframe[0].value["mine"]) == [2, 2]


def test_compare_keeps_no_level_alive():
    recipe = dunlab.Recipe.of("cave", seed="kept by nobody")
    assert list(gallery.measured([recipe], ["loops", "chests"])[0]) == ["loops", "chests"]
    gc.collect()
    levels = [each for each in gc.get_objects() if type(each) is dunlab.Level]
    assert recipe not in [level.recipe for level in levels]


def test_the_picker_offers_a_plugin_that_has_no_presets_and_fails(registries):
    @dunlab.generator("broken")
    class Broken(dunlab.Settings):
        def carve(self, width, height, rng):
            raise ValueError("no floor today")

    app = pick_in(run_app(), "broken", "Default settings")
    assert ["no floor today" in error.value for error in app.error] == [True]
    assert not pick_in(app, "rooms", "Crypt").error


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_opens_on_an_ordinary_seed(name):
    level = dunlab.generate(PRESETS[name].recipe)
    others = dunlab.survey(level.recipe, seeds=range(other_seeds.SEEDS), workers=1)
    assert not level.warnings
    for stat in HEADLINE:
        low, high = percentiles(others[stat].to_numpy(float), USUAL)
        assert low <= level.stats[stat] <= high, stat
