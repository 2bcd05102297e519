import re

import numpy as np
import pytest
from playwright.sync_api import expect

import dunlab
from dunlab import Kind, Tile
from dunlab.measure import tile_facts
from dunlab.render.overlays import OVERLAYS, paint
from tests.support.levels import LOCKED_CAVE
from tests.support.pages import PATIENCE, PHONE, choose, settle, wait_for_spreads

CRYPT = dunlab.generate(LOCKED_CAVE)


def box(page, selector="img.dunlab-map"):
    return page.locator(selector).bounding_box()


def spot(page, level, x, y):
    """The middle of a tile, on the screen."""
    picture = box(page)
    tile = picture["width"] / level.width
    return picture["x"] + (x + 0.5) * tile, picture["y"] + (y + 0.5) * tile


def read(page, level, x, y):
    page.mouse.move(*spot(page, level, x, y))
    expect(page.locator(".readout")).to_contain_text(f"x {x}, y {y} ")
    return page.locator(".readout").inner_text().split(" · ")[1:]


def first(kind):
    return next(entity for entity in CRYPT.entities if entity.kind is kind)


def legend(page):
    return page.get_by_role("list", name="Legend").get_by_role("listitem").all_inner_texts()


def test_hover_zoom_and_pan_need_no_server(open_app):
    page = open_app()
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto(f"{page.url.split('?')[0]}?{CRYPT.link}")
    page.locator("img.dunlab-map").wait_for(timeout=PATIENCE * 1000)
    wait_for_spreads(page)
    before = len(sent)
    assert before

    key, goal = first(Kind.KEY), first(Kind.EXIT)
    steps = tile_facts.distance_from_start(CRYPT)[key.y, key.x]
    facts = ["Floor", "Key", f"lock {key.lock}", f"{steps} steps from the start"]
    assert read(page, CRYPT, key.x, key.y) == facts
    assert read(page, CRYPT, goal.x, goal.y)[2].startswith(f"{CRYPT.stats['route_length']} steps")
    assert read(page, CRYPT, 0, 0) == ["Void"]

    fitted, middle = box(page), spot(page, CRYPT, 30, 14)
    page.mouse.move(*middle)
    page.mouse.wheel(0, -200)
    expect(page.locator(".viewer .frame")).to_have_class(re.compile("zoomed"))
    assert box(page)["width"] > 1.5 * fitted["width"]
    assert spot(page, CRYPT, 30, 14) == pytest.approx(middle, abs=2)

    page.mouse.down()
    page.mouse.move(middle[0] + 80, middle[1] - 40, steps=3)
    page.mouse.up()
    assert spot(page, CRYPT, 30, 14) == pytest.approx((middle[0] + 80, middle[1] - 40), abs=2)
    assert read(page, CRYPT, 28, 15)[0] == Tile(CRYPT.tiles[15, 28]).name.capitalize()

    page.get_by_role("button", name="Fit the map").click()
    assert box(page) == fitted
    settle(page)
    assert len(sent) == before


def test_zoom_outlasts_a_new_map_unless_its_size_changes(open_app):
    page = open_app(CRYPT.link)
    picture = page.locator("img.dunlab-map")
    page.get_by_role("button", name="Zoom in").click()
    zoomed, old = box(page), picture.get_attribute("src")
    page.get_by_role("slider", name="Density").press("ArrowRight")
    expect(picture).not_to_have_attribute("src", old)
    assert box(page) == zoomed
    page.get_by_role("slider", name="Width").press("ArrowRight")
    expect(picture).to_have_attribute("alt", re.compile("57 × 30"))
    assert box(page)["width"] <= box(page, ".viewer .frame")["width"]


