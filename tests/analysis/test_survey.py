"""Surveys, and the engine under all work on many seeds."""

import itertools
import math
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from pandas.testing import assert_frame_equal
from PIL import Image, ImageColor

import dunlab
from dunlab.analysis.distributions import bin_edges
from dunlab.analysis.engine import Engine
from dunlab.analysis.measuring import Slice, measure_slice
from dunlab.analysis.picture import BLUE, ORANGE
from dunlab.analysis.rules import parse_rules
from dunlab.analysis.surveys import run_survey, summarise
from dunlab.analysis.verdicts import Verdict, percent
from dunlab.core.errors import Shortfall
from dunlab.model.settings import Aspect
from dunlab.model.stats import STATS, usual_stats
from dunlab.recipes.presets import PRESETS
from dunlab.recipes.recipe import Recipe
from tests.support.levels import recipes, usual_stats_of

SMALL = Recipe.of("cave", width=24, height=20)
RULES = ["route_length >= 30", "open_percent between 25 and 40"]


def assert_same_survey(a, b):
    assert_frame_equal(a, b, check_exact=True)
    assert a.attrs == b.attrs


@pytest.mark.parametrize(
    "recipe",
    [
        *(preset.recipe for preset in PRESETS.values()),
        Recipe.of("cave", width=4, height=4),
        Recipe.of("cave", connect="reject", locks=3, spawner_rate=0),
        Recipe.of("walker", random_size=True, min_width=9, min_height=9),
    ],
)
def test_each_row_is_what_generate_gives(recipe):
    seeds = [0, 1, -5, 2**63 - 1, "goblin", "=1+1"]
    rows = dunlab.survey(recipe, seeds).to_dict("records")
    assert rows == [
        {"seed": seed, **usual_stats_of(dunlab.generate(recipe, seed=seed))} for seed in seeds
    ]


@given(recipes())
def test_a_stat_is_the_same_when_only_the_stages_that_it_reads_are_run(recipe):
    level = dunlab.generate(recipe)
    for aspect in (Aspect.LAYOUT, Aspect.FURNITURE):
        names = [name for name, stat in STATS.items() if stat.reads == aspect]
        [row] = measure_slice(Slice(recipe, [recipe.seed], names, False)).rows.tolist()
        assert row == tuple(level.stats[name] for name in names)


def test_rows_stay_with_their_seeds_across_chunks_whatever_the_workers():
    one = dunlab.survey(SMALL, "900..-100", rules=RULES, workers=1)
    for workers in (2, 7):
        assert_same_survey(dunlab.survey(SMALL, "900..-100", rules=RULES, workers=workers), one)
    for row in one.drop(columns="passed")[::97].to_dict("records"):
        assert row == {
            "seed": row["seed"],
            **usual_stats_of(dunlab.generate(SMALL, seed=row["seed"])),
        }


def test_an_executor_does_the_work_and_stays_open():
    threads = []
    with ThreadPoolExecutor(2, initializer=lambda: threads.append(threading.get_ident())) as pool:
        assert_same_survey(dunlab.survey(SMALL, executor=pool), dunlab.survey(SMALL))
        assert threads and pool.submit(int).result() == 0


@pytest.mark.exhaustive
def test_a_dask_cluster_gives_the_same_survey():
    from distributed import Client, LocalCluster

    local = dunlab.survey(SMALL, range(700), rules=RULES)
    on_loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            **on_loopback,
        ) as cluster,
        Client(cluster) as client,
    ):
        remote = dunlab.survey(SMALL, range(700), rules=RULES, executor=client.get_executor())
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 1
        with pytest.raises(dunlab.DunlabError, match="get_executor"):
            dunlab.survey(SMALL, executor=client)
    assert_same_survey(remote, local)


