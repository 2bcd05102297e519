"""A value that Auto-tune finds between two notches must come through the page unrounded."""

from playwright.sync_api import expect

import dunlab
from tests.support.pages import PATIENCE, load, settle

RULE = "open_percent between 41.2 and 41.6"
LINK = "generator=arena&width=28&height=15&top_up=true"


def test_a_value_between_notches_survives_the_sliders_and_the_link(open_app):
    page = open_app(f"page=survey&survey.tab=tune&survey.budget=2000&rules={RULE}&{LINK}")
    page.locator(".st-key-survey-run button").click()
    page.get_by_role("button", name="Apply").click(timeout=PATIENCE * 1000)
    page.get_by_role("button", name="Applied").wait_for()
    settle(page)
    tuned = dunlab.from_link(page.url).recipe
    density = tuned.values["density"]
    assert density != round(density, 2)
    assert dunlab.survey(tuned, range(200), rules=RULE).passed.mean() > 0.9

    page.get_by_role("radio", name="Playground").click()
    slider = page.locator(".st-key-arena-density")
    expect(slider).to_contain_text(f"{density * 100:g}%")
    settle(page)
    slider.get_by_role("slider").focus()  # Passing over it with Tab is not a move.
    page.locator(".st-key-arena-width").get_by_role("slider").press("ArrowRight")
    page.wait_for_url(lambda url: "width=29" in url)
    assert dunlab.from_link(page.url).recipe == tuned.replace(width=29)

    load(page, page.url)
    expect(slider).to_contain_text(f"{density * 100:g}%")
    page.get_by_role("button", name="Next seed").click()
    page.wait_for_url(lambda url: "seed=1" in url)
    assert dunlab.from_link(page.url).recipe == tuned.replace(width=29, seed=1)

    slider.get_by_role("slider").press("ArrowLeft")
    page.wait_for_url(lambda url: f"density={density}&" not in url)
    assert density - 0.011 < dunlab.from_link(page.url).recipe.values["density"] < density
