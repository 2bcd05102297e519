"""A visitor who acts again before the answer to their last action has arrived."""

import pytest
from playwright.sync_api import expect

import dunlab
from dunlab.recipes.presets import PRESETS
from tests.support.held_line import Line
from tests.support.pages import LAPTOP, PATIENCE, load, settle

pytestmark = pytest.mark.exhaustive

CAVERNS = PRESETS["Caverns"].recipe


@pytest.fixture
def line(browser, server):
    with browser.new_context(viewport=LAPTOP) as context:
        line = Line(context.new_page())
        load(line.page, f"{server.url}?{dunlab.generate(CAVERNS, seed=1).link}")
        line.page.locator("img.dunlab-map").wait_for(timeout=PATIENCE * 1000)
        yield line


def click(page, button):
    page.get_by_role("button", name=button).click()


def expect_seed(page, seed):
    expect(page.get_by_role("textbox", name="Seed")).to_have_value(str(seed))
    assert dunlab.from_link(page.url) == dunlab.generate(CAVERNS, seed=seed)


def test_every_click_on_next_seed_counts(line):
    with line.slow():
        for _ in range(3):
            click(line.page, "Next seed")
            line.wait_for_answer()
    expect_seed(line.page, 4)


def test_undo_takes_back_a_change_that_is_not_yet_on_screen(line):
    click(line.page, "Next seed")
    settle(line.page)
    with line.slow():
        for button in ("Next seed", "Undo"):
            click(line.page, button)
            line.wait_for_answer()
    expect_seed(line.page, 2)


def test_back_leaves_no_widget_behind(line):
    click(line.page, "Next seed")
    settle(line.page)
    with line.slow():
        click(line.page, "Next seed")
        line.wait_for_answer()
        line.page.go_back()
        line.wait_for_answer()
    expect_seed(line.page, 1)


def test_the_preset_does_not_come_back_between_two_sliders(line):
    with line.slow():
        for label in ("Loop count", "Density"):
            line.page.get_by_role("slider", name=label).press("ArrowRight")
            line.wait_for_answer()
    moved = {
        "loops": CAVERNS.settings.loops + 1,
        "density": round(CAVERNS.settings.density + 0.01, 2),
    }
    assert dunlab.from_link(line.page.url).recipe == CAVERNS.replace(seed=1, **moved)


def test_a_visitor_may_still_put_the_old_value_back(line):
    click(line.page, "Next seed")
    settle(line.page)
    expect_seed(line.page, 2)
    box = line.page.get_by_role("textbox", name="Seed")
    box.fill("1")
    box.press("Enter")
    settle(line.page)
    expect_seed(line.page, 1)


@pytest.mark.parametrize("earlier_pages", [(), ("Survey", "Playground")], ids=["new", "seen"])
def test_a_widget_that_has_just_appeared_can_be_changed_and_changed_back(line, earlier_pages):
    page = line.page
    pages, tools = page.locator(".st-key-page"), page.locator(".st-key-survey-tool")
    for name in earlier_pages:
        pages.get_by_role("radio", name=name).click()
        settle(page)
    with line.slow():
        pages.get_by_role("radio", name="Survey").click()
        line.wait_for_answer()
        line.deliver_until(b"Receipt")
        for name in ("Sweep", "Survey"):
            tools.get_by_role("radio", name=name).click()
            line.wait_for_answer()
    expect(tools.get_by_role("radio", name="Survey")).to_be_checked()
    assert "survey.tab" not in page.url


def test_a_widget_that_was_changed_just_before_it_mounted_afresh_shows_the_change(line):
    page = line.page
    pages, tools = page.locator(".st-key-page"), page.locator(".st-key-survey-tool")
    pages.get_by_role("radio", name="Survey").click()
    settle(page)
    with line.slow():
        for menu, name in ((pages, "Import"), (pages, "Survey"), (tools, "Sweep")):
            menu.get_by_role("radio", name=name).click()
            line.wait_for_answer()
        for count in (0, 1):
            line.deliver_a_run()
            expect(tools.get_by_role("radiogroup")).to_have_count(count)
    expect(tools.get_by_role("radio", name="Sweep")).to_be_checked()


@pytest.mark.parametrize("seed", [1, 77], ids=["the same", "another"])
@pytest.mark.parametrize("has_arrived", [False, True], ids=["before the roll", "after it"])
def test_a_seed_that_is_typed_while_a_roll_loads_stands(line, seed, has_arrived):
    box = line.page.get_by_role("textbox", name="Seed")
    with line.slow():
        click(line.page, "Random seed")
        line.wait_for_answer()
        box.fill("")
        box.fill(str(seed))
        if not has_arrived:
            box.press("Enter")
            line.wait_for_answer()
    if has_arrived:
        box.press("Enter")
        settle(line.page)
    expect_seed(line.page, seed)
