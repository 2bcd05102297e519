"""Driving the app: in a browser with Playwright, or without one with AppTest."""

import base64
import io
import re
from urllib.parse import parse_qsl

import numpy as np
from PIL import Image

from tests.support.server import ROOT
from tests.support.traffic import let_page_act, traffic_of

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
PATIENCE = 120  # seconds: the first visit may have to compile the generators


def visit(browser, url, viewport=LAPTOP, **options):
    """A page in a new session, once the app has drawn it."""
    context = browser.new_context(
        viewport=viewport, permissions=["clipboard-read", "clipboard-write"], **options
    )
    page = context.new_page()
    load(page, url)
    return page


def load(page, url):
    """Go to the app, and wait until it has drawn the page."""
    traffic_of(page)
    page.goto(url)
    page.locator(".st-key-header").wait_for(timeout=PATIENCE * 1000)
    settle(page)


def wait_for_answer(page):
    """Until the server has answered all that has been done on the page, and the page has heard."""
    let_page_act(page)
    traffic_of(page).wait_for_answer(PATIENCE)
    let_page_act(page)


def settle(page):
    """Wait for the current run to end, and fail if it showed a traceback."""
    wait_for_answer(page)
    # Long work outlasts its run, and another run follows when it ends.
    at_rest = page.locator(
        '[data-test-script-state="notRunning"]:not(:has([class*="st-key-working-"]))'
    )
    at_rest.wait_for(timeout=PATIENCE * 1000)
    # A widget's code is fetched when it is first shown.
    page.locator('[data-testid^="stSkeleton"]').first.wait_for(state="detached")
    assert page.get_by_test_id("stException").all_inner_texts() == []


def take_a_match(page):
    """On the Import page, look for maps like the imported one and take the first."""
    page.get_by_role("button", name="Make maps like this one").click()
    page.locator(".st-key-matches img").first.click(timeout=PATIENCE * 1000)
    settle(page)


def come_to_rest(page):
    """Wait until folds have opened, and the page has heard of any scrolling, a frame later."""
    page.evaluate("""async () => {
        const ends = (each) => each.effect.getComputedTiming().endTime < Infinity;
        const finite = document.getAnimations().filter(ends);
        await Promise.allSettled(finite.map((each) => each.finished));
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    }""")


def wait_for_spreads(page):
    """Until the table under the map has stopped asking the server for other seeds."""
    page.locator("table.headline:not(.behind)").wait_for(timeout=PATIENCE * 1000)
    settle(page)


def thumb_of(page, label):
    """The x and y of a slider's thumb, and the pixels in one of its steps."""
    slider = page.get_by_test_id("stSlider").filter(has=page.get_by_label(label, exact=True))
    thumb = slider.get_by_test_id("stSliderThumbValue").locator("..")
    steps = slider.locator("input").evaluate("input => (input.max - input.min) / input.step")
    box, track = thumb.bounding_box(), thumb.locator("..").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, track["width"] / steps


def wait_for_preview(page):
    """Until the browser's own maps are of the value under the thumb."""
    let_page_act(page)
    page.locator('body[data-preview="shown"]').wait_for(state="attached", timeout=PATIENCE * 1000)


def choose(page, menu, option):
    """A menu closes at a scroll event, even one from the scrolling that came before its click."""
    box = page.get_by_role("combobox", name=menu)
    box.wait_for()
    come_to_rest(page)
    box.evaluate("box => box.scrollIntoView({ block: 'center', behavior: 'instant' })")
    come_to_rest(page)
    box.click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def export_to(page, place, offer=None):
    """In the open Export panel."""
    page.locator(".st-key-export-place").get_by_text(place, exact=True).click()
    settle(page)
    if offer:
        page.locator(f".st-key-export-{place}").get_by_text(offer, exact=True).click()
        settle(page)


def pick(page, generator, name):
    """Click a picture in the picker: a preset or, with "kept" for a generator, a kept look."""
    page.locator(".st-key-picker, .st-key-b-picker").get_by_role("button").click()
    row = page.locator(f'[class*="st-key-choice-{generator}-"]')
    row.get_by_role("button", name=name, exact=True).click()
    page.locator(".st-key-choices").wait_for(state="hidden")
    settle(page)


def pick_in(app, generator, name, picker="picker"):
    """The same under AppTest."""
    app.session_state[picker] = True
    button = app.run().button(key=f"choice-{generator}-{name}")
    app.session_state[picker] = True
    return button.click().run()


def copied_link(page):
    """The server answers this after all that came before, so it also waits out a slow line."""
    page.evaluate("navigator.clipboard.writeText('Nothing was copied.')")
    page.get_by_role("button", name=re.compile("^(Copy link|Copied)$")).click()
    # "Copied" shows only for a moment, which a busy machine may miss.
    page.get_by_role("button", name="Copying").wait_for(state="detached", timeout=PATIENCE * 1000)
    return page.evaluate("navigator.clipboard.readText()")


def pixels_of(canvas):
    """As RGBA."""
    file = base64.b64decode(canvas.evaluate("canvas => canvas.toDataURL()").split(",")[1])
    return np.asarray(Image.open(io.BytesIO(file)).convert("RGBA"))


def run_app(query=""):
    """The app under AppTest, opened at a query string."""
    from streamlit.testing.v1 import AppTest

    from dunlab.app.budget import views

    views.WAIT_SECONDS = PATIENCE  # No browser will come back for work that a run leaves under way.
    app = AppTest.from_file(str(ROOT / "streamlit_app.py"), default_timeout=PATIENCE)
    app.query_params.update(parse_qsl(query, keep_blank_values=True))
    app.run()
    assert not app.exception, app.exception
    return app
