"""The Play view in the app. Its rules are in test_play_rules.py."""

import pytest
from playwright.sync_api import expect

import dunlab
from tests.support.pages import PATIENCE, PHONE, settle
from tests.support.play import place, press, solution_keys, steps, stop_the_clock

_VAULTS = {
    "update": "together",
    "kill": 3,
    "birth": 5,
    "density": 0.42,
    "loops": 2,
    "min_region": 8,
}
CRYPT = dunlab.Recipe.of("cave", seed=16, width=56, height=30, door_spacing=8, locks=3, **_VAULTS)
FIELD = dunlab.Recipe.of("arena", seed=1, width=41, height=41, density=0)


@pytest.fixture
def open_play(open_app):
    def open_at(recipe, **options):
        page = open_app(f"playground.view=play&{recipe.link.lstrip('?')}", **options)
        page.locator(".play:not([inert])").wait_for()
        return page

    return open_at


def tap_keys(page, keys):
    """Each key goes down and up at once, so the page's clock can run."""
    page.evaluate(
        """(keys) => keys.forEach((key) => ["keydown", "keyup"].forEach(
          (type) => dispatchEvent(new KeyboardEvent(type, { key }))))""",
        keys,
    )


def choose_view(page, name):
    page.locator(".st-key-stage").get_by_text(name, exact=True).click()
    settle(page)


def test_a_link_opens_in_play_and_the_solution_needs_no_server(open_play):
    page, keys = open_play(CRYPT), solution_keys(dunlab.generate(CRYPT))
    stats = dunlab.generate(CRYPT).stats
    assert len(keys) == stats["solution_length"] > stats["route_length"]
    assert page.locator(".shortest").inner_text() == f"shortest {len(keys)}"
    # The table under the map asks the server until it has its other seeds.
    page.get_by_text("seeds with these settings").wait_for(timeout=PATIENCE * 1000)
    settle(page)
    traffic = []
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.on("Network.webSocketFrameSent", traffic.append)
    stop_the_clock(page)
    press(page, " ".join(keys))
    page.clock.run_for(1000)
    assert page.locator(".verdict").inner_text() == f"{len(keys)} steps: no walk is shorter."
    assert page.locator(".keys li").count() > 0
    assert traffic == []

    page.clock.resume()
    page.keyboard.press("Enter")
    after = solution_keys(dunlab.generate(CRYPT.replace(seed=CRYPT.seed + 1)))
    expect(page.locator(".shortest")).to_have_text(f"shortest {len(after)}")
    expect(page.get_by_role("textbox", name="Seed")).to_have_value(str(CRYPT.seed + 1))
    expect(page.locator(".play .frame")).to_be_focused()
    assert steps(page) == 0
    assert traffic


def test_the_walk_outlasts_a_rerun_and_a_look_at_the_map(open_play):
    page = open_play(CRYPT)
    keys = solution_keys(dunlab.generate(CRYPT))[:-1]
    tap_keys(page, keys)
    before = place(page), len(keys), page.locator(".keys li").count()
    assert all(before)

    def progress():
        page.locator(".play:not([inert])").wait_for()
        return place(page), steps(page), page.locator(".keys li").count()

    page.get_by_text("All stats").click()
    settle(page)
    assert progress() == before
    choose_view(page, "Map")
    page.locator(".dunlab-map").wait_for()
    tap_keys(page, ["ArrowDown", "ArrowUp"])
    choose_view(page, "Play")
    assert progress() == before
    expect(page.locator(".play .frame")).to_be_focused()
    assert "playground.view=play" in page.url
    page.get_by_role("button", name="Restart").click()
    assert progress()[1:] == (0, 0)


def test_the_page_keeps_still_and_other_controls_keep_their_keys(open_play):
    page = open_play(FIELD, viewport={"width": 1000, "height": 450})
    frame, (x, y) = page.locator(".play .frame"), place(page)
    top = frame.bounding_box()["y"]
    page.locator(".wordmark").click()
    stop_the_clock(page)
    press(page, "ArrowDown ArrowDown ArrowDown")
    page.clock.run_for(500)
    assert (place(page), frame.bounding_box()["y"]) == ((x, y + 3), top)

    seed = page.get_by_role("textbox", name="Seed")
    seed.focus()
    press(page, "End w a s ArrowLeft d")
    assert (seed.input_value(), steps(page)) == ("1wads", 3)
    seed.fill("1")
    page.get_by_role("slider").first.focus()
    press(page, "ArrowLeft")
    assert steps(page) == 3
    press(page, "w")
    assert steps(page) == 4


def test_on_a_phone_the_pad_a_swipe_and_a_tap_all_walk(open_play):
    page = open_play(FIELD, viewport=PHONE, has_touch=True, is_mobile=True, reduced_motion="reduce")
    box, (x, y) = page.locator(".play .frame").bounding_box(), place(page)
    middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    stop_the_clock(page)
    for side, moved in [("north", (0, -1)), ("east", (1, -1)), ("south", (1, 0)), ("west", (0, 0))]:
        button = page.get_by_role("button", name=f"Step {side}").bounding_box()
        assert min(button["width"], button["height"]) >= 44
        page.touchscreen.tap(button["x"] + 22, button["y"] + 22)
        assert place(page) == (x + moved[0], y + moved[1])

    tools = page.context.new_cdp_session(page)

    def touch(kind, *points):
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", middle)
    touch("touchMove", middle | {"y": middle["y"] - 60})
    touch("touchEnd")
    page.clock.run_for(1000)
    assert place(page) == (x, y - 1)
    assert page.locator(".play .frame").bounding_box() == box

    page.touchscreen.tap(middle["x"] + 3 * 32, middle["y"] + 2 * 32)
    page.clock.run_for(1000)
    assert (place(page), steps(page)) == ((x + 3, y + 1), 10)
    assert page.locator(".play").evaluate("all => all.scrollWidth <= all.clientWidth")
