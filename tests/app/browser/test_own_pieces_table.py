"""The table of a designer's own pieces."""

from playwright.sync_api import expect

import dunlab
from dunlab.recipes.links import read_link
from dunlab.recipes.recipe import own_of
from tests.support.editor import Editor
from tests.support.own_pieces import GOBLIN, PILLAR, spots_of
from tests.support.pages import choose, copied_link, settle

ROOMS = dunlab.Recipe.of("rooms", seed=3, width=40, height=24)
TABLE = "playground.view=draw&playground.edit=pieces"
MARKUP = "<b>*x*</b> :smile:"


def recipe_in(page):
    return read_link(copied_link(page))[0]


def cell(page, label, row):
    return page.locator(f".st-key-own-row-{row}").get_by_label(label, exact=True)


def test_a_piece_is_added_named_counted_and_shown_with_undo(open_on_any_line):
    page = open_on_any_line(f"{TABLE}&{ROOMS.link}")
    page.get_by_role("button", name="Add a piece").click()
    cell(page, "Name", 0).fill(MARKUP)
    cell(page, "Least", 0).fill("8")  # with no Enter after either
    recipe = recipe_in(page)
    [own] = own_of(recipe)
    assert (own.name, own.least, own.most, own.letter) == (MARKUP, 8, 8, "X")
    expect(page.get_by_role("list", name="Legend")).to_contain_text(MARKUP)
    expect(page.locator(".own-icon")).to_have_text("×8")

    (x, y), picture = spots_of(dunlab.generate(recipe), MARKUP)[0], page.locator("img.dunlab-map")
    tile = picture.bounding_box()["width"] / 40
    picture.hover(position={"x": (x + 0.5) * tile, "y": (y + 0.5) * tile})
    expect(page.locator(".readout")).to_contain_text(MARKUP)

    page.get_by_role("button", name="Remove").click()
    assert own_of(recipe_in(page)) == ()
    page.get_by_role("button", name="Undo").click()
    assert recipe_in(page) == recipe
    expect(cell(page, "Name", 0)).to_have_value(MARKUP)


def test_a_menu_at_the_foot_of_the_window_opens_with_room_to_read(open_app):
    page = open_app(f"{TABLE}&{ROOMS.replace(pieces=[GOBLIN]).link}")
    more = page.get_by_role("button", name="More")
    more.evaluate("button => button.scrollIntoView({ block: 'end' })")
    more.click()
    expect(page.get_by_label("From depth", exact=True)).to_be_in_viewport(ratio=1)


def test_a_bad_cell_keeps_its_text_and_the_other_edits(open_app):
    page = open_app(f"{TABLE}&{ROOMS.replace(pieces=[GOBLIN, PILLAR]).link}")
    cell(page, "Name", 1).fill("chest")
    cell(page, "Most", 0).fill("9")
    page.get_by_text("dunlab’s own furniture too").click()
    page.locator(".st-key-own-row-1").get_by_role("button", name="More").click()
    choose(page, "Sprite", "Cage")
    page.keyboard.press("Escape")
    expect(page.get_by_role("alert").filter(has_text="one of dunlab's own kinds")).to_be_visible()
    expect(cell(page, "Name", 1)).to_have_value("chest")
    cell(page, "Name", 1).fill(PILLAR["name"])
    rows = [GOBLIN | {"most": 9}, PILLAR | {"sprite": "cage"}]
    assert recipe_in(page) == ROOMS.replace(pieces=rows, furnish=False)


def test_a_weight_brings_a_budget_and_the_table_goes_to_a_spreadsheet_and_back(open_app, tmp_path):
    page = open_app(f"{TABLE}&{ROOMS.replace(pieces=[GOBLIN]).link}")
    cell(page, "Weight", 0).fill("2")
    page.get_by_role("button", name="Spreadsheet").click()
    expect(page.get_by_text("30 spent on this map")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as CSV").click()
    file = tmp_path / "monsters.csv"
    file.write_text(download.value.path().read_text() + "ogre,,,,1,x")
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("alert").filter(has_text="'ogre': cost must be")).to_be_visible()
    file.write_text(file.read_text().replace(",x", ",8"))
    page.locator("input[type=file]").set_input_files(file)
    expect(cell(page, "Cost", 1)).to_have_value("8")
    assert [(own.name, own.weight) for own in own_of(recipe_in(page))] == [
        ("goblin", 2),
        ("ogre", 1),
    ]


def test_they_can_be_painted_and_named_in_the_surveys_rules(open_app):
    page = open_app(f"playground.view=draw&{ROOMS.replace(pieces=[GOBLIN]).link}")
    Editor(page).choose("Goblin").drag((2, 1))
    recipe = recipe_in(page)
    assert recipe.values["drawing"] == "?\n??G"
    page = open_app(f"page=survey&survey.seeds=20&rules=goblins+>+6&{recipe.link}")
    page.get_by_role("button", name="Run survey").click()
    expect(page.get_by_text("Goblin count > 6").first).to_be_visible(timeout=60_000)
    settle(page)
