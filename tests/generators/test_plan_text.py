"""Plans read alike however they are typed, and one that cannot work names its line."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dunlab
from dunlab.generators.plan.graph import read_plan
from dunlab.generators.plan.text import tidy_plan
from tests.support.plans import SPEC_PLAN


def meaning(text):
    plan = read_plan(tidy_plan("plan", text))
    rooms = [(room.name.lower(), room.keys, room.size) for room in plan.rooms]
    return rooms, [link[:3] for link in plan.links], plan.start, plan.exit


@given(st.randoms())
def test_a_plan_reads_alike_however_it_is_typed(chooser):
    def gap(_=None):
        return chooser.choice(["", " ", "  ", "\t", "\u00a0"])

    dash, space = chooser.choice(["-", "--", "\u2013", "\u2014"]), gap()

    def sign(found):
        arrows = ["->", "-->", "→", "\u2013>"]
        spelt = chooser.choice(arrows) if found[1] == "->" else found[1].replace("-", dash)
        return space + spelt + space

    lines = [line.partition("#")[0].strip() for line in SPEC_PLAN.splitlines()]
    lines = [re.sub(r" (-\S*) ", sign, line) for line in lines]
    lines = [re.sub("([:,]) ", lambda found: gap() + found[1] + gap(), line) for line in lines]
    lines = [gap() + chooser.choice([str.upper, str.lower, str])(line) + gap() for line in lines]
    text = "".join(line + chooser.choice(["\n", "\r\n", "\n\n", "\r"]) for line in lines)
    assert meaning(chooser.choice(["", "\ufeff"]) + text) == meaning(SPEC_PLAN)


@given(
    st.lists(st.sampled_from([*"AaBb-<>:,# \n\n", " - ", "Hub", "key ", "start", "secret", "é"]))
)
def test_any_text_is_refused_by_its_line_or_is_tidy_once_read(parts):
    try:
        tidy = tidy_plan("plan", "".join(parts))
    except dunlab.DunlabError as error:
        tidy = ""
        assert re.match(r"Line \d+ of plan: ", str(error))
    assert tidy_plan("plan", tidy) == tidy


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("Gate-Hub-Cell", "Gate - Hub - Cell"),
        ("Hub - Mini-boss - Boss", "Hub - Mini-boss - Boss"),
        ("Hub-Mini-boss\nMini-boss: exit", "Hub - Mini-boss\nMini-boss: exit"),
        ("A - B - C", "A - B - C"),
        ("A-B-C", "A - B - C"),
        ("A -A- B\nA: keya", "A -A- B\nA: key A"),
        ("Hub - a - Cell\nhub: Key A", "Hub -A- Cell\nHub: key A"),
        ("Hub - Secret - Cell", "Hub -secret- Cell"),
        ("Hub - Secret - Cell\nSecret: small", "Hub - Secret - Cell\nSecret: small"),
        ("Gate <-> Hub\nGate <- Hub", "Gate - Hub\nHub -> Gate"),
        ("Hub - Cell#a note: - here", "Hub - Cell  #a note: - here"),
    ],
)
def test_what_is_in_doubt_is_settled_by_the_rest_of_the_plan(typed, tidy):
    assert tidy_plan("plan", typed) == tidy


@pytest.mark.parametrize(
    ("plan", "line", "cause"),
    [
        ("Gate - Hub\nHub -A- Cell\nCell: key A", 2, "key A, in 'Cell', cannot be reached"),
        ("In -A- X\nIn -B- Y\nX: key B\nY: key A", 1, "key A, in 'Y', cannot be reached"),
        ("In -A- X\nX -B- Y\nY: key A, key B", 1, "key A, in 'Y', cannot be reached"),
        ("Gate - Hub\n\nCell - Pit", 3, "nothing leads to 'Cell'"),
        ("Gate - Hub\nHbu: exit", 2, "nothing leads to 'Hbu'"),
        ("Gate - Hub\nPit -> Hub", 2, "nothing leads to 'Pit'"),
        ("Gate - Hub\nGate -> Pit\nHub: exit", 2, "'Gate -> Pit' can strand"),
        ("In - K\nIn -> Hub -A- Out\nK: key A\nOut: exit", 2, "'In -> Hub' can strand"),
        ("Gate -A- Hub", 1, "lock A has no key"),
        ("Gate - Hub\nHub: key C", 2, "key C opens nothing"),
        ("Gate -F- Hub", 1, "no lock F"),
        ("Gate - gate", 1, "linked to itself"),
        ("Gate - Hub -", 1, "name is missing"),
        ("Gate - Hub, Cell", 1, "has ','"),
        ("Gate => Hub", 1, "has '=>'"),
        ("Gate -A-> Hub", 1, "cannot be locked or secret too"),
        ("Gate - Hub: start", 1, "a line of their own"),
        ("Gate - Hub\nHub: begin", 2, "'begin' is no note"),
        ("Gate - Hub\nHub: start\nGate: start", 3, "the start is in 'Hub' already"),
        ("Gate - " + "x" * 41, 1, "at most 40"),
        ("\n".join(f"R{n} - R{n + 1}" for n in range(300)), 200, "at most 200 rooms"),
    ],
)
def test_a_plan_that_cannot_work_names_its_line(plan, line, cause):
    with pytest.raises(dunlab.DunlabError, match=f"^Line {line} of plan: .*{re.escape(cause)}"):
        dunlab.Recipe.of("plan", plan=plan)


def test_a_vault_with_too_few_doorways_names_the_line_of_the_link_too_many():
    with pytest.raises(dunlab.DunlabError, match=r"Line 3 of plan: 'Hub' .* 4 in all.* has 2"):
        dunlab.Recipe.of("plan", plan=SPEC_PLAN, vaults="[hub]\n##+##\n#...#\n##+##")


def test_a_plan_survives_its_link_and_its_files(tmp_path):
    level = dunlab.generate("plan", plan=SPEC_PLAN.replace("Hoard", "Trésor <b> 宝"))
    assert dunlab.from_link(level.link) == level
    for name, content in {**dunlab.export(level, "recipe"), **dunlab.export(level, "json")}.items():
        (tmp_path / name).write_bytes(content)
        assert dunlab.load(tmp_path / name) == level


def test_an_accent_typed_in_either_way_names_one_room():
    level = dunlab.generate("plan", plan="Gate - Caf\u00e9 - Hall\nCafe\u0301: exit")
    assert [area.tags[0] for area in level.areas if area.role == "exit"] == ["Caf\u00e9"]
