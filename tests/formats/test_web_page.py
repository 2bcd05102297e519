"""The web page, opened from a file in Chromium. It may make no request and raise no error."""

import base64

import numpy as np
import pytest
from playwright.sync_api import expect

import dunlab
from dunlab import DunlabError
from dunlab.cli import main
from dunlab.formats.web.page import MOST_LOOKS
from dunlab.render.map_figure import draw_map
from tests.support.firefox import firefox
from tests.support.formats import lakes, main_file, pixels_of, read
from tests.support.pages import LAPTOP, PHONE
from tests.support.play import press, solution_keys, stop_the_clock

HOSTILE = "</script><img src=x onerror=alert(1)>{{data}}"


def cave(**settings):
    return dunlab.generate("cave", **{"seed": 7, "width": 40, "height": 26} | settings)


def dungeon(**settings):
    return dunlab.generate("rooms", **{"seed": "goblin", "locks": 2} | settings)


@pytest.fixture
def opened(browser, tmp_path):
    faults = []

    def opened(levels, names=None, framed=False, viewport=LAPTOP, **options):
        (path := tmp_path / "looks.html").write_bytes(main_file(levels, "web-page", names=names)[1])
        if framed:
            frame = '<iframe src="looks.html" sandbox="allow-scripts" width="900" height="600">'
            (path := tmp_path / "site.html").write_text(frame)
        page = browser.new_context(viewport=viewport, reduced_motion="reduce", **options).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("request", lambda sent: sent.url.endswith(".html") or faults.append(sent.url))
        page.goto(path.as_uri())
        page = page.frames[1] if framed else page
        page.locator("#map[aria-label]").wait_for()
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert faults == []


def assert_shows(page, level):
    """The canvas holds dunlab's own picture."""
    uri = page.evaluate(
        """() => new Promise((done) =>
          requestAnimationFrame(() => done(document.getElementById("map").toDataURL())))"""
    )
    shown = pixels_of(base64.b64decode(uri.partition(",")[2]))[..., :3]
    drawn = draw_map(level, 16)[..., :3]
    assert shown.shape == drawn.shape
    assert np.array_equal(shown, drawn)


def test_each_look_follows_its_own_sliders_and_seed(opened):
    page = opened([cave(), dungeon()], ["Grotto", "Keep"])
    assert_shows(page, cave())
    page.get_by_role("slider", name="Map width").press("ArrowRight")
    page.get_by_role("slider", name=cave().recipe.params["density"].label).press("ArrowLeft")
    assert_shows(page, cave(width=41, density=0.44))
    page.get_by_role("button", name="Keep").click()
    assert_shows(page, dungeon())
    page.get_by_role("button", name="Next seed").click()
    assert_shows(page, dungeon(seed=page.get_by_label("Seed", exact=True).input_value()))
    for seed in ("Ünï 🐉", "-9223372036854775808"):
        page.get_by_label("Seed", exact=True).fill(seed)
        assert_shows(page, dungeon(seed=seed))
    page.get_by_label("Seed", exact=True).fill("9" * 20)
    expect(page.get_by_role("alert")).to_contain_text("up to 64 bits")
    page.get_by_role("button", name="Grotto").click()
    assert_shows(page, cave(width=41, density=0.44))
    page.get_by_role("button", name="Back to the look as sent").click()
    assert_shows(page, cave())


@pytest.mark.exhaustive
def test_every_slider_of_every_generator_gives_dunlabs_level(opened):
    generators = ("cave", "rooms", "walker", "maze", "arena", "example")
    levels = [dunlab.generate(name, seed=3, width=44, height=28) for name in generators]
    levels.append(dunlab.generate("plan", seed=3, width=44, height=28, rooms=6))
    page = opened(levels)
    for tab, level in zip(page.locator("#looks button").all(), levels, strict=True):
        tab.click()
        names = {param.label: name for name, param in level.recipe.params.items()}
        changes = {}
        for slider in page.get_by_role("slider").all():
            slider.press("ArrowRight")
            changes[names[slider.get_attribute("aria-label")]] = slider.get_attribute(
                "aria-valuetext"
            )
        for switch in page.get_by_role("checkbox").all():
            switch.click()
            changes[names[switch.locator("..").inner_text()]] = switch.is_checked()
        assert len(changes) > 3
        assert_shows(page, dunlab.generate(level.recipe, **changes))


def walk_to_the_exit(page, level):
    keys = solution_keys(level)
    expect(page.locator(".shortest")).to_have_text(f"shortest {len(keys)}")
    press(page, " ".join(keys))
    expect(page.locator(".verdict")).to_have_text(f"{len(keys)} steps: no walk is shorter.")


