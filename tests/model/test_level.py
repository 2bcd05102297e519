"""A level and its stats do all that a plain object and a plain dictionary did."""

import copy
import gc
import json
import pickle
import weakref

import pandas as pd
import pytest

import dunlab
from dunlab.model.stats import STATS

pytestmark = pytest.mark.usefixtures("registries")


@pytest.mark.parametrize(
    "read",
    [
        dict,
        copy.copy,
        copy.deepcopy,
        lambda stats: {**stats},
        lambda stats: dict(zip(stats.keys(), stats.values(), strict=True)),
        lambda stats: {name: stats.get(name) for name in stats},
        lambda stats: json.loads(json.dumps(dict(stats))),
        lambda stats: pickle.loads(pickle.dumps(stats)),
        lambda stats: pd.Series(stats).to_dict(),
        lambda stats: pd.DataFrame([stats]).to_dict("records")[0],
    ],
)
def test_any_way_of_reading_the_stats_gives_them_all(read):
    @dunlab.stat("Answer", costly=True)
    def answer(level):
        return level.width + 1

    stats = dunlab.generate("cave", seed=3).stats
    found = read(stats)
    assert found["answer"] == 21 and found.keys() == set(STATS) and len(stats) == len(STATS)
    assert found == stats and stats.get("nothing") is None


def test_a_level_goes_to_another_process_whole_and_read_only():
    level = dunlab.generate("cave", seed=3, locks=1)
    assert level.stats["loops"] >= 0 and level.tiles.any()
    twin = pickle.loads(pickle.dumps(level))
    assert (twin, twin.stats, twin.link) == (level, level.stats, level.link)
    assert not twin.tiles.flags.writeable
    assert dunlab.generate(twin.recipe, seed=4) == dunlab.generate(level.recipe, seed=4)


def test_a_level_is_freed_without_the_garbage_collector():
    gc.disable()
    try:
        level = dunlab.generate("cave")
        dict(level.stats)
        watched = weakref.ref(level)
        del level
        assert watched() is None
    finally:
        gc.enable()
