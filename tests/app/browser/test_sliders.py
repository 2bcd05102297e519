"""Each move of a slider reaches the table and the link, on any line."""

import pytest
from playwright.sync_api import expect

import dunlab
from tests.support.pages import PATIENCE, copied_link

CAVE = dunlab.Recipe.of("cave", seed=5, width=30, height=24, loops=3, density=0.47)


def nudge(page, label):
    page.get_by_role("slider", name=label).press("ArrowRight")


def test_the_table_and_the_link_follow(open_on_any_line):
    page = open_on_any_line(CAVE.link)
    figure = page.locator("table.headline .value").first
    before = figure.inner_text()
    nudge(page, "Density")
    after = dunlab.generate(CAVE, density=0.48).stats["floor_tiles"]
    expect(figure).to_have_text(str(after), timeout=PATIENCE * 1000)
    assert before != str(after)
    page.wait_for_url(lambda url: "density=0.48" in url)


@pytest.mark.parametrize("view", ["", "page=compare&"])
def test_two_sliders_in_quick_turn_both_count(open_on_any_line, view):
    page = open_on_any_line(view + CAVE.link)
    nudge(page, "Density")
    nudge(page, "Loop count")
    page.wait_for_url(lambda url: "density=0.48" in url and "loops=4" in url)
    assert dunlab.from_link(copied_link(page)).recipe == CAVE.replace(density=0.48, loops=4)


def test_a_slider_that_changes_no_map_still_reaches_the_link(open_app):
    page = open_app(CAVE.replace(density=0).link)
    nudge(page, "Loop count")
    page.wait_for_url(lambda url: "loops=4" in url)
