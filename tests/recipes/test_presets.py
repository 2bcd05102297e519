import pytest

import dunlab
from dunlab.cli.recipes import read_source
from dunlab.recipes.presets import PRESETS

FURNISHED = [name for name in PRESETS if not name.startswith("Tutorial")]


@pytest.mark.parametrize("typed", ["Lost island", "lost-island", " LOST_ISLAND ", "lostisland"])
def test_a_preset_is_found_however_its_name_is_typed(typed):
    assert dunlab.preset(typed) == read_source(typed).recipe == PRESETS["Lost island"].recipe


@pytest.mark.parametrize("find", [dunlab.preset, read_source])
def test_a_misspelt_name_gets_the_nearest(find):
    with pytest.raises(dunlab.DunlabError, match=r"Did you mean dungeon\?"):
        find("Dungoen")


def test_a_file_wins_over_the_preset_of_its_name(tmp_path, monkeypatch):
    (tmp_path / "dungeon").write_text('generator = "maze"')
    monkeypatch.chdir(tmp_path)
    assert read_source("dungeon").recipe.generator == "maze"


@pytest.mark.parametrize("name", FURNISHED)
def test_every_seed_has_treasure_and_keys_worth_fetching(name):
    for seed in range(12):
        stats = dunlab.generate(dunlab.preset(name), seed=seed).stats
        assert stats["chests"] and stats["monsters"]
        if stats["one_way_doors"]:  # A shortcut is meant to lead straight from a key to its lock.
            assert stats["solution_length"] >= stats["route_length"] + 20
        else:
            assert stats["key_distance"] >= 10


@pytest.mark.parametrize("name", ["Caverns", "Underworld", "Warren", "Grottoes", "Mine shafts"])
def test_a_natural_cave_has_no_masonry_or_ironwork(name):
    levels = (dunlab.generate(dunlab.preset(name), seed=seed) for seed in range(12))
    kinds = {entity.kind for level in levels for entity in level.entities}
    assert not kinds & {"gargoyle", "cage", "manacles", "door"}
