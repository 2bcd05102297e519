"""What a stranger's generator and stat get, and what their mistakes are told."""

import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import dunlab
from dunlab import DunlabError, param
from dunlab.core import rng
from dunlab.formats.exporting.registry import FORMATS
from dunlab.formats.ports import LANGUAGES
from dunlab.recipes.links import Notices, b_fields, read_b, split_link, write_link
from dunlab.recipes.presets import PRESETS
from dunlab.render.overlays import OVERLAYS
from tests.support.checker import faults
from tests.support.levels import shown

pytestmark = pytest.mark.usefixtures("registries")
CAVE = dunlab.Recipe.of("cave")


def declare(name="hall", **attributes):
    attributes.setdefault("carve", lambda self, width, height, rng: rng.noise(width, height) < 0.6)
    return dunlab.generator(name)(type("Hall", (dunlab.Settings,), attributes))


@given(
    arrays(bool, st.tuples(st.integers(3, 14), st.integers(3, 14))),
    st.sampled_from(["tunnel", "largest", "reject", "none"]),
    st.sampled_from([0, 6]),
)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_the_guarantees_hold_whatever_is_carved(floor, connect, min_region):
    declare(carve=lambda *_: floor)
    height, width = floor.shape
    level = dunlab.generate(
        "hall", width=width, height=height, connect=connect, min_region=min_region, locks=2
    )
    assert faults(level) == [], shown(level)
    assert np.array_equal(level.layout[1:-1, 1:-1], floor[1:-1, 1:-1])
    assert level.floor.sum() == level.floor[1:-1, 1:-1].sum()
    assert connect == "none" or level.stats["regions"] == level.layout.any()


def test_every_kind_of_setting_goes_through_a_link():
    declare(
        width=31,
        size=param(4, "Size", low=1, high=9),
        bend=param(1, "Bend", low=0, high=2.5),
        shape=param("Round", "Shape", choices=["Round", "square"]),
        moat=param(False, "Moat"),
    )
    level = dunlab.generate("hall", size="7", bend=0.25, shape="SQUARE", moat="yes")
    own = {"width": 31, "size": 7, "bend": 0.25, "shape": "square", "moat": True}
    assert own.items() <= level.recipe.values.items()
    assert dunlab.from_link(level.link) == level
    assert dunlab.Recipe.of("hall", shape="round").values["shape"] == "Round"
    assert level.recipe.params["bend"].step == 0.01


def test_a_link_outlives_an_edit_of_the_defaults():
    declare(size=param(4, "Size", low=1, high=9), width=25)
    link = dunlab.generate("hall").link
    declare(size=param(5, "Size", low=1, high=9), width=40)
    assert {"size": 4, "width": 25}.items() <= dunlab.from_link(link).recipe.values.items()


def test_a_link_outlives_a_new_default_for_a_setting_that_it_leaves_out():
    declare()
    old = dunlab.Recipe.of("hall")
    as_b = split_link(write_link(CAVE, b_fields(CAVE, old)), Notices())
    declare(width=40, locks=2)
    assert "locks" not in old.link and len(old.link) < 100
    assert dunlab.from_link(old.link).recipe.values == old.values
    assert read_b(CAVE, as_b, Notices()).values == old.values
    assert dunlab.from_link("generator=hall").width == 40


def test_its_map_fills_the_viewer_unless_it_asks_for_another_size():
    declare(height=12)
    level = dunlab.generate("hall")
    assert (level.width, level.height) == (56, 12)


def test_its_links_leave_out_only_defaults_that_the_catalogue_holds():
    declare(size=param(4, "Size", low=1, high=9), width=25)
    assert dunlab.Recipe.of("hall").record.frozen_defaults.items() <= CAVE.values.items()


@pytest.mark.parametrize("format", FORMATS)
def test_outside_the_subset_it_has_every_export_but_the_ports(format):
    declare()
    level = dunlab.generate("hall")
    if format in (*LANGUAGES, "godot4-project", "phaser"):
        with pytest.raises(DunlabError, match=r"no port. test_declaring.py, line \d+: A `lambda`"):
            dunlab.export(level, format)
    else:
        assert all(dunlab.export(level, format).values())


