import re

import numpy as np
from playwright.sync_api import expect

import dunlab
from tests.app.browser.test_viewer import CRYPT, read, spot
from tests.support.pages import settle

DUNGEON = dunlab.generate("rooms", seed=7, locks=2)


def test_an_area_is_named_under_the_pointer(open_app):
    level = dunlab.generate("maze", width=121, height=71, rooms=8, locks=1)
    page = open_app(f"overlay=areas&{level.link}")
    last = level.areas[-1]
    assert last.id > 255
    assert read(page, level, *last.centre)[-1].endswith(f"(area {last.id})")
    locked = next(area for area in level.areas if area.locks and area.role == "dead_end")
    words = f": dead end, depth {locked.depth}, behind lock 1 (area {locked.id})"
    assert read(page, level, *locked.centre)[-1].endswith(words)


def test_a_click_moves_the_eye_and_a_drag_does_not(open_app):
    page = open_app(f"overlay=sight&{DUNGEON.link}")
    legend = page.get_by_role("list", name="Legend")
    expect(legend).to_contain_text("Seen from the start")
    (y, x), *_, (far_y, far_x) = np.argwhere(DUNGEON.floor).tolist()
    page.mouse.click(*spot(page, DUNGEON, x, y))
    expect(legend).to_contain_text(f"Seen from x {x}, y {y} ")
    expect(page).to_have_url(re.compile(f"overlay=sight%3A{x}%2C{y}&"))

    page.mouse.down()
    page.mouse.move(*spot(page, DUNGEON, far_x, far_y), steps=3)
    page.mouse.up()
    settle(page)
    expect(legend).to_contain_text(f"Seen from x {x}, y {y} ")
    page.keyboard.press("Enter")
    expect(legend).to_contain_text(f"Seen from x {far_x}, y {far_y} ")

    expect(page).to_have_url(re.compile(f"overlay=sight%3A{far_x}%2C{far_y}&"))
    other = open_app(page.url.split("?")[1])
    expect(other.get_by_role("list", name="Legend")).to_contain_text(f"x {far_x}, y {far_y} ")


def test_the_chart_of_danger_and_reward_is_folded_away(open_app):
    page = open_app(CRYPT.link)
    chart = page.get_by_test_id("stVegaLiteChart")
    expect(chart).to_have_count(0)
    page.get_by_text("All stats").click()
    for text in ("Steps along the solution", "Danger", "Key 1", "Lock 1"):
        expect(chart).to_contain_text(text)
