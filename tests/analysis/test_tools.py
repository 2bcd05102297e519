"""Hunts, paired changes, sweeps and the tuner, each held to a plain survey."""

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import dunlab
from dunlab.analysis.engine import Engine
from dunlab.analysis.hunting import HuntGoal, run_hunt
from dunlab.analysis.pairs import run_pair, shifts
from dunlab.analysis.rules import parse_rules
from dunlab.analysis.sweeps import parse_axis
from dunlab.analysis.tuning import run_tuning, unlocked
from dunlab.analysis.verdicts import losses
from dunlab.analysis.zoom import between_notches
from dunlab.generators import GENERATORS
from dunlab.model.settings import Section
from dunlab.model.stats import STATS, usual_stats
from dunlab.recipes.recipe import Recipe

SMALL = Recipe.of("cave", width=24, height=20)
LONG = "route_length >= 44"


def passing(recipe, seeds, rules=LONG):
    table = dunlab.survey(recipe, seeds, rules=rules)
    return table[table.pop("passed")].reset_index(drop=True)


@pytest.mark.parametrize("workers", [1, 3])
def test_a_hunt_gives_the_first_or_the_best_of_a_surveys_passing_rows(workers):
    good = passing(SMALL, range(900))
    count = (good.seed < 600).sum()  # so that it ends in a later chunk

    def hunt(**options):
        return dunlab.hunt(SMALL, LONG, seeds=range(900), workers=workers, **options)

    assert_frame_equal(hunt(count=count), good[:count])
    assert_frame_equal(hunt(count=5000), good)
    for end, rising in (("lowest", True), ("highest", False)):
        best = good.sort_values("doors", ascending=rising, kind="stable", ignore_index=True)
        assert_frame_equal(hunt(count=9, **{end: "Doors"}), best[:9])


def test_a_hunt_stops_at_its_last_find_and_a_vain_one_names_the_rule():
    def hunt(rules, seeds):
        return run_hunt(SMALL, HuntGoal.of(parse_rules(rules), 3, None, None), seeds, Engine())

    quick = hunt(LONG, range(10**9))
    assert (quick.verdict.passed, quick.verdict.total) == (3, quick.table.seed.iloc[-1] + 1)
    vain = hunt([LONG, "doors > 99"], range(300))
    assert vain.table.empty and list(vain.table) == ["seed", *usual_stats()]
    assert str(vain).endswith("`doors > 99`: 300 break it.")


def test_a_paired_change_names_the_seeds_that_it_fixes_and_breaks():
    b = SMALL.replace(density=0.4)
    old, new = (set(passing(recipe, range(300)).seed) for recipe in (SMALL, b))
    table = dunlab.paired(SMALL, {"density": 0.4}, rules=LONG, seeds=range(300))
    assert old - new and new - old
    assert set(table.seed[table.outcome == "fixed"]) == new - old
    assert set(table.seed[table.outcome == "broken"]) == old - new
    assert set(table.seed[table.outcome == "still passes"]) == old & new
    assert list(table.doors_b) == list(dunlab.survey(b, range(300)).doors)
    headline = run_pair(SMALL, b, range(300), ["route_length"], Engine(1)).headline(
        parse_rules(LONG)
    )
    assert headline == f"This change fixed {len(new - old)} seeds and broke {len(old - new)}."


def test_only_the_stats_that_moved_are_listed():
    a, b = (dunlab.survey(SMALL, range(20), torch_rate=rate) for rate in (0, 1))
    moved = shifts(a, b)
    assert "route_length" not in moved.index and shifts(a, a).empty
    assert list(moved.loc["torches"]) == [0, b.torches.mean(), 20, 0]


def test_each_point_of_a_sweep_is_a_survey():
    over = {"density": [0.4, 0.5], "connect": ["tunnel", "largest"]}
    table = dunlab.sweep(SMALL, over, rules=LONG, seeds=range(41))
    assert len(table.groupby(list(over))) == 4
    for row in table.to_dict("records"):
        survey = dunlab.survey(SMALL, range(41), rules=LONG, **{name: row[name] for name in over})
        routes = sorted(survey.route_length)
        assert row["pass_rate"] == survey.passed.mean()
        band = [row[f"route_length_{part}"] for part in ("p5", "median", "p95")]
        assert band == [routes[2], routes[20], routes[38]]


