"""The Draw view without a browser: what edits do to a drawing, and where a drawing goes."""

import random
import textwrap
from urllib.parse import urlencode

import pytest

import dunlab
from dunlab.app.components.drawing.inks import palette_of
from dunlab.app.pages.draw import retouching
from dunlab.model.vault_library import LIBRARY
from dunlab.model.vaults import read_vaults
from dunlab.recipes.presets import PRESETS
from tests.support.pages import pick_in, run_app

CAVE = dunlab.Recipe.of("cave", seed=3, width=40, height=24)
DRAWN = CAVE.replace(drawing="?\n?\n??<..$")
ROOMS = next(name for name, each in PRESETS.items() if each.recipe.generator == "rooms")


def rows(text):
    return textwrap.dedent(text).strip()


def values(app, side="a"):
    return getattr(app.session_state["session"], side).load().values


def press(app, label):
    next(button for button in app.button if button.label.endswith(label)).click().run()
    assert not app.exception


@pytest.mark.parametrize(
    ("before", "runs", "after"),
    [
        ("", [(2, 1, "..")], "?\n??.."),
        ("?\n??..", [(0, 1, "????")], ""),
        ("?.\n?\n?#", [(1, 0, "?")], "?\n?\n?#"),
        ("<.\n?\n>", [(3, 0, "<"), (3, 2, ">")], "..?<\n?\n???>"),
        ("", [(511, 0, "##"), (0, 512, "#")], "?" * 511 + "#"),
    ],
)
def test_a_stroke_on_the_map(before, runs, after):
    assert retouching.painted_map(before, runs) == after


def test_a_stroke_lands_where_it_was_aimed_though_the_sheet_has_grown_or_shrunk():
    small = "#.\n##"
    large = retouching.grown(small, 4)
    assert large == "????\n?#.?\n?##?\n????"
    assert retouching.painted(large, [(1, 0, "$")], (2, 2)) == large.replace(".", "$")
    assert retouching.painted(small, [(0, 1, "abcd"), (0, 0, "xx")], (4, 4)) == "bc\n##"


def test_a_part_becomes_a_vault_with_one_wall_a_way_in_and_no_ends():
    part = rows("""
        ########
        ########
        ##<..$##
        ##...>##
        ########
        ########
    """)
    assert retouching.as_vault(part) == "######\n#...$#\n#....#\n###.##"
    assert retouching.as_vault("###\n#..\n###") == "###\n#..\n###"


def test_a_designers_own_piece_can_be_painted():
    level = dunlab.generate(CAVE, pieces=[{"name": "goblin"}])
    inks = palette_of(level).pieces
    [glyph] = [ink.glyph for ink in inks if ink.label == "Goblin"]
    assert len({ink.glyph for ink in inks}) == len(inks)
    painted = dunlab.generate(level.recipe, drawing=retouching.painted_map("", [(5, 4, glyph)]))
    assert ("goblin", 5, 4) in [(each.kind, each.x, each.y) for each in painted.entities]


def test_a_drawing_and_vaults_follow_to_another_generator():
    own = DRAWN.replace(vaults=LIBRARY[0].text, vault_count=3, density=0.61)
    app = pick_in(run_app(own.link), "rooms", ROOMS)
    names = ("drawing", "vaults", "vault_count")
    assert [values(app)[name] for name in names] == [own.values[name] for name in names]


def test_either_side_of_a_comparison_can_go_without_the_drawing():
    app = run_app(f"page=compare&compare.mode=settings&{DRAWN.link}")
    app.toggle(key="b-has-drawing").set_value(False).run()
    assert (values(app)["drawing"], values(app, "b")["drawing"]) == (DRAWN.values["drawing"], "")
    assert any("4 tiles → none" in each.proto.body for each in app.get("html"))
    app = run_app(f"page=compare&compare.mode=settings&b.drawing=&{DRAWN.link}")
    assert values(app, "b")["drawing"] == ""
    app.toggle(key="b-has-drawing").set_value(True).run()
    assert values(app, "b") == DRAWN.values


