"""What only a real browser shows: the address bar, the clipboard, and the first screen."""

from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

import dunlab
from dunlab.app.state.values import PAGES
from tests.support.exhaustive import first_then_exhaustive
from tests.support.pages import choose, copied_link, load, settle


def fields(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def picture(page):
    return page.locator("img.dunlab-map").get_attribute("src")


def thumbnails(page):
    return page.locator("img.dunlab-thumbnail").evaluate_all("all => all.map(image => image.src)")


def nudge(page, label):
    page.get_by_role("slider", name=label).press("ArrowRight")
    settle(page)


def copied_query(page):
    link = copied_link(page)
    expect(page).to_have_url(link)
    return urlsplit(link).query


def test_a_copied_link_opens_the_same_map_and_stats_in_a_new_session(open_app):
    page = open_app("generator=cave&seed=goblin&width=40&height=30&loops=1")
    before = picture(page)
    nudge(page, "Loop count")
    expect(page.locator("img.dunlab-map")).not_to_have_attribute("src", before)
    choose(page, "Overlay", "Main route")
    query = copied_query(page)
    level = dunlab.generate("cave", seed="goblin", width=40, height=30, loops=2)
    assert dunlab.from_link(query) == level

    other = open_app(query)
    assert picture(other) == picture(page)
    headline = other.locator(".headline .value").all_inner_texts()
    assert headline == page.locator(".headline .value").all_inner_texts()
    assert headline[0] == str(level.stats["floor_tiles"])


@pytest.mark.exhaustive
def test_a_link_restores_compare_with_its_pins_and_both_settings(open_app):
    page = open_app("page=compare&seeds=3,7,goblin&generator=cave")
    page.get_by_role("button", name="Hold seed 7").click()
    settle(page)
    page.get_by_role("button", name="Random").click()
    settle(page)
    page.get_by_role("radio", name="A against B").click()
    settle(page)
    nudge(page, "Loop count")
    assert [fields(page).get(name) for name in ("pins", "loops", "b.loops")] == ["7", None, "2"]

    other = open_app(copied_query(page))
    assert thumbnails(other) == thumbnails(page)
    assert len(set(thumbnails(other))) == 6
    expect(other.get_by_role("button", name="Hold seed 7", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )

    other.get_by_role("button", name="Open Seed 7, settings B").click()
    settle(other)
    assert dunlab.from_link(other.url) == dunlab.generate("cave", seed=7, loops=2)
    expect(other.locator("img.dunlab-map")).to_be_visible()


def test_back_and_forward_follow_the_address(open_app):
    page = open_app("generator=walker&seed=1")
    first = picture(page)
    page.get_by_role("button", name="Next seed").click()
    expect(page.locator("img.dunlab-map")).not_to_have_attribute("src", first)
    second = picture(page)
    settle(page)  # A run writes the address last.
    page.go_back()
    expect(page.locator("img.dunlab-map")).to_have_attribute("src", first)
    expect(page.get_by_role("textbox", name="Seed")).to_have_value("1")
    page.go_forward()
    expect(page.locator("img.dunlab-map")).to_have_attribute("src", second)


@pytest.mark.parametrize("name", first_then_exhaustive(PAGES))
def test_a_page_asks_no_other_host_for_anything(browser, server, name):
    with browser.new_context() as context:
        page, asked = context.new_page(), []
        context.on("request", lambda request: asked.append(request.url))
        load(page, f"{server.url}?page={name}")
        # Playwright does not report the request for a tab's icon.
        asked.append(page.locator("link[rel*=icon]").evaluate("link => link.href"))
    assert {urlsplit(url).hostname for url in asked if url.startswith("http")} == {"127.0.0.1"}


def test_a_mangled_link_reads_as_meant(open_app):
    page = open_app("Generator=Walker&amp;SEED=5&amp;fill=0,3&turn_chance=45%25&width=41).")
    meant = dunlab.generate("walker", seed=5, fill=0.3, turn_chance=0.45, width=41)
    assert urlsplit(page.url).query == meant.link


def test_a_link_with_a_fault_stays_in_the_address_bar(open_app):
    page = open_app("v=9&generator=maze")
    expect(page.get_by_text("newer dunlab")).to_be_visible()
    assert fields(page) == {"v": "9", "generator": "maze"}


@pytest.mark.parametrize(
    "word", first_then_exhaustive(["<b>*x*", "=1+1", '../a"b', ":smile: $x$ www.a.b a@b.cd -> --"])
)
def test_a_word_stays_text(open_app, word):
    seeds = '"' + word.replace('"', '""') + '", 1'
    page = open_app(urlencode({"page": "compare", "seeds": seeds, "loops": word, "seed": "1"}))
    assert page.locator(".gallery .title").first.inner_text() == f"Seed {word}"
    notice = page.get_by_role("alert").locator("p")
    assert word in notice.inner_text().replace("\u2060", "")
    assert notice.locator("a, b, em, .katex").count() == 0


def test_compare_downloads_a_csv_that_a_spreadsheet_will_not_run(open_app):
    page = open_app(urlencode({"page": "compare", "seeds": "=1+1, -5", "generator": "cave"}))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    lines = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert [line.split(",")[0] for line in lines] == ["seed", "'=1+1", "-5"]
