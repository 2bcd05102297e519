"""Painting with a mouse, a finger and the keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

import dunlab
from dunlab.app.pages.draw.retouching import drawing_of
from dunlab.model.drawing import read_drawing
from dunlab.model.vaults import read_vaults
from dunlab.recipes.links import read_link
from dunlab.recipes.presets import PRESETS
from tests.support.editor import Editor
from tests.support.held_line import Line
from tests.support.pages import PATIENCE, PHONE, copied_link, load, pick, settle

CAVE = dunlab.Recipe.of("cave", seed=3, width=40, height=24)
DRAW = f"playground.view=draw&{CAVE.link}"


def recipe_of(page):
    return read_link(copied_link(page))[0]


def drawing_in(page):
    return recipe_of(page).values["drawing"].splitlines()


def test_quick_strokes_keep_their_order_and_each_is_a_step_of_undo(open_on_any_line):
    editor = Editor(open_on_any_line(DRAW))
    page = editor.page
    editor.choose("Rectangle", "Rock").drag((1, 1), (6, 4))
    editor.choose("Floor").drag((5, 3), (2, 2))
    editor.choose("Brush", "Erase").drag((1, 4), (2, 4))
    editor.choose("Start").drag((2, 2))
    editor.drag((3, 2))
    editor.choose("Chest").drag((5, 2))
    finished = ["?", "?######", "?#.<.$#", "?#....#", "???####"]
    assert drawing_in(page) == finished

    page.get_by_role("button", name="Undo").click()
    assert drawing_in(page)[2] == "?#.<..#"
    editor.choose("Monster").drag((4, 3))
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    assert drawing_in(page)[2:4] == ["?#<...#", "?#....#"]


def test_a_stroke_shows_before_the_server_answers_and_none_is_lost_while_it_works(open_app):
    line = Line(open_app())
    load(line.page, f"{line.page.url.split('?')[0]}?{DRAW}")
    editor = Editor(line.page)
    with line.slow():
        editor.choose("Chest").drag((2, 1))
        editor.choose("Rock").drag((0, 2), (3, 2))
        expect(line.page.locator(".fresh path")).not_to_have_count(0)
        assert line.page.locator(".rock").get_attribute("d") == "M0 2H4v1H0z"
        line.page.keyboard.press("Control+z")
        editor.drag((1, 0))
    assert drawing_in(line.page) == ["?#", "??$"]
    expect(line.page.locator(".fresh path")).to_have_count(0)


@pytest.mark.exhaustive
def test_a_kept_part_outlasts_a_reroll_a_smaller_map_another_generator_and_a_reload(open_app):
    editor = Editor(open_app(DRAW))
    page, before = editor.page, dunlab.generate(CAVE)
    editor.choose("Select").drag((14, 8), (30, 16))
    editor.choose("Keep", "Reroll the rest")
    kept = recipe_of(page)
    after, part = dunlab.generate(kept), np.s_[8:17, 14:31]
    assert kept.seed != CAVE.seed and not np.array_equal(after.floor, before.floor)
    assert np.array_equal(after.floor[part], before.floor[part])
    seen = read_drawing(drawing_of(before)).glyphs[part]
    assert np.array_equal(read_drawing(kept.values["drawing"]).glyphs[part], seen)

    editor = Editor(open_app(f"playground.view=draw&{kept.replace(width=20).link}"))
    page = editor.page
    expect(page.get_by_text("lies off the 20 x 24 map")).to_be_in_viewport()
    editor.drag((1, 1))
    pick(
        page,
        "rooms",
        next(name for name, each in PRESETS.items() if each.recipe.generator == "rooms"),
    )
    page.reload()
    editor = Editor(page)
    rows = kept.values["drawing"].splitlines()
    assert recipe_of(page).generator == "rooms"
    assert drawing_in(page) == [rows[0], "?.", *rows[2:]]

    editor.choose("Clear")
    assert drawing_in(page) == []
    settle(page)  # A run writes the address last.
    page.go_back()
    settle(page)
    assert drawing_in(page)[1] == "?."


@pytest.mark.exhaustive
def test_one_finger_paints_and_two_zoom(open_app):
    editor = Editor(open_app(DRAW, viewport=PHONE, has_touch=True))
    page, fitted = editor.page, editor.tile_size
    page.get_by_role("button", name="Rock").tap()
    editor.touch([editor.spot(2, 1)], [editor.spot(5, 1)])
    x, y = editor.spot(20, 12)
    editor.touch([(x - 30, y)], [(x - 30, y), (x + 30, y)], [(x - 90, y), (x + 90, y)])
    assert editor.tile_size > 2.5 * fitted
    page.touchscreen.tap(*editor.spot(21, 12))
    assert drawing_in(page) == ["?", "??####", *"?" * 10, "?" * 21 + "#"]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_keyboard_paints_and_a_fault_is_marked_on_its_tile(open_app):
    two_starts = CAVE.replace(drawing="?\n?<.<")
    editor = Editor(open_app(f"playground.view=draw&{two_starts.link}"))
    page = editor.page
    fault = page.locator(".box.fault")
    expect(fault).to_have_text("row 1, column 3")
    editor.choose("Rectangle")
    page.locator(".frame").focus()
    for key in ("ArrowDown", "ArrowRight", "Space", "ArrowRight", "ArrowDown", "Space"):
        page.keyboard.press(key)
    assert drawing_in(page) == ["?", "?<..", "??.."]
    expect(fault).to_have_count(0)


@pytest.mark.exhaustive
def test_the_labels_of_vaults_and_faults_stay_on_the_map(open_app):
    stronghold = PRESETS["Stronghold"].recipe  # Its treasury touches the top edge.
    fault_in_the_corner = CAVE.replace(drawing="<".ljust(CAVE.values["width"] - 1, "?") + "<")
    for recipe, count in ((stronghold, 4), (fault_in_the_corner, 1)):
        labels = Editor(open_app(f"playground.view=draw&{recipe.link}")).page.locator(".box b")
        expect(labels).to_have_count(count)
        for label in labels.all():
            expect(label).to_be_in_viewport(ratio=0.99)


def test_bad_text_stays_in_its_box_and_the_drawing_stands(open_app):
    drawn = CAVE.replace(drawing="?\n?..")
    page = Editor(open_app(f"playground.view=draw&{drawn.link}")).page
    page.get_by_text("Type or paste it as text").click()
    box = page.get_by_role("textbox", name="The drawing as text")
    box.fill("?\n?.*.")
    assert copied_link(page) == "Nothing was copied."
    assert dunlab.from_link(page.url).recipe == drawn
    expect(page.get_by_test_id("stAlert")).to_contain_text("'*' at row 1, column 2")
    expect(box).to_have_value("?\n?.*.")
    box.fill("?\n?.$.")
    Editor(page).drag((4, 1))  # with no Enter
    assert drawing_in(page) == ["?", "?.$.."]
    expect(box).to_have_value("?\n?.$..")


def test_a_vault_is_drawn_given_room_and_cropped(open_on_any_line):
    page = open_on_any_line(f"playground.edit=vaults&{DRAW}")
    page.get_by_role("button", name="Draw a new one").click()
    editor = Editor(page)
    editor.choose("Chest").drag((6, 4))
    editor.choose("More room")
    expect(editor.picture).to_have_attribute("alt", "The vault, 17 × 15", timeout=PATIENCE * 1000)
    editor.choose("Select").drag((7, 6), (9, 7))
    editor.choose("Crop to this")
    page.get_by_role("textbox", name="Name").fill("<b>Hoard")
    page.get_by_role("button", name="Required").click()
    [vault] = read_vaults(recipe_of(page).values["vaults"])
    assert (vault.name, vault.required, vault.drawing) == ("<b>Hoard", True, ".$.\n...")
    expect(page.locator(".result .box")).to_have_text("<b>Hoard")


def test_a_part_of_the_map_becomes_an_example_that_can_be_painted(open_app):
    editor = Editor(open_app(DRAW))
    editor.choose("Select").drag((10, 5), (29, 18))
    editor.choose("Use as example")
    expect(editor.picture).to_have_attribute("alt", "The example, 20 × 14", timeout=PATIENCE * 1000)
    floor = dunlab.generate(CAVE).floor[5:19, 10:30].copy()
    editor.choose("Rock").drag((0, 7), (19, 7))
    assert floor[7].any()
    floor[7] = False
    assert np.array_equal(read_drawing(recipe_of(editor.page).values["example"]).floor, floor)
