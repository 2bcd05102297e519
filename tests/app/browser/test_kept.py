"""Keeping looks: the star, the browser's store, other tabs and other people's links."""

import io
import re
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

import dunlab
from dunlab.formats.native.recipe_file import read_recipe_file
from dunlab.recipes.kept import Look, looks_field
from tests.support.pages import copied_link, load, pick, settle, visit

THREE = ["Caverns", "Dungeon", "Archipelago"]
KEPT_VIEW = "page=compare&compare.mode=kept"


def click(page, name, role="button"):
    page.get_by_role(role, name=name).click()
    settle(page)


def expect_names(page, names):
    boxes = page.get_by_role("textbox", name="Name of this look")
    expect(boxes).to_have_count(len(names))
    for box, name in zip(boxes.all(), names, strict=True):
        expect(box).to_have_value(name)


def keeping(open_page, names=THREE):
    looks = looks_field(Look.of(dunlab.preset(name)).named(name) for name in names)
    page = open_page(f"{KEPT_VIEW}&compare.looks={looks}")
    click(page, "Keep them all")
    expect_names(page, names)
    return page


def downloaded(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path().read_bytes()


def test_a_newcomer_finds_keeps_and_sends_three_looks_in_ten_clicks(open_app, tmp_path):
    page = open_app()
    page.evaluate("addEventListener('pointerdown', () => clicks++, true); window.clicks = 0")
    click(page, "☆ Keep")
    for name in THREE[1:]:
        pick(page, "rooms", name)
        click(page, "☆ Keep")
    click(page, "3 kept")
    (file := tmp_path / "looks.html").write_bytes(downloaded(page, "Send as a page"))
    assert page.evaluate("clicks") <= 10
    page.goto(file.as_uri())
    for name in THREE:
        expect(page.get_by_text(name, exact=True).first).to_be_visible()


def test_a_link_to_this_computer_says_so_and_offers_the_page(open_app):
    page = open_app()
    copied_link(page)
    expect(page.get_by_text("This link opens only on this computer")).to_be_visible()
    assert b"<title>Caverns" in downloaded(page, "Send as a page")
    click(page, "Next seed")
    expect(page.get_by_text("This link opens only")).to_have_count(0)


def test_looks_are_renamed_moved_and_removed_by_an_impatient_hand(open_on_any_line):
    page = keeping(open_on_any_line)
    page.get_by_role("textbox", name="Name of this look").first.fill("<b>Lair</b>")
    page.get_by_role("button", name="Archipelago: Move it earlier").click()
    expect_names(page, ["<b>Lair</b>", "Archipelago", "Dungeon"])
    page.get_by_role("button", name="Archipelago: Remove").dblclick()
    settle(page)
    expect_names(page, ["<b>Lair</b>", "Dungeon"])
    click(page, "Undo")
    expect_names(page, ["<b>Lair</b>", "Archipelago", "Dungeon"])


def test_quick_stars_all_count_and_a_double_click_is_one(open_on_any_line):
    page = open_on_any_line("page=compare&seeds=1..4")
    for seed in (1, 2, 3):
        page.get_by_role("button", name=f"Keep Seed {seed}").click()
    click(page, "Playground", "radio")
    click(page, "Previous seed")
    star = page.locator(".st-key-star").get_by_role("button")
    star.click()
    expect(star).to_have_text("★ Kept")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    settle(page)
    expect(page.get_by_role("button", name="4 kept")).to_be_visible()


@pytest.mark.exhaustive
def test_they_outlast_the_browser_and_two_tabs_add_to_one_list(open_app, browser, server):
    first = keeping(open_app, THREE[:2])
    second = first.context.new_page()
    load(second, f"{server.url}?{dunlab.preset('Crypt').link}")
    expect(second.get_by_role("button", name="2 kept")).to_be_visible()
    click(second, "☆ Keep")
    expect_names(first, ["Caverns", "Dungeon", "Crypt"])
    click(first, "Dungeon: Remove")
    expect(second.get_by_role("button", name="2 kept")).to_be_visible()
    stored = first.context.storage_state()
    first.context.close()
    expect_names(open_app(KEPT_VIEW, storage_state=stored), ["Caverns", "Crypt"])


def test_a_browser_that_stores_nothing_says_so(open_app):
    page = keeping(open_app, ["Crypt"])
    warning = page.get_by_text("This browser is not storing your looks")
    expect(warning).to_be_hidden()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('Full'); }; }")
    page.get_by_role("textbox", name="Name of this look").fill("Tomb")
    page.keyboard.press("Enter")
    expect(warning).to_be_visible()