@pytest.mark.exhaustive
def test_play_leads_down_the_floors_and_on_to_the_next_seed(opened):
    recipe, to = dungeon(seed=7, width=34, height=24).recipe, {"theme": "cave"}
    floors = dunlab.floors(recipe, 2, to=to)
    page = opened(floors)
    page.get_by_role("slider", name="Floor").press("End")
    assert_shows(page, floors[1])
    page.get_by_role("slider", name="Floor").press("Home")
    page.get_by_role("button", name="Play").click()
    stop_the_clock(page)
    for floor in floors:
        walk_to_the_exit(page, floor)
        page.keyboard.press("Enter")
    walk_to_the_exit(page, dunlab.floors(recipe, 2, to=to, seed=8)[0])


def test_a_map_with_no_port_is_shown_and_played(opened):
    level = read("#######\n#a.<A>#\n#######")
    page = opened(level)
    expect(page.get_by_role("slider")).to_have_count(0)
    page.get_by_role("button", name="Play").click()
    stop_the_clock(page)
    walk_to_the_exit(page, level)


def test_surfaces_are_shown_and_deep_water_stops_the_walker_but_not_sight(opened):
    ford = read("#######\n#<=..>#\n#-|/..#\n#######")
    page = opened([lakes(), ford])
    assert_shows(page, lakes())
    page.locator("#looks button").last.click()
    assert_shows(page, ford)
    page.get_by_role("button", name="Play").click()
    stop_the_clock(page)
    press(page, "ArrowRight")
    expect(page.locator(".news")).to_have_text("Deep water: it blocks the way.")
    assert page.evaluate("dunlabWalk.inSight.has(7 + 5)")
    walk_to_the_exit(page, ford)


def test_it_works_in_a_sandboxed_frame(opened):
    frame = opened([cave(), dungeon()], framed=True)
    frame.get_by_role("button", name="Next seed").click()
    assert_shows(frame, cave(seed=8))


@pytest.mark.exhaustive
def test_it_works_in_firefox(need, tmp_path):
    (path := tmp_path / "looks.html").write_bytes(main_file(cave(), "web-page")[1])
    with firefox(need("firefox-esr"), tmp_path) as tab:
        tab.go_to(path.as_uri())
        tab.wait_for("!!one('#map[aria-label]')")
        tab.click("#next")
        tab.click("#mode")
        shortest = tab.wait_for("one('.shortest')?.textContent")
    assert shortest == f"shortest {len(solution_keys(cave(seed=8)))}"


def test_on_a_phone_the_map_and_sliders_fit_the_screen_and_the_pad_walks(opened):
    page = opened([cave(), dungeon(), cave(seed=8)], viewport=PHONE, has_touch=True, is_mobile=True)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for part in (page.locator("#map"), *page.get_by_role("slider").all()):
        expect(part).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Play").tap()
    stop_the_clock(page)
    page.locator(f"[data-key={solution_keys(cave())[0]}]").tap()
    expect(page.locator(".steps")).to_have_text("1 step")


def test_a_designers_words_stay_words(opened):
    level = dungeon(seed=HOSTILE, pieces=[{"name": HOSTILE[:30]}])
    page = opened([level, cave()], [HOSTILE, "<!--"])
    assert (page.title(), page.locator("h1").inner_text()) == (f"{HOSTILE}, <!--", HOSTILE)
    assert page.locator("img").count() == 0
    assert_shows(page, level)


def test_three_looks_are_one_file_of_under_a_megabyte():
    looks = [dunlab.generate(dunlab.preset(name)) for name in ("Dungeon", "Caverns", "Skirmish")]
    looks[0] = dunlab.floors(looks[0].recipe, 5)[0]
    [(name, data)] = dunlab.export(looks, "web-page").items()
    assert name == "3-looks.html" and len(data) < 1_000_000


def test_the_command_line_writes_one_page_for_several_seeds(tmp_path):
    assert main(["generate", "cave", "--seeds", "1..3", "-o", str(tmp_path / "caves.html")]) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["caves.html"]


@pytest.mark.parametrize(
    ("count", "names", "cause"),
    [
        (2, ["One"], "one name for each"),
        (2, 7, "one name for each"),
        (MOST_LOOKS + 1, None, "most"),
    ],
)
def test_what_cannot_be_a_page_is_refused(count, names, cause):
    with pytest.raises(DunlabError, match=cause):
        dunlab.export([cave()] * count, "web-page", names=names)
