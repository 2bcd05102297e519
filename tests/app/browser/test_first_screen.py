"""What must be in view with no click and no scrolling."""

import pytest
from playwright.sync_api import expect

import dunlab
from dunlab.app.state.saved import opening_recipe
from dunlab.generators import GENERATORS
from dunlab.model.stats import STATS
from dunlab.recipes.presets import PRESETS
from tests.support.pages import PATIENCE, PHONE, come_to_rest, pick, settle, visit, wait_for_spreads
from tests.support.server import serve

COUNTS = ["Floor tiles", "Wall tiles", "Open percentage", "Connectivity rejections"]


def expect_in_view(*elements):
    for element in elements:
        expect(element).to_be_in_viewport(ratio=0.99)


@pytest.mark.exhaustive
def test_every_generator_shows_its_map_sliders_and_counts_on_a_laptop(open_app):
    page = open_app()
    for name in GENERATORS:
        recipe = opening_recipe(name)
        pick(page, name, next(title for title, each in PRESETS.items() if each.recipe == recipe))
        wait_for_spreads(page)
        rows, sliders = page.locator(".headline tr"), page.get_by_test_id("stSlider").all()
        assert len(sliders) >= 3
        expect_in_view(page.locator("img.dunlab-map"), page.locator(".sentence"), *sliders)
        expect_in_view(*rows.all(), page.locator(".headline caption"))

        table = dunlab.stats_table(dunlab.generate(recipe))
        assert rows.locator("th").all_inner_texts() == list(table["label"])
        assert set(table["label"]) >= {*COUNTS, *["Obstacle tiles"] * (name == "arena")}
        shown = [STATS[stat].show(value) for stat, value in table["value"].items()]
        assert rows.locator(".value").all_inner_texts() == shown
        assert all(rows.locator(".usual").all_inner_texts())


def test_the_picker_shows_every_preset_at_once(open_app):
    page = open_app()
    page.locator(".st-key-picker").get_by_role("button").click()
    pictures = page.locator(".st-key-choices img:visible")
    expect(pictures).to_have_count(len(PRESETS), timeout=PATIENCE * 1000)
    expect_in_view(*pictures.all())


def test_on_a_phone_the_table_comes_before_the_sliders_and_the_menu_scrolls_away(open_app):
    page = open_app(viewport=PHONE)
    table, sliders = page.locator("table.headline"), page.get_by_test_id("stSlider")
    menu = page.get_by_test_id("stMainMenu")
    wait_for_spreads(page)
    assert sliders.count() >= 6
    expect_in_view(page.locator("img.dunlab-map"), menu, *sliders.all())
    expect_in_view(*(table.get_by_text(label) for label in COUNTS))
    assert table.bounding_box()["y"] < sliders.first.bounding_box()["y"]
    page.get_by_text("All stats").scroll_into_view_if_needed()
    expect(menu).not_to_be_in_viewport()


def test_on_a_phone_the_map_stays_in_view_for_every_slider(open_app):
    page = open_app(viewport=PHONE)
    page.get_by_text("Furniture", exact=True).click()
    last = page.locator(".st-key-cave-max_secret_doors")
    last.wait_for()
    settle(page)
    come_to_rest(page)  # While the fold is opening, the slider is still on its way down.
    last.scroll_into_view_if_needed()
    expect_in_view(page.locator("img.dunlab-map"), last)
    wait_for_spreads(page)
    ranges = page.locator(".headline .usual")
    assert ranges.evaluate_all("all => all.every((each) => each.scrollWidth <= each.clientWidth)")


@pytest.mark.parametrize("viewport", [{}, {"viewport": PHONE}], ids=["laptop", "phone"])
def test_no_menu_cuts_its_value_off_and_all_differences_show(open_app, viewport):
    changes = "b.loops=2&b.kill=3&b.birth=5&b.density=0.5&b.width=30"
    page = open_app(
        f"page=compare&compare.mode=settings&seeds=1,2&generator=cave&{changes}", **viewport
    )
    differences = page.locator("ul.differences li")
    expect(differences).to_have_count(6)
    expect_in_view(*differences.all())
    page.get_by_text("Finer shape, start and exit").click()
    start = page.get_by_role("combobox", name="Start")
    start.wait_for()
    settle(page)
    assert start.input_value()
    assert start.evaluate("box => box.scrollWidth <= box.clientWidth")


@pytest.mark.exhaustive
def test_the_sign_of_a_lost_connection_covers_no_button(browser):
    with serve() as server:
        page = visit(browser, server.url)
    sign = page.get_by_test_id("stStatusWidget")
    expect_in_view(sign)
    header = page.locator(".st-key-header").bounding_box()
    assert sign.bounding_box()["y"] > header["y"] + header["height"]
    page.context.close()


def test_the_help_leads_to_the_manual(open_app):
    page = open_app()
    page.get_by_role("button", name="How it works").click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="a ten-minute walk").click()
    heading = opened.value.get_by_role("heading", name="A ten-minute walk")
    expect(heading).to_be_visible(timeout=PATIENCE * 1000)