@pytest.mark.exhaustive
def test_one_link_shows_them_to_someone_else_who_keeps_their_own(open_app, browser):
    link = copied_link(keeping(open_app))
    other = keeping(open_app, ["Crypt"])
    load(other, link)
    expect(other.locator(".gallery .title")).to_have_text(THREE)
    click(other, "Open Dungeon")
    assert dunlab.from_link(copied_link(other)).recipe == dunlab.preset("Dungeon")
    assert "compare.looks" not in other.url
    click(other, "Compare", "radio")
    click(other, "Keep Archipelago")
    click(other, "See my own 2")
    expect_names(other, ["Crypt", "Archipelago"])
    assert not visit(browser, link).evaluate("localStorage['dunlab looks']")


def test_tuning_that_a_pasted_link_replaces_is_kept_and_a_reload_adds_none(open_app, server):
    page = open_app()
    page.locator(".st-key-cave-loops input").press("ArrowRight")
    expect(page).to_have_url(re.compile("loops=4"))
    settle(page)
    load(page, page.url)
    expect(page.get_by_role("button", name="kept →")).to_have_count(0)
    load(page, f"{server.url}?{dunlab.preset('Dungeon').link}")
    expect(page.get_by_text("Your tuning is kept")).to_be_visible()
    pick(page, "kept", "Caverns, tuned")
    assert dunlab.from_link(copied_link(page)).recipe == dunlab.preset("Caverns").replace(loops=4)


def test_a_look_goes_to_other_seeds_and_to_either_side(open_app):
    page = keeping(open_app)
    click(page, "Dungeon: Make it settings A")
    click(page, "Archipelago: Make it settings B")
    click(page, "A against B", "radio")
    expect(page.locator("ul.differences")).to_contain_text("Rooms 13 → 11")
    click(page, "Kept", "radio")
    click(page, "Caverns: Show it on other seeds")
    expect(page.locator(".gallery .title")).to_have_text([f"Seed {n}" for n in range(1, 7)])
    assert dunlab.from_link(copied_link(page)).recipe == dunlab.preset("Caverns")


def test_the_sheet_and_the_zip_hold_every_look(open_app):
    page = keeping(open_app)
    page.get_by_role("textbox", name="Name of this look").first.fill("../Deep lair")
    files = zipfile.ZipFile(io.BytesIO(downloaded(page, "Zip")))
    for stem, name in zip(["deep-lair", "dungeon", "archipelago"], THREE, strict=True):
        assert read_recipe_file(files.read(f"{stem}/{stem}.toml"))[0] == dunlab.preset(name)
        assert {f"{stem}/{stem}.png", f"{stem}/{stem}.json"} <= set(files.namelist())
    links = Image.open(io.BytesIO(downloaded(page, "Sheet"))).text
    assert [links[f"dunlab {n}"] for n in (1, 2, 3)] == [dunlab.preset(n).link for n in THREE]


def test_a_click_on_a_column_sorts_the_cards_and_another_turns_them_round(open_app):
    page = open_app("page=compare&seeds=10,elf,3")
    table, titles = page.locator(".st-key-seed-table"), page.locator(".gallery .title")
    for order in (["3", "10", "elf"], ["elf", "10", "3"], ["3", "10", "elf"]):
        table.click(position={"x": 20, "y": 15}, delay=30)
        expect(titles).to_have_text([f"Seed {seed}" for seed in order])
        settle(page)
    table.click(position={"x": 76, "y": 15}, delay=30)  # on the heading's menu
    expect(page.get_by_role("menuitem", name="Autosize")).to_be_visible()
    expect(page.get_by_role("menuitem", name="Sort")).to_have_count(0)


def test_a_variation_is_one_step_and_a_star_on_the_way_stays(open_app):
    page, first = open_app("playground.view=variations"), dunlab.preset("Caverns")
    taken = dunlab.variations(first)[2]
    page.locator(".gallery .open").nth(3).dblclick()
    assert dunlab.from_link(copied_link(page)).recipe == taken
    page.locator(".gallery .star").nth(1).click()
    click(page, "Undo")
    assert dunlab.from_link(copied_link(page)).recipe == first
    click(page, "1 kept")
    click(page, "Open Caverns, tuned")
    assert dunlab.from_link(copied_link(page)).recipe == dunlab.variations(taken)[0]


def test_the_picker_works_by_keyboard_and_gives_the_focus_back(open_app):
    page = open_app()
    picker = page.locator(".st-key-picker").get_by_role("button")
    picker.press("Enter")
    expect(page.get_by_role("button", name="Caverns", exact=True)).to_be_focused()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("button", name="Dungeon", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect(picker).to_contain_text("Dungeon")
    expect(picker).to_be_focused()
