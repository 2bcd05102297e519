import pytest

import dunlab
from dunlab import DunlabError, Recipe
from dunlab.analysis.rules import parse_rules
from dunlab.model.stats import STATS
from tests.support.own_pieces import GOBLIN, ODD_NAMES, spots_of

RECIPE = Recipe.of("cave", pieces=[GOBLIN, {"name": "fairy"}])


@pytest.mark.parametrize("typed", ["goblin", "Goblins", "goblin count", "goblin_count"])
def test_a_rule_names_a_piece_only_in_a_recipe_that_has_it(typed):
    rules = parse_rules(f"{typed} at least 5; fairies < 2", RECIPE)
    assert list(map(str, rules)) == ["goblin_count >= 5", "fairy_count < 2"]
    with pytest.raises(DunlabError, match="There is no stat"):
        parse_rules(f"{typed} >= 5", Recipe.of("cave"))


@pytest.mark.parametrize("name", [*ODD_NAMES, "bow and arrow", "2 for #1", "witch's hat"])
def test_any_name_serves_in_a_rule_and_gives_a_plain_column(name):
    recipe = Recipe.of("cave", pieces=[{"name": name, "least": 2}])
    [rule] = parse_rules(f"{name} >= 2", recipe)
    assert rule.stat.isidentifier()
    assert parse_rules(str(rule), recipe) == (rule,)
    assert dunlab.generate(recipe).stats[rule.stat] == 2


def test_surveys_hunts_pairs_and_sweeps_count_them_and_register_nothing():
    before, seeds = list(STATS), range(12)
    counts = [len(spots_of(dunlab.generate(RECIPE, seed=seed), "goblin")) for seed in seeds]
    table = dunlab.survey(RECIPE, seeds, rules="goblin >= 5")
    assert table["goblin_count"].tolist() == counts
    assert table["passed"].tolist() == [count >= 5 for count in counts]
    assert "fairy_count" in table
    best = dunlab.hunt(RECIPE, highest="goblins", seeds=seeds, count=1)
    assert best["goblin_count"].tolist() == [max(counts)]
    pairs = dunlab.paired("cave", {"pieces": [GOBLIN]}, seeds=seeds, rules="goblin > 0")
    assert set(pairs["outcome"]) == {"fixed"}
    swept = dunlab.sweep(RECIPE, {"loops": [3, 4]}, seeds=seeds, rules="goblin > 6")
    assert swept["pass_rate"].tolist() == [0, 0]
    assert list(STATS) == before
    with pytest.raises(KeyError):
        dunlab.generate("cave").stats["goblin_count"]


def test_the_tuner_makes_room_for_them():
    rows = [{"name": "bat", "where": "dead end", "least": 0, "most": 9000}]
    start = Recipe.of("walker", pieces=rows, fill=0.05, furnish=False)
    tuning = dunlab.tune(start, "bats >= 12", budget=1500)
    passed = dunlab.survey(tuning.recipe, range(60), rules="bats >= 12")["passed"].mean()
    assert passed > dunlab.survey(start, range(60), rules="bats >= 12")["passed"].mean() + 0.3
    assert tuning.recipe.values["pieces"] == start.values["pieces"]


def test_the_stats_table_and_a_recipe_file_have_them():
    level = dunlab.generate(RECIPE)
    assert dunlab.stats_table(level, "fairy_count").loc["fairy_count", "value"] == 1
    [file] = dunlab.export(level, "recipe", rules="goblin > 3").values()
    assert b"goblin > 3" in file