def test_the_keyboard_zooms_and_walks_over_the_tiles(open_app):
    page, start = open_app(CRYPT.link), first(Kind.START)
    frame, fitted = page.locator(".viewer .frame"), box(page)
    frame.press("ArrowUp")
    expect(page.locator(".readout")).to_contain_text("Start · 0 steps")
    for key in ("+", "+", "Shift+ArrowUp", "ArrowLeft"):
        frame.press(key)
    expect(page.locator(".readout")).to_contain_text(f"x {start.x - 1}, y {start.y - 10} ")
    view = frame.bounding_box()
    middle = spot(page, CRYPT, start.x - 1, start.y - 10)[1]
    assert middle == pytest.approx(view["y"] + view["height"] / 2, abs=2)
    frame.press("0")
    assert box(page) == fitted


def test_on_a_phone_a_tap_reads_a_tile_and_a_pinch_zooms(open_app):
    level = dunlab.generate("arena", seed=9)
    page = open_app(level.link, viewport=PHONE, has_touch=True, color_scheme="dark")
    fitted = box(page)
    assert fitted["height"] <= round(0.4 * PHONE["height"])
    y, x = np.argwhere(level.tiles == Tile.OBSTACLE)[5]
    page.touchscreen.tap(*spot(page, level, x, y))
    text = f"x {x}, y {y} · Obstacle · height {level.heights[y, x]:g}"
    expect(page.locator(".readout")).to_have_text(text)

    touch, (x, y) = page.context.new_cdp_session(page), spot(page, level, 5, 5)
    for kind, apart in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)):
        fingers = [
            {"id": side, "x": x + (2 * side - 1) * apart, "y": y} for side in (0, 1) if apart
        ]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert box(page)["width"] == pytest.approx(3 * fitted["width"], rel=0.05)


def test_the_opening_map_has_one_screen_pixel_to_each_of_its_own(open_app):
    page = open_app()
    picture = page.locator("img.dunlab-map")
    expect(picture).to_have_js_property("naturalWidth", round(box(page)["width"]))
    expect(picture).to_have_css("image-rendering", "pixelated")
    assert {"Floor", "Wall", "Start", "Exit", "Torch"} <= set(legend(page))


def test_the_wheel_scrolls_the_page_once_the_whole_map_shows(open_app):
    page = open_app(CRYPT.link, viewport=PHONE)
    top = box(page)["y"]
    page.mouse.move(*spot(page, CRYPT, 30, 14))
    page.mouse.wheel(0, 60)
    picture = page.locator("img.dunlab-map").element_handle()
    page.wait_for_function(
        "([map, top]) => map.getBoundingClientRect().y < top", arg=[picture, top]
    )


@pytest.mark.exhaustive
def test_each_overlay_has_a_legend_and_is_kept_in_the_link(open_app):
    page = open_app(CRYPT.link)
    pictures = {page.locator("img.dunlab-map").get_attribute("src")}
    offered = {name: overlay for name, overlay in OVERLAYS.items() if overlay.applies_to(CRYPT)}
    for name, overlay in offered.items():
        choose(page, "Overlay", overlay.label)
        expect(page).to_have_url(re.compile(f"[?&]overlay={name}(&|$)"))
        expect(page.get_by_role("list", name="Legend")).to_contain_text(overlay.meaning)
        assert legend(page)[:-1] == [swatch.label for swatch in paint(CRYPT, name).swatches]
        pictures.add(last := page.locator("img.dunlab-map").get_attribute("src"))
    assert len(pictures) == len(offered) + 1

    other = open_app(page.url.split("?")[1])
    expect(other.locator("img.dunlab-map")).to_have_attribute("src", last)
    door = first(Kind.DOOR)
    assert read(other, CRYPT, door.x, door.y)[-1] == "Corridor"


def test_the_largest_slider_map_can_be_read_tile_by_tile(open_app):
    level = dunlab.generate("arena", width=512, height=512, density=0.4)
    page = open_app(f"{level.link}&overlay=rejected")
    for _ in range(6):
        page.get_by_role("button", name="Zoom in").click()
    y, x = np.argwhere(level.rejected[250:262, 250:262])[0] + 250
    assert read(page, level, x, y)[-1] == "Rejected"
