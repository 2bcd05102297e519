"""An area's tags, from where they arise to where they are read."""

import csv
import json
import re
from dataclasses import replace

import pytest
import pytiled_parser

import dunlab
from dunlab import Recipe
from dunlab.core.seeds import seed_number
from dunlab.measure import tile_facts
from dunlab.model.draft import Draft, Stairs
from dunlab.model.settings import Aspect
from dunlab.recipes.pipeline import finish
from dunlab.render.map_figure import draw_map
from dunlab.render.overlays import paint
from dunlab.render.spoilers import in_the_open
from tests.support.formats import main_file, saved

ROOM = "#######\n#.....#\n#.....#\n#.....#\n###.###"
ODD = '<b>"$x^$", & \\ Œ'
DECOR = {
    "storeroom": {"crate", "barrel"},
    "cellar": {"crate", "barrel"},
    "prison": {"cage", "manacles"},
    "shrine": {"gargoyle"},
    "fountain": {"pool", "gargoyle"},
}


def with_vault(heading, **settings):
    return dunlab.generate("rooms", vaults=f"{heading}\n{ROOM}", **settings)


def with_carving(recipe, **changes):
    """The level, as if its generator had handed over a carving with those changes."""
    draft = Draft(recipe.record, seed_number(recipe.seed), Stairs())
    finish(draft, recipe, None, Aspect.LAYOUT)
    draft.carving = replace(draft.carving, **changes)
    return finish(draft, recipe, Aspect.LAYOUT, Aspect.LOOKS)


def test_an_area_has_a_theme_exactly_when_it_holds_that_decor():
    seen = set()
    for seed in range(20):
        level = dunlab.generate("rooms", seed=seed, furnishing="areas", decor=1)
        for area in level.areas:
            kinds = {e.kind for e in level.entities if level.area_map[e.y, e.x] == area.id}
            decor = kinds & set().union(*DECOR.values())
            assert len(area.tags) == bool(decor)
            assert all(decor <= DECOR[tag] for tag in area.tags)
            assert ("fountain" in area.tags) == ("pool" in decor)
            seen.update(area.tags)
    assert seen == set(DECOR)


@pytest.mark.parametrize(("name", "tags"), [("Library", [("Library",)]), ("", [])])
def test_a_vault_is_tagged_with_its_name_if_it_has_one(name, tags):
    level = with_vault(f"[{name}] required", decor=0)
    assert [area.tags for area in level.areas if area.tags] == tags


@pytest.mark.parametrize(("name", "tags"), [("LIBRARY", ()), ("Hall", ("Library",))])
def test_a_plans_name_comes_first_and_no_tag_is_repeated(name, tags):
    recipe = Recipe.of("rooms", vaults=f"[Library] required\n{ROOM}", decor=0)
    level = with_carving(recipe, room_names=[name] * 50)
    assert {area.tags for area in level.areas} == {(), (name,), (name, *tags)}


def test_a_planned_level_gets_no_lock_or_secret_door_and_no_warning_of_them():
    recipe = Recipe.of("rooms", seed=2, locks=2, min_secret_doors=9, secret_chance=1)
    for is_planned in (False, True):
        level = with_carving(recipe, is_planned=is_planned)
        found = level.stats["locked_doors"], level.stats["secret_doors"], level.warnings
        assert [bool(each) for each in found] == [not is_planned] * 3


def test_a_vault_can_refuse_to_be_secret():
    def hidden(options):
        levels = (with_vault(f"[Shop] {options}", seed=n, secret_chance=1) for n in range(30))
        return sum(
            not in_the_open(level)[area.centre[::-1]]
            for level in levels
            for area in level.areas
            if "Shop" in area.tags
        )

    assert hidden("required") > 5
    assert hidden("required, Never secret") == 0


def test_tags_reach_every_export_as_text(tmp_path):
    level = with_vault(f"[{ODD}] required")
    tags = [list(area.tags) for area in level.areas]
    assert [ODD] in tags
    assert [area["tags"] for area in json.loads(main_file(level, "json")[1])["areas"]] == tags
    for syntax in ("tmx", "tmj"):
        objects = pytiled_parser.parse_map(saved(level, syntax, tmp_path)).layers[-1].tiled_objects
        assert list(csv.reader(each.properties.get("tags", "") for each in objects)) == tags
    scene = main_file(level, "godot4-scene")[1].decode()
    assert list(map(json.loads, re.findall("^metadata/tags = (.*)", scene, re.M))) == tags
    layers = json.loads(main_file(level, "ldtk")[1])["levels"][0]["layerInstances"]
    [areas] = (each["entityInstances"] for each in layers if each["__identifier"] == "Areas")
    assert [each["fieldInstances"][-1]["__value"] for each in areas] == tags


def test_the_overlay_writes_a_rooms_tag_and_the_pointer_finds_it():
    level, unnamed = (with_vault(f"[{name}] required", decor=0) for name in (ODD, ""))
    [(x, y)] = (area.centre for area in level.areas if area.tags)
    assert [(dot.x, dot.y, dot.name) for dot in paint(level, "areas").dots if dot.name] == [
        (x, y, ODD)
    ]
    rows = (draw_map(level, 16, "areas") != draw_map(unnamed, 16, "areas")).nonzero()[0] / 16
    assert y + 1 < rows.mean() < y + 2.5
    places, texts = tile_facts.tags(level)
    assert (texts[places[y, x]], texts[places[0, 0]]) == (ODD, "")