@pytest.mark.parametrize("generator", GENERATORS)
def test_every_setting_can_be_swept_and_no_furniture_moves_a_shape_stat(generator):
    """The tuner relies on the second half to leave settings out of its search."""
    recipe = Recipe.of(generator, width=14, height=12, furnish=True)
    shape = [f"{name}_median" for name in usual_stats() if STATS[name].topic != "Furniture"]
    for name, param in recipe.params.items():
        if param.section not in (Section.LOOK, Section.OWN) and recipe.is_active(name):
            table = dunlab.sweep(recipe, name, seeds=[3])
            assert table[name].is_unique and len(table) > 1
            assert (
                param.section is not Section.FURNITURE or len(table[shape].drop_duplicates()) == 1
            )


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("loops=1, 2,4", (1, 2, 4)),
        ("Loops = 2..5", (2, 3, 4, 5)),
        ("density=44%..0,47", (0.44, 0.45, 0.46, 0.47)),
        ("furnish", (False, True)),
    ],
)
def test_a_sweeps_values_as_typed(typed, values):
    assert parse_axis(SMALL, typed)[1] == values


def test_influence_ranks_the_sliders_that_matter():
    table = dunlab.influence("walker", "Floor", seeds=range(30)).set_index("setting")
    assert table.index[0] == "fill" and table.effect["torch_rate"] == 0
    lower = dunlab.survey("walker", range(30), fill=table.low["fill"])
    assert table.at_low["fill"] == pytest.approx(lower.open_percent.mean())


def test_the_tuner_meets_the_rules_repeatably_within_its_budget():
    start, rules, built = SMALL.replace(density=0.7), ["open_percent between 25 and 50"], []
    found = dunlab.tune(start, rules, budget=2000, workers=1)
    assert found.before.rate < 0.1 and found.obstacle is None
    assert dunlab.survey(found.recipe, range(5000, 5500), rules=rules).passed.mean() >= 0.9
    assert found.pass_rate == dunlab.survey(found.recipe, range(200), rules=rules).passed.mean()
    assert found.recipe == start.replace(**{name: new for name, (_, new) in found.changes.items()})
    engine = Engine(3, advance=lambda levels, seconds: built.append(levels))
    assert run_tuning(start, parse_rules(rules), unlocked(start), 2000, engine) == found
    assert sum(built) == found.levels <= 2000


SKIRMISH = Recipe.of("arena", width=28, height=15, top_up=True)


@pytest.mark.parametrize("budget", [500, 3000])
@pytest.mark.parametrize(
    ("start", "rule", "name", "value"),
    [
        (SKIRMISH, "open_percent between 41.2 and 41.6", "density", 0.587),
        (SKIRMISH.replace(width=60, height=60), "floor_tiles == 2777", "density", 0.2287),
        (
            Recipe.of("walker", width=40, height=40),
            "floor_tiles between 485 and 490",
            "fill",
            0.303,
        ),
    ],
)
def test_the_tuner_finds_rules_that_hold_only_between_two_notches(start, rule, name, value, budget):
    notches = [int(value * 100) / 100, int(value * 100 + 1) / 100]
    assert dunlab.sweep(start, {name: notches}, rules=rule, seeds=range(50)).pass_rate.max() < 0.1
    found = dunlab.tune(start, rule, budget=budget, lock=set(unlocked(start)) - {name})
    assert found.pass_rate > 0.9 and found.levels <= budget
    assert len(str(found.recipe.values[name])) <= len(str(value))


def test_the_tuner_keeps_to_the_notches_where_they_will_do():
    found = dunlab.tune(SKIRMISH, "open_percent between 59.5 and 60.5", budget=2000)
    assert found.changes == {"density": (0.2, 0.4)}


def test_a_zoom_does_not_offer_notches_that_are_lucky_on_its_few_seeds():
    start, rules = Recipe.of("walker", width=40, height=40), parse_rules("route_length >= 30")
    chances = [start.params[name] for name in ("turn_chance", "spawn_chance", "remove_chance")]
    scores = []

    def measure(recipe):
        (rows,) = Engine().rows([(recipe, range(32))], ["route_length"])
        scores.append(losses(rules, rows).mean())
        return rows

    assert between_notches(start, chances, rules, measure, 24) == []
    assert min(scores) < scores[0]


