import json

import pytest

import dunlab
from dunlab.formats.tabletop.gm_pack.key import entries
from dunlab.formats.tabletop.gm_pack.places import places_of
from dunlab.render import scene
from dunlab.render.spoilers import mapped_floor
from tests.support.formats import main_file, png_of, read, saved
from tests.support.ports import ENGINES_FOR_MANY, assert_same_levels

SLUICE = "[Sluice] required, no turning, no mirroring\n###2###\n#.....#\n4.....6\n#.....#\n###8###"


def sluice(**settings):
    return dunlab.generate("rooms", seed=3, width=30, height=20, rooms=4, vaults=SLUICE, **settings)


def doors_of(level):
    return {(e.x, e.y, e.facing) for e in level.entities if e.kind is dunlab.Kind.ONE_WAY_DOOR}


@pytest.mark.parametrize("format", ["json", "text", "tmx", "tmj", "ldtk", "png"])
def test_each_direction_loads_back(format, tmp_path):
    level = sluice()
    back = dunlab.load(saved(level, format, tmp_path))
    assert len({facing for *_, facing in doors_of(level)}) == 4
    assert doors_of(back) == doors_of(level)
    assert back.stats["solution_length"] == level.stats["solution_length"]


def test_flat_colours_show_no_direction_and_so_give_plain_doors():
    level = sluice()
    back = read(png_of(scene.draw(level, 1, None)), "map.png")
    plain = {(e.x, e.y) for e in back.entities if e.kind == "door"}
    assert not doors_of(back) and plain >= {(x, y) for x, y, _ in doors_of(level)}
    assert any("one-way doors are now plain" in warning for warning in back.warnings)


@pytest.mark.parametrize("text", ["22222\n24462\n28442\n22222", "#####\n#.2.#\n#.4.#\n#####"])
def test_other_peoples_digits_are_no_doors(text):
    assert not doors_of(read(text, floor=set("".join(row[1:-1] for row in text.split()[1:-1]))))


@pytest.mark.parametrize("language", ENGINES_FOR_MANY)
def test_the_ports_strand_nobody_either(language, need, tmp_path):
    cell, key = "###2###\n#.....#\n###A###", "#####\n#.b.#\n##.##"
    vaults = f"{SLUICE}\n\n{cell}\n\n{key}\n\n#####\n#.$.#\n##B##"
    river = "?\n" * 12 + "#" * 20 + "2" + "#" * 20
    recipes = [
        dunlab.Recipe.of(
            "rooms", vaults=vaults, vault_count=4, rooms=4, spare_rooms=0, shared_locks=True
        ),
        dunlab.Recipe.of(
            "cave",
            width=41,
            height=25,
            drawing=river,
            locks=2,
            pieces=[{"name": "rock", "blocks": True}],
        ),
    ]
    assert_same_levels(need, tmp_path, language, recipes)


def test_a_tabletop_gets_a_portal_and_the_key_says_from_which_side_it_opens():
    level = sluice(furnish=False)
    assert len(json.loads(main_file(level, "uvtt")[1])["portals"]) == 4
    found = entries(level, places_of(level), mapped_floor(level), lambda _: "")
    [room] = [entry for entry in found if "Sluice" in entry.title]
    exits = {row.label: row.text for row in room.rows}
    assert all("shut from this side" in exits[f"Exit {side}"] for side in "NS")
    assert all("no way back" in exits[f"Exit {side}"] for side in "EW")


@pytest.mark.parametrize("name", ["One-way door", "one_way_door", "one way doors"])
@pytest.mark.parametrize("format", ["json", "tmx", "ldtk"])
def test_a_designers_piece_from_before_may_have_that_name(name, format, tmp_path):
    level = dunlab.generate("rooms", pieces=[{"name": name, "blocks": True}])
    for each in (level, dunlab.load(saved(level, format, tmp_path))):
        [piece] = [entity for entity in each.entities if entity.kind == name]
        assert piece.blocks and not doors_of(each)
