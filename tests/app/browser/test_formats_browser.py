"""Downloads and uploads in a real browser."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

import dunlab
from dunlab.formats.native.recipe_file import read_recipe_file
from tests.support.formats import arena, main_file, read
from tests.support.pages import choose, come_to_rest, export_to, settle


def unfold(page, label):
    page.get_by_text(label, exact=True).click()
    settle(page)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button").filter(has=page.get_by_text(label, exact=True)).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def upload(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("heading", level=5).wait_for()
    settle(page)


def test_the_playground_downloads_what_python_exports(open_app):
    page = open_app(f"rules=loops+%3E+1&{arena().link}")
    unfold(page, "Export")
    export_to(page, "Tiled")
    name, data = download(page, "Download")
    assert (name, unzipped(data)) == ("arena-goblin-tmx.zip", dunlab.export(arena(), "tmx"))
    export_to(page, "Picture")
    choose(page, "Pixels a tile", "32 (416 × 288)")
    for _ in range(2):
        unfold(page, "Export")
    assert download(page, "Download") == main_file(arena(), "png", tile_size=32)
    export_to(page, "Unity")
    assert download(page, "Download") == main_file(arena(), "csharp")
    export_to(page, "Data", "Recipe")
    recipe = read_recipe_file(download(page, "Download")[1])[:2]
    assert recipe == (arena().recipe, ("loops > 1",))


@pytest.mark.exhaustive
def test_export_opens_in_sight_and_then_leaves_the_scrolling_alone(open_app):
    page = open_app("generator=rooms")
    for fold, last_words in (("Export", "Make it yours"), ("Use your own tiles", "Your painted")):
        unfold(page, fold)
        expect(page.get_by_text(last_words)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Next seed").click()
    picture = page.locator("img.dunlab-map")
    picture.scroll_into_view_if_needed()
    settle(page)
    come_to_rest(page)
    expect(picture).to_be_in_viewport(ratio=0.99)


def test_all_stats_open_in_sight(open_app):
    page = open_app("generator=rooms")
    unfold(page, "All stats")
    expect(page.get_by_role("cell", name="Route length", exact=True)).to_be_in_viewport(ratio=1)


@pytest.mark.exhaustive
def test_floors_download_as_a_game_and_as_one_pack(open_app):
    page = open_app(f"page=compare&compare.mode=floors&floors=2&{arena().link}")
    floors = dunlab.floors(arena().recipe, 2)
    unfold(page, "Export these floors")
    name, data = download(page, "Download")
    assert name == "arena-goblin-game.zip"
    assert unzipped(data) == dunlab.export(floors, "godot4-project")
    export_to(page, "Paper")
    for option in ("Letter", "Add a battle map"):
        unfold(page, option)
    page.get_by_label("Title").fill("<b>Pit</b>")  # with no Enter
    pack = main_file(floors, "gm-pack", title="<b>Pit</b>", paper="letter", battle_map=True)
    assert download(page, "Download") == pack


def test_compare_downloads_all_its_seeds(open_app):
    page = open_app(f"page=compare&seeds=1,../a%22b,%3D1%2B1&{arena().link}")
    levels = [dunlab.generate(arena().recipe, seed=seed) for seed in (1, '../a"b', "=1+1")]
    unfold(page, "Export these maps")
    export_to(page, "Data")
    assert unzipped(download(page, "Download")[1]) == dunlab.export(levels, "json")
    export_to(page, "Picture", "Contact sheet")
    assert download(page, "Download")[1] == main_file(levels, "contact-sheet")[1]


@pytest.mark.exhaustive
def test_clicking_the_preview_chooses_the_floor(open_app):
    pit, name = "5,5,5,5,5\n5,8,9,7,5\n5,5,5,5,5\n", "<b>*Pit* :smile:.csv"
    page = open_app("page=import")
    upload(page, name, pit.encode())
    assert page.get_by_role("heading", level=5).inner_text().replace("\u2060", "") == name
    preview = page.locator("img.dunlab-picker")
    for x in (1, 3, 2, 3):  # The second click on a tile takes it out again.
        box = preview.bounding_box()
        preview.click(position={"x": (x + 0.5) * box["width"] / 5, "y": box["height"] / 2})
        settle(page)
    assert page.get_by_text("covers 13% of the map").is_visible()
    unfold(page, "Use these tiles")
    page.locator("img.dunlab-map").wait_for()
    for other in ("Playground", "Import"):
        unfold(page, other)
    unfold(page, "Export")
    export_to(page, "Data", "Text")
    expected = main_file(read(pit, "a.csv", floor="8,9"), "text")[1]
    assert download(page, "Download") == ("b-pit-smile.txt", expected)
