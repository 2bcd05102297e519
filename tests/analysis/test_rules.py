import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dunlab
from dunlab.analysis.matching import rules_like
from dunlab.analysis.rules import LONGEST_TEXT, MOST_RULES, parse_rules
from dunlab.model.stats import STATS

ROUTE, FLOOR = "route_length >= 60", "open_percent between 30 and 45"


def read(text):
    return [str(rule) for rule in parse_rules(text)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("route_length>=60", ROUTE),
        ("  Route Length ≥ 60.", ROUTE),
        ("`route-length` => 60", ROUTE),
        ("\ufeffroute_length\xa0>=\t60  # a long walk", ROUTE),
        ("route length is at least 60", ROUTE),
        ("- route_length: at least 60", ROUTE),
        ("60 <= route_length", ROUTE),
        ("open_percent between 30 and 45", FLOOR),
        ("Floor between 45% and 30 %", FLOOR),
        ("30 <= open_percent <= 45", FLOOR),
        ("45% ≥ floor ≥ 30%", FLOOR),
        ("open_percent 30..45", FLOOR),
        ("open_percent = 30-45%", FLOOR),
        ("open_percent from 30 to 45", FLOOR),
        ("30 < open_percent <= 45", "30 < open_percent <= 45"),
        ("open_percent under 37,5", "open_percent < 37.5"),
        ("Loops > 2", "loops > 2"),
        ("Ways round > 2", "loops > 2"),
        ("floor tiles > 1,200", "floor_tiles > 1200"),
        ("Nearest spawner over 10", "spawner_distance > 10"),
        ("No spawner within 10 steps of the start.", "spawner_distance > 10"),
        ("no spawners within 10", "spawner_distance > 10"),
        ("route length at least 60 steps", ROUTE),
        ("regions = 1", "regions == 1"),
        ("regions is 1", "regions == 1"),
        ("doors is not 0", "doors != 0"),
        ("doors no more than 3", "doors <= 3"),
    ],
)
def test_rules_read_as_people_type_them(typed, meant):
    assert read(typed) == [meant]


@pytest.mark.parametrize("joint", ["\n", "\r\n\r\n", ";", ", ", " and ", " AND ", " && "])
def test_several_rules_in_one_text(joint):
    assert read(joint.join([FLOOR, ROUTE, FLOOR])) == [FLOOR, ROUTE]


@pytest.mark.parametrize("stat", STATS.values(), ids=STATS)
def test_every_stat_answers_to_its_name_and_label(stat):
    assert read([f"{stat.name} > 1", f"{stat.label} > 1"]) == [f"{stat.name} > 1"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("route_lenght >= 60", "Did you mean route_length"),
        ("route >= 60", "Did you mean route_length"),
        ("nearest spawnr >= 60", "Did you mean spawner_distance"),
        ("route_length", "is not a rule"),
        ("route_length >= doors", "is not a rule"),
        ("route_length >= nan", "is not a rule"),
        ("doors > 1 or keys > 1", "must meet every rule"),
        ("doors > 5%", "is a count"),
        ("doors > 1.2.3", "not a number"),
        ("doors > " + "9" * 400, "not a number"),
        ("45 <= open_percent <= 30", "is not a range"),
        ("3 < doors > 5", "is not a range"),
        ("__import__('os').getcwd() > 0", "is not a rule"),
        ("x" * (LONGEST_TEXT + 1), "at most 2,000 characters"),
        ([f"doors > {n}" for n in range(MOST_RULES + 1)], "at most 30 rules"),
        ([60], "A rule is text"),
        (None, "A rule is text"),
    ],
)
def test_a_bad_rule_gets_a_message_that_names_the_cause(typed, message):
    with pytest.raises(dunlab.DunlabError, match=message):
        parse_rules(typed)


@pytest.mark.parametrize(
    ("rule", "verdicts"),
    [
        ("spawner_distance >= 10", "-+++"),
        ("spawner_distance > 10", "--++"),
        ("spawner_distance between 10 and 11", "-++-"),
        ("spawner_distance != 10", "+-++"),
        ("spawner_distance < 11", "++--"),
    ],
)
def test_limits_and_a_missing_spawner(rule, verdicts):
    held = parse_rules(rule)[0].holds(np.array([9, 10, 11, math.inf]))
    assert "".join("-+"[int(each)] for each in held) == verdicts


def test_a_percentage_on_its_limit_passes():
    values = np.array([count * (100 / count) for count in range(1, 200)])
    assert (values != 100).any()
    assert parse_rules("corridor_percent == 100")[0].holds(values).all()


WORDS = [
    *STATS,
    "between",
    "and",
    "is",
    "not",
    "at least",
    "to",
    "steps",
    "no spawner within",
    "Floor",
    "..",
    "%",
    "#",
    ";",
    "\n",
]
SIGNS = ["<", "<=", ">", ">=", "=", "!=", "≥"]
numbers = st.from_regex(r"-?[0-9]{1,4}([.,][0-9]{1,3})?%?", fullmatch=True)
signs, names = st.sampled_from(SIGNS), st.sampled_from(list(STATS))
near_rules = st.one_of(
    st.tuples(names, signs, numbers),
    st.tuples(numbers, signs, names, signs, numbers),
    st.lists(st.sampled_from(WORDS) | signs | numbers | st.text(max_size=2), max_size=8),
)


@given(st.text() | st.builds(str.join, st.sampled_from(["", " "]), near_rules))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        rules = parse_rules(text)
    except dunlab.DunlabError:
        return
    assert parse_rules(map(str, rules)) == rules


@pytest.mark.parametrize("generator", ["cave", "walker", "arena"])
def test_a_map_meets_the_rules_made_from_it_and_an_unlike_one_does_not(generator):
    def meets(stats):
        return all(rule.holds(np.array([stats[rule.stat]])) for rule in rules)

    stats = dunlab.generate(generator, seed=3).stats
    rules = parse_rules(rules_like(stats))
    assert meets(stats)
    assert not meets(dunlab.generate("walker", fill=0.1, turn_chance=0.05).stats)


def test_reading_rules_does_not_load_pandas():
    code = "import sys, dunlab.analysis.rules; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