def test_the_search_never_sees_the_seeds_that_check_it():
    seen = []

    class Spy(Engine):
        def chunks(self, jobs, *arguments):
            seen.append(list(jobs))
            return super().chunks(seen[-1], *arguments)

    run_tuning(SMALL, parse_rules(LONG), ["density"], 400, Spy())
    *searched, checked = [{seed for _, seeds in jobs for seed in seeds} for jobs in seen]
    assert len(checked) == 40 and searched and not checked & set().union(*searched)


def test_the_tuner_changes_little_and_nothing_that_is_locked():
    assert dunlab.tune(SMALL, "floor_tiles > 5", budget=500).changes == {}
    rules = "spawner_distance > 10; spawners >= 1"
    found = dunlab.tune("cave", rules, budget=3000, spawner_rate=0.3, safe_distance=3)
    assert list(found.changes) == ["safe_distance"] and found.pass_rate > 0.95
    locked = dunlab.tune(SMALL, "open_percent >= 55", budget=600, lock=["density", "kill"])
    assert locked.changes and not {"density", "kill", "width", "height"} & set(locked.changes)
    assert "width" in dunlab.tune(SMALL, "map_width >= 40", budget=900, unlock="width").changes


def test_the_tuner_does_not_buy_a_pass_with_one_map_for_every_seed():
    found = dunlab.tune(
        "walker", "corridor_percent == 0; dead_ends == 0", budget=2000, furnish=False
    )
    assert dunlab.survey(found.recipe, range(50)).attrs["variety"] > 0.03
    assert found.pass_rate < 0.9 and "nearly the same map on every seed" in found.advice


def test_the_tuner_does_not_buy_a_pass_with_warnings(registries):
    @dunlab.generator("yard")
    class Yard(dunlab.Settings):
        side: int = dunlab.param(12, "Side", "Of the yard.", low=1, high=14)

        def carve(self, width, height, rng):
            floor, left = np.zeros((height, width), bool), 1 + rng.below(30)
            floor[1 : 1 + self.side, left : left + self.side] = True
            return floor

    start = Recipe.of("yard", exit="random", furnish=False, side=12)
    assert not dunlab.survey(start, range(30)).attrs["warnings"]
    assert dunlab.survey(start.replace(side=1), range(30)).attrs["warnings"]
    found = dunlab.tune(start, "floor_tiles <= 1", budget=600)
    assert not dunlab.survey(found.recipe, range(30)).attrs["warnings"]
    assert found.pass_rate == 0 and "give the warning “No room for an exit”" in found.advice


def test_the_tuner_names_the_rule_that_stands_in_the_way():
    found = dunlab.tune(SMALL, "floor_tiles > 20; route_length >= 900", budget=600)
    assert (found.obstacle, found.pass_rate) == ("route_length >= 900", 0)
    assert "even alone" in str(found)
    torn = dunlab.tune("walker", "open_percent > 50; floor_tiles < 200", budget=1000)
    assert torn.obstacle and "break other rules" in str(torn)
    assert "Turn `furnish` on" in str(dunlab.tune(SMALL, "doors > 1", budget=200, furnish=False))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dunlab.hunt("cave"), "needs a rule"),
        (lambda: dunlab.hunt("cave", highest="doors", lowest="keys"), "not both"),
        (lambda: dunlab.hunt("cave", LONG, count=0), "count must be"),
        (lambda: dunlab.paired("cave", "loops=3"), "The change is a recipe"),
        (lambda: dunlab.sweep("cave", "densty"), "Did you mean density"),
        (lambda: dunlab.sweep("cave", "theme"), "only how a level looks"),
        (lambda: dunlab.sweep("cave", ["loops", "loops"]), "twice"),
        (lambda: dunlab.sweep("cave", ["loops", "kill", "birth"]), "one setting or two"),
        (lambda: dunlab.sweep("cave", {"loops": [99]}), "from 0 to 20"),
        (lambda: dunlab.sweep("cave", {"loops": 3}), "a list of values"),
        (lambda: dunlab.sweep("cave", "door_rate", furnish=False), "while furnish is off"),
        (lambda: dunlab.tune("cave", ""), "needs at least one rule"),
        (lambda: dunlab.tune("cave", LONG, budget=5), "budget must be"),
        (lambda: dunlab.tune("cave", LONG, lock="kill", unlock="kill"), "both"),
        (lambda: dunlab.tune("cave", LONG, lock=unlocked(SMALL)), "is locked"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(dunlab.DunlabError, match=message):
        call()


def test_the_tuner_leaves_an_arenas_kind_of_cover_alone():
    assert "clump_size" not in unlocked(dunlab.Recipe.of("arena"))
