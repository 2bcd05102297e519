import pytest
from playwright.sync_api import expect

import dunlab
from dunlab.replay.gif import replay_gif
from dunlab.replay.marks import STYLES
from dunlab.replay.painter import Painter
from dunlab.replay.recording import record
from tests.support.exhaustive import first_then_exhaustive
from tests.support.pages import PHONE, pixels_of, settle

CAVE = "generator=cave&seed=1&loops=3"
WALKER = "generator=walker&seed=1"
ARENA = "generator=arena&seed=12417&width=5&height=3&density=0.3"


@pytest.fixture
def open_replay(open_app):
    """Opens paused, unless `reduced_motion` is given."""

    def open_at(query, reduced_motion="reduce", **options):
        page = open_app(f"{query}&playground.view=replay", reduced_motion=reduced_motion, **options)
        page.locator(".replay:not([inert])").wait_for()
        return page

    return open_at


def button(page, name):
    return page.locator(".replay").get_by_role("button", name=name, exact=True)


def step_of(page):
    return int(page.locator(".counter").inner_text().split("/")[0]) - 1


def canvas_of(page):
    return pixels_of(page.locator(".dunlab-replay")).astype(int)


@pytest.mark.parametrize(
    "query", first_then_exhaustive([CAVE, WALKER, ARENA, "generator=cave&width=300&height=40"])
)
def test_scrubbing_either_way_shows_what_python_paints(open_replay, query):
    replay, page = record(dunlab.from_link(query)), open_replay(query)
    painter = Painter(replay, canvas_of(page).shape[1] // replay.level.width)
    grids, visited = list(replay.grids()), []
    for place in ("0.4", "1", "0.1", "0.85", "0.25", "0"):
        page.get_by_role("slider", name="Step", exact=True).fill(place)
        visited.append(step_of(page))
        step = replay.steps[visited[-1]]
        assert abs(canvas_of(page) - painter.paint(*grids[visited[-1]])).max() <= 1
        assert page.locator(".replay .caption").inner_text() == step.caption
        assert page.locator(".chapters [aria-current]").inner_text() == step.chapter
        legend = [STYLES[mark].label for mark in replay.legends[step.chapter]]
        assert page.locator(".replay .legend li").all_inner_texts() == legend
    assert (visited[1], visited[-1]) == (len(grids) - 1, 0)
    assert len(set(visited)) >= 5


def test_it_plays_pauses_and_changes_speed_without_the_server(open_replay):
    page = open_replay(WALKER, reduced_motion="no-preference")
    button(page, "Pause").click()
    page.evaluate("() => { WebSocket.prototype.send = () => { window.askedServer = true; }; }")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    advances = []
    for speed in ("1", "4"):
        button(page, "Digging").click()
        button(page, "Next step").click()
        page.get_by_label("Speed").select_option(speed)
        button(page, "Run the replay").click()
        page.clock.run_for(2000)
        button(page, "Pause").click()
        page.clock.run_for(1000)
        advances.append(step_of(page) - 1)
    steps = record(dunlab.from_link(WALKER)).steps
    assert advances == pytest.approx([2 / steps[1].seconds, 8 / steps[1].seconds], abs=1.5)

    button(page, "Run the replay").click()
    page.clock.run_for(8000)
    assert step_of(page) == len(steps) - 1
    button(page, "Run the replay").click()
    assert step_of(page) == 0
    assert not page.evaluate("window.askedServer")


def test_the_keyboard_steps_jumps_and_plays(open_replay):
    page = open_replay(CAVE)
    last = len(record(dunlab.from_link(CAVE)).steps) - 1
    page.get_by_role("slider", name="Step", exact=True).focus()
    moves = [("ArrowLeft", 0), ("ArrowRight", 1), ("PageDown", 4), ("PageUp", 1), ("End", last)]
    for key, step in [*moves, ("ArrowRight", last), ("Shift+ArrowLeft", last - 10), ("Home", 0)]:
        page.keyboard.press(key)
        assert step_of(page) == step, key
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()
    button(page, "Previous step").press("Space")
    expect(button(page, "Run the replay")).to_be_visible()


def test_a_paused_step_is_kept_through_a_rerun_and_for_the_next_seed(open_replay):
    page = open_replay(CAVE)
    button(page, "Loops").click()
    button(page, "Next step").click()
    page.get_by_text("All stats").click()
    settle(page)
    assert step_of(page) == 2
    page.get_by_role("button", name="Next seed").click()
    step = record(dunlab.generate("cave", seed=2, loops=3)).steps[2]
    expect(page.locator(".replay .caption")).to_have_text(step.caption)


def test_the_gif_is_built_on_click(open_replay):
    page = open_replay(ARENA)
    with page.expect_download() as started:
        page.get_by_role("button", name="Download GIF").click()
    assert started.value.suggested_filename == "dunlab-arena-replay.gif"
    assert started.value.path().read_bytes() == replay_gif(record(dunlab.from_link(ARENA)))


def test_on_a_phone_everything_fits_and_the_controls_keep_still(open_replay):
    page = open_replay("generator=cave&seed=1&connect=reject", viewport=PHONE)
    places = set()
    for chapter in page.locator(".chapters button").all():
        chapter.click()
        assert chapter.evaluate("name => name.scrollWidth <= name.clientWidth")
        places.add(button(page, "Run the replay").bounding_box()["y"])
    [top] = places
    assert top < PHONE["height"]
    assert page.locator(".replay").evaluate("all => all.scrollWidth <= all.clientWidth")
