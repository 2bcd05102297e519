"""The stats about play, each against a picture and against a plain, slow count."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings

import dunlab
from dunlab.measure import play
from dunlab.measure.pacing import NEARBY, pacing
from dunlab.model.stats import STATS
from tests.support import slow
from tests.support.checker import ground_in
from tests.support.levels import jumbles, recipes, shown, typed_level

ABOUT_PLAY = [name for name, stat in STATS.items() if stat.measure.__module__ == play.__name__]
VAULT = """
    ###############
    #<..#...#.....#
    #.......A..m.>#
    #...#...#.....#
    ##.###.########
    #.....a.$######
    ###############
"""


def test_a_picture():
    expected = {
        "room_count": 3,
        "room_loops": 1,
        "chokepoints": 3,
        "solution_length": 19,
        "key_detour": 6,
        "key_distance": 5,
        "chest_distance": 11,
        "longest_sightline": 12,
        "start_exposure": 0,
        "cover_percent": 100 * 34 / 45,
        "walkable_percent": 100 * 44 / 105,
    }
    stats = typed_level(VAULT).stats
    assert {name: stats[name] for name in expected} == pytest.approx(expected)


def counted_slowly(level):
    floor = slow.tiles_of(level.floor)
    free = ground_in(level) - {(e.x, e.y) for e in level.entities if e.blocks}

    def where(kind):
        return {(e.x, e.y): e.lock for e in level.entities if e.kind == kind}

    start, goal = (next(iter(where(kind)), None) for kind in ("start", "exit"))
    steps = slow.steps_from(start, free) if start else {}
    keys, doors = (
        {tile: lock for tile, lock in where(kind).items() if lock} for kind in ("key", "door")
    )
    solved = slow.solution_length(start, goal, free, keys, doors) if goal in steps else None
    between = set(steps) - {start, goal} if goal in steps else ()
    pairs = sorted(itertools.combinations(floor, 2), key=lambda pair: -math.dist(*pair))
    rock = slow.tiles_of(~level.floor)
    return {
        "room_count": sum(area.kind == "room" for area in level.areas),
        "room_loops": slow.cycles(
            {(a.id, b) for a in level.areas for b in a.neighbours if a.id < b}
        ),
        "chokepoints": sum(goal not in slow.steps_from(start, free - {tile}) for tile in between),
        "solution_length": solved or 0,
        "key_detour": solved - steps[goal] if solved else 0,
        "key_distance": min(
            (
                slow.steps_from(key, free).get(door, math.inf)
                for key, door in itertools.product(keys, doors)
                if keys[key] == doors[door]
            ),
            default=math.inf,
        ),
        "chest_distance": min(
            (steps.get(side, math.inf) + 1 for at in where("chest") for side in slow.beside(at)),
            default=math.inf,
        ),
        "longest_sightline": math.ceil(
            next((math.dist(*pair) for pair in pairs if slow.sees(floor, *pair)), 0)
        ),
        "start_exposure": sum(bool(start) and slow.sees(floor, m, start) for m in where("monster")),
        "cover_percent": 100
        * sum(not rock.isdisjoint(slow.beside(tile)) for tile in floor)
        / max(len(floor), 1),
        "walkable_percent": 100 * len(free) / level.tiles.size,
    }


@settings(max_examples=120)
@given(jumbles() | recipes(largest_side=16).map(dunlab.generate))
def test_every_stat_about_play_meets_its_definition(level):
    expected = counted_slowly(level)
    assert set(expected) == set(ABOUT_PLAY)
    assert {name: level.stats[name] for name in expected} == pytest.approx(expected), shown(level)


@pytest.mark.parametrize("generator", ["cave", "walker"])
def test_a_survey_gives_the_same_though_it_builds_only_what_a_stat_reads(generator):
    recipe = dunlab.Recipe.of(generator, width=30, height=24, locks=2)
    levels = [dunlab.generate(recipe, seed=seed) for seed in range(4)]
    for name in ABOUT_PLAY:
        column = dunlab.survey(recipe, range(4), stats=[name], workers=1)[name]
        assert column.tolist() == [level.stats[name] for level in levels], name


@given(jumbles())
def test_danger_and_reward_count_what_is_near_each_step_of_the_solution(level):
    free = slow.tiles_of(level.floor) - {(e.x, e.y) for e in level.entities if e.blocks}
    ys, xs = np.divmod(play.solution(level), level.width + 2)
    walk = list(zip(xs - 1, ys - 1, strict=True))

    def near(*kinds):
        reaches = [slow.steps_from((e.x, e.y), free) for e in level.entities if e.kind in kinds]
        return [sum(steps.get(tile, math.inf) <= NEARBY for steps in reaches) for tile in walk]

    found = pacing(level)
    assert found.danger.tolist() == near("monster", "spawner", "trap")
    assert found.reward.tolist() == near("chest", "barrel", "crate")


def test_keys_and_locks_are_dated_by_the_step():
    assert pacing(typed_level(VAULT)).events == [(9, "Key 1"), (14, "Lock 1")]


def test_an_arenas_designer_can_ask_for_short_sightlines_and_an_unseen_start():
    rules = "no sightline over 12, and nothing that sees the start"
    # Without `top_up`, a dense arena warns of missing obstacles, and the tuner refuses it.
    arena = dunlab.Recipe.of("arena", furnish=True, spawner_rate=0.1, top_up=True)
    tuning = dunlab.tune(arena, rules, budget=3000, workers=1)
    assert tuning.before.rate < 0.5 and tuning.pass_rate >= 0.8
    levels = [dunlab.generate(tuning.recipe, seed=seed).stats for seed in range(20)]
    good = [s for s in levels if s["longest_sightline"] <= 12 and s["start_exposure"] == 0]
    assert len(good) >= 15