def test_a_first_vault_brings_shared_locks_and_no_spare_rooms_but_an_old_link_stays_as_it_is():
    def settings():
        return values(app)["shared_locks"], values(app)["spare_rooms"]

    editor = "playground.view=draw&playground.edit=vaults&"
    app = run_app(editor + dunlab.Recipe.of("rooms").link)
    press(app, "Draw a new one")
    assert settings() == (True, 0)
    app.toggle(key="shared_locks").set_value(False).run()
    press(app, "Draw a new one")
    assert settings() == (False, 0)
    press(app, "Remove this vault")
    press(app, "Remove this vault")
    assert settings() == (False, 2)
    app = run_app(editor + dunlab.Recipe.of("rooms", vaults=LIBRARY[0].text).link)
    press(app, "Draw a new one")
    assert settings() == (False, 2)


def test_vaults_are_added_from_the_library_and_removed():
    app = run_app(f"playground.view=draw&playground.edit=vaults&{CAVE.link}")
    for place in (2, 0):
        app.session_state["library"] = True
        button = app.run().button(key=f"vault-card-ours-{place}")
        app.session_state["library"] = True
        button.click().run()
    assert read_vaults(values(app)["vaults"]) == (LIBRARY[2], LIBRARY[0])
    assert values(app)["vault_count"] == 2
    press(app, "Remove this vault")
    assert read_vaults(values(app)["vaults"]) == (LIBRARY[2],)
    assert values(app)["vault_count"] == 1


@pytest.mark.parametrize(
    ("label", "name", "text"),
    [
        ("Use as example", "example", "#####\n#...#\n#...#\n#####"),
        ("Make a vault", "vaults", "[Vault 1]\n#####\n#..$#\n#...#\n##.##"),
    ],
)
def test_an_imported_map_leads_to_the_editor(label, name, text):
    app = run_app("page=import")
    file = ("cell.txt", b"#####\n#<.$#\n#.>.#\n#####\n", "application/octet-stream")
    app.file_uploader[0].set_value(file).run()
    press(app, label)
    assert values(app)[name] == text
    assert app.button_group(key="playground.edit").value == name


def test_a_long_link_is_remarked_on():
    dice = random.Random(1)
    noise = "\n".join("".join(dice.choices("..#$m", k=90)) for _ in range(70))
    for recipe, is_long in ((DRAWN, False), (CAVE.replace(drawing=noise), True)):
        app = run_app(f"playground.view=draw&{recipe.link}")
        assert (len(recipe.link) > 2000) == is_long
        assert any("recipe file" in info.value for info in app.info) == is_long
        assert any(button.label == "Recipe file" for button in app.button) == is_long


def test_renaming_a_piece_renames_it_in_the_rules_in_one_step_of_undo():
    rules = "Goblins at least 3 and loops > 1 # a horde\nroute length ≥ 5\nnonsense"
    fields = urlencode({"rules": rules, "survey.stat": "goblin_count", "playground.edit": "pieces"})
    app = run_app(f"playground.view=draw&{fields}&{CAVE.replace(pieces=[{'name': 'goblin'}]).link}")
    app.text_input(key="own-name-0").set_value("Cave orc").run()
    now = app.session_state["session"]
    renamed = "cave_orc_count >= 3; loops > 1 # a horde\nroute length ≥ 5\nnonsense"
    assert (now.fields["rules"], now.fields["survey.stat"]) == (renamed, "cave_orc_count")
    press(app, "Undo")
    assert now.fields["rules"] == rules and "goblin" in values(app)["pieces"]


def test_each_floor_gets_each_of_its_vaults_once_as_vaults_come_and_go():
    def placed():
        stack = dunlab.floors(app.session_state["session"].a.load(), 3)
        return [sorted(name for name, *_ in level.draft.drawn.vaults) for level in stack]

    recipe = CAVE.replace(width=60, height=40, vaults="[Throne] floors last\n###\n#.#\n#.#")
    app = run_app(f"playground.view=draw&playground.edit=vaults&floors=3&{recipe.link}")
    press(app, "Draw a new one")
    assert placed() == [["Vault 1"], ["Vault 1"], ["Throne", "Vault 1"]]
    press(app, "Draw a new one")
    both = ["Vault 1", "Vault 2"]
    assert placed() == [both, both, ["Throne", *both]]
    press(app, "Remove this vault")
    assert placed() == [["Vault 1"], ["Vault 1"], ["Throne", "Vault 1"]]
