"""Double clicks, refused text, reloads and frames, none of which may give a wrong level."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import dunlab
from dunlab.formats.native.recipe_file import read_recipe_file, write_recipe_file
from dunlab.recipes.recipe import own_of
from tests.app.browser.test_no_work_is_lost import CAVE, box, click, downloaded, upload
from tests.support.own_art import hedge_garden
from tests.support.pages import PATIENCE, copied_link, export_to, settle, take_a_match
from tests.support.server import ROOT

ROOM = b"#######\n#<...>#\n#.....#\n#######"
patiently = {"timeout": PATIENCE * 1000}


def unfold(page, label):
    page.get_by_text(label, exact=True).click()
    settle(page)


@pytest.mark.parametrize(
    ("subject", "three"),
    [("vaults", "#.#\n\n#..#\n\n#...#"), ("pieces", [{"name": n} for n in ("ant", "bat", "cat")])],
)
def test_a_double_click_on_remove_removes_one(open_app, subject, three):
    recipe = CAVE.replace(**{subject: three})
    page = open_app(f"playground.view=draw&playground.edit={subject}&{recipe.link}")
    page.get_by_role("button", name="Remove").first.hover()
    for count in (1, 2):  # The page has time to redraw between the two.
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
    left = dunlab.from_link(copied_link(page)).recipe
    assert [each.name for each in own_of(left)] == ["bat", "cat"] * (subject == "pieces")
    assert left.values["vaults"] == (three[5:] if subject == "vaults" else "")


def test_a_second_tap_does_not_take_the_card_that_the_first_has_shown(open_app):
    page = open_app()
    page.clock.set_fixed_time(0)  # However long the cards take, the two taps are a moment apart.
    page.get_by_text("Variations").first.click()
    page.locator(".gallery .open").nth(8).wait_for(timeout=PATIENCE * 1000)
    settle(page)
    assert page.locator(".gallery .open:hover").count() == 1
    for time, is_taken in ((0, False), (5, True)):
        page.clock.set_fixed_time(time)
        before = page.url
        page.mouse.down()
        page.mouse.up()
        settle(page)
        assert (page.url != before) == is_taken


@pytest.mark.parametrize(
    ("role", "name", "text"), [("textbox", "Seed", "9" * 30), ("spinbutton", "Exact width", "5000")]
)
@pytest.mark.exhaustive
def test_refused_text_gives_no_link_and_no_file(open_app, role, name, text):
    page, files = open_app(CAVE.link), []
    page.on("download", lambda file: files.append(file))
    unfold(page, "Export")
    page.locator(".st-key-fold-SIZE summary").click()
    typed = page.get_by_role(role, name=name, exact=True)
    typed.fill(text)
    assert copied_link(page) == "Nothing was copied."
    expect(page.get_by_text("The link was not copied.")).to_be_visible(**patiently)
    page.get_by_role("button").filter(has=page.get_by_text("Download", exact=True)).click()
    expect(page.get_by_text("The file was not made.")).to_be_visible(**patiently)
    typed.fill("31")
    assert "=31" in copied_link(page) and not files


def test_the_playgrounds_recipe_file_has_its_floors(open_app):
    page = open_app(f"floors=4&to=density=0.5&{CAVE.link}")
    unfold(page, "Export")
    export_to(page, "Data", "Recipe")
    stack = read_recipe_file(downloaded(page, "Download"))[2]
    assert (stack.count, stack.to) == (4, (("density", 0.5),))


@pytest.mark.exhaustive
def test_an_imported_map_and_own_tiles_outlast_reloads(open_app):
    page = open_app("page=import")
    upload(page, "room.txt", ROOM)
    unfold(page, "Export")
    export_to(page, "Tiled")
    unfold(page, "Use your own tiles")
    file = {"name": "hedges.png", "mimeType": "image/png", "buffer": hedge_garden(16)}
    page.locator(".st-key-details input[type=file]").set_input_files(file)
    page.locator("img.own-tiles").wait_for()
    settle(page)
    for _ in range(2):
        page.reload()
        expect(page.get_by_alt_text("Imported map, 7 × 4")).to_be_visible(**patiently)
    unfold(page, "Export")
    export_to(page, "Tiled")
    expect(page.get_by_text("The tiles are those of 'hedges.png'")).to_be_visible()


def test_an_upload_that_the_server_has_lost_is_named(open_app):
    page = open_app("page=import")
    kept = "JSON.stringify({ session: 'ended', names: ['room.txt'] })"
    page.evaluate(f"sessionStorage.setItem('dunlab uploads', {kept})")
    page.reload()
    expect(page.get_by_text("The server no longer has 'room.txt'")).to_be_visible(**patiently)


def test_an_imported_rule_may_count_the_recipes_own_piece(open_app):
    page, recipe = open_app("page=import"), CAVE.replace(pieces=[{"name": "goblin"}])
    upload(page, "cave.toml", write_recipe_file(recipe, ["goblin_count >= 1"]))
    page.get_by_role("button", name="Open in the playground").wait_for()
    expect(page.get_by_text("You can mend it")).to_have_count(0)


@pytest.mark.exhaustive
def test_an_announcement_does_not_come_back_on_another_page(open_app):
    page = open_app(f"page=import&{urlencode({'rules': 'loops > 1'})}")
    upload(page, "halls.txt", (ROOT / "tests/data/halls.txt").read_bytes())
    take_a_match(page)
    toast = page.get_by_test_id("stToast")
    toast.hover()
    toast.get_by_role("button", name="Close").click()
    expect(toast).to_have_count(0)
    click(page, "Survey", "radio")
    box(page, "Rules").wait_for()
    settle(page)
    assert toast.count() == 0


def test_copy_link_in_a_frame_gives_the_apps_address(open_app, server):
    page = open_app()
    frame = f'<iframe src="/?{CAVE.link}" width="1200" height="700"></iframe>'
    page.route("**/wiki/maps", lambda route: route.fulfill(body=frame, content_type="text/html"))
    page.goto(f"{server.url}wiki/maps")
    page.frame_locator("iframe").get_by_role("button", name="Copy link").click()
    page.frame_locator("iframe").get_by_role("button", name=re.compile("Copied")).wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == f"{server.url}?{CAVE.link}"
