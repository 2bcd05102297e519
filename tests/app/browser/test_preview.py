"""While a slider is held the browser shows the true maps, and the server's then take over."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import dunlab
from tests.support.held_line import Line
from tests.support.pages import (
    PATIENCE,
    choose,
    load,
    pixels_of,
    settle,
    thumb_of,
    wait_for_preview,
)
from tests.support.traffic import traffic_of

CAVE = dunlab.Recipe.of("cave", seed=5, width=30, height=24, loops=3, density=0.47, furnish=True)
GOBLINS = [{"name": "goblin", "least": 2, "most": 4}]
WET = {"water": 0.2, "lava": 0.05, "grass": 0.1}
DUNGEON = dunlab.preset("Dungeon").replace(seed="elf", theme="seed", pieces=GOBLINS, **WET)
ARENA = dunlab.Recipe.of("arena", seed=-(2**62) - 1, width=24, height=20)
PAIRED, FLOORS = "page=compare&compare.mode=settings", "page=compare&compare.mode=floors&floors=3"
SERVED = "img.dunlab-map, img.dunlab-thumbnail"


def served(image):
    file = base64.b64decode(image.get_attribute("src").split(",")[1])
    return np.asarray(Image.open(io.BytesIO(file)).convert("RGBA"))


def are_alike(one, other):
    """But for rounding, and for the browser's soft edges on the rings round the start and exit."""
    if one.shape != other.shape:
        return False
    differs = np.argwhere((abs(one.astype(int) - other) > 4).any(-1))
    ring = max(one.shape) // 8  # A ring is no wider than this.
    for _ in range(2):
        differs = differs[(abs(differs - differs[:1]) > ring).any(-1)]
    return not len(differs)


def hold(page, label, steps):
    x, y, step = thumb_of(page, label)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + steps * step, y)
    wait_for_preview(page)


def expect_no_preview(page):
    expect(page.locator("canvas.preview")).to_have_count(0, timeout=PATIENCE * 1000)


def case(name, query, label="Density", count=1, is_quick=False):
    return pytest.param(
        query, label, count, id=name, marks=[pytest.mark.exhaustive] * (not is_quick)
    )


@pytest.mark.parametrize(
    ("query", "label", "count"),
    [
        case("cave", CAVE.link),
        case("size", CAVE.link, "Map width", is_quick=True),
        case("dungeon", DUNGEON.link, "Rooms", is_quick=True),
        case("arena", ARENA.link, "Map height"),
        case("floor", f"floors=3&on_floor=2&to=loops=6&{CAVE.link}"),
        case("seeds", f"page=compare&seeds=1,2,elf&{CAVE.link}", count=3),
        case("flat", f"page=compare&seeds=1,2&{CAVE.replace(width=120).link}", count=2),
        case("side B", f"{PAIRED}&seeds=1,2&b.loops=6&{CAVE.link}", count=2, is_quick=True),
        case("ramp", f"{FLOORS}&to=loops=1&{CAVE.link}", "Loop count, last floor", 3),
    ],
)
def test_the_preview_is_the_picture_that_the_server_then_draws(open_app, query, label, count):
    page = open_app(query)
    address, before = page.url, [served(each) for each in page.locator(SERVED).all()]
    hold(page, label, 3)
    shown = [pixels_of(each) for each in page.locator("canvas.preview").all()]
    boxes = [each.bounding_box() for each in page.locator("canvas.preview").all()]
    assert page.url == address and len(shown) == count
    page.mouse.up()
    expect_no_preview(page)
    settle(page)
    images = page.locator(SERVED).all()
    images = images[1::2] if PAIRED in query else images
    assert all(are_alike(one, served(other)) for one, other in zip(shown, images, strict=True))
    assert not any(are_alike(shown[-1], each) for each in before)
    assert [each.bounding_box() for each in images] == boxes


def test_keys_move_the_map_with_no_answer_and_an_earlier_answer_does_not_show(open_app):
    line = Line(open_app())
    page = line.page
    load(page, f"{page.url.split('?')[0]}?{CAVE.link}")
    hold(page, "Density", 0)  # The browser then has its port.
    page.mouse.up()
    with line.slow():
        for _ in range(2):
            with traffic_of(page).socket.expect_event("framesent"):
                page.get_by_role("slider", name="Density").press("ArrowRight")
            line.wait_for_answer()
        line.deliver_a_run()
        wait_for_preview(page)
        wanted = dunlab.figure(dunlab.generate(CAVE, density=0.49)).pixels()
        assert are_alike(pixels_of(page.locator("canvas.preview")), wanted)
    expect_no_preview(page)
    assert np.array_equal(served(page.locator(SERVED)), wanted)


def test_undo_after_a_move_leaves_no_preview_behind(open_app):
    page = open_app(CAVE.link)
    first = page.locator(SERVED).get_attribute("src")
    hold(page, "Density", 3)
    page.mouse.up()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(SERVED)).to_have_attribute("src", first)
    expect_no_preview(page)
    expect(page.locator(SERVED)).to_be_visible()


def test_a_slow_value_is_dropped_for_the_next(open_app):
    """Some densities would keep this cave rejecting maps for a long time."""
    slow = CAVE.replace(width=300, height=300, connect="reject", loops=20, density=0.05)
    page = open_app(slow.link)
    hold(page, "Density", 0)
    first = pixels_of(page.locator("canvas.preview"))
    x, y, step = thumb_of(page, "Density")
    page.mouse.move(x + 40 * step, y)
    with page.expect_worker():
        page.mouse.move(x, y)
    wait_for_preview(page)
    assert np.array_equal(pixels_of(page.locator("canvas.preview")), first)


def test_with_an_overlay_the_map_waits_for_release(open_app):
    page = open_app(CAVE.link)
    hold(page, "Density", 0)
    page.mouse.up()
    choose(page, "Overlay", "Solution")
    page.get_by_role("slider", name="Density").press("ArrowRight")
    assert page.evaluate("document.body.dataset.preview") is None
    page.wait_for_url("**density=0.48**")
