"""The page polls the server for spreads, progress and plug-ins. No poll may cost the visitor."""

from itertools import count

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

import dunlab
from tests.support.held_line import Line
from tests.support.pages import LAPTOP, PATIENCE, copied_link, load, settle
from tests.support.plugins import HALL
from tests.support.server import dunlab_app_command, serve
from tests.support.traffic import is_end_of_a_run, traffic_of

# No poll runs by itself until `arePollsHeld` is false. `pollNow()` runs them all.
HOLD_POLLS = """{
  const [set, clear, polls] = [setInterval, clearInterval, new Map()];
  window.setInterval = (poll, pause, ...rest) => {
    if (Math.round(pause) !== 400) return set(poll, pause, ...rest);
    const id = set(() => arePollsHeld || poll(), pause);
    polls.set(id, poll);
    return id;
  };
  window.clearInterval = (id) => (polls.delete(id), clear(id));
  const pollNow = () => polls.forEach((poll) => (pollsRun++, poll()));
  Object.assign(window, { polls, pollNow, pollsRun: 0, arePollsHeld: true });
}"""
# A busy page may stall between two messages, so that the server does not merge them.
STALL = "for (const start = Date.now(); Date.now() < start + 200; );"
MOMENTS = {
    "just before": "pollNow",
    "just after": f"() => setTimeout(() => {{ pollNow(); {STALL} }})",
}
# All visitors share spreads once they are known, and then nothing polls for them.
UNSEEN_CAVES = (dunlab.Recipe.of("cave", seed=5, density=0.4567, height=n) for n in count(10))


@pytest.fixture(scope="module")
def watching_server(browser, tmp_path_factory):
    (file := tmp_path_factory.mktemp("plugin") / "hall.py").write_text(HALL)
    with serve(dunlab_app_command("--plugin", str(file))) as running:
        yield running


@pytest.fixture(
    params=[("server", 1), pytest.param(("watching_server", 2), marks=pytest.mark.exhaustive)],
    ids=["spreads", "and a plug-in"],
)
def line(request, browser):
    server, pollers = request.getfixturevalue(request.param[0]), request.param[1]
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(viewport=LAPTOP, permissions=permissions) as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(HOLD_POLLS)
        line = Line(context.new_page())
        load(line.page, f"{server.url}?{next(UNSEEN_CAVES).link}")
        line.page.wait_for_function(f"polls.size === {pollers}")
        yield line


def seed_box(page):
    return page.get_by_role("textbox", name="Seed", exact=True)


def next_seed(page):
    page.get_by_role("button", name="Next seed").click()
    expect(seed_box(page)).not_to_have_value("5", timeout=PATIENCE * 1000)
    assert dunlab.from_link(copied_link(page)).recipe.seed == 6


def type_a_seed(page):
    seed_box(page).fill("goblin")
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "seed=goblin" in url)


def open_a_fold(page):
    page.get_by_text("Export", exact=True).click()
    page.locator(".st-key-export-place").wait_for()


def copy_the_link(page):
    assert dunlab.from_link(copied_link(page)).recipe.seed == 5


@pytest.mark.exhaustive
@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("act", [next_seed, type_a_seed, open_a_fold, copy_the_link])
def test_what_is_done_in_the_instant_of_a_poll_counts_once(line, act, moment):
    for event in ("click", "keydown"):
        options = "{ capture: true, once: true }"
        line.page.evaluate(f"addEventListener('{event}', {MOMENTS[moment]}, {options})")
    act(line.page)
    assert line.page.evaluate("pollsRun") > 0


@pytest.mark.parametrize(
    ("target", "result"),
    [
        (".st-key-icon-chevron_right button", "img.dunlab-map[alt*='seed 6']"),
        (".st-key-fold-export summary", ".st-key-export-place"),
    ],
    ids=["button", "fold"],
)
def test_a_click_that_shares_its_message_with_a_poll_counts(line, target, result):
    line.page.locator(target).first.evaluate("target => (pollNow(), target.click())")
    line.page.locator(result).wait_for()


@pytest.mark.parametrize(
    ("role", "name", "key", "wanted"),
    [("button", "Next seed", "Enter", "seed=6"), ("slider", "Loop count", "End", "loops=20")],
    ids=["button", "slider"],
)
def test_a_run_that_a_poll_cut_off_is_sent_again(line, role, name, key, wanted):
    """Streamlit drops what it has not yet passed on, if a message comes just as a run ends."""
    page = line.page
    with line.slow():
        with traffic_of(page).socket.expect_event("framesent"):
            page.get_by_role(role, name=name).press(key)
        line.wait_for_answer()
        line.kept.clear()
    assert wanted not in page.url
    page.evaluate("arePollsHeld = false")
    page.wait_for_url(lambda url: wanted in url)
    settle(page)


def test_a_poll_that_only_crossed_a_run_does_not_repeat_it(line):
    """On a slow line most do."""
    page = line.page
    with line.slow():
        page.get_by_role("button", name="Next seed").click()
        line.wait_for_answer()
        with traffic_of(page).socket.expect_event("framereceived", is_end_of_a_run) as end:
            page.evaluate("pollNow(), pollNow()")  # The first only notes that the click is over.
    status = ForwardMsg.FromString(end.value).script_finished
    assert status == ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY
