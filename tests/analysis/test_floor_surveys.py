"""Surveys in which each seed is a stack of floors."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest
from pandas.testing import assert_frame_equal

import dunlab

RECIPE = dunlab.Recipe.of("cave", width=30, height=20)
STACK = {"floors": 3, "to": {"width": 20, "height": 28}}
LONG = "route_length >= 30"


def test_each_row_is_that_floor_and_a_seed_passes_if_all_its_floors_do(tmp_path):
    seeds = [*range(20), "goblin"]
    table = dunlab.survey(RECIPE, seeds, rules=LONG, picture=tmp_path / "a.png", **STACK)
    stacks = [dunlab.floors(RECIPE, 3, to=STACK["to"], seed=seed) for seed in seeds]
    assert table[["seed", "floor", "route_length", "spawners"]].to_numpy().tolist() == [
        [seed, number, level.stats["route_length"], level.stats["spawners"]]
        for seed, levels in zip(seeds, stacks, strict=True)
        for number, level in enumerate(levels, 1)
    ]
    held = [[level.stats["route_length"] >= 30 for level in levels] for levels in stacks]
    assert 0 < table.attrs["pass_rate"] == sum(map(all, held)) / 21 < table["passed"].mean()
    assert table.attrs["floor_pass_rates"] == [sum(each) / 21 for each in zip(*held, strict=True)]
    assert table.attrs["failures"] == {LONG: 21 - sum(map(all, held))}
    assert (tmp_path / "a.png").stat().st_size


def test_another_process_gives_the_same_floors():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        away = dunlab.survey(RECIPE, range(4), executor=pool, **STACK)
    assert_frame_equal(away, dunlab.survey(RECIPE, range(4), **STACK))


def test_a_rule_counts_a_piece_on_floors_that_lack_it():
    pieces = [{"name": "dragon", "floors": "last"}]
    table = dunlab.survey(RECIPE, range(5), rules="dragon >= 1", pieces=pieces, **STACK)
    assert table.attrs["floor_pass_rates"] == [0, 0, 1]


def test_a_ramp_needs_floors():
    with pytest.raises(dunlab.DunlabError, match="floors must be a whole number"):
        dunlab.survey(RECIPE, to={"density": 0.5})