def test_it_has_overlays_presets_and_loads_back(tmp_path):
    @dunlab.generator("hall", presets={"Crypt": {"seed": 3, "locks": 1}})
    class Hall(dunlab.Settings):
        def carve(self, width, height, rng):
            return rng.noise(width, height) < 0.6

    level = dunlab.generate(PRESETS["Crypt (hall)"].recipe)
    assert (level.recipe.seed, PRESETS["Crypt"].recipe.generator) == (3, "rooms")
    assert all(dunlab.figure(level, overlay=n) for n, o in OVERLAYS.items() if o.applies_to(level))
    [(name, data)] = dunlab.export(level, "json").items()
    (tmp_path / name).write_bytes(data)
    assert dunlab.load(tmp_path / name) == level


def test_a_stat_is_called_only_when_it_is_wanted():
    calls = []

    @dunlab.stat("Slow", costly=True)
    def slow(level):
        calls.append(level.recipe.seed)
        return np.int64(level.stats["floor_tiles"])

    level = dunlab.generate("cave", seed=9)
    assert level.stats["route_length"] and "slow" in level.stats
    assert "slow" not in dunlab.survey("cave", [1])
    dunlab.tune("cave", "route_length > 10", budget=200)
    assert calls == []
    written = json.loads(json.dumps(dict(level.stats)))
    assert written["slow"] == level.stats["slow"] == level.floor.sum()
    assert dunlab.survey("cave", [1], rules="Slow > 0").slow.dtype == np.int64
    assert "slow" in dunlab.survey("cave", [2], stats="slow")
    assert calls == [9, 1, 2]


def test_the_tuner_turns_its_sliders_to_meet_its_stat():
    declare(
        rows=param(2, "Rows", low=1, high=15),
        carve=lambda self, width, height, rng: np.indices((height, width))[0] <= self.rows,
    )

    @dunlab.stat("Rows dug")
    def rows_dug(level):
        return level.floor.any(axis=1).sum()

    assert dunlab.tune("hall", "rows_dug == 11", budget=4000).changes == {"rows": (2, 11)}
    assert dunlab.stats_table(dunlab.generate("hall")).loc["rows_dug", "value"] == 2


@pytest.mark.parametrize(
    ("returned", "message"),
    [
        (None, "returned nothing"),
        ([[True]], "returned a list"),
        (np.ones((20, 30)), "an array of float64"),
        (np.ones((30, 20), bool), r"shape \(30, 20\).* \(20, 30\)"),
    ],
)
def test_a_wrong_result_from_carve(returned, message):
    declare(carve=lambda *_: returned)
    with pytest.raises(DunlabError, match=rf"^test_declaring.py, line \d+: carve .*{message}"):
        dunlab.generate("hall", width=30, height=20)


def test_a_stat_that_gives_no_number():
    @dunlab.stat("Name")
    def named(level):
        return "long"

    with pytest.raises(DunlabError, match=r"returned the str 'long'\. It must be one number"):
        dunlab.survey("cave", [0])


@pytest.mark.parametrize(
    ("name", "attributes", "message"),
    [
        ("cave", {}, "dunlab already has a generator called cave"),
        ("My Hall", {}, "small letters"),
        ("hall", {"carve": None}, "needs a method carve"),
        ("hall", {"locks": param(1, "Locks", low=0, high=2)}, "Every generator has a setting"),
        ("hall", {"count": param(1, "Count", low=0, high=2)}, "uses the name count"),
        ("hall", {"size": param(1, "Size")}, "needs low= and a higher high="),
        ("hall", {"size": param(9, "Size", low=0, high=2)}, "size must be a whole number from 0"),
        ("hall", {"shape": param("round", "Shape")}, "one of its choices="),
        ("hall", {"width": 2}, "width must be a whole number from 3"),
    ],
)
def test_a_faulty_declaration(name, attributes, message):
    with pytest.raises(DunlabError, match=message):
        declare(name, **attributes)


def test_a_stats_name_must_be_free():
    with pytest.raises(DunlabError, match="dunlab already has a stat called loops"):

        @dunlab.stat("Mine")
        def loops(level):
            return 0


def test_rng_is_the_seeds_stream_however_it_is_drawn_on():
    stream, expected = dunlab.Rng(7), rng.draws(7, 2003).tolist()
    assert stream.below(10) == expected[0] % 10
    assert (stream.noise(50, 40) * 2**32).ravel().tolist() == expected[1:2001]
    assert stream.between(-2, 2) == expected[2001] % 5 - 2
    assert stream.choice("abc") == "abc"[expected[2002] % 3]
    assert stream.chance(1) and not stream.chance(0)


def test_shuffling_an_array_loses_no_row():
    rows = np.arange(40).reshape(20, 2)
    dunlab.Rng(1).shuffle(rows)
    assert sorted(rows.tolist()) == np.arange(40).reshape(20, 2).tolist() != rows.tolist()