def test_memory_grows_with_the_rows_and_not_the_maps():
    def peak(count):
        tracemalloc.start()
        table = dunlab.survey("cave", range(count), width=64, height=64, workers=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most, table.memory_usage().sum()

    peak(1)
    (few, few_rows), (many, many_rows) = peak(600), peak(2600)
    # Even at one bit a tile, the maps would take nearly twice what the rows do.
    assert many - few < 1.5 * (many_rows - few_rows)


def test_raising_from_progress_stops_the_work():
    heard = []

    def advance(levels, seconds):
        heard.append(levels)
        if len(heard) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_survey(SMALL, range(1_000_000), usual_stats(), Engine(2, advance=advance))
    assert len(heard) == 2


def test_the_verdict_counts_what_the_rules_say():
    table = dunlab.survey(SMALL, range(300), rules=RULES)
    long, roomy = table.route_length >= 30, table.open_percent.between(25, 40)
    assert 0 < (long & roomy).sum() < min(long.sum(), roomy.sum())
    assert list(table.passed) == list(long & roomy)
    assert table.attrs["pass_rate"] == table.passed.mean()
    failures = table.attrs["failures"]
    assert failures == dict(zip(RULES, [(~long).sum(), (~roomy).sum()], strict=True))
    assert list(failures.values()) == sorted(failures.values(), reverse=True)


@pytest.mark.parametrize(
    ("passed", "total", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_the_interval_is_wilsons(passed, total, interval):
    assert Verdict(total, passed, {}).interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0%"), (1, "100%"), (0.5, "50.0%"), (0.9999, "99.99%"), (1e-6, "0.0001%")],
)
def test_one_bad_seed_is_never_rounded_away(share, text):
    assert percent(share) == text


def test_variety_and_the_heat_map_agree_with_the_maps():
    recipe = Recipe.of("arena", width=5, height=5, density=0.08)
    floors = np.array([dunlab.generate(recipe, seed=seed).floor for seed in range(80)])
    survey = run_survey(recipe, range(80), usual_stats(), Engine())
    assert survey.distinct_maps == len({floor.tobytes() for floor in floors}) < 80
    differing = [(a != b).mean() for a, b in itertools.combinations(floors, 2)]
    assert survey.variety == pytest.approx(np.mean(differing))
    assert np.abs(survey.floor_percent - 100 * floors.mean(axis=0)).max() < 0.51


def test_warnings_are_counted_by_kind():
    recipe = Recipe.of("cave", width=9, height=9, loops=3)
    warned = run_survey(recipe, range(200), usual_stats(), Engine()).warned()
    levels = {seed: dunlab.generate(recipe, seed=seed) for seed in range(200)}
    assert set().union(*warned.values()) == {s for s, level in levels.items() if level.warnings}
    empty = [seed for seed, level in levels.items() if not level.floor.any()]
    assert warned[Shortfall.NO_FLOOR] == empty
    assert dunlab.survey(recipe, range(200)).attrs["warnings"]["No floor at all"] == len(empty)


def test_the_summary_and_the_extremes_with_levels_that_have_no_spawner():
    survey = run_survey(SMALL.replace(spawner_rate=0.01), range(101), usual_stats(), Engine())
    distances = survey.table["spawner_distance"]
    assert 0 < np.isinf(distances).sum() < 101
    row = summarise(survey.table).loc["spawner_distance"]
    assert row["mean"] == pytest.approx(distances[np.isfinite(distances)].mean())
    assert (row["min"], row["median"], row["max"]) == (
        distances.min(),
        sorted(distances)[50],
        math.inf,
    )
    lowest, highest = survey.extremes("route_length", 3)
    routes = survey.table["route_length"]
    assert (list(routes[lowest]), list(routes[highest])) == (
        sorted(routes)[:3],
        sorted(routes, reverse=True)[:3],
    )


@pytest.mark.parametrize(
    "values",
    [[3], [0, 1, 1], range(40), range(7, 500), [0.5, 0.5], [0.1, 9.7, math.inf], [math.inf]],
)
def test_histogram_bins_hold_every_level_that_has_a_value(values):
    values = np.array(values, float)
    assert np.histogram(values, bin_edges(values))[0].sum() == np.isfinite(values).sum()


@pytest.mark.parametrize("rules", [(), ["spawner_distance > 10", *RULES]])
@pytest.mark.filterwarnings("error")
def test_the_picture_shows_failing_seeds_only_with_rules(rules, tmp_path):
    file = tmp_path / "Survey.PNG"
    dunlab.survey(SMALL, ["$^$", "b"], rules=rules, picture=file, spawner_rate=0)
    colours = {colour[:3] for _, colour in Image.open(file).getcolors(2**20)}
    assert ImageColor.getrgb(BLUE) in colours
    assert (ImageColor.getrgb(ORANGE) in colours) == bool(rules)


def test_rules_can_be_judged_after_the_survey():
    survey = run_survey(SMALL, range(50), usual_stats(), Engine())
    assert survey.verdict(parse_rules("floor_tiles < 0")).passed == 0
    assert "passed" in survey.with_passes(parse_rules(RULES)) and "passed" not in survey.table


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seeds": []}, "no seeds"),
        ({"seeds": 1000}, r"range\(1000\)"),
        ({"seeds": range(10**30)}, "the most"),
        ({"seeds": range(2**63 - 1, 2**63 + 1)}, "runs from"),
        ({"seeds": [1.5]}, "whole number or a word"),
        ({"seed": 3}, "Did you mean `seeds`"),
        ({"workers": 0}, "workers must be"),
        ({"picture": "no/such/folder.png"}, "no folder"),
        ({"lops": 2}, "Did you mean loops"),
        ({"rules": "dors > 1"}, "Did you mean doors"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(dunlab.DunlabError, match=message):
        dunlab.survey("cave", **arguments)
