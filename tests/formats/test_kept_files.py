"""A file that a release wrote opens whole for ever. Never write these files again."""

import pytest

import dunlab
from dunlab.formats.native.recipe_file import read_recipe_file
from tests import catalogue
from tests.support.formats import main_file

KEPT = catalogue.PATH.parent / "formats"
# The last of three floors of rooms, with a vault, a lock, a secret door and a designer's pieces.
LAST_FLOOR = next(link for link in catalogue.entries() if "on_floor=3&generator=rooms" in link)


@pytest.mark.parametrize("suffix", ["json", "tmx", "toml"])
def test_a_cave_opens_as_the_same_level(suffix):
    level = dunlab.load(KEPT / f"format-1.{suffix}")
    assert main_file(level, "text")[1].decode() == (KEPT / "format-1.txt").read_text()
    assert level.recipe.seed == "crypt" and level.warnings == ()


@pytest.mark.parametrize("suffix", ["json", "png", "tmx.zip", "tmj.zip", "ldtk.zip"])
def test_a_floor_opens_as_the_same_level_with_its_recipe(suffix):
    answer = {"level": 3} if "ldtk" in suffix else {}
    level = dunlab.load(KEPT / f"format-1-floors.{suffix}", **answer)
    listed = dunlab.from_link(LAST_FLOOR)
    assert (level, level.areas, level.recipe) == (listed, listed.areas, listed.recipe)
    assert level.warnings == ()


def test_a_recipe_keeps_its_floors():
    floors = dunlab.floors(dunlab.load(KEPT / "format-1-floors.toml"))
    assert floors == dunlab.floors(dunlab.from_link(LAST_FLOOR)) and len(floors) == 3


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("format-1.toml", ("route_length >= 10", "open_percent between 20 and 60")),
        ("format-1-floors.toml", ("goblins >= 3",)),
    ],
)
def test_a_recipe_keeps_its_rules(name, rules):
    assert read_recipe_file((KEPT / name).read_bytes())[1] == rules


@pytest.mark.parametrize("suffix", ["json", "tmx", "toml", "ldtk"])
def test_a_plan_opens_with_its_surfaces_tags_wide_doors_and_bought_pieces(suffix):
    level = dunlab.load(KEPT / f"format-1-plan.{suffix}")
    listed = dunlab.from_link(next(link for link in catalogue.entries() if "everything" in link))
    assert (level, level.areas, level.recipe) == (listed, listed.areas, listed.recipe)
    assert main_file(level, "text")[1].decode() == (KEPT / "format-1-plan.txt").read_text()
