import pytest

import dunlab
from dunlab.generators import GENERATORS
from tests.support.rooms import room

COUNTS = ["floor_tiles", "wall_tiles", "open_percent", "connectivity_rejections"]


@pytest.mark.parametrize("generator", GENERATORS)
def test_every_generator_gets_the_counts(generator):
    level = dunlab.generate(generator, seed=3)
    values = dunlab.stats_table(level)["value"].to_dict()
    assert set(COUNTS) <= set(values)
    assert values == {name: level.stats[name] for name in values}


def test_obstacles_are_counted_where_there_are_some():
    table = dunlab.stats_table(room("##### #.O.# #...# #####"))
    assert table["value"][:3].to_dict() == {"floor_tiles": 5, "wall_tiles": 14, "obstacle_tiles": 1}
    assert "obstacle_tiles" not in dunlab.stats_table(room("### #.# ###")).index


def test_other_stats_are_asked_for_by_name():
    level = dunlab.generate("cave")
    assert list(dunlab.stats_table(level, level.stats).index) == list(level.stats)
    assert dunlab.stats_table(level, "chests")["label"].to_dict() == {"chests": "Chests"}
    with pytest.raises(dunlab.DunlabError, match="Did you mean chests"):
        dunlab.stats_table(level, ["chest"])
    with pytest.raises(dunlab.DunlabError, match="takes a Level"):
        dunlab.stats_table("cave")
