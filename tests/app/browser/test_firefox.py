"""The first screen, links and downloads in a second browser."""

import pytest

import dunlab
from tests.support.firefox import firefox, wait_until
from tests.support.formats import main_file

pytestmark = pytest.mark.exhaustive

MAP = "one('img.dunlab-map')"


@pytest.fixture(scope="module")
def tab(need, server, tmp_path_factory):
    with firefox(need("firefox-esr"), tmp_path_factory.mktemp("firefox")) as running:
        yield running


def open_map(tab, url):
    tab.go_to(url)
    tab.wait_for(f"{MAP}?.naturalWidth > 0 && !!one('table.headline:not(.behind)')")
    assert tab.evaluate("all('[data-testid=stException]').length") == 0


@pytest.mark.parametrize("query", ["", "generator=rooms"])
def test_the_map_its_stats_and_the_sliders_fit_a_laptop(tab, server, query):
    open_map(tab, f"{server.url}?{query}")
    tab.wait_for("all('[data-testid=stSlider]').length >= 3")
    parts = f"[{MAP}, one('table.headline'), ...all('[data-testid=stSlider]')]"
    boxes = tab.evaluate(f"{parts}.map((each) => each.getBoundingClientRect())")
    width, height = tab.evaluate("[innerWidth, innerHeight]")
    assert boxes[0]["width"] > 400
    for box in boxes:
        assert (
            0 <= box["left"] < box["right"] <= width and 0 <= box["top"] < box["bottom"] <= height
        )


def test_a_copied_link_opens_the_same_map(tab, server):
    open_map(tab, f"{server.url}?generator=cave&seed=5&width=40&height=30")
    tab.click(".st-key-icon-chevron_right button")
    tab.wait_for(f"{MAP}.alt.includes('seed 6')")
    picture = tab.evaluate(f"{MAP}.src")
    tab.click("button", "Copy link")
    link = tab.wait_for("navigator.clipboard.readText()")
    assert dunlab.from_link(link) == dunlab.generate("cave", seed=6, width=40, height=30)
    open_map(tab, link)
    assert tab.evaluate(f"{MAP}.src") == picture


def test_a_download_is_what_python_exports(tab, server):
    level = dunlab.generate("arena", seed="goblin")
    name, content = main_file(level, "csharp")
    open_map(tab, f"{server.url}?{level.recipe.link}")
    tab.click(".st-key-fold-export summary")
    tab.click(".st-key-export-place button", "Unity")
    tab.wait_for("document.body.innerText.includes('.cs')")
    tab.click(".st-key-fold-export button", "Download")
    # Firefox makes an empty file first, and then moves the whole download over it.
    file = tab.downloads / name
    assert wait_until(lambda: file.exists() and file.read_bytes(), name) == content
